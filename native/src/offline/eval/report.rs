//! Findings as a page.

use super::super::explain::{
    ABOUT_IMPORTANCE, FIELD_COLUMNS, LISTED_FIELDS, PREFERENCE_COLUMNS, field_row, percent, preference_row,
};
use super::summary::{
    COLUMNS, Formatter, SEGMENT_COLUMNS, about_tries, caption, name_of, ranked, says_what_it_measures,
};
use super::{Estimate, Findings, PolicyFindings, Verdict};
use crate::offline::page::{Axes, ErrorBar, Page, Series, Tone};

/// The most candidates whose actions, segments and fields are shown.
const DETAILED_CANDIDATES: usize = 3;

/// The findings as one HTML file, with plots. `log` is the log's name. It shows the actions and the fields only if the
/// evaluation had [`Settings::explains`](super::Settings::explains).
pub fn report(findings: &Findings, log: &str) -> String {
    let mut page = Page::new(&format!("Evaluation on {log}"));
    let formatter = Formatter::of(findings);
    let candidates: Vec<&PolicyFindings> = ranked(findings).take(findings.candidates().count()).collect();
    add_lift(&mut page, findings, &candidates);
    for policy in &candidates {
        let mut text = formatter.verdict(policy) + ".";
        if says_what_it_measures(policy) {
            text += &format!(" This is {}.", policy.measures);
        }
        page.notice(tone_of(policy), &format!("{}:", policy.name), &text);
    }
    if let Some(best) = &findings.best {
        page.paragraph(&format!("The best is {best}. {}", about_tries(findings)));
    }
    for warning in &findings.warnings {
        page.notice(Tone::Warning, "Warning:", warning);
    }
    let detailed = &candidates[..candidates.len().min(DETAILED_CANDIDATES)];
    add_actions(
        &mut page,
        &findings.logging().into_iter().chain(detailed.iter().copied()).collect::<Vec<_>>(),
    );
    for policy in detailed {
        add_segments(&mut page, policy, &formatter);
        add_fields(&mut page, policy);
    }
    add_estimates(&mut page, findings, &formatter);
    page.finish()
}

fn tone_of(policy: &PolicyFindings) -> Tone {
    match policy.verdict {
        Some(Verdict::Better) => Tone::Good,
        Some(Verdict::Worse) => Tone::Bad,
        Some(Verdict::Withheld) => Tone::Warning,
        _ => Tone::Neutral,
    }
}

/// The best candidate's gain, as a share of the logged reward if that is surely above 0.
fn add_lift(page: &mut Page, findings: &Findings, candidates: &[&PolicyFindings]) {
    let best = candidates.first().filter(|best| best.rank.is_some());
    let Some((best, gain)) = best.and_then(|best| Some((best, best.gain?))) else { return };
    let logged = findings.logging().map(|logging| logging.ips).filter(|logged| logged.low > 0.0);
    let [value, low, high] = [gain.value, gain.low, gain.high].map(|gain| match logged {
        Some(logged) => format!("{:+.0}%", 100.0 * gain / logged.value),
        None => format!("{gain:+.3}"),
    });
    page.headline(
        tone_of(best),
        &value,
        &format!("is the lift of {} over the logging policy, and may be from {low} to {high}.", best.name),
    );
}

/// Each policy's share of traffic for the actions that any of them favours.
fn add_actions(page: &mut Page, policies: &[&PolicyFindings]) {
    let explained: Vec<_> = policies
        .iter()
        .filter_map(|policy| Some((policy.name.as_str(), policy.explanation.as_ref()?)))
        .collect();
    let Some((_, first)) = explained.first() else { return };
    let mut names: Vec<&str> = Vec::new();
    // The logging policy comes first, and its own favourites last.
    for action in
        explained[1..].iter().chain(&explained[..1]).flat_map(|(_, explanation)| &explanation.actions)
    {
        if action.share >= 0.01 && !names.contains(&action.name.as_str()) {
            names.push(&action.name);
        }
    }
    page.heading("The mix of actions");
    page.paragraph(&format!("Each policy's share of the traffic, in a sample of {} events. An empty cell is not among its commonest.", first.events));
    let header: Vec<&str> = ["Action"].into_iter().chain(explained.iter().map(|(name, _)| *name)).collect();
    let row = |name: &&str| {
        let shares = explained
            .iter()
            .map(|(_, explanation)| explanation.actions.iter().find(|action| action.name == *name));
        [name.to_string()]
            .into_iter()
            .chain(shares.map(|action| action.map_or_else(String::new, |action| percent(action.share))))
            .collect::<Vec<_>>()
    };
    page.table(&header, names.iter().map(row));
}

fn add_segments(page: &mut Page, policy: &PolicyFindings, formatter: &Formatter) {
    if policy.segments.is_empty() {
        return;
    }
    page.heading(&format!("Where {} gains", policy.name));
    page.table(&SEGMENT_COLUMNS, policy.segments.iter().map(|segment| formatter.segment_row(segment)));
    let trusted = policy.segments.iter().filter(|segment| segment.verdict != Verdict::Withheld);
    let bars: Vec<ErrorBar> = trusted.map(|segment| error_bar(name_of(segment), 0, segment.gain)).collect();
    if !bars.is_empty() {
        page.error_bar_plot(
            "The gain in each segment that has a verdict",
            "gain in mean reward",
            &[],
            &bars,
            0.0,
        );
    }
}

fn add_fields(page: &mut Page, policy: &PolicyFindings) {
    let Some(explanation) = policy.explanation.as_ref().filter(|it| !it.fields.is_empty()) else { return };
    page.heading(&format!("What matters to {}", policy.name));
    page.paragraph(ABOUT_IMPORTANCE);
    page.table(&FIELD_COLUMNS, explanation.fields.iter().take(LISTED_FIELDS).map(field_row));
    if !explanation.preferences.is_empty() {
        page.paragraph("These are the actions that it prefers for each kind of visitor.");
        page.table(&PREFERENCE_COLUMNS, explanation.preferences.iter().map(preference_row));
    }
}

fn add_estimates(page: &mut Page, findings: &Findings, formatter: &Formatter) {
    page.heading(&caption(findings));
    page.table(&COLUMNS, ranked(findings).map(|policy| formatter.row(policy)));
    // A figure that cannot be trusted is often so far off that it would flatten the rest.
    let plotted = || ranked(findings).filter(|policy| policy.verdict != Some(Verdict::Withheld));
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
    page.table(&["Policy", "Mean weight", "Effective events"], ranked(findings).map(overlap));
}

/// A bar for each of a policy's three estimates, in one group under its name.
fn error_bars(policy: &PolicyFindings) -> Vec<ErrorBar> {
    let labels = [policy.name.clone(), String::new(), String::new()];
    let estimates = labels.into_iter().zip([policy.ips, policy.snips, policy.dr]).enumerate();
    estimates.map(|(kind, (label, estimate))| error_bar(label, kind, estimate)).collect()
}

fn error_bar(label: String, kind: usize, Estimate { value, low, high }: Estimate) -> ErrorBar {
    ErrorBar { label, kind, low, value, high }
}

/// A policy's estimate as the log goes. Over the first twentieth it swings so far that it would flatten the rest, so
/// that is left out.
fn running_estimate(policy: &PolicyFindings, events: u64) -> Series {
    let settled = policy.course.iter().filter(|(so_far, _)| *so_far >= events / 20);
    Series::new(&policy.name, settled.map(|&(so_far, value)| (so_far as f64, value)))
}
