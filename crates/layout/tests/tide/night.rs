//! The lamps that a layout lights by itself.

use glam::DVec3;
use tidewater_layout::stage::Stage;
use tidewater_scene::{Light, Scene};

use super::*;

const LINE: &str = r#"format = 1
terrain.size = 100
track = [{ id = "line", at = [-400, 0, 0], heading = 90, length = 800 }]
"#;

fn staged(more: &str) -> (Stage, Simulation) {
    let (layout, simulation) = load(&format!("{LINE}{more}"));
    (Stage::new(&layout, &simulation).unwrap(), simulation)
}

fn at<'a>(time: &str, (stage, simulation): &'a mut (Stage, Simulation)) -> &'a Scene {
    let (mut sky, camera) = (stage.sky(), stage.views()[0].1);
    sky.set("time", time).unwrap();
    stage.set_sky(sky);
    stage.update(simulation, 1.0, &camera);
    stage.scene()
}

fn is_red(light: &Light) -> bool {
    light.colour.x > 10.0 * light.colour.y
}

/// Where each spot of a kind is along the line, and whether it shines east.
fn spots(scene: &Scene, is_kind: impl Fn(&Light) -> bool) -> Vec<(f64, bool)> {
    let spots = scene.lights.iter().filter(|light| is_kind(light));
    let mut spots =
        Vec::from_iter(spots.filter_map(|light| Some((light.position.x.round(), light.cone?.0.x > 0.0))));
    spots.dedup();
    spots
}

#[test]
fn a_street_lamp_lights_itself_after_dark_and_a_signal_all_day() {
    let mut staged = staged(
        r#"object = [
            { model = "lamp", at = [10, 20, 1], scale = 2 },
            { model = "semaphore-danger", at = [0, 3, 0], heading = 90 },
        ]"#,
    );
    let [signal] = at("noon", &mut staged).lights[..] else { panic!("only the signal is lit") };
    assert!(is_red(&signal) && !signal.casts_shadow && signal.cone.unwrap().0.x < -0.99, "{signal:?}");
    let [lamp, _] = at("dusk", &mut staged).lights[..] else { panic!("both are lit") };
    assert!(lamp.position.distance(DVec3::new(10.0, 20.0, 7.0)) < 0.1 && lamp.casts_shadow, "{lamp:?}");
    assert_eq!(at("09:00", &mut staged).lights, [signal]);
}

#[test]
fn windows_differ_and_go_out_as_the_night_goes_on() {
    let places = Vec::from_iter((0..30).map(|house| format!("[{}, 30]", 15 * house)));
    let more = format!("group = [{{ model = \"cottage\", places = [{}] }}]", places.join(","));
    let mut staged = staged(&more);
    let mut lit = |time| {
        let scene = at(time, &mut staged);
        let all = scene.groups().values().flat_map(|group| group.iter());
        let panes = all.filter(|copy| scene.models()[copy.model.index()].name.starts_with("lit Window"));
        Vec::from_iter(panes.map(|pane| pane.tint))
    };
    let [noon, evening, small_hours] = ["noon", "21:30", "03:00"].map(&mut lit);
    // The cottages have from 8 to 12 windows each.
    assert!(noon.is_empty() && (100..220).contains(&evening.len()), "{}", evening.len());
    assert!((1..evening.len() / 3).contains(&small_hours.len()), "{}", small_hours.len());
    let cool = evening.iter().filter(|tint| tint.z > tint.x).count();
    assert!((1..evening.len() / 3).contains(&cool), "{cool}");
}

#[test]
fn a_train_shows_white_the_way_that_it_is_going_and_red_behind() {
    let train = |vehicles: &str, state: &str| {
        let mut staged =
            staged(&format!("[[train]]\non = \"line\"\noffset = 400\nvehicles = [{vehicles}]\n{state}"));
        let length: f64 = staged.1.vehicles().map(|vehicle| vehicle.stock().length).sum();
        let scene = at("midnight", &mut staged);
        let end = |(x, is_east): (f64, bool)| {
            assert!((x - if is_east { 0.0 } else { -length }).abs() < 2.0, "a lamp is at {x}");
            if is_east { "east" } else { "west" }
        };
        [spots(scene, |light| !is_red(light)), spots(scene, is_red)]
            .map(|spots| spots.into_iter().map(end).collect::<String>())
    };
    let goods = r#""diesel", "2 x box-van""#;
    assert_eq!(train(goods, ""), ["east", "west"]);
    assert_eq!(train(goods, "speed = -3"), ["", "east"]);
    assert_eq!(train(r#""diesel""#, "throttle = -0.2"), ["west", "east"]);
    assert_eq!(train(r#""diesel""#, "throttle = -0.2\nspeed = 5"), ["east", "west"]);
    assert_eq!(train(r#""box-van", "diesel""#, ""), ["west", "east"]);
    assert_eq!(train(r#""2 x box-van""#, ""), ["", ""]);
}

#[test]
fn headlights_reach_a_hundred_metres_down_the_line() {
    let mut staged = staged("train = [{ on = \"line\", offset = 400 }]");
    let lux = |light: &Light| {
        let ((axis, angle), to_rails) = (light.cone?, (DVec3::X * 100.0 - light.position).as_vec3());
        let half = angle.to_radians() / 2.0;
        let candela = light.lumens / (std::f32::consts::TAU * (1.0 - half.cos()));
        (axis.angle_between(to_rails) < half / 2.0).then(|| candela / to_rails.length_squared())
    };
    // That is the light at the end of civil twilight.
    assert!(at("midnight", &mut staged).lights.iter().filter_map(lux).sum::<f32>() > 3.4);
}

#[test]
fn a_typed_light_has_its_hue_and_keeps_its_lumens() {
    let mut staged = staged("light = [{ colour = \"#0000ff\", shadows = false }, { colour = \"White\" }]");
    let [blue, white] = at("noon", &mut staged).lights[..] else { panic!("both are lit") };
    // Blue gives 7.22% of sRGB's luminance.
    assert!(blue.colour.abs_diff_eq(glam::Vec3::Z / 0.0722, 1e-3) && !blue.casts_shadow, "{blue:?}");
    assert!(white.colour.abs_diff_eq(glam::Vec3::ONE, 1e-3) && white.casts_shadow, "{white:?}");
    for wrong in ["\"#12345\"", "\"gren\"", "[255, 0, 0]", "[0, 0, 0]"] {
        assert!(read(&format!("format = 1\nlight = [{{ colour = {wrong} }}]")).loaded.is_none(), "{wrong}");
    }
}
