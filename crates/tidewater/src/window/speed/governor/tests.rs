//! The governor on simulated machines, whose costs are not those that it guesses.

use std::collections::VecDeque;

use tidewater_land::noise::Random;
use tidewater_material::Quality;

use super::*;

const BUDGET: f64 = 1.0 / 60.0;
const FINEST: Level = Level { quality: Quality::High, scale: 1.0 };

#[derive(Clone, Copy, Debug)]
struct Machine {
    /// Seconds of the device at the finest level, and of the processor.
    device: f64,
    processor: f64,
    /// Seconds between the display's refreshes, if frames wait for them.
    vsync: Option<f64>,
    has_timestamps: bool,
    /// Whether its clock slows down until it is busy for most of the frame.
    saves_power: bool,
    /// Whether the processor waits for the device, inside the driver.
    blocks: bool,
}

/// With vsync and without, and with timestamps and without.
fn machines(device: f64) -> [Machine; 4] {
    let plain = Machine {
        device,
        processor: 0.004,
        vsync: None,
        has_timestamps: true,
        saves_power: false,
        blocks: false,
    };
    [(None, true), (None, false), (Some(BUDGET), true), (Some(BUDGET), false)]
        .map(|(vsync, has_timestamps)| Machine { vsync, has_timestamps, ..plain })
}

impl Machine {
    fn takes(&self, level: Level) -> f64 {
        self.device
            * [0.28, 0.8, 1.0][level.quality as usize]
            * (0.15 + 0.85 * f64::from(level.scale).powi(2))
    }
}

/// What a user saw over some time.
#[derive(Debug, Default)]
struct Seen {
    frames_a_second: f64,
    changes: u32,
    /// The level of the most frames.
    mostly: Option<Level>,
}

struct Session {
    governor: Governor,
    random: Random,
    /// The device's times come three frames late.
    on_their_way: VecDeque<f64>,
}

impl Session {
    fn from(level: Level) -> Self {
        let mut governor = Governor::new(level);
        governor.offer(Level::ladder(Quality::Low..=Quality::High, 0.0));
        Self { governor, random: Random::new(3), on_their_way: [0.0; 3].into() }
    }

    fn frame(&mut self, machine: Machine) -> f64 {
        let mut device = machine.takes(self.governor.level()) * f64::from(self.random.between(0.93, 1.07));
        if machine.saves_power {
            device = device.max(0.8 * BUDGET);
        }
        let processor = machine.processor + if machine.blocks { device } else { 0.0 };
        let busy = device.max(processor);
        let interval = machine.vsync.map_or(busy, |refresh| (busy / refresh).ceil() * refresh);
        self.on_their_way.push_back(device);
        let device = self.on_their_way.pop_front().filter(|_| machine.has_timestamps);
        self.governor.note(Lap { interval, processor, device }, BUDGET);
        interval
    }

    fn runs(&mut self, machine: Machine, seconds: f64) -> Seen {
        let (mut time, mut frames, mut changes) = (0.0, vec![0; self.governor.ladder.len()], 0);
        while time < seconds {
            let rung = self.governor.rung;
            time += self.frame(machine);
            frames[rung] += 1;
            changes += u32::from(self.governor.rung != rung);
        }
        let mostly = self.governor.ladder.iter().zip(&frames).max_by_key(|(_, frames)| **frames);
        Seen {
            frames_a_second: f64::from(frames.iter().sum::<u32>()) / time,
            changes,
            mostly: mostly.map(|it| *it.0),
        }
    }

    /// Whether a level is the finest that fits a machine's frames, or the one after.
    fn is_about_right(&self, machine: Machine, level: Option<Level>) -> bool {
        let place =
            |share: f64| self.governor.ladder.iter().position(|it| machine.takes(*it) < share * BUDGET);
        let rung = self.governor.ladder.iter().position(|it| Some(*it) == level);
        (place(LATE)..=place(0.93).map(|rung| rung + 1)).contains(&rung)
    }
}

#[test]
fn it_settles_within_seconds_and_then_holds_the_rate_with_hardly_a_change() {
    for machine in [0.005, 0.014, 0.018, 0.025, 0.035, 0.05, 0.08, 0.13, 0.2].into_iter().flat_map(machines) {
        let mut session = Session::from(FINEST);
        session.runs(machine, 8.0);
        let soon = session.runs(machine, 4.0);
        session.runs(machine, 240.0);
        let later = session.runs(machine, 600.0);
        assert!(soon.frames_a_second > 50.0, "{machine:?}: {soon:?}");
        // A step up and back in each two minutes.
        assert!(later.frames_a_second > 54.0 && later.changes <= 12, "{machine:?}: {later:?}");
        assert!(session.is_about_right(machine, later.mostly), "{machine:?}: {later:?}");
    }
}

#[test]
fn it_comes_back_when_the_load_falls() {
    for (heavy, light) in machines(0.1).into_iter().zip(machines(0.008)) {
        let mut session = Session::from(FINEST);
        assert_eq!(session.runs(heavy, 600.0).mostly.unwrap().quality, Quality::Low);
        session.runs(light, if light.has_timestamps { 20.0 } else { 180.0 });
        assert_eq!(session.governor.level(), FINEST, "{light:?}");
    }
}

#[test]
fn a_chip_that_saves_power_is_neither_starved_nor_left_at_a_low_level() {
    let machine = Machine { saves_power: true, ..machines(0.012)[2] };
    assert_eq!(Session::from(FINEST).runs(machine, 300.0).changes, 0);
    let mut session = Session::from(Level { quality: Quality::Low, scale: 1.0 });
    session.runs(machine, 60.0);
    assert_eq!(session.governor.level(), FINEST);
}

#[test]
fn a_stall_changes_nothing() {
    for machine in machines(0.01) {
        let mut session = Session::from(FINEST);
        for round in 0..40 {
            session.runs(machine, 0.7 + 0.01 * f64::from(round));
            let device = machine.has_timestamps.then_some(2.0);
            session.governor.note(Lap { interval: 2.0, processor: 0.004, device }, BUDGET);
            assert_eq!(session.governor.level(), FINEST, "{machine:?}");
        }
    }
}

#[test]
fn a_slow_processor_or_a_slow_display_costs_no_detail() {
    for machine in machines(0.008) {
        let slowly =
            [Machine { processor: 0.024, ..machine }, Machine { vsync: Some(1.0 / 30.0), ..machine }];
        for machine in slowly {
            let mut session = Session::from(FINEST);
            let first = session.runs(machine, 20.0);
            // Without timestamps it has to go down once, to see that nothing is gained.
            assert!(first.changes == 0 || !machine.has_timestamps, "{machine:?}: {first:?}");
            let later = session.runs(machine, 300.0);
            assert_eq!((later.changes, later.mostly), (0, Some(FINEST)), "{machine:?}");
        }
    }
}

#[test]
fn a_driver_that_makes_the_processor_wait_is_seen_through() {
    let machine = Machine { blocks: true, processor: 0.002, ..machines(0.06)[0] };
    let mut session = Session::from(FINEST);
    session.runs(machine, 10.0);
    let seen = session.runs(machine, 300.0);
    assert!(seen.frames_a_second > 54.0, "{seen:?}");
}

#[test]
fn a_machine_that_can_never_keep_up_stays_at_the_coarsest_level() {
    for machine in machines(2.0) {
        let mut session = Session::from(FINEST);
        session.runs(machine, 40.0);
        let seen = session.runs(machine, 600.0);
        assert_eq!((seen.changes, seen.mostly), (0, Some(Level { quality: Quality::Low, scale: 0.25 })));
    }
}

#[test]
fn a_quality_that_the_user_fixes_is_kept_and_only_the_scale_moves() {
    let (mut session, machine) = (Session::from(FINEST), machines(0.05)[2]);
    session.runs(machine, 20.0);
    session.governor.offer(Level::ladder(Quality::High..=Quality::High, 0.0));
    session.runs(machine, 20.0);
    let seen = session.runs(machine, 60.0);
    assert!(seen.mostly.unwrap().quality == Quality::High && seen.frames_a_second > 54.0, "{seen:?}");
}
