//! A tarpaulin over goods of no particular shape, tied down all round.

use glam::{Vec2, Vec3};
use tidewater_land::noise::smoothstep;

use super::{FLOOR, HALF_WIDTH, HEMP, TOP};
use crate::{
    modelling::{Builder, Finish, recolour},
    stock::{
        decal::Skin,
        layers::Layers,
        palette::{WHITE, blotches},
        spaced,
    },
};

const CANVAS: Finish = Finish::new([46, 52, 50], 0.55);
const BLEACHED: Finish = Finish::new([84, 90, 84], 0.85);
/// How far the sheet stands out from the walls, to clear their ribs, and how far it hangs down them.
const CLEARANCE: f32 = 0.1;
const DROP: f32 = 0.62;
const TIES: usize = 7;

pub fn build(layers: &mut Layers, end: f32) {
    let edge = Vec2::new(end, HALF_WIDTH) + CLEARANCE;
    let cloth = |flat: Vec2| draped(flat, edge);
    let samples = |edge: f32, count: usize| -> Vec<f32> {
        let hanging = [0.06, 0.24, 0.44, DROP].map(|down| edge + down);
        hanging.iter().rev().map(|at| -at).chain(spaced(-edge, edge, count)).chain(hanging).collect()
    };
    let (along, across) = (samples(edge.x, 8 * (TIES - 1) + 1), samples(edge.y, 13));
    let row = |y: f32| along.iter().map(|&x| cloth(Vec2::new(x, y))).collect();
    let mut b = Builder::new();
    b.finish(CANVAS)
        .crease(75.0)
        .draped(true)
        .sheet(&across.iter().copied().map(row).collect::<Vec<Vec<_>>>());
    let mut sheet = b.build();
    recolour(&mut sheet, |at, normal, finish| {
        finish.under(BLEACHED, blotches(at, [0.9, 0.7, 0.4], 51) * (0.2 + 0.5 * normal.z.max(0.0)))
    });
    layers.shell.append(&sheet);

    let b = &mut layers.fittings;
    for &x in along.iter().skip(12).step_by(8).take(TIES - 2) {
        let lashing =
            across.iter().map(|&y| cloth(Vec2::new(x, y)) + Vec3::new(0.0, 0.008 * y.signum(), 0.01));
        b.finish(HEMP).tube(&lashing.collect::<Vec<_>>(), 0.011, 4);
    }
    for side in [-1.0, 1.0] {
        for x in spaced(-edge.x, edge.x, TIES) {
            let eyelet = cloth(Vec2::new(x, side * (edge.y + DROP - 0.03)));
            let cleat = Vec3::new(0.94 * x, side * (HALF_WIDTH + 0.06), FLOOR - 0.03);
            b.finish(HEMP).tube(&[eyelet, cleat, cleat + Vec3::new(0.03, -0.2 * side, -0.12)], 0.012, 4);
        }
        let flank = |point: Vec2, lift: f32| {
            cloth(Vec2::new(-side * point.x, side * (edge.y - point.y))) + Vec3::Y * side * lift
        };
        Skin(&flank).write(b.finish(WHITE.shaded(0.85)), "TR 3172", [0.76, -0.25], 0.2, 0.014);
    }
}

/// Where a point of the flat sheet comes to rest. It falls over the wagon's top beyond `edge` of the middle.
fn draped(flat: Vec2, edge: Vec2) -> Vec3 {
    let on_top = flat.clamp(-edge, edge);
    let (over, share) = (flat - on_top, on_top / edge);
    let noise = |size: [f32; 3], seed: u32| blotches(Vec3::new(flat.x, 0.0, flat.y), size, seed) - 0.5;
    // The cloth is stretched over three humps, and creases run from each down to the ties.
    let hump =
        |(at, height): (f32, f32)| height - 0.3 * ((share.x - at).abs() * edge.x - 0.55).clamp(0.0, 0.9);
    let ridge = [(-0.58, 0.78), (0.03, 0.66), (0.6, 0.84)].map(hump).into_iter().fold(0.0, f32::max);
    let tent = ((1.0 - share.y.abs()) * 1.7).min(1.0) * ((1.0 - share.x.abs()) * 5.0).min(1.0);
    let creases = 0.08 * noise([0.3, 1.0, 3.0], 52) * smoothstep(0.0, 0.3, tent);
    let slack = (share.x * (TIES - 1) as f32 * std::f32::consts::FRAC_PI_2).cos().abs();
    let fall = over.length().min(1.25 * DROP);
    let hem = fall * (0.86 + 0.14 * slack.powi(3));
    let billow =
        over.normalize_or_zero() * smoothstep(0.0, 0.3, fall) * (0.03 + 0.055 * noise([0.28, 0.28, 1.2], 53));
    (on_top + billow).extend(TOP + 0.06 + ridge * tent + creases - hem)
}
