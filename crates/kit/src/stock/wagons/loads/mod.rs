//! What an open wagon carries.

mod coal;
mod crates;
mod logs;
mod sheet;

use glam::Vec3;
use tidewater_scene::Part;

use super::open::{HALF_WIDTH, TOP};
use crate::{
    modelling::{Builder, Finish},
    stock::{layers::Layers, materials, underframe::FLOOR},
};

const HEMP: Finish = Finish::new([132, 116, 90], 0.95);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Coal,
    Empty,
    Timber,
    Crates,
    Sheeted,
}

impl Load {
    /// The load of a wagon whose ends are `end` metres from its middle. It is cleaner than the wagon.
    pub fn parts(self, end: f32) -> Vec<Part> {
        let mut layers = Layers::default();
        let material = match self {
            Self::Empty => {
                coal::sweepings(&mut layers, end);
                &materials::COAL
            }
            Self::Coal => {
                coal::heaps(&mut layers, end);
                &materials::COAL
            }
            Self::Timber => {
                logs::build(&mut layers, end);
                &materials::IRONWORK
            }
            Self::Crates => {
                crates::build(&mut layers, end);
                &materials::PLANKS
            }
            Self::Sheeted => {
                sheet::build(&mut layers, end);
                &materials::IRONWORK
            }
        };
        layers.neighbours.both_ways(|b| {
            for [from, to] in
                [[[-end, -HALF_WIDTH], [end, -HALF_WIDTH]], [[end, -HALF_WIDTH], [end, HALF_WIDTH]]]
            {
                let corners = [(from, FLOOR), (to, FLOOR), (to, TOP), (from, TOP)];
                b.polygon(&corners.map(|([x, y], z)| [x, y, z]));
            }
        });
        layers.model("load", material, 0.35, |_, _, finish| finish).parts.clone()
    }
}

/// A rope across the wagon at `x`, over these points of (y, z) from right to left, tied to the frame each side.
fn rope(b: &mut Builder, x: f32, over: &[[f32; 2]]) {
    let down = |side: f32| {
        [[1.0, 1.02], [HALF_WIDTH + 0.06, FLOOR - 0.05], [HALF_WIDTH + 0.075, TOP + 0.04]]
            .map(|[y, z]| [side * y, z])
    };
    let path = down(-1.0).into_iter().chain(over.iter().copied()).chain(down(1.0).into_iter().rev());
    b.finish(HEMP).tube(&path.map(|[y, z]| Vec3::new(x, y, z)).collect::<Vec<_>>(), 0.012, 4);
}
