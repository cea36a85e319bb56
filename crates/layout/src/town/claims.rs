//! Which ground the town has used.

use glam::{DVec2, IVec2};

use super::{network::Network, site::cells};
use crate::buckets::Buckets;

/// A rectangle of ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parcel {
    pub centre: DVec2,
    /// Its x axis, of unit length.
    pub along: DVec2,
    pub half: DVec2,
}

impl Parcel {
    pub(super) fn grown(self, metres: f64) -> Self {
        Self { half: self.half + metres, ..self }
    }

    pub(super) fn bounds(&self) -> [DVec2; 2] {
        let reach = DVec2::new(self.reach(DVec2::X), self.reach(DVec2::Y));
        [self.centre - reach, self.centre + reach]
    }

    pub(super) fn contains(&self, at: DVec2) -> bool {
        let offset = at - self.centre;
        offset.dot(self.along).abs() <= self.half.x && self.along.perp_dot(offset).abs() <= self.half.y
    }

    /// Points all over it, its corners included, at most `spacing` apart.
    pub(super) fn samples(self, spacing: f64) -> impl Iterator<Item = DVec2> {
        let counts = (2.0 * self.half / spacing).ceil().max(DVec2::ONE);
        cells(IVec2::ZERO, counts.as_ivec2()).map(move |cell| {
            self.centre + self.along.rotate((2.0 * cell.as_dvec2() / counts - 1.0) * self.half)
        })
    }

    /// Rectangles that only touch do not overlap.
    fn overlaps(&self, other: &Self) -> bool {
        [self.along, self.along.perp(), other.along, other.along.perp()].into_iter().all(|axis| {
            (other.centre - self.centre).dot(axis).abs() < self.reach(axis) + other.reach(axis) - 1e-3
        })
    }

    /// Half its length in a direction.
    fn reach(&self, axis: DVec2) -> f64 {
        self.half.x * self.along.dot(axis).abs() + self.half.y * self.along.perp_dot(axis).abs()
    }
}

/// The parcels under streets and plots.
pub(super) struct Claims {
    parcels: Vec<Parcel>,
    index: Buckets<usize>,
    /// For each parcel under a road, whether that is an old lane, which keeps its hedges.
    is_lane: Vec<bool>,
}

impl Claims {
    pub(super) fn of_roads(network: &Network) -> Self {
        let mut claims = Self { parcels: Vec::new(), index: Buckets::new(24.0), is_lane: Vec::new() };
        for road in &network.roads {
            let last = road.points.len() - 2;
            for (index, pair) in road.points.windows(2).enumerate() {
                let (along, length) = (pair[1] - pair[0]).normalize_and_length();
                // Ends are rounded, and the outside of a bend is longer than its middle.
                let beyond = if index == 0 || index == last { road.reach() } else { 0.3 };
                let half = DVec2::new(length / 2.0 + beyond, road.reach());
                let parcel = Parcel { centre: pair[0].midpoint(pair[1]), along, half };
                claims.add(parcel, parcel);
                claims.is_lane.push(!road.is_new && road.pavement == 0.0);
            }
        }
        claims
    }

    /// Claims a parcel that may later grow within `largest`, and returns its number.
    pub(super) fn add(&mut self, parcel: Parcel, largest: Parcel) -> usize {
        self.index.insert(largest.bounds(), self.parcels.len());
        self.parcels.push(parcel);
        self.parcels.len() - 1
    }

    pub(super) fn enlarge(&mut self, claim: usize, parcel: Parcel) {
        self.parcels[claim] = parcel;
    }

    /// The numbers of the claims that a parcel overlaps.
    pub(super) fn under(&self, parcel: Parcel) -> impl Iterator<Item = usize> {
        self.index.near(parcel.bounds()).filter(move |claim| self.parcels[*claim].overlaps(&parcel))
    }

    /// Whether any claim is within about `reach` metres of a point.
    pub(super) fn is_near(&self, at: DVec2, reach: f64) -> bool {
        self.near(at, reach).next().is_some()
    }

    /// The same, leaving out the old lanes.
    pub(super) fn is_near_built(&self, at: DVec2, reach: f64) -> bool {
        self.near(at, reach).any(|claim| self.is_lane.get(claim) != Some(&true))
    }

    fn near(&self, at: DVec2, reach: f64) -> impl Iterator<Item = usize> {
        let near = self.index.near([at - reach, at + reach]);
        near.filter(move |claim| self.parcels[*claim].grown(reach).contains(at))
    }
}
