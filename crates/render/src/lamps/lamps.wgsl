// The light of lamps on a surface: those that its cell lists, the wash of the rest, and far glints.
//
// Loops here test at their end. A software driver runs a body once more to learn that it need not have.

// For each cell, its place in the store, then five bits each for its lamps with shadows and all its lamps.
@group(2) @binding(22) var lamp_cells: texture_2d<u32>;

// `grid.rs` and `wash.rs` say what these mean.
const CELL_SIDE = 2.0;
const CELL_LEVELS = 13.0;
const CELLS_ACROSS = 64u;
const CELL_REACH = 30.0;
const CELL_BLEND = 0.2;
const WASH_HEIGHT = 8.0;

// Noise chooses among the cells round a point, so that over a few frames each blends into the next.
fn lamp_cell(world: vec3f, noise: f32) -> u32 {
    let dither = fract(noise * vec3(1.0, 7.0, 19.0));
    let distance = length(world.xy) * (1.0 + CELL_BLEND * dither.z);
    let level = max(ceil(log2(max(distance / (CELL_REACH * CELL_SIDE), 1e-3))), lamps.finest_level);
    let place = floor((world.xy + frame.eye.xy) * exp2(-level) / CELL_SIDE + dither.xy - 0.5);
    let wrapped = bitcast<vec2u>(vec2i(place)) % CELLS_ACROSS;
    let index = (u32(min(level, CELL_LEVELS - 1.0)) * CELLS_ACROSS + wrapped.y) * CELLS_ACROSS + wrapped.x;
    let cell = textureLoad(lamp_cells, vec2(index % STORE_WIDTH, index / STORE_WIDTH), 0).r;
    return select(0u, cell, level < CELL_LEVELS);
}

// One of the eight 16-bit numbers in a texel.
fn entry_of(texel: vec4u, index: u32) -> u32 {
    let words = select(texel.xy, texel.zw, (index & 4u) != 0u);
    return select(words.x, words.y, (index & 2u) != 0u) >> (16u * (index & 1u)) & 0xffffu;
}

fn has_entry(texel: vec4u, entry: u32) -> bool {
    return any((texel & vec4(0xffffu)) == vec4(entry)) || any((texel >> vec4(16u)) == vec4(entry));
}

// Light fades to nothing at a lamp's range, but for `far_glint` of its glint.
fn reflect_lamp(surface: Surface, world: vec3f, to_eye: vec3f, lamp: Lamp, murk: f32, far_glint: f32) -> Reflected {
    let offset = lamp.position - world;
    let inverse = inverseSqrt(max(dot(offset, offset), 1e-8));
    let to_light = offset * inverse;
    let direct = lamp.candela * square(min(inverse, 1.0 / lamp.radius));
    // Karis 2013: the inverse square, eased to nothing.
    let in_range = square(saturate(1.0 - square(FAINTEST / direct)));
    // A glint is no smaller than the lantern's image.
    var blurred = surface;
    blurred.roughness = max(surface.roughness, sqrt(min(0.5 * lamp.radius * inverse, 0.5)));
    let one = reflect_light(blurred, to_eye, to_light, lamp.colour * (direct * lamp_beam(lamp, -to_light) * exp(-murk / inverse)));
    return Reflected(one.diffuse * in_range, one.specular * max(in_range, far_glint));
}

fn reflect_wash(surface: Surface, world: vec3f, low: vec4u, high: vec4u, murk: f32) -> Reflected {
    let height = world.z + frame.eye.z - f32(bitcast<i32>(high.w) >> 16u) / 4.0;
    let up = saturate(height / WASH_HEIGHT);
    let ahead = mix(firsts(low).xyz, firsts(high).xyz, up);
    let behind = mix(seconds(low).xyz, seconds(high).xyz, up);
    // max(n.l, 0) is half of n.l + |n.l|. The first sums exactly, and the second is exact along the axes.
    let facing = 0.5 * max(dot(surface.normal, ahead - behind) + length(surface.normal * (ahead + behind)), 0.0);
    let all_round = dot(ahead + behind, vec3(1.0)) / 6.0;
    let red_blue = vec2(firsts(low).w, seconds(low).w);
    let colour = vec3(red_blue.x, max(1.0 - dot(red_blue, LUMINANCE.xz), 0.0) / LUMINANCE.y, red_blue.y);
    let light = colour * exp(-murk * firsts(high).w) * surface.openness / PI;
    let wrapped = mix(facing, 0.75 * facing + 0.6 * all_round, saturate(surface.translucency * 2.5));
    // The lamps are small, so a mirror shows next to none of them.
    let sheen = head_on_reflectance(surface) * smoothstep(0.1, 0.5, surface.roughness);
    return Reflected(surface.albedo * (1.0 - surface.metallic) * light * wrapped, sheen * light * facing);
}

fn reflect_lamps(surface: Surface, world: vec3f, to_eye: vec3f, noise: f32) -> Reflected {
    if per_pixel(lamps.lit, world.x) == 0u {
        return Reflected();
    }
    let cell = lamp_cell(world, noise);
    let listed = cell & 31u;
    let shadowed = cell >> 5u & 31u;
    let first = stored(cell >> 10u);
    let second = stored((cell >> 10u) + 1u);
    let murk = murk_at(world);
    var sum = reflect_wash(surface, world, stored((cell >> 10u) + 2u), stored((cell >> 10u) + 3u), murk);

    // How like water it is: smooth, level and no metal.
    let mirror = smoothstep(0.0, 0.06, 0.4 - surface.roughness) * smoothstep(0.85, 0.92, surface.normal.z) * (1.0 - surface.metallic);
    let bearing = i32(floor(atan2(world.y, world.x + 1e-9) / (2.0 * PI) * f32(BEARINGS) + fract(noise * 11.0)));
    let glints = stored(FIRST_BEARING + bitcast<u32>(bearing) % BEARINGS);
    let count = listed + select(0u, glints.w >> 16u, mirror > 0.0);

    var i = 0u;
    if shadowed > 0u {
        loop {
            let index = entry_of(select(first, second, i >= 8u), i);
            let lamp = lamp_at(index);
            let one = reflect_lamp(surface, world, to_eye, lamp, murk, mirror);
            // The weaker lamps' grain is lost in the light of the stronger.
            let effort = select(vec2(1u), vec2(lamps.taps), i < 2u);
            var left = 1.0;
            if any(one.diffuse + one.specular > vec3(0.0)) {
                left = lamp_unshadowed(index, lamp, world, surface.normal, noise, effort);
            }
            sum = Reflected(sum.diffuse + one.diffuse * left, sum.specular + one.specular * left);
            i++;
            if i >= shadowed {
                break;
            }
        }
    }
    if i < count {
        loop {
            let is_glint = i >= listed;
            let entry = entry_of(select(select(first, second, i >= 8u), glints, is_glint), select(i, i - listed, is_glint));
            let index = select(entry, entry & 0x7ffu, is_glint);
            let one = reflect_lamp(surface, world, to_eye, lamp_at(index), murk, mirror);
            let glint = select(mirror * f32(entry >> 11u) / 31.0, 0.0, has_entry(first, index) || has_entry(second, index));
            sum = Reflected(sum.diffuse + one.diffuse * f32(!is_glint), sum.specular + one.specular * select(1.0, glint, is_glint));
            i++;
            if i >= count {
                break;
            }
        }
    }
    return sum;
}
