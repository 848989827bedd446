//! Compiled WGSL.

use wgpu::{BindGroup, BindingResource, BindingType, BufferBindingType};

use super::Gpu;

/// The number of threads in a workgroup, as in `common.wgsl`.
pub(crate) const THREADS: usize = 256;

/// A compiled WGSL module, whose kernels all take the same buffers.
#[derive(Debug, Clone)]
pub(crate) struct Module {
    device: wgpu::Device,
    code: wgpu::ShaderModule,
    buffers: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
}

/// One entry point of a [`Module`].
pub(crate) type Kernel = wgpu::ComputePipeline;

impl Module {
    /// Compiles a source that declares its buffers in the order of their numbers, each on a line that starts with
    /// `@group(1)`.
    pub fn new(gpu: &Gpu, source: &str) -> Self {
        let device = gpu.device.clone();
        let declarations = source.lines().filter(|line| line.starts_with("@group(1)"));
        let entry = |(line, binding): (&str, u32)| {
            layout_entry(binding, BufferBindingType::Storage { read_only: !line.contains("read_write") })
        };
        let entries: Vec<_> = declarations.zip(0..).map(entry).collect();
        let buffers = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&gpu.uniforms.layout), Some(&buffers)],
            ..Default::default()
        });
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let code = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        Self { device, code, buffers, layout }
    }

    pub fn kernel(&self, name: &str) -> Kernel {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(name),
            layout: Some(&self.layout),
            module: &self.code,
            entry_point: Some(name),
            // No kernel reads workgroup memory that it has not written.
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        })
    }

    /// Binds the buffers in the order in which the source declares them.
    pub fn bind<'a>(&self, buffers: impl IntoIterator<Item = BindingResource<'a>>) -> BindGroup {
        let entries: Vec<_> = (0..)
            .zip(buffers)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.buffers,
            entries: &entries,
        })
    }

    /// Binds the whole of each buffer.
    pub fn bind_whole<const N: usize>(&self, buffers: [&wgpu::Buffer; N]) -> BindGroup {
        self.bind(buffers.map(wgpu::Buffer::as_entire_binding))
    }
}

pub(super) fn layout_entry(binding: u32, ty: BufferBindingType) -> wgpu::BindGroupLayoutEntry {
    let ty = BindingType::Buffer {
        ty,
        has_dynamic_offset: ty == BufferBindingType::Uniform,
        min_binding_size: None,
    };
    wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
}
