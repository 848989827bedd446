//! Arrow's dates and times as ISO 8601 has them, which is how an object's JSON would.

use arrow_array::timezone::Tz;
use arrow_schema::{DataType, TimeUnit};
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Offset, TimeZone, Timelike};
use leveret_core::format::{Cell, Unreadable};

const NANOSECONDS: i64 = 1_000_000_000;
const SECONDS_PER_DAY: i64 = 86_400;

/// What a column's whole numbers count.
#[derive(Clone)]
pub(super) struct Clock {
    kind: Kind,
    ticks_per_second: i64,
}

#[derive(Clone)]
enum Kind {
    /// The time since 1970, which is shown in a zone if it has one.
    Timestamp(Option<Tz>),
    /// The days since 1970.
    Days,
    /// The time from 1970 to a midnight.
    Date,
    /// The time since midnight.
    TimeOfDay,
    Duration,
}

impl Clock {
    pub fn of(kind: &DataType) -> Option<Self> {
        let (kind, unit) = match kind {
            DataType::Timestamp(unit, zone) => {
                (Kind::Timestamp(zone.as_deref().map(str::parse).transpose().ok()?), *unit)
            }
            DataType::Date32 => (Kind::Days, TimeUnit::Second),
            DataType::Date64 => (Kind::Date, TimeUnit::Millisecond),
            DataType::Time32(unit) | DataType::Time64(unit) => (Kind::TimeOfDay, *unit),
            DataType::Duration(unit) => (Kind::Duration, *unit),
            _ => return None,
        };
        let ticks_per_second = match unit {
            TimeUnit::Second => 1,
            TimeUnit::Millisecond => 1000,
            TimeUnit::Microsecond => 1_000_000,
            TimeUnit::Nanosecond => NANOSECONDS,
        };
        Some(Self { kind, ticks_per_second })
    }

    /// A duration's seconds, or any other time as text, which is written over `text`.
    pub fn cell<'a>(&self, ticks: i64, text: &'a mut Vec<u8>) -> Result<Cell<'a>, Unreadable> {
        if let Kind::Duration = self.kind {
            return Ok(Cell::Float(ticks as f64 / self.ticks_per_second as f64));
        }
        text.clear();
        self.write(ticks, text)
            .ok_or(Unreadable { number: ticks as f64, expected: "a time in the years 0 to 9999" })?;
        Ok(Cell::Text(text[..].into()))
    }

    fn write(&self, ticks: i64, text: &mut Vec<u8>) -> Option<()> {
        let seconds = if let Kind::Days = self.kind {
            ticks * SECONDS_PER_DAY
        } else {
            ticks.div_euclid(self.ticks_per_second)
        };
        let nanoseconds = ticks.rem_euclid(self.ticks_per_second) * (NANOSECONDS / self.ticks_per_second);
        let in_utc = DateTime::from_timestamp(seconds, nanoseconds as u32)?.naive_utc();
        let zone = match &self.kind {
            Kind::Timestamp(zone) => zone,
            Kind::TimeOfDay => return write_time(in_utc.time(), text),
            _ => return write_date(in_utc.date(), text),
        };
        let offset = zone.as_ref().map(|zone| zone.offset_from_utc_datetime(&in_utc).fix());
        let local = offset.map_or(Some(in_utc), |offset| in_utc.checked_add_offset(offset))?;
        write_date(local.date(), text)?;
        text.push(b'T');
        write_time(local.time(), text)?;
        if let Some(minutes) = offset.map(|offset| offset.local_minus_utc() / 60) {
            write_digits(if minutes < 0 { b"-" } else { b"+" }, minutes.unsigned_abs() / 60, 2, text)?;
            write_digits(b":", minutes.unsigned_abs() % 60, 2, text)?;
        }
        Some(())
    }
}

fn write_date(date: NaiveDate, text: &mut Vec<u8>) -> Option<()> {
    write_digits(b"", date.year().try_into().ok()?, 4, text)?;
    write_digits(b"-", date.month(), 2, text)?;
    write_digits(b"-", date.day(), 2, text)
}

/// A fraction has the six digits that Python gives it.
fn write_time(time: NaiveTime, text: &mut Vec<u8>) -> Option<()> {
    write_digits(b"", time.hour(), 2, text)?;
    write_digits(b":", time.minute(), 2, text)?;
    write_digits(b":", time.second(), 2, text)?;
    match time.nanosecond() / 1000 {
        0 => Some(()),
        microseconds => write_digits(b".", microseconds, 6, text),
    }
}

/// Appends a `prefix`, and a number in so many digits, if it fits in those. It is several times as fast as `write!`.
#[inline(always)]
fn write_digits(prefix: &[u8], number: u32, digits: u32, text: &mut Vec<u8>) -> Option<()> {
    text.extend_from_slice(prefix);
    text.extend((0..digits).rev().map(|place| b'0' + (number / 10u32.pow(place) % 10) as u8));
    (number < 10u32.pow(digits)).then_some(())
}
