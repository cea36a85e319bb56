//! Levelling and tiles, against their geometry.

use std::collections::HashMap;

use glam::{DVec2, DVec3};
use proptest::{prelude::*, test_runner::RngSeed};
use tidewater_land::*;

/// Formation along x from -100 to 100, in lengths of 10 m.
fn line(north: f64, height: impl Fn(f64) -> f64) -> Vec<Formation> {
    let point = |step: i32| DVec3::new(f64::from(step) * 10.0, north, height(f64::from(step) * 10.0));
    (-10..10).map(|step| Formation { start: point(step), end: point(step + 1) }).collect()
}

fn coarse(eye: DVec3, most_tiles: usize) -> Detail {
    let (error, nearness) = (0.01, 0.5);
    Detail {
        eye,
        error,
        outliers: 1.0,
        caster_error: error,
        nearness,
        nearness_from_above: nearness,
        most_tiles,
    }
}

fn flat_with(works: Works) -> Ground {
    Ground::new(HeightField::flat(1000.0, 4.0, 0.0), works)
}

#[test]
fn banks_and_cuttings_slope_at_one_in_one_and_a_half() {
    for height in [8.0, -8.0] {
        let ground = flat_with(Works { formations: line(0.0, |_| height), ..Works::default() });
        let share = |north: f64| ground.height(DVec2::new(3.0, north)) / height;
        // The slope runs 12 m, from 3.6 m out.
        for (north, expected) in [(0.0, 1.0), (-3.5, 1.0), (6.6, 0.75), (-9.6, 0.5), (18.0, 0.0)] {
            assert!((share(north) - expected).abs() < 1e-6, "{} at {north} m", share(north));
        }
    }
}

#[test]
fn tracks_side_by_side_on_a_grade_share_one_formation() {
    let formations = [line(0.0, |x| 5.0 + 0.02 * x), line(4.5, |x| 5.0 + 0.02 * x)].concat();
    let ground = flat_with(Works { formations, ..Works::default() });
    for step in 0..400 {
        let at = DVec2::new(-80.0 + 0.4 * f64::from(step), f64::from(step % 11) - 3.0);
        assert!((ground.height(at) - (5.0 + 0.02 * at.x)).abs() < 1e-6, "at {at}");
    }
}

#[test]
fn a_pond_is_dug_to_its_depth_and_meets_the_water_at_its_outline() {
    let area =
        Area::Outline([[-50.0, -50.0], [50.0, -50.0], [50.0, 50.0], [-50.0, 50.0]].map(DVec2::from).into());
    let ground = flat_with(Works { basins: vec![Basin::new(area, [-2.0; 2], 4.0)], ..Works::default() });
    assert_eq!([0.0, 50.0, 70.0].map(|east| ground.height(DVec2::X * east)), [-6.0, -2.0, 0.0]);
}

#[test]
fn a_narrow_basin_holds_water_at_its_lowest_level_and_walls_cut_through_a_yard() {
    let area = |half: f64| {
        Area::Outline([[-50.0, -half], [50.0, -half], [50.0, half], [-50.0, half]].map(DVec2::from).into())
    };
    let mut basin = Basin::new(area(3.0), [-4.0, -1.0], 1.0);
    let section = |ground: Ground| [0.0, 3.0, 6.0].map(|north| ground.height(DVec2::Y * north));
    assert_eq!(
        section(flat_with(Works { basins: vec![basin.clone()], ..Works::default() })),
        [-5.0, -1.0, 0.0]
    );
    basin.is_walled = true;
    let yard = Patch { cover: Cover::Paving, area: area(20.0), rows: DVec2::X, level: Some(0.5) };
    let works = Works { basins: vec![basin], patches: vec![yard], ..Works::default() };
    assert_eq!(section(flat_with(works)), [-5.0, -5.0, 0.5]);
}

#[test]
fn the_sea_bed_is_shaped_only_for_a_camera_by_the_water_or_where_the_tide_bares_it() {
    let side_at_origin = |tide: f64, up: f64| {
        let bed = HeightField::from_fn(500.0, 4.0, |at| -9.0 + (at.x / 5.0).sin());
        let ground = Ground::new(bed, Works { sea: Some(0.0), tide, ..Works::default() });
        let detail = coarse(DVec3::new(5.0, 5.0, up), 300);
        let mut ready = HashMap::new();
        loop {
            let selection = select(&ground, &ready, detail, |_| true);
            if selection.wanted.is_empty() {
                let mut keys = selection.leaves.iter().map(|leaf| leaf.key);
                return keys
                    .find(|key| DVec2::ONE.clamp(key.corner(), key.corner() + key.side()) == DVec2::ONE)
                    .unwrap()
                    .side();
            }
            ready.extend(selection.wanted.iter().map(|key| (*key, Tile::new(&ground, *key).bounds)));
        }
    };
    assert!(side_at_origin(0.0, 20.0) >= 512.0);
    assert!(side_at_origin(0.0, -4.0) <= 32.0 && side_at_origin(16.0, 20.0) <= 64.0);
}

#[test]
fn the_surroundings_of_flat_ground_are_a_low_plain_with_no_step() {
    let ground = flat_with(Works::default());
    assert!(ground.height(DVec2::new(501.0, 90.0)).abs() < 0.01);
    assert!(
        (1..300)
            .all(|step| ground.height(DVec2::from_angle(f64::from(step)) * 100.0 * f64::from(step)).abs()
                < 12.0)
    );
}

#[test]
fn a_ray_meets_a_slope_where_geometry_says() {
    let ground = Ground::new(HeightField::from_fn(1000.0, 4.0, |at| 0.1 * at.x), Works::default());
    let level = |direction| ground.cast(DVec3::Z * 20.0, direction, 400.0);
    assert!((level(DVec3::X).unwrap() - 200.0).abs() < 0.1);
    assert_eq!(level(DVec3::NEG_X), None);
}

#[test]
fn chosen_tiles_cover_the_world_once_and_are_finest_near_the_eye() {
    let ground = Ground::new(rolling(500.0, 1), Works::default());
    let detail = coarse(DVec3::new(30.0, 40.0, 20.0), 360);
    let mut ready = HashMap::new();
    let leaves = loop {
        let selection = select(&ground, &ready, detail, |_| true);
        assert!(selection.in_use.len() + selection.wanted.len() <= detail.most_tiles);
        let area: f64 = selection.leaves.iter().map(|leaf| leaf.key.side().powi(2)).sum();
        assert!(ready.len() < 24 || area == 6.0 * (2.0 * ground.globe().half_face).powi(2));
        if selection.wanted.is_empty() {
            break Vec::from_iter(selection.leaves.iter().map(|leaf| leaf.key));
        }
        ready.extend(selection.wanted.iter().take(7).map(|key| (*key, Tile::new(&ground, *key).bounds)));
    };
    let distance = |key: &TileKey| (key.corner() + key.side() / 2.0).distance(detail.eye.truncate());
    let by_distance = |a: &&TileKey, b: &&TileKey| distance(a).total_cmp(&distance(b));
    assert!(leaves.iter().min_by(by_distance).unwrap().side() <= 64.0);
    assert!(leaves.iter().max_by(by_distance).unwrap().side() >= 8192.0);
}

#[test]
fn a_mesh_misses_a_parabola_by_its_sagitta() {
    let ground = Ground::new(HeightField::from_fn(1000.0, 4.0, |at| 0.01 * at.x * at.x), Works::default());
    let tile = Tile::new(&ground, TileKey { level: 8, column: 0, row: 0 });
    // Cells of 16, 32 and 64 m.
    for (error, cell) in tile.bounds.errors.into_iter().zip([16.0, 32.0, 64.0]) {
        assert!((error - 0.01 * cell * cell / 4.0).abs() < 0.02, "{error} for cells of {cell} m");
    }
}

#[test]
fn neighbouring_tiles_agree_along_their_edge() {
    let ground = Ground::new(rolling(500.0, 2), Works { formations: line(9.0, |_| 4.0), ..Works::default() });
    let [west, east] = [-1, 0].map(|column| Tile::new(&ground, TileKey { level: 6, column, row: 0 }));
    for row in 0..TILE_TEXELS {
        let (last, first) = ((row + 1) * TILE_TEXELS - 1, row * TILE_TEXELS);
        assert_eq!((west.colours[last], west.normals[last]), (east.colours[first], east.normals[first]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn levelling_meets_any_hillside_without_a_step(seed: u32, height in -25.0..25.0, relief in 0.0..40.0) {
        let heights = HeightField::from_fn(400.0, 4.0, |at| relief * f64::from(downs(at / 500.0, seed)));
        let ground = Ground::new(heights, Works { formations: line(0.0, |_| height), ..Works::default() });
        prop_assert!((ground.height(DVec2::new(7.0, 1.0)) - height).abs() < 1e-6);
        let profile: Vec<f64> = (-1900..1900).map(|step| ground.height(DVec2::new(7.0, 0.1 * f64::from(step)))).collect();
        prop_assert!(profile.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.5));
    }
}
