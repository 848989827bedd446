//! Small steps on a list of actions that several policies share.

use super::Ranked;
use crate::util::error::Fault;
use crate::util::math;

/// Who gets what is due to the best action, when several are the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    /// They share it, even if their scores differ by rounding.
    Shared,
    /// The first of them gets it all, as under `--first_only`.
    FirstOnly,
}

impl Ties {
    pub fn new(first_only: bool) -> Self {
        if first_only { Self::FirstOnly } else { Self::Shared }
    }
}

/// The actions that [`raise_floor`] gives a share to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Support {
    AllActions,
    /// Only those that have some weight already.
    Weighted,
}

/// Whether a score is as good as the best, but for rounding.
#[inline]
pub(super) fn is_tied(score: f32, best: f32) -> bool {
    (score - best).abs() <= 1e-4 * (score.abs() + best.abs())
}

/// Splits `vote` among the actions with the lowest of `scores`, and tells `give` each one's position and share.
pub(super) fn vote(
    scores: impl Iterator<Item = f32> + Clone,
    ties: Ties,
    vote: f32,
    mut give: impl FnMut(usize, f32),
) {
    let best = scores.clone().fold(f32::INFINITY, f32::min);
    let winners = scores.enumerate().filter(|(_, score)| match ties {
        Ties::Shared => is_tied(*score, best),
        Ties::FirstOnly => *score == best,
    });
    let count = match ties {
        Ties::Shared => winners.clone().count(),
        Ties::FirstOnly => 1,
    };
    for (action, _) in winners.take(count) {
        give(action, vote / count as f32);
    }
}

/// Weights a ranking, best first, in proportion to `exp(-inverse_temperature * score)`.
pub(super) fn softmax(ranking: &mut [Ranked], inverse_temperature: f32) {
    let best = ranking[0].score;
    let mut total = 0.0;
    for ranked in &mut *ranking {
        ranked.weight = math::expf(-inverse_temperature * (ranked.score - best));
        total += ranked.weight;
    }
    for ranked in ranking {
        ranked.weight /= total;
    }
}

/// Moves to the nearest distribution in which each action of the `support` has at least its share of `epsilon`.
pub(super) fn raise_floor(ranking: &mut [Ranked], epsilon: f32, support: Support) {
    if epsilon == 0.0 {
        return;
    }
    let is_supported = |ranked: &Ranked| support == Support::AllActions || ranked.weight > 0.0;
    let supported = ranking.iter().filter(|ranked| is_supported(ranked)).count();
    let is_uniform = epsilon > 0.999;
    let floor = if is_uniform { 1.0 } else { epsilon } / supported as f32;
    // The actions above the floor all give up the same amount, `cut`. Each guess at it can only push more of them
    // down to the floor, so this ends (Michelot, 1986).
    let mut cut = if is_uniform { f32::INFINITY } else { f32::MIN };
    let mut previous_count = usize::MAX;
    loop {
        let mut count = 0;
        let mut total = 0.0;
        for ranked in ranking.iter().filter(|ranked| is_supported(ranked) && ranked.weight - cut > floor) {
            count += 1;
            total += ranked.weight;
        }
        if count == 0 || count >= previous_count {
            break;
        }
        previous_count = count;
        cut = ((supported - count) as f32 * floor + total - 1.0) / count as f32;
    }
    for ranked in ranking.iter_mut().filter(|ranked| is_supported(ranked)) {
        ranked.weight = (ranked.weight - cut).max(floor);
    }
}

/// Makes probabilities of the weights. Weights that add up to 1 but for rounding are taken as they are.
#[inline]
pub(super) fn set_probabilities(ranking: &mut [Ranked]) {
    let total = total_weight(ranking);
    let is_normalized = (total - 1.0).abs() < 1e-4;
    for ranked in ranking {
        let weight = ranked.weight.max(0.0);
        ranked.probability = if is_normalized { weight } else { weight / total };
    }
}

/// The position that a uniform `draw` falls on. The weights become the probabilities.
pub(crate) fn sample(ranking: &mut [Ranked], draw: f32) -> usize {
    let mark = draw * total_weight(ranking);
    let mut reached = 0.0;
    let drawn = ranking.iter().position(|ranked| {
        reached += ranked.weight.max(0.0);
        reached > mark
    });
    for ranked in &mut *ranking {
        ranked.weight = ranked.probability;
    }
    // Rounding can leave the mark past the last action.
    drawn.or_else(|| ranking.iter().rposition(|ranked| ranked.probability > 0.0)).unwrap_or(0)
}

/// Draws an action by its probability, from 64 random `bits`, and moves it to the front. The others keep their order.
pub(crate) fn draw_to_front(ranking: &mut [Ranked], bits: u64) -> Result<Ranked, Fault> {
    let total: f64 = ranking.iter().map(|ranked| f64::from(ranked.probability)).sum();
    // With 53 random bits, even the smallest probability is a true one.
    let uniform = (bits >> 11) as f64 / (1u64 << 53) as f64;
    let mut remaining = uniform * total;
    let drawn = ranking.iter().position(|ranked| {
        remaining -= f64::from(ranked.probability);
        remaining < 0.0
    });
    let moved = ranking.get_mut(..=drawn.unwrap_or(0)).ok_or(Fault::NoActions)?;
    moved.rotate_right(1);
    Ok(moved[0])
}

#[inline]
fn total_weight(ranking: &[Ranked]) -> f32 {
    ranking.iter().map(|ranked| ranked.weight.max(0.0)).sum()
}
