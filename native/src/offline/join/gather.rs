//! The files' lines, into the two sorts.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use leveret_core::Fault;
use leveret_core::join::{Claim, Entry, Line, LineReader, Refusal, Time};
use xxhash_rust::xxh3::xxh3_64;

use super::notes::{Note, write_claim};
use super::{RewardJoin, time};
use crate::Error;
use crate::data::by_id::{ById, Place, Record, Records};
use crate::data::{Chunk, read_all};
use crate::io::source::Framing;
use crate::util::sync::lock;

/// A decision's text is long, and goes only into the sort by place, where it is nearly in order already.
pub(super) struct Sorts {
    pub by_id: ById,
    /// Its records all have the empty id.
    pub by_place: ById,
    pub decisions: u64,
    pub rewards: u64,
}

impl Framing for LineReader {
    fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        self.begin(start, is_whole)
    }

    fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        self.whole_lines(text, searched)
    }
}

impl RewardJoin {
    /// Reads the decisions or the rewards, whose files are numbered after the decisions'.
    pub(super) fn gather(
        &self,
        are_rewards: bool,
        threads: usize,
        sorts: &Mutex<Sorts>,
    ) -> Result<(), Error> {
        let (paths, first_file, reader): (&[PathBuf], _, _) = match are_rewards {
            false => (&self.decisions, 0, LineReader::decisions()),
            true => (&self.rewards, self.decisions.len(), LineReader::rewards(self.decimal_mark)),
        };
        read_all(paths, &reader, threads, &AtomicBool::new(false), || {
            let mut piece = Piece::default();
            move |Chunk { position: (file, _), lines_before, text, reader }: Chunk<LineReader>| {
                let mut lines = 0;
                reader.read(text, |line| {
                    let place = Place { file: (first_file + file) as u32, line: lines_before + line.number };
                    lines += 1;
                    piece.add(self, are_rewards, line, place)
                })?;
                let sorts = &mut *lock(sorts);
                *if are_rewards { &mut sorts.rewards } else { &mut sorts.decisions } += lines;
                sorts.by_id.add(&piece.by_id)?;
                sorts.by_place.add(&piece.by_place)?;
                piece.by_id.clear();
                piece.by_place.clear();
                Ok(())
            }
        })
    }

    fn seconds_of(&self, entry: &Entry, field: &str) -> Result<Option<f64>, Fault> {
        const EXPECTED: &str = "a clear time, such as 2027-01-31T09:30:00Z or seconds since 1970";
        let has_window = self.rules.window.is_some();
        match entry.time.map(|written| (written, time::seconds(written, has_window))) {
            None if has_window => Err(Fault::Field { field: field.into(), expected: "given under --window" }),
            Some((Time::Text(text), None)) => Err(Fault::malformed(text, EXPECTED)),
            read => Ok(read.and_then(|(_, seconds)| seconds)),
        }
    }
}

/// One thread's records, from one chunk.
#[derive(Default)]
struct Piece {
    by_id: Records,
    by_place: Records,
    bytes: Vec<u8>,
}

impl Piece {
    fn add(&mut self, join: &RewardJoin, is_reward: bool, line: Line, place: Place) -> Result<(), Error> {
        let (time_field, malformed) = if is_reward {
            ("time", Refusal::MalformedReward)
        } else {
            ("Timestamp", Refusal::MalformedDecision)
        };
        let note = match line.entry.and_then(|entry| Ok((entry, join.seconds_of(&entry, time_field)?))) {
            Ok((entry, time)) => {
                let claim = Claim { time, reward: entry.reward, content: xxh3_64(entry.fields) };
                write_claim(claim, if is_reward { line.text } else { &[] }, &mut self.bytes);
                self.by_id.push(Record { id: entry.id, place, bytes: &self.bytes });
                (!is_reward).then_some(Note::Decision(entry.reward, entry.fields))
            }
            Err(_) if join.skip_malformed => Some(Note::Refused(malformed, line.text)),
            Err(fault) => return Err(fault.at(line.number).into()),
        };
        if let Some(note) = note {
            self.by_place.push(Record { id: &[], place, bytes: note.write(&mut self.bytes) });
        }
        Ok(())
    }
}
