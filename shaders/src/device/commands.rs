//! Many dispatches in one submission, since a submission costs as much as four of them, and waiting for one ten.

use std::ops::Range;
use std::sync::PoisonError;

use bytemuck::Pod;
use futures_channel::oneshot;
use wgpu::{BindGroup, Buffer, BufferUsages};

use super::kernel::layout_entry;
use super::{Gpu, Kernel, THREADS};
use leveret_core::{Error, GpuError};

/// The bytes of one dispatch's constants, which every device can align to.
const SLOT: usize = 256;
/// The most dispatches in a submission. The device works on one while the next is put together.
const SLOTS: usize = 512;

/// What a thread is taken to cost in multiplications, besides the work that its caller reckons with.
const THREAD_WORK: u64 = 64;

/// The uniform buffer in which each dispatch of a submission finds its constants, which WGSL calls `p`.
#[derive(Debug, Clone)]
pub(super) struct Uniforms {
    pub layout: wgpu::BindGroupLayout,
    buffer: Buffer,
    group: BindGroup,
}

impl Uniforms {
    pub fn new(device: &wgpu::Device) -> Self {
        let entries = &[layout_entry(0, wgpu::BufferBindingType::Uniform)];
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (SLOT * SLOTS) as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let slot =
            wgpu::BufferBinding { buffer: &buffer, offset: 0, size: wgpu::BufferSize::new(SLOT as u64) };
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(slot) }];
        let group =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries });
        Self { layout, buffer, group }
    }
}

/// A list of commands that the device runs in order. Some may not start until [`Self::submit`] or [`Self::download`].
#[must_use]
pub(crate) struct Commands<'a> {
    gpu: &'a Gpu,
    /// The open compute pass. It is declared before the encoder, which it must not outlive.
    pass: Option<wgpu::ComputePass<'static>>,
    encoder: Option<wgpu::CommandEncoder>,
    constants: Vec<u8>,
    /// The work of the commands that have not been submitted, in multiplications.
    work: u64,
}

impl<'a> Commands<'a> {
    pub(super) fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, pass: None, encoder: None, constants: Vec::new(), work: 0 }
    }

    /// Reckons with the `work` of what comes next. If that would make the submission too long, it goes in the next.
    pub fn expect_work(&mut self, work: u64) {
        if self.work > 0 && self.work.saturating_add(work) > self.gpu.limits.submission_work {
            self.flush();
        }
        self.work = self.work.saturating_add(work);
    }

    /// Runs at least `groups` workgroups; a kernel must pass over those too many.
    pub fn dispatch(&mut self, kernel: &Kernel, buffers: &BindGroup, params: &impl Pod, groups: usize) {
        if self.constants.len() == SLOT * SLOTS {
            self.flush();
        }
        self.expect_work((groups * THREADS) as u64 * THREAD_WORK);
        let mut pass = match self.pass.take() {
            Some(pass) => pass,
            None => self.encoder().begin_compute_pass(&Default::default()).forget_lifetime(),
        };
        let offset = self.constants.len();
        self.constants.extend_from_slice(bytemuck::bytes_of(params));
        self.constants.resize(offset + SLOT, 0);
        // Too many workgroups for one side of a dispatch are folded into several rows.
        let rows = groups.div_ceil(self.gpu.limits.groups as usize).max(1);
        pass.set_pipeline(kernel);
        pass.set_bind_group(0, &self.gpu.uniforms.group, &[offset as u32]);
        pass.set_bind_group(1, buffers, &[]);
        pass.dispatch_workgroups(groups.div_ceil(rows) as u32, rows as u32, 1);
        self.pass = Some(pass);
    }

    pub fn clear(&mut self, buffer: &Buffer) {
        self.encoder().clear_buffer(buffer, 0, None);
    }

    pub fn submit(mut self) -> Result<(), Error> {
        self.flush();
        self.gpu.check()
    }

    /// Submits, and starts to bring back these bytes as the work leaves them.
    pub fn download(mut self, buffer: &Buffer, bytes: Range<u64>) -> Result<Download, Error> {
        self.gpu.check()?;
        let size = bytes.end - bytes.start;
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let staging = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        self.encoder().copy_buffer_to_buffer(buffer, bytes.start, &staging, 0, size);
        let submission = self.flush();
        let (sender, mapped) = oneshot::channel();
        staging.map_async(wgpu::MapMode::Read, .., |result| _ = sender.send(result));
        self.gpu.check()?;
        Ok(Download { gpu: self.gpu.clone(), staging, submission, mapped })
    }

    /// Returns the encoder, after ending any compute pass.
    fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.pass = None;
        self.encoder.get_or_insert_with(|| self.gpu.device.create_command_encoder(&Default::default()))
    }

    /// Submits the commands so far, with their constants.
    fn flush(&mut self) -> Option<wgpu::SubmissionIndex> {
        self.pass = None;
        let gpu = self.gpu;
        let work = self.encoder.take().map(wgpu::CommandEncoder::finish);
        let _guard = gpu.submitting.lock().unwrap_or_else(PoisonError::into_inner);
        gpu.write(&gpu.uniforms.buffer, 0, &self.constants);
        self.constants.clear();
        self.work = 0;
        gpu.queue.submit(work)
    }
}

/// Bytes on their way to the host.
#[derive(Debug)]
pub(crate) struct Download {
    gpu: Gpu,
    staging: Buffer,
    submission: Option<wgpu::SubmissionIndex>,
    mapped: oneshot::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Download {
    /// Waits for the bytes.
    pub async fn read<T: Pod>(self) -> Result<Vec<T>, Error> {
        let Self { gpu, staging, submission, mapped } = self;
        // The device's own failure, if it has had one, is the better explanation.
        let lost = |cause: &dyn std::fmt::Display| {
            gpu.check().err().unwrap_or(GpuError::Lost(cause.to_string()).into())
        };
        // A browser polls by itself.
        if !cfg!(target_family = "wasm") {
            let wait = wgpu::PollType::Wait { submission_index: submission, timeout: None };
            gpu.device.poll(wait).map_err(|error| lost(&error))?;
        }
        mapped.await.map_err(|error| lost(&error))?.map_err(|error| lost(&error))?;
        // Work that a browser has refused leaves zeros, and the refusal comes by another way. This lets it arrive.
        gpu.allocate("a download", || ()).await?;
        let items =
            bytemuck::pod_collect_to_vec(&staging.get_mapped_range(..).map_err(|error| lost(&error))?);
        staging.unmap();
        staging.destroy();
        Ok(items)
    }
}
