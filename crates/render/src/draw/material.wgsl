// A pass's values and texture units.

struct Values {
    colour: vec4f,
    extinction: vec3f,
    texture_scale: f32,
    bump: f32,
    translucency: f32,
    foam: f32,
    sway: f32,
}

@group(1) @binding(0) var<uniform> values: Values;
@group(1) @binding(1) var unit0: texture_2d<f32>;
@group(1) @binding(2) var sampler0: sampler;
@group(1) @binding(3) var unit1: texture_2d<f32>;
@group(1) @binding(4) var sampler1: sampler;
@group(1) @binding(5) var unit2: texture_2d<f32>;
@group(1) @binding(6) var sampler2: sampler;
