//! The server that introduces a job's nodes to each other, ours or Vowpal Wabbit's.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use socket2::SockRef;

use super::handshake::{Line, MAGIC};
use super::lobby::{Guest, JobId, Lobby};
use super::{Application, Trust};
use crate::parallel::{JobError, tree};

/// Whoever has not said what it wants by then is no node.
const GREETING_TIME: Duration = Duration::from_secs(10);
const LONGEST_WAIT: Duration = Duration::from_secs(7 * 24 * 3600);

/// What `leveret spanning-tree` runs. It serves any number of jobs, on threads of its own, until it is dropped.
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
///     cluster.allreduce(&mut values, |a, b| a + b).map(|()| values)
/// };
/// let other = std::thread::spawn(move || sum(1));
/// assert_eq!((sum(0)?, other.join().unwrap()?), ([2.0, 1.0], [2.0, 1.0]));
/// # Ok::<(), leveret::parallel::JobError>(())
/// ```
pub struct Coordinator {
    address: SocketAddr,
    desk: Arc<Desk>,
    thread: Option<JoinHandle<()>>,
}

struct Desk {
    lobby: Lobby,
    trust: Trust,
    vw_timeout: Duration,
    is_closed: AtomicBool,
}

impl Coordinator {
    /// Vowpal Wabbit's default.
    pub const PORT: u16 = 26543;

    /// Listens on `address`. Our nodes say how long they will wait for each other; Vowpal Wabbit's workers, which
    /// would wait for ever, are sent away after `vw_timeout`.
    pub fn start(address: SocketAddr, trust: Trust, vw_timeout: Duration) -> Result<Self, JobError> {
        trust.check(address.ip())?;
        let desk =
            Arc::new(Desk { lobby: Lobby::default(), trust, vw_timeout, is_closed: AtomicBool::new(false) });
        let listen = || {
            let listener = TcpListener::bind(address)?;
            // A scheduler starts all nodes at once.
            SockRef::from(&listener).listen(4096)?;
            let (address, serving) = (listener.local_addr()?, Arc::clone(&desk));
            let thread =
                thread::Builder::new().name("coordinator".into()).spawn(move || serving.serve(&listener))?;
            Ok(Self { address, desk, thread: Some(thread) })
        };
        listen().map_err(|error: io::Error| JobError::Start(format!("cannot listen on {address}: {error}")))
    }

    /// Where it listens, with the port that it got if it asked for 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Coordinator {
    fn drop(&mut self) {
        self.desk.is_closed.store(true, Relaxed);
        self.desk.lobby.close();
        let host = Some(self.address.ip()).filter(|host| !host.is_unspecified());
        // Only a call ends its wait for one.
        if TcpStream::connect((host.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.address.port())).is_ok() {
            self.thread.take().map(JoinHandle::join);
        }
    }
}

impl std::fmt::Debug for Coordinator {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Coordinator({})", self.address)
    }
}

impl Desk {
    fn serve(self: Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming().take_while(|_| !self.is_closed.load(Relaxed)) {
            let desk = Arc::clone(&self);
            let thread = thread::Builder::new().stack_size(128 << 10);
            // Out of files or threads, it waits for some of the callers to leave.
            if stream.and_then(|stream| thread.spawn(move || desk.attend(stream))).is_err() {
                thread::sleep(Duration::from_millis(50));
            }
        }
    }

    /// Whatever goes wrong concerns this caller alone.
    fn attend(&self, stream: TcpStream) -> io::Result<()> {
        let host = stream.peer_addr()?.ip().to_canonical();
        let mut line = Line::new(stream, Instant::now() + GREETING_TIME)?;
        let start = line.read()?;
        if start != MAGIC {
            return self.attend_vw(line, host, u64::from_le_bytes(start));
        }
        line.answer(self.trust.key())?;
        let Application { unique_id, total, node, port, patience } = line.receive()?;
        let (job, deadline) =
            (JobId { unique_id, is_vw: false }, Instant::now() + patience.min(LONGEST_WAIT));
        let guest = Guest { job, total, node, address: (host, port).into(), deadline };
        line.send(&self.lobby.wait(guest, Arc::clone(&line.stream)))
    }

    /// Its worker sends its job, the total and its number, and hears whether it may join and how many children it has.
    /// It then sends its port, and hears its parent's address. Addresses are in network order.
    fn attend_vw(&self, mut line: Line, host: IpAddr, unique_id: u64) -> io::Result<()> {
        let [total, node] = [line.read()?, line.read()?]
            .map(|number| usize::try_from(u64::from_le_bytes(number)).unwrap_or(usize::MAX));
        let (job, deadline) =
            (JobId { unique_id, is_vw: true }, Instant::now() + self.vw_timeout.min(LONGEST_WAIT));
        let mut guest = Guest { job, total, node, address: (host, 0).into(), deadline };
        let is_trusted = host.is_ipv4() && (host.is_loopback() || self.trust == Trust::Network);
        let may_join = is_trusted && self.lobby.refusal(&guest).is_none();
        line.write(&u32::from(may_join).to_le_bytes())?;
        if may_join {
            line.write(&(tree::children(node, total).len() as u16).to_le_bytes())?;
            guest.address.set_port(u16::from_be_bytes(line.read()?));
            match self.lobby.wait(guest, Arc::clone(&line.stream)).map_err(io::Error::other)?.parent {
                Some(SocketAddr::V4(parent)) => {
                    line.write(&[&parent.ip().octets()[..], &parent.port().to_be_bytes()].concat())?
                }
                _ => line.write(&[u8::MAX; 6])?,
            }
        }
        Ok(())
    }
}
