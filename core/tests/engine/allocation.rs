//! Memory does not grow with the length of a log: once warm, parsing and learning allocate nothing.

use leveret_core::{Batch, Scratch};

use crate::counting::ALLOCATIONS;
use crate::learner;
use crate::logs::{Kind, Log};

#[test]
fn a_warm_learner_allocates_nothing() {
    let cases = [
        (Kind::Actions, "--cb_explore_adf -q UA"),
        (Kind::Actions, "--cb_explore_adf --squarecb -q ::"),
        (Kind::Actions, "--cb_explore_adf --cover 4 --cb_type dr -q UA --json"),
        (Kind::Actions, "--auto"),
        (Kind::Slots, "--ccb_explore_adf -q UA"),
        (Kind::Classes, "--oaa 4 --ngram 2"),
        (Kind::Signs, "--loss_function logistic --ftrl"),
    ];
    for (kind, flags) in cases {
        let mut learner = learner(flags);
        let log = Log::new(kind, 50);
        let text = if learner.config().json { log.json() } else { log.text() };
        let mut parser = learner.parser();
        let mut batch = Batch::default();
        let mut scratch = Scratch::default();
        let mut allocations_of_a_pass = || {
            let before = ALLOCATIONS.get();
            batch.clear();
            parser.parse(text.as_bytes(), &mut batch).unwrap();
            for index in 0..batch.len() {
                learner.learn(&batch.event(index), &mut scratch).unwrap();
            }
            ALLOCATIONS.get() - before
        };
        let cold = allocations_of_a_pass();
        // `--auto` gives a cross a weight only once it has come often enough, so its table grows for a while.
        for _ in 0..50 {
            allocations_of_a_pass();
        }
        let warm: u64 = (0..10).map(|_| allocations_of_a_pass()).sum();
        assert!(cold > 0 && warm == 0, "{flags}: {cold} when cold, {warm} when warm");
    }
}
