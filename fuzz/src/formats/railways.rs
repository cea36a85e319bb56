//! Layouts and XTrackCAD plans.

use tidewater_input::Source;
use tidewater_layout::{
    Layout, advice,
    tide::{self, Reading},
};
use tidewater_rail::Simulation;

use super::{owned, show, text};
use crate::Format;

const CODE: &[&str] = &["layout/src/tide", "layout/src/document"];

pub const LAYOUT: Format =
    Format { name: "tide", samples: layouts, read: read_layout, code: CODE, tries: 20 };

pub const PLAN: Format =
    Format { name: "xtc", samples: plans, read: read_plan, code: &["xtc/src"], tries: 8 };

fn layouts() -> Vec<Vec<u8>> {
    owned(&[
        include_str!("../../../crates/layout/tests/tide/format-1.tide"),
        include_str!("../../../crates/layout/tests/tide/everything.tide"),
        include_str!("../../../crates/layout/tests/tide/mishaps.tide"),
        include_str!("../../../crates/layout/tests/tide/model.tide"),
        include_str!("../../../crates/layout/tests/tide/shuttle.tide"),
        include_str!("../../../crates/layout/tests/tide/water.tide"),
        include_str!("../../../crates/layout/tests/tide/yard.tide"),
    ])
}

fn plans() -> Vec<Vec<u8>> {
    owned(&[
        include_str!("../../../crates/xtc/tests/xtc/attic.xtc"),
        include_str!("../../samples/kinds.xtc"),
        include_str!("../../samples/eased.xtc"),
    ])
}

/// There is a layout unless a finding is an error.
fn loaded(source: &Source, reading: Reading) -> Option<(Layout, Simulation)> {
    assert_eq!(show(source, &reading.findings), reading.loaded.is_some());
    reading.loaded
}

fn read_layout(bytes: &[u8]) -> bool {
    text(bytes).and_then(|source| loaded(&source, tide::read(&source))).map(run_and_save).is_some()
}

fn read_plan(bytes: &[u8]) -> bool {
    let Ok(text) = tidewater_xtc::Text::decode("sample", bytes) else { return false };
    loaded(&text.source, tidewater_xtc::read(&text).reading).map(run_and_save).is_some()
}

/// What opens can be advised on and run, and what is then saved opens again.
fn run_and_save((mut layout, mut simulation): (Layout, Simulation)) {
    advice::review(&layout, &simulation);
    tidewater_jobs::problems(&layout, &simulation);
    tidewater_plan::parts(&layout, simulation.track(), layout.plan.measure());
    simulation.run(1.0);
    assert!(simulation.vehicles().all(|vehicle| vehicle.pose(0.5).rotation.is_finite()));
    layout.capture(&simulation);
    let again = tide::read(&Source::new("saved", tide::write(&layout)));
    assert!(again.loaded.is_some(), "it does not open once saved: {:#?}", again.findings);
}
