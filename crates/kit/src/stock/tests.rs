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
    // From far off there are no couplings, so the buffers are all that reaches the ends.
    let far = points(&vehicle.body, 1.0);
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
fn wagons_share_a_wheelset_and_their_chains_reach_the_hook_ahead() {
    let van = body("box-van").unwrap();
    assert!(Arc::ptr_eq(&van.wheelset, &body("tank-wagon").unwrap().wheelset));
    let near = points(&van.body, 50.0);
    let hook_tip = near.iter().filter(|point| point.y.abs() < 0.06).map(|point| point.x).fold(0.0, f32::min);
    let chain_end = near.iter().map(|point| point.x).fold(0.0, f32::max);
    assert!((0.05..0.2).contains(&(chain_end - (9.30 + hook_tip))));
}

#[test]
fn most_triangles_drop_out_with_distance() {
    for id in crate::figures::ids() {
        let vehicle = body(id).unwrap();
        let triangles = |pixels: f32| {
            let bogie = vehicle.bogie.as_ref().map_or(0, |bogie| bogie.triangles(pixels));
            vehicle.body.triangles(pixels)
                + 2 * (bogie + vehicle.axles.len() * vehicle.wheelset.triangles(pixels))
        };
        assert!(triangles(1.0) * 2 < triangles(50.0), "{id}");
        assert!(triangles(50.0) < if id == "diesel" { 30_000 } else { 11_000 }, "{id}");
    }
}
