use tidewater_brush::draft::Shape;

use super::*;

const CANAL: &str = "nature/water_canals_water2";

fn lock() -> Thing {
    let brush = Shape::water([0.0; 3], [256.0, 256.0, 66.0], "nature/water_movingplane");
    Thing::of("func_water_analog", [brush])
        .with("targetname", "lock")
        .with("movedir", "-90 0 0")
        .with("speed", 10)
}

fn level_at(shown: &mut Shown, time: f64) -> f64 {
    shown.go(time, [0.0, 0.0, 400.0]);
    (shown.stage.scene().waters[0].level / METRES_PER_UNIT * 1e6).round() / 1e6
}

#[test]
fn pools_that_are_apart_are_bodies_of_their_own_with_their_own_cubemaps() {
    let mut draft = room(STONE);
    for west in [-400.0, 200.0] {
        draft.add(Shape::water([west, -100.0, 0.0], [west + 200.0, 100.0, 64.0], CANAL));
        // The nearer is under the surface, and so loses.
        draft.entity(Thing::at("env_cubemap", [west + 100.0, 0.0, 60.0]));
        draft.entity(Thing::at("env_cubemap", [west + 100.0, 0.0, 128.0]));
    }
    let shown = Shown::new(&draft);
    assert_eq!(shown.stage.scene().waters.len(), 2);
    for water in &shown.stage.scene().waters {
        let over = water.sheet.origin.extend(128.0 * METRES_PER_UNIT);
        assert!(matches!(water.cubemaps.as_deref(), Some([site]) if site.distance(over) < 1e-6));
        assert_eq!(water.level, 64.0 * METRES_PER_UNIT);
    }
}

#[test]
fn a_cubemap_in_the_void_gives_nothing_to_mirror() {
    let mut draft = room(STONE);
    draft.add(Shape::water([0.0; 3], [64.0; 3], CANAL));
    draft.entity(Thing::at("env_cubemap", [0.0, 0.0, 900.0]));
    assert_eq!(Shown::new(&draft).stage.scene().waters[0].cubemaps.as_deref(), Some(&[][..]));
}

#[test]
fn a_room_under_a_pool_is_dry() {
    let mut draft = room(STONE);
    draft.add(Shape::block([-512.0, -512.0, 100.0], [512.0, 512.0, 116.0], STONE));
    draft.add(Shape::water([-512.0, -512.0, 116.0], [512.0, 512.0, 180.0], CANAL));
    draft.entity(Thing::at("info_target", [0.0, 0.0, 50.0]));
    let mut shown = Shown::new(&draft);
    for (height, expected) in [(50.0, None), (150.0, Some(0)), (300.0, None)] {
        shown.go(0.0, [0.0, 0.0, height]);
        assert_eq!(shown.stage.scene().prelit.as_ref().unwrap().submerged_in, expected);
    }
}

#[test]
fn water_moves_on_open_close_and_set_position() {
    let mut draft = room(STONE);
    draft.entity(lock().with("movedistance", 100).with("startposition", 0.25));
    let mut shown = Shown::new(&draft);
    assert_eq!(level_at(&mut shown, 1.0), 66.0);
    assert_eq!(shown.stage.logic.fire("LOCK", "Open", "", 0.0), 1);
    assert_eq!([3.0, 20.0].map(|time| level_at(&mut shown, time)), [86.0, 141.0]);
    shown.stage.logic.order(0, "SetPosition", "0.5");
    assert_eq!([21.0, 40.0].map(|time| level_at(&mut shown, time)), [131.0, 91.0]);
    shown.stage.logic.fire("lo*", "Close", "", 2.0);
    assert_eq!([42.0, 43.0, 60.0].map(|time| level_at(&mut shown, time)), [91.0, 81.0, 41.0]);
    assert!(shown.stage.logic.is_at_rest());
}

#[test]
fn a_tide_that_is_wired_in_a_loop_runs_by_itself_and_cannot_hang() {
    let mut draft = room(STONE);
    // With no distance given it goes its own depth, less 2 units: 6.4 s each way.
    draft.entity(lock().on("OnFullyOpen", "!self", "Close", "").on("OnFullyClosed", "lock", "Open", ""));
    draft.entity(Thing::at("logic_auto", [0.0, 0.0, 300.0]).on("OnMapSpawn", "lock", "Open", ""));
    let mut shown = Shown::new(&draft);
    assert_eq!([6.4, 7.4, 129.0].map(|time| level_at(&mut shown, time)), [130.0, 120.0, 76.0]);
    assert!((66.0..=130.0).contains(&level_at(&mut shown, 1e12)));
}

#[test]
fn the_lod_control_sets_the_fade_and_takes_inputs() {
    let mut draft = room(STONE);
    draft.add(Shape::water([0.0; 3], [64.0; 3], CANAL));
    let control = Thing::at("water_lod_control", [0.0, 0.0, 99.0]).with("cheapwaterstartdistance", 100);
    draft.entity(control.with("cheapwaterenddistance", 200));
    let mut shown = Shown::new(&draft);
    shown.stage.logic.fire("water_lod_control", "SetCheapWaterEndDistance", "1000", 1.0);
    for (time, expected) in [(0.0, [100.0, 200.0]), (1.0, [100.0, 1000.0])] {
        shown.go(time, [0.0; 3]);
        assert_eq!(shown.stage.scene().cheap_water_distances, Some(expected.map(|it| it * METRES_PER_UNIT)));
    }
}
