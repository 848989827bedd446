//! Files of decisions and files of rewards, of any size and order, joined into a log.
//!
//! One sort brings the lines of each id together, where their fates are settled. A second puts those fates back in
//! the order of the input, beside the decisions' text.

mod gather;
mod notes;
mod time;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use leveret_core::Fault;
use leveret_core::format::DecimalMark;
use leveret_core::join::{Refusal, Rules, Settlement, write_decision};

use crate::Error;
use crate::data::by_id::{ById, Place, Record, Records, Spill};
use crate::io::{Output, all_matching, threads_or_all};
use gather::Sorts;
use notes::{Note, read_claim};

/// A join of rewards to decisions. Each decision is written once, in the order of the input, with its earliest
/// reward or else the default.
///
/// ```
/// use leveret::files::{Output, RewardJoin};
///
/// let folder = tempfile::tempdir()?;
/// let [decisions, rewards, log] = ["decisions", "rewards", "log"].map(|name| folder.path().join(name));
/// std::fs::write(&decisions, r#"{"EventId":"e1","a":[2,1],"p":[0.8,0.2],"c":{"_multi":[{"a":1},{"b":1}]}}"#)?;
/// std::fs::write(&rewards, "id,reward\ne1,2.5\ne7,1\n")?;
///
/// let mut output = Output::create(&log)?;
/// let counts = RewardJoin::new([decisions], [rewards])?.run(&mut output, None)?;
/// output.commit()?;
///
/// assert_eq!((counts.joined, counts.refused_lines()), (1, 1));
/// assert!(std::fs::read_to_string(log)?.starts_with(r#"{"_label_cost":-2.5,"_label_probability":0.8,"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct RewardJoin {
    decisions: Vec<PathBuf>,
    rewards: Vec<PathBuf>,
    /// The window and the default reward.
    pub rules: Rules,
    /// Of a table of rewards. By default its first rows show it.
    pub decimal_mark: Option<DecimalMark>,
    /// Whether a line that cannot be read is refused like any other, and does not stop the join.
    pub skip_malformed: bool,
    /// The memory to stay under.
    pub spill: Spill,
    /// How many threads to read on, which never changes the result. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// What became of the lines. Each one that is not blank is written, joined or refused.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JoinCounts {
    /// The lines of decisions.
    pub decisions: u64,
    /// The lines of rewards.
    pub rewards: u64,
    /// The decisions that got one of those rewards.
    pub joined: u64,
    /// Those that kept a reward which they came with.
    pub kept: u64,
    /// Those that got the default.
    pub silent: u64,
    refused: [u64; Refusal::ALL.len()],
}

impl JoinCounts {
    /// The lines that were refused for a reason.
    pub fn refused(&self, reason: Refusal) -> u64 {
        self.refused[reason as usize]
    }

    /// The lines that were refused for any.
    pub fn refused_lines(&self) -> u64 {
        self.refused.iter().sum()
    }
}

impl RewardJoin {
    /// The files may be gzipped or in zstd. A name that is not a file's is a glob pattern.
    pub fn new(
        decisions: impl IntoIterator<Item = impl AsRef<Path>>,
        rewards: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, Error> {
        let (decisions, rewards) = (all_matching(decisions)?, all_matching(rewards)?);
        let (rules, decimal_mark, skip_malformed, spill, threads) = Default::default();
        Ok(Self { decisions, rewards, rules, decimal_mark, skip_malformed, spill, threads })
    }

    /// The files of decisions, then those of rewards.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.decisions.iter().chain(&self.rewards)
    }

    /// Writes the `log` as DSJSON. Each refused line goes to `rejects`: the reason, file, line and text, between tabs.
    pub fn run(&self, log: &mut Output, rejects: Option<&mut Output>) -> Result<JoinCounts, Error> {
        let (threads, spill) = self.spill.clone().share_with(threads_or_all(self.threads));
        let share = |quarters| ById::new(0, Spill { memory: spill.memory / 4 * quarters, ..spill.clone() });
        let sorts = Mutex::new(Sorts { by_id: share(1), by_place: share(3), decisions: 0, rewards: 0 });
        for are_rewards in [false, true] {
            self.gather(are_rewards, threads, &sorts)?;
        }
        let Sorts { by_id, mut by_place, decisions, rewards } =
            sorts.into_inner().unwrap_or_else(PoisonError::into_inner);
        if decisions == 0 {
            let error = Error::from(Fault::Structure("no decision was found").at(1));
            return Err(error.in_file(self.decisions.first().map_or(Path::new(""), |first| first)));
        }
        self.settle(by_id, &mut by_place)?;
        self.write(by_place, log, rejects).map(|counts| JoinCounts { decisions, rewards, ..counts })
    }

    fn settle(&self, mut by_id: ById, by_place: &mut ById) -> Result<(), Error> {
        let (mut settlement, mut id) = (Settlement::<(Place, Vec<u8>)>::new(self.rules), Vec::new());
        let (mut records, mut bytes) = (Records::default(), Vec::new());
        let mut note = |place, note: Note| {
            records.clear();
            records.push(Record { id: &[], place, bytes: note.write(&mut bytes) });
            by_place.add(&records)
        };
        by_id.for_each(|record| {
            if record.id != id {
                settlement
                    .finish()
                    .map_or(Ok(()), |((place, _), reward)| note(place, Note::Joined(reward)))?;
                record.id.clone_into(&mut id);
            }
            let (claim, text) = read_claim(record.bytes);
            let refused = match (record.place.file as usize) < self.decisions.len() {
                true => settlement.add_decision(claim, (record.place, Vec::new())),
                false => settlement.add_reward(claim, (record.place, text.into())),
            };
            refused.map_or(Ok(()), |(reason, (place, text))| note(place, Note::Refused(reason, &text)))
        })?;
        settlement.finish().map_or(Ok(()), |((place, _), reward)| note(place, Note::Joined(reward)))
    }

    fn write(
        &self,
        mut by_place: ById,
        log: &mut Output,
        mut rejects: Option<&mut Output>,
    ) -> Result<JoinCounts, Error> {
        let (files, mut counts) = (self.files().collect::<Vec<_>>(), JoinCounts::default());
        let (mut joined, mut refusal, mut refused_text) = (None, None, Vec::new());
        by_place.for_each(|Record { place, bytes, .. }| {
            match Note::read(bytes) {
                Note::Joined(reward) => joined = Some(reward),
                Note::Refused(reason, text) => {
                    refusal = Some(reason);
                    refused_text.extend_from_slice(text);
                }
                Note::Decision(own, fields) if refusal.is_some() => {
                    write_decision(fields, own, &mut refused_text)
                }
                Note::Decision(own, fields) => {
                    let (count, reward) = match (joined.take(), own) {
                        (Some(reward), _) => (&mut counts.joined, reward),
                        (None, Some(reward)) => (&mut counts.kept, reward),
                        (None, None) => (&mut counts.silent, self.rules.default_reward),
                    };
                    *count += 1;
                    log.write_with(|out| {
                        write_decision(fields, Some(reward), out);
                        out.push(b'\n');
                    })?;
                }
            }
            let Some(reason) = refusal.take_if(|_| !refused_text.is_empty()) else { return Ok(()) };
            counts.refused[reason as usize] += 1;
            let text =
                refused_text.drain(..).map(|byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte });
            let Some(rejects) = &mut rejects else { return Ok(()) };
            rejects.write_with(|out| {
                // A `Vec` takes any write.
                let _ = write!(
                    out,
                    "{}\t{}\t{}\t",
                    reason.name(),
                    files[place.file as usize].display(),
                    place.line
                );
                out.extend(text.chain([b'\n']));
            })
        })?;
        Ok(counts)
    }
}
