//! Building a railway, driving it, and coming back to it.

use glam::DVec3;
use tidewater_input::Source;
use tidewater_layout::tide;

use super::{BRAKE, DRIVE, Desktop, FIELD, FULL_THROTTLE, pixel_of};

const GROUND: [i32; 2] = [28, 122];
const TRACK: [i32; 2] = [28, 176];
const SCENERY: [i32; 2] = [28, 284];
const BOX_VAN: [i32; 2] = [180, 170];
const SAVE: [i32; 2] = [366, 19];

#[test]
fn a_user_shapes_a_hill_closes_an_oval_plants_trees_drives_a_train_saves_and_reopens() {
    let mut desktop = Desktop::open(FIELD);
    let camera = desktop.camera();
    let at = |[east, north]: [f64; 2]| pixel_of(camera, DVec3::new(east, north, 0.0));
    desktop.click(GROUND);
    desktop.drag(1, [[-60.0, 200.0], [60.0, 200.0]].map(at));
    desktop.click(TRACK);
    let corners = [[-70.0, -60.0], [70.0, -60.0], [70.0, 80.0], [-70.0, 80.0], [-70.0, -60.0]].map(at);
    corners.windows(2).for_each(|pair| _ = desktop.drag(1, [pair[0], pair[1]]));
    desktop.drag(1, [[-50.0, -60.0], [60.0, -30.0]].map(at));
    desktop.click(SCENERY);
    let bare = desktop.brightness(around(at([0.0, 25.0])));
    // Each frame of a stroke plants a few at random, so one stroke may leave a glade just there.
    for stroke in [[-40.0, 40.0], [20.0, -20.0], [0.0, 5.0]] {
        desktop.drag(1, stroke.map(|east| at([east, 25.0])));
    }
    desktop.act(&format!("mousemove {} {}", DRIVE[0], DRIVE[1]));
    desktop.until("the trees show", || desktop.brightness(around(at([0.0, 25.0]))) < 0.92 * bare);

    desktop.click(DRIVE);
    desktop.click_until(at([0.0, 80.0]), "tank-engine is on the rails");
    desktop.click(BOX_VAN);
    desktop.click_until(at([11.0, 80.0]), "coupled");
    let standing = desktop.act("key f").at;
    desktop.click(FULL_THROTTLE);
    desktop.until("the train leaves", || desktop.camera().at.distance(standing) > 5.0);
    desktop.click(BRAKE);
    desktop.hear("tank-engine has stopped");
    assert_eq!(desktop.folder.read("yard.tide"), FIELD);
    desktop.click(SAVE);
    desktop.hear("Saved yard.tide");
    desktop.xdotool("key ctrl+q");
    assert!(desktop.program.0.wait().unwrap().success());

    let saved = desktop.folder.read("yard.tide");
    let (layout, simulation) = tide::read(&Source::new("yard.tide", &*saved)).loaded.unwrap();
    assert!(layout.terrain.height([0.0, 200.0].into()) > 2.0);
    assert_eq!(simulation.track().open_ends().count(), 1, "only the siding ends");
    assert!(layout.groups.iter().map(|group| group.places.len()).sum::<usize>() > 20);
    assert!(simulation.state().len() == 1 && simulation.vehicles().count() == 2);
    assert!(simulation.vehicles().all(|vehicle| vehicle.pose(1.0).rolled.abs() > 3.0));

    let desktop = Desktop::start(desktop.folder, "yard.tide");
    desktop.xdotool("key ctrl+s");
    desktop.hear("Saved yard.tide");
    assert_eq!(desktop.folder.read("yard.tide"), saved);
}

fn around([x, y]: [i32; 2]) -> [[usize; 2]; 2] {
    [[x - 24, y - 12], [x + 24, y + 8]].map(|corner| corner.map(|along| along as usize))
}
