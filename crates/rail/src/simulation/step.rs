//! One step: forces, then speeds along the track, then contacts in space, then positions.

use super::{Cause, Event, EventKind, Simulation, outlook::PATROL};
use crate::{STEP, train::Mishap};

impl Simulation {
    /// Works the signals, carries out the orders that are due and moves everything on by [`STEP`].
    pub fn step(&mut self) {
        self.step_traffic();
        self.step_physics();
    }

    /// The half of [`Simulation::step`] that follows [`Simulation::step_traffic`].
    pub fn step_physics(&mut self) {
        self.obey_timetable();
        self.couple_where_touching();
        self.steps += 1;
        let rim_speed = self.turn_tables();
        if self.awake.is_empty() && self.wrecks.iter().all(|wreck| wreck.state.settling == 0) {
            self.neighbours.travelled += rim_speed * STEP;
            return;
        }
        self.reroute();
        let fastest = self.apply_forces();
        self.rub_wrecks();
        self.outlook.travel = fastest.max(self.fastest_wreck()) * STEP;
        self.crash();

        let mut fastest = self.fastest_wreck().max(rim_speed);
        for index in 0..self.awake.len() {
            if self.consists[self.awake[index]].solved != self.steps {
                fastest = fastest.max(self.solve_line_up(self.awake[index]));
            }
        }
        self.is_roused = false;
        self.resolve_contacts(fastest);
        self.outlook.unpatrolled += self.atlas.swing * fastest * STEP;
        self.advance();
    }

    /// Returns the highest speed that any car may reach.
    fn apply_forces(&mut self) -> f64 {
        let (time, mut fastest) = (self.time(), 0.0_f64);
        for &consist in &self.awake {
            let report = |vehicle: usize, mishap| match mishap {
                Mishap::WheelSlip => {
                    self.events.push(Event { time, kind: EventKind::WheelSlip(self.vehicles[vehicle].id) })
                }
                Mishap::Overturns(side) => self.doomed.push((vehicle, Cause::Overturned, side)),
            };
            fastest = fastest.max(self.consists[consist].apply_forces(&self.conditions, report));
        }
        self.is_roused = false;
        self.derail_doomed();
        fastest
    }

    fn rub_wrecks(&mut self) {
        for wreck in &mut self.wrecks {
            let stock = &self.vehicles[wreck.vehicle].stock;
            (wreck.share, wreck.perch) = (1.0, None);
            wreck.hold = stock.mass * wreck.state.rub(stock, self.conditions.ground_friction);
            wreck.state.glance_off_walls(stock, |at| self.atlas.floor(&self.line.track, at));
        }
    }

    /// The highest speed of any part of a derailed vehicle.
    fn fastest_wreck(&self) -> f64 {
        self.wrecks
            .iter()
            .map(|wreck| wreck.state.top_speed(&self.vehicles[wreck.vehicle].stock))
            .fold(0.0, f64::max)
    }

    fn advance(&mut self) {
        for wreck in self.wrecks.iter_mut().filter(|wreck| wreck.state.settling > 0) {
            let floor = |at| self.atlas.floor(&self.line.track, at);
            wreck.state.advance(&self.vehicles[wreck.vehicle].stock, wreck.share, wreck.perch, floor);
        }
        self.awake.sort_unstable();
        let is_patrol = self.outlook.unpatrolled >= PATROL;
        for &index in &self.awake {
            let consist = &mut self.consists[index];
            consist.advance();
            consist.is_remote &= !(is_patrol || consist.drowsy);
            if !consist.is_remote {
                consist.follow(&mut self.line);
                self.outlook.update(&self.line, &self.consists, index);
            }
        }
        if is_patrol {
            self.outlook.unpatrolled = 0.0;
            for &index in &self.awake {
                self.consists[index].is_remote =
                    !self.consists[index].drowsy && self.outlook.is_remote(&self.line, index);
            }
        }
        let pushed = self.mind_points();
        self.mind_rail_ends();

        let awake = self.awake.len();
        self.awake.retain(|&index| {
            let consist = &mut self.consists[index];
            (consist.asleep, consist.share) = (consist.drowsy, 1.0);
            !consist.asleep
        });
        if self.awake.len() < awake {
            self.neighbours.forget();
        }
        if pushed {
            self.wake_all();
        }
        self.derail_doomed();
    }
}
