//! The options for reading a table, on their way in.

use leveret_core::ConfigError;
use leveret_core::format::{Csv, DecimalMark, Role};

use super::NamedValue;

/// Reads the `CsvOptions` of `ts/shared/tables.ts`. One that is a list comes once for each of its items.
pub fn read_csv_options(options: Vec<NamedValue>) -> Result<Csv, ConfigError> {
    let mut csv = Csv::default();
    for option in options {
        let name = option.name();
        let value = option.value();
        if let Some(role) = Role::from_name(&name) {
            csv.roles.columns.push((role, value));
            continue;
        }
        match (name.as_str(), value.as_bytes()) {
            ("categorical", _) => csv.roles.categorical.push(value),
            ("ignore", _) => csv.roles.ignored.push(value),
            ("choices", _) => csv.roles.choices.push(value),
            ("firstAction", b"0" | b"1") => csv.roles.actions_from_zero = value == "0",
            ("separator", &[separator]) => csv.separator = Some(separator),
            ("decimal", b".") => csv.decimal_mark = Some(DecimalMark::Point),
            ("decimal", b",") => csv.decimal_mark = Some(DecimalMark::Comma),
            _ => return Err(ConfigError::Unknown(format!("{name}: {value}"))),
        }
    }
    Ok(csv)
}
