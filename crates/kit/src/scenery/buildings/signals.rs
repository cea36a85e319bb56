//! Signals, for trains that run towards +x with the post on their left.

use glam::{Quat, Vec3, vec3};
use tidewater_land::noise::smoothstep;

use super::{DRESSED_STONE, IRON, RUST, WHITE, signs::lettering, works::Works};
use crate::{
    lamps::{self, Lamp},
    modelling::{Axis, Builder, Finish, outline},
    scenery::Variant,
};

const BLACK: Finish = Finish::new([28, 28, 29], 0.7);
const GALVANISED: Finish = Finish::new([150, 153, 152], 0.5);
const ENAMEL: Finish = Finish::new([150, 24, 18], 0.6);
const RED_GLASS: Finish = Finish::new([96, 14, 12], 0.1);
const AMBER_GLASS: Finish = Finish::new([104, 70, 14], 0.1);
/// Blue, since it has a yellow flame behind it.
const GREEN_GLASS: Finish = Finish::new([16, 70, 84], 0.1);

/// What a signal shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Danger,
    Caution,
    Clear,
}

impl Aspect {
    /// A lens that faces the trains, and is dipped towards their drivers.
    fn lamp(self, at: Vec3, radius: f32, lumens: f32) -> Lamp {
        let colour = [lamps::RED, lamps::AMBER, lamps::GREEN][self as usize];
        Lamp { lumens, cone: Some(50.0), ..Lamp::marker(at, vec3(-1.0, 0.0, -0.03), radius, colour) }
    }
}

/// An upper-quadrant stop signal on a timber post. Its arm is level at danger, and raised otherwise.
pub fn semaphore(aspect: Aspect) -> Vec<Variant> {
    const PIVOT: Vec3 = Vec3::new(-0.15, -0.06, 6.3);
    /// From the pivot to the glass that is before the lamp.
    const SPECTACLE: Vec3 = Vec3::new(0.0, 0.37, -0.07);
    const RAISED: f32 = 45.0;
    let raised = if aspect == Aspect::Danger { 0.0 } else { RAISED };
    let mut works = Works::default();
    let post =
        |b: &mut Builder, profile: &[[f32; 2]]| b.turned(Axis::Z, 45.0, |b| b.lathe(Axis::Z, profile, 4));
    works.stand_in(WHITE, |b| post(b, &[[0.17, -1.0], [0.11, 7.0]]));
    works.painted(BLACK, |b| {
        post(b, &[[0.18, -1.5], [0.165, 1.2]]);
        post(
            b.finish(WHITE),
            &[[0.165, 1.2], [0.135, 4.0], [0.11, 6.95], [0.15, 6.97], [0.15, 7.02], [0.0, 7.1]],
        );
        let finial = [[0.03, 7.05], [0.03, 7.16], [0.085, 7.24], [0.03, 7.32], [0.0, 7.72]];
        b.crease(70.0).lathe(Axis::Z, &finial, 8);
        b.at(PIVOT, |b| {
            b.finish(BLACK).cylinder(Axis::X, 0.04, -0.03..0.3, 8);
            b.at(SPECTACLE, |b| {
                b.at([0.15, 0.0, 0.0], |b| {
                    b.lathe(Axis::Z, &[[0.0, -0.18], [0.1, -0.18], [0.1, 0.13], [0.04, 0.2], [0.0, 0.27]], 8);
                });
                b.cuboid([0.1, -0.3, -0.22], [0.2, 0.08, -0.18]);
            });
            b.turned(Axis::X, raised, |b| {
                arm(b);
                for (turn, glass) in [(0.0, RED_GLASS), (-RAISED, GREEN_GLASS)] {
                    b.turned(Axis::X, turn, |b| {
                        b.finish(BLACK).beam(Vec3::ZERO, SPECTACLE * 0.75, 0.02, 0.13);
                        b.at(SPECTACLE, |b| {
                            b.cylinder(Axis::X, 0.135, -0.012..0.012, 12);
                            b.finish(glass).cylinder(Axis::X, 0.105, -0.016..0.016, 12);
                        });
                    });
                }
            });
        });
    });
    works.fitting(BLACK, |b| {
        ladder(b, 5.3, 0.55);
        // The balance weight rises as the wire is pulled, and its rod pulls the arm's tail down.
        let tail = PIVOT + Quat::from_rotation_x(raised.to_radians()) * vec3(0.0, -0.16, 0.0);
        let (hinge, lift) = (vec3(-0.15, 0.0, 1.5), (raised - 20.0).to_radians() * 0.7);
        let lever = |out: f32| hinge + vec3(0.0, lift.cos(), lift.sin()) * out;
        b.beam(lever(-0.3), lever(0.6), 0.02, 0.05);
        b.at(lever(0.48), |b| b.cylinder(Axis::X, 0.12, -0.04..0.04, 10));
        b.rod(lever(-0.2), tail, 0.011, 4);
        b.rod(lever(-0.29), [-0.17, -0.27, 0.0], 0.006, 3);
        let diamond = [[-0.24, 0.0], [-0.1, -0.15], [0.1, -0.15], [0.24, 0.0], [0.1, 0.15], [-0.1, 0.15]];
        b.at([-0.12, 0.0, 3.3], |b| b.finish(WHITE).extrude(Axis::X, &diamond, -0.012..0.0, 0.0));
    });
    works.lamp(aspect.lamp(PIVOT + SPECTACLE - Vec3::X * 0.022, 0.08, 4.0));
    works.fine(BLACK.under(RUST, 0.4), |b| {
        // Straps and guides for the down rod, and the wheel that turns the wire.
        for (z, half) in [(1.5, 0.122), (2.7, 0.112), (4.4, 0.098), (5.3, 0.093)] {
            b.cuboid([-half, -half, z - 0.03], [half, half, z + 0.03]);
            b.rod([-half, -0.08, z], [-0.15, -0.2, z], 0.012, 4);
        }
        b.at([-0.17, -0.2, 0.18], |b| b.cylinder(Axis::X, 0.09, -0.015..0.015, 10));
        b.finish(BLACK).turned(Axis::Z, 90.0, |b| lettering(b, "12", [0.0, 0.132, 3.3], 0.14));
    });
    // Engines have smoked the post from their chimneys' height up.
    let sooty = |at: Vec3, finish: Finish| {
        finish.under(BLACK, 0.3 * smoothstep(2.5, 7.0, at.z) * smoothstep(0.3, 0.2, at.y.abs()))
    };
    vec![works.weathered("semaphore", 0.1, sooty)]
}

/// Along +y from its pivot: red with a white band to the front, and white with a black one behind.
fn arm(b: &mut Builder) {
    for (from, to, is_band) in [(0.49, 1.1, false), (1.1, 1.28, true), (1.28, 1.52, false)] {
        let [front, back] = if is_band { [WHITE, BLACK] } else { [ENAMEL, WHITE] };
        b.finish(front).cuboid([-0.012, from, -0.15], [0.0, to, 0.12]);
        b.finish(back).cuboid([0.0, from, -0.15], [0.012, to, 0.12]);
    }
    b.finish(BLACK).cuboid([-0.01, -0.2, -0.04], [0.01, 0.0, 0.04]);
}

/// A three-aspect head on a steel post, with red lowest and nearest the driver's eye.
pub fn colour_light(aspect: Aspect) -> Vec<Variant> {
    const FACE: f32 = -0.2;
    let lens = |aspect: Aspect| vec3(FACE, 0.0, 3.95 + 0.28 * f32::from(aspect as u8));
    let mut works = Works::default();
    works.stand_in(GALVANISED, |b| {
        b.cylinder(Axis::Z, 0.08, -1.0..3.7, 4);
        b.finish(BLACK).cuboid([FACE, -0.3, 3.65], [0.15, 0.3, 4.85]);
    });
    works.painted(DRESSED_STONE, |b| {
        b.bevelled([-0.22, -0.22, -1.2], [0.22, 0.22, 0.2], 0.02);
        let post =
            [[0.17, 0.2], [0.17, 0.24], [0.1, 0.3], [0.1, 0.7], [0.07, 0.76], [0.07, 3.66], [0.15, 3.74]];
        b.finish(GALVANISED).lathe(Axis::Z, &post, 10);
        b.bevelled([FACE + 0.02, -0.16, 3.74], [0.16, 0.16, 4.72], 0.025);
        let board = outline::rounded(&outline::rectangle([-0.3, 3.66], [0.3, 4.86]), 0.14, 3);
        b.finish(BLACK).extrude(Axis::X, &board, FACE..FACE + 0.02, 0.0);
        for (aspect, glass) in
            [(Aspect::Danger, RED_GLASS), (Aspect::Caution, AMBER_GLASS), (Aspect::Clear, GREEN_GLASS)]
        {
            b.at(lens(aspect), |b| {
                b.finish(glass.shaded(0.5)).lathe(Axis::X, &[[0.0, -0.02], [0.1, 0.0]], 12);
                let mut hood = outline::arc([0.0, 0.0], [0.125; 2], [-10.0, 190.0], 7);
                hood.extend(outline::arc([0.0, 0.0], [0.115; 2], [190.0, -10.0], 7));
                b.finish(BLACK).extrude(Axis::X, &hood, -0.26..0.0, 0.0);
            });
        }
    });
    works.fitting(GALVANISED, |b| {
        ladder(b, 3.2, 0.7);
        b.finish(BLACK).cuboid([-0.09, -0.15, 2.9], [-0.07, 0.15, 3.2]);
        b.finish(WHITE);
        b.bevelled([-0.24, -0.12, 1.3], [-0.07, 0.12, 1.66], 0.015);
        for z in [1.36, 1.46, 1.56] {
            b.finish(IRON).beam([-0.241, -0.1, z], [-0.241, 0.1, z + 0.07], 0.004, 0.035);
        }
    });
    works.fine(WHITE, |b| {
        b.turned(Axis::Z, 90.0, |b| {
            lettering(b, "TW", [0.0, 0.09, 3.12], 0.1);
            lettering(b, "104", [0.0, 0.09, 2.98], 0.1);
        });
        b.finish(BLACK).tube(
            &[[0.3, 0.1, -0.2], [0.1, 0.06, 0.35], [0.07, 0.04, 3.55], [0.17, 0.04, 3.8]],
            0.014,
            4,
        );
    });
    works.lamp(Lamp { luminance: 2.2, ..aspect.lamp(lens(aspect) - Vec3::X * 0.005, 0.1, 9.0) });
    vec![works.on_land("colour light", 0.08)]
}

/// A ladder behind the post, up to a landing of this height and depth with a hoop round it.
fn ladder(b: &mut Builder, top: f32, depth: f32) {
    let stile = |z: f32, y: f32| vec3(depth + 0.07 * (top - z), y, z);
    b.both_sides(|b| {
        b.beam(stile(-1.0, 0.16), stile(top + 0.9, 0.16), 0.012, 0.045);
        b.rod(stile(top / 2.0, 0.16), [0.0, 0.06, top / 2.0], 0.012, 4);
        let hoop = [[0.0, 0.07], [0.2, 0.3], [depth, 0.33], [depth + 0.3, 0.2], [depth + 0.36, 0.0]];
        b.tube(&hoop.map(|[x, y]| [x, y, top + 0.9]), 0.013, 4);
    });
    for z in (0..(top / 0.28) as usize).map(|rung| 0.2 + 0.28 * rung as f32) {
        b.rod(stile(z, -0.16), stile(z, 0.16), 0.011, 4);
    }
    b.cuboid([0.05, -0.28, top - 0.04], [depth, 0.28, top]);
}
