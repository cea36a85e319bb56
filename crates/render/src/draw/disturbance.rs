//! Where the scene has just changed, so that shadow maps can keep the rest.

use glam::{Affine3A, DVec3, Mat3, Vec3};
use tidewater_scene::Instance;

use super::{Lens, models::GpuModel};
use crate::frame::View;

/// A box in which copies of one model have come, gone or moved.
pub(super) struct Disturbance {
    pub model: usize,
    /// Whether all that stands is as it was.
    pub is_mover: bool,
    pub largest_scale: f32,
    pub middle: DVec3,
    /// From the middle to three of its faces.
    pub half_axes: Mat3,
}

impl Disturbance {
    /// The places that movers have left and entered. One that only changes colour, or casts no shadow, disturbs nothing.
    pub(super) fn of_movers(
        before: &[Instance],
        now: &[Instance],
        models: &[GpuModel],
    ) -> impl Iterator<Item = Self> {
        let shape = |mover: &Instance| Instance { tint: Vec3::ONE, ..*mover };
        (0..before.len().max(now.len()))
            .map(move |index| [before, now].map(|movers| movers.get(index).map(shape)))
            .filter(|[before, now]| before != now)
            .flatten()
            .flatten()
            .filter(|mover| models[mover.model.index()].vanishes_under[1].is_finite())
            .map(|mover| {
                let (centre, half_size, bulge) = models[mover.model.index()].extent(&mover);
                Self {
                    model: mover.model.index(),
                    is_mover: true,
                    largest_scale: mover.scale,
                    middle: mover.position + (mover.rotation * centre).as_dvec3(),
                    half_axes: Mat3::from_quat(mover.rotation) * Mat3::from_diagonal(half_size + bulge),
                }
            })
    }

    /// With room for what a vertex stage is likely to do: twice the size, and two metres more.
    pub(super) fn swollen(self) -> Self {
        Self { half_axes: self.half_axes * 2.0 + Mat3::from_diagonal(Vec3::splat(2.0)), ..self }
    }

    /// Whether it is large enough to be drawn through a lens.
    pub(super) fn shows(&self, lens: Lens, models: &[GpuModel]) -> bool {
        let distance = self.middle.distance(lens.eye) as f32 - (self.half_axes * Vec3::ONE).length();
        lens.focal_length * self.largest_scale >= models[self.model].vanishes_under[0] * distance
    }

    /// Its box, from the camera, if it is large enough to cast in a shadow view.
    #[inline]
    pub(super) fn seen(&self, view: &View, lens: Lens, models: &[GpuModel]) -> Option<Affine3A> {
        let shape = Affine3A::from_mat3_translation(self.half_axes, (self.middle - lens.eye).as_vec3());
        let radius = (self.half_axes * Vec3::ONE).length();
        let detail = lens.reprieve * lens.detail(view, view.remoteness(shape.translation.into(), radius));
        (detail * self.largest_scale >= models[self.model].vanishes_under[1]).then_some(shape)
    }
}
