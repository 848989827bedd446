//! A bandit's log, once it is sorted, teaches as good a model as the bandit has.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, UNIX_EPOCH};

use fastrand::Rng;
use leveret::eval::{Candidate, Settings};
use leveret::{Bandit, Config};

use crate::Folder;

const ACTIONS: [&str; 3] = ["a", "b", "c"];
const CLICK_RATES: [f64; 3] = [0.1, 0.3, 0.15];
const BEST: usize = 1;
const POLICIES: [&str; 2] = ["--auto -b 10", "--cb_explore_adf --chain_hash --epsilon 0.3 -l 0.05 -b 10"];
const VISITS: u64 = 9000;
const SORT: &str = "join --decisions log --sort -o sorted";
const ADVICE: &str = "leveret join --decisions log --sort";

/// A bandit that has logged ten visits a second, with a window of five minutes. Clicks came `delay` visits later.
fn play(folder: &Folder, flags: &str, delay: usize) -> Bandit {
    let now = Arc::new(AtomicU64::new(1_798_894_800_000));
    let clock = Arc::clone(&now);
    let bandit = Bandit::builder()
        .flags(flags)
        .seed(1)
        .window(Duration::from_secs(300))
        .clock(move || UNIX_EPOCH + Duration::from_millis(clock.load(Relaxed)))
        .log(File::create(folder.path("log")).unwrap())
        .build()
        .unwrap();
    let mut rng = Rng::with_seed(1);
    let mut clicks = VecDeque::from(vec![None; delay]);
    for _ in 0..VISITS {
        let decision = bandit.choose(&(), &ACTIONS).unwrap();
        let is_clicked = rng.f64() < CLICK_RATES[decision.index];
        clicks.push_back((is_clicked || delay == 0).then_some((decision.id, f32::from(is_clicked))));
        if let Some((id, reward)) = clicks.pop_front().flatten() {
            bandit.reward(&id, reward).unwrap();
        }
        now.fetch_add(100, Relaxed);
    }
    bandit
}

/// Asserts that the model of the sorted log prefers the best action, and scores it as the live model does.
fn assert_replay_is_like(live: &[u8], folder: &Folder, flags: &str) {
    let said = folder.run(&format!("{flags} --dsjson -d sorted -f replay.lvr"));
    assert!(!said.contains("--sort"), "{said}");
    let [live, replay] = [live, &folder.read("replay.lvr")].map(|model| {
        let ranking = Bandit::load(model).unwrap().choose(&(), &ACTIONS).unwrap().ranking;
        ranking.into_iter().find(|ranked| ranked.action as usize == BEST).unwrap()
    });
    assert!(replay.probability > live.probability - 0.05, "{flags}: {replay:?} against {live:?}");
    assert!((replay.score - live.score).abs() < 0.08, "{flags}: {replay:?} against {live:?}");
}

#[test]
fn while_the_bandit_runs_and_after_it_has_finished() {
    for flags in POLICIES {
        let folder = Folder::empty();
        let bandit = play(&folder, flags, 50);
        let live = bandit.save();
        assert!(folder.run(SORT).contains("refused as unfinished_decision"));
        assert_replay_is_like(&live, &folder, flags);

        bandit.finish().unwrap();
        folder.run(SORT);
        assert_eq!(folder.text("sorted").lines().count() as u64, VISITS);
        assert_replay_is_like(&live, &folder, flags);
    }
}

#[test]
fn the_default_policy_sorts_the_log_by_itself() {
    let folder = Folder::empty();
    play(&folder, POLICIES[0], 50).finish().unwrap();
    folder.run(SORT);
    folder.run("--auto --dsjson -d sorted -f expected.lvr");
    assert!(!folder.run("--auto --dsjson -d log -f model.lvr").contains(ADVICE));
    assert!(folder.read("model.lvr") == folder.read("expected.lvr"));
    assert!(folder.run("--auto --dsjson -d log -p predictions").contains(ADVICE));
}

#[test]
fn learning_from_an_unsorted_log_draws_a_warning() {
    let folder = Folder::empty();
    let learn = "--cb_explore_adf --dsjson -d log";
    play(&folder, POLICIES[1], 0).finish().unwrap();
    assert!(!folder.run(learn).contains(ADVICE));

    play(&folder, POLICIES[1], 50).finish().unwrap();
    assert!(folder.run(learn).contains(ADVICE));
    assert!(!folder.run(&format!("{learn} -t")).contains(ADVICE));

    // Ids that do not start with their lines' times are another logger's.
    folder.write("log", folder.text("log").replace("\"Timestamp\":\"2027", "\"Timestamp\":\"2026"));
    assert!(!folder.run(learn).contains(ADVICE));
}

#[test]
fn an_evaluation_finds_in_the_log_what_it_finds_in_the_sorted_one() {
    let folder = Folder::empty();
    let bandit = play(&folder, POLICIES[1], 50);
    bandit.save_to(folder.path("live.lvr")).unwrap();
    folder.run(SORT);
    let findings_of = |log: &str| {
        let candidates = POLICIES.map(|flags| Candidate::progressive(flags).unwrap());
        let settings = Settings::from("--dsjson".parse::<Config>().unwrap());
        leveret::evaluate(folder.read(log), candidates, &settings).unwrap()
    };
    let unsorted = findings_of("log");
    let sorted = findings_of("sorted");
    assert_eq!(unsorted.policies, sorted.policies);
    assert!(unsorted.warnings[0].contains("rewarded decisions were left out"), "{:?}", unsorted.warnings);
    assert!(sorted.warnings.is_empty(), "{:?}", sorted.warnings);
    // With the rewards of the open window, the log's mean would be above the best action's rate.
    assert!(unsorted.policies[2].ips.value < CLICK_RATES[BEST]);
    assert!(folder.run("eval --dsjson -d log -i live.lvr").contains("was trained on events of this log"));
}
