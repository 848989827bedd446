//! Cutoffs and the AUC, against trying every cutoff and every pair.

use leveret::Net;
use leveret::net::{Activation, Cell, Samples};

#[test]
fn cutoffs_meet_their_goals_as_well_as_any_can() {
    let (mut random, mut net) = (fastrand::Rng::with_seed(1), Net::new(&[1, 1]).unwrap());
    net.set_cell(1, 0, &Cell { activation: Activation::Linear, bias: 0.0, weights: vec![1.0] }).unwrap();
    for _ in 0..200 {
        let (count, levels) = (random.usize(2..60), random.i8(1..40));
        let labels: Vec<bool> = (0..count).map(|row| row == 0 || row > 1 && random.u8(..3) == 0).collect();
        let scores: Vec<f32> = labels
            .iter()
            .map(|label| f32::from(random.i8(-levels..=levels) + 5 * i8::from(*label)) / 8.0)
            .collect();
        let rows = Samples::new(scores.clone(), 1)
            .unwrap()
            .with_targets(labels.iter().map(|it| f32::from(*it)).collect())
            .unwrap();
        let [negatives, positives] = [false, true].map(|class| {
            (0..count).filter(|row| labels[*row] == class).map(|row| scores[row]).collect::<Vec<_>>()
        });
        let mistakes = |cutoff: f32| {
            [
                negatives.iter().filter(|it| **it >= cutoff).count(),
                positives.iter().filter(|it| **it < cutoff).count(),
            ]
        };
        let chosen = |flags: String| {
            let evaluation = net.evaluate(&rows, &flags.parse().unwrap()).unwrap();
            let counted = [evaluation.confusion.false_positives, evaluation.confusion.false_negatives];
            assert_eq!(mistakes(evaluation.cutoff).map(|count| count as u64), counted, "{flags}");
            mistakes(evaluation.cutoff)
        };
        let (goal, all) =
            (f32::from(random.u8(..=10)) / 10.0, || scores.iter().copied().chain([f32::MAX]).map(mistakes));
        for (per_row, sizes) in [("", [negatives.len(), positives.len()]), ("--per_row", [count; 2])] {
            let rate =
                |mistakes: &[usize; 2], side: usize| (mistakes[side] as f64 / sizes[side] as f64) as f32;
            for (side, flag) in ["fpr", "fnr"].into_iter().enumerate() {
                let best =
                    all().filter(|it| rate(it, side) <= goal).min_by_key(|it| (it[1 - side], it[side]));
                assert_eq!(Some(chosen(format!("--{flag} {goal} {per_row}"))), best);
            }
            let gap = |mistakes: [usize; 2]| (rate(&mistakes, 0) - 3.0 * rate(&mistakes, 1)).abs();
            assert_eq!(
                Some(gap(chosen(format!("--crossover 3 {per_row}")))),
                all().map(gap).reduce(f32::min)
            );
        }
        assert_eq!(chosen(format!("--cutoff {}", scores[0])), mistakes(scores[0]));

        let wins = positives.iter().flat_map(|high| {
            negatives.iter().map(move |low| f64::from(high > low) + f64::from(high == low) / 2.0)
        });
        let evaluation = net.evaluate(&rows, &Default::default()).unwrap();
        assert!(
            (evaluation.auc - wins.sum::<f64>() / (positives.len() * negatives.len()) as f64).abs() < 1e-12
        );
        assert_eq!((evaluation.roc[0], evaluation.roc.last()), ([0.0; 2], Some(&[1.0; 2])));
    }
}
