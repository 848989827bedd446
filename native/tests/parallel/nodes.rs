use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use leveret::Learner;
use leveret::parallel::Trust;

use crate::{Folder, coordinator, examples, outcome};

fn folder(parts: usize) -> Folder {
    let folder = Folder::new();
    folder.deal(&examples(3000, |score| score.to_string()), parts);
    folder
}

/// Starts a node for each of `flags`, and checks that all fail for this cause and save nothing.
#[track_caller]
fn all_fail(folder: &Folder, total: usize, flags: &[&str], cause: &str) {
    let coordinator = coordinator(Trust::Loopback);
    let start = |(node, flags)| folder.node(&coordinator, node, total, &format!("--timeout 3 {flags}"));
    for (node, child) in flags.iter().enumerate().map(start).collect::<Vec<_>>().into_iter().enumerate() {
        let (succeeds, said) = outcome(child);
        assert!(!succeeds && said.contains(cause), "{said}");
        assert!(!folder.path(&format!("node{node}.lvr")).exists());
    }
}

#[test]
fn a_missing_node_is_named() {
    all_fail(&folder(3), 3, &["", ""], "node 2 did not join");
}

#[test]
fn a_node_with_other_flags_is_named() {
    let folder = folder(4);
    let cause = "node 3 does not run the same job as node 1: it has `learning_rate 0.1`, and not the default";
    all_fail(&folder, 4, &["", "", "", "-l 0.1"], cause);
    all_fail(&folder, 2, &["", "--sync_every 9"], "sync_every 9");
    all_fail(&folder, 2, &["", "--total 3"], "--total");
}

#[test]
fn bad_input_on_one_node_ends_all() {
    let folder = folder(3);
    folder.write("part2", "1 | a\n1 | a:nan\n");
    all_fail(&folder, 3, &["", "", ""], "part2: line 2");
    fs::remove_file(folder.path("part2")).unwrap();
    all_fail(&folder, 3, &["", "", ""], "part2: No such file");
}

#[test]
fn a_node_whose_input_hangs_ends_too() {
    let folder = folder(2);
    let coordinator = coordinator(Trust::Loopback);
    let other = folder.node(&coordinator, 0, 2, "--timeout 2");
    let flags =
        format!("--span_server localhost --span_server_port {} --timeout 2", coordinator.address().port());
    let mut command = folder.command(&flags);
    command.envs([("SLURM_NTASKS", "2"), ("SLURM_PROCID", "1")]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut stuck = command.spawn().unwrap();
    let _open_pipe = stuck.stdin.take();
    for (succeeds, said) in [other, stuck].map(outcome) {
        assert!(!succeeds && said.contains("node 1 is lost"), "{said}");
    }
}

#[test]
fn a_node_with_an_empty_shard_takes_part_unless_all_are_empty() {
    let folder = folder(2);
    folder.write("part0", "");
    for flags in ["", "--passes 2 --holdout_off --sync_every 500", "--passes 3 --holdout_off --bfgs"] {
        let (_, summary) = folder.cluster(2, flags);
        assert!(crate::figure(&summary, "average loss") < 0.5, "{flags}: {summary}");
    }

    // A table with no row may lack its header too.
    folder.write("part1", "label,x\n1,2\n0,1\n");
    assert!(folder.cluster(2, "--csv").1.contains("number of examples = 2"));

    let folder = Folder::new();
    folder.deal(&[], 2);
    all_fail(&folder, 2, &["", ""], "the data of every node is empty");
}

#[test]
fn nodes_and_merges_end_with_the_actions_that_any_shard_names() {
    let folder = folder(2);
    folder.write("part0", "x,item,click,p\n1,hat,1,0.5\n2,cap,0,0.5\n");
    folder.write("part1", "x,item,click,p\n1,cap,1,0.5\n2,boot,0,0.5\n");
    let flags = "--cb_explore_adf --action item --reward click --probability p";
    let (of_nodes, _) = folder.cluster(2, flags);
    for part in 0..2 {
        folder.run(&format!("{flags} -d part{part} -f {part}.lvr"));
    }
    folder.run("merge 0.lvr 1.lvr -f merged.lvr");
    for model in [of_nodes, folder.read("merged.lvr")] {
        assert_eq!(Learner::load(&model).unwrap().action_names(), ["hat", "cap", "boot"]);
    }
}

#[test]
fn a_schedulers_variables_must_agree_and_its_steps_are_separate_jobs() {
    let folder = folder(1);
    let coordinator = coordinator(Trust::Loopback);
    let port = coordinator.address().port();
    let start = |variables: &[(&str, &str)]| {
        let flags = format!("--span_server localhost --span_server_port {port} --timeout 1 -d part0");
        folder.command(&flags).envs(variables.iter().copied()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let (succeeds, said) =
        outcome(start(&[("SLURM_NTASKS", "1"), ("SLURM_PROCID", "0"), ("WORLD_SIZE", "2")]));
    assert!(!succeeds && said.contains("SLURM_NTASKS=1 and WORLD_SIZE=2 disagree"), "{said}");

    let of_step = |number| {
        start(&[
            ("SLURM_JOB_ID", "7"),
            ("SLURM_NTASKS", "2"),
            ("SLURM_STEP_ID", number),
            ("SLURM_PROCID", number),
        ])
    };
    for (succeeds, said) in ["0", "1"].map(of_step).map(outcome) {
        assert!(!succeeds && said.contains("did not join"), "{said}");
    }
}

#[cfg(feature = "mpi")]
#[test]
fn a_task_that_mpi_has_left_alone_is_refused() {
    let folder = folder(1);
    let output = folder.command("--mpi -d part0").env("SLURM_STEP_NUM_TASKS", "2").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains("MPI sees only this one"), "{said}");
}

#[test]
fn a_coordinators_name_is_looked_up_until_the_timeout() {
    let started = Instant::now();
    // No resolver is asked for a name with an empty label.
    let said = Folder::new().fail("--span_server not..yet --total 2 --node 0 --timeout 1");
    assert!(said.contains("not..yet") && started.elapsed() > Duration::from_millis(500), "{said}");
}

#[test]
fn nodes_with_other_labels_and_lengths_end_with_one_model() {
    let folder = Folder::new();
    folder.write("part0", "-5 | low\n".repeat(10));
    folder.write("part1", "9 | high\n".repeat(1000));
    let learner = Learner::load(&folder.cluster(2, "--noconstant -l 9 --sync_every 100").0).unwrap();
    let value = |event| learner.predict(event).unwrap().value().unwrap().round();
    assert_eq!((value("| low"), value("| high"), learner.totals().events), (-5.0, 9.0, 1010));
}

#[test]
fn a_node_reads_the_files_that_a_pattern_matches() {
    let folder = folder(1);
    let events = examples(3000, |score| score.to_string());
    let whole = folder.cluster(1, "--passes 2");
    for (name, part) in [("day1", &events[..1000]), ("day2", &[]), ("day3", &events[1000..])] {
        folder.write(name, part.concat());
    }
    assert!(folder.cluster(1, "--passes 2 -c -d day?") == whole);
}

#[test]
fn a_restarted_node_rejoins_from_the_checkpoint() {
    let folder = folder(2);
    for (flags, stored) in [
        ("--passes 4 --sync_every 100 --decay_learning_rate 0.7", "sync-1"),
        ("--bfgs --passes 99 --termination 0 -q ab", "pass-1"),
    ] {
        let flags = format!("{flags} --holdout_off");
        let expected = folder.cluster(2, &flags);
        let coordinator = coordinator(Trust::Loopback);
        let start =
            |node| folder.node(&coordinator, node, 2, &format!("{flags} --checkpoint {stored} --timeout 60"));
        // On a busy machine, the job may be over before the kill.
        let interrupt = |_| {
            _ = fs::remove_dir_all(folder.path(stored));
            let mut survivor = start(0);
            let mut victim = start(1);
            let files = || fs::read_dir(folder.path(stored)).into_iter().flatten().flatten();
            while !files().any(|file| file.path().extension().is_some_and(|end| end == stored)) {
                std::thread::sleep(Duration::from_micros(200));
            }
            victim.kill().unwrap();
            victim.wait().unwrap();
            let mut said = BufReader::new(survivor.stderr.as_mut().unwrap()).lines();
            if said.any(|line| line.unwrap().contains("waiting for it to rejoin")) {
                return Some(survivor);
            }
            assert!(survivor.wait().unwrap().success());
            None
        };
        let survivor = (0..20).find_map(interrupt).unwrap();
        for (node, (succeeds, said)) in [survivor, start(1)].map(outcome).into_iter().enumerate() {
            assert!(succeeds && said.ends_with(&expected.1), "{said}");
            assert!(folder.read(&format!("node{node}.lvr")) == expected.0);
        }
    }
}

#[test]
fn a_checkpoint_of_other_data_or_a_damaged_one_is_not_used() {
    let folder = folder(2);
    let flags = "--sync_every 1000 --checkpoint kept";
    let first = folder.cluster(2, flags);
    assert!(folder.cluster(2, flags) == first);
    let file = fs::read_dir(folder.path("kept")).unwrap().next().unwrap().unwrap().path();
    fs::write(&file, &fs::read(&file).unwrap()[..500]).unwrap();
    assert!(folder.cluster(2, flags) == first);

    folder.write("part1", folder.text("part1").replace("kind1", "kind2"));
    assert!(folder.cluster(2, flags) == folder.cluster(2, "--sync_every 1000"));
}
