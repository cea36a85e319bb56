//! The train that Rapier is given too.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use tidewater_rail::{
    ConsistState, Controls, Piece, PieceId, Pose, STEP, Setup, Simulation, Stock, Track, Train, TrainId, Way,
};

use super::protocol::{Haul, Stepped};

const MOST_WAGONS: usize = 10_000;
/// Metres of track ahead of the train.
const RUN: f64 = 20_000.0;
/// Times the grip of dry rail, so that one wagon's wheels can give the whole pull.
const ADHESION: f64 = 100.0;

pub(super) struct Hauled {
    haul: Haul,
    simulation: Simulation,
}

impl Hauled {
    pub(super) fn new(haul: Haul) -> Result<Self> {
        ensure!(haul.step_seconds == STEP, "a step is always {STEP} s");
        ensure!((1..=MOST_WAGONS).contains(&haul.wagons), "a train has from 1 to {MOST_WAGONS} wagons");
        let is_sound = (1e3..=1e6).contains(&haul.wagon_kg)
            && (8.0..=30.0).contains(&haul.wagon_metres)
            && (0.0..=1.0).contains(&haul.slack_metres)
            && (0.0..=1e7).contains(&haul.pull_newtons);
        ensure!(is_sound, "no wagon has such figures");
        let wagon = Stock {
            mass: haul.wagon_kg,
            length: haul.wagon_metres,
            slack: haul.slack_metres / 2.0,
            ..Stock::PLAIN
        };
        let mut vehicles = vec![("wagon".into(), wagon); haul.wagons];
        vehicles[0].1.tractive_effort = haul.pull_newtons;
        vehicles[0].0 = "engine".into();
        let (trains, length) =
            ([Train { id: "goods".into(), vehicles }], haul.wagons as f64 * haul.wagon_metres);
        let start = Pose::from_heading(DVec3::NEG_X * length, 90.0);
        let track = Track::new(vec![Piece::straight("line", start, length + RUN, 0.0)]);
        let eastwards = Way { piece: PieceId(0), route: 0, backwards: false };
        let standing = ConsistState::standing(&track, (TrainId(0), &trains[0]), eastwards, length + 1.0)?;
        let mut setup = Setup::new(track, &trains);
        setup.conditions.adhesion = ADHESION;
        setup.place(&standing.running(0.0, Controls::steady(1.0, 0.0)))?;
        Ok(Self { haul, simulation: setup.start(0.0).ok().context("a wagon is not placed")? })
    }

    pub(super) fn time(&mut self, steps: usize) -> Stepped {
        let (mut spent, mut error) = (Duration::ZERO, 0.0_f64);
        for _ in 0..steps {
            let started = Instant::now();
            self.simulation.step();
            spent += started.elapsed();
            error = error.max(self.error());
        }
        Stepped {
            step_us: spent.as_secs_f64() * 1e6 / steps.max(1) as f64,
            error_mm: error * 1e3,
            speed: self.simulation.vehicles().map(|it| it.speed()).sum::<f64>() / self.haul.wagons as f64,
        }
    }

    fn error(&self) -> f64 {
        let places = || self.simulation.vehicles().map(|vehicle| vehicle.position().x);
        let pairs = places().zip(places().skip(1));
        pairs.map(|(ahead, behind)| self.haul.coupling_error(ahead, behind)).fold(0.0, f64::max)
    }
}
