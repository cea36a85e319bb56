//! Shops, with their fronts towards +y.

use glam::vec3;
use rayon::prelude::*;

use super::{
    BRICKWORK, CREAM, GREEN, HOME, IRON, WHITE,
    interior::{
        Purpose::{Bedroom, Kitchen, Parlour, Shop},
        Trade,
    },
    opening::{Filling, Opening},
    signs::{board, lettering},
    town::{BROWN, DEPTH, MAROON, NAVY, SOOTY_BRICK, STONE, STUCCO, front_door, in_a_row, sash},
    works::{Fabric, Works, panel},
};
use crate::{
    modelling::{Axis, Finish},
    scenery::Variant,
};

/// A shop 6 m long with rooms over it, to be joined to others and to terraces.
pub fn shop() -> Vec<Variant> {
    let trades = [
        ("J PASCOE  GROCER", Trade::Grocer, BRICKWORK, GREEN, 6.2, true),
        ("IRONMONGER", Trade::Ironmonger, STUCCO, NAVY, 6.6, false),
        ("H ROWE  BUTCHER", Trade::Butcher, SOOTY_BRICK, MAROON, 6.0, true),
        ("NEWS AND TOBACCO", Trade::Newsagent, STONE, BROWN, 6.4, false),
        ("THE CORNER PANTRY", Trade::Grocer, STUCCO, MAROON, 6.1, false),
        ("SEEDS AND FEED", Trade::Ironmonger, BRICKWORK, BROWN, 6.7, true),
        ("STATIONER", Trade::Newsagent, SOOTY_BRICK, GREEN, 6.3, false),
        ("PORK AND POULTRY", Trade::Butcher, STUCCO, GREEN, 6.8, false),
        ("PROVISIONS", Trade::Grocer, STONE, NAVY, 6.0, true),
        ("POST OFFICE", Trade::Newsagent, BRICKWORK, MAROON, 6.5, false),
        ("TOOLS AND PAINTS", Trade::Ironmonger, STONE, GREEN, 6.2, false),
        ("DAIRY", Trade::Grocer, STUCCO, BROWN, 6.4, true),
    ];
    let shop = |&(name, trade, walls, paint, eaves, has_blind): &(&str, Trade, Fabric, Finish, f32, bool)| {
        let mut works = Works::occupied(HOME);
        let display = Opening::new(0.65, 0.65, [3.7, 1.85], Filling::Plate);
        let front = [display, front_door(-1.95, paint), sash(-1.4, 4.0), sash(1.4, 4.0)];
        let back = [Opening::door(1.4, [0.9, 2.0], paint), sash(-1.4, 0.9), sash(-1.4, 4.0), sash(1.4, 4.0)];
        let house = in_a_row(&mut works, [6.0, eaves], walls, &front, &back);
        house.chimney(&mut works, 2.5, SOOTY_BRICK, 3);
        works.room([-2.6, 0.0, 0.14], [2.6, 3.2, 3.0], Shop(trade));
        works.room([-2.5, -3.2, 0.11], [2.5, -0.14, 3.0], Kitchen);
        house.storey(&mut works, [3.25, 5.85], &[], &[&[Parlour, Bedroom]]);
        works.placed([0.0, DEPTH / 2.0, 0.0], 0.0, |works| {
            shopfront(works, name, paint);
            advertisements(works, trade);
            if has_blind {
                blind(works, paint);
            }
        });
        // An end that no neighbour hides carries an old painted sign.
        for turn in [90.0, -90.0] {
            works.placed([0.0; 3], turn, |works| {
                let faded = walls.averaged().under(paint, 0.6);
                works.painted(faded, |b| panel(b, [-2.6, 3.6], [2.6, 5.4], 3.003));
                works.fitting(faded.under(CREAM, 0.6), |b| {
                    lettering(b, name, [0.0, 3.004, 4.8], 0.36);
                    lettering(b, "EST 1884", [0.0, 3.004, 4.1], 0.28);
                });
            });
        }
        works.on_land("shop", 0.25)
    };
    trades.par_iter().map(shop).collect()
}

/// Pilasters, a fascia with the name on it, and the window's frame.
fn shopfront(works: &mut Works, name: &str, paint: Finish) {
    works.painted(paint, |b| {
        for x in [-2.62, -1.35, 2.64] {
            b.bevelled([x - 0.15, -0.02, -0.5], [x + 0.15, 0.1, 2.55], 0.015);
        }
        b.both_ends(|b| {
            b.extrude(
                Axis::X,
                &[[0.0, 2.3], [0.12, 2.35], [0.28, 2.95], [0.3, 3.35], [0.0, 3.4]],
                2.58..2.8,
                0.015,
            )
        });
        b.cuboid([-2.6, 0.0, 2.5], [2.6, 0.12, 3.15]);
        b.extrude(Axis::X, &[[0.0, 3.1], [0.14, 3.1], [0.26, 3.25], [0.0, 3.33]], -2.6..2.6, 0.0);
        b.cuboid([-1.2, 0.0, -0.5], [2.5, 0.04, 0.62]);
        b.bevelled([-1.2, -0.14, 0.6], [2.5, 0.11, 0.69], 0.02);
        for x in [0.03, 1.27] {
            b.cuboid([x - 0.025, -0.14, 0.65], [x + 0.025, 0.0, 2.5]);
        }
        b.cuboid([-1.2, -0.14, 2.1], [2.5, -0.06, 2.14]);
    });
    works.stand_in(paint, |b| panel(b, [-2.8, 2.5], [2.8, 3.3], 0.1));
    works.fitting(Finish::new([212, 186, 116], 0.45), |b| lettering(b, name, [0.0, 0.122, 2.83], 0.32));
}

/// An enamel sign under the window, and another that hangs out over the pavement.
fn advertisements(works: &mut Works, trade: Trade) {
    let (yellow, red) = (Finish::new([216, 172, 52], 0.3), Finish::new([150, 40, 32], 0.3));
    let (slogan, word, colours) = match trade {
        Trade::Grocer => ("FINE TEAS AND COCOA", "TEA", [NAVY, yellow]),
        Trade::Ironmonger => ("PARAFFIN  KEYS CUT", "OIL", [yellow, IRON]),
        Trade::Butcher => ("HOME CURED BACON", "PIES", [WHITE, red]),
        Trade::Newsagent => ("EVENING TIDE SOLD HERE", "POST", [red, CREAM]),
    };
    board(works, slogan, [0.65, 0.04, 0.33], 0.14, colours);
    works.fine(IRON, |b| {
        b.rod([-2.4, 0.0, 4.3], [-2.4, 0.95, 4.3], 0.014, 4);
        b.rod([-2.4, 0.0, 4.75], [-2.4, 0.7, 4.3], 0.01, 3);
    });
    for turn in [90.0, -90.0] {
        works.placed([-2.4, 0.52, 4.09], turn, |works| board(works, word, [0.0; 3], 0.2, colours));
    }
}

/// A striped sun blind on iron arms.
fn blind(works: &mut Works, paint: Finish) {
    works.painted(WHITE, |b| {
        for stripe in 0..17 {
            let x = -2.55 + 0.3 * stripe as f32;
            let fall = [[0.12, 2.56], [0.8, 2.33], [1.5, 2.18], [1.5, 2.03]];
            let rows = fall.map(|[y, z]| [vec3(x, y, z), vec3(x + 0.3, y, z)]);
            b.finish(Finish {
                roughness: 0.9,
                ..if stripe % 2 == 0 { paint.under(WHITE, 0.15) } else { WHITE.shaded(0.9) }
            });
            b.sheet(&rows);
            b.sheet(&rows.map(|[left, right]| [right, left]));
        }
    });
    works.fitting(IRON, |b| b.both_ends(|b| b.rod([2.57, 0.1, 1.9], [2.55, 1.5, 2.17], 0.012, 4)));
}
