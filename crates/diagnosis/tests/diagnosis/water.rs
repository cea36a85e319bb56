use super::*;

fn tied(class: &str, material: &str) -> Draft {
    with(room([]), Thing::of(class, [flood(material)]))
}

#[test]
fn water_tied_to_an_entity() {
    for (class, severity) in [("func_detail", Severity::Error), ("func_brush", Severity::Warning)] {
        let mut draft = room([]);
        let entity = draft.entity(Thing::of(class, [flood(EXPENSIVE)]));
        assert_eq!(alarms(&draft), "water-tied-to-entity");
        let fault = fault(&draft, "water-tied-to-entity");
        assert_is_about(&fault, "brush", entity + 1);
        assert_eq!((fault.finding().severity, position(&fault)), (severity, DVec3::new(256.0, 256.0, 48.0)));
    }
    let step = Shape::block([0.0; 3], [64.0; 3], "decals/decal_water_stain01");
    assert_eq!(alarms(&with(room([flood(EXPENSIVE)]), Thing::of("func_detail", [step]))), "");
    assert_eq!(alarms(&tied("func_wall", "dev/dev_slime")), "");
}

#[test]
fn moving_water_with_the_water_shader() {
    assert_eq!(alarms(&tied("func_water_analog", EXPENSIVE)), "moving-water-material");
    let sound = diagnose(&open(&tied("func_water_analog", MOVING)));
    assert!(
        alarms_of(&sound).is_empty()
            && !sound.has("moving-water-material")
            && !sound.has("water-tied-to-entity")
    );
    let guessed = fault(&tied("func_water_analog", "mine/water_lock"), "moving-water-material");
    assert!(
        guessed.finding().severity == Severity::Note && guessed.finding().message.contains("by its name")
    );
}

#[test]
fn a_top_that_slopes() {
    let raised = |low: f64, high: f64| {
        flood(EXPENSIVE)
            .mapped(|at| if at.z > 0.0 { at.with_z(low + (high - low) * at.x / 512.0) } else { at })
    };
    let mut draft = room([]);
    let id = draft.add(raised(48.0, 80.0));
    assert_eq!(alarms(&draft), "water-top-not-level");
    let fault = fault(&draft, "water-top-not-level");
    assert_is_about(&fault, "brush", id);
    assert!(fault.finding().message.contains("from height 48 to 80"));
    let chamfered = flood(EXPENSIVE).mapped(|at| if at.z > 0.0 { at.with_x(at.x / 2.0) } else { at });
    assert!(
        alarms(&room([chamfered.painted([0.2, 0.0, 0.5], EXPENSIVE)])).starts_with("water-top-not-level")
    );
    let sloping_bed = flood(EXPENSIVE).mapped(|at| if at.z > 0.0 { at } else { at.with_z(-at.x / 64.0) });
    assert_eq!(alarms(&room([sloping_bed])), "");
}

#[test]
fn sides_that_are_drawn() {
    let mut draft = room([]);
    let id = draft.add(Shape::block([0.0; 3], [512.0, 512.0, 48.0], EXPENSIVE));
    assert_eq!(alarms(&draft), "water-sides-drawn");
    assert_is_about(&fault(&draft, "water-sides-drawn"), "brush", id);
    assert!(fault(&draft, "water-sides-drawn").finding().message.contains("5 sides"));
    assert_eq!(alarms(&room([flood(EXPENSIVE).painted(DVec3::X, BRICK)])), "water-sides-drawn");
    assert_eq!(alarms(&room([flood(EXPENSIVE).painted(DVec3::X, "tools/toolsskip")])), "");
}

#[test]
fn a_top_with_the_wrong_material() {
    assert_eq!(alarms(&room([flood("nature/water_canals03_beneath")])), "water-material-incomplete");
    assert_eq!(
        alarms(&room([flood(NODRAW).painted(DVec3::X, EXPENSIVE)])),
        "water-top-not-water water-sides-drawn"
    );
    assert_eq!(
        alarms(&room([flood(EXPENSIVE).displaced(DVec3::Z, 2, |_| (0.0, 0.0))])),
        "water-on-displacement"
    );
}

#[test]
fn a_missing_lod_control_is_harmless_and_a_reversed_one_is_not() {
    let mut draft = with(Draft::new(), Thing::at("light", [99.0; 3]));
    draft.add_all(walls());
    assert!(!diagnose(&open(&draft)).has("water-no-lod-control"));
    let id = draft.add(flood(EXPENSIVE));
    let note = fault(&draft, "water-no-lod-control");
    assert_is_about(&note, "brush", id);
    assert_eq!((note.finding().severity, note.is_root_cause), (Severity::Note, false));
    assert!(!diagnose(&open(&room([flood(EXPENSIVE)]))).has("water-no-lod-control"));
    let control = Thing::at("water_lod_control", [99.0; 3]).with("cheapwaterstartdistance", 2000);
    assert_eq!(alarms(&with(draft, control.with("cheapwaterenddistance", 1000))), "water-lod-reversed");
}

#[test]
fn a_material_of_the_users_own_is_judged_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("materials")).unwrap();
    let judge = |keys: &str| {
        let text = format!(
            "Water {{ %compilewater 1 $abovewater 1 $envmap env_cubemap $refracttexture _rt_a {keys} }}"
        );
        fs::write(folder.path().join("materials/tarn.vmt"), text).unwrap();
        let content = Content::find(None, &[folder.path().to_owned()]);
        diagnose(&open_in(folder.path(), &room([flood("tarn")]), content))
    };
    let lacking = judge("$bottommaterial dev/dev_waterbeneath2");
    assert_eq!(alarms_of(&lacking), "water-material-incomplete");
    assert!(lacking.faults[0].remark.source.name().ends_with("tarn.vmt"));
    assert!(lacking.has("water-no-lod-proxy"));
    let whole =
        judge("$fogcolor \"{1 2 3}\" $bottommaterial dev/dev_waterbeneath2.vmt Proxies { WaterLOD { } }");
    assert!(alarms_of(&whole).is_empty() && !whole.has("water-no-lod-proxy"));
}

#[test]
fn many_faults_of_a_kind_are_counted() {
    let mut draft = room([]);
    for index in 0..30 {
        let corner = DVec3::X * f64::from(index) * 16.0;
        draft.entity(Thing::of("func_detail", [Shape::water(corner, corner + 8.0, EXPENSIVE)]));
    }
    let faults = diagnose(&open(&draft)).faults;
    assert!(faults[19].finding().message.ends_with("(and 10 more like this)"));
    assert_eq!(faults[20].finding().severity, Severity::Note);
}

#[test]
fn a_material_that_the_game_lacks() {
    let game = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = game.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("gameinfo.txt", "GameInfo { game Pond FileSystem { SearchPaths { game |gameinfo_path|. } } }");
    write("materials/tools/toolsnodraw.vmt", "LightmappedGeneric { %compilenodraw 1 }");
    write("materials/brick/brickwall001a.vmt", "LightmappedGeneric { }");
    let judge =
        |draft| diagnose(&open_in(game.path(), &draft, Content::find(None, &[game.path().to_owned()])));
    assert_eq!(alarms_of(&judge(room([flood(EXPENSIVE)]))), "missing-material");
    assert!(alarms_of(&judge(room([]))).is_empty() && !judge(room([])).has("assumed-materials"));
}

#[test]
fn the_brushes_of_one_entity_are_one_finding() {
    let tile = |x| Shape::water([x, 0.0, 0.0], [x + 256.0, 512.0, 48.0], EXPENSIVE);
    let detail = |xs: &[f64]| Thing::of("func_detail", xs.iter().copied().map(tile));
    let together = with(room([]), detail(&[0.0, 256.0]));
    assert_eq!(alarms(&together), "water-tied-to-entity");
    assert!(fault(&together, "water-tied-to-entity").finding().message.contains("the same goes for brush"));
    let apart = with(with(room([]), detail(&[0.0])), detail(&[256.0]));
    assert_eq!(alarms(&apart), "water-tied-to-entity water-tied-to-entity");
}

#[test]
fn a_slope_so_slight_that_the_compiler_levels_it() {
    let tilted = |by| {
        room([flood(EXPENSIVE).mapped(|at| if at.z > 0.0 && at.x > 0.0 { at.with_z(48.0 + by) } else { at })])
    };
    assert_eq!(alarms(&tilted(2.0)), "water-top-not-level");
    assert!(fault(&tilted(2.0), "water-top-not-level").finding().message.contains("from height 48 to 50"));
    assert_eq!(alarms(&tilted(0.02)), "");
}

#[test]
fn two_lod_controls_are_noted_if_they_differ() {
    let second = |end: u32| {
        let control = Thing::at("water_lod_control", [99.0; 3]).with("cheapwaterstartdistance", 500);
        diagnose(&open(&with(room([flood(EXPENSIVE)]), control.with("cheapwaterenddistance", end))))
    };
    assert_eq!(find(&second(2000), "water-lod-conflict").finding().severity, Severity::Note);
    assert!(!second(900).has("water-lod-conflict"));
}

#[test]
fn a_water_shader_that_compiles_as_a_solid_block() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("materials")).unwrap();
    let text = "Water { $abovewater 1 $envmap env_cubemap $bottommaterial dev/dev_waterbeneath2 }";
    fs::write(folder.path().join("materials/tarn.vmt"), text).unwrap();
    let judge = |draft: &Draft| {
        diagnose(&open_in(folder.path(), draft, Content::find(None, &[folder.path().to_owned()])))
    };
    let mut draft = room([]);
    let id = draft.add(flood("tarn"));
    let diagnosis = judge(&draft);
    assert_eq!(alarms_of(&diagnosis), "water-material-incomplete water-material-incomplete");
    for (fault, key) in diagnosis.faults.iter().zip(["%compilewater", "$fogcolor"]) {
        let message = &fault.finding().message;
        assert!(message.contains(key) && message.contains(&format!("brush {id}")), "{message}");
    }
    assert_eq!(alarms_of(&judge(&room([flood(BRICK).painted(DVec3::X, "tarn")]))), "");
}
