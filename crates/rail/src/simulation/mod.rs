//! Trains running on track.
//!
//! A *train* is a name for the vehicles that were placed together, and never changes. A *consist* is what is
//! coupled together now. Orders and reports speak of trains; the physics moves consists.

mod event;
mod orders;
mod outlook;
mod setup;
mod state;
mod step;
mod view;

pub use event::{COLLISION_SPEED, Event, EventKind, Obstacle};
pub use orders::{Order, Refusal};
pub use setup::Setup;
pub use state::{ConsistState, PlaceError, Train, VehicleState};
pub use view::{VehiclePose, VehicleView};

use crate::{
    Controls, PieceId, STEPS_PER_SECOND, Stock, Track,
    train::{chain::Chain, consist::Consist, path::Line},
};

/// A train's place in the list that its [`Setup`] was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrainId(pub usize);

/// A vehicle, by where it was first placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VehicleId {
    /// Its train.
    pub train: TrainId,
    /// Its place in that train, 0 at the front.
    pub index: usize,
}

/// A train's vehicles in the simulation's list.
#[derive(Clone, Debug)]
struct Roster {
    name: String,
    first: usize,
    count: usize,
    /// Where its driver sits.
    lead: usize,
}

#[derive(Clone, Debug)]
struct Vehicle {
    id: VehicleId,
    stock_id: String,
    stock: Stock,
    consist: usize,
    slot: usize,
}

/// Track, trains and a clock, made by a [`Setup`]. The same steps and orders always give the same result.
/// Its methods panic on a [`TrainId`] or [`PieceId`] from another simulation.
#[derive(Clone, Debug, Default)]
pub struct Simulation {
    line: Line,
    trains: Vec<Roster>,
    vehicles: Vec<Vehicle>,
    consists: Vec<Consist>,
    steps: u64,
    /// Orders still to come, each with its step; the next is last.
    timetable: Vec<(u64, Order)>,
    events: Vec<Event>,

    // Working space of a step.
    outlook: outlook::Outlook,
    chain: Chain,
    leaders: Vec<outlook::Tip>,
    solved: Vec<bool>,
}

impl Simulation {
    /// The track, with the points as they lie now.
    pub fn track(&self) -> &Track {
        &self.line.track
    }

    /// Whether any part of a vehicle is on the piece.
    pub fn is_occupied(&self, piece: PieceId) -> bool {
        self.line.is_occupied(piece)
    }

    /// Seconds on its clock.
    pub fn time(&self) -> f64 {
        self.steps as f64 / f64::from(STEPS_PER_SECOND)
    }

    /// Takes the steps that make up `seconds`.
    pub fn run(&mut self, seconds: f64) {
        (0..crate::steps_in(seconds)).for_each(|_| self.step());
    }

    /// Hands over what has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// Every train with its name, in the order given.
    pub fn trains(&self) -> impl ExactSizeIterator<Item = (TrainId, &str)> {
        self.trains.iter().enumerate().map(|(index, train)| (TrainId(index), train.name.as_str()))
    }

    /// The name of a train.
    pub fn train_name(&self, train: TrainId) -> &str {
        &self.trains[train.0].name
    }

    /// Every vehicle, by train and then from the front. The order never changes.
    pub fn vehicles(&self) -> impl ExactSizeIterator<Item = VehicleView<'_>> {
        self.vehicles.iter().map(|vehicle| VehicleView { simulation: self, vehicle })
    }

    /// One vehicle.
    pub fn vehicle(&self, id: VehicleId) -> Option<VehicleView<'_>> {
        Some(VehicleView { simulation: self, vehicle: &self.vehicles[self.index_of(id)?] })
    }

    /// The vehicle that a train is driven from: its first locomotive, or else its first vehicle.
    pub fn lead(&self, train: TrainId) -> VehicleView<'_> {
        VehicleView { simulation: self, vehicle: &self.vehicles[self.trains[train.0].lead] }
    }

    /// A train's speed in m/s, positive the way that it first faced.
    pub fn speed(&self, train: TrainId) -> f64 {
        self.lead(train).speed()
    }

    /// A train's controls, with forwards the way that it first faced.
    pub fn controls(&self, train: TrainId) -> Controls {
        let lead = self.lead(train);
        self.consists[lead.vehicle.consist].controls.facing(lead.car().sense)
    }

    fn index_of(&self, id: VehicleId) -> Option<usize> {
        self.trains.get(id.train.0).filter(|train| id.index < train.count).map(|train| train.first + id.index)
    }

    fn index_consist(&mut self, consist: usize) {
        for (slot, car) in self.consists[consist].cars.iter().enumerate() {
            let vehicle = &mut self.vehicles[car.vehicle];
            (vehicle.consist, vehicle.slot) = (consist, slot);
        }
    }

    fn record(&mut self, kind: EventKind) {
        self.events.push(Event { time: self.time(), kind });
    }
}
