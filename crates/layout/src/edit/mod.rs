//! Edits: what the editor's tools make, and how they are done and undone.
//!
//! An [`Edit`] is a difference. Applying it exchanges what it holds with what the layout has, so that it becomes
//! its own inverse, and an undone layout is the same to the bit. No tool touches a layout: each reads one and gives
//! an edit, which a [`Document`] applies and remembers.

mod clipping;
mod document;
mod grab;
pub mod ground;
mod items;
pub mod jobs;
pub mod materials;
pub mod names;
mod orders;
mod probe;
mod relay;
mod rows;
pub mod scenery;
mod seat;
pub mod services;
pub mod signals;
pub mod track;
pub mod water;
mod yard;

use std::{collections::BTreeSet, mem::swap, sync::Arc};

use glam::DVec2;
use tidewater_land::{Bounds, CoatTile, HeightTile, SHADE_SQUARE, square_of};

pub use self::{
    clipping::Clipping,
    document::{Document, Weight},
    grab::{Grab, Move},
    items::{Item, Selection, remove},
    probe::{Along, Ray},
    rows::Rows,
    seat::Seat,
    yard::Yard,
};
pub use crate::document::numbers::heading_of;
use crate::{
    Camera, Group, Layout, Light, MaterialEntry, Object, Order, OwnModels, Patch, Place, Plan, RunState, Sky,
    Spare, Street, TrackPiece, Train, Water, hundredths,
};

/// Edits keep within this many metres of height 0, which leaves what they lift or dig within a file's 10,000.
const HIGHEST: f64 = 9_000.0;

/// Changes, in the order that they are to be made.
#[derive(Clone, Debug, Default)]
pub struct Edit(Vec<Change>);

/// A change to one part of a layout.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each is named for the field of the layout that it changes")]
pub enum Change {
    Heights((usize, usize), Option<Arc<HeightTile>>),
    Paint([i32; 2], Option<Arc<CoatTile>>),
    Title(Option<String>),
    Gauge(f64),
    Sky(Box<Sky>),
    Plan(Plan),
    Track(Rows<TrackPiece>),
    Signals(Rows<crate::Signal>),
    Signalling(Option<crate::SignalKind>),
    Stops(Rows<crate::Stop>),
    Water(Rows<Water>),
    Patches(Rows<Patch>),
    Streets(Rows<Street>),
    Objects(Rows<Object>),
    Groups(Rows<Group>),
    /// The places of one group.
    Places(usize, Rows<Place>),
    Materials(Rows<MaterialEntry>),
    Lights(Rows<Light>),
    Cameras(Rows<Camera>),
    Trains(Rows<Train>),
    Spares(Rows<Spare>),
    Orders(Rows<Order>),
    Jobs(Rows<crate::Job>),
    Puzzle(Box<Option<crate::Puzzle>>),
    State(Option<RunState>),
    Models(OwnModels),
}

/// What edits have changed, for whatever is derived from the layout.
#[derive(Clone, Debug, Default)]
pub struct Touched {
    pub(crate) heights: Vec<Bounds>,
    pub(crate) paint: Vec<Bounds>,
    /// The squares in which objects or copies have come or gone.
    pub(crate) scenery: BTreeSet<[i32; 2]>,
    pub(crate) track: bool,
    plan: bool,
    pub(crate) signals: bool,
    pub(crate) water: bool,
    pub(crate) patches: bool,
    pub(crate) streets: bool,
    /// The trains, their orders or their state. A builder that finds it set stands the trains afresh.
    pub run: bool,
    pub(crate) models: bool,
    /// Whether the ground outside the square has changed, which only a builder finds out.
    pub(crate) is_country_changed: bool,
}

impl Touched {
    /// Whether the track or its limits have changed, so that advice on it may have.
    pub fn concerns_plan(&self) -> bool {
        self.track || self.plan
    }

    pub(crate) fn include(&mut self, other: &Self) {
        for (own, more) in [(&mut self.heights, &other.heights), (&mut self.paint, &other.paint)] {
            *own = Vec::from_iter(own.iter().chain(more).copied().reduce(Bounds::union));
        }
        self.scenery.extend(&other.scenery);
        self.track |= other.track;
        self.plan |= other.plan;
        self.signals |= other.signals;
        self.water |= other.water;
        self.patches |= other.patches;
        self.streets |= other.streets;
        self.run |= other.run;
        self.models |= other.models;
    }

    fn stand(&mut self, at: DVec2) {
        self.scenery.insert(square_of(at, SHADE_SQUARE));
    }
}

impl Edit {
    /// Whether it has no changes.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a change, unless it is of no rows.
    pub fn push(&mut self, change: Change) {
        if !change.is_idle() {
            self.0.push(change);
        }
    }

    /// This and then more.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Makes its changes, and becomes the edit that takes them back. It must have been made for this layout as it
    /// now is.
    pub fn apply(&mut self, layout: &mut Layout, touched: &mut Touched) {
        self.0.iter_mut().for_each(|change| change.apply(layout, touched));
        self.0.reverse();
    }
}

impl From<Change> for Edit {
    fn from(change: Change) -> Self {
        Self::from_iter([change])
    }
}

impl FromIterator<Change> for Edit {
    fn from_iter<T: IntoIterator<Item = Change>>(changes: T) -> Self {
        Self(changes.into_iter().filter(|change| !change.is_idle()).collect())
    }
}

impl Change {
    fn is_idle(&self) -> bool {
        match self {
            Self::Track(rows) => rows.is_empty(),
            Self::Signals(rows) => rows.is_empty(),
            Self::Stops(rows) => rows.is_empty(),
            Self::Water(rows) => rows.is_empty(),
            Self::Patches(rows) => rows.is_empty(),
            Self::Streets(rows) => rows.is_empty(),
            Self::Objects(rows) => rows.is_empty(),
            Self::Groups(rows) => rows.is_empty(),
            Self::Places(_, rows) => rows.is_empty(),
            Self::Materials(rows) => rows.is_empty(),
            Self::Lights(rows) => rows.is_empty(),
            Self::Cameras(rows) => rows.is_empty(),
            Self::Trains(rows) => rows.is_empty(),
            Self::Spares(rows) => rows.is_empty(),
            Self::Orders(rows) => rows.is_empty(),
            Self::Jobs(rows) => rows.is_empty(),
            _ => false,
        }
    }

    fn apply(&mut self, layout: &mut Layout, touched: &mut Touched) {
        touched.track |= matches!(self, Self::Track(_) | Self::Gauge(_));
        touched.signals |= matches!(self, Self::Signals(_) | Self::Signalling(_));
        touched.plan |= matches!(self, Self::Plan(_));
        touched.water |= matches!(self, Self::Water(_));
        touched.patches |= matches!(self, Self::Patches(_));
        touched.streets |= matches!(self, Self::Streets(_));
        touched.run |= matches!(self, Self::Trains(_) | Self::Stops(_) | Self::Orders(_) | Self::State(_));
        touched.models |= matches!(self, Self::Models(_));
        match self {
            Self::Heights(key, tile) => touched.heights.extend(layout.terrain.swap_tile(*key, tile)),
            Self::Paint(key, tile) => touched.paint.extend(layout.paint.swap_tile(*key, tile)),
            Self::Title(title) => swap(&mut layout.title, title),
            Self::Gauge(gauge) => swap(&mut layout.gauge, gauge),
            Self::Sky(sky) => swap(&mut layout.sky, sky),
            Self::Plan(plan) => swap(&mut layout.plan, plan),
            Self::Track(rows) => rows.apply(&mut layout.track, |_| {}),
            Self::Signals(rows) => rows.apply(&mut layout.signals, |_| {}),
            Self::Signalling(kind) => swap(&mut layout.signalling, kind),
            Self::Stops(rows) => rows.apply(&mut layout.stops, |_| {}),
            Self::Water(rows) => rows.apply(&mut layout.water, |_| {}),
            Self::Patches(rows) => rows.apply(&mut layout.patches, |_| {}),
            Self::Streets(rows) => rows.apply(&mut layout.streets, |_| {}),
            Self::Objects(rows) => rows.apply(&mut layout.objects, |object| touched.stand(object.at.plan)),
            Self::Groups(rows) => {
                rows.apply(&mut layout.groups, |group| {
                    group.places.iter().for_each(|place| touched.stand(place.at))
                });
            }
            Self::Places(group, rows) => {
                rows.apply(&mut layout.groups[*group].places, |place| touched.stand(place.at))
            }
            Self::Materials(rows) => rows.apply(&mut layout.materials, |_| {}),
            Self::Lights(rows) => rows.apply(&mut layout.lights, |_| {}),
            Self::Cameras(rows) => rows.apply(&mut layout.cameras, |_| {}),
            Self::Trains(rows) => rows.apply(&mut layout.trains, |_| {}),
            Self::Spares(rows) => rows.apply(&mut layout.spares, |_| {}),
            Self::Orders(rows) => rows.apply(&mut layout.orders, |_| {}),
            Self::Jobs(rows) => rows.apply(&mut layout.jobs, |_| {}),
            Self::Puzzle(puzzle) => swap(&mut layout.puzzle, puzzle),
            Self::State(state) => swap(&mut layout.state, state),
            Self::Models(models) => swap(&mut layout.models, models),
        }
    }
}
