// A user's shaders in the scene's light and air.

// What brings light to about the square of what the tone mapping shows: in the sun, and in the shade.
const SUN_GAIN = 0.62;
const SHADE_GAIN = 0.85;

// Whether the pass draws on the canvas, after the air has been added to the picture.
var<private> is_on_canvas: bool;
// Whether water is to mirror it, so that it may be where no shadow map is kept.
var<private> is_aside: bool;

fn fog_light_here() -> FogLight {
    return fog_light_at(host_place.xyz);
}

fn host_sun_direction() -> vec3f {
    return -y_up(key_direction());
}

fn host_sun() -> vec3f {
    return key_at_level(frame.eye.z + host_place.z) * fog_light_here().beam * frame.sky.balance * SUN_GAIN / PI;
}

fn host_ambient(normal: vec3f) -> vec3f {
    return ambient_in_fog(z_up(normal), fog_light_here()) * frame.sky.balance * SHADE_GAIN;
}

fn squared_as_shown(light: vec3f) -> vec3f {
    let shown = saturate(toned(light));
    return shown * shown;
}

fn host_sky(direction: vec3f) -> vec3f {
    let way = normalize(z_up(direction));
    return squared_as_shown(mix(daylight.ambient[5].rgb, sky_radiance(way), smoothstep(-0.02, 0.02, way.z)));
}

fn past_shadows(world: vec3f, normal: vec3f, hollow: f32) -> f32 {
    if is_aside {
        return unshadowed_where_kept(world, normal, pixel_noise(host_pixel));
    }
    return unshadowed(world, normal, hollow, pixel_noise(host_pixel));
}

fn host_sunlit(position: vec3f, normal: vec3f) -> f32 {
    let world = from_camera(position);
    return past_shadows(world, z_up(normal), depth_in_hollow(world)) * clear_of_clouds(world, key_direction());
}

fn host_lamps(position: vec3f, normal: vec3f) -> vec3f {
    if !HAS_LAMPS {
        return vec3(0.0);
    }
    let world = from_camera(position);
    let white = Surface(vec3(1.0), z_up(normal), 1.0, 0.0, 0.0, 1.0, 0.0, vec4(0.0));
    return reflect_lamps(white, world, -normalize(world), pixel_noise(host_pixel)).diffuse * frame.sky.balance * SHADE_GAIN;
}

fn host_shade(position: vec3f, normal: vec3f, albedo: vec3f, finish: vec3f) -> vec3f {
    let world = from_camera(position);
    let surface = Surface(saturate(albedo), normalize(z_up(normal)), saturate(finish.x), saturate(finish.y), 0.0, saturate(finish.z), 0.0, vec4(0.0));
    let hollow = depth_in_hollow(world);
    let light = shade_towards(surface, world, -normalize(world), hollow, past_shadows(world, surface.normal, hollow), pixel_noise(host_pixel), HAS_LAMPS);
    return squared_as_shown(light.diffuse + light.specular);
}

// What is in the G-buffer gets its air with the rest of the picture.
fn host_fog(position: vec3f) -> vec4f {
    if !is_on_canvas {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    let haze = haze_before(from_camera(position));
    return vec4(squared_as_shown(haze.glow / max(1.0 - haze.clear, vec3(1e-3))), mix(1.0, haze.clear.g, literal_haze(haze.clear.g)));
}

@group(3) @binding(0) var stamp: texture_2d<f32>;
@group(3) @binding(1) var stamp_sampler: sampler;

fn kept_fragment(varyings: Varyings, is_front: bool) -> vec4f {
    let colour = hosted_fragment(varyings, is_front);
    if is_dissolved(varyings.clip.xy, window_of(varyings)) {
        discard;
    }
    return colour;
}

// The target holds whole numbers, so a NaN goes no farther. A skin's alpha is for its blend, and is not stored.
fn packed_fragment(varyings: Varyings, is_front: bool) -> Packed {
    let colour = kept_fragment(varyings, is_front);
    return Packed(vec4(0.0), vec4(colour.rgb, select(1.0, colour.a, SKIN)), vec4(varyings.host.xy, 0.0, 0.0));
}

@vertex
fn solid_vertex(vertex: Vertex, instance: Instance) -> Varyings {
    return hosted_vertex(vertex, instance, true);
}

@fragment
fn solid_fragment(varyings: Varyings, @builtin(front_facing) is_front: bool) -> Packed {
    return packed_fragment(varyings, is_front);
}

@vertex
fn aside_vertex(vertex: Vertex, instance: Instance) -> Varyings {
    return hosted_vertex(vertex, instance, false);
}

@fragment
fn aside_fragment(varyings: Varyings, @builtin(front_facing) is_front: bool) -> Packed {
    is_aside = true;
    return packed_fragment(varyings, is_front);
}

@vertex
fn canvas_vertex(vertex: Vertex, instance: Instance) -> Varyings {
    is_on_canvas = true;
    return hosted_vertex(vertex, instance, true);
}

@fragment
fn canvas_fragment(varyings: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    is_on_canvas = true;
    return kept_fragment(varyings, is_front);
}
