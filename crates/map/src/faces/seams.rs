//! From fragments to faces with no cracks between them.
//!
//! Where a corner of one fragment lies on an edge of another, the rasteriser leaves pinholes, and in a dark room
//! the sky sparkles through them. So that edge gets the corner too. The fragments of a side that then share corners
//! are one face; a floor that runs under a wall is two, and no light creeps from the one to the other.

use std::collections::HashMap;

use glam::DVec3;
use rstar::{AABB, RTree, primitives::GeomWithData};
use tidewater_brush::{Bounds, connected, polygon};

use super::{Corner, Face, Fragment, Piece, World};
use crate::look::Looks;

/// Points that are nearer than this many units are one.
const WELD: f64 = 1.0 / 32.0;

/// Every corner of the map, once.
struct Points {
    places: Vec<DVec3>,
    index: RTree<GeomWithData<[f64; 3], usize>>,
}

/// `fragments` are in the order of their sides.
pub(super) fn join(fragments: &[Fragment], world: World, looks: &Looks) -> Vec<Face> {
    let (mut places, mut known) = (Vec::new(), HashMap::new());
    let mut weld = |point: &DVec3| {
        *known.entry((point / WELD).round().as_ivec3()).or_insert_with(|| {
            places.push(*point);
            places.len() - 1
        })
    };
    let rings = Vec::from_iter(fragments.iter().map(|it| Vec::from_iter(it.points.iter().map(&mut weld))));
    let entries = places.iter().enumerate().map(|(index, at)| GeomWithData::new(at.to_array(), index));
    let points = Points { index: RTree::bulk_load(entries.collect()), places };
    let mended = fragments.iter().zip(&rings).map(|(fragment, ring)| (fragment, points.mended(ring)));
    let mended = Vec::from_iter(mended.filter(|(_, ring)| ring.len() >= 3));

    let mut faces = Vec::new();
    for of_side in mended.chunk_by(|a, b| a.0.side == b.0.side) {
        for members in joined(&Vec::from_iter(of_side.iter().map(|(_, ring)| &ring[..]))) {
            let mut face = world.face(of_side[0].0.side, looks);
            for (fragment, ring) in members.into_iter().map(|member| &of_side[member]) {
                face.is_in_skybox |= world.is_in_skybox(fragment.leaf);
                let outline = Vec::from_iter(ring.iter().map(|point| points.places[*point]));
                face.add(&outline, ring.len() > fragment.points.len(), world.clusters_of([fragment.leaf]));
            }
            faces.push(face);
        }
    }
    faces
}

impl Points {
    /// A polygon's corners, with all others that lie on its edges.
    fn mended(&self, ring: &[usize]) -> Vec<usize> {
        let mut all = Vec::new();
        for (&first, &last) in ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(a, b)| a != b) {
            let (from, to) = (self.places[first], self.places[last]);
            let (along, length) = (to - from).normalize_and_length();
            let Bounds { min, max } = Bounds::around([&from, &to]).grown(WELD);
            let near = self.index.locate_in_envelope(AABB::from_corners(min.to_array(), max.to_array()));
            let on_edge = |point: usize| {
                let offset = self.places[point] - from;
                let reach = offset.dot(along);
                let is_between = reach > WELD && reach < length - WELD;
                (is_between && offset.distance(along * reach) < WELD).then_some((reach, point))
            };
            let mut between = Vec::from_iter(near.filter_map(|entry| on_edge(entry.data)));
            between.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            all.extend([first].into_iter().chain(between.into_iter().map(|(_, point)| point)));
        }
        all
    }
}

/// The sets of rings that share corners.
fn joined(rings: &[&[usize]]) -> Vec<Vec<usize>> {
    let mut at_corner = HashMap::<_, Vec<_>>::new();
    for (index, ring) in rings.iter().enumerate() {
        ring.iter().for_each(|point| at_corner.entry(*point).or_default().push(index));
    }
    let neighbours = |index: usize| rings[index].iter().flat_map(|point| &at_corner[point]).copied();
    connected(rings.len(), 0..rings.len(), neighbours)
}

impl Face {
    /// Adds a convex polygon. One with corners along its edges is a fan about its middle, or some would be lost.
    pub(super) fn add(&mut self, outline: &[DVec3], has_straight_corners: bool, clusters: Vec<u32>) {
        let (first, start, count) = (self.corners.len() as u32, self.triangles.len(), outline.len() as u32);
        let normal = self.normal.as_vec3();
        let middle = has_straight_corners.then(|| polygon::centre(outline));
        let points = outline.iter().copied().chain(middle);
        self.corners.extend(points.map(|at| Corner { position: at, flat: at, normal, blend: 0.0 }));
        if has_straight_corners {
            self.triangles.extend((0..count).map(|at| [count, at, (at + 1) % count].map(|it| first + it)));
        } else {
            self.triangles.extend((2..count).map(|at| [0, at - 1, at].map(|it| first + it)));
        }
        self.pieces.push(Piece { triangles: start..self.triangles.len(), clusters });
    }
}
