//! `tidewater new`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use serde_json::json;
use tidewater_layout::{Layout, Sky, tide};

use super::{load, output, within};
use crate::materials::{self, Format};

const EXAMPLES: &str = "\
Examples:
  tidewater new valley.tide
  tidewater new moor.tide --seed 7 --size 4000
  tidewater new pond.effect --from ripple";

/// Start a layout on gently rolling ground, or an effect as a copy of a built-in one. Never overwrites a file.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .tide or .effect file to make
    file: PathBuf,
    /// Chooses the hills: the same seed always gives the same ground
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u32,
    /// The side of the square, in metres
    #[arg(long, value_name = "M", default_value_t = Layout::DEFAULT_SIZE, allow_negative_numbers = true, value_parser = within(Layout::SIZES))]
    size: f64,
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
    load::check_destination(&args.file)?;
    let progress = output::progress("Shaping the ground", None);
    let layout = fresh_layout(args.size, args.seed);
    tide::save_new(&layout, &args.file).with_context(|| format!("cannot save {name}"))?;
    drop(progress);
    if args.json {
        output::print_json(&json!({ "file": name.to_string(), "seed": args.seed, "size": args.size }))
    } else {
        output::print(format_args!(
            "Made {name}: rolling ground, {} m square, from seed {}.",
            args.size, args.seed
        ))
    }
}

/// Nothing but rolling ground, `size` metres a side.
pub fn fresh_layout(size: f64, seed: u32) -> Layout {
    // A low sun and a few clouds show the shape of bare ground best.
    let sky = Sky { time: 17.5, clouds: 0.2, ..Sky::default() };
    Layout { sky, ..Layout::new(tidewater_land::rolling(size, seed)) }
}
