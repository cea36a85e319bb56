//! Lamps: point and spot lights, their shadows, and their glow. `docs/lamps.md` gives the method.

mod atlas;
mod choice;
mod faces;
mod floors;
mod glints;
mod glow;
mod grid;
mod lamp;
mod slot;
mod store;
mod wash;
mod wedge;

use atlas::Atlas;
use floors::Floors;
use glam::{UVec2, Vec4};
use glow::{Glow, Glowing};
use grid::Grid;
use lamp::Lamp;
use store::Store;
use tidewater_shader::Chunk;
use wedge::Wedge;
use wgpu::{TextureFormat, TextureSampleType, TextureViewDimension};

use crate::{
    device::{Bindings, Bound, Gpu, Recorder},
    draw::{Context, Drawing},
    frame::Sight,
    options::Tuning,
    shaders::{chunk, uniform},
};

/// What lit shaders need to read the lamps.
pub(crate) const READING: &[Chunk] =
    &[chunk!("lamps/lamp.wgsl"), chunk!("lamps/casters.wgsl"), chunk!("lamps/lamps.wgsl")];
/// The shader that draws lamps themselves, after what every lit shader has.
pub(crate) const GLOW: &[Chunk] = &[chunk!("lamps/glow.wgsl")];

/// The lamps that one frame can show. Of more, those that loom largest are kept.
const MOST_LAMPS: usize = 16_384;
/// A lamp that reaches less far than this many metres lights nothing, as most do by day.
const LEAST_RANGE: f32 = 3.0;
/// Nor does one of fewer exposed lumens than this, however narrow its beam: a headlight by day.
const LEAST_LUMENS: f32 = 0.6;
/// The store begins with an empty cell, then the glints, then the lamps. `lamp.wgsl` has the same figures.
const EMPTY_CELL: [store::Texel; 4] = [[u32::MAX; 4], [u32::MAX; 4], [0; 4], [0; 4]];

uniform! {
    /// `lamp.wgsl` says what each field means.
    struct LampsUniform as "Lamps" {
        veil_steps: Vec4,
        veil_cells: UVec2,
        veiled: u32,
        lit: u32,
        finest_level: f32,
        taps: u32,
        padding: UVec2,
    }
}

pub(crate) struct Lamps {
    uniform: wgpu::Buffer,
    store: Store,
    table: Store,
    floors: Floors,
    atlas: Atlas,
    glow: Glow,
    glowing: Glowing,
    /// How many lamps light something in this frame's view.
    lit: u32,
}

impl Lamps {
    pub(crate) fn new(gpu: &Gpu, tuning: &Tuning, frame: &wgpu::Buffer) -> Self {
        Self {
            uniform: gpu.buffer("lamps", size_of::<LampsUniform>(), wgpu::BufferUsages::UNIFORM),
            store: Store::new(gpu, TextureFormat::Rgba32Uint, EMPTY_CELL.len()),
            table: Store::new(gpu, TextureFormat::R32Uint, grid::TABLE_SIZE),
            floors: Floors::default(),
            atlas: Atlas::new(gpu, tuning, frame),
            glow: Glow::default(),
            glowing: Glowing::default(),
            lit: 0,
        }
    }

    /// Adds what `READING` reads.
    pub(crate) fn bind<'a>(&'a self, bindings: Bindings<'a>) -> Bindings<'a> {
        bindings
            .numbered_from(20)
            .uniform(&self.uniform)
            .view(&self.store.view, TextureSampleType::Uint, TextureViewDimension::D2)
            .view(&self.table.view, TextureSampleType::Uint, TextureViewDimension::D2)
            .texels(&self.atlas.texture)
    }

    /// Makes every shadow map be drawn again.
    pub(crate) fn forget(&mut self) {
        self.atlas.forget();
    }

    /// Makes the maps that hold the ground be drawn again, a few in each frame.
    pub(crate) fn ground_changed(&mut self) {
        self.atlas.ground_changed();
    }

    /// Sends the lamps that show in the view, and lists the shadow maps that are out of date. Says whether what
    /// [`Lamps::bind`] adds has changed.
    pub(crate) fn prepare(&mut self, sight: &Sight, drawing: &mut Drawing) -> bool {
        let Sight { gpu, camera, tuning, .. } = *sight;
        if self.floors.follow(sight.scene.terrain.as_ref().map(|terrain| &terrain.ground)) {
            self.atlas.forget();
        }
        let mut lamps = gather(sight);
        self.atlas.prepare(sight, drawing, &mut lamps);
        self.glowing = glow::plan(&mut lamps, sight, tuning.halo_cover);
        let lights_view = |lamp: &Lamp| {
            lamp.range > LEAST_RANGE
                && lamp.light.lumens * sight.conditions.exposure > LEAST_LUMENS
                && sight.view.sees_sphere(lamp.position, lamp.range)
        };
        let lit: Vec<u16> = (0..).zip(&lamps).filter(|(_, lamp)| lights_view(lamp)).map(|(i, _)| i).collect();
        self.lit = lit.len() as u32;
        let (mut finest, mut has_grown) = (0, false);
        if !lamps.is_empty() {
            let altitude = camera.eye.z - self.floors.at(camera.eye.truncate());
            finest = grid::finest_level(altitude);
            let mut store = EMPTY_CELL.to_vec();
            store.extend(glints::by_bearing(&lamps, altitude as f32, tuning.lamp_glints));
            store.extend(lamps.iter().flat_map(Lamp::texels));
            if !lit.is_empty() {
                let (floors, view) = (&mut self.floors, Wedge::of_view(camera, sight.aspect));
                let grid = Grid {
                    lamps: &lamps,
                    floors,
                    eye: camera.eye,
                    view,
                    listed: tuning.listed_lamps,
                    finest,
                };
                has_grown |= self.table.send(gpu, grid.fill(&lit, &mut store));
            }
            has_grown |= self.store.send(gpu, store);
        }
        let Glowing { veil_steps, veil_cells, veiled, .. } = self.glowing;
        let (lit, finest_level, taps) = (self.lit, finest as f32, tuning.lamp_shadow_taps);
        gpu.write(
            &self.uniform,
            &LampsUniform { veil_steps, veil_cells, veiled, lit, finest_level, taps, padding: UVec2::ZERO },
        );
        self.atlas.make_room(gpu) | has_grown
    }

    /// Draws the shadow maps that `prepare` found to be out of date.
    pub(crate) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        drawing: &mut Drawing,
        context: Context,
    ) {
        recorder.stats.lamps = self.lit;
        self.atlas.record(gpu, recorder, drawing, context);
    }

    /// Adds the lamps' own glow to the finished picture. The groups are the view, the G-buffer and the lights.
    pub(crate) fn glow(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        target: &wgpu::TextureView,
    ) {
        self.glow.draw(gpu, recorder, groups, target, self.glowing);
    }
}

/// The lamps that light something in view or can be seen themselves, those that loom largest first.
fn gather(sight: &Sight) -> Vec<Lamp> {
    /// The exposed radiance of a pixel that a lamp makes no mark on.
    const UNSEEN: f32 = 0.003;
    let pixel = 2.0 * sight.camera.half_extent(1.0).y as f32 / sight.options.shaded_size()[1] as f32;
    let lights = sight.scene.lights.iter().enumerate();
    let all =
        lights.map(|(index, light)| Lamp::new(index, light, sight.camera.eye, sight.conditions.exposure));
    let shows = |lamp: &Lamp| {
        (lamp.range > LEAST_RANGE || lamp.loom() > UNSEEN * pixel * pixel)
            && sight.view.sees_sphere(lamp.position, lamp.range + 3.0 * pixel * lamp.position.length())
    };
    let mut lamps: Vec<Lamp> = all.filter(shows).collect();
    lamps.sort_by_cached_key(|lamp| std::cmp::Reverse(lamp.loom().to_bits()));
    lamps.truncate(MOST_LAMPS);
    lamps
}
