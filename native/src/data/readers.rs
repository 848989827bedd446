//! Threads that work through a list of files.
//!
//! A thread takes a chunk from the first open file that no other is reading, or else opens the next. So one large
//! file keeps them all busy, and so do many compressed ones.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use leveret_core::format::TextReader;

use crate::Error;
use crate::io::source::{Framing, TextInput};
use crate::util::sync::lock;

/// Whole events of one file. The text of a file's last chunk is empty.
pub(crate) struct Chunk<'a, R = TextReader> {
    pub position: ChunkPosition,
    /// The number of the file's lines that come before `text`.
    pub lines_before: u64,
    pub text: &'a [u8],
    /// This thread's own reader, which has begun on the file.
    pub reader: &'a mut R,
}

/// Where a chunk is. Positions compare in the order in which a single thread would read them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ChunkPosition {
    /// The file's position in the list.
    pub file: usize,
    /// The chunk's position in the file.
    pub chunk: u64,
}

/// Gives every chunk of the files to a worker, in no fixed order. Each thread has a worker of its own, which
/// `new_worker` makes. Of several errors, it returns the one that a single thread would have met.
pub(crate) fn for_each_chunk<R: Framing, W: FnMut(Chunk<R>) -> Result<(), Error>>(
    paths: &[PathBuf],
    reader: &R,
    threads: usize,
    is_cancelled: &AtomicBool,
    new_worker: impl Fn() -> W + Sync,
) -> Result<(), Error> {
    let state = Mutex::new(State { idle: BTreeMap::new(), being_read: 0, next_unopened: 0, failure: None });
    let files = SharedFiles { paths, reader, is_cancelled, state, changed: Condvar::new() };
    thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads the job is only slower.
            let _ =
                thread::Builder::new().name("reader".into()).spawn_scoped(scope, || files.work(new_worker()));
        }
        files.work(new_worker());
    });
    match lock(&files.state).failure.take() {
        Some(failure) => Err(failure.error),
        None => Ok(()),
    }
}

/// The list of files, as all the threads see it.
struct SharedFiles<'a, R> {
    paths: &'a [PathBuf],
    /// A reader that has not begun. Each file gets a copy.
    reader: &'a R,
    is_cancelled: &'a AtomicBool,
    state: Mutex<State<R>>,
    changed: Condvar,
}

struct State<R> {
    /// The open files that no thread is reading, by their position in the list.
    idle: BTreeMap<usize, OpenFile<R>>,
    /// The number of files that a thread has claimed.
    being_read: usize,
    next_unopened: usize,
    /// The earliest failure so far.
    failure: Option<Failure>,
}

struct OpenFile<R> {
    source: TextInput,
    /// A reader that has begun on this file.
    reader: R,
    chunks_read: u64,
    lines_read: u64,
}

/// A file that only one thread may read until it is released.
struct ClaimedFile<R> {
    /// The file's position in the list.
    index: usize,
    /// `None` if it is yet to be opened, or is over.
    open: Option<OpenFile<R>>,
}

/// A thread's own copy of a file's reader, with which it parses while another thread reads on.
struct OwnReader<R> {
    /// The position of the file that it has begun on.
    file: Option<usize>,
    reader: R,
}

struct Failure {
    position: ChunkPosition,
    error: Error,
}

impl<R: Framing> SharedFiles<'_, R> {
    /// One thread's loop.
    fn work(&self, mut worker: impl FnMut(Chunk<R>) -> Result<(), Error>) {
        let mut buffer = Vec::new();
        let mut own = OwnReader { file: None, reader: self.reader.clone() };
        while let Some(mut file) = self.claim() {
            let chunk = file.open.as_ref().map_or(0, |open| open.chunks_read);
            let position = ChunkPosition { file: file.index, chunk };
            let lines_before = file.open.as_ref().map_or(0, |open| open.lines_read);
            let text = self.read_chunk(&mut file, &mut buffer, &mut own);
            self.release(file);

            let result =
                text.and_then(|text| worker(Chunk { position, lines_before, text, reader: &mut own.reader }));
            if let Err(error) = result {
                let error = error.after_lines(lines_before).in_file(&self.paths[position.file]);
                self.report(Failure { position, error });
            }
        }
    }

    /// Waits for a file to read from. `None` means that the work is over.
    fn claim(&self) -> Option<ClaimedFile<R>> {
        let mut state = lock(&self.state);
        while !self.is_cancelled.load(Relaxed) {
            // After a failure, only the files before it can still have an earlier one.
            let end = state.failure.as_ref().map_or(self.paths.len(), |failure| failure.position.file);
            if let Some((index, open)) = state.idle.pop_first()
                && index < end
            {
                state.being_read += 1;
                return Some(ClaimedFile { index, open: Some(open) });
            }
            let index = state.next_unopened;
            if index < end {
                state.next_unopened += 1;
                state.being_read += 1;
                return Some(ClaimedFile { index, open: None });
            }
            if state.being_read == 0 {
                break;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Reads a file's next chunk, and opens the file first if need be. It is closed at its end, or on an error.
    fn read_chunk<'b>(
        &self,
        file: &mut ClaimedFile<R>,
        buffer: &'b mut Vec<u8>,
        own: &mut OwnReader<R>,
    ) -> Result<&'b [u8], Error> {
        let mut open = match file.open.take() {
            Some(open) => open,
            None => {
                let mut reader = self.reader.clone();
                let source = TextInput::open(Some(&self.paths[file.index]), &mut reader)?;
                OpenFile { source, reader, chunks_read: 0, lines_read: 0 }
            }
        };
        if own.file != Some(file.index) {
            *own = OwnReader { file: Some(file.index), reader: open.reader.clone() };
        }
        let text = open.source.next_chunk(&open.reader, buffer)?;
        open.chunks_read += 1;
        open.lines_read += open.reader.count_lines(text);
        if !text.is_empty() {
            file.open = Some(open);
        }
        Ok(text)
    }

    fn release(&self, file: ClaimedFile<R>) {
        self.update(|state| {
            state.being_read -= 1;
            if let Some(open) = file.open {
                state.idle.insert(file.index, open);
            }
        });
    }

    fn report(&self, failure: Failure) {
        self.update(|state| {
            if state.failure.as_ref().is_none_or(|earliest| failure.position < earliest.position) {
                state.failure = Some(failure);
            }
        });
    }

    fn update(&self, change: impl FnOnce(&mut State<R>)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }
}
