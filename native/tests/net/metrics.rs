//! Cutoffs and the AUC, against trying every cutoff and every pair.

use leveret::Net;
use leveret::net::{Activation, Cell, Evaluation, Samples};

/// Random scores of both classes, with many ties.
struct Problem {
    /// Rows whose one input is their score.
    rows: Samples,
    negatives: Vec<f32>,
    positives: Vec<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Mistakes {
    false_positives: u64,
    false_negatives: u64,
}

impl Problem {
    fn new(random: &mut fastrand::Rng) -> Self {
        let count = random.usize(2..60);
        let levels = random.i8(1..40);
        let labels: Vec<bool> = (0..count).map(|row| row == 0 || row > 1 && random.u8(..3) == 0).collect();
        let score = |label: &bool| f32::from(random.i8(-levels..=levels) + 5 * i8::from(*label)) / 8.0;
        let scores: Vec<f32> = labels.iter().map(score).collect();
        let scores_of =
            |class| (0..count).filter(|row| labels[*row] == class).map(|row| scores[row]).collect();
        let targets = labels.iter().map(|label| f32::from(*label)).collect();
        Self {
            negatives: scores_of(false),
            positives: scores_of(true),
            rows: Samples::new(scores, 1).unwrap().with_targets(targets).unwrap(),
        }
    }

    fn evaluate(&self, flags: &str) -> Evaluation {
        let mut identity = Net::new(&[1, 1]).unwrap();
        identity
            .set_cell(1, 0, &Cell { activation: Activation::Linear, bias: 0.0, weights: vec![1.0] })
            .unwrap();
        identity.evaluate(&self.rows, &flags.parse().unwrap()).unwrap()
    }

    fn mistakes_at(&self, cutoff: f32) -> Mistakes {
        Mistakes {
            false_positives: self.negatives.iter().filter(|score| **score >= cutoff).count() as u64,
            false_negatives: self.positives.iter().filter(|score| **score < cutoff).count() as u64,
        }
    }

    fn mistakes_at_every_cutoff(&self) -> impl Iterator<Item = Mistakes> {
        let cutoffs = self.negatives.iter().chain(&self.positives).chain([&f32::MAX]);
        cutoffs.map(|cutoff| self.mistakes_at(*cutoff))
    }

    /// Returns the mistakes at the cutoff that the flags choose, which must be those that the evaluation reports.
    fn chosen(&self, flags: &str) -> Mistakes {
        let Evaluation { cutoff, confusion, .. } = self.evaluate(flags);
        let reported = Mistakes {
            false_positives: confusion.false_positives,
            false_negatives: confusion.false_negatives,
        };
        assert_eq!(self.mistakes_at(cutoff), reported, "{flags}");
        reported
    }
}

#[test]
fn cutoffs_meet_their_goals_as_well_as_any_can() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let problem = Problem::new(&mut random);
        let goal = f32::from(random.u8(..=10)) / 10.0;
        for per_row in ["", "--per_row"] {
            let rate = |count: u64, class: &[f32]| {
                let base = if per_row.is_empty() { class.len() } else { problem.rows.len() };
                (count as f64 / base as f64) as f32
            };
            let fpr = |mistakes: &Mistakes| rate(mistakes.false_positives, &problem.negatives);
            let fnr = |mistakes: &Mistakes| rate(mistakes.false_negatives, &problem.positives);

            let allowed = problem.mistakes_at_every_cutoff().filter(|mistakes| fpr(mistakes) <= goal);
            let best = allowed.min_by_key(|mistakes| (mistakes.false_negatives, mistakes.false_positives));
            assert_eq!(Some(problem.chosen(&format!("--fpr {goal} {per_row}"))), best);

            let allowed = problem.mistakes_at_every_cutoff().filter(|mistakes| fnr(mistakes) <= goal);
            let best = allowed.min_by_key(|mistakes| (mistakes.false_positives, mistakes.false_negatives));
            assert_eq!(Some(problem.chosen(&format!("--fnr {goal} {per_row}"))), best);

            let gap = |mistakes: Mistakes| (fpr(&mistakes) - 3.0 * fnr(&mistakes)).abs();
            let least = problem.mistakes_at_every_cutoff().map(gap).reduce(f32::min);
            assert_eq!(Some(gap(problem.chosen(&format!("--crossover 3 {per_row}")))), least);
        }
        let cutoff = problem.positives[0];
        assert_eq!(problem.chosen(&format!("--cutoff {cutoff}")), problem.mistakes_at(cutoff));
    }
}

#[test]
fn the_auc_is_the_share_of_pairs_in_the_right_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let problem = Problem::new(&mut random);
        let mut wins = 0.0;
        for positive in &problem.positives {
            for negative in &problem.negatives {
                wins += f64::from(positive > negative) + f64::from(positive == negative) / 2.0;
            }
        }
        let pairs = problem.positives.len() * problem.negatives.len();
        let Evaluation { auc, roc, .. } = problem.evaluate("");
        assert!((auc - wins / pairs as f64).abs() < 1e-12);
        assert_eq!(roc.first(), Some(&[0.0; 2]));
        assert_eq!(roc.last(), Some(&[1.0; 2]));
    }
}
