//! Prints the npm package's type for a learner's options, or with the argument `net` for a net's.

use leveret_core::net::NetOptions;
use leveret_core::{Config, ValueKind};

fn main() {
    let (folder, argument, name, about, options) = match std::env::args().nth(1) {
        None => (
            "config",
            "",
            "Options",
            "A learner's options. Each is the Vowpal Wabbit flag of that name.",
            Config::options(),
        ),
        Some(_) => (
            "net",
            " net",
            "NetOptions",
            "A net's options. Each is the flag of `leveret net train`.",
            NetOptions::options(),
        ),
    };
    println!(
        "// Generated from core/src/{folder}/options.rs by `cargo run -p leveret-core --example typescript{argument}`.\n"
    );
    println!("/** {about} */\nexport interface {name} {{");
    for option in options {
        let kind = match option.kind {
            ValueKind::Switch => "boolean".into(),
            ValueKind::Integer => "number | bigint".into(),
            ValueKind::Number => "number".into(),
            ValueKind::Text if option.name == "dims" => "string | readonly number[]".into(),
            ValueKind::Text => "string".into(),
            ValueKind::Choice(words) => format!("\"{}\"", words.join("\" | \"")),
            ValueKind::List => "string | readonly string[]".into(),
        };
        let short = option.short.map(|letter| format!(" (`-{letter}`)")).unwrap_or_default();
        println!("  /** {}{short}. */\n  {}?: {kind} | undefined;", option.help, option.name);
    }
    println!("}}");
}
