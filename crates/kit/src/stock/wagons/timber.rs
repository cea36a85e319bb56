//! Planked walls and canvas roofs, for both kinds of van.

use std::ops::Range;

use glam::{Vec2, Vec3};
use tidewater_land::noise::{smoothstep, unit};

use crate::{
    modelling::{Axis, Builder, Finish},
    stock::{
        materials::PLANK,
        palette::{SOOT, blotches},
        spaced,
    },
};

/// Red oxide, faded. It is brown enough for a tint to turn it grey.
pub const BAUXITE: Finish = Finish::new([126, 86, 67], 0.78).tinted();
const CANVAS: Finish = Finish::new([104, 104, 103], 0.85);

/// A wall from one point of the plan to another, facing right, of the planks with these numbers counted up
/// from the rail. Each plank has faded in its own way.
pub fn wall(b: &mut Builder, from: [f32; 2], to: [f32; 2], planks: Range<i32>, seed: u32) {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    for plank in planks {
        let (low, high) = (plank as f32 * PLANK, (plank + 1) as f32 * PLANK);
        let age = unit(plank, 0, seed);
        b.finish(BAUXITE.shaded(if age < 0.08 { 0.76 } else { 0.88 + 0.2 * age }));
        let corners = [from.extend(low), to.extend(low), to.extend(high), from.extend(high)];
        b.quad(corners, [1 + (from.distance(to) / 0.55) as usize, 1]);
    }
}

/// A roof of one arc.
#[derive(Clone, Copy)]
pub struct Roof {
    pub half_length: f32,
    pub half_width: f32,
    pub eaves: f32,
    pub rise: f32,
}

impl Roof {
    const THICKNESS: f32 = 0.045;

    pub fn height(self, y: f32) -> f32 {
        self.eaves + self.rise * (1.0 - (y / self.half_width).powi(2))
    }

    /// The canvas, which overhangs the walls.
    pub fn cover(self, b: &mut Builder) {
        let (length, width) = (self.half_length + 0.07, self.half_width + 0.06);
        let section = |x: f32| {
            let top = spaced(-width, width, 9).map(|y| Vec3::new(x, y, self.height(y) + Self::THICKNESS));
            top.chain(spaced(width, -width, 5).map(|y| Vec3::new(x, y, self.height(y)))).collect()
        };
        b.finish(CANVAS)
            .draped(true)
            .loft(&spaced(-length, length, 10).map(section).collect::<Vec<Vec<_>>>());
    }

    /// Seams across the canvas, and a curved strip that turns rain away from each door.
    pub fn battens(self, b: &mut Builder) {
        let on_top = |x: f32, y: f32| Vec3::new(x, y, self.height(y) + Self::THICKNESS);
        let width = self.half_width + 0.05;
        b.finish(CANVAS.shaded(0.85));
        for x in spaced(-self.half_length, self.half_length, 2 + self.half_length as usize) {
            let row = |y: f32| [-0.03, 0.03].map(|along| on_top(x + along, y) + Vec3::Z * 0.008);
            b.sheet(&spaced(-width, width, 9).map(row).collect::<Vec<_>>());
        }
        b.both_sides(|b| {
            let strip = spaced(-1.0, 1.0, 7).map(|t| on_top(1.3 * t, self.half_width - 0.3 + 0.25 * t * t));
            b.tube(&strip.collect::<Vec<_>>(), 0.022, 4);
        });
    }

    /// The boards that fill the arc above a wall across the van at `x`.
    pub fn gable(self, b: &mut Builder, x: f32) {
        let arc: Vec<_> = spaced(-self.half_width, self.half_width, 9).map(|y| [y, self.height(y)]).collect();
        b.finish(BAUXITE).extrude(Axis::X, &arc, x - 0.05..x, 0.0);
    }

    /// Blackens the roof, as years behind engines do, and the walls where rain runs off it.
    pub fn sooted(self, at: Vec3, finish: Finish) -> Finish {
        if at.z > self.height(at.y) + 0.02 {
            return finish.under(SOOT, 0.1 + 0.6 * blotches(at, [1.3, 2.0, 1.0], 7));
        }
        let runs = blotches(at, [0.7, 0.7, 4.0], 8);
        finish.under(SOOT, smoothstep(self.eaves - 0.3 - 1.8 * runs, self.eaves, at.z) * (0.12 + 0.35 * runs))
    }
}
