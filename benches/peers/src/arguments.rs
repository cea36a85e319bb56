//! The command line.

use std::{ops::RangeInclusive, path::PathBuf, str::FromStr};

use anyhow::{Context, Result, bail};

use crate::with_bevy::Switches;

pub const USAGE: &str = "\
Measure Tidewater beside Bevy and Rapier, turn about.

Usage: ./dev bench peers [NAME]... [OPTIONS]

Names [default: all]:
  flight     A fly-through of a layout with moving trains: frame time and peak memory
  triangles  The same with detail by parts off, so that both draw the same triangles
  objects    Processor time to prepare a frame of 100,000 objects, 1% of them moving
  start      Time and memory to the first frame, with the driver's shader cache cold and warm
  trains     A step of 10, 100 and 1,000 wagons beside Rapier; needs no graphics adapter

Options:
  --layout NAME     A built-in layout or a .tide file [default: harbour]
  --size WxH        Of the frames, in pixels [default: 1280x720]
  --legs N          The most cameras to fly from [default: 4]
  --turns N         Timed turns for each engine in a leg [default: 3]
  --frames N        Frames in a turn [default: 1 on a software adapter, or else 20]
  --starts N        Cold starts and warm starts for each engine [default: 2]
  --level N         The pixels to the metre whose parts `triangles` draws [default: 3]
  --bevy SWITCHES   Gives Bevy these and tries no others: `none`, or some of deferred, gpu-culling,
                    occlusion, direct, cpu-preprocessing and pipelined, with commas between
  --search          Tries all of Bevy's switches on a software adapter too
  --pictures DIR    Saves the last frame of each leg there, with Tidewater's on the left
  --tidewater FILE  The program to measure, which ./dev builds and names
  --json            Print the figures as JSON";

#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    Flight,
    Triangles,
    Objects,
    Start,
    Trains,
}

pub const NAMES: [(&str, Name); 5] = [
    ("flight", Name::Flight),
    ("triangles", Name::Triangles),
    ("objects", Name::Objects),
    ("start", Name::Start),
    ("trains", Name::Trains),
];

/// [`USAGE`] says what each means.
pub struct Arguments {
    pub names: Vec<Name>,
    pub layout: PathBuf,
    pub size: [u32; 2],
    pub legs: usize,
    pub turns: usize,
    pub frames: Option<usize>,
    pub starts: usize,
    pub level: f32,
    pub bevy: Option<Switches>,
    pub search: bool,
    pub pictures: Option<PathBuf>,
    pub tidewater: PathBuf,
    pub json: bool,
}

impl Default for Arguments {
    fn default() -> Self {
        Self {
            names: Vec::new(),
            layout: "harbour".into(),
            size: [1280, 720],
            legs: 4,
            turns: 3,
            frames: None,
            starts: 2,
            level: 3.0,
            bevy: None,
            search: false,
            pictures: None,
            tidewater: "tidewater".into(),
            json: false,
        }
    }
}

impl Arguments {
    pub fn parse(words: &[String]) -> Result<Self> {
        let (mut all, mut words) = (Self::default(), words.iter().map(String::as_str));
        while let Some(word) = words.next() {
            let (flag, joined) =
                word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
            let value = || joined.or_else(|| words.next()).context("it needs a value");
            all.take(flag, value).with_context(|| format!("`{flag}`"))?;
        }
        Ok(all)
    }

    fn take<'a>(&mut self, flag: &str, value: impl FnOnce() -> Result<&'a str>) -> Result<()> {
        match flag {
            "--layout" => self.layout = value()?.into(),
            "--size" => self.size = size(value()?)?,
            "--legs" => self.legs = within(value()?, 1..=20)?,
            "--turns" => self.turns = within(value()?, 1..=100)?,
            "--frames" => self.frames = Some(within(value()?, 1..=100)?),
            "--starts" => self.starts = within(value()?, 1..=100)?,
            "--level" => self.level = within(value()?, 0.1..=1000.0)?,
            "--bevy" => self.bevy = Some(value()?.parse()?),
            "--search" => self.search = true,
            "--pictures" => self.pictures = Some(value()?.into()),
            "--tidewater" => self.tidewater = value()?.into(),
            "--json" => self.json = true,
            _ => match NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(flag)) {
                Some((_, name)) => self.names.push(*name),
                None => bail!("there is no such name or option; see `./dev bench peers --help`"),
            },
        }
        Ok(())
    }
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
