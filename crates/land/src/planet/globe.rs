//! The planet's shape, and one plan that covers all of it.
//!
//! The planet is a cube, blown up into a ball, with the layout in the middle of its top face. Each face has a square
//! of the plan, and the squares lie far apart along the plan's east axis, so two numbers name any place. Round the
//! layout the plan is its own east and north, and the ball is eased onto a plane, so that level track and level
//! water are level. Latitude and longitude were the alternative; their cells shrink to slivers at the poles.

use glam::{DMat2, DMat3, DVec2, DVec3};

/// The faces of the cube. The first is the layout's.
pub const FACES: usize = 6;
/// Metres of the plan from the middle of one face to the middle of the next. It is a multiple of every tile's side.
const FACES_APART: f64 = (1 << 26) as f64;
/// For each face: the plan's east, its north, and outward.
const AXES: [[DVec3; 3]; FACES] = [
    [DVec3::X, DVec3::Y, DVec3::Z],
    [DVec3::NEG_Z, DVec3::Y, DVec3::X],
    [DVec3::Z, DVec3::Y, DVec3::NEG_X],
    [DVec3::X, DVec3::NEG_Z, DVec3::Y],
    [DVec3::X, DVec3::Z, DVec3::NEG_Y],
    [DVec3::NEG_X, DVec3::Y, DVec3::NEG_Z],
];
/// The least and the most metres from the layout's middle to which the planet is flat.
const FLAT: [f64; 2] = [12_000.0, 110_000.0];

/// The ball at height zero, in the layout's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Globe {
    /// In metres.
    pub radius: f64,
    /// Metres from the layout's middle within which it is a plane.
    pub flat: f64,
    /// Metres beyond which it is a true ball.
    pub round: f64,
    /// Metres of the plan from the middle of a face to its edge: a power of two.
    pub half_face: f64,
}

/// A position, and the level frame there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Station {
    /// Its place in the plan, and its height.
    pub at: DVec3,
    /// Its columns are the plan's east, north and up there.
    pub layout_from_local: DMat3,
}

impl Default for Globe {
    fn default() -> Self {
        Self::new(super::EARTH_RADIUS, 0.0)
    }
}

impl Globe {
    /// One that is flat well beyond a square of `size` metres a side.
    pub fn new(radius: f64, size: f64) -> Self {
        let (flat, half_face) =
            ((1.06 * size + 3_000.0).clamp(FLAT[0], FLAT[1]), radius.log2().floor().exp2());
        Self { radius, flat, round: (3.0 * flat).min(0.8 * half_face), half_face }
    }

    /// The planet's centre.
    pub fn centre(&self) -> DVec3 {
        DVec3::NEG_Z * self.radius
    }

    /// The face that a place of the plan is on.
    pub fn face_of(at: DVec2) -> usize {
        ((at.x / FACES_APART + 0.5) as usize).min(FACES - 1)
    }

    /// The middle of a face, in the plan.
    pub fn middle_of(face: usize) -> DVec2 {
        DVec2::X * FACES_APART * face as f64
    }

    /// A face's east, north and outward axes.
    pub fn axes_of(face: usize) -> [DVec3; 3] {
        AXES[face]
    }

    /// Whether a place of the plan is on the plane of the layout.
    pub fn is_flat(&self, at: DVec2) -> bool {
        at.length_squared() <= self.flat * self.flat
    }

    /// From the centre towards a place of the plan.
    pub fn direction(&self, at: DVec2) -> DVec3 {
        let face = Self::face_of(at);
        let [east, north] = (at - Self::middle_of(face)).to_array().map(|metres| {
            let beyond = (metres.abs() - self.round).max(0.0);
            metres / self.radius + (self.stretch() * beyond * beyond).copysign(metres)
        });
        (AXES[face][0] * east + AXES[face][1] * north + AXES[face][2]).normalize()
    }

    /// The place of the plan that lies in a direction from the centre.
    pub fn plan_of(&self, direction: DVec3) -> DVec2 {
        let outward = |face: &usize| AXES[*face][2].dot(direction);
        let face = (0..FACES).max_by(|a, b| outward(a).total_cmp(&outward(b))).unwrap_or(0);
        let metres = |axis: usize| {
            let tangent = AXES[face][axis].dot(direction) / outward(&face).max(f64::MIN_POSITIVE);
            let (over, slope) = ((tangent.abs() - self.round / self.radius).max(0.0), self.radius.recip());
            let beyond = 2.0 * over / (slope + (slope * slope + 4.0 * self.stretch() * over).sqrt());
            ((tangent.abs() * self.radius).min(self.round) + beyond).copysign(tangent)
        };
        Self::middle_of(face) + DVec2::new(metres(0), metres(1))
    }

    /// The position that is at a height over a place of the plan.
    pub fn place(&self, at: DVec2, height: f64) -> DVec3 {
        if self.is_flat(at) {
            return at.extend(height);
        }
        let on_ball = self.centre() + self.direction(at) * (self.radius + height);
        let roundness = self.roundness(at.length());
        if roundness < 1.0 { at.extend(height).lerp(on_ball, roundness) } else { on_ball }
    }

    /// The place in the plan and the height of a position. It undoes [`Globe::place`].
    pub fn locate(&self, position: DVec3) -> DVec3 {
        let from_centre = position - self.centre();
        if self.is_flat(position.truncate()) && from_centre.z > 0.0 {
            return position;
        }
        let at = self.plan_of(from_centre);
        if at.length() >= self.round {
            return at.extend(from_centre.length() - self.radius);
        }
        // Where it is eased, the uprights fan out from the flat ones to the ball's. One of them holds the position.
        let (outward, [mut near, mut far]) =
            (position.truncate().normalize_or(DVec2::X), [self.flat, self.round]);
        let upright = |metres: f64| {
            let foot = self.place(outward * metres, 0.0);
            (position - foot, (self.place(outward * metres, 1e5) - foot) / 1e5)
        };
        for _ in 0..52 {
            let (offset, up) = upright(near.midpoint(far));
            let is_beyond = offset.truncate().dot(outward) * up.z > offset.z * up.truncate().dot(outward);
            *(if is_beyond { &mut near } else { &mut far }) = near.midpoint(far);
        }
        let (offset, up) = upright(near);
        (outward * near).extend(offset.dot(up) / up.length_squared())
    }

    /// East, north and up at a place of the plan.
    pub fn level_at(&self, at: DVec2) -> DMat3 {
        if self.is_flat(at) {
            return DMat3::IDENTITY;
        }
        let up = DVec3::Z.lerp(self.direction(at), self.roundness(at.length())).normalize();
        let east = AXES[Self::face_of(at)][0].reject_from_normalized(up).normalize();
        DMat3::from_cols(east, up.cross(east), up)
    }

    /// Where a position is, and which way is up there.
    pub fn station(&self, position: DVec3) -> Station {
        let at = self.locate(position);
        Station { at, layout_from_local: self.level_at(at.truncate()) }
    }

    /// The metres east and north on the ground that a metre of the plan's east, and of its north, stands for.
    pub(crate) fn ground_from_plan(&self, at: DVec2) -> DMat2 {
        if at.length() < self.round {
            return DMat2::IDENTITY;
        }
        let local_from_layout = self.level_at(at).transpose();
        let column = |step: DVec2| {
            (local_from_layout * (self.place(at + step, 0.0) - self.place(at - step, 0.0))).truncate() / 2.0
        };
        DMat2::from_cols(column(DVec2::X), column(DVec2::Y))
    }

    /// From 0 on the plane to 1 on the ball, at some metres from the layout. `fall_at` in `frame.wgsl` has the same.
    fn roundness(&self, metres: f64) -> f64 {
        let share = ((metres - self.flat) / (self.round - self.flat)).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }

    /// What the square of the metres beyond `round` adds to a tangent, so that the tangent is 1 at a face's edge.
    fn stretch(&self) -> f64 {
        (1.0 - self.half_face / self.radius) / (self.half_face - self.round).powi(2)
    }
}
