//! Bodies of water: level sheets, each of which may stand at another height in every frame.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use tidewater_land::Area;
use tidewater_material::Material;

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
}

impl Water {
    /// Still water with no bottom, which has never stood higher.
    pub fn new(sheet: Sheet, material: Arc<Material>, level: f64) -> Self {
        Self { sheet: Arc::new(sheet), material, level, bottom: f64::MIN, wet_to: level, rings: Vec::new() }
    }
}

/// Sheets and materials are equal only if they are shared.
impl PartialEq for Water {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sheet, &other.sheet)
            && Arc::ptr_eq(&self.material, &other.material)
            && (self.level, self.bottom, self.wet_to) == (other.level, other.bottom, other.wet_to)
            && self.rings == other.rings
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
