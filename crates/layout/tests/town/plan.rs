//! Streets and plots among themselves.

use super::*;

fn samples() -> impl Iterator<Item = (Layout, Town)> {
    let grounds: [fn(DVec2) -> f64; 4] = [|_| 0.0, hills, |at| 1.5 * hills(at), |at| 0.13 * at.x];
    grounds.into_iter().flat_map(|shape| {
        [(1, Kind::Town), (2, Kind::Town), (3, Kind::Village)].map(|(seed, kind)| {
            let layout = on(shape, "");
            let town = try_plan(&layout, &square(360.0), seed, kind).unwrap();
            (layout, town)
        })
    })
}

#[test]
fn streets_are_one_network_of_gentle_bends_and_grades() {
    for (layout, town) in samples() {
        assert_eq!(networks(&town.streets), 1);
        for street in &town.streets {
            for pair in street.path.windows(2) {
                let rise = layout.terrain.height(pair[1]) - layout.terrain.height(pair[0]);
                assert!(rise.abs() / pair[0].distance(pair[1]) <= 1.0 / 7.0, "steep at {}", pair[0]);
            }
            for bend in street.path.windows(3) {
                let turn = (bend[1] - bend[0]).angle_to(bend[2] - bend[1]).to_degrees();
                assert!(turn.abs() < 10.0, "{turn}° at {}", bend[1]);
            }
        }
    }
}

#[test]
fn streets_come_close_only_at_their_junctions() {
    for (_, town) in samples() {
        for (index, one) in town.streets.iter().enumerate() {
            for other in &town.streets[..index] {
                let ends = [one, other].map(|street| [street.path[0], street.path[street.path.len() - 1]]);
                let line = Area::Path { points: other.path.clone(), width: 0.0 };
                for at in one.path.iter().filter(|at| line.distance(**at) < 18.0) {
                    assert!(ends.as_flattened().iter().any(|end| end.distance(*at) < 24.0), "close at {at}");
                }
            }
        }
    }
}

#[test]
fn buildings_face_a_street_and_overlap_nothing() {
    for (_, town) in samples() {
        let (all, strips) =
            (Vec::from_iter(buildings(&town)), Vec::from_iter(town.streets.iter().map(strip)));
        assert_eq!(all.len(), town.buildings);
        let from_street = |at: DVec2| strips.iter().map(|strip| strip.distance(at)).fold(f64::MAX, f64::min);
        for (index, building) in all.iter().enumerate() {
            let (at, edge) = (building.at.plan, along(&Area::Outline(walls(building, 0.05))));
            assert!(edge.iter().all(|point| from_street(*point) > 0.0), "in the street at {at}");
            let left = DVec2::from_angle(std::f64::consts::PI - building.heading.to_radians());
            assert!((4..20).any(|out| from_street(at + left * f64::from(out)) < 0.0), "faces away at {at}");
            for other in all[..index].iter().filter(|other| other.at.plan.distance(at) < 30.0) {
                let inside = Area::Outline(walls(other, 0.0));
                assert!(edge.iter().all(|point| inside.distance(*point) > 0.0), "overlap at {at}");
            }
        }
    }
}

#[test]
fn no_building_hangs_over_its_foundations_or_is_buried_to_its_sills() {
    for (layout, town) in samples() {
        for building in buildings(&town) {
            let floor = building.at.on(&layout.terrain).z;
            for corner in walls(building, 0.0) {
                let over = layout.terrain.height(corner) - floor;
                assert!((-1.6..0.9).contains(&over), "{over} m at {corner}");
            }
        }
    }
}

#[test]
fn a_town_has_shops_within_terraces_within_villas_and_a_village_is_thinner() {
    let layout = on(|_| 0.0, "");
    let town = plan(&layout, 500.0, 1);
    let of = |model: &'static str| town.objects.iter().filter(move |object| object.model == model);
    let out = |model| of(model).map(|object| object.at.plan.length()).sum::<f64>() / of(model).count() as f64;
    assert!(out("shop") < out("terrace") && out("terrace") < out("villa").min(out("cottage")));
    assert_eq!([of("church").count(), of("war-memorial").count()], [1, 1]);
    // British towns of terraces and villas have some 15 to 50 houses to the hectare.
    let houses = town.buildings + of("terrace").count();
    assert!((15 * 25..50 * 25).contains(&houses), "{houses}");
    assert!((30..150).contains(&of("lamp").count()));
    let village = try_plan(&layout, &square(500.0), 1, Kind::Village).unwrap();
    assert!((20..town.buildings / 2).contains(&village.buildings), "{}", village.buildings);
}

#[test]
fn the_seed_decides_everything() {
    let layout = on(hills, "");
    assert!(plan(&layout, 300.0, 7) == plan(&layout, 300.0, 7));
    assert!(plan(&layout, 300.0, 7).streets != plan(&layout, 300.0, 8).streets);
}

#[test]
fn a_street_that_is_there_becomes_the_high_street() {
    let mut layout = on(|_| 0.0, "[[street]]\npath = [[-300, -20], [0, 10], [300, 0]]\nwidth = 7");
    let (main, town) = (strip(&layout.streets[0]), plan(&layout, 300.0, 1));
    let fronting = town.objects.iter().filter(|it| it.model == "shop" && main.distance(it.at.plan) < 6.0);
    assert!(fronting.count() > 8 && town.streets.len() > 3);
    town.build(&mut layout);
    assert_eq!(networks(&layout.streets), 1);
}
