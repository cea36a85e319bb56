//! Macros and uniforms, as an inspector and a material see them.

use tidewater_glsl::{Kind, MacroKind};

use crate::{PLAIN_VERTEX, compile, pair, underlined};

const SWITCHED: &str = "
    #include <builtin/internal/alpha-test>
    #define OWN 1
    #pragma define-meta LAYERS range([2, 5]) default(4)
    #pragma define SCALE(x) x * 2.0
    #if USE_MAP && OWN && !CC_USE_HDR && __VERSION__ > 100 && !defined(NEVER)
      uniform sampler2D map;
      #pragma define CHANNEL options([a, r]) editor({ tooltip: 'See http://x (really)' })
      #if USE_TINT
        uniform Tint { vec4 tint; float gain; };
      #endif
    #elif LEVEL > 1
      uniform Level { ivec2 level; };
    #endif
    vec4 frag() {
      vec4 colour = vec4(SCALE(float(LAYERS)));
      #if USE_MAP
        colour *= texture(map, vec2(0)).CHANNEL;
      #endif
      #ifndef USE_TINT
        a switch is always defined
      #endif
      return colour;
    }";

#[test]
fn lists_macros_with_their_kinds_and_what_reveals_them() {
    let pair = pair(PLAIN_VERTEX, SWITCHED).unwrap();
    let found: Vec<_> = pair
        .macros()
        .iter()
        .map(|it| (&*it.name, it.kind.clone(), &*it.default, it.needs.join(" "), it.is_users))
        .collect();
    let options = MacroKind::Options(vec!["a".into(), "r".into()]);
    assert_eq!(
        found,
        [
            ("USE_ALPHA_TEST", MacroKind::Switch, "0", String::new(), false),
            ("LAYERS", MacroKind::Range([2, 5]), "4", String::new(), true),
            ("USE_MAP", MacroKind::Switch, "0", String::new(), true),
            ("CHANNEL", options, "a", "USE_MAP".into(), true),
            ("USE_TINT", MacroKind::Switch, "0", "USE_MAP".into(), true),
            ("LEVEL", MacroKind::Range([0, 3]), "0", String::new(), true),
        ]
    );
    assert_eq!(pair.macros()[3].editor.as_deref(), Some("{ tooltip: 'See http://x (really)' }"));
}

#[test]
fn lists_uniforms_under_any_setting_but_binds_those_of_the_variant() {
    let pair = pair(PLAIN_VERTEX, SWITCHED).unwrap();
    let found: Vec<_> = pair.declared().iter().map(|it| (&*it.name, it.kind, it.needs.join(" "))).collect();
    assert_eq!(
        found,
        [
            ("alphaThreshold", Kind::Float(1), "USE_ALPHA_TEST".into()),
            ("map", Kind::Texture, "USE_MAP".into()),
            ("tint", Kind::Float(4), "USE_MAP USE_TINT".into()),
            ("gain", Kind::Float(1), "USE_MAP USE_TINT".into()),
            ("level", Kind::Int(2), String::new()),
        ]
    );
    let off = pair.compile(&Default::default()).unwrap();
    assert_eq!((off.size, off.uniforms.len(), off.textures.len()), (16, 0, 0));
    let on = pair.compile(&[("USE_MAP".into(), "1".into()), ("CHANNEL".into(), "r".into())].into()).unwrap();
    assert_eq!(on.textures[0].name, "map");
}

#[test]
fn a_material_may_set_the_engines_switches() {
    let fragment =
        "\n#if CC_RECEIVE_SHADOW && !CC_FORWARD_ADD\nuniform U { vec4 a; };\n#endif\nvoid main() {}";
    let pair = pair(PLAIN_VERTEX, fragment).unwrap();
    let count =
        |name: &str, value: &str| pair.compile(&[(name.into(), value.into())].into()).unwrap().uniforms.len();
    assert_eq!(
        [count("OTHER", "1"), count("CC_RECEIVE_SHADOW", "0"), count("CC_FORWARD_ADD", "1")],
        [1, 0, 0]
    );
    assert!(pair.macros().is_empty());
}

#[test]
fn blocks_of_both_stages_share_one_std140_buffer() {
    let compiled = compile(
        "uniform A { vec4 both; float gain; }; vec4 vert() { return both * gain; }",
        "uniform A { vec4 both; float gain; };
         uniform B { vec2 pair; vec3 three; float list[3]; mat3 turn; bool flags[2]; };
         uniform int loose;
         vec4 frag() { return vec4(turn * three, list[loose]) + pair.x + float(flags[1]); }",
    );
    let found: Vec<_> =
        compiled.uniforms.iter().map(|it| (&*it.name, it.kind, it.offset, it.count, it.stride)).collect();
    assert_eq!(
        found,
        [
            ("both", Kind::Float(4), 0, 1, 16),
            ("three", Kind::Float(3), 16, 1, 12),
            ("list", Kind::Float(1), 32, 3, 16),
            ("turn", Kind::Mat4, 80, 1, 64),
            ("flags", Kind::Bool(1), 144, 2, 16),
            ("pair", Kind::Float(2), 176, 1, 8),
            ("gain", Kind::Float(1), 184, 1, 4),
            ("loose", Kind::Int(1), 188, 1, 4),
        ]
    );
    assert_eq!(compiled.size, 192);
    assert_eq!(compiled.remarks.iter().map(underlined).collect::<Vec<_>>(), ["three", "loose"]);
}

#[test]
fn a_scalar_fills_the_gap_after_three_components() {
    let compiled =
        compile(PLAIN_VERTEX, "uniform U { vec3 a; float b; }; vec4 frag() { return vec4(a, b); }");
    assert_eq!((compiled.uniforms[1].offset, compiled.size), (12, 16));
}

#[test]
fn an_attribute_declared_in_both_branches_is_bound_in_both() {
    let vertex =
        "\n#if WIDE\nin vec4 a_color;\n#else\nin vec3 a_color;\n#endif\nvec4 vert() { return a_color.rgbr; }";
    let pair = pair(vertex, crate::PLAIN_FRAGMENT).unwrap();
    for is_on in [false, true] {
        let compiled = crate::effect::with_all(&pair, is_on).unwrap();
        assert!(compiled.remarks.is_empty() && compiled.shaders.wgsl.contains("= own_vertex_colour;"));
    }
}
