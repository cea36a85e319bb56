//! Taking the wheels off a model, so that they can turn.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::{
    Asset, Settings, TooDetailed,
    asset::{Piece, bounds_of},
};
use crate::Model;

/// The most wheels that turn on one vehicle.
const MOST_WHEELS: usize = 64;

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
    /// How many nodes are named as wheels and left in the body: too many, or not round when seen from the side.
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
    /// As [`Asset::model`], but with each node that is named as a wheel on its own.
    pub fn vehicle(&self, settings: &Settings) -> Result<Vehicle, TooDetailed> {
        self.check_detail()?;
        let into = settings.transform(self.bounds());
        let (mut body, mut named) = (Vec::new(), vec![Vec::new(); self.pivots.len()]);
        for piece in &self.pieces {
            piece.wheel.map_or(&mut body, |wheel| &mut named[wheel]).push(piece);
        }
        let (mut wheels, mut fixed_wheels) = (Vec::new(), 0);
        for (pieces, pivot) in named.into_iter().zip(&self.pivots).filter(|(pieces, _)| !pieces.is_empty()) {
            match axle(&pieces, *pivot, into).filter(|_| wheels.len() < MOST_WHEELS) {
                Some((centre, radius)) => {
                    let model = self.merge(pieces.into_iter(), Affine3A::from_translation(-centre) * into);
                    wheels.push(Wheel { model, centre, radius });
                }
                None => {
                    body.extend(pieces);
                    fixed_wheels += 1;
                }
            }
        }
        Ok(Vehicle { body: self.merge(body.into_iter(), into), wheels, fixed_wheels })
    }
}

/// The centre and the radius of a wheel in the model's frame, if it is round.
fn axle(pieces: &[&Piece], pivot: Vec3, into: Affine3A) -> Option<(Vec3, f32)> {
    let points = pieces.iter().flat_map(|piece| piece.points()).map(|point| into.transform_point3(point));
    let [low, high] = bounds_of(points);
    let (middle, half, pivot) = (low.midpoint(high), (high - low).xz() / 2.0, into.transform_point3(pivot));
    let radius = half.max_element();
    let is_centred = pivot.xz().distance(middle.xz()) < OFF_CENTRE * radius;
    let centre = if is_centred { pivot.with_y(middle.y) } else { middle };
    (half.min_element() > (1.0 - OVAL) * radius).then_some((centre, radius))
}
