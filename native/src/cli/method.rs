//! The flags that choose how to learn: in minibatches, by L-BFGS, and on the GPU.

use anyhow::Result;
use clap::{ArgGroup, Args};
use leveret::minibatch::{Device, Minibatch};
use leveret::replicas::Bfgs;
use leveret::{Config, Method};

use crate::cli::arguments::Run;
use crate::cli::device::open_gpu;
use crate::cli::join::parse_size;

/// The flags that need each event's own prediction, the model after each pass, or several learners.
const NOT_IN_BULK: [&str; 6] =
    ["predictions", "raw_predictions", "audit", "invert_hash", "save_per_pass", "team"];

#[derive(Args, Clone)]
#[command(rename_all = "snake_case", next_help_heading = "Minibatches and the GPU")]
#[command(group = ArgGroup::new("in_bulk").args(["minibatch", "bfgs"]))]
pub struct MethodFlags {
    /// Minimize the loss over all the data with L-BFGS, in at most --passes passes. --l2 is then added once to the sum of the losses
    #[arg(long, help_heading = "Passes")]
    bfgs: bool,
    /// With --bfgs, the past steps from which the curvature is estimated (default 15)
    #[arg(long, value_name = "N", requires = "bfgs", help_heading = "Passes")]
    mem: Option<usize>,
    /// With --bfgs, stop once steps lower the loss by less than this share (default 0.001)
    #[arg(long, value_name = "X", requires = "bfgs", help_heading = "Passes")]
    termination: Option<f64>,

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

impl MethodFlags {
    /// The settings of `--bfgs`, which takes `--l2` away from the learner. Under `-t` there are none.
    pub fn bfgs(&self, config: &mut Config) -> Result<Option<Bfgs>> {
        if !self.bfgs || config.testonly {
            return Ok(None);
        }
        let usual = Bfgs::default();
        let settings = Bfgs {
            mem: self.mem.unwrap_or(usual.mem),
            termination: self.termination.unwrap_or(usual.termination),
            l2: config.l2.take().unwrap_or(usual.l2),
        };
        Method::Bfgs(settings).check(config)?;
        Ok(Some(settings))
    }

    /// The method that the flags name. It opens the GPU, if that is asked for.
    pub fn method(&self, arguments: &Run, config: &Config, bfgs: Option<Bfgs>) -> Result<Method> {
        let method = match (self.minibatch, bfgs) {
            (Some(size), _) => {
                let mut minibatch = Minibatch::new(size).on(Device::Cpu);
                minibatch.threads = arguments.thread_count();
                let method = Method::Minibatch(minibatch);
                method.check(config)?;
                method
            }
            (None, Some(settings)) => Method::Bfgs(settings),
            (None, None) => Method::Online,
        };
        if !self.gpu || config.testonly {
            return Ok(method);
        }
        Ok(match (method, open_gpu(self.gpu_memory, arguments.quiet)?) {
            (Method::Minibatch(minibatch), device) => Method::Minibatch(minibatch.on(device)),
            #[cfg(feature = "gpu")]
            (Method::Bfgs(settings), Device::Gpu(gpu)) => Method::BfgsOnGpu(settings, gpu),
            (method, _) => method,
        })
    }
}
