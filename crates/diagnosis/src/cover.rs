//! What stands in a map without sealing it: detail, displacements, brush entities, glass and water.
//!
//! The tree knows most of these not at all, yet they are what hides a brush from the player, and what a mapper takes
//! for a wall.

use std::cell::OnceCell;

use glam::DVec3;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};
use tidewater_brush::{Bounds, Contents, Displacement, Role, Side, Solid, WORLD_LIMIT};

use crate::OpenMap;

pub(crate) struct Cover<'a> {
    open: &'a OpenMap,
    solids: Index<usize>,
    /// The room that each fixed model is taken to fill.
    props: Index<()>,
    /// Made when it is first asked for.
    terrain: OnceCell<Index<Patch<'a>>>,
}

type Index<T> = RTree<GeomWithData<Rectangle<[f64; 3]>, T>>;

/// A few triangles of a displacement.
type Patch<'a> = (&'a Displacement, &'a [[u32; 3]]);

const PATCH_TRIANGLES: usize = 16;
/// Models are not read, so each is taken to reach this far from its origin.
const PROP_REACH: f64 = 160.0;

/// Where a line passes through a brush, as shares of its length.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub solid: usize,
    pub enters: f64,
    pub leaves: f64,
}

/// A face of a displacement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Terrain {
    /// It is met from under the ground.
    Back,
    Front,
}

impl<'a> Cover<'a> {
    pub fn new(open: &'a OpenMap) -> Self {
        let solids = open.map.solids.iter().enumerate().filter(|(index, _)| is_cover(open, *index));
        let is_fixed = |class: &str| class == "prop_static" || class.starts_with("prop_dynamic");
        let props = open.map.entities.iter().filter(|it| is_fixed(&it.class)).filter_map(|it| it.origin);
        let props = props.filter(|at| at.abs().cmple(DVec3::splat(WORLD_LIMIT)).all());
        Self {
            open,
            props: index(props.map(|at| (Bounds { min: at - PROP_REACH, max: at + PROP_REACH }, ()))),
            solids: index(solids.map(|(index, solid)| (solid.bounds, index))),
            terrain: OnceCell::new(),
        }
    }

    fn patches(&self) -> Index<Patch<'a>> {
        let sides = self.open.map.solids.iter().flat_map(|solid| &solid.sides);
        index(sides.filter_map(|side| side.displacement.as_deref()).flat_map(|mesh| {
            mesh.triangles.chunks(PATCH_TRIANGLES).map(move |triangles| {
                let corners = triangles.iter().flatten().map(|&corner| &mesh.positions[corner as usize]);
                (Bounds::around(corners), (mesh, triangles))
            })
        }))
    }

    /// The brushes on a line, in no order. A displacement counts as the brush that it was made from.
    pub fn crossings(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = Crossing> {
        near(&self.solids, from, to).filter_map(move |solid| {
            let [enters, leaves] = clip(&self.open.map.solids[solid], from, to)?;
            Some(Crossing { solid, enters, leaves })
        })
    }

    /// Whether a line meets a brush that is there in the game, other than water.
    pub fn meets_brush(&self, from: DVec3, to: DVec3) -> bool {
        self.crossings(from, to).any(|crossing| {
            let brush = self.open.compiled.brushes[crossing.solid];
            brush.role != Role::Displacement && !brush.contents.is_liquid()
        })
    }

    /// Whether a fixed model stands near enough to hide a point.
    pub fn has_prop_at(&self, point: DVec3) -> bool {
        near(&self.props, point, point).next().is_some()
    }

    /// Whether a line meets nothing before the sky.
    pub fn shows_sky(&self, from: DVec3, way: DVec3) -> bool {
        let OpenMap { map, compiled, content, .. } = self.open;
        let Some(hit) = compiled.trace(from, from + way * 4.0 * WORLD_LIMIT) else { return true };
        let mut sides = compiled.leaves[hit.leaf].solids.iter().flat_map(|&it| &map.solids[it].sides);
        let is_sky = |side: &Side| {
            side.plane.normal.dot(hit.normal) > 0.99 && content.material(&side.material).compile().sky
        };
        sides.any(is_sky)
            && !self.meets_brush(from, hit.position)
            && self.terrain(from, hit.position).is_none()
    }

    /// Which face of a displacement a line meets first.
    pub fn terrain(&self, from: DVec3, to: DVec3) -> Option<Terrain> {
        let patches = near(self.terrain.get_or_init(|| self.patches()), from, to);
        let hits = patches.flat_map(|patch| hits(patch, from, to));
        hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, face)| face)
    }
}

fn index<T>(items: impl Iterator<Item = (Bounds, T)>) -> Index<T> {
    let entry = |(Bounds { min, max }, item)| {
        GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), item)
    };
    RTree::bulk_load(items.map(entry).collect())
}

/// What may lie on a line.
fn near<T: Copy>(index: &Index<T>, from: DVec3, to: DVec3) -> impl Iterator<Item = T> {
    index.locate_in_envelope_intersecting(AABB::from_corners(from.into(), to.into())).map(|found| found.data)
}

fn is_cover(open: &OpenMap, solid: usize) -> bool {
    let brush = open.compiled.brushes[solid];
    let solid = &open.map.solids[solid];
    let is_wall = || {
        let mut flags = solid.sides.iter().map(|side| open.content.material(&side.material).compile());
        !open.map.owner(solid).class.starts_with("trigger_")
            && flags.any(|it| it.drawn || it.sky || (it.nodraw && it.seals()))
    };
    match brush.role {
        Role::Structural => brush.contents.has(Contents::LIQUID | Contents::SEE_THROUGH),
        Role::Displacement => true,
        Role::Detail | Role::Entity => is_wall(),
        Role::AreaPortal | Role::Marker => false,
    }
}

fn clip(solid: &Solid, from: DVec3, to: DVec3) -> Option<[f64; 2]> {
    let [mut enters, mut leaves] = [0.0_f64, 1.0_f64];
    for side in &solid.sides {
        let (start, end) = (side.plane.height_of(from), side.plane.height_of(to));
        match (start > 0.0, end > 0.0) {
            (true, true) => return None,
            (true, false) => enters = enters.max(start / (start - end)),
            (false, true) => leaves = leaves.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (enters < leaves).then_some([enters, leaves])
}

/// Each share of the line at which it meets a triangle, and which face (Möller and Trumbore 1997).
fn hits((mesh, triangles): Patch<'_>, from: DVec3, to: DVec3) -> impl Iterator<Item = (f64, Terrain)> {
    /// So that a line along a shared edge meets one of its triangles.
    const SLACK: f64 = 1e-6;
    let way = to - from;
    triangles.iter().filter_map(move |triangle| {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        let (normal, offset) = ((b - a).cross(c - a), a - from);
        let (facing, across) = (normal.dot(way), offset.cross(way));
        let (u, v, share) =
            ((c - a).dot(across) / facing, -(b - a).dot(across) / facing, normal.dot(offset) / facing);
        let is_inside = u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK;
        (is_inside && (0.0..=1.0).contains(&share))
            .then_some((share, if facing > 0.0 { Terrain::Back } else { Terrain::Front }))
    })
}
