//! The views from a lamp: one for a narrow spot, and otherwise those faces of a cube that its light crosses.

use glam::{DMat4, DVec3, DVec4, Vec3};

use super::lamp::Lamp;
use crate::frame::View;

/// The widest filter, in radians. It equals `WIDEST_FILTER` in `casters.wgsl`.
const WIDEST_FILTER: f32 = 0.075;
/// Half the widest cone that one map holds, in radians.
const WIDEST_SPOT: f32 = 0.9;

pub(super) struct Faces {
    /// The lamp's right, up and ahead.
    axes: [DVec3; 3],
    half_angle: f32,
    near: f64,
    pub is_cube: bool,
    /// The tangent of half a face's angle. Its margin holds the widest filter, so no seam shows.
    pub spread: f32,
}

impl Faces {
    pub(super) fn of(lamp: &Lamp) -> Self {
        let ahead = lamp.axis.as_dvec3();
        let right = ahead.cross(DVec3::Z).normalize_or(DVec3::X);
        let half_angle = lamp.half_angle();
        let is_cube = half_angle > WIDEST_SPOT;
        // At a cube's corner a small turn moves a point along the face by the root of six times as much.
        let spread = if is_cube { 1.0 + 2.7 * WIDEST_FILTER } else { (half_angle + WIDEST_FILTER).tan() };
        Self {
            axes: [right, right.cross(ahead), ahead],
            half_angle,
            near: lamp.radius.into(),
            is_cube,
            spread,
        }
    }

    pub(super) fn right(&self) -> Vec3 {
        self.axes[0].as_vec3()
    }

    /// The faces that light leaves by. They look ahead, back, right, left, up and down.
    pub(super) fn lit(&self) -> impl Iterator<Item = usize> + use<> {
        let (is_cube, has_back) = (self.is_cube, self.half_angle > 125_f32.to_radians());
        (0..6).filter(move |face| *face == 0 || (is_cube && (*face != 1 || has_back)))
    }

    /// A face's right, up and ahead, as `casters.wgsl` has them.
    fn axes_of(&self, face: usize) -> [DVec3; 3] {
        let [right, up, ahead] = self.axes;
        let [x, y, z] = [[right, up, ahead], [up, ahead, right], [ahead, right, up]][face / 2];
        if face.is_multiple_of(2) { [x, y, z] } else { [-x, y, -z] }
    }

    /// The least and the greatest corner of a box round a face, for a lamp at the origin.
    pub(super) fn bounds(&self, face: usize, reach: f32) -> (Vec3, Vec3) {
        let [right, up, ahead] = self.axes_of(face).map(|axis| axis.as_vec3() * reach);
        let half = (right.abs() + up.abs()) * self.spread;
        ((ahead - half).min(Vec3::ZERO), (ahead + half).max(Vec3::ZERO))
    }

    /// The view through a face from `place`, of what is within `reach`. Depth is the lantern's radius over the
    /// distance ahead, so that nothing inside the lantern is drawn.
    pub(super) fn view(&self, face: usize, place: DVec3, reach: f64, detail: f32) -> View {
        let axes = self.axes_of(face);
        let [right, up, ahead] = axes.map(|axis| axis.extend(-axis.dot(place)));
        let spread = f64::from(self.spread);
        let clip = |depth: DVec4| DMat4::from_cols(right / spread, up / spread, depth, ahead).transpose();
        let far = reach.max(2.0 * self.near);
        let mut view =
            View::new(clip((DVec4::W * far - ahead) * self.near / (far - self.near)), axes, Some(detail));
        view.uniform.clip_from_world = clip(DVec4::W * self.near).as_mat4();
        // No ray through the face falls more gently than the highest of its corners.
        let highest = axes[2].z + (axes[0].z.abs() + axes[1].z.abs()) * spread;
        view.dip = -highest / (1.0 + 2.0 * spread * spread).sqrt();
        view
    }
}
