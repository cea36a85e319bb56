//! Files that are wrong, or not what we read.

use tidewater_input::Severity;

use super::*;

#[track_caller]
fn check(text: &str, expected: &[(&str, usize)]) -> Reading {
    let reading = read(text);
    assert_eq!(codes(&reading.remarks), expected, "{:?}", messages(&reading.remarks));
    reading
}

#[test]
fn misspellings_warn_at_their_own_text() {
    let keys = "name: 水面\ndepthStencilState: { deptTest: false }\nblendState: { targets: [{ blendDst: one_src_alpha }] }";
    let text = tinted(keys).replace("  ", "\t").replace('\n', "\r\n");
    let reading = check(&text, &[("unknown-key", 7), ("bad-value", 8)]);
    let [key, value] = [0, 1].map(|index| &reading.remarks[index].finding);
    assert_eq!([key, value].map(|it| &text[it.span.clone().unwrap()]), ["deptTest", "one_src_alpha"]);
    assert_eq!(key.fix.as_deref(), Some("did you mean `depthTest`?"));
    assert!(passes(&reading.document.unwrap())[0].state.depth_test);
}

#[test]
fn a_property_must_fit_a_uniform() {
    let property = |text: &str| tinted(&format!("properties:\n  {text}"));
    check(&property("speed: { value: 1 }"), &[("no-such-uniform", 7)]);
    check(&property("a: { value: [1, 2], target: tint.xz }"), &[("bad-target", 7)]);
    check(&property("tint: { value: [1, 2, 3] }"), &[("value-does-not-fit", 7)]);
    check(&property("tint: { value: white }"), &[("value-does-not-fit", 7)]);
    check(&property("tint: { valeu: [1, 2, 3, 4] }"), &[("unknown-key", 7)]);
}

#[test]
fn broken_structure_is_placed() {
    check("", &[("not-an-effect", 1)]);
    check("\nCCEffect %{\n  techniques:\nCCProgram vs %{ }%", &[("unclosed-block", 2)]);
    check("CCEffect %{ }%", &[("incomplete-effect", 1)]);
    check(&tinted("").replace("frag: fs:frag", ""), &[("incomplete-effect", 4)]);
    check(&tinted("properties: *absent"), &[("yaml", 6)]);
    check(&tinted("properties: &own { a: *own }"), &[("yaml", 6)]);
}

#[test]
fn lost_indentation_is_named() {
    for built_in in tidewater_cocos::built_in() {
        let flat: String = built_in.text.lines().map(|line| format!("{}\n", line.trim_start())).collect();
        let reading = read(&flat);
        assert_eq!(Vec::from_iter(codes(&reading.remarks).iter().map(|it| it.0)), ["indentation-lost"]);
    }
}

#[test]
fn other_kinds_of_effect_are_named_and_counted() {
    let keys = "properties:\n  texture: { value: white }";
    let old = check(
        &effect(keys, "uniform sampler2D texture;", "texture2D(texture, vec2(0.0))"),
        &[("cocos-2x", 15)],
    );
    let glsl = "#include <absent>\n#include <surfaces/includes/common-fs>";
    let surface = check(&effect(keys, glsl, "vec4(1.0)"), &[("surface-shader", 16)]);
    for reading in [old, surface] {
        assert!(reading.document.is_none());
        assert_eq!(reading.contents.unwrap().properties, ["texture"]);
    }
}

#[test]
fn what_would_never_end_states_its_limit() {
    let level =
        |level: usize| format!("  a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9));
    let bomb = format!("  a0: &a0 [x]\n{}", String::from_iter((1..30).map(level)));
    let chain = format!(
        "  a0: &a0 [x]\n{}",
        String::from_iter((1..99).map(|it| format!("  a{it}: &a{it} [*a{}]\n", it - 1)))
    );
    let many = format!("  p: &p {{ vert: a, frag: b }}\n  techniques:\n  - passes: [{}]", "*p, ".repeat(500));
    for (yaml, limit) in [
        (bomb, "200000 values"),
        (chain, "64 deep"),
        ("[".repeat(100_000), "64 deep"),
        (format!("\n{}x", "- ".repeat(100_000)), "64 deep"),
        (many, "128 passes"),
        (" ".repeat(3 << 20), "2 MiB"),
    ] {
        let remarks = read(&format!("CCEffect %{{\n{yaml}\n}}%")).remarks;
        assert!(remarks[0].finding.code == "too-large" && messages(&remarks)[0].contains(limit), "{limit}");
    }
}

#[test]
fn a_file_that_is_half_typed_never_panics() {
    let whole = tinted(
        "priority: max - 1\nproperties: &p\n  色: { value: [1, 2], target: tint.xy, editor: { range: [0, 1] } }",
    );
    for (at, character) in whole.char_indices() {
        for text in [whole[..at].to_owned(), [&whole[..at], &whole[at + character.len_utf8()..]].concat()] {
            let reading = read(&text);
            assert!(reading.document.is_some() || !reading.remarks.is_empty());
            reading.document.iter().for_each(|document| drop(document.controls()));
            reading.remarks.iter().for_each(|remark| drop(remark.finding.render(&remark.source, false)));
        }
    }
}

#[test]
fn check_fails_only_if_no_variant_compiles() {
    let glsl = "#if USE_TINT\nuniform Look { vec4 tint; };\n#endif";
    let remarks = open(&effect("", glsl, "tint")).check();
    assert_eq!(codes(&remarks), [("variant-does-not-compile", 16)]);
    assert_eq!(remarks[0].finding.severity, Severity::Note);
    let remarks = open(&effect("", glsl, "tint * absent")).check();
    assert!(remarks.len() == 1 && messages(&remarks)[0].contains("absent"));
    assert_eq!(remarks[0].finding.severity, Severity::Error);
}

#[test]
fn other_files_called_mtl_are_named() {
    for (text, code, line) in [
        ("# Blender\nnewmtl wood\nKd 1 1 1", "not-a-material", 1),
        ("{\n\"__type__\": \"cc.Prefab\" }", "not-a-material", 2),
        ("{\n\"a\": 1,\n}", "json", 3),
        (&"[".repeat(100_000), "json", 1),
        (&mtl("\"_techniqueData\": {}"), "cocos-2x", 4),
        (&mtl("\"_props\": []"), "effect-not-found", 3),
    ] {
        assert_eq!(codes(&read_mtl(Source::new("a.mtl", text), None, &[]).remarks), [(code, line)]);
    }
}

#[test]
fn what_the_passes_would_each_copy_is_counted_for_each() {
    let properties = String::from_iter((0..200).map(|index| format!("\n  p{index}: {{}}")));
    let tooltip = "t".repeat(100_000);
    let shared = format!(
        "properties:\n  __metadata__: {{ target: tint, editor: {{ tooltip: {tooltip} }} }}{properties}"
    );
    // Each of 20 passes has another entry in one program of 120,000 tokens.
    let passes =
        String::from_iter((0..20).map(|index| format!("    - {{ vert: 'fs:f{index}', frag: 'vs:vert' }}\n")));
    let stages =
        effect("", &"; ".repeat(120_000), "vec4(1.0)").replace("    - vert", &format!("{passes}    - vert"));
    // Each of 21 passes has 500 macros, each of which needs 20 others.
    let outer = String::from_iter((0..20).map(|index| format!("#if A{index}\n")));
    let inner = String::from_iter((0..500).map(|index| format!("#if B{index}\n#endif\n")));
    let macros = effect("", &(outer + &inner + &"#endif\n".repeat(20)), "vec4(1.0)")
        .replace("    - vert", &("    - { vert: 'vs:vert', frag: 'fs:frag' }\n".repeat(20) + "    - vert"));
    for (text, limit) in [
        (tinted(&shared), "200000 values in all"),
        (stages, "2000000 tokens in all"),
        (macros, "macros have more than 200000"),
    ] {
        let reading = read(&text);
        assert!(reading.document.is_none() && messages(&reading.remarks)[0].contains(limit), "{limit}");
    }
}

#[test]
fn a_full_width_mark_is_blamed_unless_it_is_quoted() {
    let text = tinted("name: '，'\npriority：1\nphase: default");
    let reading = check(&text, &[("yaml", 7)]);
    assert_eq!(&text[reading.remarks[0].finding.span.clone().unwrap()], "：");
}
