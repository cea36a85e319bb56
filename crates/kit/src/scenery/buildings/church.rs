//! A parish church.

use glam::{Vec3, vec3};

use super::{
    DRESSED_STONE, IRON, LEAD, SLATES, TARRED,
    block::Block,
    interior::Purpose::{Chancel, Nave, Store},
    lighting::wall_lantern,
    opening::{Filling, Joinery, Opening},
    works::{Fabric, Works, ledge, panel},
};
use crate::{
    lamps::Hours,
    modelling::{Axis, Finish},
    scenery::{Variant, surfaces::Surface},
};

/// A nave and chancel, with a battlemented tower at the -x end and a porch towards -y.
pub fn church() -> Vec<Variant> {
    let mut works = Works::occupied(Hours::Waking(1.0));
    works.is_large = true;
    let walls = Fabric(Surface::Rubble, Finish::new([162, 156, 142], 0.92));
    let joinery = Joinery { paint: DRESSED_STONE.shaded(0.85), dressing: DRESSED_STONE, homely: false };
    let nave = Block { size: vec3(13.0, 7.4, 5.4), pitch: 1.1, walls, roof: SLATES, joinery };
    let lancet = |x| Opening::window(x, 1.9, [1.1, 2.5], [2, 4]).pointed();
    let arch = [Opening::new(0.0, 0.1, [2.8, 3.9], Filling::Nothing).pointed()];
    nave.build(&mut works, [&[-4.2, 0.0, 4.2].map(lancet), &[], &[-4.2, 0.0].map(lancet), &arch]);
    nave.room(&mut works, Nave);
    works.fine(DRESSED_STONE, |b| {
        for (x, z) in [(6.55, 9.6), (12.45, 7.4)] {
            b.beam([x, 0.0, z], [x, 0.0, z + 1.0], 0.13, 0.13);
            b.beam([x, -0.3, z + 0.68], [x, 0.3, z + 0.68], 0.12, 0.13);
        }
        b.finish(DRESSED_STONE.shaded(0.85)).both_sides(|b| ledge(b, [-6.5, 3.7, 0.62], [6.5, 3.77, 0.74]));
    });
    works.solid(walls, |b| {
        let buttress = [[3.6, -1.6], [4.5, -1.6], [4.5, 1.6], [4.15, 2.1], [4.15, 3.4], [3.6, 4.3]];
        for x in [-6.2, -2.1, 2.1, 6.2] {
            b.both_sides(|b| b.extrude(Axis::X, &buttress, x - 0.28..x + 0.28, 0.0));
        }
    });
    works.placed([9.4, 0.0, 0.0], 0.0, |works| {
        let side = [Opening::window(0.0, 1.7, [0.9, 1.9], [2, 3]).pointed()];
        let east = [Opening::window(0.0, 1.5, [2.0, 2.7], [3, 2]).pointed()];
        let chancel = Block { size: vec3(6.0, 5.4, 4.3), ..nave };
        chancel.build(works, [&side, &arch, &side, &east]);
        chancel.room(works, Chancel);
    });
    works.placed([-4.15, -4.9, 0.0], -90.0, |works| {
        let door = [Opening::door(0.0, [1.4, 2.3], TARRED).pointed()];
        Block { size: vec3(2.6, 2.9, 2.6), ..nave }.build(works, [&[], &[], &[], &door]);
    });
    works.placed([-4.15, -6.2, 0.0], 180.0, |works| wall_lantern(works, [0.0, 0.0, 3.1], 300.0, Hours::Dark));
    works.window_hours = None;
    works.placed([-8.9, 0.0, 0.0], 0.0, |works| tower(works, &Block { size: vec3(5.0, 5.0, 15.0), ..nave }));
    vec![works.on_land("church", 0.35)]
}

fn tower(works: &mut Works, tower: &Block) {
    let (half, top) = (tower.size.x / 2.0, tower.size.z);
    let belfry = Opening::new(0.0, 11.2, [1.2, 2.2], Filling::Louvres).pointed();
    let west = [belfry, Opening::window(0.0, 2.6, [1.2, 2.6], [2, 1]).pointed()];
    tower.walls(works, [&[belfry], &west, &[belfry], &[belfry]]);
    works.room([0.14 - half, -2.0, 0.11], [2.0, 2.0, 5.6], Store);
    works.placed([0.0, -half, 8.6], 180.0, clock);
    let lead = Fabric(Surface::Plain, LEAD);
    works.landmark(lead, |b| {
        b.turned(Axis::Z, 45.0, |b| b.lathe(Axis::Z, &[[3.5, top - 0.2], [0.0, top + 0.7]], 4))
    });
    for side in 0..4 {
        works.placed(Vec3::ZERO, side as f32 * 90.0, |works| {
            works.solid(tower.walls, |b| {
                b.cuboid([-half, half - 0.4, top], [half - 0.4, half, top + 0.35]);
                for x in [-half, -1.06, 0.38] {
                    b.cuboid([x, half - 0.4, top + 0.35], [x + 0.68, half, top + 0.95]);
                }
                b.cuboid([half - 0.68, half - 0.4, top + 0.35], [half - 0.4, half, top + 0.95]);
                let buttress = [[3.2, -1.6], [4.5, -1.6], [4.5, 3.6], [4.05, 4.4], [4.05, 8.4], [3.2, 9.8]];
                b.turned(Axis::Z, 45.0, |b| b.extrude(Axis::X, &buttress, -0.3..0.3, 0.0));
            });
            works.painted(DRESSED_STONE, |b| {
                for z in [5.8, 10.4, 14.5] {
                    ledge(b, [-half - 0.08, half, z], [half, half + 0.08, z + 0.16]);
                }
            });
        });
    }
    works.fitting(IRON, |b| {
        b.rod([0.0, 0.0, top], [0.0, 0.0, top + 3.4], 0.03, 5);
        b.finish(Finish::new([190, 150, 70], 0.4).metal());
        let vane =
            [[-0.5, 3.0], [-0.2, 3.1], [0.5, 3.15], [-0.2, 3.2], [-0.5, 3.3]].map(|[x, z]| [x, z + top]);
        b.extrude(Axis::Y, &vane, -0.01..0.01, 0.0);
    });
}

/// A blue dial with gilt hours and hands, about the origin of a wall that faces +y.
fn clock(works: &mut Works) {
    works.fitting(Finish::new([34, 46, 84], 0.6), |b| {
        b.turned(Axis::X, -90.0, |b| b.lathe(Axis::Z, &[[0.8, 0.0], [0.8, 0.06], [0.0, 0.06]], 16));
        b.finish(Finish::new([206, 168, 82], 0.45));
        let hours = (0..12).map(|hour| (30.0 * hour as f32, 0.54, 0.73));
        for (turn, from, to) in hours.chain([(58.0, -0.12, 0.42), (-62.0, -0.15, 0.62)]) {
            b.turned(Axis::Y, turn, |b| panel(b, [-0.03, from], [0.03, to], 0.07));
        }
    });
}
