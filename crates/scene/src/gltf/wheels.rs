//! Taking the wheels off a model, so that they can turn.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::{
    Asset, Settings, TooDetailed,
    asset::{Piece, bounds_of},
    islands,
};
use crate::Model;

/// The most wheels that turn on one vehicle.
const MOST_WHEELS: usize = 64;

/// The most triangles that are searched for the wheels of bogies. Each may become a piece of its own.
const MOST_SEARCHED: usize = 500_000;

/// A wheel's length and height may differ by this share. Those of a hexagon differ by 0.134.
const OVAL: f32 = 0.15;

/// A node's origin is its axle if it lies within this share of the radius from the middle of its box, which for an
/// odd number of sides is not quite the centre.
const OFF_CENTRE: f32 = 0.11;

/// A model whose wheels are apart from it.
#[derive(Clone, Debug)]
pub struct Vehicle {
    /// All that does not turn.
    pub body: Model,
    /// Those that do.
    pub wheels: Vec<Wheel>,
    /// How many nodes are named as wheels and left in the body: too many, too detailed, or with nothing round in a
    /// side view.
    pub fixed_wheels: usize,
}

/// A wheel or a wheelset, which turns about y.
#[derive(Clone, Debug)]
pub struct Wheel {
    /// About its own centre.
    pub model: Model,
    /// Where that is in the body's frame.
    pub centre: Vec3,
    /// In metres.
    pub radius: f32,
}

impl Asset {
    /// As [`Asset::model`], but with the wheels in each node that is named as one on their own.
    pub fn vehicle(&self, settings: &Settings) -> Result<Vehicle, TooDetailed> {
        self.check_detail()?;
        let into = settings.transform(self.bounds());
        let (mut body, mut named) = (Vec::new(), vec![Vec::new(); self.pivots.len()]);
        for piece in &self.pieces {
            piece.wheel.map_or(&mut body, |wheel| &mut named[wheel]).push(piece.clone());
        }
        let (mut wheels, mut fixed_wheels, mut searchable) = (Vec::new(), 0, MOST_SEARCHED);
        for (pieces, pivot) in named.into_iter().zip(&self.pivots).filter(|(pieces, _)| !pieces.is_empty()) {
            let (axles, rest) = axles(pieces, *pivot, into, MOST_WHEELS - wheels.len(), &mut searchable);
            fixed_wheels += usize::from(axles.is_empty());
            body.extend(rest);
            wheels.extend(axles.into_iter().map(|(Disc { centre, radius }, pieces)| Wheel {
                model: self.merge(pieces.iter(), Affine3A::from_translation(-centre) * into),
                centre,
                radius,
            }));
        }
        Ok(Vehicle { body: self.merge(body.iter(), into), wheels, fixed_wheels })
    }
}

/// A circle in the side view of a model.
#[derive(Clone, Copy)]
struct Disc {
    centre: Vec3,
    radius: f32,
}

impl Disc {
    /// The one that a box is drawn round, if that is near enough square.
    fn within([low, high]: [Vec3; 2]) -> Option<Self> {
        let half = (high - low).xz() / 2.0;
        let radius = half.max_element();
        (half.min_element() > (1.0 - OVAL) * radius).then_some(Self { centre: low.midpoint(high), radius })
    }

    /// How many radii a point is from the axle.
    fn reach(self, point: Vec3) -> f32 {
        point.xz().distance(self.centre.xz()) / self.radius
    }
}

/// At most `room` axles of a node with what turns on each, and the pieces that are left. The node is one wheel if it
/// is round. If not, it may be a bogie, whose wheels are the round shapes that reach down to its foot.
fn axles(
    pieces: Vec<Piece>,
    pivot: Vec3,
    into: Affine3A,
    room: usize,
    searchable: &mut usize,
) -> (Vec<(Disc, Vec<Piece>)>, Vec<Piece>) {
    let points = |piece| Piece::points(piece).map(move |point| into.transform_point3(point));
    let (whole, pivot) = (bounds_of(pieces.iter().flat_map(points)), into.transform_point3(pivot));
    if let Some(disc) = Disc::within(whole).filter(|_| room > 0) {
        let centre = if disc.reach(pivot) < OFF_CENTRE { pivot.with_y(disc.centre.y) } else { disc.centre };
        return (vec![(Disc { centre, ..disc }, pieces)], Vec::new());
    }
    match searchable.checked_sub(pieces.iter().map(|piece| piece.shape.mesh.triangles()).sum()) {
        Some(left) => *searchable = left,
        None => return (Vec::new(), pieces),
    }
    let islands: Vec<_> = pieces.iter().flat_map(islands::split).collect();
    let is_on = |disc: Disc, piece| points(piece).all(|point| disc.reach(point) < 1.0 + OVAL);
    let rolls = |piece| {
        let disc = Disc::within(bounds_of(points(piece)))?;
        (disc.centre.z - whole[0].z < (1.0 + OVAL) * disc.radius && is_on(disc, piece)).then_some(disc)
    };
    let mut discs: Vec<_> = islands.iter().filter_map(rolls).collect();
    discs.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    let (mut axles, mut rest) = (Vec::<(Disc, Vec<Piece>)>::new(), Vec::new());
    for disc in discs {
        if axles.len() < room && axles.iter().all(|(larger, _)| larger.reach(disc.centre) > 1.0) {
            axles.push((disc, Vec::new()));
        }
    }
    for island in &islands {
        let axle = axles.iter_mut().find(|(disc, _)| is_on(*disc, island));
        axle.map_or(&mut rest, |axle| &mut axle.1).push(island.clone());
    }
    (axles, rest)
}
