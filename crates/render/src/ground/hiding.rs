//! Tracing the skyline over the chosen tiles, and finding those that are behind it.

use glam::{DVec3, Vec3A};
use tidewater_land::{Ground, TILE_CELLS, on_mesh};

use super::{GroundTiles, Request, Skyline, instance::Chosen};

/// Every fourth line of a tile's grid is an edge in each of its meshes.
const LINES_APART: usize = 4;
/// Metres that the eye must be over the ground. From under it, the ground is not seen and hides nothing.
const CLEARANCE: f64 = 1.0;

impl GroundTiles {
    /// What the hills hide from the camera of the last update, if they hide anything.
    pub(crate) fn skyline(&self) -> Option<&Skyline> {
        Some(&self.skyline).filter(|skyline| !skyline.is_empty())
    }

    pub(super) fn trace_skyline(&mut self, ground: &Ground, request: &Request) {
        let (vantage, globe) = (request.vantage, ground.globe());
        if !(request.culls_behind_hills && vantage.is_home())
            || vantage.eye.z < ground.height(vantage.foot()) + CLEARANCE
        {
            return;
        }
        for tile in &self.chosen {
            let (key, slot) = (tile.leaf.key, &self.slots[&tile.leaf.key]);
            for void in &slot.voids {
                let centre = (void.centre - vantage.eye).truncate().as_vec2();
                self.skyline.add_opening(centre, void.half_size.truncate().length() as f32);
            }
            let (middle, farthest) = (key.middle() - vantage.foot(), key.middle().abs() + key.side() / 2.0);
            // From nearer, a step of its lines would span too wide an angle.
            if !(tile.leaf.is_seen && globe.is_flat(farthest)) || middle.abs().max_element() < key.side() {
                continue;
            }
            let (shapes, is_east_or_west) = (tile.leaf.shapes(), middle.x.abs() > middle.y.abs());
            for line in (0..TILE_CELLS).step_by(LINES_APART) {
                let point = |step: usize| {
                    let (x, y) = if is_east_or_west { (line, step) } else { (step, line) };
                    let height = drawn_height(&slot.heights, shapes, (x, y));
                    (DVec3::from((key.mesh_corner((x, y)), height)) - vantage.eye).as_vec3()
                };
                self.skyline.add_line(&std::array::from_fn::<_, { TILE_CELLS + 1 }, _>(point));
            }
        }
        self.skyline.close();
        for Chosen { shape, is_behind_hills, .. } in &mut self.chosen {
            let half_size = shape.matrix3.abs() * Vec3A::ONE;
            *is_behind_hills =
                self.skyline.hides(shape.translation.into(), half_size.truncate().length(), half_size.z);
        }
    }
}

/// Where the vertex shader puts a corner, for the weights of the meshes of every corner, every second and so on.
fn drawn_height(heights: &[f32], shapes: [f32; 4], corner: (usize, usize)) -> f64 {
    let weighed = (0..).zip(shapes).filter(|(_, weight)| *weight > 0.0);
    let height = |x: usize, y: usize| f64::from(heights[y * (TILE_CELLS + 1) + x]);
    weighed
        .map(|(level, weight)| f64::from(weight) * on_mesh(height, TILE_CELLS + 1, 1 << level, corner))
        .sum()
}
