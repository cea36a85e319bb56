//! The outside of the cab: its walls with their openings, glazing, doors and numbers.

use glam::{Vec2, Vec3};
use tidewater_scene::Mesh;

use super::{Casing, DECK, GREEN, HALF_WIDTH, interior::LINING, marker_lamps, stripes};
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        decal::{Skin, pane},
        hardware::{STRAW, grab, hinge, lining},
        lamps::EndLamps,
        layers::Layers,
        palette::{BRASS, GLASS, IRON, RUBBER, STEEL, VOID, WHITE},
        steam::platework::handrail,
    },
};

const CAB: Casing = Casing { half_width: HALF_WIDTH - 0.01, eaves: 3.34, crown: 3.87 };
/// The end walls, and the edges of the door, by x.
pub const FRONT: f32 = -2.14;
pub const BACK: f32 = -3.82;
pub const DOOR: [f32; 2] = [-3.62, -3.04];
pub const LAMP: Vec3 = Vec3::new(-3.0, 0.0, 3.6);

const SIDE: Skin = Skin(&|p, lift| Vec3::new(p.x, -CAB.half_width - lift, p.y));
const REAR: Skin = Skin(&|p, lift| Vec3::new(BACK - lift, -p.x, p.y));
const AHEAD: Skin = Skin(&|p, lift| Vec3::new(FRONT + lift, p.x, p.y));

/// Returns the lamps at the rear.
pub fn build(layers: &mut Layers) -> EndLamps {
    let hull = hull();
    layers.shell.append(&hull);
    layers.interior.append(&lining(&hull, LINING, |_| true));
    for (skin, shape) in windows() {
        layers.panes.finish(GLASS).both_sides(|b| skin.patch(b, &shape, 0.002));
        layers
            .fittings
            .finish(RUBBER)
            .both_sides(|b| skin.frame(b, &outline::inset(&shape, -0.02), 0.032, 0.014));
    }
    layers.fittings.both_sides(side);
    roof(layers);
    rear(layers);
    let number = [-2.54, 2.26];
    layers.fittings.at(Vec3::X * number[0], |b| {
        b.both_ways(|b| {
            SIDE.write(b.finish(STRAW), "D3586", [0.0, number[1]], 0.15, 0.004);
            let plate = outline::arc([0.0, 1.82], [0.14, 0.075], [0.0, 337.5], 15);
            SIDE.patch(b.finish(IRON), &plate, 0.006);
            SIDE.frame(b.finish(BRASS), &plate, 0.014, 0.012);
            SIDE.write(b, "1958", [0.0, 1.82], 0.05, 0.009);
        });
    });
    layers.tiny.finish(GREEN).both_sides(|b| {
        let mut row = |from: [f32; 2], to: [f32; 2], count| {
            b.rivets(SIDE.at(from, 0.0), SIDE.at(to, 0.0), count, Vec3::NEG_Y, 0.01);
        };
        for x in [BACK + 0.035, FRONT - 0.035] {
            row([x, DECK + 0.05], [x, 3.3], 26);
        }
        row([DOOR[1] + 0.14, DECK + 0.05], [FRONT - 0.1, DECK + 0.05], 10);
        row([DOOR[1] + 0.14, 2.5], [FRONT - 0.1, 2.5], 10);
    });
    let low = |y: f32| Vec3::new(BACK, y, DECK + 0.16);
    let white = [low(1.0), low(-1.0), low(0.0), Vec3::new(BACK, 0.0, 3.58)];
    marker_lamps(layers, -1.0, &white, &[low(0.8), low(-0.8)])
}

/// Each has a mirror image. The low pair at the back lets the driver watch the buffers.
fn windows() -> [(Skin<'static>, Vec<Vec2>); 5] {
    let shape = |low: [f32; 2], high: [f32; 2]| outline::rounded(&outline::rectangle(low, high), 0.07, 3);
    [
        (SIDE, shape([-2.86, 2.62], [-2.3, 3.2])),
        (SIDE, shape([DOOR[0] + 0.1, 2.62], [DOOR[1] - 0.1, 3.16])),
        (REAR, shape([0.42, 2.78], [1.1, 3.32])),
        (REAR, shape([0.62, 2.28], [1.1, 2.64])),
        (AHEAD, shape([0.97, 2.66], [1.21, 3.28])),
    ]
}

fn hull() -> Mesh {
    let (mut b, section) = (Builder::new(), CAB.section());
    b.finish(GREEN).at(Vec3::ZERO, |b| b.draped(true).sheet(&Casing::rows(&section, BACK, FRONT)));
    b.polygon(&section.iter().map(|&point| AHEAD.at(point, 0.0)).collect::<Vec<_>>());
    stripes::paint(&mut b, REAR, &section);
    let mut hull = b.build();
    for (skin, shape) in windows() {
        skin.pierce_both_sides(&mut hull, &shape, 0.03);
    }
    hull
}

fn side(b: &mut Builder) {
    SIDE.seam(b.finish(VOID), &pane([DOOR[0], DECK + 0.04], [DOOR[1], 3.27], 0.04), 0.013);
    SIDE.frame(b.finish(GREEN), &pane([DOOR[0] + 0.08, 1.78], [DOOR[1] - 0.08, 2.45], 0.03), 0.025, 0.008);
    for z in [1.75, 2.4, 3.05] {
        hinge(b, SIDE, [DOOR[0], z], 0.07);
    }
    let kick = outline::rectangle([DOOR[0] + 0.03, DECK + 0.06], [DOOR[1] - 0.03, DECK + 0.2]);
    SIDE.patch(b.finish(STEEL.shaded(0.6)), &kick, 0.004);
    let lock = [DOOR[1] - 0.06, 2.3];
    b.finish(BRASS).tube(
        &[SIDE.at(lock, 0.0), SIDE.at(lock, 0.04), SIDE.at([lock[0] - 0.11, 2.29], 0.04)],
        0.011,
        6,
    );
    for x in [DOOR[0] - 0.08, DOOR[1] + 0.07] {
        handrail(b, SIDE.at([x, DECK + 0.14], 0.0), SIDE.at([x, 2.8], 0.0), Vec3::NEG_Y * 0.06);
    }
    // The sliding light's middle bar, and the rest for the driver's arm.
    b.finish(STEEL.shaded(0.7)).beam(
        SIDE.at([-2.58, 2.62], 0.004),
        SIDE.at([-2.58, 3.2], 0.004),
        0.016,
        0.022,
    );
    b.finish(RUBBER).bevelled(SIDE.at([-2.84, 2.56], 0.0), SIDE.at([-2.32, 2.6], 0.05), 0.012);
    b.finish(GREEN).beam(SIDE.at([BACK, CAB.eaves], 0.008), SIDE.at([FRONT, CAB.eaves], 0.008), 0.03, 0.022);
    b.finish(IRON).rod(AHEAD.at([1.09, 3.31], 0.025), AHEAD.at([1.13, 2.95], 0.02), 0.007, 4);
}

/// Beading round both ends, a sliding ventilator and the whistle.
fn roof(layers: &mut Layers) {
    let b = layers.fittings.finish(GREEN);
    for x in [BACK, FRONT] {
        b.tube(
            &CAB.section().iter().map(|point| Vec3::new(x, point.x, point.y)).collect::<Vec<_>>(),
            0.014,
            5,
        );
    }
    b.bevelled([-3.3, -0.28, 3.84], [-2.7, 0.28, 3.905], 0.02);
    b.both_sides(|b| b.cuboid([-3.32, 0.28, 3.84], [-2.3, 0.31, 3.885]));
    b.finish(BRASS).at([FRONT, 0.72, 3.68], |b| {
        b.lathe(
            Axis::X,
            &[[0.035, 0.0], [0.035, 0.05], [0.015, 0.07], [0.022, 0.2], [0.05, 0.28], [0.0, 0.22]],
            10,
        );
    });
    for point in CAB.roof().windows(2) {
        let (at, out) = (point[0].midpoint(point[1]), -(point[1] - point[0]).perp());
        let [from, to] = [BACK + 0.05, FRONT - 0.05].map(|x| [x, at.x, at.y]);
        layers.tiny.finish(GREEN).rivets(from, to, 4, [0.0, out.x, out.y], 0.011);
    }
}

/// Wipers, and the conduit that feeds the lamps.
fn rear(layers: &mut Layers) {
    let b = layers.fittings.finish(IRON);
    b.rod(REAR.at([0.0, DECK + 0.2], 0.012), REAR.at([0.0, 3.55], 0.012), 0.012, 6);
    b.rod(REAR.at([-1.0, DECK + 0.13], 0.012), REAR.at([1.0, DECK + 0.13], 0.012), 0.012, 6);
    for z in [2.1, 2.7, 3.25] {
        b.bevelled(REAR.at([-0.03, z], 0.0), REAR.at([0.03, z + 0.03], 0.03), 0.005);
    }
    b.both_sides(|b| {
        b.finish(IRON).bevelled(REAR.at([0.72, 3.35], 0.0), REAR.at([0.8, 3.41], 0.045), 0.01);
        b.rod(REAR.at([0.76, 3.37], 0.035), REAR.at([0.62, 3.04], 0.022), 0.006, 4);
        b.rod(REAR.at([0.62, 2.88], 0.016), REAR.at([0.62, 3.2], 0.016), 0.008, 4);
        grab(b.finish(WHITE.shaded(0.85)), REAR, [0.45, 2.05], [1.1, 2.05], 0.06, 0.013);
    });
}
