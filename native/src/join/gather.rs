//! The join's first step: reading the files' lines into its two sorts.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use leveret_core::Fault;
use leveret_core::join::{Entry, EntryKind, EntrySummary, LineReader, ParsedLine, Refusal, Time};
use xxhash_rust::xxh3::xxh3_64;

use super::order::{Tail, TimeKey};
use super::payload::{IdPayload, PlacePayload};
use super::{JoinCounts, RewardJoin, time};
use crate::Error;
use crate::data::{ById, Chunk, Place, Record, Records, for_each_chunk};
use crate::io::source::Framing;
use crate::util::sync::lock;

/// The two sorts, and the number of lines that have been read into them.
pub(super) struct Sorts {
    /// An [`IdPayload`] for each decision and reward.
    pub by_id: ById,
    /// [`PlacePayload`]s, which sort by their [`TimeKey`] and then by place. A decision's text is long, and goes only
    /// here, where it is nearly in order already.
    pub by_place: ById,
    pub counts: JoinCounts,
    pub tail: Tail,
}

/// Which of the join's two inputs a file is.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Decisions,
    Rewards,
}

impl RewardJoin {
    /// Reads the files of one side. Those of the rewards are numbered after those of the decisions.
    pub(super) fn gather(&self, side: Side, threads: usize, sorts: &Mutex<Sorts>) -> Result<(), Error> {
        let read = |paths, first_file: usize, reader: LineReader| {
            for_each_chunk(paths, &reader, threads, &AtomicBool::new(false), || {
                let mut records = ChunkRecords::default();
                move |Chunk { position, lines_before, text, reader }: Chunk<LineReader>| {
                    let file = (first_file + position.file) as u32;
                    reader.read(text, |line| {
                        let place = Place { file, line: lines_before + line.number };
                        records.add(self, side, line, place)
                    })?;
                    records.move_to(&mut lock(sorts), side)
                }
            })
        };
        match side {
            Side::Decisions => read(&self.decisions, 0, LineReader::decisions()),
            Side::Rewards => {
                read(&self.rewards, self.decisions.len(), LineReader::rewards(self.decimal_mark))
            }
        }
    }

    /// An entry's time in seconds since 1970. Under a window it must have one, and so must a decision to be sorted.
    fn time_of(&self, entry: &Entry, side: Side) -> Result<Option<f64>, Fault> {
        const EXPECTED: &str = "a clear time, such as 2027-01-31T09:30:00Z or seconds since 1970";
        match entry.time {
            Some(Time::Number(count)) => Ok(Some(time::seconds_of_count(count))),
            Some(Time::Text(text)) => match time::seconds_of_date(text, self.window.is_some()) {
                Some(seconds) => Ok(Some(seconds)),
                None => Err(Fault::malformed(text, EXPECTED)),
            },
            None if self.sort && matches!(side, Side::Decisions) => {
                Err(Fault::Field { field: side.time_field().into(), expected: "given under --sort" })
            }
            None if self.window.is_none() => Ok(None),
            None => Err(Fault::Field { field: side.time_field().into(), expected: "given under --window" }),
        }
    }
}

/// The records that one thread has made of one chunk.
#[derive(Default)]
struct ChunkRecords {
    by_id: Records,
    by_place: Records,
    lines: u64,
    tail: Tail,
    /// The memory that each payload is written in.
    buffer: Vec<u8>,
}

impl ChunkRecords {
    fn add(&mut self, join: &RewardJoin, side: Side, line: ParsedLine, place: Place) -> Result<(), Error> {
        self.lines += 1;
        match self.add_entry(join, side, line.entry, line.text, place) {
            Ok(()) => {}
            Err(_) if join.skip_malformed => {
                let payload = PlacePayload::Refused { reason: side.malformed(), text: line.text };
                self.add_by_place(&TimeKey::default(), place, payload);
            }
            Err(fault) => return Err(fault.at(line.number)),
        }
        Ok(())
    }

    fn add_entry(
        &mut self,
        join: &RewardJoin,
        side: Side,
        entry: Result<Entry, Fault>,
        text: &[u8],
        place: Place,
    ) -> Result<(), Fault> {
        let entry = entry?;
        if entry.kind == EntryKind::Other {
            let payload = PlacePayload::Refused { reason: Refusal::NotADecision, text };
            self.add_by_place(&TimeKey::default(), place, payload);
            return Ok(());
        }
        let time = join.time_of(&entry, side)?;
        let content_hash = xxh3_64(entry.fields);
        let summary = EntrySummary {
            time,
            reward: entry.reward,
            content_hash,
            serial_hash: xxh3_64(entry.serial),
            slot: entry.slot.max(entry.outcomes.len() as u32),
            kind: entry.kind,
        };
        let payload = match side {
            Side::Decisions => {
                let key = join.key(time, entry.id);
                if let Some(time) = time.filter(|_| join.sort) {
                    let is_silent = entry
                        .reward
                        .is_none_or(|reward| reward == join.default_reward * summary.slot.max(1) as f32);
                    self.tail.merge(Tail::of(time, &key, is_silent));
                }
                self.add_by_place(
                    &key,
                    place,
                    PlacePayload::Decision {
                        reward: entry.reward,
                        outcomes: entry.outcomes.into(),
                        fields: entry.fields,
                    },
                );
                IdPayload { entry: summary, text: &[] }
            }
            Side::Rewards => IdPayload { entry: summary, text },
        };
        self.by_id.push(Record { id: entry.id, place, bytes: payload.write(&mut self.buffer) });
        Ok(())
    }

    fn add_by_place(&mut self, key: &TimeKey, place: Place, payload: PlacePayload) {
        self.by_place.push(Record { id: &key.0, place, bytes: payload.write(&mut self.buffer) });
    }

    /// Adds the records to the sorts, and makes ready for the next chunk.
    fn move_to(&mut self, sorts: &mut Sorts, side: Side) -> Result<(), Error> {
        match side {
            Side::Decisions => sorts.counts.decisions += self.lines,
            Side::Rewards => sorts.counts.rewards += self.lines,
        }
        sorts.by_id.add(&self.by_id)?;
        sorts.by_place.add(&self.by_place)?;
        sorts.tail.merge(std::mem::take(&mut self.tail));
        self.by_id.clear();
        self.by_place.clear();
        self.lines = 0;
        Ok(())
    }
}

impl Side {
    /// What a line calls its time.
    fn time_field(self) -> &'static str {
        match self {
            Self::Decisions => "Timestamp",
            Self::Rewards => "time",
        }
    }

    /// The reason to refuse a line that cannot be read.
    fn malformed(self) -> Refusal {
        match self {
            Self::Decisions => Refusal::MalformedDecision,
            Self::Rewards => Refusal::MalformedReward,
        }
    }
}

impl Framing for LineReader {
    fn is_csv(&self) -> bool {
        self.is_csv()
    }

    fn begin(&mut self, start: &[u8], is_whole: bool) -> Result<Option<usize>, Error> {
        self.begin(start, is_whole)
    }

    fn whole_events(&self, text: &[u8], searched: usize) -> Result<usize, Fault> {
        self.whole_lines(text, searched)
    }
}
