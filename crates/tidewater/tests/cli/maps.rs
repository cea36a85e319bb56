//! Drawing a Source map, writing it as GLB, and standing it in a layout.

use serde_json::json;
use tidewater_brush::draft::{Draft, Shape, Thing};

use super::*;

const SMALL: &str = "--size 96x54 --quality medium -o out.png --json";

/// A room with a pond at 32 and one that can be raised from 48, of which the first is nearer the camera.
fn ponds() -> Folder {
    let (folder, mut draft) = (Folder::new(), Draft::new());
    draft.room([-256.0, -256.0, 0.0], [256.0; 3], "brick/brickwall003a");
    draft.add(Shape::water([-256.0, -256.0, 0.0], [256.0, 0.0, 32.0], "nature/water_canals_water2"));
    let lock = Shape::water([-256.0, 0.0, 0.0], [256.0, 256.0, 48.0], "nature/water_movingplane");
    let lock = Thing::of("func_water_analog", [lock]).with("targetname", "lock").with("movedir", "-90 0 0");
    draft.entity(lock.with("movedistance", 40).with("speed", 10));
    draft.entity(Thing::at("light", [0.0, 0.0, 200.0]).with("_light", "255 255 255 200"));
    folder.write("Ponds.VMF", draft.text());
    folder
}

#[test]
fn a_map_is_drawn_in_its_own_units_with_its_water_moved_by_inputs() {
    let outcome = ponds()
        .run(&format!("render Ponds.VMF --eye=0,-250,160 --at=0,0,32 --fire lock,Open --seconds 2 {SMALL}"));
    let expected = json!([
        { "height": 32.0, "tier": "expensive", "plane": 32.0 },
        { "height": 68.0, "tier": "cheap", "plane": null },
    ]);
    assert_eq!(outcome.json(0)["water"], expected);
    assert!(outcome.stderr.contains("drawn plain, for want of their textures: 1 material"), "{outcome:?}");
}

#[test]
fn what_a_map_cannot_take_is_refused_with_advice() {
    let folder = ponds();
    for (flags, advice) in [
        ("--fire weir,Open", "the water that moves is lock"),
        ("--fire lock,SetPosition", "needs a number"),
        ("--fire lock,Raise", "the inputs are Open, Close"),
        ("--camera watr", "did you mean `water`?"),
        ("--set sky.time=12:00", "light_environment"),
    ] {
        folder.run(&format!("render Ponds.VMF {flags} {SMALL}")).refused(advice);
    }
    folder.run(&format!("render goods.tide --fire lock,Open {SMALL}")).refused("is for a Source map");
}

#[test]
fn a_map_is_written_as_glb_in_metres() {
    let folder = ponds();
    assert_eq!(folder.run("convert Ponds.VMF ponds.glb --json").json(0)["nodes"], 3);
    let bounds = &folder.run("check ponds.glb --json").json(0)["summary"]["bounds"];
    let corners = [[-256.0, 0.0, -256.0], [256.0; 3]];
    for (corner, axis) in [0, 1].into_iter().flat_map(|corner| [0, 1, 2].map(|axis| (corner, axis))) {
        assert!(
            (bounds[corner][axis].as_f64().unwrap() - corners[corner][axis] * 0.0254).abs() < 1e-4,
            "{bounds}"
        );
    }
}

#[test]
fn a_map_stands_in_a_layout_with_its_water() {
    let folder = ponds();
    folder.write(
        "yard.tide",
        "format = 1\nobject = [{ model = 'Ponds.VMF', at = [100, 0, 10], heading = 90 }]",
    );
    assert_eq!(folder.run("check yard.tide --json").json(0)["findings"], json!([]));
    let drawn = folder.run(&format!("render yard.tide --eye=100,-6,14 --at=100,0,11 {SMALL}")).json(0);
    let heights =
        Vec::from_iter(drawn["water"].as_array().unwrap().iter().map(|it| it["height"].as_f64().unwrap()));
    // Its foot is the underside of its floor, 16 units down.
    let expected = [48.0, 64.0].map(|units| 10.05 + units * 0.0254);
    assert!(
        heights.len() == 2 && heights.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3),
        "{heights:?}"
    );
}
