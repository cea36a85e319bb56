//! `contend`, which is our side of the comparisons in `benches/peers`.

use serde_json::{Value, json};

use super::Folder;

fn answers(folder: &Folder, requests: &[Value]) -> Vec<Value> {
    let outcome = folder.pipe(&String::from_iter(requests.iter().map(|it| format!("{it}\n"))), "contend");
    assert_eq!(outcome.status, 0, "{outcome:?}");
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_train_for_rapier_gains_the_pulls_momentum_and_keeps_within_its_slack() {
    let haul = json!({ "couple": {
        "wagons": 10, "wagon_kg": 40_000, "wagon_metres": 10, "slack_metres": 0.0625,
        "pull_newtons": 300_000, "step_seconds": 0.01,
    }});
    let stepped = &answers(&Folder::new(), &[haul, json!({ "step": 400 })])[1];
    assert!((number(&stepped["speed"]) - 300e3 * 4.0 / 400e3).abs() < 1e-6, "{stepped}");
    assert!(number(&stepped["error_mm"]) < 1e-3, "{stepped}");
}

#[test]
fn the_export_for_bevy_has_the_flight_and_every_mesh_and_texel_that_it_names() {
    let folder = Folder::new();
    let line = "track = [{ id = 'line', at = [-50, 0, 0], heading = 90, length = 100 }]";
    let train = "train = [{ on = 'line', offset = 50, speed = 10, vehicles = ['open-wagon-empty'] }]";
    let camera = "camera = [{ id = 'side', eye = [0, -30, 50], at = [0, 0, 0] }]";
    folder.write("line.tide", format!("format = 1\n{line}\n{train}\n{camera}\n[terrain]\nsize = 200"));
    let work = json!({ "open": {
        "layout": "line.tide", "size": [64, 36], "most_legs": 4, "frames_in_a_leg": 2, "level": null, "folder": ".",
    }});
    assert_eq!(answers(&folder, &[work, json!("export")])[0]["legs"], json!(["side"]));

    let script: Value = serde_json::from_str(&folder.read("script.json")).unwrap();
    let [first, second] = [0, 1].map(|frame| &script["legs"][0]["frames"][frame]);
    assert_eq!(first["eye"], json!([0.0, 50.0, 30.0]));
    // In 0.03 s the wagon goes east at 10 m/s, and the camera north at that and a tenth of its height.
    let [from, to] = [first, second].map(|frame| number(&frame["movers"][0]["position"][0]));
    assert!(
        (to - from - 0.3).abs() < 0.01 && (number(&second["eye"][2]) - 29.55).abs() < 0.01,
        "{from} to {to}"
    );
    let light = &script["legs"][0]["daylight"];
    assert!(number(&light["ambient"][2]) > number(&light["ambient"][0]), "the sky is blue: {light}");
    assert!(number(&light["sunlight"][0]) > 5.0 * number(&light["ambient"][0]), "{light}");

    let list = |value: &Value| value.as_array().unwrap().clone();
    // As it is built here, the crate would refuse attributes of a file's own.
    let glb = std::fs::read(folder.0.path().join("meshes.glb")).unwrap();
    let glb = gltf::Gltf::from_slice_without_validation(&glb).unwrap();
    assert!(!list(&script["models"]).is_empty() && !list(&script["textures"]).is_empty());
    for part in list(&script["models"]).iter().flat_map(|model| list(&model["parts"])) {
        let mesh = glb.meshes().nth(number(&part["mesh"]) as usize).unwrap();
        assert_eq!(
            json!(mesh.primitives().next().unwrap().indices().unwrap().count() / 3),
            part["triangles"]
        );
    }
    for texture in list(&script["textures"]) {
        let side = |axis: usize, level: u32| (number(&texture["size"][axis]) as u64 >> level).max(1);
        let texels: u64 = (0..number(&texture["levels"]) as u32).map(|it| side(0, it) * side(1, it)).sum();
        let file = folder.0.path().join(texture["file"].as_str().unwrap());
        assert_eq!(file.metadata().unwrap().len(), 4 * texels * number(&texture["faces"]) as u64);
    }
}

#[test]
fn a_request_that_makes_no_sense_is_refused() {
    for (line, complaint) in [("hello", "./dev bench peers"), (r#"{"draw": 1}"#, "`open`")] {
        Folder::new().pipe(line, "contend").refused(complaint);
    }
}
