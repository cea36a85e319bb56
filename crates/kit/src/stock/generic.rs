//! A plain bonneted diesel of any length, on the wagon underframe.

use glam::Vec3;

use super::{
    Exhaust, Size, VehicleModel,
    decal::{Skin, front_face, pane, right_side},
    lamps::{CLEAR_LENS, EndLamps, RED_LENS},
    layers::Layers,
    materials,
    palette::{GLASS, IRON, RUBBER, SOOT, WHITE, YELLOW},
    spaced,
    underframe::{self, FLOOR},
};
use crate::modelling::{Axis, Builder, Finish, outline};

const BLUE: Finish = Finish::new([50, 74, 94], 0.42).tinted();
const DECK: f32 = FLOOR + 0.08;
const BONNET_HALF_WIDTH: f32 = 0.85;
const CAB_HALF_WIDTH: f32 = 1.28;

pub fn locomotive(size: Size) -> VehicleModel {
    let end = size.headstock();
    let (cab_back, cab_front, nose) = (0.1 - end, 1.8 - end, end - 0.35);
    let mut layers = Layers::default();
    underframe::build(&mut layers, size);
    layers.frame.finish(IRON).cuboid([-end, -1.32, FLOOR - 0.02], [end, 1.32, DECK]);

    let b = layers.shell.finish(BLUE);
    let hood = |half_width: f32, top: f32| {
        let mut section = outline::arc([0.0, top - 0.4], [half_width, 0.4], [0.0, 180.0], 10);
        section.extend([[-half_width, DECK], [half_width, DECK]].map(glam::Vec2::from));
        section
    };
    b.extrude(Axis::X, &hood(BONNET_HALF_WIDTH, 3.0), cab_front - 0.1..nose, 0.05);
    b.extrude(Axis::X, &hood(CAB_HALF_WIDTH, 3.75), cab_back..cab_front, 0.04);
    b.finish(SOOT).at([nose - 0.5, 0.0, 2.9], |b| b.cylinder(Axis::Z, 0.11, 0.0..0.5, 10));

    let (cab, middle) = (right_side(CAB_HALF_WIDTH), (cab_back + cab_front) / 2.0);
    let cab_end = front_face(0.85);
    for (b, is_glass) in [(&mut layers.glass, true), (&mut layers.fittings, false)] {
        let window = |b: &mut Builder, skin: Skin, shape: &[glam::Vec2]| match is_glass {
            true => skin.patch(b.finish(GLASS), shape, 0.006),
            false => skin.frame(b.finish(RUBBER), shape, 0.03, 0.018),
        };
        b.at(Vec3::X * middle, |b| {
            b.both_ways(|b| {
                window(b, Skin(&cab), &pane([-0.55, 2.5], [0.55, 3.2], 0.08));
                b.both_sides(|b| window(b, Skin(&cab_end), &pane([0.2, 3.02], [1.05, 3.42], 0.08)));
            });
        });
    }
    layers.fittings.both_sides(|b| bonnet_side(b, cab_front, nose));
    Skin(&front_face(nose)).shutters(&mut layers.fittings, [-0.62, 1.45], [0.62, 2.65], 12, YELLOW);
    let pair = |y: f32| vec![Vec3::new(end + 0.01, y, DECK + 0.1), Vec3::new(end + 0.01, -y, DECK + 0.1)];
    let lamps = EndLamps { head: pair(1.15), tail: pair(0.95), ..EndLamps::default() };
    for (lenses, finish) in [(&lamps.head, CLEAR_LENS), (&lamps.tail, RED_LENS)] {
        for &lens in lenses {
            layers.glass.both_ways(|b| {
                b.at(lens, |b| {
                    b.finish(IRON).bevelled([-0.16, -0.08, -0.1], [-0.012, 0.08, 0.09], 0.015);
                    b.finish(finish).cylinder(Axis::X, 0.056, -0.02..-0.003, 10);
                });
            });
        }
    }
    let body = layers.model("generic locomotive", &materials::PAINT, 0.6, |at, normal, finish| {
        finish.under(SOOT, if at.z > 2.8 { 0.6 * normal.z } else { 0.0 })
    });
    VehicleModel {
        lamps: lamps.at_both_ends(),
        exhausts: vec![Exhaust { at: Vec3::new(nose - 0.5, 0.0, 3.4), beat: None }],
        ..underframe::vehicle(body, size, &[[1.0; 3], [1.1, 1.0, 0.4]])
    }
}

fn bonnet_side(b: &mut Builder, from: f32, to: f32) {
    let side = right_side(BONNET_HALF_WIDTH);
    let edges: Vec<f32> = spaced(from + 0.05, to - 0.1, 2 + ((to - from) / 1.1) as usize).collect();
    for door in edges.windows(2) {
        Skin(&side).seam(
            b.finish(SOOT),
            &outline::rectangle([door[0] + 0.02, 1.38], [door[1] - 0.02, 2.56]),
            0.012,
        );
        Skin(&side).louvres(b, [door[0] + 0.12, 2.0], [door[1] - 0.12, 2.45], 6, BLUE);
        b.finish(WHITE).rod([door[1], -1.26, DECK], [door[1], -1.26, 2.15], 0.016, 5);
    }
    b.rod([from, -1.26, 2.15], [to - 0.1, -1.26, 2.15], 0.016, 5);
}
