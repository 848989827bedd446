//! A paused run as bytes, which its net carries: a [`RunHeader`], and then the [`RunState`].

use alloc::string::ToString;
use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;

use super::ValidationReport;
use super::setup::StartingWeights;
use super::state::{RunState, TrainingErrors};
use crate::model::net::lists::{MISFIT, get_into, put_list};
use crate::model::net::{Confusion, NetOptions, Samples};
use crate::util::bytes::{ByteReader, Field};
use crate::util::error::FileError;

/// The bits of a header's last byte. Release 0.1.0 stored only the first.
const IS_SCALED: u8 = 1;
const HAD_GIVEN_WEIGHTS: u8 = 2;

/// What tells whether a stored state belongs to a new trainer.
pub(super) struct RunHeader {
    pub options: NetOptions,
    /// The run's [`fingerprint`].
    pub fingerprint: u64,
    /// Whether the run trains on scaled inputs.
    pub is_scaled: bool,
    pub starting_weights: StartingWeights,
}

/// A paused run of which only the header has been read.
pub(super) struct PausedRun<'a> {
    pub header: RunHeader,
    pub state: ByteReader<'a>,
}

/// Hashes the rows, and the options that the run's steps depend on. Those that only say when to stop are left out.
pub(super) fn fingerprint(samples: &Samples, validation: Option<&Samples>, options: &NetOptions) -> u64 {
    let relevant = NetOptions {
        dims: None,
        // Plain descent stretches its schedule over the batches.
        batches: options.batches.filter(|_| options.is_sgd()),
        patience: None,
        pause_after: None,
        keep_last: false,
        ..options.clone()
    };
    let hash = samples.fingerprint(xxh3_64(relevant.to_string().as_bytes()));
    validation.map_or(hash, |validation| validation.fingerprint(hash))
}

/// Reads the header of the run that a net carries, if it carries one.
pub(super) fn read_header(run: &[u8]) -> Result<Option<PausedRun<'_>>, FileError> {
    if run.is_empty() {
        return Ok(None);
    }
    let mut reader = ByteReader::new(run);
    let flags = core::str::from_utf8(reader.counted()?).map_err(|_| MISFIT)?;
    let options: NetOptions = flags.parse().map_err(FileError::Flags)?;
    let fingerprint = reader.get()?;
    let bits: u8 = reader.get()?;
    let is_scaled = bits & IS_SCALED != 0;
    let is_given = bits & HAD_GIVEN_WEIGHTS != 0 || !is_scaled && !options.raw_inputs;
    let starting_weights = if is_given { StartingWeights::Given } else { StartingWeights::Random };
    let header = RunHeader { options, fingerprint, is_scaled, starting_weights };
    Ok(Some(PausedRun { header, state: reader }))
}

impl RunHeader {
    pub fn write(&self, out: &mut Vec<u8>) {
        put_list(out, self.options.to_string().bytes());
        self.fingerprint.put(out);
        let is_given = self.starting_weights == StartingWeights::Given;
        (u8::from(self.is_scaled) * IS_SCALED + u8::from(is_given) * HAD_GIVEN_WEIGHTS).put(out);
    }
}

impl RunState {
    pub fn write(&self, out: &mut Vec<u8>) {
        let adam = &self.adam;
        for floats in [&self.net.weights, &self.best_net.weights, &adam.means, &adam.squares, &adam.average] {
            put_list(out, floats.iter().copied());
        }
        self.sampler.write(out);
        self.adam_rate.put(out);
        self.batches.put(out);
        self.rows.put(out);
        self.errors.write(out);
        self.without_gain.put(out);
        (self.best as u32).put(out);
        (self.history.len() as u32).put(out);
        for report in &self.history {
            put_report(report, out);
        }
    }

    /// Replaces a fresh state with what a run on the same rows and options wrote.
    pub fn read(&mut self, reader: &mut ByteReader) -> Result<(), FileError> {
        get_into(reader, &mut self.net.weights)?;
        get_into(reader, &mut self.best_net.weights)?;
        get_into(reader, &mut self.adam.means)?;
        get_into(reader, &mut self.adam.squares)?;
        get_into(reader, &mut self.adam.average)?;
        self.sampler.read(reader)?;
        self.adam_rate = reader.get()?;
        self.batches = get_count(reader)?;
        self.rows = get_count(reader)?;
        self.errors = TrainingErrors::read(reader)?;
        self.without_gain = reader.get()?;
        self.best = reader.get::<u32>()? as usize;
        for _ in 0..reader.get::<u32>()? {
            self.history.push(get_report(reader)?);
        }
        if self.best >= self.history.len().max(1) || self.errors.rows > self.rows {
            return Err(MISFIT);
        }
        Ok(())
    }
}

impl TrainingErrors {
    pub fn write(&self, out: &mut Vec<u8>) {
        self.rows.put(out);
        self.error.put(out);
        self.weighted_error.put(out);
        put_confusion(&self.confusion, out);
    }

    pub fn read(reader: &mut ByteReader) -> Result<Self, FileError> {
        Ok(Self {
            rows: get_count(reader)?,
            error: reader.get()?,
            weighted_error: reader.get()?,
            confusion: get_confusion(reader)?,
        })
    }
}

fn put_report(report: &ValidationReport, out: &mut Vec<u8>) {
    report.batches.put(out);
    report.rows.put(out);
    report.learning_rate.put(out);
    report.cutoff.put(out);
    report.training_error.put(out);
    report.training_weighted_error.put(out);
    report.error.put(out);
    report.weighted_error.put(out);
    report.auc.put(out);
    put_confusion(&report.training_confusion, out);
    put_confusion(&report.confusion, out);
}

fn get_report(reader: &mut ByteReader) -> Result<ValidationReport, FileError> {
    Ok(ValidationReport {
        batches: reader.get()?,
        rows: reader.get()?,
        learning_rate: reader.get()?,
        cutoff: reader.get()?,
        training_error: reader.get()?,
        training_weighted_error: reader.get()?,
        error: reader.get()?,
        weighted_error: reader.get()?,
        auc: reader.get()?,
        training_confusion: get_confusion(reader)?,
        confusion: get_confusion(reader)?,
    })
}

fn put_confusion(confusion: &Confusion, out: &mut Vec<u8>) {
    confusion.true_positives.put(out);
    confusion.false_positives.put(out);
    confusion.true_negatives.put(out);
    confusion.false_negatives.put(out);
}

fn get_confusion(reader: &mut ByteReader) -> Result<Confusion, FileError> {
    Ok(Confusion {
        true_positives: get_count(reader)?,
        false_positives: get_count(reader)?,
        true_negatives: get_count(reader)?,
        false_negatives: get_count(reader)?,
    })
}

/// Reads a count, and refuses one that is near enough to overflowing that it might.
fn get_count(reader: &mut ByteReader) -> Result<u64, FileError> {
    let count: u64 = reader.get()?;
    if count < 1 << 60 { Ok(count) } else { Err(MISFIT) }
}
