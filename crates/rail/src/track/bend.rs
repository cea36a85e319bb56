//! The one element of a plan: a stretch whose curvature is linear. Straights, arcs and clothoids are all that.

use glam::DVec2;

/// Five-point Gauss-Legendre quadrature over 0 to 1, as places and weights.
const GAUSS: [(f64, f64); 5] = [
    (0.046_910_077_030_668, 0.118_463_442_528_095),
    (0.230_765_344_947_158, 0.239_314_335_249_683),
    (0.5, 0.284_444_444_444_444),
    (0.769_234_655_052_842, 0.239_314_335_249_683),
    (0.953_089_922_969_332, 0.118_463_442_528_095),
];

/// A stretch of track in plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bend {
    pub length: f64,
    /// Where it begins.
    pub curvature: f64,
    /// Curvature gained in each metre. Unless it is zero, the bend turns by no more than a radian.
    pub rate: f64,
}

impl Bend {
    pub fn even(length: f64, curvature: f64) -> Self {
        Self { length, curvature, rate: 0.0 }
    }

    pub fn straight(length: f64) -> Self {
        Self::even(length, 0.0)
    }

    /// An arc that turns left by `turn` radians, or right if that is negative.
    pub fn arc(radius: f64, turn: f64) -> Self {
        Self::even(radius * turn.abs(), turn.signum() / radius)
    }

    pub fn curvature_at(&self, distance: f64) -> f64 {
        self.curvature + self.rate * distance
    }

    /// The size of its greatest curvature.
    pub fn tightest(&self) -> f64 {
        self.curvature.abs().max(self.curvature_at(self.length).abs())
    }

    /// The displacement and the direction after `distance`, starting out along `ahead`.
    pub fn follow(&self, ahead: DVec2, distance: f64) -> (DVec2, DVec2) {
        if self.rate != 0.0 {
            // Fresnel's integrals lose their precision between two nearly equal radii, and this does not.
            let turned = |s: f64| DVec2::from_angle(s * self.curvature_at(s / 2.0));
            let mean: DVec2 = GAUSS.iter().map(|(place, weight)| turned(place * distance) * *weight).sum();
            return (mean.rotate(ahead) * distance, turned(distance).rotate(ahead));
        }
        if self.curvature == 0.0 {
            return (ahead * distance, ahead);
        }
        // Going by the chord, not the centre, keeps its precision on the widest curves.
        let half_turn = DVec2::from_angle(self.curvature * distance / 2.0);
        let along_chord = half_turn.rotate(ahead);
        (along_chord * (2.0 * half_turn.y / self.curvature), half_turn.rotate(along_chord))
    }
}

/// The place and the direction that `bends` lead to, from the origin along x.
pub(super) fn end_of(bends: &[Bend]) -> (DVec2, DVec2) {
    bends.iter().fold((DVec2::ZERO, DVec2::X), |(at, ahead), bend| {
        let (moved, turned) = bend.follow(ahead, bend.length);
        (at + moved, turned)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clothoid_ends_where_the_fresnel_integrals_say() {
        let (at, ahead) = end_of(&[Bend { length: 60.0, curvature: 0.0, rate: 1.0 / (300.0 * 60.0) }]);
        assert!(at.distance(DVec2::new(59.94003, 1.99857)) < 1e-5, "{at}");
        assert!((ahead.to_angle().to_degrees() - 5.72958).abs() < 1e-5);
        let shift = (at + ahead.perp() * 300.0).y - 300.0;
        assert!((shift - 0.49982).abs() < 1e-5, "{shift}");
    }

    #[test]
    fn the_sharpest_clothoid_is_the_sum_of_its_parts() {
        let whole = Bend { length: 40.0, curvature: -1.0 / 80.0, rate: 2.0 / (80.0 * 40.0) };
        let part = |metre| Bend { length: 1.0, curvature: whole.curvature_at(f64::from(metre)), ..whole };
        assert!(end_of(&[whole]).0.distance(end_of(&Vec::from_iter((0..40).map(part))).0) < 1e-6);
    }
}
