//! The stone that structures share, and how weather marks it.

use std::sync::{Arc, LazyLock};

use glam::{DVec2, Vec2, Vec3};
use tidewater_land::noise::{self, smoothstep};
use tidewater_material::Material;
use tidewater_scene::{Mesh, Part};

use crate::{
    modelling::{Axis, Builder, Finish, recolour},
    scenery::surfaces::Surface,
};

pub(super) const WALLING: Finish = Finish::new([150, 138, 120], 0.92).tinted();
pub(super) const DRESSED: Finish = Finish::new([196, 186, 166], 0.9).tinted();
pub(super) const SOOT: Finish = Finish::new([46, 43, 41], 0.95);
pub(super) const MOSS: Finish = Finish::new([84, 92, 62], 0.95);
const DAMP: Finish = Finish::new([78, 74, 66], 0.85);
const LIME: Finish = Finish::new([200, 196, 184], 0.9);

/// Under this many pixels per metre, single stones are left out.
pub(super) const STONES_SHOW: f32 = 2.0;

/// Squared stone in courses.
pub(super) fn coursed(mesh: Mesh) -> Part {
    static MATERIAL: LazyLock<Arc<Material>> = LazyLock::new(|| on_walls(Surface::Ashlar, 40.0));
    Part::new(mesh, &MATERIAL)
}

/// Stone with no joints of its own, for blocks that are modelled one by one.
pub(super) fn dressed(mesh: Mesh) -> Part {
    static MATERIAL: LazyLock<Arc<Material>> = LazyLock::new(|| on_walls(Surface::Rock, 160.0));
    Part::new(mesh, &MATERIAL)
}

/// A building's surface, mapped for stretching, with this many repeats in 256 m.
fn on_walls(surface: Surface, repeats: f32) -> Arc<Material> {
    let mut material = Material::clone(&surface.material());
    for pass in material.techniques.iter_mut().flat_map(|technique| &mut technique.passes) {
        (pass.features.wall_mapped, pass.values.texture_scale) = (true, repeats / 256.0);
    }
    Arc::new(material)
}

/// Runs dark water and pale lime down a wall from the height `top`, dying out over `reach` metres.
pub(super) fn streak(mesh: &mut Mesh, top: f32, reach: f32) {
    recolour(mesh, |point, _, finish| {
        let across = f64::from(point.x * 1.3 + point.y * 1.7);
        let run = noise::fractal(DVec2::new(across, f64::from(point.z) * 0.1), 2, 61);
        let wet = smoothstep(reach, 0.0, top - point.z);
        finish.under(DAMP, wet * (0.3 + 0.9 * run.max(0.0)) + 0.2 * run).under(LIME, (-run - 0.25) * 0.7)
    });
}

/// A ring of `count` arch stones, `depth` metres deep and `span` along `axis`. `edge` gives the soffit and its
/// outward normal, from 0 at one end to 1 at the other. The middle stone is a larger key.
pub(super) fn voussoirs(
    b: &mut Builder,
    (axis, span): (Axis, [f32; 2]),
    count: usize,
    depth: f32,
    edge: impl Fn(f32) -> (Vec2, Vec2),
) {
    for stone in 0..count {
        let chance = |which| noise::unit(stone as i32, which, 62);
        let is_key = stone == count / 2;
        let depth = depth * if is_key { 1.4 } else { [1.0, 1.18][stone % 2] };
        let [(a, out_a), (c, out_c)] = [0.035, 0.965].map(|side| edge((stone as f32 + side) / count as f32));
        let face = [a - out_a * 0.02, c - out_c * 0.02, c + out_c * depth, a + out_a * depth];
        let proud = (span[1] - span[0]).signum() * if is_key { 0.08 } else { 0.025 * chance(1) };
        b.finish(DRESSED.shaded(0.82 + 0.26 * chance(0))).extrude(axis, &face, span[0]..span[1] + proud, 0.0);
    }
}

/// The four faces of a shaft through rectangles, each a half length, a half width and a height, going up.
pub(super) fn shaft(b: &mut Builder, levels: &[Vec3], cells: [usize; 2]) {
    for pair in levels.windows(2) {
        let (low, high) = (pair[0], pair[1]);
        let corner = |level: Vec3, x: f32, y: f32| level * Vec3::new(x, y, 1.0);
        b.crease(5.0).both_ways(|b| {
            let face = |[x0, y0, x1, y1]: [f32; 4]| {
                [corner(low, x0, y0), corner(low, x1, y1), corner(high, x1, y1), corner(high, x0, y0)]
            };
            b.quad(face([-1.0, -1.0, 1.0, -1.0]), cells);
            b.quad(face([1.0, -1.0, 1.0, 1.0]), cells);
        });
    }
}
