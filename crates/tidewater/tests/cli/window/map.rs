//! The map viewer, beside Hammer.

use tidewater_brush::draft::{Draft, Shape, Thing};

use super::Desktop;
use crate::Folder;

/// An evenly lit room. The start faces a wall, which may have a hole in the middle of the picture.
fn room(has_hole: bool) -> String {
    let (mut draft, brick) = (Draft::new(), "brick/brickwall001a");
    let [west, east, rest @ ..] = Shape::walls([0.0; 3], [512.0, 512.0, 256.0], brick);
    let east =
        if has_hole { east.with_hole([500.0, 192.0, 64.0], [540.0, 320.0, 192.0]) } else { vec![east] };
    draft.add_all(rest.into_iter().chain([west]).chain(east));
    draft.entity(Thing::at("info_player_start", [64.0, 256.0, 64.0]));
    draft.text()
}

#[test]
fn a_save_reaches_the_screen_and_the_keys_fly() {
    let folder = Folder::new();
    folder.write("room.vmf", room(false));
    let desktop = Desktop::start(folder, "room.vmf");
    let middle = || desktop.brightness([[420, 320], [510, 410]]);
    let of_wall = middle();
    desktop.folder.write("room.vmf", room(true));
    desktop.hear("Read room.vmf again");
    desktop.until("the hole is drawn", || (middle() - of_wall).abs() > 15.0);
    desktop.xdotool("key c");
    desktop.hear("Copied 64 256 128");
    desktop.until("the camera has flown east", || {
        desktop.xdotool("key w c");
        let copied = desktop.hear("Copied");
        copied.ends_with(" 256 128") && !copied.contains(" 64 ")
    });
}

#[test]
fn with_no_display_it_draws_the_map_and_prints_the_findings() {
    let folder = Folder::new();
    folder.write("room.vmf", room(true));
    let outcome = folder.run_with("room.vmf --quality low", &[]);
    assert!(outcome.status == 0 && outcome.stdout.contains("error[leak]"), "{outcome:?}");
    assert_eq!(folder.picture("tidewater.png").dimensions(), (1280, 720));
    folder.run_with("open absent.vmf", &[]).refused("no such file");
}
