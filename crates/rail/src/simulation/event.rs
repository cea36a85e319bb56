//! What happened during a run.

use super::{Refusal, Simulation, VehicleId};
use crate::PieceId;

/// Vehicles that meet faster than this, in m/s, collide. It is a brisk shunt: two loaded wagons use up the
/// travel of real buffers at about 3.5 m/s.
pub const COLLISION_SPEED: f64 = 2.5;

/// What a moving vehicle came up against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Another vehicle on the same line.
    Vehicle(VehicleId),
    /// A buffer stop.
    BufferStop(PieceId),
    /// The unjoined end of this piece.
    OpenEnd(PieceId),
    /// A turnout whose other route is taken.
    FouledTurnout(PieceId),
}

/// Something that happened, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Seconds on the simulation's clock.
    pub time: f64,
    /// What it was.
    pub kind: EventKind,
}

/// The things that can happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// A vehicle met an obstacle.
    Met {
        /// The vehicle.
        vehicle: VehicleId,
        /// What it met.
        obstacle: Obstacle,
        /// The closing speed, in m/s.
        speed: f64,
    },
    /// Two vehicles were coupled.
    Coupled([VehicleId; 2]),
    /// Two vehicles were uncoupled.
    Uncoupled([VehicleId; 2]),
    /// A train ran through points that were set against it, and pushed them over.
    Trailed(PieceId),
    /// A timed order could not be carried out.
    Refused(Refusal),
}

impl EventKind {
    /// Its name in reports.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Met { speed, .. } if *speed > COLLISION_SPEED => "collision",
            Self::Met { obstacle: Obstacle::Vehicle(_), .. } => "buffered",
            Self::Met { obstacle: Obstacle::BufferStop(_), .. } => "buffer-stop",
            Self::Met { obstacle: Obstacle::OpenEnd(_), .. } => "open-end",
            Self::Met { obstacle: Obstacle::FouledTurnout(_), .. } => "blocked",
            Self::Coupled(_) => "coupled",
            Self::Uncoupled(_) => "uncoupled",
            Self::Trailed(_) => "trailed",
            Self::Refused(_) => "refused",
        }
    }
}

impl Simulation {
    /// What happened, in words that name the trains and the track.
    pub fn describe(&self, event: &EventKind) -> String {
        let vehicle = |id: VehicleId| format!("vehicle {} of {}", id.index, self.train_name(id.train));
        let piece = |id: PieceId| self.track().piece(id).id();
        match *event {
            EventKind::Met { vehicle: moving, obstacle, speed } => {
                let obstacle = match obstacle {
                    Obstacle::Vehicle(other) => vehicle(other),
                    Obstacle::BufferStop(id) => format!("the buffer stop {}", piece(id)),
                    Obstacle::OpenEnd(id) => format!("the open end of {}", piece(id)),
                    Obstacle::FouledTurnout(id) => format!("a train on the other route of {}", piece(id)),
                };
                let met = if speed > COLLISION_SPEED { "collided with" } else { "came up to" };
                format!("{} {met} {obstacle} at {speed:.2} m/s", vehicle(moving))
            }
            EventKind::Coupled([a, b]) => format!("{} was coupled to {}", vehicle(a), vehicle(b)),
            EventKind::Uncoupled([a, b]) => format!("{} was uncoupled from {}", vehicle(a), vehicle(b)),
            EventKind::Trailed(id) => format!("a train ran through {} and pushed the points over", piece(id)),
            EventKind::Refused(why @ (Refusal::Occupied(id) | Refusal::NoSuchRoute(id))) => {
                format!("{} was not thrown: {why}", piece(id))
            }
            EventKind::Refused(why @ (Refusal::NothingBehind(id) | Refusal::NoSuchVehicle(id))) => {
                format!("{} was not uncoupled: {why}", vehicle(id))
            }
            EventKind::Refused(why @ Refusal::NotANumber) => format!("an order was refused: {why}"),
        }
    }
}
