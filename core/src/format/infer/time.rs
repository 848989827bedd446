//! Dates and times, as programs and spreadsheets write them.
//!
//! ```text
//! 2024-01-31T13:05:00.5+01:00    31.01.2024 13:05    1/31/24 1:05 PM    Wed, 31 Jan 2024 13:05:00 GMT    13:05
//! ```

use core::ops::{Range, RangeInclusive};

use crate::config::Config;

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const YEARS: RangeInclusive<u32> = 1800..=2199;
/// A year of two digits is in this century if it is below this, and otherwise in the last.
const CENTURY_PIVOT: u32 = 69;
/// The seconds since 1970 that a number is taken for a time in: from 2001 to 2049.
const TIMESTAMPS: Range<f64> = 1e9..2.5e9;
/// A spreadsheet counts days from the end of 1899. These are from 1970 to 2049.
const SERIAL_OF_1970: f64 = 25_569.0;
const SERIALS: Range<f64> = SERIAL_OF_1970..54_789.0;
const MAX_LENGTH: usize = 100;
const MONTHS: &[u8] =
    b"january february march april may june july august september october november december";
const WEEKDAYS: &[u8] = b"monday tuesday wednesday thursday friday saturday sunday";

/// Which comes first in a date such as `01/02/2024`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// A date, a time of day, or both, on the clock that it was written by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::format) struct Time {
    /// The days since 1970.
    day: Option<i64>,
    /// The milliseconds since midnight.
    clock: Option<i64>,
    /// The milliseconds by which the clock is ahead of UTC.
    offset: i64,
    /// Whether it has a date that is another day under each [`DateOrder`], so that `day` is not known.
    pub is_ambiguous: bool,
    /// The only order under which its date exists, if it needs one.
    pub implied_order: Option<DateOrder>,
}

/// One of the three parts of a date.
#[derive(Clone, Copy)]
enum DatePart {
    Number { value: u32, digits: usize },
    Month(u32),
}

/// The text that has yet to be read.
struct Scanner<'a>(&'a [u8]);

impl DateOrder {
    /// The order that the flags give.
    pub fn of(config: &Config) -> Option<Self> {
        config.day_first.then_some(Self::DayFirst).or(config.month_first.then_some(Self::MonthFirst))
    }
}

impl Time {
    /// The time in UTC that a number of seconds, milliseconds, microseconds or nanoseconds since 1970 may stand for.
    #[inline]
    pub fn of_timestamp(number: f64) -> Option<Self> {
        if number < TIMESTAMPS.start {
            return None;
        }
        let seconds = [1.0, 1e3, 1e6, 1e9].map(|per_second| number / per_second);
        let milliseconds = 1000 * seconds.into_iter().find(|seconds| TIMESTAMPS.contains(seconds))? as i64;
        Some(Self { day: Some(milliseconds / DAY), clock: Some(milliseconds % DAY), ..Self::default() })
    }

    /// The time that a spreadsheet's serial number may stand for. Its fraction is the time of day.
    pub fn of_serial(number: f64) -> Option<Self> {
        let seconds =
            SERIALS.contains(&number).then_some(((number - SERIAL_OF_1970) * 86_400.0 + 0.5) as i64)?;
        let clock = Some(1000 * seconds % DAY).filter(|clock| *clock > 0);
        Some(Self { day: Some(1000 * seconds / DAY), clock, ..Self::default() })
    }

    /// Reads all of `text`. A time without an offset is in UTC.
    pub fn parse(text: &[u8], order: Option<DateOrder>) -> Option<Self> {
        if text.len() > MAX_LENGTH {
            return None;
        }
        let mut scanner = Scanner(text);
        let mut time = Self::default();
        if !matches!(text, [_, b':', ..] | [_, _, b':', ..]) {
            time.read_date(&mut scanner, order)?;
            if scanner.0.is_empty() {
                return Some(time);
            }
            scanner.skip(b"T ,_");
            scanner.take(b"at ");
        }
        time.clock = Some(scanner.clock()?);
        time.offset = scanner.offset()?;
        // The name of a zone may follow its offset.
        scanner.skip(b" ");
        let is_zone_name = scanner.0.len() <= 5 && scanner.0.iter().all(u8::is_ascii_uppercase);
        (is_zone_name || matches!(scanner.0, [b'(', .., b')'] | [b'[', .., b']'])).then_some(time)
    }

    /// The milliseconds since 1970, if the day is known.
    pub fn timestamp(self) -> Option<f64> {
        Some((self.day? * DAY + self.clock.unwrap_or(0) - self.offset) as f64)
    }

    pub fn hour(self) -> Option<u32> {
        Some((self.clock? / HOUR) as u32)
    }

    /// The day of the week, from 0 for Monday.
    pub fn weekday(self) -> Option<u32> {
        // 1970 began on a Thursday.
        Some((self.day? + 3).rem_euclid(7) as u32)
    }

    /// The number of the period of four weeks that it is in, which tells an old account from a new one.
    pub fn period(self) -> Option<u32> {
        Some(self.day?.div_euclid(28) as u32)
    }

    fn read_date(&mut self, scanner: &mut Scanner, order: Option<DateOrder>) -> Option<()> {
        use DatePart::{Month, Number};
        if scanner.name(WEEKDAYS).is_some() {
            scanner.skip(b", ");
        }
        let first = scanner.date_part()?;
        let separator = scanner.skip(b"-/., ");
        let second = scanner.date_part()?;
        let second_separator = scanner.skip(b"-/., ");
        let Number { value: last, digits } = scanner.date_part()? else { return None };
        let year = match digits {
            2 => last + if last < CENTURY_PIVOT { 2000 } else { 1900 },
            _ => last,
        };
        self.day = match (first, second) {
            (Number { value: year, digits: 4 }, Month(month)) => Some(day_number(year, month, last)?),
            (Number { value: day, .. }, Month(month)) | (Month(month), Number { value: day, .. }) => {
                Some(day_number(year, month, day)?)
            }
            _ if separator != second_separator || !matches!(separator, b"-" | b"/" | b".") => return None,
            (Number { value: year, digits: 4 }, Number { value: month, .. }) => {
                Some(day_number(year, month, last)?)
            }
            // `1.2.24` is more likely a version, and `1-2-24` a part's number.
            _ if digits != 4 && separator != b"/" => return None,
            (Number { value: first, .. }, Number { value: second, .. }) => {
                let order = order.or((separator == b".").then_some(DateOrder::DayFirst));
                self.pick_day(day_number(year, second, first), day_number(year, first, second), order)?
            }
            (Month(_), Month(_)) => return None,
        };
        Some(())
    }

    /// Chooses between the days that a date is under each order. It gives `None` if it is no date, and `Some(None)` if
    /// it is ambiguous.
    fn pick_day(
        &mut self,
        day_first: Option<i64>,
        month_first: Option<i64>,
        order: Option<DateOrder>,
    ) -> Option<Option<i64>> {
        match (day_first, month_first, order) {
            (None, None, _) => return None,
            (Some(_), None, _) => self.implied_order = Some(DateOrder::DayFirst),
            (None, Some(_), _) => self.implied_order = Some(DateOrder::MonthFirst),
            (.., None) => self.is_ambiguous = day_first != month_first,
            _ => {}
        }
        Some(match self.implied_order.or(order) {
            _ if self.is_ambiguous => None,
            Some(DateOrder::MonthFirst) => month_first,
            _ => day_first,
        })
    }
}

impl<'a> Scanner<'a> {
    /// Reads the bytes that pass a test.
    fn run(&mut self, passes: &dyn Fn(&u8) -> bool) -> &'a [u8] {
        let (run, rest) = self.0.split_at(self.0.iter().take_while(|byte| passes(byte)).count());
        self.0 = rest;
        run
    }

    /// Reads any number of these bytes.
    fn skip(&mut self, bytes: &[u8]) -> &'a [u8] {
        self.run(&|byte| bytes.contains(byte))
    }

    /// Reads `word` in any letter case, and returns whether it was there.
    fn take(&mut self, word: &[u8]) -> bool {
        let Some((start, rest)) = self.0.split_at_checked(word.len()) else { return false };
        let is_there = start.eq_ignore_ascii_case(word);
        if is_there {
            self.0 = rest;
        }
        is_there
    }

    /// Reads a number that has so many digits.
    fn number(&mut self, lengths: RangeInclusive<usize>) -> Option<u32> {
        let digits = self.run(&u8::is_ascii_digit);
        lengths.contains(&digits.len()).then(|| value_of(digits))
    }

    /// Reads one of `names`, or three or more of its first letters, and returns its number from 1.
    fn name(&mut self, names: &[u8]) -> Option<u32> {
        let mut after = Scanner(self.0);
        let word = after.run(&u8::is_ascii_alphabetic);
        let is_start = |name: &[u8]| word.len() >= 3 && Scanner(name).take(word);
        let position = names.split(|byte| *byte == b' ').position(is_start)?;
        *self = after;
        Some(position as u32 + 1)
    }

    fn date_part(&mut self) -> Option<DatePart> {
        if !self.0.first()?.is_ascii_digit() {
            return self.name(MONTHS).map(DatePart::Month);
        }
        let length = self.0.len();
        let value = self.number(1..=4)?;
        Some(DatePart::Number { value, digits: length - self.0.len() })
    }

    /// Reads a time of day, as milliseconds.
    fn clock(&mut self) -> Option<i64> {
        let mut hour = self.number(1..=2)?;
        let minute = self.take(b":").then(|| self.number(2..=2))??;
        let second = if self.take(b":") { self.number(2..=2)? } else { 0 };
        let mut milliseconds = *b"000";
        if self.take(b".") || self.take(b",") {
            for (place, digit) in milliseconds.iter_mut().zip(self.run(&u8::is_ascii_digit)) {
                *place = *digit;
            }
        }
        // Browsers put a narrow no-break space before `PM`.
        self.take("\u{202f}".as_bytes());
        self.skip(b" ");
        if self.take(b"am") {
            hour %= 12;
        } else if self.take(b"pm") {
            hour = hour % 12 + 12;
        }
        let within_minute = i64::from(1000 * second + value_of(&milliseconds));
        (hour < 24 && minute < 60 && second < 60)
            .then_some(i64::from(hour) * HOUR + i64::from(minute) * MINUTE + within_minute)
    }

    /// Reads an offset from UTC, if there is one, as milliseconds.
    fn offset(&mut self) -> Option<i64> {
        self.skip(b" ");
        let _ = self.take(b"z") || self.take(b"gmt") || self.take(b"utc");
        let sign = match self.skip(b"+-") {
            b"" => return Some(0),
            b"+" => 1,
            b"-" => -1,
            _ => return None,
        };
        let digits = self.run(&u8::is_ascii_digit);
        let (hours, minutes) = match digits.len() {
            1 | 2 if self.take(b":") => (value_of(digits), self.number(2..=2)?),
            1 | 2 => (value_of(digits), 0),
            4 => (value_of(digits) / 100, value_of(digits) % 100),
            _ => return None,
        };
        (hours <= 14 && minutes < 60)
            .then_some(sign * (i64::from(hours) * HOUR + i64::from(minutes) * MINUTE))
    }
}

/// The value of up to nine digits.
fn value_of(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |value, digit| 10 * value + u32::from(digit - b'0'))
}

/// The days from the start of 1970 to a date, if it exists.
fn day_number(year: u32, month: u32, day: u32) -> Option<i64> {
    const DAYS_BEFORE_1970: i64 = 719_162;
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let lengths = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let (length, earlier_months) = lengths.get(..month as usize)?.split_last()?;
    if !YEARS.contains(&year) || !(1..=*length).contains(&day) {
        return None;
    }
    let past = year - 1;
    let days = 365 * past + past / 4 - past / 100 + past / 400 + earlier_months.iter().sum::<u32>() + day - 1;
    Some(i64::from(days) - DAYS_BEFORE_1970)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 2024-01-31T13:05:00Z, which was a Wednesday.
    const INSTANT: f64 = 1_706_706_300_000.0;

    fn parse(text: &str) -> Option<Time> {
        Time::parse(text.as_bytes(), None)
    }

    #[test]
    fn every_spelling_of_a_time_is_that_time() {
        let spellings = [
            "2024-01-31T13:05:00.000Z",
            "2024-01-31T13:05:00.000400+00:00",
            "2024-01-31 13:05",
            "2024-01-31 13:05:00+00",
            "2024-01-31 13:05:00 +0000 UTC",
            "2024/1/31 13:05:00",
            "31.01.2024 13:05",
            "31/01/2024, 13:05:00",
            "1/31/24 1:05 PM",
            "1/31/2024, 1:05:00\u{202f}PM",
            "31-Jan-24 13:05",
            "January 31, 2024 at 1:05pm",
            "Wed, 31 Jan 2024 13:05:00 GMT",
            "Wed Jan 31 2024 13:05:00 GMT+0000 (Coordinated Universal Time)",
            "2024-01-31T13:05:00+00:00[Europe/London]",
        ];
        let numbers = [1e-3, 1.0, 1e3, 1e6].map(|unit| Time::of_timestamp(INSTANT * unit));
        for (time, name) in
            spellings.map(|text| (parse(text), text)).into_iter().chain(numbers.map(|time| (time, "")))
        {
            let time = time.expect(name);
            assert_eq!(
                (time.timestamp(), time.hour(), time.weekday()),
                (Some(INSTANT), Some(13), Some(2)),
                "{name}"
            );
        }
    }

    #[test]
    fn the_hour_and_the_weekday_are_those_at_the_offset() {
        let time = parse("2024-02-01T00:35:00+11:30").unwrap();
        assert_eq!((time.timestamp(), time.hour(), time.weekday()), (Some(INSTANT), Some(0), Some(3)));
        assert_eq!(parse("12:10 am").map(Time::hour), Some(Some(0)));
        assert_eq!(parse("1969-12-28").map(|time| (time.hour(), time.weekday())), Some((None, Some(6))));
    }

    #[test]
    fn a_date_that_could_be_two_days_needs_an_order() {
        let unknown = parse("01/02/2024 09:00").unwrap();
        assert!(unknown.is_ambiguous && unknown.timestamp().is_none() && unknown.hour() == Some(9));
        for (order, same) in [(DateOrder::DayFirst, "2024-02-01"), (DateOrder::MonthFirst, "2024-01-02")] {
            assert_eq!(Time::parse(b"01/02/2024", Some(order)), parse(same));
        }
        assert_eq!(parse("02/02/2024"), parse("2024-02-02"));
        assert_eq!(parse("13/02/2024").unwrap().implied_order, Some(DateOrder::DayFirst));
    }

    #[test]
    fn other_strings_are_no_times() {
        let others = [
            "1.2.24",
            "10.0.0.1",
            "2023-02-29",
            "555-123-4567",
            "16:9",
            "25:00",
            "May",
            "3 for 2",
            "1 2 2024",
        ];
        for text in others.into_iter().chain(["2024-01-31 was cold", "13:05 to Bern", ""]) {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn each_day_follows_the_one_before() {
        let dates = YEARS
            .flat_map(|year| (0..=13).flat_map(move |month| (0..=32).map(move |day| (year, month, day))));
        let days: Vec<i64> = dates.filter_map(|(year, month, day)| day_number(year, month, day)).collect();
        assert!(days.windows(2).all(|pair| pair[1] == pair[0] + 1));
        // The calendar repeats after 400 years.
        assert_eq!((days.len(), day_number(1970, 1, 1)), (146_097, Some(0)));
    }
}
