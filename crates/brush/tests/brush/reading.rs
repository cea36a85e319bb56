//! What a VMF says, and what is said of a faulty one.

use super::*;

/// The planes of a cube of 64 units, as Hammer writes them: top, bottom, west, east, north, south.
const CUBE: [&str; 6] = [
    "(0 64 64) (64 64 64) (64 0 64)",
    "(0 0 0) (64 0 0) (64 64 0)",
    "(0 64 64) (0 0 64) (0 0 0)",
    "(64 64 0) (64 0 0) (64 0 64)",
    "(64 64 64) (0 64 64) (0 64 0)",
    "(64 0 0) (0 0 0) (0 0 64)",
];

/// Brush 7, with one side on each line after its first. `more` goes into the first side.
fn solid(planes: &[&str], more: &str) -> String {
    let side =
        |(id, plane)| format!("side {{ id {id} plane \"{plane}\" {} }}\n", if id == 1 { more } else { "" });
    format!("solid {{ id 7\n{}}}", String::from_iter((1..).zip(planes).map(side)))
}

fn world(inner: &str) -> Map {
    read(&format!("world {{\n{inner} }}"))
}

#[test]
fn a_brush_is_what_its_planes_enclose() {
    let more = "vertices_plus { v \"9 9 9\" v \"8 8 8\" } MATERIAL \"Brick\\Wall\" uaxis \"[1 0 0 8] 0.25\" \
                vaxis \"[0 -1 0 0] 0\" smoothing_groups 5";
    let map = world(&solid(&CUBE, more));
    let (cube, top) = (&map.solids[0], &map.solids[0].sides[0]);
    assert_eq!((cube.id, cube.place.line(), top.place.line()), (7, 2, 3));
    assert_eq!(cube.bounds, Bounds { min: DVec3::ZERO, max: DVec3::splat(64.0) });
    assert_eq!(top.plane, Plane { normal: DVec3::Z, distance: 64.0 });
    assert!(cube.sides.iter().all(|side| polygon::area_vector(&side.winding) == side.plane.normal * 4096.0));
    assert_eq!(&*top.material, "brick/wall");
    assert_eq!(top.texel(dvec3(10.0, 20.0, 64.0)).to_array(), [48.0, -20.0]);
    assert!(map.remarks.is_empty());
}

#[test]
fn planes_snap_to_the_grid() {
    let mut planes = CUBE;
    planes[0] = "(0 64 64.004) (64 64 64.005) (64 0 64.005)";
    assert_eq!(
        world(&solid(&planes, "")).solids[0].sides[0].plane,
        Plane { normal: DVec3::Z, distance: 64.0 }
    );
}

#[test]
fn degenerate_brushes_are_reported_and_skipped() {
    let with_top = |top| [&[top], &CUBE[1..]].concat();
    let cases = [
        (CUBE[..3].to_vec(), "fewer than four"),
        (CUBE[..5].to_vec(), "is open"),
        (with_top("(0 64 0) (64 64 0) (64 0 0)"), "no thickness"),
        (with_top("(0 64 -9) (64 64 -9) (64 0 -9)"), "encloses nothing"),
        (with_top("(0 64 17000) (64 64 17000) (64 0 17000)"), "edge of the world"),
        (with_top("(0 64 1e300) (64 64 1e300) (64 0 1e300)"), "far beyond"),
        (vec![CUBE[0]; MOST_SIDES + 1], "the limit"),
    ];
    for (planes, words) in cases {
        let map = world(&(solid(&planes, "") + &solid(&CUBE, "")));
        let [Remark { finding, .. }] = &map.remarks[..] else { panic!("{words}: {:?}", codes(&map.remarks)) };
        assert_eq!((finding.code, finding.line), ("degenerate-brush", Some(2)));
        assert!(
            finding.message.contains("brush 7") && finding.message.contains(words),
            "{}",
            finding.message
        );
        assert!(finding.position.is_some() && finding.fix.is_some());
        assert_eq!((map.solids.len(), map.counts.solids), (1, 2));
    }
}

#[test]
fn a_faulty_side_is_dropped_and_its_brush_kept() {
    for extra in [CUBE[2], "(0 0 0) (1 1 1) (2 2 2)", "(0 0 0) (1 1"] {
        let map = world(&solid(&[&CUBE[..], &[extra]].concat(), ""));
        assert_eq!((codes(&map.remarks), map.solids[0].sides.len()), (vec!["degenerate-side"], 6));
        assert_eq!(
            (map.remarks[0].finding.line, map.remarks[0].finding.position),
            (Some(9), Some([32.0; 3]))
        );
    }
}

#[test]
fn what_is_no_number_is_reported_on_its_line() {
    let with_top = |top| world(&solid(&[&[top], &CUBE[1..]].concat(), ""));
    let cases = [
        (
            with_top("(nan 64 64) (64 64 64) (64 0 64)"),
            3,
            "`nan`, which is not a finite number, and is read as 0",
        ),
        (with_top("(1e999 64 64) (64 64 64) (64 0 64)"), 3, "`1e999`"),
        (world(&solid(&CUBE, "\nuaxis \"[1 0 0 -1.#IND] 0.25\"")), 4, "is read as -1"),
        (world(&solid(&CUBE, "dispinfo { power 2 distances {\n\nrow0 \"1 inf\" } }")), 5, "`row0` has `inf`"),
        (read("entity {\norigin \"1,5 2 3\" }"), 2, "`1,5`"),
    ];
    for (map, line, words) in cases {
        let [Remark { finding, .. }] = &map.remarks[..] else { panic!("{words}: {:?}", codes(&map.remarks)) };
        assert_eq!((finding.code, finding.line), ("bad-number", Some(line)));
        assert!(finding.message.contains(words), "{}", finding.message);
    }
    assert!(read("entity { origin \"1e-005 +2 $height\" }").remarks.is_empty());
}

#[test]
fn hidden_objects_are_only_counted() {
    let cube = solid(&CUBE, "");
    let map = read(&format!(
        "world {{ {cube} hidden {{ {cube} }} }} hidden {{ entity {{ classname func_wall {cube} }} }} \
         entity {{ classname Func_Door hidden {{ {cube} }} {cube} }}"
    ));
    let expected =
        Counts { solids: 2, sides: 12, entities: 1, displacements: 0, hidden_solids: 3, hidden_entities: 1 };
    assert_eq!(map.counts, expected);
    assert_eq!((&map.world.solids, &map.entities[0].solids), (&vec![0], &vec![1]));
    assert_eq!(map.owner(&map.solids[1]).class, "func_door");
}

#[test]
fn keys_and_outputs_are_read_as_the_engine_reads_them() {
    let map = read(
        "entity { speed 1 Speed \"187,5\" origin \"1 2\" angle -1 connections { OnA \"door,Open,,1.5,-1,,,0,-1\" \
         OnB \"door\x1BAddOutput\x1Ba,b\x1B0\x1B1\" OnC door } }",
    );
    let entity = &map.entities[0];
    assert_eq!((entity.number("SPEED"), entity.origin), (Some(187.0), Some(dvec3(1.0, 2.0, 0.0))));
    assert_near(rotation(entity.angles).x_axis, DVec3::Z);
    let fields = entity
        .outputs
        .iter()
        .map(|it| (&*it.event, &*it.target, &*it.input, &*it.parameter, it.delay, it.times));
    let expected = [
        ("OnA", "door", "Open", "", 1.5, -1),
        ("OnB", "door", "AddOutput", "a,b", 0.0, 1),
        ("OnC", "door", "", "", 0.0, -1),
    ];
    assert_eq!(Vec::from_iter(fields), expected);
}

#[test]
fn cordons_of_both_kinds_and_the_active_camera() {
    let area = "mins \"(0 0 0)\" maxs \"(1 2 3)\"";
    for (text, count) in [
        (format!("cordon {{ {area} active 1 }}"), 1),
        (format!("cordon {{ {area} active 0 }}"), 0),
        (format!("cordons {{ active 1 cordon {{ active 1 box {{ {area} }} box {{ {area} }} }} }}"), 2),
        (format!("cordons {{ active 0 cordon {{ active 1 box {{ {area} }} }} }}"), 0),
    ] {
        assert_eq!(read(&text).cordons, vec![Bounds { min: DVec3::ZERO, max: dvec3(1.0, 2.0, 3.0) }; count]);
    }
    let cameras = "cameras { activecamera 1 camera { position [1 0 0] look [0 0 0] } \
                   camera { position [2 0 0] look [0 0 0] } }";
    assert_eq!(Vec::from_iter(read(cameras).cameras.iter().map(|camera| camera.eye.x)), [2.0, 1.0]);
}

#[test]
fn a_displacement_starts_at_its_corner_and_adds_up_its_lifts() {
    let info = "dispinfo { power 2 startposition [63 1 64] elevation 2 normals { row1 \"0 0 0 0 0 0 1 0 0\" } \
                distances { row1 \"0 0 5\" } offsets { row1 \"0 0 0 0 0 0 0 3 0\" } alphas { row1 \"0 0 51\" } }";
    let map = world(&solid(&CUBE, info));
    let mesh = map.solids[0].sides[0].displacement.as_ref().unwrap();
    // Clockwise from above, the corner after the south-east one is the south-west one.
    assert_near(mesh.flat_positions[0], [64.0, 0.0, 64.0]);
    assert_near(mesh.flat_positions[7], [48.0, 32.0, 64.0]);
    assert_near(mesh.positions[7], [53.0, 35.0, 66.0]);
    assert_eq!((mesh.alphas[7], mesh.triangles.len()), (0.2, 32));
    assert_eq!(mesh.triangles[..4], [[0, 1, 6], [0, 6, 5], [1, 2, 6], [2, 7, 6]]);
    let corners = mesh.triangles.iter().map(|it| it.map(|point| mesh.flat_positions[point as usize]));
    assert!(corners.map(|it| polygon::area_vector(&it)).all(|area| area == DVec3::Z * 128.0));
}

#[test]
fn a_drafted_displacement_reads_back() {
    let mut draft = Draft::new();
    draft.add(
        Shape::block([0.0; 3], [128.0, 64.0, 16.0], STONE)
            .displaced(DVec3::Z, 3, |at| (at.x / 2.0, at.y / 64.0)),
    );
    let mesh = read(&draft.text()).solids[0].sides[0].displacement.clone().unwrap();
    assert_eq!(mesh.positions.len(), 81);
    assert!(
        mesh.positions
            .iter()
            .zip(mesh.alphas)
            .all(|(at, alpha)| at.z == 16.0 + at.x / 2.0 && f64::from(alpha) == at.y / 64.0)
    );
}

#[test]
fn what_stops_vbsp_is_an_error_that_does_not_stop_the_compile() {
    let block = |material| Shape::block([200.0, 200.0, 0.0], [264.0, 264.0, 64.0], material);
    let mut draft = room();
    draft.add(block("tools/toolsorigin"));
    draft.add(
        Shape::wedge([300.0, 300.0, 0.0], [364.0, 364.0, 64.0], STONE).displaced(DVec3::Y, 2, |_| (0.0, 0.0)),
    );
    draft.add(block(STONE).displaced(DVec3::Z, 5, |_| (0.0, 0.0)));
    draft.entity(Thing::of("func_detail", [block(STONE).displaced(DVec3::Z, 2, |_| (0.0, 0.0))]));
    draft.entity(Thing::of("func_door", [block(STONE).moved([64.0, 0.0, 0.0]), block("tools/toolsorigin")]));
    let (map, compiled) = build(&draft);
    let expected =
        ["origin-brush-in-world", "bad-displacement", "bad-displacement", "displacement-on-entity"];
    assert_eq!(codes(&map.remarks), expected);
    assert!(map.remarks.iter().all(|it| it.finding.severity == tidewater_input::Severity::Error));
    assert_eq!(map.entities[2].origin, Some(dvec3(232.0, 232.0, 32.0)));
    assert_eq!(compiled.leak, None);
}

#[test]
fn other_text_is_not_a_map() {
    for text in ["", "Water { $fogcolor 1 }"] {
        let map = read(text);
        assert_eq!(codes(&map.remarks), ["not-a-map"]);
        assert_eq!(compile(&map, &Content::none()).leak.unwrap().entity, None);
    }
}
