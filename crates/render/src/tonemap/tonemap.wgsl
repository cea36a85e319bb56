// From exposed linear light to sRGB bytes.

@group(1) @binding(0) var picture: texture_2d<f32>;
// Alpha is the trim to the exposure, in stops.
@group(1) @binding(1) var bloom: texture_2d<f32>;
@group(1) @binding(2) var smooth_sampler: sampler;

// The share of light that the eye or a lens spreads. Nothing is added, so only what is very bright shows it.
const GLARE = 0.035;
// Sobotka's AgX: mixing the primaries first makes bright colours go to white, not to a purer hue. The matrices
// and the curve's polynomial are Wrensch's 2023 fit. The result is already encoded for display.
fn agx(light: vec3f) -> vec3f {
    let inset = mat3x3(0.84247906, 0.04232824, 0.04237565, 0.07843360, 0.87846864, 0.07843360, 0.07922375, 0.07916613, 0.87914297);
    let outset = mat3x3(1.19687901, -0.05289685, -0.05297164, -0.09802088, 1.15190313, -0.09804345, -0.09902974, -0.09896118, 1.15107367);
    let x = saturate((log2(max(inset * light, vec3(1e-6))) + 12.47393) / 16.5);
    let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    // Plain AgX is flat; this is about the contrast and colour of a slide film.
    let level = saturate(curve);
    let contrast = pow(level, vec3(1.42)) * (1.15 - 0.15 * pow(level, vec3(6.0)));
    return outset * mix(vec3(dot(contrast, LUMINANCE)), contrast, 1.14);
}

// In the dark the eye's rods take over, which see no colour, no red, and seem blue (Jensen 2000).
fn night_vision(light: vec3f) -> vec3f {
    let rods = dot(light, vec3(0.08, 0.55, 0.37)) * vec3(0.72, 0.99, 1.42);
    let luminance = dot(light, LUMINANCE) / frame.exposure;
    return mix(light, rods, 0.62 * frame.sky.night / (1.0 + square(luminance / 0.14)));
}

// From -1 to 1, in a triangular spread, whose strength does not depend on the value that it is added to.
fn dither(pixel: vec2u) -> f32 {
    var bits = (pixel.x * 1597334673u) ^ (pixel.y * 3812015801u);
    bits = (bits ^ (bits >> 16u)) * 2246822519u;
    bits = (bits ^ (bits >> 15u)) * 3266489917u;
    return f32((bits >> 24u) + ((bits >> 16u) & 255u)) / 255.0 - 1.0;
}

@fragment
fn fragment(screen: Screen) -> @location(0) vec4f {
    let glare = textureSampleLevel(bloom, smooth_sampler, screen.uv, 0.0);
    let light = mix(textureLoad(picture, vec2i(screen.pixel.xy), 0).rgb, glare.rgb, GLARE);
    let shown = agx(night_vision(light) * exp2(glare.a) * frame.sky.balance);
    return vec4(shown + dither(vec2u(screen.pixel.xy)) * saturate(shown * 255.0) / 255.0, 1.0);
}
