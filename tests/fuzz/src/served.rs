//! What a server reads: a client's batches, and the JSON of a request.

use leveret::engine::{Bandit, BanditModel, BanditOptions, EventBatch, Offer, OwnedLearner, Tape};

const NOW: u64 = 1_800_000_000_000;
const CONTEXT: &str =
    r#"{"user": {"plan": "pro", "visits": 12, "tags": ["a", "\u00e9"], "id": 9007199254740993}}"#;
const ACTIONS: [&str; 3] = [r#""first""#, "7", r#"{"id": "third", "vector": [0.5, -1e3], "new": true}"#];

pub fn events(input: &[u8]) {
    let Ok(batch) = EventBatch::read(input) else { return };
    let mut server = bandit();
    server.receive(batch, 0, NOW);
    bandit().restore(&server.checkpoint().unwrap()).unwrap();
    server.finish();
    server.report();
}

pub fn event_seeds() -> Vec<Vec<u8>> {
    let mut client = bandit();
    client.connect(1);
    let mut request = Tape::default();
    request.record_json_request(CONTEXT, ACTIONS).unwrap();
    client.choose(request.clone().into(), NOW).unwrap();
    client.choose(Offer { id: Some("own"), count: 2, is_deferred: true, ..request.into() }, NOW).unwrap();
    client.activate("own", NOW);
    client.reward("own", 1, 1.0, NOW).unwrap();
    vec![client.uplink().unwrap().batch(NOW).into()]
}

/// The first line is the context, and each other an action.
pub fn request(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.lines();
    let mut request = Tape::default();
    if request.record_json_request(lines.next().unwrap_or_default(), lines).is_ok() {
        let mut bandit = bandit();
        _ = bandit.choose(request.into(), NOW);
        bandit.finish();
    }
}

pub fn request_seeds() -> Vec<Vec<u8>> {
    vec![format!("{CONTEXT}\n{}", ACTIONS.join("\n")).into()]
}

fn bandit() -> Bandit<OwnedLearner, ()> {
    let model = BanditModel::new(Default::default()).unwrap();
    Bandit::new(model, BanditOptions::with_seed(1), ()).unwrap()
}
