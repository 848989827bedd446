//! What XGBoost and PaddlePaddle made of generated files. `tests/peers/golden.py` writes the folder that
//! `LEVERET_GOLDEN` names, or else the one in `tests/golden/data`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use leveret::Config;
use leveret::data::{
    ArrayInterface, Column, Dataset, Format, Loader, Roles, Shape, Spill, Summary, load_schema,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::targets;

fn golden(name: &str) -> PathBuf {
    let committed = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/golden/data");
    std::env::var_os("LEVERET_GOLDEN").map_or_else(committed, PathBuf::from).join(name)
}

fn cases<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let cases: Vec<T> = serde_json::from_slice(&std::fs::read(golden(name)).unwrap()).unwrap();
    assert_eq!(cases.len(), 3);
    cases
}

#[derive(Debug, PartialEq, Deserialize)]
struct Csr {
    offsets: Vec<usize>,
    indices: Vec<u32>,
    values: Vec<f32>,
}

impl Csr {
    fn of(dataset: &Dataset) -> Self {
        let batch = dataset.batch();
        Self {
            offsets: batch.row_offsets().collect(),
            indices: batch.indices().into(),
            values: batch.values().into(),
        }
    }
}

#[test]
fn libsvm_loads_as_in_xgboost() {
    #[derive(Deserialize)]
    struct Case {
        file: String,
        columns: u64,
        #[serde(flatten)]
        csr: Csr,
        labels: Vec<f32>,
        weights: Vec<f32>,
        groups: Vec<usize>,
    }
    for mut case in cases::<Case>("libsvm.json") {
        let dataset = Loader::new([golden(&case.file)], Format::Libsvm).unwrap().load().unwrap();
        let batch = dataset.batch();
        let mut summary = Summary::default();
        summary.add(batch);
        assert_eq!((Csr::of(&dataset), summary.columns), (case.csr, case.columns), "{}", case.file);
        case.weights.resize(case.labels.len(), 1.0);
        assert_eq!(batch.labels().map(|(_, weight)| weight).collect::<Vec<_>>(), case.weights);
        assert_eq!(targets(&dataset), case.labels);
        let groups = batch.event_offsets().filter(|_| dataset.source_info().shape == Shape::Groups);
        assert_eq!(groups.collect::<Vec<_>>(), case.groups);
    }
}

#[test]
fn arrays_load_as_in_xgboost() {
    #[derive(Deserialize)]
    struct Case {
        rows: usize,
        missing: Option<f32>,
        buffer: String,
        columns: Vec<Array>,
        #[serde(flatten)]
        csr: Csr,
    }
    #[derive(Deserialize)]
    struct Array {
        typestr: String,
        offset: usize,
        stride: isize,
        mask: Option<Vec<u8>>,
    }
    for case in cases::<Case>("arrays.json") {
        let byte = |at| u8::from_str_radix(&case.buffer[at..at + 2], 16).unwrap();
        let buffer: Vec<u8> = (0..case.buffer.len()).step_by(2).map(byte).collect();
        let columns = case.columns.iter().map(|Array { typestr, offset, stride, mask }| {
            let array =
                ArrayInterface { shape: &[case.rows], strides: Some(&[*stride]), typestr, offset: *offset };
            let column = Column::of_array(&array, &buffer).unwrap()[0];
            mask.as_ref().map_or(column, |bits| column.with_validity(bits, 0).unwrap())
        });
        let columns: Vec<_> = columns.collect();
        let dataset = Dataset::from_columns(&columns, &Roles::default(), case.missing, &Config::default());
        assert_eq!(Csr::of(&dataset.unwrap()), case.csr);
    }
}

#[test]
fn multislot_merges_as_in_paddle() {
    #[derive(Deserialize)]
    struct Case {
        merge_size: usize,
        records: Vec<Vec<Vec<serde_json::Number>>>,
    }
    /// An id in full, or a float to its own precision.
    fn exact(word: &str) -> String {
        word.parse::<u64>().map_or_else(|_| word.parse::<f32>().unwrap().to_string(), |id| id.to_string())
    }
    let schema = Arc::new(load_schema(&golden("schema.json")).unwrap());
    let loader = Loader::new([golden("part-*.txt")], Format::MultiSlot(Arc::clone(&schema))).unwrap();
    let mut instances = loader.load_instances(0, Spill::default()).unwrap();
    for case in cases::<Case>("multislot.json") {
        let mut text = Vec::new();
        let write = |instance: leveret::data::Instance, _| {
            schema.write(instance, &mut text);
            Ok(())
        };
        let counts = instances.merge(case.merge_size, None, write).unwrap();
        let slots_of = |line: &str| {
            // The id and the content take two words each.
            let mut words = line.split(' ').skip(4);
            let mut slots = Vec::new();
            while let Some(count) = words.next() {
                slots.push(words.by_ref().take(count.parse().unwrap()).map(exact).collect::<Vec<_>>());
            }
            // The last is not used.
            slots.pop();
            slots
        };
        let mut ours: Vec<_> = String::from_utf8(text).unwrap().lines().map(slots_of).collect();
        let slot =
            |values: &Vec<serde_json::Number>| values.iter().map(|value| exact(&value.to_string())).collect();
        let mut theirs: Vec<Vec<Vec<String>>> =
            case.records.iter().map(|record| record.iter().map(slot).collect()).collect();
        ours.sort();
        theirs.sort();
        assert!(counts.merged > 0 && counts.dropped_records() > 0);
        assert_eq!(ours, theirs, "merge size {}", case.merge_size);
    }
}
