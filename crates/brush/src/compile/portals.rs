//! Finding where leaves touch.
//!
//! The root starts with the six faces of a box. Each node adds its own section, cuts the portals that it has, and
//! hands the parts to its children.

use glam::DVec3;

use super::{
    brushes::Brushes,
    build::{Fork, Tree},
    piece::{Piece, SHALLOW},
    planes::Cut,
    work::{Stop, Work},
};
use crate::{Bounds, Child, Leaf, Node, Portal, polygon};

/// A portal that reaches less far through a node's plane is not cut.
const TOLERANCE: f64 = 0.001;

/// A tree with its portals.
pub struct Space {
    pub root: Child,
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    pub portals: Vec<Portal>,
}

impl Space {
    pub fn new(tree: Tree, bounds: Bounds, work: &Work) -> Result<Self, Stop> {
        let mut web = Web { openings: Vec::new(), lists: vec![Vec::new(); tree.forks.len()] };
        for face in Piece::of_space(bounds).faces {
            let winding = face.winding.into_iter().rev().collect();
            web.add(Opening { cut: face.cut.flipped(), winding, ends: [Some(tree.root), None] });
        }
        // A node's index is less than its children's.
        let mut nodes = Vec::with_capacity(tree.forks.len());
        for (index, fork) in tree.forks.into_iter().enumerate() {
            nodes.push(Node { plane: fork.cut.plane, children: fork.children });
            web.divide(index, fork, work)?;
        }
        let mut space = Self { root: tree.root, nodes, leaves: tree.leaves, portals: Vec::new() };
        for opening in web.openings.into_iter().rev().flatten() {
            space.add(*opening);
        }
        // Slanting planes make some leaves that lie wholly above or below the box.
        for leaf in space.leaves.iter_mut().filter(|leaf| leaf.bounds.is_empty()) {
            leaf.fill();
        }
        Ok(space)
    }

    fn add(&mut self, Opening { cut, winding, ends }: Opening) {
        let leaves = ends.map(|end| if let Some(Child::Leaf(leaf)) = end { Some(leaf) } else { None });
        let bounds = Bounds::around(&winding);
        for leaf in leaves.into_iter().flatten() {
            self.leaves[leaf].bounds = self.leaves[leaf].bounds.union(bounds);
        }
        self.portals.push(Portal { plane: cut.plane, winding, leaves, sides: [None; 2] });
    }

    /// Drops the portals that have solid on both sides, and gives each leaf the list of its own.
    pub fn link(&mut self) {
        let Self { leaves, portals, .. } = self;
        portals
            .retain(|portal| portal.leaves.iter().flatten().any(|&leaf| !leaves[leaf].contents.is_solid()));
        for leaf in leaves.iter_mut() {
            leaf.portals.clear();
        }
        for (index, portal) in portals.iter().enumerate() {
            for &leaf in portal.leaves.iter().flatten() {
                leaves[leaf].portals.push(index);
            }
        }
    }

    /// Finds the brush sides that lie on each portal.
    pub fn find_sides(&mut self, brushes: &Brushes) {
        for portal in &mut self.portals {
            portal.sides = portal.leaves.map(|leaf| brushes.side_on(portal, leaf?, &self.leaves));
        }
    }

    /// The open leaves that touch one, each with the portal to it.
    pub fn neighbours(&self, leaf: usize) -> impl Iterator<Item = (usize, &Portal)> {
        let portals = self.leaves[leaf].portals.iter().map(|&portal| &self.portals[portal]);
        let leaves = portals.filter_map(move |portal| Some((portal.beyond(leaf)?, portal)));
        leaves.filter(|(other, _)| !self.leaves[*other].contents.is_solid())
    }

    /// The leaf that holds a point, unless it is solid.
    pub fn open_leaf_at(&self, point: DVec3) -> Option<usize> {
        Some(crate::tree::leaf_at(self.root, &self.nodes, point))
            .filter(|&it| !self.leaves[it].contents.is_solid())
    }
}

/// A portal whose ends may still be nodes.
struct Opening {
    cut: Cut,
    winding: Vec<DVec3>,
    ends: [Option<Child>; 2],
}

struct Web {
    /// One that is handed on is taken out and added anew, which spares a search of its other end's list.
    openings: Vec<Option<Box<Opening>>>,
    /// For each node, the openings that it has or had.
    lists: Vec<Vec<usize>>,
}

impl Web {
    fn add(&mut self, opening: Opening) {
        for end in opening.ends {
            if let Some(Child::Node(node)) = end {
                self.lists[node].push(self.openings.len());
            }
        }
        self.openings.push(Some(Box::new(opening)));
    }

    fn divide(&mut self, node: usize, fork: Fork, work: &Work) -> Result<(), Stop> {
        let list = std::mem::take(&mut self.lists[node]);
        // Cutting one takes about as long as this many comparisons.
        work.spend(40 * list.len())?;
        let own = Vec::from_iter(list.into_iter().rev().filter_map(|opening| self.openings[opening].take()));
        let end_of = |opening: &Opening| usize::from(opening.ends[0] != Some(Child::Node(node)));
        let winding = own.iter().fold(fork.section, |section, opening| {
            let outwards = if end_of(opening) == 0 { opening.cut.flipped() } else { opening.cut };
            polygon::behind(section, &outwards.plane, SHALLOW)
        });
        if !own.is_empty() && !polygon::is_tiny(&winding) {
            self.add(Opening { cut: fork.cut, winding, ends: fork.children.map(Some) });
        }
        for opening in own {
            let end = end_of(&opening);
            let Opening { cut, winding, mut ends } = *opening;
            for (child, winding) in fork.children.into_iter().zip(parts(winding, &fork.cut)) {
                ends[end] = Some(child);
                if !winding.is_empty() {
                    self.add(Opening { cut, winding, ends });
                }
            }
        }
        Ok(())
    }
}

/// A tiny part stays with the other.
fn parts(winding: Vec<DVec3>, cut: &Cut) -> [Vec<DVec3>; 2] {
    let [low, high] = polygon::heights_over(&winding, &cut.plane);
    if low >= -TOLERANCE || high <= TOLERANCE {
        return polygon::split(winding, &cut.plane, TOLERANCE);
    }
    let parts = polygon::split(winding.clone(), &cut.plane, TOLERANCE);
    match parts.each_ref().map(|part| polygon::is_tiny(part)) {
        [false, false] => parts,
        [false, true] => [winding, Vec::new()],
        [true, false] => [Vec::new(), winding],
        [true, true] => Default::default(),
    }
}
