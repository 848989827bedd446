//! What other processes send: to a coordinator that this one has started on loopback, and in memory to a node.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use leveret::parallel::{Cluster, Coordinator, Idle, JobError, Links, Note, Trust};
use leveret::replicas::{Bfgs, Node};
use leveret::{DataSource, FitOptions, Learner, Method};

use crate::{learner, pick, seed_per_choice};

/// Who is sent the input.
#[derive(Clone, Copy)]
enum Listener {
    Coordinator(Protocol),
    Node { rank: usize, job: Job },
}

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    /// The input is all that the coordinator hears.
    VowpalWabbit,
    /// A valid handshake comes before the input.
    Leveret,
}

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Averaging,
    Bfgs,
}

const LISTENERS: [Listener; 6] = [
    Listener::Coordinator(Protocol::VowpalWabbit),
    Listener::Coordinator(Protocol::Leveret),
    Listener::Node { rank: 0, job: Job::Averaging },
    Listener::Node { rank: 1, job: Job::Averaging },
    Listener::Node { rank: 0, job: Job::Bfgs },
    Listener::Node { rank: 1, job: Job::Bfgs },
];

pub fn run(input: &[u8]) {
    let (listener, bytes) = pick(&LISTENERS, input);
    match listener {
        Listener::Coordinator(protocol) => _ = call_coordinator(protocol, bytes),
        Listener::Node { rank, job } => {
            _ = train(rank, job, ScriptedPeer(io::Cursor::new(bytes.to_vec()).into()))
        }
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    seed_per_choice(&LISTENERS, |listener| match listener {
        // The only node of job 7 asks to join, in each protocol.
        Listener::Coordinator(Protocol::VowpalWabbit) => [7u64, 1, 0, 80].map(u64::to_le_bytes).concat(),
        Listener::Coordinator(Protocol::Leveret) => vec![6, 0, 0, 0, 7, 1, 0, 80, 0, 1],
        Listener::Node { rank, job } => record_job(rank, job),
    })
}

/// Runs a job on two real nodes, and returns what the node of `rank` heard.
fn record_job(rank: usize, job: Job) -> Vec<u8> {
    let (to_own, own) = mpsc::channel();
    let (to_other, other) = mpsc::channel();
    let heard = Arc::<Mutex<Vec<u8>>>::default();
    let links = RecordingLinks { inbox: own, outbox: to_other, heard: Arc::clone(&heard) };
    let peer = RecordingLinks { inbox: other, outbox: to_own, heard: Arc::default() };
    std::thread::scope(|scope| {
        scope.spawn(|| assert!(train(1 - rank, job, peer)));
        assert!(train(rank, job, links));
    });
    heard.lock().unwrap().clone()
}

/// Starts a coordinator on loopback, sends it `bytes`, and reads its answer.
fn call_coordinator(protocol: Protocol, bytes: &[u8]) -> io::Result<()> {
    let coordinator = Coordinator::start(([127, 0, 0, 1], 0).into(), Trust::Loopback, Duration::ZERO);
    let coordinator = coordinator.map_err(io::Error::other)?;
    let mut stream = TcpStream::connect(coordinator.address())?;
    // Without this, closed connections would use up the ports.
    socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
    stream.set_read_timeout(Some(Duration::from_millis(1)))?;
    if protocol == Protocol::Leveret {
        let mut greetings = [&b"\x89LVRTREE"[..], &1u32.to_ne_bytes(), &[0; 44]].concat();
        stream.write_all(&greetings[..28])?;
        stream.read_exact(&mut greetings[28..])?;
        let proof = Hmac::<sha2::Sha256>::new_from_slice(&[]).unwrap().chain_update(b"caller");
        stream.write_all(&proof.chain_update(greetings).finalize().into_bytes())?;
    }
    stream.write_all(bytes)?;
    stream.shutdown(Shutdown::Write)?;
    stream.read_to_end(&mut Vec::new()).map(drop)
}

/// Trains as one of two nodes. Returns whether it got to the job's end.
fn train(rank: usize, job: Job, links: impl Links + 'static) -> bool {
    let mut learner = Learner::from(learner(if job == Job::Bfgs { "--passes 3 --holdout_off" } else { "" }));
    let method = match job {
        Job::Averaging => Method::Online,
        Job::Bfgs => Method::Bfgs(Bfgs::default()),
    };
    let node = Node::new(Cluster::over(Box::new(links), rank, 2));
    let log = DataSource::text("1 | a b\n-1 | b c\n");
    learner.fit(log, &FitOptions::new(method).on_node(&node), &mut ()).is_ok()
}

/// A peer that sends the input, whatever it hears.
///
/// When the input runs short, zeros follow. If the input ends in [`BREAK_MARK`], the link breaks instead, and
/// the bytes that are left are a note. A node takes 10 ms to notice that.
struct ScriptedPeer(RefCell<io::Cursor<Vec<u8>>>);

const BREAK_MARK: u8 = 0xa5;

impl Links for ScriptedPeer {
    fn send(&self, _: usize, _: &[u8], _: Idle) -> Result<(), JobError> {
        Ok(())
    }

    fn receive(&self, _: usize, bytes: &mut [u8], _: Idle) -> Result<(), JobError> {
        let mut rest = self.0.borrow_mut();

        let is_short = rest.get_ref().len() - (rest.position() as usize) < bytes.len();
        if is_short && rest.get_ref().ends_with(&[BREAK_MARK]) {
            return Err(JobError::Stopped);
        }
        let count = rest.read(bytes).unwrap();
        bytes[count..].fill(0);
        Ok(())
    }

    fn post(&self, _: usize, _: &Note) {}

    fn poll(&self, _: usize) -> io::Result<Option<Note>> {
        let mut note = [0; size_of::<Note>()];
        match self.0.borrow_mut().read(&mut note)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(Some(note)),
        }
    }
}

/// Links to a real peer on another thread, which keep all that it sends.
struct RecordingLinks {
    inbox: mpsc::Receiver<Vec<u8>>,
    outbox: mpsc::Sender<Vec<u8>>,
    heard: Arc<Mutex<Vec<u8>>>,
}

impl Links for RecordingLinks {
    fn send(&self, _: usize, bytes: &[u8], _: Idle) -> Result<(), JobError> {
        _ = self.outbox.send(bytes.into());
        Ok(())
    }

    fn receive(&self, _: usize, bytes: &mut [u8], _: Idle) -> Result<(), JobError> {
        bytes.copy_from_slice(&self.inbox.recv().unwrap());
        self.heard.lock().unwrap().extend_from_slice(bytes);
        Ok(())
    }

    fn post(&self, _: usize, _: &Note) {}

    fn poll(&self, _: usize) -> io::Result<Option<Note>> {
        Ok(None)
    }
}
