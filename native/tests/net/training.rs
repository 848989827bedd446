//! What a run promises.

use leveret::Net;
use leveret::data::{Dataset, Format};
use leveret::engine::Level;
use leveret::net::{Activation, NetOptions, Samples, Stop, Trainer};

use crate::{assert_near, finish, ring, tiny_net, tiny_rows};

fn trainer<'a>(samples: &'a Samples, flags: &str, level: Level) -> Trainer<'a> {
    Trainer::new(samples, None, &flags.parse().unwrap(), level).unwrap()
}

#[test]
fn outputs_and_errors_are_those_of_bbtools() {
    let net = tiny_net();
    let rows = tiny_rows();
    assert_near(&net.score(&rows).unwrap(), &[0.864613, -0.022777, 0.544066, 0.146547]);
    let weighted =
        Samples::from_tsv(b"#dims\t2\t1\t1\n1\t0\t2\t1\n0\t1\t1\t0\n.5\t.5\t3\t0\n.2\t.9\t1\t1\n", None)
            .unwrap();
    let [plain, weighted] = [rows, weighted].map(|rows| net.evaluate(&rows, &NetOptions::default()).unwrap());
    assert_near(
        &[plain.error, plain.weighted_error, weighted.weighted_error].map(|it| it as f32),
        &[0.130405, 1.373067, 2.15238],
    );
}

#[test]
fn one_step_is_that_of_bbtools() {
    let (net, _) = tiny_net().train_further(&tiny_rows(), "--optimizer sgd --batches 1 --keep_last").unwrap();
    let cells = [(1, 0), (1, 1), (2, 0)].map(|(layer, cell)| net.cell(layer, cell).unwrap());
    let numbers: Vec<f32> =
        cells.into_iter().flat_map(|cell| [vec![cell.bias], cell.weights].concat()).collect();
    assert_near(
        &numbers,
        &[0.136991, 0.991897, -0.94599, 0.034535, 0.499877, 0.0, -0.108474, 0.710134, 1.544778],
    );
    assert_eq!(net.edges(), 5);
}

#[test]
fn each_optimizer_learns_a_ring_in_any_units() {
    let rows = ring(3000, 1);
    let unseen = ring(1000, 2);
    for flags in [
        "--batches 1500",
        "--batches 1500 --sampling priority --activation relu",
        "--batches 4000 --optimizer sgd",
    ] {
        let (net, summary) = Net::train(&rows, &format!("--dims 3,16,8,1 {flags}")).unwrap();
        let confusion = net.evaluate(&unseen, &NetOptions::default()).unwrap().confusion;
        assert!(confusion.false_positives + confusion.false_negatives < 50, "{flags}: {confusion:?}");
        assert_eq!(net.cutoff(), summary.evaluation.cutoff);
    }
}

#[test]
fn neither_threads_nor_instructions_change_a_bit() {
    let rows = ring(1200, 1);
    for flags in ["--batch_size 512 --activation swish,tanh+bell+rslog", "--optimizer sgd"] {
        let flags = format!("--dims 3,64,50,1 --batches 6 --keep_last {flags}");
        let expected = finish(trainer(&rows, &flags, Level::baseline()), 1).save();
        for threads in [1, 2, 3, 7] {
            assert!(
                finish(trainer(&rows, &flags, Level::new()), threads).save() == expected,
                "{flags}, {threads}"
            );
        }
    }
}

#[test]
fn pausing_anywhere_equals_one_run() {
    let rows = ring(900, 1);
    for flags in [
        "--batches 700 --subset_size 400 --patience 0",
        "--batches 700 --subset_size 400 --sampling priority --best_by rate",
        "--batches 700 --optimizer sgd --subset_size 200",
        "--patience 2",
    ] {
        let flags = format!("--dims 3,6,1 --density 0.8 {flags}");
        let (whole, summary) = Net::train(&rows, &flags).unwrap();
        let (mut net, mut last) = Net::train(&rows, &format!("{flags} --pause_after 0")).unwrap();
        while last.stop == Stop::Paused {
            (net, last) = Net::load(&net.save()).unwrap().train_further(&rows, "--pause_after 97").unwrap();
        }
        assert!(net.save() == whole.save() && last == summary && summary.batches > 97, "{flags}");
    }
    let (short, _) = Net::train(&rows, "--dims 3,6,1 --batches 50").unwrap();
    assert!(
        short.train_further(&rows, "--batches 120").unwrap().0.save()
            == Net::train(&rows, "--dims 3,6,1 --batches 120").unwrap().0.save()
    );
}

#[test]
fn other_rows_start_a_new_run_from_the_same_scores() {
    let (net, _) = Net::train(&ring(900, 1), "--dims 3,6,1 --batches 300").unwrap();
    let other = ring(900, 2);
    let trainer = Trainer::from_net(&net, &other, None, &"--batches 0".parse().unwrap()).unwrap();
    assert!(!trainer.is_resumed());
    assert_near(&finish(trainer, 1).score(&other).unwrap(), &net.score(&other).unwrap());
}

#[test]
fn a_run_stops_early_and_keeps_its_best_net() {
    let flags = "--dims 3,8,1 --fpr 0.05 --patience 3";
    let (_, summary) = Net::train(&ring(400, 1), flags).unwrap();
    assert_eq!(summary.stop, Stop::Converged);
    assert!(summary.history.iter().all(|report| summary.evaluation.weighted_error <= report.weighted_error));
    assert!(summary.evaluation.confusion.false_positive_rate() <= 0.05);

    let (_, summary) = Net::train(&ring(400, 1), &format!("{flags} --best_by rate")).unwrap();
    let fewest = summary.history.iter().map(|report| report.confusion.false_negatives).min();
    assert_eq!(Some(summary.evaluation.confusion.false_negatives), fewest);
}

/// Draws rows of 12 inputs, of which about one in 20 is positive. Two of the inputs give an AUC of about 0.72.
fn weak_rows(count: usize, seed: u64) -> Samples {
    let mut random = fastrand::Rng::with_seed(seed);
    let inputs: Vec<f32> = (0..12 * count).map(|_| 2.0 * random.f32() - 1.0).collect();
    let chance = |row: &[f32]| 1.0 / (1.0 + (3.3 - row[0] - row[1]).exp());
    let targets = inputs.chunks(12).map(|row| f32::from(random.f32() < chance(row))).collect();
    Samples::new(inputs, 12).unwrap().with_targets(targets).unwrap()
}

#[test]
fn weak_and_imbalanced_rows_give_a_trained_net_that_ranks_them() {
    let unseen = weak_rows(10_000, 99);
    let mut total = 0.0;
    for seed in 0..6 {
        let rows = weak_rows(3000, seed);
        let (net, summary) = Net::train(&rows, "--fpr 0.01").unwrap();
        let (_, by_rate) = Net::train(&rows, "--fpr 0.01 --best_by rate --batches 100").unwrap();
        assert!(summary.kept_batches > 0 && by_rate.kept_batches > 0, "seed {seed}");
        total += net.evaluate(&unseen, &NetOptions::default()).unwrap().auc;
    }
    assert!(total / 6.0 > 0.63, "{}", total / 6.0);
}

#[test]
fn a_given_net_is_kept_if_training_only_harms_it() {
    let (net, _) = Net::train(&ring(900, 1), "--dims 3,16,1 --batches 900").unwrap();
    let rows = ring(900, 2);
    let (paused, _) = net.train_further(&rows, "-l 2 --batches 8 --pause_after 2").unwrap();
    assert_eq!(paused.train_further(&rows, "").unwrap().1.kept_batches, 0);
}

#[test]
fn a_diverging_run_stops_and_keeps_its_best_net() {
    // The step size rises fivefold, and at some point the steps overshoot.
    let rows = ring(600, 1);
    let flags = "--dims 3,8,1 --optimizer sgd --activation relu --output_activation linear -l 0.08";
    let (net, summary) = Net::train(&rows, &format!("{flags} --batches 4000 --keep_last")).unwrap();
    assert_eq!(summary.stop, Stop::Diverged);
    assert!(
        summary.kept_batches > 0 && summary.batches < 4000 && summary.evaluation.auc > summary.history[0].auc
    );
    assert!(net.score(&rows).is_ok());
}

#[test]
fn costs_move_the_mistakes() {
    let confusion = |flags: &str| {
        let (_, summary) = Net::train(
            &ring(2000, 1),
            &format!("--dims 3,3,1 --batches 400 --cutoff 0.5 --keep_last {flags}"),
        )
        .unwrap();
        summary.evaluation.confusion
    };
    let cautious = confusion("--fp_cost 30 --fn_cost 1");
    let eager = confusion("--fp_cost 1 --fn_cost 30");
    assert!(cautious.false_positives < eager.false_positives, "{cautious:?} {eager:?}");
    assert!(cautious.false_negatives > eager.false_negatives, "{cautious:?} {eager:?}");
}

#[test]
fn absent_edges_stay_absent_and_cells_keep_their_activations() {
    let rows = ring(500, 1);
    for optimizer in ["adam", "sgd"] {
        let flags = format!(
            "--dims 3,12,10,1 --density 0.5 --activation sig+bell,relu --keep_last --optimizer {optimizer}"
        );
        let [before, after] =
            [0, 600].map(|batches| Net::train(&rows, &format!("{flags} --batches {batches}")).unwrap().0);
        assert!(before.edges() == after.edges() && (70..130).contains(&after.edges()), "{}", after.edges());
        let kinds =
            [(1, 0), (1, 1), (1, 2), (2, 0)].map(|(layer, cell)| after.cell(layer, cell).unwrap().activation);
        assert_eq!(kinds, [Activation::Sig, Activation::Bell, Activation::Sig, Activation::Relu]);
    }
}

#[test]
fn sparse_words_with_three_classes_get_three_outputs() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = |rows| -> Dataset {
        let mut line =
            |class| format!("{class} | key{class}_{} noise{}\n", random.u32(..20), random.u32(..400));
        let text: String = (0..rows).map(|row| line(1 + row % 3)).collect();
        Dataset::parse(text.as_bytes(), Format::Vw, &Default::default()).unwrap()
    };
    let (net, _) = Net::train(&Samples::from_dataset(&text(1500), None).unwrap(), "--batches 60").unwrap();
    let net = Net::load(&net.save()).unwrap();
    let unseen = Samples::from_dataset_for(&text(300), &net).unwrap();
    assert!(net.inputs() > 400 && net.outputs() == 3);
    assert!(net.evaluate(&unseen, &NetOptions::default()).unwrap().accuracy > Some(0.98));
}
