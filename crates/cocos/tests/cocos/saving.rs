//! Writing `.mtl` files.

use serde_json::{Value, json};

use super::*;

/// Writes the files, and gives their names and the material.
fn save(document: &Document, path: &Path) -> (Vec<String>, Value) {
    let files = document.save(path).unwrap();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    files.iter().for_each(|(path, text)| fs::write(path, text).unwrap());
    let names = files.iter().map(|(path, _)| path.file_name().unwrap().to_string_lossy().into_owned());
    (names.collect(), serde_json::from_str(&files[0].1).unwrap())
}

fn uuid(path: PathBuf) -> String {
    let meta: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    meta["uuid"].as_str().unwrap().to_owned()
}

#[test]
fn a_bare_effect_becomes_a_material_with_metas() {
    let folder = Folder::new();
    let mut document = clean(read_file(&folder.write("water.effect", tidewater_cocos::built_in()[0].text)));
    document.dress();
    document.set_technique(2);
    document.set("mainColor", numbers([1.0, 0.2, 0.0, 0.4])).unwrap();
    document.set("colorScale", numbers([1.0, 2.5, 3.0])).unwrap();
    let path = folder.path("pond.mtl");
    let (names, saved) = save(&document, &path);
    assert_eq!(names, ["pond.mtl", "water.effect.meta", "pond.mtl.meta"]);
    let effect = uuid(folder.path("water.effect.meta"));
    assert_eq!(Vec::from_iter(effect.split('-').map(str::len)), [8, 4, 4, 4, 12]);
    assert_eq!([&saved["_effectAsset"]["__uuid__"], &saved["_techIdx"]], [&json!(effect), &json!(2)]);
    assert_eq!(saved["_defines"], json!([{ "USE_TEXTURE": true }]));
    let colour = json!({ "__type__": "cc.Color", "r": 255, "g": 51, "b": 0, "a": 102 });
    let scale = json!({ "__type__": "cc.Vec3", "x": 1, "y": 2.5, "z": 3 });
    assert_eq!(saved["_props"], json!([{ "mainColor": colour, "colorScale": scale }]));

    document.set("mainTexture", text(folder.image("red.tga", [200, 0, 0]))).unwrap();
    let (names, saved) = save(&document, &path);
    assert_eq!(names, ["pond.mtl", "red.tga.meta"]);
    assert_eq!(saved["_props"][0]["mainTexture"]["__uuid__"], uuid(folder.path("red.tga.meta")) + "@6c48a");
    let again = clean(read_file(&path));
    assert_eq!(
        (uniforms(&again), texel(&again), again.technique()),
        (uniforms(&document), [200, 0, 0, 255], 2)
    );
}

#[test]
fn order_unknown_keys_and_lost_textures_are_kept() {
    let folder = Folder::new();
    let keys = r#""zebra": [1.5], "_techIdx": "0", "_props": [{ "z": 1, "level": 2, "picture": { "__uuid__": "lost" } }], "_defines": [{ "GONE": true }]"#;
    let effect = effect(
        "",
        "uniform sampler2D picture;\nuniform Look { float level; };",
        "texture(picture, vec2(level))",
    );
    let mut document = folder.material(&effect, keys).document.unwrap();
    document.set("level", numbers([0.25])).unwrap();
    let expected: Value = serde_json::from_str(&mtl(&keys.replace(": 2", ": 0.25"))).unwrap();
    assert_eq!(save(&document, &folder.path("paint.mtl")).1.to_string(), expected.to_string());
}

#[test]
fn what_was_set_wins_over_an_older_name_for_its_uniform() {
    let folder = Folder::new();
    let effect = tinted(
        "properties:\n  new: { target: tint.x }\n  old: { target: tint.x, editor: { visible: false } }",
    );
    let mut document = clean(folder.material(&effect, r#""_props": [{ "new": 1, "old": 2 }]"#));
    assert_eq!(control(&document, "new").value, numbers([2.0]));
    document.set("new", numbers([3.0])).unwrap();
    save(&document, &folder.path("paint.mtl"));
    assert_eq!(uniforms(&clean(read_file(&folder.path("paint.mtl"))))[0], 3.0);
}

#[test]
fn files_outside_the_materials_folder_are_found_again() {
    let folder = Folder::new();
    let mut document = clean(read_file(&folder.write("shaders/look.effect", textured(""))));
    document.set("picture", text(folder.image("downloads/red.tga", [200, 0, 0]))).unwrap();
    for name in ["paints/a.mtl", "far/away/b.mtl"] {
        save(&document, &folder.path(name));
        document = clean(read_file(&folder.path(name)));
        assert_eq!(texel(&document), [200, 0, 0, 255]);
    }
    document.set("picture", text("")).unwrap();
    assert_eq!(save(&document, &folder.path("far/away/b.mtl")).1["_props"], json!([{}]));
}

#[test]
fn a_built_in_effect_is_named_or_copied() {
    let folder = Folder::new();
    let (names, saved) = save(&open_built_in("sprite"), &folder.path("a.mtl"));
    assert_eq!(names, ["a.mtl", "a.mtl.meta"]);
    assert_eq!(saved["_effectAsset"]["__uuid__"], "60f7195c-ec2a-45eb-ba94-8955f60e81d0");
    let (names, _) = save(&open_built_in("ripple"), &folder.path("b.mtl"));
    assert_eq!(names, ["b.mtl", "b.effect", "b.effect.meta", "b.mtl.meta"]);
    assert!(open_built_in("toon").save(&folder.path("b.mtl")).unwrap_err().contains("b.effect"));
}
