//! Reading bodies of water and the orders for them.

use glam::DVec2;
use tidewater_input::Finding;

use super::{
    fields::{Field, Limits, Table},
    read_landscape::colour,
    values::{FRACTION, HEADING, HEIGHT, MOST_BODIES},
};
use crate::{Lock, LockOrder, Motion, Splash, Tide, Water, WaterPreset, WaterStyle};

const LOCK_SPEED: Limits = 0.0001..=100.0;
const FASTEST_CURRENT: f64 = 20.0;

pub(super) fn read(root: &mut Table) -> Vec<Water> {
    root.named_tables("water", MOST_BODIES, water)
        .into_iter()
        .map(|(id, water)| Water { id, ..water })
        .collect()
}

fn water(table: &mut Table) -> Water {
    table.forbid_both("flow", "course");
    table.forbid_both("flow", "current");
    table.forbid_both("tide", "travel");
    table.needs("speed", "travel");
    table.needs("position", "travel");
    if !table.has("outline") {
        table.needs("current", "course");
    }
    let walled = table.flag("walled");
    if walled {
        table.needs("walled", "outline");
        table.needs("walled", "depth");
    }
    let flow = |field: Field| {
        field.pair(-FASTEST_CURRENT..=FASTEST_CURRENT, "[east, north] in metres a second").map(DVec2::from)
    };
    let tide = table.table("tide", tide).map(Motion::Tide);
    Water {
        id: String::new(),
        level: table.number("level", HEIGHT).unwrap_or(0.0),
        outline: table.get("outline").and_then(|outline| outline.points(3)),
        depth: table.number("depth", 0.0..=1000.0),
        walled,
        style: style(table),
        material: table.name("material"),
        flow: table.get("flow").and_then(flow),
        course: table.get("course").and_then(course),
        current: table.number("current", 0.0..=FASTEST_CURRENT),
        fish: table.get("fish").and_then(Field::flag),
        motion: lock(table).map(Motion::Lock).or(tide),
    }
}

fn style(table: &mut Table) -> WaterStyle {
    let distances = |field: Field| {
        let pair = field.pair(0.0..=1e6, "[start, end] in metres")?;
        if pair[0] > pair[1] {
            return field
                .reject(Finding::error("out-of-range", "`cheap_distances` cannot end before it starts"));
        }
        Some(pair)
    };
    WaterStyle {
        preset: table.word("preset", &WaterPreset::ALL.map(|preset| (preset.name(), preset))),
        colour: table.get("colour").and_then(colour),
        clarity: table.number("clarity", 0.01..=200.0),
        waves: table.number("waves", 0.0..=10.0),
        foam: table.number("foam", FRACTION),
        switches: WaterStyle::SWITCHES.map(|key| table.get(key).and_then(Field::flag)),
        cheap_distances: table.get("cheap_distances").and_then(distances),
    }
}

fn course(field: Field) -> Option<Vec<DVec2>> {
    let points = field.points(2)?;
    if points.iter().all(|point| *point == points[0]) {
        return field.expected("points that differ, to give a direction");
    }
    Some(points)
}

fn tide(table: &mut Table) -> Tide {
    let usual = Tide::default();
    Tide {
        range: table.number("range", 0.0..=100.0).unwrap_or(usual.range),
        period: table.number("period", 1.0..=1e7).unwrap_or(usual.period),
        phase: table.number("phase", HEADING).unwrap_or(usual.phase),
    }
}

fn lock(table: &mut Table) -> Option<Lock> {
    let speed = table.number("speed", LOCK_SPEED).unwrap_or(0.1);
    let position = table.number("position", FRACTION).unwrap_or(0.0);
    let field = table.get("travel")?;
    let travel = field.number(-1000.0..=1000.0)?;
    if travel.abs() < 0.001 {
        let finding = Finding::error("out-of-range", "`travel` must be at least 0.001, up or down");
        return field.reject(finding.with_fix("remove it, for a level that stays still"));
    }
    Some(Lock { travel, speed, position })
}

/// The part of an order that is for a lock. With `water`, the order's `speed` is the lock's.
pub(super) fn lock_order(table: &mut Table) -> Option<LockOrder> {
    for (key, other) in [("open", "close"), ("open", "position"), ("close", "position")] {
        table.forbid_both(key, other);
    }
    ["open", "close", "position"].into_iter().for_each(|key| table.needs(key, "water"));
    let [open, close] = [("open", 1.0), ("close", 0.0)]
        .map(|(key, end)| table.get(key).and_then(Field::flag).and_then(|is_set| is_set.then_some(end)));
    let position = table.number("position", FRACTION).or(open).or(close);
    let speed = if table.has("water") {
        ["train", "throttle", "brake"].into_iter().for_each(|key| table.forbid_both("water", key));
        table.number("speed", LOCK_SPEED)
    } else {
        None
    };
    Some(LockOrder { water: table.name("water")?, position, speed })
}

pub(super) fn ring(table: &mut Table) -> Option<Splash> {
    table.needs("size", "ring");
    let size = table.number("size", 0.01..=20.0).unwrap_or(Splash::USUAL_SIZE);
    Some(Splash { at: table.get("ring")?.plan()?, size })
}
