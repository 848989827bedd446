//! Jobs on threads and sockets. MPI, Vowpal Wabbit's workers and faults at random are in `tests/cluster`.

mod auto;
mod bfgs;
mod engine;
mod merge;
mod net;
mod nodes;
mod replicas;
#[path = "../support/sample.rs"]
mod sample;
mod sockets;
#[path = "../support/mod.rs"]
mod support;

use std::process::{Child, Stdio};

use leveret::parallel::{Coordinator, Sockets, Trust};
use sample::SAMPLE;
use support::Folder;

fn coordinator(trust: Trust) -> Coordinator {
    Coordinator::start(([127, 0, 0, 1], 0).into(), trust, Sockets::TIMEOUT).unwrap()
}

fn sample_events() -> Vec<String> {
    SAMPLE.trim().split("\n\n").map(|event| format!("{event}\n\n")).collect()
}

/// Lines whose label is a noisy function of their features, as `label` spells it.
fn examples(count: usize, label: impl Fn(f32) -> String) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(7);
    let example = |_| {
        let kind = random.u8(..20);
        let size = random.f32() * 50.0;
        let score = f32::from(kind % 3) - 1.0 + size / 50.0 - 0.5 + (random.f32() - 0.5);
        format!("{} |a kind{kind} size:{size} |b noise{}\n", label(score), random.u8(..))
    };
    (0..count).map(example).collect()
}

/// The closing summary.
fn summary(report: &str) -> &str {
    report.split_once("finished run").expect(report).1
}

fn figure(report: &str, name: &str) -> f64 {
    let line = report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = ")).expect(report);
    line.trim_end_matches(" h").parse().unwrap()
}

/// Waits for a node, and returns whether it succeeded and what it said.
fn outcome(node: Child) -> (bool, String) {
    let output = node.wait_with_output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

impl Folder {
    /// Writes the events as `all`, and dealt round-robin as `part0` and so on.
    fn deal(&self, events: &[String], parts: usize) {
        self.write("all", events.concat());
        for part in 0..parts {
            self.write(
                &format!("part{part}"),
                events.iter().skip(part).step_by(parts).cloned().collect::<String>(),
            );
        }
    }

    fn node(&self, coordinator: &Coordinator, node: usize, total: usize, flags: &str) -> Child {
        let port = coordinator.address().port();
        let place =
            format!("--span_server localhost --span_server_port {port} --total {total} --node {node}");
        let data = if flags.contains("-d ") { "" } else { "-d part{rank}" };
        let model = if flags.contains("-f ") { "" } else { " -f node{rank}.lvr" };
        let (subcommand, flags) = flags.split_at(flags.find('-').unwrap_or(0));
        let mut command = self.command(&format!("{subcommand}{place} {data}{model} {flags}"));
        command.env_remove("LEVERET_SECRET").stderr(Stdio::piped()).spawn().unwrap()
    }

    /// The model and the summary that all nodes end with.
    #[track_caller]
    fn cluster(&self, total: usize, flags: &str) -> (Vec<u8>, String) {
        let coordinator = coordinator(Trust::Loopback);
        let nodes: Vec<_> = (0..total).map(|node| self.node(&coordinator, node, total, flags)).collect();
        let mut ends = nodes.into_iter().map(outcome).enumerate().map(|(node, (succeeds, report))| {
            assert!(succeeds, "{flags}: {report}");
            (self.read(&format!("node{node}.lvr")), summary(&report).to_owned())
        });
        let first = ends.next().unwrap();
        assert!(ends.all(|end| end == first), "the nodes differ under {flags}");
        first
    }

    /// The model and the summary that replicas on threads end with.
    #[track_caller]
    fn replicas(&self, count: usize, flags: &str) -> (Vec<u8>, String) {
        let report = self.run(&format!("--replicas {count} -d all -f threads.lvr {flags}"));
        (self.read("threads.lvr"), summary(&report).to_owned())
    }
}
