//! Working the throttle and the brake, so as to keep to every limit ahead and stop where the road ends.
//!
//! The driver asks for the speed that will be allowed a few seconds on. The held speed's own lag then gives the
//! braking curve's deceleration, and it already allows for grade, resistance and adhesion.

use super::{
    Traffic, Why,
    bodies::{Body, STANDING},
    graph::Step,
    guide::{MARGIN, SLIP},
};
use crate::{Controls, GRAVITY, Simulation};

/// The share of its brake that a driver plans to use, and the hardest and gentlest that it plans to stop, in m/s².
const SERVICE_SHARE: f64 = 0.6;
const HARDEST: f64 = 0.35;
const GENTLEST: f64 = 0.01;
/// A stop that needs more than this many m/s², or this share of the brake, gets all of it.
const EMERGENCY: f64 = 0.48;
const EMERGENCY_SHARE: f64 = 0.85;
/// Seconds by which a driver looks ahead to a stop, and to a lower speed.
const LEAD: f64 = 4.0;
const LIMIT_LEAD: f64 = 9.0;
/// The least speed that it asks for, in m/s.
const CREEP: f64 = 0.5;
/// A train that has the road and has not moved for this many seconds is stalled.
const STALLED: f64 = 30.0;

impl Body {
    /// The deceleration that its driver plans for on a slope, which is positive uphill.
    pub(super) fn service_braking(&self, slope: f64) -> f64 {
        (SERVICE_SHARE * (self.braking + GRAVITY * slope.min(0.0))).clamp(GENTLEST, HARDEST)
    }
}

/// What a driver sees on the road ahead.
struct Prospect {
    /// The speed to ask for.
    speed: f64,
    /// Metres to where it must stop, and the most downhill slope on the way there.
    stop: f64,
    slope: f64,
    why: Option<Why>,
}

impl Traffic {
    pub(super) fn drive(&mut self, simulation: &mut Simulation, index: usize) {
        let Some(number) = self.drivers[index].body else { return };
        let (driver, body) = (&self.drivers[index], &self.bodies.list[number]);
        let sense = if driver.is_to_front { 1.0 } else { -1.0 };
        let speed = body.speed * sense;
        let Prospect { speed: allowed, stop, slope, why } =
            self.look_ahead(simulation, index, number, speed.max(0.0));

        let full = (body.braking + GRAVITY * slope.min(0.0)).max(GENTLEST);
        // The brake builds up evenly, and a slow train has stopped before it is fully on.
        let overrun =
            speed.max(0.0) * (0.2 + 0.6 * (2.0 * Controls::BUILD_UP * speed.max(0.0) / full).sqrt());
        let controls = simulation.consists[number].controls;
        let is_stopping = speed < STANDING || (controls.cruise.is_none() && controls.brake == 1.0);
        let is_there = (speed < 1.5 && stop <= overrun) || (is_stopping && stop < SLIP - 0.5);
        let is_late = speed > 1.0 && speed * speed > 2.0 * stop * EMERGENCY.min(EMERGENCY_SHARE * full);
        let stands = is_there || is_late || speed < -0.2 || !driver.is_working();

        let curve = (2.0 * body.service_braking(slope) * (stop - LEAD * speed).max(0.0)).sqrt();
        let cruise = (!stands).then(|| allowed.min(curve.max(CREEP)) * sense);
        let time = simulation.time();
        let driver = &mut self.drivers[index];
        if stands || speed > 0.1 {
            driver.moved_at = time;
        }
        driver.checked = if time - driver.moved_at > STALLED { Some(Why::Stalled) } else { why };
        simulation.hold_speed(number, cruise);
    }

    fn look_ahead(&self, simulation: &Simulation, index: usize, number: usize, speed: f64) -> Prospect {
        let (graph, driver, body) = (&self.graph, &self.drivers[index], &self.bodies.list[number]);
        let mut ahead = Prospect { speed: driver.service.top_speed, stop: 0.0, slope: 0.0, why: None };
        if driver.cleared == 0 || driver.halted_at.is_some() {
            return ahead;
        }
        let (mut rise, mut run) = (0.0, 0.0);
        for step in self.bodies.under(number, driver.is_to_front) {
            ahead.speed = ahead.speed.min(graph.cell(step).limit);
            (rise, run) = (rise + graph.slope(step) * graph.length(step), run + graph.length(step));
        }
        ahead.slope = rise / run;
        let fastest = ahead.speed.max(speed);
        // To the far end of the stage that was last looked at.
        let mut reach = self.bodies.tip(number, driver.is_to_front).1;
        for (place, stage) in driver.road.iter().enumerate().take(driver.cleared) {
            let cell = graph.cell(stage.step);
            ahead.slope = ahead.slope.min(graph.slope(stage.step));
            let braking = body.service_braking(ahead.slope);
            if place > 0 {
                ahead.why = self.danger(simulation, number, stage.step);
                if ahead.why.is_some() {
                    break;
                }
                if cell.limit < ahead.speed {
                    let room = (reach - LIMIT_LEAD * speed).max(0.0);
                    ahead.speed = ahead.speed.min((cell.limit * cell.limit + 2.0 * braking * room).sqrt());
                }
                reach += graph.length(stage.step);
            }
            if let Some(halt) = stage.halt {
                return Prospect { stop: reach - halt.short, ..ahead };
            }
            if reach > 4.0 * MARGIN + fastest * (LIMIT_LEAD + fastest / (2.0 * braking)) {
                return Prospect { stop: f64::INFINITY, ..ahead };
            }
        }
        let is_cut_short = driver.cleared < driver.road.len();
        Prospect { stop: reach - MARGIN, why: ahead.why.or(is_cut_short.then_some(Why::TooLong)), ..ahead }
    }

    /// What is wrong with a step that has been cleared.
    fn danger(&self, simulation: &Simulation, body: usize, step: Step) -> Option<Why> {
        let crossing = self.graph.cell(step).crossing.map(|crossing| crossing as usize);
        if let Some(crossing) = crossing.filter(|&crossing| !self.barriers[crossing].is_down()) {
            return Some(Why::Barriers(self.graph.crossings[crossing]));
        }
        let mut around = self.is_intruded.then(|| self.graph.around(step))?;
        around.find_map(|cell| Some(self.occupied(simulation, self.uses[cell].other_than(body)?, cell)))
    }
}
