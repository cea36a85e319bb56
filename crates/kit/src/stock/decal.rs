//! Flat drawings laid on curved bodywork: panels, frames, seams and grilles.

use glam::{Vec2, Vec3};
use tidewater_scene::Mesh;

use super::{palette::VOID, spaced};
use crate::modelling::{Builder, Finish, outline, pierce};

/// Edges are cut this short so that they follow the bodywork to within a millimetre or two.
const LONGEST_EDGE: f32 = 0.42;

/// A surface: it takes a point of a drawing (right and up, as seen from outside) and a height above the
/// surface to a place on the vehicle.
#[derive(Clone, Copy)]
pub struct Skin<'a>(pub &'a dyn Fn(Vec2, f32) -> Vec3);

impl Skin<'_> {
    pub fn at(self, point: impl Into<Vec2>, lift: f32) -> Vec3 {
        self.0(point.into(), lift)
    }

    /// Fills a convex anticlockwise outline.
    pub fn patch(self, b: &mut Builder, shape: &[Vec2], lift: f32) {
        let edge = divided(shape, shape);
        let middle = shape.iter().sum::<Vec2>() / shape.len() as f32;
        let reach = shape.iter().map(|point| point.distance(middle)).fold(0.0, f32::max);
        let ring = |share: f32| edge.iter().map(|point| self.at(point.lerp(middle, share), lift)).collect();
        b.sheet(&spaced(0.0, 1.0, 2 + (reach / LONGEST_EDGE) as usize).map(ring).collect::<Vec<Vec<_>>>());
    }

    /// A rounded moulding just inside an anticlockwise outline.
    pub fn frame(self, b: &mut Builder, shape: &[Vec2], width: f32, height: f32) {
        self.rings(b, shape, &[(0.0, 0.0), (0.35 * width, height), (width, 0.4 * height)]);
    }

    /// A line just inside an anticlockwise outline, as round a door.
    pub fn seam(self, b: &mut Builder, shape: &[Vec2], width: f32) {
        self.rings(b, shape, &[(0.0, 0.007), (width, 0.007)]);
    }

    /// A framed opening between two corners, with `count` level slats that shed rain.
    pub fn louvres(self, b: &mut Builder, low: [f32; 2], high: [f32; 2], count: usize, paint: Finish) {
        self.opening(b, low, high, paint);
        let pitch = (high[1] - low[1] - 0.04) / count as f32;
        for z in (0..count).map(|slat| low[1] + 0.025 + pitch * slat as f32) {
            let row = |z: f32, lift: f32| [low[0] + 0.02, high[0] - 0.02].map(|x| self.at([x, z], lift));
            b.sheet(&[row(z, 0.024), row(z + 0.6 * pitch, 0.009)]);
        }
    }

    /// A framed opening between two corners, with `count` upright shutters.
    pub fn shutters(self, b: &mut Builder, low: [f32; 2], high: [f32; 2], count: usize, paint: Finish) {
        self.opening(b, low, high, paint);
        let pitch = (high[0] - low[0] - 0.04) / count as f32;
        for x in (0..count).map(|slat| low[0] + 0.03 + pitch * slat as f32) {
            let row = |z: f32| [self.at([x, z], 0.024), self.at([x + 0.55 * pitch, z], 0.012)];
            b.sheet(&spaced(low[1] + 0.02, high[1] - 0.02, 4).map(row).collect::<Vec<_>>());
        }
    }

    /// Cuts a convex outline and its mirror image in y out of a hull, to `depth` each side of the surface.
    pub fn pierce_both_sides(self, hull: &mut Mesh, shape: &[Vec2], depth: f32) {
        for side in [Vec3::ONE, Vec3::new(1.0, -1.0, 1.0)] {
            pierce(hull, &Vec::from_iter(shape.iter().map(|&point| self.at(point, 0.0) * side)), depth);
        }
    }

    fn opening(self, b: &mut Builder, low: [f32; 2], high: [f32; 2], paint: Finish) {
        let row = |z: f32| [low[0] + 0.01, high[0] - 0.01].map(|x| self.at([x, z], 0.006));
        b.finish(VOID).sheet(&spaced(low[1] + 0.01, high[1] - 0.01, 5).map(row).collect::<Vec<_>>());
        self.frame(b.finish(paint), &outline::rectangle(low, high), 0.04, 0.028);
    }

    fn rings(self, b: &mut Builder, shape: &[Vec2], insets_and_lifts: &[(f32, f32)]) {
        let ring = |&(inset, lift): &(f32, f32)| {
            divided(&outline::inset(shape, inset), shape).iter().map(|&point| self.at(point, lift)).collect()
        };
        b.sheet(&insets_and_lifts.iter().map(ring).collect::<Vec<Vec<_>>>());
    }
}

/// The upright plane `half_width` to the right of the centre line, for a [`Skin`].
pub fn right_side(half_width: f32) -> impl Fn(Vec2, f32) -> Vec3 {
    move |point, lift| Vec3::new(point.x, -half_width - lift, point.y)
}

/// The upright plane at `x` that faces forwards, for a [`Skin`].
pub fn front_face(x: f32) -> impl Fn(Vec2, f32) -> Vec3 {
    move |point, lift| Vec3::new(x + lift, point.x, point.y)
}

/// A rectangle with rounded corners.
pub fn pane(low: [f32; 2], high: [f32; 2], radius: f32) -> Vec<Vec2> {
    outline::rounded(&outline::rectangle(low, high), radius, 2)
}

/// A circle.
pub fn disc(centre: [f32; 2], radius: f32, sides: usize) -> Vec<Vec2> {
    outline::circle(radius, sides).iter().map(|&point| point + Vec2::from(centre)).collect()
}

/// The outline with its first point repeated, and each edge cut as often as the same edge of `like` needs.
fn divided(shape: &[Vec2], like: &[Vec2]) -> Vec<Vec2> {
    let edge = |from: usize| {
        let to = (from + 1) % shape.len();
        let pieces = 1 + (like[from].distance(like[to]) / LONGEST_EDGE) as usize;
        (0..pieces).map(move |piece| shape[from].lerp(shape[to], piece as f32 / pieces as f32))
    };
    (0..shape.len()).flat_map(edge).chain([shape[0]]).collect()
}
