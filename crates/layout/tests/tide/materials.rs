//! The materials that a layout names: in its file, through edits, and on its stage.

use tidewater_layout::{
    MaterialEntry,
    edit::{Document, Item, materials::Wearer},
    stage::Stage,
    tide,
};
use tidewater_material::Setting;
use tidewater_rail::{TrainId, VehicleId};

use crate::{load, read};

const PAINTED: &str = r#"format = 1
track = [{ id = "main", length = 200 }]
train = [{ vehicles = ["3 x box-van", "Coach in green @ Rust.mtl"] }]
water = [{ outline = [[0, 0], [40, 0], [0, 30]], material = "pond" }, { level = -3 }]
group = [{ model = "oak", places = [[50, 50, 90, 1.5]] }]

[[material]]
id = "pond"
file = "ripple.effect"
technique = "add"
set = { "扩散速度" = 2.5, USE_TEXTURE = true, mainTexture = "tiles.png", "pass2.diffuse" = [1, 0, 0] }
"#;

#[test]
fn values_in_any_script_survive_a_save() {
    let (layout, _) = load(PAINTED);
    assert_eq!(layout.material("pond").settings[0], ("扩散速度".to_owned(), Setting::Numbers(vec![2.5])));
    assert_eq!(Vec::from_iter(layout.materials_in_use()), ["Rust.mtl", "pond"]);
    assert_eq!(load(&tide::write(&layout)).0, layout);
    for (wrong, code) in [("set.x = [1, 'a']", "wrong-type"), ("id = 'pond'", "duplicate-id")] {
        let findings = read(&format!("{PAINTED}[[material]]\nfile = 'a.effect'\n{wrong}")).findings;
        assert!(findings.iter().any(|finding| finding.code == code), "{findings:?}");
    }
}

#[test]
fn paths_follow_a_layout_to_another_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("below")).unwrap();
    for name in ["ripple.effect", "tiles.png", "Rust.mtl"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    let (mut layout, _) = load(PAINTED);
    layout.rehome(folder.path(), &folder.path().join("below"));
    let text = tide::write(&layout);
    for moved in ["\"../ripple.effect\"", "\"../tiles.png\"", "@ ../Rust.mtl\"", "material = \"pond\""] {
        assert!(text.contains(moved), "{moved} is not in\n{text}");
    }
}

#[test]
fn one_wagon_or_one_tree_takes_a_material_and_gives_it_up() {
    let (layout, simulation) = load(PAINTED);
    let mut document = Document::new(layout.clone(), simulation.track().clone());
    let wagon = Wearer::Vehicle(VehicleId { train: TrainId(0), index: 1 });
    document.perform("", wagon.put_new(document.layout(), MaterialEntry::of("effects/pond.effect"))).unwrap();
    assert!(tide::write(document.layout()).contains(r#"["box-van", "box-van @ pond-2", "box-van", "#));
    document.perform("", wagon.put(document.layout(), None)).unwrap();
    assert_eq!(*document.layout(), layout);

    document.perform("", Wearer::Item(Item::Copy(0, 0)).put(document.layout(), Some("pond"))).unwrap();
    let (groups, tree) = (&document.layout().groups, &document.layout().objects[0]);
    assert_eq!(
        (groups.len(), tree.place(), tree.material.as_deref()),
        (0, layout.groups[0].places[0], Some("pond"))
    );
}

#[test]
fn water_with_a_material_is_a_fine_mesh_of_the_same_area() {
    let (layout, simulation) = load(PAINTED);
    let mut stage = Stage::new(&layout, &simulation).unwrap();
    stage.update(&simulation, 1.0, &stage.views()[0].1.clone());
    let scene = stage.scene();
    assert_eq!(Vec::from_iter(scene.waters.iter().map(|water| water.level)), [-3.0]);
    let mut parts = scene.movers.iter().flat_map(|mover| &scene.models()[mover.model.index()].parts);
    let mesh = &parts.find(|part| part.material.name == "pond").unwrap().mesh;
    let areas = Vec::from_iter(mesh.indices.chunks(3).map(|corners| {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[corners[corner] as usize].position);
        (b - a).cross(c - a).z / 2.0
    }));
    assert!(
        areas.iter().all(|area| (0.0..0.2).contains(area)) && (areas.iter().sum::<f32>() - 600.0).abs() < 0.5
    );
}
