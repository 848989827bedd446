//! Findings in words and figures.

use super::{Estimate, Findings, PolicyFindings, Verdict};

/// The header of the table of estimates.
pub(super) const COLUMNS: [&str; 4] = ["Policy", "IPS", "Self-normalised", "Doubly robust"];

/// The findings as `leveret eval` prints them: a table, a verdict for each candidate, and the warnings.
pub fn summary(findings: &Findings) -> String {
    let formatter = Formatter::of(findings);
    let mut rows = vec![COLUMNS.map(String::from)];
    rows.extend(findings.policies.iter().map(|policy| formatter.row(policy)));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [name_width, ips_width, snips_width] = [0, 1, 2].map(width);

    let mut text = format!("{}\n\n", caption(findings));
    for [name, ips, snips, dr] in &rows {
        text += &format!("{name:name_width$}   {ips:ips_width$}   {snips:snips_width$}   {dr}\n");
    }
    if findings.candidates().next().is_some() || !findings.warnings.is_empty() {
        text += "\n";
    }
    for policy in findings.candidates() {
        text += &format!("{}: {}\n", policy.name, formatter.verdict(policy));
    }
    for warning in &findings.warnings {
        text += &format!("warning: {warning}\n");
    }
    text
}

/// The title of the table of estimates.
pub(super) fn caption(findings: &Findings) -> String {
    format!("Mean reward over {} events, with 95% intervals", findings.events)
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
