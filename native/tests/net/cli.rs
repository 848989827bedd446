//! `leveret net`.

use serde_json::Value;

use crate::support::Folder;
use crate::{TINY_NET, TINY_ROWS, ring_rows, ring_text};

const TRAIN: &str = "net train --dims 3,8,1 --batches 200 --quiet";

fn folder() -> Folder {
    let folder = Folder::empty();
    folder.write("tiny.bbnet", TINY_NET);
    folder.write("tiny.tsv", TINY_ROWS);
    folder.write("ring.tsv", ring_text(600, 1));
    folder
}

#[test]
fn train_predict_and_eval_agree() {
    let folder = folder();
    folder.write("other.tsv", ring_text(300, 2));
    let json = |arguments: &str| serde_json::from_str::<Value>(&folder.run(arguments)).unwrap();
    let run = json(&format!(
        "{TRAIN} -d ring.tsv --validate other.tsv --fpr 0.1 -f net.lvr --report run.html --format json"
    ));
    folder.run("convert -i net.lvr -f net.bbnet");
    let figures = json("net eval -i net.bbnet -d other.tsv --format json");
    for (name, value) in figures.as_object().unwrap() {
        assert_eq!(run[name], *value, "{name}");
    }
    assert!(
        figures["fpr"].as_f64() <= Some(0.1) && figures["per_row_fpr"].as_f64() < figures["fpr"].as_f64()
    );
    assert_eq!(folder.text("run.html").matches("<figure").count(), 3);

    // Rows to predict need no targets.
    folder.write(
        "bare.tsv",
        ring_rows(300, 2).map(|([x, y, z], _)| format!("{x}\t{y}\t{z}\n")).collect::<String>(),
    );
    let calls = folder.run("net predict -i net.lvr -d bare.tsv --decisions");
    let count = |name: &str| figures[name].as_u64().unwrap();
    assert_eq!(calls.lines().count(), 300);
    assert_eq!(calls.matches('1').count() as u64, count("true_positives") + count("false_positives"));
    assert!(folder.run("inspect net.lvr").contains("3,8,1"));
}

#[test]
fn every_source_trains_the_same_net() {
    let folder = folder();
    let write = |name: &str, header: &str, line: fn([f32; 3], u8) -> String| {
        let rows: String = ring_rows(600, 1).map(|(row, label)| line(row, label)).collect();
        folder.write(name, format!("{header}{rows}"));
    };
    write("ring.csv", "label,x,y,z\n", |[x, y, z], label| {
        format!("{},{x},{y},{z}\n", ["no", "yes"][usize::from(label)])
    });
    write("ring.svm", "", |[x, y, z], label| format!("{} 1:{x} 2:{y} 3:{z}\n", 2 * i32::from(label) - 1));
    write("ring.vw", "", |[x, y, z], label| format!("{label} | x:{x} y:{y} z:{z}\n"));
    folder.run("convert --libsvm -d ring.svm -o ring.lvd");
    let scores =
        ["ring.tsv", "ring.csv --csv --choices no,yes", "ring.svm --libsvm", "ring.vw --vw", "ring.lvd"].map(
            |source| {
                folder.run(&format!("{TRAIN} -d {source} -f net.lvr"));
                folder.run(&format!("net predict -i net.lvr -d {source}"))
            },
        );
    assert!(scores.iter().all(|other| *other == scores[0]) && scores[0].lines().count() == 600);
}

#[test]
fn a_tables_columns_are_found_by_name() {
    let folder = folder();
    folder.write("a.csv", "x,y,label\n1,0,1\n0,2,0\n3,3,0\n");
    folder.write("b.csv", "y,id,x\n0,7,1\n2,8,0\n3,9,3\n");
    folder.write("c.csv", "x,z\n1,0\n");
    folder.write("d.csv", "x,y\n1,NaN\n1,2\n");
    folder.run("net train --csv -d a.csv --batches 5 -f net.lvr");
    let predict = |file| format!("net predict --csv -i net.lvr -d {file}");
    assert_eq!(folder.run(&predict("a.csv")), folder.run(&predict("b.csv")));
    assert!(folder.fail(&predict("c.csv")).contains("input 2 is missing"));
    assert!(folder.run(&predict("d.csv")).contains("empty or NaN cells that count as 0: 1"));
    assert!(
        folder.fail("net train --csv -d a.csv -f net.bbnet").contains("cannot hold inputs that have names")
    );
}

#[test]
fn a_paused_run_resumes_from_its_file() {
    let folder = folder();
    folder.run(&format!("{TRAIN} -d ring.tsv -l 0.02 -f whole.lvr"));
    folder.run(&format!("{TRAIN} -d ring.tsv -l 0.02 -f net.lvr --pause_after 33 --threads 1"));
    assert!(folder.run("net train -d ring.tsv -i net.lvr -f net.lvr").contains("resuming"));
    assert!(folder.read("net.lvr") == folder.read("whole.lvr"));
    folder.run("convert -i net.lvr -f small.lvr --predict_only_model");
    assert!(folder.read("small.lvr").len() < 300);
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let folder = folder();
    folder.run("--no_stdin -f linear.lvr");
    folder.write("cut.bbnet", &TINY_NET[..TINY_NET.len() - 5]);
    let train = "net train -f out";
    let predict = "net predict -p out -i";
    let cases = [
        (train, "1\t0\t1\n0\t1\n", "bad: line 2: wrong number of columns: the row has 2, and 3 are expected"),
        (train, "#dims\t3\t1\n1\t0\t1\n", "bad: line 2: wrong number of columns: the row has 3, and 4"),
        (
            &format!("{train} --dims 5,4,1"),
            TINY_ROWS,
            "bad: wrong number of columns: the data has 2 inputs, and the net takes 5",
        ),
        (&format!("{train} --validate ring.tsv"), TINY_ROWS, "ring.tsv: line 1: wrong number of columns"),
        (train, "1\t0\t1\n0\tNaN\t0\n", "bad: line 2: column `2`: `NaN` is not a finite number"),
        (train, "1\t0\t1\n0\t1\t1e30\n", "line 2: column `3`: `1e30`"),
        (train, "1\t0\t1\n0\t1\t1\n", "bad: the data has a single class: every target is positive"),
        (train, "x\ty\tlabel\n1\t0\t1\n", "needs --csv"),
        (train, "1,500\t0\t1\n2,250\t1\t0\n", "line 1: `1,500` is not clear"),
        (train, "1,5\t0\t1\n2.250\t1\t0\n", "line 2: `2.250` is not a number with the decimal mark"),
        (train, "1.5\t0\t1\n2,250\t1\t0\n", "line 2: `2,250` is not a number with the decimal mark"),
        (train, "1.000,5\t0\t1\n", "--csv"),
        (train, "1\t0\t1\n#DIV/0!\t1\t0\n", "line 2: column `1`: `#DIV/0!` is not a number"),
        (train, "", "no row of data"),
        (&format!("{train} --fpr 0.1 --fnr 0.1"), TINY_ROWS, "--fpr cannot be used with --fnr"),
        (&format!("{train} --passes 3"), TINY_ROWS, "--passes is not a flag of this command"),
        (&format!("{train} -i tiny.bbnet --dims 2,3,1"), TINY_ROWS, "--dims differs"),
        ("net train -f out.bbnet --activation relu", TINY_ROWS, "cannot hold relu"),
        ("net train -f bad", TINY_ROWS, "the same file"),
        (&format!("{predict} tiny.bbnet"), "1\t2\n1\t2\t3\t4\n", "line 2: wrong number of columns"),
        (
            &format!("{predict} cut.bbnet"),
            TINY_ROWS,
            "cut.bbnet: line 11: the net file is damaged: cell 5 has 2 numbers",
        ),
        (&format!("{predict} linear.lvr"), TINY_ROWS, "linear.lvr: this is not a net"),
        ("-p out -i tiny.bbnet", TINY_ROWS, "`leveret net`"),
    ];
    for (arguments, rows, cause) in cases {
        folder.write("bad", rows);
        folder.write("out", "old");
        let said = folder.fail(&format!("{arguments} -d bad"));
        assert!(said.contains(cause) && folder.text("out") == "old", "{arguments}: {said}");
    }
    folder.write("bad", format!("{TINY_ROWS}1\t2\n"));
    assert!(folder.run("net eval -i tiny.bbnet -d bad --skip_malformed").contains("skipped: 1"));
}

#[test]
fn decimal_commas_give_the_scores_of_decimal_points() {
    let folder = folder();
    let rows = "1.250\t0\n-0.125\t1.5e-2\n";
    folder.write("rows", rows);
    let expected = folder.run("net predict -i tiny.bbnet -d rows");
    for separator in ["\t", ";"] {
        folder.write("rows", rows.replace('.', ",").replace('\t', separator));
        assert_eq!(folder.run("net predict -i tiny.bbnet -d rows"), expected);
    }
}

#[test]
fn a_run_that_diverges_at_once_fails_and_leaves_a_usable_net() {
    let folder = folder();
    assert!(folder.fail(&format!("{TRAIN} -d ring.tsv -l 1e30 -f net.lvr")).contains("diverged"));
    assert!(
        folder
            .run("net predict -i net.lvr -d ring.tsv")
            .lines()
            .all(|score| score.parse::<f32>().unwrap().is_finite())
    );
}
