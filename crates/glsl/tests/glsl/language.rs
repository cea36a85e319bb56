//! What real effects write and the compilers would not take as it stands.

use crate::{PLAIN_FRAGMENT, PLAIN_VERTEX, compile, underlined};

#[test]
fn habits_of_fragment_stages_compile() {
    let cases = [
        "uniform U { vec4 x; }; vec4 frag() { return isnan(x.x) || isinf(x.y) ? vec4(isnan(x)) : vec4(isinf(x)); }",
        "uniform U { vec4 x; }; vec4 frag() { vec4 whole; float w; return modf(x, whole) + whole + modf(x.x, w); }",
        "uniform U { mat4 m; }; vec4 frag() { return (inverse(m) + outerProduct(m[0], m[1]))[0] * determinant(m); }",
        "uniform U { bool is_on; bvec2 two; }; vec4 frag() { return vec4(is_on && any(two)); }",
        "uniform sampler2D a; uniform samplerCube b;
         void main() { gl_FragColor = texture2D(a, vec2(0)) + textureCube(b, vec3(1)); }",
        "void main() { gl_FragData[0] = vec4(gl_PointCoord, gl_FrontFacing, 1); }",
        "layout(location = 0) out highp vec4 colour; void main() { colour = gl_FragCoord; }",
        "uniform sampler2D texture; vec4 frag() { vec4 sample = texture2D(texture, vec2(0)); return sample; }",
        "float before() { return step(0., 1.); } uniform U { float step; }; vec4 frag() { return vec4(step + before()); }",
        "uniform sampler2D a; vec4 frag() { vec4 c = vec4(0);
           for (int i = 0; i < 4; i++) { if (gl_FragCoord.x > 2.) c += texture(a, c.xy); else break; } return c; }",
        "uniform sampler2D a; vec4 inner(sampler2D, vec2); vec4 outer(in lowp sampler2D a) { return inner(a, vec2(0)); }
         vec4 inner(sampler2D b, vec2 uv) { return texture(b, uv) + vec4(textureSize(b, 0), 0, 0); }
         vec4 frag() { return outer(a) + texelFetch(a, ivec2(0), 0); }",
        "uniform sampler2D noise; vec4 frag() { vec4 noise = texture(noise, vec2(0)); return max(noise, 0.); }",
        "uniform sampler2D a;\n#define READ(t) texture((t), vec2(0))\nvec4 frag() { return READ(a); }",
        "struct S { vec2 v; }; void f(inout vec2 v) { v.x++; } void g(inout S s) { f(s.v); }
         vec4 frag() { S s; g(s); return vec4(mat2(vec4(1, 2, 3, 4)) * s.v, 0, 1); }",
        "precision mediump float; // 波纹\n/* é */\u{3000}vec4 frag() { return vec4(1.0f, .5, 1e-2, 1.0 / 0.0); }",
        "float round(float x) { return floor(x + .5); } mat2 inverse(mat2 m) { return m; }
         vec4 frag() { return vec4(round(gl_FragCoord.x), inverse(mat2(1))[0], 1); }",
        "float unused() { return not_declared; } vec4 frag() { return vec4(1); }",
        "uniform U { int n; }; vec4 frag() { float x = 0.;
           switch (n) { case 0: case 1: x += 1.; break; case 2: return vec4(0); default: x = 3.; } return vec4(x); }",
        "uniform U { int n; }; vec4 frag() { float x = 0.;
           switch (n) { case 0: x += 1.; case 1: x += 2.; break; default: x = 3.; } return vec4(x); }",
        "uniform U { int n; }; vec4 frag() { if (n > 0) { return vec4(1); } else { discard; } }",
        "uniform U { int n; }; vec4 frag() { if (n > 0) return vec4(1); }",
        "uniform U { int n; }; const float W[3] = float[](1., 2., 3.);
         vec4 frag() { int i = 0; do { i++; } while (i < n); while (true) { if (++i > 9) break; } return vec4(W[i % 3]); }",
        "uniform U { int n; }; vec4 frag() { float x = 0.; for (int i = 0; i < n; i++)
           switch (i) { default: if (n > 3) break; case 1: { x++; continue; } case 2: x--; } return vec4(x); }",
        "vec4 frag() { return normalize(gl_FragCoord.x) * normalize(gl_FragCoord) * normalize(gl_FragCoord.y); }",
        "uniform U { vec4 tint; } u; vec4 frag() { return u.tint; }",
        "\n#define JOIN(a, b) a ## b\n#define gain (gain * 2.0)\nvec4 frag() { return JOIN(vec, 4)(1); }",
        "\n#pragma define e 2.718\n#pragma define colour 1.0\n#include <legacy/output-standard>
         const float PI = 3.0; float saturate(float x) { return x; }
         vec4 frag() { return CCFragOutput(vec4(e, colour, saturate(PI), saturate(vec2(1)).x)); }",
        "vec4 frag() { float let = 1., fn = 2., var = 3., f32 = 4., select = 5., host_time = 6.;
           return vec4(let + fn, var + f32, select > 1. ? 1. : 0., host_time + cc_time.x); }",
        "uniform U { vec4 x; }; vec4 frag() { return smoothstep(1., 0., x) + clamp(x, 1., 0.) + x / 0. + pow(x, vec4(0)); }",
    ];
    let failures: Vec<_> = cases
        .iter()
        .filter_map(|case| {
            Some((case, crate::try_compile(PLAIN_VERTEX, case).err()?[0].finding.message.clone()))
        })
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_vertex_stage_reads_textures_and_has_the_old_keywords() {
    let vertex = "attribute vec3 a_position; varying vec2 uv; uniform sampler2D height; invariant gl_Position;
        void main() { uv = a_position.xy; gl_PointSize = 2.; gl_Position = inverse(mat4(uv.x)) * texture(height, uv); }";
    let fragment = "varying vec2 uv; uniform sampler2D unread, tint, height;
        void main() { gl_FragColor = inverse(mat4(uv.x)) * texture(tint, uv) * texture(height, uv); }";
    let compiled = compile(vertex, fragment);
    assert_eq!(compiled.textures.iter().map(|texture| &texture.name).collect::<Vec<_>>(), ["height", "tint"]);
    assert!(compiled.shaders.wgsl.contains("textureSampleLevel"));
    assert_eq!(compiled.shaders.wgsl.matches("@group(1)").count(), 4);
}

#[test]
fn varyings_of_every_shape_are_packed() {
    let list = "@ mat3 m; @ vec2 taps[N + 1]; flat @ ivec2 cell; flat @ float f; @ vec4 unread;";
    let vertex = format!(
        "const int N = 2; {} vec4 vert() {{ m = mat3(1); taps[0] = vec2(1); cell = ivec2(1); f = 1.;
           unread = vec4(1); return vec4(1); }}",
        list.replace('@', "out")
    );
    let fragment = format!(
        "const int N = 2; {} vec4 frag() {{ return vec4(m[0].xy + taps[2] + vec2(cell), f, 1); }}",
        list.replace('@', "in")
    );
    // 9 + 6 floats in four locations, and 3 flat numbers in a fifth.
    assert_eq!(compile(&vertex, &fragment).shaders.varyings, 5);
}

#[test]
fn what_nothing_supplies_reads_as_zero_with_a_warning() {
    let compiled = compile(
        "in vec4 a_wind; vec4 vert() { return a_wind; }",
        "in vec4 v_lost; in vec4 v_unread; vec4 frag() { return v_lost; }",
    );
    let remarks: Vec<_> =
        compiled.remarks.iter().map(|remark| (remark.finding.code, underlined(remark))).collect();
    assert_eq!(remarks, [("missing-varying", "v_lost"), ("unknown-attribute", "a_wind")]);
}

#[test]
fn the_text_declares_only_names_of_its_own() {
    let compiled = compile(
        "\n#include <legacy/main-functions/general-vs>",
        "\n#include <legacy/standard-surface-entry>\nuniform U { mat4 m; }; uniform sampler2D a;
         vec4 frag() { StandardSurface s; s.albedo = inverse(m) * texture(a, vec2(0));
           return CCStandardShadingBase(s, vec4(0)); }",
    );
    let declarations = compiled.shaders.wgsl.lines().filter(|line| line.starts_with(char::is_alphabetic));
    for name in declarations.map(|line| line.split(' ').nth(1).unwrap()) {
        assert!(name.starts_with("own_") || name.starts_with("Own") || name == "Varyings", "{name}");
    }
}

#[test]
fn moving_lines_changes_nothing() {
    let first = compile(PLAIN_VERTEX, "vec4 frag() { return vec4(0.25); }");
    let moved = compile(PLAIN_VERTEX, "\n// A note.\nvec4 frag()\n{\n  return vec4( 0.25 );\n}");
    assert_eq!(first.shaders, moved.shaders);
    assert_ne!(first.shaders, compile(PLAIN_VERTEX, PLAIN_FRAGMENT).shaders);
}
