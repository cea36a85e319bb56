//! Drawing on top of the picture, at places in the layout.

use eframe::egui::{self, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};
use glam::DVec3;
use tidewater_scene::Camera;

use super::theme;

/// The picture's part of the window, and the camera that it was drawn from.
pub struct Overlay {
    pub painter: Painter,
    pub rect: Rect,
    pub camera: Camera,
}

impl Overlay {
    pub fn new(ui: &egui::Ui, rect: Rect, camera: Camera) -> Self {
        Self { painter: ui.painter_at(rect), rect, camera }
    }

    /// Where a point is in the window, unless it is behind the camera.
    pub fn place(&self, position: DVec3) -> Option<Pos2> {
        let point = self.camera.project(position, self.rect.aspect_ratio().into())?;
        Some(self.rect.lerp_inside(vec2(point.x as f32, point.y as f32)))
    }

    /// How large a metre looks at a point.
    pub fn points_per_metre(&self, position: DVec3) -> f32 {
        self.rect.height()
            / (2.0 * self.camera.half_extent(1.0).y * self.camera.eye.distance(position)) as f32
    }

    /// Text on a plate to the right of a mark of this radius, or to its left at the edge of the picture.
    pub fn label(&self, mark: Pos2, radius: f32, text: String, plate: Color32) {
        let text = self.painter.layout_no_wrap(text, FontId::proportional(13.0), theme::TEXT);
        let size = text.size() + Vec2::splat(10.0);
        let offset = vec2(radius + 4.0 + size.x / 2.0, 0.0);
        let fits = mark.x + offset.x + size.x / 2.0 < self.rect.right();
        let place = Rect::from_center_size(if fits { mark + offset } else { mark - offset }, size);
        self.painter.rect_filled(place, 4, plate.gamma_multiply(0.9));
        self.painter.galley(place.shrink(5.0).min, text, theme::TEXT);
    }
}
