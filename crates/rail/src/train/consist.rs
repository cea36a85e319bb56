//! Vehicles that are coupled together, and the forces on each.

use super::{
    controls::{Controls, Load},
    path::{Line, Path},
    stock::{GRAVITY, Stock},
};
use crate::{MAX_SPEED, PieceId, STEP, Track, Way};

/// A vehicle in a consist. Distances and speeds are along the consist's path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Car {
    /// Its place in the simulation's list of vehicles.
    pub vehicle: usize,
    pub stock: Stock,
    /// 1 if it faces the consist's front, and -1 if it faces the rear.
    pub sense: f64,
    /// Where its middle is.
    pub at: f64,
    pub speed: f64,
    /// Metres rolled, the way that it faces.
    pub rolled: f64,
    /// Newtons at its own rear, positive in tension.
    pub coupler_force: f64,
    /// The speed that traction and gravity alone would give it by the end of the step.
    pub free: f64,
    /// The impulse that brakes and resistance can take from it in the step.
    pub grip: f64,
}

impl Car {
    pub fn front(&self) -> f64 {
        self.at + self.stock.length / 2.0
    }

    pub fn rear(&self) -> f64 {
        self.at - self.stock.length / 2.0
    }
}

/// One or more coupled vehicles, front first.
#[derive(Clone, Debug)]
pub(crate) struct Consist {
    pub cars: Vec<Car>,
    pub path: Path,
    pub controls: Controls,
    /// It stands, and will go on standing until an order or another train disturbs it.
    pub asleep: bool,
}

impl Consist {
    pub fn first(&self) -> &Car {
        &self.cars[0]
    }

    pub fn last(&self) -> &Car {
        &self.cars[self.cars.len() - 1]
    }

    pub fn has_locomotive(&self) -> bool {
        self.cars.iter().any(|car| car.stock.is_locomotive())
    }

    /// Works the controls and finds each car's `free` and `grip`. Returns the highest speed that any may reach.
    pub fn apply_forces(&mut self, track: &Track) -> f64 {
        self.controls.build_up();
        let Controls { applied_throttle, applied_brake, cruise, .. } = self.controls;
        let legs = &self.path.legs;
        let mut leg = legs.len() - 1;
        let mut slope_at = |at: f64| {
            while leg > 0 && legs[leg].from > at {
                leg -= 1;
            }
            legs[leg].slope(track, at)
        };
        let (mut load, mut fastest) = (Load::default(), 0.0_f64);
        for car in &mut self.cars {
            let (stock, speed) = (&car.stock, car.speed.abs());
            let slope =
                (slope_at(car.at + stock.wheelbase / 2.0) + slope_at(car.at - stock.wheelbase / 2.0)) / 2.0;
            let (climb, resistance) = (stock.mass * GRAVITY * slope, stock.running_resistance(speed));
            let (effort, adhesion) = (stock.effort(speed), stock.adhesion(speed));
            let traction = (applied_throttle * effort).max(-adhesion).min(adhesion);
            let free = car.speed + (traction - climb) * STEP / stock.inertia();
            car.free = free.clamp(-MAX_SPEED, MAX_SPEED);
            car.grip = (resistance + (applied_brake * stock.brake_force).min(adhesion)) * STEP;
            fastest = fastest.max(car.free.abs());
            if let Some(target) = cruise {
                load.inertia += stock.inertia();
                load.momentum += stock.inertia() * car.speed;
                load.drag += climb + resistance.copysign(if speed > 0.0 { car.speed } else { target });
                load.effort += effort;
                load.brake_force += stock.brake_force;
            }
        }
        if let Some(target) = cruise {
            self.controls.hold(target, &load);
        }
        fastest
    }

    /// Brings the path under the cars, calling `pushed` for each turnout that is run through.
    pub fn follow(&mut self, line: &mut Line, pushed: impl FnMut(PieceId)) {
        let shift = self.path.cover(line, self.last().rear(), self.first().front(), pushed);
        if shift != 0.0 {
            self.cars.iter_mut().for_each(|car| car.at += shift);
        }
    }

    /// Calls the other end the front. Nothing moves.
    pub fn reverse(&mut self, track: &Track) {
        let length = self.path.length();
        self.path = Path::new(track, self.path.ways().rev().map(Way::reversed));
        self.controls = self.controls.facing(-1.0);
        self.cars.reverse();
        for car in &mut self.cars {
            (car.at, car.speed, car.sense) = (length - car.at, -car.speed, -car.sense);
        }
    }

    /// Takes on the cars of `ahead`, whose rear is `gap` metres from this consist's front.
    pub fn join(&mut self, mut ahead: Self, gap: f64, line: &mut Line) {
        let shift = self.first().front() + gap - ahead.last().rear();
        ahead.cars.iter_mut().for_each(|car| car.at += shift);
        self.cars.splice(..0, ahead.cars);
        self.follow(line, |_| ());
        ahead.path.ways().for_each(|way| line.release(way));
        self.asleep = false;
    }

    /// Keeps the first `count` cars and returns the rest, under the same controls.
    pub fn split(&mut self, count: usize, line: &mut Line) -> Self {
        self.asleep = false;
        let path = Path::new(&line.track, self.path.ways());
        let mut rest = Self { cars: self.cars.split_off(count), path, ..*self };
        for way in rest.path.ways() {
            line.occupy(way);
        }
        self.follow(line, |_| ());
        rest.follow(line, |_| ());
        rest
    }
}
