//! A driver and a shunter for one engine, who make shunting a matter of three buttons.
//!
//! They work the same throttle, brake and hooks as a person does. The driver keeps to one speed and draws gently up to
//! whatever is on the engine's own line, and the shunter couples it. Neither sees what is foul of the next line.

use std::collections::VecDeque;

use tidewater_rail::{Controls, Order, Simulation, TrainId, VehicleId, steps_in};

use crate::{
    census::{Census, Cut},
    errand::{self, Errand},
    ways::{self, Heading},
};

const STEPS_PER_LOOK: u64 = 5;
/// The metres that the driver looks ahead.
const SIGHT: f64 = 80.0;
/// The speeds in m/s at which wagons are met, and at which the last metre to a stop is covered.
const COUPLING: f64 = 0.9;
const CRAWL: f64 = 0.45;
/// The acceleration that is asked for, and the retardation that is planned on, in m/s².
const PULL: f64 = 0.9;
const SLOWING: f64 = 0.5;
/// Seconds that are allowed for the controls to bite.
const LAG: f64 = 1.6;
/// A light brake holds a train that stands, and is soon released.
const HOLDING: f64 = 0.3;
/// Under this many m/s it stands.
const STANDING: f64 = 0.02;

/// Where the one lever is, by the way that the engine faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lever {
    /// Backwards.
    Reverse,
    /// At a stand.
    Stop,
    /// Forwards.
    Forward,
}

/// The crew of one train.
#[derive(Clone, Debug)]
pub struct Shunter {
    train: TrainId,
    top_speed: f64,
    lever: Lever,
    /// The metres left of the errand that is being run.
    to_go: Option<f64>,
    errands: VecDeque<Errand>,
    /// How the throttle and the brake were left. If they have been moved since, someone else is driving.
    left: Option<(f64, f64)>,
}

/// What a train can do, in m/s².
struct Powers {
    pull: f64,
    brake: f64,
}

impl Shunter {
    /// One that runs at `top_speed` m/s, and begins by stopping the train.
    pub fn new(train: TrainId, top_speed: f64) -> Self {
        Self { train, top_speed, lever: Lever::Stop, to_go: None, errands: VecDeque::new(), left: None }
    }

    /// The train that it drives.
    pub fn train(&self) -> TrainId {
        self.train
    }

    /// Which way it is going. The lever goes back to stop at buffers, and on coupling.
    pub fn lever(&self) -> Lever {
        self.lever
    }

    /// Moves the lever, and gives up any errands.
    pub fn set(&mut self, lever: Lever) {
        *self = Self { lever, ..Self::new(self.train, self.top_speed) };
    }

    /// Stops, and then runs these errands in place of any others.
    pub fn send(&mut self, errands: impl IntoIterator<Item = Errand>) {
        self.set(Lever::Stop);
        self.errands.extend(errands);
    }

    /// Whether it is under way, or has errands left.
    pub fn is_busy(&self) -> bool {
        self.lever != Lever::Stop || !self.errands.is_empty()
    }

    /// Whether someone else has taken the controls, or the engine is derailed.
    pub fn is_relieved(&self, simulation: &Simulation) -> bool {
        let (controls, engine) = (simulation.controls(self.train), simulation.lead(self.train));
        let is_moved = |left| controls.cruise.is_some() || left != (controls.throttle, controls.brake);
        engine.wreck().is_some() || self.left.is_some_and(is_moved)
    }

    /// To be called after every step. If an errand cannot be run, it gives up the rest and says why.
    pub fn work(&mut self, simulation: &mut Simulation) -> Result<(), String> {
        let engine = simulation.lead(self.train);
        let (id, speed) = (engine.id(), engine.speed());
        if !steps_in(simulation.time()).is_multiple_of(STEPS_PER_LOOK) || engine.wreck().is_some() {
            return Ok(());
        }
        if self.lever == Lever::Stop
            && speed.abs() < STANDING
            && let Some(errand) = self.errands.pop_front()
        {
            let trip = errand::begin(&errand, simulation, id).inspect_err(|_| self.errands.clear())?;
            (self.lever, self.to_go) =
                trip.map_or((Lever::Stop, None), |(lever, metres)| (lever, Some(metres)));
        }
        let (throttle, brake) = match self.lever {
            Lever::Stop => (0.0, if speed.abs() < STANDING { HOLDING } else { 1.0 }),
            _ => self.drive(simulation, id),
        };
        let controls = simulation.controls(self.train);
        if (controls.throttle, controls.brake, controls.cruise) != (throttle, brake, None) {
            let orders = [Order::Throttle(self.train, throttle), Order::Brake(self.train, brake)];
            orders
                .into_iter()
                .try_for_each(|order| simulation.order(order))
                .map_err(|why| why.to_string())?;
        }
        self.left = Some((throttle, brake));
        Ok(())
    }

    /// The throttle and the brake for a train that is meant to be moving.
    fn drive(&mut self, simulation: &mut Simulation, engine: VehicleId) -> (f64, f64) {
        let (census, sense) = (Census::of(simulation), if self.lever == Lever::Forward { 1.0 } else { -1.0 });
        let Some((own, (cut, standing))) = census.cut_of(engine).zip(census.find(engine)) else {
            return (0.0, 1.0);
        };
        let tip = usize::from(standing.is_reversed == (self.lever == Lever::Forward));
        let speed = sense * simulation.speed(self.train);
        let (powers, (wagons, buffers)) = (powers(simulation, cut, speed), look(&census, own, cut.tips[tip]));
        if let Some(to_go) = &mut self.to_go {
            *to_go -= speed * STEPS_PER_LOOK as f64 * tidewater_rail::STEP;
        }
        let stop = buffers.min(self.to_go.unwrap_or(f64::INFINITY));
        let leading = *cut.inwards(tip).next().expect("a cut has a vehicle");
        let has_coupled = wagons < 0.03 && simulation.hook_on(leading.id, (tip == 0) != leading.is_reversed);
        // With the brake building up evenly from nothing, a slow train stops in this distance.
        let stopping =
            2.0 / 3.0 * speed.max(0.0) * (2.0 * speed.max(0.0) * Controls::BUILD_UP / powers.brake).sqrt();
        if has_coupled && self.to_go.is_none() || stop < stopping.min(2.0) + 0.1 {
            (self.lever, self.to_go) = (Lever::Stop, None);
            return (0.0, 1.0);
        }
        let limit =
            |metres: f64, last: f64| (last * last + 2.0 * SLOWING * (metres - LAG * speed).max(0.0)).sqrt();
        let target = self.top_speed.min(limit(wagons, COUPLING)).min(limit(stop - 0.5, CRAWL));

        // What is already on goes on acting while it is taken off.
        let controls = simulation.controls(self.train);
        let (pulling, braking) = (sense * controls.applied_throttle, controls.applied_brake);
        let braked = (powers.brake * braking * braking * Controls::BUILD_UP / 2.0).min(speed.max(0.0));
        let settled = speed + powers.pull * pulling * pulling.abs() * Controls::BUILD_UP / 2.0 - braked;
        match (1.5 * (target - settled)).min(PULL) {
            _ if speed < -0.1 => (0.0, 1.0),
            wanted if wanted > 0.0 => (sense * (wanted / powers.pull).min(0.9), 0.0),
            wanted => (0.0, (-wanted / powers.brake).min(1.0)),
        }
    }
}

fn powers(simulation: &Simulation, cut: &Cut, speed: f64) -> Powers {
    let (mut mass, mut pull, mut brake) = (0.0, 0.0, 0.0);
    for stock in cut.vehicles.iter().filter_map(|it| simulation.vehicle(it.id)).map(|it| it.stock()) {
        mass += stock.mass * (1.0 + stock.rotating_mass);
        let by_power = if stock.power > 0.0 { stock.power / speed.abs() } else { f64::INFINITY };
        (pull, brake) = (pull + stock.tractive_effort.min(by_power), brake + stock.brake_force);
    }
    Powers { pull: (pull / mass).max(0.01), brake: (brake / mass).max(0.01) }
}

/// The metres from a tip to the next vehicles and to the end of the line, as the points lie. What is out of sight is
/// infinitely far.
fn look(census: &Census, own: usize, mut from: Heading) -> (f64, f64) {
    let mut gone = 0.0;
    while gone < SIGHT {
        if let Some(met) = census.ahead(from, |cut| cut != own) {
            return (gone + met.metres, f64::INFINITY);
        }
        gone += ways::length(census.track, from.way) - from.gone;
        let Some(way) = census.track.after(from.way) else { return (f64::INFINITY, gone) };
        from = Heading { way, gone: 0.0 };
    }
    (f64::INFINITY, f64::INFINITY)
}
