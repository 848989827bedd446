//! What a run reads and reports.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use flate2::{Compression, write::GzEncoder};

use crate::{BANDIT, Folder, SAMPLE};

#[test]
fn a_run_reports_its_progress_and_summary_unless_quiet() {
    let folder = Folder::new();
    let report = folder.run(&format!("{BANDIT} -d log -p predictions"));
    let events = SAMPLE.matches("shared").count();
    assert!(
        report.contains("average  since") && report.contains(&format!("number of examples = {events}\n")),
        "{report}"
    );
    assert_eq!(folder.text("predictions").split_terminator("\n\n").count(), events);
    assert_eq!(folder.run(&format!("{BANDIT} -d log --quiet")), "");
}

#[test]
fn gzip_standard_input_and_utf16_give_the_plain_file_s_model() {
    let folder = Folder::new();
    let expected = folder.model(&format!("{BANDIT} -d log"));

    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(SAMPLE.as_bytes()).unwrap();
    let zipped = zipped.finish().unwrap();
    folder.write("zipped", &zipped);
    assert!(folder.model(&format!("zipped {BANDIT}")) == expected);
    folder.write("cut", &zipped[..zipped.len() / 2]);
    assert!(folder.fail(&format!("cut {BANDIT}")).contains("cut: "));

    let wide: Vec<u8> = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("wide", wide);
    assert!(folder.model(&format!("{BANDIT} -d wide")) == expected);

    let mut piped = folder.command(&format!("{BANDIT} --quiet -f piped.lvr"));
    assert!(piped.stdin(File::open(folder.path("log")).unwrap()).status().unwrap().success());
    assert!(folder.read("piped.lvr") == expected);
}

#[test]
fn threads_change_neither_results_nor_the_line_of_an_error() {
    let folder = Folder::new();
    let long = SAMPLE.repeat(8);
    folder.write("long", &long);
    folder.write("bad", format!("{long}0:1:2 |Article a\n"));
    let results = [1, 2, 5].map(|threads| {
        let error = folder.fail(&format!("{BANDIT} -d bad --threads {threads}"));
        assert!(
            error.contains(&format!("bad: line {}: the probability", long.lines().count() + 1)),
            "{error}"
        );
        (
            folder.model(&format!("{BANDIT} -d long -p predictions --threads {threads}")),
            folder.read("predictions"),
        )
    });
    assert!(results[0] == results[1] && results[0] == results[2]);
}

#[test]
fn a_pipe_gets_each_answer_before_it_sends_the_next_event() {
    let folder = Folder::new();
    let mut command = folder.command("--quiet -p /dev/stdout");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut events = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for tag in ["first", "second"] {
        writeln!(events, "1 '{tag} | a").unwrap();
        assert!(answers.next().unwrap().unwrap().ends_with(tag));
    }
    drop(events);
    assert!(child.wait().unwrap().success());
}

#[test]
fn testing_leaves_the_weights_alone() {
    let folder = Folder::new();
    folder.run(&format!("{BANDIT} -d log -f model.lvr"));
    folder.write("twice", SAMPLE.repeat(2));
    folder.run("-t -i model.lvr -d twice -p predictions");
    let predictions = folder.text("predictions");
    let (first, second) = predictions.split_at(predictions.len() / 2);
    assert_eq!(first, second);
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    folder.write("empty", "");
    assert!(folder.fail("-d empty").contains("no example was found"));
    folder.write("rewards", r#"{"RewardValue": 1}"#);
    assert!(folder.fail("--cb_explore_adf --dsjson -d rewards").contains("no example was found"));
    assert!(folder.fail("train -d log").contains("`train` is neither a command nor a file"));
    assert!(folder.run("help").contains("--cb_explore_adf"));
    folder.write("log.bz2", "BZh91AY&SY");
    assert!(folder.fail("-d log.bz2").contains("bzip2"));
    assert!(folder.fail("-d missing").contains("missing"));
    assert!(folder.fail("-d log").contains("--cb_explore_adf"));
    assert!(folder.fail("--lda 3 -d log").contains("`--lda` is a flag of Vowpal Wabbit's that is not built"));
    assert!(folder.fail("-i log --no_stdin").contains("log: this is not"));
    assert!(folder.run("--cb_explore_adf -q XA -d log").contains("no namespace starts with `X`"));
}

#[test]
fn audits_and_readable_models_name_the_features() {
    let folder = Folder::new();
    folder.write("houses", "1 |house rooms:3\n1 |house rooms:3\n");
    let audit = folder.run("-d houses --audit --invert_hash named --readable_model plain -r raw");
    let line = folder.text("named").lines().find(|line| line.starts_with("house^rooms:")).unwrap().to_owned();
    let (index, _) = line["house^rooms:".len()..].split_once(':').unwrap();
    assert!(audit.contains(&format!("\thouse^rooms:{index}:3:")), "{audit}");
    assert!(folder.text("plain").contains(&line["house^rooms:".len()..]));
    assert_eq!(folder.text("raw").lines().count(), 2);
}
