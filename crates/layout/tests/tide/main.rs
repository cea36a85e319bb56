//! The `.tide` file, from text to a running railway and back.

mod advice;
mod builtin;
mod endurance;
mod materials;
mod mistakes;
mod night;
mod own_models;
mod planet;
mod reading;
mod released;
mod running;
mod saving;
mod scenery_stage;
mod sections;
mod services;
mod signals;
mod sky;
mod stock_stage;
mod track;
mod water;
mod water_stage;

use tidewater_input::Source;
use tidewater_layout::{Layout, tide};
use tidewater_rail::Simulation;

const EVERYTHING: &str = include_str!("everything.tide");

fn read(text: &str) -> tide::Reading {
    tide::read(&Source::new("test.tide", text))
}

#[track_caller]
fn load(text: &str) -> (Layout, Simulation) {
    let reading = read(text);
    reading.loaded.unwrap_or_else(|| panic!("{:#?}", reading.findings))
}
