use glam::{DVec3, Quat};
use tidewater_kit::modelling::Finish;
use tidewater_render::Options;
use tidewater_scene::{Instance, Scene, Sky};

use crate::studio::{ASPECT, Picture, SIZE, block, camera, floor, place, renderer};

const RED: Finish = Finish::new([220, 10, 10], 1.0);

#[test]
fn a_wire_thinner_than_a_pixel_is_an_unbroken_line_of_the_right_weight() {
    let mut scene = floor();
    scene.sky.sun = Sky::direction(180.0, 89.0);
    let pixel = 2.0 * 20.0 * f32::tan(25_f32.to_radians()) / SIZE[1] as f32;
    let wire =
        scene.add_model(&block(Finish::new([0; 3], 1.0), [-40.0, 0.0, 0.0], [40.0, 0.4 * pixel, 0.002]));
    scene.add_group([Instance::new(wire, DVec3::ZERO, Quat::from_rotation_z(0.1))]);
    let picture =
        Picture::still(&scene, camera([0.0, 0.0, 20.0], [0.0; 3]), |options| options.shadows = false);
    let row = SIZE[0] as usize;
    for column in 0..row {
        let open = picture.linear[30 * row + column].y;
        let covered: f32 = (38..70).map(|y| 1.0 - picture.linear[y * row + column].y / open).sum();
        assert!((0.25..0.6).contains(&covered), "column {column} has {covered} of a pixel covered, not 0.4");
    }
    picture.assert_matches("wire");
}

#[test]
fn a_moving_object_is_sharp_and_leaves_no_trail() {
    follow_a_moving_object(|_| 1.0);
}

#[test]
fn it_is_so_too_with_fewer_pixels_shaded_and_through_a_change_in_how_many() {
    follow_a_moving_object(|frame| if frame < -3 { 0.5 } else { 0.6 });
}

/// Red and white stripes put red within what the colours about any pixel allow, so clipping cannot take a trail away.
#[test]
fn a_fast_object_leaves_no_trail_on_ground_of_its_own_colour() {
    let (mut scene, view) = (floor(), camera([0.0, 0.0, 20.0], [0.0; 3]));
    let stripe = scene.add_model(&block(RED, [-20.0, 0.0, 0.0], [20.0, 0.17, 0.002]));
    let at = |index: i32| DVec3::Y * 0.41 * f64::from(index);
    scene.add_group(Vec::from_iter((-12..12).map(|index| Instance::new(stripe, at(index), Quat::IDENTITY))));
    let model = scene.add_model(&block(RED, [-4.0, -3.0, 0.0], [4.0, 3.0, 0.01]));
    for share in [0.6, 1.0] {
        let mut renderer = renderer(|options| (options.shadows, options.shaded_share) = (false, Some(share)));
        for frame in -6..=0 {
            scene.movers =
                vec![Instance::new(model, DVec3::X * (4.0 + 3.0 * f64::from(frame)), Quat::IDENTITY)];
            renderer.draw(&scene, &view);
        }
        let picture = Picture::read(&renderer, view);
        let green =
            |east: f64| (-50..50).map(|step| picture.at([east, 0.05 * f64::from(step), 0.0]).y).sum::<f32>();
        // It has just left the first, and has never reached the second.
        let left = green(-1.5) / green(12.0);
        assert!((0.85..1.15).contains(&left), "{left} of the green is there at a share of {share}");
    }
}

#[test]
fn a_still_gathers_stripes_that_are_too_fine_for_any_of_its_frames() {
    let mut scene = floor();
    scene.sky.sun = Sky::direction(180.0, 89.0);
    let pixel = 2.0 * 20.0 * f32::tan(25_f32.to_radians()) / SIZE[1] as f32;
    let stripe = block(Finish::new([0; 3], 1.0), [0.0, -9.0, 0.0], [2.0 * pixel, 9.0, 0.002]);
    let stripe = scene.add_model(&stripe);
    let at = |index: i32| DVec3::X * f64::from(4.0 * pixel) * f64::from(index);
    scene.add_group(Vec::from_iter((0..12).map(|index| Instance::new(stripe, at(index), Quat::IDENTITY))));
    // A stripe and a gap are 1.6 shaded pixels together, which is past what one frame can hold.
    let picture = Picture::still(&scene, camera([0.0, 0.0, 20.0], [0.0; 3]), |options| {
        (options.shadows, options.shaded_share) = (false, Some(0.4));
    });
    let row = &picture.linear[(SIZE[1] / 2 * SIZE[0]) as usize..][..SIZE[0] as usize];
    let (open, stripes) = (row[80].y, &row[96..96 + 48]);
    for four in stripes.chunks(4) {
        let [dark, light] = [&four[..2], &four[2..]].map(|two| (two[0].y + two[1].y) / 2.0 / open);
        assert!(dark < 0.25 && light > 0.75, "a stripe has {dark} of the floor's light, and a gap {light}");
    }
}

fn follow_a_moving_object(shaded_share: impl Fn(i32) -> f32) {
    let (mut scene, view) = (floor(), camera([0.0, 0.0, 20.0], [0.0; 3]));
    let model = scene.add_model(&block(RED, [-1.5, -1.5, 0.0], [1.5, 1.5, 0.01]));
    let mut renderer = renderer(|options| options.shadows = false);
    for frame in -12..=0 {
        scene.movers = vec![Instance::new(model, DVec3::X * 0.55 * f64::from(frame), Quat::IDENTITY)];
        let options = Options { shaded_share: Some(shaded_share(frame)), ..renderer.options() };
        renderer.set_options(options);
        renderer.draw(&scene, &view);
    }
    let picture = Picture::read(&renderer, view);
    let (grey, red) = (picture.at([5.0, 0.0, 0.0]).y, picture.at([0.0; 3]).y);
    let (area, centre) = picture
        .weigh(|_, light| Some((grey - light.y) / (grey - red)).filter(|share| *share > 0.1).unwrap_or(0.0));
    let side = picture.pixel_of([1.5, 0.0, 0.0]).x - picture.pixel_of([-1.5, 0.0, 0.0]).x;
    assert!(centre.distance(picture.pixel_of([0.0; 3])) < 0.5, "its centre lags at {centre}");
    assert!((area / (side * side) - 1.0).abs() < 0.08, "it covers {area} pixels, not {side} squared");
}

#[test]
fn a_scene_looks_the_same_far_from_the_origin() {
    let picture = |origin: DVec3| {
        let mut scene = Scene::default();
        place(&mut scene, &block(RED, [-0.05; 3], [0.05; 3]), origin + DVec3::new(0.123, 0.0, 0.0));
        let view = camera((origin - DVec3::Y).into(), origin.into());
        let expected =
            view.project(origin + DVec3::new(0.123, 0.0, 0.0), ASPECT).unwrap().x * f64::from(SIZE[0]);
        Picture::still(&scene, view, |_| {}).weigh(|_, light| f32::from(light.x > 2.0 * light.z)).1.x
            - expected
    };
    let (near, far) = (picture(DVec3::ZERO), picture(DVec3::new(4e6, -5e6, 0.0)));
    assert!(near.abs() < 1.0 && (far - near).abs() < 0.1, "{near} and {far} pixels off");
}

#[test]
fn rails_stay_unbroken_into_the_distance_while_the_camera_moves() {
    let mut scene = floor();
    scene.sky.sun = Sky::direction(180.0, 89.0);
    let rail = scene.add_model(&block(Finish::new([0; 3], 1.0), [-0.035, 0.0, 0.0], [0.035, 190.0, 0.002]));
    scene.add_group([Instance::new(rail, DVec3::ZERO, Quat::from_rotation_z(0.03))]);
    let view =
        |frame: i32| camera([0.004 * f64::from(frame), 0.03 * f64::from(frame), 25.0], [0.0, 45.0, 0.0]);
    let mut renderer = renderer(|options| options.shadows = false);
    (-40..=0).for_each(|frame| renderer.draw(&scene, &view(frame)));
    let picture = Picture::read(&renderer, view(0));
    // Over this length it narrows from a quarter of a pixel to a tenth.
    for north in (20..75).map(f64::from) {
        let at = DVec3::new(-0.03 * north, north, 0.0);
        let (pixel, width) = (
            picture.pixel_of(at).as_uvec2(),
            picture.pixel_of(at + DVec3::X * 0.07).x - picture.pixel_of(at).x,
        );
        let row = &picture.linear[(pixel.y * SIZE[0] + pixel.x - 6) as usize..][..13];
        let covered: f32 = row[3..10].iter().map(|light| 1.0 - 2.0 * light.y / (row[0].y + row[12].y)).sum();

        assert!(
            (0.5..2.0).contains(&(f64::from(covered) / width)),
            "{covered} of {width} shows, {north} m on"
        );
    }
}

#[test]
fn grass_moves_in_the_wind_and_not_in_a_calm() {
    let [calm, windy] = [0.0, 12.0].map(|speed| {
        let mut scene = floor();
        scene.sky.wind = glam::DVec2::X * speed;
        place(&mut scene, &tidewater_kit::scenery::item("reeds").unwrap().variants[0], DVec3::ZERO);
        let [before, after] = [0.0, 2.0].map(|time| {
            scene.time = time;
            Picture::still(&scene, camera([0.0, -4.0, 1.2], [0.0, 0.0, 1.0]), |_| {}).srgb
        });
        before.iter().zip(after).filter(|(a, b)| a[1].abs_diff(b[1]) > 12).count()
    });
    assert!(calm == 0 && windy > 300, "{calm} and {windy}");
}
