//! The flags for threads and clusters, and `leveret spanning-tree`.

mod shares;

use std::io::{self, Write};
use std::net::IpAddr;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{env, fs, process, thread};

use anyhow::{Context, Result, bail};
use clap::{ArgGroup, Args, ValueEnum};
use leveret::Config;
use leveret::parallel::{Cluster, Coordinator, Sockets, Trust};
use leveret::replicas::{Bfgs, Distribute, Plan, Replicas};

pub use shares::Share;

#[derive(Args, Clone)]
#[command(rename_all = "snake_case", next_help_heading = "Threads and clusters")]
#[command(group = ArgGroup::new("team").args(["replicas", "span_server", "mpi"]))]
#[command(group = ArgGroup::new("cluster").args(["span_server", "mpi"]))]
pub struct Parallel {
    /// Share the events among this many learners, each on a thread, and average them
    #[arg(long, value_name = "N", conflicts_with_all = ["audit", "invert_hash"])]
    replicas: Option<NonZeroUsize>,
    /// Which replica gets an event (default round_robin)
    #[arg(long, value_enum, value_name = "NAME", requires = "replicas")]
    distribute: Option<Dealing>,
    /// Average after this many events of all learners together, and not only after each pass
    #[arg(long, value_name = "N", requires = "team")]
    sync_every: Option<NonZeroU64>,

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
    /// Keep each sync in this folder, to resume from after a fault
    #[arg(long, value_name = "DIR", requires = "cluster", conflicts_with_all = ["predictions", "raw_predictions", "audit", "invert_hash"])]
    pub checkpoint: Option<PathBuf>,

    /// Minimize the loss over all the data with L-BFGS, in at most --passes passes. --l2 is then added once to the sum of the losses
    #[arg(long, help_heading = "Passes")]
    bfgs: bool,
    /// With --bfgs, the past steps from which the curvature is estimated (default 15)
    #[arg(long, value_name = "N", requires = "bfgs", help_heading = "Passes")]
    mem: Option<usize>,
    /// With --bfgs, stop once steps lower the loss by less than this share (default 0.001)
    #[arg(long, value_name = "X", requires = "bfgs", help_heading = "Passes")]
    termination: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Dealing {
    RoundRobin,
    Random,
}

#[derive(Args, Clone)]
#[command(rename_all = "snake_case")]
struct Access {
    /// A file with the secret that peers must prove, as they must off loopback (default: LEVERET_SECRET)
    #[arg(long, value_name = "FILE")]
    secret_file: Option<PathBuf>,
    /// Ask for no secret, even off loopback, as Vowpal Wabbit's workers need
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
    let (address, timeout) =
        ((arguments.bind, arguments.port).into(), arguments.timeout.unwrap_or(Sockets::TIMEOUT));
    let coordinator = Coordinator::start(address, arguments.access.trust()?, timeout)?;
    _ = writeln!(io::stdout(), "listening on {}", coordinator.address());
    loop {
        thread::park();
    }
}

impl Parallel {
    /// Under `--bfgs`, it takes `--l2` from the learner.
    pub fn plan(&self, config: &mut Config) -> Result<Plan> {
        let usual = Bfgs::default();
        let bfgs = (self.bfgs && !config.testonly).then(|| Bfgs {
            mem: self.mem.unwrap_or(usual.mem),
            termination: self.termination.unwrap_or(usual.termination),
            l2: config.l2.take().unwrap_or(usual.l2),
        });
        bfgs.map_or(Ok(()), |bfgs| bfgs.check(config))?;
        Ok(Plan { sync_every: self.sync_every, bfgs })
    }

    /// The threads to learn on, unless one learner will do without a plan.
    pub fn replicas(&self, plan: &Plan) -> Option<Replicas> {
        let count = self.replicas.or(plan.bfgs.map(|_| NonZeroUsize::MIN))?;
        let is_random = matches!(self.distribute, Some(Dealing::Random));
        Some(Replicas {
            count,
            distribute: if is_random { Distribute::Random } else { Distribute::RoundRobin },
        })
    }

    /// Whether a report on one learner's events leaves out others'.
    pub fn is_team(&self) -> bool {
        self.replicas.is_some_and(|count| count.get() > 1) || self.span_server.is_some() || self.mpi
    }

    pub fn secret_file(&self) -> &Option<PathBuf> {
        &self.access.secret_file
    }

    /// Waits for the other nodes, if there are any.
    pub fn join(&self) -> Result<Option<Cluster>> {
        let timeout = self.timeout.unwrap_or(Sockets::TIMEOUT);
        let mut cluster = match &self.span_server {
            Some(host) => self.sockets(host, timeout)?.join()?,
            #[cfg(feature = "mpi")]
            None if self.mpi => Cluster::join_mpi(timeout)?,
            None if self.mpi => bail!("this build has no --mpi; build Leveret with `--features mpi`"),
            None => return Ok(None),
        };
        cluster.on_stall(|error| {
            crate::terminal::tell(&format!("error: {error}"));
            process::exit(1)
        });
        Ok(Some(cluster))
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
            unique_id: given_or(self.unique_id, &["SLURM_JOB_ID"])?.unwrap_or(0),
            total,
            node,
            timeout,
            trust: self.access.trust()?,
        })
    }
}

impl Access {
    fn trust(&self) -> Result<Trust> {
        let secret = match &self.secret_file {
            _ if self.trusted_network => return Ok(Trust::Network),
            Some(path) => Some(fs::read(path).map_err(|error| leveret::files::Error::io(&path)(error))?),
            None => env::var_os("LEVERET_SECRET").map(|secret| secret.into_encoded_bytes()),
        };
        Ok(secret.map_or(Trust::Loopback, |secret| Trust::Secret(secret.trim_ascii().into())))
    }
}

/// A flag's value, or else that of the first of these variables that is set.
fn given_or<T: FromStr>(flag: Option<T>, variables: &[&str]) -> Result<Option<T>> {
    let set = variables.iter().find_map(|name| Some((name, env::var(name).ok()?))).filter(|_| flag.is_none());
    let parse = |(name, text): (_, String)| {
        text.parse().ok().with_context(|| format!("{name}={text} is not a whole number"))
    };
    Ok(set.map(parse).transpose()?.or(flag))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.1 to 1000000")
}
