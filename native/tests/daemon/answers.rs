//! The answers, which are the command line's predictions.

use std::thread;

use crate::{Daemon, Folder, predictions};

/// A learner's flags, with one of its events and that event without its label. A `#` stands for a number that varies.
struct Case {
    flags: &'static str,
    labelled: &'static str,
    unlabelled: &'static str,
}

const fn of_actions(flags: &'static str) -> Case {
    Case {
        flags,
        labelled: "shared |u u#\n|a x\n0:-0.#:0.5 |a y#\n|a z\n\n",
        unlabelled: "shared |u u#\n|a x\n|a y#\n|a z\n\n",
    }
}

const fn of_numbers(flags: &'static str) -> Case {
    Case { flags, labelled: "2:-0.#:0.5 t#| a#\n", unlabelled: "t#| a#\n" }
}

const fn of_classes(flags: &'static str) -> Case {
    Case { flags, labelled: "# | a#\n", unlabelled: "| a#\n" }
}

const fn of_dsjson(flags: &'static str) -> Case {
    Case {
        flags,
        labelled: concat!(
            r#"{"_label_cost":-0.#,"_label_probability":0.5,"_labelIndex":1,"#,
            r#""c":{"u":{"k":"v#"},"_multi":[{"a":{"id":"x"}},{"a":{"id":"y"}}]}}"#,
            "\n"
        ),
        unlabelled: concat!(r#"{"c":{"u":{"k":"v#"},"_multi":[{"a":{"id":"x"}},{"a":{"id":"y"}}]}}"#, "\n"),
    }
}

const CASES: [Case; 16] = [
    Case { flags: "", labelled: "# 'tag#| a# b\r\n", unlabelled: "tag#| a# b\n\n" },
    Case { flags: "--json", labelled: "{\"_label\":#,\"k\":\"v#\"}\n", unlabelled: "{\"k\":\"v#\"}\n" },
    Case {
        flags: "--ccb_explore_adf --epsilon 0.5",
        labelled: "ccb shared |u u#\nccb action |a x\nccb action |a y\nccb slot 1:-0.#:0.5 |\nccb slot 0:0:1 |\n\n",
        unlabelled: "ccb shared |u u#\nccb action |a x\nccb action |a y\nccb slot seed=#|\nccb slot |\n\n",
    },
    of_classes("--oaa 5 --probabilities --loss_function logistic"),
    of_classes("--cbify 5 --epsilon 0.5"),
    of_numbers("--cb 3"),
    of_numbers("--cb 3 --cb_force_legacy"),
    of_numbers("--cb_explore 3"),
    of_actions("--cb_adf"),
    of_actions("--cb_explore_adf -q ua --squarecb"),
    of_actions("--cb_explore_adf --first 20"),
    of_actions("--cb_explore_adf --bag 3"),
    of_actions("--cb_explore_adf --cb_sample --epsilon 0.5"),
    of_actions("--auto"),
    of_dsjson("--cb_explore_adf -q ua --dsjson"),
    of_dsjson("--auto --dsjson"),
];

impl Case {
    /// A hundred events, of which one in `period` has a label.
    fn events(&self, period: usize) -> Vec<String> {
        let event = |turn: usize| {
            let text = if turn.is_multiple_of(period) { self.labelled } else { self.unlabelled };
            text.replace('#', &(1 + turn % 5).to_string())
        };
        (0..100).map(event).collect()
    }
}

#[test]
fn a_client_gets_the_command_lines_predictions() {
    let folder = Folder::empty();
    for case in CASES {
        let data = case.events(3).concat();
        for flags in [format!("{} -f m.lvr", case.flags), format!("{} -t -i m.lvr", case.flags)] {
            let expected = predictions(&folder, &flags, &data);
            // The last event is ended by the end of the input alone.
            assert_eq!(Daemon::start(&folder, &flags).connect().finish(data.trim_end()), expected, "{flags}");
        }
    }
}

#[test]
fn each_event_is_answered_before_the_next_and_a_bad_one_teaches_nothing() {
    let folder = Folder::empty();
    for case in CASES {
        let flags = case.flags;
        let events = case.events(1);
        let expected = predictions(&folder, &format!("{flags} -f expected.lvr"), &events.concat());
        let lines = expected.lines().count() / events.len();
        let ending = if expected.ends_with("\n\n") { "\n\n" } else { "\n" };
        let bad = events[0].replacen('|', "| a:nan |", 1).replacen('}', "]", 1);

        let daemon = Daemon::start(&folder, &format!("{flags} -f model.lvr --skip_malformed"));
        let mut client = daemon.connect();
        let mut answers = String::new();
        for (turn, event) in events.iter().enumerate() {
            answers += &client.ask(event, lines);
            let error = client.ask(&bad, ending.len());
            let line = (2 * turn + 1) * event.lines().count() + 1;
            assert!(error.starts_with(&format!("error: line {line}: ")), "{flags}: {error}");
            assert!(error.ends_with(ending), "{flags}: {error}");
        }
        assert_eq!(answers + &client.finish(""), expected, "{flags}");
        assert_eq!(daemon.stop("TERM").matches("the first malformed event was at line").count(), 1);
        assert!(folder.read("model.lvr") == folder.read("expected.lvr"), "{flags}: the models differ");
    }
}

#[test]
fn a_line_of_json_with_no_event_or_several_gets_one_answer() {
    let folder = Folder::empty();
    let daemon = Daemon::start(&folder, "--cb_explore_adf --dsjson");
    let event = r#"{"c":{"_multi":[{"a":1}]}}"#;
    let skipped = event.replacen('{', r#"{"_skipLearn":true,"#, 1);
    for (line, cause) in [(skipped, "`_skipLearn`"), (format!("[{event},{event}]"), "one event at a time")] {
        let answers = daemon.connect().finish(&format!("{line}\n{event}\n"));
        let (error, rest) = answers.split_once("\n\n").unwrap();
        assert!(error.starts_with("error: line 1: ") && error.contains(cause), "{error}");
        assert_eq!(rest, "0:1\n\n");
    }
}

#[test]
fn all_connections_teach_one_model() {
    let folder = Folder::empty();
    let daemon = Daemon::start(&folder, "-l 0.01 -f model.lvr");
    let data = "1 | a\n| a\n".repeat(1000);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(daemon.connect().finish(&data).lines().count(), 2000));
        }
    });
    predictions(&folder, "-l 0.01 -f expected.lvr", &"1 | a\n".repeat(4000));
    assert_eq!(daemon.connect().finish("| a\n"), predictions(&folder, "-t -i expected.lvr", "| a\n"));
    daemon.stop("TERM");
    assert!(folder.read("model.lvr") == folder.read("expected.lvr"));
}
