//! Drawing on top of the picture, at places in the layout.

use eframe::egui::{self, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::{DQuat, DVec2, DVec3};
use tidewater_land::Ground;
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

    /// One that draws everything moved by some metres.
    pub fn shifted(&self, by: DVec3) -> Self {
        let camera = Camera { eye: self.camera.eye - by, at: self.camera.at - by, ..self.camera };
        Self { painter: self.painter.clone(), rect: self.rect, camera }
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

    /// A line through points, with a dark edge so that it shows on any ground.
    pub fn line(&self, points: impl IntoIterator<Item = DVec3>, width: f32, colour: Color32) {
        for run in self.runs(points) {
            self.painter
                .line(run.clone(), Stroke::new(width + 1.6, Color32::from_black_alpha(colour.a() / 3)));
            self.painter.line(run, Stroke::new(width, colour));
        }
    }

    /// The parts of a line that are in front of the camera.
    pub fn runs(&self, points: impl IntoIterator<Item = DVec3>) -> Vec<Vec<Pos2>> {
        const NEAREST: f64 = 0.5;
        let ahead = self.camera.axes()[2];
        let (mut runs, mut last) = (vec![Vec::new()], None::<(DVec3, f64)>);
        for point in points {
            let depth = (point - self.camera.eye).dot(ahead) - NEAREST;
            if let Some((before, was)) =
                last.replace((point, depth)).filter(|(_, was)| (*was > 0.0) != (depth > 0.0))
            {
                runs.extend((depth > 0.0).then(Vec::new));
                runs.last_mut()
                    .into_iter()
                    .for_each(|run| run.extend(self.place(before.lerp(point, was / (was - depth)))));
            }
            runs.last_mut().into_iter().for_each(|run| run.extend(self.place(point).filter(|_| depth > 0.0)));
        }
        runs.iter_mut().for_each(|run| run.dedup_by(|a, b| a.distance(*b) < 0.5));
        runs.retain(|run| run.len() > 1 && Rect::from_points(run).intersects(self.rect));
        runs
    }

    /// A line that lies on the ground.
    pub fn draped(&self, ground: &Ground, points: &[DVec2], width: f32, colour: Color32) {
        let total: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let fine = points.windows(2).flat_map(|pair| {
            let steps = (pair[0].distance(pair[1]) / (total / 120.0).max(3.0)).ceil().max(1.0);
            (1..=steps as u32).map(move |step| pair[0].lerp(pair[1], f64::from(step) / steps))
        });
        self.line(
            points.first().copied().into_iter().chain(fine).map(|at| at.extend(ground.height(at))),
            width,
            colour,
        );
    }

    /// A circle that lies on the ground.
    pub fn ring(&self, ground: &Ground, middle: DVec2, radius: f64, width: f32, colour: Color32) {
        let rim = (0..=64)
            .map(|step| middle + DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 64.0) * radius);
        self.line(rim.map(|at| at.extend(ground.height(at))), width, colour);
    }

    /// The edges of a box that is given in the frame of something at `origin`.
    pub fn cage(&self, origin: DVec3, rotation: DQuat, [low, high]: [DVec3; 2], colour: Color32) {
        let corner = |index: usize, z: f64| {
            let [x, y] = [[low.x, low.y], [high.x, low.y], [high.x, high.y], [low.x, high.y]][index % 4];
            origin + rotation * DVec3::new(x, y, z)
        };
        let floor: Option<Vec<Pos2>> = (0..4).map(|index| self.place(corner(index, low.z))).collect();
        self.painter.extend(
            floor.map(|floor| Shape::convex_polygon(floor, colour.gamma_multiply(0.22), Stroke::NONE)),
        );
        self.line((0..5).map(|index| corner(index, low.z)), 1.8, colour);
        self.line((0..5).map(|index| corner(index, high.z)), 1.0, colour.gamma_multiply(0.7));
        (0..4).for_each(|index| {
            self.line([low.z, high.z].map(|z| corner(index, z)), 1.0, colour.gamma_multiply(0.7))
        });
    }

    /// A spot of some radius in points.
    pub fn dot(&self, position: DVec3, radius: f32, colour: Color32) {
        self.painter.extend(self.place(position).map(|at| {
            egui::epaint::CircleShape {
                center: at,
                radius,
                fill: colour,
                stroke: Stroke::new(1.2, theme::DIAL),
            }
            .into()
        }));
    }

    /// A place for a plate, as near to `middle` as leaves it a `margin` from the picture's edges. One that is too large is
    /// centred.
    pub fn fitted(&self, middle: Pos2, size: Vec2, margin: f32) -> Rect {
        let (room, centre) = (self.rect.shrink2(size / 2.0 + Vec2::splat(margin)), self.rect.center());
        Rect::from_center_size(middle.clamp(room.min.min(centre), room.max.max(centre)), size)
    }

    /// Text on a plate to the right of a mark of this radius, or to its left at the edge of the picture.
    pub fn label(&self, mark: Pos2, radius: f32, text: String, plate: Color32) {
        let text = self.painter.layout(text, FontId::proportional(13.0), theme::TEXT, 300.0);
        let size = text.size() + Vec2::splat(10.0);
        let offset = vec2(radius + 4.0 + size.x / 2.0, 0.0);
        let fits = mark.x + offset.x + size.x / 2.0 < self.rect.right();
        let middle = if fits { mark + offset } else { mark - offset };
        let place = self.fitted(middle, size, 0.0);
        self.painter.rect_filled(place, 4, plate.gamma_multiply(0.9));
        self.painter.galley(place.shrink(5.0).min, text, theme::TEXT);
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    #[test]
    fn a_plate_keeps_within_the_picture_or_is_centred_if_it_is_too_large() {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(200.0, 100.0));
        let painter = Painter::new(egui::Context::default(), egui::LayerId::background(), rect);
        let overlay = Overlay { painter, rect, camera: Camera { eye: DVec3::ZERO, at: DVec3::Y, fov: 50.0 } };
        assert_eq!(overlay.fitted(pos2(195.0, 0.0), vec2(40.0, 20.0), 3.0).right_top(), pos2(197.0, 3.0));
        assert_eq!(overlay.fitted(pos2(195.0, 0.0), vec2(300.0, 20.0), 0.0).center(), pos2(100.0, 10.0));
    }
}
