//! The shape of the bodywork, and the surfaces that details are drawn on.

use glam::{Vec2, Vec3};
use tidewater_scene::Mesh;

use super::{BAND, GREEN, ROOF_GREY, cab, interior};
use crate::{
    modelling::{Builder, recolour},
    stock::{decal::Skin, layers::Layers, palette::IRON, spaced},
};

/// The heights of the body's lower edge, the top of its pale band, the gutter and the crown.
pub const SKIRT: f32 = 1.3;
const BAND_TOP: f32 = 1.52;
pub const GUTTER: f32 = 3.16;
const CROWN: f32 = 3.86;

/// Where the roof starts to fall towards the windscreens, and where the nose leaves the cab.
const DOME: f32 = 5.9;
const NOSE_ROOT: f32 = 6.9;
const NOSE_TIP: f32 = 8.93;
/// The height at which the nose's sides start to round over.
const SHOULDER: f32 = 2.46;

/// The right-hand side, noses included, by x and z.
pub const SIDE: Skin = Skin(&|p, lift| Vec3::new(p.x, -half_width(p.y) * taper(p.x) - lift, p.y));
/// The front of the nose, by y and z.
pub const NOSE: Skin = Skin(&|p, lift| Vec3::new(nose_front(p) + lift, p.x, p.y));
/// The wall that holds the windscreens, by y and z.
pub const SCREEN: Skin = Skin(&|p, lift| Vec3::new(cab_front(p) + lift, p.x, p.y));
/// The roof between the cabs, by x and y.
pub const ROOF: Skin = Skin(&|p, lift| p.extend(arch(p.y / half_width(GUTTER), GUTTER, CROWN) + lift));
/// The right-hand slope of the roof, by x and by the angle in radians up from the gutter.
pub const CANT: Skin = Skin(&|p, lift| {
    let on = arch_point(p.y, half_width(GUTTER), GUTTER, CROWN) + Vec2::from_angle(p.y * 1.3) * lift;
    Vec3::new(p.x, -on.x, on.y)
});
/// The top of the nose, by x and y.
pub const BONNET: Skin = Skin(&|p, lift| {
    p.extend(arch(p.y / (half_width(SHOULDER) * taper(p.x)), SHOULDER, nose_top(p.x)) + lift)
});

/// Roofs are superellipses of this power: a little squarer than an ellipse.
const SQUARENESS: f32 = 2.45;

pub fn build(layers: &mut Layers) {
    let [mut hull, nose] = [hull, nose].map(painted);
    for (skin, shape) in cab::windows() {
        skin.pierce_both_sides(&mut hull, &shape, 0.15);
    }
    layers.shell.both_ways(|b| {
        b.append(&hull);
        b.append(&nose);
    });
    interior::build(layers, &hull);
    layers.frame.finish(IRON).cuboid([-8.55, -1.14, SKIRT - 0.04], [8.55, 1.14, SKIRT + 0.1]);
}

fn painted(shape: fn(&mut Builder)) -> Mesh {
    let mut b = Builder::new();
    shape(b.crease(60.0).draped(true));
    let mut mesh = b.build();
    recolour(&mut mesh, |at, _, _| {
        let on_roof = at.z > GUTTER + 0.005 && at.x < cab_front(Vec2::new(at.y, at.z)) - 0.05;
        match at.z {
            z if z < BAND_TOP => BAND,
            _ if on_roof => ROOF_GREY,
            _ => GREEN,
        }
    });
    mesh
}

/// The sides are widest at the waist, and tuck under towards the skirt.
fn half_width(z: f32) -> f32 {
    1.355 - if z < 2.1 { 0.15 * (2.1 - z).powi(3) } else { 0.04 * (z - 2.1).powi(2) }
}

/// How much the nose has narrowed by `x`.
fn taper(x: f32) -> f32 {
    1.0 - 0.045 * (x.abs() - NOSE_ROOT).max(0.0)
}

fn nose_top(x: f32) -> f32 {
    2.99 - 0.075 * (x - NOSE_ROOT)
}

fn nose_front(at: Vec2) -> f32 {
    NOSE_TIP - 0.075 * at.x * at.x - 0.06 * (at.y - 1.7).powi(2)
}

fn cab_front(at: Vec2) -> f32 {
    7.36 - 0.16 * at.x * at.x - 0.24 * (at.y - 2.85).max(0.0)
}

/// The height of an arch at a share of its half width.
fn arch(across: f32, spring: f32, crown: f32) -> f32 {
    spring + (crown - spring) * (1.0 - across.abs().min(1.0).powf(SQUARENESS)).powf(1.0 / SQUARENESS)
}

fn arch_point(angle: f32, half_width: f32, spring: f32, crown: f32) -> Vec2 {
    let unit = Vec2::from_angle(angle).max(Vec2::ZERO).powf(2.0 / SQUARENESS);
    Vec2::new(unit.x * half_width, spring + unit.y * (crown - spring))
}

/// A cross-section as (y, z), from the right skirt over the top to the left one. Two points lie close together
/// wherever the paint changes.
fn section(spring: f32, crown: f32, walls: &[f32]) -> Vec<Vec2> {
    let wall =
        [SKIRT, BAND_TOP - 0.004, BAND_TOP + 0.004].iter().chain(walls).map(|&z| Vec2::new(half_width(z), z));
    let angles = [0.0, 0.008, 0.18, 0.39, 0.63, 0.9, 1.22, std::f32::consts::FRAC_PI_2];
    let left: Vec<Vec2> =
        wall.chain(angles.map(|a| arch_point(a, half_width(spring), spring, crown))).collect();
    left.iter().map(|point| Vec2::new(-point.x, point.y)).chain(left.iter().rev().skip(1).copied()).collect()
}

/// From the middle of the locomotive to the windscreens.
fn hull(b: &mut Builder) {
    let crown = |x: f32| CROWN - 0.13 * ((x - DOME).max(0.0) / 1.1).powi(2);
    let section = |x: f32| section(GUTTER, crown(x), &[1.8, 2.2, 2.7]);
    let mut rows: Vec<Vec<Vec3>> = spaced(0.0, 5.2, 19)
        .chain([5.9, 6.35, 6.7])
        .map(|x| section(x).iter().map(|point| Vec3::new(x, point.x, point.y)).collect())
        .collect();
    rows.extend(rounded_end(&section(7.0), GUTTER, Vec3::new(0.1, 0.07, 0.09), cab_front));
    rows.reverse();
    b.sheet(&rows);
}

fn nose(b: &mut Builder) {
    let section = |x: f32| -> Vec<Vec2> {
        let narrowing = Vec2::new(taper(x) - 0.001, 1.0);
        section(SHOULDER, nose_top(x), &[1.75, 2.1]).iter().map(|&point| point * narrowing).collect()
    };
    let mut rows: Vec<Vec<Vec3>> = spaced(NOSE_ROOT, 8.1, 3)
        .map(|x| section(x).iter().map(|point| Vec3::new(x, point.x, point.y)).collect())
        .collect();
    rows.extend(rounded_end(&section(8.55), SHOULDER, Vec3::new(0.26, 0.21, 0.11), nose_front));
    rows.reverse();
    b.sheet(&rows);
}

/// Rows that carry a section round a corner of these radii and then across the face given by `front`, until
/// the two sides meet. Points below `spring` keep their height, so bands of paint stay level.
fn rounded_end(section: &[Vec2], spring: f32, radii: Vec3, front: fn(Vec2) -> f32) -> Vec<Vec<Vec3>> {
    let extent = section.iter().fold(Vec2::ZERO, |most, &point| most.max(point));
    let corner = spaced(0.0, std::f32::consts::FRAC_PI_2, 4).map(|angle| (angle, 1.0));
    let face = [0.68, 0.34, 0.0].map(|share| (std::f32::consts::FRAC_PI_2, share));
    let row = |(angle, share): (f32, f32)| {
        let drawn_in = 1.0 - angle.cos();
        let place = |point: &Vec2| {
            let y = point.x * (1.0 - radii.y * drawn_in / extent.x) * share;
            let z = point.y - radii.z * drawn_in * (point.y - spring).max(0.0) / (extent.y - spring);
            Vec3::new(front(Vec2::new(y, z)) - radii.x * (1.0 - angle.sin()), y, z)
        };
        section.iter().map(place).collect()
    };
    corner.chain(face).map(row).collect()
}
