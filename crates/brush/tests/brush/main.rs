//! Reading and compiling maps: made in code, made at random, and real.

mod areas;
mod corpus;
mod instances;
mod leaks;
mod limits;
mod properties;
mod reading;
mod water;

use glam::{DVec3, dvec3};
use tidewater_brush::{
    draft::{Draft, NODRAW, Shape, Thing},
    *,
};
use tidewater_game::Content;
use tidewater_input::{Remark, Source};

const STONE: &str = "brick/brickwall001a";
const GLASS: &str = "glass/glasswindow002a";
const WATER: &str = "nature/water_canals_water2";

fn read(text: &str) -> Map {
    Map::read(Source::new("test.vmf", text), None, &Content::none())
}

fn build(draft: &Draft) -> (Map, Compiled) {
    let map = read(&draft.text());
    let compiled = compile(&map, &Content::none());
    (map, compiled)
}

/// Air from 64 to 576 on x and y and from 0 to 256 on z, all in one block, with a light near a top corner.
fn room() -> Draft {
    room_with_east_wall(|wall| vec![wall])
}

fn room_with_east_wall(change: impl FnOnce(Shape) -> Vec<Shape>) -> Draft {
    let mut draft = Draft::new();
    let [west, east, others @ ..] = Shape::walls([64.0, 64.0, 0.0], [576.0, 576.0, 256.0], STONE);
    draft.add_all([west].into_iter().chain(change(east)).chain(others));
    draft.entity(Thing::at("light", [80.0, 80.0, 240.0]));
    draft
}

fn codes(remarks: &[Remark]) -> Vec<&'static str> {
    remarks.iter().map(|remark| remark.finding.code).collect()
}

#[track_caller]
fn assert_near(found: DVec3, expected: impl Into<DVec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 1e-4), "{found} is not {expected}");
}

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        low + (high - low) * ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    fn point(&mut self, min: impl Into<DVec3>, max: impl Into<DVec3>) -> DVec3 {
        let (min, max) = (min.into(), max.into());
        dvec3(self.between(min.x, max.x), self.between(min.y, max.y), self.between(min.z, max.z))
    }
}
