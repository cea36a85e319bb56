//! `tidewater drive`.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tidewater_input::{has_extension, printable};
use tidewater_jobs::{News, Referee};
use tidewater_layout::{builtin, water::Level};
use tidewater_rail::{self as rail, STEP, Simulation, steps_in};

use super::{destination, jobs, load, output, recording, within, workings};

const EXAMPLES: &str = "\
Examples:
  tidewater drive --seconds 60
  tidewater drive junction --seconds 86400 --brief
  tidewater drive yard.tide --seconds 300 --csv run.csv --interval 0.1
  tidewater drive --seconds 60 --wav harbour.wav
  tidewater drive yard.tide --seconds 90 -o later.tide --json";

/// Steps between updates of the progress bar, which cost more than a small layout's step.
const STEPS_PER_UPDATE: u64 = 64;

/// Run the trains, the water and their orders, with no graphics.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "tidewater drive [INPUT] --seconds <S> [OPTIONS]")]
pub struct Args {
    /// A .tide file, an XTrackCAD plan, the name of a built-in layout, or - for standard input
    #[arg(default_value = builtin::DEFAULT)]
    input: PathBuf,
    /// How long to run, counted from the file's saved time
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = within(0.0..=1e7))]
    seconds: f64,
    /// Log every vehicle's position, speed and coupler force to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Seconds between the entries of the log
    #[arg(long, value_name = "S", default_value_t = 1.0, requires = "csv", value_parser = within(STEP..=1e7))]
    interval: f64,
    /// Save the end state as a layout, which carries on from there when it is opened
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave arrivals and departures out of the events, and only count them
    #[arg(long)]
    brief: bool,
    /// Print the end state and the events as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sound: recording::Args,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let (mut layout, mut simulation) = load::layout_among(&args.input, games)?;
    args.output.as_deref().map(destination::check_for_layout).transpose()?;
    recording::record(&args.sound, &layout, &simulation, args.seconds)?;
    let mut log = args.csv.as_deref().map(|path| Log::create(path, args)).transpose()?;

    let (steps, interval) = (steps_in(args.seconds), steps_in(args.interval));
    let (start, mut referee) = (simulation.time(), Referee::new(&layout, &simulation));
    let progress = output::progress("Driving", Some(steps));
    for step in 0..=steps {
        if let Some(log) = log.as_mut().filter(|_| step.is_multiple_of(interval) || step == steps) {
            log.record(&simulation)?;
        }
        if step.is_multiple_of(STEPS_PER_UPDATE) {
            progress.set_position(step);
        }
        if step < steps {
            simulation.step();
            referee.watch(&mut simulation);
        }
    }
    drop(progress);
    log.map(Log::finish).transpose()?;

    let mut happened = Vec::from_iter(simulation.take_events());
    happened.iter().for_each(|event| referee.hear(event));
    if let Some(path) = &args.output {
        (layout.jobs, layout.puzzle) = referee.recorded(&layout);
        layout.capture(&simulation);
        load::save(&mut layout, &args.input, path)?;
    }
    let levels = layout.levels();
    let calls = workings::calls(&simulation, &happened);
    happened.retain(|event| !(args.brief && workings::is_routine(&event.kind)));
    let events = events(&simulation, &happened, referee.take_news(), &levels, start);
    if args.json {
        let mut state = end_state(&simulation, &levels, &events);
        state["trains"] = workings::trains(&simulation, &calls);
        state["signals"] = workings::signals(&layout, &simulation);
        state["jobs"] = jobs::jobs(&referee, &simulation);
        state["puzzle"] = jobs::puzzle(&referee, &simulation);
        output::print_json(&state)
    } else {
        output::print(story(&simulation, &referee, &levels, &events, &calls))
    }
}

#[derive(serde::Serialize)]
struct Event {
    time: f64,
    kind: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    water: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    train: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<String>,
}

/// What has happened to the trains and the locks since `start`, in order of time.
fn events(
    simulation: &Simulation,
    happened: &[rail::Event],
    news: Vec<News>,
    levels: &[Level],
    start: f64,
) -> Vec<Event> {
    let of_trains = happened.iter().map(|event| {
        let (train, stop) = workings::parties(&event.kind);
        Event {
            time: event.time,
            kind: event.kind.name(),
            message: simulation.describe(&event.kind),
            water: None,
            train: train.map(|train| simulation.train_name(train).to_owned()),
            stop: stop.map(|stop| simulation.stop(stop).name.clone()),
        }
    });
    let of_locks =
        levels.iter().flat_map(|level| level.arrivals(start..simulation.time())).map(|arrival| Event {
            time: arrival.time,
            kind: arrival.kind(),
            message: arrival.to_string(),
            water: Some(arrival.water.to_owned()),
            train: None,
            stop: None,
        });
    let of_jobs = (news.into_iter()).map(|News { time, kind, message }| Event {
        time,
        kind,
        message,
        water: None,
        train: None,
        stop: None,
    });
    let mut events: Vec<_> = of_trains.chain(of_locks).chain(of_jobs).collect();
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    events
}

fn end_state(simulation: &Simulation, levels: &[Level], events: &[Event]) -> Value {
    let vehicles = simulation.vehicles().map(|vehicle| {
        json!({
            "train": simulation.train_name(vehicle.id().train),
            "index": vehicle.id().index,
            "stock": tidewater_layout::Rake::parts(vehicle.stock_id()).0,
            "position": vehicle.position().to_array(),
            "speed": vehicle.speed(),
            "coupler_force": vehicle.coupler_force(),
            "derailed": vehicle.wreck().is_some(),
        })
    });
    let time = simulation.time();
    let water =
        Value::from_iter(levels.iter().map(|level| json!({ "id": level.id(), "level": level.at(time) })));
    json!({ "time": time, "vehicles": Value::from_iter(vehicles), "water": water, "events": events })
}

/// The events, and then where each train and each moving level has got to.
fn story(
    simulation: &Simulation,
    referee: &Referee,
    levels: &[Level],
    events: &[Event],
    calls: &[usize],
) -> String {
    let now = simulation.time();
    let mut lines: Vec<_> = events.iter().map(|event| (event.time, event.message.clone())).collect();
    let mut derailed = vec![0; simulation.trains().len()];
    simulation.wrecks().for_each(|(id, _)| derailed[id.train.0] += 1);
    lines.extend(simulation.trains().map(|(train, name)| {
        let (speed, at) = (simulation.speed(train), simulation.lead(train).position());
        let doing = match (simulation.lead(train).wreck().is_some(), speed == 0.0) {
            (false, true) => "stands".to_owned(),
            (true, true) => "lies derailed".to_owned(),
            (derailed, false) => format!(
                "{} at {speed:.2} m/s ({:.1} km/h),",
                if derailed { "slides" } else { "runs" },
                speed * 3.6
            ),
        };
        let wrecks = match derailed[train.0] {
            0 => String::new(),
            count => {
                format!("; {count} of its vehicles {} off the rails", if count == 1 { "is" } else { "are" })
            }
        };
        let working = workings::words(simulation, train, calls[train.0]);
        let place = format!("east {:.1}, north {:.1}, up {:.1}", at.x, at.y, at.z);
        (now, format!("{name} {doing} at {place}{wrecks}{working}"))
    }));
    let moving = levels.iter().filter(|level| level.motion().is_some());
    lines.extend(moving.map(|level| (now, format!("{} stands at {:.2} m", level.id(), level.at(now)))));
    lines.extend(jobs::words(referee, simulation).into_iter().map(|line| (now, line)));
    if lines.is_empty() {
        lines.push((now, "the layout has no trains".to_owned()));
    }
    lines
        .iter()
        .map(|(time, line)| format!("{time:>9.2} s  {}", printable(line)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The run as CSV: a row for each vehicle at each time.
struct Log<'a> {
    path: &'a Path,
    writer: csv::Writer<File>,
}

impl<'a> Log<'a> {
    fn create(path: &'a Path, args: &Args) -> Result<Self> {
        let real = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        let is_layout = has_extension(path, "tide")
            || [Some(&args.input), args.output.as_ref()]
                .into_iter()
                .flatten()
                .any(|layout| real(layout) == real(path));
        ensure!(
            !is_layout,
            "the log would be written over a layout, {}; give --csv another name",
            path.display()
        );
        let mut writer = csv::Writer::from_path(path).with_context(|| cannot_write(path))?;
        writer.write_record([
            "time",
            "train",
            "index",
            "east",
            "north",
            "up",
            "speed",
            "coupler_force",
            "derailed",
        ])?;
        Ok(Self { path, writer })
    }

    fn record(&mut self, simulation: &Simulation) -> Result<()> {
        for vehicle in simulation.vehicles() {
            let (id, at) = (vehicle.id(), vehicle.position());
            let name = simulation.train_name(id.train);
            let row = [
                format!("{:.2}", simulation.time()),
                tidewater_input::spreadsheet_text(name),
                id.index.to_string(),
                format!("{:.4}", at.x),
                format!("{:.4}", at.y),
                format!("{:.4}", at.z),
                format!("{:.4}", vehicle.speed()),
                format!("{:.1}", vehicle.coupler_force()),
                u8::from(vehicle.wreck().is_some()).to_string(),
            ];
            self.writer.write_record(row).with_context(|| cannot_write(self.path))?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.writer.flush().with_context(|| cannot_write(self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
