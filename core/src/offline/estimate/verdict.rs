//! From a policy's estimates to its verdict, or to the reasons that it has none.

use alloc::{string::String, vec::Vec};

use super::estimators::{Estimators, Z_95};
use super::findings::{Diagnostic, Estimate, PolicyFindings, PolicyKind, Verdict};
use super::log::LogSummary;
use super::moments::{Moments, Term};

/// How far the mean importance weight may be from 1, beyond chance. Rounded propensities move it a little.
const WEIGHT_TOLERANCE: f64 = 0.05;
/// 80% of a normal distribution is below this many standard deviations. That is the power that a test is to have.
const Z_POWER: f64 = 0.841_621;

/// A policy's findings, but for its `course`. `diagnostics` are those that are known already.
pub(super) fn judge(
    name: String,
    kind: PolicyKind,
    moments: &Moments,
    log: &LogSummary,
    mut diagnostics: Vec<Diagnostic>,
) -> PolicyFindings {
    let estimators = Estimators::new(moments, log);
    let gain = (kind != PolicyKind::Logging).then(|| estimators.gain());
    // A model that has learned an event avoids its action if that failed, which only looks like poor overlap.
    let is_trained_on_log = diagnostics.iter().any(|it| matches!(it, Diagnostic::TrainedOnLog { .. }));
    if gain.is_some() && !is_trained_on_log {
        diagnostics.extend(check_overlap(&estimators, moments, log));
    }
    let verdict = gain.map(|gain| if diagnostics.is_empty() { verdict_on(gain) } else { Verdict::Withheld });
    let more_events = match (gain, verdict) {
        (Some(gain), Some(Verdict::CannotTell)) => further_events_needed(gain, log.events),
        _ => None,
    };
    PolicyFindings {
        name,
        kind,
        ips: estimators.ips(),
        snips: estimators.snips(),
        dr: estimators.doubly_robust(),
        gain,
        verdict,
        more_events,
        doubts: diagnostics,
        effective_events: moments.effective_sample_size(),
        mean_weight: moments.mean(Term::Weight),
        course: Vec::new(),
    }
}

fn verdict_on(gain: Estimate) -> Verdict {
    if gain.low > 0.0 {
        Verdict::Better
    } else if gain.high < 0.0 {
        Verdict::Worse
    } else {
        Verdict::CannotTell
    }
}

/// What the importance weights show to be wrong, if anything.
fn check_overlap(estimators: &Estimators, moments: &Moments, log: &LogSummary) -> Option<Diagnostic> {
    let sample_size = moments.effective_sample_size();
    // Where a few events carry a long log, it is likely that heavier ones are yet to be seen.
    let min_sample_size = (0.02 * log.events as f64).clamp(30.0, 200.0);
    if estimators.unsupported_share > WEIGHT_TOLERANCE {
        Some(Diagnostic::Unexplored { percent: libm::round(100.0 * estimators.unsupported_share) as u8 })
    } else if sample_size < min_sample_size {
        Some(Diagnostic::FewEvents { effective: libm::round(sample_size) as u64 })
    } else if estimators.excess_weight > WEIGHT_TOLERANCE {
        Some(Diagnostic::Overweight { mean: moments.mean(Term::Weight) })
    } else {
        None
    }
}

/// How many more events would show a gain of this size four times in five, rounded up to two digits.
///
/// The standard error is now `margin / z`, and must fall to `gain / (z + z_power)`. It falls with the square root of
/// the number of events, so that number must grow by the square of their ratio.
fn further_events_needed(gain: Estimate, events: u64) -> Option<u64> {
    const HOPELESS: f64 = 1e12;
    let margin_toward_zero = if gain.value > 0.0 { gain.value - gain.low } else { gain.high - gain.value };
    let ratio = (Z_95 + Z_POWER) / Z_95 * margin_toward_zero / gain.value;
    let more = events as f64 * (ratio * ratio - 1.0);
    let more = (more < HOPELESS).then_some(more as u64)?;
    let second_digit = 10u64.pow(more.max(10).ilog10() - 1);
    Some(more.next_multiple_of(second_digit))
}
