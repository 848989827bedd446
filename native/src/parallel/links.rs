//! What a cluster needs of its transport, which is sockets or MPI.

use std::io;
use std::time::Duration;

use super::JobError;

/// How often a process that waits looks for notes, and so how long news takes to cross one link.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A function that is called again and again while a link waits. An error ends the wait.
pub type Idle<'a> = &'a mut dyn FnMut() -> Result<(), JobError>;

/// A control message, such as a heartbeat. All have one size, so none is ever half read.
pub type Note = [u8; 1024];

/// A process's links to its neighbours in the tree. Each link has one channel for data, and one for notes, which data
/// cannot hold up.
pub trait Links {
    /// Sends data to `peer`.
    fn send(&self, peer: usize, bytes: &[u8], idle: Idle) -> Result<(), JobError>;

    /// Fills `bytes` with what one [`Self::send`] of the peer's gave.
    fn receive(&self, peer: usize, bytes: &mut [u8], idle: Idle) -> Result<(), JobError>;

    /// Sends a note. It never waits, and so may lose the note if the peer is gone.
    fn post(&self, peer: usize, note: &Note);

    /// Returns the next note, if one has come. An error says that none ever will.
    fn poll(&self, peer: usize) -> io::Result<Option<Note>>;

    /// Says that the job has failed, so that dropping the links must not wait for anyone.
    fn abandon(&mut self) {}
}
