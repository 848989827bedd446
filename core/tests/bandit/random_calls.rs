//! Whatever the calls, each decision that was shown is logged once, and counted once with its final rewards.

use std::collections::BTreeMap;

use fastrand::Rng;
use leveret_core::{
    Bandit, BanditObserver, BanditOptions, Change, Expiry, Offer, OwnedLearner, Receipt, Record, RewardRule,
    Waiting,
};
use serde_json::Value;

use crate::{model, request};

const FLAGS: [&str; 2] = ["--cb_explore_adf -b 4", "--auto -b 10"];
const RULES: [RewardRule; 4] = [RewardRule::First, RewardRule::Sum, RewardRule::Max, RewardRule::Last];
const DEFAULT_REWARD: f32 = -1.0;
const SEEDS: u64 = 48;

type Subject = Bandit<OwnedLearner, Log>;

#[derive(Default)]
struct Log {
    /// Each settled decision's id with the reward of each slot, as its line has them.
    settled: Vec<(String, Vec<f32>)>,
    changes: Vec<Vec<u8>>,
}

impl BanditObserver for Log {
    fn settled(&mut self, record: &Record, default_reward: f32) {
        let mut line = Vec::new();
        record.write_line(Some(default_reward), &mut line);
        let line: Value = serde_json::from_slice(&line).unwrap();
        let slots = line["_outcomes"].as_array().map_or(std::slice::from_ref(&line), Vec::as_slice);
        assert_eq!(line["c"]["_multi"].as_array().unwrap().len(), slots.len());
        let rewards = slots.iter().map(|slot| -slot["_label_cost"].as_f64().unwrap() as f32);
        self.settled.push((record.id().spell(), rewards.collect()));
    }

    fn changed(&mut self, change: Change) {
        self.changes.push(change.to_bytes());
    }

    fn needs_all_actions(&self) -> bool {
        true
    }
}

/// What has become of a decision, to judge by the receipts.
struct Expected {
    is_shown: bool,
    is_holdout: bool,
    rewards: Vec<Option<f32>>,
}

/// What happens to the bandit now and then.
#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    None,
    /// It goes on from a checkpoint of that moment.
    Reload,
    /// A new one starts from an earlier checkpoint, and replays the journal.
    Crash,
}

/// A bandit after a thousand random calls and `finish`.
struct Run {
    bandit: Subject,
    decisions: BTreeMap<String, Expected>,
    has_slots: bool,
}

impl Run {
    fn new(seed: u64, mishap: Mishap) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut run = Self {
            bandit: new_bandit(seed, seed, Expiry::OnEachCall),
            decisions: BTreeMap::new(),
            has_slots: seed % 5 < 2,
        };
        let mut ids: Vec<String> = Vec::new();
        let mut now = 10_000_000;
        let mut stored = (run.bandit.checkpoint().unwrap(), 0);
        for step in 0..1000 {
            let reach = 1 << rng.u8(..7);
            let id = ids.get(ids.len().saturating_sub(rng.usize(1..=reach)));
            match (rng.u8(..48), id) {
                (0..18, _) => ids.push(run.choose(&mut rng, now)),
                (18..34, Some(id)) => run.reward(id, &mut rng, waiting(seed).rewards, now),
                (34..38, Some(id)) => {
                    let is_activated = run.bandit.activate(id, now) == Receipt::Learned;
                    run.decisions.get_mut(id).unwrap().is_shown |= is_activated;
                }
                (38..42, _) => now += rng.u64(..1500),
                (42, _) => now -= rng.u64(..100),
                (43, _) => now = if rng.bool() { now + 20_000 } else { now - 20_000 },
                (44, _) => run.bandit.expire(now),
                (45, _) => {
                    stored = (run.bandit.checkpoint().unwrap(), run.bandit.observer_mut().changes.len())
                }
                (46, _) if mishap == Mishap::Reload => reload(&mut run.bandit),
                (46, _) if mishap == Mishap::Crash => {
                    let log = std::mem::take(run.bandit.observer_mut());
                    run.bandit = new_bandit(seed, seed + SEEDS * (step + 1), Expiry::OnEachCall);
                    load(&mut run.bandit, &stored.0);
                    log.changes[stored.1..].iter().for_each(|change| run.bandit.apply(change).unwrap());
                    *run.bandit.observer_mut() = log;
                }
                _ => {}
            }
            assert!(run.bandit.counts().pending as usize <= waiting(seed).max_pending);
        }
        run.bandit.finish();
        run
    }

    /// Every action fills a slot. Some own ids come again.
    fn choose(&mut self, rng: &mut Rng, now: u64) -> String {
        let count = if self.has_slots { rng.usize(1..=3) } else { 1 };
        let own_id = rng.bool().then(|| format!("request {}", rng.u8(..40)));
        let is_deferred = rng.u8(..4) == 0;
        let offer =
            Offer { id: own_id.as_deref(), count, is_deferred, ..request(&["a", "b", "c"][..count]).into() };
        let before = self.bandit.report().decisions;
        let chosen = self.bandit.choose(offer, now).unwrap();
        let expected =
            Expected { is_shown: !is_deferred, is_holdout: chosen.is_holdout, rewards: vec![None; count] };
        // Asking again activates a deferred decision, unless that has been evicted.
        self.decisions.entry(chosen.id.spell()).or_insert(expected).is_shown |=
            self.bandit.report().decisions > before;
        chosen.id.spell()
    }

    fn reward(&mut self, id: &str, rng: &mut Rng, rule: RewardRule, now: u64) {
        let rewards = &mut self.decisions.get_mut(id).unwrap().rewards;
        let slot = rng.usize(..rewards.len());
        let reward = f32::from(rng.i8(-1..4));
        if self.bandit.reward(id, slot as u32, reward, now).unwrap() == Receipt::Learned {
            rewards[slot] = Some(match (rule, rewards[slot]) {
                (_, None) | (RewardRule::Last, _) => reward,
                (RewardRule::Sum, Some(earlier)) => earlier + reward,
                (RewardRule::Max, Some(earlier)) => earlier.max(reward),
                (RewardRule::First, Some(_)) => panic!("a second reward was taken"),
            });
        }
    }

    /// The decisions that were shown, with their final rewards.
    fn shown(&self) -> impl Iterator<Item = (&String, &Expected, Vec<f32>)> {
        let shown = self.decisions.iter().filter(|(_, it)| it.is_shown);
        shown.map(|(id, it)| {
            (id, it, it.rewards.iter().map(|reward| reward.unwrap_or(DEFAULT_REWARD)).collect())
        })
    }

    fn assert_counted_by(&self, bandit: &Subject, seed: u64) {
        let report = bandit.report();
        for (traffic, is_holdout) in [(report.policy, false), (report.holdout, true)] {
            let arm = self.shown().filter(|(_, it, _)| it.is_holdout == is_holdout);
            let sums: Vec<f64> = arm.map(|(.., rewards)| rewards.iter().sum::<f32>().into()).collect();
            assert_eq!(traffic.decisions, sums.len() as u64, "{seed}");
            assert!((traffic.reward * sums.len() as f64 - sums.iter().sum::<f64>()).abs() < 1e-6, "{seed}");
        }
        assert_eq!(report.inactive + report.decisions, self.decisions.len() as u64, "{seed}");
        let totals = bandit.model().totals();
        assert_eq!(totals.events, report.policy.decisions, "{seed}");
        // With one action the probability is 1, so the loss is the sum of the costs that were learned.
        assert!(
            self.has_slots || (totals.loss + report.policy.reward * totals.events as f64).abs() < 1e-3,
            "{seed}"
        );
    }
}

/// Under the least memory, the actions are pooled.
fn waiting(seed: u64) -> Waiting {
    Waiting {
        window: 8000,
        default_reward: DEFAULT_REWARD,
        rewards: RULES[seed as usize % 4],
        max_pending: [3, 20, 1000][seed as usize % 3],
        max_pending_bytes: if seed % 7 < 3 { 20_000 } else { 1 << 30 },
    }
}

/// A bandit with the settings of `seed`, whose draws follow from `draws`.
fn new_bandit(seed: u64, draws: u64, expiry: Expiry) -> Subject {
    let options = BanditOptions { waiting: waiting(seed), expiry, holdout: 0.2, seed: draws };
    Bandit::new(model(FLAGS[seed as usize / 12 % 2]), options, Log::default()).unwrap()
}

fn load(bandit: &mut Subject, checkpoint: &[u8]) {
    bandit.swap(bandit.model().load_replacement(checkpoint).unwrap());
    bandit.restore(checkpoint).unwrap();
}

/// Unlike a new bandit, it goes on with the same draws.
fn reload(bandit: &mut Subject) {
    load(bandit, &bandit.checkpoint().unwrap());
}

#[test]
fn each_decision_is_logged_once_and_counted_once() {
    for seed in 0..SEEDS {
        for mishap in [Mishap::None, Mishap::Reload, Mishap::Crash] {
            let mut run = Run::new(seed, mishap);
            run.assert_counted_by(&run.bandit, seed);
            let mut logged = std::mem::take(&mut run.bandit.observer_mut().settled);
            logged.sort_by(|one, other| one.0.cmp(&other.0));
            assert_eq!(
                logged,
                Vec::from_iter(run.shown().map(|(id, _, rewards)| (id.clone(), rewards))),
                "{seed}"
            );
        }
    }
}

#[test]
fn going_on_from_a_checkpoint_equals_never_stopping() {
    for seed in 0..SEEDS {
        let mut whole = Run::new(seed, Mishap::None).bandit;
        let mut resumed = Run::new(seed, Mishap::Reload).bandit;
        assert_eq!(resumed.observer_mut().settled, whole.observer_mut().settled, "{seed}");
        assert!(resumed.model().save() == whole.model().save(), "{seed}");
        assert_eq!(resumed.counts(), whole.counts(), "{seed}");
    }
}

#[test]
fn a_journal_teaches_each_decision_once_in_any_order_and_with_repeats() {
    for seed in 0..SEEDS {
        let mut run = Run::new(seed, Mishap::None);
        let mut rng = Rng::with_seed(seed);
        let journal = &run.bandit.observer_mut().changes;
        let mut changes = [&journal[..], &journal[..]].concat();
        for stretch in changes.chunks_mut([1, 40, 10_000][seed as usize / 16]) {
            rng.shuffle(stretch);
        }
        let mut copy = new_bandit(seed, 99, Expiry::OnRequest);
        for change in &changes {
            copy.apply(change).unwrap();
            if rng.u8(..200) == 0 {
                reload(&mut copy);
            }
        }
        run.assert_counted_by(&copy, seed);
        assert!(copy.observer_mut().settled.is_empty());
    }
}
