//! The road of a level crossing, which runs along y, and its fences.

use glam::{Vec3, vec2};
use tidewater_land::noise::{smoothstep, tiling, unit};
use tidewater_scene::Part;

use super::{IRON, PANEL, RAIL_OFFSET, RED, TrackModels, WHITE};
use crate::{
    modelling::{Axis, Builder, Finish, built, outline, recolour},
    scenery::surfaces::Surface,
};

/// From the centre line to where the timbers end and the tarmac begins, in metres.
pub const ROAD_DECK_EDGE: f32 = 1.5;
/// The length of the road's slope down to the ground.
pub const ROAD_RAMP: f32 = 4.8;
/// The length of a panel of paling.
pub const PALING_LENGTH: f32 = 4.0;

const SURFACE: f32 = -0.015;

/// Baulks between and beside the rails, with a gap for the flanges.
pub(super) fn deck(models: &TrackModels) -> Vec<Part> {
    let (inner, outer) = (RAIL_OFFSET - 0.09, RAIL_OFFSET + 0.045);
    let timbers = built(|b| {
        let mut index = 0;
        for (from, to, count) in
            [(-ROAD_DECK_EDGE, -outer, 3), (-inner, inner, 5), (outer, ROAD_DECK_EDGE, 3)]
        {
            for baulk in 0..count {
                let y = |part: f32| from + (to - from) * (baulk as f32 + part) / count as f32;
                let joint = if baulk % 2 == 0 { 0.6 } else { -0.7 };
                for [start, end] in [[-PANEL / 2.0, joint], [joint, PANEL / 2.0]] {
                    index += 1;
                    b.finish(Finish::new([122, 112, 100], 0.85).shaded(0.78 + 0.32 * unit(index, 0, 41)));
                    let top = SURFACE - 0.008 * unit(index, 1, 41);
                    b.bevelled([start, y(0.01), -0.25], [end, y(0.99), top], 0.012);
                }
            }
        }
    });
    let slab = models.ironwork(|b| {
        let corner = Vec3::new(PANEL / 2.0, ROAD_DECK_EDGE, -0.03);
        b.finish(Finish::new([96, 88, 80], 0.9)).cuboid((-corner).with_z(-0.25), corner);
    });
    vec![Part::new(timbers, &models.wood).within(5.0..f32::INFINITY), slab.within(0.0..5.0).shadowless()]
}

/// Tarmac on a bank of stone.
pub(super) fn roadway(models: &TrackModels) -> Vec<Part> {
    let (half, length) = (PANEL / 2.0, ROAD_RAMP);
    let corners = [[-half, 0.0], [half, 0.0], [half, length], [-half, length]].map(|[x, y]| [x, y, SURFACE]);
    let mut tarmac = built(|b| b.quad(corners, [8, 3]));
    recolour(&mut tarmac, |at, _, _| {
        let wheels = smoothstep(0.0, 1.0, (at.x * std::f32::consts::TAU / 1.5).cos());
        let patches = tiling(vec2(at.x / PANEL, at.y / length), [3, 2], 1, 42);
        Finish::new([122, 120, 116], 0.97).shaded(1.0 - 0.1 * wheels + 0.12 * patches)
    });
    let bank = [
        [half + 0.1, SURFACE - 0.02],
        [half + 2.2, -1.6],
        [-half - 2.2, -1.6],
        [-half - 0.1, SURFACE - 0.02],
    ];
    // Its ends spread below the top, so that no gap opens where a ramp is tipped.
    let section = |y: f32, back: f32| bank.map(|[x, z]| Vec3::new(x, if z < -1.0 { y + back } else { y }, z));
    let bank = built(|b| {
        b.finish(Finish::new([150, 141, 124], 0.95)).loft(&[section(0.0, -0.3), section(length, 0.3)])
    });
    vec![Part::new(tarmac, &models.chippings).shadowless(), Part::new(bank, &models.stones).shadowless()]
}

/// Whitewashed timber, splashed from the road, that is drawn from so many pixels to the metre.
pub(super) fn painted(shapes: fn(&mut Builder), from: f32) -> Part {
    let mut mesh = built(shapes);
    let mud = Finish::new([112, 106, 84], 0.9);
    recolour(&mut mesh, |at, _, finish| finish.shaded(0.95).under(mud, 0.4 * smoothstep(0.9, 0.0, at.z)));
    Part::new(mesh, &Surface::Plain.material()).within(from..f32::INFINITY)
}

/// A red triangle over a plate that shows a gate, on a banded post.
pub(super) fn sign(b: &mut Builder) {
    b.finish(IRON).cylinder(Axis::Z, 0.04, -1.5..0.0, 6);
    for band in 0..8 {
        let z = band as f32 * 0.3;
        b.finish(if band % 2 == 0 { IRON } else { WHITE }).cylinder(Axis::Z, 0.04, z..z + 0.3, 6);
    }
    let corners = [[-0.24, 0.0, 2.42], [0.24, 0.0, 2.42], [0.0, 0.0, 2.84]];
    for side in 0..3 {
        b.finish(RED.shaded(1.15)).beam(corners[side], corners[(side + 1) % 3], 0.025, 0.07);
    }
    b.finish(IRON).extrude(Axis::Y, &outline::rectangle([-0.22, 1.66], [0.22, 2.3]), 0.04..0.055, 0.0);
    b.finish(WHITE).cuboid([-0.2, 0.05, 1.68], [0.2, 0.06, 2.28]);
    b.finish(IRON).both_ends(|b| b.cuboid([0.13, 0.06, 1.95], [0.155, 0.064, 2.22]));
    b.beam([-0.14, 0.062, 1.99], [0.14, 0.062, 2.17], 0.004, 0.018);
    for (z, half) in [(1.98, 0.008), (2.04, 0.008), (2.1, 0.008), (2.17, 0.008), (1.85, 0.02), (1.77, 0.02)] {
        b.cuboid([-0.14, 0.06, z - half], [0.14, 0.064, z + half]);
    }
}

pub(super) fn paling(b: &mut Builder) {
    let end = PALING_LENGTH / 2.0;
    for x in [0.06 - end, 0.0, end - 0.06] {
        b.finish(WHITE.shaded(0.9)).cuboid([x - 0.05, -0.05, -1.5], [x + 0.05, 0.05, 1.25]);
    }
    for z in [0.3, 0.95] {
        b.beam([-end, 0.0, z], [end, 0.0, z], 0.04, 0.08);
    }
    for pale in 0..22 {
        let (x, top) = (PALING_LENGTH * (pale as f32 + 0.5) / 22.0 - end, 1.12 + 0.03 * unit(pale, 1, 43));
        let shape = [[x - 0.04, 0.0], [x + 0.04, 0.0], [x + 0.04, top], [x, top + 0.07], [x - 0.04, top]];
        b.finish(WHITE.shaded(0.88 + 0.14 * unit(pale, 0, 43))).extrude(Axis::Y, &shape, 0.02..0.04, 0.0);
    }
}
