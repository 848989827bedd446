//! Command lines and data as users of Vowpal Wabbit and Personalizer have them.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use leveret::Learner;

use crate::support::Folder;

const CONTEXT: &str = r#""a":[1,2],"p":[0.8,0.2],"c":{"_multi":[{"a":1},{"b":1}]}"#;

/// The predictions for `data`.
pub fn predict(folder: &Folder, flags: &str, data: impl AsRef<[u8]>) -> String {
    folder.write("data", data);
    folder.run(&format!("{flags} -d data -p /dev/stdout --quiet"))
}

/// The model that `data` teaches.
pub fn model(flags: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::empty();
    predict(&folder, &format!("{flags} -f model"), data);
    folder.read("model")
}

#[test]
fn a_placeholder_is_no_label_where_nothing_is_learned() {
    let folder = Folder::empty();
    for name in ["m.vw", "m.lvr"] {
        predict(&folder, &format!("--oaa 3 -f {name}"), "1 | a\n2 | b\n3 | c\n".repeat(4));
        assert_eq!(predict(&folder, &format!("-t -i {name}"), "0 | a\n0 | b\n0 | c\n"), "1\n2\n3\n");
    }

    let nan = format!(r#"{{"_label_cost":0,"_label_probability":"NaN","_labelIndex":0,{CONTEXT}}}"#);
    for (flags, data) in
        [("--cb_adf", "0:0:0 | a\n0:0:0 | b\n"), ("--cb 2", "0:0:0 | a\n"), ("--cb_adf --dsjson", &nan)]
    {
        folder.write("data", data);
        assert!(folder.run(&format!("{flags} -t -d data -c")).contains("average loss = n.a."), "{flags}");
        assert!(folder.fail(&format!("{flags} -d data -c")).contains("data: line 1: "), "{flags}");
    }
}

#[test]
fn one_cache_serves_training_and_testing() {
    let folder = Folder::empty();
    let decisions = "shared | u\n0:-1:0.5 | a\n| b\n\nshared | v\n| a\n| b\n\n| a\n0:1:0.5 | b\n";
    let numbered = "1:-1:0.5 | a\n| a\n2:1:0.5 | b\n";
    for (flags, data) in
        [("--cb_explore_adf", decisions), ("--auto", decisions), ("--cb_explore 2", numbered)]
    {
        let trained = predict(&folder, &format!("{flags} -k --cache_file train.cache -f m.lvr"), data);
        let tested = predict(&folder, "-t -i m.lvr -k --cache_file test.cache", data);
        assert_ne!(trained, tested, "{flags}");
        assert_eq!(folder.run("-t -i m.lvr --cache_file train.cache -p /dev/stdout --quiet"), tested);
        assert_eq!(folder.run(&format!("{flags} --cache_file test.cache -p /dev/stdout --quiet")), trained);
    }
}

#[test]
fn a_cache_of_placeholders_serves_only_the_runs_that_read_them_alike() {
    let folder = Folder::empty();
    // The placeholder is in neither the first batch nor the last.
    let labelled = "1:-1:0.5 | a\n".repeat(20_000);
    folder.write("data", format!("{labelled}0:0:0 | a\n{labelled}"));
    let run = "--cb 2 --skip_malformed --cache_file data.cache";
    for (mode, other, events) in [("-t", "", 40_001), ("", "-t", 40_000), ("-t", "", 40_001)] {
        for data in ["-d data", ""] {
            let said = folder.run(&format!("{run} {mode} {data}"));
            assert!(said.contains(&format!("number of examples = {events}")), "{said}");
        }
        assert!(folder.fail(&format!("{run} {other}")).contains("its data has placeholders for labels"));
    }
}

#[test]
fn flags_that_change_no_result_are_accepted() {
    let data = "shared | u\n0:-1:0.5 | a\n| b\n";
    let idle = "--log_output stderr --log_level=off --driver_output_off --ring_size 1024 --example_queue_limit 8 \
        --sparse_weights --normalize --csoaa_ldf multiline --csoaa_rank";
    assert!(model(&format!("--cb_explore_adf -P 0.5 {idle}"), data) == model("--cb_explore_adf", data));
    assert_eq!(Learner::new(&format!("{idle} --cb_adf")).unwrap().config().to_string(), "--cb_adf");
}

#[test]
fn a_flag_that_is_not_built_says_what_to_use() {
    let folder = Folder::empty();
    for (flags, advice) in [("--nn 5", "--net"), ("--lrq=ab4", "-q"), ("--csoaa_ldf multiline", "--oaa")] {
        for said in [folder.fail(flags), Learner::new(flags).unwrap_err().to_string()] {
            assert!(
                said.contains("a flag of Vowpal Wabbit's that is not built") && said.contains(advice),
                "{said}"
            );
        }
    }
}

#[test]
fn a_second_file_is_not_passed_over() {
    let folder = Folder::empty();
    folder.write("a", "1 | a\n");
    assert!(folder.fail("-d b -d a").contains("--data is given twice"));
    folder.run("-d a -d a");
}

#[test]
fn a_model_is_written_as_text_without_data() {
    let folder = Folder::empty();
    predict(&folder, "-f model --readable_model expected", "1 | a\n");
    folder.write("empty", "");
    for data in ["", "-d empty", "-d /dev/null"] {
        folder.write("text", "");
        folder.run(&format!("-i model --readable_model text {data}"));
        assert_eq!(folder.text("text"), folder.text("expected"), "{data}");
    }
    assert!(folder.fail("-i model --readable_model text -d empty -f next").contains("no example"));
}

#[test]
fn an_array_of_events_and_padded_gzip_are_read() {
    let [first, second] = [r#"{"_label":1,"t":"a}\",["}"#, r#"{"_label":2,"u":{"x":[3]}}"#];
    let lines = format!("{first}\n{second}\n");
    let expected = model("--json", &lines);
    for array in [format!("[{first}, {second}]"), format!("[\n  {first},\n  {second}\n]\n")] {
        assert!(model("--json", &array) == expected, "{array}");
    }

    let mut padded = Vec::new();
    for line in lines.split_inclusive('\n') {
        let mut member = GzEncoder::new(&mut padded, Compression::fast());
        member.write_all(line.as_bytes()).unwrap();
        member.finish().unwrap();
    }
    padded.resize(100_000, 0);
    assert!(model("--json", &padded) == expected);

    let folder = Folder::empty();
    padded.extend(b"not a member of gzip");
    for (data, cause) in [(&padded[..], "gzip"), (format!("[{first}, 7]").as_bytes(), "must be an object")] {
        folder.write("data", data);
        assert!(folder.fail("--json -d data").contains(cause), "{cause}");
    }
}

#[test]
fn personalizers_lines_are_learned_or_passed_over() {
    let line = |cost: &str, probability: &str, more: &str| {
        format!(
            r#"{{"_label_cost":{cost},"_label_probability":{probability},"_labelIndex":0,{more}{CONTEXT}}}"#
        ) + "\n"
    };
    let flags = "--cb_adf --dsjson";
    let plain = line("-1", "0.8", "");
    let skipped = line("0", r#""NaN""#, r#""_skipLearn":true,"#);
    let noisy = format!("[{{\"RewardFunction\":0}}]\n{skipped}{}", line(r#""-1""#, "0.8", ""));
    assert!(model(flags, noisy) == model(flags, plain));

    // The drop counts once, whether or not the label's probability includes it.
    let loss = |probability: &str| {
        let folder = Folder::empty();
        folder.write("data", line("-1", probability, r#""pdrop":0.5,"#));
        let report = folder.run("--cb_explore_adf --dsjson -d data");
        let figure = |name: &str| -> f64 {
            report.lines().find_map(|line| line.strip_prefix(name)).unwrap().parse().unwrap()
        };
        figure("average loss = ") * figure("weighted example sum = ")
    };
    assert_eq!([loss("0.8"), loss("0.4")], [-1.25; 2]);
}

#[test]
fn null_takes_no_position_in_an_array() {
    assert!(model("--json", r#"{"_label":1,"v":[1,null,2]}"#) == model("", "1 |v 0:1 1:2"));
}

#[test]
fn redefined_namespaces_are_crossed_ignored_and_kept_as_their_target() {
    let data = "1 |a x y:2 |b z |c w | v\n-1 |b x |a z:3 | u\n".repeat(3);
    let scores = |flags: &str| predict(&Folder::empty(), flags, &data);
    assert_eq!(scores("--redefine N:=ab --ignore N"), scores("--ignore ab"));
    assert_eq!(scores("--redefine N:=a -q Nb"), scores("-q ab"));
    assert_eq!(scores("--redefine N:=: --redefine c:=c --ignore N"), scores("--ignore ab"));

    let folder = Folder::empty();
    folder.write("data", &data);
    assert!(!folder.run("--redefine N:=a -q Nb -d data").contains("warning"));
    assert!(folder.fail("--redefine N:= -d data").contains("--redefine must be"));
}

#[test]
fn affixes_carry_over_to_new_words_and_need_text() {
    let folder = Folder::empty();
    let data = "1 |w walking\n-1 |w walked\n".repeat(20);
    predict(&folder, "--affix -2w --noconstant -c -f model", &data);
    folder.run("--affix -2w --noconstant -d data -c -f cached");
    folder.run("convert --affix -2w -d data -o with.lvd");
    folder.run("convert -d data -o without.lvd");
    folder.run("--affix -2w --noconstant -d with.lvd -f converted");
    assert!(
        folder.read("model") == folder.read("cached") && folder.read("model") == folder.read("converted")
    );
    assert_eq!(predict(&folder, "-t -i model --binary", "|w talking\n|w talked\n"), "1\n-1\n");

    folder.write("table", "label,w\n1,walking\n");
    for input in ["-d without.lvd", "-d table --csv", "-d data --json"] {
        assert!(folder.fail(&format!("-i model {input}")).contains("--affix"), "{input}");
    }
    assert!(folder.fail("--affix +2w -d with.lvd").contains("--affix"));
    let mut learner = Learner::open(folder.path("model")).unwrap();
    let refused = learner.learn_value(&serde_json::json!({ "_label": 1, "w": { "walking": true } }));
    assert!(refused.unwrap_err().to_string().contains("--affix"));
}
