//! A work that has been exported, the adapter that it is drawn on, and the switches that Bevy is fastest with there.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{pair::Pair, say};
use crate::{
    arguments::Arguments,
    contender::{Contender, Entry},
    protocol::{Drawn, Opened, Request, Work},
    report::{Row, Table, median, rounded},
    switches::{Switch, Switches},
    with_bevy::ROLE,
};

/// Frames after a cut that are not timed.
const SETTLING: usize = 2;
/// Frames in a turn on a real adapter, where the processor prepares one while the device draws another.
const FRAMES_IN_FLIGHT: usize = 20;
/// The most turns that a setting of Bevy's is tried for.
const TRIAL: usize = 3;
/// A setting that changes the picture by more, out of 255 on average, has left something out.
const SAME_PICTURE: f64 = 5.0;

pub struct Venue<'a> {
    pub arguments: &'a Arguments,
    pub work: Work,
    pub adapter: String,
    pub is_software: bool,
    pub legs: Vec<String>,
    pub switches: Switches,
    /// How they were chosen.
    trials: Vec<String>,
    /// Those that are timed in a leg.
    pub turns: usize,
    frames_in_a_turn: usize,
}

impl<'a> Venue<'a> {
    /// Without a layout, it is the crowd of objects.
    pub fn new(arguments: &'a Arguments, layout: Option<&Path>, folder: PathBuf) -> Result<Self> {
        let (size, most_legs, layout) = (arguments.size, arguments.legs, layout.map(Path::to_owned));
        let mut work =
            Work { layout, size, most_legs, frames_in_a_leg: 1, level: None, is_hasty: false, folder };
        say("exporting the scene");
        let mut ours = Entry::tidewater(&arguments.tidewater).start()?;
        let Opened { adapter, is_software, legs } = ours.ask(&Request::Open(work.clone()))?;
        let frames_in_a_turn = arguments.frames.unwrap_or(if is_software { 1 } else { FRAMES_IN_FLIGHT });
        // The crowd has one leg, which is as long as a whole flight.
        let turns = arguments.turns * if work.layout.is_none() { most_legs } else { 1 };
        work.frames_in_a_leg = SETTLING + turns * frames_in_a_turn;
        ours.ask::<Opened>(&Request::Open(work.clone()))?;
        ours.ask::<()>(&Request::Export)?;
        drop(ours);
        let (switches, trials) = (arguments.bevy.unwrap_or_default(), Vec::new());
        let mut venue =
            Self { arguments, work, adapter, is_software, legs, switches, trials, turns, frames_in_a_turn };
        if arguments.bevy.is_none() {
            venue.tune()?;
        }
        Ok(venue)
    }

    pub fn tidewater(&self) -> Entry {
        Entry::tidewater(&self.arguments.tidewater)
    }

    pub fn bevy(&self) -> Result<Entry> {
        Entry::peer(ROLE, self.switches)
    }

    /// Starts an engine, and checks that it has the same adapter.
    pub fn open(&self, entry: Entry, work: &Work) -> Result<Contender> {
        let mut engine = entry.start()?;
        let adapter = engine.ask::<Opened>(&Request::Open(work.clone()))?.adapter;
        ensure!(
            adapter == self.adapter,
            "Tidewater chose {} and Bevy {adapter}; WGPU_BACKEND and WGPU_POWER_PREF steer both",
            self.adapter
        );
        Ok(engine)
    }

    /// The first timed turns of the next leg.
    pub fn take_turns(&self, mut engines: [&mut Contender; 2], turns: usize) -> Result<Vec<[Drawn; 2]>> {
        let mut turn = |frames: usize| {
            let [first, second] = &mut engines;
            Ok([first.ask(&Request::Draw(frames))?, second.ask(&Request::Draw(frames))?])
        };
        (0..SETTLING).try_for_each(|_| turn(1).map(drop))?;
        (0..turns).map(|_| turn(self.frames_in_a_turn)).collect()
    }

    /// A table of what was drawn here.
    pub fn table(&self, what: &str, rows: Vec<Row>) -> Table {
        let [width, height] = self.work.size;
        let mut notes = vec![format!("Bevy's switches: `{}`.", self.switches)];
        notes.extend(self.trials.iter().cloned());
        notes.extend(self.is_software.then(|| {
            "This is a SOFTWARE adapter: the processor draws, and the figures say little about a real GPU.".to_owned()
        }));
        let title = format!("{what} at {width}x{height}, high quality, on {}", self.adapter);
        Table { title, peer: "Bevy", rows, notes }
    }

    /// Throws each switch in turn, and keeps it thrown if Bevy is then faster in the first leg.
    fn tune(&mut self) -> Result<()> {
        let is_crowd = self.work.layout.is_none();
        let figure = |it: &Drawn| if is_crowd { it.processor_ms } else { it.frame_ms };
        for switch in self.worth_trying() {
            let (old, other) = (self.switches, self.switches.with(switch));
            say(&format!("trying Bevy with {other}"));
            let mut held = self.open(self.bevy()?, &self.work)?;
            let tried = self.open(Entry::peer(ROLE, other)?, &self.work).and_then(|mut challenger| {
                let turns = self.take_turns([&mut challenger, &mut held], TRIAL.min(self.turns))?;
                let difference = Pair::new([&mut challenger, &mut held], &self.work.folder)?.difference();
                ensure!(difference < SAME_PICTURE, "its picture differed by {difference:.0} of 255");
                Ok(turns)
            });
            let outcome = match tried {
                Ok(turns) => {
                    let ratio = median(turns.iter().map(|[new, old]| figure(new) / figure(old)));
                    if ratio < 1.0 {
                        self.switches = other;
                    }
                    format!("took {} of its time with `{old}`", rounded(ratio))
                }
                Err(error) => format!("failed: {error:#}"),
            };
            self.trials.push(format!("With `{other}` it {outcome}."));
        }
        Ok(())
    }

    /// A trial takes a minute in software, so only those switches are tried there that have been seen to help.
    fn worth_trying(&self) -> Vec<Switch> {
        match (self.work.layout.is_none(), self.is_software && !self.arguments.search) {
            (true, true) => vec![Switch::GpuCulling, Switch::CpuPreprocessing],
            (false, true) => vec![Switch::Deferred],
            // The render thread's time is not counted, and it does the same work.
            (true, false) => Switch::all().filter(|switch| *switch != Switch::Pipelined).collect(),
            (false, false) => Switch::all().collect(),
        }
    }
}
