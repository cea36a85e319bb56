//! What covers open ground, by its slope and its height.

use glam::{DVec2, Vec3};
use tidewater_land::*;

/// A ground that rises eastward from a plain, by this function of the metres from the plain's edge.
fn hillside(rise: impl Fn(f64) -> f64 + Sync) -> Ground {
    Ground::new(HeightField::from_fn(4000.0, 10.0, |at| rise((at.x + 1000.0).max(0.0))), Works::default())
}

fn look(ground: &Ground, at: DVec2, texel: f32) -> Look {
    let near = ground.near(at, 1.0);
    near.look(at, near.spot(at), near.normal(at), texel).0
}

/// The share of the contour that lies `east` of the middle whose look passes a test.
fn share(ground: &Ground, east: f64, test: impl Fn(Look) -> bool) -> f64 {
    let passes = |step: &i32| test(look(ground, DVec2::new(east, 3.0 * f64::from(*step)), 0.25));
    (-500..500).filter(passes).count() as f64 / 1000.0
}

fn is_green(look: Look) -> bool {
    look.growth > 0.0 && look.colour.y > look.colour.x
}

fn is_brown(look: Look) -> bool {
    look.growth > 0.0 && look.colour.y < look.colour.x
}

fn is_rock(look: Look) -> bool {
    look.grain.y > 0.5
}

fn is_stony(look: Look) -> bool {
    look.grain.z > 0.5
}

fn is_snow(look: Look) -> bool {
    look.colour.z > 0.5
}

#[test]
fn grass_gives_way_to_moor_then_stones_then_snow_with_height() {
    let ground = hillside(|run| 0.35 * run);
    let at = |height: f64, test: fn(Look) -> bool| share(&ground, height / 0.35 - 1000.0, test);
    assert!(share(&ground, -1500.0, is_green) > 0.6);
    assert!(at(260.0, is_brown) > 0.6 && at(260.0, is_stony) < 0.02 && at(260.0, is_snow) == 0.0);
    assert!(at(560.0, is_stony) > 0.5);
    assert!(at(850.0, is_snow) > 0.98);
    // The snow line is ragged, and no contour.
    assert!((0.1..0.9).contains(&at(620.0, is_snow)));
}

#[test]
fn rock_shows_with_slope() {
    let rock = |slope: f64| share(&hillside(|run| (slope * run).min(60.0)), 30.0 / slope - 1000.0, is_rock);
    let shares = [0.4, 0.95, 1.6].map(rock);
    assert!(shares[0] == 0.0 && (0.2..0.8).contains(&shares[1]) && shares[2] > 0.95, "{shares:?}");
}

#[test]
fn scree_lies_under_a_crag_and_not_over_it() {
    let ground = hillside(|run| 0.6 * run.min(900.0) + 1.4 * (run - 300.0).clamp(0.0, 40.0));
    let [under, over] = [275.0, 385.0].map(|run| share(&ground, run - 1000.0, is_stony));
    assert!(under > 0.6 && over < 0.05, "{under} and {over}");
}

#[test]
fn paint_lies_over_what_height_would_give() {
    let area = Area::Path { points: vec![DVec2::new(0.0, -2e3), DVec2::new(0.0, 2e3)], width: 40.0 };
    let patches = vec![Patch { cover: Cover::Snow, area, rows: DVec2::X, level: None }];
    let heights = HeightField::from_fn(4000.0, 10.0, |at| 0.12 * at.x);
    let ground = Ground::new(heights, Works { patches, ..Works::default() });
    assert_eq!([0.0, 40.0].map(|east| share(&ground, east, is_snow)), [1.0, 0.0]);
}

#[test]
fn a_plain_is_olive_varies_at_every_scale_and_never_repeats() {
    let ground = Ground::new(HeightField::flat(20_000.0, 8.0, 0.0), Works::default());
    for step in [0.25, 4.0] {
        let colour = |i: i32| look(&ground, DVec2::new(step * f64::from(i - 2000), 77.0), step as f32).colour;
        let colours: Vec<Vec3> = (0..4000).map(colour).collect();
        let mean = colours.iter().sum::<Vec3>() / 4000.0;
        assert!((0.75..1.0).contains(&(mean.x / mean.y)) && (0.09..0.13).contains(&mean.y), "{mean}");
        // Differences between neighbours leave out the broad patches, which would hide a repeat of the detail.
        let detail: Vec<f32> = colours.windows(5).map(|run| (run[4].x - run[0].x) / mean.x).collect();
        let likeness =
            |lag: usize| detail.iter().zip(&detail[lag..]).map(|(a, b)| a * b).sum::<f32>() / 4000.0;
        assert!(likeness(0).sqrt() > 0.08, "{} over {} m", likeness(0).sqrt(), 4.0 * step);
        assert!((20..2000).all(|lag| likeness(lag) < 0.2 * likeness(0)));
    }
}

#[test]
fn mountains_stand_among_mountains_with_no_fields_and_no_step() {
    let ground = hillside(|run| 0.25 * run);
    let ring = (0..400).map(|step| DVec2::from_angle(f64::from(step)) * (3_000.0 + 15.0 * f64::from(step)));
    assert!(
        ring.clone()
            .filter_map(|at| ground.country(at, ground.height(at)))
            .all(|country| country.to_hedge.is_infinite())
    );
    assert!(ring.filter(|at| at.x < -3_000.0).any(|at| ground.height(at) > 500.0));
    let across =
        |east: f64| ground.height(DVec2::new(east, 2_000.5)) - ground.height(DVec2::new(east, 1_999.5));
    assert!((-19..20).all(|step| across(100.0 * f64::from(step)).abs() < 0.5));
}
