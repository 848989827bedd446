//! Threads that work through a list of files.
//!
//! A thread takes a chunk from the first open file that no other is reading, or else opens the next. So one large
//! file keeps them all busy, and so do many compressed ones.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use leveret_core::format::Reader;

use crate::Error;
use crate::io::source::{Framing, Source};
use crate::util::sync::lock;

/// Whole events of one file. The text of a file's last chunk is empty.
pub(crate) struct Chunk<'a, R = Reader> {
    /// The file's position in the list, and the chunk's in the file.
    pub position: (usize, u64),
    pub lines_before: u64,
    pub text: &'a [u8],
    /// It has begun on this file.
    pub reader: &'a mut R,
}

/// Gives every chunk to one of the workers that `new_worker` makes, in no fixed order. Of several errors, it
/// returns the one that a single thread would have met.
pub(crate) fn read_all<R: Framing, W: FnMut(Chunk<R>) -> Result<(), Error>>(
    paths: &[PathBuf],
    reader: &R,
    threads: usize,
    is_cancelled: &AtomicBool,
    new_worker: impl Fn() -> W + Sync,
) -> Result<(), Error> {
    let state = Mutex::new(State { idle: BTreeMap::new(), being_read: 0, unopened: 0, failure: None });
    let files = Files { paths, reader, is_cancelled, state, changed: Condvar::new() };
    thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads the job is only slower.
            let _ =
                thread::Builder::new().name("reader".into()).spawn_scoped(scope, || files.work(new_worker()));
        }
        files.work(new_worker());
    });
    lock(&files.state).failure.take().map_or(Ok(()), |(_, error)| Err(error))
}

struct Files<'a, R> {
    paths: &'a [PathBuf],
    reader: &'a R,
    is_cancelled: &'a AtomicBool,
    state: Mutex<State<R>>,
    changed: Condvar,
}

struct State<R> {
    idle: BTreeMap<usize, Open<R>>,
    being_read: usize,
    unopened: usize,
    failure: Option<((usize, u64), Error)>,
}

struct Open<R> {
    source: Source,
    reader: R,
    chunks: u64,
    lines: u64,
}

impl<R: Framing> Files<'_, R> {
    fn work(&self, mut worker: impl FnMut(Chunk<R>) -> Result<(), Error>) {
        // The thread's own copy of a file's reader.
        let (mut buffer, mut own) = (Vec::new(), (usize::MAX, self.reader.clone()));
        while let Some((file, open)) = self.take() {
            let (number, lines_before) = open.as_ref().map_or((0, 0), |open| (open.chunks, open.lines));
            let read = self.read(file, open, &mut buffer, &mut own);
            let (text, open) = match read {
                Ok((text, open)) => (Ok(text), Some(open).filter(|_| !text.is_empty())),
                Err(error) => (Err(error), None),
            };
            self.update(|state| {
                state.being_read -= 1;
                state.idle.extend(open.map(|open| (file, open)));
            });
            let position = (file, number);
            let done =
                text.and_then(|text| worker(Chunk { position, lines_before, text, reader: &mut own.1 }));
            if let Err(error) = done {
                let error = error.after_lines(lines_before).in_file(&self.paths[file]);
                self.update(|state| {
                    if state.failure.as_ref().is_none_or(|(first, _)| position < *first) {
                        state.failure = Some((position, error));
                    }
                });
            }
        }
    }

    /// The next file to read from, which is this thread's until it is put back.
    fn take(&self) -> Option<(usize, Option<Open<R>>)> {
        let mut state = lock(&self.state);
        while !self.is_cancelled.load(Relaxed) {
            let end = state.failure.as_ref().map_or(self.paths.len(), |((file, _), _)| *file);
            let next = match state.idle.pop_first().filter(|(file, _)| *file < end) {
                Some((file, open)) => (file, Some(open)),
                None if state.unopened < end => {
                    state.unopened += 1;
                    (state.unopened - 1, None)
                }
                None if state.being_read == 0 => break,
                None => {
                    state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                    continue;
                }
            };
            state.being_read += 1;
            return Some(next);
        }
        None
    }

    fn read<'b>(
        &self,
        file: usize,
        open: Option<Open<R>>,
        buffer: &'b mut Vec<u8>,
        own: &mut (usize, R),
    ) -> Result<(&'b [u8], Open<R>), Error> {
        let mut open = match open {
            Some(open) => open,
            None => {
                let mut reader = self.reader.clone();
                Open {
                    source: Source::open(Some(&self.paths[file]), &mut reader)?,
                    reader,
                    chunks: 0,
                    lines: 0,
                }
            }
        };
        if own.0 != file {
            *own = (file, open.reader.clone());
        }
        let text = open.source.next_chunk(&open.reader, buffer)?;
        open.chunks += 1;
        open.lines += memchr::memchr_iter(b'\n', text).count() as u64;
        Ok((text, open))
    }

    fn update(&self, change: impl FnOnce(&mut State<R>)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }
}
