//! Finding things by their bounds in plan.

use std::ops::ControlFlow;

use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

/// Places in a list, by the bounds of what is there.
pub(crate) type Index = RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>;

pub(crate) fn index(bounds: impl Iterator<Item = [[f64; 2]; 2]>) -> Index {
    let entry = |(index, [low, high]): (usize, [[f64; 2]; 2])| {
        GeomWithData::new(Rectangle::from_corners(low, high), index)
    };
    RTree::bulk_load(bounds.enumerate().map(entry).collect())
}

/// Gives up to `most` of the entries that overlap the bounds, without allocating. Says whether those were all.
pub(crate) fn search(
    index: &Index,
    [low, high]: [[f64; 2]; 2],
    mut most: usize,
    mut found: impl FnMut(usize),
) -> bool {
    let searched = index.locate_in_envelope_intersecting_int(AABB::from_corners(low, high), |entry| {
        found(entry.data);
        most -= 1;
        if most > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    searched.is_continue()
}
