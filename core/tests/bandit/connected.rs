//! Connected bandits and their server, over a network that loses batches and answers.

use std::collections::BTreeMap;

use leveret_core::{BanditObserver, EventBatch, Expiry, Receipt, Record, RewardRule, Warning};
use serde_json::Value;

use super::*;

type Client = Bandit<OwnedLearner, ()>;

/// By its id, the reward in each line of the log.
#[derive(Default)]
struct Rewards(BTreeMap<String, f64>);

struct Server {
    bandit: Bandit<OwnedLearner, Rewards>,
    marks: BTreeMap<u64, u64>,
}

impl BanditObserver for Rewards {
    fn settled(&mut self, record: &Record, default_reward: f32) {
        let mut line = Vec::new();
        record.write_line(Some(default_reward), &mut line);
        let line: Value = serde_json::from_slice(&line).unwrap();
        let earlier =
            self.0.insert(line["EventId"].as_str().unwrap().into(), -line["_label_cost"].as_f64().unwrap());
        assert_eq!(earlier, None, "{line}");
    }
}

impl Server {
    fn new(waiting: Waiting) -> Self {
        let options = BanditOptions { waiting, expiry: Expiry::OnRequest, ..BanditOptions::with_seed(0) };
        Self { bandit: Bandit::new(model(""), options, Rewards::default()).unwrap(), marks: BTreeMap::new() }
    }

    /// Takes a client's batch, and returns the positions of the calls that it does not know.
    fn receive(&mut self, client: &mut Client, now: u64) -> Vec<u32> {
        let batch = EventBatch::read(client.uplink().unwrap().batch(now)).unwrap();
        let mark = self.marks.entry(batch.client()).or_default();
        let received = self.bandit.receive(batch, *mark, now);
        *mark = received.mark;
        received.unknown
    }

    fn sync(&mut self, client: &mut Client, now: u64) {
        loop {
            let unknown = self.receive(client, now);
            if !client.uplink().unwrap().acknowledge(&unknown, now, now) {
                return;
            }
        }
    }
}

fn client(number: u64, waiting: Waiting) -> Client {
    let mut client = bandit("", waiting);
    client.reseed(number);
    client.connect(number << 48);
    client
}

#[test]
fn each_decision_is_learned_once_with_its_rewards_whoever_took_them() {
    for (seed, rewards) in (0..12).zip([RewardRule::First, RewardRule::Sum].into_iter().cycle()) {
        let mut luck = fastrand::Rng::with_seed(seed);
        let waiting = Waiting { rewards, ..Waiting::default() };
        let mut server = Server::new(waiting);
        let mut clients = [1, 2, 3].map(|number| client(number, waiting));
        let mut expected = BTreeMap::<String, f64>::new();
        let mut now = HOUR;
        for _ in 0..1500 {
            now += luck.u64(..20);
            let client = &mut clients[luck.usize(..3)];
            match luck.u8(..10) {
                0..4 => drop(expected.insert(choose(client, &["a", "b"], now).id.spell(), 0.0)),
                4..8 if !expected.is_empty() => {
                    let back = luck.usize(..expected.len().min(30));
                    let (id, total) = expected.iter_mut().nth_back(back).unwrap();
                    assert_ne!(client.reward(id, 0, 1.0, now).unwrap(), Receipt::Unknown);
                    *total = if rewards == RewardRule::Sum { *total + 1.0 } else { 1.0 };
                }
                // The answer is lost, so the batch comes again.
                8 => drop(server.receive(client, now)),
                _ => server.sync(client, now),
            }
            server.bandit.expire_some(now, 1);
        }
        for round in 0..9 {
            server.sync(&mut clients[round % 3], now + 5 * SECOND * round as u64);
        }
        server.bandit.finish();
        assert_eq!(server.bandit.observer_mut().0, expected, "seed {seed}");
        assert_eq!(server.bandit.model().totals().events, expected.len() as u64);
        for client in &mut clients {
            assert!(client.uplink().unwrap().is_empty() && client.warnings().is_empty());
            assert_eq!(client.model().totals().events, 0);
        }
    }
}

#[test]
fn a_batch_that_comes_again_after_its_decisions_are_forgotten_adds_none() {
    let mut client = client(1, Waiting::default());
    choose(&mut client, &["a", "b"], HOUR);
    let mut server = Server::new(Waiting::default());
    server.receive(&mut client, HOUR);
    let mut forgetful = Server { marks: server.marks, ..Server::new(Waiting::default()) };
    forgetful.receive(&mut client, HOUR);
    assert_eq!([server.bandit.counts().pending, forgetful.bandit.counts().pending], [1, 0]);
}

#[test]
fn a_reward_counts_if_it_was_given_in_time_however_late_it_arrives() {
    let mut client = client(1, Waiting::default());
    let ids = [0, 1].map(|_| choose(&mut client, &["a", "b"], HOUR).id.spell());
    client.reward(&ids[0], 0, 1.0, HOUR + MINUTE).unwrap();
    assert_eq!(client.reward(&ids[1], 0, 1.0, 2 * HOUR).unwrap(), Receipt::Late);
    let mut server = Server::new(Waiting::default());
    server.sync(&mut client, WEEK);
    server.bandit.expire(WEEK);
    assert_eq!(ids.map(|id| server.bandit.observer_mut().0[&id]), [1.0, 0.0]);
}

#[test]
fn a_full_queue_loses_its_oldest_decisions_and_no_reward_of_the_others() {
    let mut client = client(1, Waiting::default());
    let context = serde_json::json!({ "_padding": "x".repeat(1 << 20) });
    for now in HOUR..HOUR + 80 {
        let chosen = client.choose(request_for(&context, &["a", "b"]).into(), now).unwrap();
        client.reward(&chosen.id.spell(), 0, 1.0, now).unwrap();
    }
    assert_eq!(client.warnings(), [Warning::LostEvents { count: 17 }]);
    let mut server = Server::new(Waiting::default());
    server.sync(&mut client, HOUR + SECOND);
    server.bandit.finish();
    assert_eq!(server.bandit.observer_mut().0.values().collect::<Vec<_>>(), [&1.0; 63]);
    // The rewards of the lost decisions are given up in the end.
    server.sync(&mut client, 2 * HOUR);
    assert!(client.uplink().unwrap().is_empty());
}

#[test]
fn a_batch_with_any_byte_changed_is_refused_or_leaves_a_log_that_can_be_read() {
    let mut client = client(1, Waiting::default());
    let id = choose(&mut client, &["a", "b"], HOUR).id.spell();
    client.reward(&id, 0, 1.0, HOUR).unwrap();
    let batch = client.uplink().unwrap().batch(HOUR).to_vec();
    for (at, bits) in (0..batch.len()).flat_map(|at| [(at, 1), (at, 0x80)]) {
        let mut changed = batch.clone();
        changed[at] ^= bits;
        if let Ok(batch) = EventBatch::read(&changed) {
            let mut server = Server::new(Waiting::default());
            server.bandit.receive(batch, 0, HOUR);
            server.bandit.finish();
            assert_eq!(server.bandit.counts().pending, 0);
        }
    }
}
