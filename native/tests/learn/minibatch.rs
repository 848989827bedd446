//! `--minibatch` and `--gpu` on the command line. `shaders/tests` holds each kernel to its twin.

use std::fmt::Write;

use leveret::Learner;

use crate::{BANDIT, Folder, SAMPLE};

/// A folder with `clicks.vw`, whose examples have 40 features with values.
fn with_clicks(rows: usize) -> Folder {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    for _ in 0..rows {
        let features: Vec<(u32, f32)> = (0..40).map(|_| (random.u32(..300), random.f32() + 0.1)).collect();
        let truth: f32 = features.iter().map(|(name, value)| (*name as f32).sin() * value).sum();
        write!(text, "{}", 1f32.copysign(truth + random.f32() - 0.5)).unwrap();
        for (at, (name, value)) in features.iter().enumerate() {
            write!(text, "{} {name}:{value}", [" |a", " |b", ""][at.min(2)]).unwrap();
        }
        text.push('\n');
    }
    let folder = Folder::empty();
    folder.write("clicks.vw", text);
    folder
}

fn figure(report: &str, name: &str) -> f32 {
    let line = report.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.trim_start_matches(" = ").trim_end_matches(" h").parse().unwrap()
}

fn assert_same_weights(folder: &Folder, names: [&str; 2]) {
    let learners = names.map(|name| Learner::open(folder.path(name)).unwrap());
    let [one, other] = learners.each_ref().map(|learner| learner.engine().weights().unwrap());
    let gap =
        (0..one.slots()).map(|slot| (one.cell(slot)[0] - other.cell(slot)[0]).abs()).fold(0.0, f32::max);
    assert!(gap < 1e-3 && learners[0].engine().weights_in_use() > 1, "{gap}");
}

#[test]
fn a_minibatch_of_one_is_online_learning() {
    let folder = Folder::empty();
    let line = |at: usize| format!("{} |a x{}:{} y |b z{}:-2\n", at % 3, at % 7, 1 + at % 4, at % 5);
    folder.write("rows.vw", (0..500).map(line).collect::<String>());
    for flags in [
        "--ftrl --l1 0.1",
        "--adaptive -l 0.3",
        "--sgd -l 0.01 --passes 2",
        "--adaptive --ignore_linear b --cubic aab -l 0.1",
    ] {
        let online = folder.run(&format!("-d rows.vw -q :: {flags} -f online.lvr"));
        let batched = folder.run(&format!("-d rows.vw -q :: {flags} -f batched.lvr --minibatch 1"));
        assert_same_weights(&folder, ["online.lvr", "batched.lvr"]);
        for name in ["average loss", "weighted example sum", "total feature number"] {
            assert!((figure(&online, name) - figure(&batched, name)).abs() < 1e-3, "{online}{batched}");
        }
    }
}

#[test]
fn threads_never_change_the_model_and_the_defaults_learn() {
    let folder = with_clicks(12_000);
    let run = |more: &str| {
        folder.run(&format!("-d clicks.vw --loss_function logistic -q ab --minibatch 2000 --passes 8 {more}"))
    };
    let reports = [1, 3].map(|threads| run(&format!("--threads {threads} -f {threads}.lvr")));
    assert!(folder.read("1.lvr") == folder.read("3.lvr"));
    let [online, batched] = ["", "--minibatch 100"].map(|more| {
        figure(
            &folder.run(&format!("-d clicks.vw --loss_function logistic -q ab --passes 8 {more}")),
            "average loss",
        )
    });
    assert!(batched < 1.1 * online, "{batched} and {online}");
    assert_eq!(figure(&reports[0], "average loss"), figure(&reports[1], "average loss"));
}

#[test]
fn a_bandit_learns_what_online_learning_does() {
    let folder = Folder::empty();
    folder.write("log.vw", SAMPLE);
    let losses = ["", "--minibatch 16"].map(|more| {
        folder.run(&format!("{BANDIT} -d log.vw -f model.lvr {more}"));
        figure(&folder.run("-t -i model.lvr -d log.vw"), "average loss")
    });
    assert!(losses[1] < 0.7 * losses[0] && losses[0] < 0.0, "{losses:?}");
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let folder = with_clicks(3);
    for flag in ["--coin", "--oaa 3", "--auto", "--predictions out", "--replicas 2", "--bfgs", "--testonly"] {
        let said = folder.fail(&format!("-d clicks.vw --minibatch 8 {flag}"));
        assert!(said.contains(flag.split(' ').next().unwrap()) && said.contains("--minibatch"), "{said}");
    }
    assert!(folder.fail("-d clicks.vw --minibatch 0").contains("from 1"));
    assert!(folder.fail("-d clicks.vw --gpu").contains("--minibatch"));
    folder.write("bad.vw", "1 | a\n1 | a:1,5\n");
    assert!(folder.fail("-d bad.vw --minibatch 8 -f model.lvr").contains("bad.vw: line 2"));
    assert!(!folder.path("model.lvr").exists());
}

#[cfg(feature = "gpu")]
#[test]
fn the_gpu_is_named_and_gives_the_processors_model() {
    let folder = with_clicks(2000);
    let flags = "-d clicks.vw --loss_function logistic -q ab --minibatch 256 --passes 3";
    folder.run(&format!("{flags} -f cpu.lvr"));
    assert!(folder.run(&format!("{flags} -f gpu.lvr --gpu")).contains("gpu = "));
    assert_same_weights(&folder, ["cpu.lvr", "gpu.lvr"]);

    let without =
        folder.command(&format!("{flags} -f none.lvr --gpu")).env("WGPU_BACKEND", "gl").output().unwrap();
    assert!(String::from_utf8_lossy(&without.stderr).contains("error: no GPU adapter was found"));
    assert!(!without.status.success() && !folder.path("none.lvr").exists());
}

#[cfg(feature = "gpu")]
#[test]
fn bfgs_on_the_gpu_takes_the_processors_steps() {
    let folder = with_clicks(1500);
    for more in ["--holdout_off --passes 6", "--passes 30 --mem 3 --termination 0.01"] {
        let flags = format!("-d clicks.vw -b 12 --loss_function logistic --bfgs --l2 3 {more}");
        let reports = ["-f cpu.lvr", "-f gpu.lvr --gpu"].map(|place| folder.run(&format!("{flags} {place}")));
        assert_same_weights(&folder, ["cpu.lvr", "gpu.lvr"]);
        for name in ["average loss", "passes used", "number of examples per pass"] {
            assert!((figure(&reports[0], name) - figure(&reports[1], name)).abs() < 1e-3, "{reports:?}");
        }
    }
}

#[cfg(feature = "gpu")]
#[test]
fn a_net_trains_on_the_gpu() {
    let folder = Folder::empty();
    folder.write("xor.tsv", "0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0\n");
    assert!(
        folder.run("net train -d xor.tsv --dims 2,8,1 --batches 200 --gpu -f net.lvr").contains("gpu = ")
    );
    assert_eq!(folder.run("net predict -d xor.tsv -i net.lvr --decisions"), "0\n1\n1\n0\n");
    assert!(folder.fail("net train -d xor.tsv --optimizer sgd --gpu").contains("--optimizer sgd"));
}
