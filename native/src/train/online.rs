//! A learner's passes over a log.

use leveret_core::{Event, Learner, Observer, Report, Scratch, Training};

use crate::Error;
use crate::io::{InputSpec, Log, Piece};

/// Follows a run over files.
pub trait Listener: Observer<Error = Error> {
    /// A piece of the input has been learned, and the next may be long in coming.
    fn piece_done(&mut self, _bytes_read: u64, _length: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    /// A pass has ended.
    fn pass_done(&mut self, _training: &Training, _learner: &Learner) -> Result<(), Error> {
        Ok(())
    }
}

/// The listener that does nothing.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Observer for Silent {
    type Error = Error;

    fn wants_prediction(&self, _: &Training, _: &Event) -> bool {
        false
    }

    fn observe(
        &mut self,
        _: &Training,
        _: &Learner,
        _: &Event,
        _: &Report,
        _: &mut Scratch,
    ) -> Result<(), Error> {
        Ok(())
    }
}

impl Listener for Silent {}

/// Learns the data, in as many passes as the learner's flags ask for. Memory does not grow with its length.
pub fn train(
    learner: &mut Learner,
    data: &InputSpec,
    scratch: &mut Scratch,
    listener: &mut impl Listener,
) -> Result<Training, Error> {
    let mut log = Log::open(data, learner, 1, scratch.audit().is_some())?;
    let (mut training, mut piece) = (Training::new(learner), Piece::default());
    loop {
        while log.next(&mut piece)? {
            if training.passes == 0 && training.pass_events() == 0 {
                piece.advise_huge_pages(learner, log.threads);
            }
            let learned =
                training.feed(learner, (&piece.batch, std::mem::take(&mut piece.parsed)), scratch, listener);
            learned.map_err(|error| error.in_file(&piece.name))?;
            listener.piece_done(piece.bytes_read, piece.length)?;
        }
        if data.is_stopped() {
            return Ok(training);
        } else if training.pass_events() == 0 {
            return Err(log.no_events(&training.input));
        }
        let goes_on = training.end_pass(learner)?;
        listener.pass_done(&training, learner)?;
        if !goes_on {
            return Ok(training);
        }
    }
}
