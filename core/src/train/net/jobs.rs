//! Training and scoring as jobs of map, reduce and update.

use alloc::vec::Vec;
use core::cell::RefCell;

use bytemuck::{Pod, Zeroable, cast_slice};

use super::sampler::SampledBatch;
use super::setup::RunSettings;
use super::state::{RunState, TrainingErrors};
use crate::model::net::pass::{TILE, Transposed};
use crate::model::net::scaling::Scaling;
use crate::model::net::{Costs, Net, Pass, Samples, ScoredOutput, kernel};
use crate::parallel::{Codec, Collective, Job, JobError, Next, Partition, Progress, Raw};
use crate::util::bytes::ByteReader;

/// The number of multiplications that is worth a mapper of its own.
const WORK_PER_MAPPER: u64 = 1 << 17;

/// What all mappers get in a round of training.
#[derive(Default)]
struct StepInput {
    /// The run's net during a round. Between rounds it is a stand-in, so that lending the net copies nothing.
    net: Option<Net>,
    transposed: Transposed,
    batch: SampledBatch,
}

/// What a mapper makes of its part of a batch.
#[derive(Default)]
struct StepOutput {
    /// The summed gradient, laid out as the weights are.
    gradient: Vec<f32>,
    errors: TrainingErrors,
    difficulties: Vec<EntryDifficulty>,
}

/// How badly the row of one of the sampler's entries was scored.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct EntryDifficulty {
    entry: u32,
    difficulty: f32,
}

/// One mapper of the training job, which works out the gradient of its part of each batch.
struct GradientMapper<'a> {
    samples: &'a Samples,
    scaling: Option<&'a Scaling>,
    costs: Costs,
    partition: Partition,
    pass: Pass,
}

/// The codec of a step between processes that each hold the run, and so make their own inputs.
struct StepCodec;

/// Trains until the state must be validated. A round of the job is one batch.
pub(super) fn train(
    samples: &Samples,
    scaling: Option<&Scaling>,
    settings: &RunSettings,
    state: &mut RunState,
    collective: &mut impl Collective,
) -> Result<(), JobError> {
    let level = state.net.level;
    let state = RefCell::new(state);
    let update = |output: Option<&mut StepOutput>, input: &mut StepInput| {
        let state = &mut **state.borrow_mut();
        let lent = input.net.get_or_insert_with(|| state.net.clone());
        if let Some(output) = output {
            core::mem::swap(lent, &mut state.net);
            state.step(&output.gradient, &output.errors, settings);
            for &EntryDifficulty { entry, difficulty } in &output.difficulties {
                state.sampler.record(entry, difficulty);
            }
            if state.must_validate(settings) {
                return Ok(Next::Done(()));
            }
        }
        input.transposed.refresh(&state.net);
        state.sampler.next_batch(&mut input.batch);
        core::mem::swap(lent, &mut state.net);
        Ok(Next::Again)
    };
    let job = Job::builder("net training")
        .mappers(settings.mappers)
        .map(|setup| {
            let partition = setup.partition;
            let mut mapper =
                GradientMapper { samples, scaling, costs: settings.costs, partition, pass: Pass::default() };
            Ok(move |input: &StepInput, output: &mut StepOutput, _: &mut Progress| {
                mapper.map(input, output);
                Ok(())
            })
        })
        .reduce(|sum, other| {
            kernel::add(level, &other.gradient, 1.0, &mut sum.gradient);
            sum.errors.add(&other.errors);
            sum.difficulties.append(&mut other.difficulties);
        })
        .update(|| update)
        .codecs(StepCodec, StepCodec)
        .build()?;
    collective.run(&job)?;
    Ok(())
}

/// Returns how many parts a batch of about `rows` is cut into: a power of two up to 32. The order of the sums follows
/// the parts, so their number must not depend on the threads.
pub(super) fn training_mappers(net: &Net, samples: &Samples, rows: usize) -> usize {
    let first = &net.layers[0];
    let work_per_row = samples.values_per_row() * first.stride + net.weights.len() - first.edges().len();
    // Each part also costs a gradient of its own to clear and add.
    let work_per_part = WORK_PER_MAPPER.max((TILE * net.weights.len() * 3 / 4) as u64);
    let parts = rows as u64 * work_per_row as u64 / work_per_part;
    1 << parts.clamp(1, 32).ilog2()
}

/// Returns the net's outputs for some rows. Nothing is summed across rows, so any number of mappers gives the same.
pub(super) fn score(
    net: &Net,
    samples: &Samples,
    rows: &[u32],
    collective: &mut impl Collective,
) -> Result<Vec<f32>, JobError> {
    // The job has a single round, which must also pay for starting its threads.
    let useful_mappers = rows.len() as u64 * net.weights.len() as u64 / (16 * WORK_PER_MAPPER);
    let job = Job::builder("net scoring")
        .mappers(useful_mappers.clamp(1, collective.size() as u64) as usize)
        .map(|setup| {
            // A mapper gives the bits of all rows' scores, with zeros for the rows of others.
            Ok(move |(): &(), bits: &mut Vec<u32>, _: &mut Progress| {
                let part = setup.partition.of(rows.len());
                bits.resize(part.start * net.outputs(), 0);
                bits.extend_from_slice(cast_slice(&net.score_rows(samples, &rows[part])));
                bits.resize(rows.len() * net.outputs(), 0);
                Ok(())
            })
        })
        .reduce(|bits, others| {
            for (bits, other) in bits.iter_mut().zip(others) {
                *bits |= *other;
            }
        })
        .update(|| {
            |bits: Option<&mut Vec<u32>>, (): &mut ()| match bits {
                None => Ok(Next::Again),
                Some(bits) => Ok(Next::Done(cast_slice(bits).to_vec())),
            }
        })
        .codecs(Raw, Raw)
        .build()?;
    Ok(collective.run(&job)?.unwrap_or_default())
}

impl Codec<StepInput> for StepCodec {
    fn encode<'a>(&self, _: &'a StepInput, _: &'a mut Vec<u8>) -> &'a [u8] {
        &[]
    }

    /// A process that lacks the run cannot take part in it.
    fn decode(&self, _: &[u8], _: &mut StepInput) -> Option<()> {
        None
    }
}

impl Codec<StepOutput> for StepCodec {
    fn encode<'a>(&self, output: &'a StepOutput, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        output.errors.write(buffer);
        buffer.extend_from_slice(cast_slice(&output.difficulties));
        buffer.extend_from_slice(cast_slice(&output.gradient));
        buffer
    }

    fn decode(&self, bytes: &[u8], output: &mut StepOutput) -> Option<()> {
        let mut reader = ByteReader::new(bytes);
        output.errors = TrainingErrors::read(&mut reader).ok()?;
        let length = usize::try_from(output.errors.rows).ok()?.checked_mul(size_of::<EntryDifficulty>())?;
        let (difficulties, gradient) = reader.rest.split_at_checked(length)?;
        Raw.decode(difficulties, &mut output.difficulties)?;
        Raw.decode(gradient, &mut output.gradient)
    }
}

impl GradientMapper<'_> {
    fn map(&mut self, input: &StepInput, output: &mut StepOutput) {
        let Self { samples, scaling, costs, partition, ref mut pass } = *self;
        let StepInput { net: Some(net), transposed, batch } = input else { return };
        let StepOutput { gradient, errors, difficulties } = output;
        let part = partition.of(batch.rows.len());
        gradient.clear();
        gradient.resize(net.weights.len(), 0.0);
        *errors = TrainingErrors { rows: part.len() as u64, ..TrainingErrors::default() };
        difficulties.clear();
        let entries = batch.entries[part.clone()].iter();
        difficulties.extend(entries.map(|&entry| EntryDifficulty { entry, difficulty: 0.0 }));

        for (rows, difficulties) in batch.rows[part].chunks(TILE).zip(difficulties.chunks_mut(TILE)) {
            pass.begin_samples(net, samples, rows, scaling);
            pass.forward_to_learn(net);
            pass.backward(net, transposed, gradient, |position, output, score| {
                let row = rows[position];
                let scored =
                    ScoredOutput { score, target: samples.targets(row)[output], weight: samples.weight(row) };
                errors.count(&costs, scored, &mut difficulties[position].difficulty)
            });
            pass.add_first_gradient(net, samples, rows, gradient);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::model::net::rng::{CounterRng, Stream};
    use crate::model::net::{Activation, NetOptions};

    /// Sums half the squared errors times the rows' weights, by a plain forward pass in `f64`.
    fn plain_error(net: &Net, weights: &[f64], samples: &Samples) -> f64 {
        let mut error = 0.0;
        for row in samples.all_rows() {
            let mut values: Vec<f64> = samples.values(row).iter().map(|value| f64::from(*value)).collect();
            for layer in &net.layers {
                let sum = |cell| {
                    let inputs = core::iter::once(&1.0).chain(&values);
                    layer.slots_of(cell).zip(inputs).map(|(slot, value)| weights[slot] * value).sum()
                };
                values = (0..layer.cells()).map(|cell| layer.activations()[cell].exact(sum(cell))).collect();
            }
            for (value, target) in values.iter().zip(samples.targets(row)) {
                error += (value - f64::from(*target)).powi(2) / 2.0 * f64::from(samples.weight(row));
            }
        }
        error
    }

    /// Runs one mapper over all the samples, with costs that leave the plain squared error.
    fn backpropagate(net: &Net, samples: &Samples) -> StepOutput {
        let plain: NetOptions =
            "--fp_cost 1 --fn_cost 1 --fn_increment 0 --overshoot_cost 1".parse().unwrap();
        let batch = SampledBatch { entries: samples.all_rows(), rows: samples.all_rows() };
        let mut input = StepInput { net: Some(net.clone()), batch, ..StepInput::default() };
        input.transposed.refresh(net);
        let partition = Partition { index: 0, count: 1 };
        let mut mapper =
            GradientMapper { samples, scaling: None, costs: plain.costs(), partition, pass: Pass::default() };
        let mut output = StepOutput::default();
        mapper.map(&input, &mut output);
        output
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        const ROWS: usize = TILE + 3;
        const INPUTS: usize = 3;
        let mut rng = CounterRng::new(1, Stream::Weights, 0);
        let mut floats = |count| (0..count).map(|_| rng.uniform()).collect::<Vec<_>>();
        let samples = Samples::new(floats(ROWS * INPUTS), INPUTS).unwrap();
        let samples = samples.with_targets(floats(ROWS * 2)).unwrap().with_weights(floats(ROWS)).unwrap();

        for mix in Activation::ALL.chunks(1).chain([&Activation::ALL[..]]) {
            let mut net = Net::new(&[INPUTS, 11, 5, 2], Level::new()).unwrap();
            for layer in &mut net.layers {
                layer.set_activations(mix);
            }
            net.randomize(1.0, &mut rng);
            let dense = backpropagate(&net, &samples);
            let sparse = backpropagate(&net, &samples.to_sparse());
            let weights: Vec<f64> = net.weights.iter().map(|weight| f64::from(*weight)).collect();
            assert!((dense.errors.weighted_error / plain_error(&net, &weights, &samples) - 1.0).abs() < 1e-5);

            let slots =
                net.layers.iter().flat_map(|layer| (0..layer.cells()).flat_map(|cell| layer.slots_of(cell)));
            for slot in slots {
                let error_after = |step: f64| {
                    let mut moved = weights.clone();
                    moved[slot] += step;
                    plain_error(&net, &moved, &samples)
                };
                let difference = (error_after(1e-7) - error_after(-1e-7)) / 2e-7;
                for found in [dense.gradient[slot], sparse.gradient[slot]] {
                    assert!(
                        (f64::from(found) - difference).abs() < 1e-4 * difference.abs().max(1.0),
                        "{mix:?}: {found}, {difference}"
                    );
                }
            }
        }
    }
}
