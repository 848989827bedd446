//! The pool of parsers that works beside learning.
//!
//! Workers take chunks in turn and parse them, and the learning thread takes the batches in order. When its
//! next batch is not ready it parses a chunk itself, so no core waits, whichever side is slower. A pipe is left to
//! the workers, so that the learning thread is never stuck in a read.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use leveret_core::format::TextReader;
use leveret_core::{Batch, Error, ParseStats};

use super::source::{CHUNK, TextInput};
use crate::util::sync::lock;

/// The batches by which each worker may be ahead of the learning thread.
const BATCHES_PER_WORKER: usize = 5;

/// Waking a worker costs the learning thread microseconds, so it is woken for several batches at once.
const FREE_BATCHES_TO_WAKE: usize = 3;

/// More work on each batch, for the thread that has parsed it.
pub(crate) type BatchHook = Box<dyn FnMut(&mut Batch) + Send>;

/// Makes each thread's [`BatchHook`].
pub(crate) type NewHook<'a> = Option<&'a dyn Fn() -> BatchHook>;

/// A file whose chunks must be read in turn, and can be parsed at the same time.
pub(crate) trait Chunks: Send + 'static {
    /// What each thread has a copy of, to parse with.
    type Parser: Clone + Send;

    /// What each thread reads its chunks into.
    type Buffer: Default + Send;
    type Chunk: ?Sized;

    /// The file's length, if that is known.
    fn length(&self) -> Option<u64>;

    /// Whether a read may wait for ever.
    fn is_pipe(&self) -> bool {
        self.length().is_none()
    }

    /// Reads a chunk into `buffer`, and gets `parser` ready for it.
    fn read<'b>(
        &mut self,
        parser: &mut Self::Parser,
        buffer: &'b mut Self::Buffer,
    ) -> Result<&'b Self::Chunk, Error>;

    /// Writes the chunk's events over `batch`. `None` ends the file.
    fn parse(
        parser: &mut Self::Parser,
        chunk: &Self::Chunk,
        batch: &mut Batch,
    ) -> Result<Option<ParseStats>, Error>;
}

impl Chunks for TextInput {
    type Parser = TextReader;
    type Buffer = Vec<u8>;
    type Chunk = [u8];

    fn length(&self) -> Option<u64> {
        self.length
    }

    fn read<'b>(&mut self, parser: &mut TextReader, buffer: &'b mut Vec<u8>) -> Result<&'b [u8], Error> {
        self.next_chunk(parser, buffer)
    }

    fn parse(parser: &mut TextReader, text: &[u8], batch: &mut Batch) -> Result<Option<ParseStats>, Error> {
        if text.is_empty() {
            return Ok(None);
        }
        parser.parse(text, batch).map(Some)
    }
}

/// A [`Pipeline`] of any kind of chunks.
pub(crate) trait Batches: Send {
    /// Waits for at most `timeout`, and returns whether it is time to call [`Self::next`]. Only a pipe says no.
    fn wait(&self, timeout: Duration) -> bool;

    /// Swaps `batch` for the next one. Errors count lines from the start of that batch.
    fn next(&mut self, batch: &mut Batch) -> Result<Option<ParseStats>, Error>;
}

/// The learning thread's end of the pool, which gives a file's batches in order.
pub(crate) struct Pipeline<C: Chunks> {
    shared: Arc<Shared<C>>,
    /// The learning thread's own worker, unless a read could keep it waiting.
    helper: Option<Worker<C>>,
    /// The number of the chunk whose batch is to be taken next.
    next: u64,
    /// The workers to wait for at the end, so that none outlives memory that another program has lent. Those of a pipe are
    /// not among them, since it may stay open.
    threads: Vec<JoinHandle<()>>,
}

struct Shared<C> {
    input: Mutex<NumberedChunks<C>>,
    queue: Mutex<Queue>,
    batch_ready: Condvar,
    batch_free: Condvar,
}

struct NumberedChunks<C> {
    chunks: C,
    /// The number of the chunk that is to be read next.
    next: u64,
}

struct Queue {
    ready: Vec<ParsedChunk>,
    /// The batches that are not in use. No more are ever made, so memory stays flat.
    free: Vec<Batch>,
    /// Whether no further chunk is to be read.
    is_closed: bool,
}

struct ParsedChunk {
    number: u64,
    batch: Batch,
    /// What the parser said, which is `None` after the last chunk.
    parsed: Result<Option<ParseStats>, Error>,
}

struct Worker<C: Chunks> {
    parser: C::Parser,
    buffer: C::Buffer,
    hook: Option<BatchHook>,
}

impl<C: Chunks> Pipeline<C> {
    /// Starts parsing on `threads`, of which the calling thread is one.
    pub fn start(chunks: C, parser: &C::Parser, threads: usize, new_hook: NewHook) -> Self {
        let is_pipe = chunks.is_pipe();
        let chunk_count = chunks.length().map_or(usize::MAX, |length| length.div_ceil(CHUNK as u64) as usize);
        let workers = threads.min(chunk_count).saturating_sub(1).max(usize::from(is_pipe));
        let free = vec![Batch::default(); 1 + BATCHES_PER_WORKER * workers];
        let shared = Arc::new(Shared {
            input: Mutex::new(NumberedChunks { chunks, next: 0 }),
            queue: Mutex::new(Queue { ready: Vec::new(), free, is_closed: false }),
            batch_ready: Condvar::new(),
            batch_free: Condvar::new(),
        });
        let new_worker = || Worker {
            parser: parser.clone(),
            buffer: C::Buffer::default(),
            hook: new_hook.map(|new| new()),
        };
        let spawn = |_| {
            let worker = new_worker();
            let shared = Arc::clone(&shared);
            thread::Builder::new().name("parser".into()).spawn(move || worker.run(&shared)).ok()
        };
        let mut threads: Vec<_> = (0..workers).filter_map(spawn).collect();
        let helper = (!is_pipe || threads.is_empty()).then(new_worker);
        if is_pipe {
            threads.clear();
        }
        Self { shared, helper, next: 0, threads }
    }
}

impl<C: Chunks> Batches for Pipeline<C> {
    fn wait(&self, timeout: Duration) -> bool {
        if self.helper.is_some() {
            return true;
        }
        let is_missing = |queue: &mut Queue| queue.position_of(self.next).is_none();
        let waited =
            self.shared.batch_ready.wait_timeout_while(lock(&self.shared.queue), timeout, is_missing);
        let (_queue, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        !wait.timed_out()
    }

    fn next(&mut self, batch: &mut Batch) -> Result<Option<ParseStats>, Error> {
        let shared = &*self.shared;
        let mut queue = lock(&shared.queue);
        loop {
            if let Some(position) = queue.position_of(self.next) {
                let chunk = queue.ready.swap_remove(position);
                queue.free.push(std::mem::replace(batch, chunk.batch));
                if queue.free.len() >= FREE_BATCHES_TO_WAKE {
                    shared.batch_free.notify_one();
                }
                self.next += 1;
                return chunk.parsed;
            }
            if let Some(helper) = &mut self.helper
                && let Some(free) = queue.take_free()
            {
                drop(queue);
                helper.parse_chunk(shared, free);
                queue = lock(&shared.queue);
            } else {
                queue = shared.batch_ready.wait(queue).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }
}

impl<C: Chunks> Drop for Pipeline<C> {
    fn drop(&mut self) {
        lock(&self.shared.queue).is_closed = true;
        self.shared.batch_free.notify_all();
        for thread in self.threads.drain(..) {
            _ = thread.join();
        }
    }
}

impl Queue {
    fn position_of(&self, number: u64) -> Option<usize> {
        self.ready.iter().position(|chunk| chunk.number == number)
    }

    /// A batch to parse into, if there is one and a chunk is still wanted.
    fn take_free(&mut self) -> Option<Batch> {
        if self.is_closed { None } else { self.free.pop() }
    }
}

impl<C: Chunks> Worker<C> {
    fn run(mut self, shared: &Shared<C>) {
        loop {
            let must_wait = |queue: &mut Queue| queue.free.is_empty() && !queue.is_closed;
            let waited = shared.batch_free.wait_while(lock(&shared.queue), must_wait);
            let free = waited.unwrap_or_else(PoisonError::into_inner).take_free();
            let Some(free) = free else { return };
            self.parse_chunk(shared, free);
        }
    }

    fn parse_chunk(&mut self, shared: &Shared<C>, mut batch: Batch) {
        let mut input = lock(&shared.input);
        let chunk = input.chunks.read(&mut self.parser, &mut self.buffer);
        let number = input.next;
        input.next += 1;
        drop(input);

        let parsed = chunk.and_then(|chunk| C::parse(&mut self.parser, chunk, &mut batch));
        if let (Some(hook), Ok(Some(_))) = (&mut self.hook, &parsed) {
            hook(&mut batch);
        }
        let mut queue = lock(&shared.queue);
        queue.is_closed |= !matches!(parsed, Ok(Some(_)));
        queue.ready.push(ParsedChunk { number, batch, parsed });
        shared.batch_ready.notify_one();
    }
}
