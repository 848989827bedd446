//! Real rows as contexts: each class is an action, and the right one is clicked more often.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use flate2::read::GzDecoder;

use super::ids;
use crate::{Object, Site, Traffic, Visit};

const RIGHT_CLICK_RATE: f64 = 0.1;
const WRONG_CLICK_RATE: f64 = 0.02;

/// A multiclass data set.
#[derive(Debug)]
pub struct Table {
    classes: usize,
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    /// Counts from 0.
    class: usize,
    features: Vec<(&'static str, f64)>,
}

impl Table {
    /// Reads gzipped lines of the form `CLASS |NAMESPACE name[:value]...`, whose classes count from 1.
    pub fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        let mut rows = Vec::new();
        for line in BufReader::new(GzDecoder::new(File::open(path)?)).lines() {
            // Fields have static names, and a table lasts as long as the program.
            let mut words = line?.leak().split_whitespace();
            let label: usize = words.next().ok_or("a line is blank")?.parse()?;
            let mut row = Row { class: label.checked_sub(1).ok_or("a class is 0")?, features: Vec::new() };
            for word in words.filter(|word| !word.starts_with('|')) {
                let (name, value) = word.split_once(':').unwrap_or((word, "1"));
                row.features.push((name, value.parse()?));
            }
            rows.push(row);
        }
        let classes = rows.iter().map(|row| row.class + 1).max().ok_or("the table is empty")?;
        Ok(Self { classes, rows })
    }

    /// A site whose visitors are rows drawn at random, with clicks that are rare and late.
    pub fn site(self: Arc<Self>) -> Site {
        let actions = ids(self.classes);
        Site::new(Traffic::new(30_000, 2.0, 30.0), move |_, random| {
            let row = &self.rows[random.below(self.rows.len())];
            let context = row
                .features
                .iter()
                .fold(Object::default(), |object, &(name, value)| object.number(name, value));
            let mut means = vec![WRONG_CLICK_RATE; self.classes];
            means[row.class] = RIGHT_CLICK_RATE;
            Visit { context, actions: actions.clone(), means }
        })
    }
}
