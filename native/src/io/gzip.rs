//! Reading gzip as the `gzip` command does: any number of members, and then any zeros, with which tapes and disks pad.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// It holds the member that is being read, or `None` after the last.
pub(super) struct GzipReader<R>(Option<GzDecoder<R>>);

impl<R: BufRead> GzipReader<R> {
    pub fn new(bytes: R) -> Self {
        Self(Some(GzDecoder::new(bytes)))
    }
}

impl<R: BufRead> Read for GzipReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|ended| GzDecoder::new(ended.into_inner()));
        }
        Ok(0)
    }
}

/// Returns whether anything follows them.
fn skip_zeros(bytes: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffered = bytes.fill_buf()?;
        match buffered.iter().take_while(|byte| **byte == 0).count() {
            0 => return Ok(!buffered.is_empty()),
            zeros => bytes.consume(zeros),
        }
    }
}
