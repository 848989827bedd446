//! The command line, which the `leveret` program and the Python package both run. It uses the crate as any program would.

mod arguments;
mod daemon;
mod datasets;
mod device;
mod eval;
mod explain;
mod formats;
mod interrupt;
mod join;
mod method;
mod models;
mod net;
mod outputs;
mod parallel;
mod paths;
mod predictions;
mod report;
mod run;
#[cfg(feature = "server")]
mod serve;
mod snapshots;
mod terminal;

use std::ffi::OsString;

use arguments::Command;

/// Runs the command with these `words` after its name, and returns its exit status. `launcher` is the words that start it.
pub fn main(launcher: Vec<OsString>, words: Vec<OsString>) -> u8 {
    interrupt::heed_signals_as_init();
    let result = arguments::parse(&words).and_then(|(arguments, config)| match arguments.command {
        None if arguments.run.daemon.is_asked_for() => {
            daemon::run(&arguments.run, config, &daemon::Relaunch { launcher, words })
        }
        None => run::run(&arguments.run, config),
        Some(Command::Completions { shell }) => arguments::print_completions(shell),
        Some(Command::Convert(convert)) => models::convert(&convert, &config),
        Some(Command::Eval(eval)) => eval::eval(&eval, &config),
        Some(Command::Explain(explain)) => explain::explain(&explain, &config),
        Some(Command::Inspect(inspect)) => models::inspect(&inspect, &config),
        Some(Command::Net(command)) => net::run(&command, &config),
        Some(Command::Merge(merge)) => models::merge(&merge, &config),
        #[cfg(feature = "server")]
        Some(Command::Serve(serve)) => serve::serve(*serve, &config),
        Some(Command::SpanningTree(server)) => parallel::spanning_tree(&server),
        Some(Command::Join(join)) => join::join(&join, &config),
    });
    let Err(error) = result else { return 0 };
    terminal::tell(&format!("error: {error}"));
    if error.is::<eval::NotBetter>() { eval::NotBetter::STATUS } else { 1 }
}
