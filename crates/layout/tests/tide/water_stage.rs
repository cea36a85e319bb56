//! Water on the stage: its basins, its sheets, its rings and what floats on it.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use tidewater_layout::stage::Stage;
use tidewater_scene::{Camera, Ring, Scene};

use super::{
    water::{WATER, assert_near},
    *,
};

pub struct Show {
    stage: Stage,
    simulation: Simulation,
    eye: DVec3,
}

impl Show {
    pub fn new(text: &str) -> Self {
        let (layout, simulation) = load(text);
        Self {
            stage: Stage::new(&layout, &simulation).unwrap(),
            simulation,
            eye: DVec3::new(-20.0, 0.0, 20.0),
        }
    }

    pub fn at(&mut self, time: f64) -> &Scene {
        self.simulation.run(time - self.simulation.time());
        self.stage.update(&self.simulation, 1.0, &Camera { eye: self.eye, at: DVec3::ZERO, fov: 50.0 });
        self.stage.scene()
    }

    fn ground(&self, at: [f64; 2]) -> f64 {
        self.stage.ground().height(at.into())
    }
}

#[test]
fn a_reloaded_run_shows_the_same_water() {
    let mut show = Show::new(WATER);
    (1..=32).for_each(|second| _ = show.at(second.into()));
    let mut layout = load(WATER).0;
    layout.capture(&show.simulation);
    let mut reloaded = Show::new(&tide::write(&layout));
    let state = |scene: &Scene| {
        let waters = scene.waters.iter().map(|water| (water.level, water.wet_to, water.rings.clone()));
        (Vec::from_iter(waters), scene.movers.clone())
    };
    for time in [32.0, 107.0] {
        assert_eq!(state(show.at(time)), state(reloaded.at(time)));
    }
}

#[test]
fn sheets_last_from_frame_to_frame_and_like_bodies_share_a_material() {
    let mut show = Show::new(WATER);
    let (before, after) = (show.at(0.0).waters.clone(), &show.at(30.0).waters);
    assert!(before.iter().zip(after).all(|(a, b)| Arc::ptr_eq(&a.sheet, &b.sheet)));
    assert!(Arc::ptr_eq(&before[1].material, &after[3].material));
    assert!(!Arc::ptr_eq(&after[1].material, &after[4].material));
    assert_near([before[2].level, after[2].level], [3.0, 2.0]);

    let rules = after[4].material.water.as_ref().unwrap().rules;
    assert_eq!(
        (
            rules.force_cheap,
            rules.force_expensive,
            rules.can_reflect,
            rules.can_refract,
            rules.reflect_entities
        ),
        (false, false, false, true, true)
    );
    let extinction = after[4].material.techniques[0].passes[0].values.extinction;
    assert_near([extinction[1].into()], [1.7 / 3.4]);
}

#[test]
fn a_lock_opens_into_both_pounds_and_cuts_the_banks_of_neither() {
    let show = Show::new(WATER);
    for east in (-400..400).map(|step| f64::from(step) / 10.0) {
        let bed = if east < -15.0 { 2.0 } else { -0.5 };
        assert!(show.ground([east, 0.0]) <= bed + 1e-9, "a dam at {east}");
    }
    assert_near([[0.0, 3.0], [0.0, 4.0]].map(|at| show.ground(at)), [-0.5, 4.0]);
    assert!((-40..-15).all(|east| show.ground([east.into(), 7.1]) >= 3.5));
    // The lock's sheet goes on under its walls to the bank, but not over a pound.
    let sheet = &show.stage.scene().waters[2].sheet;
    assert_near([[0.0, 4.5], [15.0, 0.0], [-15.0, 0.0]].map(|at| sheet.distance(at.into())), [0.0; 3]);
}

#[test]
fn a_river_falls_over_a_weir_and_plain_ponds_keep_their_shores() {
    let reaches = |kind: &str| {
        Show::new(&format!(
            "format = 1\nterrain.size = 400\nwater = [
              {{ {kind} level = -0.5, depth = 1, outline = [[-50, -8], [0, -8], [0, 8], [-50, 8]] }},
              {{ level = -2.5, depth = 1, outline = [[0, -8], [50, -8], [50, 8], [0, 8]] }},
            ]"
        ))
    };
    let places = [[-0.1, 0.0], [0.1, 0.0], [-3.0, 8.0]];
    let (river, ponds) = (reaches("preset = 'river',"), reaches(""));
    assert!(river.ground(places[0]) <= -1.5);
    assert_near([river.ground(places[1]), river.ground(places[2])], [-3.5, -0.5]);
    assert_near([ponds.ground(places[1])], [-2.5 - 0.1 / 3.0]);
}

#[test]
fn a_boat_rides_the_tide_with_its_lamps_and_takes_the_ground() {
    let mut show = Show::new(
        "format = 1\nsky.time = '23:00'\nterrain = { size = 100, height = -3 }
        water = [{ tide = { range = 8, period = 120 }, waves = 0 }]\nobject = [{ model = 'boat', floats = true }]",
    );
    let mut heights = |time| {
        let scene = show.at(time);
        [scene.movers[0].position.z, scene.lights[0].position.z]
    };
    let ([high, lamp], lower, [aground, _]) = (heights(0.0), heights(20.0), heights(60.0));
    assert_near([high, lower[0], lower[1]], [4.0, 2.0, lamp - 2.0]);
    assert!((-3.0..-1.0).contains(&aground), "{aground}");
}

#[test]
fn a_boat_on_still_water_stands_with_the_other_props() {
    let mut show = Show::new(&WATER.replace("at = [0, 0]", "at = [0, -80]"));
    let scene = show.at(0.0);
    let mut standing = scene.groups().values().flat_map(|group| group.iter());
    assert!(standing.clone().all(|instance| instance.is_prop) && scene.movers.is_empty());
    assert!(standing.any(|instance| instance.position == DVec3::new(0.0, -80.0, 3.0)));
}

#[test]
fn rings_come_from_orders_and_from_fish_in_named_water() {
    let mut show = Show::new(WATER);
    let mut rises = [0; 6];
    for time in (0..300).map(f64::from) {
        let waters = &show.at(time).waters;
        let stone = (30.0..49.0).contains(&time).then_some(Ring {
            at: DVec2::new(0.0, -80.0),
            time: 30.0,
            size: 1.0,
        });
        assert_eq!(waters[5].rings, Vec::from_iter(stone));
        rises.iter_mut().zip(waters).for_each(|(count, water)| *count += water.rings.len());
    }
    assert!(rises[0] == 0 && rises[1] > 0 && rises[3] == 0 && rises[4] > 0, "{rises:?}");
}

#[test]
fn an_engine_that_runs_off_a_pier_makes_one_big_ring() {
    let mut show = Show::new(
        "format = 1\nterrain = { size = 400, height = -8 }\nwater = [{}]
        track = [{ at = [0, 0, 4], length = 50 }]\ntrain = [{ offset = 45, speed = 15 }]",
    );
    (0..100).for_each(|frame| _ = show.at(f64::from(frame) / 10.0));
    let [ring] = show.at(10.0).waters[0].rings[..] else { panic!("not one ring") };
    assert!(ring.size > 1.0 && ring.at.y > 45.0, "{ring:?}");
}

#[test]
fn a_camera_under_the_sea_bed_is_not_in_the_water() {
    let mut show = Show::new("format = 1\nterrain = { size = 100, height = -8 }\nwater = [{}]");
    for (up, is_wet) in [(-7.0, true), (-15.0, false)] {
        show.eye.z = up;
        assert_eq!(show.at(0.0).waters[0].bottom < up, is_wet);
    }
}

#[test]
fn outlines_with_no_area_can_be_shown() {
    for outline in ["[0, 0], [0, 0], [0, 0]", "[0, 0], [5, 0], [9, 0]", "[0, 0], [9, 9], [9, 0], [0, 9]"] {
        let body = |keys| format!("{{ {keys}, travel = 2, depth = 1, outline = [{outline}] }}");
        let bodies = ["walled = true", "preset = 'river'", "course = [[0, 0], [0, 0], [1, 1]]"].map(body);
        let mut show = Show::new(&format!("format = 1\nterrain.size = 50\nwater = [{}]", bodies.join(", ")));
        let points = Vec::from_iter(show.at(1.0).waters.iter().flat_map(|water| water.sheet.points.clone()));
        assert!(points.iter().all(|point| point.at.is_finite() && point.flow.is_finite()));
        assert!(show.ground([1.0, 0.0]).is_finite());
    }
}
