//! The world's tree: a grid of blocks, each with a tree of its own, grown side by side on all cores.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2, ivec2};
use rayon::prelude::*;

use super::{
    brushes::{Brushes, Trait},
    build::{Slot, Tree},
    carve::carve,
    piece::Piece,
    planes::{Cut, Planes},
    work::{Stop, Work},
};
use crate::{Bounds, Brush, Leaf, Plane, WORLD_LIMIT, polygon};

const BLOCK: f64 = 1024.0;
/// The blocks from the origin to the edge of the world.
const REACH: i32 = 16;
/// The air that is left round the world, through which a leak is found.
const MARGIN: f64 = 8.0;

pub struct Blocks {
    /// The least and the greatest block.
    range: [IVec2; 2],
    /// For x and y, the planes between blocks from the edge of the world.
    lines: [Vec<Cut>; 2],
    /// Carved, for the blocks that have any.
    pieces: BTreeMap<[i32; 2], Vec<Piece>>,
    pub bounds: Bounds,
}

impl Blocks {
    /// `world` is round all the world's brushes, and `solids` are those that cut it.
    pub fn new(
        world: Bounds,
        solids: &[usize],
        brushes: &Brushes,
        planes: &mut Planes,
        work: &Work,
    ) -> Result<Self, Stop> {
        let range = [block_at(world.min), block_at(world.max)];
        let min = (range[0].as_dvec2() * BLOCK).extend(world.min.z - MARGIN);
        let max = ((range[1] + 1).as_dvec2() * BLOCK).extend(world.max.z + MARGIN);
        let lines = [DVec3::X, DVec3::Y].map(|normal| {
            (-REACH..=REACH)
                .map(|line| planes.number(Plane { normal, distance: f64::from(line) * BLOCK }))
                .collect()
        });
        let mut blocks =
            Self { range, lines, pieces: BTreeMap::new(), bounds: Bounds { min, max }.grown(MARGIN) };
        // Counted first, so that a few vast brushes are refused before they take any memory.
        for solid in solids.iter().map(|&solid| &brushes.map.solids[solid]) {
            let count =
                (block_at(solid.bounds.max) - block_at(solid.bounds.min) + 1).element_product() as usize;
            // One of many sides weighs as several.
            work.add_pieces(count * solid.sides.len().div_ceil(8))?;
        }
        for &solid in solids.iter().rev() {
            work.spend(1)?;
            blocks.share_out(&brushes.piece(solid, planes));
        }
        blocks.pieces.par_iter_mut().try_for_each(|(_, pieces)| {
            *pieces = carve(std::mem::take(pieces), &brushes.all, work)?;
            Ok(())
        })?;
        Ok(blocks)
    }

    pub fn tree(&self, brushes: &[Brush], traits: &[Trait], work: &Work) -> Result<Tree, Stop> {
        let grown = self.pieces.par_iter().map(|(&block, pieces)| {
            let corner = IVec2::from(block).as_dvec2() * BLOCK;
            let bounds =
                Bounds { min: corner.extend(-WORLD_LIMIT), max: (corner + BLOCK).extend(WORLD_LIMIT) };
            Ok((block, Tree::grow(pieces.clone(), bounds, brushes, traits, work)?))
        });
        let (mut branches, mut tree) = (grown.collect::<Result<_, Stop>>()?, Tree::new());
        self.join(&mut tree, None, [self.range[0] - 1, self.range[1] + 1], &mut branches);
        Ok(tree)
    }

    fn line(&self, axis: usize, index: i32) -> Cut {
        self.lines[axis][(index + REACH) as usize]
    }

    fn share_out(&mut self, whole: &Piece) {
        let [first, last] = [whole.bounds.min, whole.bounds.max].map(block_at);
        for block in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| ivec2(x, y))) {
            let walls =
                [0, 1].map(|axis| [self.line(axis, block[axis] + 1), self.line(axis, block[axis]).flipped()]);
            let inside = walls.as_flattened().iter().try_fold(whole.clone(), |piece, wall| {
                let [_, mut inside] = piece.split(wall);
                inside.as_mut()?.retire(wall);
                inside
            });
            if let Some(piece) = inside {
                self.pieces.entry(block.into()).or_default().push(piece);
            }
        }
    }

    /// Halves a range of blocks along its longer side, down to single ones.
    fn join(
        &self,
        tree: &mut Tree,
        slot: Slot,
        [low, high]: [IVec2; 2],
        branches: &mut BTreeMap<[i32; 2], Tree>,
    ) {
        if low == high {
            let mut leaf = Leaf::of_air();
            if low.clamp(self.range[0], self.range[1]) == low {
                leaf.fill();
            }
            return match branches.remove(&low.to_array()) {
                Some(branch) => tree.graft(slot, branch),
                None => tree.add_leaf(slot, leaf),
            };
        }
        let size = high - low;
        let axis = usize::from(size.x <= size.y);
        let (mut front_low, mut back_high) = (low, high);
        back_high[axis] = low[axis] + size[axis] / 2;
        front_low[axis] = back_high[axis] + 1;
        let cut = self.line(axis, front_low[axis]);
        let fork = tree.add_fork(slot, cut, polygon::covering(&cut.plane));
        self.join(tree, Some((fork, 0)), [front_low, high], branches);
        self.join(tree, Some((fork, 1)), [low, back_high], branches);
    }
}

fn block_at(point: DVec3) -> IVec2 {
    (point.truncate() / BLOCK).floor().as_ivec2().clamp(IVec2::splat(-REACH), IVec2::splat(REACH - 1))
}
