//! The views from a lamp: one for a narrow spot, and otherwise those faces of a cube that its light crosses.

use glam::{Affine3A, DMat4, DVec3, DVec4, Vec2, Vec3, Vec4};

use super::lamp::Lamp;
use crate::frame::View;

/// The widest filter, in radians. It equals `WIDEST_FILTER` in `casters.wgsl`.
const WIDEST_FILTER: f32 = 0.075;
/// Half the widest cone that one map holds, in radians.
const WIDEST_SPOT: f32 = 0.9;

/// A rectangle of a face, which runs from -1 to 1 to the right and up.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub low: Vec2,
    pub high: Vec2,
}

impl Window {
    pub(super) const WHOLE: Self = Self { low: Vec2::NEG_ONE, high: Vec2::ONE };

    /// The part of a face `side` texels wide that a box may touch, with a texel to spare.
    pub(super) fn round(shape: Affine3A, face: &View, side: u32) -> Option<Self> {
        let corners: [Vec4; 8] = std::array::from_fn(|corner| {
            let unit = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            face.uniform.clip_from_world * shape.transform_point3(unit).extend(1.0)
        });
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for (index, corner) in corners.iter().enumerate().filter(|(_, corner)| corner.w >= corner.z) {
            // The far end of each of its edges, or where that enters the lantern.
            for other in [0, 1, 2, 4].map(|bit| corners[index ^ bit]) {
                let share =
                    if other.w < other.z { (corner.w - corner.z) / (corner.w - other.w) } else { 1.0 };
                let end = corner.lerp(other, share);
                let point = Vec2::new(end.x, end.y) / end.w.max(corner.z);
                (low, high) = (low.min(point), high.max(point));
            }
        }
        let spare = 2.0 / side as f32;
        let (low, high) = ((low - spare).max(Vec2::NEG_ONE), (high + spare).min(Vec2::ONE));
        (low + spare).cmplt(high).all().then_some(Self { low, high })
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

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

    /// The view through a face from `place`, which sees only what is in `window` and within `reach`. Depth is
    /// the lantern's radius over the distance ahead, so that nothing inside the lantern is drawn.
    pub(super) fn view(&self, face: usize, window: Window, place: DVec3, reach: f32) -> View {
        let (axes, spread) = (self.axes_of(face), f64::from(self.spread));
        let [right, up, ahead] = axes.map(|axis| axis.extend(-axis.dot(place)));
        let clip = |Window { low, high }: Window, depth: DVec4| {
            let (middle, half) = (low.midpoint(high).as_dvec2(), (high - low).as_dvec2() / 2.0);
            let (x, y) =
                ((right / spread - ahead * middle.x) / half.x, (up / spread - ahead * middle.y) / half.y);
            DMat4::from_cols(x, y, depth, ahead).transpose()
        };
        let far = f64::from(reach).max(2.0 * self.near);
        let culling = clip(window, (DVec4::W * far - ahead) * self.near / (far - self.near));
        let mut view = View::new(culling, axes, Some(1.0));
        view.uniform.clip_from_world = clip(Window::WHOLE, DVec4::W * self.near).as_mat4();
        // No ray through the face falls more gently than the highest of its corners.
        let highest = axes[2].z + (axes[0].z.abs() + axes[1].z.abs()) * spread;
        view.dip = -highest / (1.0 + 2.0 * spread * spread).sqrt();
        view
    }
}
