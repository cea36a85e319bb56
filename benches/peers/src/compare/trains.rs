//! A train that is pulled away from rest, in Tidewater and in Rapier.

use anyhow::{Result, ensure};

use crate::{
    arguments::Arguments,
    contender::Entry,
    protocol::{Haul, Request, Stepped},
    report::{Row, Table},
    with_rapier::{ROLE, Rig},
};

/// The run is cut into this many turns.
const TURNS: usize = 15;
/// The wagons of each train, the steps that its slack needs to run out and more, and the most that the ratio should be.
const TRAINS: [(usize, usize, Option<f64>); 3] =
    [(10, 3000, None), (100, 3000, Some(1.0 / 15.0)), (1000, 12_000, Some(1.0 / 15.0))];

pub fn compare(arguments: &Arguments) -> Result<Table> {
    let mut rows = Vec::new();
    for (wagons, steps, target) in TRAINS {
        let turns = haul(arguments, wagons, steps / TURNS)?;
        for (side, rig) in [(1, ""), (2, ", Rapier bare")] {
            let pairs = || turns.iter().map(|turn| [turn[0], turn[side]]);
            let errors = [0, 1].map(|engine| pairs().map(|it| it[engine].error_mm).fold(0.0, f64::max));
            ensure!(
                errors[0] <= errors[1],
                "Tidewater's couplings are out by more than Rapier's: {errors:?} mm"
            );
            let times = Vec::from_iter(pairs().map(|pair| pair.map(|it| it.step_us)));
            let step = Row::new(format!("{wagons} wagons{rig}: step, µs"), times);
            rows.push(if let (Some(target), 1) = (target, side) { step.at_most(target) } else { step });
            rows.push(Row::check(format!("{wagons} wagons{rig}: worst coupling, mm"), errors));
        }
        let last = turns[TURNS - 1];
        rows.push(Row::check(format!("{wagons} wagons: last speed, m/s"), [last[0].speed, last[1].speed]));
    }
    Ok(Table {
        title: format!("a train pulled from rest, in steps of 0.01 s on one core, medians of {TURNS} turns"),
        peer: "Rapier",
        rows,
        notes: vec!["Rapier has its default solver. Bare, it has one iteration and no colliders.".to_owned()],
    })
}

/// Each turn of Tidewater, of Rapier as usual and of Rapier bare.
fn haul(arguments: &Arguments, wagons: usize, steps: usize) -> Result<Vec<[Stepped; 3]>> {
    let haul = Haul {
        wagons,
        wagon_kg: 40_000.0,
        wagon_metres: 10.0,
        slack_metres: 0.0625,
        pull_newtons: 300_000.0,
        step_seconds: 0.01,
    };
    let mut engines = [
        Entry::tidewater(&arguments.tidewater).start()?,
        Entry::peer(ROLE, Rig::Usual)?.start()?,
        Entry::peer(ROLE, Rig::Bare)?.start()?,
    ];
    engines.iter_mut().try_for_each(|engine| engine.ask(&Request::Couple(haul)))?;
    let ([ours, usual, bare], step) = (&mut engines, Request::Step(steps));
    (0..TURNS).map(|_| Ok([ours.ask(&step)?, usual.ask(&step)?, bare.ask(&step)?])).collect()
}
