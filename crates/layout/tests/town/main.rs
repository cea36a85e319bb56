//! Towns, measured from the entries that they add to a layout.

mod bounds;
mod file;
mod plan;
mod refusals;
mod streets;

use glam::{DVec2, dvec2};
use tidewater_input::Source;
use tidewater_kit::scenery::footprints;
use tidewater_land::{Area, Ground, HeightField};
use tidewater_layout::{
    Layout, Object, Place, Street, tide,
    town::{self, Kind, Options, Refusal, Town},
};

const BUILDINGS: [&str; 7] = ["shop", "terrace", "villa", "cottage", "barn", "warehouse", "church"];

#[track_caller]
fn load(text: &str) -> Layout {
    let reading = tide::read(&Source::new("test.tide", text));
    reading.loaded.unwrap_or_else(|| panic!("{:#?}", reading.findings)).0
}

/// The tables in `text`, on ground of a given shape.
fn on(shape: fn(DVec2) -> f64, text: &str) -> Layout {
    Layout { terrain: HeightField::from_fn(800.0, 4.0, shape), ..load(&format!("format = 1\n{text}")) }
}

fn hills(at: DVec2) -> f64 {
    7.0 * (at.x / 70.0).sin() + 5.0 * (at.y / 55.0).cos()
}

fn square(side: f64) -> Vec<DVec2> {
    [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|corner| DVec2::from(corner) * side).into()
}

fn try_plan(layout: &Layout, outline: &[DVec2], seed: u32, kind: Kind) -> Result<Town, Refusal> {
    town::plan(layout, &layout.build().track, outline, Options { seed, kind })
}

#[track_caller]
fn plan(layout: &Layout, side: f64, seed: u32) -> Town {
    try_plan(layout, &square(side), seed, Kind::Town).unwrap()
}

fn ground(layout: &Layout) -> Ground {
    Ground::new(layout.terrain.clone(), layout.works(&layout.build().track))
}

fn buildings(town: &Town) -> impl Iterator<Item = &Object> {
    town.objects.iter().filter(|object| BUILDINGS.contains(&&*object.model))
}

/// The corners of an object's walls, `inset` metres in.
fn walls(object: &Object, inset: f64) -> Vec<DVec2> {
    let solid = footprints(&object.model).next().unwrap();
    let (sin, cos) = object.heading.to_radians().sin_cos();
    let local = square(2.0).into_iter().map(|corner| corner * (solid.half_size.as_dvec2() - inset));
    local.map(|at| object.at.plan + dvec2(sin, cos).rotate(at + solid.centre.as_dvec2())).collect()
}

/// Points at most a metre apart along the edge of an area.
fn along(area: &Area) -> Vec<DVec2> {
    let side = |[from, to]: [DVec2; 2]| {
        let count = from.distance(to).ceil();
        (0..=count as u32).map(move |step| from.lerp(to, f64::from(step) / count))
    };
    area.edges().flat_map(side).collect()
}

/// A street with its pavements.
fn strip(street: &Street) -> Area {
    Area::Path { points: street.path.clone(), width: street.width + 2.0 * street.pavement }
}

/// Points of all that a town has, each with the metres that it reaches from there.
fn everything(town: &Town) -> Vec<(DVec2, f64)> {
    let mut points = Vec::from_iter(town.objects.iter().map(|object| object.at.plan));
    points.extend(buildings(town).flat_map(|object| walls(object, 0.0)));
    points.extend(town.groups.iter().flat_map(|group| &group.places).map(|place: &Place| place.at));
    let streets = town.streets.iter().flat_map(|street| {
        along(&strip(street)).into_iter().map(|at| (at, street.width / 2.0 + street.pavement))
    });
    points.into_iter().map(|at| (at, 0.0)).chain(streets).collect()
}

/// How many separate networks the streets make. Two are joined where one ends on the other's centre line.
fn networks(streets: &[Street]) -> usize {
    let mut labels = Vec::from_iter(0..streets.len());
    for (one, street) in streets.iter().enumerate() {
        for (other, across) in streets.iter().enumerate() {
            let line = Area::Path { points: across.path.clone(), width: 0.0 };
            if [street.path[0], street.path[street.path.len() - 1]]
                .iter()
                .any(|end| line.distance(*end) < 0.2)
            {
                let (from, to) = (labels[one], labels[other]);
                labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
            }
        }
    }
    std::collections::BTreeSet::from_iter(labels).len()
}
