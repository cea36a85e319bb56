//! The benchmark of drivers and signals, beside the physics of the trains that they run.

use std::{
    f64::consts::{PI, TAU},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use glam::DVec2;
use tidewater_layout::edit::heading_of;
use tidewater_rail::{EventKind, STEP, Simulation, steps_in};

use super::{
    read_layout,
    table::{Figures, Table, named},
};
use crate::commands::workings;

/// There are as many stations as trains, on a ring with so many metres from each to the next.
const TRAINS: usize = 100;
const SECTION: f64 = 1700.0;

/// The seconds in which the trains fall out of step with one another, and those that are then timed.
const SETTLING: f64 = 300.0;
const TIMED: f64 = 900.0;

pub(super) fn beside_physics() -> Result<Table> {
    let case = |(name, opposed): (&str, usize)| Ok((name.to_owned(), measure(railway(opposed)?)?));
    let cases = [("one way", 0), ("both ways", TRAINS / 2)].into_iter().map(case).collect::<Result<_>>()?;
    let title =
        format!("{TRAINS} trains that drive themselves, on one core: means of every step in {TIMED} s");
    Ok(Table { title, cases })
}

/// Means, and not medians, since finding a way is rare and dear.
fn measure(mut simulation: Simulation) -> Result<Figures> {
    simulation.run(SETTLING);
    calls(&mut simulation)?;
    let steps = steps_in(TIMED);
    let (mut traffic, mut physics, mut moving) = (Duration::ZERO, Duration::ZERO, 0);
    for step in 0..steps {
        let began = Instant::now();
        simulation.step_traffic();
        let between = Instant::now();
        simulation.step_physics();
        physics += between.elapsed();
        traffic += between - began;
        if step.is_multiple_of(steps_in(1.0)) {
            moving += simulation.trains().filter(|(train, _)| simulation.speed(*train).abs() > 0.1).count();
        }
    }
    let [traffic, physics] = [traffic, physics].map(|total| total.as_secs_f64() * 1e6 / steps as f64);
    let figures = [
        ("traffic_us", traffic),
        ("physics_us", physics),
        ("traffic_over_physics", traffic / physics),
        ("times_real_time", STEP * 1e6 / (traffic + physics)),
        ("trains_moving", (moving as f64 / TIMED).round()),
        ("calls", calls(&mut simulation)? as f64),
        ("signals", simulation.signals().len() as f64),
    ];
    Ok(named(figures))
}

/// How many trains have come to a stop since it was last asked. Any mishap spoils the benchmark.
fn calls(simulation: &mut Simulation) -> Result<usize> {
    let events = Vec::from_iter(simulation.take_events());
    for event in events.iter().map(|event| &event.kind) {
        let is_harmless = workings::is_routine(event) || matches!(event, EventKind::WheelSlip(_));
        ensure!(is_harmless, "in the benchmark, {}", simulation.describe(event));
    }
    Ok(workings::calls(simulation, &events).iter().sum())
}

/// A ring of single line, on which `opposed` of the trains go the other way.
fn railway(opposed: usize) -> Result<Simulation> {
    let mut text =
        "format = 1\n[terrain]\nsize = 100000\n[signals]\neverywhere = 'colour-light'\n".to_owned();
    for index in 0..TRAINS {
        text += &section(index);
        text += &train(index, index * opposed % TRAINS < opposed);
    }
    Ok(read_layout(text)?.1)
}

/// One side of the ring: a station with a passing loop, and then a junction for a branch with a halt, which rejoins.
fn section(index: usize) -> String {
    let corner = |index: usize| {
        DVec2::from_angle(TAU * index as f64 / TRAINS as f64) * SECTION / (2.0 * (PI / TRAINS as f64).sin())
    };
    let ahead = (corner(index + 1) - corner(index)).normalize();
    let piece = |name: &str, keys: &str, along: f64, left: f64, way: f64| {
        let at = corner(index) + ahead * along + ahead.perp() * left;
        let heading = heading_of(ahead * way);
        format!(
            "[[track]]\nid = '{name}{index}'\n{keys}\nat = [{}, {}, 0]\nheading = {heading}\n",
            at.x, at.y
        )
    };
    let [left, right] = ["left", "right"].map(|hand| format!("kind = 'turnout'\nhand = '{hand}'"));
    let pieces = [
        piece("west", &left, 150.0, 0.0, 1.0),
        piece("loop", "length = 200", 220.0, 4.7, 1.0),
        piece("east", &right, 490.0, 0.0, -1.0),
        piece("fork", &right, 690.0, 0.0, 1.0),
        piece("halt", "length = 200", 1020.0, -40.0, 1.0),
        piece("join", &left, 1550.0, 0.0, -1.0),
    ];
    let next = (index + 1) % TRAINS;
    let links = [
        ("station", "west", "end", format!("east{index}.end")),
        ("loop-in", "west", "branch", format!("loop{index}.start")),
        ("loop-out", "loop", "end", format!("east{index}.branch")),
        ("throat", "east", "start", format!("fork{index}.start")),
        ("main", "fork", "end", format!("join{index}.end")),
        ("branch-in", "fork", "branch", format!("halt{index}.start")),
        ("branch-out", "halt", "end", format!("join{index}.branch")),
        ("line", "join", "start", format!("west{next}.start")),
    ];
    let link = |(name, piece, end, to)| {
        format!(
            "[[track]]\nid = '{name}{index}'\nkind = 'link'\nfrom = '{piece}{index}.{end}'\nto = '{to}'\n"
        )
    };
    pieces.into_iter().chain(links.map(link)).collect()
}

/// The train that starts at a station and goes right round. They differ in weight, speed and where they call, so
/// that they catch one another up.
fn train(index: usize, is_opposed: bool) -> String {
    let (vehicles, top_speed, stride, stop) = [
        ("'diesel', '3 x coach'", 25, 5, "station"),
        ("'diesel', '2 x coach'", 20, 2, "station"),
        ("'diesel', '6 x box-van'", 15, 4, "halt"),
    ][index % 3];
    let reached = |gone: usize| if is_opposed { index + TRAINS - gone } else { index + gone } % TRAINS;
    let stops =
        Vec::from_iter((stride..=TRAINS).step_by(stride).map(|gone| format!("{stop}{}", reached(gone))));
    let (facing, offset) = if is_opposed { ("start", 90) } else { ("end", 190) };
    format!(
        "[[train]]\non = 'station{index}'\noffset = {offset}\nfacing = '{facing}'\nvehicles = [{vehicles}]\n\
         stops = {stops:?}\nwait = {}\ntop_speed = {top_speed}\n",
        15 + index % 7 * 5
    )
}
