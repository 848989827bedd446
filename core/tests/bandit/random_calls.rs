//! Whatever the calls, each decision is logged once, and learned once with its final reward.

use std::collections::BTreeMap;

use fastrand::Rng;
use leveret_core::{
    Bandit, BanditObserver, BanditOptions, DecisionId, Error, Expiry, OwnedLearner, Receipt, Record, Settled,
    Waiting,
};

use crate::{choose, model};

const FLAGS: &str = "--cb_explore_adf -b 4";
const DEFAULT_REWARD: f32 = -1.0;

#[derive(Default)]
struct Log {
    settled: Vec<(DecisionId, f32)>,
    changes: Vec<Vec<u8>>,
}

impl BanditObserver for Log {
    fn decided(&mut self, record: &Record) -> Result<(), Error> {
        self.changes.push(record.change());
        Ok(())
    }

    fn settled(&mut self, settled: &Settled) -> Result<(), Error> {
        self.settled.push((settled.record.id(), settled.reward));
        self.changes.push(settled.change());
        Ok(())
    }
}

/// A bandit after a thousand random calls and `finish`.
struct Run {
    bandit: Bandit<OwnedLearner, Log>,
    /// The final reward of each decision, to judge by the receipts.
    rewards: BTreeMap<DecisionId, f32>,
}

impl Run {
    /// With `reloads`, the model and the ledger are now and then replaced with those of a checkpoint.
    fn new(seed: u64, reloads: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut bandit = new_bandit(seed, Expiry::OnEachCall);
        let mut rewards = BTreeMap::new();
        let mut ids = Vec::new();
        let mut now = 1_000_000;
        for _ in 0..1000 {
            match rng.u8(..20) {
                0..9 => {
                    // With one action the probability is 1, so the loss is the sum of the costs.
                    let id = choose(&mut bandit, &["only"], now).id;
                    ids.push(id);
                    rewards.insert(id, DEFAULT_REWARD);
                }
                9..15 if !ids.is_empty() => {
                    let reach = 1 << rng.u8(..7);
                    let id = ids[ids.len().saturating_sub(rng.usize(1..=reach))];
                    let reward = f32::from(rng.i8(-1..4));
                    if bandit.reward(&id.spell(), reward, now).unwrap() == Receipt::Learned {
                        rewards.insert(id, reward);
                    }
                }
                15 | 16 => now += rng.u64(..1500),
                17 => now -= rng.u64(..100),
                18 => bandit.expire(now).unwrap(),
                _ if reloads => reload(&mut bandit),
                _ => {}
            }
            assert!(bandit.counts().pending as usize <= waiting(seed).max_pending);
        }
        bandit.finish().unwrap();
        Self { bandit, rewards }
    }

    fn assert_learned_by(&self, bandit: &Bandit<OwnedLearner, Log>) {
        let totals = bandit.model().totals();
        assert_eq!(totals.events, self.rewards.len() as u64);
        assert_eq!(-totals.loss, f64::from(self.rewards.values().sum::<f32>()));
    }
}

fn waiting(seed: u64) -> Waiting {
    let max_pending = [3, 20, 1000][seed as usize % 3];
    Waiting { window: 8000, default_reward: DEFAULT_REWARD, max_pending, ..Waiting::default() }
}

fn new_bandit(seed: u64, expiry: Expiry) -> Bandit<OwnedLearner, Log> {
    Bandit::new(model(FLAGS), BanditOptions { waiting: waiting(seed), expiry, seed }, Log::default()).unwrap()
}

/// Unlike a new bandit, it goes on with the same draws.
fn reload(bandit: &mut Bandit<OwnedLearner, Log>) {
    let checkpoint = bandit.checkpoint().unwrap();
    bandit.swap(bandit.model().load_replacement(&checkpoint).unwrap());
    bandit.restore(&checkpoint).unwrap();
}

#[test]
fn each_decision_is_logged_once_and_learned_once() {
    for seed in 0..30 {
        let mut run = Run::new(seed, false);
        run.assert_learned_by(&run.bandit);
        let logged = &mut run.bandit.observer_mut().settled;
        logged.sort_by_key(|(id, _)| *id);
        assert_eq!(*logged, Vec::from_iter(run.rewards), "{seed}");
    }
}

#[test]
fn going_on_from_a_checkpoint_equals_never_stopping() {
    for seed in 0..30 {
        let mut whole = Run::new(seed, false).bandit;
        let mut resumed = Run::new(seed, true).bandit;
        assert!(resumed.checkpoint().unwrap() == whole.checkpoint().unwrap(), "{seed}");
        assert_eq!(resumed.observer_mut().changes, whole.observer_mut().changes, "{seed}");
        assert_eq!(resumed.counts(), whole.counts(), "{seed}");
    }
}

#[test]
fn a_journal_teaches_each_decision_once_in_any_order_and_with_repeats() {
    for seed in 0..30 {
        let mut run = Run::new(seed, false);
        let mut rng = Rng::with_seed(seed);
        let journal = &run.bandit.observer_mut().changes;
        let mut changes = [&journal[..], &journal[..]].concat();
        for stretch in changes.chunks_mut([1, 40, 10_000][seed as usize / 10]) {
            rng.shuffle(stretch);
        }
        // The copy has room for all, and ends no window. Its silences are due by the number of later decisions.
        let mut copy = new_bandit(2, Expiry::OnRequest);
        for change in &changes {
            copy.apply(change).unwrap();
            match rng.u8(..50) {
                0 => reload(&mut copy),
                1..25 => copy.expire(0).unwrap(),
                _ => {}
            }
        }
        run.assert_learned_by(&copy);
        assert!(copy.observer_mut().settled.is_empty());
    }
}
