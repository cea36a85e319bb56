//! Edits, as the editor's tools make them.

mod files;
mod gestures;
mod history;
mod landscape;
mod orders;
mod sections;
mod services;
mod signals;
mod staging;
mod track;
mod trains;

use glam::DVec2;
use tidewater_input::Source;
use tidewater_land::Ground;
use tidewater_layout::{
    Layout,
    edit::{
        Along, Document, Ray,
        track::{Grip, Proposal, Rules, draw},
    },
    tide,
};
use tidewater_rail::Simulation;

/// 300 m of line from west to east, in two pieces, on flat ground.
const LINE: &str = r#"format = 1
terrain.size = 1000
track = [
    { id = "west", at = [-150, 0, 0.6], heading = 90, length = 200 },
    { id = "east", after = "west.end", length = 100 },
]
"#;
const TRAIN: &str =
    r#"train = [{ id = "goods", on = "west", offset = 100, vehicles = ["tank-engine", "2 x box-van"] }]"#;

#[track_caller]
fn load(text: &str) -> (Layout, Simulation) {
    let reading = tide::read(&Source::new("test.tide", text));
    reading.loaded.unwrap_or_else(|| panic!("{:#?}", reading.findings))
}

#[track_caller]
fn open(text: &str) -> Document {
    let (layout, simulation) = load(text);
    Document::new(layout, simulation.track().clone())
}

#[track_caller]
fn running(document: &Document) -> Simulation {
    let built = document.layout().build();
    built.simulation.unwrap_or_else(|| panic!("{:#?}", built.problems))
}

fn ground(document: &Document) -> Ground {
    Ground::new(document.layout().terrain.clone(), document.layout().works(document.track()))
}

fn along(document: &Document, at: [f64; 2]) -> Option<Along> {
    Ray::down(at.into()).nearest(document.track(), |_| 2.0)
}

/// What a pointer at a point of the plan would take hold of.
fn grip(document: &Document, at: [f64; 2]) -> Grip {
    let end = document.track().open_ends().find(|(_, end)| end.position.truncate().distance(at.into()) < 3.0);
    (end.map(|(port, _)| Grip::End(port)))
        .or_else(|| along(document, at).map(Grip::Along))
        .unwrap_or(Grip::Ground(at.into()))
}

fn dragged(document: &Document, from: [f64; 2], to: [f64; 2]) -> Proposal {
    let grips = [from, to].map(|at| grip(document, at));
    draw(document.layout(), document.track(), grips[0], grips[1], DVec2::from(to), Rules::default())
}

#[track_caller]
fn make(document: &mut Document, proposal: Proposal) {
    assert_eq!(proposal.fault, None);
    document.perform("test", proposal.edit).unwrap();
}

#[track_caller]
fn drag(document: &mut Document, from: [f64; 2], to: [f64; 2]) {
    let proposal = dragged(document, from, to);
    make(document, proposal);
}
