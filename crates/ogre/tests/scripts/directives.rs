//! What each directive does to a pass.

use glam::{Vec2, vec2};
use tidewater_material::{
    Blend, Combine, Compare, Coordinates, Cull, Equation, Factor, Fill, Filter, Join, Operand, Operation,
    PassState, Sampler, TextureState, Wrap,
};

use super::*;

fn pass(text: &str) -> Pass {
    passes(&clean(&in_pass(&text.replace(';', "\n")))).remove(0)
}

fn unit(text: &str) -> TextureState {
    pass(&format!("texture_unit {{ {text} }}")).textures.remove(0)
}

#[test]
fn states_are_set() {
    let own = pass(
        "separate_scene_blend one one_minus_src_alpha zero one; separate_scene_blend_op reverse_subtract max
         depth_check false; depth_write off; depth_func greater; depth_bias 0.5 -2; cull_hardware anticlockwise
         polygon_mode wireframe; colour_write on off on off",
    );
    let colour =
        Equation { factors: [Factor::One, Factor::OneMinusSourceAlpha], join: Join::ReverseSubtract };
    let expected = PassState {
        blend: Blend::by(colour, Equation { join: Join::Max, ..Equation::KEEP }),
        cull: Cull::Front,
        depth_test: false,
        depth_write: false,
        depth_compare: Compare::Greater,
        depth_bias: [1, -32],
        stencil: None,
        colour_mask: [true, false, true, false],
        fill: Fill::Edges,
    };
    assert_eq!(own.state, expected);
    assert_eq!(
        pass("separate_scene_blend add modulate").state.blend,
        Blend::by(Equation::ADD, Equation::MULTIPLY)
    );
    assert_eq!(pass("scene_blend one zero; iteration once").state, PassState::default());
}

#[test]
fn colours_are_set() {
    let own = pass(
        "ambient vertexcolour; specular 1 0 0 20; shading flat; alpha_rejection greater 51; fog_override true",
    );
    let expected = Colouring {
        ambient: Paint::Vertices,
        specular: Paint::Fixed([1.0, 0.0, 0.0, 1.0]),
        shininess: 20.0,
        is_faceted: true,
        alpha_test: Some((Compare::Greater, 0.2)),
        is_fogged: false,
        ..Colouring::default()
    };
    assert_eq!(colouring(&own), expected);
    assert_eq!(colouring(&pass("specular 1 1 1 0.5 30")).shininess, 30.0);
    assert_eq!(colouring(&pass("specular vertexcolour 8")).shininess, 8.0);
}

#[test]
fn manual_values_come_in_the_order_of_their_words() {
    let stage = unit("colour_op_ex blend_manual src_manual src_manual 0.25 1 0 0 0 0 1; alpha_op_ex add src_current src_manual 0.5").stage;
    let sources = [[1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]].map(Operand::Manual);
    assert_eq!(
        stage.colour,
        Combine { operation: Operation::BlendByAlpha(Operand::Manual([0.25; 4])), sources }
    );
    assert_eq!(stage.alpha.sources, [Operand::Current, Operand::Manual([0.5; 4])]);
    let decal = unit("colour_op alpha_blend; colour_op_multipass_fallback one one").stage;
    assert_eq!(decal.colour.operation, Operation::BlendByAlpha(Operand::Texture));
    assert_eq!(
        (decal.colour.sources, decal.alpha),
        ([Operand::Texture, Operand::Current], Combine::default())
    );
}

#[test]
fn coordinates_move_as_in_ogre() {
    const MATRIX: &str = "transform 2 1 0 0.25  0 3 0 0.5  0 0 1 0  0 0 0 1";
    for (text, expected) in [
        ("scale 0.5 2", vec2(1.5, 0.75)),
        ("scroll 0.25 0; rotate 90", vec2(0.0, 1.25)),
        ("scroll 0.5 0.5; scroll_anim 0.25 0", vec2(1.75, 1.5)),
        ("rotate_anim 0.25", vec2(1.0, 0.0)),
        ("wave_xform scroll_y sine 1 0.25 0 2", vec2(1.0, 4.0)),
        ("wave_xform scale_x square 1 1 0 1; wave_xform scale_x sine 0 0 0 0", vec2(1.0, 1.0)),
        (MATRIX, vec2(3.25, 3.5)),
        (&format!("{MATRIX}; scroll 1 0"), vec2(2.0, 1.0)),
    ] {
        let moved = unit(text).stage.motion.at(1.0).transform_point2(Vec2::ONE);
        assert!(moved.distance(expected) < 1e-5, "{text}: {moved}");
    }
}

#[test]
fn samplers_are_set_in_a_unit_or_by_name() {
    let (linear, nearest) = (Filter::Linear, Filter::Nearest);
    let usual = Sampler {
        wrap: [Wrap::Repeat; 2],
        minify: linear,
        magnify: linear,
        mipmaps: Some(nearest),
        anisotropy: 1,
    };
    assert_eq!(unit("").sampler, usual);
    assert_eq!(
        unit("filtering none").sampler,
        Sampler { minify: nearest, magnify: nearest, mipmaps: None, ..usual }
    );
    assert_eq!(unit("filtering linear point point").sampler, Sampler { magnify: nearest, ..usual });
    assert_eq!(unit("texture a.png 2d 0").sampler.mipmaps, None);
    let edges = unit("tex_address_mode mirror border; tex_border_colour 1 0 0.2").sampler.wrap;
    assert_eq!(edges, [Wrap::Mirror, Wrap::Border([255, 0, 51, 255])]);
    let sampler = "sampler Fine { filtering anisotropic\nmax_anisotropy 8 }";
    let document = clean(&format!("{sampler}\n{}", in_pass("texture_unit { sampler_ref Fine }")));
    assert_eq!(passes(&document)[0].textures[0].sampler, Sampler::smooth(Wrap::Repeat));
    assert_eq!(codes(&read(&in_pass("texture_unit { sampler_ref Fine }")).remarks), [("missing-sampler", 1)]);
}

#[test]
fn a_cubemap_and_its_coordinates_always_go_together() {
    for (text, coordinates, faces) in [
        ("texture a.png; env_map spherical", Coordinates::Sphere, 1),
        ("texture a.png; env_map cubic_reflection", Coordinates::Reflection, 6),
        ("env_map cubic_normal", Coordinates::Normal, 6),
        ("texture a.png cubic", Coordinates::Normal, 6),
        ("cubic_texture a.png combinedUVW; env_map planar", Coordinates::Reflection, 6),
    ] {
        let unit = unit(text);
        assert_eq!((unit.stage.coordinates, unit.texture.faces), (coordinates, faces), "{text}");
    }
}
