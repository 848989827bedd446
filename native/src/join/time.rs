//! Times as loggers and spreadsheets write them.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime};

/// The spellings of a date that cannot be taken for another day.
const DATES: [&str; 7] =
    ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y"];
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p"];

/// Seconds since 1970, from a count of seconds, milliseconds, microseconds or nanoseconds. Only one of those units
/// gives a year from 1973 to 5138.
pub(super) fn seconds_of_count(count: f64) -> f64 {
    let per_second = [1.0, 1e3, 1e6].into_iter().find(|unit| count.abs() < 1e11 * unit).unwrap_or(1e9);
    count / per_second
}

/// Seconds since 1970. A time with no zone is in UTC, and a day alone is its start unless the caller `needs_clock`.
pub(super) fn seconds_of_date(text: &[u8], needs_clock: bool) -> Option<f64> {
    let text = std::str::from_utf8(text).ok()?;
    let time = match DateTime::parse_from_rfc3339(text) {
        Ok(time) => time.naive_utc(),
        Err(_) => parse_date_and_clock(text, needs_clock)
            .or_else(|| Some(DateTime::parse_from_rfc2822(text).ok()?.naive_utc()))?,
    };
    Some(time.and_utc().timestamp_micros() as f64 / 1e6)
}

/// Parses one of [`DATES`], then one of [`CLOCKS`] and perhaps a zone, into UTC.
fn parse_date_and_clock(text: &str, needs_clock: bool) -> Option<NaiveDateTime> {
    let read = |format: &&str| NaiveDate::parse_and_remainder(text, format).ok();
    // `%Y` also takes two digits, which would read 01/02/27 as a day of the year 1.
    let (date, rest) = DATES.iter().filter_map(read).find(|(date, _)| date.year() >= 1000)?;
    let rest = rest.trim_start_matches(['T', 't', ',', ' ']);
    if rest.is_empty() {
        return (!needs_clock).then(|| date.and_time(NaiveTime::MIN));
    }
    CLOCKS.iter().find_map(|format| {
        let (clock, zone) = NaiveTime::parse_and_remainder(rest, format).ok()?;
        let zone = match zone.trim() {
            "" | "UTC" | "GMT" => "Z",
            zone => zone,
        };
        let mut parsed = chrono::format::Parsed::new();
        chrono::format::parse(&mut parsed, zone, chrono::format::StrftimeItems::new("%#z")).ok()?;
        date.and_time(clock).checked_sub_offset(parsed.to_fixed_offset().ok()?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_unless_it_could_mean_another() {
        // By `date -u -d 2027-01-02T13:04:00Z +%s`.
        const EXPECTED: Option<f64> = Some(1_798_895_040.0);
        let read = |text: &str| seconds_of_date(text.as_bytes(), true);
        for text in [
            "2027-01-02T13:04:00.0000000Z",
            "2027-01-02T14:04:00+01:00",
            "2027-01-02 14:04:00+01",
            "2027-01-02 13:04:00 UTC",
            "2027-01-02 13:04",
            "2027/1/2 13:04:00",
            "02.01.2027 13:04",
            "Jan 2, 2027 1:04 PM",
            "2 January 2027 13:04:00",
            "Sat, 02 Jan 2027 13:04:00 GMT",
        ] {
            assert_eq!(read(text), EXPECTED, "{text}");
        }
        for text in
            ["01/02/2027 13:04", "01/02/27 13:04", "2027-01-02", "2027-01-02 13:04 EST", "2027-02-30 13:04"]
        {
            assert_eq!(read(text), None, "{text}");
        }
        for unit in [1.0, 1e3, 1e6, 1e9] {
            assert_eq!(Some(seconds_of_count(EXPECTED.unwrap() * unit)), EXPECTED);
        }
    }
}
