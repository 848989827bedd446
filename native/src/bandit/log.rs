//! A bandit's logs. A line waits in a queue until it is written whole, so a log that fails or blocks loses none, and holds
//! up no decision.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use leveret_core::{Error, IoError, Warning};

use super::worker::{Task, Worker, wake};
use crate::util::sync::lock;

/// The most bytes of lines that wait for one log.
const MAX_QUEUED: usize = 256 << 20;
/// A write that has taken this long counts as blocked.
const BLOCKED: Duration = Duration::from_millis(100);
/// How long a bandit that is dropped waits for another thread's write.
const LAST_WAIT: Duration = Duration::from_secs(5);

/// Handles to the logs that a bandit was given.
#[derive(Clone, Default)]
pub(super) struct Logs {
    /// Gets each decision when it is shown.
    pub decided: Option<Arc<Log>>,
    /// Gets each decision with its rewards.
    pub settled: Option<Arc<Log>>,
}

pub(super) struct Log {
    state: Mutex<State>,
    /// Is told when the writer is free again.
    is_free: Condvar,
    worker: Worker,
}

struct State {
    /// It is absent while a thread writes.
    writer: Option<Box<dyn Write + Send>>,
    /// When that thread started on its line.
    started: Instant,
    /// The first may be the rest of a line that a full disk has cut off.
    lines: VecDeque<Vec<u8>>,
    bytes: usize,
    /// Why the last write failed, if it did.
    failure: Option<IoError>,
    lost: u64,
}

impl Logs {
    /// Has the lines that wait written by another thread.
    pub fn write_later(&self) {
        self.iter().filter(|log| log.has_lines()).for_each(wake);
    }

    /// Writes the lines that wait, unless another thread is blocked in doing so.
    pub fn write_now(&self) {
        for log in self.iter() {
            // A failure shows in the warnings.
            let _ = log.write(BLOCKED, false);
        }
        self.write_later();
    }

    /// Writes and flushes both logs, even if the first fails.
    pub fn flush(&self) -> Result<(), Error> {
        self.iter().map(|log| log.write(Duration::MAX, true)).fold(Ok(()), Result::and).map_err(Error::Log)
    }

    /// Writes what it can, and drops the writers.
    pub fn close(&self) {
        for log in self.iter() {
            let _ = log.write(LAST_WAIT, true);
            let _writer = lock(&log.state).writer.take();
        }
    }

    pub fn add_warnings(&self, warnings: &mut Vec<Warning>) {
        for log in self.iter() {
            let state = lock(&log.state);
            let is_blocked = state.writer.is_none() && state.started.elapsed() > BLOCKED;
            let cause = state
                .failure
                .as_ref()
                .map(ToString::to_string)
                .or(is_blocked.then(|| "a write is blocked".into()));
            warnings.extend(cause.map(|cause| Warning::LogFails { cause }));
            warnings.extend((state.lost > 0).then_some(Warning::LostLines { count: state.lost }));
        }
    }

    fn iter(&self) -> impl Iterator<Item = &Arc<Log>> {
        self.decided.iter().chain(&self.settled)
    }
}

impl Log {
    pub fn new(writer: impl Write + Send + 'static) -> Arc<Self> {
        let state = State {
            writer: Some(Box::new(writer)),
            started: Instant::now(),
            lines: VecDeque::new(),
            bytes: 0,
            failure: None,
            lost: 0,
        };
        Arc::new(Self { state: Mutex::new(state), is_free: Condvar::new(), worker: Worker::default() })
    }

    /// Queues a line, which ends in its line break.
    pub fn add(&self, line: Vec<u8>) {
        let mut state = lock(&self.state);
        if state.bytes > MAX_QUEUED {
            state.lost += 1;
        } else {
            state.bytes += line.capacity();
            state.lines.push_back(line);
        }
    }

    fn has_lines(&self) -> bool {
        !lock(&self.state).lines.is_empty()
    }

    /// Writes the lines that wait now. It leaves them to another thread whose write has taken longer than `patience`.
    fn write(&self, patience: Duration, flushes: bool) -> Result<(), IoError> {
        let mut state = lock(&self.state);
        let mut writer = loop {
            if let Some(writer) = state.writer.take() {
                break writer;
            }
            let Some(wait) = patience.checked_sub(state.started.elapsed()) else { return Ok(()) };
            state = self
                .is_free
                .wait_timeout(state, wait.min(LAST_WAIT))
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        };
        let mut result = Ok(());
        for _ in 0..state.lines.len() {
            let Some(mut line) = state.lines.pop_front() else { break };
            state.started = Instant::now();
            drop(state);
            result = write_line(&mut writer, &mut line);
            state = lock(&self.state);
            if result.is_err() {
                state.lines.push_front(line);
                break;
            }
            state.bytes -= line.capacity();
        }
        if flushes && result.is_ok() {
            state.started = Instant::now();
            drop(state);
            result = writer.flush();
            state = lock(&self.state);
        }
        state.writer = Some(writer);
        state.failure = result.err().map(IoError::from);
        self.is_free.notify_all();
        state.failure.clone().map_or(Ok(()), Err)
    }
}

impl Task for Log {
    fn worker(&self) -> &Worker {
        &self.worker
    }

    fn round(&self, _: bool) {
        if self.has_lines() {
            // A failure shows in the warnings, and the next round tries again.
            let _ = self.write(BLOCKED, false);
        }
    }
}

/// A line is one write, so that processes can append to one file. Unlike `write_all`, this leaves exactly the bytes that an
/// error has kept from being written.
fn write_line(writer: &mut dyn Write, line: &mut Vec<u8>) -> io::Result<()> {
    while !line.is_empty() {
        match writer.write(line) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(count) => drop(line.drain(..count)),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
