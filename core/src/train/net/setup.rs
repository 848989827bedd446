//! What a run settles before its first batch.

use alloc::{vec, vec::Vec};

use fearless_simd::Level;

use super::descent::Descent;
use crate::model::net::Activation::{Rslog, Swish};
use crate::model::net::costs::Costs;
use crate::model::net::draws::{Draws, Purpose};
use crate::model::net::metrics::Rule;
use crate::model::net::{Layer, Mixes, Net, NetError, NetOptions, Samples};
use crate::util::error::{ConfigError, Error};

/// The options, as the loop needs them.
#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub costs: Costs,
    pub rule: Rule,
    /// Without it, Adam.
    pub descent: Option<Descent>,
    pub mappers: usize,
    /// The rows to train on between validations, once the run is under way.
    pub interval: u64,
    pub patience: u32,
    /// The batch after which this trainer stops.
    pub limit: u64,
}

/// A net of random weights.
pub(crate) fn new_net(samples: &Samples, options: &NetOptions, level: Level) -> Result<Net, Error> {
    let usual = vec![samples.inputs(), 64, 32, samples.outputs()];
    let mut net = Net::new(options.dims.as_ref().map_or(&usual, |dims| &dims.0), level)?;
    let last = net.layers.len() - 1;
    for (at, layer) in net.layers.iter_mut().enumerate() {
        layer.take_in_turn(&[if at < last { Swish } else { Rslog }]);
    }
    set_activations(&mut net.layers, options)?;
    let mut draws = Draws::new(options.seed.unwrap_or(0), Purpose::Weights, 0);
    net.randomize(options.density.unwrap_or(1.0), &mut draws);
    net.columns = samples.columns.clone();
    Ok(net)
}

fn set_activations(layers: &mut [Layer], options: &NetOptions) -> Result<(), ConfigError> {
    let (hidden, last) = layers.split_at_mut(layers.len() - 1);
    for (layers, mixes) in [(hidden, &options.activation), (last, &options.output_activation)] {
        let Some(Mixes(mixes)) = mixes else { continue };
        if ![1, layers.len()].contains(&mixes.len()) {
            let range = "given once, or once for each hidden layer";
            return Err(ConfigError::OutOfRange { flag: "activation", range });
        }
        layers.iter_mut().zip(mixes.iter().cycle()).for_each(|(layer, mix)| layer.take_in_turn(mix));
    }
    Ok(())
}

/// Refuses options that would shape a new net, unless this one has that shape.
pub(crate) fn check_shape(net: &Net, stored: &NetOptions, given: &NetOptions) -> Result<(), ConfigError> {
    let (mut layers, last) = (net.layers.clone(), net.layers.len() - 1);
    set_activations(&mut layers, given)?;
    let differs = |at: usize| layers[at].activations != net.layers[at].activations;
    let differences = [
        ("dims", given.dims.as_ref().is_some_and(|dims| dims.0 != net.dims())),
        ("activation", (0..last).any(differs)),
        ("output_activation", differs(last)),
        ("density", given.density.is_some() && given.density != stored.density),
    ];
    let first = differences.into_iter().find(|(_, differs)| *differs);
    first.map_or(Ok(()), |(flag, _)| Err(ConfigError::DiffersFromModel(flag)))
}

pub(crate) fn check_data(net: &Net, samples: &Samples) -> Result<(), NetError> {
    net.check_inputs(samples)?;
    net.check_outputs(samples)
}

/// The rows to train on, and those to validate on. Each class gives its share; one of under five rows has none to
/// spare, and then all rows do both jobs.
pub(crate) fn split(samples: &Samples, options: &NetOptions) -> [Vec<u32>; 2] {
    let all: Vec<u32> = (0..samples.len() as u32).collect();
    let (share, mut order) = (options.validation_fraction.unwrap_or(0.1), all.clone());
    let counts = [0, 1].map(|class| all.iter().filter(|row| samples.class(**row) == class).count());
    if share == 0.0 || counts.iter().any(|count| (1..5).contains(count)) {
        return [all, order];
    }
    let mut wanted = counts
        .map(|count| (libm::round(count as f64 * f64::from(share)) as usize).min(count.max(1) - 1).max(1));
    let mut validates = vec![false; all.len()];
    Draws::new(options.seed.unwrap_or(0), Purpose::Split, 0).shuffle(&mut order);
    for row in order {
        let wanted = &mut wanted[samples.class(row)];
        (validates[row as usize], *wanted) = (*wanted > 0, wanted.saturating_sub(1));
    }
    [false, true].map(|side| all.iter().copied().filter(|row| validates[*row as usize] == side).collect())
}
