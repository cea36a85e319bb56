//! Where brushes overlap with sides in one plane, only one side is drawn, or the two would flicker.

use std::collections::BTreeMap;

use glam::DVec3;
use rstar::{
    RTree,
    primitives::{GeomWithData, Rectangle},
};
use tidewater_brush::{Bounds, Plane, polygon};

use super::{Fragment, World};
use crate::look::{Kind, Looks};

/// Polygons that overlap by fewer units than this only touch.
const TOUCHING: f64 = 0.02;
/// The most fragments that are cut out of one, and so a bound on the work for a heap of copies.
const MOST_CUTS: usize = 64;

/// What is drawn wins over what is not, what is opaque over what is clear, and then the later brush.
pub(super) fn remove(fragments: Vec<Fragment>, world: World, looks: &Looks) -> Vec<Fragment> {
    let mut by_plane = BTreeMap::<_, Vec<_>>::new();
    for fragment in fragments {
        let side = &world.map[fragment.side];
        let Plane { normal, distance } = side.plane;
        let key = ((normal * 1e4).round().as_ivec3().to_array(), (distance * 20.0).round() as i64);
        let look = looks.index_of(&side.material);
        let rank = match looks[look].kind {
            Kind::Solid => 3,
            Kind::Sky => 2,
            Kind::Wall => 0,
            _ => 1,
        };
        by_plane.entry((key, fragment.leaf)).or_default().push(((rank, fragment.side), fragment));
    }
    let mut kept = Vec::new();
    for mut ranked in by_plane.into_values() {
        ranked.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        let rivals = Vec::from_iter(ranked.into_iter().map(|(_, fragment)| fragment));
        kept.extend(apart(&rivals, world.map[rivals[0].side].plane.normal));
    }
    kept.sort_by_key(|fragment| fragment.side);
    kept
}

/// Each fragment, less those before it.
fn apart(rivals: &[Fragment], normal: DVec3) -> Vec<Fragment> {
    let boxed = |fragment: &Fragment| {
        let Bounds { min, max } = Bounds::around(&fragment.points).grown(TOUCHING);
        Rectangle::from_corners(min.to_array(), max.to_array())
    };
    let (mut taken, mut kept) = (RTree::<GeomWithData<_, usize>>::new(), Vec::new());
    for (index, own) in rivals.iter().enumerate() {
        let mut parts = vec![own.points.clone()];
        let near = taken.locate_in_envelope_intersecting(rstar::RTreeObject::envelope(&boxed(own)));
        for other in near.take(MOST_CUTS) {
            parts = parts
                .into_iter()
                .flat_map(|part| without(part, &rivals[other.data].points, normal))
                .collect();
        }
        if !parts.is_empty() {
            taken.insert(GeomWithData::new(boxed(own), index));
        }
        kept.extend(parts.into_iter().map(|points| Fragment { points, ..*own }));
    }
    kept
}

/// The convex parts of a polygon that lie outside another.
fn without(points: Vec<DVec3>, hole: &[DVec3], normal: DVec3) -> Vec<Vec<DVec3>> {
    let (mut outside, mut inside) = (Vec::new(), points.clone());
    for (from, to) in polygon::edges(hole).filter(|(from, to)| from.distance(*to) > TOUCHING) {
        let normal = (to - from).cross(normal).normalize();
        let [beyond, within] =
            polygon::split(inside, &Plane { normal, distance: normal.dot(from) }, TOUCHING);
        if within.is_empty() {
            return vec![points];
        }
        outside.extend(Some(beyond).filter(|part| !part.is_empty()));
        inside = within;
    }
    outside
}
