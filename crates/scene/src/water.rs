//! Bodies of water: level sheets, each of which may stand at another height in every frame.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};
use tidewater_land::Area;
use tidewater_material::Material;

use crate::Zone;

/// A body of water.
#[derive(Clone, Debug)]
pub struct Water {
    /// Its shape in plan. Ground that stands above the level hides it, so it may run on under the banks.
    pub sheet: Arc<Sheet>,
    /// A material built from a [`WaterLook`](tidewater_material::WaterLook).
    pub material: Arc<Material>,
    /// The height of its surface, in metres.
    pub level: f64,
    /// The height of the lowest point that it fills. A camera between here and the level is under water.
    pub bottom: f64,
    /// The height up to which its banks are still wet from a higher level. The waves add their own reach.
    pub wet_to: f64,
    /// Rings on its surface. The [`Ring::MOST`] that look largest from the camera are drawn.
    pub rings: Vec<Ring>,
    /// Where its cubemaps are drawn from. With `None` the renderer chooses, and with no places it mirrors black.
    pub cubemaps: Option<Arc<[DVec3]>>,
    /// The views that draw it.
    pub zone: Zone,
    /// Whether its true reflection holds [`Zone::Backdrop`].
    pub mirrors_backdrop: bool,
}

impl Water {
    /// Still water with no bottom, which has never stood higher.
    pub fn new(sheet: Sheet, material: Arc<Material>, level: f64) -> Self {
        Self {
            sheet: Arc::new(sheet),
            material,
            level,
            bottom: f64::MIN,
            wet_to: level,
            rings: Vec::new(),
            cubemaps: None,
            zone: Zone::Anywhere,
            mirrors_backdrop: false,
        }
    }

    /// The same water [turned](Sheet::placed), scaled by the length of the turn, and shifted.
    #[must_use]
    pub fn placed(&self, turn: DVec2, shift: DVec3) -> Self {
        let [level, bottom, wet_to] =
            [self.level, self.bottom, self.wet_to].map(|it| it * turn.length() + shift.z);
        Self {
            sheet: Arc::new(self.sheet.placed(turn, shift.truncate())),
            level,
            bottom,
            wet_to,
            ..self.clone()
        }
    }
}

/// Sheets and materials are equal only if they are shared.
impl PartialEq for Water {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sheet, &other.sheet)
            && Arc::ptr_eq(&self.material, &other.material)
            && (self.level, self.bottom, self.wet_to) == (other.level, other.bottom, other.wet_to)
            && (&self.rings, &self.cubemaps) == (&other.rings, &other.cubemaps)
            && (self.zone, self.mirrors_backdrop) == (other.zone, other.mirrors_backdrop)
    }
}

/// Rings that spread from where something has struck the water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// East and north, in metres.
    pub at: DVec2,
    /// The scene's time at which it struck.
    pub time: f64,
    /// The width of what struck, in metres: 0.05 for a pebble, 0.2 for a fish, 3 for a wagon.
    pub size: f64,
}

impl Ring {
    /// The most that are drawn on one body.
    pub const MOST: usize = 8;

    /// The seconds after which nothing is left of it. The shader fades it over the same time.
    pub fn lifetime(&self) -> f64 {
        5.0 + 14.0 * self.size.sqrt()
    }

    /// Whether it has begun and not yet died away.
    pub fn is_spreading(&self, time: f64) -> bool {
        (0.0..self.lifetime()).contains(&(time - self.time))
    }
}

/// A corner of a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetPoint {
    /// Metres from the sheet's origin.
    pub at: Vec2,
    /// The current, in metres a second to the east and north.
    pub flow: Vec2,
}

/// The triangles of a level surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// East and north, in metres.
    pub origin: DVec2,
    /// The corners.
    pub points: Vec<SheetPoint>,
    /// Three for each triangle, wound either way.
    pub indices: Vec<u32>,
    /// Its edge, if it has one.
    pub outline: Option<Area>,
    /// The least and the greatest corner of its plan.
    pub bounds: [DVec2; 2],
}

impl Sheet {
    /// The inside of an outline. `flow` gives the current at each corner.
    pub fn within(outline: &[DVec2], flow: impl Fn(DVec2) -> Vec2) -> Self {
        let origin = outline.iter().sum::<DVec2>() / outline.len().max(1) as f64;
        let flat: Vec<f64> = outline.iter().flat_map(|point| (*point - origin).to_array()).collect();
        let indices = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
        let area = Area::Outline(outline.to_vec());
        Self {
            origin,
            points: outline
                .iter()
                .map(|at| SheetPoint { at: (at - origin).as_vec2(), flow: flow(*at) })
                .collect(),
            indices: indices.into_iter().map(|index| index as u32).collect(),
            bounds: area.bounds(0.0),
            outline: Some(area),
        }
    }

    /// Convex polygons, which need not join. Its outline is the rectangle round them.
    pub fn of_polygons(polygons: &[Vec<DVec2>]) -> Self {
        let corners = || polygons.iter().flatten().copied();
        let [low, high] = [DVec2::min, DVec2::max].map(|pick| corners().reduce(pick).unwrap_or_default());
        let (origin, mut indices, mut first) = (low.midpoint(high), Vec::new(), 0);
        for count in polygons.iter().map(|polygon| polygon.len() as u32) {
            indices.extend((2..count).flat_map(|last| [first, first + last - 1, first + last]));
            first += count;
        }
        Self {
            origin,
            points: corners()
                .map(|at| SheetPoint { at: (at - origin).as_vec2(), flow: Vec2::ZERO })
                .collect(),
            indices,
            outline: Some(Area::Outline(vec![low, low.with_x(high.x), high, low.with_y(high.y)])),
            bounds: [low, high],
        }
    }

    /// The same sheet, with each point multiplied as a complex number by `turn`, and then shifted. The sea stays.
    #[must_use]
    pub fn placed(&self, turn: DVec2, shift: DVec2) -> Self {
        let Some(outline) = &self.outline else { return self.clone() };
        let outline = Area::Outline(outline.edges().map(|[corner, _]| turn.rotate(corner) + shift).collect());
        let turned = |at: Vec2| turn.as_vec2().rotate(at);
        Self {
            origin: turn.rotate(self.origin) + shift,
            points: self
                .points
                .iter()
                .map(|it| SheetPoint { at: turned(it.at), flow: turned(it.flow) })
                .collect(),
            indices: self.indices.clone(),
            bounds: outline.bounds(0.0),
            outline: Some(outline),
        }
    }

    /// Metres in plan from a point to the nearest triangle, which is 0 over one.
    pub fn distance_to_surface(&self, at: DVec2) -> f64 {
        let to_triangle = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|it| self.origin + self.points[it as usize].at.as_dvec2() - at);
            let edges = [(a, b - a), (b, c - b), (c, a - c)];
            let turns = edges.map(|(from, along)| from.perp_dot(along));
            let to_edge = |(from, along): (DVec2, DVec2)| {
                (from - along * (from.dot(along) / along.length_squared().max(1e-12)).clamp(-1.0, 0.0))
                    .length()
            };
            let is_over = turns.iter().all(|turn| *turn > 0.0) || turns.iter().all(|turn| *turn < 0.0);
            if is_over { 0.0 } else { edges.map(to_edge).into_iter().fold(f64::MAX, f64::min) }
        };
        self.indices.as_chunks().0.iter().map(to_triangle).fold(f64::MAX, f64::min)
    }

    /// The sea, out to the horizon of any camera that sees its waves. Its grid is finest in the middle, since huge
    /// triangles would lose the shoreline to rounding, and fine enough beyond that to bend with the planet.
    pub fn endless(flow: impl Fn(DVec2) -> Vec2) -> Self {
        const SIDE: u32 = 33;
        const REACH: f64 = 240_000.0;
        let line = |index: u32| {
            let share = f64::from(index) / f64::from(SIDE - 1) * 2.0 - 1.0;
            share.powi(3) * (0.3 + 0.7 * share * share) * REACH
        };
        let places = (0..SIDE * SIDE).map(|index| DVec2::new(line(index % SIDE), line(index / SIDE)));
        let corners = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE < SIDE - 1);
        Self {
            origin: DVec2::ZERO,
            points: places.map(|at| SheetPoint { at: at.as_vec2(), flow: flow(at) }).collect(),
            indices: corners.flat_map(|i| [i, i + 1, i + SIDE + 1, i, i + SIDE + 1, i + SIDE]).collect(),
            outline: None,
            bounds: [-REACH, REACH].map(DVec2::splat),
        }
    }

    /// Metres in plan from a point to the outline. Negative inside.
    pub fn distance(&self, at: DVec2) -> f64 {
        self.outline.as_ref().map_or(f64::MIN, |outline| outline.distance(at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crook_of_an_l_is_as_far_from_it_as_its_nearer_arm() {
        let plot =
            |east, north| [[0.0, 0.0], [east, 0.0], [east, north], [0.0, north]].map(DVec2::from).to_vec();
        let sheet = Sheet::of_polygons(&[plot(10.0, 2.0), plot(2.0, 10.0)]);
        let distances = [[9.0, 6.0], [1.0, 7.0], [13.0, -4.0]].map(|at| sheet.distance_to_surface(at.into()));
        assert_eq!(distances, [4.0, 0.0, 5.0]);
    }
}
