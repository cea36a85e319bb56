//! What a town keeps clear of.

use super::*;

fn line_at(height: f64) -> String {
    format!("[[track]]\nat = [-390, 0, {height}]\nheading = 90\nlength = 780")
}

#[test]
fn it_keeps_within_an_outline_with_a_notch() {
    let corners = [[-200, -200], [200, -200], [200, 200], [30, 200], [0, -20], [-200, 60]];
    let outline = Vec::from_iter(corners.map(|corner| glam::IVec2::from(corner).as_dvec2()));
    let town = try_plan(&on(|_| 0.0, ""), &outline, 1, Kind::Town).unwrap();
    let outline = Area::Outline(outline);
    assert!(everything(&town).iter().all(|(at, reach)| outline.distance(*at) + reach < 0.0));
}

#[test]
fn a_railway_on_the_ground_parts_it_into_two_quarters() {
    let mut layout = on(|_| 0.0, &line_at(0.6));
    let town = plan(&layout, 400.0, 1);
    assert!(everything(&town).iter().all(|(at, reach)| at.y.abs() - reach > 10.0));
    for side in [-1.0, 1.0] {
        assert!(buildings(&town).filter(|building| building.at.plan.y * side > 0.0).count() > 60);
    }
    assert_eq!(networks(&town.streets), 2);
    town.build(&mut layout);
    assert_eq!(layout.build().problems, []);
}

#[test]
fn streets_cross_over_a_tunnel() {
    let town = plan(&on(|_| 0.0, &line_at(-30.0)), 300.0, 1);
    assert!(town.streets.iter().any(|street| street.path.windows(2).any(|pair| pair[0].y * pair[1].y < 0.0)));
}

#[test]
fn nothing_is_built_under_a_viaduct_and_no_street_meets_its_piers() {
    let layout = on(|_| 0.0, &line_at(18.0));
    let piers = layout.build().civil.supports(&ground(&layout));
    assert!(piers.len() > 10);
    for seed in 1..4 {
        let town = plan(&layout, 300.0, seed);
        assert!(buildings(&town).flat_map(|it| walls(it, 0.0)).all(|at| at.y.abs() > 8.0));
        for (street, pier) in town.streets.iter().flat_map(|it| piers.iter().map(move |pier| (it, pier))) {
            assert!(strip(street).distance(pier.base.truncate()) > pier.half.min_element());
        }
    }
}

#[test]
fn it_is_above_high_tide_and_out_of_a_pond() {
    let water = "[[water]]\nlevel = 0\ntide = { range = 4, phase = 180 }\n\
        [[water]]\nlevel = 3\ndepth = 2\nwalled = true\noutline = [[80, -30], [140, -30], [140, 30], [80, 30]]";
    // High water is at 2 m, which is where east is 0.
    let town = plan(&on(|at| 2.0 + 0.03 * at.x, water), 500.0, 1);
    assert!(town.buildings > 60);
    for (at, reach) in everything(&town) {
        assert!(at.x - reach > 0.0 && (at - dvec2(110.0, 0.0)).abs().max_element() - reach > 30.0, "{at}");
    }
}

#[test]
fn it_stops_at_the_foot_of_a_steep_hill() {
    let town = plan(&on(|at| 0.3 * (at.x - 40.0).max(0.0), ""), 400.0, 1);
    assert!(town.buildings > 60 && everything(&town).iter().all(|(at, reach)| at.x + reach < 42.0));
}

#[test]
fn buildings_and_yards_stay_and_plants_in_the_way_go() {
    let mut layout = on(
        |_| 0.0,
        "[[object]]\nmodel = 'warehouse'\nat = [0, 0]\nheading = 90\n\
         [[patch]]\ncover = 'gravel'\noutline = [[50, 50], [90, 50], [90, 90], [50, 90]]",
    );
    let wood = (0..1600).map(|index| dvec2(f64::from(index % 40), f64::from(index / 40)) * 10.0 - 195.0);
    let places = wood.map(|at| Place { at, heading: 0.0, scale: 1.0 }).collect();
    layout.groups.push(tidewater_layout::Group { model: "oak".into(), places });
    let town = plan(&layout, 300.0, 1);
    for (at, reach) in everything(&town) {
        assert!((at.abs() - dvec2(12.0, 5.0)).max(DVec2::ZERO).length() > reach, "{at}");
        assert!((at - 70.0).abs().max_element() > 20.0, "{at}");
    }
    let mut used = Vec::from_iter(town.streets.iter().map(strip));
    used.extend(buildings(&town).map(|building| Area::Outline(walls(building, 0.0))));
    let cleared = town.cleared();
    town.build(&mut layout);
    let left = &layout.groups[0].places;
    assert_eq!((left.len() + cleared, &*layout.objects[0].model), (1600, "warehouse"));
    assert_eq!(left.iter().filter(|oak| oak.at.abs().max_element() > 150.0).count(), 1600 - 900);
    assert!(left.iter().all(|oak| used.iter().all(|area| area.distance(oak.at) > 2.0)));
}
