//! Findings in words and figures.

use super::{Estimate, Findings, PolicyFindings, Verdict};

pub(super) const COLUMNS: [&str; 4] = ["Policy", "IPS", "Self-normalised", "Doubly robust"];

/// The findings as `leveret eval` prints them: a table, a verdict for each candidate, and the warnings.
pub fn summary(findings: &Findings) -> String {
    let style = Style::of(findings);
    let mut rows = vec![COLUMNS.map(String::from)];
    rows.extend(findings.policies.iter().map(|policy| style.row(policy)));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = [0, 1, 2].map(width);

    let mut text = format!("{}\n\n", caption(findings));
    for [name, ips, snips, dr] in &rows {
        text += &format!("{name:0$}   {ips:1$}   {snips:2$}   {dr}\n", widths[0], widths[1], widths[2]);
    }
    let verdicts =
        findings.candidates().map(|policy| format!("{}: {}\n", policy.name, style.verdict(policy)));
    let notes: String =
        verdicts.chain(findings.warnings.iter().map(|it| format!("warning: {it}\n"))).collect();
    if notes.is_empty() { text } else { text + "\n" + &notes }
}

pub(super) fn caption(findings: &Findings) -> String {
    format!("Mean reward over {} events, with 95% intervals", findings.events)
}

/// As many decimals as the log can tell apart.
pub(super) struct Style {
    decimals: usize,
}

impl Style {
    pub fn of(findings: &Findings) -> Self {
        let width = findings.logging().map_or(1.0, |logging| logging.ips.high - logging.ips.low);
        Self { decimals: (1.3 - width.log10()).ceil().clamp(1.0, 12.0) as usize }
    }

    pub fn row(&self, policy: &PolicyFindings) -> [String; 4] {
        [
            policy.name.clone(),
            self.estimate(policy.ips),
            self.estimate(policy.snips),
            self.estimate(policy.dr),
        ]
    }

    pub fn verdict(&self, policy: &PolicyFindings) -> String {
        let Some((verdict, gain)) = policy.verdict.zip(policy.gain) else { return String::new() };
        let loss = Estimate { value: -gain.value, low: -gain.high, high: -gain.low };
        match verdict {
            Verdict::Better => format!("better than the logging policy, by {}", self.estimate(gain)),
            Verdict::Worse => format!("worse than the logging policy, by {}", self.estimate(loss)),
            Verdict::CannotTell => format!(
                "cannot tell; the gain over the logging policy is {}, {}",
                self.estimate(gain),
                policy.more_events.map_or("too small for any log to show".into(), |events| {
                    format!("and would take about {events} more events to show")
                })
            ),
            Verdict::Withheld => "no verdict, because its estimates cannot be trusted".into(),
        }
    }

    fn estimate(&self, Estimate { value, low, high }: Estimate) -> String {
        format!("{value:.0$} ({low:.0$} to {high:.0$})", self.decimals)
    }
}
