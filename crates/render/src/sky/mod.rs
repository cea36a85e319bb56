//! The sky: look-up tables of the air (after Hillaire 2020), and the daylight that follows from them.
//!
//! A table is drawn again only when what it depends on has changed.

mod conditions;
mod exposure;
mod site;

pub(crate) use conditions::{Conditions, FULL_MOON, NIGHT_GAIN, SUN, Weather};
use glam::{IVec3, Vec4};
pub(crate) use site::Site;
use wgpu::{TextureFormat, TextureSampleType, TextureView, TextureViewDimension};

use crate::{
    clouds::{self, CloudMaps, WeatherMap},
    device::{Bindings, Bound, Gpu, HDR, Recorder, ScreenPass},
    shaders::ShaderId,
};

/// Texels in `Daylight`, padded to the 256 bytes that a copy needs.
const DAYLIGHT_TEXELS: u32 = 16;
/// Metres that the clouds or the camera move before the surroundings are drawn again.
const SURROUNDINGS_STEP: f32 = 12.0;

/// What a table depends on, beside all that the tables which it reads do.
#[derive(Clone, Copy)]
enum Cause {
    Air,
    Light,
    Height,
    Drift,
}

/// The entry point of each table's shader, its size, and its cause. The shaders have the same sizes.
const TABLES: [(&str, [u32; 2], Cause); 7] = [
    ("optical_depth", [192, 64], Cause::Air),
    ("bounce", [64, 24], Cause::Air),
    ("clear_sky", [160, 160], Cause::Light),
    ("gather_daylight", [DAYLIGHT_TEXELS, 1], Cause::Light),
    ("eye_sky", [192, 160], Cause::Height),
    ("aerial", [128, 48 * 6], Cause::Height),
    ("surroundings", [160, 160], Cause::Drift),
];
const DAYLIGHT: usize = 3;
const EYE_SKY: usize = 4;
const AERIAL: usize = 5;
const SURROUNDINGS: usize = 6;

struct Table {
    pass: ScreenPass,
    target: TextureView,
    inputs: Bound,
}

pub(crate) struct SkyTables {
    tables: [Table; TABLES.len()],
    daylight: wgpu::Buffer,
    cloud_map: TextureView,
    pub weather: WeatherMap,
    tiling: wgpu::Sampler,
    /// The part of `bind`'s group that no table draws to.
    for_tables: Bound,
    drawn_for: Option<Weather>,
    /// Where the clouds were, in steps.
    clouds_at: Option<IVec3>,
}

impl SkyTables {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let format = |index| if index == DAYLIGHT { TextureFormat::Rgba32Uint } else { HDR };
        let targets: [_; TABLES.len()] =
            std::array::from_fn(|i| gpu.target(TABLES[i].0, TABLES[i].1, format(i)));
        let (clouds, sampler) = (CloudMaps::new(gpu), gpu.sampler(wgpu::AddressMode::ClampToEdge));
        let weather = WeatherMap::new(gpu);
        let tables = std::array::from_fn(|index| Table {
            pass: ScreenPass::new("sky tables", ShaderId::SkyTables, TABLES[index].0),
            target: targets[index].clone(),
            inputs: targets[..index.min(DAYLIGHT)]
                .iter()
                .fold(Bindings::default().sampler(&sampler), Bindings::texture)
                .numbered_from(4)
                .view(
                    &clouds.billows,
                    TextureSampleType::Float { filterable: true },
                    TextureViewDimension::D3,
                )
                .texture(&weather.view)
                .bind(gpu, "sky tables"),
        });
        let daylight = gpu.buffer("daylight", DAYLIGHT_TEXELS as usize * 16, wgpu::BufferUsages::UNIFORM);
        let tiling = gpu.sampler(wgpu::AddressMode::Repeat);
        let for_tables =
            Bindings::default().uniform(&daylight).sampler(&tiling).texture(&clouds.plan).bind(gpu, "sky");
        Self {
            tables,
            daylight,
            cloud_map: clouds.plan,
            weather,
            tiling,
            for_tables,
            drawn_for: None,
            clouds_at: None,
        }
    }

    /// Adds what `sky.wgsl` and `cover.wgsl` read.
    pub(crate) fn bind<'a>(&'a self, bindings: Bindings<'a>) -> Bindings<'a> {
        let bindings = bindings.uniform(&self.daylight).sampler(&self.tiling).texture(&self.cloud_map);
        bindings.texture(&self.tables[AERIAL].target).texture(&self.tables[SURROUNDINGS].target)
    }

    /// What `scattering.wgsl` and `volume.wgsl` read.
    pub(crate) fn for_marching(&self) -> &Bound {
        &self.tables[SURROUNDINGS].inputs
    }

    pub(crate) fn eye_sky(&self) -> &TextureView {
        &self.tables[EYE_SKY].target
    }

    /// Has the surroundings drawn again, with the clouds exactly where they are.
    pub(crate) fn forget_clouds(&mut self) {
        self.clouds_at = None;
    }

    /// Draws the tables that are out of date. `drift` is from [`clouds::drift`].
    pub(crate) fn update(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        view: &Bound,
        now: Weather,
        drift: Vec4,
    ) {
        let steps = drift.truncate() * clouds::SCALE / SURROUNDINGS_STEP;
        let place = Some((steps * f32::from(now.clouds > 0.0)).as_ivec3());
        let has_drifted = std::mem::replace(&mut self.clouds_at, place) != place;
        let before = self.drawn_for.replace(now);
        let is_stale = |cause: Cause| {
            before.is_none_or(|old| {
                let relit = Weather { table_height: now.table_height, marching: now.marching, ..old } != now;
                match cause {
                    Cause::Air => {
                        let air = |it: &Weather| (it.haze, it.ground_albedo, it.radius, it.air);
                        air(&old) != air(&now)
                    }
                    Cause::Light => relit,
                    Cause::Height => relit || old.table_height != now.table_height,
                    Cause::Drift => relit || has_drifted,
                }
            })
        };
        for (index, table) in self.tables.iter().enumerate().filter(|(index, _)| is_stale(TABLES[*index].2)) {
            table.pass.run(gpu, recorder, &[view, &table.inputs, &self.for_tables], &table.target);
            if index == DAYLIGHT {
                // As a uniform it costs each pixel nothing to read.
                let texels = table.target.texture();
                let into = wgpu::TexelCopyBufferInfo { buffer: &self.daylight, layout: Default::default() };
                recorder.encoder.copy_texture_to_buffer(texels.as_image_copy(), into, texels.size());
            }
        }
    }
}
