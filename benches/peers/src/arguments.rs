//! The command line.

use std::{ops::RangeInclusive, path::PathBuf, str::FromStr};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use super::switches::Switches;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Name {
    /// A fly-through of a layout with moving trains: frame time and peak memory
    Flight,
    /// The same with detail by parts off, so that both draw the same triangles
    Triangles,
    /// Processor time to prepare a frame of 100,000 objects, 1% of them moving
    Objects,
    /// Time and memory to the first frame, with the driver's shader cache cold and warm
    Start,
    /// A step of 10, 100 and 1,000 wagons beside Rapier; needs no graphics adapter
    Trains,
}

/// Measure Tidewater beside Bevy and Rapier, turn about.
#[derive(Parser)]
#[command(bin_name = "./dev bench peers")]
pub struct Arguments {
    /// The comparisons to make [default: all]
    #[arg(value_name = "NAME", ignore_case = true)]
    pub names: Vec<Name>,
    /// A built-in layout or a .tide file
    #[arg(long, value_name = "NAME", default_value = "harbour")]
    pub layout: PathBuf,
    /// Of the frames, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// The most cameras to fly from
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = |text: &str| within(text, 1..=20_usize))]
    pub legs: usize,
    /// Timed turns for each engine in a leg
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = count)]
    pub turns: usize,
    /// Frames in a turn [default: 1 on a software adapter, or else 20]
    #[arg(long, value_name = "N", value_parser = count)]
    pub frames: Option<usize>,
    /// Cold starts and warm starts for each engine
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = count)]
    pub starts: usize,
    /// The pixels to the metre whose parts `triangles` draws
    #[arg(long, value_name = "N", default_value_t = 3.0, value_parser = |text: &str| within(text, 0.1..=1e3_f32))]
    pub level: f32,
    /// Give Bevy these and try no others: `none`, or some of deferred, gpu-culling, occlusion, direct,
    /// cpu-preprocessing and pipelined, with commas between
    #[arg(long, value_name = "SWITCHES")]
    pub bevy: Option<Switches>,
    /// Try all of Bevy's switches on a software adapter too
    #[arg(long)]
    pub search: bool,
    /// Save the last frame of each leg there, with Tidewater's on the left
    #[arg(long, value_name = "DIR")]
    pub pictures: Option<PathBuf>,
    /// The program to measure, which ./dev builds and names
    #[arg(long, value_name = "FILE", default_value = "tidewater")]
    pub tidewater: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
}

fn count(text: &str) -> Result<usize> {
    within(text, 1..=100)
}

fn within<T: FromStr + PartialOrd + std::fmt::Display>(text: &str, limits: RangeInclusive<T>) -> Result<T> {
    let number = text.trim().parse().ok().filter(|number| limits.contains(number));
    number.with_context(|| format!("expected a number from {} to {}", limits.start(), limits.end()))
}

fn size(text: &str) -> Result<[u32; 2]> {
    let sides =
        text.split_once(['x', 'X', '×']).context("expected a width and a height, such as 1280x720")?;
    Ok([within(sides.0, 32..=7680)?, within(sides.1, 32..=4320)?])
}
