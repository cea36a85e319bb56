//! Ten times the trees, the track or the wagons in one view.
//!
//! Both cases of a pair fill the same fan of level ground in front of the camera, so all that is added is in view, and
//! the many come as near as the few do.

use std::fmt::Write;

use anyhow::Result;
use glam::{DVec2, DVec3};
use tidewater_land::noise::Random;
use tidewater_layout::{Group, Layout, Place};
use tidewater_rail::Simulation;
use tidewater_render::{Gpu, Options};
use tidewater_scene::Camera;

use super::{
    measure::{Case, Motion, measure, setting},
    read_layout,
    table::{Table, named},
};

/// It looks north, and sees the ground from 48 m on.
const EYE: DVec3 = DVec3::new(0.0, -600.0, 40.0);
const AHEAD: DVec3 = DVec3::new(0.0, 150.0, -40.0);
/// Metres from under the camera to the fan's near edge, and its width over its distance.
const NEAREST: f64 = 55.0;
const SPREAD: f64 = 1.4;
/// Metres to the far edge of the wood, which makes it a square kilometre.
const WOOD: f64 = 1_200.0;
/// Metres from one road of a yard to the next.
const ROADS_APART: f64 = 5.0;
/// The metres of road that a wagon is allowed, and the most wagons.
const BERTH: f64 = 10.5;
const MOST_WAGONS: usize = 2_000;
const WAGONS: [&str; 4] = ["box-van", "open-wagon", "tank-wagon", "cattle-wagon"];

/// What makes a layout with so many of something.
type Maker = fn(usize) -> Result<(Layout, Simulation)>;

pub(super) fn tenfold(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let pairs: [(&str, usize, Maker); 3] =
        [("trees", 5_000, wood), ("km", 10, sidings), ("wagons", MOST_WAGONS / 10, yard)];
    let mut cases = Vec::new();
    for (unit, few, make) in pairs {
        let case = |count| -> Result<Case> {
            let (layout, simulation) = make(count)?;
            let mut case = Case::new(&gpu, &layout, simulation, options)?;
            (case.motion, case.climb) = (Motion::Trains, 0.05);
            case.camera = Camera { eye: EYE, at: EYE + AHEAD, fov: 50.0 };
            Ok(case)
        };
        let both = measure([case(few)?, case(10 * few)?])?;
        for (measured, count) in both.iter().zip([few, 10 * few]) {
            let mut figures =
                measured.figures_among(&["frame_ms", "g_buffer_ms", "prepare_ms", "draws", "triangles"]);
            if count > few {
                figures.extend(named([("times_the_frame", measured.frame_ms() / both[0].frame_ms())]));
            }
            cases.push((format!("{count} {unit}"), figures));
        }
    }
    Ok(Table { title: format!("trees, track and wagons in one view {}", setting(&gpu, options)), cases })
}

fn wood(trees: usize) -> Result<(Layout, Simulation)> {
    let mut random = Random::new(1);
    let mut place = || {
        let distance = (NEAREST.powi(2) + f64::from(random.unit()) * (WOOD.powi(2) - NEAREST.powi(2))).sqrt();
        let at = EYE.truncate() + DVec2::new(SPREAD * f64::from(random.between(-0.5, 0.5)), 1.0) * distance;
        Place { at, heading: random.between(0.0, 360.0).into(), scale: random.between(0.7, 1.1).into() }
    };
    let species = ["pine", "spruce", "birch", "ash"];
    let groups = species.map(|model| Group {
        model: model.to_owned(),
        places: (0..trees / species.len()).map(|_| place()).collect(),
    });
    Ok((Layout { groups: groups.into(), ..Layout::default() }, Simulation::default()))
}

fn sidings(kilometres: usize) -> Result<(Layout, Simulation)> {
    read_layout(roads(1e3 * kilometres as f64, ROADS_APART * 100.0 / kilometres as f64).0)
}

/// The roads are the same however many wagons stand on them, and each has its share.
fn yard(wagons: usize) -> Result<(Layout, Simulation)> {
    let (mut text, lengths) = roads(BERTH * MOST_WAGONS as f64, ROADS_APART);
    let (mut random, mut passed, mut stood) = (Random::new(2), 0.0, 0);
    for (road, length) in lengths.into_iter().enumerate() {
        passed += length;
        let due = (passed / BERTH * wagons as f64 / MOST_WAGONS as f64).round() as usize;
        let count = due - std::mem::replace(&mut stood, due);
        let vehicles = Vec::from_iter((0..count).map(|_| WAGONS[(random.unit() * 4.0) as usize % 4]));
        let offset = length - f64::from(random.unit()) * (length - BERTH * count as f64).max(0.0);
        if count > 0 {
            write!(
                text,
                "[[train]]\non = \"{road}\"\noffset = {offset}\nbrake = 1\nvehicles = {vehicles:?}\n"
            )?;
        }
    }
    read_layout(text)
}

/// A layout's text with so many metres of straight roads across the fan, and the length of each.
fn roads(mut metres: f64, apart: f64) -> (String, Vec<f64>) {
    let (mut text, mut lengths) = ("format = 1\n".to_owned(), Vec::new());
    while metres >= 1.0 {
        let (road, distance) = (lengths.len(), NEAREST + apart * lengths.len() as f64);
        let length = (SPREAD * distance).min(metres);
        let at = [-length / 2.0, EYE.y + distance];
        text += &format!("[[track]]\nid = \"{road}\"\nat = {at:?}\nheading = 90\nlength = {length}\n");
        lengths.push(length);
        metres -= length;
    }
    (text, lengths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_has_as_much_as_it_is_said_to() {
        assert_eq!([200, 2_000].map(|count| yard(count).unwrap().1.vehicles().count()), [200, 2_000]);
        assert!((sidings(10).unwrap().1.track().length() - 10_000.0).abs() < 1.0);
        assert_eq!(
            wood(5_000).unwrap().0.groups.iter().map(|group| group.places.len()).sum::<usize>(),
            5_000
        );
    }
}
