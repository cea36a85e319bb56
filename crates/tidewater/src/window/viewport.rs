//! The renderer's picture, shown as an egui texture.
//!
//! The interface shares the adapter with the picture, so it is only as quick as that. While anything moves, the
//! picture is drawn as coarsely as it must be. It is sharpened only once the user has left the mouse alone.

use std::time::{Duration, Instant};

use eframe::{
    egui::{self, Color32, Rect, TextureId, pos2},
    egui_wgpu::RenderState,
    wgpu::FilterMode,
};
use tidewater_material::Quality;
use tidewater_render::{Gpu, GpuError, Options, Renderer, VisibleWater};
use tidewater_scene::{Camera, Scene};

use super::{
    shell::Screen,
    speed::{Aims, Caption, Governor, Lap, Level, Meter},
};

/// How long the mouse must rest before a slow adapter is given a sharp frame to draw.
const REST: Duration = Duration::from_millis(450);
/// The coarse frames that follow a change even while the mouse moves, for its noise to settle.
const SETTLING: u32 = 3;
/// No fewer rows than this are shaded.
const FEWEST_ROWS: f32 = 240.0;
/// The least share of a picture's width that is shaded, on a graphics chip and in software. Under it, the passes that run
/// at the picture's own size would be most of the frame, so a smaller one is drawn and stretched.
const LEAST_SHARES: [f32; 2] = [0.35, 0.6];

/// How a frame is wanted.
pub struct Wishes {
    pub aims: Aims,
    /// The lowest that an automatic quality may be.
    pub least_quality: Quality,
    /// EV100, unless it is automatic.
    pub exposure: Option<f64>,
    /// Metres between contour lines, if the ground is to have them.
    pub contours: Option<f32>,
    /// Pretends that the device has this few.
    pub texture_units: Option<usize>,
    /// Whether the picture is for keeping, and so must be sharp at once.
    pub is_posed: bool,
    /// Whether the scene has changed in a way that its camera, clock and sky do not show.
    pub is_stale: bool,
    /// Whether the user is at work with the mouse or the keys.
    pub is_handled: bool,
}

impl Wishes {
    /// For a plain picture, under the user's hand if `ui` has had any input.
    pub fn new(ui: &egui::Ui, aims: Aims, is_stale: bool) -> Self {
        Self {
            aims,
            least_quality: Quality::Low,
            exposure: None,
            contours: None,
            texture_units: None,
            is_posed: false,
            is_stale,
            is_handled: ui.input(|input| input.pointer.any_down() || !input.events.is_empty()),
        }
    }
}

pub struct Viewport {
    state: RenderState,
    pub gpu: Gpu,
    renderer: Renderer,
    texture: TextureId,
    governor: Governor,
    meter: Meter,
    /// That of the last frame.
    level: Level,
    /// Frames in a row that were short of ground under a camera at rest. One that moves is always short of some.
    loading_frames: u32,
    /// Frames since one lacked a pipeline.
    compiled_frames: u32,
    /// Frames for which a change of quality has been put off.
    warning_frames: u32,
    /// What the last frame was of.
    shown: Option<(Camera, f64, tidewater_scene::Sky, Option<f64>, Quality, egui::Vec2)>,
    settling: u32,
    disturbed: Instant,
    is_sharp: bool,
    /// When the window's frame began, and how long it had waited for the cap.
    began: Instant,
    waited: Duration,
    /// Whether the picture has been drawn in it.
    has_drawn: bool,
    /// The seconds that it should last, if it shows how the governor's level does.
    budget: Option<f64>,
}

impl Viewport {
    pub fn new(Screen { state, gpu }: &Screen) -> Self {
        let gpu = gpu.clone();
        let level =
            Level { quality: gpu.suggested_quality(), scale: if gpu.is_software() { 0.5 } else { 1.0 } };
        let renderer = Renderer::new(&gpu, Options::new([16, 16], Quality::Low).for_a_window(&gpu));
        let texture = state.renderer.write().register_native_texture(
            &state.device,
            renderer.picture(),
            FilterMode::Linear,
        );
        Self {
            state: state.clone(),
            governor: Governor::new(level),
            meter: Meter::default(),
            level,
            gpu,
            renderer,
            texture,
            loading_frames: 0,
            compiled_frames: 0,
            warning_frames: 0,
            shown: None,
            settling: 0,
            disturbed: Instant::now(),
            is_sharp: false,
            began: Instant::now(),
            waited: Duration::ZERO,
            has_drawn: false,
            budget: None,
        }
    }

    /// Begins a frame of the window: waits for the `cap` on frames a second, and takes in what the last frame cost.
    pub fn pace(&mut self, cap: Option<u32>, frame: &eframe::Frame) {
        let busy = f64::from(frame.info().cpu_usage.unwrap_or(0.0)) - self.waited.as_secs_f64();
        let least = cap.map_or(Duration::ZERO, |cap| Duration::from_secs(1) / cap);
        let ready = Instant::now();
        std::thread::sleep(least.saturating_sub(ready - self.began));
        let before = std::mem::replace(&mut self.began, Instant::now());
        self.waited = self.began - ready;
        // Only a frame that draws is followed at once.
        if std::mem::take(&mut self.has_drawn) {
            let lap =
                Lap { interval: (self.began - before).as_secs_f64(), processor: busy.max(0.0), device: None };
            let timed = self.renderer.take_device_time();
            let lap = self.meter.note(lap, self.renderer.stats(), timed);
            self.budget.take().into_iter().for_each(|budget| self.governor.note(lap, budget));
        }
    }

    /// The level that a moving picture is drawn at.
    pub fn level(&self) -> Level {
        self.governor.level()
    }

    /// The same, or that of a picture that stands still and is sharp.
    pub fn shown_level(&self) -> Level {
        if self.is_sharp && self.settling == 0 { self.level } else { self.level() }
    }

    /// Whether there is no coarser one to go down to.
    pub fn is_coarsest(&self) -> bool {
        self.governor.is_lowest()
    }

    /// Gives the scene as a shape that fills `rect`. A picture that has converged is not drawn again.
    pub fn show(
        &mut self,
        context: &egui::Context,
        rect: Rect,
        scene: &Scene,
        camera: &Camera,
        wishes: &Wishes,
    ) -> Result<egui::Shape, GpuError> {
        self.gpu.check()?;
        let pixels = rect.size() * context.pixels_per_point();
        self.governor.offer(self.ladder(wishes, pixels));
        let (moving, budget) =
            (self.governor.level(), f64::from(wishes.aims.rate(self.gpu.is_software())).recip());
        let now = Some((*camera, scene.time, scene.sky, wishes.exposure, moving.quality, pixels));
        let is_camera_still = self.shown.is_some_and(|(before, ..)| before == *camera);
        let is_changed = std::mem::replace(&mut self.shown, now) != now
            || wishes.is_stale
            || wishes.contours != self.renderer.options().contours;
        if is_changed || wishes.is_handled {
            self.disturbed = Instant::now();
        }
        self.settling = if is_changed { SETTLING + 1 } else { self.settling.saturating_sub(1) };
        let coarse = if wishes.is_posed { 1.0 } else { moving.scale };
        let is_moving = self.settling > 0 || self.renderer.is_loading() && !self.is_sharp;
        let rest = if coarse < 1.0 { REST.saturating_sub(self.disturbed.elapsed()) } else { Duration::ZERO };

        // In software the next frames will take seconds, so the interface is first given two in which to say why.
        if self.gpu.is_software() && moving.quality != self.level.quality && self.warning_frames < 2 {
            (self.warning_frames, self.compiled_frames, self.settling) =
                (self.warning_frames + 1, 0, SETTLING + 1);
            context.request_repaint();
        } else if self.gpu.is_software() && self.renderer.refit(scene) {
            self.settling = SETTLING + 1;
            context.request_repaint_after(Duration::from_millis(15));
        } else if is_moving || rest.is_zero() && !self.is_finished() {
            (self.is_sharp, self.warning_frames) = (!is_moving || coarse == 1.0, 0);
            self.adopt(Level { scale: if is_moving { coarse } else { 1.0 }, ..moving }, pixels, wishes);
            self.renderer.draw(scene, camera);
            let is_typical = is_changed && !wishes.is_posed && !self.renderer.is_compiling();
            (self.has_drawn, self.budget) = (true, is_typical.then_some(budget));
            let run = |count: u32, goes_on: bool| if goes_on { count.saturating_add(1) } else { 0 };
            self.loading_frames = run(self.loading_frames, is_camera_still && self.renderer.is_loading());
            self.compiled_frames = run(self.compiled_frames, !self.renderer.is_compiling());
            context.request_repaint();
        } else if !self.is_finished() {
            context.request_repaint_after(rest);
        }
        if wishes.aims.shows_figures {
            self.show_figures(context, rect, wishes.aims, budget);
        }
        Ok(egui::Shape::image(
            self.texture,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        ))
    }

    /// Whether the picture is as good as it will get.
    pub fn is_finished(&self) -> bool {
        self.is_sharp && self.settling == 0 && self.renderer.frames_to_converge() == 0
    }

    /// What the picture is waiting for, if the user may notice.
    pub fn delay(&self) -> Option<&'static str> {
        // A software driver does most of its compiling in the frames that first use a pipeline.
        let is_compiling = self.compiled_frames < 3 && !self.is_finished();
        is_compiling
            .then_some("Compiling shaders…")
            .or((self.loading_frames > 6).then_some("Shaping the ground…"))
    }

    /// What a material may ask for, and what the device has refused.
    pub fn device(&self) -> (tidewater_material::Capabilities, &[String]) {
        (self.gpu.capabilities(&self.renderer.options()), self.renderer.faults())
    }

    /// Takes from `options` how water is to be reflected.
    pub fn reflect_as(&mut self, options: &Options) {
        let Options { water_planes, water_force_expensive, water_force_entities, .. } = *options;
        let old = self.renderer.options();
        let new = Options { water_planes, water_force_expensive, water_force_entities, ..old };
        if new != old {
            self.renderer.set_options(new);
            self.shown = None;
        }
    }

    /// What the last frame showed.
    pub fn water_in_sight(&self) -> Vec<VisibleWater> {
        self.renderer.water_in_sight()
    }

    pub fn photograph(&self) -> Result<image::RgbImage, GpuError> {
        let ([width, height], pixels) = (self.renderer.options().size, self.renderer.read_srgb()?);
        Ok(image::RgbImage::from_raw(width, height, pixels.into_flattened())
            .expect("it has the renderer's size"))
    }

    /// The levels that the user allows.
    fn ladder(&self, Wishes { aims, least_quality, .. }: &Wishes, pixels: egui::Vec2) -> Vec<Level> {
        // A software driver would stall to compile each quality, and holds its targets in the program's memory.
        let most = if self.gpu.is_software() { *least_quality } else { Quality::High };
        let qualities = aims.quality.map_or(*least_quality..=most, |fixed| fixed..=fixed);
        let rows = pixels.y
            * self.options_for(Level { quality: *qualities.start(), scale: 1.0 }, pixels).shaded_share();
        Level::ladder(qualities, if aims.coarsens { FEWEST_ROWS / rows } else { 1.0 })
    }

    fn show_figures(&mut self, context: &egui::Context, rect: Rect, aims: Aims, budget: f64) {
        let level = format!("{}{}", if aims.quality.is_none() { "auto: " } else { "" }, self.level.words());
        let caption =
            Caption { level, budget, is_at_rest: !self.has_drawn, has_timestamps: self.gpu.has_timestamps() };
        self.meter.weigh(&self.gpu, context);
        self.meter.show(context, rect, &caption);
    }

    fn adopt(&mut self, level: Level, pixels: egui::Vec2, wishes: &Wishes) {
        if std::mem::replace(&mut self.level, level) != level {
            self.governor.interrupt();
        }
        let old = self.renderer.options();
        self.renderer.set_options(Options {
            exposure: wishes.exposure.map(|ev100| ev100 as f32),
            contours: wishes.contours,
            max_texture_units: wishes.texture_units,
            ..self.options_for(level, pixels)
        });
        if self.renderer.options().size != old.size {
            let (device, picture) = (&self.state.device, self.renderer.picture());
            self.state.renderer.write().update_egui_texture_from_wgpu_texture(
                device,
                picture,
                FilterMode::Linear,
                self.texture,
            );
        }
    }

    fn options_for(&self, Level { quality, scale }: Level, pixels: egui::Vec2) -> Options {
        let sized = |share: f32| {
            [pixels.x, pixels.y].map(|side| ((share * side).round() as u32).clamp(1, self.gpu.largest_side()))
        };
        let sharp = Options { size: sized(1.0), quality, shaded_share: None, ..self.renderer.options() };
        if scale == 1.0 {
            return sharp;
        }
        let wanted = scale * sharp.shaded_share();
        let share = wanted.max(LEAST_SHARES[usize::from(self.gpu.is_software())]);
        Options { size: sized(wanted / share), shaded_share: Some(share), ..sharp }
    }
}
