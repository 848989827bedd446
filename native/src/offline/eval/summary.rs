//! Findings in words and figures.

use super::super::table::push_table;
use super::{Estimate, Findings, PolicyFindings, PolicyKind, Segment, Verdict};

/// The headers of the table of estimates, and of one of segments.
pub(super) const COLUMNS: [&str; 4] = ["Policy", "IPS", "Self-normalised", "Doubly robust"];
pub(super) const SEGMENT_COLUMNS: [&str; 5] = ["Segment", "Events", "Logged reward", "Gain", "Verdict"];

/// The findings as `leveret eval` prints them: a table, a verdict for each candidate, its segments, and the warnings.
pub fn summary(findings: &Findings) -> String {
    let formatter = Formatter::of(findings);
    let mut text = format!("{}\n\n", caption(findings));
    push_table(&mut text, COLUMNS, ranked(findings).map(|policy| formatter.row(policy)));
    let candidates = || ranked(findings).take(findings.candidates().count());
    for policy in candidates().filter(|policy| !policy.segments.is_empty()) {
        text += &format!("\nThe gain of {} over the logging policy\n\n", policy.name);
        push_table(
            &mut text,
            SEGMENT_COLUMNS,
            policy.segments.iter().map(|segment| formatter.segment_row(segment)),
        );
    }
    if findings.candidates().next().is_some() || !findings.warnings.is_empty() {
        text += "\n";
    }
    for policy in candidates() {
        text += &format!("{}: {}\n", policy.name, formatter.verdict(policy));
        if says_what_it_measures(policy) {
            text += &format!("  This is {}.\n", policy.measures);
        }
    }
    if let Some(best) = &findings.best {
        text += &format!("best: {best}. {}\n", about_tries(findings));
    }
    for warning in &findings.warnings {
        text += &format!("warning: {warning}\n");
    }
    text
}

/// The candidates, the best first, and then the baselines.
pub(super) fn ranked(findings: &Findings) -> impl Iterator<Item = &PolicyFindings> + Clone {
    let mut policies: Vec<&PolicyFindings> = findings.policies.iter().collect();
    policies.sort_by_key(|policy| policy.rank.unwrap_or(u32::MAX));
    policies.into_iter()
}

/// Whether a policy's figures are easily taken for the answer to another question.
pub(super) fn says_what_it_measures(policy: &PolicyFindings) -> bool {
    matches!(policy.kind, PolicyKind::Progressive | PolicyKind::Replayed)
}

pub(super) fn about_tries(findings: &Findings) -> String {
    format!("The verdicts allow for {} candidates.", findings.candidates().count())
}

/// The title of the table of estimates.
pub(super) fn caption(findings: &Findings) -> String {
    format!("Mean reward over {} events, with 95% intervals", findings.events)
}

pub(super) fn name_of(segment: &Segment) -> String {
    format!("{}: {}", segment.field, segment.value)
}

/// Writes estimates with as many decimals as the log can tell apart.
pub(super) struct Formatter {
    decimals: usize,
}

impl Formatter {
    pub fn of(findings: &Findings) -> Self {
        let width = findings.logging().map_or(1.0, |logging| logging.ips.width());
        // With these, the logging policy's interval is 20 to 200 units of the last digit wide.
        Self { decimals: (1.3 - width.log10()).ceil().clamp(1.0, 12.0) as usize }
    }

    /// A policy's cells under [`COLUMNS`].
    pub fn row(&self, policy: &PolicyFindings) -> [String; 4] {
        [
            policy.name.clone(),
            self.estimate(policy.ips),
            self.estimate(policy.snips),
            self.estimate(policy.dr),
        ]
    }

    /// A segment's cells under [`SEGMENT_COLUMNS`].
    pub fn segment_row(&self, segment: &Segment) -> [String; 5] {
        let verdict = match segment.verdict {
            Verdict::Better => "better",
            Verdict::Worse => "worse",
            Verdict::CannotTell => "cannot tell",
            Verdict::Withheld => "no verdict",
        };
        let logged = format!("{:.1$}", segment.logged, self.decimals);
        [name_of(segment), segment.events.to_string(), logged, self.estimate(segment.gain), verdict.into()]
    }

    /// A policy's verdict and gain in words, or nothing for the logging policy.
    pub fn verdict(&self, policy: &PolicyFindings) -> String {
        let Some((verdict, gain)) = policy.verdict.zip(policy.gain) else { return String::new() };
        let loss = Estimate { value: -gain.value, low: -gain.high, high: -gain.low };
        match verdict {
            Verdict::Better => format!("better than the logging policy, by {}", self.estimate(gain)),
            Verdict::Worse => format!("worse than the logging policy, by {}", self.estimate(loss)),
            Verdict::CannotTell => {
                let outlook = match policy.more_events {
                    Some(events) => format!("and would take about {events} more events to show"),
                    None if policy.kind == PolicyKind::Replayed => "which may be none".into(),
                    None => "too small for any log to show".into(),
                };
                format!("cannot tell; the gain over the logging policy is {}, {outlook}", self.estimate(gain))
            }
            Verdict::Withheld => "no verdict, because its estimates cannot be trusted".into(),
        }
    }

    fn estimate(&self, Estimate { value, low, high }: Estimate) -> String {
        format!("{value:.0$} ({low:.0$} to {high:.0$})", self.decimals)
    }
}
