//! Clusters over sockets, with each node on a thread.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use leveret::parallel::{Cluster, Collective, Coordinator, JobError, OneThread, Sockets, Trust};

use crate::coordinator;
use crate::engine::sums;

fn node(coordinator: &Coordinator, node: usize, total: usize) -> Sockets {
    Sockets { span_server_port: coordinator.address().port(), total, node, ..Sockets::default() }
}

/// Has each node join on a thread of its own and do `work`, and returns their results.
fn on_each<R: Send>(
    nodes: impl Iterator<Item = Sockets>,
    work: impl Fn(Cluster) -> Result<R, JobError> + Sync,
) -> Vec<Result<R, JobError>> {
    thread::scope(|scope| {
        let work = &work;
        let threads: Vec<_> = nodes.map(|node| scope.spawn(move || work(node.join()?))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Counts the nodes by an allreduce.
fn count(mut cluster: Cluster) -> Result<u32, JobError> {
    let mut ones = [1];
    cluster.allreduce(&mut ones, |a, b| a + b)?;
    Ok(ones[0])
}

#[test]
fn a_job_gives_the_bits_that_it_gives_on_one_thread() {
    let coordinator = coordinator(Trust::Loopback);
    for total in [1, 2, 3, 8, 13] {
        let results = on_each((0..total).map(|rank| node(&coordinator, rank, total)), |mut cluster| {
            cluster.run(&sums(total))
        });
        assert_eq!(results[0], OneThread.run(&sums(total)));
        assert!(results[1..].iter().all(|result| *result == Ok(None)));
    }
}

#[test]
fn allreduce_follows_the_tree_across_chunks() {
    let coordinator = coordinator(Trust::Loopback);
    let value = |rank: usize, at: usize| (at as f32 + 0.1) * 7f32.powi(rank as i32);
    let results = on_each((0..5).map(|rank| node(&coordinator, rank, 5)), |mut cluster| {
        let mut values: Vec<_> = (0..200_001).map(|at| value(cluster.rank(), at)).collect();
        cluster.allreduce(&mut values, |a, b| a + b)?;
        Ok(values)
    });
    let sum = |at| (value(0, at) + ((value(1, at) + value(3, at)) + value(4, at))) + value(2, at);
    assert!(results.into_iter().all(|values| values.unwrap().into_iter().eq((0..200_001).map(sum))));
}

#[test]
fn a_node_that_leaves_stalls_or_fails_is_named_on_all() {
    let coordinator = coordinator(Trust::Loopback);
    let timeout = Duration::from_secs(2);
    for fault in ["leaves", "stalls", "fails"] {
        let nodes = (0..7).map(|rank| Sockets { timeout, ..node(&coordinator, rank, 7) });
        let results = on_each(nodes, |mut cluster| match (cluster.rank(), fault) {
            (4, "leaves") => Err(JobError::Lost { node: 4, cause: String::new() }),
            (4, "fails") => cluster.call(|_| Err(JobError::Incomplete("node 4".into()))),
            (4, _) => {
                thread::sleep(timeout);
                count(cluster)
            }
            _ => count(cluster),
        });
        assert!(
            results
                .iter()
                .all(|result| result.as_ref().is_err_and(|error| error.to_string().contains("node 4"))),
            "{results:?}"
        );
    }
}

#[test]
fn jobs_share_a_coordinator_with_strangers() {
    let coordinator = coordinator(Trust::Loopback);
    let mut random = fastrand::Rng::with_seed(1);
    let starts =
        [&b""[..], b"GET / HTTP/1.1\r\n\r\n", b"\x89LVRTREE", b"\x89LVRTREE\x01\0\0\0", &[0; 24], &[255; 24]];
    let stranger = |start: &[u8]| {
        let mut stream = TcpStream::connect(coordinator.address()).unwrap();
        _ = stream.write_all(
            &[start, &(0..random.usize(..100)).map(|_| random.u8(..)).collect::<Vec<_>>()].concat(),
        );
        stream
    };
    let _strangers: Vec<_> = starts.into_iter().cycle().take(60).map(stranger).collect();
    let job = |total| (0..total).map(move |rank| (rank, total));
    let nodes = job(2)
        .chain(job(3))
        .map(|(rank, total)| Sockets { unique_id: total as u64, ..node(&coordinator, rank, total) });
    assert_eq!(on_each(nodes, count), [2, 2, 3, 3, 3].map(Ok));
}

#[test]
fn a_second_node_of_one_number_is_turned_away() {
    let coordinator = coordinator(Trust::Loopback);
    let (finished, first) = std::sync::mpsc::channel();
    for _ in 0..2 {
        let finished = finished.clone();
        let twin = node(&coordinator, 0, 2);
        thread::spawn(move || finished.send(twin.join().and_then(count)));
    }
    assert!(first.recv().unwrap().unwrap_err().to_string().contains("has joined already"));
    assert_eq!(node(&coordinator, 1, 2).join().and_then(count), Ok(2));
    assert_eq!(first.recv().unwrap(), Ok(2));
}

#[test]
fn peers_prove_the_secret() {
    let secret = |text: &str| Trust::Secret(text.into());
    let coordinator = coordinator(secret("right secret"));
    let with = |trust, rank| Sockets { trust, ..node(&coordinator, rank, 2) };
    for trust in [secret("wrong secret"), Trust::Loopback, Trust::Network] {
        assert!(with(trust, 0).join().unwrap_err().to_string().contains("the same secret"));
    }
    assert_eq!(on_each((0..2).map(|rank| with(secret("right secret"), rank)), count), [Ok(2), Ok(2)]);

    let refusal =
        |trust| Coordinator::start(([0; 4], 0).into(), trust, Sockets::TIMEOUT).unwrap_err().to_string();
    assert!(refusal(Trust::Loopback).contains("--trusted_network"));
    assert!(refusal(secret("")).contains("at least 8 bytes"));
}
