//! Predicting all the events of a source, into a table.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use arrow_array::RecordBatch;
use leveret_core::{
    Callback, Error, PredictionForm, PredictionFormats, PredictionText, ProgressInfo, Scratch, Warning,
};

use super::{DataSource, FitOptions};
use crate::io::NO_ROW;
use crate::io::table::PredictionTable;
use crate::learner::Learner;
use crate::util::best_level;

/// What a model makes of a whole source.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Predictions {
    /// The columns that `-p NAME.parquet` has. In place of `line` there is `row`, which counts from 0. `tag` is there only if
    /// some event has one, and the actions are numbers if all their names are.
    pub table: RecordBatch,
    /// What looks wrong with the source, such as a column that it lacks.
    pub warnings: Vec<Warning>,
}

struct Collector<'a> {
    table: PredictionTable,
    is_stopped: &'a AtomicBool,
}

impl Learner {
    /// Predicts each event of a `source`, with a row for each of its `top` best actions. It learns nothing. Once another
    /// thread has set `is_stopped`, it returns the predictions so far.
    pub fn predict_all<'a>(
        &self,
        source: impl Into<DataSource<'a>>,
        top: usize,
        is_stopped: &AtomicBool,
    ) -> Result<Predictions, Error> {
        let mut testing = self.config().clone();
        testing.testonly = true;
        testing.passes = None;
        let mut copy =
            Self::from(leveret_core::Learner::load(&self.engine().snapshot(), &testing, best_level())?);
        let mut scratch = Scratch::default();
        scratch.prediction_form = PredictionForm::Rows { top };
        let mut collector =
            Collector { table: PredictionTable::new(copy.engine().prediction_columns()), is_stopped };
        match copy.fit_in(&source.into(), &FitOptions::default(), &mut collector, &mut scratch) {
            Err(Error::Content { error, .. }) if *error == NO_ROW.into() => {}
            run => drop(run?),
        }
        Ok(Predictions { table: collector.table.into_frame()?, warnings: copy.warnings() })
    }
}

impl Callback for Collector<'_> {
    fn prediction_formats(&self) -> PredictionFormats {
        PredictionFormats { predictions: true, raw: false }
    }

    fn on_predictions(&mut self, text: &PredictionText) -> Result<(), Error> {
        self.table.add(&text.predictions);
        Ok(())
    }

    fn on_progress(&mut self, info: &ProgressInfo) -> Result<ControlFlow<()>, Error> {
        self.is_stopped.on_progress(info)
    }
}
