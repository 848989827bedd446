//! Reading the models of Vowpal Wabbit 8 and 9.

use alloc::{string::String, vec::Vec};

use fearless_simd::Level;
use murmur3::murmur3_32_of_slice as murmur;

use super::{Counters, Version, WIDE_INDEX_BITS, stored_rounds};
use crate::config::{Config, is_word};
use crate::explore::Logged;
use crate::learner::{Learner, Totals};
use crate::model::linear::{InitialValues, LinearModel};
use crate::model::{self, Bounds, Contents};
use crate::persist::overlay;
use crate::util::bytes::{ByteReader, Field};
use crate::util::error::{ConfigError, Error, FileError, excerpt};
use crate::util::number;

struct Header {
    version: Version,
    config: Config,
    range: Bounds,
    /// Version 8 keeps the penalties that the weights owe among the flags.
    penalties: [Option<f32>; 2],
}

impl Learner {
    /// Loads a model of Vowpal Wabbit 8 or 9, with the options in `given` laid over its own.
    ///
    /// Only the header of that format has a checksum, and nothing says how many weights follow. A file that was
    /// cut between two weights cannot be told from a whole one; any other cut is refused.
    pub fn load_vw(bytes: &[u8], given: &Config, level: Level) -> Result<Self, Error> {
        let mut file = ByteReader { rest: bytes };
        let Header { version, config: mut stored, range, penalties } = read_header(&mut file)?;
        let counters = Counters::of(&stored, version);
        let numbers_slots = counters.slot_flag && file.get::<u8>()? != 0;
        let rounds = counters.rounds.then(|| file.get()).transpose()?;
        let logged = if counters.logged {
            Logged { events: file.get()?, actions: file.get()? }
        } else {
            Logged::default()
        };
        let has_state = match file.get::<u8>()? {
            flag @ 0..=1 => flag == 1,
            _ => return Err(FileError::Damaged("the weights do not start where the flags say").into()),
        };
        if version[0] < 9 && !(stored.sgd || stored.adaptive || stored.normalized || stored.invariant) {
            // These flags were not stored then, and had to be given again.
            (stored.adaptive, stored.normalized, stored.sgd) = (given.adaptive, given.normalized, given.sgd);
            stored.invariant = given.invariant;
        }

        let contents = if has_state { Contents::Whole } else { Contents::PredictOnly };
        let config = overlay(&stored, given, contents)?;
        let mut learner =
            Self::with_model(config, level, |config| model::blank(config, level, InitialValues::default()))?;
        // The file's seed is where the generator stood, and is no option to keep.
        learner.config.random_seed = given.random_seed;
        learner.state.numbers_slots = numbers_slots;
        learner.learned.rounds = rounds.map_or(0, |rounds| stored_rounds(&stored, rounds));
        learner.learned.logged[0] = logged;
        let table = learner.learned.model.table_mut().ok_or(FileError::Flags(ConfigError::NoWeightTable))?;
        let weights = &mut table.weights;
        weights.bounds = range;
        (weights.gravity, weights.contraction) =
            (penalties[0].unwrap_or(0.0).into(), penalties[1].unwrap_or(1.0).into());
        if has_state {
            learner.totals = read_optimizer(&mut file, version, &learner.config, table)?;
        } else {
            table.start_optimizer(&learner.config);
        }
        read_weights(&mut file, contents, table)?;
        table.apply_given_bounds(&learner.config);
        Ok(learner)
    }
}

fn read_optimizer(
    file: &mut ByteReader,
    version: Version,
    config: &Config,
    table: &mut LinearModel,
) -> Result<Totals, FileError> {
    let weights = &mut table.weights;
    let _initial_t: f32 = file.get()?;
    (weights.norms[0].squares, weights.time) = (file.get()?, file.get()?);
    let (loss, _recent_loss, _next_report): (f64, f64, f32) = (file.get()?, file.get()?, file.get()?);
    weights.bounds = Bounds { lowest: file.get()?, highest: file.get()? };
    let (labelled_weight, targets, unlabelled_weight) = (file.get()?, file.get()?, file.get()?);
    let mut totals = Totals {
        labelled_weight,
        targets,
        unlabelled_weight,
        loss,
        events: file.get()?,
        terms: file.get()?,
        log_loss: 0.0,
    };
    weights.norms[0].weight = file.get()?;
    let (_reported_weight, _passes): (f64, u64) = (file.get()?, file.get()?);
    if version[0] >= 9 {
        (weights.gravity, weights.contraction) = (file.get()?, file.get()?);
    }
    // The file's time counts unlabelled events. Vowpal Wabbit takes them off only while it still counts them.
    if config.preserve_performance_counters {
        weights.time -= unlabelled_weight;
    } else {
        totals.unlabelled_weight = 0.0;
    }
    Ok(totals)
}

fn read_weights(file: &mut ByteReader, contents: Contents, table: &mut LinearModel) -> Result<(), FileError> {
    let stored = if contents.has_optimizer() { table.regressor.optimizer.stored_state() } else { 0..0 };
    let weights = &mut table.weights;
    let mut next = 0;
    while !file.rest.is_empty() {
        let slot = if weights.layout.bits < WIDE_INDEX_BITS {
            file.get::<u32>()?.into()
        } else {
            file.get::<u64>()?
        };
        let weight: f32 = file.get()?;
        if !(next..weights.table.len() as u64).contains(&slot) || !weight.is_finite() {
            return Err(FileError::Damaged("a weight is out of order, outside the table, or not a number"));
        }
        next = slot + 1;
        weights.table[slot as usize] = weight;
        for float in &mut weights.state_of_mut(slot as usize)[stored.clone()] {
            *float = file.get()?;
        }
    }
    Ok(())
}

/// Each field of the header is hashed on its own, seeded with the hash before it.
struct HeaderReader<'r, 'a> {
    file: &'r mut ByteReader<'a>,
    checksum: u32,
}

impl<'a> HeaderReader<'_, 'a> {
    fn bytes(&mut self, length: usize) -> Result<&'a [u8], FileError> {
        let bytes = self.file.bytes(length)?;
        if !bytes.is_empty() {
            self.checksum = murmur(bytes, self.checksum);
        }
        Ok(bytes)
    }

    fn get<T: Field>(&mut self) -> Result<T, FileError> {
        Ok(ByteReader { rest: self.bytes(size_of::<T>())? }.get()?)
    }

    fn text(&mut self) -> Result<String, FileError> {
        let length: u32 = self.get()?;
        self.bytes(length as usize).map(escape)
    }
}

/// A C string, with the bytes that are not ASCII as `\xNN`: a namespace's letter can be half a character.
fn escape(bytes: &[u8]) -> String {
    let letters = bytes.iter().take_while(|byte| **byte != 0);
    letters
        .flat_map(|&byte| if byte.is_ascii() { [byte].to_vec() } else { byte.escape_ascii().collect() })
        .map(char::from)
        .collect()
}

fn read_header(file: &mut ByteReader) -> Result<Header, FileError> {
    let whole = file.rest;
    let name = escape(file.counted()?);
    let mut numbers = name.split('.').map(|part| number::parse_integer(part.as_bytes()));
    let version = match [(); 3].map(|()| numbers.next().flatten()) {
        [Some(major @ 8..=9), Some(minor), Some(patch)] => [major, minor, patch],
        [Some(_), Some(_), _] => return Err(FileError::VwVersion(excerpt(name.as_bytes()))),
        _ => return Err(FileError::OtherKind("a model of Vowpal Wabbit")),
    };
    let mut header = HeaderReader { file, checksum: 0 };
    let id = if version >= [8, 0, 3] { header.text()? } else { String::new() };
    if header.get::<u8>()? != b'm' {
        return Err(FileError::OtherKind("a model of Vowpal Wabbit"));
    }
    let (range, bits, topics): (_, u32, u32) =
        (Bounds { lowest: header.get()?, highest: header.get()? }, header.get()?, header.get()?);
    let mut grams = String::new();
    for flag in [" --ngram ", " --skips "] {
        for _ in 0..header.get::<u32>()? {
            grams.extend([flag, &escape(header.bytes(3)?)]);
        }
    }
    let flags = header.text()? + &grams;
    if version >= [8, 0, 1] {
        let HeaderReader { file, checksum } = header;
        let expected =
            if version == [8, 0, 1] { murmur(&whole[..whole.len() - file.rest.len()], 0) } else { checksum };
        if file.counted()? != expected.to_le_bytes() {
            return Err(FileError::Checksum);
        }
    }
    let (mut config, penalties) = read_flags(&flags, topics).map_err(FileError::Flags)?;
    config.bit_precision = Some(bits);
    config.id = Some(id).filter(|id| is_word(id));
    config.cb_force_legacy |= version < [8, 11, 0] && config.task().numbered_actions().is_some();
    Ok(Header { version, config, range, penalties })
}

/// A header also names the reductions that the user's flags brought in.
fn read_flags(flags: &str, topics: u32) -> Result<(Config, [Option<f32>; 2]), ConfigError> {
    let mut config = Config::default();
    let words: Vec<&str> = flags.split_ascii_whitespace().collect();
    let mut rest = config.take_arguments(&words)?.into_iter().chain((topics > 0).then_some("--lda"));
    let mut penalties = [None; 2];
    while let Some(flag) = rest.next() {
        match flag {
            // It says how the weights were found, and not what they mean.
            "--bfgs" | "--conjugate_gradient" => {}
            "--csoaa_rank" if config.cb_adf => {}
            "--csoaa_ldf" if config.cb_adf && matches!(rest.next(), Some("m" | "multiline")) => {}
            "--csoaa" if config.cb.is_some() && rest.next().is_some() => {}
            "--l1_state" | "--l2_state" => {
                penalties[usize::from(flag == "--l2_state")] =
                    rest.next().and_then(|value| number::parse(value.as_bytes()));
            }
            _ => return Err(ConfigError::Unknown(excerpt(flag.as_bytes()))),
        }
    }
    Ok((config, penalties))
}
