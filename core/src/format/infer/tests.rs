//! A `Bandit`'s objects, its log and a table give the same features.

use fearless_simd::Level;
use serde_json::{Value, json};

use super::{Path, SimpleWord, ValueWriter};
use crate::config::Config;
use crate::data::hash::NAME_WINDOW;
use crate::data::{Batch, Dataset, Role, Roles, Row};
use crate::format::{Column, Csv, Format, Parser, Tape};

/// Each feature's index, value and field, sorted.
type Features = Vec<(u32, u32, u32)>;

fn config(flags: &str) -> Config {
    format!("--auto {flags}").parse().unwrap()
}

fn features(row: &Row) -> Features {
    let mut features = Vec::new();
    row.for_each_feature(|index, value, field| features.push((index, value.to_bits(), field.0)));
    features.sort_unstable();
    features
}

fn features_of_rows(batch: &Batch) -> Vec<Features> {
    batch.rows().iter().map(|row| features(&row)).collect()
}

/// The features of a context and of one action. It checks that a `Bandit`'s log has the same.
fn of_request(context: &Value, action: &Value) -> Vec<Features> {
    let mut tape = Tape::default();
    tape.record_request(context, &[action]).unwrap();
    let mut requested = Batch::default();
    Parser::new(&config(""), Level::new()).parse_value_rows(&tape, &mut requested).unwrap();

    let mut line = Vec::new();
    tape.write_request(&mut line).unwrap();
    let logged = Dataset::parse(&line, Format::Vw, &config("--json")).unwrap();
    assert_eq!(features_of_rows(logged.batch()), features_of_rows(&requested), "{context}");
    features_of_rows(&requested)
}

fn of_context(context: Value) -> Features {
    of_request(&context, &json!("a")).remove(0)
}

fn of_table(table: &str, flags: &str) -> Result<Vec<Features>, String> {
    let roles =
        Roles::default().with(Role::Action, "item").with(Role::Reward, "r").with(Role::Probability, "p");
    let dataset = Dataset::parse(table.as_bytes(), Format::Csv(Csv::from(roles).into()), &config(flags));
    dataset.map(|dataset| features_of_rows(dataset.batch())).map_err(|error| error.to_string())
}

#[test]
fn an_object_its_log_line_and_its_row_have_the_same_features() {
    let fields = [
        (json!("pro"), "pro"),
        (json!("Old Town: north"), "Old Town: north"),
        (json!("grün"), "grün"),
        (json!("red boots"), "red\u{a0}boots"),
        (json!(["red boots"]), "['red\u{a0}boots']"),
        (json!(37), "37"),
        (json!("37"), "37.0"),
        (json!(-2.25), "-2.25"),
        (json!(0.1), "10%"),
        (json!(5), "$5.00"),
        (json!(0), "0"),
        (json!("007"), "007"),
        (json!(100_000_001), "100000001"),
        (json!(u64::MAX - 1), "18446744073709551614"),
        (json!("123456789012345678901234567890"), "123456789012345678901234567890"),
        (json!(true), "TRUE"),
        (json!(false), "False"),
        (json!(null), ""),
        (json!(""), "N/A"),
        (json!("2024-01-31T13:05:00.000Z"), "31.01.2024 13:05"),
        (json!(1_706_706_300_000u64), "1/31/2024 1:05 PM"),
        (json!([103, 217]), "[103, 217]"),
        (json!([0.5, null, -1, true]), "[0.5, None, -1, True]"),
        (json!([[1.5, 2], [3, 4]]), "[[1.5,2],[3,4]]"),
        (json!(["a b", "7", "", u64::MAX]), "['a b', '7', '', 18446744073709551615]"),
    ];
    for (value, cell) in fields {
        for key in ["x", "user_id"].into_iter().take(if value.is_array() || cell.contains(['%', '$', ':']) {
            1
        } else {
            2
        }) {
            let objects = of_request(&json!({ "visit": { "first": { key: value } } }), &json!(17));
            let table = format!("visit.first.{key},item,r,p\n\"{cell}\",17.0,1,0.5\n");
            assert_eq!(of_table(&table, ""), Ok(objects), "{key}: {value}");
        }
    }
}

#[test]
fn columns_in_memory_have_the_features_of_objects() {
    let columns = [
        Column::new(&[u64::MAX]).named("post"),
        Column::new(&[0.0]).named("user|visits"),
        Column::new(&[0u8]).with_dictionary(&["red boots"]).named("query"),
    ];
    let dataset = Dataset::from_columns(&columns, &Roles::default(), None, &config("")).unwrap();
    let object = json!({ "post": u64::MAX, "user": { "visits": 0 }, "query": "red boots" });
    assert_eq!(features_of_rows(dataset.batch()), [of_context(object)]);
}

#[test]
fn values_that_differ_have_a_feature_that_differs() {
    let values = json!([
        null,
        false,
        true,
        0,
        1,
        "7",
        "007",
        "+7",
        4_294_967_303u64,
        100_000_001,
        100_000_002,
        u64::MAX,
        u64::MAX - 1,
        "1.1",
        "1.10",
        "a",
        "A",
        [1, 2.5],
        [2.5, 1]
    ]);
    for key in ["x", "id", "_id"] {
        let scalars = values.as_array().unwrap().iter().filter(|value| key == "x" || !value.is_array());
        let all: Vec<Features> = scalars.map(|value| of_context(json!({ key: value }))).collect();
        for (at, features) in all.iter().enumerate() {
            assert!(!all[..at].contains(features), "{key}: {}", values[at]);
        }
    }
}

#[test]
fn an_object_has_the_features_of_its_text() {
    let text = "shared |User age:37 plan:pro fan |emb 0:0.5 1:2 |tags new 7\n|Article id:a\n";
    let text = Dataset::parse(text.as_bytes(), Format::Vw, &config("")).unwrap();
    let context =
        json!({ "User": { "age": 37, "plan": "pro", "fan": true }, "emb": [0.5, 2], "tags": ["new", "7"] });
    let objects = of_request(&context, &json!({ "Article": { "id": "a" } }));
    for (of_text, of_object) in features_of_rows(text.batch()).iter().zip(objects) {
        assert!(of_text.iter().all(|feature| of_object.contains(feature)));
    }
}

#[test]
fn a_spreadsheets_serial_number_is_a_time_where_its_column_says_so() {
    let table = |name: &str, cell: &str| of_table(&format!("{name},item,r,p\n{cell},a,1,1\n"), "").unwrap();
    // 1 January 2024 is 45,292 days after 30 December 1899.
    assert_eq!(table("Order Date", "45292"), table("Order Date", "2024-01-01"));
    assert_eq!(table("created_at", "45292.5520833333"), table("created_at", "2024-01-01 13:15"));
    assert_eq!(table("views_per_day", "45292")[0].len(), 1);
}

#[test]
fn a_table_says_what_it_cannot_tell() {
    let table = |cells: [&str; 2], flags| {
        of_table(&format!("x;item;r;p\n{};a;1;1\n{};a;1;1\n", cells[0], cells[1]), flags)
    };
    let expected = table(["2024-02-01", "2024-02-13"], "");
    assert_eq!(table(["01/02/2024", "13/02/2024"], ""), expected);
    assert_eq!(table(["02/01/2024", "02/13/2024"], ""), expected);
    assert!(table(["01/02/2024", "03/02/2024"], "").unwrap_err().contains("--day_first"));
    assert_eq!(table(["01/02/2024", "03/02/2024"], "--day_first"), table(["2024-02-01", "2024-02-03"], ""));
    assert!(table(["1,5", "1.5"], "").unwrap_err().contains("--decimal"));
}

#[test]
fn a_simple_word_means_what_any_text_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut windows = Vec::from([(*b"truetruetruetrue", 4), (*b"FALSE...........", 5)]);
    for _ in 0..20_000 {
        let byte = |_| if random.u8(..8) == 0 { random.u8(..) } else { random.choice(*b"azAZ09_-").unwrap() };
        windows.push((core::array::from_fn(byte), random.usize(1..NAME_WINDOW)));
    }
    let words = windows.iter().filter_map(|(window, length)| SimpleWord::new(window, *length));
    assert!(words.clone().count() > 2000);
    for word in words {
        let root = Path::root(7);
        let path = root.child(word.bytes(), &mut Vec::new());
        assert_eq!(root.simple_child(word), path);

        let mut batch = Batch::default();
        let mut writer = ValueWriter { batch: &mut batch, word: &mut Vec::new(), date_order: None };
        writer.text(path, word.bytes()).unwrap();
        writer.batch.end_row(&[]);
        writer.simple_text(path, word);
        writer.batch.end_row(&[]);
        let rows = features_of_rows(&batch);
        assert_eq!(rows[0], rows[1], "{}", word.bytes().escape_ascii());
    }
}
