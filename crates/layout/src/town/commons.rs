//! The ground that is nobody's garden: the churchyard, the green, and what is left over.

use glam::{DVec2, IVec2, dvec2};
use tidewater_land::noise;

use super::{
    Dice, Town,
    claims::Claims,
    gardens::enclose,
    network::Network,
    plots::Plot,
    result::WALL,
    site::{Site, cells},
};
use crate::Cover;

pub(super) fn churchyard(plot: &Plot, town: &mut Town, dice: &mut Dice) {
    let half = plot.width / 2.0;
    town.cover(Cover::Pasture, plot, [-half, half], [0.0, plot.depth]);
    town.cover(Cover::Gravel, plot, [-1.1, 1.1], [-1.5, plot.house]);
    enclose(plot, WALL, 0.3, town);
    for side in [-1.0, 1.0] {
        town.boundary(WALL, plot.at(side * 1.4, 0.3), plot.at(side * half, 0.3));
        town.scatter("spruce", plot.at(side * (half - 3.0), 3.5), [0.45, 0.65], dice);
        town.scatter("oak", plot.at(side * (half - 3.5), plot.depth - 3.5), [0.65, 0.9], dice);
    }
    for back in (0..).map(|row| 3.2 + 2.8 * f64::from(row)).take_while(|back| *back < plot.depth - 2.5) {
        for along in [-11.5, -5.0, 5.0, 11.5] {
            if (back - plot.house).abs() > 8.0 && dice.chance(0.7) {
                let way = plot.along() * dice.pick(&[-1.0, 1.0]);
                town.copy("gravestones", plot.at(along + dice.between(-0.5, 0.5), back), way, 1.0);
            }
        }
    }
}

pub(super) fn green(plot: &Plot, town: &mut Town, dice: &mut Dice) {
    let half = plot.width / 2.0;
    town.cover(Cover::Pasture, plot, [-half, half], [0.0, plot.depth]);
    town.cover(Cover::Paving, plot, [-3.2, 3.2], [-1.5, 9.0]);
    town.stand("war-memorial", plot.at(0.0, 5.5), None, plot.along());
    town.stand("phone-box", plot.at(half - 2.0, 0.6), None, plot.along());
    for side in [-1.0, 1.0] {
        town.stand("bench", plot.at(side * 6.5, 2.0), None, plot.along());
        let at = plot.at(side * dice.between(8.0, half - 4.5), plot.depth - dice.between(5.0, 9.0));
        town.scatter(dice.pick(&["oak", "ash"]), at, [0.75, 1.0], dice);
    }
}

/// Trees and scrub on the odd corners between the gardens.
pub(super) fn plant_waste(network: &Network, site: &Site, claims: &Claims, town: &mut Town, dice: &mut Dice) {
    const SPACING: f64 = 9.0;
    let [low, high] = site.bounds();
    for cell in cells(IVec2::ZERO, ((high - low) / SPACING).as_ivec2()) {
        let at: DVec2 =
            low + (cell.as_dvec2() + dvec2(dice.between(0.0, 1.0), dice.between(0.0, 1.0))) * SPACING;
        if dice.chance(0.2 + 0.6 * f64::from(noise::gradient(at / 45.0, 82)))
            && site.is_free(at)
            && claims.is_near(at, 12.0)
            && !claims.is_near(at, 2.5)
        {
            if claims.is_near(at, 4.5) || site.room(at) < 4.0 || !network.around(at, 10.0).is_empty() {
                town.scatter("bush", at, [0.7, 1.2], dice);
            } else {
                town.scatter(dice.pick(&["oak", "ash", "ash", "birch"]), at, [0.5, 0.95], dice);
            }
        }
    }
}
