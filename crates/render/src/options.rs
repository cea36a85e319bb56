//! What the user can ask of the renderer, and what each quality setting means.

use tidewater_material::Quality;

use crate::{Gpu, WaterPlanes};

/// A quality shades no fewer rows than this, since a small picture has no detail to spare.
const FEWEST_SHADED_ROWS: f32 = 432.0;
/// Under this share, most pixels would never be sampled in a round of the jitter.
pub const LEAST_SHADED_SHARE: f32 = 0.25;

/// Settings that may change from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The trade between looks and speed.
    pub quality: Quality,
    /// The share of the width and of the height that is shaded in a frame. The anti-aliasing makes up the rest from earlier
    /// frames. `None` is the quality's own share.
    pub shaded_share: Option<f32>,
    /// EV100. `None` follows the daylight.
    pub exposure: Option<f32>,
    /// Whether parts drop out with distance. If not, the camera sees every model as it is from near by.
    pub detail_by_parts: bool,
    /// Whether lights cast shadows.
    pub shadows: bool,
    /// Metres behind a caster at which its negative light has halved. With 0 it never fades.
    pub shadow_fade: f32,
    /// How the air is worked out. `None` chooses by quality and height.
    pub air: Option<AirMethod>,
    /// Whether light that the air scatters more than once is counted.
    pub multiple_scattering: bool,
    /// How true reflections are shared among heights of water.
    pub water_planes: WaterPlanes,
    /// `r_waterforceexpensive`: water that can have a true reflection does, even if its material does not ask.
    pub water_force_expensive: bool,
    /// `r_waterforcereflectentities`: true reflections hold trains and props, likewise.
    pub water_force_entities: bool,
    /// Metres of height between contour lines on the ground, if it is to have them and a map's shading.
    pub contours: Option<f32>,
    /// Pretends that a pass can read only this many textures.
    pub max_texture_units: Option<usize>,
    /// Whether opaque draws are sorted by pipeline and material. It is turned off only to measure what that saves.
    pub sort_draws: bool,
    /// Whether state that is already set is skipped, likewise.
    pub state_cache: bool,
    /// Whether what the hills hide is left out, likewise.
    pub occlusion_culling: bool,
    /// Whether the ground outside the layout's square is drawn, likewise.
    pub surroundings: bool,
    /// Whether the planet's six faces stand in for its patches from afar, likewise.
    pub planet_faces: bool,
    /// Whether a frame waits for all the ground and the pipelines that it needs. If not, other threads make them,
    /// and coarser tiles and older materials are drawn meanwhile, which keeps a window responsive.
    pub complete: bool,
    /// Whether those threads also compile what a later frame may need, such as the lamps' pipelines by day. A software
    /// driver does most of its compiling at the first draw, so there it would cost memory and save little.
    pub compiles_ahead: bool,
    /// Whether a frame that is not complete leaves a mesh unsent until it is drawn, as a complete one does. That saves
    /// memory, and a software adapter's frames are too long for the sending to show.
    pub defers_meshes: bool,
    /// A frame that is not complete begins on no more meshes or rows of texels once it has sent this many bytes.
    pub upload_allowance: usize,
}

impl Options {
    /// Complete frames with shadows and automatic exposure.
    pub fn new(size: [u32; 2], quality: Quality) -> Self {
        Self {
            size,
            quality,
            shaded_share: None,
            exposure: None,
            detail_by_parts: true,
            shadows: true,
            shadow_fade: 3000.0,
            air: None,
            multiple_scattering: true,
            water_planes: WaterPlanes::All,
            water_force_expensive: false,
            water_force_entities: true,
            contours: None,
            max_texture_units: None,
            sort_draws: true,
            state_cache: true,
            occlusion_culling: true,
            surroundings: true,
            planet_faces: true,
            complete: true,
            compiles_ahead: false,
            defers_meshes: false,
            upload_allowance: 2 << 20,
        }
    }

    /// The same for frames that wait for nothing, as suits a device.
    pub fn for_a_window(self, gpu: &Gpu) -> Self {
        // Frames in software are so few that a wood would take many seconds to come, and so long that more does not show.
        let upload_allowance = self.upload_allowance * if gpu.is_software() { 16 } else { 1 };
        Self {
            complete: false,
            compiles_ahead: !gpu.is_software(),
            defers_meshes: gpu.is_software(),
            upload_allowance,
            ..self
        }
    }

    /// The share of each side that is shaded: the one that was asked for, or else the quality's own.
    pub fn shaded_share(&self) -> f32 {
        let own = || Tuning::of(self.quality).shaded_share.max(FEWEST_SHADED_ROWS / self.size[1] as f32);
        self.shaded_share.filter(|share| !share.is_nan()).unwrap_or_else(own).clamp(LEAST_SHADED_SHARE, 1.0)
    }

    /// The width and height of every pass before the anti-aliasing.
    pub(crate) fn shaded_size(&self) -> [u32; 2] {
        self.size.map(|side| ((side as f32 * self.shaded_share()).round() as u32).max(1))
    }

    /// Whether fewer pixels are shaded than shown.
    pub(crate) fn is_enlarged(&self) -> bool {
        self.shaded_size() != self.size
    }
}

/// The two ways to find what the air adds to a pixel and takes from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AirMethod {
    /// Tables by direction and distance, drawn again when the sun, the weather or the camera's height changes.
    Tables,
    /// Steps along each ray in every frame.
    Marching,
}

/// One row of the quality table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The share of the picture's width and height that is shaded.
    pub shaded_share: f32,
    /// Shadow maps for objects, and for the ground.
    pub cascades: usize,
    pub ground_cascades: usize,
    /// Texels along a cascade's side.
    pub shadow_size: u32,
    /// Rays to the sun's disc for each pixel, past objects and past the ground.
    pub shadow_rays: [u32; 2],
    /// Metres to the last shadow of an object, and of the ground, for a low camera.
    pub shadow_reach: f64,
    pub ground_shadow_reach: f64,
    /// The most lamps that cast shadows in one frame.
    pub lamp_shadows: usize,
    /// Texels along the side of the texture that holds their maps.
    pub lamp_shadow_size: u32,
    /// Reads of such a map to find its casters, and as many again to filter it.
    pub lamp_shadow_taps: u32,
    /// Lamps that a cell lists, at most 16.
    pub listed_lamps: usize,
    /// Lamps that a bearing lists for their glints, at most 7.
    pub lamp_glints: usize,
    /// Times that the cores of lamps' halos may cover the picture.
    pub halo_cover: f32,
    /// Pairs of depths that a pixel reads for ambient occlusion.
    pub occlusion_samples: u32,
    /// The most steps that a ray takes through the clouds, and the pixels along a side that share it.
    pub cloud_steps: u32,
    pub cloud_pixels: u32,
    /// Steps along a ray through the air, from low down and from high up.
    pub air_steps: [u32; 2],
    /// Metres that a low camera climbs before its tables of the air are drawn again.
    pub air_table_step: f64,
    /// The camera's height in metres at which marching begins to take over from the tables.
    pub marching_from: f32,
    /// Rows of marched rays, which the pixels share away from edges.
    pub marching_rows: u32,
    /// Places along a ray at which fog is lit.
    pub fog_samples: u32,
    /// The most heights of water that have a true reflection.
    pub water_planes: usize,
    /// A reflection's size as a share of the picture's, and what it multiplies `model_detail` by.
    pub mirror_scale: f32,
    pub mirror_detail: f32,
    /// Multiplies a model's size on screen when its parts are chosen.
    pub model_detail: f32,
    /// The same for its size in a map of the sun's. A prop that would then vanish keeps its last parts.
    pub caster_detail: f32,
    /// Pixels by which a simplified mesh may be wrong.
    pub model_error: f32,
    /// Pixels by which the ground's mesh may be wrong, and how many times that at a tile's worst point.
    pub ground_error: f64,
    pub ground_outliers: f64,
    /// The same for a hill that may shade the camera, in radii of the sun's disc.
    pub ground_shadow_error: f64,
    /// Whether the ground casts its shadow with half as many cells along a side as the camera sees.
    pub halves_ground_casters: bool,
    /// A tile of ground splits when it is nearer than this many times its side.
    pub ground_nearness: f64,
    /// The same where it is seen squarely from far above.
    pub ground_nearness_from_above: f64,
    /// Tiles of ground that are kept, unless a view needs more.
    pub ground_tiles: usize,
    /// The triangles after which a software adapter is given a new pass, and the most times that it is.
    pub portions: (u64, usize),
    /// Frames averaged into a still.
    pub still_frames: u32,
}

impl Tuning {
    pub(crate) fn of(quality: Quality) -> Self {
        let column = quality as usize;
        Self {
            shaded_share: [0.6, 1.0, 1.0][column],
            cascades: [2, 3, 4][column],
            ground_cascades: [2, 2, 3][column],
            shadow_size: [1024, 1536, 2048][column],
            shadow_rays: [[0, 0], [1, 1], [2, 1]][column],
            shadow_reach: [450.0, 1200.0, 2000.0][column],
            ground_shadow_reach: [6_000.0, 9_000.0, 14_000.0][column],
            lamp_shadows: [4, 12, 13][column],
            lamp_shadow_size: [1024, 2048, 3072][column],
            lamp_shadow_taps: [2, 3, 4][column],
            listed_lamps: [6, 8, 10][column],
            lamp_glints: [3, 5, 7][column],
            halo_cover: [1.5, 2.5, 4.0][column],
            occlusion_samples: [1, 2, 3][column],
            cloud_steps: [20, 30, 44][column],
            cloud_pixels: [4, 3, 2][column],
            air_steps: [[18, 39], [24, 54], [24, 54]][column],
            air_table_step: [30.0, 10.0, 10.0][column],
            marching_from: [20_000.0, 10_000.0, 4_000.0][column],
            marching_rows: [54, 90, 120][column],
            fog_samples: [2, 3, 4][column],
            water_planes: [0, 2, 4][column],
            mirror_scale: [0.0, 0.4, 0.5][column],
            mirror_detail: [0.0, 0.3, 0.3][column],
            model_detail: [0.42, 0.75, 1.0][column],
            caster_detail: [0.45, 1.0, 1.0][column],
            model_error: [2.1, 0.8, 0.5][column],
            ground_error: [5.0, 2.0, 1.5][column],
            ground_outliers: [4.0, 1.0, 1.0][column],
            ground_shadow_error: [3.0, 0.5, 0.5][column],
            halves_ground_casters: [true, false, false][column],
            ground_nearness: [1.1, 1.7, 2.3][column],
            ground_nearness_from_above: [4.0, 5.5, 7.0][column],
            ground_tiles: [496, 744, 961][column],
            portions: [(12_000, 12), (88_000, 3), (88_000, 3)][column],
            still_frames: [8, 12, 16][column],
        }
    }
}
