use glam::vec2;
use tidewater_game::{MOST_INCLUDES, MOST_KEYS, MOST_MATERIAL_BYTES, Origin};

use crate::fixtures::{Disk, NODRAW, material, packed, said};

#[test]
fn values_are_read_as_the_engine_reads_them() {
    let vmt = material(
        "SDK_UnlitGeneric { $A \"{ 255 51 0 }\" $b [1 .2 0] $c .5 $d \"[.5]\" $e 187,5 \
        $f 2 %f 2 %g TRUE $g true $h .9 }",
    );
    assert_eq!(vmt.shader, "unlitgeneric");
    let colours = ["$a", "$B", "$c", "$d"].map(|key| vmt.colour(key).unwrap());
    assert_eq!(colours, [[1.0, 0.2, 0.0], [1.0, 0.2, 0.0], [0.5; 3], [0.5, 0.0, 0.0]]);
    assert_eq!((vmt.number("$e"), vmt.number("$z")), (Some(187.0), None));
    assert_eq!(["$f", "%f", "%g", "$g", "$h"].map(|key| vmt.flag(key)), [true, false, true, false, false]);
}

#[test]
fn a_transform_scales_and_turns_about_its_centre() {
    let vmt = material(
        "A { $t \"center .5 .5 scale 2 3 rotate 90 translate 10 20\" $s \"scale 2 2\" \
        $m \"[1 2 0 3 4 5 0 6 0 0 1 0 0 0 0 1]\" }",
    );
    for (key, expected) in [("$t", vec2(12.0, 21.5)), ("$s", vec2(1.5, -0.5)), ("$m", vec2(4.0, 10.0))] {
        assert!(
            vmt.transform(key).unwrap().transform_point2(vec2(1.0, 0.0)).abs_diff_eq(expected, 1e-5),
            "{key}"
        );
    }
}

#[test]
fn only_blocks_and_keys_that_hold_on_directx_9_count() {
    let blocks =
        "Water_DX90 Water_DX9_HDR water_hdr_dx9 >=DX90 >=dx90_20b >dx80 hdr hdr_dx9 GPU>=1 SDK_Water_DX90";
    let others = "Water_DX81 Water_DX60 <dx90 <DX90_20b <dx80 ldr srgb GPU<2 360 Refract_DX90";
    for (names, expected) in [(blocks, "2"), (others, "1")] {
        for name in names.split(' ') {
            let vmt = material(&format!("Water {{ \"{name}\" {{ $a 2 }} $a 1 }}"));
            assert_eq!(vmt.text("$a"), Some(expected), "{name}");
            assert!(vmt.remarks.iter().all(|it| it.finding.code != "ignored"), "{name}");
        }
    }
    for (keys, expected) in [
        ("$a 1 srgb?$a 2", "1"),
        ("!srgb?$a 2 $a 1", "2"),
        ("$a 1 GPU>=2?$a 2 360?$a 3", "2"),
        ("$a 2 [$X360]\n$a 1 [!$X360 && !$PS3]", "1"),
        ("$a 2 [$OSX || $WIN32]\n", "2"),
    ] {
        let vmt = material(&format!("A {{ {keys} }}"));
        assert_eq!((vmt.text("$a"), vmt.remarks.len()), (Some(expected), 0), "{keys}");
    }
}

#[test]
fn proxies_are_kept_in_order_with_their_keys() {
    let vmt = material(
        "A { $rate 2 Proxies { Sine { sineperiod 4 } Sine { sineperiod 5 } \
        AnimatedTexture { animatedTextureVar $BaseTexture animatedtextureframerate 21 } \
        TextureScroll { texturescrollvar $t texturescrollrate $rate texturescrollangle 30 texturescale 3 } } }",
    );
    assert_eq!(
        Vec::from_iter(vmt.proxies_named("Sine").filter_map(|it| it.number("sineperiod"))),
        [4.0, 5.0]
    );
    assert_eq!((vmt.frame_rate("$basetexture"), vmt.frame_rate("$bumpmap")), (Some(21.0), None));
    let ([u, v], scale) = vmt.scroll("$t").unwrap();
    assert!((u - 3_f64.sqrt()).abs() < 1e-9 && (v - 1.0).abs() < 1e-9 && scale == 3.0);
}

#[test]
fn slips_are_placed_and_the_rest_is_kept() {
    let cases: [(&str, &[&str]); 6] = [
        ("A {\n$a 1", &["warning syntax 1"]),
        ("A {\n$a 1 }\n$b 2\n}", &["warning syntax 4", "warning syntax 3"]),
        ("A {\n$a 1\n$A 2\n$a 1 }", &["warning ignored 3"]),
        ("A {\n$a 1\n$color {1 2 3 4}\n}", &["warning syntax 3"]),
        ("A {\n$a 1\nProxys { }\n}", &["note ignored 3"]),
        ("A { $a 1} // done", &[]),
    ];
    for (text, expected) in cases {
        let vmt = material(text);
        assert_eq!(said(&vmt.remarks), expected, "{text}");
        assert_eq!(vmt.text("$a"), Some("1"));
    }
    assert_eq!(said(&material("// nothing").remarks), ["error no-shader 1"]);
    assert_eq!(said(&material(&format!("A {{ {} }}", "$a 1 ".repeat(MOST_KEYS))).remarks), ["error limit 0"]);
}

#[test]
fn patches_insert_and_replace_through_one_another() {
    let disk = Disk::with(&[
        ("materials/base.vmt", "Rock { $a 1 $b 1 Rock_DX9 { $c 1 } Proxies { WaterLOD { } } }"),
        ("materials/one.vmt", "patch { include Materials\\BASE.vmt insert { $a 2 $d 2 } }"),
        (
            "materials/two.vmt",
            "Patch { include materials/one.vmt replace { $d 3\n$e 3 Rock_DX9 { $c 3 } Proxies { } }\n$b 3 }",
        ),
    ]);
    let vmt = disk.mount("").material("two");
    assert_eq!(Vec::from_iter(vmt.iter()), [("$a", "2"), ("$b", "1"), ("$c", "3"), ("$d", "3")]);
    assert_eq!((vmt.shader.as_str(), vmt.proxies.len(), vmt.sources.len()), ("rock", 1, 3));
    assert_eq!(said(&vmt.remarks), ["warning ignored 2", "warning ignored 3"]);
    assert!(vmt.place_of("$a").unwrap().source.name().ends_with("one.vmt"));
}

#[test]
fn includes_that_never_end_are_errors() {
    let disk = Disk::with(&[("materials/x.vmt", "A { >=dx90 {\n$fallbackmaterial x } $a 1 }")]);
    let last = MOST_INCLUDES + 1;
    let chain = (0..last).map(|link| (link, link + 1));
    for (from, to) in chain.chain([(50, 51), (51, 50), (60, 60)]) {
        disk.write(&format!("materials/{from}.vmt"), format!("patch {{\ninclude materials/{to}.vmt }}"));
    }
    disk.write(&format!("materials/{last}.vmt"), "A { $a 1 }");
    let content = disk.mount("");
    for name in ["50", "60", "x"] {
        assert_eq!(said(&content.material(name).remarks), ["error include-cycle 2"], "{name}");
    }
    assert_eq!(said(&content.material("0").remarks), ["error limit 2"]);
    assert_eq!(content.material("1").text("$a"), Some("1"));
}

#[test]
fn a_fallback_counts_only_in_a_block_that_holds() {
    let disk = Disk::with(&[
        ("materials/old.vmt", "A { <dx90 { $fallbackmaterial other } }"),
        ("materials/new.vmt", "A { >=dx90 { $fallbackmaterial other } }"),
        ("materials/other.vmt", "B { }"),
    ]);
    assert_eq!(["old", "new"].map(|name| disk.mount("").material(name).shader.clone()), ["a", "b"]);
}

#[test]
fn a_lost_include_has_a_stand_in_only_without_a_game() {
    let patch = "patch {\ninclude materials/DEV/dev_water2.vmt insert { $waterdepth 9 } }";
    let disk = Disk::with(&[("game/materials/pond.vmt", patch)]);
    let pond = disk.mount("game").material("pond");
    assert!(pond.compile().water && pond.flag("$waterdepth"));
    assert_eq!(said(&pond.remarks), ["note missing-include 2"]);
    disk.write("game/misc.vpk", packed(&[NODRAW]));
    let pond = disk.mount("game").material("pond");
    assert!(pond.compile().seals());
    assert_eq!(said(&pond.remarks), ["error missing-include 2"]);
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let text = "\"A\"\r\n{\r\n\t\"$a\"\t\"é\"\r\n}\r\n";
    let wide = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let latin = Vec::from_iter(text.chars().map(|letter| letter as u8));
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), format!("{text}\0\0").into_bytes(), wide, latin] {
        let disk = Disk::with(&[]);
        disk.write("MATERIALS/Rock.Vmt", bytes);
        let vmt = disk.mount("").material("rock.vmt");
        assert_eq!((vmt.text("$a"), vmt.origin, vmt.remarks.len()), (Some("é"), Origin::File, 0));
    }
}

#[test]
fn a_file_that_is_too_large_or_no_text_is_missing_and_says_why() {
    let large = " ".repeat(MOST_MATERIAL_BYTES as usize + 1);
    let disk = Disk::with(&[("materials/large.vmt", &large), ("materials/binary.vmt", "a\0b")]);
    for name in ["large", "binary"] {
        let vmt = disk.mount("").material(name);
        assert_eq!((vmt.origin, said(&vmt.remarks)), (Origin::Missing, vec!["error unreadable 0".into()]));
    }
}

#[test]
fn the_compiler_stops_at_the_first_special_key() {
    // Whether it seals, is a window, is a grate, is detail, is liquid and is drawn.
    for (keys, expected) in [
        ("", "sd"),
        ("%compilenodraw 1", "s"),
        ("%compilesky 1 $translucent 1", "s"),
        ("%compiletrigger 1 $translucent 1", "s"),
        ("%compilenochop 1 $translucent 1", "sd"),
        ("%compilenolight 1 $translucent 1", "sd"),
        ("%compilenolight 1 %compilewater 1", "ld"),
        ("%compilehint 1 %compilewater 1", ""),
        ("%playerclip 1", "t"),
        ("$translucent 1", "wd"),
        ("$alphatest 1", "wd"),
        ("$alpha .9", "wd"),
        ("$additive 1 %compilepassbullets 1", "gd"),
        ("%compileinvisible 1", "g"),
        ("%compilenonsolid 1 $translucent 1", "d"),
        ("%compiledetail 1", "td"),
        ("%compiledetail 1 %compileslime true", "ld"),
        ("%compilewater 1 $translucent 1", "ld"),
        ("%compilewater 2", "sd"),
    ] {
        let flags = material(&format!("LightmappedGeneric {{ {keys} }}")).compile();
        let found = [flags.seals(), flags.window, flags.grate, flags.detail, flags.is_liquid(), flags.drawn];
        assert_eq!(found, ['s', 'w', 'g', 't', 'l', 'd'].map(|letter| expected.contains(letter)), "{keys}");
    }
}
