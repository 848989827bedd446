//! A parser that keeps names takes none of the shortcuts, so it is their plain twin.

use fastrand::Rng;
use leveret_core::{Batch, Learner, Level, ParseStats, Parser, Tape};

/// A feature as text. Most have the form of name and of value that `style` picks, and a few are odd or wrong.
fn word(random: &mut Rng, style: u8) -> String {
    let digits = |random: &mut Rng, most: usize| -> String {
        (0..random.usize(0..=most)).map(|_| random.digit(10)).collect()
    };
    let name_form = if random.u8(..8) == 0 { random.u8(..5) } else { style % 4 };
    let name = match name_form {
        0 => format!("1{}", digits(random, 11)),
        1 => (0..random.usize(1..10)).map(|_| random.digit(16)).collect(),
        2 => (0..random.usize(1..14)).map(|_| random.alphanumeric()).collect(),
        3 => (0..random.usize(1..40))
            .map(|_| random.choice(['a', '=', 'é', '.', '-', 'e', '7']).unwrap())
            .collect(),
        _ => "x".repeat(random.choice([0, 127, 128, 129]).unwrap()),
    };
    let sign = if random.bool() { "-" } else { "" };
    let value_form = if random.u8(..8) == 0 { random.u8(..7) } else { style / 4 % 5 };
    let value = match value_form {
        0 => return name,
        1 => format!("{sign}{}", random.u16(..300)),
        2 => format!("{sign}{}.{}", random.u8(..20), digits(random, 4)),
        3 => format!("{sign}{}.{}{}", digits(random, 8), random.digit(10), digits(random, 9)),
        4 => format!("{sign}{}.{}e{:+03}", random.digit(10), digits(random, 9), random.i8(-30..9)),
        5 if random.u8(..4) == 0 => {
            (0..random.usize(..7)).map(|_| random.choice(*b"-+.eE0015:").unwrap() as char).collect()
        }
        _ => random.choice(["word", "a|b", "+1", "1E-03", "2e5", "9999999999999999"]).unwrap().into(),
    };
    format!("{name}:{value}")
}

/// A line of up to three namespaces, each with fewer than `most` features.
fn features(random: &mut Rng, most: usize) -> String {
    let mut line = String::new();
    for _ in 0..random.usize(1..4) {
        line += random.choice(["|a", "|", "|Article", "|b:0.5", "|a"]).unwrap();
        let style = random.u8(..);
        for _ in 0..random.usize(..most) {
            line += random.choice(["\t", "  "]).filter(|_| random.u8(..40) == 0).unwrap_or(" ");
            line += &word(random, style);
        }
        line += if random.u8(..4) == 0 { "" } else { " " };
    }
    line + if random.u8(..8) == 0 { "\r\n" } else { "\n" }
}

/// All that comes of parsing and learning a text.
#[derive(PartialEq)]
struct Outcome {
    stats: ParseStats,
    /// The first line of each event.
    lines: Vec<u64>,
    tags: Vec<Vec<u8>>,
    indices: Vec<u32>,
    values: Vec<f32>,
    model: Vec<u8>,
}

impl Outcome {
    fn new(mut learner: Learner, mut parser: Parser, text: &str) -> Self {
        let mut batch = Batch::default();
        let stats = parser.parse(text.as_bytes(), &mut batch).unwrap();
        learner.learn_all(&batch, &stats, &mut (), &mut Default::default()).unwrap();
        Self {
            stats,
            lines: batch.events().map(|event| event.line()).collect(),
            tags: batch.events().map(|event| event.tag().to_vec()).collect(),
            indices: batch.indices().to_vec(),
            values: batch.values().to_vec(),
            model: learner.save(),
        }
    }
}

/// Asserts that the fast parser of each instruction set does as the plain one. Returns the number of events.
fn check(flags: &str, text: &str) -> usize {
    let new_learner = |level| {
        Learner::new(format!("{flags} --skip_malformed --noconstant").parse().unwrap(), level).unwrap()
    };
    let learner = new_learner(Level::new());
    let plain = learner.parser().keeping_names();
    let expected = Outcome::new(learner, plain, text);
    for level in [Level::new(), Level::baseline(), Level::fallback()] {
        let learner = new_learner(level);
        let fast = learner.parser();
        assert!(Outcome::new(learner, fast, text) == expected, "{flags}, {level:?}");
    }
    expected.lines.len()
}

#[test]
fn long_runs_of_features_read_as_single_ones_do() {
    let mut random = Rng::with_seed(1);
    let text: String = (0..3000).map(|_| format!("1 {}", features(&mut random, 60))).collect();
    for flags in ["", "--hash all --hash_seed 5"] {
        assert!((1000..2900).contains(&check(flags, &text)));
    }
}

#[test]
fn repeated_lines_read_as_new_ones_do() {
    let mut random = Rng::with_seed(2);
    // The second catalogue has more rows than the parser's cache holds.
    for (catalogue, events) in [(30, 300), (12_000, 6000)] {
        let rows: Vec<String> = (0..catalogue).map(|_| features(&mut random, 8)).collect();
        let mut text = String::new();
        for _ in 0..events {
            let heads = ["shared ", "0:-1:0.5 ", "tag", "", "", "", "", ""];
            for head in heads {
                text += &format!("{head}{}", random.choice(&rows).unwrap());
            }
            text += "\n";
        }
        assert!(check("--cb_explore_adf -q aA", &text) > events / 2);
    }
}

#[test]
fn repeated_objects_read_as_new_ones_do() {
    let actions = [
        r#"{"A":{"id":"one","size":2.5}}"#,
        r#"{"A": {"id": "two", "size": 2.5}, "B": [1, 0, 3]}"#,
        r#"{"A":{"id":"looks},{like the end"}}"#,
        r#"{"A":{"id":"caf\u00e9 \"x\""}}"#,
        r#"{"A":[{"id":"inner"},{"id":"objects"}]}"#,
        r#"{"_tag":"tagged","A":{"id":"one"}}"#,
        r#"{"_label_cost":-1,"_label_probability":0.5,"A":{"id":"labelled"}}"#,
        r#"{"A":{"x":1},"B":{"y":1},"A":{"z":1}}"#,
        "{}",
    ];
    let mut random = Rng::with_seed(3);
    let mut event = |_| {
        let offered: Vec<_> = (0..4).map(|_| random.choice(actions).unwrap()).collect();
        let offered = offered.join(random.choice([",", ", "]).unwrap());
        format!("{{\"_multi\":[{offered}],\"U\":{{\"comes\":\"after the actions, with an \\\\ escape\"}}}}\n")
    };
    let text: String = (0..1000).map(&mut event).collect();
    let flags = "--cb_explore_adf --json -q UA --chain_hash";
    assert!(check(flags, &text) > 800);

    let learner = crate::learner(&format!("{flags} --skip_malformed"));
    let mut tape = Tape::default();
    let [cached, plain] = [learner.parser(), learner.parser().keeping_names()].map(|mut parser| {
        let mut batch = Batch::default();
        for line in text.lines() {
            tape.record(&serde_json::from_str::<serde_json::Value>(line).unwrap()).unwrap();
            parser.parse_values(&tape, &mut batch).unwrap();
        }
        batch
    });
    assert!(cached.len() == plain.len() && plain.len() > 800);
    assert!(cached.indices() == plain.indices() && cached.values() == plain.values());
}
