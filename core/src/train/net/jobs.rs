//! Training and scoring as jobs of map, reduce and update.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::{Scaling, Trainer};
use crate::model::net::costs::Costs;
use crate::model::net::metrics::Confusion;
use crate::model::net::pass::{TILE, Transposed};
use crate::model::net::{MIDDLE, Net, Pass, Samples, kernel};
use crate::parallel::{Collective, Job, JobError, Next, Partition, Progress};

/// Multiplications that are worth a mapper of their own.
const SHARE: usize = 1 << 17;

/// What all mappers get in a round.
#[derive(Default)]
pub(crate) struct Batch {
    net: Option<Net>,
    transposed: Transposed,
    entries: Vec<u32>,
    rows: Vec<u32>,
}

/// What a mapper makes of its part of a batch.
#[derive(Default)]
pub(crate) struct Sums {
    /// Laid out as the weights are.
    pub gradient: Vec<f32>,
    pub tally: Tally,
    /// Entries of the sampler, with how badly each was scored.
    pub urgencies: Vec<(u32, f32)>,
}

/// The errors of the rows that were trained on, as they were scored before their step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Tally {
    pub rows: u64,
    pub error: f64,
    pub weighted_error: f64,
    pub confusion: Confusion,
}

impl Tally {
    /// Takes in one output, and adds how badly it was scored to its row's `urgency`. Returns the error's derivative.
    #[inline]
    pub fn count(&mut self, costs: &Costs, [score, target, weight]: [f32; 3], urgency: &mut f32) -> f32 {
        let miss = costs.miss(score, target, weight);
        self.error += f64::from(miss.raw);
        self.weighted_error += f64::from(miss.weighted);
        self.confusion.count(target >= MIDDLE, score >= MIDDLE);
        *urgency += (miss.raw + miss.weighted) * if miss.overshoots { 0.1 } else { 0.5 };
        miss.derivative
    }

    pub fn add(&mut self, other: &Self) {
        self.rows += other.rows;
        self.error += other.error;
        self.weighted_error += other.weighted_error;
        self.confusion.add(&other.confusion);
    }
}

/// What the mappers read, and no round changes.
#[derive(Clone, Copy)]
pub(crate) struct Lesson<'a> {
    pub samples: &'a Samples,
    pub scaling: Option<&'a Scaling>,
    pub costs: Costs,
}

impl Lesson<'_> {
    fn map(&self, batch: &Batch, partition: Partition, pass: &mut Pass, sums: &mut Sums) {
        let (Some(net), part) = (&batch.net, partition.of(batch.rows.len())) else { return };
        let Sums { gradient, tally, urgencies } = sums;
        gradient.clear();
        gradient.resize(net.weights.len(), 0.0);
        *tally = Tally { rows: part.len() as u64, ..Tally::default() };
        urgencies.clear();
        urgencies.extend(batch.entries[part.clone()].iter().map(|entry| (*entry, 0.0)));
        for (rows, urgencies) in batch.rows[part].chunks(TILE).zip(urgencies.chunks_mut(TILE)) {
            self.samples.forward(net, rows, self.scaling, true, pass);
            pass.backward(net, &batch.transposed, gradient, |at, output, score| {
                let row = rows[at] as usize;
                let target = self.samples.targets(row)[output];
                tally.count(&self.costs, [score, target, self.samples.weight(row)], &mut urgencies[at].1)
            });
            self.samples.add_first_gradient(net, rows, pass, gradient);
        }
    }

    /// How many parts a batch of about `rows` has. Sums follow the parts, so the threads must have no say in it.
    pub fn mappers(&self, net: &Net, rows: usize) -> usize {
        let first = &net.layers[0];
        let per_row = self.samples.values.len() / self.samples.len() * first.stride + net.weights.len()
            - first.edges().len();
        // Each part also costs a gradient of its own to clear and add.
        let parts =
            rows as u64 * per_row as u64 / (SHARE as u64).max((TILE * net.weights.len() * 3 / 4) as u64);
        1 << parts.clamp(1, 32).ilog2()
    }
}

impl Trainer<'_> {
    /// Trains until a validation is due.
    pub(crate) fn train(&mut self, collective: &mut impl Collective) -> Result<(), JobError> {
        let Self { samples, ref scaling, ref plan, ref mut state, .. } = *self;
        let lesson = Lesson { samples, scaling: scaling.as_ref(), costs: plan.costs };
        let (level, state) = (state.net.level, RefCell::new(state));
        let update = |sums: Option<&mut Sums>, batch: &mut Batch| {
            let state = &mut **state.borrow_mut();
            // The net goes to the mappers and back by a swap with a copy, whose weights are never read.
            let lent = batch.net.get_or_insert_with(|| state.net.clone());
            if let Some(sums) = sums {
                core::mem::swap(lent, &mut state.net);
                state.learn(sums, plan);
                if state.must_pause(plan) {
                    return Ok(Next::Done(()));
                }
            }
            batch.transposed.refresh(&state.net);
            state.sampler.next_batch(&mut batch.entries, &mut batch.rows);
            core::mem::swap(lent, &mut state.net);
            Ok(Next::Again)
        };
        let job = Job::builder("net training")
            .mappers(plan.mappers)
            .map(|setup| {
                let mut pass = Pass::default();
                Ok(move |batch: &Batch, sums: &mut Sums, _: &mut Progress| {
                    lesson.map(batch, setup.partition, &mut pass, sums);
                    Ok(())
                })
            })
            .reduce(|sums, other| {
                kernel::add(level, &other.gradient, 1.0, &mut sums.gradient);
                sums.tally.add(&other.tally);
                sums.urgencies.append(&mut other.urgencies);
            })
            .update(|| update)
            .build()?;
        collective.run(&job).map(drop)
    }
}

/// The net's outputs for some rows. Nothing is summed across rows, so any number of mappers gives the same.
pub(crate) fn score(
    net: &Net,
    samples: &Samples,
    rows: &[u32],
    collective: &mut impl Collective,
) -> Result<Vec<f32>, JobError> {
    type Parts = Vec<(usize, Vec<f32>)>;
    let worth = rows.len() as u64 * net.weights.len() as u64 / (16 * SHARE as u64);
    let job = Job::builder("net scoring")
        .mappers(worth.clamp(1, collective.size() as u64) as usize)
        .map(|setup| {
            Ok(move |(): &(), parts: &mut Parts, _: &mut Progress| {
                let mine = &rows[setup.partition.of(rows.len())];
                parts.push((setup.partition.index, net.score_rows(samples, mine)));
                Ok(())
            })
        })
        .reduce(|parts, others| parts.append(others))
        .update(|| {
            |parts: Option<&mut Parts>, (): &mut ()| {
                Ok(parts.map_or(Next::Again, |parts| Next::Done(core::mem::take(parts))))
            }
        })
        .build()?;
    let parts = collective.run(&job)?.unwrap_or_default();
    let in_order = (0..parts.len()).filter_map(|index| parts.iter().find(|(other, _)| *other == index));
    Ok(in_order.flat_map(|(_, scores)| scores).copied().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;
    use crate::model::net::Activation;
    use crate::model::net::draws::{Draws, Purpose};
    use crate::model::net::samples::Sparse;

    /// Half the squared error, from a plain forward pass in `f64`.
    fn plain_error(net: &Net, weights: &[f64], samples: &Samples) -> f64 {
        let error = |row: usize| {
            let mut values: Vec<f64> =
                samples.row(row as u32).1.iter().map(|value| f64::from(*value)).collect();
            for layer in &net.layers {
                let sum = |cell| {
                    layer
                        .slots_of(cell)
                        .zip([&1.0].into_iter().chain(&values))
                        .map(|(slot, value)| weights[slot] * value)
                        .sum()
                };
                values = (0..layer.cells()).map(|cell| layer.activations[cell].exact(sum(cell))).collect();
            }
            let squares = values
                .iter()
                .zip(samples.targets(row))
                .map(|(value, target)| (value - f64::from(*target)).powi(2));
            squares.sum::<f64>() / 2.0 * f64::from(samples.weight(row))
        };
        (0..samples.len()).map(error).sum()
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        let mut draws = Draws::new(1, Purpose::Weights, 0);
        let mut floats = |count| (0..count).map(|_| draws.uniform()).collect::<Vec<_>>();
        let (count, inputs) = (TILE + 3, 3);
        let dense =
            Samples::new(floats(count * inputs), inputs).and_then(|it| it.with_targets(floats(count * 2)));
        let dense = dense.and_then(|it| it.with_weights(floats(count))).unwrap();
        let listed = Sparse {
            inputs: [0, 1, 2].repeat(count),
            offsets: (0..=count).map(|row| row * inputs).collect(),
        };
        let sparse = Samples { sparse: Some(listed), ..dense.clone() };
        let costs = Costs { wrong_side: [1.0; 2], increments: [0.0; 2], overshoot: 1.0, spread: 0.0 };

        for mix in Activation::ALL.chunks(1).chain([&Activation::ALL[..]]) {
            let mut net = Net::new(&[inputs, 11, 5, 2], Level::new()).unwrap();
            net.layers.iter_mut().for_each(|layer| layer.take_in_turn(mix));
            net.randomize(1.0, &mut draws);
            let rows: Vec<u32> = (0..count as u32).collect();
            let mut batch = Batch { net: Some(net.clone()), entries: rows.clone(), rows, ..Batch::default() };
            batch.transposed.refresh(&net);
            let [sums, sparse_sums] = [&dense, &sparse].map(|samples| {
                let (mut sums, whole) = (Sums::default(), Partition { index: 0, count: 1 });
                Lesson { samples, scaling: None, costs }.map(&batch, whole, &mut Pass::default(), &mut sums);
                sums
            });
            let mut weights: Vec<f64> = net.weights.iter().map(|weight| f64::from(*weight)).collect();
            assert!((sums.tally.weighted_error / plain_error(&net, &weights, &dense) - 1.0).abs() < 1e-5);
            for slot in
                net.layers.iter().flat_map(|layer| (0..layer.cells()).flat_map(|cell| layer.slots_of(cell)))
            {
                let [above, below] = [1e-7, -2e-7].map(|step| {
                    weights[slot] += step;
                    plain_error(&net, &weights, &dense)
                });
                weights[slot] = net.weights[slot].into();
                let difference = (above - below) / 2e-7;
                for found in [sums.gradient[slot], sparse_sums.gradient[slot]] {
                    assert!(
                        (f64::from(found) - difference).abs() < 1e-4 * difference.abs().max(1.0),
                        "{mix:?}: {found}, {difference}"
                    );
                }
            }
        }
    }
}
