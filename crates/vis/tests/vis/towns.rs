//! Generated maps, against their own solids, sight lines and the classic flow.

use glam::{DMat3, DQuat};
use tidewater_vis::yardstick::{Block, classic_flow};

use super::*;

fn moved(portals: &Portals, change: impl Fn(DVec3) -> DVec3) -> Portals {
    let mut portals = portals.clone();
    portals
        .portals
        .iter_mut()
        .flat_map(|portal| &mut portal.points)
        .for_each(|point| *point = change(*point));
    portals
}

/// A change of perspective keeps lines straight, and so keeps the PVS, but leaves no two walls parallel.
fn slanted(portals: &Portals) -> Portals {
    let turn = DMat3::from_quat(DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.7));
    moved(portals, |point| turn * point / (1.0 + point.dot(DVec3::new(1e-4, -5e-5, 2e-4))))
}

fn is_hit(solid: &Block, from: DVec3, to: DVec3) -> bool {
    let [low, high] = [solid.low, solid.high].map(|corner| (corner - from) / (to - from));
    low.min(high).max_element().max(0.0) < low.max(high).min_element().min(1.0)
}

#[test]
fn points_with_no_building_between_are_in_clusters_that_see_each_other() {
    for seed in 1..=4 {
        let (town, mut dice, mut clear) = (Town::new(seed, 3, 40), Dice(seed), 0);
        let pvs = pvs(&town.portals);
        for _ in 0..100_000 {
            let pair = [(); 2].map(|()| dice.below(town.cells.len()));
            let [from, to] = pair.map(|cell| town.cells[cell]).map(|Block { low, high }| {
                low + (high - low) * DVec3::new(dice.share(), dice.share(), dice.share())
            });
            if !town.solids.iter().any(|solid| is_hit(solid, from, to)) {
                assert!(pvs.rows[pair[0]].contains(pair[1] as u32), "town {seed}: from {from} to {to}");
                clear += 1;
            }
        }
        assert!(clear > 10_000 && pvs.average_visible() < 0.85 * town.cells.len() as f64);
    }
}

#[test]
fn no_sight_line_is_hidden_in_square_slanted_tiny_or_huge_towns() {
    for seed in 5..=7 {
        let square = Town::new(seed, 3, 30).portals;
        let expected = pvs(&square);
        let tiny = moved(&slanted(&square), |point| point / 8.0 + 16_000.0);
        let huge = moved(&slanted(&square), |point| point * 12.0);
        for (name, portals) in
            [("slanted", slanted(&square)), ("tiny", tiny), ("huge", huge), ("square", square)]
        {
            let (name, found) = (format!("{name} town {seed}"), pvs(&portals));
            assert!(lines::check(&name, &portals, &found, 30_000) > 0.6, "{name}");
            assert!(difference(&found, &expected) < 0.005, "{name}");
            questions::check_rows_in_any_order(&portals, &found);
        }
    }
}

#[test]
fn no_sight_line_is_hidden_when_leaves_are_merged_into_clusters() {
    let town = Town::new(8, 3, 30);
    let (apart, mut merged) = (pvs(&town.portals), town.portals);
    merged.clusters = merged.clusters.div_ceil(3);
    merged.portals.iter_mut().for_each(|portal| portal.clusters = portal.clusters.map(|cluster| cluster / 3));
    merged.portals.retain(|portal| portal.clusters[0] != portal.clusters[1]);
    let found = pvs(&merged);
    lines::check("merged", &merged, &found, 30_000);
    questions::check_rows_in_any_order(&merged, &found);
    assert!(found.average_visible() * 3.0 > apart.average_visible());
}

#[test]
fn the_classic_flow_agrees() {
    for seed in 1..=2 {
        let portals = Town::new(seed, 3, 25).portals;
        for portals in [slanted(&portals), portals] {
            assert!(difference(&pvs(&portals), &classic_flow(&portals)) < 0.005);
        }
    }
}
