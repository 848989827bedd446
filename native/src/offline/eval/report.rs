//! Findings as a page.

use super::summary::{COLUMNS, Formatter, caption};
use super::{Estimate, Findings, PolicyFindings, Verdict};
use crate::offline::page::{Axes, ErrorBar, Page, Series, Tone};

/// The findings as one HTML file, with plots. `log` is the log's name.
pub fn report(findings: &Findings, log: &str) -> String {
    let mut page = Page::new(&format!("Evaluation on {log}"));
    let formatter = Formatter::of(findings);
    for policy in findings.candidates() {
        let tone = match policy.verdict {
            Some(Verdict::Better) => Tone::Good,
            Some(Verdict::Worse) => Tone::Bad,
            Some(Verdict::Withheld) => Tone::Warning,
            _ => Tone::Neutral,
        };
        page.notice(tone, &format!("{}:", policy.name), &formatter.verdict(policy));
    }
    for warning in &findings.warnings {
        page.notice(Tone::Warning, "Warning:", warning);
    }

    page.heading(&caption(findings));
    page.table(&COLUMNS, findings.policies.iter().map(|policy| formatter.row(policy)));
    // A figure that cannot be trusted is often so far off that it would flatten the rest.
    let plotted = || findings.policies.iter().filter(|policy| policy.verdict != Some(Verdict::Withheld));
    if plotted().count() < findings.policies.len() {
        page.paragraph("The plots leave out the policies whose estimates cannot be trusted.");
    }
    let bars: Vec<ErrorBar> = plotted().flat_map(error_bars).collect();
    let logged = findings.logging().map_or(f64::NAN, |logging| logging.ips.value);
    page.error_bar_plot("Each policy against the logged reward", "mean reward", &COLUMNS[1..], &bars, logged);

    page.heading("As the log goes");
    page.paragraph(
        "A jump is one event with a large weight. A steady rise is learning, or a world that changes.",
    );
    let series: Vec<Series> = plotted().map(|policy| running_estimate(policy, findings.events)).collect();
    page.line_plot("The doubly robust estimate so far", Axes { x: "events", y: "mean reward" }, &series);

    page.heading("Overlap with the log");
    page.paragraph(
        "An event's weight is a policy's probability for the logged action, over the logged probability. The mean \
         weight is near 1 if the log covers the policy's choices. The effective events are how many of the policy's \
         own would tell as much as the log does.",
    );
    let overlap = |policy: &PolicyFindings| {
        [policy.name.clone(), format!("{:.3}", policy.mean_weight), format!("{:.0}", policy.effective_events)]
    };
    page.table(&["Policy", "Mean weight", "Effective events"], findings.policies.iter().map(overlap));
    page.finish()
}

/// A bar for each of a policy's three estimates, in one group under its name.
fn error_bars(policy: &PolicyFindings) -> Vec<ErrorBar> {
    let mut bars = Vec::new();
    for (kind, Estimate { value, low, high }) in [policy.ips, policy.snips, policy.dr].into_iter().enumerate()
    {
        let label = if kind == 0 { policy.name.clone() } else { String::new() };
        bars.push(ErrorBar { label, kind, low, value, high });
    }
    bars
}

/// A policy's estimate as the log goes. Over the first twentieth it swings so far that it would flatten the rest, so
/// that is left out.
fn running_estimate(policy: &PolicyFindings, events: u64) -> Series {
    let settled = policy.course.iter().filter(|(so_far, _)| *so_far >= events / 20);
    Series::new(&policy.name, settled.map(|&(so_far, value)| (so_far as f64, value)))
}
