//! What a frame cost.

use tidewater_material::WaterTier;

use crate::Tally;

/// The figures of one frame, over all of its views.
#[derive(Clone, Debug, Default)]
pub struct FrameStats {
    /// Draw calls, those that cover the screen included.
    pub draws: u32,
    /// Triangles sent to the device.
    pub triangles: u64,
    /// Times that a pipeline was set.
    pub pipeline_changes: u32,
    /// Those of them that were for models and the ground, and not for water or a pass over the whole picture.
    pub mesh_pipeline_changes: u32,
    /// Times that a material's values and textures were set.
    pub material_changes: u32,
    /// Texels of the sun's or the moon's shadow maps that were drawn again.
    pub shadow_texels: u64,
    /// The same for lamps.
    pub lamp_shadow_texels: u64,
    /// Lamps that lit something in view.
    pub lamps: u32,
    /// The ground, in the camera's own view.
    pub ground: GroundStats,
    /// Milliseconds that the processor took to cull, sort and record it.
    pub prepare_ms: f64,
    /// What its thread compiled, sent and waited for.
    pub tally: Tally,
    /// The passes that ran, in order. Filled in by [`Renderer::finish`](crate::Renderer::finish).
    pub passes: Vec<PassTime>,
    /// The water surfaces in sight, nearest first. Filled in likewise.
    pub water: Vec<VisibleWater>,
}

impl FrameStats {
    /// Counts a draw that has a pipeline of its own.
    pub(crate) fn count_lone_draw(&mut self, triangles: u32) {
        self.pipeline_changes += 1;
        self.draws += 1;
        self.triangles += u64::from(triangles);
    }
}

/// The ways in which the ground is drawn, from near to far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GroundMethod {
    /// Within the air: a quadtree of patches, as fine as each needs to be.
    #[default]
    Detail,
    /// Above the air: instanced patches of a few sizes.
    Patches,
    /// From afar: the planet's six faces.
    Faces,
}

impl GroundMethod {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["detail", "patches", "faces"][self as usize]
    }
}

/// What the ground cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct GroundStats {
    /// How it was drawn.
    pub method: GroundMethod,
    /// Its triangles, without those of shadows and reflections.
    pub triangles: u64,
    /// The patches that are kept, in view or not.
    pub tiles: usize,
    /// The bytes kept for all of the planet, on the device and off it.
    pub bytes: usize,
    /// Milliseconds that the renderer's thread spent on choosing, storing or waiting for patches.
    pub update_ms: f64,
}

/// The time of one pass on the device.
#[derive(Clone, Copy, Debug)]
pub struct PassTime {
    /// Such as `shadows` or `lighting`.
    pub name: &'static str,
    /// Milliseconds, or `None` where the device has no timestamps.
    pub ms: Option<f64>,
}

/// How long the device took over one frame, by its own clock.
#[derive(Clone, Debug)]
pub struct DeviceTime {
    /// Milliseconds from the start of the first pass to the end of the last.
    pub frame_ms: f64,
    /// In order.
    pub passes: Vec<PassTime>,
}

/// The memory that is held on a device, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct DeviceMemory {
    /// By textures and buffers.
    pub used: u64,
    /// By the blocks that those are cut from.
    pub reserved: u64,
}

/// A water surface in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VisibleWater {
    /// In metres.
    pub height: f64,
    /// How it was drawn.
    pub tier: WaterTier,
    /// The height of the plane whose reflection it showed, if any. As a game draws it, that may not be its own.
    pub plane: Option<f64>,
}
