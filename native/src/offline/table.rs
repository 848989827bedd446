//! Tables as text for a terminal.

/// Appends rows with their columns lined up. Users' words may be in the cells, so control characters become spaces.
pub(super) fn push_table<const COLUMNS: usize>(
    text: &mut String,
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) {
    let rows: Vec<[String; COLUMNS]> = [header.map(String::from)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; COLUMNS] = std::array::from_fn(width);
    for row in &rows {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{:width$}", cell.replace(char::is_control, " ")));
        *text += cells.collect::<Vec<_>>().join("   ").trim_end();
        text.push('\n');
    }
}
