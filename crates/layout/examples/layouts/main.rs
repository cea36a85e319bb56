//! Makes the built-in layouts: each is the railway typed in its `railway.tide`, in a landscape generated to
//! suit it.
//!
//! `cargo run --example layouts`, with `-- NAME` for only one. The files in `layouts/` hold the results, so
//! nothing here runs when they are opened.

mod buildings;
mod country;
mod harbour;
mod herds;
mod junction;
mod landform;
mod plan;
mod reach;
mod summit;

use std::error::Error;

use glam::{DVec2, DVec3};
use tidewater_input::Source;
use tidewater_land::{Ground, HeightField};
use tidewater_layout::{Layout, tide};
use tidewater_rail::{Simulation, Track};

use crate::{country::Country, plan::Plan};

/// All that makes one layout.
struct Recipe {
    name: &'static str,
    /// Its file, less the landscape.
    railway: &'static str,
    /// Its heights, from the side of its square and points along its track.
    relief: fn(f64, &[DVec3]) -> HeightField,
    /// Adds what people built, and returns the lanes that want hedges.
    build: fn(&mut Plan) -> Vec<Vec<DVec2>>,
    country: Country,
    /// Changes the height at a point, once the country has grown. So waterworks move no plant but their own.
    dig: fn(DVec2, f64) -> f64,
    /// Adds what stands in and by the water, on the ground as it has been dug.
    waterworks: fn(&mut Plan),
    /// Adds what must see the whole layout: towns and herds.
    finish: fn(&mut Layout, &Track),
}

fn main() -> Result<(), Box<dyn Error>> {
    let only = std::env::args().nth(1);
    let mut recipes = vec![harbour::RECIPE, junction::RECIPE, summit::RECIPE];
    recipes.retain(|recipe| only.as_ref().is_none_or(|name| name == recipe.name));
    if recipes.is_empty() {
        return Err("no built-in layout has that name".into());
    }
    recipes.iter().try_for_each(make)
}

fn make(recipe: &Recipe) -> Result<(), Box<dyn Error>> {
    let (railway, simulation) = read(recipe.railway)?;
    let track = simulation.track();
    let line = track.pieces().flat_map(|(_, piece)| piece.routes()).flat_map(|route| {
        (0..=route.length() as u32 / 20).map(|step| route.pose(20.0 * f64::from(step)).position)
    });
    let terrain = (recipe.relief)(railway.terrain.size(), &line.collect::<Vec<_>>());
    let shaped = Layout { terrain, ..railway };
    let works = shaped.works(track);
    let (ground, civil) = (Ground::new(shaped.terrain.clone(), works.clone()), shaped.civil(track));

    let mut plan = Plan::new(&ground, track, &civil);
    let lanes = (recipe.build)(&mut plan);
    country::grow(&mut plan, &recipe.country, &lanes);

    let (size, spacing) = (shaped.terrain.size(), shaped.terrain.spacing());
    let terrain = HeightField::from_fn(size, spacing, |at| (recipe.dig)(at, shaped.terrain.height(at)));
    let dug = Ground::new(terrain.clone(), works);
    plan.ground = &dug;
    (recipe.waterworks)(&mut plan);
    let mut layout = Layout { terrain, ..read(&(recipe.railway.to_owned() + &plan.text()))?.0 };
    (recipe.finish)(&mut layout, track);
    let path = format!("{}/layouts/{}.tide", env!("CARGO_MANIFEST_DIR"), recipe.name);
    println!("{path}");
    layout.groups.iter().for_each(|group| println!("{:>6} {}", group.places.len(), group.model));
    Ok(tide::save(&layout, path.as_ref())?)
}

fn read(text: &str) -> Result<(Layout, Simulation), &'static str> {
    let source = Source::new("railway.tide", text);
    let reading = tide::read(&source);
    // The text has no heights, so its warnings mean nothing. The tests check the finished files.
    if reading.loaded.is_none() {
        reading.findings.iter().for_each(|finding| eprintln!("{}", finding.render(&source, false)));
    }
    reading.loaded.ok_or("the layout has errors")
}
