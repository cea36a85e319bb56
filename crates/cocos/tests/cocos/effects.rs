//! An effect's YAML, properties and chunks.

use tidewater_material::{Filter, Widget, Wrap};

use super::*;

#[test]
fn properties_fill_parts_of_a_uniform_and_the_rest_is_zero() {
    let keys =
        "properties:\n  速さ: { value: 2, target: tint.x }\n  pair: { value: [3, 4], target: tint.ba }";
    assert_eq!(uniforms(&open(&tinted(keys))), [2.0, 0.0, 3.0, 4.0]);
}

#[test]
fn only_a_value_that_is_set_is_squared() {
    let mut document = open(&tinted("properties:\n  tint: { value: [0.25, 0.25, 0.25, 0.5], linear: true }"));
    assert_eq!(uniforms(&document), [0.25, 0.25, 0.25, 0.5]);
    assert_eq!(control(&document, "tint").value, numbers([0.5; 4]));
    document.set("tint", numbers([0.25, 0.5, 1.0, 0.5])).unwrap();
    assert_eq!(uniforms(&document), [0.0625, 0.25, 1.0, 0.5]);
}

#[test]
fn an_unset_matrix_is_the_identity_and_integers_are_not_floats() {
    let glsl = "uniform Look { mat4 turn; int count; bool lit; };";
    let keys = "properties:\n  count: { value: -3 }\n  lit: { value: true }";
    let pass = &passes(&open(&effect(keys, glsl, "lit ? turn[count] : vec4(0.0)")))[0];
    assert_eq!(floats(pass)[..16], [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.]);
    assert_eq!(words(pass)[16..18], [[253, 255, 255, 255], [1, 0, 0, 0]]);
}

#[test]
fn named_textures_have_cocos_colours() {
    for (name, colour) in [
        ("white", [255, 255, 255, 255]),
        ("black", [0, 0, 0, 255]),
        ("grey", [119, 119, 119, 255]),
        ("normal", [127, 127, 255, 255]),
        ("empty", [0, 0, 0, 0]),
    ] {
        assert_eq!(texel(&open(&textured(&format!("properties:\n  picture: {{ value: {name} }}")))), colour);
    }
    let checker = &passes(&open(&textured("")))[0].textures[0].texture;
    assert_eq!([0, 15].map(|texel| checker.levels[0][texel][0]), [221, 85]);
}

#[test]
fn a_cube_sampler_always_has_six_faces() {
    let keys = "properties:\n  sky: { value: black-cube }";
    let mut document = open(&effect(keys, "uniform samplerCube sky;", "texture(sky, vec3(1.0))"));
    assert_eq!(passes(&document)[0].textures[0].texture.faces, 6);
    document.dress().unwrap();
    assert_eq!(passes(&document)[0].textures[0].texture.faces, 6);
}

#[test]
fn a_property_gives_its_sampler() {
    let keys =
        "properties:\n  picture: { sampler: { magFilter: point, mipFilter: Linear, addressV: clamp } }";
    let sampler = passes(&open(&textured(keys)))[0].textures[0].sampler;
    assert_eq!(sampler.wrap, [Wrap::Repeat, Wrap::Clamp]);
    assert_eq!(
        (sampler.minify, sampler.magnify, sampler.mipmaps),
        (Filter::Linear, Filter::Nearest, Some(Filter::Linear))
    );
}

#[test]
fn metadata_anchors_and_merge_keys_give_defaults() {
    let keys = "properties:
  __metadata__: { editor: { range:[0, 4, 0.5], tooltip: shared } }
  a: &one { value: 1, target: tint.x }
  b: { <<: *one, target: tint.y, editor: { tooltip: own, displayName: Bee } }
  c: &one { value: 3, target: tint.z } # The name is used again.
  d: { target: tint.w, <<: [*one] }";
    let reading = read(&tinted(keys));
    assert_eq!(reading.contents.clone().unwrap().properties, ["a", "b", "c", "d"]);
    let document = clean(reading);
    assert_eq!(uniforms(&document), [1.0, 1.0, 3.0, 3.0]);
    let b = control(&document, "b");
    assert_eq!((b.label.as_str(), b.tooltip.as_deref()), ("Bee", Some("own")));
    assert_eq!(b.widget, Widget::Numbers { range: Some([0.0, 4.0]), step: Some(0.5) });
}

#[test]
fn a_file_from_any_editor_reads_like_a_clean_one() {
    let plain = tinted("properties:\n  tint: { value: [1, 2, 3, 4] }");
    for other in [
        plain.replace('\n', "\r\n"),
        plain.replace("  ", "\t"),
        plain.replace("  ", "\u{A0}\u{A0}"),
        plain.replace("}%", "%}"),
        format!("\u{FEFF}// CCEffect %{{ }}%\n{plain}/* CCProgram fs %{{ }}% */"),
    ] {
        assert_eq!(uniforms(&open(&other)), [1.0, 2.0, 3.0, 4.0]);
    }
}

#[test]
fn chunks_are_found_beside_the_includer_in_assets_and_in_games() {
    let folder = Folder::new();
    let chunks = [
        ("game/assets/fx/Parts/One.CHUNK", "#include \"../../two.chunk\"\nconst float one = 1.0;"),
        ("game/assets/two.chunk", "const float two = 2.0;"),
        ("game/assets/chunks/three.chunk", "const float three = 3.0;"),
        ("game/assets/deep/down/four.chunk", "const float four = 4.0;"),
        ("other/five.chunk", "const float five = 5.0;"),
    ]
    .map(|(name, text)| folder.write(name, text));
    let glsl =
        ["parts\\one", "two", "three", "four", "five"].map(|name| format!("#include <{name}>\n")).concat();
    let path =
        folder.write("game/assets/fx/a.effect", effect("", &glsl, "vec4(one, two, three, four + five)"));

    let lacking = read_file(&path);
    assert!(lacking.document.is_none() && messages(&lacking.remarks)[0].contains("five"));
    assert!(lacking.files.contains(&folder.path("game/assets/fx/five.chunk")));

    let reading = read_effect(Source::read(&path).unwrap(), Some(&path), &[folder.path("other")]);
    let watched = Vec::from_iter(reading.files.iter().map(|file| file.canonicalize().unwrap()));
    assert!(chunks.iter().all(|chunk| watched.contains(&chunk.canonicalize().unwrap())));
    assert_eq!(passes(&clean(reading)).len(), 1);
}

#[test]
fn what_both_branches_declare_is_there_in_both() {
    let both = "#if FANCY\nin vec4 a_color;\n#else\nin vec4 a_color;\n#endif\nin vec3 a_position;";
    let glsl = "#if FANCY\nuniform sampler2D picture;\n#else\nuniform sampler2D picture;\n#endif";
    let text = effect("properties:\n  picture: { value: black }", glsl, "texture(picture, vec2(0.5))");
    let text = text.replace("in vec3 a_position;", both).replace("a_position, 1.0", "a_position, a_color.a");
    let mut document = open(&text);
    for is_on in [false, true] {
        document.set("FANCY", Setting::Switch(is_on)).unwrap();
        assert!(control(&document, "picture").is_shown);
        assert_eq!(texel(&document), [0, 0, 0, 255]);
        let Program::Shaders { shaders, .. } = &passes(&document)[0].program else { panic!() };
        assert!(shaders.wgsl.contains(".colour"));
    }
}
