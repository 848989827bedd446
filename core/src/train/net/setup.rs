//! What a run settles before its first batch.

use alloc::{vec, vec::Vec};

use fearless_simd::Level;

use super::jobs;
use super::sampler::Sampler;
use super::sgd::Sgd;
use crate::model::net::cutoff::{CutoffRule, Goal, RateBase};
use crate::model::net::rng::{CounterRng, Stream};
use crate::model::net::{Activation, BestBy, Costs, Layer, Mixes, Net, NetOptions, Samples, Sizes};
use crate::util::error::{ConfigError, Error};

/// Where a run's first weights come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StartingWeights {
    /// They are drawn, for inputs that are scaled.
    Random,
    /// They are those of a net, which takes raw inputs.
    Given,
}

/// The options with their defaults filled in, as the training loop needs them.
#[derive(Debug, Clone)]
pub(super) struct RunSettings {
    pub costs: Costs,
    pub cutoff_rule: CutoffRule,
    pub best_by: BestBy,
    pub starting_weights: StartingWeights,
    /// The schedule of `--optimizer sgd`. Without it, the run uses Adam.
    pub sgd: Option<Sgd>,
    pub first_adam_rate: f32,
    /// The number of parts that a batch is cut into, for threads to share.
    pub mappers: usize,
    /// The rows to train on between validations, once the run is under way.
    pub validation_interval: u64,
    /// The validations with no gain after which the run stops, or 0 if it never does.
    pub patience: u32,
    /// The number of batches at which this trainer ends or pauses.
    pub batch_limit: u64,
}

/// The rows to train on, and those to validate on.
pub(super) struct ValidationSplit {
    pub training: Vec<u32>,
    pub validation: Vec<u32>,
}

impl RunSettings {
    pub fn new(
        options: &NetOptions,
        net: &Net,
        starting_weights: StartingWeights,
        samples: &Samples,
        sampler: &Sampler,
        validation_rows: usize,
    ) -> Self {
        let batch = sampler.usual_batch();
        Self {
            costs: options.costs(),
            cutoff_rule: options
                .cutoff_rule()
                .unwrap_or(CutoffRule::Meet(Goal::Crossover(1.0), RateBase::Class)),
            best_by: options.best_by.unwrap_or(BestBy::Rate),
            starting_weights,
            sgd: options.is_sgd().then(|| Sgd::new(options)),
            first_adam_rate: options.learning_rate.unwrap_or(0.01),
            mappers: jobs::training_mappers(net, samples, batch),
            // At least a subset and 64 batches, and enough that validating takes little of the time.
            validation_interval: (sampler.subset_size() as u64)
                .max(4 * validation_rows as u64)
                .max(64 * batch as u64),
            patience: options.patience.unwrap_or(if options.is_sgd() { 0 } else { 12 }),
            batch_limit: batch_limit(options, 0),
        }
    }
}

impl ValidationSplit {
    /// Keeps a random share of each class for validation. A class of under five rows has none to spare, and then all
    /// rows do both jobs.
    pub fn stratified(samples: &Samples, options: &NetOptions) -> Self {
        let all = samples.all_rows();
        let share = options.validation_fraction.unwrap_or(0.1);
        let positives = all.iter().filter(|row| samples.is_positive(**row)).count();
        let negatives = all.len() - positives;
        if share == 0.0 || (1..5).contains(&positives) || (1..5).contains(&negatives) {
            return Self { training: all.clone(), validation: all };
        }

        // Each side gets at least one row of each class.
        let quota = |rows: usize| {
            (libm::round(rows as f64 * f64::from(share)) as usize).min(rows.saturating_sub(1)).max(1)
        };
        let mut positives_wanted = quota(positives);
        let mut negatives_wanted = quota(negatives);
        let mut shuffled = all.clone();
        CounterRng::new(options.seed.unwrap_or(0), Stream::Split, 0).shuffle(&mut shuffled);
        let mut validates = vec![false; all.len()];
        for row in shuffled {
            let wanted = if samples.is_positive(row) { &mut positives_wanted } else { &mut negatives_wanted };
            if *wanted > 0 {
                validates[row as usize] = true;
                *wanted -= 1;
            }
        }
        let (validation, training) = all.into_iter().partition(|row| validates[*row as usize]);
        Self { training, validation }
    }
}

/// Returns the number of batches at which a trainer ends or pauses, if the run has had `batches` so far.
pub(super) fn batch_limit(options: &NetOptions, batches: u64) -> u64 {
    options.last_batch().min(batches.saturating_add(options.pause_after.unwrap_or(u64::MAX)))
}

/// Makes a net of random weights, in the shape that the options ask for.
pub(super) fn random_net(samples: &Samples, options: &NetOptions, level: Level) -> Result<Net, Error> {
    let mut net = match &options.dims {
        Some(Sizes(dims)) => Net::new(dims, level)?,
        None => Net::new(&[samples.inputs(), 64, 32, samples.outputs()], level)?,
    };
    let last = net.layers.len() - 1;
    for (index, layer) in net.layers.iter_mut().enumerate() {
        layer.set_activations(&[if index < last { Activation::Swish } else { Activation::Rslog }]);
    }
    apply_activation_options(&mut net.layers, options)?;
    let mut rng = CounterRng::new(options.seed.unwrap_or(0), Stream::Weights, 0);
    net.randomize(options.density.unwrap_or(1.0), &mut rng);
    net.columns = samples.columns().clone();
    Ok(net)
}

/// Refuses `given` options that would shape a new net, unless this net has that shape. `stored` are the options that
/// made it.
pub(super) fn check_shape(net: &Net, stored: &NetOptions, given: &NetOptions) -> Result<(), ConfigError> {
    let mut wanted = net.layers.clone();
    apply_activation_options(&mut wanted, given)?;
    let last = wanted.len() - 1;
    let differs = |index: usize| wanted[index].activations() != net.layers[index].activations();
    let flag = if given.dims.as_ref().is_some_and(|Sizes(dims)| *dims != net.dims()) {
        "dims"
    } else if (0..last).any(differs) {
        "activation"
    } else if differs(last) {
        "output_activation"
    } else if given.density.is_some() && given.density != stored.density {
        "density"
    } else {
        return Ok(());
    };
    Err(ConfigError::DiffersFromModel(flag))
}

fn apply_activation_options(layers: &mut [Layer], options: &NetOptions) -> Result<(), ConfigError> {
    let (hidden, last) = layers.split_at_mut(layers.len() - 1);
    apply_mixes(hidden, options.activation.as_ref())?;
    apply_mixes(last, options.output_activation.as_ref())
}

fn apply_mixes(layers: &mut [Layer], mixes: Option<&Mixes>) -> Result<(), ConfigError> {
    let Some(Mixes(mixes)) = mixes else { return Ok(()) };
    if mixes.len() != 1 && mixes.len() != layers.len() {
        let range = "given once, or once for each hidden layer";
        return Err(ConfigError::OutOfRange { flag: "activation", range });
    }
    for (layer, mix) in layers.iter_mut().zip(mixes.iter().cycle()) {
        layer.set_activations(mix);
    }
    Ok(())
}
