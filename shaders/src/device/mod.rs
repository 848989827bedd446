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

use crate::{Error, GpuError};

/// An open device. Clones share it.
#[derive(Debug, Clone)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    adapter: Adapter,
    limits: Limits,
    constants: commands::Constants,
    /// Held from writing a submission's constants until it is queued.
    submitting: Arc<Mutex<()>>,
    /// The first thing that went wrong outside a call.
    fault: Arc<OnceLock<String>>,
}

/// What a [`Gpu`] runs on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// As its driver gives it. A browser may keep it to itself.
    pub name: String,
    /// `vulkan`, `metal`, `dx12` or `webgpu`.
    pub backend: &'static str,
    /// Whether it is the processor in disguise, whose speed says nothing of a GPU's.
    pub is_software: bool,
}

/// How much of a device is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of training data that may stay on it: 8 GiB on a card with memory of its own, and otherwise 1 GiB.
    /// If it runs out sooner, less stays.
    pub resident_bytes: u64,
    /// The bytes in one binding. Larger tables are split.
    pub binding_bytes: u64,
    /// The workgroups along one side of a dispatch.
    pub groups: u32,
    /// Whether 64-bit atomics are used, which change no result.
    pub wide_atomics: bool,
}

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
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |reason, why| {
            _ = on_loss.set(format!("{reason:?} {why}").trim().into())
        });
        let (info, most) = (adapter.get_info(), device.limits());
        let limits = Limits {
            resident_bytes: if info.device_type == DeviceType::DiscreteGpu { 8 << 30 } else { 1 << 30 },
            binding_bytes: 1
                << most.max_storage_buffer_binding_size.min(most.max_buffer_size).min(1 << 30).ilog2(),
            groups: most.max_compute_workgroups_per_dimension,
            wide_atomics: device.features().contains(WIDE_ATOMICS),
        };
        let is_software = info.device_type == DeviceType::Cpu;
        let name =
            Some(info.name).filter(|name| !name.is_empty()).unwrap_or_else(|| "an unnamed adapter".into());
        let adapter = Adapter { name, backend: info.backend.to_str(), is_software };
        let constants = commands::Constants::new(&device);
        Self { device, queue, adapter, limits, constants, submitting: Arc::default(), fault }
    }

    /// The same device under other limits. All but `resident_bytes` can only be lowered.
    #[must_use]
    pub fn limited(&self, change: impl FnOnce(&mut Limits)) -> Self {
        let (own, mut wanted) = (self.limits, self.limits);
        change(&mut wanted);
        let limits = Limits {
            binding_bytes: 1 << wanted.binding_bytes.clamp(1024, own.binding_bytes).ilog2(),
            groups: wanted.groups.clamp(1, own.groups),
            wide_atomics: wanted.wide_atomics && own.wide_atomics,
            ..wanted
        };
        Self { limits, ..self.clone() }
    }

    /// What it runs on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// How much of it is used.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// For making buffers of your own.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// For filling them.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Waits for all the work that it has been given.
    pub async fn finish(&self) -> Result<(), Error> {
        let marker = self.buffer(4);
        self.commands().download(&marker, 0..4)?.read::<u32>().await.map(drop)
    }

    /// Fails if the device has.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.fault.get().map_or(Ok(()), |cause| Err(GpuError::Lost(cause.clone()).into()))
    }

    /// Makes buffers, or fails if there is no room for them.
    pub(crate) async fn allocate<T>(&self, what: &'static str, make: impl FnOnce() -> T) -> Result<T, Error> {
        self.check()?;
        // Using a buffer that could not be made is an error of another kind.
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory];
        let [misuse, memory] = scopes.map(|filter| self.device.push_error_scope(filter));
        let made = make();
        let (memory, misuse) = (memory.pop(), misuse.pop());
        match (memory.await, misuse.await) {
            (Some(_), _) => return Err(GpuError::OutOfMemory(what).into()),
            (None, Some(error)) => _ = self.fault.set(error.to_string()),
            (None, None) => {}
        }
        self.check().map(|()| made)
    }

    /// Refuses what must be in one binding, and cannot.
    pub(crate) fn check_fits(&self, what: &'static str, bytes: u64) -> Result<(), Error> {
        let limit = self.limits.binding_bytes;
        if bytes > limit { Err(GpuError::TooLarge { what, limit }.into()) } else { Ok(()) }
    }

    /// Zeros, in whole vectors of four words.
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

    pub(crate) fn buffer_of<T: Pod>(&self, items: &[T]) -> Buffer {
        let buffer = self.buffer(size_of_val(items) as u64);
        self.write(&buffer, 0, items);
        buffer
    }

    /// `at` counts items. It takes effect before the next submission.
    pub(crate) fn write<T: Pod>(&self, buffer: &Buffer, at: usize, items: &[T]) {
        /// Larger writes were measured at a third of the speed.
        const PIECE: usize = 16 << 20;
        for (number, piece) in bytemuck::cast_slice::<T, u8>(items).chunks(PIECE).enumerate() {
            self.queue.write_buffer(
                buffer,
                at as u64 * size_of::<T>() as u64 + (number * PIECE) as u64,
                piece,
            );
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
