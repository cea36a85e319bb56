//! A picture of an engine yard.

use glam::DVec3;
use image::RgbImage;
use tidewater_scene::Camera;

use super::{Folder, render::assert_matches};

/// A turntable centred on the origin, with a shed to its east and a level crossing to its west.
const YARD: &str = r#"format = 1

[sky]
time = "14:00"
clouds = 0

[[track]]
id = "table"
kind = "turntable"
at = [-10, 0, 0.6]
heading = 90
length = 20
roads = { shed = 0, north = -90 }
route = "shed"

[[track]]
id = "shed"
kind = "engine-shed"
after = "table.shed"
length = 12

[[track]]
kind = "buffer-stop"
after = "shed.end"

[[track]]
kind = "level-crossing"
after = "table.start"
"#;

#[test]
fn a_yard_has_a_brick_shed_and_a_deck_that_lies_for_its_road() {
    let folder = Folder::new();
    let camera = Camera { eye: DVec3::new(3.0, -24.0, 24.0), at: DVec3::new(3.0, 0.0, 0.0), fov: 50.0 };
    let [along, across] = ["shed", "north"].map(|road| {
        folder.write("yard.tide", YARD.replace("route = \"shed\"", &format!("route = \"{road}\"")));
        let command =
            "render yard.tide -o yard.png --size 256x144 --quality low --eye=3,-24,24 --at=3,0,0 --json";
        let report = folder.run(command).json(0);
        assert!(report["draws"].as_u64().unwrap() < 200, "{report}");
        folder.picture("yard.png")
    });
    let colour = |picture: &RgbImage, point: [f64; 3]| {
        let at = camera.project(point.into(), 256.0 / 144.0).unwrap();
        DVec3::from(picture[((at.x * 256.0) as u32, (at.y * 144.0) as u32)].0.map(f64::from))
    };
    let [wall, roof] = [[15.4, -3.1, 2.5], [18.0, -2.0, 6.8]].map(|point| colour(&along, point));
    assert!(wall.x > 1.25 * wall.y && roof.x < 1.15 * roof.z, "{wall} {roof}");
    // Turning the deck changes both of the places where it lies, and not the floor far from either.
    let change = |[x, y]: [f64; 2]| {
        let patch =
            (0..25).map(|index| [x + f64::from(index % 5) * 0.3, y + f64::from(index / 5) * 0.3, 0.5]);
        patch.map(|point| colour(&along, point).distance(colour(&across, point))).sum::<f64>() / 25.0
    };
    let changes = [[5.0, -0.6], [-0.6, -6.0], [-6.5, -7.0]].map(change);
    assert!(changes[0] > 10.0 && changes[1] > 10.0 && changes[2] < 3.0, "{changes:?}");

    assert_matches(&along, "yard", [64, 36]);
}
