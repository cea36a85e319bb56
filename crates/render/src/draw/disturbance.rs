//! Where the scene has just changed, so that shadow maps can keep the rest.

use glam::{Affine3A, DVec3, Mat3, Mat3A, Quat, Vec3};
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
    pub(super) fn of_movers<'a>(
        before: &'a [Instance],
        now: &'a [Instance],
        models: &[GpuModel],
    ) -> impl Iterator<Item = Self> {
        let shape = |mover: &Instance| Instance { tint: Vec3::ONE, ..*mover };
        let place = |mover: &Instance| {
            let model = &models[mover.model.index()];
            let (centre, half_size, bulge) = model.extent(mover);
            model.vanishes_under[1].is_finite().then(|| Place {
                model: mover.model.index(),
                scale: mover.scale,
                middle: mover.position + (mover.rotation * centre).as_dvec3(),
                rotation: mover.rotation,
                half_size: half_size + bulge,
            })
        };
        (0..before.len().max(now.len()))
            .map(move |index| [before.get(index), now.get(index)])
            .filter(move |[before, now]| before.map(shape) != now.map(shape))
            .flat_map(move |both| {
                let [left, entered] = both.map(|mover| mover.and_then(place));
                let joined = left.zip(entered).and_then(|(left, entered)| entered.with(left));
                if joined.is_some() { [joined, None] } else { [left, entered] }
            })
            .flatten()
            .map(|Place { model, scale, middle, rotation, half_size }| Self {
                model,
                is_mover: true,
                largest_scale: scale,
                middle,
                half_axes: Mat3::from_quat(rotation) * Mat3::from_diagonal(half_size),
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

/// A box round a mover.
#[derive(Clone, Copy)]
struct Place {
    model: usize,
    scale: f32,
    middle: DVec3,
    rotation: Quat,
    half_size: Vec3,
}

impl Place {
    /// The most metres by which a box grows on any side to hold another.
    const MOST_GROWTH: f32 = 0.5;

    /// One box for it and another, if they nearly coincide, as a mover's mostly do from frame to frame.
    fn with(self, other: Self) -> Option<Self> {
        let own_from_layout = self.rotation.inverse();
        let theirs = Mat3A::from_quat(own_from_layout * other.rotation).abs() * other.half_size;
        let apart = (own_from_layout * (other.middle - self.middle).as_vec3()).abs();
        let half_size = self.half_size.max(theirs) + apart / 2.0;
        let is_near = (half_size - self.half_size).max_element() <= Self::MOST_GROWTH;
        (is_near && (self.model, self.scale) == (other.model, other.scale)).then(|| Self {
            middle: self.middle.midpoint(other.middle),
            half_size,
            ..self
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_box_holds_a_wagon_before_and_after_a_step_and_not_after_a_jump() {
        let at = |east: f64, turn: f32| Place {
            model: 0,
            scale: 1.0,
            middle: DVec3::new(1e4 + east, 0.0, 2.0),
            rotation: Quat::from_rotation_z(turn),
            half_size: Vec3::new(5.0, 1.4, 2.0),
        };
        let both = at(0.6, 0.32).with(at(0.0, 0.3)).unwrap();
        for own in [at(0.6, 0.32), at(0.0, 0.3)] {
            for signs in
                (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit > 0 { 1.0 } else { -1.0 })))
            {
                let corner = (own.middle - both.middle).as_vec3() + own.rotation * (own.half_size * signs);
                assert!((both.rotation.inverse() * corner).abs().cmple(both.half_size + 1e-4).all());
            }
        }
        assert!(at(3.0, 0.3).with(at(0.0, 0.3)).is_none());
    }
}
