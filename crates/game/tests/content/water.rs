use tidewater_game::Content;
use tidewater_input::{Severity, Source};
use tidewater_material::WaterTier::{Cheap, Expensive, Medium};

use crate::fixtures::{Disk, NODRAW, material, packed, said};

const WHOLE: [&str; 5] = [
    "%compilewater 1",
    "$abovewater 1",
    "$fogcolor \"{1 2 3}\"",
    "$bottommaterial below",
    "$envmap env_cubemap",
];

#[test]
fn the_tier_follows_the_keys() {
    for (text, expected) in [
        ("Water { $reflecttexture a $refracttexture b }", Expensive),
        ("Water { Water_DX90 { $reflecttexture a } }", Expensive),
        ("Water { Water_DX81 { $reflecttexture a } $refracttexture b }", Medium),
        ("Water { $reflecttexture a $refracttexture b $forceexpensive 0 }", Medium),
        ("Water { $reflecttexture \"\" $refracttexture b }", Medium),
        ("Water { $reflecttexture a $refracttexture b $forcecheap 1 }", Cheap),
        ("Water { }", Cheap),
        ("LightmappedGeneric { %compilewater 1 $reflecttexture a }", Cheap),
    ] {
        assert_eq!(material(text).water().unwrap().tier(), expected, "{text}");
    }
    assert_eq!(material("LightmappedGeneric { $fogcolor 1 }").water(), None);
}

#[test]
fn absent_keys_have_the_shaders_defaults() {
    let bare = material("Water { }").water().unwrap();
    assert_eq!((bare.above_water, bare.fog_colour), (true, [1.0, 0.0, 0.0]));
    assert_eq!((bare.rules.cheap_distances, bare.rules.takes_scene_distances), ([500.0, 1000.0], false));
    assert!(material("Water { Proxies { WaterLOD { } } }").water().unwrap().rules.takes_scene_distances);
}

#[test]
fn each_key_that_water_lacks_is_named() {
    assert!(material(&format!("Water {{ {} }}", WHOLE.join(" "))).remarks.is_empty());
    for lost in WHOLE {
        let kept = WHOLE.map(|key| if key == lost { "" } else { key }).join(" ");
        let remarks = material(&format!("\nWater {{\n{kept} }}")).remarks;
        assert_eq!(said(&remarks), ["warning water-material-incomplete 2"], "{lost}");
        let key = lost.split(' ').next().unwrap();
        assert!(remarks[0].finding.message.contains(key) && remarks[0].finding.fix.is_some());
    }
}

#[test]
fn a_key_that_is_nearly_right_is_pointed_at() {
    for (wrong, fix) in [("$compilewater 1", "rename"), ("%compilewater yes", "make it `1`")] {
        let remarks = material(&format!("Water {{ {}\n{wrong} }}", WHOLE[1..].join(" "))).remarks;
        assert_eq!(said(&remarks), ["warning water-material-incomplete 2"]);
        assert!(remarks[0].finding.fix.as_ref().unwrap().contains(fix));
    }
}

#[test]
fn sound_water_of_other_kinds_raises_no_alarm() {
    for (name, text) in [
        ("under", "Water { %compilewater 1 $abovewater 0 $fogcolor 0 }"),
        ("pond_beneath", "LightmappedGeneric { %compilewater 1 }"),
        ("goo", "LightmappedGeneric { %compileslime 1 }"),
        ("moving", "LightmappedGeneric { %compilewater 1 $bottommaterial moving }"),
        ("mirror", "Water { %compilewater 1 $abovewater 1 $fogcolor 0 $bottommaterial a $reflecttexture b }"),
    ] {
        let remarks = Content::none().read_material(name, Source::new(name, text)).remarks;
        assert!(remarks.iter().all(|it| it.finding.severity == Severity::Note), "{remarks:?}");
    }
}

#[test]
fn an_underside_is_found_with_or_without_its_extension() {
    let disk = Disk::with(&[]);
    disk.write("game/misc.vpk", packed(&[NODRAW, ("materials/water/below.vmt", "Water { }")]));
    let content = disk.mount("game");
    for (bottom, expected) in [("water/below", 0), ("Water\\Below.vmt", 0), ("water/gone", 1)] {
        let text = format!("Water {{ $bottommaterial {bottom} }}");
        let vmt = content.read_material("top", Source::new("top", text));
        assert_eq!(said(&content.check_references(&vmt)), ["warning missing-material 1"].repeat(expected));
    }
}
