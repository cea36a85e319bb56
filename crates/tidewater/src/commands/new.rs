//! `tidewater new`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use serde_json::json;
use tidewater_input::excerpt;
use tidewater_layout::{Layout, Planet, tide};

use super::{destination, output, settings, within};
use crate::materials::{self, Format};

const EXAMPLES: &str = "\
Examples:
  tidewater new valley.tide
  tidewater new moor.tide --seed 7 --size 4000
  tidewater new farm.tide --place=20,80 --set planet.roughness=1.5
  tidewater new pond.effect --from ripple";

/// Start a layout on gently rolling ground or at a place on the planet, or an effect as a copy of a built-in one. Never overwrites a file.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .tide or .effect file to make
    file: PathBuf,
    /// Chooses the hills and the planet: the same seed always gives the same ground
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u32,
    /// The side of the square, in metres
    #[arg(long, value_name = "M", default_value_t = Layout::DEFAULT_SIZE, allow_negative_numbers = true, value_parser = within(Layout::SIZES))]
    size: f64,
    /// Takes the ground from the planet, at this latitude and longitude
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true, value_parser = super::place)]
    place: Option<[f64; 2]>,
    /// Changes a key of [planet], such as planet.sea_level=200; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// The built-in effect to copy [default: unlit]
    #[arg(long, value_name = "EFFECT", ignore_case = true, value_parser = PossibleValuesParser::new(tidewater_cocos::built_in().iter().map(|it| it.name)))]
    from: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.file.display();
    ensure!(
        args.file.symlink_metadata().is_err(),
        "{name} already exists, and is left as it is; choose another name"
    );
    if Format::of_path(&args.file) == Some(Format::Effect) {
        ensure!(args.place.is_none() && args.settings.is_empty(), "--place and --set are for a layout");
        let effect = materials::built_in(args.from.as_deref().unwrap_or("unlit"))
            .context("there is no such effect")?;
        materials::write_new(&args.file, effect.text)?;
        return if args.json {
            output::print_json(&json!({ "file": name.to_string(), "from": effect.name }))
        } else {
            output::print(format_args!("Made {name}, a copy of the built-in `{}`.", effect.name))
        };
    }
    ensure!(args.from.is_none(), "--from is for an effect: give the file a name that ends in .effect");
    destination::check_for_layout(&args.file)?;
    let mut planet = Planet { seed: args.seed, place: args.place, ..Planet::default() };
    if let Some(other) = settings::apply_to_planet(&args.settings, &mut planet)?.first() {
        bail!("--set {}: a new layout takes only the settings that begin with `planet.`", excerpt(other));
    }
    let progress = output::progress("Shaping the ground", None);
    let layout = Layout::start(planet, args.size);
    tide::save_new(&layout, &args.file).with_context(|| format!("cannot save {name}"))?;
    drop(progress);
    let samples = || layout.terrain.tiles().flat_map(|(_, tile)| tile).map(|it| f64::from(*it) / 100.0);
    let [low, high] = [f64::min, f64::max].map(|pick| samples().reduce(pick).unwrap_or(0.0));
    if let Some(place) = planet.place.filter(|_| high < 0.0) {
        output::say(format_args!("note: {}", all_at_sea(&planet, place)));
    }
    let (size, seed) = (args.size, planet.seed);
    match planet.place {
        _ if args.json => output::print_json(
            &json!({ "file": name.to_string(), "seed": seed, "size": size, "place": planet.place, "heights": [low, high] }),
        ),
        Some([latitude, longitude]) => output::print(format_args!(
            "Made {name}: the ground at {latitude},{longitude}, {size} m square and from {low:.0} to {high:.0} m high, on the planet of seed {seed}."
        )),
        None => {
            output::print(format_args!("Made {name}: rolling ground, {size} m square, from seed {seed}."))
        }
    }
}

fn all_at_sea(planet: &Planet, place: [f64; 2]) -> String {
    match planet.land_near(place) {
        Some([latitude, longitude]) => {
            format!("all of it is under the sea; there is land at --place={latitude},{longitude}")
        }
        None => "all of it is under the sea, as all of this planet is; lower planet.sea_level".to_owned(),
    }
}
