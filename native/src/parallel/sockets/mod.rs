//! Clusters over TCP. A coordinator introduces a job's nodes, which then link up as the tree.

mod connection;
mod coordinator;
mod links;
mod rendezvous;

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use coordinator::Coordinator;

use super::{Cluster, JobError};
use connection::Connection;
use links::{Handshake, SocketLinks};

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

    /// Refuses a secret that is too short, and an address that needs one and has none.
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
    /// The coordinator's port.
    pub span_server_port: u16,
    /// A number that tells this job from the coordinator's others.
    pub unique_id: u64,
    /// The number of nodes.
    pub total: usize,
    /// Which node this is, from 0.
    pub node: usize,
    /// How long the nodes wait for each other to join, and for a sign of life after that.
    pub timeout: Duration,
    /// Who may take part.
    pub trust: Trust,
}

impl Default for Sockets {
    fn default() -> Self {
        Self {
            span_server: "localhost".into(),
            span_server_port: Coordinator::PORT,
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
struct Registration {
    unique_id: u64,
    total: usize,
    node: usize,
    /// The port on which it awaits its children.
    port: u16,
    /// How long it will wait for the other nodes.
    patience: Duration,
}

/// The coordinator's answer to a [`Registration`]. An error says why the job cannot start.
type JoinAnswer = Result<TreePosition, String>;

/// What the coordinator tells a node once all are there.
#[derive(Serialize, Deserialize)]
struct TreePosition {
    parent: Option<SocketAddr>,
    /// A random key that only this job's nodes know.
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
        let addresses = self.resolve(deadline).map_err(at_coordinator)?;
        addresses.iter().try_for_each(|address| self.trust.check(address.ip()))?;
        let stream = self.connect(&addresses, deadline).map_err(at_coordinator)?;
        // The children are awaited only on the interface that leads to the coordinator.
        let listener =
            stream.local_addr().and_then(|own| TcpListener::bind((own.ip(), 0))).map_err(at_coordinator)?;
        let position =
            self.register(stream, &listener, deadline).map_err(at_coordinator)?.map_err(JobError::Start)?;

        let handshake = Handshake {
            key: [self.trust.key(), &position.token].concat(),
            // This is sooner than a neighbour that is linked up would take this node's silence for a stall.
            deadline: Instant::now() + self.timeout / 2,
        };
        let mut links = SocketLinks::new(self.node);
        let connected = links.connect(self, &listener, position.parent, &handshake);
        let mut cluster = Cluster::new(Box::new(links), self.node, self.total, self.timeout);
        connected.map_err(|error| cluster.fail(error))?;
        Ok(cluster)
    }

    /// Looks up the coordinator's name again and again, since a scheduler may publish it only once that has started.
    fn resolve(&self, deadline: Instant) -> io::Result<Vec<SocketAddr>> {
        const PAUSE: Duration = Duration::from_millis(250);
        loop {
            match (self.span_server.as_str(), self.span_server_port).to_socket_addrs() {
                Err(_) if Instant::now() + PAUSE < deadline => thread::sleep(PAUSE),
                found => return found.map(Iterator::collect),
            }
        }
    }

    /// Tries the coordinator's addresses in turn, again and again, since it may be starting at the same time.
    fn connect(&self, addresses: &[SocketAddr], deadline: Instant) -> io::Result<TcpStream> {
        let time_left = || deadline.saturating_duration_since(Instant::now());
        for address in addresses.iter().cycle() {
            let timeout = time_left().clamp(Duration::from_millis(1), Duration::from_secs(5));
            match TcpStream::connect_timeout(address, timeout) {
                Ok(stream) => return Ok(stream),
                Err(error) if time_left() < self.timeout / 10 => return Err(error),
                Err(_) => thread::sleep(Duration::from_millis(10)),
            }
        }
        Err(io::ErrorKind::NotFound.into())
    }

    /// Tells the coordinator of this node, and waits for its answer.
    fn register(
        &self,
        stream: TcpStream,
        listener: &TcpListener,
        deadline: Instant,
    ) -> io::Result<JoinAnswer> {
        let mut connection = Connection::new(stream, deadline)?;
        connection.handshake_as_caller(self.trust.key())?;
        connection.send(&Registration {
            unique_id: self.unique_id,
            total: self.total,
            node: self.node,
            port: listener.local_addr()?.port(),
            // The coordinator gives up first, since it can say which nodes are missing.
            patience: deadline.saturating_duration_since(Instant::now()).mul_f64(0.9),
        })?;
        connection.receive()
    }
}
