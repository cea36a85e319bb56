//! Source materials and textures through `check`, `convert` and `render`.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use super::Folder;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 128];
const FLAT: &str = "--mesh quad --size 16x16 -o out.png";
pub(super) const POND: &str = "Water\n{\n%compilewater 1\n$abovewater 1\n$fogenable 1\n$fogcolor \"{10 90 20}\"\n$fogend 20\n\
    $envmap env_cubemap\n$refracttexture _rt_WaterRefraction\nWater_DX90 { $reflecttexture _rt_WaterReflection }\n\
    $bottommaterial dev/dev_waterbeneath2.vmt\nProxies { WaterLOD { } }\n}\n";

/// Version 7.1, RGBA8888, with one mip and no thumbnail.
pub(super) fn vtf([width, height]: [u32; 2], frames: u32, flags: u32, texels: &[[u8; 4]]) -> Vec<u8> {
    let words = [
        u32::from_le_bytes(*b"VTF\0"),
        7,
        1,
        64,
        width | height << 16,
        flags,
        frames,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        1,
        0,
    ];
    [words.map(u32::to_le_bytes).as_flattened(), texels.as_flattened()].concat()
}

/// `materials/mine` has `lights`, of three frames, and `halves`, which is red and then green. Both are point sampled.
fn with_textures() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.0.path().join("materials/Mine")).unwrap();
    folder.write("materials/Mine/lights.vtf", vtf([1, 1], 3, 1, &[RED, GREEN, BLUE]));
    folder.write("materials/Mine/Halves.VTF", vtf([2, 1], 1, 1, &[RED, GREEN]));
    folder
}

fn texels(folder: &Folder, name: &str) -> Vec<[u8; 4]> {
    image::open(folder.0.path().join(name)).unwrap().into_rgba8().pixels().map(|pixel| pixel.0).collect()
}

fn codes(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap()).collect()
}

#[test]
fn check_gives_a_materials_shader_and_tier_and_what_it_lacks() {
    let folder = Folder::new();
    folder.write("pond.VMT", POND);
    for report in [folder.run("check pond.VMT --json").json(0), folder.pipe(POND, "check - --json").json(0)] {
        let summary = &report["summary"];
        assert_eq!((&report["kind"], &report["findings"]), (&json!("material"), &json!([])));
        assert_eq!([&summary["shader"], &summary["water_tier"]], ["water", "expensive"]);
        assert_eq!([&summary["materials"], &summary["techniques"], &summary["passes"]], [1, 1, 1]);
        assert_eq!(summary["properties"][0], "%compilewater");
    }
    folder.write("pond.vmt", POND.replace("$fogcolor", "$fogcolour"));
    let report = folder.run("check pond.vmt --json").json(0);
    assert_eq!(
        (codes(&report), &report["findings"][0]["line"]),
        (vec!["water-material-incomplete"], &json!(6))
    );
    folder.write("empty.vmt", "");
    assert_eq!(codes(&folder.run("check empty.vmt --json").json(1)), ["no-shader"]);
    folder.run("check gone.vmt").refused("no such file");
}

#[test]
fn a_patch_finds_what_it_includes_in_a_game_folder() {
    let folder = Folder::new();
    fs::create_dir_all(folder.0.path().join("game/materials")).unwrap();
    folder.write("game/materials/base.vmt", POND);
    folder.write("own.vmt", "patch { include materials/base.vmt insert { $forcecheap 1 } }");
    let report = folder.run("check own.vmt --game game --json").json(0);
    assert_eq!((codes(&report), &report["summary"]["water_tier"]), (vec![], &json!("cheap")));
    assert_eq!(codes(&folder.run("check own.vmt --json").json(0)), ["missing-include"]);
}

#[test]
fn a_texture_is_checked_and_converted() {
    let folder = with_textures();
    let report = folder.run("check materials/Mine/lights.vtf --json").json(0);
    assert_eq!((&report["kind"], &report["summary"]["format"]), (&json!("texture"), &json!("RGBA8888")));
    assert_eq!(["width", "height", "frames"].map(|key| &report["summary"][key]), [1, 1, 3]);
    assert_eq!(folder.run("convert materials/Mine/Halves.VTF out.png").status, 0);
    assert_eq!(texels(&folder, "out.png"), [RED, GREEN]);
    assert!(folder.run("convert materials/Mine/lights.vtf out.png").stderr.contains("--all"));
    assert_eq!(texels(&folder, "out.png"), [RED]);
    folder.run("convert materials/Mine/lights.vtf out.png --all --json").json(0);
    assert_eq!(texels(&folder, "out-0003.png"), [BLUE]);
    folder.write("cube.vtf", vtf([1, 1], 1, 0x4000, &[RED, RED, RED, GREEN, RED, RED]));
    assert_eq!(
        folder.run("convert cube.vtf sky.png --all --json").json(0)["files"].as_array().unwrap().len(),
        6
    );
    assert_eq!(texels(&folder, "sky_ny.png"), [GREEN]);
    folder.run("convert cube.vtf out.glb").refused(".png");
    folder.write("short.vtf", vtf([4, 4], 1, 0, &[RED]));
    folder.run("check short.vtf").refused("cut short");
}

#[test]
fn a_material_is_drawn_as_its_keys_and_proxies_say() {
    let folder = with_textures();
    let played = "$basetexture mine/lights \
        Proxies { AnimatedTexture { animatedtexturevar $basetexture animatedtextureframerate 2 } }";
    let scrolled = "$basetexture mine\\halves \
        Proxies { TextureScroll { texturescrollvar $basetexturetransform texturescrollrate .25 } }";
    for (keys, flags, expected) in [
        (played, "--seconds 0.75", [0, 255, 0]),
        (played, "--seconds 1.25", [0, 0, 255]),
        (played, "--seconds 1.25 --set translucent=true --set color=[1,1,0.5]", [0, 0, 64]),
        (scrolled, "", [255, 0, 0]),
        (scrolled, "--seconds 2", [0, 255, 0]),
        (
            "$basetexture mine/halves $basetexturetransform \"translate .5 0\" $color \"{0 51 0}\"",
            "",
            [0, 51, 0],
        ),
        ("$basetexture mine/lights $frame 2 $alphatest 1 $alphatestreference .7", "", [0, 0, 0]),
        ("$basetexture lost", "--set basetexture=materials/Mine/Halves.VTF --set alpha=0.2", [41, 10, 0]),
    ] {
        folder.write("materials/Mine/own.vmt", format!("UnlitGeneric {{ {keys} }}"));
        folder.run(&format!("render materials/Mine/own.vmt {FLAT} {flags} --json")).json(0);
        // At column 5 an image that is smoothed has gone 3/16 of the way from its first texel to its second.
        let found = folder.picture("out.png")[(5, 8)].0;
        assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{keys} {flags}: {found:?}");
    }
    folder
        .run(&format!("render materials/Mine/own.vmt {FLAT} --set colour=1"))
        .refused("did you mean `color`");
    folder.run(&format!("render materials/Mine/own.vmt {FLAT} --set alpha=much")).refused("takes a number");
}

#[test]
fn a_texture_is_drawn_alone_and_as_another_materials_image() {
    let folder = with_textures();
    let as_image = "unlit --set USE_TEXTURE=true --set mainTexture=materials/Mine/lights.vtf";
    for (input, expected) in
        [("materials/Mine/lights.vtf --set frame=1", [0, 255, 0]), (as_image, [255, 0, 0])]
    {
        folder.run(&format!("render {input} {FLAT} --json")).json(0);
        assert_eq!(folder.picture("out.png")[(8, 8)].0, expected);
    }
}

#[test]
fn water_is_shown_in_a_pool_at_its_tier() {
    let folder = Folder::new();
    folder.write("pond.vmt", POND);
    for (flags, tier) in [("", "expensive"), ("--set forcecheap=true", "cheap")] {
        let report =
            folder.run(&format!("render pond.vmt --size 64x36 --quality medium -o out.png --json {flags}"));
        assert_eq!(report.json(0)["water"][0]["tier"], tier);
        let [red, green, blue] = folder.picture("out.png")[(40, 26)].0;
        assert!(green > red && green > blue, "{red} {green} {blue}");
    }
}

#[test]
fn a_layouts_object_may_wear_a_material() {
    let folder = with_textures();
    let layout =
        "format = 1\n[[object]]\nmodel = \"oak\"\nat = [0, 0]\nmaterial = \"materials/Mine/own.vmt\"\n";
    folder.write("yard.tide", layout);
    for (texture, expected) in [("lights", &[][..]), ("bad", &["bad-texture"])] {
        folder.write("materials/Mine/bad.vtf", "text");
        folder.write("materials/Mine/own.vmt", format!("VertexLitGeneric {{ $basetexture mine/{texture} }}"));
        assert_eq!(codes(&folder.run("check yard.tide --json").json(0)), expected);
    }
}

#[test]
fn real_materials_and_textures_have_no_errors() {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        return eprintln!("skipped: TIDEWATER_SHARED is not set");
    };
    let (corpus, folder) = (PathBuf::from(shared).join("corpus/source"), Folder::new());
    for (table, kind) in [("expected-vmt.tsv", "material"), ("expected-vtf.tsv", "texture")] {
        let table = fs::read_to_string(corpus.join(table)).unwrap();
        let files =
            Vec::from_iter(table.lines().skip(1).map(|row| corpus.join(row.split('\t').next().unwrap())));
        let outcome = super::Outcome::from(folder.command("check --json").args(&files).output().unwrap());
        let is_of_kind = |line: &&str| serde_json::from_str::<Value>(line).unwrap()["kind"] == kind;
        assert_eq!((outcome.status, outcome.stdout.lines().filter(is_of_kind).count()), (0, files.len()));
    }
}
