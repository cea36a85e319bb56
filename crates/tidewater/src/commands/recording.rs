//! `tidewater drive --wav`: the sound of a run, as a file.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec3};
use tidewater_input::{excerpt, has_extension, nearest};
use tidewater_layout::Layout;
use tidewater_rail::{STEP, STEPS_PER_SECOND, Simulation, TrainId, steps_in};
use tidewater_scene::Camera;
use tidewater_sound::{Listener, Moment, Synthesiser};

use super::{destination, output, viewpoint};
use crate::{sound, window::is_underground};

/// Samples in a second, and the bytes of one for both ears.
pub const RATE: u32 = 48_000;
const SAMPLE_BYTES: u32 = 4;

/// Six hours, in seconds. A WAV file's size must fit in 32 bits.
const LONGEST: f64 = 21_600.0;

/// From the middle of a train's engine to someone who goes along with it: ahead, to the left and up, in metres.
const ALONGSIDE: DVec3 = DVec3::new(-8.0, 20.0, 3.0);

#[derive(clap::Args)]
#[group(id = "recording")]
#[command(next_help_heading = "Sound")]
pub struct Args {
    /// Record the sound of the run in this file
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Go along beside this train to hear it [default: the first with an engine]
    #[arg(long, value_name = "TRAIN", requires = "wav", conflicts_with_all = ["camera", "eye", "at"])]
    beside: Option<String>,
    /// Hear it from a camera saved in the layout
    #[arg(long, value_name = "NAME", requires = "wav")]
    camera: Option<String>,
    /// Hear it from here: metres east, north and up
    #[arg(long, value_name = "X,Y,Z", requires = "wav", allow_hyphen_values = true, value_parser = viewpoint::point)]
    eye: Option<DVec3>,
    /// The point to face, which decides left and right [default: that of the camera]
    #[arg(long, value_name = "X,Y,Z", requires = "wav", allow_hyphen_values = true, value_parser = viewpoint::point)]
    at: Option<DVec3>,
}

/// Where a run is heard from.
#[derive(Clone, Copy)]
pub enum Post {
    Camera(Camera),
    Beside(TrainId),
}

/// Records `seconds` from now, if the flags ask for it. It runs a copy of the simulation, which does as the first will.
pub fn record(args: &Args, layout: &Layout, simulation: &Simulation, seconds: f64) -> Result<()> {
    let Some(path) = &args.wav else { return Ok(()) };
    let name = path.display();
    ensure!(has_extension(path, "wav"), "cannot record in {name}: give it a name that ends in .wav");
    ensure!(seconds <= LONGEST, "a WAV file holds no more than {LONGEST} seconds; give fewer --seconds");
    destination::check_folder(path)?;
    let stage = super::stage(layout, simulation)?;
    let post = args.post(stage.views(), simulation)?;

    let (mut simulation, steps) = (simulation.clone(), steps_in(seconds));
    let (mut soundscape, mut synthesiser) = (sound::soundscape(), Synthesiser::new(RATE));
    let mut horns = Vec::from_iter(sound::horn_orders(layout).map(|order| (steps_in(order.time), order)));
    horns.retain(|(due, _)| *due >= steps_in(simulation.time()));
    horns.sort_by_key(|(due, _)| std::cmp::Reverse(*due));
    let mut referee = tidewater_jobs::Referee::new(layout, &simulation);
    let progress = output::progress("Recording", Some(steps));
    let mut write = || {
        let mut file = BufWriter::new(File::create(path)?);
        write_header(&mut file, steps as u32 * (RATE / STEPS_PER_SECOND))?;
        for step in 0..steps {
            while let Some((_, order)) = horns.pop_if(|(due, _)| *due <= steps_in(simulation.time())) {
                sound::obey(order, &simulation, &mut soundscape);
            }
            let events = Vec::from_iter(simulation.take_events().map(|event| event.kind));
            synthesiser.play(&soundscape.listen(&Moment {
                simulation: &simulation,
                events: &events,
                listener: post.listener(&simulation),
                seconds: STEP,
                is_hurried: false,
                is_underground: &|rails| is_underground(stage.ground(), rails),
            }));
            for sample in (0..RATE / STEPS_PER_SECOND).flat_map(|_| synthesiser.sample()) {
                file.write_all(&((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes())?;
            }
            simulation.step();
            referee.watch(&mut simulation);
            progress.set_position(step);
        }
        file.flush()
    };
    write().with_context(|| format!("cannot write {name}"))
}

impl Args {
    fn post(&self, views: &[(String, Camera)], simulation: &Simulation) -> Result<Post> {
        let names = || simulation.trains().map(|(_, name)| name);
        if let Some(name) = &self.beside {
            let Some((train, _)) = simulation.trains().find(|(_, own)| own == name) else {
                let advice = nearest(name, names()).map(|meant| format!("; did you mean `{meant}`?"));
                bail!("there is no train `{}`{}", excerpt(name), advice.unwrap_or_default());
            };
            return Ok(Post::Beside(train));
        }
        let is_placed = self.camera.is_some() || self.eye.is_some() || self.at.is_some();
        let driven = simulation.trains().find(|(train, _)| simulation.lead(*train).stock().is_locomotive());
        if let Some((train, _)) = driven.filter(|_| !is_placed) {
            return Ok(Post::Beside(train));
        }
        let saved = viewpoint::named_view(views, self.camera.as_deref())?;
        Ok(Post::Camera(Camera {
            eye: self.eye.unwrap_or(saved.eye),
            at: self.at.unwrap_or(saved.at),
            ..saved
        }))
    }
}

impl Post {
    pub fn listener(self, simulation: &Simulation) -> Listener {
        match self {
            Self::Camera(camera) => Listener::standing(camera.eye, camera.axes()[0]),
            Self::Beside(train) => {
                let (lead, pose) = (simulation.lead(train), simulation.lead(train).pose(1.0));
                let frame = DAffine3::from_rotation_translation(pose.rotation, pose.position);
                let facing_it = Listener::standing(frame.transform_point3(ALONGSIDE), -frame.x_axis);
                Listener { velocity: lead.velocity().extend(0.0), ..facing_it }
            }
        }
    }
}

/// That of 16-bit stereo with so many samples for each ear.
fn write_header(file: &mut impl Write, samples: u32) -> io::Result<()> {
    let (bytes, pair) = (samples * SAMPLE_BYTES, |low: u32, high: u32| low | high << 16);
    let [riff, wave, format, data] = [*b"RIFF", *b"WAVE", *b"fmt ", *b"data"].map(u32::from_le_bytes);
    let (plain_stereo, sizes) = (pair(1, 2), pair(SAMPLE_BYTES, 16));
    [riff, 36 + bytes, wave, format, 16, plain_stereo, RATE, RATE * SAMPLE_BYTES, sizes, data, bytes]
        .iter()
        .try_for_each(|word| file.write_all(&word.to_le_bytes()))
}
