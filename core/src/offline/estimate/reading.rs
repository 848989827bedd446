//! One way of reading the log. Models that read objects, hash or take a table's columns differently each get theirs.

use alloc::sync::Arc;

use fearless_simd::Level;

use super::Settings;
use super::recognition::RepeatCounter;
use crate::config::Config;
use crate::data::roles::is_called;
use crate::data::{FeatureHasher, TableSchema};
use crate::format::{Format, TextReader};
use crate::learner::sketch::{KINDS, Run};

pub(super) struct LogReading {
    config: Config,
    schema: Option<Arc<TableSchema>>,
    /// Hashes the events as a model's sketch does.
    pub run: Run,
    pub repeats: [RepeatCounter; KINDS],
}

impl LogReading {
    /// The reading of a learner with this `config`, whose events have the task and the format of `input`.
    pub fn new(config: &Config, schema: Option<Arc<TableSchema>>, input: &Config) -> Self {
        let &Config { hash, hash_seed, chain_hash, auto, vw_features, day_first, month_first, .. } = config;
        let config = Config {
            hash,
            hash_seed,
            chain_hash,
            auto,
            vw_features,
            day_first,
            month_first,
            affix: config.affix.clone(),
            redefine: config.redefine.clone(),
            ..input.clone()
        };
        Self { config, schema, run: Run::default(), repeats: Default::default() }
    }

    /// Whether the two make the same features of a log in this format.
    pub fn is_like(&self, other: &Self, format: &Format) -> bool {
        let (own, others) = (&self.config, &other.config);
        let is_json = own.json || own.dsjson;
        let is_table = matches!(format, Format::Csv(_));
        let inference = |config: &Config| (config.infers_types(), config.day_first, config.month_first);
        FeatureHasher::new(own) == FeatureHasher::new(others)
            && own.affixes() == others.affixes()
            && (!is_json || own.chain_hash == others.chain_hash)
            && (!is_json && !is_table || inference(own) == inference(others))
            && (!is_table || self.schema == other.schema)
    }

    /// Its reader. That leaves out the columns with other policies' answers, which would give the logged action away.
    pub fn reader(&self, settings: &Settings, keeps_fields: bool, level: Level) -> TextReader {
        let mut format = settings.format.clone();
        if let Format::Csv(csv) = &mut format {
            csv.roles.ignored.extend(settings.targets.iter().map(|target| target.field().into()));
        }
        let reader = TextReader::new(format, &self.config, level);
        let reader = if settings.explains { reader.keeping_names() } else { reader };
        reader.keeping_fields(keeps_fields).following(self.schema.clone())
    }

    /// A reader like it, which has the names and the words of the fields that `settings` ask about.
    pub fn reader_of_names(&self, settings: &Settings, level: Level) -> TextReader {
        let mut format = settings.format.clone();
        if let Format::Csv(csv) = &mut format {
            for field in settings.fields() {
                csv.roles.ignored.retain(|column| !is_called(column.as_bytes(), field));
                csv.roles.categorical.push(field.into());
            }
        }
        let config = Config { chain_hash: true, ..self.config.clone() };
        TextReader::new(format, &config, level).keeping_names().following(self.schema.clone())
    }
}
