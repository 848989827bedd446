//! The flags for threads and clusters, and `leveret spanning-tree`.

mod files;

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use std::{env, fs, process, thread};

use anyhow::{Context, Result, bail};
use clap::{ArgGroup, Args, ValueEnum};
use leveret::parallel::{Coordinator, Sockets, Trust};
use leveret::replicas::{Distribute, Node, Replicas, Transport};
use leveret::{Error, FitOptions, Method};

pub use files::{own_files, own_result};

#[derive(Args, Clone)]
#[command(rename_all = "snake_case", next_help_heading = "Threads and clusters")]
#[command(group = ArgGroup::new("team").args(["replicas", "span_server", "mpi"]))]
pub struct ParallelFlags {
    /// Share the events among this many learners, each on a thread, and average them
    #[arg(long, value_name = "N", conflicts_with_all = ["audit", "invert_hash"])]
    replicas: Option<NonZeroUsize>,
    /// Which replica gets an event (default round_robin)
    #[arg(long, value_enum, value_name = "NAME", requires = "replicas")]
    distribute: Option<DistributeFlag>,
    /// Average after this many events of all learners together, and not only after each pass
    #[arg(long, value_name = "N", requires = "team")]
    sync_every: Option<NonZeroU64>,
    #[command(flatten)]
    pub cluster: ClusterFlags,
    /// Keep each sync in this folder, to resume from after a fault
    #[arg(long, value_name = "DIR", requires = "cluster", conflicts_with_all = ["predictions", "raw_predictions", "audit", "invert_hash"])]
    checkpoint: Option<PathBuf>,
}

#[derive(Args, Clone)]
#[command(rename_all = "snake_case", next_help_heading = "Threads and clusters")]
#[command(group = ArgGroup::new("cluster").args(["span_server", "mpi"]))]
pub struct ClusterFlags {
    /// Be one node of a job, whose nodes `leveret spanning-tree` on this host introduces. {rank} in a file's name is the node's number
    #[arg(long, value_name = "HOST")]
    span_server: Option<String>,
    /// Its port
    #[arg(long, value_name = "PORT", default_value_t = Coordinator::PORT, requires = "span_server")]
    span_server_port: u16,
    /// The number of nodes (default: SLURM_NTASKS or WORLD_SIZE)
    #[arg(long, value_name = "N", requires = "span_server")]
    total: Option<usize>,
    /// Which one this is, from 0 (default: SLURM_PROCID, JOB_COMPLETION_INDEX or RANK)
    #[arg(long, value_name = "N", requires = "span_server")]
    node: Option<usize>,
    /// Tells this job from the coordinator's others (default: SLURM_JOB_ID, or 0)
    #[arg(long, value_name = "N", requires = "span_server")]
    unique_id: Option<u64>,
    #[command(flatten)]
    access: Access,
    /// Be one of the ranks that mpirun starts. Data that all ranks name is split among them
    #[arg(long)]
    pub mpi: bool,
    /// End the job if a node has not joined, or shows no progress, for this long (default 300)
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "cluster")]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum DistributeFlag {
    RoundRobin,
    Random,
}

#[derive(Args, Clone)]
#[command(rename_all = "snake_case")]
struct Access {
    /// A file with the secret that peers must prove, as they must off loopback (default: LEVERET_SECRET)
    #[arg(long, value_name = "FILE")]
    secret_file: Option<PathBuf>,
    /// Ask for no secret, even off loopback, as Vowpal Wabbit's workers and the clients of --daemon need
    #[arg(long, conflicts_with = "secret_file")]
    trusted_network: bool,
}

#[derive(Args)]
pub struct SpanningTree {
    /// The port to listen on; with 0, any that is free
    #[arg(short, long, default_value_t = Coordinator::PORT)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    #[command(flatten)]
    access: Access,
    /// How long Vowpal Wabbit's workers may wait for each other (default 300)
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Vowpal Wabbit's flag for what Leveret always does.
    #[arg(long = "nondaemon", hide = true)]
    _always: bool,
}

pub fn spanning_tree(arguments: &SpanningTree) -> Result<()> {
    let address = SocketAddr::new(arguments.bind, arguments.port);
    let timeout = arguments.timeout.unwrap_or(Sockets::TIMEOUT);
    let coordinator = Coordinator::start(address, arguments.access.trust()?, timeout)?;
    _ = writeln!(io::stdout(), "listening on {}", coordinator.address());
    loop {
        thread::park();
    }
}

impl ParallelFlags {
    /// The options for a run by `method`, shared as the flags say.
    pub fn options<'a>(&self, method: Method, node: Option<&'a Node>) -> FitOptions<'a> {
        let distribute = match self.distribute {
            Some(DistributeFlag::Random) => Distribute::Random,
            Some(DistributeFlag::RoundRobin) | None => Distribute::RoundRobin,
        };
        let mut options = FitOptions::new(method);
        options.sync_every = self.sync_every;
        match (node, self.replicas) {
            (Some(node), _) => options.on_node(node),
            (None, Some(count)) => options.with_replicas(Replicas { count, distribute }),
            (None, None) => options,
        }
    }

    /// Whether a report on one learner's events leaves out those of others.
    pub fn has_several_learners(&self) -> bool {
        self.replicas.is_some_and(|count| count.get() > 1) || self.cluster.is_node()
    }

    /// Waits for the other nodes, if there are any.
    pub fn join(&self) -> Result<Option<Node>> {
        let mut node = self.cluster.join()?;
        if let Some(node) = &mut node {
            node.checkpoint.clone_from(&self.checkpoint);
        }
        Ok(node)
    }
}

impl ClusterFlags {
    fn is_node(&self) -> bool {
        self.span_server.is_some() || self.mpi
    }

    pub fn trusts_network(&self) -> bool {
        self.access.trusted_network
    }

    pub fn secret_file(&self) -> Option<&Path> {
        self.access.secret_file.as_deref()
    }

    /// Waits for the other nodes, if there are any.
    pub fn join(&self) -> Result<Option<Node>> {
        let timeout = self.timeout.unwrap_or(Sockets::TIMEOUT);
        let transport = match &self.span_server {
            Some(host) => Transport::Sockets(self.sockets(host, timeout)?),
            #[cfg(feature = "mpi")]
            None if self.mpi => Transport::Mpi { timeout },
            None if self.mpi => bail!("this build has no --mpi; build Leveret with `--features mpi`"),
            None => return Ok(None),
        };
        let mut node = Node::join(transport)?;
        node.on_stall(|error| {
            crate::cli::terminal::tell(&format!("error: {error}"));
            process::exit(1)
        });
        Ok(Some(node))
    }

    fn sockets(&self, host: &str, timeout: Duration) -> Result<Sockets> {
        let total = given_or(self.total, &["SLURM_NTASKS", "WORLD_SIZE"])?;
        let node = given_or(self.node, &["SLURM_PROCID", "JOB_COMPLETION_INDEX", "RANK"])?;
        let (Some(total), Some(node)) = (total, node) else {
            bail!("--span_server needs --total and --node, where no scheduler has set them");
        };
        Ok(Sockets {
            span_server: host.into(),
            span_server_port: self.span_server_port,
            unique_id: self.unique_id()?,
            total,
            node,
            timeout,
            trust: self.access.trust()?,
        })
    }

    /// Where Slurm numbers the nodes, each step of an allocation is a job of its own.
    fn unique_id(&self) -> Result<u64> {
        let job = given_or(self.unique_id, &["SLURM_JOB_ID"])?.unwrap_or(0);
        let is_step = self.unique_id.is_none() && self.node.is_none();
        let step = if is_step { given_or::<u32>(None, &["SLURM_STEP_ID"])? } else { None };
        Ok(job ^ u64::from(step.unwrap_or(0)) << u32::BITS)
    }
}

impl Access {
    fn trust(&self) -> Result<Trust> {
        if self.trusted_network {
            return Ok(Trust::Network);
        }
        let secret = match &self.secret_file {
            Some(path) => Some(fs::read(path).map_err(Error::io(path))?),
            None => env::var_os("LEVERET_SECRET").map(|secret| secret.into_encoded_bytes()),
        };
        Ok(secret.map_or(Trust::Loopback, |secret| Trust::Secret(secret.trim_ascii().into())))
    }
}

/// A flag's value, or else that of these variables, of which those that are set must agree.
fn given_or<T: FromStr + PartialEq>(flag: Option<T>, variables: &[&str]) -> Result<Option<T>> {
    if flag.is_some() {
        return Ok(flag);
    }
    let mut found: Option<(T, String)> = None;
    for name in variables {
        let Ok(text) = env::var(name) else { continue };
        let setting = format!("{name}={text}");
        let value = text.parse().ok().with_context(|| format!("{setting} is not a whole number"))?;
        if let Some((_, other)) = found.filter(|(earlier, _)| *earlier != value) {
            bail!("{other} and {setting} disagree; give --total and --node");
        }
        found = Some((value, setting));
    }
    Ok(found.map(|(value, _)| value))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.1 to 1000000")
}
