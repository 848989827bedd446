//! The page that shows each bandit's report.

use axum::extract::State;
use axum::response::Html;
use leveret_core::{BanditReport, Lift};
use tokio::task;

use super::app::Shared;
use crate::bandit::store::Handle;
use crate::offline::page::{ErrorBar, Page, Tone};

/// The actions and the fields of a bandit that are shown.
const ROWS: usize = 12;
/// The characters of a name that a plot has room for.
const LABEL_LENGTH: usize = 80;
/// A rule at 0 would run through the labels of bars.
const NO_RULE: f64 = f64::NAN;

pub(super) async fn page(State(app): Shared) -> Html<String> {
    let mut page = Page::new("Leveret's bandits");
    if let Some(failure) = app.store.failure() {
        page.notice(Tone::Bad, "Calls fail:", &failure.to_string());
    }
    let bandits = app.store.bandits();
    if bandits.is_empty() {
        page.paragraph("There is none yet. The first call to /v1/bandits/NAME/choose makes one, and /openapi.json lists the routes.");
    }
    task::block_in_place(|| bandits.iter().for_each(|(name, bandit)| add_bandit(&mut page, name, bandit)));
    Html(page.finish())
}

fn add_bandit(page: &mut Page, name: &str, bandit: &Handle) {
    let (report, counts) = bandit.engine.with_ledger(|ledger, _| (ledger.report(), ledger.counts()));
    page.heading(name);
    for warning in bandit.warnings() {
        page.notice(Tone::Warning, "Warning:", &warning.to_string());
    }
    add_headline(page, &report);
    let figures = [report.decisions, counts.pending, report.holdout.decisions, report.inactive]
        .map(|count| count.to_string());
    page.table(&["Decisions shown", "Waiting for a reward", "In the holdout", "Never activated"], [figures]);
    if let Some(Lift { value, low, high, .. }) = report.lift.filter(|lift| lift.low.is_finite()) {
        let bar = ErrorBar { label: String::new(), kind: 0, low, value, high };
        page.error_bar_plot(
            "Lift over the holdout",
            "reward for each decision",
            &["95% interval"],
            &[bar],
            0.0,
        );
    }
    if !report.actions.is_empty() {
        let actions = || report.actions.iter().take(ROWS);
        let bars: Vec<_> = actions().map(|action| bar(&action.name, 100.0 * action.share)).collect();
        page.error_bar_plot("The actions that are shown most", "percent of all slots", &[], &bars, NO_RULE);
        let rows = actions().map(|action| {
            [
                action.name.clone(),
                action.shown.to_string(),
                format!("{:.1}%", 100.0 * action.share),
                format!("{:.4}", action.reward),
            ]
        });
        page.table(&["Action", "Shown", "Share", "Mean reward"], rows);
    }
    if !report.fields.is_empty() {
        let bars: Vec<_> =
            report.fields.iter().take(ROWS).map(|field| bar(&field.name, field.importance.into())).collect();
        page.error_bar_plot(
            "The fields that matter most",
            "effect on the expected reward",
            &[],
            &bars,
            NO_RULE,
        );
    }
}

fn add_headline(page: &mut Page, report: &BanditReport) {
    let Some(Lift { value, low, high, .. }) = report.lift else {
        let text = "is the mean reward of a decision. With a holdout, this page would show the lift over it.";
        return page.headline(Tone::Neutral, &format!("{:.4}", report.reward), text);
    };
    let (tone, verdict) = match (low > 0.0, high < 0.0) {
        (true, _) => (Tone::Good, "The bandit is better."),
        (_, true) => (Tone::Bad, "The bandit is worse."),
        _ => (Tone::Neutral, "That could still be chance."),
    };
    let text = format!(
        "is the lift: a decision earns {:.4}, and one in the holdout {:.4}. {verdict}",
        report.policy.reward, report.holdout.reward
    );
    page.headline(tone, &format!("{value:+.4}"), &text);
}

/// A bar from 0 to `value`.
fn bar(name: &str, value: f64) -> ErrorBar {
    ErrorBar { label: format!(" {name:.LABEL_LENGTH$}"), kind: 0, low: 0.0, value, high: value }
}
