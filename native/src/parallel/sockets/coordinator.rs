//! The server that introduces a job's nodes to each other, ours or Vowpal Wabbit's.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use leveret_core::parallel::tree;
use socket2::SockRef;

use super::connection::{Connection, MAGIC};
use super::rendezvous::{JobId, JoinRequest, Rendezvous};
use super::{Registration, Trust};
use crate::parallel::JobError;

/// The time in which a caller must say what it wants, or it is no node.
const GREETING_TIME: Duration = Duration::from_secs(10);
const LONGEST_WAIT: Duration = Duration::from_secs(7 * 24 * 3600);

/// The server that `leveret spanning-tree` runs. It serves any number of jobs, on threads of its own, until it is dropped.
/// Jobs that have started do not need it.
///
/// ```
/// use leveret::parallel::{Coordinator, Sockets, Trust};
///
/// let coordinator = Coordinator::start(([127, 0, 0, 1], 0).into(), Trust::Loopback, Sockets::TIMEOUT)?;
/// let span_server_port = coordinator.address().port();
/// let sum = move |node| {
///     let mut values = [1.0, node as f32];
///     let mut cluster = Sockets { span_server_port, total: 2, node, ..Sockets::default() }.join()?;
///     cluster.allreduce(&mut values, |a, b| a + b)?;
///     Ok::<_, leveret::parallel::JobError>(values)
/// };
/// let other = std::thread::spawn(move || sum(1));
/// assert_eq!(sum(0)?, [2.0, 1.0]);
/// assert_eq!(other.join().unwrap()?, [2.0, 1.0]);
/// # Ok::<(), leveret::parallel::JobError>(())
/// ```
pub struct Coordinator {
    address: SocketAddr,
    server: Arc<Server>,
    thread: Option<JoinHandle<()>>,
}

/// What the coordinator's threads share.
struct Server {
    rendezvous: Rendezvous,
    trust: Trust,
    vw_timeout: Duration,
    is_closed: AtomicBool,
}

impl Coordinator {
    /// The default port, which is Vowpal Wabbit's.
    pub const PORT: u16 = 26543;

    /// Listens on `address`. Our nodes say how long they will wait for each other; Vowpal Wabbit's workers, which
    /// would wait for ever, are sent away after `vw_timeout`.
    pub fn start(address: SocketAddr, trust: Trust, vw_timeout: Duration) -> Result<Self, JobError> {
        trust.check(address.ip())?;
        let server = Server {
            rendezvous: Rendezvous::default(),
            trust,
            vw_timeout,
            is_closed: AtomicBool::new(false),
        };
        Self::listen(address, Arc::new(server))
            .map_err(|error| JobError::Start(format!("cannot listen on {address}: {error}")))
    }

    /// Returns where it listens, with the port that it got if it asked for 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    fn listen(address: SocketAddr, server: Arc<Server>) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        // A scheduler starts all nodes at once, so the backlog is long.
        SockRef::from(&listener).listen(4096)?;
        let address = listener.local_addr()?;
        let shared = Arc::clone(&server);
        let thread =
            thread::Builder::new().name("coordinator".into()).spawn(move || shared.accept_all(&listener))?;
        Ok(Self { address, server, thread: Some(thread) })
    }
}

impl Drop for Coordinator {
    fn drop(&mut self) {
        self.server.is_closed.store(true, Relaxed);
        self.server.rendezvous.close();
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        // Only a connection ends the thread's wait for one.
        if TcpStream::connect(address).is_ok()
            && let Some(thread) = self.thread.take()
        {
            _ = thread.join();
        }
    }
}

impl std::fmt::Debug for Coordinator {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Coordinator({})", self.address)
    }
}

impl Server {
    /// Gives each caller a thread, until the coordinator is dropped.
    fn accept_all(self: Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming().take_while(|_| !self.is_closed.load(Relaxed)) {
            let server = Arc::clone(&self);
            let thread = thread::Builder::new().stack_size(128 << 10);
            // Out of files or threads, it waits for some of the callers to leave.
            if stream.and_then(|stream| thread.spawn(move || server.serve(stream))).is_err() {
                thread::sleep(Duration::from_millis(50));
            }
        }
    }

    /// Serves one caller. Whatever goes wrong concerns that caller alone.
    fn serve(&self, stream: TcpStream) -> io::Result<()> {
        let host = stream.peer_addr()?.ip().to_canonical();
        let mut connection = Connection::new(stream, Instant::now() + GREETING_TIME)?;
        let start = connection.read()?;
        if start != MAGIC {
            return self.serve_vw(connection, host, u64::from_le_bytes(start));
        }
        connection.handshake_as_listener(self.trust.key())?;
        let Registration { unique_id, total, node, port, patience } = connection.receive()?;
        let request = JoinRequest {
            job: JobId::Leveret(unique_id),
            total,
            node,
            address: SocketAddr::new(host, port),
            deadline: Instant::now() + patience.min(LONGEST_WAIT),
        };
        connection.send(&self.rendezvous.join(request, Arc::clone(&connection.stream)))
    }

    /// Speaks Vowpal Wabbit's protocol. The worker sends its job, the total and its number, and hears whether it may
    /// join and how many children it has. It then sends its port, and hears its parent's address. Addresses and ports
    /// are in network order.
    fn serve_vw(&self, mut connection: Connection, host: IpAddr, unique_id: u64) -> io::Result<()> {
        let number = |bytes| usize::try_from(u64::from_le_bytes(bytes)).unwrap_or(usize::MAX);
        let total = number(connection.read()?);
        let node = number(connection.read()?);
        let mut request = JoinRequest {
            job: JobId::VowpalWabbit(unique_id),
            total,
            node,
            address: SocketAddr::new(host, 0),
            deadline: Instant::now() + self.vw_timeout.min(LONGEST_WAIT),
        };
        let is_trusted = host.is_ipv4() && (host.is_loopback() || self.trust == Trust::Network);
        let may_join = is_trusted && self.rendezvous.check(&request).is_ok();
        connection.write(&u32::from(may_join).to_le_bytes())?;
        if !may_join {
            return Ok(());
        }
        connection.write(&(tree::children(node, total).len() as u16).to_le_bytes())?;
        request.address.set_port(u16::from_be_bytes(connection.read()?));
        let position =
            self.rendezvous.join(request, Arc::clone(&connection.stream)).map_err(io::Error::other)?;
        match position.parent {
            Some(SocketAddr::V4(parent)) => {
                connection.write(&[&parent.ip().octets()[..], &parent.port().to_be_bytes()].concat())
            }
            // The root is sent an address of all ones.
            _ => connection.write(&[u8::MAX; 6]),
        }
    }
}
