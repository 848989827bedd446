//! The files and the report that a run writes.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use leveret::engine::{self, Audit};
use leveret::files::{self, Output};
use leveret::{
    Callback, Error, Event, EventInfo, InputSpec, Learner, Method, PassInfo, PredictionFormats,
    PredictionText, ProgressInfo, Training,
};

use crate::cli::arguments::Run;
use crate::cli::interrupt::Interrupt;
use crate::cli::paths::with_suffix;
use crate::cli::predictions::PredictionFile;
use crate::cli::report::Reporter;
use crate::cli::snapshots::{self, SaveRequests};

/// The files that are written once the run is over.
pub struct ModelOutputs {
    pub model: Option<Output>,
    readable: Option<Output>,
    inverted: Option<Output>,
}

impl ModelOutputs {
    pub fn create(arguments: &Run) -> Result<Self, Error> {
        Ok(Self {
            model: arguments.final_regressor.as_deref().map(Output::create).transpose()?,
            readable: create_text(&arguments.readable_model)?,
            inverted: create_text(&arguments.invert_hash)?,
        })
    }

    /// Writes the model in each form, and returns the files for the caller to commit.
    pub fn write(
        mut self,
        arguments: &Run,
        learner: &Learner,
        names: Option<&Audit>,
    ) -> Result<Vec<Output>, Error> {
        if let (Some(output), Some(path)) = (&mut self.model, &arguments.final_regressor) {
            learner.write_model(files::format_for(path), output)?;
        }
        if let Some(output) = &mut self.readable {
            learner.write_readable_model(None, output)?;
        }
        if let Some(output) = &mut self.inverted {
            learner.write_readable_model(names, output)?;
        }
        Ok([self.readable, self.inverted, self.model].into_iter().flatten().collect())
    }
}

/// The callback of a run, which writes as it goes and stops it at a signal.
pub struct RunOutputs<'a> {
    predictions: Option<PredictionFile>,
    raw: Option<Output>,
    audit: Option<Output>,
    /// The name after which each pass's model is named, under `--save_per_pass`.
    model_of_pass: Option<&'a Path>,
    save_requests: SaveRequests,
    reporter: Option<Reporter>,
    interrupt: Option<Interrupt>,
}

impl<'a> RunOutputs<'a> {
    /// Starts the files, and prints the head of the report.
    pub fn create(
        arguments: &'a Run,
        input: &InputSpec,
        learner: &Learner,
        method: &Method,
        save_requests: SaveRequests,
        interrupt: Option<Interrupt>,
    ) -> Result<Self, Error> {
        let form = arguments.prediction_form(learner);
        let predictions = arguments
            .predictions
            .as_deref()
            .map(|path| PredictionFile::create(path, form, learner))
            .transpose()?;
        Ok(Self {
            predictions,
            raw: create_text(&arguments.raw_predictions)?,
            audit: create_text(&arguments.audit.then(|| "/dev/stdout".into()))?,
            model_of_pass: arguments.final_regressor.as_deref().filter(|_| arguments.save_per_pass),
            save_requests,
            reporter: (!arguments.quiet).then(|| Reporter::start(arguments, input, learner, method)),
            interrupt,
        })
    }

    /// Takes the signal that has stopped the run, if one has.
    pub fn take_interrupt(&mut self) -> Option<Interrupt> {
        self.interrupt.take().filter(Interrupt::has_come)
    }

    /// Takes the files, for the caller to commit.
    pub fn take_files(&mut self) -> Result<Vec<Output>, Error> {
        let predictions = self.predictions.take().map(PredictionFile::finish).transpose()?;
        Ok([predictions, self.raw.take(), self.audit.take()].into_iter().flatten().collect())
    }

    pub fn print_summary(self, training: &Training, learner: &Learner) {
        if let Some(reporter) = self.reporter {
            reporter.finish(training, learner);
        }
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.interrupt.as_ref().is_some_and(Interrupt::has_come) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Callback for RunOutputs<'_> {
    #[inline]
    fn wants_prediction(&self, training: &Training, event: &Event) -> bool {
        self.reporter.as_ref().is_some_and(|reporter| reporter.wants_prediction(training, event))
    }

    #[inline]
    fn on_event(&mut self, info: &mut EventInfo) -> Result<(), Error> {
        if let Some(output) = &mut self.audit
            && let Some(audit) = info.audit()
        {
            output.write(&audit.take_lines())?;
        }
        if let Some(reporter) = &mut self.reporter {
            reporter.on_event(info);
        }
        Ok(())
    }

    fn prediction_formats(&self) -> PredictionFormats {
        PredictionFormats { predictions: self.predictions.is_some(), raw: self.raw.is_some() }
    }

    #[inline]
    fn on_predictions(&mut self, text: &PredictionText) -> Result<(), Error> {
        if let Some(output) = &mut self.predictions {
            output.write(&text.predictions)?;
        }
        if let Some(output) = &mut self.raw {
            output.write(&text.raw)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        [self.audit.as_mut(), self.predictions.as_mut().and_then(PredictionFile::as_text), self.raw.as_mut()]
            .into_iter()
            .flatten()
            .try_for_each(Output::flush)
    }

    fn on_progress(&mut self, info: &ProgressInfo) -> Result<ControlFlow<()>, Error> {
        if let Some(interrupt) = &mut self.interrupt
            && info.bytes_read > 0
        {
            interrupt.arm();
        }
        if let Some(reporter) = &mut self.reporter {
            reporter.on_progress(info);
        }
        Ok(self.flow())
    }

    fn on_pass_end(&mut self, info: &PassInfo) -> Result<ControlFlow<()>, Error> {
        if let Some(reporter) = &mut self.reporter {
            reporter.on_pass_end(info.training);
        }
        if let Some(path) = self.model_of_pass
            && let Some(engine) = info.engine()
            && self.flow().is_continue()
        {
            snapshots::save(engine, &with_suffix(path, &format!(".{}", info.training.passes)), path)?;
        }
        Ok(self.flow())
    }

    fn on_save_request(&mut self, learner: &engine::Learner, name: &[u8]) -> Result<(), Error> {
        let path = self.save_requests.path_for(name)?;
        snapshots::save(learner, &path, &path)
    }

    fn on_rejoin(&mut self, loss: &Error) {
        crate::cli::terminal::tell(&format!("warning: {loss}; waiting for it to rejoin"));
        if let Some(reporter) = &mut self.reporter {
            reporter.restart();
        }
    }
}

fn create_text(path: &Option<PathBuf>) -> Result<Option<Output>, Error> {
    path.as_deref().map(Output::create_text).transpose()
}
