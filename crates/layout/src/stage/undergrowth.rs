//! Long grass near the camera. It is derived from the ground's cover, so it is never saved.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, mpsc},
};

use glam::{DVec2, DVec3, IVec2, Quat, Vec3};
use rayon::prelude::*;
use tidewater_land::{Bounds, Difference, Ground, noise};
use tidewater_scene::{GroupId, Instance, ModelId, Scene};

/// Grass is sown in squares of this many metres, within this many metres of the camera.
const SQUARE: f64 = 16.0;
const REACH: f64 = 90.0;
/// Tufts along a square's side, where the grass is thickest.
const TUFTS: i32 = 23;
/// The tint that makes the grass model's colour white.
const WHITENING: f32 = 1.55;

/// The most squares that are sown again in one go.
const BATCH: usize = 12;

type Sown = Vec<([i32; 2], Vec<Instance>)>;

#[derive(Default)]
pub(super) struct Undergrowth {
    tufts: Vec<ModelId>,
    sown: BTreeMap<[i32; 2], GroupId>,
    /// The squares whose ground has been edited. They are sown again on another thread.
    stale: BTreeSet<[i32; 2]>,
    regrowing: Option<mpsc::Receiver<Sown>>,
    /// Whether squares that come within reach are left to that thread too, and are bare meanwhile.
    pub in_background: bool,
}

impl Undergrowth {
    pub(super) fn new(tufts: Vec<ModelId>) -> Self {
        Self { tufts, ..Self::default() }
    }

    pub(super) fn disturb(&mut self, differences: &[Difference]) {
        let meets = |square: &&[i32; 2]| {
            differences.iter().any(|it| it.area.meets(Bounds::of_square(**square, SQUARE)))
        };
        self.stale.extend(self.sown.keys().filter(meets));
    }

    pub(super) fn is_regrowing(&self) -> bool {
        self.regrowing.is_some() || !self.stale.is_empty()
    }

    /// Sows the squares that have come within reach, and clears those left well behind.
    pub(super) fn follow(&mut self, eye: DVec3, ground: &Arc<Ground>, scene: &mut Scene) {
        self.regrow(ground, scene);
        let altitude = eye.z - ground.height(eye.truncate());
        let distance = |square: [i32; 2]| (middle(square) - eye.truncate()).extend(altitude).length();
        for (_, group) in self.sown.extract_if(.., |square, _| distance(*square) > REACH + 2.0 * SQUARE) {
            scene.remove_group(group);
        }
        let (home, span) = ((eye.truncate() / SQUARE).floor().as_ivec2(), (REACH / SQUARE) as i32 + 1);
        let around = (-span..=span)
            .flat_map(|y| (-span..=span).map(move |x| home.saturating_add(IVec2::new(x, y)).to_array()));
        // Models stand only on the layout's plane.
        let around = around.filter(|square| ground.globe().is_flat(middle(*square)));
        let wanted: Vec<_> =
            around.filter(|square| distance(*square) < REACH && !self.sown.contains_key(square)).collect();
        if self.in_background {
            self.sown.extend(wanted.iter().map(|square| (*square, scene.add_group([]))));
            self.stale.retain(|square| self.sown.contains_key(square));
            return self.stale.extend(wanted);
        }
        let grown: Vec<_> =
            wanted.into_par_iter().map(|square| (square, Self::sow(&self.tufts, square, ground))).collect();
        self.sown.extend(grown.into_iter().map(|(square, tufts)| (square, scene.add_group(tufts))));
    }

    fn regrow(&mut self, ground: &Arc<Ground>, scene: &mut Scene) {
        match self.regrowing.as_ref().map(mpsc::Receiver::try_recv) {
            Some(Err(mpsc::TryRecvError::Empty)) => return,
            Some(Ok(grown)) => {
                for (square, tufts) in grown {
                    if let Some(group) = self.sown.get_mut(&square) {
                        let old = std::mem::replace(group, scene.add_group(tufts));
                        scene.remove_group(old);
                    }
                }
            }
            _ => {}
        }
        self.regrowing = (!self.stale.is_empty()).then(|| {
            let squares = Vec::from_iter(std::iter::from_fn(|| self.stale.pop_first()).take(BATCH));
            let (tufts, ground, (sender, receiver)) = (self.tufts.clone(), ground.clone(), mpsc::channel());
            let sow = move |square| (square, Self::sow(&tufts, square, &ground));
            rayon::spawn(move || drop(sender.send(squares.into_iter().map(sow).collect())));
            receiver
        });
    }

    fn sow(tufts: &[ModelId], square: [i32; 2], ground: &Ground) -> Vec<Instance> {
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
                    ..Instance::new(tufts[index as usize % tufts.len()], at.extend(spot.height), rotation)
                }
            })
        };
        (0..TUFTS * TUFTS).filter_map(tuft).collect()
    }
}

fn middle(square: [i32; 2]) -> DVec2 {
    (IVec2::from(square).as_dvec2() + 0.5) * SQUARE
}
