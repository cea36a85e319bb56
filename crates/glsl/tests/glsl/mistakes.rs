//! Each mistake gets its code, the user's own text and a plain cause.

use crate::{PLAIN_FRAGMENT, PLAIN_VERTEX, compile, try_compile, underlined};

/// Each case is a fragment program, the code, the underlined text, and part of the message or the fix.
fn check(cases: &[(&str, &str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(fragment, code, text, words)| {
        let Err(remarks) = try_compile(PLAIN_VERTEX, fragment) else {
            return Some(format!("{words}: compiled"));
        };
        let finding = &remarks[0].finding;
        let said = format!("{} {}", finding.message, finding.fix.as_deref().unwrap_or_default());
        let is_right = finding.code == code && underlined(&remarks[0]) == text && said.contains(words);
        (!is_right).then(|| format!("{words}: {} at `{}`: {said}", finding.code, underlined(&remarks[0])))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn slips_in_the_code() {
    check(&[
        ("vec4 frag() { vec4 colour; return color; }", "undeclared", "color", "did you mean `colour`"),
        ("vec4 frag() { return lerp(vec4(0), vec4(1), .5); }", "undeclared", "lerp", "`mix`"),
        ("vec4 frag() { float3 a; return vec4(1); }", "undeclared", "float3", "`vec3`"),
        (
            "vec4 frag() { return CCFragOutput(vec4(1)); }",
            "undeclared",
            "CCFragOutput",
            "#include <legacy/output",
        ),
        ("\n#if USE_A\nvec4 a;\n#endif\nvec4 frag() { return a; }", "undeclared", "a", "under `#if USE_A`"),
        ("vec4 frag() { return f(); } vec4 f() { return vec4(1); }", "undeclared", "f", "further down"),
        ("vec4 f(); vec4 frag() { return f(); }", "undeclared", "f", "no body"),
        ("vec4 frag() { float a = 1.5\n\n return vec4(a); }", "glsl-syntax", "1.5", "`;` is missing"),
        ("vec4 frag() { float a = 1.5\n float b; return vec4(a); }", "glsl-syntax", "1.5", "`;` is missing"),
        ("vec4 frag() { return vec4(1) * 1.5 }", "glsl-syntax", "1.5", "`;` is missing"),
        ("in vec2 uv\nvec4 frag() { return vec4(1); }", "glsl-syntax", "uv", "`;` is missing"),
        ("uniform U { vec4 a; }\nvec4 frag() { return a; }", "glsl-syntax", "}", "`;` is missing"),
        ("vec4 frag() { return vec4(1; }", "glsl-syntax", "(", "never closed"),
        ("vec4 frag() { return vec4(1);", "glsl-syntax", "{", "never closed"),
        ("vec4 frag() { return vec4(1)； }", "glsl-syntax", "；", "outside a comment"),
        ("vec4 frag() { return vec4(1 + * 2); }", "glsl-syntax", "*", "not expected after `+`"),
        ("/* open", "glsl-syntax", "/", "`*/`"),
        ("vec4 frag() { vec3 a = vec4(1); return a.xyzz; }", "glsl", "a", "`vec4` is given where `vec3`"),
        ("vec4 frag() { return vec4(1) + vec2(1); }", "glsl", "+", "`vec4` with `vec2`"),
        ("vec4 frag() { vec2 a; return a.xyzw; }", "glsl", "xyzw", "no `.xyzw`"),
        ("vec4 frag() { return mix(vec4(1)); }", "glsl", "mix", "does not take"),
        (
            "\n#include <gamma>\nvec4 frag() { return SRGBToLinear(1.); }",
            "glsl",
            "SRGBToLinear",
            "does not take",
        ),
        ("uniform U { vec4 a; }; vec4 frag() { a = vec4(1); return a; }", "glsl", "=", "uniform cannot"),
        ("uniform U { vec4 a; }; uniform V { vec2 a; }; void main() {}", "glsl-mismatch", "a", "`vec2` here"),
        (
            "uniform sampler3D a; vec4 frag() { return texture(a, vec3(0)); }",
            "glsl-unsupported",
            "sampler3D",
            "only",
        ),
        ("vec4 fragment() { return vec4(1); }", "missing-entry", "", "`fs:fragment`"),
        ("vec3 frag() { return vec3(1); }", "missing-entry", "", "return a `vec4`"),
    ]);
}

#[test]
fn slips_in_directives() {
    check(&[
        ("\n#include <legacy/ouput>", "missing-include", "<legacy/ouput>", "`legacy/output`"),
        (
            "\n#include <surfaces/includes/common-fs>",
            "surface-shader",
            "<surfaces/includes/common-fs>",
            "not read yet",
        ),
        ("\n#include legacy", "glsl-syntax", "include", "needs a name"),
        ("\n#if A\n#include <output>", "glsl-syntax", "if", "no `#endif`"),
        ("\n#if A\n#endfi", "glsl-syntax", "endfi", "`#endif`"),
        ("\n#endif", "glsl-syntax", "endif", "no `#if`"),
        ("\n#if A &&\n#endif", "glsl-syntax", "&&", "must follow"),
        ("\n#define F(a, b) a\nvec4 frag() { return F(1); }", "glsl-syntax", "F", "takes 2 arguments"),
        ("\n#pragma define-meta A range([1])", "glsl-syntax", "range", "two ends"),
        ("\n#error not ready", "glsl", "error", "not ready"),
        (
            "\n#include <standard-surface-entry>\nCC_STANDARD_SURFACE_ENTRY() // void main",
            "undeclared",
            "CC_STANDARD_SURFACE_ENTRY",
            "no function `surf`",
        ),
    ]);
}

#[test]
fn what_would_never_end() {
    let body = |statement: &str| format!("vec4 frag() {{ int j = 0; {statement} return vec4(1); }}");
    let doubling: String = (1..40).map(|n| format!("\n#define M{n} M{0} M{0}", n - 1)).collect();
    let calling: String =
        (1..40).map(|n| format!("float f{n}() {{ return f{0}() + f{0}(); }}", n - 1)).collect();
    check(&[
        (
            "\n#include <a>\n}%CCProgram a %{\n#include <b>\n}%CCProgram b %{\n#include <a>",
            "include-cycle",
            "<a>",
            "`a` → `b` → `a`",
        ),
        (&format!("{doubling}\nM39"), "endless-macro", "M39", "grows"),
        ("\n#define A B\n#define B A\nvec4 frag() { return A; }", "endless-macro", "A", "in terms of itself"),
        (
            "\n#pragma define F(x) F(x + x)\nvec4 frag() { return F(1); }",
            "endless-macro",
            "F",
            "in terms of itself",
        ),
        (&body("while (true) {}"), "endless-loop", "while", "always true"),
        (&body("for (;;) for (int i = 0; i < 2; i++) break;"), "endless-loop", "for", "always true"),
        (&body("do { j++; } while (true);"), "endless-loop", "do", "always true"),
        (&body("for (int i = 0; i < 4; j++) {}"), "endless-loop", "for", "changes `i`"),
        ("float f(float x) { return f(x); } vec4 frag() { return vec4(f(1.)); }", "recursion", "f", "itself"),
    ]);
    let doubled = format!("float f0() {{ return 1.; }} {calling} {}", body("f39();"));
    assert!(try_compile(PLAIN_VERTEX, &doubled).unwrap_err()[0].finding.message.contains("written out"));
}

#[test]
fn what_is_too_large() {
    let value = |text: String| format!("uniform U {{ vec4 a; }}; vec4 frag() {{ return {text}; }}");
    let chain: String = (0..100).map(|n| format!("\n#include <p{n}>\n}}%CCProgram p{n} %{{")).collect();
    check(&[
        (&value(format!("{}a{}", "(".repeat(999), ")".repeat(999))), "glsl-limit", "(", "deep"),
        (&value(format!("a{}", " + a".repeat(5000))), "glsl-limit", "+", "operators"),
        (&format!("{}{}", "\n#if A".repeat(99), "\n#endif".repeat(99)), "glsl-limit", "if", "deep"),
        (&format!("\n#if {}A\n#endif", "!".repeat(9999)), "glsl-limit", "!", "deep"),
        (&format!("\n#define F(x) x\n{}{}", "F(".repeat(99), ")".repeat(99)), "endless-macro", "F", "deep"),
        (&chain, "glsl-limit", "<p63>", "deep"),
        ("uniform U { vec4 a[1000]; vec4 b[1000]; }; void main() {}", "glsl-limit", "b", "16 KiB"),
        ("vec4 frag() { vec4 a[9999999]; return a[1]; }", "glsl-limit", "", "64 KiB"),
    ]);
    // Within the limits, and deeper than a thread's usual stack.
    drop(try_compile(PLAIN_VERTEX, &value(format!("a{}", " - a".repeat(9000)))));
    compile(PLAIN_VERTEX, &value(format!("a{}", " + a".repeat(500))));
}

#[test]
fn a_text_that_two_includes_share_is_no_cycle() {
    let shared =
        "}%CCProgram a %{\n#include <c>\n}%CCProgram b %{\n#include <c>\n}%CCProgram c %{ float once;";
    compile(PLAIN_VERTEX, &format!("\n#include <a>\n#include <b>\n{PLAIN_FRAGMENT}{shared}"));
}

#[test]
fn an_error_has_its_line_whatever_comes_before() {
    let fragment = "/* one\n two */\n#include <legacy/standard-surface-entry>\n#define A \\\n 1\nvec4 frag() {\n return b; }";
    assert_eq!(try_compile(PLAIN_VERTEX, fragment).unwrap_err()[0].finding.line, Some(7));
}

#[test]
fn light_in_a_vertex_stage_is_reported_at_the_users_call() {
    let vertex = "\n#include <shading-standard-base>\nvec4 vert() { StandardSurface s; return CCStandardShadingBase(s, vec4(0)); }";
    let remarks = try_compile(vertex, PLAIN_FRAGMENT).unwrap_err();
    assert_eq!(
        (remarks[0].finding.code, underlined(&remarks[0])),
        ("glsl-unsupported", "CCStandardShadingBase")
    );
}

#[test]
fn long_words_and_idle_pastes_count_against_the_limits() {
    let used = |body: String, times: usize| format!("\n#define A {body}\n{}", "A ".repeat(times));
    check(&[
        (&"w".repeat(1025), "glsl-limit", "w", "1024 letters"),
        (&used("w".repeat(1000), 20_000), "endless-macro", "A", "grows"),
        (&used("## ".repeat(1000), 1000), "endless-macro", "A", "grows"),
    ]);
}
