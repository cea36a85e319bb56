//! The 3D skybox.
//!
//! The game draws it in a pass of its own, behind everything. Here it is enlarged and put round the map as ordinary
//! geometry, which needs no second view, and which water can mirror. Whatever of it would then stand in the map's own
//! open space is cut away, so that it still hides nothing.

use glam::DVec3;
use tidewater_brush::Skybox;

use crate::faces::World;

pub(crate) struct Backdrop<'a> {
    world: World<'a>,
    skybox: Skybox,
}

impl<'a> Backdrop<'a> {
    pub fn of(world: World<'a>) -> Option<Self> {
        Some(Self { world, skybox: world.compiled.skybox.filter(|_| world.has_skybox())? })
    }

    /// Where a point of the skybox seems to be.
    pub fn enlarged(&self, point: DVec3) -> DVec3 {
        (point - self.skybox.origin) * self.skybox.scale.clamp(1.0, 64.0)
    }

    /// The parts of an enlarged polygon that are kept. In a map that leaks, all space is open, and nothing is cut.
    pub fn outside_the_map(&self, points: &[DVec3]) -> Vec<Vec<DVec3>> {
        let compiled = self.world.compiled;
        let is_outside =
            |leaf: usize| compiled.leaves[leaf].cluster.is_none() || self.world.is_in_skybox(leaf);
        let pieces = compiled.split(points);
        if compiled.leak.is_some() || pieces.iter().all(|(leaf, _)| is_outside(*leaf)) {
            return vec![points.to_vec()];
        }
        pieces.into_iter().filter(|(leaf, _)| is_outside(*leaf)).map(|(_, piece)| piece).collect()
    }
}
