//! Parsing beside learning.
//!
//! Workers take chunks in turn and parse them, and the learning thread takes the batches in order. When its
//! next batch is not ready it parses a chunk itself, so no core waits, whichever side is slower.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use leveret_core::format::Reader;
use leveret_core::{Batch, ParseStats};

use super::Error;
use super::source::{CHUNK, Source};
use crate::util::sync::lock;

/// A file whose chunks must be read in turn, and can be parsed at the same time.
pub(crate) trait Chunks: Send + 'static {
    type Parser: Clone + Send;

    /// `None` for a pipe.
    fn length(&self) -> Option<u64>;

    /// Reads a chunk into `buffer`, and gets `parser` ready for it.
    fn read<'b>(&mut self, parser: &mut Self::Parser, buffer: &'b mut Vec<u8>) -> Result<&'b [u8], Error>;

    /// Writes over `batch`. `None` ends the file.
    fn parse(parser: &mut Self::Parser, chunk: &[u8], batch: &mut Batch)
    -> Result<Option<ParseStats>, Error>;
}

impl Chunks for Source {
    type Parser = Reader;

    fn length(&self) -> Option<u64> {
        self.length
    }

    fn read<'b>(&mut self, parser: &mut Reader, buffer: &'b mut Vec<u8>) -> Result<&'b [u8], Error> {
        self.next_chunk(parser, buffer)
    }

    fn parse(parser: &mut Reader, text: &[u8], batch: &mut Batch) -> Result<Option<ParseStats>, Error> {
        Ok((!text.is_empty()).then(|| parser.parse(text, batch)).transpose()?)
    }
}

pub(crate) struct Pipeline<S: Chunks = Source> {
    shared: Arc<Shared<S>>,
    /// The learning thread's own, unless a read could keep it waiting.
    helper: Option<Worker<S>>,
    next: u64,
}

struct Shared<S> {
    /// With the number of the next chunk.
    source: Mutex<(S, u64)>,
    queue: Mutex<Queue>,
    batch_ready: Condvar,
    batch_free: Condvar,
}

struct Queue {
    ready: Vec<Piece>,
    /// Memory stays flat because these are all there are.
    free: Vec<Batch>,
    is_closed: bool,
}

struct Piece {
    number: u64,
    batch: Batch,
    /// `None` after the last chunk.
    parsed: Result<Option<ParseStats>, Error>,
}

struct Worker<S: Chunks> {
    parser: S::Parser,
    text: Vec<u8>,
}

impl<S: Chunks> Pipeline<S> {
    pub fn start(source: S, parser: &S::Parser, threads: usize) -> Self {
        let chunks = source.length().map_or(usize::MAX, |length| length.div_ceil(CHUNK as u64) as usize);
        let workers = threads.min(chunks).saturating_sub(1);
        let may_wait = source.length().is_none();
        let queue =
            Queue { ready: Vec::new(), free: vec![Batch::default(); 1 + 5 * workers], is_closed: false };
        let (batch_ready, batch_free) = Default::default();
        let shared = Arc::new(Shared {
            source: Mutex::new((source, 0)),
            queue: Mutex::new(queue),
            batch_ready,
            batch_free,
        });
        let new_worker = || Worker { parser: parser.clone(), text: Vec::new() };
        // They are never joined: after an error, one may be waiting on a pipe that stays open.
        let spawn = |_: &usize| {
            let (worker, shared) = (new_worker(), Arc::clone(&shared));
            thread::Builder::new().name("parser".into()).spawn(move || worker.run(&shared)).is_ok()
        };
        let started = (0..workers).filter(spawn).count();
        Self { helper: (started == 0 || !may_wait).then(new_worker), shared, next: 0 }
    }

    /// Swaps `batch` for the next one. Errors count lines from the start of that batch.
    pub fn next(&mut self, batch: &mut Batch) -> Result<Option<ParseStats>, Error> {
        let shared = &*self.shared;
        let mut queue = lock(&shared.queue);
        loop {
            if let Some(at) = queue.ready.iter().position(|piece| piece.number == self.next) {
                let piece = queue.ready.swap_remove(at);
                queue.free.push(std::mem::replace(batch, piece.batch));
                shared.batch_free.notify_one();
                self.next += 1;
                return piece.parsed;
            }
            let job = self
                .helper
                .as_mut()
                .filter(|_| !queue.is_closed)
                .and_then(|helper| Some((helper, queue.free.pop()?)));
            queue = match job {
                Some((helper, free)) => {
                    drop(queue);
                    helper.parse_chunk(shared, free);
                    lock(&shared.queue)
                }
                None => shared.batch_ready.wait(queue).unwrap_or_else(PoisonError::into_inner),
            };
        }
    }
}

impl<S: Chunks> Drop for Pipeline<S> {
    fn drop(&mut self) {
        lock(&self.shared.queue).is_closed = true;
        self.shared.batch_free.notify_all();
    }
}

impl<S: Chunks> Worker<S> {
    fn run(mut self, shared: &Shared<S>) {
        loop {
            let waiting = shared
                .batch_free
                .wait_while(lock(&shared.queue), |queue| queue.free.is_empty() && !queue.is_closed);
            let mut queue = waiting.unwrap_or_else(PoisonError::into_inner);
            let Some(free) = queue.free.pop().filter(|_| !queue.is_closed) else { return };
            drop(queue);
            self.parse_chunk(shared, free);
        }
    }

    fn parse_chunk(&mut self, shared: &Shared<S>, mut batch: Batch) {
        let mut source = lock(&shared.source);
        let (text, number) = (source.0.read(&mut self.parser, &mut self.text), source.1);
        source.1 += 1;
        drop(source);
        let parsed = text.and_then(|text| S::parse(&mut self.parser, text, &mut batch));
        let mut queue = lock(&shared.queue);
        queue.is_closed |= !matches!(parsed, Ok(Some(_)));
        queue.ready.push(Piece { number, batch, parsed });
        shared.batch_ready.notify_one();
    }
}
