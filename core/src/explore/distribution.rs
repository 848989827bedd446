//! Small steps on a list of actions that several policies share.

use super::Ranked;
use crate::util::math;

/// Whether a score is as good as the best, but for rounding.
#[inline]
pub(super) fn is_tied(score: f32, best: f32) -> bool {
    (score - best).abs() <= 1e-4 * (score.abs() + best.abs())
}

/// Shares `vote` among the actions with the best of `scores`, or gives it to the first of them.
pub(super) fn vote(
    scores: impl Iterator<Item = f32> + Clone,
    first_only: bool,
    vote: f32,
    mut give: impl FnMut(usize, f32),
) {
    let best = scores.clone().fold(f32::INFINITY, f32::min);
    let winners = scores
        .enumerate()
        .filter(|(_, score)| if first_only { *score == best } else { is_tied(*score, best) });
    let count = if first_only { 1 } else { winners.clone().count() };
    winners.take(count).for_each(|(action, _)| give(action, vote / count as f32));
}

/// Weights a ranking, best first, by a softmax of its scores.
pub(super) fn softmax(ranking: &mut [Ranked], sharpness: f32) {
    let best = ranking[0].score;
    let mut total = 0.0;
    for ranked in &mut *ranking {
        ranked.weight = math::expf(-sharpness * (ranked.score - best));
        total += ranked.weight;
    }
    ranking.iter_mut().for_each(|ranked| ranked.weight /= total);
}

/// Moves to the nearest distribution in which each action has at least its share of `epsilon`. Actions that
/// have nothing stay so, unless `revive`.
pub(super) fn raise_floor(ranking: &mut [Ranked], epsilon: f32, revive: bool) {
    if epsilon == 0.0 {
        return;
    }
    let is_in = |ranked: &Ranked| revive || ranked.weight > 0.0;
    let support = ranking.iter().filter(|ranked| is_in(ranked)).count();
    let (floor, mut cut) = if epsilon > 0.999 {
        (1.0 / support as f32, f32::INFINITY)
    } else {
        (epsilon / support as f32, f32::MIN)
    };
    // The actions above the floor all give up the same amount. Each guess at it can only push more of them
    // down to the floor, so this ends (Michelot, 1986).
    let mut above = usize::MAX;
    loop {
        let weights = ranking.iter().filter(|ranked| is_in(ranked) && ranked.weight - cut > floor);
        let (count, total) =
            weights.fold((0, 0.0), |(count, total), ranked| (count + 1, total + ranked.weight));
        if count == 0 || count >= above {
            break;
        }
        (above, cut) = (count, ((support - count) as f32 * floor + total - 1.0) / count as f32);
    }
    ranking
        .iter_mut()
        .filter(|ranked| is_in(ranked))
        .for_each(|ranked| ranked.weight = (ranked.weight - cut).max(floor));
}

#[inline]
pub(crate) fn set_probabilities(ranking: &mut [Ranked]) {
    let total = total(ranking);
    let is_sound = (total - 1.0).abs() < 1e-4;
    for ranked in ranking {
        ranked.probability = if is_sound { ranked.weight.max(0.0) } else { ranked.weight.max(0.0) / total };
    }
}

/// The position that a uniform `draw` falls on. The weights become the probabilities.
pub(crate) fn sample(ranking: &mut [Ranked], draw: f32) -> usize {
    let (mark, mut reached) = (draw * total(ranking), 0.0);
    let passed = ranking.iter().position(|ranked| {
        reached += ranked.weight.max(0.0);
        reached > mark
    });
    ranking.iter_mut().for_each(|ranked| ranked.weight = ranked.probability);
    passed.or_else(|| ranking.iter().rposition(|ranked| ranked.probability > 0.0)).unwrap_or(0)
}

#[inline]
fn total(ranking: &[Ranked]) -> f32 {
    ranking.iter().map(|ranked| ranked.weight.max(0.0)).sum()
}
