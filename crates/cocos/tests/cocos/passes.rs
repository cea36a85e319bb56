//! The keys and states of passes, and techniques.

use tidewater_material::{Blend, Compare, Cull, Equation, Factor, Fill, Join, PassState, StencilAction};

use super::*;

fn state(keys: &str) -> PassState {
    passes(&open(&tinted(keys)))[0].state
}

/// An effect whose second pass has the keys `second`.
pub fn two_passes(first: &str, second: &str) -> String {
    let second: String = second.lines().map(|line| format!("      {line}\n")).collect();
    let glsl =
        "uniform Look { vec4 tint; };\n#if DIM\nconst float k = 0.5;\n#else\nconst float k = 1.0;\n#endif";
    effect(first, glsl, "k * tint").replacen(
        "}%",
        &format!("    - vert: vs:vert\n      frag: fs:frag\n{second}}}%"),
        1,
    )
}

#[test]
fn the_defaults_are_cocos_own() {
    let pass = &passes(&open(&tinted("")))[0];
    let state = pass.state;
    assert_eq!(
        (state.cull, state.blend, state.stencil, pass.priority),
        (Cull::Back, Blend::Opaque, None, 128)
    );
    assert_eq!((state.depth_test, state.depth_write, state.depth_compare), (true, true, Compare::Less));
}

#[test]
fn colour_and_alpha_blend_apart() {
    let state = state(
        "blendState:\n  targets:\n  - { blend: true, blendSrc: SRC_ALPHA, blendDst: one, blendEq: rev_sub, blendColorMask: g }",
    );
    let colour = Equation { factors: [Factor::SourceAlpha, Factor::One], join: Join::ReverseSubtract };
    assert_eq!(state.blend, Blend::Equations { colour, alpha: Equation::REPLACE, constant: [0; 4] });
    assert_eq!(state.colour_mask, [false, true, false, false]);
}

#[test]
fn a_stencil_key_without_a_side_sets_both() {
    let keys = "depthStencilState: { stencilTest: true, stencilFunc: equal, stencilPassOpBack: incr_wrap, stencilReadMask: 0xffff }";
    let stencil = state(keys).stencil.unwrap();
    assert_eq!(stencil.faces.map(|face| face.compare), [Compare::Equal; 2]);
    assert_eq!(stencil.faces.map(|face| face.on_pass), [StencilAction::Keep, StencilAction::IncrementWrap]);
    assert_eq!((stencil.reference, stencil.read_mask), (1, 255));
}

#[test]
fn winding_priority_and_primitive() {
    assert_eq!(state("rasterizerState: { isFrontFaceCCW: false }").cull, Cull::Front);
    assert_eq!(state("primitive: line_list").fill, Fill::Edges);
    for (written, priority) in [("max - 1", 254), ("min", 0), ("default+3", 131), ("7", 7)] {
        assert_eq!(passes(&open(&tinted(&format!("priority: {written}"))))[0].priority, priority);
    }
}

#[test]
fn other_phases_are_counted_and_named_but_not_read() {
    let text = two_passes("", "phase: shadow-caster\nproperties: { other: { value: 1 } }");
    let reading = read(&text.replace("fs:frag\n      phase", "absent:frag\n      phase"));
    assert_eq!(codes(&reading.remarks), [("phase-skipped", 8)]);
    assert!(messages(&reading.remarks)[0].contains("`shadow-caster`"));
    assert_eq!(reading.contents.map(|it| (it.passes, it.properties)), Some((2, vec!["other".to_owned()])));
    assert_eq!(passes(&reading.document.unwrap()).len(), 1);
}

#[test]
fn a_switch_drops_its_pass() {
    let mut document = open(&two_passes("", "switch: USE_SECOND"));
    assert_eq!(passes(&document).len(), 1);
    assert!(control(&document, "USE_SECOND").is_shown);
    document.set("USE_SECOND", numbers([1.0])).unwrap();
    assert_eq!(passes(&document).len(), 2);
}

#[test]
fn property_index_takes_values_and_macros_from_another_pass() {
    let effect = two_passes("properties:\n  red: { value: 1, target: tint.x }", "propertyIndex: 0");
    let keys = r#""_defines": [{ "DIM": true }, {}], "_props": [{ "red": 5 }, { "red": 6 }]"#;
    let passes = passes(&clean(Folder::new().material(&effect, keys)));
    assert_eq!(floats(&passes[1])[0], 5.0);
    assert_eq!(passes[0].program, passes[1].program);
}

#[test]
fn embedded_macros_win() {
    let mut document = open(&two_passes("", "embeddedMacros: { DIM: true }"));
    let before = passes(&document);
    assert_ne!(before[0].program, before[1].program);
    document.set("DIM", Setting::Switch(false)).unwrap();
    assert_eq!(passes(&document)[1].program, before[1].program);
    document.set("DIM", Setting::Switch(true)).unwrap();
    assert_eq!(passes(&document)[0].program, before[1].program);
}

#[test]
fn later_techniques_are_fallbacks_and_a_broken_choice_has_none() {
    let more = "  - name: broken\n    passes: [{ vert: 'vs:vert', frag: 'fs:absent' }]\n}%";
    let mut document = open(&tinted("").replacen("}%", more, 1));
    assert_eq!(document.techniques(), ["0", "broken"]);
    let (material, remarks) = document.build();
    assert!(remarks.is_empty());
    assert_eq!(Vec::from_iter(material.techniques.iter().map(|it| it.unsupported.is_some())), [false, true]);
    document.set_technique(1);
    let (material, remarks) = document.build();
    assert!(material.techniques.is_empty() && messages(&remarks)[0].contains("absent"));
    assert_eq!(messages(&document.check()), messages(&remarks));
}
