//! `leveret serve`: named bandits over HTTP.

use std::net::IpAddr;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use leveret::server::{PageAccess, Server, ServerOptions, Tls};
use leveret::{Bandit, BanditBuilder, Config, RewardRule};

use crate::cli::interrupt::Interrupt;
use crate::cli::join::rewards::parse_duration;
use crate::cli::terminal::tell;

#[derive(Args)]
#[command(rename_all = "snake_case")]
pub struct Serve {
    /// Where the bandits are kept: a folder, or a postgres:// URL that several servers may share
    #[arg(
        long,
        value_name = "FOLDER|URL",
        env = "LEVERET_STORE",
        hide_env_values = true,
        default_value = "leveret-store"
    )]
    store: PathBuf,
    /// The port, or 0 for any that is free
    #[arg(long, value_name = "P", default_value_t = 8383)]
    port: u16,
    /// The address to listen on. Any but a loopback address needs a key
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// How long the log keeps a decision with its context (default: as before, and 30d for a new bandit)
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    keep: Option<Duration>,

    /// How long a decision waits for its reward
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "10m", help_heading = "Bandits")]
    window: Duration,
    /// The reward of a decision that gets none
    #[arg(
        long,
        value_name = "X",
        default_value_t = 0.0,
        allow_negative_numbers = true,
        help_heading = "Bandits"
    )]
    default_reward: f32,
    /// How the rewards of a decision combine: first, sum, max or last
    #[arg(long, value_name = "RULE", default_value = "first", help_heading = "Bandits")]
    rewards: RewardRule,
    /// The share of subjects that get the actions in the order given
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, help_heading = "Bandits")]
    holdout: f32,

    /// The key that allows everything. Other users of the machine can read a flag, so prefer the variable
    #[arg(long, value_name = "KEY", env = "LEVERET_KEY", hide_env_values = true, help_heading = "Access")]
    key: Option<String>,
    /// A key that is safe to put in a page: it can only choose, reward and fetch models
    #[arg(
        long,
        value_name = "KEY",
        env = "LEVERET_PAGE_KEY",
        hide_env_values = true,
        help_heading = "Access"
    )]
    page_key: Option<String>,
    /// A web origin whose pages may call the server, such as https://shop.example. It may be repeated
    #[arg(long, value_name = "ORIGIN", help_heading = "Access")]
    origin: Vec<String>,
    /// The lowest reward that a page may give
    #[arg(
        long,
        value_name = "X",
        default_value_t = 0.0,
        allow_negative_numbers = true,
        help_heading = "Access"
    )]
    page_min_reward: f32,
    /// The highest
    #[arg(
        long,
        value_name = "X",
        default_value_t = 1.0,
        allow_negative_numbers = true,
        help_heading = "Access"
    )]
    page_max_reward: f32,
    /// The calls a second that a page's key may make from one address
    #[arg(long, value_name = "N", default_value_t = 10.0, help_heading = "Access")]
    page_rate: f32,
    /// Speak HTTPS, with the certificate and its chain in this PEM file
    #[arg(long, value_name = "FILE", requires = "private_key", help_heading = "Access")]
    certificate: Option<PathBuf>,
    /// The certificate's private key, as PEM
    #[arg(long, value_name = "FILE", requires = "certificate", help_heading = "Access")]
    private_key: Option<PathBuf>,

    /// The most bandits in the store
    #[arg(long, value_name = "N", default_value_t = 100, help_heading = "Limits")]
    max_bandits: usize,
    /// The most open connections
    #[arg(long, value_name = "N", default_value_t = 4096, help_heading = "Limits")]
    max_connections: usize,
    /// The most decisions of one bandit that may wait for rewards
    #[arg(long, value_name = "N", default_value_t = 1_000_000, help_heading = "Limits")]
    max_pending: usize,
    /// The same limit for their memory, in MiB and up to 2048
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u16).range(..=2048), help_heading = "Limits")]
    max_pending_mib: u16,
}

pub fn serve(arguments: Serve, config: &Config) -> Result<()> {
    let mut options = ServerOptions::new(&arguments.store);
    options.bandit = arguments.bandit(config);
    options.address = (arguments.bind, arguments.port).into();
    options.key = arguments.key;
    options.origins = arguments.origin;
    let rewards = arguments.page_min_reward..=arguments.page_max_reward;
    options.page = arguments.page_key.map(|key| PageAccess { key, rewards, rate: arguments.page_rate });
    let files = arguments.certificate.zip(arguments.private_key);
    options.tls = files.map(|(certificate, private_key)| Tls { certificate, private_key });
    options.max_bandits = arguments.max_bandits;
    options.max_connections = arguments.max_connections;

    let server = Server::start(options)?;
    let mut interrupt = Interrupt::default();
    interrupt.arm();
    tell(&format!("listening on {}", server.url()));
    let mut failure = None;
    while !interrupt.has_come() {
        thread::sleep(Duration::from_millis(100));
        let earlier = std::mem::replace(&mut failure, server.failure());
        if failure != earlier {
            tell(failure.as_deref().unwrap_or("the store is back"));
        }
    }
    drop(server);
    Ok(())
}

impl Serve {
    fn bandit(&self, config: &Config) -> BanditBuilder {
        let builder = Bandit::builder()
            .flags(&config.to_string())
            .window(self.window)
            .default_reward(self.default_reward)
            .rewards(self.rewards)
            .holdout(self.holdout)
            .max_pending(self.max_pending)
            .max_pending_bytes(usize::from(self.max_pending_mib) << 20);
        match self.keep {
            Some(time) => builder.keep(time),
            None => builder,
        }
    }
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    parse_duration(text).map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
