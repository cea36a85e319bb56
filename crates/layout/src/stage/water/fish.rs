//! Fish that rise near the camera. Where and when follow from the place and the clock alone.

use glam::{DVec2, DVec3, IVec2};
use tidewater_land::noise::{self, Random};
use tidewater_scene::{Ring, Water};

/// In each square of this many metres, one fish rises in each spell of this many seconds.
const SQUARE: f64 = 24.0;
const SPELL: f64 = 45.0;
/// They are shown within this many metres of the camera.
const REACH: f64 = 90.0;

/// Whether any in a body could be within reach.
pub(super) fn are_near(eye: DVec3, water: &Water) -> bool {
    let [low, high] = water.sheet.bounds;
    eye.truncate().clamp(low, high).extend(water.level).distance(eye) < REACH
}

/// The rings that are still spreading, as if there were water everywhere at `level`.
pub(super) fn rises(eye: DVec3, level: f64, time: f64) -> impl Iterator<Item = Ring> {
    let (home, span) = ((eye.truncate() / SQUARE).floor().as_ivec2(), (REACH / SQUARE) as i32 + 1);
    let squares =
        (-span..=span).flat_map(move |y| (-span..=span).map(move |x| home.saturating_add(IVec2::new(x, y))));
    let now = (time / SPELL).floor();
    let rise = |square: IVec2, spell: f64| {
        let mut random = Random::new(noise::hash(square.x, square.y, spell as i64 as u32));
        let [east, north, when, size] = [(); 4].map(|()| f64::from(random.unit()));
        let at = (square.as_dvec2() + DVec2::new(east, north)) * SQUARE;
        Ring { at, time: (spell + when) * SPELL, size: 0.08 + 0.17 * size }
    };
    squares
        .flat_map(move |square| [now - 1.0, now].map(|spell| rise(square, spell)))
        .filter(move |ring| ring.is_spreading(time) && ring.at.extend(level).distance(eye) < REACH)
}
