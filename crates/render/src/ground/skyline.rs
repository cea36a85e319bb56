//! What the hills hide from the camera.
//!
//! Some grid lines of each tile in view are followed as they are drawn, and give the least slope from the eye that
//! clears the ground, by bearing and distance. A ray under that has gone into the ground. The same serves water's
//! mirrors, since a ray that bounces off water is nowhere higher than the straight one to the same place.
//!
//! A small depth buffer would also take buildings, but it would need filling for each view, and hides little more
//! where the camera looks down on them.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

/// Sectors all round the camera.
const BEARINGS: usize = 512;
/// Distances go up in half octaves from `NEAREST` metres.
const RINGS: usize = 22;
const NEAREST: f32 = 8.0;
/// The slope by which something must be under the skyline, beyond any doubt from rounding.
const MARGIN: f32 = 1e-3;

pub(crate) struct Skyline {
    /// For each ring and sector, a slope under which every ray has met the ground before the ring's distance.
    slopes: Vec<[f32; BEARINGS]>,
    /// For each sector, the first ring that a ray may reach through a void, and so from under the ground.
    open_from: [usize; BEARINGS],
    /// The greatest of the slopes.
    steepest: f32,
}

impl Default for Skyline {
    fn default() -> Self {
        Self { slopes: vec![[f32::MIN; BEARINGS]; RINGS], open_from: [RINGS; BEARINGS], steepest: f32::MIN }
    }
}

impl Skyline {
    /// Makes it hide nothing.
    pub(super) fn clear(&mut self) {
        if self.steepest > f32::MIN {
            self.slopes.fill([f32::MIN; BEARINGS]);
        }
        (self.open_from, self.steepest) = ([RINGS; BEARINGS], f32::MIN);
    }

    /// Adds a line that lies on the ground, from the camera. It must be straight in plan, in short steps, and
    /// across the line of sight.
    pub(super) fn add_line(&mut self, points: &[Vec3]) {
        let ends = [points[0], points[points.len() - 1]].map(Vec3::truncate);
        let ring =
            (ring_within(ends[0].length().max(ends[1].length())).map_or(0, |ring| ring + 1)).min(RINGS);
        let Some(slopes) = self.slopes.get_mut(ring) else { return };
        let is_reversed = ends[0].perp_dot(ends[1]) < 0.0;
        let anticlockwise = |step: usize| points[if is_reversed { points.len() - 1 - step } else { step }];
        let start = bearing_of(anticlockwise(0).truncate());
        // The sector that it starts in is not crossed from side to side.
        let (mut sector, mut least, mut last) = (start as usize, f32::MIN, 0.0_f32);
        for point in (0..points.len()).map(anticlockwise) {
            let (bearing, slope) =
                (unwrapped(bearing_of(point.truncate()), start), point.z / point.truncate().length());
            // Between two points it comes a little nearer, which steepens a slope down.
            let slope = slope.min(1.02 * slope);
            let stretch = slope.min(std::mem::replace(&mut last, slope));
            least = least.min(stretch);
            while sector < bearing as usize {
                let own = &mut slopes[sector % BEARINGS];
                (*own, self.steepest) = (own.max(least), self.steepest.max(least));
                (sector, least) = (sector + 1, stretch);
            }
        }
    }

    /// Notes a disc of the plan, from the camera, in which the ground has a void.
    pub(super) fn add_opening(&mut self, centre: Vec2, radius: f32) {
        let ring = ring_within(centre.length() - radius).map_or(0, |ring| ring + 1);
        for sector in sectors_of(centre, radius).unwrap_or(0..=BEARINGS) {
            self.open_from[sector % BEARINGS] = self.open_from[sector % BEARINGS].min(ring);
        }
    }

    /// Lets each ring hide what those within it do. It is called once everything has been added.
    pub(super) fn close(&mut self) {
        let mut so_far = [f32::MIN; BEARINGS];
        for (ring, slopes) in self.slopes.iter_mut().enumerate() {
            for ((own, so_far), open_from) in slopes.iter_mut().zip(&mut so_far).zip(self.open_from) {
                *so_far = if ring < open_from { so_far.max(*own) } else { *so_far };
                *own = *so_far;
            }
        }
    }

    /// Whether it hides nothing at all.
    pub(crate) fn is_empty(&self) -> bool {
        self.steepest == f32::MIN
    }

    /// Whether it hides all of an upright cylinder, given by its middle from the camera, its radius and half its
    /// height.
    pub(crate) fn hides(&self, middle: Vec3, radius: f32, half_height: f32) -> bool {
        let (distance, top) = (middle.truncate().length(), middle.z + half_height);
        let slope = top / if top > 0.0 { distance - radius } else { distance + radius } + MARGIN;
        let Some(ring) = ring_within(distance - radius).filter(|_| slope < self.steepest) else {
            return false;
        };
        let slopes = &self.slopes[ring.min(RINGS - 1)];
        sectors_of(middle.truncate(), radius)
            .is_some_and(|mut sectors| sectors.all(|sector| slope < slopes[sector % BEARINGS]))
    }
}

/// The last ring that is no farther off than a distance. A float's exponent and first bit count half octaves.
fn ring_within(distance: f32) -> Option<usize> {
    (distance >= NEAREST).then(|| ((distance.to_bits() - NEAREST.to_bits()) >> 22) as usize)
}

/// From 0 to `BEARINGS`, anticlockwise from east. It is measured round a diamond, which takes no arctangent.
fn bearing_of(way: Vec2) -> f32 {
    let north = way.y / way.abs().element_sum();
    let quarters = if way.x < 0.0 { 2.0 - north } else { north + if way.y < 0.0 { 4.0 } else { 0.0 } };
    quarters * (BEARINGS / 4) as f32
}

/// A bearing that is less than half a turn anticlockwise of another, counted on past east.
fn unwrapped(bearing: f32, from: f32) -> f32 {
    if bearing + ((BEARINGS / 2) as f32) < from { bearing + BEARINGS as f32 } else { bearing }
}

/// The sectors that a disc touches, counted on past east. `None` if it holds the camera.
fn sectors_of(centre: Vec2, radius: f32) -> Option<RangeInclusive<usize>> {
    let tangent_squared = centre.length_squared() - radius * radius;
    (tangent_squared > 0.0).then(|| {
        let (along, aside) = (centre * tangent_squared.sqrt(), centre.perp() * radius);
        let first = bearing_of(along - aside);
        first as usize..=unwrapped(bearing_of(along + aside), first).max(first) as usize
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A ridge 10 m over the eye and 200 m long, which passes 100 m off on a bearing.
    fn ridge(way: Vec2) -> Skyline {
        let mut skyline = Skyline::default();
        let point = |step: usize| (100.0 * way + (step as f32 * 12.5 - 100.0) * way.perp()).extend(10.0);
        skyline.add_line(&std::array::from_fn::<_, 17, _>(point));
        skyline
    }

    #[test]
    fn a_ridge_hides_only_what_is_wholly_behind_it_and_under_it() {
        for way in (0..16).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_8)) {
            let mut skyline = ridge(way);
            skyline.close();
            let hides = |ahead: f32, aside: f32, top: f32| {
                skyline.hides((ahead * way + aside * way.perp()).extend(0.0), 5.0, top)
            };
            // Its shadow is 40 m high and 400 m to each side at 400 m.
            assert!(hides(400.0, 0.0, 37.0) && hides(400.0, 360.0, 30.0) && hides(400.0, -360.0, 30.0));
            assert!(!hides(400.0, 0.0, 40.0) && !hides(400.0, 396.0, 1.0) && !hides(400.0, -396.0, 1.0));
            assert!(!hides(90.0, 0.0, 1.0) && !hides(-400.0, 0.0, 1.0) && !hides(0.0, 0.0, 1.0));
        }
    }

    #[test]
    fn a_tunnel_shows_what_is_behind_its_hill() {
        let mut skyline = ridge(Vec2::X);
        skyline.add_opening(Vec2::X * 70.0, 8.0);
        skyline.close();
        assert!(
            !skyline.hides(Vec3::X * 400.0, 5.0, 1.0)
                && skyline.hides(Vec3::new(400.0, 100.0, 0.0), 5.0, 1.0)
        );
    }
}
