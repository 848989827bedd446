//! The dense net. Figures cross as lists of numbers, which `ts/figures.ts` names.

use leveret_core::data::Dataset;
use leveret_core::net::{Checkup, Confusion, Evaluation, Net, NetOptions, Pass, Samples, Trainer, TsvReader};
use leveret_core::parallel::OneThread;
use leveret_core::{Config, Level};
use wasm_bindgen::prelude::*;

use crate::Failure;
#[cfg(feature = "net")]
use crate::{Engine, Pieces};

/// [`NetOptions`] that JavaScript fills.
#[wasm_bindgen]
pub struct NetSettings(NetOptions);

/// Rows as JavaScript has them. What they mean may depend on the net.
#[wasm_bindgen]
pub struct Sheet(Source);

enum Source {
    Arrays(Samples),
    Tsv(Vec<u8>),
    Dataset(Dataset),
}

/// A net with the memory that it works in.
#[wasm_bindgen]
pub struct Network {
    net: Net,
    pass: Pass,
}

/// A run of training.
#[wasm_bindgen]
pub struct Course {
    trainer: Trainer<'static>,
    #[cfg(feature = "gpu")]
    device: Option<leveret_gpu::DeviceNet<'static>>,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "as for `Options`")]
impl NetSettings {
    #[wasm_bindgen(constructor)]
    pub fn new(flags: &str) -> Result<Self, Failure> {
        Ok(Self(flags.parse()?))
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Failure> {
        Ok(self.0.set(name, text)?)
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each form is documented where it is public, in ts/rows.ts")]
impl Sheet {
    pub fn arrays(
        values: Vec<f32>,
        inputs: usize,
        targets: Option<Vec<f32>>,
        weights: Option<Vec<f32>>,
    ) -> Result<Self, Failure> {
        let samples = targets.into_iter().try_fold(Samples::new(values, inputs)?, Samples::with_targets)?;
        Ok(Self(Source::Arrays(weights.into_iter().try_fold(samples, Samples::with_weights)?)))
    }

    pub fn tsv(text: Vec<u8>) -> Self {
        Self(Source::Tsv(text))
    }

    pub fn dataset(file: &[u8]) -> Result<Self, Failure> {
        Ok(Self(Source::Dataset(Dataset::load(file)?)))
    }
}

impl Sheet {
    fn read(
        self,
        shape: Option<[usize; 2]>,
        convert: &dyn Fn(&Dataset) -> Result<Samples, leveret_core::Error>,
    ) -> Result<Samples, Failure> {
        Ok(match self.0 {
            Source::Arrays(samples) => samples,
            Source::Dataset(dataset) => convert(&dataset)?,
            Source::Tsv(text) => {
                let mut reader = TsvReader::new(shape, &Config::default());
                reader.push(&text)?;
                reader.finish()?.0
            }
        })
    }

    fn read_for(self, net: &Net) -> Result<Samples, Failure> {
        self.read(Some([net.inputs(), net.outputs()]), &|dataset| Samples::from_dataset_for(dataset, net))
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/net.ts")]
impl Network {
    pub fn load(file: &[u8]) -> Result<Self, Failure> {
        Ok(Self { net: Net::load(file, Level::baseline())?, pass: Pass::default() })
    }

    pub fn predict(&mut self, inputs: Vec<f32>) -> Result<Vec<f32>, Failure> {
        let mut scores = Vec::with_capacity(inputs.len() / self.net.inputs() * self.net.outputs());
        self.net.predict(&inputs, &mut self.pass, &mut scores)?;
        Ok(scores)
    }

    pub fn score(&self, rows: Sheet) -> Result<Vec<f32>, Failure> {
        Ok(self.net.score(&rows.read_for(&self.net)?)?)
    }

    pub fn evaluate(&self, rows: Sheet, settings: NetSettings) -> Result<Vec<f64>, Failure> {
        Ok(evaluation_numbers(&self.net.evaluate(&rows.read_for(&self.net)?, &settings.0)?))
    }

    pub fn dims(&self) -> Vec<usize> {
        self.net.dims()
    }

    pub fn cutoff(&self) -> f32 {
        self.net.cutoff()
    }

    pub fn save(&self, keeps_run: bool) -> Vec<u8> {
        let mut net = self.net.clone();
        if !keeps_run {
            net.forget_run();
        }
        net.save()
    }

    pub fn bbnet(&self) -> Result<String, Failure> {
        Ok(self.net.to_bbnet()?)
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented on `Trainer`")]
impl Course {
    /// A run has an instance to itself, so its rows are leaked and go with that.
    #[wasm_bindgen(constructor)]
    pub fn new(
        start: Option<Network>,
        rows: Sheet,
        validation: Option<Sheet>,
        settings: NetSettings,
    ) -> Result<Self, Failure> {
        let (options, ends) = (&settings.0, settings.0.ends());
        let samples: &Samples = Box::leak(Box::new(match &start {
            Some(start) => rows.read_for(&start.net)?,
            None => {
                rows.read(ends, &|dataset| Samples::from_dataset(dataset, ends.map(|[_, outputs]| outputs)))?
            }
        }));
        let shape = Some([samples.inputs(), samples.outputs()]);
        let validation =
            validation.map(|rows| rows.read(shape, &|dataset| Samples::from_dataset_like(dataset, samples)));
        let validation = validation.transpose()?.map(|rows| &*Box::leak(Box::new(rows)));
        let trainer = match &start {
            Some(start) => Trainer::from_net(&start.net, samples, validation, options)?,
            None => Trainer::new(samples, validation, options, Level::baseline())?,
        };
        Ok(Self {
            trainer,
            #[cfg(feature = "gpu")]
            device: None,
        })
    }

    pub fn advance(&mut self) -> Result<Option<Vec<f64>>, Failure> {
        Ok(self.trainer.advance(&mut OneThread)?.map(|checkup| checkup_numbers(&checkup)))
    }

    pub fn net(&self) -> Vec<u8> {
        self.trainer.net().save()
    }

    /// Seven numbers of the run's own, each validation's, and the kept net's evaluation.
    pub fn summary(&self) -> Vec<f64> {
        let (summary, flags) =
            (self.trainer.summary(), [self.trainer.is_resumed(), self.trainer.validates_on_training_rows()]);
        let counts = [
            summary.stop as u64,
            summary.batches,
            summary.rows,
            summary.kept_batches,
            summary.history.len() as u64,
        ];
        let mut numbers: Vec<f64> =
            counts.into_iter().chain(flags.map(u64::from)).map(|count| count as f64).collect();
        summary.history.iter().for_each(|checkup| numbers.extend(checkup_numbers(checkup)));
        numbers.extend(evaluation_numbers(&summary.evaluation));
        numbers
    }
}

#[cfg(feature = "net")]
#[wasm_bindgen]
impl Engine {
    /// The model without the events that `--net` replays.
    #[wasm_bindgen(js_name = saveAlone)]
    pub fn save_alone(&self) -> Pieces {
        let pieces = Pieces::new();
        pieces.push(leveret_core::net::without_replay(self.learner.save()).into());
        pieces
    }
}

#[cfg(feature = "gpu")]
#[wasm_bindgen]
impl Course {
    /// [`Self::advance`] on WebGPU, which the first call opens.
    #[wasm_bindgen(js_name = advanceOnGpu)]
    pub async fn advance_on_gpu(&mut self) -> Result<Option<Vec<f64>>, crate::DeviceFailure> {
        let device = match self.device.take() {
            Some(device) => device,
            None => leveret_gpu::DeviceNet::new(&leveret_gpu::Gpu::new().await?, &self.trainer).await?,
        };
        Ok(self
            .trainer
            .advance_on(self.device.insert(device))
            .await?
            .map(|checkup| checkup_numbers(&checkup)))
    }
}

fn figures(it: &Confusion, cutoff: f32, [auc, error, weighted_error]: [f64; 3]) -> [f64; 8] {
    let [a, b, c, d] = [it.true_positives, it.false_positives, it.true_negatives, it.false_negatives]
        .map(|count| count as f64);
    [cutoff.into(), a, b, c, d, auc, error, weighted_error]
}

fn checkup_numbers(it: &Checkup) -> Vec<f64> {
    let figures = figures(&it.confusion, it.cutoff, [it.auc, it.error, it.weighted_error]);
    [&figures[..], &[it.batches as f64, it.rows as f64, it.training_weighted_error]].concat()
}

fn evaluation_numbers(it: &Evaluation) -> Vec<f64> {
    let figures = figures(&it.confusion, it.cutoff, [it.auc, it.error, it.weighted_error]);
    let roc = it.roc.as_flattened().iter().map(|rate| f64::from(*rate));
    figures.into_iter().chain([it.accuracy.unwrap_or(f64::NAN)]).chain(roc).collect()
}
