//! Controls, setting values, and choosing a variant to show.

use std::sync::Arc;

use tidewater_material::Widget;

use super::{passes::two_passes, *};

const COLOUR: &str = "properties:\n  paint: { value: [1, 1, 1, 1], target: tint, editor: { type: color } }";

/// It compiles only with `USE_TEXTURE`.
fn needs_its_texture() -> String {
    let glsl =
        "#if OTHER\n#endif\n#if USE_TEXTURE\nuniform sampler2D picture;\n#endif\nuniform sampler2D dents;";
    let keys = "properties:\n  picture: { value: black }\n  dents: { value: normal }";
    effect(keys, glsl, "texture(picture, texture(dents, vec2(0.5)).xy)")
}

#[test]
fn a_macro_comes_before_what_it_reveals() {
    let mut document = open_built_in("unlit");
    let rows = |document: &Document| {
        Vec::from_iter(
            document.controls().iter().map(|it| format!("{}{}", it.name, if it.is_shown { "" } else { "?" })),
        )
    };
    let expected = "USE_VERTEX_COLOR USE_TEXTURE mainTexture? tilingOffset? USE_ALPHA_TEST ALPHA_TEST_CHANNEL? \
                    alphaThreshold? mainColor colorScale";
    assert_eq!(rows(&document).join(" "), expected);
    document.set("USE_TEXTURE", numbers([1.0])).unwrap();
    assert_eq!(rows(&document)[2..4], ["mainTexture", "tilingOffset"]);
    assert_eq!(control(&document, "mainTexture").parent.as_deref(), Some("USE_TEXTURE"));
    assert_eq!(
        control(&document, "ALPHA_TEST_CHANNEL").widget,
        Widget::Options(["a", "r", "g", "b"].map(String::from).into())
    );
}

#[test]
fn a_colour_may_be_written_in_many_ways_and_by_its_uniform() {
    for (name, value) in [
        ("paint", numbers([1.0, 0.0, 0.2])),
        ("paint", text("#ff0033")),
        ("tint", text("#F03F")),
        ("paint", text("1, 0, 0.2")),
    ] {
        let mut document = open(&tinted(COLOUR));
        document.set(name, value).unwrap();
        assert_eq!(uniforms(&document), [1.0, 0.0, 0.2, 1.0]);
        assert!(control(&document, "paint").is_changed);
        document.reset(name);
        assert_eq!((uniforms(&document), document.changes()), (vec![1.0; 4], vec![]));
    }
}

#[test]
fn a_refusal_names_the_cause() {
    let mut document = open_built_in("unlit");
    for (name, value, cause) in [
        ("mainColour", numbers([1.0]), "did you mean `mainColor`?"),
        ("tilingOffset", numbers([1.0, 2.0]), "takes 4 numbers, not 2 numbers"),
        ("alphaThreshold", numbers([f64::NAN]), "finite"),
        ("USE_TEXTURE", numbers([2.0]), "true or false"),
        ("ALPHA_TEST_CHANNEL", text("q"), "`a`, `r`, `g` and `b`"),
        ("mainTexture", text("absent.png"), "no image `absent.png`"),
    ] {
        let refusal = document.set(name, value).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(document.changes(), []);
}

#[test]
fn passes_that_disagree_have_a_control_each() {
    let property = |value| format!("properties:\n  red: {{ value: {value}, target: tint.x }}");
    assert!(control(&open(&two_passes(&property(1), &property(1))), "red").is_shown);
    let text = two_passes(&property(1), &property(2));
    let mut document = open(&text);
    let reds = |document: &Document| Vec::from_iter(passes(document).iter().map(|pass| floats(pass)[0]));
    assert_eq!(control(&document, "red@1").value, numbers([2.0]));
    document.set("red", numbers([3.0])).unwrap();
    document.set("red@1", numbers([4.0])).unwrap();
    assert_eq!(reds(&document), [3.0, 4.0]);

    let mut again = open(&text);
    document.changes().into_iter().for_each(|(name, value)| again.set(&name, value).unwrap());
    assert_eq!(reds(&again), [3.0, 4.0]);
    again.reset("red@1");
    assert_eq!(reds(&again), [3.0, 2.0]);
}

#[test]
fn dressing_shows_the_pattern_except_in_normal_maps_and_what_is_set() {
    let mut document = open(&needs_its_texture());
    assert!(document.build().0.techniques.is_empty());
    assert_eq!(document.dress().unwrap(), "Shown with `USE_TEXTURE` on, and a test pattern in `picture`.");
    assert_eq!(
        ["picture", "dents"].map(|name| control(&document, name).value),
        [text("test-pattern"), text("normal")]
    );
    assert_eq!(document.changes(), []);
    document.set("picture", text("white")).unwrap();
    assert_eq!(document.dress().unwrap(), "Shown with `USE_TEXTURE` on.");
    assert_eq!(texel(&document), [255; 4]);
    document.set("USE_TEXTURE", Setting::Switch(false)).unwrap();
    assert_eq!(document.dress(), None);
}

#[test]
fn only_the_switches_that_are_needed_are_turned_on() {
    let mut document = open(&needs_its_texture());
    assert!(document.make_compile().unwrap().starts_with("Turned on `USE_TEXTURE`,"));
    assert_eq!((texel(&document), document.make_compile()), ([0, 0, 0, 255], None));

    let glsl =
        ["A", "B", "C"].map(|name| format!("#if USE_{name}\nconst float {name} = 1.0;\n#endif\n")).concat();
    let said = open(&effect("", &glsl, "vec4(A * C)")).make_compile().unwrap();
    assert!(said.starts_with("Turned on `USE_A` and `USE_C`,"));
}

#[test]
fn a_sprite_takes_a_main_texture() {
    let mut document = open_built_in("sprite");
    document.set("USE_TEXTURE", text("true")).unwrap();
    assert_eq!(
        (control(&document, "cc_spriteTexture").widget, texel(&document)),
        (Widget::Texture, [255; 4])
    );
    document.set("mainTexture", text("black")).unwrap();
    assert_eq!(texel(&document), [0, 0, 0, 255]);
}

#[test]
fn two_materials_share_shaders_and_textures_but_never_values() {
    let mut first = open_built_in("unlit");
    first.dress().unwrap();
    let before = passes(&first).remove(0);
    let mut second = first.clone();
    second.set("mainColor", text("#000")).unwrap();
    let [first, second] = [first, second].map(|document| passes(&document).remove(0));
    let [Program::Shaders { shaders: one, .. }, Program::Shaders { shaders: other, .. }] =
        [&first.program, &second.program]
    else {
        panic!()
    };
    assert!(Arc::ptr_eq(one, other) && Arc::ptr_eq(&first.textures[0].texture, &second.textures[0].texture));
    assert_eq!(floats(&first), floats(&before));
    assert_ne!(floats(&first), floats(&second));
}
