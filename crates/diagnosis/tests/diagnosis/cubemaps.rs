use super::*;

/// Two rooms with a pool each, a small one in the east. The second pool's id comes with them.
fn two_rooms(material: &str) -> (Draft, i64) {
    let mut draft = with(room([flood(material)]), Thing::at("light", [560.0, 64.0, 200.0]));
    draft.room([544.0, 0.0, 0.0], [640.0, 2048.0, 256.0], BRICK);
    let id = draft.add(Shape::water([544.0, 0.0, 0.0], [640.0, 512.0, 48.0], material));
    draft.add(Shape::block([544.0, 512.0, 0.0], [640.0, 2048.0, 64.0], BRICK));
    (draft, id)
}

#[test]
fn water_with_no_cubemap_is_warned_of_unless_it_has_a_true_reflection() {
    let draft = |material| bare(walls().into_iter().chain([flood(material)]));
    for material in [CHEAP, MEDIUM, MOVING] {
        assert_eq!(alarms(&draft(material)), "water-no-cubemap");
    }
    assert_eq!(fault(&draft(EXPENSIVE), "water-no-cubemap").finding().severity, Severity::Note);
    assert_eq!(
        alarms(&with(bare(walls()), Thing::of("func_water_analog", [flood(MOVING)]))),
        "water-no-cubemap"
    );
}

#[test]
fn each_pool_needs_its_own_though_they_share_a_volume() {
    let (draft, id) = two_rooms(CHEAP);
    assert_eq!((open(&draft).summary().water_volumes, alarms(&draft).as_str()), (1, "water-no-cubemap"));
    assert_is_about(&fault(&draft, "water-no-cubemap"), "brush", id);
    assert_eq!(alarms(&with(draft, Thing::at("env_cubemap", [600.0, 300.0, 112.0]))), "");
}

#[test]
fn a_nearer_cubemap_behind_a_wall_wins_unless_the_side_is_listed() {
    let (draft, id) = two_rooms(CHEAP);
    let own = Thing::at("env_cubemap", [600.0, 900.0, 200.0]);
    let stolen = fault(&with(draft.clone(), own.clone()), "water-no-cubemap");
    assert!(stolen.finding().fix.as_ref().unwrap().contains(&format!("pick side {}", id + 1)));
    assert_eq!(alarms(&with(draft, own.with("sides", format!("9999 {}", id + 1)))), "");
}

#[test]
fn a_pillar_does_not_hide_a_pool_from_its_cubemap() {
    let pillar = Shape::block([200.0, 200.0, 0.0], [312.0, 312.0, 256.0], BRICK);
    let draft = bare(walls().into_iter().chain([flood(CHEAP), pillar]));
    assert_eq!(alarms(&with(draft.clone(), Thing::at("env_cubemap", [320.0, 256.0, 112.0]))), "");
    assert_eq!(alarms(&with(draft, Thing::at("env_cubemap", [256.0, 256.0, 112.0]))), "water-no-cubemap");
}
