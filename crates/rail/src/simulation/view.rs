//! Vehicles as the outside sees them: for drawing, and for reports.

use glam::{DQuat, DVec2, DVec3};

use super::{Obstacle, Place, Simulation, Vehicle, VehicleId, neighbours::Party};
use crate::{
    Pose, STEP, Stock, Wreck,
    train::{car::Car, consist::Consist},
};

/// Where to draw a vehicle. Its model has x forward, y left and z up, about the middle of the body at rail
/// height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VehiclePose {
    /// Its model's origin: on the rails, midway between its two riding points.
    pub position: DVec3,
    /// From the model's frame to the layout's.
    pub rotation: DQuat,
    /// The origin and the rotation of its front and rear bogies. On the rails they follow the centre line.
    pub bogies: [(DVec3, DQuat); 2],
    /// Metres that its wheels have rolled, positive forwards.
    pub rolled: f64,
}

/// An end of a train, by the way that it is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrainEnd {
    /// It goes first.
    Head,
    /// It goes last.
    Tail,
}

/// Under this speed in m/s, a train may only be rocking on its buffers.
const UNDER_WAY: f64 = 0.3;

/// One vehicle of a running simulation.
#[derive(Clone, Copy)]
pub struct VehicleView<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) vehicle: &'a Vehicle,
}

enum Footing<'a> {
    Rails(&'a Consist, &'a Car),
    Ground(&'a Wreck),
}

impl<'a> VehicleView<'a> {
    /// Its train and its place in it, as first made up.
    pub fn id(&self) -> VehicleId {
        self.vehicle.id
    }

    /// The name of its type.
    pub fn stock_id(&self) -> &'a str {
        &self.vehicle.stock_id
    }

    /// The figures of its type.
    pub fn stock(&self) -> &'a Stock {
        &self.vehicle.stock
    }

    /// How it lies, if it is derailed.
    pub fn wreck(&self) -> Option<&'a Wreck> {
        if let Footing::Ground(wreck) = self.footing() { Some(wreck) } else { None }
    }

    /// In m/s, positive the way that it faces; once it is derailed, the way that it faced then.
    pub fn speed(&self) -> f64 {
        match self.footing() {
            Footing::Rails(_, car) => car.speed * car.sense + 0.0,
            Footing::Ground(wreck) => {
                let along =
                    self.simulation.track().route(wreck.way).pose(wreck.offset).ahead().dot(wreck.velocity);
                wreck.velocity.length().copysign(if wreck.way.backwards { -along } else { along }) + 0.0
            }
        }
    }

    /// Its velocity in plan, in m/s.
    pub fn velocity(&self) -> DVec2 {
        match self.footing() {
            Footing::Rails(..) => (self.pose(1.0).rotation * DVec3::X).truncate().normalize() * self.speed(),
            Footing::Ground(wreck) => wreck.velocity,
        }
    }

    /// The middle of its body at the height of the rails or, if it is derailed, of what it lies on.
    pub fn position(&self) -> DVec3 {
        self.wreck().map_or_else(|| self.pose(1.0).position, Wreck::position)
    }

    /// Newtons at its rear over the last step: positive in tension, and negative on the buffers.
    pub fn coupler_force(&self) -> f64 {
        if let Footing::Rails(_, car) = self.footing() { car.coupler_force + 0.0 } else { 0.0 }
    }

    /// How much faster than the vehicle its driving wheels turn, in m/s; 0 unless they slip.
    pub fn wheel_slip(&self) -> f64 {
        if let Footing::Rails(_, car) = self.footing() { car.slip.abs() } else { 0.0 }
    }

    /// The share of its full throttle that a locomotive on the rails has built up, and otherwise 0.
    pub fn effort(&self) -> f64 {
        match self.footing() {
            Footing::Rails(consist, car) if car.stock.is_locomotive() => {
                consist.controls.applied_throttle.abs()
            }
            _ => 0.0,
        }
    }

    /// The vehicle that it is coupled to towards the front of its train, and whether that is at its own front.
    pub fn coupled_ahead(&self) -> Option<(Self, bool)> {
        let Place::Rails { consist, slot } = self.vehicle.place else { return None };
        let cars = &self.simulation.consists[consist].cars;
        let vehicle = &self.simulation.vehicles[cars[slot.checked_sub(1)?].vehicle];
        Some((Self { vehicle, ..*self }, cars[slot].sense > 0.0))
    }

    /// What its own front and its own rear are, where they are an end of a train that has a locomotive. A
    /// standing train is going the way that its throttle is open, or else locomotive first.
    pub fn train_ends(&self) -> [Option<TrainEnd>; 2] {
        let Footing::Rails(consist, car) = self.footing() else { return [None; 2] };
        let ends = [consist.first(), consist.last()];
        let is_at = ends.map(|end| end.vehicle == car.vehicle);
        if is_at == [false; 2] || !consist.has_locomotive() {
            return [None; 2];
        }
        let way = match ends.map(|end| end.stock.is_locomotive()) {
            _ if ends[0].speed.abs() > UNDER_WAY => ends[0].speed,
            _ if consist.controls.throttle != 0.0 => consist.controls.throttle,
            [false, true] => -1.0,
            _ => 1.0,
        };
        [car.sense, -car.sense].map(|out| {
            is_at[usize::from(out < 0.0)].then_some(if out * way > 0.0 {
                TrainEnd::Head
            } else {
                TrainEnd::Tail
            })
        })
    }

    /// Where it is between the last two steps: `fraction` is 0 at the earlier and 1 now.
    pub fn pose(&self, fraction: f64) -> VehiclePose {
        let back = STEP * (1.0 - fraction);
        match self.footing() {
            Footing::Rails(consist, car) => {
                let points = consist.riding_points(self.simulation.track(), car, car.speed * back);
                let body = Pose::between(points);
                VehiclePose {
                    position: body.position,
                    rotation: body.rotation(),
                    bogies: points.map(|point| (point.position, point.rotation())),
                    rolled: car.rolled - (car.speed + car.slip) * back * car.sense,
                }
            }
            Footing::Ground(wreck) => {
                let (position, rotation) = wreck.earlier(back).placement(self.stock());
                let bogie =
                    |end: f64| (position + rotation * DVec3::X * end * self.stock().wheelbase, rotation);
                VehiclePose { position, rotation, bogies: [0.5, -0.5].map(bogie), rolled: wreck.rolled }
            }
        }
    }

    fn footing(&self) -> Footing<'a> {
        match self.vehicle.place {
            Place::Rails { consist, slot } => {
                let consist = &self.simulation.consists[consist];
                Footing::Rails(consist, &consist.cars[slot])
            }
            Place::Derailed(wreck) => Footing::Ground(&self.simulation.wrecks[wreck].state),
            Place::Nowhere => unreachable!("a simulation starts with every vehicle placed"),
        }
    }
}

impl Simulation {
    /// Each vehicle that is more than `depth` metres inside another or a solid, other than by pressing its
    /// buffers, with what it is inside.
    pub fn overlaps(&mut self, depth: f64) -> Vec<(VehicleId, Obstacle)> {
        self.wake_all();
        self.refresh();
        self.list_neighbours(0.0);
        let overlap = |parties: [Party; 2]| {
            let [first, second] = parties.map(|party| self.outline(party).0);
            let overlaps = first.overlap(&second) > depth
                && first.headroom(&second) < -depth
                && !self.are_buffer_to_buffer(parties);
            let Obstacle::Vehicle(vehicle) = self.obstacle(parties[0]) else { return None };
            overlaps.then(|| (vehicle, self.obstacle(parties[1])))
        };
        self.neighbours
            .pairs
            .iter()
            .filter(|pair| pair.due < 0.0)
            .filter_map(|pair| overlap(pair.parties))
            .collect()
    }
}
