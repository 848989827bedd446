//! The options for reading a table, on their way in.

use leveret_core::ConfigError;
use leveret_core::format::{Csv, DecimalMark, Role};

/// Sets one of the `CsvOptions` of `ts/tables.ts`, or adds to it if it is a list.
pub fn set_csv_option(csv: &mut Csv, name: &str, text: String) -> Result<(), ConfigError> {
    let roles = &mut csv.roles;
    match (name, text.as_bytes(), Role::from_name(name)) {
        (.., Some(role)) => roles.columns.push((role, text)),
        ("categorical", ..) => roles.categorical.push(text),
        ("ignore", ..) => roles.ignored.push(text),
        ("choices", ..) => roles.choices.push(text),
        ("firstAction", b"0" | b"1", _) => roles.actions_from_zero = text == "0",
        ("separator", &[separator], _) => csv.separator = Some(separator),
        ("decimal", b".", _) => csv.decimal_mark = Some(DecimalMark::Point),
        ("decimal", b",", _) => csv.decimal_mark = Some(DecimalMark::Comma),
        _ => return Err(ConfigError::Unknown([name, ": ", &text].concat())),
    }
    Ok(())
}
