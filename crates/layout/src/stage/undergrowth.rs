//! Long grass near the camera. It is derived from the ground's cover, so it is never saved.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, IVec2, Quat, Vec3};
use rayon::prelude::*;
use tidewater_land::{Ground, noise};
use tidewater_scene::{GroupId, Instance, ModelId, Scene};

/// Grass is sown in squares of this many metres, within this many metres of the camera.
const SQUARE: f64 = 16.0;
const REACH: f64 = 90.0;
/// Tufts along a square's side, where the grass is thickest.
const TUFTS: i32 = 23;
/// The tint that makes the grass model's colour white.
const WHITENING: f32 = 1.55;

pub(super) struct Undergrowth {
    tufts: Vec<ModelId>,
    sown: BTreeMap<[i32; 2], GroupId>,
}

impl Undergrowth {
    pub(super) fn new(tufts: Vec<ModelId>) -> Self {
        Self { tufts, sown: BTreeMap::new() }
    }

    /// Sows the squares that have come within reach, and clears those left well behind.
    pub(super) fn follow(&mut self, eye: DVec3, ground: &Ground, scene: &mut Scene) {
        let altitude = eye.z - ground.height(eye.truncate());
        let distance = |square: [i32; 2]| (middle(square) - eye.truncate()).extend(altitude).length();
        for (_, group) in self.sown.extract_if(.., |square, _| distance(*square) > REACH + 2.0 * SQUARE) {
            scene.remove_group(group);
        }
        let (home, span) = ((eye.truncate() / SQUARE).floor().as_ivec2(), (REACH / SQUARE) as i32 + 1);
        let around = (-span..=span)
            .flat_map(|y| (-span..=span).map(move |x| home.saturating_add(IVec2::new(x, y)).to_array()));
        let wanted: Vec<_> =
            around.filter(|square| distance(*square) < REACH && !self.sown.contains_key(square)).collect();
        let grown: Vec<_> = wanted.into_par_iter().map(|square| (square, self.sow(square, ground))).collect();
        self.sown.extend(grown.into_iter().map(|(square, tufts)| (square, scene.add_group(tufts))));
    }

    fn sow(&self, square: [i32; 2], ground: &Ground) -> Vec<Instance> {
        let near = ground.near(middle(square), SQUARE / 2.0 + 1.0);
        let mut random = noise::Random::new(noise::hash(square[0], square[1], 9));
        let tuft = |index: i32| {
            let cell = IVec2::new(index % TUFTS, index / TUFTS).as_vec2()
                + glam::Vec2::new(random.unit(), random.unit());
            let at = middle(square) + (cell.as_dvec2() / f64::from(TUFTS) - 0.5) * SQUARE;
            let (spot, normal) = (near.spot(at), near.normal(at));
            let (look, _) = near.look(at, spot, normal, 0.25);
            (look.growth > random.between(0.3, 0.75)).then(|| {
                let rotation = Quat::from_rotation_arc(Vec3::Z, (normal + 0.5 * Vec3::Z).normalize())
                    * Quat::from_rotation_z(random.between(0.0, 6.3));
                Instance {
                    // Small tufts drop out sooner with distance, so unequal sizes thin the grass gradually.
                    scale: look.growth.min(1.2) * (0.55 + 0.8 * random.unit().powi(2)),
                    tint: look.colour
                        * WHITENING
                        * Vec3::new(0.82, 0.9, 0.9).lerp(Vec3::new(1.7, 1.3, 1.7), random.unit().powi(2)),
                    is_prop: true,
                    ..Instance::new(
                        self.tufts[index as usize % self.tufts.len()],
                        at.extend(spot.height),
                        rotation,
                    )
                }
            })
        };
        (0..TUFTS * TUFTS).filter_map(tuft).collect()
    }
}

fn middle(square: [i32; 2]) -> DVec2 {
    (IVec2::from(square).as_dvec2() + 0.5) * SQUARE
}
