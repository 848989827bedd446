//! What other processes send: to a coordinator that this one has started on loopback, and in memory to a node.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use leveret::engine::Scratch;
use leveret::files::{Data, Silent};
use leveret::parallel::{Cluster, Coordinator, Idle, JobError, Links, Note, Trust};
use leveret::replicas::{Bfgs, Node, Plan, train_node};

use crate::{for_each_choice, learner, pick};

#[derive(Clone, Copy)]
enum Listener {
    Coordinator { is_greeted: bool },
    Node { rank: usize, is_bfgs: bool },
}

const LISTENERS: [Listener; 6] = [
    Listener::Coordinator { is_greeted: false },
    Listener::Coordinator { is_greeted: true },
    Listener::Node { rank: 0, is_bfgs: false },
    Listener::Node { rank: 1, is_bfgs: false },
    Listener::Node { rank: 0, is_bfgs: true },
    Listener::Node { rank: 1, is_bfgs: true },
];

pub fn run(input: &[u8]) {
    match pick(&LISTENERS, input) {
        (Listener::Coordinator { is_greeted }, bytes) => _ = call_coordinator(is_greeted, bytes),
        (Listener::Node { rank, is_bfgs }, bytes) => {
            train(rank, is_bfgs, Recorded(io::Cursor::new(bytes.to_vec()).into()));
        }
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    for_each_choice(&LISTENERS, |listener| match listener {
        // Job 7's only node, as Vowpal Wabbit says it and as we do.
        Listener::Coordinator { is_greeted: false } => [7u64, 1, 0, 80].map(u64::to_le_bytes).concat(),
        Listener::Coordinator { is_greeted: true } => vec![6, 0, 0, 0, 7, 1, 0, 80, 0, 1],
        Listener::Node { rank, is_bfgs } => {
            let ((to_own, own), (to_other, other)) = (mpsc::channel(), mpsc::channel());
            let heard = Arc::<Mutex<Vec<u8>>>::default();
            let links = Live { inbox: own, outbox: to_other, heard: Arc::clone(&heard) };
            let peer = Live { inbox: other, outbox: to_own, heard: Arc::default() };
            std::thread::scope(|scope| {
                scope.spawn(|| assert!(train(1 - rank, is_bfgs, peer)));
                assert!(train(rank, is_bfgs, links));
            });
            heard.lock().unwrap().clone()
        }
    })
}

fn call_coordinator(is_greeted: bool, bytes: &[u8]) -> io::Result<()> {
    let coordinator = Coordinator::start(([127, 0, 0, 1], 0).into(), Trust::Loopback, Duration::ZERO);
    let coordinator = coordinator.map_err(io::Error::other)?;
    let mut stream = TcpStream::connect(coordinator.address())?;
    // Or closed connections would use up the ports.
    socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
    stream.set_read_timeout(Some(Duration::from_millis(1)))?;
    if is_greeted {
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

/// Whether one of two nodes got to the job's end.
fn train(rank: usize, is_bfgs: bool, links: impl Links + 'static) -> bool {
    static LOG: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
        let path = crate::FOLDER.join("log.vw");
        std::fs::write(&path, "1 | a b\n-1 | b c\n").map(|()| path).unwrap()
    });
    let data = Data { path: Some(LOG.clone()), threads: 1.try_into().ok(), ..Data::default() };
    let plan = Plan { sync_every: None, bfgs: is_bfgs.then(Bfgs::default) };
    let mut learner = learner(if is_bfgs { "--passes 3 --holdout_off" } else { "" });
    let mut cluster = Cluster::over(Box::new(links), rank, 2);
    let node = Node { files: vec![data], ..Node::default() };
    train_node((&mut learner, &mut Scratch::default()), &node, (&mut cluster, &plan), &mut Silent).is_ok()
}

/// A peer that says the same whatever it hears. When its bytes run short, zeros follow; or, if its last
/// byte is the mark, the link breaks and the rest are a note. That takes a node 10 ms to notice.
struct Recorded(RefCell<io::Cursor<Vec<u8>>>);

impl Links for Recorded {
    fn send(&self, _: usize, _: &[u8], _: Idle) -> Result<(), JobError> {
        Ok(())
    }

    fn receive(&self, _: usize, bytes: &mut [u8], _: Idle) -> Result<(), JobError> {
        let mut rest = self.0.borrow_mut();
        const MARK: u8 = 0xa5;
        let is_short = rest.get_ref().len() - (rest.position() as usize) < bytes.len();
        if is_short && rest.get_ref().ends_with(&[MARK]) {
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

/// A real peer on another thread, whose bytes are kept.
struct Live {
    inbox: mpsc::Receiver<Vec<u8>>,
    outbox: mpsc::Sender<Vec<u8>>,
    heard: Arc<Mutex<Vec<u8>>>,
}

impl Links for Live {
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
