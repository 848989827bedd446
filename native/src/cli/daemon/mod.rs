//! `--daemon`, which answers events on a TCP port as Vowpal Wabbit's daemon does.

mod background;
mod connection;
mod events;
mod model;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use anyhow::{Result, anyhow, ensure};
use clap::{ArgGroup, Args};
use leveret::Config;
use leveret::data::Format;
use leveret::files::Output;

pub use background::Relaunch;

use crate::cli::arguments::Run;
use crate::cli::interrupt::Interrupt;
use crate::cli::paths::check_distinct;
use crate::cli::run::open_learner;
use crate::cli::snapshots::SaveRequests;
use crate::cli::terminal;
use model::SharedModel;

/// The most connections at a time, unless `--num_children` is larger.
const MAX_CONNECTIONS: usize = 256;
/// The pause between looks for a signal, and after the system has failed to accept a connection.
const PAUSE: Duration = Duration::from_millis(50);

/// How the line on standard output starts which says that the daemon is ready.
const LISTENING: &str = "listening on";

/// The flags that need data with an end, an output beside the answers, or several learners.
const NOT_FOR_DAEMON: [&str; 14] = [
    "positional_data",
    "data",
    "actions",
    "cache",
    "cache_file",
    "save_per_pass",
    "readable_model",
    "invert_hash",
    "predictions",
    "raw_predictions",
    "audit",
    "team",
    "secret_file",
    "in_bulk",
];

#[derive(Args, Clone)]
#[command(rename_all = "snake_case", next_help_heading = "Daemon")]
#[command(group = ArgGroup::new("listens").args(["daemon", "port", "pid_file"]).multiple(true).conflicts_with_all(NOT_FOR_DAEMON))]
pub struct DaemonFlags {
    /// Answer events on a TCP port until SIGTERM or Ctrl-C, and learn from those with labels unless -t is given
    #[arg(long)]
    daemon: bool,
    /// The port to listen on; with 0, any that is free. It implies --daemon (default 26542)
    #[arg(long)]
    port: Option<u16>,
    /// The address to listen on. Any but loopback needs --trusted_network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", requires = "listens")]
    bind: IpAddr,
    /// Do not go into the background
    #[arg(long, requires = "listens")]
    foreground: bool,
    /// Write the id of the daemon's process. It implies --daemon
    #[arg(long, value_name = "FILE")]
    pid_file: Option<PathBuf>,
    /// Write the port, once the daemon listens on it
    #[arg(long, value_name = "FILE", requires = "listens")]
    port_file: Option<PathBuf>,
    /// Serve this many connections at a time, if that is more than 256
    #[arg(long, value_name = "N", requires = "listens")]
    num_children: Option<usize>,
}

impl DaemonFlags {
    const PORT: u16 = 26542;

    pub fn is_asked_for(&self) -> bool {
        self.daemon || self.port.is_some() || self.pid_file.is_some()
    }
}

pub fn run(arguments: &Run, mut config: Config, relaunch: &Relaunch) -> Result<()> {
    let flags = &arguments.daemon;
    check_flags(arguments, &config)?;
    if !flags.foreground {
        return background::start(relaunch);
    }
    let files = [
        ("-i", arguments.initial_regressor.as_deref()),
        ("-f", arguments.final_regressor.as_deref()),
        ("--pid_file", flags.pid_file.as_deref()),
        ("--port_file", flags.port_file.as_deref()),
    ];
    check_distinct(&files)?;
    // A file that cannot be written is refused now, and not once there is something to lose.
    drop(arguments.final_regressor.as_deref().map(Output::create).transpose()?);
    // A malformed event is answered with its error, so the parser must not skip it.
    config.skip_malformed = false;
    let learner = open_learner(arguments, &config)?;
    let model = Arc::new(SharedModel::new(learner.into(), SaveRequests::new(arguments, &files)?));

    let address = SocketAddr::new(flags.bind, flags.port.unwrap_or(DaemonFlags::PORT));
    let listener =
        TcpListener::bind(address).map_err(|error| anyhow!("cannot listen on {address}: {error}"))?;
    let address = listener.local_addr()?;
    let mut interrupt = Interrupt::default();
    interrupt.arm();
    write_number(flags.pid_file.as_deref(), process::id())?;
    write_number(flags.port_file.as_deref(), address.port().into())?;
    let limit = flags.num_children.unwrap_or(0).max(MAX_CONNECTIONS);
    let served = Arc::clone(&model);
    thread::Builder::new().spawn(move || accept(&listener, &served, limit))?;
    _ = terminal::print(format!("{LISTENING} {address}\n"));

    while !interrupt.has_come() {
        thread::sleep(PAUSE);
    }
    let warnings = model.stop(arguments.final_regressor.as_deref())?;
    for warning in warnings.iter().filter(|_| !arguments.quiet) {
        terminal::tell(&format!("warning: {warning}"));
    }
    Ok(())
}

fn check_flags(arguments: &Run, config: &Config) -> Result<()> {
    let address = arguments.daemon.bind;
    ensure!(
        address.to_canonical().is_loopback() || arguments.parallel.cluster.trusts_network(),
        "{address} is not loopback, and the daemon's protocol has no key; add --trusted_network to let in whoever \
         can reach the port"
    );
    ensure!(
        arguments.format.format(config)? == Format::Vw,
        "--daemon reads Vowpal Wabbit's text, --json or --dsjson, and no --csv, --libsvm or --multislot"
    );
    ensure!(
        config.passes.unwrap_or(1) == 1 && config.holdout_after.is_none(),
        "--daemon learns each event once, so it takes neither --passes nor --holdout_after"
    );
    Ok(())
}

fn write_number(path: Option<&Path>, number: u32) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let mut output = Output::create(path)?;
    output.write(format!("{number}\n").as_bytes())?;
    Ok(output.commit()?)
}

/// Gives each connection a thread, up to `limit` at a time.
fn accept(listener: &TcpListener, model: &Arc<SharedModel>, limit: usize) {
    // Each connection holds a clone of this.
    let places = Arc::new(());
    loop {
        let accepted = listener.accept().and_then(|(socket, peer)| {
            if Arc::strong_count(&places) > limit {
                let cause =
                    format!("the daemon has its limit of {limit} connections, which --num_children raises");
                _ = connection::refuse(&socket, model, &cause);
                return Ok(());
            }
            let place = Arc::clone(&places);
            let model = Arc::clone(model);
            let serve = move || {
                // An error means that the client has gone.
                _ = connection::serve(&socket, peer, &model);
                // The place is free before the client sees the socket close.
                drop(place);
            };
            thread::Builder::new().spawn(serve).map(drop)
        });
        if let Err(error) = accepted {
            terminal::tell(&format!("warning: a connection could not be served: {error}"));
            thread::sleep(PAUSE);
        }
    }
}
