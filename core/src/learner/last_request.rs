//! A request's rows, which are kept so that a reward that follows its decision does not read them again.

use alloc::{boxed::Box, vec::Vec};

use super::{Input, Learner};
use crate::data::Batch;
use crate::format::{Parser, Tape};
use crate::util::error::{Error, Fault};

/// The request that a workspace has read last.
#[derive(Debug, Clone, Default)]
pub(super) struct LastRequest {
    /// Its tape, or nothing if `rows` may differ from what that holds.
    bytes: Vec<u8>,
    rows: Batch,
}

impl LastRequest {
    /// The rows that [`read_request`] gives. `parser` must be the same in every call.
    pub fn read(&mut self, learner: &Learner, parser: &mut Parser, request: &Tape) -> Result<&Batch, Error> {
        let is_read_alike = self.rows.notes.reading == learner.reading_of_values()
            && !learner.conventions.strings.is_in_doubt();
        if self.bytes.is_empty() || !is_same(&self.bytes, &request.bytes) || !is_read_alike {
            self.bytes.clear();
            read_request(learner, parser, &mut self.rows, request)?;
            self.bytes.extend_from_slice(&request.bytes);
        }
        Ok(&self.rows)
    }

    /// The rows, for slots to be added to them. They are not used again.
    pub fn rows_mut(&mut self) -> &mut Batch {
        self.bytes.clear();
        &mut self.rows
    }
}

/// Compares many bytes at a time, which WebAssembly's `memcmp` does not.
fn is_same(one: &[u8], other: &[u8]) -> bool {
    let (blocks, rest) = one.as_chunks();
    let (other_blocks, other_rest) = other.as_chunks();
    let is_same_block =
        |(one, other): (&[u8; 16], _)| u128::from_ne_bytes(*one) == u128::from_ne_bytes(other);
    one.len() == other.len()
        && blocks.iter().zip(other_blocks.iter().copied()).all(is_same_block)
        && rest == other_rest
}

/// Replaces the content of `batch` with a request's context, and then a row for each of its actions.
pub(super) fn read_request(
    learner: &Learner,
    parser: &mut Parser,
    batch: &mut Batch,
    request: &Tape,
) -> Result<(), Error> {
    request.check_request()?;
    Input::Values(request).read_rows(learner, parser, batch).map_err(|error| match error {
        Error::Input { line: line @ 1.., fault } => {
            Fault::InRequest { place: request.place_of(line as usize - 1, &fault), fault: Box::new(fault) }
                .at(line)
        }
        other => other,
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_request_has_its_own_rows_whatever_was_read_before() {
        let learner = Learner::new("--auto".parse().unwrap(), Level::new()).unwrap();
        let mut parser = learner.parser();
        let mut last = LastRequest::default();
        let mut random = fastrand::Rng::with_seed(1);
        let mut request = Tape::default();
        let mut expected = Batch::default();
        for _ in 0..200 {
            let context = json!({ "plan": random.choice(["pro", "max", ""]) });
            request.record_request(&context, &[random.choice(["a", "b"]).unwrap()]).unwrap();
            if random.u8(..8) == 0 {
                request.bytes.truncate(random.usize(..2));
                assert!(last.read(&learner, &mut parser, &request).is_err());
                continue;
            }
            read_request(&learner, &mut learner.parser(), &mut expected, &request).unwrap();
            let rows = last.read(&learner, &mut parser, &request).unwrap();
            assert_eq!(rows.indices(), expected.indices());
            assert_eq!(rows.rows().len(), 2);
            if random.bool() {
                last.rows_mut().end_row(&[]);
            }
        }
    }
}
