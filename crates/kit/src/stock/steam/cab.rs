//! The cab: its plates and windows, the back of the firebox with its controls, and the crew.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{
    COPPER, SCORCHED,
    platework::{ball, handrail, prism, riveted},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline, pierce},
    stock::{
        decal::{Skin, disc},
        hardware,
        layers::Layers,
        palette::{BRASS, GLASS, IRON, OILED, RED, SOOT, WHITE},
        spaced,
    },
};

const PLATE: f32 = 0.02;
const CREAM: Finish = Finish::new([168, 152, 116], 0.7);
const BOARDS: Finish = Finish::new([84, 68, 52], 0.85);
const FIRE: Finish = Finish::new([255, 120, 30], 1.0).glowing(176);

/// Outlines are (x, z) for the sides and (y, z) for the ends.
pub struct Cab {
    pub span: Range<f32>,
    pub half_width: f32,
    /// The heights of the floor, of the eaves and of the middle of the roof.
    pub floor: f32,
    pub eaves: f32,
    pub crown: f32,
    /// Metres that the roof runs on behind.
    pub overhang: f32,
    pub side: Vec<Vec2>,
    pub side_windows: Vec<Vec<Vec2>>,
    /// The left one of each pair.
    pub spectacle: Vec<Vec2>,
    /// Whether it has a back plate as well as a front one.
    pub is_closed: bool,
    /// The half width and the top of the firebox.
    pub firebox: [f32; 2],
}

impl Cab {
    pub fn build(&self, layers: &mut Layers, paint: Finish) {
        let (w, Range { start: back, end: front }) = (self.half_width, self.span.clone());
        let flank = |point: Vec2, lift: f32| Vec3::new(point.x, w + lift, point.y);
        let mut side = Builder::new();
        side.finish(paint).extrude(Axis::Y, &self.side, w - PLATE..w, 0.0);
        side.finish(CREAM).extrude(
            Axis::Y,
            &outline::inset(&outline::anticlockwise(&self.side), 0.02),
            w - PLATE - 0.004..w - PLATE,
            0.0,
        );
        let glazed =
            Self::glaze(side, &self.side_windows, Skin(&flank), layers, |b, shapes| b.both_sides(shapes));
        layers.shell.both_sides(|b| b.append(&glazed));

        let mut end = self.arch(0.0);
        end.extend([[-w, self.floor], [w, self.floor]].map(Vec2::from));
        let windows =
            [self.spectacle.clone(), self.spectacle.iter().rev().map(|at| at.with_x(-at.x)).collect()];
        for (x, out) in [(front, 1.0), (back, -1.0)].into_iter().take(1 + usize::from(self.is_closed)) {
            let (mut plate, face) =
                (Builder::new(), |point: Vec2, lift: f32| Vec3::new(x + out * lift, point.x, point.y));
            plate.finish(paint).extrude(Axis::X, &end, x - out * PLATE..x, 0.0);
            plate.finish(CREAM).extrude(
                Axis::X,
                &outline::inset(&end, 0.03),
                x - out * (PLATE + 0.004)..x - out * PLATE,
                0.0,
            );
            let glazed = Self::glaze(plate, &windows, Skin(&face), layers, |b, shapes| shapes(b));
            layers.shell.append(&glazed);
        }
        self.roof(layers);
        let beading: Vec<_> =
            self.side.iter().chain(&self.side[..1]).map(|at| flank(*at, -PLATE / 2.0)).collect();
        layers.fittings.finish(paint.shaded(0.9)).both_sides(|b| b.tube(&beading, 0.017, 6));
        layers
            .frame
            .finish(BOARDS)
            .cuboid([back, PLATE - w, self.floor - 0.05], [front, w - PLATE, self.floor + 0.02]);
        self.backhead(layers);
        for (at, turn) in [([back + 0.5, 0.72], 8.0), ([back + 0.38, -0.62], -35.0)] {
            layers.interior.at([at[0], at[1], self.floor], |b| b.turned(Axis::Z, turn, engineman));
        }
    }

    /// An upright handrail on each side.
    pub fn grab(&self, b: &mut Builder, x: f32, heights: [f32; 2]) {
        let [foot, head] = heights.map(|z| [x, self.half_width, z]);
        b.both_sides(|b| handrail(b, foot, head, Vec3::Y * 0.055));
    }

    /// Cuts windows in a plate, and adds their frames and glass wherever `copies` puts the plate.
    fn glaze(
        plate: Builder,
        windows: &[Vec<Vec2>],
        skin: Skin,
        layers: &mut Layers,
        copies: impl Fn(&mut Builder, &dyn Fn(&mut Builder)),
    ) -> tidewater_scene::Mesh {
        let mut mesh = plate.build();
        for window in windows {
            let edge: Vec<_> = window.iter().map(|at| skin.at(*at, -PLATE / 2.0)).collect();
            pierce(&mut mesh, &edge, 0.1);
            let frame: Vec<_> = edge.iter().chain(&edge[..2]).copied().collect();
            copies(layers.glass.finish(BRASS), &|b| b.tube(&frame, 0.02, 6));
            let reversed: Vec<_> = edge.iter().rev().copied().collect();
            copies(layers.panes.finish(GLASS), &|b| {
                [&edge, &reversed].into_iter().for_each(|it| b.polygon(it))
            });
        }
        mesh
    }

    /// The underside of the roof, from the left eaves to the right, grown by `proud`.
    fn arch(&self, proud: f32) -> Vec<Vec2> {
        outline::arc(
            [0.0, self.eaves],
            [self.half_width + proud, self.crown - self.eaves + proud],
            [0.0, 180.0],
            20,
        )
    }

    fn roof(&self, layers: &mut Layers) {
        let (back, front) = (self.span.start - self.overhang, self.span.end + 0.03);
        let shell: Vec<_> = self.arch(0.022).into_iter().chain(self.arch(-0.004).into_iter().rev()).collect();
        prism(layers.plating.finish(SCORCHED), &shell, back..front, 0.0);
        let (b, middle, top) = (layers.fittings.finish(SCORCHED), back.midpoint(front), self.crown);
        b.bevelled([middle - 0.35, -0.3, top - 0.03], [middle + 0.35, 0.3, top + 0.055], 0.012);
        let gutter = self.arch(0.03)[2];
        b.both_sides(|b| b.rod([back, gutter.x, gutter.y], [front, gutter.x, gutter.y], 0.016, 5));
        for x in [back + 0.05, middle, front - 0.06] {
            for pair in self.arch(0.022).windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|at| [x, at.x, at.y]);
                let out = (pair[0] - pair[1]).perp();
                riveted(layers.tiny.finish(SCORCHED.shaded(1.15)), &[from, to], Vec3::new(0.0, out.x, out.y));
            }
        }
    }

    fn backhead(&self, layers: &mut Layers) {
        let ([half, top], floor, x) = (self.firebox, self.floor, self.span.end - 0.42);
        let section = outline::rounded(&outline::rectangle([-half, floor - 0.3], [half, top]), 0.28, 5);
        prism(layers.frame.finish(SOOT), &section, x..self.span.end - 0.03, 0.07);
        let face = |point: Vec2, lift: f32| Vec3::new(x - lift, -point.x, point.y);
        Skin(&face).patch(
            layers.glass.finish(FIRE),
            &outline::rectangle([-0.05, floor + 0.3], [0.05, floor + 0.58]),
            0.01,
        );
        let b = &mut layers.interior;
        b.both_sides(|b| {
            b.finish(IRON).bevelled([x - 0.05, 0.05, floor + 0.24], [x, 0.33, floor + 0.64], 0.01);
            b.finish(BRASS).rod([x - 0.07, 0.26, top - 0.72], [x - 0.07, 0.26, top - 0.34], 0.032, 8);
            b.finish(WHITE).cuboid([x - 0.106, 0.245, top - 0.64], [x - 0.07, 0.275, top - 0.42]);
            let pipe = [[0.06, top + 0.06], [0.4, top - 0.04], [half - 0.12, top - 0.4], [half - 0.1, floor]];
            b.finish(COPPER).tube(&pipe.map(|[y, z]| [x - 0.04, y, z]), 0.024, 8);
            b.at([x - 0.14, 0.46, top - 0.14], handwheel);
            b.at([self.span.end - 0.06, half + 0.02, top + 0.02], |b| {
                b.finish(BRASS).cylinder(Axis::X, 0.095, -0.06..0.03, 16);
                let dial = |point: Vec2, lift: f32| Vec3::new(-0.06 - lift, -point.x, point.y);
                Skin(&dial).patch(b.finish(WHITE), &disc([0.0; 2], 0.078, 16), 0.002);
                b.finish(SOOT).rod([-0.066, 0.0, 0.0], [-0.066, -0.04, 0.055], 0.004, 4);
            });
            b.finish(BOARDS).bevelled(
                [x - 0.75, self.half_width - 0.36, floor + 0.55],
                [x - 0.42, self.half_width - 0.03, floor + 0.6],
                0.015,
            );
        });
        b.finish(OILED).cuboid([x - 0.2, -0.3, floor + 0.8], [x, 0.3, floor + 0.82]);
        b.finish(RED).tube(
            &[
                [x, 0.0, top - 0.3],
                [x - 0.16, 0.0, top - 0.3],
                [x - 0.2, 0.45, top - 0.72],
                [x - 0.36, 0.45, top - 0.72],
            ],
            0.02,
            6,
        );
        b.finish(IRON).bevelled([x - 0.3, half + 0.02, floor], [x + 0.3, half + 0.24, floor + 0.85], 0.02);
        b.at([x - 0.36, half + 0.13, floor + 0.78], |b| b.scaled([1.0, 2.2, 2.2], handwheel));
        for z in spaced(floor + 0.9, top - 0.2, 5) {
            b.finish(SOOT.shaded(1.3)).rivets(
                [x, 0.15 - half, z],
                [x, half - 0.15, z],
                9,
                Vec3::NEG_X,
                0.018,
            );
        }
    }
}

/// A brass one, on a spindle along +x.
fn handwheel(b: &mut Builder) {
    b.finish(BRASS).turned(Axis::Y, 90.0, |b| hardware::handwheel(b, 0.07));
    b.cylinder(Axis::X, 0.014, 0.0..0.14, 6);
}

/// Standing in overalls and a greasetop cap, with a hand raised to a control.
fn engineman(b: &mut Builder) {
    const OVERALLS: Finish = Finish::new([62, 82, 110], 0.9);
    const SKIN: Finish = Finish::new([192, 146, 120], 0.6);
    b.crease(80.0).finish(OVERALLS).scaled([0.64, 1.0, 1.0], |b| {
        b.lathe(Axis::Z, &[[0.19, 0.78], [0.18, 1.05], [0.21, 1.32], [0.18, 1.43], [0.05, 1.49]], 12);
    });
    for (side, hand) in [(1.0, [0.3, 0.2, 1.02]), (-1.0, [0.42, 0.16, 1.36])] {
        b.scaled([1.0, side, 1.0], |b| {
            b.tube(&[[0.0, 0.085, 0.9], [0.03, 0.11, 0.48], [0.0, 0.13, 0.06]], 0.075, 8);
            b.tube(&[[0.0, 0.19, 1.38], [0.1, 0.27, 1.13], hand], 0.047, 8);
            b.finish(SKIN).at(hand, |b| ball(b, 0.048));
            b.finish(SOOT).bevelled([-0.08, 0.08, 0.0], [0.19, 0.18, 0.09], 0.03);
        });
    }
    b.finish(SKIN).lathe(Axis::Z, &[[0.05, 1.46], [0.055, 1.52], [0.085, 1.57], [0.092, 1.68]], 10);
    b.at([0.09, 0.0, 1.6], |b| ball(b, 0.018));
    b.finish(Finish::new([34, 35, 40], 0.3)).lathe(Axis::Z, &[[0.095, 1.66], [0.12, 1.72], [0.0, 1.745]], 10);
    b.cuboid([0.05, -0.07, 1.66], [0.16, 0.07, 1.672]);
}
