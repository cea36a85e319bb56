//! The renderer's picture, shown as an egui texture.

use eframe::{
    egui::{self, Color32, Rect, TextureId, pos2},
    egui_wgpu::RenderState,
    wgpu::FilterMode,
};
use tidewater_material::Quality;
use tidewater_render::{Gpu, GpuError, Options, Renderer};
use tidewater_scene::{Camera, Scene};

pub struct Viewport {
    state: RenderState,
    gpu: Gpu,
    renderer: Renderer,
    texture: TextureId,
    pub quality: Quality,
    /// EV100, unless it is automatic.
    pub exposure: Option<f64>,
    /// Draws a quarter of the pixels while anything moves.
    pub half_resolution: bool,
    /// Frames in a row that were short of ground. A few are normal whenever the camera moves.
    loading_frames: u32,
    /// The camera and the clock of the last frame.
    shown: Option<(Camera, f64, tidewater_scene::Sky)>,
}

impl Viewport {
    pub fn new(state: &RenderState, quality: Option<Quality>) -> Self {
        let gpu = Gpu::new(state.device.clone(), state.queue.clone());
        let quality = quality.unwrap_or(gpu.suggested_quality());
        let renderer = Renderer::new(&gpu, Options { complete: false, ..Options::new([16, 16], quality) });
        let texture = state.renderer.write().register_native_texture(
            &state.device,
            renderer.picture(),
            FilterMode::Linear,
        );
        Self {
            state: state.clone(),
            half_resolution: gpu.is_software(),
            gpu,
            renderer,
            texture,
            quality,
            exposure: None,
            loading_frames: 0,
            shown: None,
        }
    }

    pub fn adapter(&self) -> String {
        self.gpu.name()
    }

    /// Makes the next call draw, for a change that is not of the camera, the clock or the sky.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Fills `rect` with the scene. A picture that has converged is not drawn again.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        rect: Rect,
        scene: &Scene,
        camera: &Camera,
        at_rest: bool,
    ) -> Result<(), GpuError> {
        self.gpu.check()?;
        let now = Some((*camera, scene.time, scene.sky));
        let changed = std::mem::replace(&mut self.shown, now) != now;
        let halved = self.half_resolution && (changed || !at_rest);
        let pixels = rect.size() * ui.pixels_per_point() * if halved { 0.5 } else { 1.0 };
        let size = [pixels.x, pixels.y].map(|side| (side.round() as u32).clamp(1, self.gpu.largest_side()));
        let old = self.renderer.options();
        let exposure = self.exposure.map(|ev100| ev100 as f32);
        self.renderer.set_options(Options { size, quality: self.quality, exposure, ..old });
        if (size, self.quality) != (old.size, old.quality) {
            let (device, picture) = (&self.state.device, self.renderer.picture());
            self.state.renderer.write().update_egui_texture_from_wgpu_texture(
                device,
                picture,
                FilterMode::Linear,
                self.texture,
            );
        }
        if changed || exposure != old.exposure || self.renderer.frames_to_converge() > 0 {
            self.renderer.draw(scene, camera);
            self.loading_frames = if self.renderer.is_loading() { self.loading_frames + 1 } else { 0 };
            ui.ctx().request_repaint();
        }
        ui.painter().image(
            self.texture,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if self.loading_frames > 6 {
            let (corner, font) =
                (rect.left_bottom() + egui::vec2(10.0, -8.0), egui::FontId::proportional(13.0));
            ui.painter().text(corner, egui::Align2::LEFT_BOTTOM, "Shaping the ground…", font, Color32::WHITE);
        }
        Ok(())
    }
}
