use std::{f32::consts::FRAC_PI_2, fs};

use base64::{Engine, prelude::BASE64_STANDARD};
use glam::{DVec3, Quat, Vec3};
use tidewater_layout::stage::Stage;
use tidewater_scene::{Camera, Instance};

use super::*;

/// A toy cart along x, from 1 to 3: a body 1 high, and a wheel 0.25 across whose middle is at x = 2.625.
fn cart() -> String {
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0].map(f32::to_le_bytes);
    let data = BASE64_STANDARD.encode(corners.as_flattened());
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0, 1]}}],
        "nodes": [{{"mesh": 0, "translation": [1, 0, 0], "scale": [2, 1, 1]}},
                  {{"mesh": 0, "name": "wheel", "translation": [2.5, 0, 0], "scale": [0.25, 0.25, 1]}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 48}}],
        "buffers": [{{"byteLength": 48, "uri": "data:application/octet-stream;base64,{data}"}}]}}"#
    )
}

/// Reads a layout that is in `home/`, with `game/` to search after that.
fn read_among(files: &[(&str, &str)], text: &str) -> tide::Reading {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let search =
        tide::Search { home: Some(folder.path().join("home")), games: vec![folder.path().join("game")] };
    let text = format!("format = 1\ntrack = [{{ heading = 90, length = 100 }}]\n{text}");
    tide::read_with(&Source::new("test.tide", text), &search)
}

/// Every copy of a model. One from a file has the file's name.
fn copies(name: &str, layout: &Layout, simulation: &Simulation) -> Vec<Instance> {
    let mut stage = Stage::new(layout, simulation).unwrap();
    stage.update(simulation, 1.0, &Camera { eye: DVec3::Z * 1e4, at: DVec3::ZERO, fov: 50.0 });
    let scene = stage.scene();
    let all = scene.groups().values().flat_map(|group| group.iter()).chain(&scene.movers);
    all.filter(|it| scene.models()[it.model.index()].name == name).copied().collect()
}

#[test]
fn scenery_is_found_beside_the_layout_then_in_the_game_and_by_a_mods_id() {
    let cart = cart();
    let files = [
        ("home/cart.gltf", &*cart),
        ("game/cart.gltf", "hidden by the other"),
        ("game/carts/cart.GLTF", &cart),
        ("game/carts/cart.toml", "id = 'dray'\nscale = 3\nforward = '+x'\norigin = 'base'"),
        ("home/mods/own-cart.gltf", &cart),
    ];
    let reading = read_among(
        &files,
        "object = [{ model = 'cart.gltf' }, { model = 'carts\\cart.GLTF' }, { model = 'own-cart' }]
         group = [{ model = 'dray', places = [[0, 20], [0, 30]] }]",
    );
    assert_eq!(reading.findings, []);
    let (layout, simulation) = reading.loaded.unwrap();
    let bounds = |name: &str| layout.models.scenery[name].bounds();
    assert_eq!(bounds("cart.gltf"), (Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 3.0, 1.0)));
    assert_eq!([bounds("dray"), bounds("carts\\cart.GLTF")], [(Vec3::X * -3.0, Vec3::new(3.0, 0.0, 3.0)); 2]);
    assert_eq!(copies("cart", &layout, &simulation).len(), 4);
}

#[test]
fn stock_is_fitted_to_its_length_and_its_wheel_rolls_on_its_axle() {
    let text = "stock = [{ id = 'tub', model = 'cart.gltf', length = 8 }]
                train = [{ offset = 20, speed = 1, vehicles = ['tub'] }]";
    let (layout, mut simulation) = read_among(&[("home/cart.gltf", &cart())], text).loaded.unwrap();
    let before = copies("cart", &layout, &simulation);
    // At four times the size the wheel's radius is half a metre, so a quarter turn takes π/4 m.
    simulation.run(std::f64::consts::FRAC_PI_4);
    let [body, wheel] = copies("cart", &layout, &simulation)[..] else { panic!("{before:?}") };
    assert!((wheel.position - body.position).abs_diff_eq(DVec3::new(2.5, 0.0, 0.5), 1e-4), "{wheel:?}");
    let turned = before[1].rotation.inverse() * wheel.rotation;
    assert!(turned.angle_between(Quat::from_rotation_y(FRAC_PI_2)) < 0.03, "{turned}");
}

#[test]
fn a_mod_brings_its_figures_and_a_save_keeps_them() {
    let cart = cart();
    let files =
        [("game/cart.gltf", &*cart), ("game/cart.toml", "id = 'tub'\nscale = 3\n[stock]\nmass = 900")];
    let (layout, _) = read_among(&files, "train = [{ vehicles = ['2 x tub', 'tub'] }]").loaded.unwrap();
    let [tub] = &layout.stock[..] else { panic!("{:?}", layout.stock) };
    assert_eq!(
        (tub.figures.mass, tub.figures.length, layout.models.stock["tub"].wheels.len()),
        (900.0, 6.0, 1)
    );
    assert!(
        tide::write(&layout).contains("[[stock]]\nid = \"tub\"\nmodel = \"tub\"\nmass = 900\nlength = 6\n")
    );
}

#[test]
fn a_saved_layout_opens_without_its_models_and_mods_and_still_names_them() {
    let cart = cart();
    let text = "object = [{ model = 'cart.gltf' }, { model = 'dray' }]\ntrain = [{ vehicles = ['dray'] }]";
    let files = [("home/cart.gltf", &*cart), ("home/mods/dray.gltf", &cart)];
    let saved = tide::write(&read_among(&files, text).loaded.unwrap().0);
    let reading = read(&saved);
    assert_eq!(Vec::from_iter(reading.findings.iter().map(|it| it.code)), ["model-skipped"; 3]);
    let (layout, simulation) = reading.loaded.unwrap();
    assert_eq!(copies("placeholder", &layout, &simulation).len(), 2);
    assert_eq!(tide::write(&layout), saved);
}

#[test]
fn a_bad_model_is_skipped_and_a_bad_name_or_setting_is_an_error() {
    let cart = cart();
    let files = [
        ("home/broken.glb", "glTF"),
        ("game/cart.gltf", &*cart),
        ("game/cart.toml", "\nscael = 2"),
        ("game/truck.gltf", &cart),
        ("game/truck.toml", "scale = 1"),
    ];
    for (text, code, saying, opens) in [
        ("object = [{ model = 'gone.glb' }, { model = 'gone.glb' }]", "model-skipped", "no such file", true),
        ("object = [{ model = 'broken.glb' }]", "model-skipped", "cut short", true),
        ("stock = [{ id = 'a', model = 'truck', length = 9 }]", "model-does-not-fit", "is 2 m long", true),
        ("object = [{ model = 'cart' }]", "bad-settings", "cart.toml:2: `scael`", false),
        ("object = [{ model = 'trukc' }]", "unknown-id", "mean `truck`", false),
        ("stock = [{ id = 'a', model = 'trukc' }]", "model-skipped", "mean `truck`", true),
        ("train = [{ vehicles = ['trukc'] }]", "unknown-id", "mean `truck`", false),
    ] {
        let reading = read_among(&files, text);
        let [finding] = &reading.findings[..] else { panic!("{text}: {:#?}", reading.findings) };
        assert_eq!((finding.code, finding.line, reading.loaded.is_some()), (code, Some(3), opens));
        assert!(format!("{} {:?}", finding.message, finding.fix).contains(saying), "{finding:?}");
    }
}

#[test]
fn a_vehicle_whose_path_is_too_long_to_be_saved_as_an_id_is_an_error() {
    let reading = read_among(&[], &format!("train = [{{ vehicles = ['{}.glb'] }}]", "a".repeat(252)));
    assert!(reading.loaded.is_none() && reading.findings[0].line == Some(3), "{:#?}", reading.findings);
}

#[test]
fn maps_with_nothing_to_draw_count_towards_the_most_that_are_compiled() {
    let objects = (0..40).map(|dots| format!("{{ model = '{}bare.vmf' }},", "./".repeat(dots)));
    let text = format!("object = [{}]", String::from_iter(objects));
    let findings = read_among(&[("home/bare.vmf", "world { }")], &text).findings;
    assert_eq!(findings.iter().filter(|finding| finding.message.contains("may have 32 maps")).count(), 8);
}

#[test]
fn a_path_typed_on_windows_may_have_any_letter_case() {
    let reading =
        read_among(&[("home/Models/Cart.gltf", &cart())], "object = [{ model = 'models\\CART.GLTF' }]");
    assert_eq!(reading.findings, []);
}
