//! A job of one's own: k-means over points that stay with their mappers.
//!
//! `kmeans` runs it on threads. `kmeans HOST NODE` is one of four nodes that meet at `leveret spanning-tree` on HOST,
//! and prints the same centres.

use leveret::parallel::{Collective, Job, JobError, Next, Progress, Raw, Serde, Sockets, Threads};
use serde::{Deserialize, Serialize};

/// The input of a round, and the job's result.
type Centres = Vec<f64>;

/// The points that are nearest to one centre. The output of a round has one for each centre.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Group {
    sum: f64,
    count: u64,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let job = kmeans()?;
    if let [_, host, node] = &std::env::args().collect::<Vec<_>>()[..] {
        let sockets =
            Sockets { span_server: host.clone(), total: 4, node: node.parse()?, ..Sockets::default() };
        sockets.join()?.run(&job)?;
    } else {
        Threads::default().run(&job)?;
    }
    Ok(())
}

fn kmeans() -> Result<Job<'static, Centres, Vec<Group>, Centres>, JobError> {
    Job::builder("kmeans")
        .mappers(4)
        .partitions(|partition| Ok(partition.of(90_000).map(point).collect::<Vec<_>>()))
        .map(|setup| {
            Ok(move |centres: &Centres, groups: &mut Vec<Group>, progress: &mut Progress| {
                *groups = assign(&setup.data, centres);
                progress.check()
            })
        })
        .reduce(|groups, others| {
            for (group, other) in groups.iter_mut().zip(others) {
                group.sum += other.sum;
                group.count += other.count;
            }
        })
        .update(|| move_centres)
        .on_result(|centres| {
            println!("{centres:.4?}");
            Ok(())
        })
        .codecs(Raw, Serde)
        .build()
}

/// Makes up a point near 0, 10 or 20.
fn point(number: usize) -> f64 {
    (number % 3 * 10) as f64 + (number as f64).sin()
}

/// Adds each point to the group of its nearest centre.
fn assign(points: &[f64], centres: &[f64]) -> Vec<Group> {
    let mut groups = vec![Group::default(); centres.len()];
    for point in points {
        let distance = |index: &usize| (centres[*index] - point).abs();
        let nearest = (0..centres.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        groups[nearest].sum += point;
        groups[nearest].count += 1;
    }
    groups
}

/// Moves each centre to the mean of its group, and ends the job once none moves. The first call has no groups yet.
fn move_centres(groups: Option<&mut Vec<Group>>, centres: &mut Centres) -> Result<Next<Centres>, JobError> {
    let moved = match groups {
        None => vec![0.0, 8.0, 12.0],
        Some(groups) => groups.iter().map(|group| group.sum / group.count as f64).collect(),
    };
    if moved == *centres {
        return Ok(Next::Done(moved));
    }
    centres.clone_from(&moved);
    Ok(Next::AgainWith(moved))
}
