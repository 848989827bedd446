use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::SCHEMA;
use crate::support::Folder;

/// A folder that has these files, each a name and its text.
fn folder_with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::empty();
    for (name, text) in files {
        folder.write(name, text);
    }
    folder
}

#[track_caller]
fn predictions(folder: &Folder, arguments: &str) -> String {
    folder.run(&format!("{arguments} --quiet -p /dev/stdout"))
}

const SOURCES: [(&str, &str); 6] = [
    ("a.svm", "1 qid:1 1:0.5 2:0\n2 qid:1 2:1\n2 qid:2 1:1 2:1\n1 qid:2 1:2\n"),
    ("a.csv", "y,U|town,size,zip\n1,Old Town,2.5,10\n2,north,0,20\n2,north,1,10\n"),
    ("a.slots", "1 e1 1 x 2 11 12 1 0.5 2 0 2 1 1\n1 e2 1 x 1 11 1 0 2 1 0 1 2\n"),
    (
        "a.json",
        "{\"_label\":1,\"U\":{\"town\":\"a b\",\"v\":[1,2]}}\n{\"_label\":2,\"U\":{\"v\":[0,3]},\"x\":2}\n",
    ),
    (
        "a.dsjson",
        r#"{"_label_cost":-1,"_label_probability":0.5,"_labelIndex":1,"c":{"U":{"u":1},"_multi":[{"A":{"a":1}},{"A":{"b":1}}]}}
           {"_label_cost":0,"_label_probability":0.5,"_labelIndex":0,"c":{"U":{"u":1},"_multi":[{"A":{"a":1}},{"A":{"b":1}}]}}"#,
    ),
    ("schema.json", SCHEMA),
];

#[test]
fn every_source_predicts_the_same_directly_cached_and_converted() {
    let folder = folder_with(&SOURCES);
    for (source, learners) in [
        ("-d a.svm --libsvm", &["", "--oaa 2 --scores"][..]),
        ("-d a.csv --csv --label y --categorical zip", &["-q U:", "--cbify 2"]),
        ("-d a.slots --multislot schema.json", &["-q uf", "--oaa 2 --scores"]),
        ("-d a.json --json", &["", "--oaa 2 --scores"]),
        ("-d a.dsjson --dsjson", &["--cb_adf --rank_all -q UA"]),
    ] {
        folder.run(&format!("convert {source} -o out.lvd"));
        folder.run(&format!("convert {source} -o out.vw"));
        folder.run("convert -d out.lvd -o numbered.vw");
        for learner in learners {
            let learn =
                |data: &str| predictions(&folder, &format!("{learner} {data} --passes 3 --holdout_off"));
            let cached = format!("{source} -c");
            for data in [&cached, &cached, "-d out.lvd", "-d out.vw", "-d numbered.vw"] {
                assert_eq!(learn(data), learn(source), "{learner} {source} as {data}");
            }
        }
    }
}

#[test]
fn the_default_policy_learns_the_same_fields_from_a_dataset_or_a_cache() {
    let event = "shared |User age:1 plan=pro fan\n0:-1:0.5 |Article id=1 0:1 1:0.5\n|Article id=2 0:2\n\n";
    let folder = folder_with(&[("log", &event.repeat(2000))]);
    folder.run("convert -d log -o log.lvd");
    folder.run("convert -d log.lvd -o copy.lvd");
    folder.run("convert -d log -o copy.vw");
    // This leaves a cache without fields.
    folder.run("--cb_explore_adf --chain_hash -d log -c");
    let learn = |data| predictions(&folder, &format!("--auto -b 10 -d {data}"));
    let expected = learn("log");
    for data in ["log.lvd", "copy.lvd", "copy.vw", "log -c", "log -c"] {
        assert!(learn(data) == expected, "{data}");
    }
    assert!(folder.run("convert -d copy.lvd -o -").contains(":1 "));
}

#[test]
fn converted_text_keeps_the_names() {
    let folder = folder_with(&SOURCES);
    let convert = |source: &str| folder.run(&format!("convert {source} -o -"));
    assert!(convert("-d a.csv --csv --label y").starts_with("1 |U town:Old_Town | size:2.5 zip:10\n"));
    assert!(
        convert("-d a.slots --multislot schema.json").starts_with("1 'e1 |u 11 12 |f 0:0.5 |d 0:0 1:2\n")
    );
    assert!(folder.run("-d a.csv --csv --label y --audit --quiet").contains("U^town^north"));
}

#[test]
fn a_group_gets_one_ranking() {
    let folder = folder_with(&SOURCES);
    folder.run("convert -d a.svm --libsvm -o a.lvd");
    let rankings = predictions(&folder, "--cb_adf --rank_all -d a.svm --libsvm");
    assert_eq!(rankings.split_terminator("\n\n").count(), 2);
    assert_eq!(rankings, predictions(&folder, "--cb_adf --rank_all -d a.lvd"));
    let facts = r#"{"columns":3,"groups":2,"kind":"dataset","nonzeros":6,"rows":4,"shape":"groups"}"#;
    for file in ["a.svm --libsvm", "a.lvd"] {
        let printed = folder.run(&format!("inspect {file} --format json"));
        assert_eq!(
            printed.parse::<serde_json::Value>().unwrap(),
            facts.parse::<serde_json::Value>().unwrap()
        );
    }
}

#[test]
fn the_cache_is_rebuilt_when_the_way_to_read_changes() {
    let folder = folder_with(&SOURCES);
    let all = ["--label y", "--label size", "--label y --categorical zip", "--label y --hash_seed 3 -b 2"];
    for flags in all {
        let source = format!("-d a.csv --csv {flags}");
        assert_eq!(predictions(&folder, &format!("{source} -c")), predictions(&folder, &source), "{flags}");
    }
}

#[test]
fn mistakes_are_named_and_lose_nothing() {
    let folder = folder_with(
        &[&SOURCES[..], &[("old.lvd", "old"), ("bad.svm", "1 1:1\n1 x\n"), ("empty", "")]].concat(),
    );
    folder.run("convert -d a.csv --csv --label y -o a.lvd");
    for (arguments, message) in [
        ("convert -d bad.svm --libsvm -o old.lvd", "bad.svm: line 2"),
        ("convert -d empty --libsvm -o old.lvd", "the input is empty"),
        ("convert -d a.svm --libsvm -o out.txt", ".lvd or .vw"),
        ("convert -d old.lvd -o old.lvd", "same file"),
        ("convert -d a.svm", "-o"),
        ("-d a.csv --csv", "--label"),
        ("-d a.svm --libsvm --label y", "for tables alone"),
        ("-d a.svm --libsvm --json", "cannot be used"),
        ("-d a.lvd --hash_seed 1", "another --hash"),
        ("-d a.lvd --binary", "a.lvd: line 3"),
        ("-d a.slots --multislot a.csv", "a.csv: expected value at line 1"),
        ("join --multislot schema.json a.slots absent -o old.lvd", "absent"),
        ("join --multislot schema.json a.slots a.svm -o old.lvd", "a.svm: line 1"),
        ("join --multislot schema.json a.slots -o a.slots", "same file"),
        ("join --multislot schema.json a.slots -o old.lvd --memory 1M", "at least 32M"),
    ] {
        let printed = folder.fail(arguments);
        assert!(printed.contains(message), "{arguments}: {printed}");
    }
    assert_eq!(folder.text("old.lvd"), "old");
    assert_eq!(predictions(&folder, "-d a.lvd --binary --skip_malformed").lines().count(), 1);
}

#[test]
fn join_writes_channels_and_rejects() {
    let shown: String = (0..5).map(|id| format!("1 e{id} 1 shown 1 1{id} 1 0 2 0 0 1 0\n")).collect();
    let rewards: String = (0..4).map(|id| format!("1 e{id} 1 reward 1 0 1 0 2 0 0 1 {}\n", id % 2)).collect();
    let folder = folder_with(&[("schema.json", SCHEMA), ("log-shown", &shown), ("log-rewards", &rewards)]);
    let report = folder.run("join --multislot schema.json log-* -o out.txt");
    assert!(report.contains("merged instances = 4") && report.contains("wrong_size = 1 records"), "{report}");
    assert_eq!(folder.text("out.txt.rejects"), "wrong_size\tlog-shown\t5\t1 e4 1 shown 1 14 1 0 2 0 0 1 0\n");

    folder.run("join --multislot schema.json log-* -o out.lvd");
    assert_eq!(
        predictions(&folder, "-d out.lvd"),
        predictions(&folder, "-d out.txt --multislot schema.json")
    );
    folder.run("join --multislot schema.json log-* -o out.vw --channels 2");
    assert_eq!([0, 1].map(|channel| folder.text(&format!("out.{channel}.vw")).lines().count()), [2, 2]);

    folder.run("join --multislot schema.json log-* -o out.txt --merge_size 0");
    assert_eq!((folder.text("out.txt").lines().count(), folder.text("out.txt.rejects").len()), (5, 0));
}

#[test]
fn a_row_on_a_pipe_is_answered_before_the_next_is_sent() {
    let folder = Folder::empty();
    for (format, rows) in [("--csv", ["label,x\n1,2\n", "1,2\n"]), ("--libsvm", ["1 2:1\n", "1 2:1\n"])] {
        let mut command = folder.command(&format!("{format} --quiet -p /dev/stdout"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let answers = rows.map(|row| {
            input.write_all(row.as_bytes()).unwrap();
            answers.next().unwrap().unwrap().parse::<f32>().unwrap()
        });
        drop(input);
        assert!(child.wait().unwrap().success() && answers[0] == 0.0 && answers[1] > 0.0);
    }
}

#[test]
fn a_table_for_vowpal_wabbits_csv_reader_predicts_as_it_does_there() {
    let table = "_label,_tag,a|x,a|town,y,b|7,z\n1,t1,0.5,north,2,1,red\n-1,t2,1.5,south,,3,blue\n1,t3,0,north,4,1,red\n";
    // From `vw --csv -q ab -p`, version 9.11.9.
    assert_eq!(
        predictions(&folder_with(&[("a.csv", table)]), "--csv -d a.csv -q ab"),
        "0 t1\n1 t2\n0.433266 t3\n"
    );
}
