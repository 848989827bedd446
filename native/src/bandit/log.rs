//! A bandit's log, in which a failed write never spoils a line.

use std::io::{self, ErrorKind, Write};

use leveret_core::Record;

#[derive(Default)]
pub(super) struct Log {
    writer: Option<Box<dyn Write + Send>>,
    /// Between calls, the rest of a line that a full disk has cut off. The next line must not be glued to its start.
    owed: Vec<u8>,
}

impl Log {
    pub fn to(writer: impl Write + Send + 'static) -> Self {
        Self { writer: Some(Box::new(writer)), owed: Vec::new() }
    }

    /// One write for each line, so that processes can append to one file.
    pub fn add(&mut self, record: &Record, reward: Option<f32>) -> io::Result<()> {
        if self.writer.is_none() {
            return Ok(());
        }
        self.pay()?;
        record.write_line(reward, &mut self.owed);
        self.owed.push(b'\n');
        let length = self.owed.len();
        self.pay().inspect_err(|_| {
            if self.owed.len() == length {
                self.owed.clear();
            }
        })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.pay()?;
        self.writer.as_mut().map_or(Ok(()), Write::flush)
    }

    /// Unlike `write_all`, it knows after an error how far it came.
    fn pay(&mut self) -> io::Result<()> {
        while let Some(writer) = self.writer.as_mut().filter(|_| !self.owed.is_empty()) {
            match writer.write(&self.owed) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => drop(self.owed.drain(..count)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
