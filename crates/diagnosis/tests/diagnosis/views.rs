use super::*;

/// A hall along x with a pool at each end. `between` stands on the floor that parts them.
fn hall(pools: [(&str, f64); 2], between: impl IntoIterator<Item = Shape>) -> Draft {
    let mut draft = bare(Shape::walls([0.0; 3], [2000.0, 512.0, 256.0], BRICK));
    draft.add(Shape::block([300.0, 0.0, 0.0], [1700.0, 512.0, 100.0], BRICK));
    for (west, (material, height)) in [0.0, 1700.0].into_iter().zip(pools) {
        draft.add(Shape::water([west, 0.0, 0.0], [west + 300.0, 512.0, height], material));
        draft.entity(Thing::at("env_cubemap", [west + 150.0, 256.0, 160.0]));
    }
    draft.add_all(between);
    draft
}

/// Walls across the hall that leave a gap on alternate sides.
fn baffles(count: u8) -> Vec<Shape> {
    Vec::from_iter((0..count).map(|index| {
        let (x, y) = (400.0 + 200.0 * f64::from(index), 128.0 * f64::from(index % 2));
        Shape::block([x, y, 100.0], [x + 16.0, y + 384.0, 256.0], BRICK)
    }))
}

const TWO_HEIGHTS: [(&str, f64); 2] = [(EXPENSIVE, 64.0), (EXPENSIVE, 90.0)];

/// Whether a line from the eye reaches the surface of a pool, by trying all of it.
fn sees(open: &OpenMap, eye: DVec3, west: f64, height: f64) -> bool {
    let grid = (1..30).flat_map(|x| (1..51).map(move |y| DVec3::new(f64::from(x), f64::from(y), 0.0) * 10.0));
    grid.into_iter().any(|at| open.compiled.trace(eye, at + DVec3::new(west, 0.0, height)).is_none())
}

#[test]
fn two_heights_give_a_place_from_which_both_are_seen() {
    for between in [baffles(0), baffles(1)] {
        let open = open(&hall(TWO_HEIGHTS, between));
        let diagnosis = diagnose(&open);
        assert_eq!(alarms_of(&diagnosis), "water-heights-share-pvs");
        let fault = &diagnosis.faults[0];
        let (eye, message) = (position(fault), &fault.finding().message);
        assert!(
            message.contains("height 64") && message.contains("height 90") && message.contains("seen from")
        );
        assert!(sees(&open, eye, 0.0, 64.0) && sees(&open, eye, 1700.0, 90.0), "{eye}");
        assert_eq!(fault.viewpoint.unwrap().eye, eye);
    }
}

#[test]
fn heights_that_are_never_seen_together_are_sound() {
    assert_eq!(alarms(&hall(TWO_HEIGHTS, baffles(6))), "");
    let detail = with(hall(TWO_HEIGHTS, []), Thing::of("func_detail", baffles(6)));
    assert_eq!(alarms(&detail), "water-heights-share-pvs");
}

#[test]
fn which_waters_go_together() {
    let cases = [
        ([(EXPENSIVE, 64.0), ("dev/dev_water2", 64.0)], ""),
        ([(CHEAP, 64.0), (CHEAP, 90.0)], ""),
        ([(CHEAP, 64.0), (MOVING, 90.0)], ""),
        ([(EXPENSIVE, 64.0), (MEDIUM, 64.0)], ""),
        ([(EXPENSIVE, 64.0), (EXPENSIVE, 65.0)], "water-heights-share-pvs"),
        ([(MEDIUM, 64.0), (MEDIUM, 90.0)], "water-heights-share-pvs"),
        ([(EXPENSIVE, 64.0), (CHEAP, 64.0)], "water-kinds-share-pvs"),
        ([(EXPENSIVE, 64.0), (CHEAP, 90.0)], "water-heights-share-pvs >water-kinds-share-pvs"),
    ];
    for (pools, expected) in cases {
        assert_eq!(alarms(&hall(pools, [])), expected, "{pools:?}");
    }
    assert_eq!(alarms(&hall([(EXPENSIVE, 64.0), (CHEAP, 64.0)], baffles(6))), "");
}

#[test]
fn stacked_brushes_and_buried_water_are_no_second_height() {
    let deep = Shape::water([0.0; 3], [512.0, 512.0, 24.0], EXPENSIVE);
    let shallow = Shape::water([0.0, 0.0, 24.0], [512.0, 512.0, 48.0], EXPENSIVE);
    assert_eq!(alarms(&room([deep, shallow])), "");
    let culvert = Shape::water([300.0, 0.0, 0.0], [1700.0, 64.0, 32.0], EXPENSIVE);
    let mut draft = bare(Shape::walls([0.0; 3], [1700.0, 512.0, 256.0], BRICK));
    draft.add_all(
        Shape::block([300.0, 0.0, 0.0], [1700.0, 512.0, 100.0], BRICK)
            .with_hole(culvert.bounds().min, culvert.bounds().max),
    );
    draft.add_all([culvert, Shape::water([0.0; 3], [300.0, 512.0, 64.0], EXPENSIVE)]);
    assert_eq!(alarms(&draft), "");
}

#[test]
fn the_pvs_is_worked_out_only_as_far_as_a_finding_needs_it() {
    let rows_asked = |pools| {
        let (open, progress) = (open(&hall(pools, baffles(6))), Progress::new());
        open.diagnose(&Companions::default());
        open.diagnose_views(&Companions::default(), &progress);
        assert!((0..open.vis.clusters() as u32).all(|cluster| open.vis.known_row(cluster).is_none()));
        (progress.total(), open.vis.clusters())
    };
    assert_eq!(rows_asked([(EXPENSIVE, 64.0); 2]).0, 0);
    let (asked, clusters) = rows_asked(TWO_HEIGHTS);
    assert!(asked <= 2 && clusters > 10, "{asked} of {clusters}");
}

#[test]
fn waters_in_plain_sight_need_no_pvs_and_fog_hides_them() {
    let (open, progress) = (open(&hall(TWO_HEIGHTS, [])), Progress::new());
    assert!(open.diagnose_views(&Companions::default(), &progress).has("water-heights-share-pvs"));
    assert_eq!(progress.total(), 0);
    let foggy = |reach: u32| {
        with(hall(TWO_HEIGHTS, []), Thing::at("env_fog_controller", [99.0; 3]).with("farz", reach))
    };
    assert_eq!(
        (alarms(&foggy(5000)).as_str(), alarms(&foggy(100)).as_str()),
        ("water-heights-share-pvs", "")
    );
}

#[test]
fn a_cancelled_check_says_that_it_did_not_finish() {
    let progress = Progress::new();
    progress.cancel();
    let views = |pools| open(&hall(pools, [])).diagnose_views(&Companions::default(), &progress);
    assert_eq!(alarms_of(&views(TWO_HEIGHTS)), "check-unfinished");
    assert!(!views(TWO_HEIGHTS).is_finished() && views([(EXPENSIVE, 64.0); 2]).is_finished());
}

#[test]
fn each_top_of_one_volume_has_its_own_kind() {
    let tiles = |materials: [&str; 2]| {
        let spans = [(0.0, 384.0), (384.0, 512.0)].into_iter().zip(materials);
        spans
            .map(|((west, east), it)| Shape::water([west, 0.0, 0.0], [east, 512.0, 48.0], it))
            .collect::<Vec<_>>()
    };
    for materials in [[EXPENSIVE, CHEAP], [CHEAP, EXPENSIVE]] {
        assert_eq!(open(&room(tiles(materials))).summary().water_volumes, 1);
        assert_eq!(alarms(&room(tiles(materials))), "water-kinds-share-pvs");
        assert!(alarms(&bare(walls().into_iter().chain(tiles(materials)))).contains("water-no-cubemap"));
    }
    assert_eq!(alarms(&room(tiles([EXPENSIVE, "dev/dev_water2"]))), "");
    assert!(
        alarms(&room(tiles([EXPENSIVE, "nature/water_canals03_beneath"]))).contains("material-incomplete")
    );
}

#[test]
fn two_heights_are_shown_as_a_player_would_see_them() {
    let mut draft = bare(Shape::walls([0.0; 3], [1024.0, 1024.0, 512.0], BRICK));
    let mut floor = vec![Shape::block([0.0; 3], [1024.0, 1024.0, 128.0], BRICK)];
    for (west, height) in [(128.0, 112.0), (576.0, 64.0)] {
        let (min, max) = (DVec3::new(west, 384.0, 0.0), DVec3::new(west + 320.0, 640.0, 128.0));
        floor = floor.iter().flat_map(|part| part.with_hole(min, max)).collect();
        draft.add(Shape::water(min, max.with_z(height), EXPENSIVE));
    }
    draft.add_all(floor);
    let view = fault(&draft, "water-heights-share-pvs").viewpoint.unwrap();
    assert!((160.0..=224.0).contains(&view.eye.z), "{view:?}");
    for middle in [DVec3::new(288.0, 512.0, 112.0), DVec3::new(736.0, 512.0, 64.0)] {
        assert!((middle - view.eye).angle_between(view.at - view.eye) < 35_f64.to_radians(), "{view:?}");
    }
}
