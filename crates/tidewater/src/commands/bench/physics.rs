//! The benchmark of the physics step.

use std::time::Instant;

use anyhow::{Result, ensure};
use tidewater_rail::Simulation;

use super::{
    read_layout,
    table::{Table, named},
};
use crate::commands::picture::median;

/// The cases take turns for this many rounds, so that a busy moment weighs on all of them alike.
const ROUNDS: usize = 15;

/// The catalogue's box van with rigid gear, so that every blow goes through the solver.
const RIGID_VAN: &str =
    "[[stock]]\nid = 'rigid'\nmass = 22000\nlength = 9.3\nresistance = [398, 11, 1.1]\nslack = 0.04\n";

/// A layout, run for a while, and the steps of a round.
struct Case {
    name: String,
    start: Simulation,
    steps: usize,
}

pub(super) fn by_length() -> Result<Table> {
    let mut cases = Vec::new();
    for wagons in [10, 100, 1000, 10_000] {
        cases.push(Case::new(&format!("{wagons} wagons"), &(even_line() + &train(wagons, "box-van")))?);
    }
    cases.push(Case::new("100, hilly", &(hilly_line() + &train(100, "box-van")))?);
    cases.push(Case::new("100, rigid", &(hilly_line() + RIGID_VAN + &train(100, "rigid")))?);
    cases.push(Case::new("100 apart", &(even_line() + &light_engines(100)))?);
    cases.push(Case::new("100 by 10000", &(even_line() + &train(100, "box-van") + &yard(10_000)))?);

    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..ROUNDS {
        for (case, times) in cases.iter().zip(&mut times) {
            let mut simulation = case.start.clone();
            simulation.step();
            let started = Instant::now();
            (0..case.steps).for_each(|_| simulation.step());
            times.push(started.elapsed().as_secs_f64() * 1e6 / case.steps as f64);
            let is_sound = moving(&simulation) == moving(&case.start) && simulation.wrecks().count() == 0;
            ensure!(is_sound, "the benchmark's train has stopped");
        }
    }
    let figures = |(case, times): (Case, Vec<f64>)| {
        let step = median(times);
        let figures = [("step_us", step), ("ns_per_vehicle", step * 1e3 / moving(&case.start) as f64)];
        (case.name, named(figures))
    };
    let title =
        format!("one step on one core, and its share for each moving vehicle, medians of {ROUNDS} rounds");
    Ok(Table { title, cases: cases.into_iter().zip(times).map(figures).collect() })
}

impl Case {
    fn new(name: &str, layout: &str) -> Result<Self> {
        let (_, mut start) = read_layout(format!("format = 1\n[terrain]\nsize = 100000\n{layout}"))?;
        // Long enough for the slack to run out.
        start.run(30.0);
        Ok(Self { name: name.to_owned(), steps: (1_000_000 / moving(&start).max(1)).min(10_000), start })
    }
}

fn moving(simulation: &Simulation) -> usize {
    simulation.vehicles().filter(|vehicle| vehicle.speed() > 0.0).count()
}

/// A diesel for each 25 wagons at their head, at half throttle, with its front at the end of the piece `line`.
fn train(wagons: usize, kind: &str) -> String {
    let engines = wagons.div_ceil(25);
    format!(
        "[[train]]\non = 'line'\nspeed = 12\nthrottle = 0.5\nvehicles = ['{engines} x diesel', '{wagons} x {kind}']\n"
    )
}

/// Diesels that run 100 m apart, each a train of its own.
fn light_engines(count: usize) -> String {
    (1..=count)
        .map(|index| {
            format!("[[train]]\non = 'line'\noffset = {}\nspeed = 12\nthrottle = 0.1\n", 100 * index)
        })
        .collect()
}

/// One long curve, on a slight grade.
fn even_line() -> String {
    let arc = "kind = 'arc'\nradius = 40000\ngrade = 0.01";
    format!(
        "[[track]]\nid = 'line'\n{arc}\nat = [-40000, 0, 0]\nangle = 150\n[[track]]\n{arc}\nafter = 'line.end'\nangle = 10\n"
    )
}

/// Reverse curves, humps and dips of 1%, and a turnout every 190 m, so that couplers keep running in and out.
fn hilly_line() -> String {
    let mut text = "[[track]]\nid = '0'\nat = [0, 0, 0]\n".to_owned();
    let name = |index: usize| if index == 20 { "line".to_owned() } else { index.to_string() };
    for index in 1..150 {
        let side = if index / 2 % 2 == 0 { 1 } else { -1 };
        let shape = match index % 2 {
            0 => format!("kind = 'arc'\nradius = 600\nangle = {}\ngrade = {side}", 15 * side),
            _ => "kind = 'turnout'".to_owned(),
        };
        text += &format!("[[track]]\nid = '{}'\nafter = '{}.end'\n{shape}\n", name(index), name(index - 1));
    }
    text
}

/// Braked wagons that stand one by one on a siding of their own.
fn yard(wagons: usize) -> String {
    let siding = format!("[[track]]\nid = 'yard'\nat = [-45000, -50000, 0]\nlength = {}\n", 12 * wagons);
    let wagon = |index| {
        format!("[[train]]\non = 'yard'\noffset = {}\nbrake = 1\nvehicles = ['box-van']\n", 12 * index)
    };
    (1..=wagons).map(wagon).fold(siding, |text, wagon| text + &wagon)
}
