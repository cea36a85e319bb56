//! The command line: a module for each command, and those that they share.

mod bench;
mod check;
mod compile;
mod convert;
pub mod destination;
mod drive;
mod film;
mod gallery;
pub mod input;
mod jobs;
pub mod load;
pub mod map;
mod new;
mod open;
pub mod output;
pub mod paper;
mod picture;
pub mod preview;
mod recording;
mod render;
mod settings;
mod shell;
mod sniff;
mod town;
mod valve;
mod viewpoint;
mod visit;
mod workings;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use tidewater_layout::{Layout, stage::Stage};
use tidewater_rail::Simulation;

/// The exit status when `check` finds an error in a file that it could read.
pub const FOUND_ERRORS: u8 = 1;

/// The exit status for wrong usage, or a file that cannot be read or written.
pub const UNUSABLE: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  tidewater                               open the built-in layout
  tidewater render -o harbour.png         draw a picture of it
  tidewater new valley.tide               start a layout of your own
  tidewater check valley.tide             see what is in it and what is wrong
  tidewater drive harbour --seconds 60    run the built-in layout's train
  tidewater check canals.vmf              see what is wrong with a Source map
  tidewater open engine.glb               look at a model of your own
  tidewater open pond.effect              work on a material

Exit status: 0 done; 1 `check` found an error; 2 wrong usage, or a file that cannot be read.";

/// A model-railway sandbox, which also checks and shows Source maps, materials and glTF models.
#[derive(Parser)]
#[command(name = "tidewater", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A folder to search for models, materials, textures, includes and mods, after the file's own; may be repeated
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    game: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Open(open::Args),
    New(new::Args),
    Town(town::Args),
    Render(Box<render::Args>),
    Drive(drive::Args),
    Check(check::Args),
    Convert(convert::Args),
    Gallery(gallery::Args),
    Bench(bench::Args),
    Completions(shell::Completions),
    Man(shell::Man),
    /// Take turns with a peer, as `./dev bench peers` asks on standard input.
    #[command(hide = true)]
    Contend,
}

impl Cli {
    /// Runs the command. An error is for the user to read, and means the status [`UNUSABLE`].
    pub fn run(self) -> Result<ExitCode> {
        if let Some(missing) = self.game.iter().find(|folder| !folder.is_dir()) {
            anyhow::bail!("--game: {} is not a folder", missing.display());
        }
        // A benchmark's figures must not depend on what has run before it.
        if !matches!(self.command, Some(Command::Bench(_))) {
            crate::preferences::Home::find().open_cache();
        }
        match self.command.unwrap_or_else(|| Command::Open(open::Args::parse_from(["open"]))) {
            Command::Open(args) => open::run(&args, &self.game)?,
            Command::Render(args) => render::run(&args, &self.game)?,
            Command::Gallery(args) => gallery::run(&args)?,
            Command::Bench(args) => bench::run(&args)?,
            Command::Completions(args) => shell::completions(&args)?,
            Command::Man(args) => shell::man(&args)?,
            Command::Contend => bench::peers::serve()?,
            Command::New(args) => new::run(&args)?,
            Command::Town(args) => town::run(&args, &self.game)?,
            Command::Drive(args) => drive::run(&args, &self.game)?,
            Command::Convert(args) => convert::run(&args, &self.game)?,
            Command::Check(args) => return check::run(&args, &self.game),
        }
        if let Some(fault) = tidewater_cache::fault() {
            output::say(format_args!("note: {fault}; TIDEWATER_CACHE names another folder, or is `off`"));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Makes a layout visible, with a spinner meanwhile.
fn stage(layout: &Layout, simulation: &Simulation) -> Result<Stage> {
    let _spinner = output::progress("Building the scenery", None);
    Stage::new(layout, simulation).context("cannot draw the layout")
}

/// A parser for a flag's number, which must be within `limits`.
pub fn within(limits: std::ops::RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| limits.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", limits.start(), limits.end()))
    }
}

/// A latitude and a longitude in degrees, as `51.5,-0.1` or `51.5N,0.1W`.
fn place(text: &str) -> Result<[f64; 2]> {
    let degrees = |text: &str, [ahead, back]: [char; 2], limit: f64| {
        let text = text.trim().to_uppercase();
        let (number, sign) =
            text.strip_suffix(back).map_or((text.trim_end_matches(ahead), 1.0), |number| (number, -1.0));
        let number: f64 = number.trim_end_matches([' ', '°']).parse().ok()?;
        (number.abs() <= limit).then_some(sign * number)
    };
    let place = text.trim().trim_start_matches('[').trim_end_matches(']').split_once(',').and_then(
        |(north, east)| Some([degrees(north, ['N', 'S'], 90.0)?, degrees(east, ['E', 'W'], 180.0)?]),
    );
    place.ok_or_else(|| {
        anyhow::anyhow!(
            "expected a latitude within 90 and a longitude within 180, such as 46.5,-8.2 or 46.5N,8.2W"
        )
    })
}
