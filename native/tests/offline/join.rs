//! Every line is accounted for, whatever its order, spelling or fault.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, UNIX_EPOCH};

use fastrand::Rng;
use leveret::files::{Output, RewardJoin};
use leveret::{Bandit, Learner};
use serde_json::{Value, json};

use crate::Folder;

const JOIN: &str = "join --decisions decisions --rewards rewards -o log";

fn decision(id: &str, second: u32) -> String {
    let label = r#""_label_probability":0.25,"_label_Action":2,"_labelIndex":1,"a":[2,1],"p":[0.25,0.75]"#;
    let time = format!("2027-01-02T13:{:02}:{:02}.000Z", second / 60, second % 60);
    format!(r#"{{{label},"EventId":"{id}","Timestamp":"{time}","c":{{"_multi":[{{"a":1}},{{"b":1}}]}}}}"#)
        + "\n"
}

/// `second` counts from 13:00, as a decision's does.
fn reward(id: &str, reward: f32, second: i64) -> String {
    format!("{{\"id\": \"{id}\", \"reward\": {reward}, \"time\": {}}}\n", 1_798_894_800 + second)
}

fn folder(decisions: &str, rewards: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("decisions", decisions);
    folder.write("rewards", rewards);
    folder
}

/// Each decision's id and reward, once a learner has taken the log.
fn rewards_in(log: &str) -> Vec<(String, f64)> {
    let learned = Learner::new("--cb_explore_adf --dsjson").unwrap().learn(log).unwrap();
    assert_eq!(learned.totals.labelled_weight, log.lines().count() as f64);
    let read =
        |line: Value| (line["EventId"].to_string().replace('"', ""), -line["_label_cost"].as_f64().unwrap());
    log.lines().map(|line| read(serde_json::from_str(line).unwrap())).collect()
}

#[track_caller]
fn assert_rewards(folder: &Folder, expected: &[(&str, f64)]) {
    let expected: Vec<_> = expected.iter().map(|(id, reward)| (id.to_string(), *reward)).collect();
    assert_eq!(rewards_in(&folder.text("log")), expected);
}

#[test]
fn each_line_is_written_joined_or_refused_with_its_reason() {
    let decisions = [("c", 0), ("a", 0), ("b", 100), ("a", 0), ("b", 101), ("d", 0)];
    let decisions = decisions.map(|(id, second)| decision(id, second)).concat() + "{\"EventId\": \"cut\n";
    let rewards =
        [("a", 5.0, 30), ("a", 2.0, 10), ("c", 1.0, 60), ("x", 1.0, 0), ("b", 1.0, 0), ("d", 0.0, 59)];
    let rewards = rewards.map(|(id, value, second)| reward(id, value, second)).concat() + "\n{\"id\": 1}\n";
    let folder = folder(&decisions, &rewards);

    let said = folder.run(&format!("{JOIN} --window 1m --default_reward -0.5 --skip_malformed"));
    assert!(said.starts_with(
        "decisions = 7\nrewards = 7\nwritten with a reward = 2\nwritten with the default reward = 2\n"
    ));
    assert_rewards(&folder, &[("c", -0.5), ("a", 2.0), ("b", -0.5), ("d", 0.0)]);
    let expected = [
        ("repeated_decision", "decisions", 4),
        ("conflicting_decision", "decisions", 5),
        ("malformed_decision", "decisions", 7),
        ("repeated_reward", "rewards", 1),
        ("late_reward", "rewards", 3),
        ("unknown_reward", "rewards", 4),
        ("early_reward", "rewards", 5),
        ("malformed_reward", "rewards", 8),
    ];
    let row = |(reason, file, line): (&str, &str, usize)| {
        assert!(said.contains(&format!("refused as {reason} = 1\n")), "{said}");
        format!("{reason}\t{file}\t{line}\t{}\n", folder.text(file).lines().nth(line - 1).unwrap())
    };
    assert_eq!(folder.text("log.rejects"), expected.map(row).concat());
}

#[test]
fn personalizers_rewards_are_read_and_what_was_never_shown_is_left_out() {
    let deferred = |id| decision(id, 0).replacen('{', r#"{"DeferredAction":true,"#, 1);
    let dangling = r#"{"RewardValue":1.0,"EnqueuedTimeUtc":"2027-01-02T13:00:01Z","EventId":"gone"}"#;
    let decisions = [decision("a", 0), deferred("b"), deferred("c"), deferred("d"), deferred("e")].concat();
    let rewards = [
        r#"{"EventId":"a","v":2.5}"#,
        r#"{"EventId":"b","v":1}"#,
        r#"{"EventId":"c","ActionTaken":true}"#,
        r#"{"RewardValue":3,"DeferredAction":false,"EventId":"d","Observations":[{"v":3}]}"#,
    ];
    let folder = folder(&format!("[{{\"RewardFunction\":0}}]\n{decisions}{dangling}\n"), &rewards.join("\n"));
    let said = folder.run(JOIN);
    assert_rewards(&folder, &[("a", 2.5), ("c", 0.0), ("d", 3.0)]);
    for count in ["activations = 1", "inactive_decision = 2", "unused_reward = 1", "not_a_decision = 2"] {
        assert!(said.contains(count), "{said}");
    }

    // Those that were shown stay so when the log is joined again.
    folder.write("decisions", folder.read("log"));
    folder.write("rewards", r#"{"id":"c","reward":1,"EventId":"other","v":"1.2"}"#);
    folder.run(JOIN);
    assert_rewards(&folder, &[("a", 2.5), ("c", 1.0), ("d", 3.0)]);
}

#[test]
fn open_windows_are_counted_or_held_back_with_their_rewards() {
    let decisions = [decision("a", 0), decision("b", 0), decision("c", 100), decision("d", 100)].concat();
    let folder = folder(&decisions, &(reward("a", 1.0, 5) + &reward("c", 1.0, 105)));
    let said = folder.run(&format!("{JOIN} --window 1m --as_of 2027-01-02T13:02:00Z"));
    assert_rewards(&folder, &[("a", 1.0), ("b", 0.0)]);
    assert!(said.contains("unfinished_decision = 2") && said.contains("unused_reward = 1"), "{said}");

    let now = std::time::SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    let made = |id, time: u64| decision(id, 0).replace(r#""2027-01-02T13:00:00.000Z""#, &time.to_string());
    folder.write("decisions", made("old", now - 100_000) + &made("new", now - 1));
    assert!(folder.run(&format!("{JOIN} --window 1d")).contains("still open = 1"));
    assert_rewards(&folder, &[("old", 0.0), ("new", 0.0)]);
    folder.run(&format!("{JOIN} --window 1d --as_of now"));
    assert_rewards(&folder, &[("old", 0.0)]);
}

#[test]
fn a_join_gives_the_lines_that_a_bandit_learned_and_its_model_knows_them() {
    let folder = Folder::empty();
    let mut rng = Rng::with_seed(1);
    let now = Arc::new(AtomicU64::new(1_798_894_800));
    let [live, decisions] = ["live", "decisions"].map(|name| File::create(folder.path(name)).unwrap());
    let clock = Arc::clone(&now);
    let builder = Bandit::builder().seed(1).window(Duration::from_secs(20)).default_reward(-0.1);
    let builder = builder.clock(move || UNIX_EPOCH + Duration::from_secs(clock.load(Relaxed)));
    let bandit = builder.log(live).decision_log(decisions).build().unwrap();
    let mut ids = Vec::new();
    let mut rewards = String::new();
    for second in 0..1000 {
        ids.push(bandit.choose(&json!({ "town": "Old Town", "age": rng.f64() }), &["a", "b"]).unwrap().id);
        let id = &ids[ids.len().saturating_sub(rng.usize(1..30))];
        let value = rng.f32();
        bandit.reward(id, value).unwrap();
        rewards += &reward(id, value, second);
        now.fetch_add(1, Relaxed);
    }
    bandit.finish().unwrap();
    folder.write("rewards", rewards);
    folder.run(&format!("{JOIN} --window 20s --default_reward -0.1"));
    let [mut live, joined] =
        ["live", "log"].map(|name| folder.text(name).lines().map(String::from).collect::<Vec<_>>());
    live.sort_by_key(|line| ids.iter().position(|id| line.contains(id)));
    assert!(live == joined);

    folder.write("live.lvr", bandit.save());
    assert!(folder.run("eval -d log --dsjson -i live.lvr").contains("trained on events of this log"));
}

#[test]
fn a_sort_goes_by_time_and_id_and_ends_at_the_last_silence() {
    let logged =
        |id, second, cost: i32| decision(id, second).replacen('{', &format!("{{\"_label_cost\":{cost},"), 1);
    let log = [
        logged("c", 5, -1),
        logged("e", 90, -1),
        logged("d", 20, -2),
        logged("b", 5, 0),
        logged("a", 9, 0),
        logged("c", 5, -1),
    ];
    let folder = folder(&log.concat(), &reward("b", 3.0, 6));

    let said = folder.run("join --decisions decisions --sort -o log");
    assert!(said.contains("unfinished_decision = 2") && !said.contains("warning: no reward"), "{said}");
    assert_rewards(&folder, &[("b", 0.0), ("c", 1.0), ("a", 0.0)]);

    folder.run(&format!("{JOIN} --sort --window 1m"));
    assert_rewards(&folder, &[("b", 3.0), ("c", 1.0), ("a", 0.0), ("d", 2.0)]);

    assert!(folder.fail("join --decisions decisions -o log").contains("--sort"));
    folder.write("decisions", decision("a", 0).replace("Timestamp", "Other"));
    assert!(folder.fail(&format!("{JOIN} --sort")).contains("given under --sort"));
}

#[test]
fn a_sort_that_spills_keeps_each_reward_with_its_decision() {
    let mut numbers: Vec<u32> = (0..20_000).collect();
    let expected: Vec<_> =
        numbers.iter().map(|number| (format!("{number:05}"), f64::from(number % 3))).collect();
    Rng::with_seed(1).shuffle(&mut numbers);
    let decisions: String =
        numbers.iter().map(|number| decision(&format!("{number:05}"), number / 10)).collect();
    let rewards: String = expected.iter().map(|(id, value)| reward(id, *value as f32, 0)).collect();
    let folder = folder(&decisions, &rewards);
    let mut join = RewardJoin::new([folder.path("decisions")], [folder.path("rewards")]).unwrap();
    join.sort = true;
    join.spill.memory = 1 << 20;
    let mut log = Output::create(&folder.path("log")).unwrap();
    join.run(&mut log, None).unwrap();
    log.commit().unwrap();
    assert!(rewards_in(&folder.text("log")) == expected);
}

#[test]
fn a_join_that_spills_equals_one_by_a_map() {
    let mut rng = Rng::with_seed(1);
    let mut ids: Vec<u32> = (0..20_000).collect();
    rng.shuffle(&mut ids);
    let mut times: Vec<i64> = (0..15_000).collect();
    rng.shuffle(&mut times);
    let rewards: Vec<_> = times.iter().map(|time| (rng.u32(..22_000), rng.u8(1..9), *time)).collect();
    let mut earliest = BTreeMap::new();
    for &(id, reward, time) in &rewards {
        earliest
            .entry(id)
            .and_modify(|held: &mut (i64, u8)| *held = (time, reward).min(*held))
            .or_insert((time, reward));
    }
    let expected: Vec<_> =
        ids.iter().map(|id| (id.to_string(), earliest.get(id).map_or(0.0, |it| it.1.into()))).collect();

    let folder = Folder::empty();
    for (part, ids) in ids.chunks(7000).enumerate() {
        folder.write(
            &format!("shown-{part}"),
            ids.iter().map(|id| decision(&id.to_string(), 0)).collect::<String>(),
        );
    }
    let lines = rewards.iter().map(|(id, value, time)| reward(&id.to_string(), f32::from(*value), *time));
    folder.write("rewards", lines.collect::<String>());
    for (memory, threads) in [(1 << 30, 3), (1 << 20, 1), ((10 << 20) + 400_000, 1)] {
        let mut join = RewardJoin::new([folder.path("shown-*")], [folder.path("rewards")]).unwrap();
        join.spill.memory = memory;
        join.threads = threads.try_into().ok();
        let mut log = Output::create(&folder.path("log")).unwrap();
        let counts = join.run(&mut log, None).unwrap();
        log.commit().unwrap();
        assert!(rewards_in(&folder.text("log")) == expected, "{memory}");
        assert_eq!([counts.joined + counts.silent, counts.joined + counts.refused_lines()], [20_000, 15_000]);
    }
}

#[test]
fn rewards_may_be_a_table_as_a_spreadsheet_saved_it() {
    let tables = [
        "id,reward\n007,1.5\nb,TRUE\n",
        "\u{feff}Clicks\r\n\r\nTime;Page;Reward;ID\r\n02.01.2027 13:00;\"a;b\";1,5;007\r\n;;;\r\n02.01.2027 13:01;;1; b\r\n",
        "{\"ID\": \"\\u003007\", \"reward\": 1.5, \"more\": {}}\r\n{\"reward\": true, \"id\": \"b\", \"time\": null}",
    ];
    for table in tables {
        let folder = folder(&["007", "7", "b"].map(|id| decision(id, 0)).concat(), table);
        folder.run(JOIN);
        assert_rewards(&folder, &[("007", 1.5), ("7", 0.0), ("b", 1.0)]);
        assert!(!folder.path("log.rejects").exists());
    }
}

#[test]
fn a_joined_log_takes_more_rewards_only_where_it_heard_nothing() {
    let bare = r#"{"EventId":18446744073709551615,"a":[2,1],"p":[0.25,0.75],"_label_cost":null,"c":{"_multi":[{},{}]}}"#;
    let folder = folder(&(decision("a", 0) + bare), &reward("a", 1.0, 5));
    folder.run(JOIN);
    folder.write("decisions", folder.read("log"));
    folder.write("rewards", reward("a", 9.0, 1) + &reward("18446744073709551615", 2.0, 900));
    assert!(folder.run(JOIN).contains("refused as repeated_reward = 1"));
    assert_rewards(&folder, &[("a", 1.0), ("18446744073709551615", 2.0)]);
    assert_eq!(folder.text("log").matches("_label_cost").count(), 2);
}

#[test]
fn no_rewards_or_only_foreign_ones_are_silence_with_a_warning() {
    for (rewards, warning) in [
        ("", "no reward was found"),
        ("id,reward,time\n", "no reward was found"),
        ("id,reward\nA,1\n", "most rewards have an id that no decision has"),
    ] {
        let folder = folder(&decision("a", 0), rewards);
        assert!(folder.run(JOIN).contains(warning));
        assert_rewards(&folder, &[("a", 0.0)]);
    }
}

#[test]
fn bad_input_names_its_place_and_leaves_the_log() {
    let good = decision("a", 0);
    let click = reward("a", 1.0, 0);
    let cases = [
        (good.replace("EventId", "Id"), &click[..], "", "decisions: line 1: `EventId` must be given"),
        (good.replace("[2,1]", "[1,2]"), &click, "", "`_labelIndex` contradicts `a`"),
        (good.replace("0.25", "0"), &click, "", "the probability must be above 0"),
        (good.clone() + &good[..50], &click, "", "decisions: line 2: invalid JSON"),
        (String::new(), &click, "", "no decision was found"),
        (
            good.clone(),
            "{\"id\":\"a\",\"reward\":NaN}",
            "",
            "rewards: line 1: `reward` must be a finite number",
        ),
        (good.clone(), "a,1,5\n", "", "a header with the columns `id` and `reward`"),
        (good.clone(), "id,reward\n\na,\n", "", "rewards: line 3: column `reward`"),
        (good.clone(), "id;reward\na;1.234\n", "", "--decimal"),
        (
            good.clone(),
            "id,reward,time\na,1,01/02/2027 13:00\n",
            "",
            "`01/02/2027 13:00` is not a clear time",
        ),
        (good.clone(), "id,reward\na,1\n", "--window 1h", "`time` must be given under --window"),
        (good.clone(), &click, "--rejects rewards", "name the same file"),
        (good.clone(), &click, "--merge_size 3", "cannot be used with"),
    ];
    for (decisions, rewards, flags, expected) in cases {
        let folder = folder(&decisions, rewards);
        folder.write("log", "as it was");
        let said = folder.fail(&format!("{JOIN} {flags}"));
        assert!(said.contains(expected) && folder.text("log") == "as it was", "{expected}: {said}");
    }
}
