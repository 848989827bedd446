//! The flags for minibatches and the GPU.

use anyhow::{Result, bail};
use clap::Args;
use leveret::minibatch::{Device, Minibatch};

use crate::arguments::Run;
use crate::join::parse_size;

/// What needs each event's own prediction, the model after each pass, or several learners.
const NOT_IN_BULK: [&str; 6] =
    ["predictions", "raw_predictions", "audit", "invert_hash", "save_per_pass", "team"];

#[derive(Args, Clone)]
#[command(rename_all = "snake_case", next_help_heading = "Minibatches and the GPU")]
pub struct Bulk {
    /// Score this many examples with the same weights, on all cores, and then take one step
    #[arg(long, value_name = "N", conflicts_with_all = NOT_IN_BULK, conflicts_with = "bfgs")]
    minibatch: Option<usize>,
    /// Run --minibatch on the GPU
    #[arg(long, requires = "minibatch")]
    gpu: bool,
    /// Keep at most this much of the data on the GPU from pass to pass (default 8G, or 1G if it has no memory of its own)
    #[arg(long, value_name = "SIZE", value_parser = parse_size, requires = "gpu")]
    gpu_memory: Option<usize>,
}

impl Bulk {
    /// It opens the device, if one is asked for.
    pub fn minibatch(&self, arguments: &Run, config: &leveret::Config) -> Result<Option<Minibatch>> {
        let Some(size) = self.minibatch else { return Ok(None) };
        config.check_minibatch(size)?;
        let mut minibatch = Minibatch::new(size).on(open(self.gpu, self.gpu_memory, arguments.quiet)?);
        minibatch.threads = arguments.thread_count();
        Ok(Some(minibatch))
    }
}

/// The GPU if it `is_wanted`, which is then named on standard error.
#[cfg_attr(not(feature = "gpu"), allow(unused_variables))]
pub fn open(is_wanted: bool, memory: Option<usize>, is_quiet: bool) -> Result<Device> {
    #[cfg(feature = "gpu")]
    if is_wanted {
        let gpu = pollster::block_on(leveret::gpu::Gpu::new())?;
        let gpu = gpu.limited(|limits| {
            limits.resident_bytes = memory.map_or(limits.resident_bytes, |bytes| bytes as u64)
        });
        let warning =
            "\nwarning: this adapter runs on the processor, and is far slower than leaving out --gpu";
        if !is_quiet {
            let warning = if gpu.adapter().is_software { warning } else { "" };
            crate::terminal::tell(&format!("gpu = {}{warning}", gpu.adapter()));
        }
        return Ok(Device::Gpu(gpu));
    }
    if is_wanted {
        bail!("this build has no --gpu; build Leveret with `--features gpu`");
    }
    Ok(Device::Cpu)
}
