//! The parts of standard-gauge track. Height zero is the top of the rails.
//!
//! Rails and ballast are straight panels along x, centred on the origin. An instance stretches and bends one
//! to fit, so all the track in a layout is a handful of draws.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use tidewater_land::noise;
use tidewater_material::{Encoding, Material, Standard, Texture};
use tidewater_scene::{Mesh, Model, Part};

use crate::modelling::{Axis, Builder, Finish, outline, recolour};

/// The length of a panel of rail or ballast, in metres.
pub const PANEL: f32 = 6.0;
/// The sleepers in a panel.
pub const PANEL_SLEEPERS: usize = 9;
/// From the centre line to the middle of a rail: half the gauge of 1,435 mm, and half a rail's head.
pub const RAIL_OFFSET: f32 = 0.7525;
/// The length of a sleeper, in metres.
pub const SLEEPER_LENGTH: f32 = 2.6;
/// From the top of the rails down to the ground under the ballast, in metres.
pub const DEPTH: f32 = 0.6;

const SLEEPER_TOP: f32 = -0.17;
/// Under this many pixels per metre, sleepers are only a darker band on the ballast.
const SLEEPERS_SHOW: f32 = 2.5;
const RUST: Finish = Finish::new([76, 56, 44], 0.85);
const POLISHED: Finish = Finish::new([205, 200, 192], 0.42).metal();
const TIMBER: Finish = Finish::new([80, 70, 62], 0.85).tinted();

/// The models from which track is laid.
#[derive(Clone, Debug)]
pub struct TrackModels {
    /// A panel of one rail.
    pub rail: Arc<Model>,
    /// A panel of rail planed to a point at its -x end.
    pub blade: Arc<Model>,
    /// A panel of unworn rail with both ends flared towards +y.
    pub check_rail: Arc<Model>,
    /// A panel of ballast.
    pub ballast: Arc<Model>,
    /// A panel of [`PANEL_SLEEPERS`] sleepers with their chairs, in two variants.
    pub sleepers: [Arc<Model>; 2],
    /// A sleeper along x. It may be stretched into a turnout's timber.
    pub sleeper: Arc<Model>,
    /// The chair that holds a rail which runs along x.
    pub chair: Arc<Model>,
    /// A buffer stop whose beam is at x = 0 and faces -x.
    pub buffer_stop: Arc<Model>,
    /// A turnout's stand, with its rod running 2.4 m along +y.
    pub lever_stand: Arc<Model>,
    /// The weighted lever, which turns about x at its origin.
    pub lever: Arc<Model>,
}

impl TrackModels {
    /// Generates them.
    pub fn generate() -> Self {
        let plain = Arc::new(Standard::default().build("ironwork"));
        let wood = Arc::new(creosote());
        let model = |name: &str, parts| Arc::new(Model { name: name.to_owned(), parts });
        let part = |shapes: &dyn Fn(&mut Builder)| Part::new(built(shapes), &plain);
        let near = 14.0..f32::INFINITY;
        let stones = Arc::new(crate::terrain::ballast());
        let mut blade = built(&|b| rail(b, POLISHED, &RAIL_SECTION, 4));
        blade.vertices.iter_mut().for_each(|v| v.position.y *= 0.55 + 0.9 * v.position.x / PANEL);
        let mut check_rail = built(&|b| rail(b, RUST, &RAIL_SECTION, 6));
        check_rail
            .vertices
            .iter_mut()
            .for_each(|v| v.position.y += 0.08 * (v.position.x.abs() - 2.0).max(0.0));
        let slab = [[0.038, -0.16], [0.038, -0.004], [-0.038, -0.004], [-0.038, -0.16]];
        let timbers = |shapes: &dyn Fn(&mut Builder, f32)| {
            let part = |bevel| Part::new(built(&|b| shapes(b, bevel)), &wood);
            vec![part(0.014).within(35.0..f32::INFINITY), part(0.0).within(SLEEPERS_SHOW..35.0).shadowless()]
        };
        let sleepers = |seed: u32| {
            let chairs =
                part(&|b| each_sleeper(b, |b, _| b.both_sides(|b| b.at([0.0, RAIL_OFFSET, 0.0], chair))));
            let mut parts =
                timbers(&|b, bevel| each_sleeper(b, |b, index| worn_sleeper(b, index, seed, bevel)));
            parts.push(chairs.within(near.clone()).shadowless());
            model("sleepers", parts)
        };
        Self {
            rail: model(
                "rail",
                vec![
                    part(&|b| rail(b, POLISHED, &RAIL_SECTION, 3)).within(near.clone()),
                    part(&|b| rail(b, POLISHED, &slab, 1)).within(0.6..near.start),
                ],
            ),
            blade: model("blade", vec![Part::new(blade, &plain).within(0.6..f32::INFINITY)]),
            check_rail: model("check rail", vec![Part::new(check_rail, &plain).within(3.0..f32::INFINITY)]),
            ballast: model(
                "ballast",
                vec![
                    Part::new(ballast(8, 0.0), &stones).within(near.start..f32::INFINITY).shadowless(),
                    Part::new(ballast(1, 0.0), &stones).within(SLEEPERS_SHOW..near.start).shadowless(),
                    Part::new(ballast(1, 0.3), &stones).within(0.0..SLEEPERS_SHOW).shadowless(),
                ],
            ),
            sleepers: [1, 2].map(sleepers),
            sleeper: model("sleeper", timbers(&|b, bevel| sleeper(b.finish(TIMBER), bevel))),
            chair: model("chair", vec![part(&chair).within(near.clone()).shadowless()]),
            buffer_stop: model("buffer stop", vec![part(&buffer_stop)]),
            lever_stand: model("lever stand", vec![part(&lever_stand).within(2.0..f32::INFINITY)]),
            lever: model("lever", vec![part(&lever).within(2.0..f32::INFINITY)]),
        }
    }
}

fn built(shapes: &dyn Fn(&mut Builder)) -> Mesh {
    let mut b = Builder::new();
    shapes(&mut b);
    b.build()
}

/// A flat-bottomed rail, from one edge of its foot over the head to the other.
#[rustfmt::skip]
const RAIL_SECTION: [[f32; 2]; 12] = [
    [0.068, -0.15], [0.011, -0.125], [0.011, -0.05], [0.035, -0.038], [0.035, -0.009], [0.026, 0.0],
    [-0.026, 0.0], [-0.035, -0.009], [-0.035, -0.038], [-0.011, -0.05], [-0.011, -0.125], [-0.068, -0.15],
];

/// The open top of a section, carried along a panel. It faces up where the section's y falls.
fn strip(b: &mut Builder, section: &[[f32; 2]], steps: usize, shift: impl Fn(Vec3) -> Vec3) {
    let x = |step: usize| PANEL * (step as f32 / steps as f32 - 0.5);
    let row =
        |&[y, z]: &[f32; 2]| (0..=steps).map(|step| shift(Vec3::new(x(step), y, z))).collect::<Vec<_>>();
    b.sheet(&section.iter().rev().map(row).collect::<Vec<_>>());
}

fn rail(b: &mut Builder, head: Finish, section: &[[f32; 2]], steps: usize) {
    let top = section.len() / 2;
    for (finish, span) in [(RUST, 0..top), (head, top - 1..top + 1), (RUST, top..section.len())] {
        strip(b.finish(finish), &section[span], steps, |point| point);
    }
}

/// A bed of stone, stained by rust under the rails and by oil between them.
fn ballast(steps: usize, sleepers: f32) -> Mesh {
    let half = [
        [2.6, -DEPTH - 0.12],
        [2.1, -0.42],
        [1.72, -0.2],
        [1.3, -0.205],
        [RAIL_OFFSET, -0.215],
        [0.0, -0.205],
    ];
    let coarse = [half[0], half[2], half[4], half[5]];
    let half = if steps > 1 { &half[..] } else { &coarse[..] };
    let section: Vec<[f32; 2]> =
        half.iter().copied().chain(half.iter().rev().skip(1).map(|&[y, z]| [-y, z])).collect();
    // It tiles along the panel and dies away at the ends, so that panels of any detail meet.
    let lump = |point: Vec3, seed| {
        let along = point.x / PANEL + 0.5;
        noise::tiling(Vec2::new(along, point.y / 6.0 + 0.5), [3, 5], 1, seed)
            * (8.0 * along.min(1.0 - along)).min(1.0)
    };
    let heap = |p: Vec3| p + Vec3::Z * lump(p, 1) * if p.y.abs() > 1.5 { 0.13 } else { 0.045 };
    let mut mesh = built(&|b| strip(b.crease(80.0), &section, steps, heap));
    recolour(&mut mesh, |point, _, _| {
        let band = |middle: f32, width: f32| (1.0 - (point.y.abs() - middle).abs() / width).max(0.0);
        Finish::new([164, 159, 150], 0.92)
            .under(Finish::new([132, 112, 95], 0.92), band(RAIL_OFFSET, 1.1) * 0.85)
            .under(Finish::new([104, 94, 86], 0.85), band(0.0, 0.7) * (0.6 + lump(point, 2)))
            .under(Finish::new([92, 80, 70], 0.9), sleepers * band(0.0, 1.7).ceil())
            .under(Finish::new([156, 144, 120], 0.95), band(2.6, 0.6))
    });
    mesh
}

fn each_sleeper(b: &mut Builder, shapes: impl Fn(&mut Builder, i32)) {
    for index in 0..PANEL_SLEEPERS {
        b.at([PANEL * ((index as f32 + 0.5) / PANEL_SLEEPERS as f32 - 0.5), 0.0, 0.0], |b| {
            shapes(b, index as i32)
        });
    }
}

/// A sleeper across the track, a little askew and of its own tone.
fn worn_sleeper(b: &mut Builder, index: i32, seed: u32, bevel: f32) {
    let random = |which: i32| noise::unit(index, which, seed) * 2.0 - 1.0;
    let finish = TIMBER.under(Finish::new([104, 100, 94], 0.9), random(0)).shaded(1.0 + 0.17 * random(1));
    b.at([0.0, 0.035 * random(2), 0.0], |b| {
        b.turned(Axis::Z, 90.0 + 0.7 * random(3), |b| sleeper(b.finish(finish).upright_grain(true), bevel));
    });
}

fn sleeper(b: &mut Builder, bevel: f32) {
    let top = Vec3::new(SLEEPER_LENGTH / 2.0, 0.125, SLEEPER_TOP);
    let low = Vec3::new(-top.x, -top.y, SLEEPER_TOP - 0.125);
    if bevel > 0.0 { b.bevelled(low, top, bevel) } else { b.cuboid(low, top) }
}

fn chair(b: &mut Builder) {
    b.finish(RUST.shaded(0.85)).cuboid([-0.085, -0.18, SLEEPER_TOP], [0.085, 0.18, -0.148]);
    b.both_sides(|b| {
        b.extrude(
            Axis::X,
            &[[0.03, -0.148], [0.115, -0.148], [0.075, -0.095], [0.03, -0.105]],
            -0.045..0.045,
            0.0,
        );
        b.at([0.0, 0.145, -0.148], |b| b.lathe(Axis::Z, &[[0.02, 0.0], [0.016, 0.035], [0.0, 0.04]], 4));
    });
}

fn buffer_stop(b: &mut Builder) {
    b.finish(Finish::new([150, 44, 34], 0.7)).bevelled([0.0, -1.25, 0.88], [0.2, 1.25, 1.22], 0.02);
    b.finish(Finish::new([205, 200, 186], 0.7)).cuboid([-0.004, -0.5, 0.97], [0.0, 0.5, 1.13]);
    b.finish(RUST).both_sides(|b| {
        let section = outline::rectangle([-0.04, -0.07], [0.04, 0.07]);
        let y = RAIL_OFFSET;
        b.sweep(
            &section,
            &[[0.27, y, -0.2], [0.27, y, 1.1], [0.4, y, 1.25], [0.62, y, 1.2], [2.6, y, -0.15]],
        );
        b.beam([0.27, y, 0.1], [1.4, y, 0.65], 0.07, 0.11);
    });
    b.at([0.1, 0.0, 1.22], |b| {
        b.finish(Finish::new([40, 40, 40], 0.6)).bevelled([-0.09, -0.09, 0.0], [0.09, 0.09, 0.26], 0.02);
        b.at([-0.1, 0.0, 0.13], |b| {
            b.finish(Finish::new([200, 24, 16], 0.2).glowing(70)).cylinder(Axis::X, 0.06, 0.0..0.02, 10);
        });
    });
}

fn lever_stand(b: &mut Builder) {
    b.finish(TIMBER.shaded(0.8))
        .both_ends(|b| b.bevelled([0.2, -0.45, -0.3], [0.45, 1.3, SLEEPER_TOP], 0.015));
    b.finish(Finish::new([128, 124, 116], 0.9)).bevelled([-0.55, -0.4, -0.8], [0.55, 0.1, -0.3], 0.03);
    b.finish(RUST.shaded(0.7)).bevelled([-0.4, -0.22, SLEEPER_TOP], [0.4, 0.22, -0.12], 0.01);
    b.both_ends(|b| {
        b.extrude(Axis::X, &[[-0.2, -0.12], [0.2, -0.12], [0.05, 0.08], [-0.05, 0.08]], 0.04..0.07, 0.005)
    });
    b.rod([0.0, 0.0, -0.13], [0.0, 2.4, -0.13], 0.022, 6);
}

fn lever(b: &mut Builder) {
    b.finish(Finish::new([214, 210, 198], 0.55)).beam([0.0, 0.0, -0.1], [0.0, 0.0, 1.0], 0.055, 0.03);
    b.at([0.0, 0.0, 0.55], |b| b.extrude(Axis::X, &outline::circle(0.17, 14), -0.05..0.05, 0.015));
    b.finish(POLISHED).rod([0.0, 0.0, 1.0], [0.0, 0.0, 1.2], 0.018, 6);
}

/// Old timber, split along its grain.
fn creosote() -> Material {
    let grain = |uv: Vec2| {
        let splits = noise::smoothstep(0.3, 0.5, noise::tiling(uv, [2, 22], 2, 8));
        (0.72 + 0.3 * noise::tiling(uv, [3, 40], 3, 9) + 0.2 * noise::tiling(uv, [3, 3], 2, 10))
            * (1.0 - 0.65 * splits)
    };
    let colour = Texture::generate(256, Encoding::Colour, |uv| Vec3::splat(grain(uv)).extend(1.0).into());
    Standard { colour_map: Some(Arc::new(colour)), ..Standard::default() }.build("sleeper")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rails_face_outward_at_standard_gauge() {
        let mesh = built(&|b| rail(b, POLISHED, &RAIL_SECTION, 1));
        let head: Vec<_> = mesh.vertices.iter().filter(|vertex| vertex.position.z > -0.03).collect();
        let half_head = head.iter().map(|vertex| vertex.position.y).fold(0.0, f32::max);
        assert!((2.0 * (RAIL_OFFSET - half_head) - 1.435).abs() < 1e-4);
        assert!(head.iter().filter(|vertex| vertex.metallic > 0).all(|vertex| vertex.normal.z > 0.9));
    }
}
