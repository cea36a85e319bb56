//! A grid of samples over a face.

use std::ops::{Add, Mul};

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3};

use crate::faces::Face;

/// The most samples along a side.
const LONGEST: f64 = 254.0;
/// Units by which a sample stands off its face, and in from its edge.
const CLEARANCE: f64 = 0.25;

/// Its outermost samples lie on the rectangle round the face, so that no filter reads beyond them.
#[derive(Clone, Copy)]
pub(crate) struct Chart {
    axes: [DVec3; 2],
    low: DVec2,
    extent: DVec2,
    pub size: UVec2,
}

/// A place at which light is measured.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub position: Vec3,
    pub normal: Vec3,
}

impl Chart {
    /// A chart with a sample at each corner.
    pub fn of(face: &Face) -> Self {
        let guide = if face.normal.z.abs() > 0.7 { DVec3::Y } else { DVec3::Z };
        let across = guide.cross(face.normal).normalize();
        let axes = [across, face.normal.cross(across)];
        let places = || face.corners.iter().map(|corner| DVec2::from(axes.map(|it| it.dot(corner.flat))));
        let [low, high] = [DVec2::min, DVec2::max].map(|pick| places().reduce(pick).unwrap_or_default());
        Self { axes, low, extent: (high - low).max(DVec2::splat(1e-3)), size: UVec2::splat(2) }
    }

    /// The same with samples at most `spacing` units apart, or farther if it would have more than about `most`.
    pub fn spaced(self, spacing: f64, most: f64) -> Self {
        let spacing = spacing.max((self.extent.element_product() / most).sqrt());
        let cells = (self.extent / spacing).ceil().clamp(DVec2::ONE, DVec2::splat(LONGEST));
        Self { size: cells.as_uvec2() + 1, ..self }
    }

    /// The same with a sample for every `step` of these along each side.
    pub fn coarser(self, step: u32) -> Self {
        Self { size: (self.size + step - 2) / step + 1, ..self }
    }

    pub fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// Where a point of the flat face lies, from 0 to 1 across the chart.
    pub fn share_at(&self, flat: DVec3) -> Vec2 {
        ((DVec2::from(self.axes.map(|axis| axis.dot(flat))) - self.low) / self.extent).as_vec2()
    }

    /// The same for a sample.
    pub fn share_of(&self, index: usize) -> Vec2 {
        self.place_of(index).as_vec2() / (self.size - 1).as_vec2()
    }

    pub fn place_of(&self, index: usize) -> UVec2 {
        UVec2::new(index as u32 % self.size.x, index as u32 / self.size.x)
    }

    pub fn nearest(&self, share: Vec2) -> usize {
        self.index_of((share * (self.size - 1).as_vec2() + 0.5).as_uvec2())
    }

    /// The four samples round a point, with their weights.
    pub fn around(&self, share: Vec2) -> [(usize, f32); 4] {
        let at = share * (self.size - 1).as_vec2();
        let first = at.as_uvec2().min(self.size - 2);
        let Vec2 { x, y } = at - first.as_vec2();
        let (index, row) = (self.index_of(first), self.size.x as usize);
        [
            (index, (1.0 - x) * (1.0 - y)),
            (index + 1, x * (1.0 - y)),
            (index + row, (1.0 - x) * y),
            (index + row + 1, x * y),
        ]
    }

    fn index_of(&self, place: UVec2) -> usize {
        let place = place.min(self.size - 1);
        (place.y * self.size.x + place.x) as usize
    }

    /// For each place that a filter may read, the nearest point of the face. So none is inside a wall.
    pub fn samples(&self, face: &Face) -> Vec<Option<Sample>> {
        let (mut found, cells) = (vec![(1.5_f32.powi(2), None); self.count()], (self.size - 1).as_vec2());
        for triangle in &face.triangles {
            let corners = face.corners_of(*triangle);
            let flat = corners.map(|corner| self.share_at(corner.flat) * cells);
            let low = (flat[0].min(flat[1]).min(flat[2]) - 0.999).ceil().as_uvec2();
            let high = (flat[0].max(flat[1]).max(flat[2]) + 0.999).as_uvec2().min(self.size - 1);
            let middle = corners.iter().map(|corner| corner.position).sum::<DVec3>() / 3.0;
            for place in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y))) {
                let best = &mut found[self.index_of(place)];
                if best.0 == 0.0 {
                    continue;
                }
                let (gap, weights) = nearest_in(flat, place.as_vec2());
                if gap < best.0 {
                    let weighed = || corners.iter().zip(weights.to_array());
                    let on_face: DVec3 = weighed().map(|(it, weight)| it.position * f64::from(weight)).sum();
                    let normal = weighed().map(|(it, weight)| it.normal * weight).sum::<Vec3>();
                    let normal = normal.normalize_or(face.normal.as_vec3());
                    let position =
                        on_face.move_towards(middle, 4.0 * CLEARANCE) + normal.as_dvec3() * CLEARANCE;
                    *best = (gap, Some(Sample { position: position.as_vec3(), normal }));
                }
            }
        }
        found.into_iter().map(|(_, sample)| sample).collect()
    }

    /// The values with each gap given the mean of those beside it, or `None` if there are only gaps.
    pub fn filled<T: Amount>(&self, mut values: Vec<Option<T>>) -> Option<Vec<T>> {
        let mut edge = Vec::from_iter((0..values.len()).filter(|index| values[*index].is_some()));
        while !edge.is_empty() {
            edge = edge.iter().flat_map(|it| self.beside(*it)).filter(|it| values[*it].is_none()).collect();
            edge.sort_unstable();
            edge.dedup();
            let means =
                Vec::from_iter(edge.iter().map(|it| mean(self.beside(*it).filter_map(|it| values[it]))));
            edge.iter().zip(means).for_each(|(index, mean)| values[*index] = mean);
        }
        values.into_iter().collect()
    }

    /// Each value averaged with those beside it.
    pub fn blurred<T: Amount>(&self, values: &[T]) -> Vec<T> {
        let around = |index| mean(self.beside(index).map(|it| values[it])).unwrap_or(values[index]);
        (0..values.len()).map(|index| values[index] * 0.3 + around(index) * 0.7).collect()
    }

    /// The nine samples round one and with it, or fewer at an edge.
    fn beside(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (place, row) = (self.place_of(index), self.size.x);
        let (low, high) = (place.saturating_sub(UVec2::ONE), (place + 1).min(self.size - 1));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * row + x) as usize))
    }
}

/// What can be averaged.
pub(crate) trait Amount: Copy + Add<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Amount for T {}

fn mean<T: Amount>(values: impl Iterator<Item = T>) -> Option<T> {
    let sum = values.map(|value| (value, 1.0)).reduce(|a, b| (a.0 + b.0, a.1 + b.1));
    sum.map(|(sum, count): (T, f32)| sum * count.recip())
}

/// The square of the distance from a point to a triangle, and the weights of its corners where it is nearest.
fn nearest_in(corners: [Vec2; 3], point: Vec2) -> (f32, Vec3) {
    let [a, b, c] = corners.map(|corner| corner - point);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    if areas.min_element() >= 0.0 && areas.element_sum() > 1e-6 {
        return (0.0, areas / areas.element_sum());
    }
    let on_edge = |first: usize| {
        let (from, along) = ([a, b, c][first], corners[(first + 1) % 3] - corners[first]);
        let share = (-from.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
        ((from + along * share).length_squared(), Vec3::AXES[first].lerp(Vec3::AXES[(first + 1) % 3], share))
    };
    [1, 2]
        .map(on_edge)
        .into_iter()
        .fold(on_edge(0), |best, other| if other.0 < best.0 { other } else { best })
}
