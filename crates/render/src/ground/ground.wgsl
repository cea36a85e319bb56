// The ground: one grid, drawn once for each tile, with its heights and maps from an atlas.

const CELLS = 16.0;
const TEXELS = 65.0;

@group(2) @binding(0) var tile_heights: texture_2d<f32>;
@group(2) @binding(1) var tile_colours: texture_2d<f32>;
@group(2) @binding(2) var tile_normals: texture_2d<f32>;
@group(2) @binding(3) var tile_grains: texture_2d<f32>;
@group(2) @binding(4) var tile_sampler: sampler;

struct GridPoint {
    // Column, row, and 1 on the skirt that hides cracks between levels.
    @location(0) grid: vec3f,
    // The south-west corner, the side and the skirt's depth.
    @location(1) square: vec4f,
    @location(2) slot: vec2f,
}

struct GroundFragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) uv: vec2f,
}

// Where a tile is not drawn. A place is a centre and half a height, which is zero if there is no void. A shape
// is the direction over half the length, the length over the width, and 1 if it is round.
struct Voids {
    @location(3) @interpolate(flat) place0: vec4f,
    @location(4) @interpolate(flat) shape0: vec4f,
    @location(5) @interpolate(flat) place1: vec4f,
    @location(6) @interpolate(flat) shape1: vec4f,
    @location(7) @interpolate(flat) place2: vec4f,
    @location(8) @interpolate(flat) shape2: vec4f,
    @location(9) @interpolate(flat) place3: vec4f,
    @location(10) @interpolate(flat) shape3: vec4f,
}

// A `GroundFragment` and its `Voids`.
struct HoledFragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) uv: vec2f,
    @location(3) @interpolate(flat) place0: vec4f,
    @location(4) @interpolate(flat) shape0: vec4f,
    @location(5) @interpolate(flat) place1: vec4f,
    @location(6) @interpolate(flat) shape1: vec4f,
    @location(7) @interpolate(flat) place2: vec4f,
    @location(8) @interpolate(flat) shape2: vec4f,
    @location(9) @interpolate(flat) place3: vec4f,
    @location(10) @interpolate(flat) shape3: vec4f,
}

fn is_within(world: vec3f, place: vec4f, shape: vec4f) -> bool {
    let offset = world - place.xyz;
    let plan = abs(vec2(dot(offset.xy, shape.xy), (offset.x * shape.y - offset.y * shape.x) * shape.z));
    return abs(offset.z) < place.w && mix(max(plan.x, plan.y), length(plan), shape.w) < 1.0;
}

fn is_void(f: HoledFragment) -> bool {
    return is_within(f.world, f.place0, f.shape0) || is_within(f.world, f.place1, f.shape1)
        || is_within(f.world, f.place2, f.shape2) || is_within(f.world, f.place3, f.shape3);
}

@vertex
fn ground_vertex(point: GridPoint) -> GroundFragment {
    return lifted(point);
}

@vertex
fn holed_vertex(point: GridPoint, v: Voids) -> HoledFragment {
    let own = lifted(point);
    return HoledFragment(
        own.clip, own.world, own.uv, v.place0, v.shape0, v.place1, v.shape1, v.place2, v.shape2, v.place3, v.shape3,
    );
}

@fragment
fn fragment(fragment: GroundFragment) -> Packed {
    return ground_surface(fragment);
}

@fragment
fn holed_fragment(holed: HoledFragment) -> Packed {
    let surface = ground_surface(GroundFragment(holed.clip, holed.world, holed.uv));
    if is_void(holed) {
        discard;
    }
    return surface;
}

@fragment
fn caster_fragment(holed: HoledFragment) {
    if is_void(holed) {
        discard;
    }
}

fn lifted(point: GridPoint) -> GroundFragment {
    let height = textureLoad(tile_heights, vec2i(point.slot * (CELLS + 1.0) + point.grid.xy), 0).r;
    let inside = point.grid.xy / CELLS;
    let world = vec3(point.square.xy + inside * point.square.z, height - frame.eye.z - point.grid.z * point.square.w);
    let texel = point.slot * TEXELS + 0.5 + inside * (TEXELS - 1.0);
    return GroundFragment(view.clip_from_world * vec4(world, 1.0), world, texel / vec2f(textureDimensions(tile_colours)));
}

fn ground_surface(fragment: GroundFragment) -> Packed {
    let colour = textureSampleLevel(tile_colours, tile_sampler, fragment.uv, 0.0);
    let roots = textureSampleLevel(tile_normals, tile_sampler, fragment.uv, 0.0).xy * 2.0 - 1.0;
    let shares = textureSampleLevel(tile_grains, tile_sampler, fragment.uv, 0.0);
    let lean = roots * abs(roots);
    var normal = vec3(lean, sqrt(max(1.0 - dot(lean, lean), 1e-4)));

    // Two scales that share no direction hide the tiling. Each repeats a whole number of times in 256 m.
    // Height is sheared in, so that the grain on a steep face is not drawn out.
    let plan = (fragment.world.xy + frame.eye_wrapped + (fragment.world.z + frame.eye.z) * vec2(0.5, 0.4)) / 256.0;
    let near = plan * 96.0;
    let far = vec2(dot(plan, vec2(11.0, 6.0)), dot(plan, vec2(-6.0, 11.0)));
    var albedo = colour.rgb * colour.rgb * values.colour.rgb;
    var openness = colour.a;
    if COLOUR_MAP {
        let fine = dot(textureSampleBias(unit0, sampler0, near, frame.mip_bias), shares) * 2.0;
        let coarse = dot(textureSampleBias(unit0, sampler0, far, frame.mip_bias).xyzy, shares) * 2.0;
        let grain = fine * mix(1.0, coarse, 0.5);
        // Bright grass is dry, and so yellower.
        albedo *= grain * (1.0 + shares.x * (grain - 1.0) * vec3(0.22, 0.0, 0.15));
        openness *= saturate(0.35 + 0.7 * grain);
    }
    if SURFACE_MAP {
        // Rock takes the larger scale. The slopes are given, since the jump between the two would spoil them.
        let is_rock = shares.z > 0.5;
        let bias = exp2(frame.mip_bias);
        let across = select(dpdx(near), dpdx(far), is_rock) * bias;
        let down = select(dpdy(near), dpdy(far), is_rock) * bias;
        let bumps = textureSampleGrad(unit1, sampler1, select(near, far, is_rock), across, down) * 2.0 - 1.0;
        let tilt = mix(bumps.xy, bumps.zw, shares.z + shares.w);
        normal = normalize(normal + vec3(tilt, -dot(tilt, normal.xy)));
    }
    return pack_surface(Surface(albedo, normal, 0.95, 0.0, 0.0, openness, 0.0), vec2(0.0));
}
