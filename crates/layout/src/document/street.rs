//! Made-up roads.

use glam::DVec2;
use tidewater_land::{Area, Cover, Patch};

/// A carriageway with its pavements. Kerbs and junctions follow from where streets overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct Street {
    /// Its centre line.
    pub path: Vec<DVec2>,
    /// From kerb to kerb.
    pub width: f64,
    /// The width of the pavement on each side. At 0 there is no kerb.
    pub pavement: f64,
    /// Whether a broken white line runs down its middle.
    pub lined: bool,
}

impl Street {
    /// The width when none is given.
    pub(crate) const USUAL_WIDTH: f64 = 5.5;
    /// The pavement when none is given.
    pub(crate) const USUAL_PAVEMENT: f64 = 1.8;
    /// The most metres of street in one layout.
    pub(crate) const MOST_LENGTH: f64 = 100_000.0;

    /// Metres along its centre line.
    pub fn length(&self) -> f64 {
        self.path.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    /// Paint for the ground under streets, where no grass may grow, and which shows where a far tile rises
    /// through one.
    pub(crate) fn beds(streets: &[Self]) -> impl Iterator<Item = Patch> {
        let bed = |street: &Self, cover, width| Patch {
            cover,
            area: Area::Path { points: street.path.clone(), width },
            rows: DVec2::X,
            level: None,
        };
        let paved = streets.iter().filter(|street| street.pavement > 0.0);
        paved
            .map(move |street| bed(street, Cover::Paving, street.width + 2.0 * street.pavement))
            .chain(streets.iter().map(move |street| bed(street, Cover::Tarmac, street.width + 0.3)))
    }
}

/// The same line with no length over `longest` metres, and none of no length.
pub(crate) fn subdivided(line: &[DVec2], longest: f64) -> Vec<DVec2> {
    let parts = line.windows(2).filter(|pair| pair[0].distance(pair[1]) > 1e-6).flat_map(|pair| {
        let count = (pair[0].distance(pair[1]) / longest).ceil();
        (1..=count as u32).map(move |part| pair[0].lerp(pair[1], f64::from(part) / count))
    });
    line.first().copied().into_iter().chain(parts).collect()
}
