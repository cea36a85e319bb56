// A user's shape, into a shadow map.

@group(2) @binding(0) var stamp: texture_2d<f32>;
@group(2) @binding(1) var stamp_sampler: sampler;

@vertex
fn caster_vertex(vertex: Vertex, instance: Instance) -> Varyings {
    return hosted_vertex(vertex, instance, false);
}

// A shadow map has no colours, so this one goes nowhere.
@fragment
fn caster_fragment(varyings: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return hosted_fragment(varyings, is_front);
}
