//! The graphics device, and the small tools that every pass uses on it.

mod bindings;
mod compiled;
mod eraser;
mod modules;
mod passes;
mod pipeline;
mod readback;
mod recorder;
mod region;
mod screen;
mod tally;
mod texture;
mod timer;

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

pub(crate) use bindings::{Bindings, Bound, set_groups};
pub(crate) use compiled::{Compiled, Need};
pub(crate) use eraser::Eraser;
pub(crate) use modules::{Module, Modules};
pub(crate) use passes::Passes;
pub(crate) use pipeline::Recipe;
pub(crate) use recorder::Recorder;
pub(crate) use region::Region;
pub(crate) use screen::{ScreenPass, cover};
pub use tally::Tally;
pub(crate) use texture::{Upload, layer_of};
use tidewater_material::{Capabilities, Quality};
pub(crate) use timer::Timer;
use wgpu::{BufferUsages, TextureFormat, util::DeviceExt};

use crate::{DeviceMemory, Options};

/// The format of linear light.
pub(crate) const HDR: TextureFormat = TextureFormat::Rgba16Float;
/// The format of every depth buffer.
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// What to install when there is no adapter.
const DRIVER_ADVICE: &str = if cfg!(windows) {
    "Install the current driver from the maker of your graphics card (Direct3D 12 or Vulkan)."
} else if cfg!(target_os = "macos") {
    "Tidewater needs a Mac that supports Metal."
} else {
    "Install a Vulkan driver. Mesa's also works without a graphics card:\n  \
     Debian, Ubuntu:  sudo apt install mesa-vulkan-drivers libvulkan1\n  \
     Fedora:          sudo dnf install mesa-vulkan-drivers vulkan-loader\n  \
     Arch:            sudo pacman -S vulkan-icd-loader vulkan-swrast"
};

/// Why nothing can be drawn.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver is installed.
    #[error("no graphics adapter was found. {DRIVER_ADVICE}")]
    NoAdapter,
    /// The adapter refused to start.
    #[error("the graphics adapter {0} cannot be used: {1}. {DRIVER_ADVICE}")]
    Unusable(String, String),
    /// The picture asked for is wider or taller than this many pixels.
    #[error("this adapter draws at most {0} pixels a side")]
    TooLarge(u32),
    /// The device failed, or ran out of memory, while drawing.
    #[error("the graphics device failed: {0}")]
    Failed(String),
}

/// A device that the renderer can use. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The first error, which usually causes the rest.
    failure: Arc<Mutex<Option<String>>>,
    is_lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Opens the best adapter, with no window. `WGPU_BACKEND` chooses another interface.
    pub fn headless() -> Result<Self, GpuError> {
        let adapter = Self::find_adapter()?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Self::descriptor(&adapter)))
            .map_err(|error| GpuError::Unusable(adapter.get_info().name, error.to_string()))?;
        Ok(Self::new(device, queue))
    }

    /// The best adapter, if there is any.
    pub fn find_adapter() -> Result<wgpu::Adapter, GpuError> {
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let best_of = |backends: wgpu::Backends| {
            let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
            wanted.backends &= backends;
            let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
            pollster::block_on(wgpu::Instance::new(wanted).request_adapter(&options)).ok()
        };
        let is_card = |adapter: &wgpu::Adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu;
        // OpenGL is a second driver to load and to hold, so it has an instance of its own, and only if it may be needed.
        let best = match best_of(wgpu::Backends::PRIMARY) {
            Some(card) if is_card(&card) => Some(card),
            Some(software) => best_of(wgpu::Backends::SECONDARY).filter(is_card).or(Some(software)),
            None => best_of(wgpu::Backends::SECONDARY),
        };
        best.ok_or(GpuError::NoAdapter)
    }

    /// What to ask of an adapter, for callers that open the device themselves.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        // Beyond the least, it takes only what users' materials can make use of.
        let wanted = wgpu::Features::TIMESTAMP_QUERY
            | wgpu::Features::DEPTH32FLOAT_STENCIL8
            | wgpu::Features::POLYGON_MODE_LINE
            | wgpu::Features::POLYGON_MODE_POINT;
        let offered = adapter.limits();
        wgpu::DeviceDescriptor {
            label: Some("tidewater"),
            required_features: adapter.features() & wanted,
            required_limits: wgpu::Limits {
                max_sampled_textures_per_shader_stage: offered.max_sampled_textures_per_shader_stage.min(32),
                max_inter_stage_shader_variables: offered.max_inter_stage_shader_variables,
                ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered)
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }

    /// Takes over a device made from [`Gpu::descriptor`]. Its errors are kept for [`Gpu::check`].
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let failure = Arc::new(Mutex::new(None));
        let keep = |failure: &Mutex<Option<String>>, cause: String| {
            failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(cause);
        };
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| keep(&on_error, error.to_string())));
        let is_lost = Arc::new(AtomicBool::new(false));
        let note = is_lost.clone();
        device.set_device_lost_callback(move |_, cause| {
            let cause = if cause.is_empty() { cause } else { format!(" ({cause})") };
            keep(&on_loss, format!("the driver gave up{cause}"));
            note.store(true, Ordering::Release);
        });
        Self { device, queue, failure, is_lost }
    }

    /// The adapter and its interface, for reports.
    pub fn name(&self) -> String {
        let info = self.device.adapter_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    /// Whether the processor is doing the drawing.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether the device can time its own work.
    pub fn has_timestamps(&self) -> bool {
        self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
    }

    /// What is held on the device, as its allocator counts it. Metal and OpenGL do not say. It lists every allocation to
    /// find out, so it is not for every frame.
    pub fn memory(&self) -> Option<DeviceMemory> {
        let report = self.device.generate_allocator_report()?;
        Some(DeviceMemory { used: report.total_allocated_bytes, reserved: report.total_reserved_bytes })
    }

    /// The quality that this kind of adapter should manage in a window.
    pub fn suggested_quality(&self) -> Quality {
        match self.device.adapter_info().device_type {
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            wgpu::DeviceType::IntegratedGpu if cfg!(target_os = "macos") => Quality::Medium,
            _ => Quality::Low,
        }
    }

    /// What a material's technique may ask for, on this device and with these options.
    pub fn capabilities(&self, options: &Options) -> Capabilities {
        // The renderer takes eight textures, three samplers and four varyings.
        let limits = self.device.limits();
        let units =
            (limits.max_sampled_textures_per_shader_stage - 8).min(limits.max_samplers_per_shader_stage - 3);
        Capabilities {
            quality: options.quality,
            texture_units: options.max_texture_units.unwrap_or(usize::MAX).min(units as usize),
            varyings: limits.max_inter_stage_shader_variables as usize - 4,
            is_flat: false,
        }
    }

    /// The format of depth for users' passes.
    pub(crate) fn depth_with_stencil(&self) -> TextureFormat {
        if self.device.features().contains(wgpu::Features::DEPTH32FLOAT_STENCIL8) {
            TextureFormat::Depth32FloatStencil8
        } else {
            TextureFormat::Depth24PlusStencil8
        }
    }

    /// The most pixels that a picture may have along a side.
    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Fails if a picture of this size is more than the device can hold.
    pub fn check_size(&self, size: [u32; 2]) -> Result<(), GpuError> {
        let side = self.largest_side();
        if size.iter().all(|length| *length <= side) { Ok(()) } else { Err(GpuError::TooLarge(side)) }
    }

    /// Fails if the device has reported an error.
    pub fn check(&self) -> Result<(), GpuError> {
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone();
        failure.map_or(Ok(()), |cause| Err(GpuError::Failed(cause)))
    }

    /// Whether nothing more can be drawn on it, as after the driver has been reset.
    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Acquire)
    }

    /// Waits until the device has done all that it was given.
    pub(crate) fn wait(&self) -> Result<(), GpuError> {
        loop {
            // wgpu panics if a lost device is polled.
            self.check()?;
            match self.device.poll(wgpu::PollType::wait_indefinitely()) {
                // OpenGL cannot wait longer than two seconds at a time.
                Err(wgpu::PollError::Timeout) => {}
                Err(error) => return Err(GpuError::Failed(error.to_string())),
                Ok(_) => return self.check(),
            }
        }
    }

    /// Lets the device say what it has finished, without waiting for more.
    pub(crate) fn poll(&self) {
        if self.check().is_ok() {
            // A failure comes up when the frame is finished.
            let _ = self.device.poll(wgpu::PollType::Poll);
        }
    }

    /// Finishes the uploads so far. Each holds a copy of its data until then, which at start-up adds up.
    pub(crate) fn flush(&self) {
        Tally::note(|tally| tally.waits += 1);
        self.queue.submit([]);
        // A failure is kept, and comes up when the frame is finished.
        let _ = self.wait();
    }

    pub(crate) fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let bind_group_layouts = &groups.iter().copied().map(Some).collect::<Vec<_>>();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        })
    }

    /// An empty buffer that can be written to.
    pub(crate) fn buffer(&self, label: &str, size: usize, usage: BufferUsages) -> wgpu::Buffer {
        let (label, usage) = (Some(label), usage | BufferUsages::COPY_DST);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size: size as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn buffer_of<T: bytemuck::Pod>(
        &self,
        label: &str,
        items: &[T],
        usage: BufferUsages,
    ) -> wgpu::Buffer {
        let contents: &[u8] = bytemuck::cast_slice(items);
        Tally::note(|tally| tally.uploaded += contents.len());
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some(label),
            contents,
            usage,
        })
    }

    pub(crate) fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, value: &T) {
        self.queue.write_buffer(buffer, 0, bytemuck::bytes_of(value));
    }
}

/// A short name for something that goes into a pipeline.
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
