use super::*;

/// The room under an open sky with water at 48, and a skybox whose camera is at height 1024. Its water's id comes with it.
fn seaside(near: Shape, far: &str, height: f64, scale: u32) -> (Draft, i64) {
    under(SKY, near, far, height, scale)
}

fn under(roof: &str, near: Shape, far: &str, height: f64, scale: u32) -> (Draft, i64) {
    let [rest @ .., ceiling] = walls();
    let shapes = rest.into_iter().chain([ceiling.painted(DVec3::NEG_Z, roof), near]);
    let mut draft = with(bare(shapes), Thing::at("env_cubemap", [256.0, 256.0, 200.0]));
    draft.room([0.0, 0.0, 960.0], [512.0, 512.0, 1280.0], SKY);
    draft.entity(Thing::at("sky_camera", [256.0, 256.0, 1024.0]).with("scale", scale));
    let id = draft.add(Shape::water([0.0, 0.0, 960.0], [512.0, 512.0, height], far));
    (draft, id)
}

#[test]
fn skybox_water_must_be_cheap_and_may_go_with_expensive_water() {
    for material in [EXPENSIVE, MEDIUM] {
        let (draft, id) = seaside(flood(EXPENSIVE), material, 1027.0, 16);
        assert_eq!(alarms(&draft), "skybox-water-not-cheap");
        assert_is_about(&fault(&draft, "skybox-water-not-cheap"), "brush", id);
    }
    assert_eq!(alarms(&seaside(flood(EXPENSIVE), CHEAP, 1027.0, 16).0), "");
}

#[test]
fn skybox_water_is_given_the_height_that_it_should_have() {
    for (height, scale, wanted) in [(1072.0, 16, "1027"), (1028.0, 16, "1027"), (1027.0, 32, "1025.5")] {
        let (draft, id) = seaside(flood(EXPENSIVE), CHEAP, height, scale);
        assert_eq!(alarms(&draft), "skybox-water-height");
        let fault = fault(&draft, "skybox-water-height");
        assert_is_about(&fault, "brush", id);
        assert!(fault.finding().message.contains(&format!("should be at {wanted} ")), "{fault:?}");
    }
    assert_eq!(alarms(&seaside(flood(EXPENSIVE), CHEAP, 1026.0, 32).0), "");
}

#[test]
fn a_sink_need_not_be_level_with_the_sea() {
    let (mut draft, _) = seaside(Shape::water([0.0; 3], [64.0, 64.0, 48.0], EXPENSIVE), CHEAP, 1000.0, 16);
    draft.add_all(Shape::block([0.0; 3], [80.0, 80.0, 64.0], BRICK).with_hole([0.0; 3], [64.0; 3]));
    assert_eq!(alarms(&draft), "");
}

#[test]
fn a_sky_camera_among_the_players_makes_no_skybox_water() {
    assert_eq!(
        alarms(&with(room([flood(EXPENSIVE)]), Thing::at("sky_camera", [99.0; 3]))),
        "skybox-not-apart"
    );
}

#[test]
fn water_that_cannot_see_the_sky_sets_no_height() {
    let has_height = |draft: &Draft| diagnose(&open(draft)).has("skybox-water-height");
    assert!(!has_height(&under(BRICK, flood(EXPENSIVE), CHEAP, 1000.0, 16).0));
    let roofed = |east| {
        let roof = Thing::of("func_detail", [Shape::block([0.0, 0.0, 224.0], [east, 512.0, 240.0], BRICK)]);
        with(seaside(flood(EXPENSIVE), CHEAP, 1000.0, 16).0, roof)
    };
    assert!(!has_height(&roofed(512.0)) && has_height(&roofed(256.0)));
}

#[test]
fn each_top_in_the_skybox_is_judged_and_needs_no_cubemap_of_its_own() {
    let (mut draft, _) = seaside(flood(EXPENSIVE), CHEAP, 1027.0, 16);
    assert!(!diagnose(&open(&draft)).has("water-no-cubemap"));
    draft = under(SKY, flood(EXPENSIVE), NODRAW, 961.0, 16).0;
    draft.add(Shape::water([0.0, 0.0, 961.0], [448.0, 512.0, 1027.0], CHEAP));
    let id = draft.add(Shape::water([448.0, 0.0, 961.0], [512.0, 512.0, 1027.0], EXPENSIVE));
    assert_is_about(&fault(&draft, "skybox-water-not-cheap"), "brush", id);
}
