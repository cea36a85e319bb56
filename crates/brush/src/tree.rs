//! Asking the tree where points, polygons, boxes and lines lie. None of it recurses, since a tree can be very deep.

use glam::DVec3;

use crate::{Bounds, Compiled, Plane, polygon};

/// A polygon this near a plane lies on it.
const ON_PLANE: f64 = 0.05;
/// A line must go this deep into a leaf to enter it, so that it can start or end on a wall.
const GRAZE: f64 = 1e-3;

/// A plane that cuts its part of space in two.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The cut.
    pub plane: Plane,
    /// In front and behind.
    pub children: [Child; 2],
}

/// A part of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// An index in [`Compiled::nodes`].
    Node(usize),
    /// An index in [`Compiled::leaves`].
    Leaf(usize),
}

/// Where a line enters a solid leaf.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The share of the way, from 0 to 1.
    pub fraction: f64,
    /// The point.
    pub position: DVec3,
    /// Of the wall, towards the line's start. Zero if the line starts in solid.
    pub normal: DVec3,
    /// The solid leaf.
    pub leaf: usize,
}

impl Compiled {
    /// The leaf that holds a point. Beyond [`Self::bounds`], it is a leaf at the edge.
    pub fn leaf_at(&self, point: DVec3) -> usize {
        leaf_at(self.root, &self.nodes, point)
    }

    /// The cluster that holds a point, unless it is in solid.
    pub fn cluster_at(&self, point: DVec3) -> Option<u32> {
        self.leaves[self.leaf_at(point)].cluster
    }

    /// Cuts a convex polygon into a piece for each leaf that it faces, solid leaves too.
    pub fn split(&self, points: &[DVec3]) -> Vec<(usize, Vec<DVec3>)> {
        let facing = polygon::area_vector(points);
        let (mut pieces, mut waiting) = (Vec::new(), vec![(self.root, points.to_vec())]);
        while let Some((child, points)) = waiting.pop() {
            match child {
                _ if points.is_empty() => {}
                Child::Leaf(leaf) => pieces.push((leaf, points)),
                Child::Node(node) => {
                    let Node { plane, children } = self.nodes[node];
                    let [low, high] = polygon::heights_over(&points, &plane);
                    if low >= -ON_PLANE && high <= ON_PLANE {
                        waiting.push((children[usize::from(facing.dot(plane.normal) < 0.0)], points));
                    } else {
                        waiting.extend(children.into_iter().zip(polygon::split(points, &plane, ON_PLANE)));
                    }
                }
            }
        }
        pieces
    }

    /// The leaves that a box reaches into or touches, and perhaps some more beside slanting planes.
    pub fn leaves_in(&self, bounds: &Bounds) -> Vec<usize> {
        let (mut leaves, mut waiting) = (Vec::new(), vec![self.root]);
        while let Some(child) = waiting.pop() {
            match child {
                Child::Leaf(leaf) => leaves.push(leaf),
                Child::Node(node) => {
                    let Node { plane, children: [front, back] } = self.nodes[node];
                    let [low, high] = bounds.heights_over(&plane);
                    waiting.extend(
                        (low <= 0.0).then_some(back).into_iter().chain((high >= 0.0).then_some(front)),
                    );
                }
            }
        }
        leaves
    }

    /// Where a line first enters a solid leaf. Detail, displacements and entities do not stop it.
    pub fn trace(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        let (mut stretch, mut waiting) = ((self.root, 0.0, 1.0, DVec3::ZERO), Vec::new());
        loop {
            let (child, start, end, normal) = stretch;
            stretch = match child {
                Child::Leaf(leaf) if self.leaves[leaf].contents.is_solid() => {
                    return Some(Hit { fraction: start, position: from.lerp(to, start), normal, leaf });
                }
                Child::Leaf(_) => waiting.pop()?,
                Child::Node(node) => {
                    let Node { plane, children } = &self.nodes[node];
                    let (base, rise) = (plane.height_of(from), plane.normal.dot(to - from));
                    let (first, last) = (base + rise * start, base + rise * end);
                    if first.min(last) < -GRAZE && first.max(last) > GRAZE {
                        let (near, crossing) = (usize::from(first < 0.0), -base / rise);
                        waiting.push((children[1 - near], crossing, end, plane.normal * first.signum()));
                        (children[near], start, crossing, normal)
                    } else {
                        (children[usize::from(first + last < 0.0)], start, end, normal)
                    }
                }
            };
        }
    }
}

pub(crate) fn leaf_at(root: Child, nodes: &[Node], point: DVec3) -> usize {
    let mut child = root;
    loop {
        match child {
            Child::Leaf(leaf) => return leaf,
            Child::Node(node) => {
                child = nodes[node].children[usize::from(nodes[node].plane.height_of(point) < 0.0)];
            }
        }
    }
}
