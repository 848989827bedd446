//! Findings as a page.

use super::summary::{COLUMNS, Style, caption};
use super::{Estimate, Findings, PolicyFindings, Verdict};
use crate::offline::page::{Bar, Line, Page, Tone};

/// The findings as one HTML file, with plots. `log` is the log's name.
pub fn report(findings: &Findings, log: &str) -> String {
    let (mut page, style) = (Page::new(&format!("Evaluation on {log}")), Style::of(findings));
    for policy in findings.candidates() {
        let tone = match policy.verdict {
            Some(Verdict::Better) => Tone::Good,
            Some(Verdict::Worse) => Tone::Bad,
            Some(Verdict::Withheld) => Tone::Warning,
            _ => Tone::Neutral,
        };
        page.notice(tone, &format!("{}:", policy.name), &style.verdict(policy));
    }
    findings.warnings.iter().for_each(|warning| page.notice(Tone::Warning, "Warning:", warning));

    page.heading(&caption(findings));
    page.table(&COLUMNS, findings.policies.iter().map(|policy| style.row(policy)));
    // A figure that cannot be trusted is often so far off that it would flatten the rest.
    let plotted = || findings.policies.iter().filter(|policy| policy.verdict != Some(Verdict::Withheld));
    if plotted().count() < findings.policies.len() {
        page.paragraph("The plots leave out the policies whose estimates cannot be trusted.");
    }
    let bars: Vec<Bar> = plotted().flat_map(bars).collect();
    let logged = findings.logging().map_or(f64::NAN, |logging| logging.ips.value);
    page.intervals("Each policy against the logged reward", "mean reward", &COLUMNS[1..], &bars, logged);

    page.heading("As the log goes");
    page.paragraph(
        "A jump is one event with a large weight. A steady rise is learning, or a world that changes.",
    );
    let lines: Vec<Line> = plotted().map(|policy| course(policy, findings.events)).collect();
    page.lines("The doubly robust estimate so far", ["events", "mean reward"], &lines);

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

fn bars(policy: &PolicyFindings) -> impl Iterator<Item = Bar> {
    [policy.ips, policy.snips, policy.dr].into_iter().enumerate().map(
        |(kind, Estimate { value, low, high })| Bar {
            label: if kind == 0 { policy.name.clone() } else { String::new() },
            kind,
            low,
            value,
            high,
        },
    )
}

/// The first few estimates swing so far that they would flatten the rest.
fn course(policy: &PolicyFindings, events: u64) -> Line {
    let settled = policy.course.iter().filter(|(so_far, _)| *so_far >= events / 20);
    Line::new(&policy.name, settled.map(|&(so_far, value)| (so_far as f64, value)))
}
