//! A signal box.

use glam::vec3;

use super::{
    BRICKWORK, CREAM, DRESSED_STONE, GLASS, GREEN, IRON, RUST, SLATES, TIMBER, WHITE,
    block::Block,
    interior::Purpose::{LeverRoom, LockingRoom},
    opening::{Joinery, Opening},
    railway::COMPANY,
    signs::lettering,
    works::{Fabric, Works},
};
use crate::{
    lamps::Hours,
    modelling::Axis,
    scenery::{Variant, surfaces::Surface},
};

/// A glazed timber cabin on a brick locking room, looking towards +y, with its stairs at the +x end.
pub fn signal_box() -> Vec<Variant> {
    const FLOOR: f32 = 2.4;
    let mut works = Works::default();
    let boards = Fabric(Surface::Planks, CREAM.shaded(1.06));
    let joinery = Joinery { paint: WHITE, dressing: GREEN, homely: false };
    let cabin = Block { size: vec3(6.0, 3.6, 2.6), pitch: 0.65, walls: boards, roof: SLATES, joinery };
    let base = Block { size: vec3(6.36, 3.96, FLOOR), walls: BRICKWORK, joinery: COMPANY, ..cabin };
    let light = |x| Opening::window(x, 0.9, [1.0, 0.8], [3, 2]);
    base.walls(&mut works, [&[light(-1.5), light(1.5)], &[Opening::door(0.0, [0.85, 1.9], GREEN)], &[], &[]]);
    works.painted(DRESSED_STONE.shaded(0.8), |b| {
        b.cuboid([-3.2, -2.0, FLOOR - 0.02], [3.2, 2.0, FLOOR + 0.06])
    });
    base.room(&mut works, LockingRoom);
    works.fine(IRON.under(RUST, 0.4), |b| {
        // The point rodding leaves through the foot of the wall.
        b.cuboid([-0.7, 1.95, 0.0], [0.7, 1.99, 0.35]);
        for x in [-0.5, -0.25, 0.0, 0.25, 0.5] {
            b.finish(TIMBER).tube(&[[x, 1.98, 0.15], [x, 2.3, 0.13], [x, 2.36, -0.3]], 0.02, 3);
        }
    });
    (works.window_hours, works.is_upstairs) = (Some(Hours::Dark), true);
    works.placed([0.0, 0.0, FLOOR], 0.0, |works| {
        let sash = |x| Opening::window(x, 0.9, [1.3, 1.35], [3, 2]);
        let stair_end = [sash(-0.9), Opening::door(0.75, [0.8, 2.0], GREEN)];
        let front = [-2.13, -0.71, 0.71, 2.13].map(sash);
        cabin.build(works, [&front, &[sash(-0.75), sash(0.9)], &[], &stair_end]);
        cabin.room(works, LeverRoom);
        works.fine(WHITE, |b| {
            lettering(b, "JUNCTION", [0.0, 1.84, 0.46], 0.22);
            let finial = [[0.0, 3.3], [0.05, 3.45], [0.045, 4.1], [0.08, 4.18], [0.0, 4.65]];
            b.both_ends(|b| b.at([3.17, 0.0, 0.0], |b| b.lathe(Axis::Z, &finial, 4)));
            // A plank and a rail for whoever cleans the windows.
            b.finish(TIMBER).cuboid([-3.0, 1.95, 0.08], [3.0, 2.25, 0.12]);
            b.finish(IRON).tube(
                &[[-2.9, 1.8, 1.2], [-2.9, 1.92, 1.2], [2.9, 1.92, 1.2], [2.9, 1.8, 1.2]],
                0.012,
                3,
            );
            for x in [-2.7, -0.9, 0.9, 2.7] {
                b.rod([x, 1.98, -0.3], [x, 2.22, 0.08], 0.015, 3);
            }
        });
        works.painted(GREEN, |b| {
            b.both_sides(|b| b.both_ends(|b| b.cuboid([2.87, 1.67, 0.0], [3.02, 1.82, 2.6])));
            b.cuboid([-1.0, 1.8, 0.3], [1.0, 1.84, 0.62]);
            b.finish(IRON).rod([-1.6, -1.1, 3.0], [-1.6, -1.1, 4.5], 0.07, 6);
            b.finish(GLASS).both_ends(|b| b.cuboid([2.99, -0.22, 2.85], [3.02, 0.22, 3.2]));
        });
    });
    works.painted(TIMBER.shaded(0.8), |b| {
        b.cuboid([3.18, -1.4, FLOOR - 0.05], [4.1, -0.2, FLOOR + 0.08]);
        for step in 1..12 {
            let (y, z) = (-0.2 + step as f32 * 0.21, FLOOR - step as f32 * 0.2);
            b.cuboid([3.25, y - 0.2, z], [4.05, y + 0.03, z + 0.04]);
        }
        for x in [3.25, 4.06] {
            b.finish(GREEN).beam([x, -0.25, FLOOR], [x, 2.9, -0.6], 0.05, 0.22);
        }
        b.finish(WHITE);
        for (y, top) in [(-1.35, FLOOR), (-0.25, FLOOR), (2.1, 0.16)] {
            b.beam([4.06, y, -1.0], [4.06, y, top + 1.0], 0.08, 0.08);
        }
        let rail = [
            [3.05, -1.35, FLOOR + 1.0],
            [4.06, -1.35, FLOOR + 1.0],
            [4.06, -0.25, FLOOR + 1.0],
            [4.06, 2.1, 1.16],
        ];
        b.tube(&rail, 0.035, 4);
    });
    vec![works.on_land("signal box", 0.2)]
}
