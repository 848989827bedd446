//! Times a dense allreduce through our sockets and through MPI's own, turn by turn, in the ranks that `mpirun` starts.
//!
//! `allreduce PORT FLOATS`, with `leveret spanning-tree` on that port, prints the median seconds of each.

use std::time::Instant;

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
    let (node, total) = (world.rank() as usize, world.size() as usize);
    let mut cluster =
        Sockets { span_server_port: port.parse()?, total, node, ..Sockets::default() }.join()?;

    let own: Vec<f32> = (0..floats.parse()?).map(|at: usize| ((at + node) % 100) as f32).collect();
    let (mut ours, mut theirs, mut times) = (own.clone(), own.clone(), [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        ours.copy_from_slice(&own);
        world.barrier();
        let start = Instant::now();
        cluster.allreduce(&mut ours, |a, b| a + b)?;
        world.barrier();
        let middle = Instant::now();
        world.all_reduce_into(&own[..], &mut theirs[..], SystemOperation::sum());
        world.barrier();
        times[0].push(middle - start);
        times[1].push(middle.elapsed());
        assert!(ours == theirs);
    }
    if node == 0 {
        times.iter_mut().for_each(|times| times.sort());
        println!("{} {}", times[0][ROUNDS / 2].as_secs_f64(), times[1][ROUNDS / 2].as_secs_f64());
    }
    Ok(())
}
