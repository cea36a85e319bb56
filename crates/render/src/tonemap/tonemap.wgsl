// From exposed linear light to sRGB bytes.

@group(1) @binding(0) var picture: texture_2d<f32>;
// Alpha is the trim to the exposure, in stops.
@group(1) @binding(1) var bloom: texture_2d<f32>;
@group(1) @binding(2) var smooth_sampler: sampler;
// The share of each pixel that a user's material has coloured.
@group(1) @binding(3) var literal_shares: texture_2d<f32>;

// From -1 to 1, in a triangular spread, whose strength does not depend on the value that it is added to.
fn dither(pixel: vec2u) -> f32 {
    var bits = (pixel.x * 1597334673u) ^ (pixel.y * 3812015801u);
    bits = (bits ^ (bits >> 16u)) * 2246822519u;
    bits = (bits ^ (bits >> 15u)) * 3266489917u;
    return f32((bits >> 24u) + ((bits >> 16u) & 255u)) / 255.0 - 1.0;
}

fn developed(screen: Screen, literal: f32) -> vec4f {
    let glare = textureSampleLevel(bloom, smooth_sampler, screen.uv, 0.0);
    let shown = displayed(textureLoad(picture, vec2i(screen.pixel.xy), 0).rgb, glare, literal);
    return vec4(shown + dither(vec2u(screen.pixel.xy)) * saturate(shown * 255.0) * (1.0 - literal) / 255.0, 1.0);
}

@fragment
fn all_light(screen: Screen) -> @location(0) vec4f {
    return developed(screen, 0.0);
}

@fragment
fn partly_literal(screen: Screen) -> @location(0) vec4f {
    return developed(screen, textureLoad(literal_shares, vec2i(screen.uv * frame.size.xy), 0).r);
}
