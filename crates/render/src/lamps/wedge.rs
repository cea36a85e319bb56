//! A cone or a view as it looks from above.

use glam::{Vec2, Vec3};
use tidewater_scene::Camera;

/// The bearings in which something points. The default is all of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Wedge {
    middle: Vec2,
    /// The cosine and sine of half its angle.
    edge: Vec2,
}

impl Wedge {
    pub(super) fn of_cone(axis: Vec3, half_angle: f32) -> Self {
        let sine = half_angle.sin() / axis.truncate().length();
        if half_angle < std::f32::consts::FRAC_PI_2 && sine < 1.0 {
            Self { middle: axis.truncate().normalize(), edge: Vec2::new((1.0 - sine * sine).sqrt(), sine) }
        } else {
            Self::default()
        }
    }

    pub(super) fn of_view(camera: &Camera, aspect: f64) -> Self {
        let [right, _, ahead] = camera.axes().map(|axis| axis.as_vec3());
        // A little wider, for the jitter of a very small picture.
        let half = camera.half_extent(aspect).as_vec2() * 1.05;
        let least_ahead = ahead.truncate().length() - half.y * ahead.z.abs();
        if least_ahead > 0.0 {
            Self { middle: right.truncate().perp(), edge: Vec2::new(least_ahead, half.x).normalize() }
        } else {
            Self::default()
        }
    }

    /// Whether it may touch a circle whose centre is `offset` from its tip.
    pub(super) fn touches(&self, offset: Vec2, radius: f32) -> bool {
        self.middle.perp_dot(offset).abs() * self.edge.x - self.middle.dot(offset) * self.edge.y <= radius
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, DVec3};

    use super::*;

    #[test]
    fn a_view_holds_its_corners_at_any_pitch_and_not_what_is_behind() {
        for fall in [-3.0, -0.5, 0.0, 0.5, 1.5, 3.0] {
            let camera = Camera { eye: DVec3::ZERO, at: DVec3::new(0.6, 0.8, -fall), fov: 50.0 };
            let wedge = Wedge::of_view(&camera, 1.8);
            for corner in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
                assert!(wedge.touches(camera.ray(corner, 1.8).truncate().as_vec2(), 0.0));
            }
            assert_eq!(wedge.touches(Vec2::new(-6.0, -8.0), 1.0), fall.abs() > 2.0);
        }
    }
}
