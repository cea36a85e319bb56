//! The planet's shape against a ball's, and its surface against what the Earth has.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3};
use proptest::{prelude::*, test_runner::RngSeed};
use tidewater_land::*;

const RADIUS: f64 = 6_360e3;

fn plain(planet: Planet) -> Ground {
    Ground::new(HeightField::flat(2000.0, 8.0, 0.0), Works { planet, ..Works::default() })
}

fn coast() -> Ground {
    let heights = HeightField::from_fn(2000.0, 8.0, |at| (0.05 * at.y).clamp(-15.0, 60.0));
    Ground::new(heights, Works { sea: Some(0.0), ..Works::default() })
}

/// Latitudes and longitudes that are spread evenly over a ball.
fn places(count: u32) -> impl Iterator<Item = [f64; 2]> {
    let place = move |i: f64| {
        [(1.0 - (2.0 * i + 1.0) / f64::from(count)).asin().to_degrees(), (i * 137.507_764) % 360.0 - 180.0]
    };
    (0..count).map(f64::from).map(place)
}

fn albedo(ground: &Ground, place: [f64; 2]) -> Vec3 {
    let at = ground.plan_of(place);
    let near = ground.near(at, 1.0);
    near.look(at, near.spot(at), near.normal(at), 1.0).0.colour
}

#[test]
fn it_is_a_plane_under_the_layout_and_a_ball_beyond() {
    let globe = Globe::new(RADIUS, 2000.0);
    assert_eq!(globe.place(DVec2::new(5000.0, -3000.0), 12.0), DVec3::new(5000.0, -3000.0, 12.0));
    let far = globe.place(DVec2::X * 1e5, 0.0);
    assert!((far.z + (RADIUS - (RADIUS * RADIUS - far.x * far.x).sqrt())).abs() < 1e-6, "{far}");
    assert!(globe.place(Globe::middle_of(5), 0.0).distance(DVec3::NEG_Z * 2.0 * RADIUS) < 1e-6);
    let falls = Vec::from_iter((0..600).map(|step| globe.place(DVec2::Y * 100.0 * f64::from(step), 0.0).z));
    assert!(falls.windows(2).all(|pair| (0.0..1.5).contains(&(pair[0] - pair[1]))));
}

#[test]
fn a_third_is_land_and_the_sea_level_floods_it() {
    let land = |sea_level: f64| {
        let planet = Planet { sea_level, ..Planet::default() };
        places(3000).filter(|place| place[0].abs() < 60.0 && planet.height_at(*place) > 0.0).count() as f64
            / (3000.0 * 0.866)
    };
    let [low, usual, high] = [-400.0, 0.0, 400.0].map(land);
    assert!((0.22..0.42).contains(&usual) && low > usual + 0.1 && high < usual - 0.1, "{low} {usual} {high}");
}

#[test]
fn roughness_raises_the_mountains_and_the_seed_moves_the_continents() {
    let highest = |roughness| {
        places(4000).map(|it| Planet { roughness, ..Planet::default() }.height_at(it)).fold(0.0, f64::max)
    };
    let [smooth, usual, rough] = [0.0, 1.0, 2.0].map(highest);
    assert!(
        smooth < 2_000.0 && (3_000.0..8_848.0).contains(&usual) && rough > 1.5 * usual,
        "{smooth} {usual} {rough}"
    );
    let is_land = |seed, place| Planet { seed, ..Planet::default() }.height_at(place) > 0.0;
    assert!(places(500).filter(|place| is_land(1, *place) != is_land(2, *place)).count() > 100);
}

#[test]
fn the_poles_are_ice_and_the_subtropics_are_drier_than_the_equator() {
    let ground = plain(Planet::default());
    let mean = |latitudes: std::ops::Range<f64>| {
        let land = places(6000).filter(|it| {
            latitudes.contains(&it[0].abs()) && ground.height(ground.plan_of(*it)) > ground.planet_sea()
        });
        let colours = Vec::from_iter(land.map(|place| albedo(&ground, place)));
        colours.iter().sum::<Vec3>() / colours.len() as f32
    };
    let [equator, subtropics, poles] = [0.0..8.0, 20.0..30.0, 82.0..90.0].map(mean);
    assert!(poles.min_element() > 0.6, "{poles}");
    assert!(
        equator.y > equator.x && equator.y < 0.13 && subtropics.x > subtropics.y && subtropics.x > 0.2,
        "{equator} {subtropics}"
    );
}

#[test]
fn the_ground_has_no_step_from_the_square_to_the_planet() {
    let planet = Planet { place: Some([55.0, -150.0]), ..Planet::default() };
    let taken = Ground::new(planet.ground_at([55.0, -150.0], 1000.0), Works { planet, ..Works::default() });
    let mismatched = Ground::new(HeightField::flat(1000.0, 8.0, 20.0), Works { planet, ..Works::default() });
    // The edge of a far wood rises 15 m in a few.
    for (ground, steepest) in [(coast(), 3.0), (taken, 8.0), (mismatched, 8.0)] {
        for way in [0.3, 2.0, 4.4].map(DVec2::from_angle) {
            let heights =
                Vec::from_iter((200..10_000).map(|step| ground.height(way * 2.0 * f64::from(step))));
            let most = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs() / 2.0).fold(0.0, f64::max);
            assert!(most < steepest, "{most}");
        }
        let rim = DVec2::new(ground.size() / 2.0, 130.0);
        assert!((ground.height(rim + DVec2::X * 0.01) - ground.height(rim)).abs() < 0.05);
    }
}

#[test]
fn a_layout_from_a_place_has_the_ground_that_another_sees_there() {
    let place = [20.0, 80.0];
    let (heights, other) = (Planet::default().ground_at(place, 500.0), plain(Planet::default()));
    let seen = other.height(other.plan_of(place)) - other.planet_sea();
    assert!(seen > 10.0 && (heights.height(DVec2::ZERO) - seen).abs() < 0.1, "{seen}");
}

#[test]
fn an_inland_layout_has_no_sea_in_sight_and_a_coast_runs_on() {
    for (seed, sea_level) in [(1, 0.0), (2, 0.0), (3, 0.0), (4, 1_500.0)] {
        let ground = plain(Planet { seed, sea_level, ..Planet::default() });
        let round = (0..600).map(|step| DVec2::from_angle(f64::from(step)) * 250.0 * f64::from(step));
        assert!(round.into_iter().all(|at| ground.height(at) > ground.planet_sea()), "seed {seed}");
    }
    let ground = coast();
    assert_eq!(ground.planet_sea(), 0.0);
    assert!(
        [3e3, 1e4, 3e4]
            .iter()
            .all(|out| ground.height(DVec2::Y * out) > 0.0 && ground.height(DVec2::Y * -out) < 0.0)
    );
}

fn chosen(ground: &Ground, ready: &mut HashMap<TileKey, TileBounds>, eye: DVec3) -> Vec<Leaf> {
    let detail = Detail {
        eye,
        error: 0.01,
        outliers: 1.0,
        caster_error: 0.01,
        nearness: 0.8,
        nearness_from_above: 0.8,
        most_tiles: 900,
    };
    loop {
        let selection = select(ground, ready, detail, |_| true);
        if selection.wanted.is_empty() {
            return selection.leaves;
        }
        ready.extend(selection.wanted.iter().map(|key| (*key, Tile::draft(ground, *key).bounds)));
    }
}

#[test]
fn what_is_beyond_the_horizon_is_culled_and_nothing_before_it() {
    let (ground, eye) = (plain(Planet::default()), DVec3::Z * 4e5);
    let (leaves, globe) = (chosen(&ground, &mut HashMap::new(), eye), ground.globe());
    let horizon = (RADIUS / (RADIUS + 4e5)).acos();
    for leaf in leaves {
        let nearest = (0..17 * 17)
            .map(|i| globe.direction(leaf.key.mesh_corner((i % 17, i / 17))).angle_between(DVec3::Z));
        let nearest = nearest.fold(f64::MAX, f64::min);
        assert!(
            if leaf.is_hidden { nearest > horizon } else { nearest < 2.5 * horizon },
            "{leaf:?} at {nearest}"
        );
    }
}

#[test]
fn a_tile_is_born_with_its_parents_shape_and_maps() {
    let (ground, mut ready) = (plain(Planet::default()), HashMap::new());
    let (mut before, mut births) = (Vec::<Leaf>::new(), 0);
    for step in 0..1500 {
        let leaves = chosen(&ground, &mut ready, DVec3::new(300.0, 200.0, 3e5 * 0.995_f64.powi(step)));
        for leaf in &leaves {
            if let Some(parent) = before.iter().find(|it| it.key == leaf.key.parent()) {
                // A mesh of every second corner of a child is one of every corner of its parent.
                let [own, theirs] = [leaf.shapes(), parent.shapes()];
                assert!(leaf.inherited > 0.9 && own[0] == 0.0, "{leaf:?}");
                assert!((0..3).all(|i| (own[i + 1] - theirs[i]).abs() <= 0.25), "{own:?} from {theirs:?}");
                births += 1;
            }
        }
        before = leaves;
    }
    assert!(births > 100, "{births}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_position_is_found_where_it_was_placed(radius in 5e5..2e7, size in 10.0..1e5, power in 2.0..8.0, turn in 0.0..7.0, up in -1.0..7.4) {
        let globe = Globe::new(radius, size);
        let away = DVec2::from_angle((10_f64.powf(power) / radius).min(3.1));
        let at = globe.plan_of((DVec2::from_angle(turn) * away.y).extend(away.x)).extend(10_f64.powf(up));
        prop_assert!(globe.locate(globe.place(at.truncate(), at.z)).distance(at) < 1e-4);
    }

    #[test]
    fn faces_meet_along_their_edges(face in 0..FACES, side in 0..4_u8, along in -0.99..0.99) {
        static GROUND: std::sync::LazyLock<Ground> = std::sync::LazyLock::new(|| plain(Planet::default()));
        let (globe, outward) = (GROUND.globe(), DVec2::from_angle(f64::from(side) * std::f64::consts::FRAC_PI_2));
        let edge = Globe::middle_of(face) + (outward + outward.perp() * along) * globe.half_face;
        let beyond = globe.plan_of(globe.direction(edge + outward * 0.01));
        prop_assert!(Globe::face_of(beyond) != face);
        let [own, theirs] = [edge, beyond].map(|at| globe.place(at, GROUND.height(at)));
        prop_assert!(own.distance(theirs) < 0.1, "{}", own.distance(theirs));
    }
}
