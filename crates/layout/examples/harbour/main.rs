//! Makes `layouts/harbour.tide`: the railway typed in `railway.tide`, in a landscape generated to suit it.
//!
//! `cargo run --example harbour`. The file holds the results, so nothing here runs when it is opened.

mod country;
mod plan;
mod relief;
mod village;

use std::error::Error;

use tidewater_input::Source;
use tidewater_land::Ground;
use tidewater_layout::{Layout, tide};
use tidewater_rail::Simulation;

const RAILWAY: &str = include_str!("railway.tide");

fn main() -> Result<(), Box<dyn Error>> {
    let (railway, simulation) = read(RAILWAY)?;
    let routes = simulation.track().pieces().flat_map(|(_, piece)| piece.routes());
    let line = routes.flat_map(|route| {
        (0..=route.length() as u32 / 20).map(|step| route.pose(20.0 * f64::from(step)).position)
    });
    let terrain = relief::shape(railway.terrain.size(), &line.collect::<Vec<_>>());
    let ground = Ground::new(terrain.clone(), railway.works(simulation.track()));

    let mut plan = plan::Plan::new(&ground);
    let lanes = village::build(&mut plan);
    country::grow(&mut plan, simulation.track(), &lanes);
    let layout = Layout { terrain, ..read(&(RAILWAY.to_owned() + &plan.text()))?.0 };
    layout.groups.iter().for_each(|group| println!("{:>6} {}", group.places.len(), group.model));
    Ok(tide::save(&layout, concat!(env!("CARGO_MANIFEST_DIR"), "/layouts/harbour.tide").as_ref())?)
}

fn read(text: &str) -> Result<(Layout, Simulation), &'static str> {
    let source = Source::new("railway.tide", text);
    let reading = tide::read(&source);
    reading.findings.iter().for_each(|finding| eprintln!("{}", finding.render(&source, false)));
    reading.loaded.ok_or("the layout has errors")
}
