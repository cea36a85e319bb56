// Lamps' shadows. A map gives the position of each caster, which shines negative light on what is behind it.

// Depth is the lantern's radius over the distance ahead.
@group(2) @binding(23) var lamp_maps: texture_2d<f32>;

// In radians. Every map has a margin for it.
const WIDEST_FILTER = 0.075;

// The share of a lamp's light that its casters leave at a point. `effort` is the number of reads that find how
// wide the penumbra is, and of those that find how much of it is dark. In the air the normal is zero.
fn lamp_unshadowed(index: u32, lamp: Lamp, world: vec3f, normal: vec3f, noise: f32, effort: vec2u) -> f32 {
    let slot = lamp_texel(index, 2u);
    let lens = bitcast<vec4f>(lamp_texel(index, 3u));
    let is_cube = (slot.z >> 24u) != 0u;
    let side = f32(slot.z & 0xffffu);
    let to_lamp = transpose(mat3x3(lens.xyz, cross(lens.xyz, lamp.axis), lamp.axis));
    let offset = to_lamp * (world - lamp.position);
    // Leaves are lit from behind too.
    let outward = to_lamp * normal * select(1.0, -1.0, dot(normal, world - lamp.position) > 0.0);

    // Turns the face that the point is in to the front.
    let size = abs(offset);
    let by_x = is_cube && size.x > max(size.y, size.z);
    let by_y = is_cube && !by_x && size.y > size.z;
    let turned = select(select(offset, offset.zxy, by_y), offset.yzx, by_x);
    let is_back = is_cube && turned.z < 0.0;
    let flip = select(vec3(1.0), vec3(-1.0, 1.0, -1.0), is_back);
    let point = turned * flip;
    let lift = select(select(outward, outward.zxy, by_y), outward.yzx, by_x) * flip;
    let face = vec2(select(select(0.0, 2.0, by_y), 1.0, by_x), f32(is_back));
    let has_ground = (slot.z >> (16u + u32(2.0 * face.x + face.y)) & 1u) != 0u;

    let distance = length(point);
    let across = normalize(vec3(point.z, 0.0, -point.x) + vec3(1e-9, 0.0, 0.0));
    let down = cross(point, across) / distance;
    let grazing = sqrt(max(1.0 - square(dot(lift, point) / distance), 0.0));
    // A lantern's penumbra is this wide, in radians, from a caster a quarter of the way from it.
    let search = min(3.0 * lamp.radius / distance, WIDEST_FILTER);
    let spin = vec2(cos(noise * 2.0 * PI), sin(noise * 2.0 * PI));
    let shift = fract(noise * 23.0);

    let corner = vec2(f32(slot.y & 0xffffu), f32(slot.y >> 16u));
    var tile = vec3(corner + face * side, side);
    var is_ground = false;
    var left = 1.0;
    loop {
        let texel = 2.0 * lens.w / tile.z;
        let lifted = point + lift * texel * point.z * (0.3 + 0.8 * grazing);
        let reach = length(lifted);
        let direction = lifted / reach;
        // The ground has few thin parts to miss.
        let taps = select(effort, (effort + 1u) / 2u, is_ground);
        var around = spin;
        var widths = vec2(0.0, 1e-9);
        var dark = 0.0;
        var tap = 0u;
        loop {
            let is_search = tap < taps.x;
            let width = select(clamp(widths.x / widths.y, min(0.7 * texel, WIDEST_FILTER), WIDEST_FILTER), search, is_search);
            let share = (f32(select(tap - taps.x, tap, is_search)) + shift) / f32(select(taps.y, taps.x, is_search));
            let angle = width * select(sqrt(share), share, is_search);
            let ray = direction + (across * around.x + down * around.y) * angle;
            let uv = ray.xy / (max(ray.z, 1e-6) * lens.w) * vec2(0.5, -0.5) + 0.5;
            let depth = textureLoad(lamp_maps, vec2i(tile.xy + clamp(uv * tile.z, vec2(0.5), vec2(tile.z - 0.5))), 0).r;
            // The angle by which the caster's edge moves between the middle of the lantern and its rim.
            let penumbra = depth * ray.z - lamp.radius / reach * (1.0 + 1.5 * texel);
            widths += select(vec2(0.0), vec2(penumbra * penumbra, penumbra), is_search && penumbra > 0.0);
            // What lies outside the cone from the point to the lantern, as the point's own surface does, hides nothing.
            let hides = !is_search && penumbra > max(0.6 * (angle - texel), 0.0);
            let caster = ray * lamp.radius / max(depth * ray.z, 1e-12);
            dark += select(0.0, select(negative_light(length(point - caster)), 1.0, is_ground), hides);
            around = golden_turn(around);
            tap++;
            if tap >= taps.x + taps.y {
                break;
            }
        }
        left *= 1.0 - dark / f32(taps.y);
        if is_ground || !has_ground {
            break;
        }
        is_ground = true;
        tile = vec3(corner + vec2(select(1.0, 3.0, is_cube) * side, 0.0) + face.yx * 0.5 * side, 0.5 * side);
    }
    return mix(1.0, left, bitcast<f32>(slot.w));
}
