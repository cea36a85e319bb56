//! Reading `.mtl` files.

use tidewater_material::{Compare, Cull, Equation, Factor, Filter, Wrap};

use super::*;

#[test]
fn a_material_with_nothing_set_has_the_defaults() {
    let reading = Folder::new()
        .material(&tinted("properties:\n  tint: { value: [1, 2, 3, 4] }"), r#""_props": [{ "tint": null }]"#);
    assert_eq!(uniforms(&clean(reading)), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn a_colour_reaches_its_bytes_and_a_misfit_is_named() {
    let keys = "properties:\n  glow: { value: [0, 0, 0, 0] }\n  shift: { value: [7, 8] }";
    let effect =
        effect(keys, "uniform Look { vec4 first; vec4 glow; vec2 shift; };", "first + glow * shift.x");
    let values = r#""_props": [{ "glow": { "__type__": "cc.Color", "r": 255, "g": 51, "b": 0, "a": 102 },
        "shift": { "__type__": "cc.Vec3", "x": 1, "y": 2, "z": 3 } }]"#;
    let reading = Folder::new().material(&effect, values);
    assert_eq!(codes(&reading.remarks), [("value-does-not-fit", 5)]);
    assert!(messages(&reading.remarks)[0].starts_with("`shift` takes 2 numbers"));
    assert_eq!(uniforms(&reading.document.unwrap())[4..10], [1.0, 0.2, 0.0, 0.4, 7.0, 8.0]);
}

#[test]
fn an_array_takes_a_list() {
    let effect = effect("", "uniform Look { vec4 stops[2]; };", "stops[0] + stops[1]");
    let values =
        r#""_props": [{ "stops": [{ "__type__": "cc.Vec4", "x": 1 }, { "__type__": "cc.Vec4", "w": 2 }] }]"#;
    assert_eq!(uniforms(&clean(Folder::new().material(&effect, values))), [1., 0., 0., 0., 0., 0., 0., 2.]);
}

#[test]
fn the_technique_may_be_text_and_states_are_numbers() {
    let keys = r#""_techIdx": "1", "_states": [{ "rasterizerState": { "cullMode": 0 },
        "depthStencilState": { "depthFunc": 4 }, "blendState": { "targets": [{ "blendDst": 8 }] } }]"#;
    let text = mtl(keys).replace("e1", "a3cd009f-0ab0-420d-9278-b9fdab939bbc");
    let document = clean(read_mtl(Source::new("a.mtl", text), None, &[]));
    assert_eq!(document.techniques()[document.technique()], "transparent");
    let state = passes(&document)[0].state;
    assert_eq!((state.cull, state.depth_compare, state.depth_write), (Cull::None, Compare::Greater, false));
    assert_eq!(state.blend.colour(), Equation::sum(Factor::SourceAlpha, Factor::OneMinusSourceColour));
}

#[test]
fn uuids_are_found_anywhere_in_the_project_with_the_images_own_sampler() {
    let folder = Folder::new();
    let effect =
        folder.effect("game/assets/fx/look.EFFECT", &textured("properties:\n  picture: { value: white }"));
    let image = folder.image("game/assets/art/deep/Red.TGA", [200, 10, 20]);
    let meta = r#"{ "uuid": "A1", "subMetas": { "6c48a": { "userData": { "wrapModeS": "clamp-to-edge",
        "wrapModeT": "mirrored-repeat", "minfilter": "linear", "magfilter": "nearest", "mipfilter": "none" } } } }"#;
    folder.write("game/assets/art/deep/Red.TGA.meta", format!("\u{FEFF}{meta}"));
    let path = folder
        .write("game/assets/paints/a.mtl", mtl(r#""_props": [{ "picture": { "__uuid__": "a1@6c48a" } }]"#));
    let document = clean(read_file(&path));
    assert_eq!(texel(&document), [200, 10, 20, 255]);
    let sampler = passes(&document)[0].textures[0].sampler;
    assert_eq!(
        (sampler.wrap, sampler.magnify, sampler.mipmaps),
        ([Wrap::Clamp, Wrap::Mirror], Filter::Nearest, None)
    );
    assert_eq!(document.files(), [path, effect, image]);
}

#[test]
fn a_cubemap_has_its_faces_in_order() {
    let folder = Folder::new();
    let sides = ["right", "left", "top", "bottom", "front", "back"];
    for (red, side) in (0..).zip(sides) {
        folder.image(&format!("{side}.tga"), [red, 0, 0]);
        folder.write(&format!("{side}.tga.meta"), format!(r#"{{ "uuid": "{side}" }}"#));
    }
    let faces = sides.map(|side| format!(r#""{side}": "{side}""#)).join(",");
    folder.write("sky.cubemap.meta", format!(r#"{{ "uuid": "c1", "userData": {{ {faces} }} }}"#));
    let effect = effect("", "uniform samplerCube sky;", "texture(sky, vec3(1.0))");
    let document = clean(folder.material(&effect, r#""_props": [{ "sky": { "__uuid__": "c1" } }]"#));
    let texels = &passes(&document)[0].textures[0].texture.levels[0];
    assert_eq!(Vec::from_iter(texels.iter().map(|texel| texel[0])), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_lost_texture_leaves_the_default() {
    let keys = r#""_props": [{ "picture": { "__uuid__": "a1@6c48a" } }]"#;
    let reading = Folder::new().material(&textured("properties:\n  picture: { value: black }"), keys);
    assert_eq!(codes(&reading.remarks), [("texture-not-found", 4)]);
    assert_eq!(texel(&reading.document.unwrap()), [0, 0, 0, 255]);
}

#[test]
fn an_effect_without_its_meta_is_pointed_out() {
    let folder = Folder::new();
    folder.write("water.effect", tinted(""));
    let other = read_file(&folder.write("pond.mtl", mtl(r#""_props": []"#)));
    assert_eq!(codes(&other.remarks), [("effect-not-found", 3)]);
    assert!(
        other.remarks[0].finding.fix.as_ref().unwrap().contains(r#"{"uuid": "e1"} in `water.effect.meta`"#)
    );
    assert!(other.files.contains(&folder.path("water.effect.meta")));

    let namesake = read_file(&folder.write("water.mtl", mtl(r#""_props": []"#)));
    assert_eq!(codes(&namesake.remarks), [("meta-missing", 3)]);
    assert!(namesake.document.is_some());
}

#[test]
fn migrations_do_not_multiply_a_large_value() {
    let rules =
        String::from_iter((0..9).map(|index| format!("\n    p{index}: {{ formerlySerializedAs: old }}")));
    let (folder, effect) = (Folder::new(), tinted(&format!("migrations:\n  properties:{rules}")));
    let reading = folder.material(&effect, &format!(r#""_props": [{{ "old": "{}" }}]"#, "x".repeat(30_000)));
    assert!(messages(&reading.remarks).iter().any(|message| message.contains("64 KiB")));
    // Two copies fit.
    let saved = &reading.document.unwrap().save(&folder.path("paint.mtl")).unwrap()[0].1;
    assert_eq!(saved.matches(&"x".repeat(30_000)).count(), 3);
}

#[test]
fn migrations_bring_old_values_forward() {
    let effect = tinted(
        "properties:
  a: { target: tint.x }
  b: { target: tint.y }
  c: { target: tint.z }
  d: { target: tint.w }
migrations:
  properties:
    a: { formerlySerializedAs: old.w }
    b: { formerlySerializedAs: old.x }
    c: { formerlySerializedAs: old.x! }
    d: { formerlySerializedAs: old.<CHANNEL|z> }
    old: { removeImmediately: true }",
    );
    let values =
        r#""_props": [{ "old": { "__type__": "cc.Vec4", "x": 1, "y": 2, "z": 3, "w": 4 }, "b": 9, "c": 9 }]"#;
    let folder = Folder::new();
    assert_eq!(uniforms(&clean(folder.material(&effect, values))), [4.0, 9.0, 1.0, 3.0]);
    let document =
        clean(folder.material(&effect, &format!(r#""_defines": [{{ "CHANNEL": "g" }}], {values}"#)));
    assert_eq!(uniforms(&document), [4.0, 9.0, 1.0, 2.0]);
    assert!(!document.save(&folder.path("paint.mtl")).unwrap()[0].1.contains("old"));
}
