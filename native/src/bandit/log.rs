//! A bandit's logs, in which a failed write never spoils a line.

use std::io::{self, ErrorKind, Write};

use leveret_core::{BanditObserver, Error, Record, Settled};

/// The logs that a bandit was given.
#[derive(Default)]
pub(super) struct Logs {
    /// Gets each decision when it is made.
    pub decided: Option<Log>,
    /// Gets each decision with its reward.
    pub settled: Option<Log>,
}

impl Logs {
    /// Flushes both logs, even if the first fails.
    pub fn flush(&mut self) -> Result<(), Error> {
        let mut result = Ok(());
        for log in [&mut self.settled, &mut self.decided].into_iter().flatten() {
            result = result.and(log.flush());
        }
        result.map_err(log_error)
    }
}

impl BanditObserver for Logs {
    fn decided(&mut self, record: &Record) -> Result<(), Error> {
        if let Some(log) = &mut self.decided {
            log.add(record, None).map_err(log_error)?;
        }
        Ok(())
    }

    fn settled(&mut self, settled: &Settled) -> Result<(), Error> {
        if let Some(log) = &mut self.settled {
            log.add(&settled.record, Some(settled.reward)).map_err(log_error)?;
        }
        Ok(())
    }
}

fn log_error(error: io::Error) -> Error {
    Error::Log(error.into())
}

/// A writer of whole lines.
pub(super) struct Log {
    writer: Box<dyn Write + Send>,
    /// Between calls, the rest of a line that a full disk has cut off. It is written before the next line.
    unwritten: Vec<u8>,
}

impl Log {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self { writer: Box::new(writer), unwritten: Vec::new() }
    }

    /// Each line is one write, so that processes can append to one file. A line of which nothing could be written is
    /// dropped.
    fn add(&mut self, record: &Record, reward: Option<f32>) -> io::Result<()> {
        self.write_pending()?;
        record.write_line(reward, &mut self.unwritten);
        self.unwritten.push(b'\n');
        let length = self.unwritten.len();
        let result = self.write_pending();
        if self.unwritten.len() == length {
            self.unwritten.clear();
        }
        result
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_pending()?;
        self.writer.flush()
    }

    /// Unlike `write_all`, it leaves exactly the bytes that an error has kept from being written.
    fn write_pending(&mut self) -> io::Result<()> {
        while !self.unwritten.is_empty() {
            match self.writer.write(&self.unwritten) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => drop(self.unwritten.drain(..count)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
