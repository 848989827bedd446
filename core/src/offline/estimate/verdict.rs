//! From a policy's estimates to its verdict, or to the reasons that it has none.

use alloc::{format, string::String, vec::Vec};

use super::estimators::{Estimators, Z_95};
use super::findings::{Diagnostic, Estimate, PolicyFindings, PolicyKind, Segment, Verdict};
use super::log::LogSummary;
use super::moments::{Moments, Term};
use super::replay::Replay;

/// How far the mean importance weight may be from 1, beyond chance. Rounded propensities move it a little.
const WEIGHT_TOLERANCE: f64 = 0.05;
/// 80% of a normal distribution is below this many standard deviations. That is the power that a test is to have.
const Z_POWER: f64 = 0.841_621;
/// The fewest decisions of a replay that get a verdict.
const MIN_DECISIONS: f64 = 100.0;

/// A policy's own estimates and its verdict, for which the gain's interval has `z` standard errors. `diagnostics` are those
/// that are known already.
pub(super) fn judge(
    name: String,
    kind: PolicyKind,
    moments: &Moments,
    log: &LogSummary,
    mut diagnostics: Vec<Diagnostic>,
    z: f64,
) -> PolicyFindings {
    let estimators = Estimators::new(moments, log);
    // A model that has learned an event avoids its action if that failed, which only looks like poor overlap.
    let is_trained_on_log = diagnostics.iter().any(|it| matches!(it, Diagnostic::TrainedOnLog { .. }));
    if kind != PolicyKind::Logging && !is_trained_on_log {
        diagnostics.extend(check_overlap(&estimators, moments));
    }
    let mut findings = PolicyFindings {
        name,
        kind,
        measures: kind.measures().into(),
        ips: estimators.ips(),
        snips: estimators.snips(),
        dr: estimators.doubly_robust(),
        gain: None,
        verdict: None,
        more_events: None,
        rank: None,
        doubts: diagnostics,
        effective_events: moments.effective_sample_size(),
        mean_weight: moments.mean(Term::Weight),
        course: Vec::new(),
        segments: Vec::new(),
        explanation: None,
    };
    if kind != PolicyKind::Logging {
        findings.conclude(estimators.gain(z), log, z);
    }
    findings
}

/// [`judge`] for a replay. `logged` are the logging policy's moments.
pub(super) fn judge_replay(
    name: String,
    replay: &Replay,
    logged: &Moments,
    log: &LogSummary,
    mut diagnostics: Vec<Diagnostic>,
    z: f64,
) -> PolicyFindings {
    let decisions = libm::round(replay.decisions());
    if decisions < MIN_DECISIONS {
        diagnostics.push(Diagnostic::FewEvents { effective: decisions as u64 });
    }
    let reward = replay.reward(log, Z_95, 0.0);
    let mut findings = PolicyFindings {
        kind: PolicyKind::Replayed,
        measures: format!("{} over its first {decisions} decisions", PolicyKind::Replayed.measures()),
        ips: reward,
        snips: reward,
        dr: reward,
        effective_events: decisions,
        ..judge(name, PolicyKind::Logging, logged, log, diagnostics, z)
    };
    let baseline = logged.mean(Term::Reward);
    let Estimate { value, low, high } = replay.reward(log, z, logged.standard_error(&[(Term::Reward, 1.0)]));
    findings.conclude(
        Estimate { value: value - baseline, low: low - baseline, high: high - baseline },
        log,
        z,
    );
    // A longer log would answer another question, that of a longer run.
    PolicyFindings { more_events: None, ..findings }
}

/// The findings for a part of the log. Its gain has a 95% interval, and its verdict goes by one of `z` standard errors.
pub(super) fn judge_segment(
    field: &str,
    value: String,
    moments: &Moments,
    log: &LogSummary,
    z: f64,
) -> Segment {
    let estimators = Estimators::new(moments, log);
    Segment {
        field: field.into(),
        value,
        events: moments.events as u64,
        logged: moments.mean(Term::Reward),
        gain: estimators.gain(Z_95),
        verdict: check_overlap(&estimators, moments)
            .map_or(verdict_on(estimators.gain(z)), |_| Verdict::Withheld),
    }
}

/// Gives the candidates that have a verdict their ranks, by their gains. Returns the best one's name, if there are several.
pub(super) fn rank(policies: &mut [PolicyFindings]) -> Option<String> {
    let gain_of = |policy: &PolicyFindings| {
        let is_ranked = policy.kind.is_candidate() && policy.verdict != Some(Verdict::Withheld);
        policy.gain.filter(|_| is_ranked).map(|gain| gain.value)
    };
    let gains: Vec<Option<f64>> = policies.iter().map(gain_of).collect();
    for (at, (policy, gain)) in policies.iter_mut().zip(&gains).enumerate() {
        let is_ahead =
            |(other_at, other): &(usize, &Option<f64>)| *other > gain || *other == gain && *other_at < at;
        policy.rank = gain.map(|_| 1 + gains.iter().enumerate().filter(is_ahead).count() as u32);
    }
    let candidates = policies.iter().filter(|policy| policy.kind.is_candidate());
    let best = candidates.clone().find(|policy| policy.rank == Some(1))?;
    (candidates.count() > 1).then(|| best.name.clone())
}

impl PolicyFindings {
    /// Sets the gain, whose interval has `z` standard errors, and what follows from it.
    fn conclude(&mut self, gain: Estimate, log: &LogSummary, z: f64) {
        let verdict = if self.doubts.is_empty() { verdict_on(gain) } else { Verdict::Withheld };
        self.gain = Some(gain);
        self.verdict = Some(verdict);
        self.more_events =
            further_events_needed(gain, log.events, z).filter(|_| verdict == Verdict::CannotTell);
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
fn check_overlap(estimators: &Estimators, moments: &Moments) -> Option<Diagnostic> {
    let sample_size = moments.effective_sample_size();
    // Where a few events carry a long log, it is likely that heavier ones are yet to be seen.
    let min_sample_size = (0.02 * moments.events).clamp(30.0, 200.0);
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
fn further_events_needed(gain: Estimate, events: u64, z: f64) -> Option<u64> {
    const HOPELESS: f64 = 1e12;
    let margin_toward_zero = if gain.value > 0.0 { gain.value - gain.low } else { gain.high - gain.value };
    let ratio = (z + Z_POWER) / z * margin_toward_zero / gain.value;
    let more = events as f64 * (ratio * ratio - 1.0);
    let more = (more < HOPELESS).then_some(more as u64)?;
    let second_digit = 10u64.pow(more.max(10).ilog10() - 1);
    Some(more.next_multiple_of(second_digit))
}
