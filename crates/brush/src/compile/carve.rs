//! Taking out of brushes what others overlap, where that leaves one piece.
//!
//! The tree would be as right without it, but would not be VBSP's. For the same reason the order of the pieces
//! matters, here and in the tree: the first of equally good splitters wins.

use std::collections::VecDeque;

use super::{
    piece::Piece,
    work::{Stop, Work},
};
use crate::{Brush, Contents};

/// More pieces than this in a block are not carved, as that takes time by the square of their number.
const MOST_CARVED: usize = 2048;

pub fn carve(pieces: Vec<Piece>, brushes: &[Brush], work: &Work) -> Result<Vec<Piece>, Stop> {
    let mut waiting = VecDeque::from(pieces);
    let mut kept = Vec::new();
    while waiting.len() + kept.len() <= MOST_CARVED
        && let Some(first) = waiting.front()
    {
        work.spend(waiting.len())?;
        let mut others = waiting.iter().enumerate().skip(1).filter(|(_, other)| may_overlap(first, other));
        let found = others.find_map(|(at, other)| {
            // Two subtractions cost about as much as this many comparisons.
            let cost = 40 * first.faces.len() * other.faces.len();
            work.spend(cost)
                .map(|()| bite([first, other], brushes).map(|(bitten, rest)| (bitten * at, rest)))
                .transpose()
        });
        match found.transpose()? {
            Some((bitten, rest)) => {
                waiting.remove(bitten);
                waiting.extend(rest);
                waiting.make_contiguous().reverse();
            }
            None => kept.extend(waiting.pop_front()),
        }
    }
    kept.extend(waiting);
    kept.reverse();
    Ok(kept)
}

fn may_overlap(first: &Piece, second: &Piece) -> bool {
    let is_opposed = |id: u32| second.faces.iter().any(|face| face.cut.id == id ^ 1);
    first.bounds.overlaps(&second.bounds) && !first.faces.iter().any(|face| is_opposed(face.cut.id))
}

/// Which of the two gives way, and what is left of it.
fn bite(pair: [&Piece; 2], brushes: &[Brush]) -> Option<(usize, Vec<Piece>)> {
    let contents = pair.map(|piece| brushes[piece.solid].contents);
    let are_alike = contents.iter().all(|it| it.has(Contents::SEE_THROUGH));
    let mut best: Option<(usize, Vec<Piece>)> = None;
    for bitten in (0..2).filter(|bitten| are_alike || contents[1 - bitten].is_solid()) {
        let rest = subtract(pair[bitten], pair[1 - bitten])?;
        if rest.is_empty() {
            return Some((bitten, rest));
        }
        if best.as_ref().is_none_or(|(_, other)| rest.len() <= other.len()) {
            best = Some((bitten, rest));
        }
    }
    best.filter(|(_, rest)| rest.len() == 1 || (contents[0] | contents[1]).has(Contents::AREA_PORTAL))
}

/// The parts of a piece that are outside another, unless that is all of it.
fn subtract(piece: &Piece, taken: &Piece) -> Option<Vec<Piece>> {
    let (mut inside, mut outside) = (piece.clone(), Vec::new());
    for face in &taken.faces {
        let [front, back] = inside.split(&face.cut);
        outside.extend(front);
        inside = back?;
    }
    outside.reverse();
    Some(outside)
}
