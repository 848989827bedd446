//! The formats that people write.

use std::sync::Arc;

use leveret::Config;
use leveret::data::{Csv, Dataset, Format, Instance, Merger, Role, Roles, Schema, SlotRows, TextWriter};
use leveret::engine::join::LineReader;
use leveret::engine::{Batch, Error, Input, Learner, Scratch, Stream, Tape, Workspace};
use leveret::eval::{Settings, evaluate};
use leveret::net::{NetOptions, Samples};

use crate::logs::{Kind, Log};
use crate::{learner, pick, seed_per_choice};

/// Each learner's flags, with the kind of log that it takes.
pub const LEARNERS: &[(Kind, &str)] = &[
    (Kind::Counts, ""),
    (Kind::Counts, "--ngram 2 --skips 1 --ftrl --l1 0.1 --skip_malformed"),
    (Kind::Signs, "--loss_function logistic --coin -q UA"),
    (Kind::Classes, "--oaa 4 --probabilities --loss_function logistic --l2 0.01"),
    (Kind::Classes, "--cbify 4 --bag 2"),
    (Kind::Numbered, "--cb_explore 4 --cb_force_legacy"),
    (Kind::Numbered, "--cb_explore 4 --cover 2"),
    (Kind::Actions, "--cb_explore_adf --cb_type dr --cb_sample -q ::"),
    (Kind::Actions, "--cb_explore_adf --squarecb --elim -q UA --skip_malformed"),
    (Kind::Actions, "--cb_explore_adf --regcb"),
    (Kind::Actions, "--cb_explore_adf --net 4"),
    (Kind::Actions, "--auto"),
    (Kind::Slots, "--ccb_explore_adf -q UA"),
    (Kind::Slates, "--slates --softmax"),
];

const DIALECTS: &[&str] = &["--json", "--dsjson --chain_hash"];
const SCHEMA: &str = include_str!("../../golden/data/schema.json");
const DECISION: &str = r#"{"_label_cost":-1,"_label_probability":0.8,"_label_Action":2,"_labelIndex":1,"EventId":"e1","Timestamp":"2027-01-02T13:04:00Z","a":[2,1],"c":{"u":{"v":[1,0.5,{"_text":"a b"}],"k":"\u00e9\n"},"_multi":[{"a":true,"_tag":"t"},{"b":null}]},"p":[0.8,0.2],"_skipLearn":false}
{"id":"e1","reward":2.5,"time":1798895040}"#;

pub fn text(input: &[u8]) {
    let ((_, flags), text) = pick(LEARNERS, input);
    learn(flags, text);
}

pub fn text_seeds() -> Vec<Vec<u8>> {
    let mut seeds = seed_per_choice(LEARNERS, |(kind, _)| Log::new(kind, 2).text());
    seeds.push(b"\0-1.5 2 0.25 'tag|a:2 x:1e-3 7 k:v |b\r\n\xef\xbb\xbf| y".into());
    seeds
}

pub fn json(input: &[u8]) {
    let (dialect, input) = pick(DIALECTS, input);
    let ((_, flags), text) = pick(LEARNERS, input);
    learn(&format!("{flags} {dialect}"), text);
    join(LineReader::decisions(), text);
    join(LineReader::rewards(None), text);
}

pub fn json_seeds() -> Vec<Vec<u8>> {
    let logs = seed_per_choice(LEARNERS, |(kind, _)| Log::new(kind, 1).json());
    // The byte 7 picks a learner of actions.
    let logs = logs.into_iter().chain([[&[7], DECISION.as_bytes()].concat()]);
    logs.flat_map(|log| seed_per_choice(DIALECTS, |_| &log)).collect()
}

/// Reads a string and a number as the default policy does, which takes them for times where it can.
pub fn values(input: &[u8]) {
    let (flags, text) = pick(&["--auto", "--auto --day_first", "--auto --month_first"], input);
    let text = String::from_utf8_lossy(text);
    let number = text.parse().ok().filter(|number: &f64| number.abs() < 1e19);
    let event =
        serde_json::json!({ "at": text, "all": [text, number], "n": number, "_multi": [{ "id": text }] });
    let mut tape = Tape::default();
    tape.record(&event).unwrap();
    let mut batch = Batch::default();
    // Digits are a category however many they are.
    learner(flags).parser().parse_values(&tape, &mut batch).unwrap();
    assert!(batch.values().iter().all(|value| value.is_finite()));
}

pub fn value_seeds() -> Vec<Vec<u8>> {
    let values = [
        "2024-01-31T13:05:00.5+01:00[Europe/Paris]",
        "Wed, 31 Jan 2024 13:05:00 GMT",
        "1/2/24 1:05 PM",
        "1706706300000",
        "Red boots, 17.50",
    ];
    values.map(|value| [b"\0", value.as_bytes()].concat()).into()
}

pub fn libsvm(text: &[u8]) {
    read_table(text, Format::Libsvm);
}

pub fn libsvm_seeds() -> Vec<Vec<u8>> {
    let files =
        [include_str!("../../golden/data/grouped.svm"), include_str!("../../golden/data/weighted.svm")];
    files.map(|file| file.split_inclusive('\n').take(6).collect::<String>().into()).into()
}

/// A table to start from, and the roles that its columns are given.
#[derive(Clone, Copy)]
struct Table {
    roles: &'static [(Role, &'static str)],
    text: &'static str,
}

const TABLES: &[Table] = &[
    Table { roles: &[], text: "Title\n\nlabel;size;kind\n1;2,5;\"a \"\"b\"\"\"\r\n0;1.000,5;N/A\n" },
    Table {
        roles: &[(Role::Group, "q"), (Role::Weight, "w"), (Role::Tag, "t")],
        text: "label,q,w,t,x\n1,a,2,t,5%\n0,a,1,u,TRUE\n",
    },
    Table {
        roles: &[(Role::Action, "a"), (Role::Reward, "r"), (Role::Probability, "p")],
        text: "a\tr\tp\tx\n1\t0\t0.5\ty\n",
    },
    Table {
        roles: &[(Role::Action, "a"), (Role::Reward, "r"), (Role::Probability, "p")],
        text: "a;r;p;u.at;ids;price\nred;1;0,5;13/1/24 1:05 PM;[1, 'b', None];5 €\n",
    },
    Table { roles: &[], text: "id,reward,time\ne1,2.5,2027-01-02 13:04\n" },
    Table { roles: &[], text: "#dims 2 1 1\n0.5\t1\t2\t1\n1\t0\t1\t0\n" },
];

/// Reads a table of cells in every way that there is: as events, as rewards, and as a net's rows.
pub fn csv(input: &[u8]) {
    let (table, text) = pick(TABLES, input);
    let roles = table.roles.iter().fold(Roles::default(), |roles, (role, name)| roles.with(*role, *name));
    read_table(text, Format::Csv(Box::new(Csv::from(roles))));
    join(LineReader::rewards(None), text);
    _ = Samples::from_tsv(text, None);
    _ = learner("--auto").set_actions(text, None);
}

pub fn csv_seeds() -> Vec<Vec<u8>> {
    seed_per_choice(TABLES, |table| table.text)
}

/// Reads an input whose first line is a schema, and whose rest is MultiSlot text.
pub fn multislot(input: &[u8]) {
    let (schema, text) = input.split_at(input.iter().position(|byte| *byte == b'\n').map_or(0, |at| at + 1));
    let schema = serde_json::from_slice(schema).or_else(|_| serde_json::from_str(SCHEMA));
    let schema: Arc<Schema> = Arc::new(schema.unwrap());
    read_table(text, Format::MultiSlot(Arc::clone(&schema)));

    let mut merger = Merger::new(Arc::clone(&schema), 0);
    _ = schema.read(text, true, |instance, _| _ = merger.add(instance.record));
    if let Ok(record) = merger.merge() {
        let instance = Instance { id: b"id", record };
        schema.write(instance, &mut Vec::new());
        _ = SlotRows::new(schema, &Config::default()).push(instance, 1, &mut Batch::default());
    }
}

pub fn multislot_seeds() -> Vec<Vec<u8>> {
    let lines = include_str!("../../golden/data/part-0.txt").split_inclusive('\n').take(4);
    vec![format!("{}\n{}", SCHEMA.trim(), lines.collect::<String>()).into()]
}

pub fn arguments(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    _ = text.parse::<NetOptions>();
    let Ok(mut config) = text.parse::<Config>() else { return };
    assert_eq!(config.to_string().parse::<Config>().map(|it| it.to_string()), Ok(config.to_string()));
    // A large table or many passes would only be slow.
    config.bit_precision = Some(6);
    config.passes = config.passes.map(|passes| passes.min(3));
    if is_small(&config)
        && let Ok(learner) = Learner::new(config, leveret::best_level())
    {
        crate::stored::use_learner(learner);
    }
}

pub fn argument_seeds() -> Vec<Vec<u8>> {
    let flag = |option: leveret::engine::OptionInfo| format!("--{} 2", option.name);
    let learners = LEARNERS.iter().map(|(_, flags)| flags.to_string());
    let others = ["-q \"U \" --cubic=a\\x80: --ngram a3 --id x", "--dims 4,3,1 --fpr 0.01"].map(String::from);
    Config::options().into_iter().map(flag).chain(learners).chain(others).map(String::into_bytes).collect()
}

/// Whether the model takes little memory and time, whatever `-b` is.
pub fn is_small(config: &Config) -> bool {
    let mut counts = [config.cb, config.cb_explore, config.cbify].into_iter().flatten();
    let mut layers = config.net.iter().flat_map(|net| net.split(','));
    counts.all(|count| count < 100) && layers.all(|cells| cells.len() < 3)
}

/// Checks that a text teaches the same whole as in pieces, and that it teaches nothing if it is refused.
fn learn(flags: &str, text: &[u8]) {
    let mut whole = learner(flags);
    let mut streamed = learner(flags);
    let mut workspace = Workspace::new(&whole);
    let learned = workspace.learn(&mut whole, Input::Text(text));
    let mut stream = Stream::new(&streamed);
    let pushed = text.chunks(37).try_for_each(|piece| stream.push(&mut streamed, piece));
    assert_eq!(pushed.and_then(|()| stream.end_pass(&mut streamed)).is_ok(), learned.is_ok());
    if learned.is_err() {
        return assert_eq!(whole.totals().events, 0);
    }
    assert!(whole.tables()[0].iter().all(|weight| weight.is_finite()));
    assert_eq!(whole.tables()[0], streamed.tables()[0]);
    _ = workspace.explain(&whole, Input::Text(text), 0);
    if whole.config().cb_sample {
        let settings = if whole.config().dsjson { "--dsjson" } else { "" };
        _ = evaluate(text, [], &Settings::from(settings.parse::<Config>().unwrap()));
    }
}

/// Parses a table, checks that it can be saved and loaded, and learns from it.
fn read_table(text: &[u8], format: Format) {
    if let Ok(dataset) = Dataset::parse(text, format.clone(), &"--auto".parse().unwrap()) {
        assert!(
            Dataset::load(&dataset.save())
                .is_ok_and(|copy| copy.batch().indices() == dataset.batch().indices())
        );
        use_dataset(&dataset, &["--auto", "--auto --cbify 4"]);
    }
    if let Ok(dataset) = Dataset::parse(text, format, &Config::default()) {
        assert_eq!(Dataset::load(&dataset.save()).map(|copy| copy.len()), Ok(dataset.len()));
        use_dataset(&dataset, &["", "--oaa 4", "--cb_explore 4", "--cb_explore_adf"]);
    }
}

/// Writes a dataset as text, and trains a learner on it for each of these flags.
pub fn use_dataset(dataset: &Dataset, learners: &[&str]) {
    _ = TextWriter::new(dataset.source_info(), &Config::default()).write(dataset.batch(), &mut Vec::new());
    let shuffled = dataset.shuffled(1);
    for flags in learners {
        _ = shuffled.train(&mut learner(flags), &mut Scratch::default(), &mut ());
    }
}

/// Reads a text as the join of decisions and rewards does.
fn join(mut reader: LineReader, text: &[u8]) {
    if let Ok(Some(header)) = reader.begin(text, true) {
        _ = reader.whole_lines(&text[header..], 0);
        _ = reader.read(&text[header..], |_| Ok::<_, Error>(()));
    }
}
