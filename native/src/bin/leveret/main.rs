//! The `leveret` command.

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
mod report;
mod run;
#[cfg(feature = "server")]
mod serve;
mod snapshots;
mod terminal;

use std::process::ExitCode;

use arguments::Command;

fn main() -> ExitCode {
    interrupt::heed_signals_as_init();
    let result = arguments::parse().and_then(|(arguments, config)| match arguments.command {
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
    let Err(error) = result else { return ExitCode::SUCCESS };
    terminal::tell(&format!("error: {error}"));
    if error.is::<eval::NotBetter>() { eval::NotBetter::STATUS.into() } else { ExitCode::FAILURE }
}
