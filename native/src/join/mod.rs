//! Files of decisions and files of rewards, of any size and order, joined into a log.
//!
//! One sort brings the lines of each id together, where rewards are matched to decisions. A second puts the results
//! back in the order of the input or of time, beside the decisions' text.

mod counts;
mod gather;
mod matching;
mod order;
mod payload;
mod time;
mod writer;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use leveret_core::format::DecimalMark;
use leveret_core::{Fault, RewardRule};

pub use counts::JoinCounts;
pub use order::is_unsorted_bandit_log;
pub(crate) use order::longest_lag;

use crate::Error;
use crate::data::{ById, Spill};
use crate::io::{Output, all_matching, threads_or_all};
use gather::{Side, Sorts};
use order::{Tail, TimeKey};
use writer::{JoinWriter, MatchResult};

/// A join of rewards to decisions. Each decision is written once, in the order of the input, with its
/// rewards or else the default.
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
    /// How many seconds a decision waits for its reward. By default there is no limit.
    pub window: Option<f64>,
    /// The time up to which the rewards are known, in seconds since 1970. Decisions whose `window` ends later are refused
    /// as unfinished, with their rewards. By default none is.
    pub as_of: Option<f64>,
    /// The reward of a decision that gets none. By default it is 0.
    pub default_reward: f32,
    /// How the rewards of a decision combine, or of each of its slots. By default only the earliest counts.
    pub combine: RewardRule,
    /// Whether to write the decisions in the order of their times, which a [`Bandit`](crate::Bandit)'s log must be in to
    /// be learned. Those after the last silence are refused, but no more than a `window` of them.
    pub sort: bool,
    /// The decimal mark of a table of rewards. By default its first rows show it.
    pub decimal_mark: Option<DecimalMark>,
    /// Whether a line that cannot be read is refused like any other, and does not stop the join.
    pub skip_malformed: bool,
    /// The memory to stay under, and the folder to spill to.
    pub spill: Spill,
    /// How many threads to read on, which never changes the result. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl RewardJoin {
    /// A join of these files, which may be gzipped or in zstd. A name that is not a file's is a glob pattern.
    pub fn new(
        decisions: impl IntoIterator<Item = impl AsRef<Path>>,
        rewards: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, Error> {
        Ok(Self {
            decisions: all_matching(decisions)?,
            rewards: all_matching(rewards)?,
            window: None,
            as_of: None,
            default_reward: 0.0,
            combine: RewardRule::First,
            sort: false,
            decimal_mark: None,
            skip_malformed: false,
            spill: Spill::default(),
            threads: None,
        })
    }

    /// The seconds since 1970 of a time that is spelled as those of rewards may be.
    pub fn parse_time(text: &str) -> Option<f64> {
        let count = text.parse().ok().filter(|count: &f64| count.is_finite());
        count.map(time::seconds_of_count).or_else(|| time::seconds_of_date(text.as_bytes(), false))
    }

    /// The files of decisions, then those of rewards.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.decisions.iter().chain(&self.rewards)
    }

    /// Writes the `log` as DSJSON. Each refused line goes to `rejects`: the reason, file, line and text, between tabs.
    pub fn run(&self, log: &mut Output, rejects: Option<&mut Output>) -> Result<JoinCounts, Error> {
        let Sorts { by_id, mut by_place, mut counts, tail } = self.read_files()?;
        if counts.decisions == 0 {
            let first_file = self.decisions.first().map_or(Path::new(""), PathBuf::as_path);
            return Err(Error::content(first_file, Fault::Structure("no decision was found")));
        }
        self.match_rewards(by_id, &mut by_place, &mut counts)?;
        let mut writer = JoinWriter {
            log,
            rejects,
            files: self.files().collect(),
            default_reward: self.default_reward,
            cut: tail.cut(self.window),
            counts,
            next_decision: MatchResult::Unmatched,
        };
        by_place.for_each(|record| writer.add(record))?;
        Ok(writer.counts)
    }

    /// What a line of the output is sorted by, before its place.
    fn key(&self, time: Option<f64>, id: &[u8]) -> TimeKey {
        time.filter(|_| self.sort).map_or_else(TimeKey::default, |time| TimeKey::new(time, id))
    }

    fn read_files(&self) -> Result<Sorts, Error> {
        let threads = self.spill.affordable_threads(threads_or_all(self.threads));
        let spill = self.spill.without_threads(threads);
        // The decisions' text is most of the input, and only the sort by place holds it.
        let quarter = spill.memory / 4;
        let sorts = Mutex::new(Sorts {
            by_id: ById::new(0, Spill { memory: quarter, ..spill.clone() }),
            by_place: ById::ascending(Spill { memory: 3 * quarter, ..spill }),
            counts: JoinCounts { expects_rewards: !self.rewards.is_empty(), ..JoinCounts::default() },
            tail: Tail::default(),
        });
        self.gather(Side::Decisions, threads, &sorts)?;
        self.gather(Side::Rewards, threads, &sorts)?;
        Ok(sorts.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
