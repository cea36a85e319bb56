//! `render`, `open` with no display, and `bench`.

use std::path::Path;

use image::RgbImage;

use super::{Folder, Outcome};

const SMALL: &str = "--size 96x54 --quality low";
#[cfg(target_os = "linux")]
const NO_ADAPTER: [(&str, &str); 3] =
    [("WGPU_BACKEND", "vulkan"), ("VK_ICD_FILENAMES", "/none"), ("VK_DRIVER_FILES", "/none")];

impl Folder {
    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path().join(name)).unwrap().into_rgb8()
    }

    pub fn run_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Outcome {
        let mut command = self.command(arguments);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").envs(variables.iter().copied());
        Outcome::from(command.output().unwrap())
    }
}

fn mean_difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// Drivers filter leaves and grass differently, so the two are compared at a smaller size.
/// `TIDEWATER_BLESS=1` rewrites the reference.
#[track_caller]
pub(super) fn assert_matches(picture: &RgbImage, name: &str, [width, height]: [u32; 2]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/{name}.png"));
    if std::env::var_os("TIDEWATER_BLESS").is_some() {
        picture.save(&path).unwrap();
    }
    let reference = image::open(path).unwrap().into_rgb8();
    let [found, wanted] = [picture, &reference].map(|it| image::imageops::thumbnail(it, width, height));
    let difference = mean_difference(&found, &wanted);
    assert!(difference < 2.5, "{name} differs by {difference}");
}

#[test]
fn harbour_has_sky_sea_grass_and_a_yellow_nosed_engine() {
    let folder = Folder::new();
    let report = folder.run("render -o view.PNG --size 256x144 --quality medium --json").json(0);
    assert_eq!(report["water"], serde_json::json!([{ "height": 0.0, "tier": "expensive", "plane": 0.0 }]));
    let passes: Vec<_> =
        report["passes"].as_array().unwrap().iter().map(|pass| pass["name"].as_str().unwrap()).collect();
    assert!(
        ["shadows", "g-buffer", "lighting", "water"].iter().all(|name| passes.contains(name)),
        "{passes:?}"
    );
    folder.run("drive harbour --seconds 0 -o cheap.tide --json").json(0);
    folder
        .write("cheap.tide", folder.read("cheap.tide").replace("[[water]]", "[[water]]\nforce_cheap = true"));
    let cheap = folder.run("render cheap.tide -o cheap.png --size 256x144 --quality medium --json").json(0);
    assert_eq!(cheap["water"][0]["tier"], "cheap");
    for (name, most) in [("draws", 400), ("pipeline_changes", 40), ("triangles", 900_000)] {
        let [mirrored, plain] = [&report, &cheap].map(|report| report[name].as_u64().unwrap());
        // A reflection is one more view, and a lesser one.
        assert!(plain < most && mirrored < plain * 3 / 2, "{name}: {mirrored} and {plain}");
    }

    let picture = folder.picture("view.PNG");
    let mean = |[left, top, right, bottom]: [u32; 4]| {
        let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
        let sum: glam::Vec3 = pixels.map(|(x, y)| glam::Vec3::from(picture[(x, y)].0.map(f32::from))).sum();
        sum / ((right - left) * (bottom - top)) as f32
    };
    let [sky, sea, grass] = [[0, 0, 256, 20], [215, 70, 256, 85], [0, 115, 80, 144]].map(mean);
    assert!(
        sky.z > sky.x && sea.z > sea.x && grass.y > grass.x && grass.y > 1.3 * grass.z,
        "{sky} {sea} {grass}"
    );
    let is_yellow =
        |pixel: &&image::Rgb<u8>| pixel[0] > 180 && pixel[1] > 130 && pixel[2] < pixel[0] / 2 + 10;
    assert!((25..250).contains(&picture.pixels().filter(is_yellow).count()));

    assert_matches(&picture, "harbour", [64, 36]);
}

#[test]
fn a_sequence_is_numbered_and_each_frame_is_the_still_of_its_time() {
    let folder = Folder::new();
    let view = format!("render goods.tide {SMALL} --eye=100,-40,6 --at=100,0,2");
    assert_eq!(folder.run(&format!("{view} --seconds 2 --frames 2 --fps 0.25 -o film.png")).status, 0);
    assert_eq!(folder.run(&format!("{view} --seconds 6 -o still.png")).status, 0);
    let [first, second, still] =
        ["film-0001.png", "film-0002.png", "still.png"].map(|name| folder.picture(name));
    assert!(mean_difference(&second, &still) < 0.01 && mean_difference(&first, &still) > 0.5);
}

#[test]
fn one_stop_of_exposure_halves_the_light_in_an_exr() {
    let folder = Folder::new();
    let [bright, dim] = [14, 15].map(|ev100| {
        let outcome = folder.run(&format!(
            "render goods.tide {SMALL} --set exposure={ev100} --set sky.time=11:30 -o light.exr"
        ));
        assert_eq!(outcome.status, 0, "{outcome:?}");
        let add = |sum: &mut f32, _, (_, green, _, _): (f32, f32, f32, f32)| *sum += green;
        let file =
            exr::prelude::read_first_rgba_layer_from_file(folder.0.path().join("light.exr"), |_, _| 0.0, add);
        file.unwrap().layer_data.channel_data.pixels
    });
    assert!((bright / dim - 2.0).abs() < 0.03, "{bright} and {dim}");
}

#[test]
fn mistakes_in_flags_are_named() {
    let folder = Folder::new();
    for (flags, saying) in [
        ("-o a.jpg", ".png or .exr"),
        ("-o nowhere/a.png", "folder does not exist"),
        ("-o a.png --size 0x5", "1280x720"),
        ("-o a.png --size 90000x90000", "at most"),
        ("-o a.png --eye=1,nan,3", "three numbers"),
        ("-o a.png --eye=1,2,3 --at=1,2,3", "--eye or --at"),
        ("-o a.png --camera overveiw", "did you mean `overview`"),
        ("-o a.png --set sky.cloud=1", "did you mean `sky.clouds`"),
        ("-o a.png --set sky.time=25:00", "24-hour clock"),
        ("-o a.png --set shadows", "KEY=VALUE"),
        ("-o a.png --quality best", "low, medium or high"),
    ] {
        folder.run(&format!("render goods.tide {flags}")).refused(saying);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_draws_a_picture_and_reports_progress() {
    let folder = Folder::new();
    let outcome = folder.run_with("goods.tide --quality low", &[]);
    assert!(outcome.status == 0 && outcome.stderr.contains("no display"), "{outcome:?}");
    // Half of 0.5 m/s² times 20 s squared.
    assert!(outcome.stdout.contains("20 s  goods has gone 100 m"), "{outcome:?}");
    assert_eq!(folder.picture("tidewater.png").dimensions(), (1280, 720));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_adapter_it_says_what_to_install_and_still_checks_and_drives() {
    let (folder, none) = (Folder::new(), NO_ADAPTER);
    for arguments in ["", "render -o a.png"] {
        folder
            .run_with(arguments, &none)
            .refused("\n  Debian, Ubuntu:  sudo apt install mesa-vulkan-drivers libvulkan1\n");
    }
    for arguments in ["check harbour", "drive --seconds 1"] {
        assert_eq!(folder.run_with(arguments, &none).status, 0);
    }
}

#[test]
fn the_benchmark_shows_draws_staying_level_as_a_wood_grows() {
    let report = Folder::new().run("bench draws --size 160x90 --json").json(0);
    let figure = |case: &str, name: &str| report["draws"]["cases"][case][name].as_f64().unwrap();
    assert_eq!(figure("500 trees", "draws"), figure("50000 trees", "draws"));
    assert!(figure("50000 trees", "triangles") > 3.0 * figure("500 trees", "triangles"), "{report}");
}

#[test]
fn a_tunnel_is_dark_inside_with_daylight_at_its_far_end() {
    let folder = Folder::new();
    let hill = "patch = [{ level = 20, outline = [[0, -90], [30, -90], [30, 90], [0, 90]] }]";
    let line = "track = [{ at = [-200, 0, 0], heading = 90, length = 400 }]";
    folder.write("hill.tide", format!("format = 1\n{hill}\n{line}"));
    assert_eq!(folder.run("check hill.tide --json").json(0)["summary"]["tunnels"]["count"], 1);
    let view = "--size 160x90 --quality medium --eye=-36,0,3 --at=0,0,3";
    assert_eq!(folder.run(&format!("render hill.tide -o mouth.png {view}")).status, 0);
    let picture = folder.picture("mouth.png");
    // The mouth is 20 m away and the far end 80 m, so their walls are 12 and 3 pixels from the middle.
    let [beyond, lining, wall] = [80, 86, 99].map(|x| picture[(x, 43)][1]);
    assert!(beyond > 120 && lining < 30 && wall > 60, "{beyond}, {lining} and {wall}");

    assert_matches(&picture, "mouth", [40, 22]);
}
