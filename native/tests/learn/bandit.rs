//! `Bandit`: choosing, joining rewards, logging and shipping.

use std::collections::HashSet;
use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, UNIX_EPOCH};

use leveret::{Bandit, BanditBuilder, Error, Learner, Receipt, Warning};
use serde_json::{Value, json};

use crate::{BANDIT, Folder};

const ACTIONS: [&str; 3] = ["music", "sport", "news"];

/// A builder whose clock shows the seconds in the counter, with a window of a minute.
pub fn timed() -> (BanditBuilder, Arc<AtomicU64>) {
    let seconds = Arc::new(AtomicU64::new(1_800_000_000));
    let shown = Arc::clone(&seconds);
    let clock = move || UNIX_EPOCH + Duration::from_secs(shown.load(Relaxed));
    (Bandit::builder().seed(1).window(Duration::from_secs(60)).clock(clock), seconds)
}

pub fn choose(bandit: &Bandit) -> String {
    bandit.choose(&json!({ "secret": "context" }), &ACTIONS).unwrap().id
}

pub fn lines(folder: &Folder, name: &str) -> Vec<Value> {
    folder.text(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_reward_is_learned_once_and_silence_is_the_default_reward() {
    let folder = Folder::new();
    let (builder, seconds) = timed();
    let file = |name| File::create(folder.path(name)).unwrap();
    let bandit = builder.default_reward(-0.5).log(file("joined")).decision_log(file("made")).build().unwrap();
    let [rewarded, silent] = [(); 2].map(|()| choose(&bandit));
    seconds.fetch_add(59, Relaxed);
    assert!(bandit.reward(&rewarded, f32::NAN).is_err());
    assert_eq!(bandit.reward(&rewarded, 2.0).unwrap(), Receipt::Learned);
    assert_eq!(bandit.reward(&rewarded, 2.0).unwrap(), Receipt::Repeated);
    seconds.fetch_add(1, Relaxed);
    for (id, receipt) in [(&*silent, Receipt::Late), (&silent, Receipt::Late), ("é", Receipt::Unknown)] {
        assert_eq!(bandit.reward(id, 1.0).unwrap(), receipt);
    }
    let counts = bandit.counts();
    assert_eq!(
        [counts.pending, counts.rewarded, counts.expired, counts.repeated, counts.late],
        [0, 1, 1, 1, 2]
    );
    assert_eq!(bandit.totals().events, 2);

    bandit.expire().unwrap();
    let mut joined = lines(&folder, "joined");
    assert_eq!([&joined[0]["EventId"], &joined[1]["EventId"]], [&rewarded, &silent]);
    assert_eq!(joined[0]["Timestamp"], "2027-01-15T08:00:00.000Z");
    let costs = joined.iter_mut().map(|line| line.as_object_mut().unwrap().remove("_label_cost").unwrap());
    assert_eq!(costs.collect::<Vec<_>>(), [json!(-2), json!(0.5)]);
    assert_eq!(joined, lines(&folder, "made"));
}

#[test]
fn the_oldest_decision_makes_room() {
    for builder in [timed().0.max_pending(3), timed().0.max_pending_bytes(1500)] {
        let bandit = builder.build().unwrap();
        let first = choose(&bandit);
        for _ in 0..10 {
            bandit.reward(&choose(&bandit), 1.0).unwrap();
        }
        assert_eq!(bandit.counts().evicted, 0);
        let later = [(); 3].map(|()| choose(&bandit));
        // Rewards have come at once, so a silence is learned when a later decision has been made.
        assert_eq!((bandit.counts().pending, bandit.counts().evicted, bandit.totals().events), (3, 1, 12));
        assert_eq!(bandit.reward(&first, 1.0).unwrap(), Receipt::Late);
        assert_eq!(bandit.reward(&later[0], 1.0).unwrap(), Receipt::Learned);
        bandit.finish().unwrap();
        assert_eq!((bandit.counts().pending, bandit.totals().events), (0, 14));
    }
}

#[test]
fn settled_decisions_are_forgotten_in_time_but_a_pending_one_is_not() {
    let bandit = timed().0.flags("--cb_explore_adf").build().unwrap();
    let [waiting, early] = [(); 2].map(|()| choose(&bandit));
    bandit.reward(&early, 1.0).unwrap();
    for _ in 0..70_000 {
        bandit.reward(&bandit.choose(&(), &[1]).unwrap().id, 0.0).unwrap();
    }
    assert!(bandit.checkpoint().unwrap().len() < 1 << 20);
    assert_eq!(bandit.reward(&early, 1.0).unwrap(), Receipt::Unknown);
    assert_eq!(bandit.reward(&waiting, 1.0).unwrap(), Receipt::Learned);
}

#[test]
fn only_a_checkpoint_holds_the_pending_decisions() {
    let bandit = timed().0.build().unwrap();
    let [rewarded, pending] = [(); 2].map(|()| choose(&bandit));
    bandit.reward(&rewarded, 1.0).unwrap();
    let model = bandit.save();
    let checkpoint = bandit.checkpoint().unwrap();
    let holds_context = |bytes: &[u8]| bytes.windows(6).any(|window| window == b"secret");
    assert!(holds_context(&checkpoint) && !holds_context(&model));
    assert!(Learner::load(&checkpoint).unwrap().save() == model);
    assert!(Bandit::load(&checkpoint[..checkpoint.len() - 30]).is_err());
    assert_eq!(Bandit::load(&model).unwrap().reward(&pending, 1.0).unwrap(), Receipt::Unknown);

    let resumed = timed().0.load(&checkpoint).unwrap();
    for bandit in [&bandit, &resumed] {
        assert_eq!(bandit.reward(&rewarded, 1.0).unwrap(), Receipt::Repeated);
        assert_eq!(bandit.reward(&pending, 3.0).unwrap(), Receipt::Learned);
    }
    assert!(resumed.checkpoint().unwrap() == bandit.checkpoint().unwrap());
    assert!(![rewarded, pending].contains(&choose(&resumed)));
}

#[test]
fn copies_draw_independently_and_at_the_stated_probabilities() {
    let teacher = Bandit::builder().flags("--epsilon 0.3").build().unwrap();
    for _ in 0..100 {
        let decision = teacher.choose(&(), &ACTIONS).unwrap();
        teacher.reward(&decision.id, (*decision.action == "sport").into()).unwrap();
    }
    let [one, other] = [(); 2].map(|()| {
        let copy = Bandit::load(&teacher.save()).unwrap();
        (0..2000).map(|_| copy.choose(&(), &ACTIONS).unwrap()).collect::<Vec<_>>()
    });
    assert!(one.iter().zip(&other).any(|(one, other)| one.index != other.index));
    assert_eq!(one.iter().chain(&other).map(|decision| &decision.id).collect::<HashSet<_>>().len(), 4000);
    for (index, share) in [0.1, 0.8, 0.1].into_iter().enumerate() {
        let drawn: Vec<_> = one.iter().chain(&other).filter(|decision| decision.index == index).collect();
        // Over six standard deviations, since these draws are not seeded.
        assert!(
            (drawn.len() as f32 / 4000.0 - share).abs() < 0.04 && (drawn[0].probability - share).abs() < 1e-5
        );
    }
}

#[test]
fn its_log_teaches_the_command_line_the_same_model() {
    for flags in ["--auto", "--cb_explore_adf --chain_hash -q UA"] {
        let folder = Folder::new();
        let mut random = fastrand::Rng::with_seed(2);
        let bandit = timed().0.flags(flags).log(File::create(folder.path("log")).unwrap()).build().unwrap();
        for _ in 0..200 {
            let user = json!({ "name": "a \"b\"\n\\é", "x": random.f64() - 0.5, "big": 1e17, "no": null });
            let context = json!({ "User": user, "tags": ["a b:c", "_x", ""], "bits": [false, true, 0.25], "_kept": [[1]] });
            let actions = [json!({ "Article": { "id": random.u8(..3) } }), json!("plain"), json!({})];
            bandit.reward(&bandit.choose(&context, &actions).unwrap().id, random.f32()).unwrap();
        }
        let replayed = folder.model(&format!("{flags} --dsjson -d log"));
        assert!(replayed == Learner::load(&bandit.checkpoint().unwrap()).unwrap().save(), "{flags}");
        assert!(Bandit::load(&replayed).unwrap().save() == bandit.save(), "{flags}");
        assert!(folder.model(&format!("{flags} --dsjson -d log -c")) == replayed, "{flags}");
        assert!(folder.model(&format!("{flags} --dsjson -d log -c")) == replayed, "{flags} from the cache");
    }
}

#[test]
fn its_log_keeps_every_digit_of_a_context() {
    let folder = Folder::empty();
    let bandit = timed().0.log(File::create(folder.path("log")).unwrap()).build().unwrap();
    let context = json!({ "latitude": 47.606_212_345, "single": 0.1f32, "_huge": 1.5e300 });
    bandit.reward(&bandit.choose(&context, &["a", "b"]).unwrap().id, 1.0).unwrap();
    let line = folder.text("log");
    assert!(line.contains(r#""_huge":1.5e+300,"latitude":47.606212345,"single":0.1,"#), "{line}");
}

#[test]
fn a_model_is_swapped_while_threads_choose() {
    let folder = Folder::new();
    let models =
        ["--auto", &format!("{BANDIT} --hash_seed 7")].map(|flags| folder.model(&format!("{flags} -d log")));
    let bandit = Bandit::new().unwrap();
    let before = choose(&bandit);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                (0..300)
                    .for_each(|_| assert_eq!(bandit.reward(&choose(&bandit), 1.0).unwrap(), Receipt::Learned))
            });
        }
        models.iter().cycle().take(10).for_each(|model| bandit.swap(model).unwrap());
    });
    bandit.swap(&models[0]).unwrap();
    assert!(bandit.swap(&Learner::new("--oaa 3").unwrap().save()).is_err() && bandit.swap(b"junk").is_err());
    assert!(bandit.save() == models[0]);
    assert_eq!(bandit.reward(&before, 1.0).unwrap(), Receipt::Learned);
}

#[test]
fn bad_input_is_refused_and_leaves_nothing_pending() {
    let bandit = Bandit::new().unwrap();
    let cases = [
        (json!({}), vec![], "no action"),
        (json!([{}, {}]), vec![json!({})], "context must be an object"),
        (json!({ "_multi": [] }), vec![json!({})], "_multi"),
        (json!({ "x": 1e30 }), vec![json!({})], "`x`"),
        (json!({}), vec![json!({ "_label_cost": 1 })], "no label"),
        (json!({}), vec![json!(null)], "must be an object"),
    ];
    for (context, actions, cause) in cases {
        let refusal = bandit.choose(&context, &actions).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(bandit.counts().pending, 0);
    assert!(Bandit::builder().flags("--cb_adf").build().is_err());
}

#[test]
fn outputs_that_name_weights_are_refused_under_auto() {
    let folder = Folder::new();
    for output in ["--audit", "--readable_model out", "--invert_hash out", "-f out"] {
        assert!(folder.fail(&format!("--auto -d log {output}")).contains("--auto"));
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn a_disk_that_fills_in_the_middle_of_a_line_tears_none_and_loses_none() {
    struct Disk(File, Arc<AtomicU64>);
    impl std::io::Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            let count = bytes.len().min(self.1.load(Relaxed) as usize);
            self.1.fetch_sub(count as u64, Relaxed);
            self.0.write(&bytes[..count])
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let folder = Folder::empty();
    let room = Arc::new(AtomicU64::new(50));
    let disk = Disk(File::create(folder.path("log")).unwrap(), Arc::clone(&room));
    let bandit = Bandit::builder().log(disk).build().unwrap();
    let ids = [(); 3].map(|()| choose(&bandit));
    assert_eq!(
        [&ids[0], &ids[1]].map(|id| bandit.reward(id, 1.0)),
        [Ok(Receipt::Learned), Ok(Receipt::Learned)]
    );
    assert!(matches!(bandit.warnings()[..], [Warning::LogFails { .. }]));
    assert!(matches!(bandit.expire(), Err(Error::Log(_))));
    room.store(1 << 20, Relaxed);
    bandit.reward(&ids[2], 1.0).unwrap();
    assert_eq!(
        lines(&folder, "log").iter().map(|line| line["EventId"].as_str().unwrap()).collect::<Vec<_>>(),
        ids
    );
    assert_eq!(bandit.warnings(), []);
}

#[test]
fn the_first_release_s_checkpoint_still_has_its_pending_decision() {
    let bandit = Bandit::load(include_bytes!("../../../tests/stored/checkpoint.lvr")).unwrap();
    assert_eq!((bandit.counts().pending, bandit.totals().events), (1, 1));
    bandit.finish().unwrap();
    assert_eq!(bandit.totals().events, 2);
}

#[test]
fn a_stored_checkpoint_still_has_its_report_its_own_ids_and_its_deferred_decision() {
    let stored = include_bytes!("../../../tests/stored/product.lvr");
    let then = UNIX_EPOCH + Duration::from_secs(1_800_000_010);
    let bandit = Bandit::builder().clock(move || then).load(stored).unwrap();
    let report = bandit.report();
    assert_eq!((report.policy.decisions, report.holdout.decisions), (6, 1));
    assert_eq!((bandit.counts().pending, bandit.totals().events), (2, 5));
    assert_eq!(bandit.reward_slot("own", 1, 1.0).unwrap(), Receipt::Learned);
    assert_eq!(bandit.activate("deferred").unwrap(), Receipt::Learned);
    bandit.finish().unwrap();
    assert_eq!(bandit.totals().events, 7);
}

#[test]
fn an_explanation_adds_up_to_the_score_and_decides_nothing() {
    let bandit = Bandit::builder().flags("--cb_explore_adf -q ::").build().unwrap();
    let context = json!({ "user": { "plan": "pro" } });
    bandit.reward(&bandit.choose(&context, &ACTIONS).unwrap().id, 1.0).unwrap();
    for ranked in bandit.choose(&context, &ACTIONS).unwrap().ranking {
        let terms = bandit.explain(&context, &ACTIONS, ranked.action as usize).unwrap();
        assert!((terms.iter().map(|term| term.effect()).sum::<f32>() - ranked.score).abs() < 1e-6);
        assert!(terms.iter().any(|term| term.name.contains(ACTIONS[ranked.action as usize])));
    }
    assert_eq!(bandit.counts().pending, 1);
    assert!(bandit.explain(&context, &ACTIONS, 3).is_err());
}
