//! What a ground is made from, beside the user's heights.

use glam::DVec2;

use crate::{Basin, Coat, Cover, Formation, Globe, Patch, Planet, Portal, Void, earthworks::AREA_REACH};

/// Everything that changes the user's heights or their cover.
#[derive(Clone, Debug, Default)]
pub struct Works {
    /// The ground under track.
    pub formations: Vec<Formation>,
    /// The floors of bridges. Ground above them is cut away, and ground below is left alone.
    pub spans: Vec<Formation>,
    /// The least height of the ground over tunnels.
    pub roofs: Vec<Formation>,
    /// Where cuttings end at tunnels.
    pub portals: Vec<Portal>,
    /// Where the ground is not drawn.
    pub voids: Vec<Void>,
    /// Ponds and lakes.
    pub basins: Vec<Basin>,
    /// Fields, yards and lanes.
    pub patches: Vec<Patch>,
    /// What the user has painted.
    pub coat: Coat,
    /// Where trees and buildings hide the sky: a centre and a radius in metres.
    pub shades: Vec<(DVec2, f32)>,
    /// The mean height of the sea, if there is one.
    pub sea: Option<f64>,
    /// Metres from its low water to its high water.
    pub tide: f64,
    /// The planet.
    pub planet: Planet,
    /// The latitude in degrees, if the planet gives no place. With neither, it is 50.
    pub latitude: Option<f64>,
}

impl Works {
    /// Whether there are hardly any fields.
    pub(crate) fn is_unfarmed(&self) -> bool {
        let is_field =
            |it: &&Patch| matches!(it.cover, Cover::Pasture | Cover::Hay | Cover::Wheat | Cover::Plough);
        self.patches.iter().filter(is_field).count() < 6
    }

    /// The planet's shape, which is flat under a square of `size` metres and under any track that runs out of it.
    pub(crate) fn globe(&self, size: f64) -> Globe {
        let lines = self.formations.iter().chain(&self.spans).chain(&self.roofs);
        let reach = lines.map(|line| line.start.truncate().abs().max_element()).fold(0.0, f64::max);
        // In steps, so that laying track seldom changes it.
        Globe::new(self.planet.radius, size.max((reach / 2_000.0).ceil() * 4_000.0))
    }
}

/// How far beyond its edge a patch has any effect, in metres.
pub(super) fn margin(patch: &Patch) -> f64 {
    if patch.level.is_some() { AREA_REACH } else { 6.0 }
}
