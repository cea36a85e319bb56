//! What is on each plot: its building, its boundaries and its garden.

use super::{
    Dice, Town, commons,
    plots::{Plot, Purpose},
    result::{Boundary, FENCE, HEDGE, WALL},
};
use crate::Cover;

pub(super) fn dress(plot: &Plot, town: &mut Town, dice: &mut Dice) {
    if let Some(model) = plot.purpose.model() {
        // On level ground it needs no height of its own, and so follows the ground if it is moved.
        let height = ((plot.floor - plot.ground).abs() > 0.1).then_some(plot.floor);
        town.stand(model, plot.at(0.0, plot.house), height, plot.along());
        town.buildings += 1;
    }
    match plot.purpose {
        Purpose::Shop | Purpose::Terrace => in_a_row(plot, town, dice),
        Purpose::Villa | Purpose::Cottage => detached(plot, town, dice),
        Purpose::Barn | Purpose::Works => yard(plot, town, dice),
        Purpose::Garden => scrap(plot, town, dice),
        Purpose::Church => commons::churchyard(plot, town, dice),
        Purpose::Green => commons::green(plot, town, dice),
    }
}

fn in_a_row(plot: &Plot, town: &mut Town, dice: &mut Dice) {
    let (half, is_shop) = (plot.width / 2.0, plot.purpose == Purpose::Shop);
    let paved = if is_shop { plot.depth.min(13.0) } else { plot.rear };
    town.cover(Cover::Paving, plot, [-half - 1.3, half + 1.3], [-2.4, paved]);
    let from = if is_shop { 7.0 } else { plot.rear - 0.1 };
    if plot.depth - from < 3.5 {
        return;
    }
    town.cover(Cover::Pasture, plot, [-half, half], [paved, plot.depth]);
    let boundary = if is_shop { WALL } else { dice.pick(&[FENCE, FENCE, WALL, HEDGE]) };
    enclose(plot, boundary, from, town);
    if !is_shop {
        town.boundary(dice.pick(&[FENCE, FENCE, HEDGE]), plot.at(0.0, from), plot.at(0.0, plot.depth - 0.3));
        for across in [[-half, 0.0], [0.0, half]] {
            back_garden(plot, across, town, dice);
        }
    }
}

fn detached(plot: &Plot, town: &mut Town, dice: &mut Dice) {
    let half = plot.width / 2.0;
    town.cover(Cover::Pasture, plot, [-half, half], [0.0, plot.depth]);
    enclose(plot, dice.pick(&[HEDGE, HEDGE, FENCE]), 0.6, town);
    if plot.purpose == Purpose::Cottage {
        let front = dice.pick(&[HEDGE, HEDGE, WALL]);
        for side in [-1.0, 1.0] {
            town.boundary(front, plot.at(side * 0.9, 0.6), plot.at(side * half, 0.6));
        }
        town.cover(Cover::Paving, plot, [-0.6, 0.6], [-1.4, plot.house]);
        for side in [-1.0, 1.0] {
            if plot.house > 6.5 && dice.chance(0.6) {
                let at = plot.at(side * dice.between(3.0, half - 1.5), 2.2);
                town.scatter("bush", at, [0.4, 0.7], dice);
            }
        }
    } else {
        town.cover(Cover::Gravel, plot, [-half, half], [-0.5, 3.2]);
        town.scatter("bush", plot.at(dice.pick(&[-5.4, 5.4]), 1.5), [0.4, 0.65], dice);
    }
    back_garden(plot, [-half, half], town, dice);
    if plot.depth - plot.rear > 8.0 && dice.chance(0.75) {
        let at = plot.at(dice.between(1.5 - half, half - 1.5), plot.depth - dice.between(2.0, 4.0));
        town.scatter(dice.pick(&["oak", "ash", "ash", "birch", "pine"]), at, [0.55, 0.95], dice);
    }
}

/// A shed, vegetables, a fruit tree and shrubs, as far as there is room between two distances along the plot.
fn back_garden(plot: &Plot, [left, right]: [f64; 2], town: &mut Town, dice: &mut Dice) {
    let length = plot.depth - plot.rear;
    let (near, far, way) = dice.pick(&[(left, right, 1.0), (right, left, -1.0)]);
    if length > 5.0 && dice.chance(0.45) {
        town.copy("garden-shed", plot.at(near + way * 1.7, plot.depth - 2.3), -plot.inward, 1.0);
    }
    if length > 8.0 && dice.chance(0.4) {
        let end = plot.depth - dice.between(1.0, 4.0);
        let bed = [far - way * 0.6, far - way * (0.45 * (right - left)).max(3.6)];
        town.cover(Cover::Plough, plot, bed, [end - dice.between(0.35, 0.55) * length, end]);
    } else if length > 6.0 && dice.chance(0.5) {
        let at = plot.at(far - way * 1.6, plot.rear + dice.between(0.6, 0.85) * length);
        town.scatter(dice.pick(&["oak", "birch", "ash"]), at, [0.3, 0.6], dice);
    }
    if length > 3.0 && dice.chance(0.6) {
        let at = plot.at(near + way * 1.2, plot.rear + dice.between(0.2, 0.5) * length);
        town.scatter("bush", at, [0.45, 0.9], dice);
    }
}

fn scrap(plot: &Plot, town: &mut Town, dice: &mut Dice) {
    let half = plot.width / 2.0;
    town.boundary(
        if half > 2.4 { dice.pick(&[WALL, WALL, HEDGE]) } else { HEDGE },
        plot.at(-half, 0.4),
        plot.at(half, 0.4),
    );
    let middle = plot.at(0.0, 0.55 * plot.depth);
    if half > 2.8 && plot.depth > 6.0 && dice.chance(0.7) {
        town.scatter(dice.pick(&["birch", "ash", "oak"]), middle, [0.4, 0.1 * half + 0.25], dice);
    } else if dice.chance(0.7) {
        town.scatter("bush", middle, [0.6, 0.9], dice);
    }
}

fn yard(plot: &Plot, town: &mut Town, dice: &mut Dice) {
    let half = plot.width / 2.0;
    town.cover(Cover::Gravel, plot, [-half, half], [-1.0, plot.depth]);
    enclose(plot, WALL, 0.4, town);
    town.boundary(WALL, plot.at(-half, 0.4), plot.at(-3.0, 0.4));
    town.copy(dice.pick(&["cargo", "oil-drums"]), plot.at(-half + 3.5, 3.2), plot.along(), 1.0);
    if plot.purpose == Purpose::Works {
        town.copy("lorry", plot.at(half - 6.0, 3.0), plot.along(), 1.0);
    }
}

/// The back, and each side from a depth, but for a side that is the neighbour's.
pub(super) fn enclose(plot: &Plot, boundary: Boundary, from: f64, town: &mut Town) {
    let (half, back) = (plot.width / 2.0 - 0.06, plot.depth - 0.3);
    for side in [-1.0, 1.0].into_iter().filter(|side| *side != plot.shared) {
        town.boundary(boundary, plot.at(side * half, from), plot.at(side * half, back));
    }
    town.boundary(boundary, plot.at(-half, back), plot.at(half, back));
}
