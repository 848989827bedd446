//! What Vowpal Wabbit's text has before the `|`: lists of actions, classes by name, and requests to save.

use leveret::Learner;

use crate::moving::{model, predict};
use crate::support::Folder;

/// A log in which action 2 is the best, and then action 3.
fn numbered_log() -> String {
    "1:2:0.33 | a\n2:-1:0.33 | a\n3:0.5:0.33 | a\n".repeat(100)
}

fn average_loss(report: &str) -> f64 {
    report.lines().find_map(|line| line.strip_prefix("average loss = ")).unwrap().parse().unwrap()
}

#[test]
fn only_listed_actions_are_chosen() {
    for flags in [
        "--cb 3",
        "--cb_explore 3",
        "--cb_explore 3 --bag 3",
        "--auto --cb_explore 3",
        "--cb_explore 3 --net 8",
    ] {
        let mut learner = Learner::new(flags).unwrap();
        learner.learn(numbered_log()).unwrap();
        for (line, expected) in
            [("| a", &[1, 2, 0][..]), ("1 3 | a", &[2, 0]), ("3 1 | a", &[2, 0]), ("1 | a", &[0])]
        {
            let prediction = learner.predict(line).unwrap();
            let mut ranking = prediction.ranking().to_vec();
            ranking.sort_by(|one, other| one.score.total_cmp(&other.score));
            assert_eq!(ranking.iter().map(|it| it.action).collect::<Vec<_>>(), expected, "{flags}: {line}");
            assert!(
                (ranking.iter().map(|it| it.probability).sum::<f32>() - 1.0).abs() < 1e-6,
                "{flags}: {line}"
            );
        }
    }

    let folder = Folder::empty();
    predict(&folder, "--cb_explore 3 --cb_force_legacy --epsilon 0.2 -f model", numbered_log());
    assert_eq!(predict(&folder, "-t -i model", "1 3 | a\n"), "0.100000 0.000000 0.900000 \n");
}

#[test]
fn listed_costs_give_the_exact_loss() {
    let folder = Folder::empty();
    for (flags, expected) in [("--cb 3", 7.0), ("--cb_explore 3 --epsilon 0.2", 0.9 * 7.0 + 0.1 * 4.0)] {
        predict(&folder, &format!("{flags} -f model"), numbered_log());
        folder.write("test", "1:4 3:7 | a\n");
        assert!((average_loss(&folder.run("-t -i model -d test")) - expected).abs() < 1e-5, "{flags}");
    }
    // Beside an outcome, Vowpal Wabbit's learners keep its estimate, which is 0 where they would not have taken its action.
    folder.write("test", "3:7 1:7:0.5 | a\n");
    for (flags, expected) in [("--cb 3", 0.0), ("--auto --cb_explore 3", 7.0)] {
        predict(&folder, &format!("{flags} -f model.lvr"), numbered_log());
        assert!((average_loss(&folder.run("-t -i model.lvr -d test")) - expected).abs() < 1e-5, "{flags}");
    }
    for (line, cause) in [("1:4 | a", "no probability"), ("1 1 | a", "twice"), ("1 4 | a", "action 4")] {
        folder.write("test", line);
        assert!(folder.fail("--cb 3 -d test").contains(cause), "{line}");
    }
}

#[test]
fn lists_survive_caches_datasets_and_text_and_count_in_every_method() {
    let listed = "1:1:0.5 3 | a\n2:-1:0.5 | b\n3:0.5:0.25 1:2 2:0 | a b\n2 3 | a\n".repeat(50);
    let folder = Folder::empty();
    let flags = "--cb_explore 3 --cb_type ips";
    let expected = predict(&folder, &format!("{flags} -c"), &listed);
    folder.run("convert -d data -o data.lvd");
    folder.run("convert -d data.lvd -o again.vw");
    for input in ["data -c", "data.lvd", "again.vw"] {
        assert_eq!(folder.run(&format!("{flags} -d {input} -p /dev/stdout --quiet")), expected, "{input}");
    }

    folder.write("data", "2 3:-1:0.5 | a\n1:1:0.5 2 | a\n".repeat(200));
    folder.run("--cb 3 --minibatch 16 -d data -f model");
    assert_eq!(
        predict(&folder, "-t -i model --rank_all", "| a\n").split([':', ',']).step_by(2).collect::<String>(),
        "210"
    );

    // Where only the logged action was on offer, every policy earns what the log did.
    folder.write(
        "data",
        "1:-1:1 | a\n".replace("1:-1:1", "1:-1:0.5 3").repeat(100) + &"3:-1:0.5 1 | a\n".repeat(100),
    );
    let report = folder.run("eval -d data -i model --format json");
    let (report, _) = report.split_at(report.rfind('}').unwrap() + 1);
    let report: serde_json::Value = serde_json::from_str(report).unwrap();
    for policy in report["policies"].as_array().unwrap() {
        assert!((policy["ips"]["value"].as_f64().unwrap() - 1.0).abs() < 1e-6, "{policy}");
    }
}

#[test]
fn eval_estimates_the_loss_of_the_given_actions() {
    let folder = Folder::empty();
    let data = "1 1:2:0.5 | a\n2 1:2:0.5 | a\n2 2:1:0.25 | a\n1 2:1:0.25 | a\n";
    assert_eq!(predict(&folder, "--cb 2 --eval", data), "1\n2\n2\n1\n");
    assert_eq!(average_loss(&folder.run("--cb 2 --eval --cb_type ips -d data")), 2.0);
    assert!(folder.fail("--cb_explore 2 --eval -d data").contains("--cb"));
    folder.write("data", "1:2:0.5 | a\n");
    assert!(folder.fail("--cb 2 --eval -d data").contains("the action to evaluate"));
}

#[test]
fn classes_have_names_in_text_json_and_tables() {
    let folder = Folder::empty();
    let flags = "--oaa 3 --named_labels cat,dog,hare";
    let inputs = [
        ("", "hare | x:1\ncat 2 | y:1\n"),
        ("--json", "{\"_label\":\"hare\",\"x\":1}\n{\"_label\":\"cat 2\",\"y\":1}\n"),
        ("--csv", "_label,x,y\nhare,1,\ncat 2,,1\n"),
    ];
    for name in ["m.vw", "m.lvr"] {
        for (format, data) in inputs {
            predict(&folder, &format!("{flags} {format} -f {name}"), data);
            assert_eq!(predict(&folder, &format!("-t -i {name}"), "| x\n| y\n"), "hare\ncat\n", "{format}");
        }
    }
    assert!(predict(&folder, "-t -i m.vw --scores", "| x\n").starts_with("cat:"));
    folder.write("data", "3 | x\n");
    assert!(folder.fail("-i m.vw -d data").contains("`3` is not one of the --named_labels"));
    for wrong in ["--oaa 2 --named_labels a,b,c", "--oaa 2 --named_labels a,a", "--named_labels a"] {
        assert!(folder.fail(wrong).contains("--named_labels must be"), "{wrong}");
    }
}

#[test]
fn a_line_saves_the_model_only_where_the_user_allows() {
    let cases =
        [("", "1 | a\n", "2 | b\n"), ("--cb_adf", "0:1:0.5 | a\n| b\n\n", "shared | u\n0:1:0.5 | b\n")];
    for (flags, before, after) in cases {
        let folder = Folder::empty();
        std::fs::create_dir(folder.path("models")).unwrap();
        let plain = predict(&folder, flags, format!("{before}{after}"));
        for request in ["save_snap.model|", "save_snap.model"] {
            for cache in ["-k -c", "-c"] {
                let data = format!("{before}{request}\n{after}");
                assert_eq!(predict(&folder, &format!("{flags} {cache} --save_folder models"), data), plain);
                assert!(folder.read("models/snap.model") == model(flags, before), "{flags}");
                std::fs::remove_file(folder.path("models/snap.model")).unwrap();
            }
        }
        for more in ["", "--save_folder models --replicas 2", "--save_folder models --minibatch 4"] {
            let said = folder.fail(&format!("{flags} -d data {more}"));
            assert!(said.contains("data: line ") && said.contains("--save_folder"), "{said}");
        }
        assert_eq!(
            folder.run(&format!("{flags} -d data --skip_malformed -p /dev/stdout --quiet")).lines().next(),
            plain.lines().next()
        );
    }

    let folder = Folder::empty();
    std::fs::create_dir(folder.path("models")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside", folder.path("models/link")).unwrap();
    let outside = folder.path("outside").display().to_string();
    for name in ["../outside", &outside, "/dev/stdout", "no/such/folder", "data"]
        .into_iter()
        .chain(cfg!(unix).then_some("link"))
    {
        let data = format!("1 | a\nsave_{name}|\n");
        folder.write("models/data", &data);
        assert!(folder.fail("-d models/data --save_folder models").contains("line 2: "), "{name}");
        assert!(!folder.path("outside").exists() && folder.text("models/data") == data, "{name}");
    }

    folder.write("data", "1 | a\nsave|\n2 | a\nsave_refused|\n");
    folder.fail("-d data -f last");
    assert!(folder.read("last") == model("", "1 | a\n"));
    assert_eq!(predict(&folder, "", "saved|\nsave_x| a\n"), "0 saved\n0 save_x\n");
}
