use glam::{DVec2, DVec3, Vec2, Vec3};
use tidewater_kit::{modelling::Finish, terrain::WaterPreset};
use tidewater_material::{Quality, WaterLook};
use tidewater_scene::{Camera, Ring, Scene, Sheet, Sky};

use super::{RED, calm, flooded, redness, sunny};
use crate::studio::{GREY, Picture, SIZE, block, camera, difference, place};

/// Straight down, with north at the top.
fn from_above(height: f64) -> Camera {
    camera([0.0, 0.0, height], [0.0; 3])
}

fn still(scene: &Scene, view: Camera) -> Picture {
    Picture::still(scene, view, |options| (options.quality, options.exposure) = (Quality::Medium, Some(14.0)))
}

/// How alike the detail of two pictures is, from -1 to 1, when the second is moved back by so many pixels.
fn likeness(a: &Picture, b: &Picture, [across, down]: [usize; 2]) -> f32 {
    let [width, height] = SIZE.map(|side| side as usize);
    let detail = |picture: &Picture, index: usize| picture.linear[index + 1].y - picture.linear[index].y;
    let places = (0..height - down).flat_map(|y| (0..width - across - 1).map(move |x| y * width + x));
    let pairs = places.map(|index| (detail(a, index), detail(b, index + down * width + across)));
    let sums: Vec3 = pairs.map(|(a, b)| Vec3::new(a * b, a * a, b * b)).sum();
    sums.x / (sums.y * sums.z).sqrt()
}

#[test]
fn the_bed_fades_with_depth_by_beers_law() {
    let [shallow, deeper, deep] = [0.4, 0.8, 8.0].map(|level| {
        let mut scene = flooded(WaterLook { extinction: [0.8; 3], ..calm() }, level);
        scene.sky.sun = Sky::direction(0.0, 80.0);
        still(&scene, from_above(14.0)).at([0.0, -3.0, 0.0]).y
    });
    // Down and up again through 0.4 m more.
    assert!(((deeper - deep) / (shallow - deep) - f32::exp(-0.8 * 2.0 * 0.4)).abs() < 0.02);
}

#[test]
fn it_reflects_by_fresnels_equations() {
    let black = WaterLook { colour: [0.0; 3], extinction: [50.0; 3], ..calm() };
    // The reflectance of water, by the angle from the vertical.
    for (angle, expected) in [(60.0_f64, 0.060), (70.0, 0.133), (80.0, 0.348)] {
        let mut scene = flooded(black.clone(), 4.0);
        place(&mut scene, &block(GREY, [-50.0, 0.0, 0.0], [50.0, 1.0, 40.0]), DVec3::ZERO);
        let drop = 20.0 / angle.to_radians().tan();
        let view = Camera { fov: 80.0, ..camera([0.0, -20.0, 5.0], [0.0, 0.0, 5.0]) };
        let picture = still(&scene, view);
        let found = picture.at([0.0, 0.0, 5.0 - drop]).y / picture.at([0.0, 0.0, 3.0 + drop]).y;
        assert!((found / expected - 1.0).abs() < 0.08, "{found} at {angle}°");
    }
}

#[test]
fn nothing_in_front_of_the_water_bleeds_into_its_refraction() {
    let clear = WaterLook { extinction: [0.05; 3], steepness: 0.3, foam: 0.0, ..WaterPreset::Lake.look() };
    let red_pixels = |mut scene: Scene| {
        // One hangs before the camera, and one just over the surface. Neither is mirrored, since they move.
        for (position, half) in [([0.0, -2.0, 5.0], 0.3), ([2.0, 1.0, 2.7], 0.7)] {
            let model = scene.add_model(&block(RED, [-half, -half, 0.0], [half, half, 0.01]));
            scene.movers.push(tidewater_scene::Instance::new(model, position.into(), glam::Quat::IDENTITY));
        }
        let picture = Picture::still(&scene, camera([0.0, -4.0, 7.0], [0.0, 0.0, 2.5]), |it| {
            it.water_force_entities = false
        });
        picture.weigh(|_, light| redness(light)).0
    };
    let (dry, wet) = (red_pixels(sunny()), red_pixels(flooded(clear, 2.5)));
    assert!((wet / dry - 1.0).abs() < 0.03, "{wet} against {dry}");
}

#[test]
fn the_sun_glitters_where_it_is_mirrored_but_not_in_a_shadow() {
    let mut scene = flooded(WaterPreset::Lake.look(), 4.0);
    scene.sky.sun = Sky::direction(0.0, 30.0);
    let (view, image) = (camera([0.0, -10.0, 4.0 + 10.0 / 3_f64.sqrt()], [0.0, 0.0, 4.0]), [0.0, 0.0, 4.0]);
    let glitter = |picture: &Picture| picture.weigh(|_, light| (light.y - 2.0).max(0.0));
    let open = still(&scene, view);
    let (total, centre) = glitter(&open);
    assert!(total > 100.0 && centre.distance(open.pixel_of(image)) < 6.0, "{total} about {centre}");
    place(&mut scene, &block(GREY, [-30.0, 15.0, 0.0], [30.0, 16.0, 30.0]), DVec3::ZERO);
    assert_eq!(glitter(&still(&scene, view)).0, 0.0);
}

#[test]
fn it_moves_as_smoothly_after_a_day_as_in_the_first_minute() {
    let mut scene = flooded(WaterPreset::Sea.look(), 4.0);
    let mut change = |time: f64, step: f64| {
        let [before, after] = [time, time + step].map(|time| {
            scene.time = time;
            still(&scene, camera([0.0, -10.0, 7.0], [0.0, 0.0, 4.0]))
        });
        difference(&before, &after)
    };
    // In 32 bits, a day's seconds go in steps of 8 ms, and a year's in steps of 2 s.
    let first = change(30.0, 0.004);
    for later in [change(86_399.998, 0.004), change(3.15e7, 0.004)] {
        assert!(first > 0.1 && (later / first - 1.0).abs() < 0.4, "{later} against {first}");
    }
}

#[test]
fn the_waves_do_not_repeat() {
    let mut scene = flooded(WaterLook { wavelength: 1.0, ..WaterPreset::Sea.look() }, 9.0);
    (scene.sky.wind, scene.sky.sun) = (DVec2::X * 8.0, Sky::direction(90.0, 65.0));
    // The longest waves' tile is 24 m wide, and from here those are all that can be seen.
    let [here, there] = [0.0, 24.0].map(|east| still(&scene, camera([east, 0.0, 40.0], [east, 0.0, 0.0])));
    assert!(likeness(&here, &there, [0, 0]) < 0.3, "{}", likeness(&here, &there, [0, 0]));
}

#[test]
fn a_current_carries_the_surface_at_its_own_speed() {
    let mut scene = flooded(WaterLook { extinction: [9.0; 3], foam: 1.0, ..calm() }, 4.0);
    let outline = [[-50.0, -50.0], [50.0, -50.0], [50.0, 50.0], [-50.0, 50.0]].map(DVec2::from);
    scene.waters[0].sheet = Sheet::within(&outline, |_| Vec2::X * 2.0).into();
    let [before, after] = [0.0, 0.2].map(|time| {
        scene.time = time;
        still(&scene, from_above(9.0))
    });
    let best = (0..20)
        .max_by(|a, b| likeness(&before, &after, [*a, 0]).total_cmp(&likeness(&before, &after, [*b, 0])));
    let expected = before.pixel_of([0.4, 0.0, 4.0]).x - before.pixel_of([0.0, 0.0, 4.0]).x;
    assert!((best.unwrap() as f64 - expected).abs() < 1.0, "{best:?} against {expected}");
}

#[test]
fn rings_spread_evenly_from_their_point_and_die_away() {
    let mut scene = flooded(WaterLook { extinction: [9.0; 3], ..calm() }, 4.0);
    scene.sky.sun = Sky::direction(180.0, 35.0);
    let view = Camera { fov: 8.0, ..camera([4.0, -80.0, 64.0], [4.0, 0.0, 4.0]) };
    let level = still(&scene, view);
    let ring = Ring { at: DVec2::new(5.0, 1.0), time: 0.0, size: 0.5 };
    scene.waters[0].rings.push(ring);
    let middle = level.pixel_of(ring.at.extend(4.0));
    let [early, late, gone] = [4.0, 8.0, ring.lifetime()].map(|time| {
        scene.time = time;
        let picture = still(&scene, view);
        let change = |pixel: DVec2, light: Vec3| {
            let before = level.linear[(pixel.y as u32 * SIZE[0] + pixel.x as u32) as usize].z;
            (light.z / before - 1.0).abs().min(0.1).powi(2)
        };
        let (total, centre) = picture.weigh(change);
        let (moment, _) =
            picture.weigh(|pixel, light| change(pixel, light) * (pixel.x - middle.x).abs() as f32);
        assert!(total < 1e-3 || centre.distance(middle) < 4.0, "{centre}, not {middle}, after {time} s");
        (total, moment / total)
    });
    assert!(
        early.0 > 1.0 && (late.1 / early.1 - 2.0).abs() < 0.4 && gone.0 < 1e-3,
        "{early:?}, {late:?}, {gone:?}"
    );
}

#[test]
fn a_wall_is_dark_as_far_up_as_the_water_has_been() {
    let mut scene = flooded(calm(), 2.0);
    scene.waters[0].wet_to = 4.0;
    place(&mut scene, &block(Finish::new([180; 3], 0.9), [-50.0, 0.0, 0.0], [50.0, 1.0, 9.0]), DVec3::ZERO);
    // From under that height and from over it.
    for height in [3.0, 6.0] {
        let picture = still(&scene, camera([0.0, -10.0, height], [0.0, 0.0, 4.0]));
        let [wet, dry, higher] = [2.6, 4.3, 6.0].map(|up| picture.at([0.0, 0.0, up]).y);
        assert!(wet < 0.75 * dry && (dry / higher - 1.0).abs() < 0.05, "{wet}, {dry} and {higher}");
    }
}

#[test]
fn a_wall_stays_wet_when_the_surface_is_out_of_the_picture_or_hidden() {
    let mut scene = flooded(calm(), 1.0);
    scene.waters[0].wet_to = 6.0;
    place(&mut scene, &block(Finish::new([180; 3], 0.9), [-90.0, 0.0, 0.0], [90.0, 1.0, 19.0]), DVec3::ZERO);
    let tilted = still(&scene, Camera { fov: 20.0, ..camera([0.0, -20.0, 4.0], [0.0, 0.0, 7.0]) });
    place(&mut scene, &block(GREY, [-90.0, -40.0, 0.0], [90.0, -15.0, 6.0]), DVec3::ZERO);
    let over_a_quay = still(&scene, camera([0.0, -20.0, 7.0], [0.0, 0.0, 6.0]));
    for picture in [tilted, over_a_quay] {
        let [wet, dry] = [4.2, 7.0].map(|up| picture.at([0.0, 0.0, up]).y);
        assert!(picture.stats.water.is_empty() && wet < 0.8 * dry, "{wet} against {dry}");
    }
}

#[test]
fn caustics_move_sunlight_about_without_adding_to_it() {
    let look =
        |steepness| WaterLook { steepness, extinction: [0.1; 3], foam: 0.0, ..WaterPreset::Lake.look() };
    let [level, focused] = [0.0, 0.04].map(|steepness| {
        let picture = still(&flooded(look(steepness), 0.8), from_above(5.0));
        let moment = |power| {
            picture.linear.iter().map(|light| light.y.powi(power)).sum::<f32>() / picture.linear.len() as f32
        };
        (moment(1), (moment(2) / moment(1).powi(2) - 1.0).max(0.0).sqrt())
    });
    assert!(
        (focused.0 / level.0 - 1.0).abs() < 0.1 && level.1 < 0.03 && focused.1 > 0.2,
        "{focused:?} against {level:?}"
    );
}

#[test]
fn foam_gathers_only_in_the_shallows() {
    let [shallow, deep] = [0.25, 3.0].map(|level| {
        let [with, without] = [1.0, 0.0].map(|foam| {
            still(&flooded(WaterLook { foam, ..WaterPreset::Sea.look() }, level), from_above(30.0))
        });
        difference(&with, &without)
    });
    assert!(shallow > 3.0 && deep == 0.0, "{shallow} and {deep}");
}

#[test]
fn whitecaps_cover_about_the_share_of_the_sea_that_monahan_found() {
    for (wind, expected) in [(6.0, 0.0..0.003), (16.0, 0.02..0.1)] {
        let mut scene = flooded(WaterLook { foam: 1.0, ..WaterPreset::Sea.look() }, 30.0);
        scene.sky.wind = DVec2::X * wind;
        let picture = still(&scene, from_above(90.0));
        let share = picture.weigh(|_, light| f32::from(light.x > 0.15)).0 / picture.linear.len() as f64;
        assert!(expected.contains(&share), "{share} in {wind} m/s");
    }
}
