//! How much of the picture a level sheet covers, which ranks it for a plane and confines the work done for it.

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, Vec3};
use tidewater_land::Area;
use tidewater_scene::Sheet;

use crate::{
    device::Region,
    frame::{Sight, clip_from_world},
};

/// A sheet wider than this, in metres, is narrowed to the tiles of ground that dip under it.
const WIDE: f64 = 300.0;

/// A part of the picture, which runs from (0, 0) at the top left to (1, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cover {
    /// The corners of a rectangle round it.
    pub low: DVec2,
    pub high: DVec2,
    /// Its share of the picture.
    pub area: f64,
    /// None of it is nearer the camera than this many metres.
    pub distance: f64,
}

impl Cover {
    pub(super) const ALL: Self = Self { low: DVec2::ZERO, high: DVec2::ONE, area: 1.0, distance: 0.0 };

    /// What a sheet may cover at a height over which the camera stands.
    pub(super) fn of_sheet(sheet: &Sheet, height: f64, sight: &Sight) -> Option<Self> {
        // The sea goes wherever the camera does.
        let shift = if sheet.outline.is_some() || sight.vantage.is_home() {
            DVec2::ZERO
        } else {
            sight.vantage.foot()
        };
        let boxed = Self::of_box(sheet.bounds.map(|corner| corner + shift), height, sight)?;
        let Some(Area::Outline(corners)) = &sheet.outline else { return Some(boxed) };
        let own = Self::of_plan(corners, height, sight)?;
        let (low, high) = (own.low.max(boxed.low), own.high.min(boxed.high));
        low.cmplt(high).all().then_some(Self { low, high, area: own.area.min(boxed.area), ..boxed })
    }

    /// The same for water that fills a box in plan.
    pub(super) fn of_box([low, high]: [DVec2; 2], height: f64, sight: &Sight) -> Option<Self> {
        let part = |low: DVec2, high: DVec2, height: f64| {
            let [near, far] = [low, high].map(|at| (at.extend(height) - sight.camera.eye).as_vec3());
            let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
            let is_seen = low.cmplt(high).all() && sight.view.sees_box(near, far);
            let cover = is_seen.then(|| Self::of_plan(&corners, height, sight))??;
            Some(Self { distance: Vec3::ZERO.clamp(near, far).length().into(), ..cover })
        };
        let Some(globe) = sight.vantage.globe.filter(|_| (high - low).max_element() >= WIDE) else {
            // Seen from off the layout's plane, it has fallen away by as much as the layout has.
            return part(low, high, height + sight.camera.eye.z - sight.lens.eye.z);
        };
        let flooded = sight.ground.chosen().iter().filter(|tile| tile.bounds.heights[0] < height);
        let parts = flooded.filter_map(|tile| {
            let middle = tile.shape.translation.as_dvec3() + sight.camera.eye;
            let half = (tile.shape.matrix3.abs() * Vec3::ONE).as_dvec3();
            let (low, high) = ((middle - half).truncate().max(low), (middle + half).truncate().min(high));
            if sight.vantage.is_home() && globe.is_flat(low.abs().max(high.abs())) {
                return part(low, high, height);
            }
            // On the planet's curve, the water is somewhere from the foot of the tile's box to as high over its top.
            let top = middle.z + half.z + (height - tile.bounds.heights[1]).max(0.0);
            let [under, over] = [middle.z - half.z, top.min(height)].map(|height| part(low, high, height));
            under.into_iter().chain(over).reduce(|one, other| Self { area: one.area, ..one.with(other) })
        });
        parts.reduce(Self::with)
    }

    fn of_plan(corners: &[DVec2], height: f64, sight: &Sight) -> Option<Self> {
        let corners = corners.iter().map(|at| at.extend(height) - sight.camera.eye);
        Self::of_polygon(corners, clip_from_world(sight.camera, sight.aspect, DVec2::ZERO))
    }

    /// Sutherland and Hodgman's clipping, against the four sides of the view.
    fn of_polygon(corners: impl Iterator<Item = DVec3>, clip_from_world: DMat4) -> Option<Self> {
        let mut corners: Vec<DVec4> = corners.map(|at| clip_from_world * at.extend(1.0)).collect();
        let mut kept = Vec::with_capacity(corners.len() + 4);
        for side in [DVec4::X, -DVec4::X, DVec4::Y, -DVec4::Y].map(|axis| axis + DVec4::W) {
            for (from, to) in edges(&corners) {
                let (here, there) = (side.dot(from), side.dot(to));
                kept.extend((here >= 0.0).then_some(from));
                kept.extend(((here >= 0.0) != (there >= 0.0)).then(|| from.lerp(to, here / (here - there))));
            }
            corners.clear();
            corners.append(&mut kept);
        }
        let on_screen = |at: &DVec4| {
            (DVec2::new(at.x, -at.y) / at.w.max(1e-9) * 0.5 + 0.5).clamp(DVec2::ZERO, DVec2::ONE)
        };
        let points: Vec<DVec2> = corners.iter().map(on_screen).collect();
        let area = edges(&points).map(|(a, b)| a.perp_dot(b)).sum::<f64>().abs() / 2.0;
        let (low, high) =
            (points.iter().copied().reduce(DVec2::min)?, points.iter().copied().reduce(DVec2::max)?);
        (area > 1e-9).then_some(Self { low, high, area, distance: 0.0 })
    }

    /// Both parts, which are taken not to overlap.
    pub(super) fn with(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            area: self.area + other.area,
            distance: self.distance.min(other.distance),
        }
    }

    /// The same with a margin all round.
    pub(super) fn grown(self, margin: DVec2) -> Self {
        Self { low: (self.low - margin).max(DVec2::ZERO), high: (self.high + margin).min(DVec2::ONE), ..self }
    }

    /// The pixels that it touches in a picture of some size, and one more all round for the jitter.
    pub(super) fn region(self, size: UVec2) -> Region {
        let [low, high] =
            [(self.low * size.as_dvec2()).floor() - 1.0, (self.high * size.as_dvec2()).ceil() + 1.0];
        Region { low: low.as_uvec2().min(size), high: high.as_uvec2().min(size) }
    }
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

#[cfg(test)]
mod tests {
    use tidewater_scene::Camera;

    use super::*;

    #[test]
    fn a_square_is_cut_by_the_edge_of_the_picture() {
        // From 10 m up, a right-angle lens sees 20 m each way.
        let camera = Camera { eye: DVec3::ZERO, at: -DVec3::Z, fov: 90.0 };
        let cover = |west: f64| {
            let corners = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]];
            let corners = corners.into_iter().map(|[x, y]| DVec3::new(west + x, y - 5.0, -10.0));
            Cover::of_polygon(corners, clip_from_world(&camera, 1.0, DVec2::ZERO))
        };
        let half_in = cover(5.0).unwrap();
        assert!((half_in.area - 0.125).abs() < 1e-9 && half_in.low.distance(DVec2::new(0.75, 0.25)) < 1e-9);
        assert_eq!(cover(10.5), None);
    }
}
