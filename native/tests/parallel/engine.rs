//! Jobs on threads.

use std::cell::RefCell;

use leveret::parallel::{Collective, Job, JobError, Next, OneThread, Progress, Raw, Slices, Threads};

/// Makes a job of three rounds of sums whose bits depend on their order. Each round's vector has another length.
pub fn sums(mappers: usize) -> Job<'static, Vec<f32>, Vec<f32>, Vec<f32>> {
    Job::builder("sums")
        .mappers(mappers)
        .partitions(|partition| Ok(fastrand::Rng::with_seed(partition.index as u64)))
        .configure(|partition| 10f32.powi(partition.index as i32 % 5))
        .map(|mut setup| {
            Ok(move |input: &Vec<f32>, output: &mut Vec<f32>, _: &mut Progress| {
                *output = input.iter().map(|value| value + setup.data.f32() * setup.config).collect();
                Ok(())
            })
        })
        .reduce(|sum, other| {
            for (sum, other) in sum.iter_mut().zip(other) {
                *sum += *other;
            }
        })
        .update(|| {
            let mut lengths = [0, 25, 11].into_iter();
            move |sum: Option<&mut Vec<f32>>, input: &mut Vec<f32>| {
                *input = sum.cloned().unwrap_or_default();
                let Some(length) = lengths.next() else { return Ok(Next::Done(input.clone())) };
                input.resize(length, 1.0);
                Ok(Next::Again)
            }
        })
        .codecs(Raw, Raw)
        .chunking(Slices(4), Slices(3))
        .build()
        .unwrap()
}

/// Makes a job whose mappers answer the round times their number from 1. Each then calls `hook` with its index.
fn counting<'a>(
    hook: &'a (impl Fn(usize, &mut Progress) -> Result<(), JobError> + Sync),
    results: &'a RefCell<Vec<u64>>,
) -> Job<'a, u64, u64, u64> {
    Job::builder("count")
        .map(move |setup| {
            Ok(move |round: &u64, output: &mut u64, progress: &mut Progress| {
                *output = round * (setup.partition.index as u64 + 1);
                hook(setup.partition.index, progress)
            })
        })
        .reduce(|sum, other| *sum += *other)
        .update(|| {
            |sum: Option<&mut u64>, round: &mut u64| {
                *round += 1;
                Ok(match sum {
                    None => Next::Again,
                    Some(sum) if *round > 3 => Next::Done(*sum),
                    Some(sum) => Next::AgainWith(*sum),
                })
            }
        })
        .on_result(|result| {
            results.borrow_mut().push(*result);
            Ok(())
        })
        .build()
        .unwrap()
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    for mappers in [1, 2, 3, 8, 13] {
        let job = sums(mappers);
        let expected = OneThread.run(&job).unwrap().unwrap();
        assert_eq!(expected.len(), 11);
        for threads in [1, 2, 5, 16] {
            assert_eq!(Threads(threads).run(&job).unwrap().unwrap(), expected);
        }
    }
}

#[test]
fn the_handler_gets_every_result() {
    let results = RefCell::default();
    assert_eq!(Threads(4).run(&counting(&|_, _| Ok(()), &results)), Ok(Some(30)));
    assert_eq!(results.take(), [10, 20, 30]);
}

#[test]
fn a_failing_mapper_stops_the_others_and_its_error_is_the_jobs() {
    for culprit in 0..3 {
        let error = JobError::Failed { node: culprit, cause: "on purpose".into() };
        let fail = |index, progress: &mut Progress| {
            if index == culprit {
                return Err(error.clone());
            }
            loop {
                progress.check()?;
                std::thread::yield_now();
            }
        };
        assert_eq!(Threads(3).run(&counting(&fail, &RefCell::default())), Err(error.clone()));
    }
}

#[test]
fn a_panic_in_a_mapper_reaches_the_caller() {
    for culprit in 0..3 {
        let panic =
            move |index, _: &mut Progress| if index == culprit { panic!("on purpose") } else { Ok(()) };
        assert!(std::panic::catch_unwind(|| Threads(3).run(&counting(&panic, &RefCell::default()))).is_err());
    }
}

#[test]
fn a_job_says_what_it_lacks() {
    let job = Job::<(), (), ()>::builder("empty").build();
    assert_eq!(job.unwrap_err().to_string(), "the job has no map function");
}
