//! `leveret join --multislot`: the lines of each instance, merged and dealt to channels.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use leveret::Config;
use leveret::data::{self, ChannelWriter, Format, Loader};

use super::Join;

pub fn merge_instances(arguments: &Join, schema_path: &Path, config: &Config) -> Result<()> {
    let schema = Arc::new(data::load_schema(schema_path)?);
    if !schema.has_id() {
        bail!("{}: merging needs \"instance_id\": true", schema_path.display());
    }
    let mut loader =
        Loader::new(&arguments.files, Format::MultiSlot(Arc::clone(&schema)))?.with_config(config.clone());
    if let Some(threads) = arguments.threads {
        loader = loader.with_threads(threads);
    }
    let inputs = loader.files().iter().map(PathBuf::as_path).chain([schema_path]);
    let mut rejects = arguments.open_rejects(inputs)?;
    let mut channels = ChannelWriter::create(&arguments.output_paths()?, &schema, config)?;
    let seed = arguments.seed.or(config.random_seed).unwrap_or(0);

    let mut instances = loader.load_instances(seed, arguments.spill()?)?;
    let counts = instances
        .merge(arguments.merge_size, rejects.as_mut(), |instance, line| channels.add(instance, line))?;
    if counts.records == 0 {
        bail!("no line was found in {}", arguments.files[0].display());
    }
    arguments.commit(channels.finish()?, rejects, counts.dropped_records())?;
    arguments.report(&counts, counts.dropped_records());
    Ok(())
}
