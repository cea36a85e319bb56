//! Maps within maps.

use std::fs;

use super::*;

fn instance(file: &str, origin: [f64; 3]) -> Thing {
    Thing::at("func_instance", origin).with("file", file)
}

fn of(things: impl IntoIterator<Item = Thing>) -> Draft {
    let mut draft = Draft::new();
    for thing in things {
        draft.entity(thing);
    }
    draft
}

/// Saves the files, and reads the first.
fn saved(files: &[(&str, Draft)]) -> Map {
    let folder = tempfile::tempdir().unwrap();
    for (name, draft) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, draft.text()).unwrap();
    }
    let path = folder.path().join(files[0].0);
    Map::read(Source::read(&path).unwrap(), Some(&path), &Content::none())
}

#[test]
fn brushes_textures_and_displacements_turn_and_move_together() {
    let mut part = Draft::new();
    part.add(Shape::block([16.0, 0.0, 0.0], [48.0, 16.0, 8.0], STONE).displaced(DVec3::Z, 2, |_| (4.0, 0.0)));
    let local = read(&part.text()).solids.remove(0);
    let placed = |angles| {
        let main = of([instance("part", [100.0, 200.0, 300.0]).with("angles", angles)]);
        saved(&[("main.vmf", main), ("part.vmf", part.clone())])
    };
    let map = placed("0 90 0");
    assert_eq!(
        map.solids[0].bounds,
        Bounds { min: dvec3(84.0, 216.0, 300.0), max: dvec3(100.0, 248.0, 308.0) }
    );
    assert_eq!(map.bounds().max.z, 312.0);
    assert_eq!((&map.world.solids, map.counts.solids, map.solids[0].place.instance), (&vec![0], 0, Some(0)));
    assert!(map.solids[0].place.source.name().ends_with("part.vmf"));
    for (side, own) in placed("20 35 50").solids[0].sides.iter().zip(&local.sides) {
        for (&point, &before) in side.winding.iter().zip(&own.winding) {
            assert!(side.plane.height_of(point).abs() < 0.011);
            assert!(side.texel(point).abs_diff_eq(own.texel(before), 1e-6));
        }
    }
}

#[test]
fn entities_turn_with_their_instance() {
    let door = Thing::of("func_water_analog", [Shape::block([0.0; 3], [8.0; 3], WATER)]);
    let part = of([
        Thing::at("info_target", [10.0, 0.0, 0.0]).with("angles", "0 90 0"),
        Thing::at("light_spot", [0.0; 3]).with("angles", "0 0 0").with("pitch", -30),
        door.with("origin", "4 4 4").with("angles", "0 0 0").with("movedir", "0 0 0"),
    ]);
    let map = saved(&[
        ("main.vmf", of([instance("part", [0.0, 0.0, 100.0]).with("angles", "45 0 0")])),
        ("part.vmf", part),
    ]);
    let [_, target, light, door] = &map.entities[..] else { panic!() };
    let half = 0.5_f64.sqrt();
    assert_near(target.vector("origin").unwrap(), [10.0 * half, 0.0, 100.0 - 10.0 * half]);
    assert_near(rotation(target.angles).x_axis, DVec3::Y);
    assert_near(rotation(target.angles).z_axis, [half, 0.0, half]);
    assert!((light.number("pitch").unwrap() + 75.0).abs() < 1e-6);
    assert_near(door.vector("movedir").unwrap(), [45.0, 0.0, 0.0]);
    assert_eq!((door.angles, &door.solids, map.solids[0].entity), (DVec3::ZERO, &vec![0], Some(3)));
}

#[test]
fn names_are_fixed_and_variables_filled() {
    let button = Thing::at("func_button", [0.0; 3])
        .with("targetname", "button")
        .with("message", "$Size $size2 $other");
    let part = of([button
        .on("OnPressed", "door", "Open", "$size")
        .on("OnIn", "@all", "Open", "")
        .on("OnOut", "!self", "Kill", "")]);
    for (style, name, target) in [(0, "a-button", "a-door"), (1, "button-a", "door-a"), (2, "button", "door")]
    {
        let copy = instance("part", [0.0; 3]).with("targetname", "a").with("fixup_style", style);
        let main = of([copy.with("replace01", "$size 1 1").with("replace02", "$size2 big")]);
        let map = saved(&[("main.vmf", main), ("part.vmf", part.clone())]);
        let button = &map.entities[1];
        assert_eq!((button.name(), button.text("message")), (Some(name), Some("1 1 big $other")));
        assert_eq!(Vec::from_iter(button.outputs.iter().map(|it| &it.target)), [target, "@all", "!self"]);
        assert_eq!(button.outputs[0].parameter, "1 1");
    }
}

#[test]
fn instances_nest_and_a_leak_names_the_one_it_came_from() {
    let mut main = room();
    main.entity(
        instance("outer", [300.0, 300.0, 0.0])
            .with("angles", "0 90 0")
            .with("targetname", "a")
            .with("replace01", "$x 5"),
    );
    let outer = of([instance("inner", [500.0, 0.0, 0.0]).with("targetname", "b").with("replace01", "$y $x")]);
    let inner = of([Thing::at("hammer_notes", [10.0, 0.0, 50.0]).with("targetname", "c$y")]);
    let map = saved(&[("main.vmf", main), ("outer.vmf", outer), ("inner.vmf", inner)]);
    let blamed = &map.entities[compile(&map, &Content::none()).leak.unwrap().entity.unwrap()];
    assert_eq!((blamed.name(), blamed.origin), (Some("a-b-c5"), Some(dvec3(300.0, 810.0, 50.0))));
    assert_eq!(map.instances[blamed.place.instance.unwrap()].file, "inner");
}

#[test]
fn a_cubemap_picks_only_sides_of_its_own_file() {
    let mut main = Draft::new();
    let top = main.add(Shape::block([0.0; 3], [64.0; 3], STONE)) + 1;
    main.entity(Thing::at("env_cubemap", [32.0, 32.0, 100.0]));
    main.entity(instance("part", [0.0; 3]));
    let mut part = Draft::new();
    assert_eq!(part.add(Shape::block([64.0; 3], [96.0; 3], STONE)) + 1, top);
    part.entity(Thing::at("env_cubemap", [900.0; 3]).with("sides", top));
    let map = saved(&[("main.vmf", main), ("part.vmf", part)]);
    let cubemaps = Cubemaps::of(&map);
    assert_eq!([0, 1].map(|solid| cubemaps.bound_to(&map.solids[solid].sides[0])), [Some(0), Some(1)]);
}

#[test]
fn files_are_sought_beside_the_map_and_then_under_maps() {
    let marked = |class| of([Thing::at(class, [0.0; 3])]);
    let main = of(["Parts\\A.VMF", "parts/b.vmx", "parts/c"].map(|file| instance(file, [1.0, 2.0, 3.0])));
    let map = saved(&[
        ("maps/work/main.vmf", main),
        ("maps/work/parts/a.vmf", marked("beside")),
        ("maps/parts/a.vmf", marked("shadowed")),
        ("maps/parts/b.vmf", marked("under")),
    ]);
    assert_eq!(Vec::from_iter(map.entities[3..].iter().map(|it| &it.class)), ["beside", "under"]);
    assert_eq!(codes(&map.remarks), ["missing-instance"]);
    assert_eq!(map.remarks[0].finding.line, Some(map.entities[2].place.line()));
}

#[test]
fn a_file_within_itself_is_refused() {
    let naming = |file| of([instance(file, [0.0; 3])]);
    for last in ["main", "a", "./b"] {
        let map = saved(&[("main.vmf", naming("a")), ("a.vmf", naming("b")), ("b.vmf", naming(last))]);
        assert_eq!((codes(&map.remarks), map.instances.len()), (vec!["instance-cycle"], 2));
    }
}

#[test]
fn small_files_cannot_multiply_without_end() {
    let names = Vec::from_iter((0..40).map(|depth| format!("{depth}.vmf")));
    let long = "$a".repeat(2000);
    for (copies, variable, words) in
        [(1, "", "within instances"), (8, "", "16384 instances"), (1, &*long, "MiB")]
    {
        let copy = |file: &str| instance(file, [0.0; 3]).with("replace01", format!("$a {variable}"));
        let files =
            Vec::from_iter(names.windows(2).map(|pair| (&*pair[0], of(vec![copy(&pair[1]); copies]))));
        let map = saved(&files);
        assert_eq!(codes(&map.remarks), ["limit"]);
        assert!(map.remarks[0].finding.message.contains(words), "{}", map.remarks[0].finding.message);
    }
}

#[test]
fn files_are_also_sought_where_the_game_says() {
    let folder = tempfile::tempdir().unwrap();
    let (game, parts) = (folder.path().join("game"), folder.path().join("game/parts"));
    fs::create_dir_all(&parts).unwrap();
    let info = "GameInfo { InstancePath parts FileSystem { SearchPaths { game |gameinfo_path|. } } }";
    fs::write(game.join("gameinfo.txt"), info).unwrap();
    fs::write(parts.join("room.vmf"), room().text()).unwrap();
    let search =
        tidewater_game::Search { file: None, games: vec![game], materials: Vec::new(), steam: Vec::new() };
    let map =
        Map::read(Source::new("main.vmf", of([instance("room", [0.0; 3])]).text()), None, &search.run());
    assert_eq!((map.solids.len(), codes(&map.remarks)), (6, vec![]));
}
