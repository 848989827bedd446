//! A `Bandit` in a whole product: its logs with slots and own ids, its files, and its threads.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use leveret::{Bandit, Catalogue, Receipt, RewardRule, Warning};
use serde_json::{Value, json};

use crate::Folder;
use crate::bandit::{choose, lines, timed};

const ITEMS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

fn appending(folder: &Folder, name: &str) -> File {
    File::options().create(true).append(true).open(folder.path(name)).unwrap()
}

#[test]
fn the_command_line_learns_a_log_of_slots_as_the_bandit_did() {
    let folder = Folder::empty();
    let mut random = fastrand::Rng::with_seed(1);
    let bandit = timed().0.holdout(0.1).log(appending(&folder, "log")).build().unwrap();
    let catalogue = Catalogue::new(ITEMS.into()).unwrap();
    let mut holdout = 0;
    for visit in 0..600 {
        let likes = ITEMS[visit % 2];
        let page = bandit
            .offer_catalogue(&json!({ "likes": likes }), &catalogue)
            .count(1 + visit % 3)
            .choose()
            .unwrap();
        for (place, slot) in page.slots.iter().enumerate() {
            let is_clicked =
                random.f64() < if *slot.action == likes { 0.8 } else { 0.1 } / (1 + place) as f64;
            bandit.reward_slot(&page.id, place, is_clicked.into()).unwrap();
        }
        holdout += u64::from(page.is_holdout);
    }
    let log = lines(&folder, "log");
    assert_eq!(log[2]["c"]["_multi"].as_array().unwrap().len(), ITEMS.len());
    assert_eq!(log[2]["_outcomes"].as_array().unwrap().len(), 3);
    assert_eq!(log[2]["VWState"]["m"], "0000000000000000");

    folder.run("--auto --ccb_explore_adf --dsjson -d log -f model.lvr");
    let replayed = Bandit::builder().log(appending(&folder, "later")).open(folder.path("model.lvr")).unwrap();
    assert_eq!(replayed.totals().events, 600 - holdout);
    let context = json!({ "likes": "b" });
    assert_eq!(replayed.estimate(&context, &ITEMS), bandit.estimate(&context, &ITEMS));
    assert_eq!(replayed.offer(&context, &ITEMS).count(2).choose().unwrap().ranking.len(), ITEMS.len());
    replayed.reward(&replayed.choose(&context, &ITEMS).unwrap().id, 1.0).unwrap();
    assert_ne!(lines(&folder, "later")[0]["VWState"]["m"], log[2]["VWState"]["m"]);
    assert!(folder.fail("--auto --dsjson -d log").contains("--ccb_explore_adf"));
}

#[test]
fn join_gives_the_bandit_s_own_log_under_every_rule() {
    for (rule, name) in [
        (RewardRule::First, "first"),
        (RewardRule::Sum, "sum"),
        (RewardRule::Max, "max"),
        (RewardRule::Last, "last"),
    ] {
        let folder = Folder::empty();
        let mut random = fastrand::Rng::with_seed(1);
        let (builder, seconds) = timed();
        let builder = builder.rewards(rule).default_reward(-0.5).holdout(0.2);
        let bandit =
            builder.log(appending(&folder, "log")).decision_log(appending(&folder, "made")).build().unwrap();
        let mut rewards = String::from("id,reward,time,slot\n");
        for _ in 0..400 {
            // An id has as many slots as its number says, and comes again after its window.
            let count = random.usize(1..=3);
            let id = format!("user \"{count}\"");
            let time = seconds.fetch_add(7, Relaxed) + 7;
            if random.u8(..3) == 0 {
                bandit.offer(&(), &ITEMS).id(&id).count(count).choose().unwrap();
                bandit.offer(&(), &ITEMS).deferred(true).choose().unwrap();
            } else {
                let (slot, reward) = (random.usize(..count), random.i8(-3..4));
                // The join allows for clocks that differ, so it would take a reward from before an id's first decision.
                if bandit.reward_slot(&id, slot, reward.into()).unwrap() != Receipt::Unknown {
                    rewards += &format!("\"user \"\"{count}\"\"\",{reward},{time},{slot}\n");
                }
            }
        }
        // The sort keeps what comes before the last silence.
        seconds.fetch_add(7, Relaxed);
        bandit.choose(&(), &ITEMS).unwrap();
        bandit.finish().unwrap();
        folder.write("rewards.csv", rewards);
        folder.run(&format!("join --decisions made --rewards rewards.csv --window 60s --default_reward -0.5 --combine {name} -o joined"));
        folder.run("join --decisions log --sort --default_reward -0.5 --window 0s -o sorted");
        let joined = lines(&folder, "joined");
        let sorted = lines(&folder, "sorted");
        assert!(joined.len() > 50, "{name}: {}", joined.len());
        assert_eq!(joined.len(), sorted.len(), "{name}");
        joined.iter().zip(&sorted).for_each(|(joined, logged)| assert_eq!(joined, logged, "{name}"));
    }
}

#[test]
fn a_decision_that_a_crash_has_logged_twice_counts_once_with_its_reward() {
    let folder = Folder::empty();
    let (builder, seconds) = timed();
    let bandit = builder.log(appending(&folder, "log")).build().unwrap();
    let decide = |number: u32| {
        seconds.fetch_add(1, Relaxed);
        let own_id = format!("request {number}");
        let offer = bandit.offer(&(), &ITEMS[..2]);
        (if number < 20 { offer.id(&own_id) } else { offer }).choose().unwrap().id
    };
    let ids: Vec<String> = (0..40).map(decide).collect();
    bandit.checkpoint_to(folder.path("state.lvr")).unwrap();
    for id in ids.iter().step_by(2) {
        bandit.reward(id, 1.0).unwrap();
    }
    drop(bandit);
    timed().0.log(appending(&folder, "log")).open(folder.path("state.lvr")).unwrap().finish().unwrap();
    assert_eq!(lines(&folder, "log").len(), 60);

    let report = folder.run("eval -d log --dsjson --format json");
    let report: Value = serde_json::from_str(&report[..=report.rfind('}').unwrap()]).unwrap();
    assert_eq!(report["policies"][0]["snips"]["value"], 0.5);
    folder.run("--auto --dsjson -d log -f model.lvr");
    assert_eq!(Bandit::open(folder.path("model.lvr")).unwrap().totals().events, 40);
}

#[test]
fn files_are_replaced_whole_and_errors_name_them() {
    let folder = Folder::empty();
    let bandit = timed().0.build().unwrap();
    let id = choose(&bandit);
    bandit.save_to(folder.path("model.lvr")).unwrap();
    bandit.checkpoint_to(folder.path("state.lvr")).unwrap();
    assert!(std::fs::read(folder.path("state.lvr")).unwrap() == bandit.checkpoint().unwrap());
    assert_eq!(timed().0.open(folder.path("state.lvr")).unwrap().reward(&id, 1.0), Ok(Receipt::Learned));
    assert_eq!(Bandit::open(folder.path("model.lvr")).unwrap().reward(&id, 1.0), Ok(Receipt::Unknown));
    folder.write("notes.txt", "no model");
    for name in ["notes.txt", "missing.lvr"] {
        assert!(Bandit::open(folder.path(name)).unwrap_err().to_string().contains(name));
    }
    assert!(bandit.save_to(folder.path("no/such/folder.lvr")).is_err());
}

#[test]
fn results_are_json() {
    let bandit = timed().0.build().unwrap();
    let page = bandit.offer(&(), &["only"]).id("own").choose().unwrap();
    let expected = json!({
        "id": "own", "action": "only", "index": 0, "probability": 1.0, "is_holdout": false,
        "ranking": [{ "action": 0, "score": 0.0, "probability": 1.0 }],
        "slots": [{ "action": "only", "index": 0, "probability": 1.0 }],
    });
    assert_eq!(json!(page), expected);
    assert_eq!(
        json!([bandit.reward("own", 2.0).unwrap(), bandit.activate("other").unwrap()]),
        json!(["learned", "unknown"])
    );
    assert_eq!(
        json!(bandit.report())["actions"],
        json!([{ "name": "only", "shown": 1, "share": 1.0, "reward": 2.0 }])
    );
    assert_eq!(json!(bandit.estimate(&(), &["only"]).unwrap())[0]["reward"], 2.0);
    assert_eq!(json!(bandit.explain(&(), &["only"], 0).unwrap())[0]["name"], "Constant");
    bandit.reward("other", 1.0).unwrap();
    assert!(json!(bandit.warnings())[0].as_str().unwrap().contains("does not know"));
}

/// A log that says when a write has started, and then waits for a lock.
struct Gate {
    started: mpsc::Sender<()>,
    text: Arc<Mutex<Vec<u8>>>,
}

impl Write for Gate {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.started.send(());
        self.text.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// If a call did wait, this would never end.
#[test]
fn a_log_that_blocks_holds_up_no_choice_and_no_other_reward() {
    let (started, has_started) = mpsc::channel();
    let text = Arc::new(Mutex::new(Vec::new()));
    let gate = || Gate { started: started.clone(), text: Arc::clone(&text) };
    let (builder, seconds) = timed();
    let bandit = builder.log(gate()).decision_log(gate()).build().unwrap();
    let closed = text.lock().unwrap();
    let first = choose(&bandit);
    has_started.recv().unwrap();
    thread::scope(|scope| {
        scope.spawn(|| bandit.reward(&first, 1.0).unwrap());
        has_started.recv().unwrap();
        for visit in 0..200 {
            seconds.fetch_add(1, Relaxed);
            let id = choose(&bandit);
            assert!(visit % 2 == 0 || bandit.reward(&id, 1.0) == Ok(Receipt::Learned));
        }
        assert!(matches!(bandit.warnings()[..], [Warning::LogFails { .. }, Warning::LogFails { .. }]));
        drop(closed);
    });
    bandit.finish().unwrap();
    assert_eq!(text.lock().unwrap().iter().filter(|byte| **byte == b'\n').count(), 2 * 201);
}

/// The clock is read under the ledger's lock, so one that blocks stands for a long checkpoint or much learning.
#[test]
fn choosing_goes_on_while_another_thread_has_the_ledger() {
    let (entered, has_entered) = mpsc::channel();
    let gate = Arc::new(Mutex::new(()));
    let waits_for = Arc::clone(&gate);
    let clock = move || {
        if thread::current().name() == Some("slow") {
            entered.send(()).unwrap();
            drop(waits_for.lock());
        }
        std::time::UNIX_EPOCH
    };
    let bandit = Bandit::builder().clock(clock).build().unwrap();
    let closed = gate.lock().unwrap();
    let ids = thread::scope(|scope| {
        thread::Builder::new()
            .name("slow".into())
            .spawn_scoped(scope, || bandit.checkpoint().unwrap())
            .unwrap();
        has_entered.recv().unwrap();
        let ids: Vec<String> = (0..100).map(|_| choose(&bandit)).collect();
        drop(closed);
        ids
    });
    assert!(ids.iter().all(|id| bandit.reward(id, 1.0) == Ok(Receipt::Learned)));
}

#[test]
fn threads_learn_each_decision_once_and_agree_on_an_own_id() {
    let folder = Folder::empty();
    let bandit = Bandit::builder().decision_log(appending(&folder, "made")).build().unwrap();
    let work = || {
        let mut hits = 0;
        let mut variants = Vec::new();
        for visit in 0..3000 {
            let likes = ITEMS[visit % 3];
            let decision = bandit.choose(&json!({ "likes": likes }), &ITEMS).unwrap();
            assert_eq!(bandit.reward(&decision.id, (*decision.action == likes).into()), Ok(Receipt::Learned));
            hits += u32::from(visit >= 2000 && *decision.action == likes);
            if visit % 30 == 0 {
                variants
                    .push(bandit.offer(&(), &["x", "y", "z"]).id(&visit.to_string()).choose().unwrap().index);
            }
        }
        assert!(hits > 900, "{hits}");
        variants
    };
    let variants =
        thread::scope(|scope| [(); 3].map(|()| scope.spawn(work)).map(|thread| thread.join().unwrap()));
    assert!(variants[0] == variants[1] && variants[0] == variants[2]);
    bandit.finish().unwrap();
    assert_eq!((bandit.totals().events, lines(&folder, "made").len()), (9100, 9100));
}
