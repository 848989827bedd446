//! A node's connections to its neighbours: two to each, for data and for notes.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use socket2::{SockRef, TcpKeepalive};

use super::Sockets;
use super::handshake::{Line, MAGIC, is_pause};
use crate::parallel::cluster::{Idle, Links};
use crate::parallel::watch::{Note, POLL};
use crate::parallel::{JobError, tree};

/// A neighbour, and whether the connection is the one for notes.
type Lane = (usize, bool);

pub(super) struct SocketLinks {
    rank: usize,
    lanes: Vec<(Lane, Arc<TcpStream>)>,
}

/// Calls the parent and awaits the children. After a failure, the links that were made can pass it on.
pub(super) fn connect(
    node: &Sockets,
    listener: &TcpListener,
    parent: Option<SocketAddr>,
    key: &[u8],
    deadline: Instant,
) -> (SocketLinks, Option<JobError>) {
    let (mut links, mut failure) = (SocketLinks { rank: node.node, lanes: Vec::new() }, None);
    let lanes_to = |peer| [(peer, false), (peer, true)];
    let mut awaited: Vec<Lane> = tree::children(node.node, node.total).flat_map(lanes_to).collect();
    let (arrive, arrivals) = mpsc::channel();
    for (lane, address) in
        tree::parent(node.node).into_iter().flat_map(lanes_to).zip(parent.iter().cycle().copied())
    {
        let (arrive, key, own) = (arrive.clone(), key.to_vec(), (node.node, lane.1));
        awaited.push(lane);
        _ = thread::Builder::new().spawn(move || arrive.send((lane, call(address, &key, own, deadline))));
    }
    _ = listener.set_nonblocking(true);
    while let Some(&(missing, _)) = awaited.first() {
        // Each caller has a thread, so that a stranger who says nothing holds up nobody.
        if let Ok((stream, _)) = listener.accept() {
            let (arrive, key) = (arrive.clone(), key.to_vec());
            let answer =
                move || answer(stream, &key, deadline).map(|(lane, stream)| arrive.send((lane, Ok(stream))));
            _ = thread::Builder::new().spawn(answer);
        }
        let (peer, error) = match arrivals.recv_timeout(Duration::from_micros(300)) {
            Ok((lane, stream)) if awaited.contains(&lane) => {
                awaited.retain(|other| *other != lane);
                let added = stream.and_then(|stream| links.add(lane, stream, node.timeout));
                let Err(error) = added else { continue };
                (lane.0, error)
            }
            _ if Instant::now() < deadline => continue,
            _ => {
                awaited.clear();
                (missing, io::Error::other("it did not answer in time"))
            }
        };
        failure.get_or_insert(JobError::Lost {
            node: peer,
            cause: format!("node {} could not link up with it: {error}", node.node),
        });
    }
    (links, failure)
}

fn call(address: SocketAddr, key: &[u8], own: Lane, deadline: Instant) -> io::Result<Arc<TcpStream>> {
    let stream = TcpStream::connect_timeout(&address, deadline.saturating_duration_since(Instant::now()))?;
    let mut line = Line::new(stream, deadline)?;
    line.call(key)?;
    line.send(&own).map(|()| line.stream)
}

fn answer(stream: TcpStream, key: &[u8], deadline: Instant) -> io::Result<(Lane, Arc<TcpStream>)> {
    let mut line = Line::new(stream, deadline)?;
    if line.read()? != MAGIC {
        return Err(io::ErrorKind::InvalidData.into());
    }
    line.answer(key)?;
    Ok((line.receive()?, line.stream))
}

impl SocketLinks {
    fn add(&mut self, lane: Lane, stream: Arc<TcpStream>, timeout: Duration) -> io::Result<()> {
        stream.set_nonblocking(lane.1)?;
        stream.set_read_timeout(Some(POLL))?;
        stream.set_write_timeout(Some(POLL))?;
        // The lane for data is idle while the nodes learn, and a firewall would forget it.
        let idle = (timeout / 10).clamp(Duration::from_secs(1), Duration::from_secs(30));
        SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(idle).with_interval(idle))?;
        self.lanes.push((lane, stream));
        Ok(())
    }

    fn stream(&self, lane: Lane) -> io::Result<&TcpStream> {
        let found = self.lanes.iter().find(|(other, _)| *other == lane);
        found.map(|(_, stream)| &**stream).ok_or(io::ErrorKind::NotConnected.into())
    }

    /// Repeats `step`, which is told how far it has come, until `length` bytes have passed.
    fn transfer(
        &self,
        peer: usize,
        length: usize,
        idle: Idle,
        mut step: impl FnMut(&TcpStream, usize) -> io::Result<usize>,
    ) -> Result<(), JobError> {
        let mut done = 0;
        while done < length {
            match self.stream((peer, false)).and_then(|stream| step(stream, done)) {
                Ok(count @ 1..) => done += count,
                Err(error) if is_pause(&error) => {}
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
        _ = self.stream((peer, true)).and_then(|mut stream| stream.write_all(note));
    }

    fn poll(&self, peer: usize) -> io::Result<Option<Note>> {
        let (mut stream, mut note) = (self.stream((peer, true))?, [0; size_of::<Note>()]);
        match stream.peek(&mut note) {
            Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) if count == note.len() => stream.read_exact(&mut note).map(|()| Some(note)),
            Err(error) if !is_pause(&error) => Err(error),
            _ => Ok(None),
        }
    }
}
