//! Where trains stand, as plain data: for putting them on the track, and for saving a run.

use std::collections::VecDeque;

use super::{Simulation, VehicleId};
use crate::{Controls, PieceId, Stock, Track, Way, Wreck};

/// A train as it is first made up. Its vehicles keep these names whatever is coupled later.
#[derive(Clone, Debug, PartialEq)]
pub struct Train {
    /// The name that the layout knows it by.
    pub id: String,
    /// The name and the figures of each vehicle's type, front first. There is at least one.
    pub vehicles: Vec<(String, Stock)>,
}

/// Everything about a set of coupled vehicles that changes as it runs.
#[derive(Clone, Debug, PartialEq)]
pub struct ConsistState {
    /// The routes under it, from its rear to its front.
    pub path: Vec<Way>,
    /// Its vehicles, front first.
    pub vehicles: Vec<VehicleState>,
    /// Its controls, with forwards towards its front.
    pub controls: Controls,
}

/// One vehicle of a [`ConsistState`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VehicleState<Id = VehicleId> {
    /// Which vehicle.
    pub id: Id,
    /// Whether it faces the consist's rear.
    pub reversed: bool,
    /// Metres from the beginning of the path to its middle.
    pub at: f64,
    /// In m/s towards the consist's front.
    pub speed: f64,
    /// How much faster than that its driving wheels turn, while they slip.
    pub slip: f64,
    /// Metres rolled, the way that it faces.
    pub rolled: f64,
    /// Newtons at its own rear, positive in tension.
    pub coupler_force: f64,
    /// Newtons of tension held in the springs between it and the next vehicle of the consist.
    pub held: f64,
}

impl<Id> VehicleState<Id> {
    /// The same state, with the vehicle named in another way.
    pub fn named<New>(&self, id: New) -> VehicleState<New> {
        let Self { reversed, at, speed, slip, rolled, coupler_force, held, .. } = *self;
        VehicleState { id, reversed, at, speed, slip, rolled, coupler_force, held }
    }
}

/// Why vehicles cannot stand where they were asked to.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum PlaceError {
    /// The front of the train is not on the piece.
    #[error("its front is off the piece, which is {length:.2} m long")]
    OffPiece {
        /// The length of the route, in metres.
        length: f64,
    },
    /// The track ends before the train does.
    #[error("it is {length:.2} m long, and there are only {room:.2} m of track behind its front")]
    DoesNotFit {
        /// The length of the train, in metres.
        length: f64,
        /// The track that there is for it.
        room: f64,
    },
    /// The train is longer than its loop.
    #[error("it reaches round to its own tail")]
    OverlapsItself,
    /// Another train is in the way.
    #[error("it overlaps another train")]
    Overlaps {
        /// The first vehicle of the other train.
        other: VehicleId,
        /// The piece that both need.
        piece: PieceId,
    },
    /// The state does not describe vehicles on this track.
    #[error("{0}")]
    Mismatch(&'static str),
}

impl ConsistState {
    /// A train at rest with its buffers touching and its brakes off. Its front is on `way`, `offset` metres
    /// from the start of that piece, and the rest trails behind as the points lie.
    pub fn standing(
        track: &Track,
        (id, train): (super::TrainId, &Train),
        way: Way,
        offset: f64,
    ) -> Result<Self, PlaceError> {
        if !track.has(way) {
            return Err(PlaceError::Mismatch("that piece has no such route"));
        }
        let route_length = track.route(way).length();
        // An offset typed to the centimetre may round to just beyond the end.
        if !(0.0..=route_length + crate::JOIN_DISTANCE).contains(&offset) {
            return Err(PlaceError::OffPiece { length: route_length });
        }
        let offset = offset.min(route_length);
        let length: f64 = train.vehicles.iter().map(|(_, stock)| stock.length).sum();
        let mut room = if way.backwards { route_length - offset } else { offset };
        let mut path = VecDeque::from([way]);
        while room < length - 1e-7 {
            let behind = track.after(path[0].reversed()).ok_or(PlaceError::DoesNotFit { length, room })?;
            if path.len() > track.pieces().len() {
                return Err(PlaceError::OverlapsItself);
            }
            room += track.route(behind).length();
            path.push_front(behind.reversed());
        }
        let vehicles = train.vehicles.iter().enumerate().map(|(index, (_, stock))| {
            room -= stock.length;
            let (id, at) = (VehicleId { train: id, index }, room + stock.length / 2.0);
            VehicleState {
                id,
                reversed: false,
                at,
                speed: 0.0,
                slip: 0.0,
                rolled: 0.0,
                coupler_force: 0.0,
                held: 0.0,
            }
        });
        Ok(Self { vehicles: vehicles.collect(), path: path.into(), controls: Controls::default() })
    }

    /// The same, with every vehicle moving forwards at `speed` m/s under `controls`.
    #[must_use]
    pub fn running(mut self, speed: f64, controls: Controls) -> Self {
        self.vehicles.iter_mut().for_each(|vehicle| vehicle.speed = speed);
        Self { controls, ..self }
    }
}

impl Simulation {
    /// Every consist as it stands. With the time, the track as it lies, the decks that are turning and the
    /// wrecks, this is all that a run needs to go on exactly as it would have.
    pub fn state(&self) -> Vec<ConsistState> {
        let consists = self.consists.iter().map(|consist| ConsistState {
            path: consist.path.ways().collect(),
            controls: consist.controls,
            vehicles: (consist.cars.iter())
                .map(|car| VehicleState {
                    id: self.vehicles[car.vehicle].id,
                    reversed: car.sense < 0.0,
                    at: car.at,
                    speed: car.speed,
                    slip: car.slip,
                    rolled: car.rolled,
                    coupler_force: car.coupler_force,
                    held: car.held,
                })
                .collect(),
        });
        consists.collect()
    }

    /// Every derailed vehicle, in the order that they came off.
    pub fn wrecks(&self) -> impl Iterator<Item = (VehicleId, Wreck)> {
        self.wrecks.iter().map(|wreck| (self.vehicles[wreck.vehicle].id, wreck.state))
    }
}
