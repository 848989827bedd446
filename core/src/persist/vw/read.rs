//! Reading the models of Vowpal Wabbit 8 and 9.

use fearless_simd::Level;

use super::header::{self, Header};
use super::{Counters, Version, WIDE_INDEX_BITS, stored_rounds, stored_state};
use crate::config::Config;
use crate::explore::Logged;
use crate::learner::{Learner, Totals};
use crate::model::linear::{InitialValues, LinearModel, Weights};
use crate::model::{self, Bounds, Contents};
use crate::persist::overlay;
use crate::util::bytes::ByteReader;
use crate::util::error::{ConfigError, Error, FileError};

impl Learner {
    /// Loads a model of Vowpal Wabbit 8 or 9, with the options in `given` laid over its own.
    ///
    /// Only the header of that format has a checksum, and nothing says how many weights follow. A file that was
    /// cut between two weights cannot be told from a whole one; any other cut is refused.
    pub fn load_vw(bytes: &[u8], given: &Config, level: Level) -> Result<Self, Error> {
        let mut file = ByteReader::new(bytes);
        let Header { version, bounds, flags } = header::read(&mut file)?;
        let mut stored = flags.config;
        let counts = read_counts(&mut file, &stored, version)?;
        let contents = match file.get::<u8>()? {
            0 => Contents::PredictOnly,
            1 => Contents::Whole,
            _ => return Err(FileError::Damaged("the weights do not start where the flags say").into()),
        };
        if version.major < 9 && !(stored.sgd || stored.adaptive || stored.normalized || stored.invariant) {
            // Version 8 does not store these flags, so they have to be given again.
            stored.sgd = given.sgd;
            stored.adaptive = given.adaptive;
            stored.normalized = given.normalized;
            stored.invariant = given.invariant;
        }

        let config = overlay(&stored, given, contents)?;
        let mut learner =
            Self::with_model(config, level, |config| model::blank(config, level, InitialValues::default()))?;
        // The file's seed is where the generator stood, and is no option to keep.
        learner.config.random_seed = given.random_seed;
        learner.state.numbers_slots = counts.numbers_slots;
        learner.learned.rounds = counts.rounds;
        learner.learned.logged[0] = counts.logged;
        let table = learner.learned.model.table_mut().ok_or(FileError::Flags(ConfigError::NoWeightTable))?;
        table.weights.bounds = bounds;
        table.weights.l1_penalty = flags.l1_penalty.into();
        table.weights.l2_scale = flags.l2_scale.into();
        if contents.has_optimizer() {
            learner.totals = read_optimizer(&mut file, version, &learner.config, &mut table.weights)?;
        } else {
            table.start_optimizer(&learner.config);
        }
        read_weights(&mut file, contents, table)?;
        table.apply_given_bounds(&learner.config);
        learner.doubt_strings();
        learner.conventions.came_trained = true;
        Ok(learner)
    }
}

/// The values of a file's [`Counters`]. Those that it lacks are 0.
#[derive(Default)]
struct Counts {
    numbers_slots: bool,
    rounds: u64,
    logged: Logged,
}

fn read_counts(file: &mut ByteReader, stored: &Config, version: Version) -> Result<Counts, FileError> {
    let counters = Counters::of(stored, version);
    let mut counts = Counts::default();
    if counters.has_slot_flag {
        counts.numbers_slots = file.get::<u8>()? != 0;
    }
    if counters.has_rounds {
        counts.rounds = stored_rounds(stored, file.get()?);
    }
    if counters.has_logged {
        counts.logged = Logged { events: file.get()?, actions: file.get()? };
    }
    Ok(counts)
}

/// Reads the optimizer's state that is not per weight, and returns the totals that come with it.
fn read_optimizer(
    file: &mut ByteReader,
    version: Version,
    config: &Config,
    weights: &mut Weights,
) -> Result<Totals, FileError> {
    let mut totals = Totals::default();
    let _initial_t: f32 = file.get()?;
    weights.normalizers[0].squares = file.get()?;
    weights.time = file.get()?;
    totals.loss = file.get()?;
    let _loss_since_report: f64 = file.get()?;
    let _next_report: f32 = file.get()?;
    weights.bounds = Bounds { lowest: file.get()?, highest: file.get()? };
    totals.labelled_weight = file.get()?;
    totals.targets = file.get()?;
    let unlabelled_weight: f64 = file.get()?;
    totals.events = file.get()?;
    totals.terms = file.get()?;
    weights.normalizers[0].weight = file.get()?;
    let _weight_at_report: f64 = file.get()?;
    let _passes: u64 = file.get()?;
    if version.major >= 9 {
        weights.l1_penalty = file.get()?;
        weights.l2_scale = file.get()?;
    }
    // The file's time counts unlabelled events. Vowpal Wabbit takes them off only while it still counts them.
    if config.preserve_performance_counters {
        weights.time -= unlabelled_weight;
        totals.unlabelled_weight = unlabelled_weight;
    }
    Ok(totals)
}

/// Reads the rest of the file: for each slot in use its index, its weight, and any state.
fn read_weights(file: &mut ByteReader, contents: Contents, table: &mut LinearModel) -> Result<(), FileError> {
    let stored = stored_state(table, contents);
    let weights = &mut table.weights;
    let has_wide_indices = weights.layout.bits >= WIDE_INDEX_BITS;
    let mut next_slot = 0;
    while !file.rest.is_empty() {
        let slot: u64 = if has_wide_indices { file.get()? } else { file.get::<u32>()?.into() };
        let weight: f32 = file.get()?;
        if !(next_slot..weights.slots() as u64).contains(&slot) || !weight.is_finite() {
            return Err(FileError::Damaged("a weight is out of order, outside the table, or not a number"));
        }
        next_slot = slot + 1;
        let entry = weights.entry_mut(slot as usize);
        *entry.weight = weight;
        for float in &mut entry.state[stored.clone()] {
            *float = file.get()?;
        }
    }
    Ok(())
}
