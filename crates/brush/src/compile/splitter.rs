//! Choosing the plane that cuts a node, by VBSP's score.

use std::collections::HashSet;

use super::{
    brushes::Trait,
    piece::{Halves, Piece, ROUNDING, SHALLOW},
    planes::Cut,
    work::{Stop, Work},
};
use crate::polygon;

/// Among more pieces than this, only a sample of the planes is scored, or time would grow by their square.
const MOST_SCORED_FULLY: usize = 256;
/// The size of that sample.
const SAMPLE: usize = 48;
/// A box must reach this far past a plane to be on that side.
const BOX_TOLERANCE: f64 = 0.001;

/// Where a piece lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lie {
    /// With a face on the plane, in front of it (0) or behind (1).
    Facing(usize),
    Clear(usize),
    /// Its box is, at least.
    Across,
    /// It is too thin to be on either side.
    Within,
}

pub fn lie(piece: &Piece, cut: &Cut) -> Lie {
    let [low, high] = piece.bounds.heights_over(&cut.plane);
    if low < 1.0
        && high > -1.0
        && let Some(face) = piece.faces.iter().find(|face| face.cut.is_coplanar(cut))
    {
        return Lie::Facing(usize::from(face.cut.id == cut.id));
    }
    let behind = if cut.plane.is_axial() { -BOX_TOLERANCE } else { BOX_TOLERANCE };
    match (high > BOX_TOLERANCE, low < behind) {
        (true, true) => Lie::Across,
        (false, false) => Lie::Within,
        (_, is_behind) => Lie::Clear(usize::from(is_behind)),
    }
}

/// The best plane that cuts the node's space in two, and the halves. Sides that cannot be seen are a last resort.
pub fn choose(
    pieces: &[Piece],
    space: &Piece,
    traits: &[Trait],
    work: &Work,
) -> Result<Option<(Cut, Halves)>, Stop> {
    let mut tried = HashSet::new();
    for is_visible in [true, false] {
        let faces = pieces.iter().flat_map(|piece| &piece.faces);
        let sides = faces.filter_map(|face| Some((face.cut.upright(), traits[face.side? as usize])));
        let offered = sides
            .filter(|(cut, side)| !side.is_skip && side.is_visible == is_visible && tried.insert(cut.id));
        if let Some(best) = best_of(&Vec::from_iter(offered), pieces, space, traits, work)? {
            return Ok(Some(best));
        }
    }
    Ok(None)
}

fn best_of(
    offered: &[(Cut, Trait)],
    pieces: &[Piece],
    space: &Piece,
    traits: &[Trait],
    work: &Work,
) -> Result<Option<(Cut, Halves)>, Stop> {
    let halve =
        |cut: &Cut| Some((*cut, space.halves(cut).ok().filter(|it| it.parts.iter().all(Option::is_some))?));
    work.spend(4 * offered.len() + 8 * pieces.len())?;
    // Water goes first, so that no leaf is both over and under it.
    if let Some(water) = offered.iter().filter(|(_, side)| side.is_liquid).find_map(|(cut, _)| halve(cut)) {
        return Ok(Some(water));
    }
    let stride = if pieces.len() > MOST_SCORED_FULLY { (offered.len() / SAMPLE) | 1 } else { 1 };
    for start in 0..stride {
        let mut scored = Vec::new();
        for (cut, side) in offered.iter().skip(start).step_by(stride) {
            scored.push((score(cut, side, pieces, traits, work)?, cut));
        }
        scored.sort_by_key(|(score, _)| -score);
        if let Some(best) = scored.into_iter().find_map(|(_, cut)| halve(cut)) {
            return Ok(Some(best));
        }
    }
    Ok(None)
}

fn score(cut: &Cut, side: &Trait, pieces: &[Piece], traits: &[Trait], work: &Work) -> Result<i64, Stop> {
    let (mut score, mut counts, mut cuts_a_hint, mut steps) = (0, [0_i64; 2], false, pieces.len());
    for piece in pieces {
        match lie(piece, cut) {
            Lie::Facing(half) => {
                counts[half] += 1;
                score += 5;
            }
            Lie::Clear(half) => counts[half] += 1,
            Lie::Across => {
                let harm = harm(piece, cut, traits);
                score -= 5 * harm.split_faces + 1000 * i64::from(harm.leaves_a_sliver);
                cuts_a_hint |= harm.cuts_a_hint;
                steps += piece.faces.len();
            }
            Lie::Within => {}
        }
    }
    work.spend(steps)?;
    score += 5 * i64::from(cut.plane.is_axial()) - 500 * i64::from(side.is_translucent);
    score -= (counts[0] - counts[1]).abs();
    Ok(if cuts_a_hint && !side.is_hint { i64::from(i32::MIN) } else { score })
}

#[derive(Default)]
struct Harm {
    split_faces: i64,
    cuts_a_hint: bool,
    leaves_a_sliver: bool,
}

/// Only faces that can be seen count.
fn harm(piece: &Piece, cut: &Cut, traits: &[Trait]) -> Harm {
    let (mut harm, mut reach) = (Harm::default(), [0.0_f64; 2]);
    for face in &piece.faces {
        let Some(side) = face.side.map(|side| traits[side as usize]).filter(|it| it.is_visible) else {
            continue;
        };
        let [low, high] = polygon::heights_over(&face.winding, &cut.plane);
        reach = [reach[0].max(high), reach[1].max(-low)];
        if low < -SHALLOW && high > SHALLOW && !side.is_skip {
            harm.split_faces += 1;
            harm.cuts_a_hint |= side.is_hint;
        }
    }
    harm.leaves_a_sliver = reach.iter().any(|reach| (ROUNDING..1.0).contains(reach));
    harm
}
