//! A node's connections to its neighbours: two to each, for data and for notes.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use leveret_core::parallel::tree;
use serde::{Deserialize, Serialize};
use socket2::{SockRef, TcpKeepalive};

use super::Sockets;
use super::connection::{Connection, MAGIC, is_transient};
use crate::parallel::JobError;
use crate::parallel::links::{Idle, Links, Note, POLL_INTERVAL};

/// The links of one node, over TCP.
pub(super) struct SocketLinks {
    rank: usize,
    streams: Vec<(Channel, Arc<TcpStream>)>,
}

/// One of the two connections with a neighbour. A child sends it after the handshake, with its own number for `peer`.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Channel {
    peer: usize,
    traffic: Traffic,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Traffic {
    Data,
    Notes,
}

/// What a connection between two nodes must be made with.
#[derive(Clone)]
pub(super) struct Handshake {
    /// The key that both ends must prove.
    pub key: Vec<u8>,
    pub deadline: Instant,
}

/// The outcome of a thread that has tried to open a channel.
struct Attempt {
    channel: Channel,
    stream: io::Result<Arc<TcpStream>>,
}

impl SocketLinks {
    /// Makes the links of a node that has no connections yet.
    pub fn new(rank: usize) -> Self {
        Self { rank, streams: Vec::new() }
    }

    /// Connects to the parent and awaits the children. It goes on after a failure, so that the links that can be made
    /// are there to pass the failure on.
    pub fn connect(
        &mut self,
        node: &Sockets,
        listener: &TcpListener,
        parent_address: Option<SocketAddr>,
        handshake: &Handshake,
    ) -> Result<(), JobError> {
        let rank = self.rank;
        let mut awaited: Vec<Channel> = tree::children(rank, node.total).flat_map(Channel::both).collect();
        let (report, attempts) = mpsc::channel();
        if let Some((parent, address)) = tree::parent(rank).zip(parent_address) {
            for channel in Channel::both(parent) {
                awaited.push(channel);
                let report = report.clone();
                let handshake = handshake.clone();
                _ = thread::Builder::new().spawn(move || {
                    let stream = handshake.connect(address, Channel { peer: rank, ..channel });
                    _ = report.send(Attempt { channel, stream });
                });
            }
        }

        let mut first_failure = None;
        let mut fail = |peer: usize, error: io::Error| {
            let cause = format!("node {rank} could not link up with it: {error}");
            first_failure.get_or_insert(JobError::Lost { node: peer, cause });
        };
        _ = listener.set_nonblocking(true);
        while let Some(&missing) = awaited.first() {
            // Each caller gets a thread, so that a stranger who says nothing holds up nobody.
            if let Ok((stream, _)) = listener.accept() {
                let report = report.clone();
                let handshake = handshake.clone();
                _ = thread::Builder::new().spawn(move || {
                    if let Ok(attempt) = handshake.accept(stream) {
                        _ = report.send(attempt);
                    }
                });
            }
            if let Ok(Attempt { channel, stream }) = attempts.recv_timeout(Duration::from_micros(300))
                && awaited.contains(&channel)
            {
                awaited.retain(|other| *other != channel);
                if let Err(error) = stream.and_then(|stream| self.add(channel, stream, node.timeout)) {
                    fail(channel.peer, error);
                }
            } else if Instant::now() >= handshake.deadline {
                fail(missing.peer, io::Error::other("it did not answer in time"));
                break;
            }
        }
        match first_failure {
            Some(failure) => Err(failure),
            None => Ok(()),
        }
    }

    fn add(&mut self, channel: Channel, stream: Arc<TcpStream>, timeout: Duration) -> io::Result<()> {
        stream.set_nonblocking(channel.traffic == Traffic::Notes)?;
        stream.set_read_timeout(Some(POLL_INTERVAL))?;
        stream.set_write_timeout(Some(POLL_INTERVAL))?;
        // The channel for data is idle while the nodes learn, and a firewall would forget it.
        let idle = (timeout / 10).clamp(Duration::from_secs(1), Duration::from_secs(30));
        SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(idle).with_interval(idle))?;
        self.streams.push((channel, stream));
        Ok(())
    }

    fn stream(&self, peer: usize, traffic: Traffic) -> io::Result<&TcpStream> {
        match self.streams.iter().find(|(channel, _)| *channel == Channel { peer, traffic }) {
            Some((_, stream)) => Ok(stream),
            None => Err(io::ErrorKind::NotConnected.into()),
        }
    }

    /// Repeats `step`, which is told how many bytes have passed, until that is `length`.
    fn transfer(
        &self,
        peer: usize,
        length: usize,
        idle: Idle,
        mut step: impl FnMut(&TcpStream, usize) -> io::Result<usize>,
    ) -> Result<(), JobError> {
        let mut done = 0;
        while done < length {
            match self.stream(peer, Traffic::Data).and_then(|stream| step(stream, done)) {
                Ok(count @ 1..) => done += count,
                Err(error) if is_transient(&error) => {}
                _ => {
                    let cause = format!("its connection to node {} has closed", self.rank);
                    return Err(JobError::Lost { node: peer, cause });
                }
            }
            idle()?;
        }
        Ok(())
    }
}

impl Links for SocketLinks {
    fn send(&self, peer: usize, bytes: &[u8], idle: Idle) -> Result<(), JobError> {
        self.transfer(peer, bytes.len(), idle, |mut stream, done| stream.write(&bytes[done..]))
    }

    fn receive(&self, peer: usize, bytes: &mut [u8], idle: Idle) -> Result<(), JobError> {
        self.transfer(peer, bytes.len(), idle, |mut stream, done| stream.read(&mut bytes[done..]))
    }

    fn post(&self, peer: usize, note: &Note) {
        _ = self.stream(peer, Traffic::Notes).and_then(|mut stream| stream.write_all(note));
    }

    fn poll(&self, peer: usize) -> io::Result<Option<Note>> {
        let mut stream = self.stream(peer, Traffic::Notes)?;
        let mut note = [0; size_of::<Note>()];
        match stream.peek(&mut note) {
            Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) if count == note.len() => {
                stream.read_exact(&mut note)?;
                Ok(Some(note))
            }
            Err(error) if !is_transient(&error) => Err(error),
            _ => Ok(None),
        }
    }
}

impl Channel {
    fn both(peer: usize) -> [Self; 2] {
        [Self { peer, traffic: Traffic::Data }, Self { peer, traffic: Traffic::Notes }]
    }
}

impl Handshake {
    /// Connects to the parent, and tells it which of its channels this is.
    fn connect(&self, address: SocketAddr, channel: Channel) -> io::Result<Arc<TcpStream>> {
        let stream =
            TcpStream::connect_timeout(&address, self.deadline.saturating_duration_since(Instant::now()))?;
        let mut connection = Connection::new(stream, self.deadline)?;
        connection.handshake_as_caller(&self.key)?;
        connection.send(&channel)?;
        Ok(connection.stream)
    }

    /// Accepts a child's connection, and hears which channel it is. An error says that the caller is a stranger.
    fn accept(&self, stream: TcpStream) -> io::Result<Attempt> {
        let mut connection = Connection::new(stream, self.deadline)?;
        if connection.read()? != MAGIC {
            return Err(io::ErrorKind::InvalidData.into());
        }
        connection.handshake_as_listener(&self.key)?;
        Ok(Attempt { channel: connection.receive()?, stream: Ok(connection.stream) })
    }
}
