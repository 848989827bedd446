//! The order of the decisions' times: sorting a log into it, and telling that a bandit's log is not in it.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use leveret_core::DecisionId;
use leveret_core::join::{LineReader, Time};
use memchr::memmem::Finder;

use super::time::seconds_of_date;
use crate::Error;
use crate::io::source::{CHUNK, TextInput};

/// The bytes of a log that are searched for a decision that is out of order.
const SEARCHED_BYTES: u64 = 64 << 20;
/// The milliseconds by which processes that append to one log may overtake each other.
const SLACK: u64 = 1000;

/// Bytes that sort by time, and then by id. The empty key comes first.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TimeKey(pub Vec<u8>);

/// Where a log's silences end.
///
/// A running bandit has logged the rewards of its last window, and not yet the silences. So a sorted log would end with
/// a run of rewards, unless it is cut.
#[derive(Debug, Default)]
pub(super) struct Tail {
    /// The last decision that came with no reward, or with the default.
    last_silence: Option<TimeKey>,
    /// The time of the last decision.
    newest: Option<f64>,
}

impl TimeKey {
    pub fn new(seconds: f64, id: &[u8]) -> Self {
        let microseconds = (seconds * 1e6).round() as i64;
        // With its sign flipped, an integer sorts as its bytes do.
        Self([&(microseconds ^ i64::MIN).to_be_bytes(), id].concat())
    }
}

impl Tail {
    /// The tail of a log of one decision.
    pub fn of(time: f64, key: &TimeKey, is_silent: bool) -> Self {
        Self { last_silence: is_silent.then(|| key.clone()), newest: Some(time) }
    }

    pub fn merge(&mut self, other: Self) {
        self.last_silence = self.last_silence.take().max(other.last_silence);
        if other.newest > self.newest {
            self.newest = other.newest;
        }
    }

    /// The key after which decisions are left out, if any. One that is a `window` older than the newest always stays.
    pub fn cut(self, window: Option<f64>) -> Option<TimeKey> {
        let window_start = self.newest? - window.unwrap_or(f64::INFINITY);
        Some(self.last_silence?.max(TimeKey::new(window_start, &[])))
    }
}

/// Whether a file is a bandit's log in which, near the start, a decision follows one that was made well after it.
/// A pipe is not read.
pub fn is_unsorted_bandit_log(path: &Path) -> bool {
    find_lag(path, Search::First).is_some()
}

/// If [`is_unsorted_bandit_log`], the most seconds by which a decision is older than one before it. That is about the
/// bandit's window, once a silence has been logged.
pub(crate) fn longest_lag(path: &Path) -> Option<f64> {
    find_lag(path, Search::Longest).map(|lag| lag as f64 / 1e3)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    First,
    Longest,
}

/// The milliseconds by which a decision of a bandit's log is older than one before it.
fn find_lag(path: &Path, search: Search) -> Option<u64> {
    let text = path.is_file().then(|| TextInput::text_of(Some(path)))?.ok()?;
    let mut text = BufReader::with_capacity(CHUNK, text.take(SEARCHED_BYTES));
    let [decision_id, event_id, context] =
        [r#""DecisionId":""#, r#""EventId":""#, r#","c":"#].map(Finder::new);
    let mut line = Vec::new();
    let mut newest: u64 = 0;
    let mut longest = None;
    while text.read_until(b'\n', &mut line).is_ok()
        && let head = &line[..context.find(&line).unwrap_or(line.len())]
        && let named_id = id_after(&decision_id, head)
        && let Some(id) = named_id.or_else(|| id_after(&event_id, &line))
    {
        let lag = newest.saturating_sub(id.time());
        let is_longest = lag > longest.unwrap_or(SLACK);
        // Checking the first line saves searching another logger's log whose ids rise.
        if (newest == 0 || is_longest) && named_id.is_none() && !has_timestamp_of(id, &line) {
            return None;
        }
        if is_longest {
            longest = Some(lag);
            if search == Search::First {
                break;
            }
            text.get_mut().set_limit(u64::MAX);
        }
        newest = newest.max(id.time());
        line.clear();
    }
    longest
}

fn id_after(field: &Finder, line: &[u8]) -> Option<DecisionId> {
    let value = &line[field.find(line)? + field.needle().len()..];
    DecisionId::parse(std::str::from_utf8(&value[..memchr::memchr(b'"', value)?]).ok()?)
}

/// Other loggers' ids may look like a bandit's, but they do not start with the line's time.
fn has_timestamp_of(id: DecisionId, line: &[u8]) -> bool {
    let mut seconds = None;
    let read = LineReader::decisions().read(line, |line| {
        if let Ok(Some(Time::Text(text))) = line.entry.map(|entry| entry.time) {
            seconds = seconds_of_date(text, true);
        }
        Ok::<(), Error>(())
    });
    read.is_ok() && seconds.is_some_and(|seconds| (seconds * 1e3).round() as u64 == id.time())
}
