//! The wash: the light of all the lamps that a cell does not list, as one smooth term.

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::{
    lamp::Lamp,
    store::{Texel, pair},
};

/// The wash is known on the ground and this many metres over it. It equals `WASH_HEIGHT` in `lamps.wgsl`.
pub(super) const HEIGHT: f32 = 8.0;

/// A cell is sampled at its four Gauss points, so that what is interpolated between them has the right mean.
const GAUSS: f32 = 0.288_675_13;
const EAST: Vec4 = Vec4::new(-GAUSS, GAUSS, -GAUSS, GAUSS);
const NORTH: Vec4 = Vec4::new(-GAUSS, -GAUSS, GAUSS, GAUSS);

/// The four points of a cell, in metres from the camera.
pub(super) struct Points {
    pub east: Vec4,
    pub north: Vec4,
    pub ground: Vec4,
}

impl Points {
    /// Their offsets from the middle of a cell one metre wide.
    pub(super) fn offsets() -> [Vec2; 4] {
        std::array::from_fn(|point| Vec2::new(EAST[point], NORTH[point]))
    }

    pub(super) fn new(middle: Vec2, side: f32, ground: Vec4) -> Self {
        Self { east: EAST * side + middle.x, north: NORTH * side + middle.y, ground }
    }
}

/// Sums over lamps, each at the four points. The first twelve are the illuminance on faces that look east,
/// north and up, then west, south and down: on the ground, and then over it.
#[derive(Clone, Copy, Default)]
pub(super) struct Wash([Vec4; 16]);

/// The illuminance whichever way it comes, and that times the lamp's red, blue and distance.
const TOTAL: usize = 12;
const RED: usize = 13;
const BLUE: usize = 14;
const DISTANCE: usize = 15;

impl Wash {
    /// A lamp is taken to be `blur` metres or more over the points, which spreads its pool and keeps its flux.
    pub(super) fn add(&mut self, lamp: &Lamp, points: &Points, blur: f32) {
        let (east, north) = (lamp.position.x - points.east, lamp.position.y - points.north);
        let unit = |value: Vec4| value.clamp(Vec4::ZERO, Vec4::ONE);
        for (first, height) in [(0, 0.0), (6, HEIGHT)] {
            let up = lamp.position.z - height - points.ground;
            let up = (up * up + blur * blur).sqrt().copysign(up);
            let squared = (east * east + north * north + up * up).max(Vec4::splat(0.25));
            let inverse = squared.sqrt().recip();
            let towards = [east * inverse, north * inverse, up * inverse];
            let away = towards[0] * lamp.axis.x + towards[1] * lamp.axis.y + towards[2] * lamp.axis.z;
            let beam = unit(2.0 - (away + 1.0) * (2.0 * lamp.narrowness));
            let spent = squared / (lamp.range * lamp.range);
            let left = unit(1.0 - spent * spent) * inverse;
            let light = beam * beam * (3.0 - 2.0 * beam) * left * left * lamp.candela;
            for (axis, part) in towards.into_iter().enumerate() {
                self.0[first + axis] += light * part.max(Vec4::ZERO);
                self.0[first + axis + 3] -= light * part.min(Vec4::ZERO);
            }
            self.0[TOTAL] += light;
            self.0[RED] += light * lamp.light.colour.x;
            self.0[BLUE] += light * lamp.light.colour.z;
            self.0[DISTANCE] += light * squared * inverse;
        }
    }

    /// The mean illuminance, whichever way it comes.
    pub(super) fn level(&self) -> f32 {
        self.0[TOTAL].element_sum() / 8.0
    }

    /// The wash of the quarter of its cell whose middle is `offset` sides away.
    pub(super) fn quarter(&self, offset: Vec2) -> Self {
        if self.level() == 0.0 {
            return *self;
        }
        let [east, north] =
            [EAST / 2.0 + offset.x, NORTH / 2.0 + offset.y].map(|at| at / (2.0 * GAUSS) + 0.5);
        let (west, south) = (1.0 - east, 1.0 - north);
        let blend = Mat4::from_cols(west * south, east * south, west * north, east * north);
        let mut sums = self.0.map(|sums| (blend * sums).max(Vec4::ZERO));
        // A quarter reaches outside the four points. Where that leaves no light, it must leave no colour either.
        let is_lit = sums[TOTAL].cmpgt(Vec4::ZERO);
        sums.iter_mut().for_each(|sum| *sum = Vec4::select(is_lit, *sum, Vec4::ZERO));
        Self(sums)
    }

    /// `lamps.wgsl` reads these. `ground` is the cell's height in the layout.
    pub(super) fn texels(&self, ground: f32) -> [Texel; 2] {
        let means = self.0.map(|sums| sums.element_sum() / 4.0);
        let share = Vec3::new(means[RED], means[BLUE], means[DISTANCE]) / means[TOTAL].max(1e-20);
        // No colour of unit luminance has more red or blue.
        let share = share.min(Vec3::new(4.7, 13.9, f32::MAX));
        let faces = |first: usize, last: u32| {
            let [east, north, up] = [0, 1, 2].map(|axis| pair(means[first + axis], means[first + axis + 3]));
            [east, north, up, last]
        };
        let quarter_metres = u32::from((ground * 4.0).round() as i16 as u16);
        [faces(0, pair(share.x, share.y)), faces(6, pair(share.z, 0.0) | quarter_metres << 16)]
    }
}
