use glam::Vec3;

use super::*;

/// Each id with its length over buffers.
const BUILT_IN: [(&str, f32); 5] =
    [("diesel", 18.75), ("box-van", 9.30), ("open-wagon", 10.00), ("tank-wagon", 9.30), ("brake-van", 7.30)];

/// The corners of the parts that are drawn at this many pixels per metre.
fn points(model: &Model, pixels_per_metre: f32) -> Vec<Vec3> {
    let drawn = model.parts.iter().filter(|part| part.pixels_per_metre.contains(&pixels_per_metre));
    drawn.flat_map(|part| &part.mesh.vertices).map(|vertex| vertex.position).collect()
}

#[track_caller]
fn check_vehicle(name: &str, vehicle: &VehicleModel, length: f32) {
    // From far off there are no hooks or hoses, so the buffers are all that reaches the ends.
    let far = points(&vehicle.body, layers::WHOLE_FROM);
    assert!(far.iter().all(|point| point.x.abs() < length / 2.0 + 1e-3), "{name} is too long");
    for (end, side) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let face = Vec3::new(end * length / 2.0, side * 1.74 / 2.0, 1.05);
        assert!(far.iter().any(|point| point.distance(face) < 1e-3), "{name} has no buffer at {face}");
    }
    for model in [Some(&vehicle.body), vehicle.bogie.as_ref()].into_iter().flatten() {
        let (low, high) = model.bounds();
        assert!(low.z > 0.03 && high.z < 4.0 && low.y > -1.45 && high.y < 1.45, "{name}: {low} to {high}");
        for vertex in model.parts.iter().flat_map(|part| &part.mesh.vertices) {
            assert!((vertex.normal.length() - 1.0).abs() < 1e-3, "{name} at {}", vertex.position);
            assert!(vertex.colour[..3].iter().any(|&channel| channel >= 30), "{name} has pure black");
        }
    }
    assert!(!vehicle.tints.is_empty());
    assert!(vehicle.tints.iter().flatten().all(|factor| (0.0..=2.0).contains(factor)));
}

#[test]
fn built_in_vehicles_fit_the_loading_gauge_and_meet_buffer_to_buffer() {
    for (id, length) in BUILT_IN {
        check_vehicle(id, &body(id).unwrap(), length);
    }
    check_vehicle("tank-engine", &body("tank-engine").unwrap(), 9.50);
    for (id, length) in [("shunter", 8.92), ("coach", 20.45), ("cattle-wagon", 6.90)] {
        check_vehicle(id, &body(id).unwrap(), length);
    }
    assert!(body("hovercraft").is_none());
}

#[test]
fn a_users_own_type_is_drawn_at_its_length_with_bogies_if_it_is_long() {
    for (length, apart, axles) in [(4.0, 1.8, 1), (8.92, 3.5, 1), (19.66, 14.17, 2)] {
        for powered in [false, true] {
            let vehicle = generic(length, apart, powered);
            check_vehicle(&format!("{length} m, powered: {powered}"), &vehicle, length);
            assert_eq!((vehicle.axles.len(), vehicle.bogie.is_some()), (axles, axles > 1));
        }
    }
}

#[test]
fn wheels_turn_about_their_own_centres_and_stand_on_standard_gauge() {
    for id in ["diesel", "box-van"] {
        let VehicleModel { wheelset, wheel_radius, .. } = body(id).unwrap();
        let (low, high) = wheelset.bounds();
        assert!((low + high).length() < 1e-4, "{id} would wobble");
        for point in points(&wheelset, 50.0) {
            let below_rail = point.with_y(0.0).length() - wheel_radius;
            let allowed = if point.y.abs() < 1.435 / 2.0 { 0.03 } else { 1e-4 };
            assert!(below_rail < allowed, "{id} cuts into the rail at {point}");
        }
    }
}

#[test]
fn the_diesel_has_the_wheels_of_its_prototype() {
    let diesel = body("diesel").unwrap();
    assert!((2.0 * diesel.wheel_radius - 1.143).abs() < 1e-4);
    assert!((diesel.axles[2] - diesel.axles[0] - 4.11).abs() < 1e-4);
}

#[test]
fn the_diesels_are_detailed_and_the_shunters_rods_stay_level_on_their_cranks() {
    let shunter = body("shunter").unwrap();
    assert!(shunter.triangles(50.0).min(body("diesel").unwrap().triangles(50.0)) >= 30_000);
    let (axles, rods) = shunter.gear.split_at(3);
    for rolled in [0.0, 0.4, 1.7, -2.9] {
        let (hub, turn) = axles[0].place(rolled);
        assert!((hub.z - 1.372 / 2.0).abs() < 1e-4);
        // The right crank leads the left by a quarter turn.
        for (rod, crank) in rods.iter().zip([Vec3::X, Vec3::NEG_Z]) {
            let (eye, slope) = rod.place(rolled);
            assert!((eye.with_y(0.0) - hub - turn * crank * 0.3).length() < 1e-4);
            assert!((slope * Vec3::X).z.abs() < 1e-4);
        }
    }
}

#[test]
fn loads_stay_within_the_loading_gauge_and_only_an_empty_wagon_shows_none() {
    for load in ["empty", "timber", "crates", "sheeted"] {
        let wagon = body(&format!("open-wagon-{load}")).unwrap();
        check_vehicle(load, &wagon, 10.00);
        assert_eq!(wagon.body.bounds().1.z > 2.8, load != "empty", "{load}");
    }
}

#[test]
fn wagons_share_a_wheelset() {
    assert!(Arc::ptr_eq(&body("box-van").unwrap().wheelset, &body("tank-wagon").unwrap().wheelset));
}

#[test]
fn steam_engines_have_the_wheels_of_their_prototypes_and_turn_them_about_their_axles() {
    for (id, inches, count) in [("tank-engine", 55.5, 3), ("tender-engine", 72.0, 3)] {
        let engine = body(id).unwrap();
        let is_driver =
            |gear: &&Gear| (gear.place(0.0).0 - Vec3::Z * inches * 0.0127).with_x(0.0).length() < 1e-3;
        assert_eq!(engine.gear.iter().filter(is_driver).count(), count, "{id}");
        for gear in engine.gear.iter().filter(is_driver) {
            let (low, high) = gear.model.bounds();
            assert!((low + high).length() < 1e-3, "{id} would wobble");
            assert_eq!(gear.place(0.0).0, gear.place(1.0).0);
        }
        assert!(engine.triangles(50.0) >= 30_000, "{id} has {}", engine.triangles(50.0));
    }
}

#[test]
fn a_livery_changes_the_paint_and_nothing_else() {
    let [green, maroon] = ["diesel", "diesel in Maroon"].map(|id| body(id).unwrap().body);
    let corners = |model: &Model| Vec::from_iter(model.parts.iter().flat_map(|it| it.mesh.vertices.clone()));
    for (before, after) in corners(&green).into_iter().zip(corners(&maroon)) {
        assert!(before.tinted > 0 || before == after);
        assert!(before.tinted < 200 || after.colour[0] > after.colour[1], "{after:?}");
    }
    assert!(body("diesel in tartan").is_none());
}

#[test]
fn most_triangles_drop_out_with_distance() {
    for id in crate::figures::ids() {
        let vehicle = body(id).unwrap();
        let (far, near) = (vehicle.triangles(1.0), vehicle.triangles(50.0));
        assert!(far * 2 < near, "{id} has {far} and {near}");
        let is_wagon = BUILT_IN[1..].iter().any(|(wagon, _)| *wagon == id);
        assert!(near < if is_wagon { 11_000 } else { 70_000 }, "{id} has {near}");
    }
}
