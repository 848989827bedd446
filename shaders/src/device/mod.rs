//! A device, with what every kernel needs of it.

mod commands;
mod kernel;
mod vector;

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use bytemuck::Pod;
pub(crate) use commands::{Commands, Download};
pub(crate) use kernel::{Kernel, Module, THREADS};
pub use vector::Vector;
pub(crate) use vector::check_usage;
use wgpu::{Buffer, BufferUsages, DeviceType, Features};

use leveret_core::{Error, GpuError};

/// An open device. Clones share it.
#[derive(Debug, Clone)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    adapter: Adapter,
    limits: Limits,
    uniforms: commands::Uniforms,
    /// The lock that is held from writing a submission's constants until it is queued.
    submitting: Arc<Mutex<()>>,
    /// The first thing that went wrong outside a call.
    fault: Arc<OnceLock<String>>,
}

/// What a [`Gpu`] runs on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// The name that its driver gives. A browser may keep it to itself.
    pub name: String,
    /// The API that drives it: `vulkan`, `metal`, `dx12` or `webgpu`.
    pub backend: &'static str,
    /// Whether it is an emulation on the processor, whose speed says nothing of a GPU's.
    pub is_software: bool,
}

/// How much of a device Leveret uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of training data that may stay on it: 8 GiB on a card with memory of its own, and otherwise 1 GiB.
    /// If it runs out sooner, less stays.
    pub resident_bytes: u64,
    /// The most bytes in one binding. Larger tables are split.
    pub binding_bytes: u64,
    /// The most workgroups along one side of a dispatch.
    pub groups: u32,
    /// About the most multiplications in one submission, unless a single step has more. A desktop resets a device that
    /// is busy with one for two seconds.
    pub submission_work: u64,
    /// Whether 64-bit atomics are used, which change no result.
    pub wide_atomics: bool,
}

/// A sixth of a second's work for a device that does 10^11 multiplications a second, as a weak integrated one may.
const SUBMISSION_WORK: u64 = 1 << 34;
const WIDE_ATOMICS: Features = Features::SHADER_INT64.union(Features::SHADER_INT64_ATOMIC_ALL_OPS);

impl Gpu {
    /// Opens the fastest adapter, which may be a software one. Natively, `WGPU_ADAPTER_NAME` picks another by a part
    /// of its name.
    pub async fn new() -> Result<Self, Error> {
        let adapter = find_adapter().await?;
        let request = wgpu::DeviceDescriptor {
            required_features: adapter.features() & WIDE_ATOMICS,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&request).await.map_err(no_adapter)?;
        Ok(Self::adopt(&adapter, device, queue))
    }

    /// Works on a device that the caller has opened. It takes over the handlers of its errors and of its loss.
    pub fn adopt(adapter: &wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let fault = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&fault);
        let on_loss = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |reason, why| {
            _ = on_loss.set(format!("{reason:?} {why}").trim().into())
        });
        let info = adapter.get_info();
        let most = device.limits();
        let largest_binding = most.max_storage_buffer_binding_size.min(most.max_buffer_size).min(1 << 30);
        let limits = Limits {
            resident_bytes: if info.device_type == DeviceType::DiscreteGpu { 8 << 30 } else { 1 << 30 },
            binding_bytes: 1 << largest_binding.ilog2(),
            groups: most.max_compute_workgroups_per_dimension,
            submission_work: SUBMISSION_WORK,
            wide_atomics: device.features().contains(WIDE_ATOMICS),
        };
        let is_software = info.device_type == DeviceType::Cpu;
        let name = if info.name.is_empty() { "an unnamed adapter".into() } else { info.name };
        let adapter = Adapter { name, backend: info.backend.to_str(), is_software };
        let uniforms = commands::Uniforms::new(&device);
        Self { device, queue, adapter, limits, uniforms, submitting: Arc::default(), fault }
    }

    /// Returns the same device under other limits. All but `resident_bytes` can only be lowered.
    #[must_use]
    pub fn limited(&self, change: impl FnOnce(&mut Limits)) -> Self {
        let own = self.limits;
        let mut wanted = own;
        change(&mut wanted);
        let limits = Limits {
            binding_bytes: 1 << wanted.binding_bytes.clamp(1024, own.binding_bytes).ilog2(),
            groups: wanted.groups.clamp(1, own.groups),
            submission_work: wanted.submission_work.min(own.submission_work),
            wide_atomics: wanted.wide_atomics && own.wide_atomics,
            ..wanted
        };
        Self { limits, ..self.clone() }
    }

    /// Returns the adapter that the device is on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// Returns how much of the device is used.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Returns wgpu's device, for making buffers of your own.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// Returns wgpu's queue, for filling buffers of your own.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Waits for all the work that the device has been given.
    pub async fn finish(&self) -> Result<(), Error> {
        let marker = self.buffer(4);
        self.commands().download(&marker, 0..4)?.read::<u32>().await.map(drop)
    }

    /// Returns an error if the device has failed.
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.fault.get() {
            Some(cause) => Err(GpuError::Lost(cause.clone()).into()),
            None => Ok(()),
        }
    }

    /// Calls `make`, which makes buffers, and fails if there is no room for them. The error says that they are `what`.
    pub(crate) async fn allocate<T>(&self, what: &'static str, make: impl FnOnce() -> T) -> Result<T, Error> {
        self.check()?;
        // Using a buffer that could not be made is an error of another kind.
        let misuse_scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let memory_scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = make();
        // Both scopes end before any waiting, during which other work may run.
        let memory_error = memory_scope.pop();
        let misuse_error = misuse_scope.pop();
        let memory_error = memory_error.await;
        let misuse_error = misuse_error.await;
        if memory_error.is_some() {
            return Err(GpuError::OutOfMemory(what).into());
        }
        if let Some(error) = misuse_error {
            _ = self.fault.set(error.to_string());
        }
        self.check()?;
        Ok(made)
    }

    /// Makes one buffer of zeros, unless it is too large for a binding or for the memory that is left.
    pub(crate) async fn checked_buffer(&self, what: &'static str, bytes: u64) -> Result<Buffer, Error> {
        self.check_fits(what, bytes)?;
        self.allocate(what, || self.buffer(bytes)).await
    }

    /// Refuses what must be in one binding, and cannot.
    pub(crate) fn check_fits(&self, what: &'static str, bytes: u64) -> Result<(), Error> {
        let limit = self.limits.binding_bytes;
        if bytes > limit { Err(GpuError::TooLarge { what, limit }.into()) } else { Ok(()) }
    }

    /// Refuses a row that would take a thread more turns of a loop than it can count.
    pub(crate) fn check_loop_length(&self, turns: u64) -> Result<(), Error> {
        // Mesa's software driver silently ends a thread's loops after 65,535 turns in all.
        let limit = if self.adapter.is_software { 1 << 13 } else { 1 << 31 };
        if turns > limit {
            return Err(GpuError::TooLarge { what: "the number of terms in one row", limit }.into());
        }
        Ok(())
    }

    /// Makes a buffer of zeros, whose size is rounded up to whole vectors of four words.
    pub(crate) fn buffer(&self, bytes: u64) -> Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let size = bytes.max(1).next_multiple_of(16);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Makes the smallest buffer, to fill a binding that a kernel does not use.
    pub(crate) fn placeholder(&self) -> Buffer {
        self.buffer(0)
    }

    /// Makes a buffer with a copy of `items`.
    pub(crate) fn buffer_of<T: Pod>(&self, items: &[T]) -> Buffer {
        let buffer = self.buffer(size_of_val(items) as u64);
        self.write(&buffer, 0, items);
        buffer
    }

    /// Writes `items` from the position `at`, which counts items. It takes effect before the next submission.
    pub(crate) fn write<T: Pod>(&self, buffer: &Buffer, at: usize, items: &[T]) {
        /// Larger writes were measured at a third of the speed.
        const PIECE: usize = 16 << 20;
        let start = at as u64 * size_of::<T>() as u64;
        for (number, piece) in bytemuck::cast_slice::<T, u8>(items).chunks(PIECE).enumerate() {
            self.queue.write_buffer(buffer, start + (number * PIECE) as u64, piece);
        }
    }

    pub(crate) fn commands(&self) -> Commands<'_> {
        Commands::new(self)
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({}{})", self.name, self.backend, if self.is_software { ", software" } else { "" })
    }
}

async fn find_adapter() -> Result<wgpu::Adapter, Error> {
    // Without this, a runtime that has no WebGPU traps.
    #[cfg(target_family = "wasm")]
    if !wgpu::util::is_browser_webgpu_supported().await {
        return Err(no_adapter("this runtime offers no WebGPU"));
    }
    // The flags that a debug build would get need layers that few machines have, and cost much.
    let flags = wgpu::InstanceFlags::empty().with_env();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
    });
    #[cfg(not(target_family = "wasm"))]
    if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
        let is_wanted =
            |adapter: &wgpu::Adapter| adapter.get_info().name.to_lowercase().contains(&wanted.to_lowercase());
        let found = instance.enumerate_adapters(wgpu::Backends::all()).await.into_iter().find(is_wanted);
        return found
            .ok_or_else(|| no_adapter(format!("none is called `{wanted}`, as WGPU_ADAPTER_NAME asks")));
    }
    let request = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    let needs = "it takes a driver for Vulkan, Metal or DirectX 12, or a browser with WebGPU";
    instance.request_adapter(&request).await.map_err(|_| no_adapter(needs))
}

fn no_adapter(cause: impl fmt::Display) -> Error {
    GpuError::NoAdapter(cause.to_string()).into()
}
