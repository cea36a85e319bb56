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

use super::resolution::Resolution;

/// How long the mouse must rest before a slow adapter is given a sharp frame to draw.
const REST: Duration = Duration::from_millis(450);
/// The coarse frames that follow a change even while the mouse moves, for its noise to settle.
const SETTLING: u32 = 3;

/// How a frame is wanted.
pub struct Wishes {
    pub quality: Quality,
    /// EV100, unless it is automatic.
    pub exposure: Option<f64>,
    /// Metres between contour lines, if the ground is to have them.
    pub contours: Option<f32>,
    /// Pretends that the device has this few.
    pub texture_units: Option<usize>,
    pub may_coarsen: bool,
    /// Whether the scene has changed in a way that its camera, clock and sky do not show.
    pub is_stale: bool,
    /// Whether the user is at work with the mouse or the keys.
    pub is_handled: bool,
    /// How much of the time since the last frame was spent waiting for the cap.
    pub waited: Duration,
}

pub struct Viewport {
    state: RenderState,
    pub gpu: Gpu,
    renderer: Renderer,
    texture: TextureId,
    resolution: Resolution,
    /// Frames in a row that were short of ground. A few are normal whenever the camera moves.
    loading_frames: u32,
    /// What the last frame was of.
    shown: Option<(Camera, f64, tidewater_scene::Sky, Option<f64>, Quality, egui::Vec2)>,
    settling: u32,
    disturbed: Instant,
    /// When the last frame was begun, if it drew something that moved and so was followed at once.
    drawn: Option<Instant>,
    is_sharp: bool,
}

impl Viewport {
    pub fn new(state: &RenderState) -> Self {
        let gpu = Gpu::new(state.device.clone(), state.queue.clone());
        let renderer =
            Renderer::new(&gpu, Options { complete: false, ..Options::new([16, 16], Quality::Low) });
        let texture = state.renderer.write().register_native_texture(
            &state.device,
            renderer.picture(),
            FilterMode::Linear,
        );
        Self {
            state: state.clone(),
            resolution: Resolution::new(gpu.is_software()),
            gpu,
            renderer,
            texture,
            loading_frames: 0,
            shown: None,
            settling: 0,
            disturbed: Instant::now(),
            drawn: None,
            is_sharp: false,
        }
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
        if let Some(drawn) = self.drawn.take() {
            self.resolution.note(drawn.elapsed().saturating_sub(wishes.waited).as_secs_f64());
        }
        let pixels = rect.size() * context.pixels_per_point();
        let now = Some((*camera, scene.time, scene.sky, wishes.exposure, wishes.quality, pixels));
        let is_changed = std::mem::replace(&mut self.shown, now) != now
            || wishes.is_stale
            || wishes.contours != self.renderer.options().contours;
        if is_changed || wishes.is_handled {
            self.disturbed = Instant::now();
        }
        self.settling = if is_changed { SETTLING + 1 } else { self.settling.saturating_sub(1) };
        let coarse = if wishes.may_coarsen { self.resolution.share(pixels.y) } else { 1.0 };
        let is_moving = self.settling > 0 || self.renderer.is_loading() && !self.is_sharp;
        let rest = if coarse < 1.0 { REST.saturating_sub(self.disturbed.elapsed()) } else { Duration::ZERO };

        if self.gpu.is_software() && self.renderer.is_refitting(scene) {
            self.settling = SETTLING + 1;
            context.request_repaint_after(Duration::from_millis(15));
        } else if is_moving || rest.is_zero() && !self.is_finished() {
            self.is_sharp = !is_moving || coarse == 1.0;
            self.resize(pixels * if is_moving { coarse } else { 1.0 }, wishes);
            self.drawn = (is_changed && !self.renderer.is_loading()).then(Instant::now);
            self.renderer.draw(scene, camera);
            self.loading_frames = if self.renderer.is_loading() { self.loading_frames + 1 } else { 0 };
            context.request_repaint();
        } else if !self.is_finished() {
            context.request_repaint_after(rest);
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

    /// Whether it has been short of ground for long enough to say so.
    pub fn is_loading(&self) -> bool {
        self.loading_frames > 6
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

    /// What the last frame showed. It waits for that frame, so it is best asked before the next is begun.
    pub fn water_in_sight(&self) -> Vec<VisibleWater> {
        self.renderer.finish().map(|stats| stats.water).unwrap_or_default()
    }

    pub fn photograph(&self) -> Result<image::RgbImage, GpuError> {
        let ([width, height], pixels) = (self.renderer.options().size, self.renderer.read_srgb()?);
        Ok(image::RgbImage::from_raw(width, height, pixels.into_flattened())
            .expect("it has the renderer's size"))
    }

    fn resize(&mut self, pixels: egui::Vec2, wishes: &Wishes) {
        let size = [pixels.x, pixels.y].map(|side| (side.round() as u32).clamp(1, self.gpu.largest_side()));
        let (old, exposure) = (self.renderer.options(), wishes.exposure.map(|ev100| ev100 as f32));
        self.renderer.set_options(Options {
            size,
            quality: wishes.quality,
            exposure,
            contours: wishes.contours,
            max_texture_units: wishes.texture_units,
            ..old
        });
        if (size, wishes.quality) != (old.size, old.quality) {
            let (device, picture) = (&self.state.device, self.renderer.picture());
            self.state.renderer.write().update_egui_texture_from_wgpu_texture(
                device,
                picture,
                FilterMode::Linear,
                self.texture,
            );
        }
    }
}
