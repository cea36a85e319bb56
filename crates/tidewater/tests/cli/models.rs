//! A model as an input, and `convert`.

use serde_json::json;

use super::*;

/// A red triangle that faces +Z, with corners at (0, 0, 0), (1, 0, 0) and (0, 1, 0), moved 5 along x.
pub(super) const SAIL: &str = r#"{
  "asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_sheen"],
  "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "translation": [5, 0, 0]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.6, 0, 0, 1], "metallicFactor": 0}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]
}"#;

#[test]
fn check_gives_a_models_figures_and_names_what_it_lacks() {
    let folder = Folder::new();
    folder.write("sail.GLTF", SAIL);
    let report = folder.run("check sail.GLTF --json").json(0);
    assert_eq!(report["kind"], "model");
    assert_eq!(report["summary"], json!({ "triangles": 1, "bounds": [[5.0, 0.0, 0.0], [6.0, 1.0, 0.0]] }));
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("KHR_materials_sheen"));
    assert_eq!(folder.pipe(SAIL, "check - --json").json(0)["summary"], report["summary"]);

    folder.write("torn.gltf", SAIL.replace("\"mesh\": 0", "\"mesh\": 1"));
    assert_eq!(folder.run("check torn.gltf --json").json(1)["findings"][1]["code"], "bad-model");
    folder.write("cut.glb", b"glTF\x02\0\0\0");
    folder.run("check cut.glb").refused("cut short");
    folder.run("render torn.gltf -o torn.png").refused("mesh 1");
    folder.run("drive sail.GLTF --seconds 1").refused("needs a layout");
}

#[test]
fn render_frames_a_model_and_takes_a_camera_in_its_axes() {
    let folder = Folder::new();
    folder.write("sail.gltf", SAIL);
    let red_share = |flags: &str| {
        folder
            .run(&format!("render sail.gltf -o sail.png --size 64x64 --quality low --json {flags}"))
            .json(0);
        let picture = folder.picture("sail.png");
        picture.pixels().filter(|pixel| pixel[0] / 2 > pixel[1]).count() as f64 / (64.0 * 64.0)
    };
    assert!((0.12..0.4).contains(&red_share("")));
    // From 1 away through a right angle, the picture is 2 square and the triangle an eighth of it.
    let share = red_share("--eye=5.5,0.5,1 --at=5.5,0.5,0 --fov 90");
    assert!((share - 0.125).abs() < 0.025, "{share}");
}

#[test]
fn convert_writes_a_glb_that_reads_back() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("game")).unwrap();
    folder.write("game/sail.gltf", SAIL);
    folder.write(
        "pond.tide",
        "format = 1
         terrain = { size = 200 }
         track = [{ kind = 'arc', at = [-40, 0, 0], heading = 90, radius = 150, angle = 20 }]
         train = [{ vehicles = ['box-van'] }]
         water = [{ level = -1, depth = 2, outline = [[0, 40], [30, 40], [30, 70], [0, 70]] }]
         object = [{ model = 'sail.gltf', at = [10, 20, 50] }]",
    );
    let written = folder.run("convert pond.tide pond.GLB --game game --json").json(0);
    let summary = &folder.run("check pond.GLB --json").json(0)["summary"];
    assert_eq!(summary["triangles"], written["triangles"]);
    let corner =
        |which: usize| [0, 1, 2].map(|axis| summary["bounds"][which][axis].as_f64().unwrap().round());
    assert_eq!((corner(0)[0], corner(0)[2], corner(1)), (-100.0, -100.0, [100.0, 51.0, 100.0]));

    let other = gltf::Gltf::from_slice(&fs::read(folder.0.path().join("pond.GLB")).unwrap()).unwrap();
    let named = |name: &str| other.nodes().find(|node| node.name() == Some(name)).expect(name);
    assert_eq!(named("sail").transform().decomposed().0, [10.0, 50.0, -20.0]);
    let water = named("water").mesh().unwrap().primitives().next().unwrap().bounding_box();
    assert_eq!([water.min[1], water.max[1]], [-1.0; 2]);
    assert!(named("ground").mesh().is_some() && other.nodes().count() > 10);
}

#[test]
fn a_layout_that_is_saved_in_another_folder_still_finds_its_models() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("work")).unwrap();
    folder.write("work/sail.gltf", SAIL);
    folder.write("work/a.tide", "format = 1\nobject = [{ model = 'sail.gltf' }]");
    for command in ["convert work/a.tide b.tide --json", "drive work/a.tide --seconds 1 -o b.tide --json"] {
        folder.run(command).json(0);
        let saved = fs::read_to_string(folder.0.path().join("b.tide")).unwrap();
        assert!(saved.contains("model = \"work/sail.gltf\""), "{command}");
    }
}

#[test]
fn convert_copies_a_layout_and_refuses_other_kinds() {
    let folder = Folder::new();
    folder.run("convert goods.tide copy.tide --json").json(0);
    let summary = |name: &str| folder.run(&format!("check {name} --json")).json(0)["summary"].clone();
    assert_eq!(summary("copy.tide"), summary("goods.tide"));
    folder.run("convert goods.tide plan.dxf").refused("only .glb, .tide, .svg and .csv");
    folder.run("convert goods.tide view.png").refused("tidewater render");
    folder.run("convert goods.tide gone/goods.glb").refused("folder does not exist");
}
