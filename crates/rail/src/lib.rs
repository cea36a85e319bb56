//! Track geometry, the track graph, train physics, signals and drivers.
//!
//! The frame is east, north and up, in metres. This crate knows no file, wall clock or graphics.
//!
//! ```
//! use glam::DVec3;
//! use tidewater_rail::*;
//!
//! let track = Track::new(vec![Piece::straight("main", Pose::from_heading(DVec3::ZERO, 90.0), 500.0, 0.0)]);
//! let engine = Stock { mass: 50_000.0, tractive_effort: 50_000.0, ..Stock::PLAIN };
//! let trains = [Train { id: "pilot".into(), vehicles: vec![("shunter".into(), engine)] }];
//! let eastwards = Way { piece: PieceId(0), route: 0, backwards: false };
//! let standing = ConsistState::standing(&track, (TrainId(0), &trains[0]), eastwards, 20.0)?;
//!
//! let mut setup = Setup::new(track, &trains);
//! setup.place(&standing.running(0.0, Controls::steady(1.0, 0.0)))?;
//! let mut simulation = setup.start(0.0).expect("the only train is placed");
//! simulation.run(10.0);
//! assert!((simulation.speed(TrainId(0)) - 10.0).abs() < 1e-9);
//! # Ok::<(), PlaceError>(())
//! ```

mod clock;
mod simulation;
mod space;
mod track;
mod traffic;
mod train;

pub use clock::Clock;
pub use simulation::{
    COLLISION_SPEED, CRASH_SPEED, Cause, ConsistState, Event, EventKind, Hook, Obstacle, Order, PlaceError,
    Refusal, Setup, Simulation, Train, TrainEnd, TrainId, Turning, VehicleId, VehiclePose, VehicleState,
    VehicleView,
};
pub use space::{Solid, VEHICLE_HEIGHT, VEHICLE_WIDTH, World, Wreck, obstructions};
pub use track::{
    CourseError, Deck, End, GAUGES, Hand, JOIN_ANGLE, JOIN_DISTANCE, LINK_RADIUS, LinkError, MAX_CANT,
    MAX_SLOPE, MOST_WAYPOINTS, NearMiss, PIT_DEPTH, Piece, PieceId, PieceKind, Port, Pose, RAIL_CENTRES,
    Road, Route, STANDARD_GAUGE, Section, SectionEnd, SectionError, SectionRoute, Setting, TURNOUT_ANGLE,
    TURNOUT_RADIUS, Table, Track, Way, Waypoint, Works, crossing_length, rail_centres,
};
pub use traffic::{
    Aspect, CLOSING_TIME, Call, Doing, DriverState, Halt, Holder, Mark, Operation, Reach, Service, Signal,
    SignalId, Stop, StopId, TrafficState, Why, abreast, signal_sites,
};
pub use train::{Conditions, Controls, GRAVITY, MAX_STROKE, Stock};

/// Simulation steps in one second.
pub const STEPS_PER_SECOND: u32 = 100;

/// Seconds in one simulation step.
pub const STEP: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// Nothing goes faster than this, in m/s (720 km/h). It bounds how far a step has to look ahead.
pub const MAX_SPEED: f64 = 200.0;

/// The whole number of steps nearest to `seconds`.
pub fn steps_in(seconds: f64) -> u64 {
    (seconds * f64::from(STEPS_PER_SECOND)).round() as u64
}
