//! Areas of water. A volume is every water of one height, depth and material; a pool is one that is joined up.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec3;
use tidewater_brush::{Place, SideRef, WaterSurface, connected, polygon};
use tidewater_game::Vmt;

use crate::{OpenMap, level::Level, words};

/// Water that has a surface.
pub(crate) struct Pool<'a> {
    /// The side that makes the most of its surface.
    pub side: SideRef,
    /// That side's.
    pub material: Arc<Vmt>,
    pub height: f64,
    /// The pieces of its surface, the largest first.
    pub tops: Vec<&'a WaterSurface>,
    /// Where its other sides meet air.
    pub flanks: Vec<&'a WaterSurface>,
    /// None if it is a brush entity's.
    pub leaves: Vec<usize>,
    pub is_level: bool,
    pub is_in_skybox: bool,
}

impl Pool<'_> {
    /// A point on its surface.
    pub fn middle(&self) -> DVec3 {
        polygon::centre(&self.tops[0].winding)
    }

    pub fn area(&self) -> f64 {
        self.tops.iter().map(|top| polygon::area(&top.winding)).sum()
    }

    /// Where its main brush is written.
    pub fn place<'a>(&self, open: &'a OpenMap) -> &'a Place {
        &open.map.solids[self.side.solid].place
    }

    pub fn name(&self, open: &OpenMap) -> String {
        words::brush(&open.map, self.side.solid)
    }

    /// Unless it slopes, is not drawn as water, or is an entity's: the engine chooses only among the world's leaves.
    pub fn level(&self) -> Option<Level> {
        Level::new(self.height, &self.material).filter(|_| self.is_level && !self.leaves.is_empty())
    }

    /// Points spread over its surface, at most `most` of them.
    pub fn samples(&self, most: usize) -> Vec<DVec3> {
        let middles = self.tops.iter().map(|top| polygon::centre(&top.winding));
        let corners = self.tops.iter().flat_map(|top| {
            let middle = polygon::centre(&top.winding);
            top.winding.iter().map(move |corner| corner.lerp(middle, 0.1))
        });
        spread(Vec::from_iter(middles.chain(corners)), most)
    }
}

/// At most `most` of the items, evenly through the list.
pub(crate) fn spread<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let step = items.len().div_ceil(most).max(1);
    items.into_iter().step_by(step).collect()
}

/// Each pool once for every water material on its surface, with only those tops. A volume keeps one material, but each
/// top is drawn with its own.
pub(crate) fn by_material<'a>(open: &OpenMap, pools: &[Pool<'a>]) -> Vec<Pool<'a>> {
    let mut parts = Vec::new();
    for pool in pools {
        let mut tops = BTreeMap::<_, Vec<_>>::new();
        for &top in pool.tops.iter().filter(|top| open.material(top.side).compile().is_liquid()) {
            tops.entry(&open.map[top.side].material).or_default().push(top);
        }
        parts.extend(tops.into_values().map(|tops| Pool {
            side: tops[0].side,
            material: open.material(tops[0].side),
            tops,
            flanks: Vec::new(),
            leaves: pool.leaves.clone(),
            ..*pool
        }));
    }
    parts.sort_by_key(|part| part.side);
    parts
}

/// In the order of their brushes.
pub(crate) fn find(open: &OpenMap) -> Vec<Pool<'_>> {
    let (of_leaf, mut leaves) = join_leaves(open);
    let mut surfaces = BTreeMap::<_, Vec<_>>::new();
    for surface in &open.compiled.water_surfaces {
        let key = surface.leaves.and_then(|[_, water]| of_leaf[water]).ok_or(surface.volume);
        surfaces.entry(key).or_default().push(surface);
    }
    let skybox = skybox_area(open);
    let mut pools = Vec::from_iter(surfaces.into_iter().filter_map(|(key, surfaces)| {
        pool(open, surfaces, key.map(|index| std::mem::take(&mut leaves[index])).unwrap_or_default(), skybox)
    }));
    pools.sort_by_key(|pool| pool.side);
    pools
}

fn pool<'a>(
    open: &'a OpenMap,
    surfaces: Vec<&'a WaterSurface>,
    leaves: Vec<usize>,
    skybox: Option<usize>,
) -> Option<Pool<'a>> {
    let is_top = |surface: &&WaterSurface| Some(surface.side) == top_of(open, surface.side.solid);
    let (mut tops, flanks): (Vec<_>, Vec<_>) = surfaces.into_iter().partition(is_top);
    tops.sort_by(|a, b| polygon::area(&b.winding).total_cmp(&polygon::area(&a.winding)));
    let main = *tops.iter().find(|top| open.material(top.side).compile().is_liquid()).or(tops.first())?;
    let (plane, middle) = (open.map[main.side].plane, polygon::centre(&main.winding));
    let above = main.leaves.map_or_else(|| open.compiled.leaf_at(middle + DVec3::Z), |[air, _]| air);
    Some(Pool {
        side: main.side,
        material: open.material(main.side),
        height: middle.z,
        is_level: plane.normal == DVec3::Z,
        is_in_skybox: skybox.is_some() && open.compiled.leaves[above].area == skybox,
        tops,
        flanks,
        leaves,
    })
}

/// The side of a brush that faces most nearly up, if any does at all.
pub(crate) fn top_of(open: &OpenMap, solid: usize) -> Option<SideRef> {
    let rises = open.map.solids[solid].sides.iter().map(|side| side.plane.normal.z).enumerate();
    let (side, _) = rises.filter(|(_, rise)| *rise > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(SideRef { solid, side })
}

/// The area of the 3D skybox, if it is a room of its own.
pub(crate) fn skybox_area(open: &OpenMap) -> Option<usize> {
    open.compiled.skybox_area(&open.map).filter(|_| open.is_sealed())
}

/// The pool of each leaf, and the leaves of each pool.
fn join_leaves(open: &OpenMap) -> (Vec<Option<usize>>, Vec<Vec<usize>>) {
    let compiled = &open.compiled;
    let kind = |leaf: usize| {
        let volume = &compiled.water_volumes[compiled.leaves[leaf].water?];
        Some((volume.height, &volume.material))
    };
    let wet = (0..compiled.leaves.len()).filter(|&leaf| kind(leaf).is_some());
    let alike = |leaf: usize| compiled.beside(leaf).filter(move |&other| kind(other) == kind(leaf));
    let pools = connected(compiled.leaves.len(), wet, alike);
    let mut of_leaf = vec![None; compiled.leaves.len()];
    for (pool, leaves) in pools.iter().enumerate() {
        leaves.iter().for_each(|&leaf| of_leaf[leaf] = Some(pool));
    }
    (of_leaf, pools)
}
