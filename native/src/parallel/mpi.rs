//! Links through MPI. Its own allreduce sums in an order of its choosing, so only its messages are used.

use std::time::{Duration, Instant};
use std::{env, io, thread};

use mpi::environment::Universe;
use mpi::request::{Request, Scope, scope};
use mpi::topology::{Process, SimpleCommunicator};
use mpi::traits::{Communicator, Destination, Source};

use super::links::{Idle, Links, Note};
use super::{Cluster, JobError};

// The tags of the two channels.
const DATA: i32 = 0;
const NOTES: i32 = 1;
/// The most bytes in one message, since MPI counts in `int`.
const LONGEST: usize = 1 << 30;

impl Cluster {
    /// Starts MPI, and joins the processes that `mpirun` or `srun` started. A process can do this once.
    ///
    /// MPI cannot take back a message that is under way, so a failure that is noticed in one is printed, and ends
    /// all processes.
    pub fn join_mpi(timeout: Duration) -> Result<Self, JobError> {
        let started = mpi::initialize_with_threading(mpi::Threading::Funneled);
        let (mut universe, _) =
            started.ok_or_else(|| JobError::Start("MPI has been started before".into()))?;
        // This is room for the notes to three neighbours that have stopped, in many times the timeout.
        universe.set_buffer_size(1 << 20);
        let world = universe.world();
        let rank = world.rank() as usize;
        let size = world.size() as usize;
        // An MPI that cannot talk to Slurm makes each task a world of its own, and says nothing.
        if let Ok(tasks) = env::var("SLURM_STEP_NUM_TASKS")
            && size == 1
            && tasks != "1"
            && env::var_os("OMPI_COMM_WORLD_SIZE").is_none()
        {
            let cause =
                format!("srun has started {tasks} tasks, and MPI sees only this one; give srun --mpi=pmix");
            return Err(JobError::Start(cause));
        }
        Ok(Self::new(Box::new(MpiLinks { world, universe: Some(universe) }), rank, size, timeout))
    }
}

struct MpiLinks {
    world: SimpleCommunicator,
    /// MPI itself. Dropping it waits for all other processes.
    universe: Option<Universe>,
}

impl MpiLinks {
    fn peer(&self, peer: usize) -> Process<'_> {
        self.world.process_at_rank(peer as i32)
    }

    /// Waits for a request, and ends all processes if the job fails meanwhile.
    fn wait<'a>(&self, mut request: Request<'a, [u8], impl Scope<'a>>, idle: Idle) {
        let start = Instant::now();
        loop {
            let Err(pending) = request.test() else { return };
            request = pending;
            if let Err(error) = idle() {
                eprintln!("error: {error}");
                self.world.abort(1);
            }
            // A long wait is for a slower peer, which may need this core.
            if start.elapsed() < Duration::from_millis(2) {
                thread::yield_now()
            } else {
                thread::sleep(Duration::from_micros(100))
            }
        }
    }
}

impl Links for MpiLinks {
    fn send(&self, peer: usize, bytes: &[u8], idle: Idle) -> Result<(), JobError> {
        for part in bytes.chunks(LONGEST) {
            scope(|scope| self.wait(self.peer(peer).immediate_send_with_tag(scope, part, DATA), idle));
        }
        Ok(())
    }

    fn receive(&self, peer: usize, bytes: &mut [u8], idle: Idle) -> Result<(), JobError> {
        for part in bytes.chunks_mut(LONGEST) {
            scope(|scope| {
                self.wait(self.peer(peer).immediate_receive_into_with_tag(scope, part, DATA), idle)
            });
        }
        Ok(())
    }

    fn post(&self, peer: usize, note: &Note) {
        self.peer(peer).buffered_send_with_tag(&note[..], NOTES);
    }

    fn poll(&self, peer: usize) -> io::Result<Option<Note>> {
        Ok(self.peer(peer).immediate_matched_probe_with_tag(NOTES).map(|(message, _)| {
            let mut note = [0; size_of::<Note>()];
            message.matched_receive_into(&mut note[..]);
            note
        }))
    }

    fn abandon(&mut self) {
        std::mem::forget(self.universe.take());
    }
}
