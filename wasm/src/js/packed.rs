//! Predictions and decisions as floats, which `ts/shared/packed.ts` reads. JavaScript makes objects of those many times
//! faster than WebAssembly can.

use leveret_core::{Chosen, Prediction, Ranked};

// The first number of a prediction says what follows.
/// The value.
const VALUE: f64 = 0.0;
/// The class, and then each class's score.
const CLASS: f64 = 1.0;
/// A ranking: its length, and then each action with its score and its probability.
const RANKING: f64 = 2.0;
/// A ranking for each slot.
const SLOTS: f64 = 3.0;

/// Packs a prediction of any kind.
pub fn prediction(prediction: &Prediction) -> Vec<f64> {
    let mut numbers = Vec::with_capacity(2 + 3 * prediction.ranking().len());
    match prediction {
        Prediction::Class { class, scores } => {
            numbers.extend_from_slice(&[CLASS, (*class).into()]);
            numbers.extend(scores.iter().copied().map(f64::from));
        }
        Prediction::Ranking(ranking) => {
            numbers.push(RANKING);
            push_ranking(&mut numbers, ranking);
        }
        Prediction::Slots(slots) => {
            numbers.push(SLOTS);
            for ranking in slots.iter() {
                push_ranking(&mut numbers, ranking);
            }
        }
        _ => numbers.extend_from_slice(&[VALUE, prediction.value().map_or(f64::NAN, f64::from)]),
    }
    numbers
}

/// Packs a decision: its id in four words, 1 for the holdout or else 0, the number of slots with the probability of each,
/// and then its ranking as a prediction.
pub fn decision(chosen: &Chosen) -> Vec<f64> {
    let mut numbers = Vec::with_capacity(8 + chosen.slots.len() + 3 * chosen.ranking.len());
    numbers.extend_from_slice(&chosen.id.words().map(f64::from));
    numbers.extend_from_slice(&[chosen.is_holdout.into(), chosen.slots.len() as f64]);
    numbers.extend(chosen.slots.iter().map(|slot| f64::from(slot.probability)));
    numbers.push(RANKING);
    push_ranking(&mut numbers, &chosen.ranking);
    numbers
}

fn push_ranking(numbers: &mut Vec<f64>, ranking: &[Ranked]) {
    numbers.push(ranking.len() as f64);
    for ranked in ranking {
        numbers.extend_from_slice(&[ranked.action.into(), ranked.score.into(), ranked.probability.into()]);
    }
}
