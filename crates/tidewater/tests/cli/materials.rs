//! Effects and scripts through `new`, `check` and `render`, alone and in a layout.

use std::{fs, path::PathBuf};

use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::json;

use super::Folder;

const FLAT: &str = "--mesh quad --size 96x96 -o out.png";

/// Smooth, and it tiles.
fn tile(uv: Vec2) -> [f32; 4] {
    let turn = uv * std::f32::consts::TAU;
    [turn.x.sin(), turn.y.cos(), (turn.x + turn.y).sin(), 0.6 * turn.x.cos()].map(|wave| 0.55 + 0.4 * wave)
}

/// The built-in unlit effect, with a ripple and a slider for its speed.
fn rippled(folder: &Folder) -> String {
    assert_eq!(folder.run("new own.effect").status, 0);
    let property = "扩散速度: { value: 1.0, target: speed, editor: { range:[1, 10, 0.1], slide: true } }";
    let waved = "v_uv + normalize(v_uv - 0.5) * 0.05 * sin(cc_time.x * speed - 100.0 * length(v_uv - 0.5))";
    (folder.read("own.effect").replace("# Add properties here.", &format!("{property}\n      #")))
        .replace("  vec4 frag () {", "  uniform Pace { float speed; };\n  vec4 frag () {")
        .replace("texture(mainTexture, v_uv)", &format!("texture(mainTexture, {waved})"))
}

fn assert_ripples(folder: &Folder, effect: &str) {
    folder.write("ripple.effect", effect);
    let texel = |x, y| {
        Rgba(tile((Vec2::new(x as f32, y as f32) + 0.5) / 256.0).map(|part| (part * 255.0).round() as u8))
    };
    RgbaImage::from_fn(256, 256, texel).save(folder.0.path().join("tile.png")).unwrap();
    for technique in ["opaque", "transparent", "add", "alpha-blend"] {
        let set = "--set USE_TEXTURE=true --set mainTexture=tile.png --set 扩散速度=3 --set mainColor=[1,0.8,0.5,1]";
        let report = folder
            .run(&format!("render ripple.effect {FLAT} {set} --seconds 1.25 --technique {technique} --json"));
        assert_eq!(report.json(0)["materials"][0]["technique"], technique);
        for (x, y, found) in folder.picture("out.png").enumerate_pixels() {
            let from_middle = (Vec2::new(x as f32, y as f32) + 0.5) / 96.0 - 0.5;
            let offset = from_middle.normalize() * 0.05 * (1.25 * 3.0 - 100.0 * from_middle.length()).sin();
            let [red, green, blue, alpha] = tile(from_middle + 0.5 + offset);
            let shown = Vec3::new(red, 0.8 * green, 0.5 * blue)
                * if technique == "opaque" { 255.0 } else { 255.0 * alpha };
            let error = (Vec3::from(found.0.map(f32::from)) - shown).abs().max_element();
            assert!(error <= 2.0, "{technique} is {error} off at {x}, {y}");
        }
    }
}

#[test]
fn a_ripple_made_from_the_unlit_effect_follows_its_formula() {
    let folder = Folder::new();
    assert_ripples(&folder, &rippled(&folder));
    folder.run("new own.effect").refused("already exists");
}

#[test]
fn a_ripple_written_for_cocos_follows_it_too() {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        return eprintln!("skipped: TIDEWATER_SHARED is not set");
    };
    assert_ripples(
        &Folder::new(),
        &fs::read_to_string(PathBuf::from(shared).join("seeds/ripple.effect")).unwrap(),
    );
}

#[test]
fn check_counts_an_effect_and_places_its_error() {
    let folder = Folder::new();
    let effect = rippled(&folder);
    let report = folder.pipe(&effect, "check - --json").json(0);
    assert_eq!((&report["kind"], &report["summary"]["techniques"]), (&json!("material"), &json!(4)));
    assert!(report["summary"]["properties"].as_array().unwrap().contains(&json!("扩散速度")));

    folder.write("Bad.EFFECT", effect.replace("CC_APPLY_FOG(o);", "o += nowhere;").replace('\n', "\r\n"));
    let line = effect.lines().position(|line| line.contains("CC_APPLY_FOG(o);")).unwrap() + 1;
    assert_eq!(folder.run("check Bad.EFFECT --json").json(1)["findings"][0]["line"], line);
    let drawn = folder.run(&format!("render Bad.EFFECT {FLAT}"));
    assert!(drawn.status == 0 && drawn.stderr.contains(&format!("Bad.EFFECT:{line}")), "{drawn:?}");
    assert_eq!(folder.picture("out.png")[(9, 9)], Rgb([255, 0, 255]));
}

#[test]
fn a_loop_that_counts_the_wrong_way_ends() {
    let folder = Folder::new();
    let counted =
        "float turns = 0.0; for (int i = 0; i < 9; i -= int(o.a)) turns++; o.rgb = vec3(turns / 131072.0);";
    folder.write("endless.effect", rippled(&folder).replace("CC_APPLY_FOG(o);", counted));
    assert_eq!(folder.run("render endless.effect --mesh quad --size 8x8 -o out.png").status, 0);
    // The root of a quarter.
    assert!(folder.picture("out.png")[(4, 4)][0].abs_diff(128) <= 1);
}

#[test]
fn a_wrong_choice_or_value_is_refused_with_what_would_do() {
    let folder = Folder::new();
    for (more, advice) in [
        ("--technique opake", "did you mean `opaque`"),
        ("--set mainColour=[1,0,0,1]", "mainColor"),
        ("--set mainColor=true", "mainColor"),
        ("--set mainTexture=nowhere.png", "nowhere.png"),
        ("--material first", "one material"),
        ("--mesh torus", "quad, plane, cube, sphere"),
    ] {
        folder.run(&format!("render unlit -o out.png {more}")).refused(advice);
    }
    folder.run("render goods.tide -o out.png --mesh cube").refused("--mesh is for a material");
    folder.run("drive unlit --seconds 1").refused("is a material");
}

#[test]
fn a_script_is_split_or_falls_back_and_says_so() {
    let folder = Folder::new();
    RgbImage::from_pixel(3, 5, Rgb([200, 150, 100])).save(folder.0.path().join("tan.tga")).unwrap();
    let units = "texture_unit\n{\ntexture TAN.tga\n}\n".repeat(3);
    let technique =
        |name, body: &str| format!("technique {name}\n{{\npass\n{{\nlighting off\n{body}}}\n}}\n");
    let script = format!(
        "material first\n{{\n}}\nmaterial wall\n{{\n{}{}{}}}\n",
        technique("programmed", "fragment_program_ref Bumps\n{\n}\n"),
        technique("clear", &format!("scene_blend alpha_blend\n{units}")),
        technique("solid", &units),
    );
    folder.write("wall.material", script);
    for (most, used, passes) in [(4, "clear", 1), (2, "solid", 2), (1, "solid", 3)] {
        let outcome = folder.run(&format!(
            "render wall.material {FLAT} --material wall --set max_texture_units={most} --json"
        ));
        let report = &outcome.json(0)["materials"][0];
        assert_eq!((&report["technique"], &report["passes"]), (&json!(used), &json!(passes)));
        assert!(report["rejected"][0]["reason"].as_str().unwrap().contains("Bumps"));
        assert_eq!(outcome.stderr.contains("`clear` is not used"), most < 3);
        // Each channel cubed.
        let found = folder.picture("out.png")[(40, 40)].0;
        assert!(found.iter().zip([123, 52, 15]).all(|(found, cube)| found.abs_diff(cube) <= 2), "{found:?}");
    }
}

#[test]
fn a_layout_puts_materials_on_an_object_water_and_a_wagon() {
    let folder = Folder::new();
    assert_eq!(folder.run("new paint.effect").status, 0);
    let layout = r##"format = 1
terrain.size = 200
camera = [{ eye = [0, -0.01, 60], at = [0, 0, 0] }]
track = [{ id = "main", at = [-40, 15, 0], heading = 90, length = 80 }]
train = [{ offset = 43, vehicles = ["box-van @ blue"] }]
water = [{ level = -0.5, depth = 2, outline = [[8, -8], [24, -8], [24, 8], [8, 8]], material = "green" }]
object = [{ model = "cottage", at = [-16, 0], material = "paint.effect" }, { model = "cottage", at = [0, -16], material = "lost.mtl" }]
material = [
    { id = "blue", file = "paint.effect", set = { mainColor = [0, 0, 1, 1] } },
    { id = "green", file = "unlit", technique = "transparent", set = { mainColor = "#00ff00" } },
]
"##;
    folder.write("paints.tide", layout);
    let findings = &folder.run("check paints.tide --json").json(0)["findings"];
    assert_eq!(
        (&findings[0]["code"], &findings[0]["line"]),
        (&json!("material-broken"), &json!(7)),
        "{findings}"
    );
    assert_eq!(folder.run("render paints.tide --size 112x112 --quality low -o out.png").status, 0);
    let picture = folder.picture("out.png");
    for (pixel, colour) in
        [((24, 56), [1, 1, 1]), ((88, 56), [0, 1, 0]), ((56, 24), [0, 0, 1]), ((56, 88), [1, 0, 1])]
    {
        assert_eq!(
            picture[pixel].0.map(|part| u8::from(part > 140)),
            colour,
            "{:?} at {pixel:?}",
            picture[pixel]
        );
    }
}

#[test]
fn the_images_of_all_a_layouts_materials_share_one_limit() {
    let (folder, mut layout) = (Folder::new(), "format = 1\n".to_owned());
    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(4096, 4096).write_to(&mut png, image::ImageFormat::Png).unwrap();
    for index in 0..10 {
        folder.write(&format!("{index}.png"), png.get_ref());
        let script =
            format!("material M {{ technique {{ pass {{ texture_unit {{ texture {index}.png }} }} }} }}");
        folder.write(&format!("{index}.material"), script);
        layout +=
            &format!("[[object]]\nmodel = 'cottage'\nat = [{index}, 0]\nmaterial = '{index}.material'\n");
    }
    folder.write("heavy.tide", layout);
    let report = folder.run("check heavy.tide --json").json(0);
    let findings = report["findings"].as_array().unwrap();
    let over = Vec::from_iter(
        findings.iter().map(|it| it["message"].to_string()).filter(|it| it.contains("768 MiB")),
    );
    assert!(over.len() == 1 && over[0].contains("9.material"), "{report}");
}

#[test]
fn the_benchmark_sets_each_pipeline_and_material_once_for_ten_thousand_objects() {
    let report = Folder::new().run("bench materials --size 640x360 --quality low --json").json(0);
    let figure = |case: &str, name: &str| report["materials"]["cases"][case][name].as_f64().unwrap();
    // Three switches make eight variants.
    assert_eq!([figure("both", "pipeline_changes"), figure("both", "material_changes")], [8.0, 200.0]);
    assert_eq!(figure("neither", "pipeline_changes"), 10_000.0);
}
