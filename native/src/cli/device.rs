//! Opening the GPU for `--gpu`.

use anyhow::Result;
use leveret::minibatch::Device;

/// Opens the GPU, and names it on standard error unless the run `is_quiet`. At most `memory` bytes of data stay on it.
#[cfg(feature = "gpu")]
pub fn open_gpu(memory: Option<usize>, is_quiet: bool) -> Result<Device> {
    let mut gpu = pollster::block_on(leveret::gpu::Gpu::new())?;
    if let Some(bytes) = memory {
        gpu = gpu.limited(|limits| limits.resident_bytes = bytes as u64);
    }
    if !is_quiet {
        let mut news = format!("gpu = {}", gpu.adapter());
        if gpu.adapter().is_software {
            news += "\nwarning: this adapter runs on the processor, and is far slower than leaving out --gpu";
        }
        crate::cli::terminal::tell(&news);
    }
    Ok(Device::Gpu(gpu))
}

#[cfg(not(feature = "gpu"))]
pub fn open_gpu(_memory: Option<usize>, _is_quiet: bool) -> Result<Device> {
    anyhow::bail!("this build has no --gpu; build Leveret with `--features gpu`")
}
