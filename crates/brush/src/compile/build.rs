//! Growing a tree from pieces of brushes.

use glam::DVec3;

use super::{
    brushes::Trait,
    piece::Piece,
    planes::Cut,
    splitter::{Lie, choose, lie},
    work::{Stop, Work},
};
use crate::{Bounds, Brush, Child, Contents, Leaf};

/// A tree with no portals yet. Its leaves are in order from front to back.
pub struct Tree {
    pub root: Child,
    pub forks: Vec<Fork>,
    pub leaves: Vec<Leaf>,
}

/// A node, with what making portals needs.
pub struct Fork {
    pub cut: Cut,
    pub children: [Child; 2],
    /// A polygon on the plane that covers the node's space.
    pub section: Vec<DVec3>,
}

/// Where a part of a tree hangs: from a side of a fork, or else at the top.
pub type Slot = Option<(usize, usize)>;

impl Tree {
    pub fn new() -> Self {
        Self { root: Child::Leaf(0), forks: Vec::new(), leaves: Vec::new() }
    }

    /// Cuts a box until no piece has a side left to cut by.
    pub fn grow(
        pieces: Vec<Piece>,
        bounds: Bounds,
        brushes: &[Brush],
        traits: &[Trait],
        work: &Work,
    ) -> Result<Self, Stop> {
        let mut tree = Self::new();
        let mut waiting = vec![(None, pieces, Piece::of_space(bounds))];
        while let Some((slot, pieces, space)) = waiting.pop() {
            let Some((cut, halves)) = choose(&pieces, &space, traits, work)? else {
                tree.add_leaf(slot, filled_by(&pieces, brushes));
                continue;
            };
            let count = pieces.len();
            let lists = share_out(pieces, &cut);
            work.add_pieces(1 + (lists[0].len() + lists[1].len()).saturating_sub(count))?;
            let fork = tree.add_fork(slot, cut, halves.section);
            let children = lists.into_iter().zip(halves.parts).enumerate().rev();
            waiting.extend(
                children.filter_map(|(half, (list, space))| Some((Some((fork, half)), list, space?))),
            );
        }
        Ok(tree)
    }

    pub fn add_fork(&mut self, slot: Slot, cut: Cut, section: Vec<DVec3>) -> usize {
        self.hang(slot, Child::Node(self.forks.len()));
        self.forks.push(Fork { cut, children: [Child::Leaf(0); 2], section });
        self.forks.len() - 1
    }

    pub fn add_leaf(&mut self, slot: Slot, leaf: Leaf) {
        self.hang(slot, Child::Leaf(self.leaves.len()));
        self.leaves.push(leaf);
    }

    pub fn graft(&mut self, slot: Slot, branch: Self) {
        let (forks, leaves) = (self.forks.len(), self.leaves.len());
        let moved = |child| match child {
            Child::Node(fork) => Child::Node(forks + fork),
            Child::Leaf(leaf) => Child::Leaf(leaves + leaf),
        };
        self.hang(slot, moved(branch.root));
        self.forks
            .extend(branch.forks.into_iter().map(|fork| Fork { children: fork.children.map(moved), ..fork }));
        self.leaves.extend(branch.leaves);
    }

    fn hang(&mut self, slot: Slot, child: Child) {
        match slot {
            Some((fork, half)) => self.forks[fork].children[half] = child,
            None => self.root = child,
        }
    }
}

impl Leaf {
    pub(super) fn of_air() -> Self {
        Self {
            contents: Contents::EMPTY,
            is_filled: false,
            cluster: None,
            area: None,
            water: None,
            bounds: Bounds::EMPTY,
            portals: Vec::new(),
            solids: Vec::new(),
        }
    }

    /// Makes it solid, if it is not.
    pub(super) fn fill(&mut self) {
        self.is_filled |= !self.contents.is_solid();
        self.contents = Contents::SOLID;
    }
}

fn filled_by(pieces: &[Piece], brushes: &[Brush]) -> Leaf {
    let solids = Vec::from_iter(pieces.iter().map(|piece| piece.solid));
    let contents = solids.iter().fold(Contents::EMPTY, |all, &solid| all | brushes[solid].contents);
    Leaf { contents: if contents.is_solid() { Contents::SOLID } else { contents }, solids, ..Leaf::of_air() }
}

fn share_out(pieces: Vec<Piece>, cut: &Cut) -> [Vec<Piece>; 2] {
    let mut lists = [Vec::new(), Vec::new()];
    for mut piece in pieces.into_iter().rev() {
        match lie(&piece, cut) {
            Lie::Facing(half) => {
                piece.retire(cut);
                lists[half].push(piece);
            }
            Lie::Clear(half) => lists[half].push(piece),
            Lie::Across => {
                let [front, back] = piece.split(cut);
                lists[0].extend(front);
                lists[1].extend(back);
            }
            Lie::Within => {}
        }
    }
    lists
}
