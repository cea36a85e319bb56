//! The shape of the bodywork, and the surfaces that details are drawn on.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::{BLACK, MAROON, ROOF_GREY, interior, sides};
use crate::{
    modelling::{Builder, pierce},
    stock::{decal::Skin, hardware::lining, layers::Layers, spaced},
};

/// The heights of the body's lower edge, its widest point, the gutter and the crown.
pub const SKIRT: f32 = 1.2;
const WAIST: f32 = 2.05;
pub const GUTTER: f32 = 3.22;
const CROWN: f32 = 3.77;
/// Where the sides meet the bowed ends, by x.
pub const CORNER: f32 = 9.68;

/// The right-hand side, by x and z.
pub const SIDE: Skin = Skin(&|p, lift| Vec3::new(p.x, -half_width(p.y) - lift, p.y));
/// The front end, by y and z.
pub const END: Skin = Skin(&|p, lift| Vec3::new(CORNER + bow(p.x) + lift, p.x, p.y));
/// The roof, by x and y.
pub const ROOF: Skin = Skin(&|p, lift| {
    let across = (p.y / half_width(GUTTER)).clamp(-1.0, 1.0);
    p.extend(GUTTER + (CROWN - GUTTER) * (1.0 - across * across).sqrt() + lift)
});

/// The heights at which the side's curve is sampled.
pub const LEVELS: [f32; 9] = [SKIRT, 1.36, 1.55, 1.78, WAIST, 2.4, 2.72, 3.02, GUTTER];

pub fn build(layers: &mut Layers) {
    let mut b = Builder::new();
    let row = |z: f32| spaced(0.0, CORNER, 21).map(|x| SIDE.at([x, z], 0.0)).collect::<Vec<_>>();
    b.finish(MAROON).sheet(&LEVELS.map(row));
    let mut side = b.build();
    for shape in sides::openings() {
        pierce(&mut side, &shape.iter().map(|&point| SIDE.at(point, 0.0)).collect::<Vec<_>>(), 0.1);
    }
    let mut b = Builder::new();
    let hoop = |x: f32| {
        arch(0.0).into_iter().map(|p| Vec3::new(x + bow(p.x) * (x / CORNER).powi(9), p.x, p.y)).collect()
    };
    b.finish(ROOF_GREY).draped(true).sheet(&spaced(-CORNER, CORNER, 33).map(hoop).collect::<Vec<Vec<_>>>());
    let roof = b.build();

    // The walls' inside belongs to the shell, or from afar the far side would vanish behind the windows.
    let panelling = lining(&side, interior::VENEER, |_| true);
    layers.shell.append(&roof);
    layers.shell.both_ends(|b| {
        b.both_sides(|b| {
            b.append(&side);
            b.append(&panelling);
        });
        end(b);
    });
    let ceiling = |x: f32| arch(-0.03).iter().step_by(2).map(|p| Vec3::new(x, p.x, p.y)).collect::<Vec<_>>();
    layers.shell.finish(interior::CEILING).sheet(&[CORNER, -CORNER].map(ceiling));
}

/// The roof's section as (y, z) from left to right, `lift` above the sheeting.
pub fn arch(lift: f32) -> Vec<Vec2> {
    let radii = Vec2::new(half_width(GUTTER), CROWN - GUTTER) + lift;
    spaced(0.0, PI, 21).map(|angle| Vec2::Y * GUTTER + Vec2::from_angle(angle) * radii).collect()
}

/// The sides lean in a little above the waist, and tuck under below it.
pub fn half_width(z: f32) -> f32 {
    1.37 - (z - WAIST).powi(2) * if z < WAIST { 0.1 } else { 0.04 }
}

fn bow(y: f32) -> f32 {
    0.15 * (1.0 - (y / 1.3).powi(2)).max(0.0)
}

fn end(b: &mut Builder) {
    let walls = LEVELS.map(|z| Vec2::new(half_width(z), z));
    let row = |edge: Vec2| spaced(-edge.x, edge.x, 9).map(|y| END.at([y, edge.y], 0.0)).collect();
    let edges = walls.into_iter().chain(arch(0.0).into_iter().take(11).skip(1));
    b.finish(BLACK).sheet(&edges.map(row).collect::<Vec<Vec<_>>>());
}
