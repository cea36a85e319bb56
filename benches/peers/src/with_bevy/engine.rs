//! Bevy with no window, drawing a frame when it is told to.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    asset::AssetMetaCheck,
    camera::{ManualTextureViewHandle, RenderTarget},
    ecs::schedule::MainThreadExecutor,
    gltf::GltfPlugin,
    light::cluster::GlobalClusterSettings,
    log::{Level, LogPlugin},
    pbr::{DefaultOpaqueRendererMethod, PbrPlugin},
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderStartup, RenderSystems,
        batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport},
        init_gpu_resource,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::*,
        renderer::{RenderAdapterInfo, RenderDevice, RenderQueue},
        texture::ManualTextureView,
    },
    window::ExitCondition,
};

use super::surface::{COLOUR, FINISH, SHADER, Surface};
use crate::switches::{Switch, Switches};

const VIEW: ManualTextureViewHandle = ManualTextureViewHandle(0);
/// A render thread that is silent for longer has died.
const LONGEST_FRAME: Duration = Duration::from_secs(600);
/// Where the camera is to draw.
pub const TARGET: RenderTarget = RenderTarget::TextureView(VIEW);

pub struct Engine {
    app: App,
    picture: Texture,
    updates: usize,
    progress: Arc<Progress>,
}

/// What the render world says of itself, since it may be on a thread of its own.
#[derive(Default)]
struct Progress {
    frames: AtomicUsize,
    /// The pipelines that its last frame lacked.
    lacking: AtomicUsize,
}

impl Engine {
    /// Its assets are in `folder`.
    pub fn new(switches: Switches, folder: &Path, size: [u32; 2]) -> Result<Self> {
        let (mut app, progress) = (App::new(), Arc::new(Progress::default()));
        app.add_plugins((plugins(switches, folder), MaterialPlugin::<Surface>::default()));
        if switches.has(Switch::Deferred) {
            app.insert_resource(DefaultOpaqueRendererMethod::deferred());
        }
        let shader = Shader::from_wgsl(include_str!("surface.wgsl"), "surface.wgsl");
        app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader)?;
        let told = progress.clone();
        let tell = move |pipelines: Res<PipelineCache>| {
            told.lacking.store(pipelines.waiting_pipelines().count(), SeqCst);
            told.frames.fetch_add(1, SeqCst);
        };
        app.sub_app_mut(RenderApp).add_systems(Render, tell.in_set(RenderSystems::PostCleanup));
        if switches.has(Switch::CpuPreprocessing) {
            // With the plugin's setting alone, it still sorts its draws for the device, and then draws none.
            let disown =
                |mut it: ResMut<GpuPreprocessingSupport>| it.max_supported_mode = GpuPreprocessingMode::None;
            let found = init_gpu_resource::<GpuPreprocessingSupport>;
            app.sub_app_mut(RenderApp).add_systems(RenderStartup, disown.after(found));
        }
        app.finish();
        app.cleanup();
        // There are no lamps to sort into clusters.
        app.world_mut().resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
        let picture = picture(app.world_mut(), size);
        Ok(Self { app, picture, updates: 0, progress })
    }

    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// As Tidewater writes it.
    pub fn adapter(&self) -> String {
        let info = self.world().resource::<RenderAdapterInfo>();
        format!("{} ({:?})", info.name, info.backend)
    }

    pub fn is_software(&self) -> bool {
        // Bevy does not export the type.
        format!("{:?}", self.world().resource::<RenderAdapterInfo>().device_type) == "Cpu"
    }

    /// Starts a frame.
    pub fn update(&mut self) {
        self.app.update();
        self.updates += 1;
    }

    /// Waits until every frame so far has been submitted.
    pub fn wait_for_commands(&self) -> Result<()> {
        let executor = self.world().get_resource::<MainThreadExecutor>();
        let started = Instant::now();
        while self.progress.frames.load(SeqCst) < self.updates {
            let may_come = executor.is_some() && started.elapsed() < LONGEST_FRAME;
            ensure!(may_come && self.app.should_exit().is_none(), "Bevy has stopped drawing");
            // The render thread may need something done on this one.
            if !executor.and_then(|it| it.0.ticker()).is_some_and(|ticker| ticker.try_tick()) {
                thread::sleep(Duration::from_micros(50));
            }
        }
        Ok(())
    }

    /// Waits until the device has drawn them.
    pub fn wait_for_device(&self) -> Result<()> {
        self.wait_for_commands()?;
        self.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
        Ok(())
    }

    /// Whether the last frame had all of its pipelines.
    pub fn is_complete(&self) -> bool {
        self.progress.lacking.load(SeqCst) == 0
    }

    pub fn read_picture(&self) -> Result<image::RgbImage> {
        let (device, size) = (self.world().resource::<RenderDevice>(), self.picture.size());
        let row = RenderDevice::align_copy_bytes_per_row(4 * size.width as usize);
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: row as u64 * u64::from(size.height),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(row as u32), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            self.picture.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            size,
        );
        self.world().resource::<RenderQueue>().submit([encoder.finish()]);
        buffer.slice(..).map_async(MapMode::Read, drop);
        self.wait_for_device()?;
        let bytes = buffer.slice(..).get_mapped_range();
        let pixel =
            |x: u32, y: u32| [0, 1, 2].map(|part| bytes[y as usize * row + 4 * x as usize + part]).into();
        Ok(image::RgbImage::from_fn(size.width, size.height, pixel))
    }
}

fn plugins(switches: Switches, folder: &Path) -> impl PluginGroup {
    let gltf = GltfPlugin::default().add_custom_vertex_attribute(COLOUR.name, COLOUR);
    let plugins = DefaultPlugins
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(AssetPlugin {
            file_path: folder.display().to_string(),
            meta_check: AssetMetaCheck::Never,
            ..default()
        })
        .set(gltf.add_custom_vertex_attribute(FINISH.name, FINISH))
        // Otherwise it would draw frames with things missing until the last pipeline came.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(PbrPlugin {
            use_gpu_instance_buffer_builder: !switches.has(Switch::CpuPreprocessing),
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>();
    if switches.has(Switch::Pipelined) { plugins } else { plugins.disable::<PipelinedRenderingPlugin>() }
}

/// Makes the texture that [`TARGET`] stands for.
fn picture(world: &mut World, [width, height]: [u32; 2]) -> Texture {
    let picture = world.resource::<RenderDevice>().create_texture(&TextureDescriptor {
        label: Some("picture"),
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: TextureFormat::Rgba8UnormSrgb,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let view =
        ManualTextureView::with_default_format(picture.create_view(&default()), UVec2::new(width, height));
    world.resource_mut::<ManualTextureViews>().insert(VIEW, view);
    picture
}
