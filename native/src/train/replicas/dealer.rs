//! Handing the same pieces of the data to every replica, each of which picks its own events from them.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use leveret_core::{Learner, Training};

use super::trainee::{Pause, Supplied, Supply};
use super::transcript::{Lines, Transcript};
use crate::Error;
use crate::io::{Log, Piece};
use crate::parallel::JobError;
use crate::util::sync::lock;

/// The parcels by which the dealer may be ahead of a replica.
const QUEUE: usize = 8;

/// Is served by the first replica, after the next sync.
pub(super) type Request = Box<dyn FnOnce(&Training, &Learner) + Send>;

enum Deal {
    Parcel(Arc<Parcel>),
    Pause(Pause),
    Request(Request),
    Fault(Error),
}

/// With about a piece for each replica, so that their number does not change how often they are woken.
struct Parcel {
    pieces: Vec<Piece>,
    /// The predictions of the replicas that are through with it.
    lines: Mutex<Vec<Lines>>,
}

/// Dropping it ends the job.
pub(super) struct Dealer {
    queues: Vec<SyncSender<Deal>>,
    /// Dealt, and not yet sent.
    pieces: Vec<Piece>,
    used: Receiver<Piece>,
    passes_wanted: Receiver<()>,
}

/// A replica's end.
pub(super) struct Hand {
    queue: Receiver<Deal>,
    /// With the piece at hand.
    parcel: Option<(Arc<Parcel>, usize)>,
    transcript: Option<(Arc<Mutex<Transcript>>, Lines)>,
    requests: Vec<Request>,
    used: Sender<Piece>,
    wants_pass: Option<Sender<()>>,
}

impl Dealer {
    pub fn new(size: usize, transcript: Option<&Arc<Mutex<Transcript>>>) -> (Self, Vec<Hand>) {
        let ((recycle, used), (wants_pass, passes_wanted)) = (mpsc::channel(), mpsc::channel());
        let mut wants_pass = Some(wants_pass);
        let hand = |_| {
            let (sender, queue) = mpsc::sync_channel(QUEUE);
            let transcript = transcript.map(|transcript| (Arc::clone(transcript), lock(transcript).lines()));
            let (used, wants_pass) = (recycle.clone(), wants_pass.take());
            (sender, Hand { queue, parcel: None, transcript, requests: Vec::new(), used, wants_pass })
        };
        let (queues, hands) = (0..size).map(hand).unzip();
        (Self { queues, pieces: Vec::new(), used, passes_wanted }, hands)
    }

    /// Deals a pass each time that the replicas want one, until they are gone.
    pub fn deal_log(mut self, mut log: Log) {
        while self.passes_wanted.recv().is_ok() {
            if let Err(error) = self.deal_pass(&mut log) {
                // An earlier event may have a fault too, which is then the one to report.
                _ = self.send_pieces().and_then(|()| self.send(0, Deal::Fault(error)));
            }
        }
    }

    /// One to fill, with the memory of an earlier one if there is any.
    pub fn spare_piece(&self) -> Piece {
        self.used.try_recv().unwrap_or_default()
    }

    /// Waits while any queue is full.
    pub fn deal(&mut self, piece: Piece) -> Result<(), Error> {
        // Whoever feeds a pipe may be waiting for the answers.
        let is_urgent = piece.length.is_none();
        self.pieces.push(piece);
        if is_urgent || self.pieces.len() >= self.queues.len() { self.send_pieces() } else { Ok(()) }
    }

    pub fn pause(&mut self, pause: Pause) -> Result<(), Error> {
        self.send_pieces()?;
        (0..self.queues.len()).try_for_each(|replica| self.send(replica, Deal::Pause(pause)))
    }

    pub fn request(&mut self, request: Request) -> Result<(), Error> {
        self.send_pieces()?;
        self.send(0, Deal::Request(request))
    }

    fn deal_pass(&mut self, log: &mut Log) -> Result<(), Error> {
        loop {
            let mut piece = self.spare_piece();
            if !log.next(&mut piece)? {
                log.check_last_pass()?;
                return self.pause(Pause::PassEnd);
            }
            self.deal(piece)?;
        }
    }

    fn send_pieces(&mut self) -> Result<(), Error> {
        if self.pieces.is_empty() {
            return Ok(());
        }
        let parcel = Arc::new(Parcel { pieces: std::mem::take(&mut self.pieces), lines: Mutex::default() });
        // The dealer keeps no handle, so the last to let go of the parcel is a replica.
        let handles = std::iter::repeat_n(parcel, self.queues.len());
        handles.enumerate().try_for_each(|(replica, handle)| self.send(replica, Deal::Parcel(handle)))
    }

    fn send(&self, replica: usize, deal: Deal) -> Result<(), Error> {
        self.queues[replica].send(deal).map_err(|_| JobError::Stopped.into())
    }
}

impl Hand {
    /// The last replica to be through with a parcel writes its predictions. It has not begun the next parcel, so
    /// none can write those of that one before it.
    fn release(&mut self, parcel: Arc<Parcel>) -> Result<(), Error> {
        if let Some((_, lines)) = &mut self.transcript {
            lock(&parcel.lines).push(lines.take());
        }
        let Some(Parcel { pieces, lines }) = Arc::into_inner(parcel) else { return Ok(()) };
        let is_urgent = pieces.iter().any(|piece| piece.length.is_none());
        pieces.into_iter().for_each(|piece| _ = self.used.send(piece));
        self.transcript
            .as_ref()
            .map_or(Ok(()), |(transcript, _)| lock(transcript).write(&lock(&lines), is_urgent))
    }
}

impl Supply for Hand {
    fn begin_pass(&mut self) {
        self.wants_pass.iter().for_each(|dealer| _ = dealer.send(()));
    }

    fn advance(&mut self) -> Result<Supplied, Error> {
        if let Some((parcel, at)) = self.parcel.take() {
            if at + 1 < parcel.pieces.len() {
                self.parcel = Some((parcel, at + 1));
                return Ok(Supplied::Piece);
            }
            self.release(parcel)?;
        }
        match self.queue.recv_timeout(Duration::from_millis(50)) {
            Ok(Deal::Parcel(parcel)) => self.parcel = Some((parcel, 0)),
            Ok(Deal::Pause(pause)) => return Ok(Supplied::Pause(pause)),
            Ok(Deal::Request(request)) => self.requests.push(request),
            Ok(Deal::Fault(error)) => return Err(error),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(JobError::Stopped.into()),
        }
        Ok(if self.parcel.is_some() { Supplied::Piece } else { Supplied::NothingYet })
    }

    fn current(&mut self) -> (&Piece, Option<&mut Lines>) {
        let (parcel, at) = self.parcel.as_ref().expect("a piece has been supplied");
        (&parcel.pieces[*at], self.transcript.as_mut().map(|(_, lines)| lines))
    }

    fn synced(&mut self, total: &Training, learner: &Learner) {
        self.requests.drain(..).for_each(|request| request(total, learner));
    }
}
