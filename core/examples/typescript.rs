//! Prints the npm package's type for a learner's options.

use leveret_core::{Config, ValueKind};

fn main() {
    println!(
        "// Generated from core/src/config/options.rs by `cargo run -p leveret-core --example typescript`.\n"
    );
    println!("/** A learner's options. Each is the Vowpal Wabbit flag of that name. */");
    println!("export interface Options {{");
    for option in Config::options() {
        let kind = match option.kind {
            ValueKind::Switch => "boolean".into(),
            ValueKind::Integer => "number | bigint".into(),
            ValueKind::Number => "number".into(),
            ValueKind::Text => "string".into(),
            ValueKind::Choice(words) => format!("\"{}\"", words.join("\" | \"")),
            ValueKind::List => "string | readonly string[]".into(),
        };
        let short = option.short.map(|letter| format!(" (`-{letter}`)")).unwrap_or_default();
        println!("  /** {}{short}. */\n  {}?: {kind} | undefined;", option.help, option.name);
    }
    println!("}}");
}
