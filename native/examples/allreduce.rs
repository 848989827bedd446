//! Times a dense allreduce through our sockets and through MPI's own, turn by turn, in the ranks that `mpirun` starts.
//!
//! `allreduce PORT FLOATS`, with `leveret spanning-tree` on that port, prints the median seconds of each.

use std::time::{Duration, Instant};

use leveret::parallel::Sockets;
use mpi::collective::SystemOperation;
use mpi::traits::{Communicator, CommunicatorCollectives};

const ROUNDS: usize = 11;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, port, floats] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a port and a length".into());
    };
    let universe = mpi::initialize().ok_or("MPI did not start")?;
    let world = universe.world();
    let node = world.rank() as usize;
    let total = world.size() as usize;
    let mut cluster =
        Sockets { span_server_port: port.parse()?, total, node, ..Sockets::default() }.join()?;

    let own: Vec<f32> = (0..floats.parse()?).map(|at: usize| ((at + node) % 100) as f32).collect();
    let mut ours = own.clone();
    let mut theirs = own.clone();
    let mut our_times = Vec::new();
    let mut their_times = Vec::new();
    for _ in 0..ROUNDS {
        ours.copy_from_slice(&own);
        world.barrier();
        let start = Instant::now();
        cluster.allreduce(&mut ours, |a, b| a + b)?;
        world.barrier();
        let middle = Instant::now();
        world.all_reduce_into(&own[..], &mut theirs[..], SystemOperation::sum());
        world.barrier();
        our_times.push(middle - start);
        their_times.push(middle.elapsed());
        assert!(ours == theirs);
    }
    if node == 0 {
        println!("{} {}", median_seconds(our_times), median_seconds(their_times));
    }
    Ok(())
}

fn median_seconds(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64()
}
