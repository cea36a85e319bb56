//! A level stretch of fresh water, and the hollow that holds it.

use glam::DVec2;
use tidewater_land::Area;

use crate::{landform::step, plan::smooth};

/// Rise for each metre across its bed and banks.
const SLOPE: f64 = 0.33;

pub struct Reach {
    pub level: f64,
    pub depth: f64,
    /// The height of its banks over the water.
    pub freeboard: f64,
    /// Corners that are rounded off to give its shore, anticlockwise. It runs on under any wall that holds it.
    pub corners: &'static [[f64; 2]],
}

impl Reach {
    /// A line `out` metres outside its shore.
    pub fn shore(&self, out: f64) -> Vec<DVec2> {
        let line = smooth(self.corners);
        let moved = |index: usize| {
            let [before, after] = [line.len() - 1, 1].map(|step| line[(index + step) % line.len()]);
            line[index] - (after - before).normalize().perp() * out
        };
        (0..line.len()).map(moved).collect()
    }

    /// Metres outside its shore.
    pub fn distance(&self, at: DVec2) -> f64 {
        Area::Outline(smooth(self.corners)).distance(at)
    }

    /// The ground, cut or filled to hold it.
    pub fn hollow(&self, at: DVec2, height: f64) -> f64 {
        let out = self.distance(at);
        let made = self.level + (out * SLOPE).clamp(-self.depth, self.freeboard);
        made + (height - made) * step(4.0, 22.0, out)
    }
}
