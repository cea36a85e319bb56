//! Trains that run, crash and are saved, from a file.

use tidewater_rail::{Cause, EventKind, TrainId};

use super::{saving::assert_survives, *};

const MISHAPS: &str = include_str!("mishaps.tide");

fn kinds(simulation: &mut Simulation) -> Vec<&'static str> {
    simulation.take_events().map(|event| event.kind.name()).collect()
}

/// A straight of 800 m eastwards through the origin, with a diesel that runs at it from 100 m west.
fn line(height: f64, speed: f64, rest: &str) -> String {
    format!(
        "format = 1\n[[track]]\nid = 'main'\nat = [-400, 0, {height}]\nheading = 90\nlength = 800\n\
         [[train]]\noffset = 300\nspeed = {speed}\n{rest}"
    )
}

/// Open Rails 374: a saved run that could not be restored, because of one kind of thing in it.
#[test]
fn a_save_holds_wrecks_decks_broken_stops_and_slipping_wheels_and_carries_on_exactly() {
    let (_, mut unbroken) = load(MISHAPS);
    unbroken.run(60.0);
    let (mut text, mut seen, mut events) = (MISHAPS.to_owned(), String::new(), Vec::new());
    for _ in 0..40 {
        let (mut layout, mut simulation) = load(&text);
        simulation.run(1.5);
        events.extend(simulation.take_events());
        layout.capture(&simulation);
        text = assert_survives(&layout);
        seen += &text;
    }
    for key in [
        "[[state.wreck]]",
        "crushed = true",
        "target =",
        "broken = [\"stop\"]",
        "slip =",
        "\"back\", \"front\"",
    ] {
        assert!(seen.contains(key), "no save had {key}");
    }
    let (_, resumed) = load(&text);
    assert_eq!(resumed.state(), unbroken.state());
    assert!(resumed.wrecks().eq(unbroken.wrecks()) && resumed.track() == unbroken.track());
    assert_eq!(events, Vec::from_iter(unbroken.take_events()));
    for kind in ["wheel-slip", "gave-way", "derailed", "turned", "rerailed"] {
        assert!(events.iter().any(|event| event.kind.name() == kind), "no {kind}");
    }
}

/// XTrackCAD's change log: trains shifted on loading, and a turntable did not show the road that it was set for.
#[test]
fn trains_stand_where_the_file_puts_them_and_a_deck_lies_along_its_road() {
    let (_, simulation) = load(&MISHAPS.replace("roads =", "route = 'SHED'\nroads ="));
    let deck =
        simulation.track().pieces().find_map(|(_, piece)| piece.deck().and(piece.routes().first())).unwrap();
    assert!((deck.pose(0.0).heading() - 120.0).abs() < 1e-9);
    // The diesel is 18.75 m long, so its middle is 0.875 m short of the middle of a deck of 23 m.
    let pilot = glam::DVec3::new(11.5 - 0.875 * 0.75_f64.sqrt(), 0.875 / 2.0, 0.0);
    assert!(simulation.lead(TrainId(0)).position().distance(pilot) < 1e-9);
    assert!((simulation.lead(TrainId(1)).position().x - (-200.0 - 4.65)).abs() < 1e-9);
}

#[test]
fn a_solid_object_on_the_line_is_warned_of_and_hit_and_a_soft_one_is_not() {
    for (model, north, solid) in [
        ("oak", 0.5, true),
        ("cottage", 3.0, true),
        ("rock", 0.0, true),
        ("bush", 0.0, false),
        ("oak", 3.0, false),
    ] {
        let reading = read(&line(0.0, 15.0, &format!("[[object]]\nmodel = '{model}'\nat = [0, {north}]")));
        let codes: Vec<_> = reading.findings.iter().map(|finding| (finding.code, finding.line)).collect();
        assert_eq!(codes, vec![("obstacle-on-line", Some(12)); usize::from(solid)], "{model}");
        let mut simulation = reading.loaded.unwrap().1;
        simulation.run(20.0);
        assert_eq!(kinds(&mut simulation).contains(&"collision"), solid, "{model}");
        assert_eq!(simulation.lead(TrainId(0)).position().x < 5.0, solid, "{model}");
    }
}

#[test]
fn what_stands_over_a_tunnel_or_under_a_bridge_is_not_in_the_way() {
    for height in [-25.0, 25.0] {
        let reading = read(&line(height, 15.0, "[[object]]\nmodel = 'cottage'\nat = [0, 0]"));
        assert_eq!(reading.findings, []);
        let mut simulation = reading.loaded.unwrap().1;
        simulation.run(20.0);
        assert_eq!(kinds(&mut simulation), [""; 0]);
    }
}

#[test]
fn wrecks_stay_in_a_tunnel_and_fall_from_the_end_of_a_viaduct() {
    let other = "vehicles = ['diesel', '5 x box-van']\n[[train]]\noffset = 400\nfacing = 'start'\nspeed = 30";
    let (_, mut underground) = load(&line(-25.0, 30.0, other));
    underground.run(30.0);
    assert!(underground.wrecks().count() > 2);
    for (_, wreck) in underground.wrecks() {
        assert!(
            (wreck.position().z + 25.0).abs() < 1.0 && wreck.centre.y.abs() < 1.5 && wreck.settling == 0,
            "{wreck:?}"
        );
    }
    let (_, mut aloft) = load(&line(25.0, 30.0, ""));
    aloft.run(40.0);
    assert!(matches!(
        aloft.take_events().next().unwrap().kind,
        EventKind::Derailed { cause: Cause::OpenEnd(_), .. }
    ));
    assert!(aloft.lead(TrainId(0)).position().z.abs() < 0.01);
}

#[test]
fn a_train_may_not_be_placed_across_another_and_is_held_if_it_stands_in_a_building() {
    let across =
        "[[track]]\nid = 'cross'\nat = [-110, -50, 0]\n[[train]]\nid = 'late'\non = 'cross'\noffset = 60";
    let [finding] = &read(&line(0.0, 0.0, across)).findings[..] else { panic!() };
    assert!(finding.line == Some(16) && finding.message.contains("`late` overlaps vehicle 0"), "{finding:?}");

    let (_, mut simulation) =
        load(&line(0.0, 0.0, "throttle = 1\n[[object]]\nmodel = 'barn'\nat = [-100, 0]"));
    simulation.run(20.0);
    assert!((simulation.lead(TrainId(0)).position().x + 109.375).abs() < 0.01);
}

#[test]
fn mistakes_in_orders_stock_and_physics_are_named() {
    for (right, wrong, code, advice) in [
        ("route = \"curved\"", "route = \"branch\"", "unknown-name", "`straight`, `curved`"),
        ("route = \"shed\"", "route = \"shad\"", "unknown-name", "mean `Shed`"),
        ("route = \"curved\"", "route = \"curved\"\nbackwards = true", "conflicting-keys", "turntables"),
        ("4 x box-van", "4 box-van", "unknown-id", "mean `4 x box-van`"),
        ("[20, 50000]", "[0, 50000]", "out-of-range", "must rise"),
        ("adhesion = 0.7", "adhesion = 0", "out-of-range", "0.05"),
        ("[physics]", "[state]\nbroken = ['main']\n[physics]", "state-mismatch", "not a buffer stop"),
    ] {
        let reading = read(&MISHAPS.replacen(right, wrong, 1));
        let finding = reading.findings.iter().find(|finding| finding.code == code);
        assert!(
            finding.is_some_and(|finding| format!("{finding:?}").contains(advice) && finding.line > Some(1)),
            "{:#?}",
            reading.findings
        );
    }
}

#[test]
fn a_train_clears_the_bridge_that_it_climbs_on() {
    for (grade, length) in [(4, 40), (8, 19), (25, 19), (25, 60), (-25, 60)] {
        let text = format!(
            "format = 1\n[[track]]\nat = [0, -300, {}]\nlength = 600\ngrade = {grade}\n[physics]\nadhesion = 3\n\
             [[stock]]\nid = 'long'\nlength = {length}\ntractive_effort = 2e5\nbrake_force = 2e5\n\
             [[train]]\noffset = 60\ncruise = 10\nspeed = 10\nvehicles = ['long']",
            if grade < 0 { 150 } else { 0 }
        );
        let (_, mut simulation) = load(&text);
        simulation.run(50.0);
        assert_eq!(kinds(&mut simulation), [""; 0], "{grade}%, {length} m");
    }
}

#[test]
fn what_belongs_to_another_track_is_warned_of_and_hit() {
    let track = |keys: &str| format!("[[track]]\nid = 'other'\n{keys}\n");
    let stop = track("at = [0, -101, 0]") + "[[track]]\nkind = 'buffer-stop'\nafter = 'other.end'";
    for (rest, code, hit) in [
        (stop, "obstacle-on-line", true),
        (track("at = [0, -300, 2.5]\nlength = 600"), "low-bridge", true),
        (track("at = [0, -300, 4.6]\nlength = 600"), "low-bridge", false),
        (track("kind = 'turntable'\nat = [0, -8, 0]"), "obstacle-on-line", false),
    ] {
        let reading = read(&line(0.0, 15.0, &rest));
        assert_eq!(Vec::from_iter(reading.findings.iter().map(|finding| finding.code)), [code], "{rest}");
        let mut simulation = reading.loaded.unwrap().1;
        simulation.run(20.0);
        assert_eq!(kinds(&mut simulation).contains(&"collision"), hit, "{rest}");
    }
}

#[test]
fn a_dock_that_a_long_vehicle_swings_into_is_warned_of() {
    for (radius, vehicle, swings) in [(40, "diesel", true), (40, "brake-van", false), (200, "diesel", false)]
    {
        let reading = read(&format!(
            "format = 1\n[[track]]\nid = 'bend'\nkind = 'arc'\nradius = {radius}\nangle = -45\n\
             [[track]]\nid = 'dock'\nkind = 'cattle-dock'\nafter = 'bend.end'\nlength = 60\n\
             [[train]]\noffset = 20\nspeed = 3\nvehicles = ['{vehicle}']"
        ));
        assert_eq!(reading.findings.iter().any(|finding| finding.message.contains("side of dock")), swings);
        let mut simulation = reading.loaded.unwrap().1;
        simulation.run(if radius == 40 { 12.0 } else { 60.0 });
        assert_eq!(kinds(&mut simulation).contains(&"collision"), swings);
    }
}

#[test]
fn what_cannot_be_bridged_is_warned_of_and_a_steep_crossing_is_not() {
    let over = |kind: &str, at: &str| format!("[[track]]\nkind = '{kind}'\nat = {at}\n");
    let shed = "[[track]]\nkind = 'engine-shed'\nat = [0, 50, 0]\n[[track]]\nat = [-50, 60, 6]\nheading = 90";
    let pit = "[[track]]\nkind = 'turntable'\nat = [0, 50, 0]\n[[track]]\nat = [-50, 60, 2.4]\nheading = 90";
    for (rest, said) in [
        (over("level-crossing", "[0, -4, 7]"), Some("no level-crossing can stand")),
        (over("turntable", "[0, -11, 7]"), Some("no turntable can stand")),
        (shed.to_owned(), Some("a shed and a deck")),
        (pit.to_owned(), Some("a train and a deck")),
        (over("crossing", "[0, 50, 0]") + "angle = 30\ngrade = 25", None),
    ] {
        let findings = read(&line(0.0, 0.0, &rest)).findings;
        let low = findings.iter().find(|finding| finding.code == "low-bridge");
        assert_eq!(
            low.map(|finding| finding.message.contains(said.unwrap_or("?"))),
            said.map(|_| true),
            "{findings:?}"
        );
    }
}
