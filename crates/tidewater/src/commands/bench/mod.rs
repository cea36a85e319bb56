//! `tidewater bench`.

mod air;
mod detail;
mod edit;
mod frame;
mod hills;
mod hitches;
mod import;
mod lamps;
mod map;
mod materials;
mod measure;
mod objects;
mod peak;
pub mod peers;
mod physics;
mod planet;
mod scale;
mod shadows;
mod sound;
mod start;
mod table;
mod town;
mod traffic;
mod vis;
mod water;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::Map;
use tidewater_input::Source;
use tidewater_layout::{Layout, tide};
use tidewater_material::Quality;
use tidewater_rail::Simulation;
use tidewater_render::Options;

use super::{output, render::size};

const EXAMPLES: &str = "\
Examples:
  tidewater bench                 all of them
  tidewater bench physics         needs no graphics adapter
  tidewater bench vis --portals my_map.prt
  tidewater bench frame --size 1920x1080 --json

In the source tree, `./dev bench peers` measures it beside Bevy and Rapier.";

/// Measure the renderer, the editor and the physics on this machine.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The one to run [default: all]
    #[arg(ignore_case = true)]
    name: Option<Name>,
    /// Width and height of the frames, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// low, medium or high, for those that draw, except `frame`, `draws` and `reload`
    #[arg(long, default_value_t = Quality::High)]
    quality: Quality,
    /// A .prt file for `vis` to time too; may be repeated
    #[arg(long, value_name = "FILE")]
    portals: Vec<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Gives `frame` one quality's first frame and memory
    #[arg(long, hide = true, conflicts_with = "name")]
    alone: bool,
}

/// They run in this order.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// Processor time and memory from harbour's file to its first picture
    Start,
    /// Following harbour's train at each quality: the frame by pass, and memory
    Frame,
    /// Draws and frame time as a wood grows tenfold
    Draws,
    /// The frame with ten times the trees, the track or the wagons in one view
    Scale,
    /// Processor time to prepare a frame of up to 100,000 objects, 1% of them moving
    Objects,
    /// A wide view's triangles and picture, with detail by parts and without
    Detail,
    /// Frames from beside the track, with what the hills hide left out and drawn
    Hills,
    /// The air beside the lighting pass: clear, in fog, climbing, and marched
    Air,
    /// A night frame with no lamps and with 500, clear and in fog
    Lamps,
    /// The sun's shadow maps while nothing, the train, the camera or the sun moves
    Shadows,
    /// Expensive and medium water beside cheap water, and water out of sight beside none
    Water,
    /// The planet's triangles, memory and upkeep, from the ground to 20,000 km
    Planet,
    /// A frame at ground level with what is outside the layout's square, and without
    Surroundings,
    /// 10,000 objects with 200 materials, with sorting and the state cache on and off
    Materials,
    /// From saving an effect to seeing it
    Reload,
    /// The worst frame beside the median as night falls, a train is placed, the quality changes and so on
    Hitches,
    /// Brush strokes and drags of track in the editor, on 1 km of ground and on 16 km
    Edit,
    /// Filling an outline with a town, from 250 m to 1 km square
    Town,
    /// The physics step, for trains of 10 to 1,000 wagons
    Physics,
    /// Drivers and signals beside the physics, for 100 trains on one railway
    Traffic,
    /// Scores and samples for 1 to 100 trains, as a share of real time
    Sound,
    /// Importing an XTrackCAD plan of 100 to 4,000 pieces, and levelling its ground
    Import,
    /// Checking a Source map of 1,000 brushes and of 10,000, without the PVS
    Map,
    /// Lighting the same maps and making them ready to draw
    Lighting,
    /// A Source map's PVS beside the classic portal flow, and one row beside the whole
    Vis,
    #[value(hide = true)]
    Peers,
}

impl Name {
    /// What its figures should come to.
    fn target(self) -> Option<&'static str> {
        Some(match self {
            Self::Start => "`ready` within 2 s and 1,000 MB",
            Self::Frame => "`low` within a third of `high`'s frame, 200,000 triangles and 512 MB",
            Self::Scale => "at most 3 times the frame",
            Self::Objects => "a quarter of Bevy's processor time at 100,000, in `./dev bench peers objects`",
            Self::Detail => "ten times fewer triangles by parts",
            Self::Air => "the air takes less time than the lighting",
            Self::Water => "expensive water within 1.4 times the frame with cheap water",
            Self::Planet => "a million triangles and 256 MB",
            Self::Surroundings => "at most 1.15 times the frame",
            Self::Materials => "one pipeline change for each of the 8 pipelines",
            Self::Reload => "on screen within 500 ms",
            Self::Hitches => "no pipeline compiled on the window's thread",
            Self::Edit => "4 ms a frame for a brush and for track",
            Self::Town => "1,000 ms for the largest",
            Self::Physics => {
                "a fifteenth of Rapier's step at 100 and 1,000 wagons, in `./dev bench peers trains`"
            }
            Self::Traffic => "signals and drivers take less time than the physics",
            Self::Import => "a second for 1,000 pieces",
            Self::Map => "a second for 1,000 brushes",
            _ => return None,
        })
    }
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(
        args.name != Some(Name::Peers),
        "the comparisons are built from the source tree: run `./dev bench peers` there"
    );
    if cfg!(debug_assertions) {
        output::say("note: this build is not optimised; use `./dev bench` for figures that count");
    }
    let mut results = Map::new();
    let options = Options::new(args.size, args.quality);
    if args.alone {
        return output::print_json(&frame::alone(options)?);
    }
    // A mistake in one of these must not wait until all the others have run.
    let graphs = vis::read_all(&args.portals)?;
    for &name in Name::value_variants().iter().filter(|name| args.name.is_none_or(|only| only == **name)) {
        let key = name.to_possible_value().expect("none is skipped").get_name().to_owned();
        let spinner = output::progress("", None).with_message(key.clone());
        let table = match name {
            Name::Start => start::by_step(options)?,
            Name::Frame => frame::by_pass(args.size)?,
            Name::Draws => frame::by_count(args.size)?,
            Name::Scale => scale::tenfold(options)?,
            Name::Objects => objects::by_count(options)?,
            Name::Detail => detail::on_and_off(options)?,
            Name::Hills => hills::culled_and_not(options)?,
            Name::Air => air::by_method(options)?,
            Name::Lamps => lamps::at_night(options)?,
            Name::Shadows => shadows::by_motion(options)?,
            Name::Water => water::by_tier(options)?,
            Name::Planet => planet::by_height(options)?,
            Name::Surroundings => planet::surroundings(options)?,
            Name::Materials => materials::by_order(options)?,
            Name::Reload => materials::by_effect(options)?,
            Name::Hitches => hitches::by_event(options)?,
            Name::Edit => edit::by_gesture()?,
            Name::Town => town::by_size()?,
            Name::Physics => physics::by_length()?,
            Name::Traffic => traffic::beside_physics()?,
            Name::Sound => sound::by_trains()?,
            Name::Import => import::by_size()?,
            Name::Map => map::by_size()?,
            Name::Lighting => map::staging(),
            Name::Vis => vis::by_graph(&graphs)?,
            Name::Peers => continue,
        };
        drop(spinner);
        if !args.json {
            let target = name.target().map(|target| format!("  Target: {target}.\n"));
            output::print(table.text() + &target.unwrap_or_default())?;
        }
        results.insert(key, table.json());
    }
    if args.json { output::print_json(&results) } else { Ok(()) }
}

/// A layout from the text that a benchmark has written for it.
fn read_layout(text: String) -> Result<(Layout, Simulation)> {
    tide::read(&Source::new("bench", text)).loaded.context("the benchmark's layout is wrong")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_file_of_portals_is_refused_before_anything_is_measured() {
        let args = Args {
            name: Some(Name::Town),
            size: [64, 36],
            quality: Quality::Low,
            portals: vec!["missing.prt".into()],
            json: true,
            alone: false,
        };
        assert_eq!(run(&args).unwrap_err().to_string(), "cannot read missing.prt");
    }
}
