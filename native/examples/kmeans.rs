//! A job of one's own: k-means over points that stay with their mappers.
//!
//! `kmeans` runs it on threads. `kmeans HOST NODE` is one of four nodes that meet at `leveret spanning-tree` on HOST,
//! and prints the same centres.

use leveret::parallel::{Collective, Job, JobError, Next, Progress, Raw, Sockets, Threads};

type Centres = Vec<f64>;
/// For each centre, the sum and the count of the points nearest to it.
type Sums = Vec<[f64; 2]>;

fn kmeans() -> Result<Job<'static, Centres, Sums, Centres>, JobError> {
    Job::builder("kmeans")
        .mappers(4)
        .partitions(|part| {
            Ok(part.of(90_000).map(|at| (at % 3 * 10) as f64 + (at as f64).sin()).collect::<Vec<_>>())
        })
        .map(|setup| {
            Ok(move |centres: &Centres, sums: &mut Sums, progress: &mut Progress| {
                *sums = vec![[0.0; 2]; centres.len()];
                for point in &setup.data {
                    let distance = |at: &usize| (centres[*at] - point).abs();
                    let nearest =
                        (0..centres.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
                    sums[nearest] = [sums[nearest][0] + point, sums[nearest][1] + 1.0];
                }
                progress.check()
            })
        })
        .reduce(|sums, other| sums.iter_mut().zip(other).for_each(|(a, b)| *a = [a[0] + b[0], a[1] + b[1]]))
        .update(|| {
            |sums: Option<&mut Sums>, centres: &mut Centres| {
                let moved = sums.map_or(vec![0.0, 8.0, 12.0], |sums| {
                    sums.iter().map(|[sum, count]| sum / count).collect()
                });
                Ok(if std::mem::replace(centres, moved.clone()) == moved {
                    Next::Done(moved)
                } else {
                    Next::AgainWith(moved)
                })
            }
        })
        .on_result(|centres| {
            println!("{centres:.4?}");
            Ok(())
        })
        .codecs(Raw, Raw)
        .build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [host, node] => {
            Sockets { span_server: host.clone(), total: 4, node: node.parse()?, ..Sockets::default() }
                .join()?
                .run(&kmeans()?)?
        }
        _ => Threads::default().run(&kmeans()?)?,
    };
    Ok(())
}
