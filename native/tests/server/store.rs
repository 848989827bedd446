//! Bandits that share a folder.

use std::path::Path;
use std::{fs, thread};

use leveret::{Receipt, RewardRule, Warning};
use rusqlite::Connection;
use serde_json::json;

use super::*;

fn database(folder: &Path) -> Connection {
    Connection::open(folder.join("leveret.sqlite")).unwrap()
}

fn count(folder: &Path, table: &str) -> u32 {
    database(folder)
        .query_row(&format!("SELECT COUNT(*) FROM leveret_{table}"), [], |row| row.get(0))
        .unwrap()
}

#[test]
fn any_bandit_takes_any_reward_and_one_logs_it() {
    let folder = tempfile::tempdir().unwrap();
    let log_of = |number| folder.path().join(format!("log-{number}"));
    let open = |number| {
        Bandit::builder().store(folder.path(), "home").log(fs::File::create(log_of(number)).unwrap())
    };
    let bandits: Vec<Bandit> = thread::scope(|scope| {
        let opening = [0, 1].map(|number| scope.spawn(move || open(number).build().unwrap()));
        opening.map(|thread| thread.join().unwrap()).into()
    });
    let ids: Vec<String> =
        (0..60).map(|number| bandits[number % 2].choose(&(), &ACTIONS).unwrap().id).collect();
    let learned: usize = thread::scope(|scope| {
        let reward_all = |bandit: &Bandit| {
            ids.iter().filter(|id| bandit.reward(id, 1.0).unwrap() == Receipt::Learned).count()
        };
        let threads =
            [0, 1, 0, 1].map(|number| &bandits[number]).map(|bandit| scope.spawn(move || reward_all(bandit)));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert_eq!(learned, 60);
    for bandit in &bandits {
        bandit.finish().unwrap();
        assert_eq!((bandit.totals().events, bandit.report().reward), (60, 1.0));
    }
    assert_eq!([0, 1].map(|number| fs::read_to_string(log_of(number)).unwrap()).concat().lines().count(), 60);
}

#[test]
fn what_is_stored_takes_the_place_of_a_loaded_model_and_outlasts_snapshots() {
    let folder = tempfile::tempdir().unwrap();
    let clock = Clock::new();
    let builder = || clock.builder().rewards(RewardRule::Sum).window(100 * HOUR).store(folder.path(), "home");
    let trained = Bandit::new().unwrap();
    trained.reward(&trained.choose(&(), &ACTIONS).unwrap().id, 1.0).unwrap();
    let bandit = builder().load(&trained.save()).unwrap();
    let first = bandit.offer(&(), &ACTIONS).id("own").choose().unwrap();
    bandit.reward("own", 2.0).unwrap();
    wait_until(|| {
        clock.advance(HOUR / 2);
        bandit.sync().unwrap();
        database(folder.path())
            .query_row("SELECT trimmed > 3 FROM leveret_bandits", [], |row| row.get(0))
            .unwrap()
    });
    let model = bandit.save();
    drop(bandit);

    let reopened = builder().load(&trained.save()).unwrap();
    assert!(reopened.totals().events == 2 && reopened.save() == model);
    assert_eq!(reopened.offer(&(), &ACTIONS).id("own").choose().unwrap(), first);
    assert_eq!(reopened.reward("own", 3.0).unwrap(), Receipt::Learned);
    assert_eq!(Bandit::load(&reopened.checkpoint().unwrap()).unwrap().report().reward, 5.0);
}

#[test]
fn a_context_leaves_the_disk_once_it_is_too_old_and_what_it_taught_stays() {
    const SECRET: &str = "q7Zk1vXw9LpR3nTb";
    let folder = tempfile::tempdir().unwrap();
    let clock = Clock::new();
    let holds_secret = || {
        let files = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
        // Closing any handle to a file lets go of the process's locks on it, so another program reads them.
        std::process::Command::new("grep").args(["-q", SECRET]).args(files).status().unwrap().success()
    };
    let builder = || clock.builder().store(folder.path(), "home");
    let bandit = builder().keep(48 * HOUR).build().unwrap();
    let context = json!({ "_note": SECRET });
    bandit.reward(&bandit.choose(&context, &ACTIONS).unwrap().id, 1.0).unwrap();
    bandit.choose(&context, &ACTIONS).unwrap();
    // The time stays with the bandit.
    drop(bandit);
    let bandit = builder().build().unwrap();
    clock.advance(HOUR);
    bandit.expire().unwrap();
    let await_sweep = || {
        wait_until(|| {
            clock.advance(Duration::from_secs(10));
            bandit.sync().unwrap();
            count(folder.path(), "journal") == 0
        });
    };
    clock.advance(44 * HOUR);
    await_sweep();
    assert!(count(folder.path(), "log") == 2 && holds_secret());
    clock.advance(5 * HOUR);
    await_sweep();
    wait_until(|| {
        clock.advance(Duration::from_secs(60));
        count(folder.path(), "log") == 0 && !holds_secret()
    });
    assert_eq!(bandit.totals().events, 2);
}

#[test]
fn rewards_that_wait_behind_the_last_silence_are_learned_without_a_further_call() {
    let folder = tempfile::tempdir().unwrap();
    let clock = Clock::new();
    let bandit = clock.builder().store(folder.path(), "home").build().unwrap();
    let context = json!({ "_padding": "x".repeat(64 << 10) });
    let ids: Vec<String> = (0..60).map(|_| bandit.choose(&context, &ACTIONS).unwrap().id).collect();
    // The default reward says nothing of delays, so the first decision holds up the others until its window ends.
    ids[1..].iter().for_each(|id| _ = bandit.reward(id, 0.0).unwrap());
    assert_eq!(bandit.totals().events, 0);
    clock.advance(HOUR / 4);
    wait_until(|| bandit.totals().events == 60);
}

#[test]
fn old_lines_go_even_if_a_snapshot_is_always_due() {
    let folder = tempfile::tempdir().unwrap();
    let clock = Clock::new();
    let racing = move || UNIX_EPOCH + Duration::from_millis(clock.0.fetch_add(100, SeqCst));
    let builder = Bandit::builder().clock(racing).window(1000 * HOUR).keep(Duration::from_secs(80));
    let bandit = builder.store(folder.path(), "home").build().unwrap();
    // Its checkpoint takes longer to write than the time from one snapshot to the next.
    let context = json!({ "_padding": "x".repeat(4 << 20) });
    bandit.offer(&context, &ACTIONS).deferred(true).choose().unwrap();
    bandit.reward(&bandit.choose(&(), &ACTIONS).unwrap().id, 1.0).unwrap();
    wait_until(|| count(folder.path(), "log") == 0);
}

#[test]
fn a_call_that_cannot_be_stored_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let builder = Bandit::builder().store(folder.path(), "home").log(fs::File::create(&log).unwrap());
    let bandit = builder.build().unwrap();
    let id = bandit.choose(&(), &ACTIONS).unwrap().id;
    let refuse =
        "CREATE TRIGGER refuse BEFORE INSERT ON leveret_journal BEGIN SELECT RAISE(FAIL, 'no room'); END";
    database(folder.path()).execute_batch(refuse).unwrap();
    let error = bandit.reward(&id, 5.0).unwrap_err();
    assert_eq!((error.code(), &*error.to_string()), ("unavailable", "the store has failed: no room"));
    database(folder.path()).execute_batch("DROP TRIGGER refuse").unwrap();
    wait_until(|| bandit.sync().is_ok());
    assert_eq!(bandit.reward(&id, 1.0).unwrap(), Receipt::Learned);
    bandit.finish().unwrap();
    assert_eq!((bandit.totals().events, bandit.report().reward), (1, 1.0));
    assert_eq!(fs::read_to_string(log).unwrap().lines().count(), 1);
}

#[test]
fn a_store_that_is_damaged_or_newer_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name| Bandit::builder().store(folder.path(), name).build();
    for name in ["home", "away"] {
        open(name).unwrap().choose(&(), &ACTIONS).unwrap();
    }
    let change = |statement| database(folder.path()).execute_batch(statement).unwrap();
    change("DELETE FROM leveret_journal WHERE bandit = 'home'");
    assert!(open("home").unwrap_err().to_string().contains("an entry of its journal is missing"));
    assert_eq!(open("away").unwrap().counts().pending, 1);
    assert!(open("Home").unwrap_err().to_string().contains("lower-case"));
    change("UPDATE leveret_store SET version = 2");
    assert!(open("away").unwrap_err().to_string().contains("version 2"));
    assert_eq!(count(folder.path(), "bandits"), 2);
}

#[test]
fn a_stored_model_follows_new_flags_or_says_that_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let open = |flags| Bandit::builder().flags(flags).store(folder.path(), "home").build().unwrap();
    drop(open("--epsilon 0.3"));
    let bandit = open("--half_life 500");
    assert!(format!("{bandit:?}").contains("half_life") && !format!("{bandit:?}").contains("epsilon"));
    assert!(matches!(open("--cb_explore_adf").warnings()[..], [Warning::StoredFlags { .. }]));
}
