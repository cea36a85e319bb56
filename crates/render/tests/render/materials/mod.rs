//! Users' materials: texture stages and their splitting on a swatch, and both kinds of pass in a scene.

mod scene;
mod splitting;

use std::sync::Arc;

use tidewater_material::{
    Blend, Colouring, Equation, Material, Pass, PassState, Program, Sampler, Shaders, Technique, Texture,
    TextureState, Wrap,
};

fn material(passes: Vec<Pass>) -> Material {
    Material::new("own", vec![Technique::new("only", passes)])
}

fn unlit(textures: Vec<TextureState>) -> Pass {
    Pass { textures, ..Pass::new(Program::Stages(Colouring { is_lit: false, ..Colouring::default() })) }
}

fn unit(texel: [u8; 4]) -> TextureState {
    TextureState::new(Arc::new(Texture::from_bytes(1, 1, vec![texel])), Sampler::smooth(Wrap::Repeat))
}

fn plain(texel: [u8; 4]) -> Pass {
    unlit(vec![unit(texel)])
}

fn blended(pass: Pass, equation: Equation) -> Pass {
    Pass {
        state: PassState { blend: Blend::by(equation, equation), depth_write: false, ..pass.state },
        ..pass
    }
}

/// A pass whose stages give these WGSL expressions, which may use `position` in the world and `own_value`.
fn written(position: &str, colour: &str, value: [f32; 4]) -> Pass {
    let wgsl = format!(
        "struct Varyings {{
            @builtin(position) @invariant clip: vec4f,
            @location(0) host: vec4f,
            @location(1) @interpolate(flat, either) host_place: vec4f,
            @location(2) @interpolate(flat, either) host_turn: vec4f,
            @location(3) position: vec3f,
        }}
        @group(1) @binding(0) var<uniform> own_value: vec4f;
        fn own_vertex(attributes: Attributes) -> Varyings {{
            let position = (host_world() * vec4(attributes.position, 1.0)).xyz;
            return Varyings(host_projection() * host_view() * vec4({position}, 1.0), vec4f(), vec4f(), vec4f(), position);
        }}
        fn own_fragment(varyings: Varyings, is_front: bool) -> vec4f {{
            let position = varyings.position;
            return {colour};
        }}"
    );
    let shaders = Shaders { moves: position.contains("host_time"), wgsl, varyings: 1, ..Shaders::default() };
    Pass::new(Program::Shaders { shaders: shaders.into(), uniforms: bytemuck::bytes_of(&value).to_vec() })
}

#[track_caller]
fn assert_near(found: [u8; 3], expected: [u8; 3], most: u8) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= most), "{found:?} is not {expected:?}");
}
