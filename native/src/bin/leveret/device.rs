//! The flags for minibatches and the GPU.

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use leveret::files::{self, InputSpec};
use leveret::minibatch::{Device, Minibatch};
use leveret::replicas::Bfgs;
use leveret::{Config, Training, engine::Learner};

use crate::arguments::Run;
use crate::join::parse_size;

/// What needs each event's own prediction, the model after each pass, or several learners.
const NOT_IN_BULK: [&str; 6] =
    ["predictions", "raw_predictions", "audit", "invert_hash", "save_per_pass", "team"];

#[derive(Args, Clone)]
#[command(rename_all = "snake_case", next_help_heading = "Minibatches and the GPU")]
#[command(group = ArgGroup::new("in_bulk").args(["minibatch", "bfgs"]))]
pub struct Bulk {
    /// Score this many examples with the same weights, on all cores, and then take one step
    #[arg(long, value_name = "N", conflicts_with_all = NOT_IN_BULK)]
    minibatch: Option<usize>,
    /// Run --minibatch or --bfgs on the GPU
    #[arg(long, requires = "in_bulk", conflicts_with_all = NOT_IN_BULK)]
    gpu: bool,
    /// Keep at most this much of the data on the GPU from pass to pass (default 8G, or 1G if it has no memory of its own)
    #[arg(long, value_name = "SIZE", value_parser = parse_size, requires = "gpu")]
    gpu_memory: Option<usize>,
}

/// A run that works on many events at once.
pub enum Job {
    Minibatch(Minibatch),
    #[cfg(feature = "gpu")]
    Bfgs(leveret::gpu::Gpu, Bfgs),
}

impl Bulk {
    /// It opens the device, if one is asked for.
    pub fn job(&self, arguments: &Run, config: &Config, bfgs: Option<Bfgs>) -> Result<Option<Job>> {
        self.minibatch.map_or(Ok(()), |size| config.check_minibatch(size))?;
        let device = open(self.gpu && !config.testonly, self.gpu_memory, arguments.quiet)?;
        Ok(match (self.minibatch, device, bfgs) {
            (Some(size), device, _) => {
                let mut minibatch = Minibatch::new(size).on(device);
                minibatch.threads = arguments.thread_count();
                Some(Job::Minibatch(minibatch))
            }
            #[cfg(feature = "gpu")]
            (None, Device::Gpu(gpu), Some(bfgs)) => Some(Job::Bfgs(gpu, bfgs)),
            _ => None,
        })
    }
}

impl Job {
    pub fn run(
        &self,
        learner: &mut Learner,
        data: &InputSpec,
        watch: impl FnMut(&Training),
    ) -> Result<Training, files::Error> {
        match self {
            Self::Minibatch(minibatch) => minibatch.train(learner, data, watch),
            #[cfg(feature = "gpu")]
            Self::Bfgs(gpu, settings) => leveret::minibatch::minimize(gpu, (learner, *settings), data, watch),
        }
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
