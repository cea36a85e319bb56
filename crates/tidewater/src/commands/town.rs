//! `tidewater town`.

use std::{collections::BTreeMap, path::PathBuf, time::Instant};

use anyhow::Result;
use glam::DVec2;
use serde_json::json;
use tidewater_input::counted;
use tidewater_layout::{
    Street,
    town::{self, Options},
};

use super::{destination, load, output};

const EXAMPLES: &str = "\
Examples:
  tidewater town valley.tide --outline \"-200,-150 200,-150 200,150 -200,150\" -o market.tide
  tidewater town harbour --outline \"-200,100 100,100 100,300 -200,300\" --kind village --seed 4 -o mine.tide";

/// Fill an outline with streets, houses and gardens that keep clear of track, water and steep ground.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .tide file, the name of a built-in layout, or - for standard input
    input: PathBuf,
    /// The corners in order, each as metres east,north, with spaces between them
    #[arg(long, value_name = "E,N E,N E,N ...", allow_hyphen_values = true, value_parser = outline)]
    outline: Outline,
    /// Save the layout with its town here, which may be INPUT itself
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Chooses the plan: the same seed on the same ground always gives the same town
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u32,
    /// How closely it is built
    #[arg(long, value_enum, default_value_t = Kind::Town, ignore_case = true)]
    kind: Kind,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Outline(Vec<DVec2>);

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Cottages along a street and a few lanes
    Village,
    /// Shops and terraces in blocks, with villas round them
    Town,
}

fn outline(text: &str) -> Result<Outline, String> {
    let tidy = Vec::from_iter(text.split(',').map(str::trim)).join(",");
    let point = |text: &str| {
        let numbers =
            text.split_once(',').and_then(|(east, north)| east.parse().ok().zip(north.parse().ok()));
        numbers
            .map(DVec2::from)
            .ok_or_else(|| format!("expected a point such as -120,45.5, and found `{text}`"))
    };
    tidy.split_whitespace().map(point).collect::<Result<_, _>>().map(Outline)
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let (mut layout, simulation) = load::layout_among(&args.input, games)?;
    destination::check_for_layout(&args.output)?;
    let kind = match args.kind {
        Kind::Village => town::Kind::Village,
        Kind::Town => town::Kind::Town,
    };
    let start = Instant::now();
    let town = town::plan(&layout, simulation.track(), &args.outline.0, Options { seed: args.seed, kind })?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;

    let mut models = BTreeMap::new();
    let single = town.objects.iter().map(|object| (&object.model, 1));
    for (model, count) in single.chain(town.groups.iter().map(|group| (&group.model, group.places.len()))) {
        *models.entry(model.clone()).or_insert(0) += count;
    }
    let (streets, buildings, cleared) = (town.streets.len(), town.buildings, town.cleared());
    let length = town.streets.iter().map(Street::length).sum::<f64>().round() as u64;
    let (objects, patches) = (models.values().sum::<usize>(), town.patches.len());
    town.build(&mut layout);
    let name = args.output.display();
    load::save(&mut layout, &args.input, &args.output)?;
    if args.json {
        output::print_json(&json!({
            "file": name.to_string(),
            "seed": args.seed,
            "streets": streets,
            "street_length": length,
            "buildings": buildings,
            "objects": objects,
            "models": models,
            "patches": patches,
            "cleared": cleared,
            "ms": milliseconds,
        }))
    } else {
        output::print(format_args!(
            "Made {name}: {} ({length} m), {} and {}, planned in {milliseconds:.0} ms. Cleared {}.",
            counted(streets, "street"),
            counted(buildings, "building"),
            counted(objects - buildings, "other object"),
            counted(cleared, "plant"),
        ))
    }
}
