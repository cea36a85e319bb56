use super::*;

const HOLE: [[f64; 3]; 2] = [[512.0, 200.0, 100.0], [528.0, 232.0, 132.0]];

/// The room with a hole in its east wall.
fn holed() -> Vec<Shape> {
    let mut shapes = walls().to_vec();
    let east = shapes.remove(1);
    shapes.extend(east.with_hole(HOLE[0], HOLE[1]));
    shapes
}

fn without(wall: usize) -> Draft {
    bare(walls().into_iter().enumerate().filter(|(index, _)| *index != wall).map(|(_, shape)| shape))
}

#[test]
fn a_leak_gives_its_entity_its_path_and_its_consequences() {
    let mut draft = Draft::new();
    draft.add_all(holed().into_iter().chain([flood(EXPENSIVE)]));
    let lamp = draft.entity(Thing::at("light", [480.0, 216.0, 116.0]));
    let diagnosis = diagnose(&open(&draft));
    assert_eq!(alarms_of(&diagnosis), "leak");
    let leak = find(&diagnosis, "leak");
    let effects = Vec::from_iter(leak.consequences.iter().map(|it| (it.finding().code, it.is_root_cause)));
    assert_eq!(effects, [("no-portal-file", false), ("no-vis", false), ("water-missing", false)]);
    assert!(leak.is_root_cause && leak.path.last().unwrap().distance(position(&leak)) <= 1.0);
    assert!(leak.viewpoint.unwrap().at.distance(DVec3::new(520.0, 216.0, 116.0)) < 16.0, "{leak:?}");
    assert!(leak.viewpoint.unwrap().eye.x < 512.0);
    assert_is_about(&leak, "light", lamp);
    assert_eq!(alarms(&bare(holed().into_iter().chain([Shape::block(HOLE[0], HOLE[1], NODRAW)]))), "");
}

#[test]
fn an_entity_of_any_class_outside_is_told_to_move_in() {
    let mut draft = room([]);
    let stray = draft.entity(Thing::at("hammer_notes", [700.0, 100.0, 100.0]));
    let leak = fault(&draft, "leak");
    assert_is_about(&leak, "hammer_notes", stray);
    assert!(leak.finding().fix.as_ref().unwrap().starts_with("move it inside"));
    assert_eq!(alarms(&with(room([]), Thing::at("env_cubemap", [700.0, 100.0, 100.0]))), "");
}

#[test]
fn a_map_with_no_entity_in_the_open_leaks_without_a_path() {
    let mut draft = Draft::new();
    draft.add_all(walls());
    let leak = fault(&draft, "leak");
    assert!(leak.path.is_empty() && leak.finding().message.contains("no entity"));
}

#[test]
fn a_brush_that_was_taken_for_a_wall_is_the_root_cause() {
    let [_, east, _, _, floor, _] = walls();
    let terrain = floor.displaced(DVec3::Z, 2, |_| (8.0, 0.0));
    let water = Shape::water(east.bounds().min, east.bounds().max, EXPENSIVE);
    let glass = east.clone().painted(DVec3::X, "glass/glasswindow001a");
    for (wall, shape, word) in [(4, terrain, "displacement"), (1, water, "water"), (1, glass, "see-through")]
    {
        let mut draft = without(wall);
        let id = draft.add(shape);
        let diagnosis = diagnose(&open(&draft));
        assert_eq!(alarms_of(&diagnosis), "brush-does-not-seal >leak", "{word}");
        assert_is_about(&diagnosis.faults[0], "brush", id);
        assert!(diagnosis.faults[0].finding().message.contains(word));
        assert!(!find(&diagnosis, "leak").is_root_cause);
    }
    let detail = with(without(1), Thing::of("func_detail", [east]));
    assert!(fault(&detail, "brush-does-not-seal").finding().message.contains("func_detail"));
    let pane = with(bare(holed()), Thing::of("func_breakable", [Shape::block(HOLE[0], HOLE[1], BRICK)]));
    assert_eq!(alarms(&pane), "brush-does-not-seal >leak");
}

#[test]
fn what_merely_stands_in_the_path_is_not_blamed() {
    let screen = Shape::block([200.0, 0.0, 0.0], [216.0, 512.0, 256.0], BRICK);
    assert_eq!(alarms(&with(bare(holed()), Thing::of("func_detail", [screen]))), "leak");
    let trigger = Shape::block(HOLE[0], HOLE[1], "tools/toolstrigger");
    assert_eq!(alarms(&with(bare(holed()), Thing::of("trigger_once", [trigger]))), "leak");
    let bush = Shape::block([680.0, 80.0, 80.0], [720.0, 120.0, 120.0], BRICK);
    let outside = Thing::of("func_illusionary", [bush]).with("origin", "700 100 100");
    assert_eq!(alarms(&with(room([]), outside)), "leak");
}

#[test]
fn a_leak_from_an_instance_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let lamp = with(Draft::new(), Thing::at("light", [600.0, 0.0, 0.0]));
    fs::write(folder.path().join("lamp.vmf"), lamp.text()).unwrap();
    let draft = with(room([]), Thing::at("func_instance", [100.0; 3]).with("file", "lamp.vmf"));
    let leak = find(&diagnose(&open_in(folder.path(), &draft, Content::none())), "leak");
    assert!(
        leak.finding().message.contains("from `lamp.vmf`") && leak.remark.source.name().ends_with("lamp.vmf")
    );
    assert_eq!(position(&leak), DVec3::new(700.0, 100.0, 100.0));
}

#[test]
fn a_narrow_door_on_the_way_is_not_taken_for_the_hole() {
    let [rest @ .., ceiling] = Shape::walls([0.0; 3], [960.0, 512.0, 256.0], BRICK);
    let mut draft =
        bare(rest.into_iter().chain(ceiling.with_hole([700.0, 128.0, 0.0], [900.0, 384.0, 400.0])));
    draft.add_all(
        Shape::block([500.0, 0.0, 0.0], [516.0, 512.0, 256.0], BRICK)
            .with_hole([0.0; 3], [600.0, 32.0, 64.0]),
    );
    let hole = fault(&draft, "leak").viewpoint.unwrap().at;
    assert!(hole.distance(DVec3::new(800.0, 256.0, 264.0)) <= 8.0, "{hole}");
}

#[test]
fn a_way_round_an_areaportal_is_a_path_and_no_leak() {
    let door = |top| {
        Thing::of(
            "func_areaportal",
            [Shape::block([300.0, 0.0, 0.0], [304.0, 512.0, top], "tools/toolsareaportal")],
        )
    };
    let draft = |top| with(with(room([]), door(top)), Thing::at("light", [400.0, 99.0, 99.0]));
    assert_eq!((alarms(&draft(200.0)).as_str(), alarms(&draft(256.0)).as_str()), ("bad-areaportal", ""));
    assert!(fault(&draft(200.0), "bad-areaportal").path.iter().any(|point| point.z > 200.0));
}
