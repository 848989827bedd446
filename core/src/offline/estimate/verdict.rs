//! From a policy's sums to its verdict, or the reasons that it has none.

use alloc::{string::String, vec::Vec};

use super::findings::{Doubt, Estimate, PolicyFindings, PolicyKind, Verdict};
use super::intervals::{Estimator, Z};
use super::log::LogSummary;
use super::sums::{Sums, Term};

/// How far the mean weight may be from 1, beyond chance. Rounded probabilities move it a little.
const WEIGHT_TOLERANCE: f64 = 0.05;
/// 80% of a normal distribution is below this.
const POWER: f64 = 0.841_621;

/// `doubts` are those that are known already.
pub(super) fn judge(
    (name, kind): (String, PolicyKind),
    sums: &Sums,
    log: &LogSummary,
    mut doubts: Vec<Doubt>,
) -> PolicyFindings {
    let estimator = Estimator::new(sums, log);
    let gain = (kind != PolicyKind::Logging).then(|| estimator.gain());
    // A model that has learned an event avoids its action if that failed, which only looks like poor overlap.
    if gain.is_some() && !doubts.iter().any(|doubt| matches!(doubt, Doubt::TrainedOnLog { .. })) {
        doubts.extend(overlap_doubt(&estimator, sums, log));
    }
    let verdict = gain.map(|gain| match gain {
        _ if !doubts.is_empty() => Verdict::Withheld,
        _ if gain.low > 0.0 => Verdict::Better,
        _ if gain.high < 0.0 => Verdict::Worse,
        _ => Verdict::CannotTell,
    });
    let is_open = verdict == Some(Verdict::CannotTell);
    PolicyFindings {
        name,
        kind,
        ips: estimator.ips(),
        snips: estimator.snips(),
        dr: estimator.dr(),
        gain,
        verdict,
        more_events: gain.filter(|_| is_open).and_then(|gain| more_events(gain, log.events)),
        doubts,
        effective_events: sums.effective_events(),
        mean_weight: sums.mean(Term::Weight),
        course: Vec::new(),
    }
}

fn overlap_doubt(estimator: &Estimator, sums: &Sums, log: &LogSummary) -> Option<Doubt> {
    let effective = sums.effective_events();
    // Where a few events carry a long log, it is likely that heavier ones are yet to be seen.
    let needed = (0.02 * log.events as f64).clamp(30.0, 200.0);
    if estimator.missing > WEIGHT_TOLERANCE {
        Some(Doubt::Unexplored { percent: libm::round(100.0 * estimator.missing) as u8 })
    } else if effective < needed {
        Some(Doubt::FewEvents { effective: libm::round(effective) as u64 })
    } else {
        (estimator.excess > WEIGHT_TOLERANCE).then(|| Doubt::Overweight { mean: sums.mean(Term::Weight) })
    }
}

/// To two digits, which is more than is known of it.
fn more_events(gain: Estimate, events: u64) -> Option<u64> {
    let toward_zero = if gain.value > 0.0 { gain.value - gain.low } else { gain.high - gain.value };
    let growth = (Z + POWER) / Z * toward_zero / gain.value;
    let more = events as f64 * (growth * growth - 1.0);
    let more = (more < 1e12).then_some(more as u64)?;
    Some(more.next_multiple_of(10u64.pow(more.max(10).ilog10() - 1)))
}
