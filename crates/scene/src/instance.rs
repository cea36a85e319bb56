//! Placed copies of models.

use glam::{DVec3, Quat, Vec3};

use crate::Zone;

/// Names a model within its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelId(pub(crate) u32);

impl ModelId {
    /// The model's place in [`Scene::models`](crate::Scene::models).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One copy of a model. Its vertices are stretched, scaled, sheared, bent, turned and moved, in that order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// What it is a copy of.
    pub model: ModelId,
    /// East, north and up, in metres.
    pub position: DVec3,
    /// From the model's frame to the layout's.
    pub rotation: Quat,
    /// In every direction.
    pub scale: f32,
    /// Along the model's x only.
    pub stretch: f32,
    /// Along its y only.
    pub widen: f32,
    /// Along its z only.
    pub heighten: f32,
    /// Rise for each metre along x. Unlike a turn, it leaves uprights upright, as a bridge on a grade needs.
    pub shear: f32,
    /// Curves the model's x axis to the left, by one over the radius in metres. This lets one straight panel
    /// serve for all track, so that track is a few draws however long it is. Good for turns up to about 30°.
    pub bend: f32,
    /// Multiplies the linear colour of vertices that are marked as tinted. From 0 to 4.
    pub tint: Vec3,
    /// Thins its blended parts, from 0 to 1.
    pub opacity: f32,
    /// Whether it is no part of the world itself, and so is left out of water that does not mirror entities.
    /// Movers are left out whatever this says.
    pub is_prop: bool,
    /// The views that draw it.
    pub zone: Zone,
}

impl Instance {
    /// A copy at its own size and colour.
    pub fn new(model: ModelId, position: DVec3, rotation: Quat) -> Self {
        Self {
            model,
            position,
            rotation,
            scale: 1.0,
            stretch: 1.0,
            widen: 1.0,
            heighten: 1.0,
            shear: 0.0,
            bend: 0.0,
            tint: Vec3::ONE,
            opacity: 1.0,
            is_prop: false,
            zone: Zone::Anywhere,
        }
    }
}
