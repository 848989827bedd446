//! As Vowpal Wabbit reads them, every format gives each feature the same field, and every copy keeps it.

use alloc::sync::Arc;

use fastrand::Rng;
use fearless_simd::Level;
use serde_json::{Value, json};

use crate::config::Config;
use crate::data::{Batch, Dataset, FeatureHasher, FieldId, FieldKind, ParseStats, Row};
use crate::features::{ActionEncoding, EncodingBuffers, RewriteBuffers, Rewriter};
use crate::format::{
    ArrayInterface, Column, Format, LabelAdapter, Parser, Roles, Tape, TextReader, TextWriter,
};
use crate::learner::{Input, Learner, Workspace};
use crate::offline::estimate::{Candidate, Evaluation, Settings};
use FieldKind::{Category, Number, Vector};

const HASHER: FeatureHasher = FeatureHasher { seed: 0, hashes_numbers: false };

#[derive(Debug, Clone, Copy, PartialEq)]
struct Feature {
    index: u32,
    value: f32,
    field: FieldId,
}

fn features_of_row(row: Row) -> Vec<Feature> {
    let mut features = Vec::new();
    row.for_each_feature(|index, value, field| features.push(Feature { index, value, field }));
    features
}

fn features(batch: &Batch) -> Vec<Feature> {
    batch.rows().iter().flat_map(features_of_row).collect()
}

fn fields(batch: &Batch) -> Vec<FieldId> {
    features(batch).iter().map(|feature| feature.field).collect()
}

/// The field whose hash is that of a namespace's name, and then of a key in it.
fn field(kind: FieldKind, path: &[&str]) -> FieldId {
    FieldId::new(kind, path.iter().fold(0, |seed, name| HASHER.hash(name.as_bytes(), seed)))
}

fn config(flags: &str) -> Config {
    flags.parse().unwrap()
}

fn auto_parser(flags: &str) -> Parser {
    auto_parser_at(flags, Level::new())
}

fn auto_parser_at(flags: &str, level: Level) -> Parser {
    Parser::new(&config(&format!("--auto --chain_hash --vw_features {flags}")), level)
}

fn parse(mut parser: Parser, text: &str) -> Batch {
    let mut batch = Batch::default();
    parser.parse(text.as_bytes(), &mut batch).unwrap();
    batch
}

fn dataset(text: &str, format: Format) -> Dataset {
    Dataset::parse(text.as_bytes(), format, &Config::default()).unwrap()
}

/// A word of any form, some of which only the plain parser reads.
fn word(random: &mut Rng) -> String {
    let name =
        random.choice(["k", "key", "7", "123456789", "7up", "a=b", "=b", "a=", "a=b=c", "3=x"]).unwrap();
    let name = if random.u8(..10) == 0 { "quite_a_long_name=with_a_value" } else { name };
    let value = random.choice(["", "", ":1", ":0", ":2.5", ":-1e3", ":word"]).unwrap();
    if random.u8(..10) == 0 { ":0.5".into() } else { format!("{name}{value}") }
}

/// Decisions whose rows come from a small catalogue, so that the row cache has them. Some repeat a namespace.
fn log(seed: u64, events: usize) -> String {
    let mut random = Rng::with_seed(seed);
    let mut catalogue = Vec::new();
    for _ in 0..40 {
        let mut line = String::new();
        for _ in 0..random.usize(1..4) {
            line += random.choice(["|a ", "| ", "|Article ", "|b:0.5 "]).unwrap();
            line.extend((0..random.usize(..20)).map(|_| word(&mut random) + " "));
        }
        catalogue.push(line);
    }
    let mut text = String::new();
    for _ in 0..events {
        for head in ["shared ", "0:-1:0.5 ", "", ""] {
            text += &format!("{head}{}\n", random.choice(&catalogue).unwrap());
        }
        text += "\n";
    }
    text
}

#[test]
fn text_json_objects_and_log_lines_have_the_same_fields() {
    let text = "shared |User 3:2 age:1 fan plan:pro size=big |seen :0.5 :0 :1 |tags a=b news\n| id:one\n";
    let context = json!({
        "User": { "3": 2, "age": 1, "fan": true, "plan": "pro", "size=big": true },
        "seen": [0.5, false, true],
        "tags": ["a=b", "news"],
    });
    let expected = parse(auto_parser(""), text);
    let expected_fields = [
        field(Vector, &["User"]),
        field(Number, &["User", "age"]),
        field(Category, &["User"]),
        field(Category, &["User", "plan"]),
        field(Category, &["User", "size"]),
        field(Vector, &["seen"]),
        field(Vector, &["seen"]),
        field(Category, &["tags", "a"]),
        field(Category, &["tags"]),
        field(Category, &["id"]),
    ];
    assert_eq!(fields(&expected), expected_fields);
    let elements = features(&expected).into_iter().filter(|feature| feature.field.kind() == Vector);
    let positions: Vec<u32> = elements.map(|feature| feature.field.position(feature.index)).collect();
    assert_eq!(positions, [3, 0, 2]);

    let mut event = context.clone();
    event["_multi"] = json!([{ "id": "one" }]);
    assert_eq!(features(&parse(auto_parser("--json"), &event.to_string())), features(&expected));
    assert_eq!(features(&read_request(&context)), features(&expected));
    assert_eq!(features(&read_logged(&context)), features(&expected));

    // Without `--chain_hash` a category has another index, and the same field.
    let joined =
        Dataset::parse(event.to_string().as_bytes(), Format::Vw, &config("--json --cb_adf")).unwrap();
    assert_eq!(fields(joined.batch()), expected_fields);

    let odd = json!({ "tags": ["", "two words", "a b=c", true, { "inner": 2 }] });
    assert_eq!(features(&read_logged(&odd)), features(&read_request(&odd)));
}

fn request(context: &Value) -> Tape {
    let mut tape = Tape::default();
    tape.record_request(context, &["one"]).unwrap();
    tape
}

fn read_request(context: &Value) -> Batch {
    let mut batch = Batch::default();
    auto_parser("").parse_value_rows(&request(context), &mut batch).unwrap();
    batch
}

/// Reads a request as a `Bandit`'s log spells it.
fn read_logged(context: &Value) -> Batch {
    let mut line = Vec::new();
    request(context).write_request(&mut line).unwrap();
    parse(auto_parser("--json"), str::from_utf8(&line).unwrap())
}

#[test]
fn tables_have_the_fields_of_their_text() {
    let of_text = |text| features(dataset(text, Format::Vw).batch());

    let csv = dataset("label,User|age,town,User|fan,User|3\n1,1,Bern,true,2\n", Format::Csv(Box::default()));
    assert_eq!(features(csv.batch()), of_text("1 |User age:1 fan 3:2 | town:Bern"));

    let booleans = ArrayInterface { shape: &[1], strides: None, typestr: "|b1", offset: 0 };
    let flag = Column::of_array(&booleans, &[1]).unwrap()[0];
    let columns = [
        Column::new(&[0.5]),
        flag,
        flag.named("User|fan"),
        Column::new(&[1.0]).named("User|age"),
        Column::new(&[0u8]).with_dictionary(&["Bern"]).named("User|town"),
    ];
    let columns = Dataset::from_columns(&columns, &Roles::default(), None, &Config::default()).unwrap();
    assert_eq!(features(columns.batch()), of_text("1 | 0:0.5 1:1 |User fan age:1 town:Bern"));

    let libsvm = dataset("1 7:1 3:0.5\n1 2:2\n", Format::Libsvm);
    assert_eq!(features(libsvm.batch()), of_text("1 | 3:0.5 7:1\n1 | 2:2"));

    let slots = json!({ "slots": [{ "name": "user", "type": "uint64" }, { "name": "at", "type": "float" }] });
    let multislot =
        dataset("2 11 12 2 0.5 1\n", Format::MultiSlot(Arc::new(serde_json::from_value(slots).unwrap())));
    assert_eq!(features(multislot.batch()), of_text("|user 11 12 |at 0:0.5 1:1"));
}

#[test]
fn a_learner_gets_a_tables_fields_without_its_zeros_and_only_if_it_needs_them() {
    let text = b"label,a,b,town\n1,0,2,Bern\n2,3,0,Sion\n";
    let read = |flags| {
        let mut reader = TextReader::for_learner(Format::Csv(Box::default()), &config(flags), Level::new());
        let header = reader.begin(text, true).unwrap().unwrap();
        let mut batch = Batch::default();
        reader.parse(&text[header..], &mut batch).unwrap();
        batch
    };
    let expected = dataset("1 | b:2 town:Bern\n2 | a:3 town:Sion", Format::Vw);
    assert_eq!(features(&read("--auto --vw_features --cbify 2")), features(expected.batch()));
    assert!(read("--cbify 2").stored_fields().is_empty());

    let mut batch = expected.batch().clone();
    let mut adapter = LabelAdapter::new(expected.source_info(), &config("--cbify 2")).unwrap();
    adapter.apply(&mut batch, &mut ParseStats::default()).unwrap();
    assert!(batch.stored_fields().is_empty());
}

/// A parser that keeps names has neither the fast paths nor the row cache.
#[test]
fn fast_paths_and_cached_rows_have_the_fields_of_the_plain_path() {
    let text = log(1, 300);
    for flags in ["", "--hash all --hash_seed 5"] {
        let plain = parse(auto_parser(flags).keeping_names(), &text);
        assert_eq!(plain.stored_fields().len(), plain.indices().len());
        for level in [Level::new(), Level::fallback()] {
            let fast = parse(auto_parser_at(flags, level), &text);
            assert!(features(&fast) == features(&plain), "{flags}");
        }
        let linear = parse(auto_parser(flags).keeping_fields(false), &text);
        assert!(linear.stored_fields().is_empty());
        assert!(linear.indices() == plain.indices() && linear.values() == plain.values());
    }

    let event =
        json!({ "u": 2, "_multi": [{ "A": { "id": "one", "size": 2 }, "b": true, "Also": [1, 2] }, {}] });
    let text = format!("{event}\n").repeat(300);
    let plain = parse(auto_parser("--json").keeping_names(), &text);
    assert!(features(&parse(auto_parser("--json"), &text)) == features(&plain));
}

#[test]
fn a_repeated_namespace_and_a_skipped_event_leave_the_fields_in_place() {
    let expected = parse(auto_parser(""), "|a x:2 z=1 |b y\n");
    let actual = parse(auto_parser("--skip_malformed"), "|a k:v bad:1,5\n\n|a x:2 |b y |a z=1\n");
    assert_eq!(features(&actual), features(&expected));
}

#[test]
fn a_stored_dataset_has_the_fields_of_its_source_and_grows_little() {
    let regular = "shared |User id=7 age:3 plan:pro\n0:-1:0.5 |A id=1 price:2 new\n|A id=2 price:3 old\n\n";
    for (text, growth) in [(log(2, 600), 1.12), (regular.repeat(600), 1.002)] {
        let source = dataset(&text, Format::Vw);
        assert!(features(source.batch()) == features(&parse(auto_parser(""), &text)));
        let file = source.save();
        assert!(Dataset::load(&file).unwrap().batch() == source.batch());
        let ratio = file.len() as f64 / without_fields(&source).save().len() as f64;
        assert!(ratio < growth, "{ratio}");
    }
}

fn without_fields(dataset: &Dataset) -> Dataset {
    let mut file = Vec::new();
    dataset.save_without_fields(&mut |bytes| file.extend_from_slice(bytes));
    Dataset::load(&file).unwrap()
}

#[test]
fn without_kept_fields_namespaces_stand_in() {
    let batch = parse(auto_parser("").keeping_fields(false), "|a k=v x:1 y:2 |b k=v\n");
    let [a, b] = [b'a', b'b'].map(|letter| FieldId::unnamed_category(letter.into()));
    assert_eq!(fields(&batch), [a, a, field(Number, &["a", "y"]), b]);
}

#[test]
fn events_with_and_without_fields_mix() {
    let with = dataset(&log(3, 50), Format::Vw);
    let mut without = dataset(&log(4, 50), Format::Vw);
    without.batch.drop_fields();
    let mut mixed = Dataset::default();
    let mut expected = Vec::new();
    for part in [&without, &with, &without, &with, &without] {
        mixed.append(part).unwrap();
        expected.extend(features(part.batch()));
    }
    assert!(features(mixed.batch()) == expected);
    assert!(features(Dataset::load(&mixed.save()).unwrap().batch()) == expected);

    let shuffled = mixed.shuffled(1);
    for (at, event) in shuffled.batch().events().enumerate() {
        let before = mixed.batch().events().position(|other| other.line == event.line).unwrap();
        assert!(features(shuffled.slice(at..=at).batch()) == features(mixed.slice(before..=before).batch()));
    }
}

#[test]
fn text_that_is_written_with_names_reads_back_with_the_same_fields() {
    let text = "shared |User age:1 fan plan:pro size=big |seen 0:1 1:0.5\n|Article id=1\n";
    let batch = parse(auto_parser("").keeping_names(), text);
    let source_info = TextReader::new(Format::Vw, &config("--auto"), Level::new()).source_info();
    let mut written = Vec::new();
    TextWriter::new(source_info, &Config::default()).write(&batch, &mut written).unwrap();
    assert_eq!(features(&parse(auto_parser(""), str::from_utf8(&written).unwrap())), features(&batch));
}

#[test]
fn rewritten_and_encoded_rows_keep_their_fields() {
    let batch = parse(auto_parser(""), "|User age:2 |x gone |a one two k=v\n|User age:2 |a three\n");
    let auto = config("--auto --ngram a3 --ignore x");
    let mut rewritten = RewriteBuffers::default();
    let event = Rewriter::new(&auto).unwrap().rewrite(&batch.event(0), &mut rewritten).unwrap();
    let mut buffers = EncodingBuffers::default();
    ActionEncoding::new(&auto).encode(&event, false, &mut buffers).unwrap();
    let rows = &buffers.rows;

    let [age, one, two, keyed, pair, other_pair, triple, three] = fields(rows)[..] else {
        panic!("{rows:?}")
    };
    assert_eq!([age, keyed], [field(Number, &["User", "age"]), field(Category, &["a", "k"])]);
    assert_eq!([one, two, three], [field(Category, &["a"]); 3]);
    assert!(pair == other_pair && pair != triple && pair != one && pair.kind() == Category);

    ActionEncoding::new(&config("--auto --cb_explore 2")).encode(&event, false, &mut buffers).unwrap();
    assert!(matches!(buffers.rows.stored_fields(), [one, other] if one == other && one.kind() == Category));
}

#[test]
fn actions_have_their_fields_whichever_learner_prepared_them() {
    let text = "|Article id=1 price:1\n";
    let auto = Learner::new(config("--auto"), Level::new()).unwrap();
    let linear = Learner::new(config("--cb_explore_adf"), Level::new()).unwrap();
    for learner in [&auto, &linear] {
        let actions = Workspace::new(learner).prepare(learner, Input::Text(text.as_bytes())).unwrap();
        let row = actions.rows_for(&auto).unwrap().get(0);
        assert_eq!(features_of_row(row), features(&parse(auto_parser(""), text)));
    }
}

#[test]
fn an_evaluation_keeps_fields_if_any_candidate_needs_them() {
    let text = log(5, 10);
    let evaluated = |flags: &[&str]| {
        let candidates = flags.iter().map(|flags| Candidate::progressive(flags).unwrap()).collect();
        let mut evaluation = Evaluation::new(candidates, &Settings::default(), Level::new()).unwrap();
        let mut reader = evaluation.reader();
        let mut batch = Batch::default();
        reader.begin(text.as_bytes(), true).unwrap();
        let parsed = reader.parse(text.as_bytes(), &mut batch).unwrap();
        evaluation.feed(&mut batch, reader.source_info(), parsed).unwrap();
        batch
    };
    assert!(
        features(&evaluated(&["--cb_explore_adf", "--auto"])) == features(&parse(auto_parser(""), &text))
    );
    assert!(evaluated(&["--cb_explore_adf"]).stored_fields().is_empty());
}

#[test]
fn a_cache_without_fields_is_stale_for_a_learner_that_needs_them() {
    assert_ne!(auto_parser("").fingerprint(), auto_parser("").keeping_fields(false).fingerprint());
}
