// Reading the key light's shadow cascades.
//
// A texel gives the position of a caster, and so its distance from the pixel. That distance says how much
// negative light it casts, and how far aside a ray to another part of the sun's disc has strayed by then.

// The tangent of half the 0.53 degrees that the sun or the moon spans.
const KEY_RADIUS = 0.004625;
// The share of a cascade's reach over which it gives way to the next, or to no shadow.
const BLEND = 0.12;
const OF_OBJECTS = 0u;
const OF_GROUND = 1u;

struct Cascades {
    // Across the maps, down them, and towards the light.
    axes: array<vec4f, 3>,
    // How far from the camera each cascade serves, in metres: the objects' and the ground's.
    reaches: array<vec4f, 2>,
    // For each map: texels to the metre, and the camera's place in texels.
    plans: array<vec4f, 8>,
    // In metres: the range of depth, the camera's depth, the widest search, and the place down the map before
    // which there is no caster.
    depths: array<vec4f, 8>,
    // For each map: the page that holds its window's first, and a bit for each page of the window that is drawn.
    turns: array<vec4f, 8>,
    kept: array<vec4u, 64>,
    counts: vec2u,
    // Rays to the sun's disc. With none, edges are only as soft as a texel.
    rays: vec2u,
    texel_uv: vec2f,
    padding: vec2f,
}

@group(2) @binding(10) var<uniform> cascades: Cascades;
@group(2) @binding(11) var shadow_maps: texture_2d_array<f32>;
@group(2) @binding(12) var shadow_sampler: sampler;

// Set by an entry point that is only for frames with no rays, so that the driver leaves the search out of it.
var<private> is_rayless: bool;

// A point, as one map sees it.
struct Receiver {
    layer: u32,
    texel: vec2f,
    texels_per_metre: vec2f,
    // Metres for each unit of the map's depth, and its own depth in metres.
    range: f32,
    depth: f32,
    // The distance at which a penumbra becomes as wide as the map allows for.
    farthest: f32,
    is_served: bool,
}

// What four texels hold between a point and the light.
struct Blockers {
    share: f32,
    distance: f32,
}

fn in_key_axes(v: vec3f) -> vec3f {
    return vec3(dot(v, cascades.axes[0].xyz), dot(v, cascades.axes[1].xyz), dot(v, cascades.axes[2].xyz));
}

// In texels. It rounds off the steps of an edge, and more is needed where no rays soften it.
fn shadow_jitter(kind: u32) -> f32 {
    return select(0.5, 0.75, cascades.rays[kind] == 0u);
}

// `at` and `normal` are in the key light's axes.
fn receiver_in(kind: u32, at: vec3f, normal: vec3f, noise: f32) -> Receiver {
    let distance = length(at) * (1.0 + BLEND * fract(noise * 7.0));
    let index = u32(dot(step(cascades.reaches[kind], vec4(distance)), vec4(1.0)));
    let layer = min(index, max(cascades.counts[kind], 1u) - 1u) + kind * cascades.counts.x;
    let plan = cascades.plans[layer];
    let depths = cascades.depths[layer];
    // Stepping off the surface, unlike stepping towards the light, does not part a shadow from its caster.
    let lifted = at + normal * dot(1.4 * shadow_jitter(kind) * abs(normal.xy) + vec2(0.0, 0.1), 1.0 / plan.xy);
    return Receiver(
        layer,
        lifted.xy * plan.xy + plan.zw,
        plan.xy,
        depths.x,
        lifted.z + depths.y + 2e-7 * depths.x,
        depths.z / KEY_RADIUS,
        index < cascades.counts[kind] && at.y > depths.w,
    );
}

// Casters that are more than `least` metres towards the light, filtered bilinearly.
fn blockers_at(receiver: Receiver, texel: vec2f, least: f32) -> Blockers {
    let corner = floor(texel + 0.5);
    let t = texel + 0.5 - corner;
    let depths = textureGather(0, shadow_maps, shadow_sampler, corner * cascades.texel_uv, receiver.layer);
    let distances = depths * receiver.range - receiver.depth;
    let weights = vec4(1.0 - t.x, t.x, t.x, 1.0 - t.x) * vec4(t.y, t.y, 1.0 - t.y, 1.0 - t.y);
    let blocking = select(vec4(0.0), weights, distances > vec4(least));
    let share = dot(blocking, vec4(1.0));
    return Blockers(share, dot(blocking, distances) / max(share, 1e-9));
}

// The share of the light that is taken away. `fade` is 1 for negative light that weakens, and 0 if it does not.
//
// The first read is straight towards the light. If that meets a caster, each ray is read once, at the caster's
// distance. If not, each ray searches from the outside in, and then goes to the distance of what it finds. It
// is one loop with one read, since a software driver runs every loop's body at least once.
fn darkening(kind: u32, at: vec3f, normal: vec3f, fade: f32, noise: f32) -> f32 {
    let receiver = receiver_in(kind, at, normal, noise);
    var around = vec2(cos(noise * 2.0 * PI), sin(noise * 2.0 * PI));
    let outward = fract(noise * 12.0);
    var rays = cascades.rays[kind];
    let centre = receiver.texel + vec2(-around.y, around.x) * shadow_jitter(kind);
    if is_rayless {
        let found = blockers_at(receiver, centre, 0.0);
        return select(0.0, found.share * negative_light(found.distance * fade), receiver.is_served);
    }
    // How much nearer the light the surface itself comes, for each metre across the map.
    let rise = -normal.xy / max(normal.z, 0.01);
    var ray = 0u;
    var reads = 0u;
    // Where the ray in hand is read, in metres towards the light, and where each ray starts.
    var along = 0.0;
    var start = 0.0;
    var is_inside = false;
    var sum = 0.0;
    loop {
        let aside = around * sqrt((f32(ray) + outward) / f32(max(rays, 1u))) * along * KEY_RADIUS;
        let least = clamp(1.3 * dot(rise, aside), 0.0, 0.4 * along);
        let found = blockers_at(receiver, centre + aside * receiver.texels_per_metre, least);
        let taken = found.share * negative_light(found.distance * fade);
        let is_hit = found.share > 0.0;
        let distance = min(found.distance, receiver.farthest);
        var is_done = !receiver.is_served;
        if start == 0.0 {
            is_inside = is_hit;
            start = select(receiver.farthest, distance, is_hit);
            along = start;
            let is_sharp = start * KEY_RADIUS * receiver.texels_per_metre.y < 0.3;
            is_done = is_done || is_sharp || rays == 0u;
            rays = select(rays << u32(is_hit), 1u, is_done);
            sum = select(0.0, taken, is_done);
        } else {
            reads++;
            // A caster much nearer than where the ray was read is beside the ray, and may not be in its way.
            let blocks = is_hit && (is_inside || distance > 0.85 * along);
            sum += select(0.0, taken, blocks);
            along = select(0.25 * along, distance, is_hit);
            if blocks || is_inside || reads >= select(2u, 4u, is_hit) {
                ray++;
                reads = 0u;
                along = start;
                around = golden_turn(around);
            }
            is_done = ray >= rays;
        }
        continuing {
            break if is_done;
        }
    }
    return select(0.0, min(sum / f32(rays), 1.0), receiver.is_served);
}

// The share of the key light that reaches a surface, from 0 to 1. It is `hollow` metres into a tunnel.
fn unshadowed(world: vec3f, normal: vec3f, hollow: f32, noise: f32) -> f32 {
    let at = in_key_axes(world);
    let facing = vec3(in_key_axes(normal).xy, dot(normal, key_direction()));
    // In a tunnel the portal and the lining are part of the hill.
    let fade = f32(hollow == 0.0);
    let past_objects = 1.0 - darkening(OF_OBJECTS, at, facing, fade, noise);
    if LANDLESS {
        return past_objects;
    }
    return past_objects * (1.0 - darkening(OF_GROUND, at, facing, 0.0, noise));
}

fn blockers_of_air(kind: u32, at: vec3f, noise: f32) -> Blockers {
    let receiver = receiver_in(kind, at, vec3(0.0), noise);
    let found = blockers_at(receiver, receiver.texel, 0.0);
    return Blockers(select(0.0, found.share, receiver.is_served), found.distance);
}

// The same for a point in the air that is in view, with one read of each kind of map.
fn unshadowed_air(world: vec3f, noise: f32) -> f32 {
    let at = in_key_axes(world);
    let objects = blockers_of_air(OF_OBJECTS, at, noise);
    return (1.0 - objects.share * negative_light(objects.distance)) * (1.0 - blockers_of_air(OF_GROUND, at, noise).share);
}

fn blockers_where_kept(kind: u32, at: vec3f, normal: vec3f, noise: f32) -> Blockers {
    let receiver = receiver_in(kind, at, normal, noise);
    let page = bitcast<vec2u>(vec2i(floor(receiver.texel * cascades.texel_uv * 32.0 - cascades.turns[receiver.layer].xy)));
    let rows = cascades.kept[receiver.layer * 8u + (page.y >> 2u & 7u)] >> vec4(page.x & 31u);
    let is_kept = all(page < vec2(32u)) && any((rows & vec4u(vec4(page.y & 3u) == vec4(0u, 1u, 2u, 3u))) != vec4(0u));
    let found = blockers_at(receiver, receiver.texel, 0.0);
    return Blockers(select(0.0, found.share, receiver.is_served && is_kept), found.distance);
}

// The same for a surface that may be out of view. The maps are drawn only where the camera needs them, and elsewhere
// nothing is in shadow.
fn unshadowed_where_kept(world: vec3f, normal: vec3f, noise: f32) -> f32 {
    let at = in_key_axes(world);
    let objects = blockers_where_kept(OF_OBJECTS, at, in_key_axes(normal), noise);
    let ground = blockers_where_kept(OF_GROUND, at, in_key_axes(normal), noise);
    return (1.0 - objects.share * negative_light(objects.distance)) * (1.0 - ground.share);
}
