// Tidewater's standard surface, for every one of Bevy's passes. `surface.rs` sets the names that are not Bevy's.

#import bevy_pbr::{
    mesh_functions,
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::view,
    pbr_types::{PbrInput, pbr_input_new, STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT},
}
#ifdef PREPASS_PIPELINE
#ifdef PREPASS_FRAGMENT
#import bevy_pbr::prepass_io::FragmentOutput
#endif
#ifdef MOTION_VECTOR_PREPASS
#import bevy_pbr::pbr_prepass_functions::calculate_motion_vector
#endif
#ifdef DEFERRED_PREPASS
#import bevy_pbr::pbr_deferred_functions::deferred_gbuffer_from_pbr_input
#endif
#else
#import bevy_pbr::{pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing}, prepass_utils}
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
#import bevy_pbr::{mesh_view_bindings::screen_space_ambient_occlusion_texture, ssao_utils::ssao_multibounce}
#endif
#endif

const MOST_WARP = vec2(0.25, 1.0);

struct Values {
    colour: vec4f,
    // The textures' scale, the bump and the translucency.
    numbers: vec4f,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> values: Values;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var colour_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var colour_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var surface_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var surface_sampler: sampler;

struct Corner {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) facing: vec2f,
#ifdef MAPPED
    @location(2) uv: vec2f,
#endif
#ifdef SHADED
    @location(3) normal: vec3f,
    // sRGB, and the openness to the sky.
    @location(4) colour: vec4f,
    // Roughness, metalness, glow and the share of tint.
    @location(5) finish: vec4f,
#endif
}

struct Pixel {
    @builtin(position) @invariant clip: vec4f,
#ifdef MAPPED
    @location(0) uv: vec2f,
#endif
#ifdef SHADED
    @location(1) world: vec3f,
    @location(2) normal: vec3f,
    @location(3) colour: vec4f,
    @location(4) finish: vec2f,
#ifdef PREPASS_PIPELINE
    @location(5) was: vec3f,
#endif
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    @location(6) depth: f32,
#endif
}

@vertex
fn vertex(corner: Corner) -> Pixel {
    let world_from_model = mesh_functions::get_world_from_local(corner.instance);
    let stretch = vec3(length(world_from_model[0]), length(world_from_model[1]), length(world_from_model[2]));
    var position = corner.position;
#ifdef WARPED
    let warp = unpack2x16snorm(mesh_functions::get_tag(corner.instance)) * MOST_WARP;
    let straight = position * stretch;
    let angle = straight.x * warp.x;
    let along = 1.0 - angle * angle * (1.0 / 6.0 - angle * angle / 120.0);
    let aside = angle * (0.5 - angle * angle / 24.0);
    let turn = mat2x2(1.0 - angle * aside, -angle * along, angle * along, 1.0 - angle * aside);
    let bent = straight.x * vec2(along, -aside) + straight.z * turn[1];
    position = vec3(bent.x, straight.y + straight.x * warp.y, bent.y) / stretch;
#endif
    let spread = corner.facing * stretch.z;
    var card = spread.x * view.world_from_view[0].xyz + spread.y * view.world_from_view[1].xyz;
#ifndef SHADED
    // Or a card's shadow would cross the card that the camera sees.
    card -= 0.6 * length(spread) * view.world_from_view[2].xyz;
#endif
    let world = (world_from_model * vec4(position, 1.0)).xyz + card;

    var pixel: Pixel;
    pixel.clip = view.clip_from_world * vec4(world, 1.0);
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    pixel.depth = pixel.clip.z;
    pixel.clip.z = min(pixel.clip.z, 1.0);
#endif
#ifdef MAPPED
    pixel.uv = corner.uv;
#ifdef WORLD_MAPPED
    pixel.uv = vec2(world.x, -world.z);
#endif
#ifdef WALL_MAPPED
    let on_wall = corner.position * stretch;
    let down = select(corner.uv.y * stretch.y, on_wall.x, corner.normal.y > 0.9);
    pixel.uv = vec2(select(-on_wall.z, on_wall.x, abs(corner.normal.z) > 0.5), down - world_from_model[3].y);
#endif
    pixel.uv *= values.numbers.x;
#endif
#ifdef SHADED
    var normal = corner.normal / stretch;
    let srgb = corner.colour.rgb;
    var colour = srgb * (srgb * (srgb * 0.305306011 + 0.682171111) + 0.012522878) * values.colour.rgb;
#ifdef WARPED
    let level = turn * vec2(normal.x - normal.y * warp.y, normal.z);
    normal = vec3(level.x, normal.y, level.y);
#else
    let root = unpack4x8unorm(mesh_functions::get_tag(corner.instance)).rgb;
    colour *= mix(vec3(1.0), 4.0 * root * root, corner.finish.w);
#endif
    pixel.world = world;
    pixel.normal = (world_from_model * vec4(normal / stretch, 0.0)).xyz;
    pixel.colour = vec4(colour, corner.colour.a);
    pixel.finish = corner.finish.xy;
#ifdef PREPASS_PIPELINE
    pixel.was = (mesh_functions::get_previous_world_from_local(corner.instance) * vec4(position, 1.0)).xyz + card;
#endif
#endif
    return pixel;
}

fn mapped_colour(pixel: Pixel) -> vec4f {
    var colour = vec4(1.0);
#ifdef COLOUR_MAP
    colour = textureSampleBias(colour_map, colour_sampler, pixel.uv, view.mip_bias);
#endif
#ifdef MAY_DISCARD
    if colour.a < 0.5 {
        discard;
    }
#endif
    return colour;
}

#ifdef SHADED
fn surface(pixel: Pixel, is_front: bool) -> PbrInput {
    let map = mapped_colour(pixel);
    var normal = normalize(pixel.normal) * select(-1.0, 1.0, is_front || values.numbers.z > 0.0);
    var roughness = pixel.finish.x;
    var openness = pixel.colour.a;
#ifdef SURFACE_MAP
    let detail = textureSampleBias(surface_map, surface_sampler, pixel.uv, view.mip_bias);
    let across = dpdx(pixel.uv);
    let down = dpdy(pixel.uv);
    let along_u = dpdx(pixel.world) * down.y - dpdy(pixel.world) * across.y;
    let along_v = dpdy(pixel.world) * across.x - dpdx(pixel.world) * down.x;
    let tilt = (detail.xy * 2.0 - 1.0) * values.numbers.y * sign(across.x * down.y - across.y * down.x);
    let lean = along_u * tilt.x * inverseSqrt(dot(along_u, along_u) + 1e-30)
        + along_v * tilt.y * inverseSqrt(dot(along_v, along_v) + 1e-30);
    normal = normalize(normal + lean - normal * dot(normal, lean));
    roughness = saturate(roughness * detail.z * 2.0);
    openness *= detail.w;
#endif
#ifdef LOAD_PREPASS_NORMALS
    normal = prepass_utils::prepass_normal(pixel.clip, 0u);
#endif
    var pbr = pbr_input_new();
    pbr.flags = MESH_FLAGS_SHADOW_RECEIVER_BIT;
    pbr.material.flags = STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    pbr.material.base_color = vec4(min(pixel.colour.rgb * map.rgb, vec3(1.0)), map.a * values.colour.a);
    pbr.material.perceptual_roughness = roughness;
    pbr.material.metallic = pixel.finish.y;
    pbr.material.reflectance = vec3(0.5 - 0.28 * smoothstep(0.75, 0.95, roughness));
    pbr.diffuse_occlusion = vec3(openness);
    pbr.specular_occlusion = openness;
    pbr.frag_coord = pixel.clip;
    pbr.world_position = vec4(pixel.world, 1.0);
    pbr.world_normal = normal;
    pbr.N = normal;
    pbr.V = normalize(view.world_position - pixel.world);
    return pbr;
}
#endif

#ifndef PREPASS_PIPELINE
@fragment
fn fragment(pixel: Pixel, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var pbr = surface(pixel, is_front);
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
    let open = textureLoad(screen_space_ambient_occlusion_texture, vec2i(pixel.clip.xy), 0).r;
    pbr.diffuse_occlusion = min(pbr.diffuse_occlusion, ssao_multibounce(open, pbr.material.base_color.rgb));
#endif
    return main_pass_post_lighting_processing(pbr, apply_pbr_lighting(pbr));
}
#else ifdef SHADED
@fragment
fn fragment(pixel: Pixel, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    let pbr = surface(pixel, is_front);
    var written: FragmentOutput;
#ifdef NORMAL_PREPASS
    written.normal = vec4(pbr.N * 0.5 + 0.5, 1.0);
#endif
#ifdef MOTION_VECTOR_PREPASS
    written.motion_vector = calculate_motion_vector(pbr.world_position, vec4(pixel.was, 1.0));
#endif
#ifdef DEFERRED_PREPASS
    written.deferred = deferred_gbuffer_from_pbr_input(pbr);
    written.deferred_lighting_pass_id = pbr.material.deferred_lighting_pass_id;
#endif
    return written;
}
#else ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
@fragment
fn fragment(pixel: Pixel) -> @builtin(frag_depth) f32 {
    let colour = mapped_colour(pixel);
    return pixel.depth;
}
#else
@fragment
fn fragment(pixel: Pixel) {
    let colour = mapped_colour(pixel);
}
#endif
