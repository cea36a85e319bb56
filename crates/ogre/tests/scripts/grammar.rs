//! Words, comments, braces and mistakes.

use super::*;

#[test]
fn a_missing_brace_is_an_error_at_its_partner_and_nothing_loads() {
    let reading =
        read("material Good {}\nmaterial A\n{\n  technique\n  {\n    pass\n    {\n  }\n}\nmaterial B {}");
    assert!(reading.document.is_none() && reading.contents.is_none());
    assert_eq!(codes(&reading.remarks), [("unmatched-brace", 3)]);
    assert_eq!(reading.remarks[0].finding.severity, Severity::Error);
    assert!(told(&reading.remarks)[0].contains("line 7"));
    assert_eq!(codes(&read("material A {}\n}").remarks), [("unmatched-brace", 2)]);
    assert_eq!(codes(&read("\nmaterial \"A {}").remarks), [("unmatched-quote", 2)]);
}

#[test]
fn comments_add_nothing_and_only_texture_directives_name_textures() {
    let document = clean(&in_pass(
        "// texture_unit { texture old.png
         /* texture_unit
            { texture older.png } } */
         texture_unit // the only one {
         {// really
            texture art//brick.png /* not this.png */ 2d
            colour_op_ex add src_texture src_current
         }",
    ));
    assert_eq!(textures(&document), ["art//brick.png"]);
}

#[test]
fn names_have_spaces_only_in_quotes() {
    let reading = read("material \"Old {Oak}\" {}\nmaterial Young Ash {}");
    assert_eq!(codes(&reading.remarks), [("syntax", 2)]);
    assert_eq!(reading.document.unwrap().materials(), ["Old {Oak}", "Young"]);
}

#[test]
fn mistakes_warn_at_their_lines_and_the_material_is_still_made() {
    let reading = read(&in_pass(
        "difuse 1 0 0
         ambient 0,5 0,5 0,5
         depth_write of
         texture a.png
         scene_blend alpha_blnd
         emissive 1 1
         lighting off depth_check off
         specular 1 1 1
         texture_unit { filtering anistorpic }
         diffuse 0 .5f 1",
    ));
    let hints = [
        "mean `diffuse`",
        "decimal point",
        "mean `o",
        "belongs in a `texture_unit`",
        "mean `alpha_blend`",
        "lacks a number",
        "its own line",
        "shininess",
        "mean `anisotropic`",
    ];
    assert_eq!(reading.remarks.len(), hints.len());
    for (index, (said, hint)) in told(&reading.remarks).iter().zip(hints).enumerate() {
        assert!(said.contains(hint) && reading.remarks[index].finding.line == Some(index + 1), "{said}");
    }
    let expected = Colouring { diffuse: Paint::Fixed([0.0, 0.5, 1.0, 1.0]), ..Colouring::default() };
    assert_eq!(colouring(&passes(&last(reading))[0]), expected);
}

#[test]
fn what_is_skipped_is_said_once_for_each_kind() {
    let pass = in_pass("cull_software none\nrtshader_system { lighting_stage per_pixel }");
    let reading = read(&format!("{pass}\n{}\nhlms Wall pbs {{ }}", pass.replace(" M ", " N ")));
    assert_eq!(codes(&reading.remarks), [("skipped", 1), ("skipped", 2), ("skipped", 7)]);
}

#[test]
fn the_first_of_two_namesakes_stays() {
    let reading = read("material A {}\nmaterial A { technique {} }");
    assert_eq!(codes(&reading.remarks), [("repeated-material", 2)]);
    assert_eq!(reading.contents.unwrap().techniques, 0);
}

#[test]
fn a_script_with_no_material_says_so() {
    for text in ["", "// nothing", "abstract material Base {}"] {
        let reading = read(text);
        assert_eq!(codes(&reading.remarks), [("no-material", 1)]);
        assert!(reading.document.is_none() && reading.contents.unwrap().materials == 0);
    }
}

#[test]
fn encodings_and_line_ends_read_like_a_clean_file() {
    let text = in_pass("texture_unit\n{\n texture é.png // é\n}\nshine 1");
    let latin = Vec::from_iter(text.chars().map(|it| it as u8));
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let others = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(' ', "\u{a0}"),
    ];
    for bytes in others.map(String::into_bytes).into_iter().chain([latin, wide]) {
        let reading = tidewater_ogre::read(Source::decode("a", &bytes).unwrap(), None, &[]);
        assert_eq!(codes(&reading.remarks), [("unknown-word", 5)]);
        assert_eq!(textures(&last(reading)), ["é.png"]);
    }
}
