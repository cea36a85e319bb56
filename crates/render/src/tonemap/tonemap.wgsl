// From exposed linear light to sRGB bytes.

@group(1) @binding(0) var picture: texture_2d<f32>;

// The sun is white above the air and yellow under it; this makes a high sun white again.
const WHITE_BALANCE = vec3(0.94, 1.015, 1.06);

// Sobotka's AgX: mixing the primaries first makes bright colours go to white, not to a purer hue. The matrices
// and the curve's polynomial are Wrensch's 2023 fit. The result is already encoded for display.
fn agx(light: vec3f) -> vec3f {
    let inset = mat3x3(0.84247906, 0.04232824, 0.04237565, 0.07843360, 0.87846864, 0.07843360, 0.07922375, 0.07916613, 0.87914297);
    let outset = mat3x3(1.19687901, -0.05289685, -0.05297164, -0.09802088, 1.15190313, -0.09804345, -0.09902974, -0.09896118, 1.15107367);
    let x = saturate((log2(max(inset * light, vec3(1e-6))) + 12.47393) / 16.5);
    let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    // Plain AgX is flat; this is about the contrast and colour of a slide film.
    let contrast = pow(max(curve * 1.09, vec3(0.0)), vec3(1.42));
    return outset * mix(vec3(dot(contrast, LUMINANCE)), contrast, 1.14);
}

@fragment
fn fragment(screen: Screen) -> @location(0) vec4f {
    let pixel = vec2i(screen.pixel.xy);
    let dither = fract(52.9829189 * fract(dot(screen.pixel.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    return vec4(agx(textureLoad(picture, pixel, 0).rgb * WHITE_BALANCE) + dither / 255.0, 1.0);
}
