//! How every connection of ours begins: both ends show the version of the protocol and prove the secret.
//!
//! The caller sends its greeting, the listener answers with its own, the caller proves the key, and the listener
//! proves it back. So a stranger who calls learns nothing by which to guess the key. After that come messages, each
//! behind its length.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hmac::{Hmac, KeyInit, Mac};
use serde::{Serialize, de::DeserializeOwned};
use sha2::Sha256;

use crate::parallel::{Codec, Serde};

/// The first bytes of our protocol. In their place, Vowpal Wabbit's workers send their `--unique_id`.
pub(super) const MAGIC: [u8; 8] = *b"\x89LVRTREE";
const VERSION: u32 = 1;
const LONGEST_MESSAGE: u32 = 1 << 12;

/// What each end sends first: the magic, the version and a nonce.
type Greeting = [u8; 28];
/// An HMAC-SHA-256 of an end's role and both greetings, under the key.
type Proof = [u8; 32];

/// A connection on which nothing waits past a deadline, however slowly the bytes come.
pub(super) struct Connection {
    pub stream: Arc<TcpStream>,
    deadline: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream, deadline: Instant) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream: Arc::new(stream), deadline })
    }

    /// Proves the key to the end that was connected to, and has that end prove it.
    pub fn handshake_as_caller(&mut self, key: &[u8]) -> io::Result<()> {
        let caller = new_greeting()?;
        self.write(&caller)?;
        let listener = self.read()?;
        check_version(&listener)?;
        self.write(&proof(key, b"caller", &caller, &listener).finalize().into_bytes())?;
        let answer: Proof = self.read()?;
        proof(key, b"listener", &caller, &listener).verify_slice(&answer).map_err(|_| other_secret())
    }

    /// Does the other half of the handshake, once the caller's [`MAGIC`] has been read.
    pub fn handshake_as_listener(&mut self, key: &[u8]) -> io::Result<()> {
        let listener = new_greeting()?;
        let mut caller: Greeting = [0; size_of::<Greeting>()];
        caller[..MAGIC.len()].copy_from_slice(&MAGIC);
        self.read_exact(&mut caller[MAGIC.len()..])?;
        self.write(&listener)?;
        check_version(&caller)?;
        let claim: Proof = self.read()?;
        if proof(key, b"caller", &caller, &listener).verify_slice(&claim).is_err() {
            // A proof that cannot be right tells the caller why it is turned away.
            self.write(&Proof::default())?;
            return Err(other_secret());
        }
        self.write(&proof(key, b"listener", &caller, &listener).finalize().into_bytes())
    }

    pub fn send<T: Serialize + DeserializeOwned>(&mut self, message: &T) -> io::Result<()> {
        let mut bytes = Vec::new();
        Serde.encode(message, &mut bytes);
        self.write(&[&(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat())
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let length = u32::from_le_bytes(self.read()?);
        let mut bytes = vec![0; length.min(LONGEST_MESSAGE) as usize];
        self.read_exact(&mut bytes)?;
        postcard::from_bytes(&bytes).map_err(io::Error::other)
    }

    pub fn read<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// All that is written here fits in the system's buffer, so this does not wait.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        (&*self.stream).write_all(bytes)
    }

    fn read_exact(&mut self, mut bytes: &mut [u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let left = self.deadline.saturating_duration_since(Instant::now());
            self.stream.set_read_timeout(Some(left.max(Duration::from_millis(1))))?;
            match (&*self.stream).read(bytes) {
                Ok(0) => return Err(io::Error::other("it closed the connection")),
                Ok(count) => bytes = &mut bytes[count..],
                Err(error) if !is_transient(&error) => return Err(error),
                Err(_) if left.is_zero() => return Err(io::Error::other("it did not answer in time")),
                Err(_) => {}
            }
        }
        Ok(())
    }
}

/// Returns whether an error only says that nothing has happened yet.
pub(super) fn is_transient(error: &io::Error) -> bool {
    // On Unix, `TimedOut` is a connection that the system has given up.
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
        || cfg!(windows) && error.kind() == ErrorKind::TimedOut
}

pub(super) fn random_bytes() -> io::Result<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes)
}

/// Makes a greeting. Its version is in the machine's own byte order, as the jobs' numbers will be, so machines of
/// different orders refuse each other.
fn new_greeting() -> io::Result<Greeting> {
    let parts = [&MAGIC[..], &VERSION.to_ne_bytes(), &random_bytes()?].concat();
    Ok(std::array::from_fn(|at| parts[at]))
}

fn check_version(greeting: &Greeting) -> io::Result<()> {
    match greeting.strip_prefix(&MAGIC) {
        Some(rest) if rest.starts_with(&VERSION.to_ne_bytes()) => Ok(()),
        Some(_) => Err(io::Error::other("it is a release of Leveret with another version of the protocol")),
        None => Err(io::Error::other("it is not Leveret; start `leveret spanning-tree` there")),
    }
}

fn proof(key: &[u8], role: &[u8], caller: &Greeting, listener: &Greeting) -> Hmac<Sha256> {
    let mac = Hmac::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.chain_update(role).chain_update(caller).chain_update(listener)
}

fn other_secret() -> io::Error {
    io::Error::other("the two ends do not have the same secret")
}
