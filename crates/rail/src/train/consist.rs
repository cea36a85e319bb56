//! Vehicles that are coupled together.

use super::{Controls, car::Car, line::Line, path::Path};
use crate::{Pose, STEP, Track, Way};

/// One or more coupled vehicles, front first.
#[derive(Clone, Debug)]
pub(crate) struct Consist {
    pub cars: Vec<Car>,
    pub path: Path,
    pub controls: Controls,
    /// It stands, and will go on standing until an order or another vehicle disturbs it.
    pub asleep: bool,
    /// Nothing about it has changed in this step.
    pub drowsy: bool,
    /// It is far from other trains and from the ends of its routes, so its ends need no watching.
    pub is_remote: bool,
    /// The last step in which its speeds were found.
    pub solved: u64,
    /// The share of this step's movement that there is room for.
    pub share: f64,
}

impl Consist {
    /// Cars on a path that nothing has occupied for them yet.
    pub fn new(cars: Vec<Car>, path: Path, controls: Controls) -> Self {
        Self { cars, path, controls, asleep: false, drowsy: false, is_remote: false, solved: 0, share: 1.0 }
    }

    /// Takes the routes of its path, and then gives up those that it is not on.
    pub fn occupy(&mut self, line: &mut Line) {
        self.path.ways().for_each(|way| line.occupy(way));
        self.follow(line);
        self.path.reserve(self.first().front() - self.last().rear());
    }

    pub fn first(&self) -> &Car {
        &self.cars[0]
    }

    pub fn last(&self) -> &Car {
        &self.cars[self.cars.len() - 1]
    }

    pub fn has_locomotive(&self) -> bool {
        self.cars.iter().any(|car| car.stock.is_locomotive())
    }

    /// The centre line at a car's front and rear riding points, `back` metres along the path from where they
    /// are. Both face the way that the car does.
    pub fn riding_points(&self, track: &Track, car: &Car, back: f64) -> [Pose; 2] {
        let [ahead, behind] = car.wheels().map(|at| self.path.pose(track, at - back));
        if car.sense > 0.0 { [ahead, behind] } else { [behind.reversed(), ahead.reversed()] }
    }

    /// Its inertia, and the speed at which that would have its momentum.
    pub fn as_one(&self) -> (f64, f64) {
        let add =
            |(inertia, momentum), car: &Car| (inertia + car.inertia, momentum + car.inertia * car.speed);
        let (inertia, momentum) = self.cars.iter().fold((0.0, 0.0), add);
        (inertia, momentum / inertia)
    }

    /// Gives every car one speed, as a blow does.
    pub fn set_speed(&mut self, speed: f64) {
        self.drowsy = false;
        for car in &mut self.cars {
            (car.free, car.speed) = (car.free + (speed - car.speed), speed);
        }
    }

    /// Moves the cars on by one step.
    pub fn advance(&mut self) {
        let time = STEP * self.share;
        for car in &mut self.cars {
            car.at += car.speed * time;
            car.rolled += (car.speed + car.slip) * car.sense * time;
        }
    }

    /// Brings the path under the cars.
    pub fn follow(&mut self, line: &mut Line) {
        let shift = self.path.cover(line, self.last().rear(), self.first().front());
        self.shift(shift);
    }

    /// Takes the routes again, as the points now lie, that its buffers have reached and its wheels have not.
    pub fn reroute(&mut self, line: &mut Line) {
        let ([front, _], [_, rear], legs) = (self.first().wheels(), self.last().wheels(), &self.path.legs);
        let is_stale = |from: Way, to: Way| line.track.after(from) != Some(to);
        let stale = legs.windows(2).any(|pair| match pair[1].from {
            joint if joint >= front => is_stale(pair[0].way, pair[1].way),
            joint => joint <= rear && is_stale(pair[1].way.reversed(), pair[0].way.reversed()),
        });
        if stale {
            let shift = self.path.trim(line, rear, front, false);
            self.shift(shift);
            self.follow(line);
        }
    }

    /// Calls the other end the front. Nothing moves.
    pub fn reverse(&mut self, track: &Track) {
        let length = self.path.length();
        self.path = Path::new(track, self.path.ways().rev().map(Way::reversed));
        self.controls = self.controls.facing(-1.0);
        self.cars.reverse();
        let mut held = 0.0;
        for car in self.cars.iter_mut().rev() {
            std::mem::swap(&mut car.held, &mut held);
            (car.at, car.speed, car.slip, car.sense) = (length - car.at, -car.speed, -car.slip, -car.sense);
        }
    }

    /// Takes on the cars of `ahead`, whose rear is `gap` metres from this consist's front. The two are on one line
    /// between the points that are `inset` metres inside their buffers.
    pub fn join(&mut self, mut ahead: Self, gap: f64, inset: f64, line: &mut Line) {
        // The tip of a buffer may have reached another route of some points than the one that joins them.
        let shift = self.path.trim(line, self.last().rear(), self.first().front() - inset, false);
        self.shift(shift);
        let shift = ahead.path.trim(line, ahead.last().rear() + inset, ahead.first().front(), false);
        ahead.shift(shift);
        // Each part keeps its own routes, which need not be those that the points now lie for.
        let origin = self.first().front() + gap - ahead.last().rear();
        let mut ways: Vec<_> = self.path.ways().collect();
        let mut length = self.path.length();
        let beyond =
            ahead.path.legs.iter().filter(|leg| origin + leg.from + leg.length / 2.0 > self.path.length());
        for leg in beyond {
            while length < origin + leg.from - 1e-4
                && let Some(between) = line.track.after(ways[ways.len() - 1])
            {
                length += line.track.route(between).length();
                ways.push(between);
            }
            length += leg.length;
            ways.push(leg.way);
        }
        self.path.ways().chain(ahead.path.ways()).for_each(|way| line.release(way));
        ahead.shift(origin);
        self.cars.splice(..0, ahead.cars);
        self.path = Path::new(&line.track, ways);
        self.occupy(line);
    }

    /// Keeps the first `count` cars and returns the rest, under the same controls.
    pub fn split(&mut self, count: usize, line: &mut Line) -> Self {
        let path = Path::new(&line.track, self.path.ways());
        let mut rest = Self { cars: self.cars.split_off(count), path, ..*self };
        self.cars[count - 1].held = 0.0;
        self.cars.shrink_to_fit();
        rest.occupy(line);
        self.follow(line);
        self.path.reserve(self.first().front() - self.last().rear());
        rest
    }

    fn shift(&mut self, metres: f64) {
        if metres != 0.0 {
            self.cars.iter_mut().for_each(|car| car.at += metres);
        }
    }
}
