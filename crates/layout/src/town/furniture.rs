//! What stands in the streets: lamps, letter boxes, benches and parked cars.

use super::{
    Dice, Town,
    growth::Centre,
    network::{Network, Rank, Road},
    site::Site,
};
use crate::stage::PAVEMENT_HEIGHT;

/// Metres between lamps in a high street and elsewhere. Each is a real light, so they are few.
const LAMP_SPACING: [f64; 2] = [32.0, 60.0];
/// Metres of kerb for each parked car.
const BAY: f64 = 6.5;

pub(super) fn furnish(network: &Network, site: &Site, centre: Centre, town: &mut Town, dice: &mut Dice) {
    for (index, road) in network.roads.iter().enumerate() {
        // Whether a place along it is within the site, and clear of every other road.
        let is_clear = |run: f64, reach: f64| {
            let at = road.pose(run).0;
            site.room(at) > road.reach() && network.around(at, reach).iter().all(|met| met.road == index)
        };
        if road.pavement > 0.0 {
            pavements(road, site, &|run| is_clear(run, 10.0), town, dice);
            parking(road, site, centre, &|run| is_clear(run, 14.0), town, dice);
        }
    }
}

fn pavements(road: &Road, site: &Site, is_clear: &dyn Fn(f64) -> bool, town: &mut Town, dice: &mut Dice) {
    let is_high = road.rank == Rank::High;
    let (mut run, mut side, mut count) = (dice.between(10.0, 24.0), dice.pick(&[-1.0, 1.0]), 0);
    while run < road.length() - 3.0 {
        if !is_clear(run) {
            run += 3.0;
            continue;
        }
        let mut stand = |model: &str, side: f64, from_kerb: f64| {
            let (middle, direction) = road.pose(run);
            let at = middle + direction.perp() * side * (road.width / 2.0 + from_kerb);
            if site.is_free(at) {
                town.stand(model, at, Some(site.height(at) + PAVEMENT_HEIGHT), direction * -side);
            }
        };
        stand("lamp", side, 0.4);
        if is_high && count % 3 == 2 && road.pavement > 2.0 {
            stand("bench", -side, road.pavement - 0.45);
        } else if (is_high && count % 6 == 3) || dice.chance(0.05) {
            stand("pillar-box", -side, 0.55);
        }
        (run, side, count) = (run + LAMP_SPACING[usize::from(!is_high)], -side, count + 1);
    }
}

fn parking(
    road: &Road,
    site: &Site,
    centre: Centre,
    is_clear: &dyn Fn(f64) -> bool,
    town: &mut Town,
    dice: &mut Dice,
) {
    let usual_side = dice.pick(&[-1.0, 1.0]);
    for bay in 1..(road.length() / BAY) as u32 {
        let run = BAY * f64::from(bay);
        let (middle, direction) = road.pose(run);
        let is_busy = road.rank == Rank::High && middle.distance(centre.at) < 100.0;
        // A car tilts along its length only, so it is not parked across a slope.
        let is_level = site.slope(middle, 2.0).perp_dot(direction).abs() < 0.045;
        if dice.chance(if is_busy { 0.36 } else { 0.14 }) && is_level && is_clear(run) {
            let side = if road.width > 7.0 { dice.pick(&[-1.0, 1.0]) } else { usual_side };
            let (model, from_kerb) = if is_busy && dice.chance(0.12) { ("lorry", 1.3) } else { ("car", 1.0) };
            // Traffic keeps to the left.
            town.copy(
                model,
                middle + direction.perp() * side * (road.width / 2.0 - from_kerb),
                direction * side,
                1.0,
            );
        }
    }
}
