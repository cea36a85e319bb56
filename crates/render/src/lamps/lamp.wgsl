// A lamp, and the store that holds them all.

struct Lamps {
    // The distances at which the veil is known, its cells across and down, and how many lamps are in it.
    veil_steps: vec4f,
    veil_cells: vec2u,
    veiled: u32,
    // How many light something in view. With none, the table of cells is out of date.
    lit: u32,
    finest_level: f32,
    // Reads of a shadow map to find its casters, and as many again to filter it.
    taps: u32,
    padding: vec2u,
}

@group(2) @binding(20) var<uniform> lamps: Lamps;
// An empty cell, a list of glints for each bearing, four texels for each lamp, and four for each cell.
@group(2) @binding(21) var lamp_store: texture_2d<u32>;

const STORE_WIDTH = 1024u;
const BEARINGS = 256u;
const FIRST_BEARING = 4u;
const FIRST_LAMP = FIRST_BEARING + BEARINGS;
// A lamp's range ends where its illuminance falls to this.
const FAINTEST = 0.02;

struct Lamp {
    position: vec3f,
    candela: f32,
    colour: vec3f,
    radius: f32,
    axis: vec3f,
    // One over one less the cosine of half its cone, or zero for a bare lamp.
    narrowness: f32,
}

fn stored(index: u32) -> vec4u {
    return textureLoad(lamp_store, vec2(index % STORE_WIDTH, index / STORE_WIDTH), 0);
}

fn lamp_texel(lamp: u32, part: u32) -> vec4u {
    return stored(FIRST_LAMP + 4u * lamp + part);
}

// Words that each hold the upper halves of two floats.
fn firsts(words: vec4u) -> vec4f {
    return bitcast<vec4f>(words << vec4(16u));
}

fn seconds(words: vec4u) -> vec4f {
    return bitcast<vec4f>(words & vec4(0xffff0000u));
}

fn lamp_at(index: u32) -> Lamp {
    let place = bitcast<vec4f>(lamp_texel(index, 0u));
    let words = lamp_texel(index, 1u);
    let octant = vec2f(bitcast<vec2i>(vec2(words.z << 16u, words.z)) >> vec2(16u)) / 32767.0;
    let z = 1.0 - abs(octant.x) - abs(octant.y);
    let axis = normalize(vec3(octant - sign(octant) * max(-z, 0.0), z));
    let colour = vec3(firsts(words).x, seconds(words).x, firsts(words).y);
    return Lamp(place.xyz, place.w, colour, seconds(words).y, axis, bitcast<f32>(words.w));
}

// The share of a lamp's candela that leaves in a unit direction. The chord stays precise in a narrow cone.
fn lamp_beam(lamp: Lamp, direction: vec3f) -> f32 {
    let chord = direction - lamp.axis;
    return smoothstep(0.0, 1.0, 2.0 - dot(chord, chord) * lamp.narrowness);
}
