use tidewater_material::WaterTier::{self, Cheap, Expensive, Medium};

use super::*;

const ACROSS: [[f64; 3]; 2] = [[0.0, -400.0, 96.0], [0.0, 0.0, 64.0]];

/// Black water 64 units deep all over the floor.
fn flooded(keys: &str) -> Set {
    let mut set = Set::new();
    let common =
        "%compilewater 1 $abovewater 1 $fogenable 1 $fogend 20 $fogcolor \"{0 0 0}\" $envmap env_cubemap";
    set.write("pond.vmt", format!("Water {{ {keys} {common} Proxies {{ WaterLOD {{}} }} }}"));
    set.draft.add(Shape::water([-512.0, -512.0, 0.0], [512.0, 512.0, 64.0], "pond"));
    set
}

/// The colour that the water has where it mirrors a point.
fn mirrored(picture: &Picture, [x, y, z]: [f64; 3]) -> Option<usize> {
    hue(picture.at(metres([x, y, 128.0 - z])))
}

#[test]
fn the_tier_is_the_one_that_the_game_would_choose() {
    const BOTH: &str = "$reflecttexture _rt_a $refracttexture _rt_b";
    let cases: [(&str, f64, bool, WaterTier); 5] = [
        (BOTH, 10.0, false, Expensive),
        (&format!("{BOTH} $forceexpensive 0"), 1000.0, false, Medium),
        (&format!("{BOTH} $forceexpensive 0"), 10.0, false, Cheap),
        (&format!("{BOTH} $forceexpensive 0"), 10.0, true, Expensive),
        (&format!("{BOTH} $forcecheap 1"), 1000.0, true, Cheap),
    ];
    for (keys, end, is_forced, tier) in cases {
        let mut set = flooded(keys);
        let control = Thing::at("water_lod_control", [0.0, 0.0, 99.0]).with("cheapwaterstartdistance", 1);
        set.draft.entity(control.with("cheapwaterenddistance", end));
        let picture = set.picture(ACROSS, |options| options.water_force_expensive = is_forced);
        assert_eq!(Vec::from_iter(picture.stats.water.iter().map(|it| it.tier)), [tier], "{keys} {end}");
    }
}

#[test]
fn cheap_water_mirrors_what_its_env_cubemap_sees_and_nothing_without_one() {
    let mut set = flooded("$forcecheap 1");
    set.draft.add(Shape::block([-512.0, 256.0, 0.0], [512.0, 272.0, 512.0], "red"));
    set.draft.entity(Thing::at("info_target", [0.0, 400.0, 99.0]));
    assert!(set.picture(ACROSS, |_| {}).at(metres([0.0, -100.0, 64.0])).max_element() < 1e-3);
    // It stands on the far side of the red wall, and sees a blue one beyond.
    set.draft.add(Shape::block([-512.0, 480.0, 0.0], [512.0, 496.0, 512.0], "blue"));
    set.draft.entity(Thing::at("env_cubemap", [0.0, 400.0, 99.0]));
    let picture = set.picture(ACROSS, |_| {});
    assert_eq!(mirrored(&picture, [0.0, 256.0, 128.0]), Some(2));
}

#[test]
fn a_true_reflection_has_the_3d_skybox_and_entities_only_if_it_asks() {
    for (keys, skybox, entity) in
        [("", false, false), ("$reflect3dskybox 1", true, false), ("$reflectentities 1", false, true)]
    {
        let mut set = flooded(&format!("$reflecttexture _rt_a {keys}"));
        set.draft.room([2048.0, -256.0, -128.0], [2560.0, 256.0, 128.0], SKY);
        set.draft.entity(Thing::at("sky_camera", [2304.0, 0.0, 0.0]).with("scale", 16));
        set.draft.add(Shape::block([2204.0, 128.0, -16.0], [2294.0, 136.0, 64.0], "red"));
        set.draft
            .entity(Thing::of("func_wall", [Shape::block([64.0, 0.0, 64.0], [320.0, 16.0, 256.0], "green")]));
        let (picture, [hill, wall]) =
            (set.picture(ACROSS, |_| {}), [[-800.0, 2048.0, 500.0], [192.0, 0.0, 160.0]]);
        assert_eq!([hill, wall].map(|at| hue(picture.at(metres(at)))), [Some(0), Some(1)]);
        assert_eq!(
            (mirrored(&picture, hill) == Some(0), mirrored(&picture, wall) == Some(1)),
            (skybox, entity),
            "{keys}"
        );
        if skybox {
            picture.assert_matches("map_skybox");
        }
    }
}

#[test]
fn glass_is_mirrored_as_thick_as_it_is() {
    let red_in_water = |alpha: u8| {
        let mut set = flooded("$reflecttexture _rt_a");
        set.painted("pane", "UnlitGeneric", [[255, 0, 0, alpha]; 4], "$translucent 1");
        set.draft.add(Shape::block([-256.0, 0.0, 64.0], [256.0, 2.0, 320.0], "pane"));
        set.draft.add(Shape::block([-512.0, 256.0, 0.0], [512.0, 272.0, 500.0], "blue"));
        let picture = set.picture(ACROSS, |_| {});
        let middle = picture.pixel_of(metres([0.0, 0.0, -40.0]));
        picture.weigh(|pixel, light| light.x * f32::from(pixel.distance(middle) < 8.0)).0
    };
    let [half, whole] = [128, 255].map(red_in_water);
    assert!((half / whole - 0.5).abs() < 0.08, "{half} of {whole}");
}

#[test]
fn from_under_the_water_nothing_beyond_the_fogs_end_is_seen() {
    let mut set = flooded("");
    set.draft.add(Shape::block([-64.0, 52.0, 0.0], [64.0, 64.0, 60.0], "red"));
    set.write(
        "pond.vmt",
        "Water { %compilewater 1 $fogenable 1 $fogend 50 $fogcolor \"{0 90 0}\" $refracttexture _rt_b }",
    );
    let picture = set.picture([[0.0, 0.0, 32.0], [0.0, 100.0, 32.0]], |_| {});
    let light = picture.at(metres([0.0, 100.0, 32.0]));
    assert!(light.x < 0.02 * light.y, "{light}");
}
