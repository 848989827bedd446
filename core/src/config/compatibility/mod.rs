//! What goes with what. Every refusal of a combination comes from the one table in [`rules`], and so does the matrix
//! in `docs/compatibility.md`.

mod rules;

use super::{Config, Entry, Keep};
use crate::util::error::ConfigError;

/// Something that is done with a learner, which not every learner allows.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Use {
    /// Serving a `Bandit`.
    Bandit,
    /// `--audit`.
    Audit,
    /// `--readable_model`.
    ReadableModel,
    /// `--invert_hash`.
    InvertHash,
    /// Saving in Vowpal Wabbit's format.
    VwFormat,
    /// `-p` or `-r`.
    Predictions,
    /// `--save_per_pass`.
    SavePerPass,
    /// `--replicas`.
    Replicas,
    /// Being a node of a cluster.
    Cluster,
    /// `--checkpoint`.
    Checkpoint,
    /// Averaging with other models: between replicas or nodes that learn, or in `merge`.
    Averaging,
    /// `--minibatch`.
    Minibatch,
    /// `--bfgs`.
    Bfgs,
    /// Holding the weights on a GPU.
    Gpu,
    /// Learning from columns that stay on a GPU.
    DeviceColumns,
    /// `top`, the best actions of a catalogue.
    Top,
}

impl Use {
    /// The flag that asks for it, without its dashes, or else the name of the call.
    fn name(self) -> &'static str {
        match self {
            Self::Bandit => "Bandit",
            Self::Audit => "audit",
            Self::ReadableModel => "readable_model",
            Self::InvertHash => "invert_hash",
            Self::VwFormat => "final_regressor",
            Self::Predictions => "predictions or --raw_predictions",
            Self::SavePerPass => "save_per_pass",
            Self::Replicas => "replicas",
            Self::Cluster => "span_server or --mpi",
            Self::Checkpoint => "checkpoint",
            Self::Averaging => "replicas, a cluster or merge",
            Self::Minibatch => "minibatch",
            Self::Bfgs => "bfgs",
            Self::Gpu => "gpu",
            Self::DeviceColumns => "minibatch, on a device's columns,",
            Self::Top => "top",
        }
    }
}

impl Config {
    /// Refuses a use that these options do not allow.
    #[doc(hidden)]
    pub fn check_use(&self, wanted: Use) -> Result<(), ConfigError> {
        self.check_uses(&[wanted])
    }

    /// Refuses uses that do not go with these options, or with each other.
    #[doc(hidden)]
    pub fn check_uses(&self, uses: &[Use]) -> Result<(), ConfigError> {
        let case = Case { config: self, entries: &self.entries(), uses };
        rules::USES.iter().try_for_each(|rule| rule.check(&case))
    }

    /// Refuses flags that are out of range, at odds with each other, or without effect.
    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        let case = Case { config: self, entries: &self.entries(), uses: &[] };
        self.check_ranges(case.entries)?;
        rules::FLAGS.iter().try_for_each(|rule| rule.check(&case))
    }
}

/// What is being checked.
struct Case<'a> {
    config: &'a Config,
    /// The options that are set.
    entries: &'a [Entry],
    uses: &'a [Use],
}

/// Something that may be true of a [`Case`].
#[derive(Clone, Copy)]
enum Condition {
    /// This flag is given.
    Flag(&'static str),
    /// This use is asked for.
    Using(Use),
    /// The test holds. The text names it in an error.
    When(&'static str, fn(&Config) -> bool),
}

impl Condition {
    fn holds(self, case: &Case) -> bool {
        match self {
            Self::Flag(flag) => case.entries.iter().any(|entry| entry.name == flag),
            Self::Using(wanted) => case.uses.contains(&wanted),
            Self::When(_, test) => test(case.config),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Flag(name) | Self::When(name, _) => name,
            Self::Using(wanted) => wanted.name(),
        }
    }
}

/// One row of the table.
enum Rule {
    /// No two of these flags go together.
    AtMostOne(&'static [&'static str]),
    /// The first goes with none of the others.
    Excludes(Condition, &'static [Condition]),
    /// This flag goes only with those listed, and with the flags that concern one run.
    AllowsOnly(&'static str, &'static [&'static str]),
    /// These have no effect unless the last holds.
    Need(&'static [Condition], Condition),
}

impl Rule {
    fn check(&self, case: &Case) -> Result<(), ConfigError> {
        let refusal = match *self {
            Self::AtMostOne(flags) => {
                let mut given = flags.iter().filter(|flag| Condition::Flag(flag).holds(case));
                given.next().zip(given.next()).map(|(one, other)| ConfigError::Conflict(one, other))
            }
            Self::Excludes(subject, others) if subject.holds(case) => {
                others.iter().find(|other| other.holds(case)).map(|other| conflict(subject, other.name()))
            }
            Self::AllowsOnly(flag, allowed) if Condition::Flag(flag).holds(case) => {
                let is_allowed = |entry: &Entry| {
                    entry.keep == Keep::Run || entry.name == flag || allowed.contains(&entry.name)
                };
                case.entries
                    .iter()
                    .find(|entry| !is_allowed(entry))
                    .map(|entry| ConfigError::Conflict(entry.name, flag))
            }
            Self::Need(subjects, needed) if !needed.holds(case) => subjects
                .iter()
                .find(|subject| subject.holds(case))
                .map(|subject| lack(*subject, needed.name())),
            _ => None,
        };
        refusal.map_or(Ok(()), Err)
    }
}

/// The error for `subject` beside the flag `other`.
fn conflict(subject: Condition, other: &'static str) -> ConfigError {
    match subject {
        Condition::Using(Use::VwFormat) => ConfigError::NotForVw(other),
        Condition::Using(Use::Averaging) => ConfigError::Conflict(other, subject.name()),
        _ => ConfigError::Conflict(subject.name(), other),
    }
}

/// The error for `subject` without what it `needs`.
fn lack(subject: Condition, needs: &'static str) -> ConfigError {
    match subject {
        Condition::Using(Use::Bandit) => ConfigError::NotForBandit(needs),
        _ => ConfigError::Needs { flag: subject.name(), needs },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_in_the_table_exists() {
        let mut names = Vec::new();
        let mut conditions = Vec::new();
        for rule in rules::FLAGS.iter().chain(rules::USES) {
            match *rule {
                Rule::AtMostOne(flags) => names.extend(flags),
                Rule::AllowsOnly(flag, flags) => names.extend(flags.iter().chain([&flag])),
                Rule::Excludes(one, others) | Rule::Need(others, one) => {
                    conditions.extend(others.iter().chain([&one]))
                }
            }
        }
        for condition in conditions {
            if let Condition::Flag(flag) = condition {
                names.push(flag);
            }
        }
        let options = Config::options();
        for name in names {
            assert!(options.iter().any(|option| option.name == name), "{name}");
        }
    }

    /// The matrix's columns: a title, and flags that stand for the learners under it.
    const LEARNERS: [(&str, &str); 8] = [
        ("`--auto`", "--auto"),
        ("`--cb_explore_adf`", "--cb_explore_adf"),
        ("with `--net`", "--cb_explore_adf --net 8"),
        ("with `--bag`", "--cb_explore_adf --bag 4"),
        ("`--ccb_explore_adf`", "--ccb_explore_adf"),
        ("`--cbify`", "--cbify 4"),
        ("`--oaa`", "--oaa 4"),
        ("Regression", ""),
    ];

    /// Its rows: a title, more flags, and uses.
    const FEATURES: [(&str, &str, &[Use]); 13] = [
        ("`Bandit`", "", &[Use::Bandit]),
        ("`--squarecb`, `--softmax`, `--first`", "--squarecb", &[]),
        ("`-q` and other crosses", "-q UA", &[]),
        ("`--ftrl`, `--coin`, `--sgd`", "--ftrl", &[]),
        ("`--passes`", "--passes 2", &[]),
        ("`--audit`, `--invert_hash`", "", &[Use::Audit, Use::InvertHash]),
        ("VW's model format", "", &[Use::VwFormat]),
        ("`--replicas`, clusters, `merge`", "", &[Use::Averaging]),
        ("`--minibatch`", "", &[Use::Minibatch]),
        ("`--minibatch --gpu`", "", &[Use::Minibatch, Use::Gpu]),
        ("`--bfgs`", "", &[Use::Bfgs]),
        ("`--bfgs --gpu`", "", &[Use::Bfgs, Use::Gpu]),
        ("`top`", "", &[Use::Top]),
    ];

    #[test]
    fn the_manual_has_the_matrix_of_the_table() {
        let titles = LEARNERS.map(|(title, _)| title).join(" | ");
        let mut matrix = format!("| | {titles} |\n|---|{}\n", "---|".repeat(LEARNERS.len()));
        for (title, more_flags, uses) in FEATURES {
            let cells = LEARNERS.map(|(_, flags)| {
                let config: Config = format!("{flags} {more_flags}").parse().unwrap();
                if config.check().and(config.check_uses(uses)).is_ok() { "Yes" } else { "No" }
            });
            matrix += &format!("| {title} | {} |\n", cells.join(" | "));
        }
        let manual = include_str!("../../../../docs/compatibility.md");
        assert!(manual.contains(&matrix), "docs/compatibility.md should have:\n{matrix}");
    }
}
