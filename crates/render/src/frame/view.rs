//! A view: one place from which the scene is culled and drawn.

use glam::{Affine3A, DMat4, DVec2, DVec3, DVec4, Mat4, Vec2, Vec2Swizzles, Vec3, Vec4, Vec4Swizzles};
use tidewater_scene::{Camera, Prelit, Zone};

use crate::{
    device::{Bindings, Bound, Gpu},
    draw::{PartChoice, Target, bits},
    ground::Thrift,
    shaders::uniform,
    shadow::{Block, PAGES, Pages},
};

/// The nearest distance drawn, in metres. It equals `NEAR` in `frame.wgsl`.
pub(crate) const NEAR: f64 = 0.05;

uniform! {
    struct ViewUniform as "View" {
        clip_from_world: Mat4,
        right: Vec4,
        up: Vec4,
        card_retreat: Vec4,
    }
}

/// What a shadow view draws. The ground is kept apart, since its shadows never fade.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Casters {
    Ground,
    Objects,
    All,
}

/// How much of something a view holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlap {
    Outside,
    /// Or perhaps none, near a corner of the view.
    Partly,
    Inside,
}

/// The camera's view, a mirrored one, a face of a cubemap or a shadow map's. Its positions are metres from the camera.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub uniform: ViewUniform,
    /// Each row is a unit normal that points inward and its offset, so that a product is four distances. They are
    /// left, right, bottom and top, and then the two ends twice over.
    planes: [Mat4; 2],
    /// For a view with parallel rays, the only parts of it that are wanted.
    pages: Option<Pages>,
    /// A plane, and how far from it the camera may be. It stands in for the camera when parts are chosen.
    datum: Option<(Vec4, f32)>,
    /// For a shadow view, the most pixels per metre that its texels can show.
    pub shadow_detail: Option<f32>,
    /// A shadow view leaves out ground that is nowhere steeper than this, as fall over run.
    pub dip: f64,
    /// For a view of the ground from the sun, what else it does without.
    pub thrift: Option<Thrift>,
    pub casters: Casters,
    /// For a view that is not a shadow's, whether it is the camera's.
    pub target: Target,
    pub parts: PartChoice,
    /// Where a perspective is seen from, for the choice of parts.
    pub eye: Vec3,
    /// Whether it draws what stands still, the props among that, and things that move.
    pub has_standing: bool,
    pub has_props: bool,
    pub has_movers: bool,
    pub has_backdrop: bool,
    /// Whether it is from so far from the camera that it may see any cell.
    pub has_all_cells: bool,
    /// Whether it leaves out what the hills hide from the camera.
    pub skips_hidden: bool,
}

impl View {
    /// The camera's view, with the picture shifted by `jitter` in texture coordinates.
    pub(crate) fn camera(camera: &Camera, aspect: f64, jitter: DVec2) -> Self {
        Self::new(clip_from_world(camera, aspect, jitter), camera.axes(), None)
    }

    /// `axes` are right, up and ahead.
    pub(crate) fn new(clip_from_world: DMat4, axes: [DVec3; 3], shadow_detail: Option<f32>) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        // An infinite view's far plane has no normal, and passes everything.
        let unit = |plane: DVec4| (plane / plane.truncate().length().max(1e-12)).as_vec4();
        let rows = |planes: [DVec4; 4]| {
            let [a, b, c, d] = planes.map(unit);
            Mat4::from_cols(a, b, c, d).transpose()
        };
        let [right, up, ahead] = axes.map(|axis| axis.as_vec3().extend(0.0));
        // The light sees other cards than the camera does. Unless they step back, each cuts across its twin
        // and shades half of it.
        let card_retreat = if shadow_detail.is_some() { ahead * 0.6 } else { Vec4::ZERO };
        let uniform = ViewUniform { clip_from_world: clip_from_world.as_mat4(), right, up, card_retreat };
        Self {
            uniform,
            planes: [rows([w + x, w - x, w + y, w - y]), rows([w - z, z, w - z, z])],
            pages: None,
            datum: None,
            shadow_detail,
            casters: Casters::All,
            target: Target::Aside,
            parts: PartChoice::Stepped,
            eye: Vec3::ZERO,
            has_standing: true,
            has_props: true,
            has_movers: true,
            has_backdrop: true,
            has_all_cells: false,
            skips_hidden: false,
            dip: f64::NEG_INFINITY,
            thrift: None,
        }
    }

    /// Narrows a view with parallel rays to what touches some of its pages.
    pub(crate) fn only(self, pages: Pages) -> Self {
        Self { pages: Some(pages), ..self }
    }

    /// Narrows it to what moves, or to what does not.
    pub(crate) fn of_movers(self, has_movers: bool) -> Self {
        Self { has_movers, has_standing: !has_movers, ..self }
    }

    /// Chooses parts by their distance from a plane that is within `slack` of the camera, so that the camera
    /// can move without changing them.
    pub(crate) fn detailed_from(self, plane: Vec4, slack: f32) -> Self {
        Self { datum: Some((plane, slack)), ..self }
    }

    /// The least distance of a sphere, for the choice of its parts.
    pub(crate) fn remoteness(&self, centre: Vec3, radius: f32) -> f32 {
        let from_datum = |(plane, slack): (Vec4, f32)| plane.dot(centre.extend(1.0)).abs() - slack;
        (self.datum.map_or_else(|| centre.distance(self.eye), from_datum) - radius).max(0.0)
    }

    /// Whether it draws what is in a zone.
    pub(crate) fn draws(&self, zone: Zone, prelit: Option<&Prelit>) -> bool {
        match zone {
            _ if self.shadow_detail.is_some() => zone != Zone::Backdrop,
            Zone::Shade => false,
            Zone::Backdrop if !self.has_backdrop => false,
            _ => self.has_all_cells || prelit.is_none_or(|prelit| prelit.shows(zone)),
        }
    }

    #[inline]
    pub(crate) fn sees_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.sees(centre, |_| Vec4::splat(radius))
    }

    /// A bit for each of up to 32 spheres that it sees. They are centres from an origin, and radii, and lie in a box.
    pub(crate) fn sees_spheres(&self, origin: Vec3, spheres: &[Vec4], [centre, half_size]: [Vec3; 2]) -> u32 {
        // Only a plane that cuts the box can leave one out.
        let cutting = self.cutting(centre, half_size);
        let mut seen = u32::MAX >> (u32::BITS as usize - spheres.len());
        // Four at a time, and with no branch, since along the edge of a view it would be a toss of a coin.
        let (fours, rest) = spheres.as_chunks();
        for plane in bits(cutting).map(|bit| self.planes[bit / 4].row(bit % 4)) {
            let (normal, offset) = (plane.with_w(1.0), plane.dot(origin.extend(1.0)));
            for (first, four) in (0..).step_by(4).zip(fours) {
                let [a, b, c, d] = four.map(|sphere| sphere * normal);
                let terms = Mat4::from_cols(a, b, c, d).transpose();
                let within = (terms.x_axis + terms.y_axis) + (terms.z_axis + terms.w_axis);
                seen &= !(within.cmplt(Vec4::splat(-offset)).bitmask() << first);
            }
            for (bit, sphere) in (4 * fours.len()..).zip(rest) {
                seen &= !(u32::from(sphere.dot(normal) < -offset) << bit);
            }
        }
        let Some(pages) = &self.pages else { return seen };
        let (sides, per_metre) = (&self.planes[0], self.pages_per_metre().xyxy());
        for (bit, sphere) in bits(seen).map(|bit| (bit, spheres[bit])) {
            let reach = sphere.wwww() * Vec4::new(-1.0, -1.0, 1.0, 1.0);
            let corners = ((sides * (origin + sphere.truncate()).extend(1.0)).xwxw() + reach) * per_metre;
            seen &= !(u32::from(!pages.meets_rectangle(corners)) << bit);
        }
        seen
    }

    pub(crate) fn sees_box(&self, low: Vec3, high: Vec3) -> bool {
        self.overlap(low.midpoint(high), (high - low) / 2.0) != Overlap::Outside
    }

    /// How much it holds of a box.
    #[inline]
    pub(crate) fn overlap(&self, centre: Vec3, half_size: Vec3) -> Overlap {
        let extent = |planes: &Mat4| planes.abs() * half_size.extend(0.0);
        if !self.sees(centre, extent) {
            Overlap::Outside
        } else if self.cutting(centre, half_size) == 0
            && self.pages.as_ref().is_none_or(|pages| pages.holds(self.block(centre, extent)))
        {
            Overlap::Inside
        } else {
            Overlap::Partly
        }
    }

    /// A bit for each of the four sides and the two ends that a box is not wholly within.
    #[inline]
    fn cutting(&self, centre: Vec3, half_size: Vec3) -> u32 {
        let within = |planes: &Mat4| {
            (planes * centre.extend(1.0)).cmpge(planes.abs() * half_size.extend(0.0)).bitmask()
        };
        !(within(&self.planes[0]) | within(&self.planes[1]) << 4) & 0b11_1111
    }

    /// A shape is what a transform makes of the cube from -1 to 1.
    pub(crate) fn sees_shape(&self, shape: Affine3A) -> bool {
        self.sees(shape.translation.into(), extent_of(shape))
    }

    /// The pages that a shape touches, in a view with parallel rays.
    #[inline]
    pub(crate) fn pages_under(&self, shape: Affine3A) -> Block {
        self.block(shape.translation.into(), extent_of(shape))
    }

    /// `extent` is how far the thing reaches from its centre towards each of four planes.
    #[inline]
    fn sees(&self, centre: Vec3, extent: impl Fn(&Mat4) -> Vec4) -> bool {
        self.planes.iter().all(|planes| (planes * centre.extend(1.0)).cmpge(-extent(planes)).all())
            && self.pages.as_ref().is_none_or(|pages| pages.meets(self.block(centre, extent)))
    }

    #[inline]
    fn block(&self, centre: Vec3, extent: impl Fn(&Mat4) -> Vec4) -> Block {
        let sides = &self.planes[0];
        let per_metre = self.pages_per_metre();
        let (middle, half) = ((sides * centre.extend(1.0)).xw(), extent(sides).xw());
        Block::under((middle - half) * per_metre, (middle + half) * per_metre)
    }

    #[inline]
    fn pages_per_metre(&self) -> Vec2 {
        let offsets = self.planes[0].w_axis;
        Vec2::splat(PAGES as f32) / (offsets.xw() + offsets.yz())
    }
}

#[inline]
fn extent_of(shape: Affine3A) -> impl Fn(&Mat4) -> Vec4 {
    let axes = [shape.x_axis, shape.y_axis, shape.z_axis];
    move |planes| {
        axes.iter()
            .map(|axis| (planes.x_axis * axis.x + planes.y_axis * axis.y + planes.z_axis * axis.z).abs())
            .sum()
    }
}

/// A perspective with reversed, infinite depth.
pub(crate) fn clip_from_world(camera: &Camera, aspect: f64, jitter: DVec2) -> DMat4 {
    let [right, up, ahead] = camera.axes();
    let half = camera.half_extent(aspect);
    let x = right / half.x + ahead * 2.0 * jitter.x;
    let y = up / half.y - ahead * 2.0 * jitter.y;
    DMat4::from_cols(x.extend(0.0), y.extend(0.0), DVec4::W * NEAR, ahead.extend(0.0)).transpose()
}

/// Bind group 0 of every shader: a view, and the frame.
pub(crate) struct ViewBinding {
    pub buffer: wgpu::Buffer,
    pub bound: Bound,
}

impl ViewBinding {
    pub(crate) fn new(gpu: &Gpu, frame: &wgpu::Buffer) -> Self {
        let buffer = gpu.buffer("view", size_of::<ViewUniform>(), wgpu::BufferUsages::UNIFORM);
        let bound = Bindings::default().uniform(&buffer).uniform(frame).bind(gpu, "view");
        Self { buffer, bound }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_right_angle_view_culls_at_forty_five_degrees() {
        let view = View::camera(&Camera { eye: DVec3::ZERO, at: DVec3::Y, fov: 90.0 }, 1.0, DVec2::ZERO);
        // This point is 1 / sqrt(2) outside the right-hand plane.
        let outside = Vec3::new(11.0, 10.0, 0.0);
        assert!(view.sees_sphere(outside, 0.72) && !view.sees_sphere(outside, 0.70));
        assert!(view.sees_sphere(Vec3::Y * 1e7, 1.0) && !view.sees_sphere(-Vec3::Y * 2.0, 1.0));
        assert!(view.sees_box(outside - 0.6, outside + 0.6) && !view.sees_box(outside - 0.4, outside + 0.4));
        let inside = Vec3::new(9.0, 10.0, 0.0);
        assert_eq!(
            [0.4, 0.6].map(|half| view.overlap(inside, Vec3::splat(half))),
            [Overlap::Inside, Overlap::Partly]
        );
    }
}
