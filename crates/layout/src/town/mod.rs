//! Towns: from an outline to streets, houses and gardens, as ordinary entries of a layout.
//!
//! The site is surveyed, streets grow over it from a high street, plots are pegged out along them, and last
//! the plots and the streets are dressed. Cutting the outline into blocks would fill it more evenly, but a street
//! that grows a step at a time can turn from a slope and stop at a railway.

mod claims;
mod clearing;
mod commons;
mod furniture;
mod gardens;
mod growth;
mod network;
mod outline;
mod plots;
mod refusal;
mod result;
mod site;

use glam::DVec2;
use tidewater_land::noise::{Random, hash};
use tidewater_rail::Track;

use self::{claims::Claims, network::Network, site::Site};
pub use self::{refusal::Refusal, result::Town};
use crate::Layout;

/// The steepest that a new street climbs, as rise over run.
pub(crate) const STEEPEST_STREET: f64 = 1.0 / 7.0;
/// The steepest ground that is built on, likewise, measured over 12 m.
pub(crate) const STEEPEST_GROUND: f64 = 1.0 / 6.0;
/// Metres from the centre line of track within which nothing is built.
pub(crate) const TRACK_CLEARANCE: f64 = 10.0;
/// The areas that an outline may have, in square metres.
pub const AREAS: std::ops::RangeInclusive<f64> = 2_500.0..=1_000_000.0;
/// The most that an outline may measure from west to east or from south to north, in metres.
pub(crate) const MOST_SPAN: f64 = 2_000.0;
/// The most points in an outline.
pub const MOST_POINTS: usize = 1_000;

/// How closely a place is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Cottages along a street and a few lanes.
    Village,
    /// Shops and terraces in blocks, with villas round them.
    #[default]
    Town,
}

/// What is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The same seed on the same ground always gives the same town.
    pub seed: u32,
    /// How closely it is built.
    pub kind: Kind,
}

/// Plans a town within `outline`, for a layout and the track that was laid from it. Streets and lanes that are
/// already there become part of it. Nothing changes until [`Town::build`].
pub fn plan(layout: &Layout, track: &Track, outline: &[DVec2], options: Options) -> Result<Town, Refusal> {
    let outline = outline::checked(outline, layout.terrain.size())?;
    let site = Site::survey(layout, track, &outline);
    let mut dice = Dice(Random::new(hash(options.seed as i32, 0, 81)));
    let mut network = Network::existing(layout, outline.bounds(60.0));
    let centre = growth::grow(&mut network, &site, options, &mut dice).ok_or_else(|| site.refusal())?;
    let plots = plots::peg_out(&network, &site, centre, options, &mut dice);
    if !plots.iter().any(|plot| plot.purpose.model().is_some()) {
        return Err(site.refusal());
    }
    let network =
        network.trimmed(|at, direction| plots.iter().any(|plot| plot.is_served_from(at, direction)));
    let mut claims = Claims::of_roads(&network);
    for parcel in plots.iter().map(|plot| plot.parcel(0.0, plot.depth)) {
        claims.add(parcel, parcel);
    }

    let mut town = Town::new(network.new_streets());
    for plot in &plots {
        gardens::dress(plot, &mut town, &mut dice);
    }
    furniture::furnish(&network, &site, centre, &mut town, &mut dice);
    commons::plant_waste(&network, &site, &claims, &mut town, &mut dice);
    town.felled = clearing::in_the_way(layout, &outline, &claims);
    if town.fits(layout) { Ok(town) } else { Err(Refusal::LayoutFull) }
}

/// The town's one stream of chances.
struct Dice(Random);

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.unit())
    }

    fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.between(0.0, choices.len() as f64) as usize).min(choices.len() - 1)]
    }
}
