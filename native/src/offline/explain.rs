//! What a bandit's model makes of a log: which fields matter to it, and which actions it prefers for whom.

use std::num::NonZeroUsize;
use std::path::Path;

use leveret_core::explain::Sample;
pub use leveret_core::explain::{ActionShare, Explanation, Preference};
use leveret_core::format::Format;
use leveret_core::{Fault, FieldImportance};

use super::table::push_table;
use crate::Error;
use crate::data::DataStream;
use crate::io::log_format;
use crate::learner::Learner;

pub(super) const FIELD_COLUMNS: [&str; 2] = ["Field", "Importance"];
pub(super) const PREFERENCE_COLUMNS: [&str; 4] = ["Field", "Value", "Events", "Actions"];
pub(super) const ABOUT_IMPORTANCE: &str =
    "A field's importance is how far it moves the expected rewards of a decision's actions apart.";
/// The most fields that are listed.
pub(super) const LISTED_FIELDS: usize = 12;
/// An action with a smaller share of some visitors' traffic is not said to be preferred.
const MIN_SHARE: f64 = 0.05;

/// Explains a model on a file of any size, or without a `path` on standard input. The events need no outcomes.
pub fn explain_file(
    model: &Learner,
    path: Option<&Path>,
    format: &Format,
    threads: Option<NonZeroUsize>,
) -> Result<Explanation, Error> {
    let engine = model.engine();
    let reader = engine.reader(log_format(engine, format, path)).keeping_names();
    let mut stream = DataStream::open(&path.into(), reader, threads, None)?;
    let mut sample = Sample::default();
    stream.for_each(|batch, _| {
        sample.add(batch);
        Ok(())
    })?;
    let explanation = sample.explain(engine).map_err(|error| error.in_file(stream.name()))?;
    if explanation.events == 0 {
        return Err(Error::from(Fault::Empty("there is nothing to explain")).in_file(stream.name()));
    }
    Ok(explanation)
}

/// The explanation as `leveret explain` prints it.
pub fn summary(explanation: &Explanation) -> String {
    let mut text = format!("What the model makes of {} events\n\n", explanation.events);
    let action_row =
        |action: &ActionShare| [action.name.clone(), percent(action.share), three_digits(action.reward)];
    push_table(
        &mut text,
        ["Action", "Traffic", "Expected reward"],
        explanation.actions.iter().map(action_row),
    );
    if explanation.fields.is_empty() {
        return text + "\nNo field that has a name bears on the choice.\n";
    }
    text += "\n";
    push_table(&mut text, FIELD_COLUMNS, explanation.fields.iter().take(LISTED_FIELDS).map(field_row));
    text += &format!("\n{ABOUT_IMPORTANCE}\n");
    if !explanation.preferences.is_empty() {
        text += "\n";
        push_table(&mut text, PREFERENCE_COLUMNS, explanation.preferences.iter().map(preference_row));
    }
    text
}

pub(super) fn field_row(field: &FieldImportance) -> [String; 2] {
    [field.name.clone(), three_digits(field.importance.into())]
}

pub(super) fn preference_row(preference: &Preference) -> [String; 4] {
    let preferred = preference
        .actions
        .iter()
        .enumerate()
        .filter(|(rank, action)| *rank == 0 || action.share >= MIN_SHARE);
    let actions: Vec<String> =
        preferred.map(|(_, action)| format!("{} ({})", action.name, percent(action.share))).collect();
    [preference.field.clone(), preference.value.clone(), percent(preference.share), actions.join(", ")]
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1$}%", 100.0 * share, usize::from(share < 0.095))
}

fn three_digits(number: f64) -> String {
    let decimals = if number == 0.0 { 0.0 } else { 2.0 - number.abs().log10().floor() };
    format!("{number:.0$}", decimals.clamp(0.0, 8.0) as usize)
}
