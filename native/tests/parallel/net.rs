//! The net on nodes.

use leveret::parallel::Trust;

use crate::{Folder, coordinator, outcome};

const TRAIN: &str = "net train --dims 2,64,64,1 --batch_size 1024 --batches 40 --quiet";

/// Points, and whether they are inside a circle.
fn rows(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let row = |_| {
        let [x, y] = [rng.f32(), rng.f32()];
        format!("{x}\t{y}\t{}\n", u8::from(x * x + y * y < 0.6))
    };
    (0..4000).map(row).collect()
}

#[test]
fn any_number_of_nodes_trains_the_net_that_threads_do() {
    let folder = Folder::new();
    folder.write("rows.tsv", rows(1));
    folder.run(&format!("{TRAIN} -d rows.tsv -f threads.lvr"));
    for total in [1, 2, 3, 8, 35] {
        let coordinator = coordinator(Trust::Loopback);
        let nodes: Vec<_> = (0..total)
            .map(|rank| folder.node(&coordinator, rank, total, &format!("{TRAIN} -d rows.tsv")))
            .collect();
        for (rank, (succeeds, said)) in nodes.into_iter().map(outcome).enumerate() {
            assert!(succeeds, "{said}");
            assert!(
                folder.read(&format!("node{rank}.lvr")) == folder.read("threads.lvr"),
                "{rank} of {total}"
            );
        }
    }
}

#[test]
fn a_node_with_other_rows_or_flags_is_named() {
    let folder = Folder::new();
    folder.write("rows.tsv", rows(1));
    folder.write("other.tsv", rows(2));
    let cases = [
        ("-d other.tsv", "data of hash"),
        ("-d rows.tsv --patience 3", "patience 3"),
        ("-d absent.tsv", "absent.tsv: No such file"),
    ];
    for (flags, cause) in cases {
        let coordinator = coordinator(Trust::Loopback);
        let nodes = [(0, "-d rows.tsv"), (1, flags)]
            .map(|(rank, flags)| folder.node(&coordinator, rank, 2, &format!("{TRAIN} {flags}")));
        for (succeeds, said) in nodes.map(outcome) {
            assert!(!succeeds && said.contains(cause), "{said}");
        }
        assert!(!folder.path("node0.lvr").exists());
    }
}
