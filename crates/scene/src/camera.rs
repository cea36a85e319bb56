//! The viewpoint.

use glam::{DMat3, DVec2, DVec3};
use tidewater_land::Station;

/// A perspective camera that keeps the horizon level.
///
/// Its methods take up to be z. That holds near the layout, and anywhere on the planet once it is
/// [levelled](Self::levelled).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is: east, north and up in metres.
    pub eye: DVec3,
    /// A point in the middle of the picture.
    pub at: DVec3,
    /// From the bottom of the picture to the top, in degrees.
    pub fov: f64,
}

impl Camera {
    /// The same view in the level frame of the station under it, with its eye at its place in the plan and its height.
    #[must_use]
    pub fn levelled(&self, station: &Station) -> Self {
        if station.layout_from_local == DMat3::IDENTITY && station.at == self.eye {
            return *self;
        }
        Self {
            eye: station.at,
            at: station.at + station.layout_from_local.transpose() * (self.at - self.eye),
            ..*self
        }
    }

    /// Unit vectors to the right, up and ahead. Looking straight down, north is up.
    pub fn axes(&self) -> [DVec3; 3] {
        let ahead = (self.at - self.eye).normalize_or(DVec3::Y);
        let right = ahead.cross(DVec3::Z).normalize_or(DVec3::X);
        [right, right.cross(ahead), ahead]
    }

    /// Half the picture's width and height, one metre ahead. `aspect` is width over height.
    pub fn half_extent(&self, aspect: f64) -> DVec2 {
        DVec2::new(aspect, 1.0) * (self.fov.to_radians() / 2.0).tan()
    }

    /// The unit direction through a point of the picture, which runs from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, point: DVec2, aspect: f64) -> DVec3 {
        let [right, up, ahead] = self.axes();
        let offset = (point * 2.0 - 1.0) * self.half_extent(aspect);
        (ahead + right * offset.x - up * offset.y).normalize()
    }

    /// Where a position falls in the picture, as for [`Camera::ray`]. `None` behind the camera.
    pub fn project(&self, position: DVec3, aspect: f64) -> Option<DVec2> {
        let [right, up, ahead] = self.axes().map(|axis| axis.dot(position - self.eye));
        (ahead > 0.0).then(|| DVec2::new(right, -up) / ahead / self.half_extent(aspect) * 0.5 + 0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_right_angle_lens_sees_as_far_up_as_ahead() {
        let camera = Camera { eye: DVec3::ZERO, at: DVec3::Y, fov: 90.0 };
        let top_right = DVec3::new(20.0, 10.0, 10.0);
        assert!(camera.project(top_right, 2.0).unwrap().distance(DVec2::new(1.0, 0.0)) < 1e-12);
        assert!(camera.ray(DVec2::new(1.0, 0.0), 2.0).distance(top_right.normalize()) < 1e-12);
        assert_eq!(camera.project(-top_right, 2.0), None);
    }
}
