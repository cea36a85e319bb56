//! What the sky needs to know of the ground under it.

use std::sync::{Arc, Weak};

use glam::{DVec2, Vec3};
use tidewater_land::Ground;

/// Fog's depth, in metres, over the level under which a third of the ground lies.
const FOG_DEPTH: f64 = 45.0;
const LAND: Vec3 = Vec3::new(0.1, 0.115, 0.055);
const COAST: Vec3 = Vec3::new(0.04, 0.06, 0.055);

pub(crate) struct Site {
    ground: Weak<Ground>,
    /// The height of the valley floors, or of the sea.
    pub floor: f64,
    /// Where fog ends, unless the scene says.
    pub fog_top: f64,
    /// Of the planet beyond the ground that is drawn.
    pub albedo: Vec3,
}

impl Default for Site {
    fn default() -> Self {
        Self { ground: Weak::new(), floor: 0.0, fog_top: FOG_DEPTH, albedo: LAND }
    }
}

impl Site {
    /// A level plain that gives no light back.
    pub(crate) fn black() -> Self {
        Self { albedo: Vec3::ZERO, ..Self::default() }
    }

    /// Surveys a ground, unless it is the one already surveyed.
    pub(crate) fn follow(&mut self, ground: Option<&Arc<Ground>>) {
        match ground {
            None => *self = Self::default(),
            Some(ground) if self.ground.as_ptr() != Arc::as_ptr(ground) => *self = Self::of(ground),
            Some(_) => {}
        }
    }

    fn of(ground: &Arc<Ground>) -> Self {
        const SIDE: u32 = 24;
        let at = |i: u32| (DVec2::new((i % SIDE).into(), (i / SIDE).into()) + 0.5) / f64::from(SIDE) - 0.5;
        let level = |i| ground.height_or_sea(at(i) * ground.size());
        let mut levels: Vec<f64> = (0..SIDE * SIDE).map(level).collect();
        levels.sort_by(f64::total_cmp);
        Self {
            ground: Arc::downgrade(ground),
            floor: levels[levels.len() / 20],
            fog_top: levels[levels.len() / 3] + FOG_DEPTH,
            albedo: if ground.sea().is_some() { COAST } else { LAND },
        }
    }
}
