//! Clusters over TCP. A coordinator introduces a job's nodes, which then link up as the tree.

mod coordinator;
mod handshake;
mod links;
mod lobby;

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use coordinator::Coordinator;

use super::{Cluster, JobError};
use handshake::Line;

/// Who may take part. Traffic is never encrypted.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Trust {
    /// Processes on this machine.
    #[default]
    Loopback,
    /// Whoever proves this secret.
    Secret(Vec<u8>),
    /// Whoever can reach the ports, as Vowpal Wabbit's workers need.
    Network,
}

impl Trust {
    fn key(&self) -> &[u8] {
        if let Self::Secret(secret) = self { secret } else { &[] }
    }

    fn check(&self, address: IpAddr) -> Result<(), JobError> {
        const SHORTEST: usize = 8;
        match self {
            Self::Secret(secret) if secret.len() < SHORTEST => {
                Err(JobError::Start(format!("the secret must have at least {SHORTEST} bytes")))
            }
            Self::Loopback if !address.to_canonical().is_loopback() => Err(JobError::Start(format!(
                "{address} is not loopback, so peers must prove a secret; give all of them the same LEVERET_SECRET \
                 or --secret_file, or add --trusted_network"
            ))),
            _ => Ok(()),
        }
    }
}

impl std::fmt::Debug for Trust {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Self::Loopback => "Loopback",
            Self::Secret(_) => "Secret(..)",
            Self::Network => "Network",
        })
    }
}

/// How a node finds the others. The fields are Vowpal Wabbit's flags.
#[derive(Debug, Clone)]
pub struct Sockets {
    /// The coordinator's host.
    pub span_server: String,
    /// Its port.
    pub span_server_port: u16,
    /// Tells this job from the coordinator's others.
    pub unique_id: u64,
    /// The number of nodes.
    pub total: usize,
    /// Which one this is, from 0.
    pub node: usize,
    /// How long the nodes wait for each other to join, and for a sign of life after that.
    pub timeout: Duration,
    /// Who may take part.
    pub trust: Trust,
}

impl Default for Sockets {
    fn default() -> Self {
        let (span_server, span_server_port) = ("localhost".into(), Coordinator::PORT);
        Self {
            span_server,
            span_server_port,
            unique_id: 0,
            total: 1,
            node: 0,
            timeout: Self::TIMEOUT,
            trust: Trust::Loopback,
        }
    }
}

/// What a node tells the coordinator.
#[derive(Serialize, Deserialize)]
struct Application {
    unique_id: u64,
    total: usize,
    node: usize,
    /// Where it awaits its children.
    port: u16,
    patience: Duration,
}

/// What the coordinator answers once all are there.
#[derive(Serialize, Deserialize)]
struct Introduction {
    parent: Option<SocketAddr>,
    /// Known to this job's nodes alone.
    token: [u8; 16],
}

impl Sockets {
    /// The default timeout.
    pub const TIMEOUT: Duration = Duration::from_secs(300);
    /// The most nodes that a job can have.
    pub const MOST_NODES: usize = 1 << 16;

    /// Waits for the job's other nodes, and links up with them.
    pub fn join(&self) -> Result<Cluster, JobError> {
        if self.node >= self.total || self.total > Self::MOST_NODES {
            return Err(JobError::Start(format!(
                "--node must be below --total, which is at most {}",
                Self::MOST_NODES
            )));
        }
        let deadline = Instant::now() + self.timeout;
        let at_coordinator = |error: io::Error| {
            JobError::Start(format!(
                "the coordinator at {}:{}: {error}",
                self.span_server, self.span_server_port
            ))
        };
        let hosts = (self.span_server.as_str(), self.span_server_port).to_socket_addrs();
        let addresses: Vec<_> = hosts.map_err(at_coordinator)?.collect();
        addresses.iter().try_for_each(|address| self.trust.check(address.ip()))?;
        let (listener, answer) = self.apply(&addresses, deadline).map_err(at_coordinator)?;
        let introduction = answer.map_err(JobError::Start)?;

        let key = [self.trust.key(), &introduction.token].concat();
        // Sooner than a neighbour that is linked up would take this node's silence for a stall.
        let deadline = Instant::now() + self.timeout / 2;
        let (links, failure) = links::connect(self, &listener, introduction.parent, &key, deadline);
        let mut cluster = Cluster::new(Box::new(links), (self.node, self.total), self.timeout);
        match failure {
            Some(error) => Err(cluster.fail(error)),
            None => Ok(cluster),
        }
    }

    fn apply(
        &self,
        addresses: &[SocketAddr],
        deadline: Instant,
    ) -> io::Result<(TcpListener, Result<Introduction, String>)> {
        let left = || deadline.saturating_duration_since(Instant::now());
        // The coordinator may be starting at the same time.
        let mut attempts = addresses.iter().cycle();
        let stream = loop {
            let address = attempts.next().ok_or(io::ErrorKind::NotFound)?;
            match TcpStream::connect_timeout(
                address,
                left().clamp(Duration::from_millis(1), Duration::from_secs(5)),
            ) {
                Ok(stream) => break stream,
                Err(error) if left() < self.timeout / 10 => return Err(error),
                Err(_) => thread::sleep(Duration::from_millis(10)),
            }
        };
        // Only on the interface that leads to the coordinator.
        let listener = TcpListener::bind((stream.local_addr()?.ip(), 0))?;
        let mut line = Line::new(stream, deadline)?;
        line.call(self.trust.key())?;
        let (port, patience) = (listener.local_addr()?.port(), left().mul_f64(0.9));
        line.send(&Application {
            unique_id: self.unique_id,
            total: self.total,
            node: self.node,
            port,
            patience,
        })?;
        Ok((listener, line.receive()?))
    }
}
