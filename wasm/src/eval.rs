//! Offline evaluation. This module has learners of its own, so that the main one needs no estimator.

use leveret_core::estimate::{
    Candidate, Detected, Diagnostic, Estimate, Evaluation, EvaluationStream, PolicyFindings, PolicyKind,
    Segment, Settings, Target, Verdict,
};
use leveret_core::explain::Explanation;
use leveret_core::format::{Format, Role, Roles};
use leveret_core::{Learner, Level};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::js::{self, Failure, NamedValue, Pieces, from_js, read_csv_options, to_js};

/// Collects what is to be evaluated, and how to read the log.
#[wasm_bindgen]
pub struct EvalBuilder {
    settings: Settings,
    candidates: Vec<Candidate>,
}

/// An evaluation under way.
#[wasm_bindgen]
pub struct EvalRun(EvaluationStream);

#[wasm_bindgen]
impl EvalBuilder {
    /// Takes the flags for input, a table's options if the log is one, and the other options.
    #[wasm_bindgen(constructor)]
    pub fn new(
        flags: &js::Settings,
        csv: Option<Vec<NamedValue>>,
        options: JsValue,
    ) -> Result<Self, Failure> {
        let options: LogOptions = from_js(options)?;
        let mut settings = Settings::from(flags.to_config()?);
        settings.complete_log = options.complete_log;
        settings.by = options.by;
        settings.targets.extend(options.target_probability.map(Target::Probability));
        settings.targets.extend(options.target_action.map(Target::Action));
        settings.explores = options.explore_eval;
        settings.explains = options.explain;
        settings.format = match csv {
            Some(csv) => Format::Csv(read_csv_options(csv)?.into()),
            None => Format::Vw,
        };
        Ok(Self { settings, candidates: Vec::new() })
    }

    /// Adds a saved model, in either format.
    #[wasm_bindgen(js_name = addModel)]
    pub fn add_model(&mut self, name: &str, model: &[u8]) -> Result<(), Failure> {
        let mut config = self.settings.config.clone();
        config.testonly = true;
        let learner = Learner::load_any(model, &config, Level::baseline())?;
        self.candidates.push(Candidate::trained(name, learner));
        Ok(())
    }

    /// Adds a policy that starts from nothing, and learns as the log goes.
    #[wasm_bindgen(js_name = addPolicy)]
    pub fn add_policy(&mut self, name: &str, settings: &js::Settings) -> Result<(), Failure> {
        self.candidates.push(Candidate::progressive_with(name, settings.to_config()?));
        Ok(())
    }

    /// Starts the evaluation.
    pub fn start(self) -> Result<EvalRun, Failure> {
        Ok(EvalRun(Evaluation::new(self.candidates, &self.settings, Level::baseline())?.into()))
    }
}

#[wasm_bindgen]
impl EvalRun {
    /// Takes the next piece of the log.
    pub fn push(&mut self, piece: &[u8]) -> Result<(), Failure> {
        Ok(self.0.push(piece)?)
    }

    /// How many events so far have had an outcome.
    pub fn events(&self) -> f64 {
        self.0.events() as f64
    }

    /// Ends the log, and returns the findings. `models` gets the file of each policy that learned.
    pub fn finish(self, models: Option<Pieces>) -> Result<JsValue, Failure> {
        let evaluation = self.0.end()?;
        if let Some(models) = models {
            for learner in evaluation.learners() {
                models.push(learner.save().into());
            }
        }
        let findings = evaluation.finish()?;
        let report = FindingsReport {
            policies: findings.policies.iter().map(PolicyReport::from).collect(),
            warnings: &findings.warnings,
            events: findings.events,
            best: findings.best.as_deref(),
        };
        // As in the command line's JSON, what is absent is `null`.
        report.serialize(&Serializer::json_compatible()).map_err(Failure::of_conversion)
    }
}

/// How many bytes of a log [`detect`] should see.
#[wasm_bindgen(js_name = sampleSize)]
pub fn sample_size() -> usize {
    Detected::SAMPLE
}

/// Works out from the start of a log how to read it, and which flags suit it.
#[wasm_bindgen]
pub fn detect(start: &[u8], is_whole: bool, table_options: Vec<NamedValue>) -> Result<JsValue, Failure> {
    let csv = read_csv_options(table_options)?;
    let detected = Detected::of(start, is_whole, &csv, Level::baseline());
    let config = &detected.settings.config;
    let table = match &detected.settings.format {
        Format::Csv(csv) => Some(TableReport::from(&csv.roles)),
        _ => None,
    };
    let format = if table.is_some() {
        "csv"
    } else if config.dsjson {
        "dsjson"
    } else if config.json {
        "json"
    } else {
        "vw"
    };
    let policies = PolicyFlags { auto: detected.auto.to_string(), linear: detected.linear.to_string() };
    let options = DetectedOptions { settings: config.to_string(), csv: table, policies };
    let Detected { columns, actions, fields, .. } = &detected;
    to_js(&DetectedReport { format, columns, actions, fields, options })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LogOptions {
    complete_log: bool,
    by: Vec<String>,
    target_probability: Option<String>,
    target_action: Option<String>,
    explore_eval: bool,
    explain: bool,
}

/// The `Findings` of `ts/eval/reports.ts`.
#[derive(Serialize)]
struct FindingsReport<'a> {
    policies: Vec<PolicyReport<'a>>,
    warnings: &'a [String],
    events: u64,
    best: Option<&'a str>,
}

/// [`PolicyFindings`], with its fields in JavaScript's case.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PolicyReport<'a> {
    name: &'a str,
    kind: PolicyKind,
    measures: &'a str,
    ips: Estimate,
    snips: Estimate,
    dr: Estimate,
    gain: Option<Estimate>,
    verdict: Option<Verdict>,
    /// A float, since it may be past JavaScript's safe integers.
    more_events: Option<f64>,
    rank: Option<u32>,
    doubts: &'a [Diagnostic],
    effective_events: f64,
    mean_weight: f64,
    course: &'a [(u64, f64)],
    segments: &'a [Segment],
    explanation: Option<&'a Explanation>,
}

impl<'a> From<&'a PolicyFindings> for PolicyReport<'a> {
    fn from(policy: &'a PolicyFindings) -> Self {
        Self {
            name: &policy.name,
            kind: policy.kind,
            measures: &policy.measures,
            ips: policy.ips,
            snips: policy.snips,
            dr: policy.dr,
            gain: policy.gain,
            verdict: policy.verdict,
            more_events: policy.more_events.map(|events| events as f64),
            rank: policy.rank,
            doubts: &policy.doubts,
            effective_events: policy.effective_events,
            mean_weight: policy.mean_weight,
            course: &policy.course,
            segments: &policy.segments,
            explanation: policy.explanation.as_ref(),
        }
    }
}

/// The `Detected` of `ts/eval/reports.ts`.
#[derive(Serialize)]
struct DetectedReport<'a> {
    format: &'static str,
    columns: &'a [String],
    actions: &'a [String],
    fields: &'a [String],
    options: DetectedOptions<'a>,
}

#[derive(Serialize)]
struct DetectedOptions<'a> {
    settings: String,
    csv: Option<TableReport<'a>>,
    policies: PolicyFlags,
}

#[derive(Serialize)]
struct PolicyFlags {
    auto: String,
    linear: String,
}

/// [`Roles`] as the `CsvOptions` of `ts/shared/tables.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TableReport<'a> {
    /// The column that has each role, under the role's name.
    #[serde(flatten, serialize_with = "serialize_roles")]
    columns: &'a [(Role, String)],
    categorical: &'a [String],
    ignore: &'a [String],
    choices: &'a [String],
    first_action: u8,
}

impl<'a> From<&'a Roles> for TableReport<'a> {
    fn from(roles: &'a Roles) -> Self {
        Self {
            columns: &roles.columns,
            categorical: &roles.categorical,
            ignore: &roles.ignored,
            choices: &roles.choices,
            first_action: if roles.actions_from_zero { 0 } else { 1 },
        }
    }
}

fn serialize_roles<S: serde::Serializer>(
    columns: &[(Role, String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(columns.iter().map(|(role, column)| (role, column)))
}
