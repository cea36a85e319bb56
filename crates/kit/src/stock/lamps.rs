//! Where a vehicle shows its lamps.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use tidewater_scene::{Model, Part};

use super::{
    Size, materials,
    palette::{IRON, RED, WHITE},
};
use crate::modelling::{Axis, Builder, Finish};

/// A red lens that is not lit.
pub(super) const RED_LENS: Finish = Finish { colour: [84, 20, 16], roughness: 0.1, ..RED };
/// A clear one.
pub(super) const CLEAR_LENS: Finish = Finish::new([176, 176, 168], 0.1);

/// The lamps at one end of a vehicle, in its frame.
#[derive(Clone, Debug, Default)]
pub struct EndLamps {
    /// The lenses that are lit when it leads a train.
    pub head: Vec<Vec3>,
    /// Those that are lit when it is last.
    pub tail: Vec<Vec3>,
    /// Whether it has no lamps of its own, so that a [`hand_lamp`] is hung for each that is lit.
    pub is_hung: bool,
    /// The lamp in the cab from which it is driven this way.
    pub cab: Option<Vec3>,
}

impl EndLamps {
    /// The front and the rear of a vehicle that has only a bracket over a buffer at each.
    pub(super) fn brackets(size: Size) -> [Self; 2] {
        Self { tail: vec![Vec3::new(size.headstock() + 0.24, 0.52, 1.36)], is_hung: true, ..Self::default() }
            .at_both_ends()
    }

    /// The front of a steam engine, whose lamps stand on irons over a buffer beam at `x`, whose top is at `z`.
    pub(super) fn on_irons(x: f32, z: f32) -> Self {
        let iron = |y: f32| Vec3::new(x + 0.11, y, z + 0.22);
        Self { head: vec![iron(0.87), iron(-0.87)], tail: vec![iron(0.0)], is_hung: true, cab: None }
    }

    /// These at the front, and the same turned round at the rear.
    pub(super) fn at_both_ends(self) -> [Self; 2] {
        let turned = |at: &Vec3| *at * Vec3::new(-1.0, -1.0, 1.0);
        let [head, tail] = [&self.head, &self.tail].map(|lenses| lenses.iter().map(turned).collect());
        let rear = Self { head, tail, is_hung: self.is_hung, cab: self.cab.as_ref().map(turned) };
        [self, rear]
    }
}

/// A white oil lamp on its bracket, with its lens at the origin and facing +x.
pub fn hand_lamp() -> Arc<Model> {
    static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
        let mut b = Builder::new();
        b.finish(WHITE).bevelled([-0.19, -0.08, -0.12], [-0.03, 0.08, 0.12], 0.012);
        b.cylinder(Axis::X, 0.072, -0.04..-0.006, 10);
        b.at([-0.11, 0.0, 0.0], |b| {
            b.cylinder(Axis::Z, 0.045, 0.12..0.19, 8);
            let handle = [[0.0, -0.08, 0.1], [0.0, -0.07, 0.26], [0.0, 0.07, 0.26], [0.0, 0.08, 0.1]];
            b.finish(IRON).tube(&handle, 0.007, 4);
        });
        b.finish(IRON).cuboid([-0.245, -0.02, -0.3], [-0.19, 0.02, 0.04]);
        let part = Part::new(b.build(), &materials::PAINT).within(3.0..f32::INFINITY);
        Arc::new(Model { name: "tail lamp".to_owned(), parts: vec![part] })
    });
    MODEL.clone()
}
