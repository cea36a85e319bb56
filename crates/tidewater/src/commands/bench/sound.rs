//! The benchmark of sound.

use std::hint::black_box;

use anyhow::Result;
use cpu_time::ThreadTime;
use tidewater_rail::TrainId;
use tidewater_sound::{Moment, Synthesiser};

use super::{
    read_layout,
    table::{Figures, Table, named},
};
use crate::{
    commands::recording::{Post, RATE},
    sound,
};

/// Seconds that are heard, and the scores in each.
const SECONDS: u32 = 20;
const FRAMES: u32 = 50;

pub(super) fn by_trains() -> Result<Table> {
    let case = |trains| Ok((format!("{trains} x 11"), heard(trains)?));
    let title =
        format!("trains of 11 vehicles at {RATE} Hz and {FRAMES} frames a second, as shares of one core");
    Ok(Table { title, cases: [1, 10, 100].map(case).into_iter().collect::<Result<_>>()? })
}

/// Steam and diesel trains that run side by side, all within earshot.
fn heard(trains: usize) -> Result<Figures> {
    let train = |index: usize| {
        let (north, engine) = (5 * index, ["tank-engine", "diesel"][index % 2]);
        format!(
            "[[track]]\nid = '{index}'\nat = [-500, {north}, 0]\nheading = 90\nlength = 1000\n\
             [[train]]\non = '{index}'\noffset = 200\nspeed = 15\nthrottle = 0.5\nvehicles = ['{engine}', '10 x box-van']\n"
        )
    };
    let text = (0..trains).map(train).fold("format = 1\n".to_owned(), |text, train| text + &train);
    let (_, mut simulation) = read_layout(text)?;
    let (mut soundscape, mut synthesiser) = (sound::soundscape(), Synthesiser::new(RATE));
    let (frame, mut listening, mut playing, mut voices) = (f64::from(FRAMES).recip(), 0.0, 0.0, 0);
    for _ in 0..SECONDS * FRAMES {
        simulation.run(frame);
        let started = ThreadTime::now();
        let score = soundscape.listen(&Moment {
            simulation: &simulation,
            events: &[],
            listener: Post::Beside(TrainId(0)).listener(&simulation),
            seconds: frame,
            is_hurried: false,
            is_underground: &|_| false,
        });
        listening += started.elapsed().as_secs_f64();
        let started = ThreadTime::now();
        synthesiser.play(&score);
        (0..RATE / FRAMES).for_each(|_| _ = black_box(synthesiser.sample()));
        playing += started.elapsed().as_secs_f64();
        voices = voices.max(score.voices());
    }
    let [listening, playing] = [listening, playing].map(|seconds| 100.0 * seconds / f64::from(SECONDS));
    let figures = [("voices", voices as f64), ("scores_percent", listening), ("samples_percent", playing)];
    Ok(named(figures))
}
