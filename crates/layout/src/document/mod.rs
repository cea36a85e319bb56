//! The layout as plain data, just as its file has it.
//!
//! Lengths are metres, positions are east, north and up, and angles are degrees, with headings by the
//! compass. Entries refer to one another by id, so that a list can be edited without renumbering.

mod jobs;
mod location;
mod material;
mod models;
pub(crate) mod numbers;
mod plan;
mod railway;
mod run;
mod scale;
mod scenery;
mod service;
mod signal;
mod sky;
mod start;
mod street;
pub(crate) mod time;
mod track;
mod water;

pub use jobs::{Job, Puzzle, Rules, Score, WagonRef};
pub use location::Location;
pub(crate) use location::Misplaced;
pub use material::MaterialEntry;
pub use models::OwnModels;
pub(crate) use numbers::{direction_of, hundredths};
pub use plan::Plan;
pub use railway::{Order, Rake, Spare, StockType, Train};
pub use run::{RunState, SavedConsist, SavedDeck, SavedTraffic, SavedVehicle, SavedWay, SavedWreck};
pub use scale::{INCH, Measure, Scale, Units, decimal};
pub use scenery::{Camera, Group, Light, LightKind, Object, Patch, Place, Spot};
pub use service::{Call, Service, Stop, Target};
pub use signal::{Signal, SignalKind};
pub use sky::Sky;
pub use street::Street;
pub(crate) use street::subdivided;
use tidewater_land::{Coat, HeightField};
use tidewater_rail::Conditions;
pub use tidewater_scene::Date;
pub use time::{Moment, time_text};

pub use tidewater_land::{Area, Cover, Planet};
pub use track::{EndRef, Nominal, Placement, Shape, TrackPiece};
pub use water::{Lock, LockOrder, Motion, Splash, Tide, Water, WaterPreset, WaterStyle};

use crate::Subject;

/// The most characters in an id or a path.
pub(crate) const LONGEST_NAME: usize = 255;

/// Whether a file can hold a text as an id or a path.
pub(crate) fn is_name(text: &str) -> bool {
    (1..=LONGEST_NAME).contains(&text.chars().count())
}

/// A railway and its landscape.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// A name for people to read.
    pub title: Option<String>,
    /// The ground as the user shaped it, before levelling.
    pub terrain: HeightField,
    /// The covers that the user has brushed on it.
    pub paint: Coat,
    /// Sun and weather.
    pub sky: Sky,
    /// The planet that it lies on.
    pub planet: Planet,
    /// Its scale as a model, and the limits that it is planned to.
    pub plan: Plan,
    /// Metres between the rails of every piece of track that has no gauge of its own.
    pub gauge: f64,
    /// The pieces of track. Each one's place here is its [`tidewater_rail::PieceId`].
    pub track: Vec<TrackPiece>,
    /// The signals that have been placed. Each one's place here is its [`tidewater_rail::SignalId`].
    pub signals: Vec<Signal>,
    /// The kind of signal to put wherever else the track needs one, if any.
    pub signalling: Option<SignalKind>,
    /// The named places at which trains call.
    pub stops: Vec<Stop>,
    /// Lakes and the sea.
    pub water: Vec<Water>,
    /// Ground cover; later patches lie over earlier ones.
    pub patches: Vec<Patch>,
    /// Made-up roads, which lie over the patches.
    pub streets: Vec<Street>,
    /// Single models.
    pub objects: Vec<Object>,
    /// Models that stand in many places.
    pub groups: Vec<Group>,
    /// Materials with values of the layout's own.
    pub materials: Vec<MaterialEntry>,
    /// Lamps.
    pub lights: Vec<Light>,
    /// Saved views.
    pub cameras: Vec<Camera>,
    /// Adhesion, and what else holds for every train.
    pub physics: Conditions,
    /// The user's own types of vehicle.
    pub stock: Vec<StockType>,
    /// The trains. Each one's place here is its [`tidewater_rail::TrainId`].
    pub trains: Vec<Train>,
    /// Trains whose track has been taken away.
    pub spares: Vec<Spare>,
    /// What is to be done, and when.
    pub orders: Vec<Order>,
    /// Wagons that are to be taken somewhere.
    pub jobs: Vec<Job>,
    /// The game that it is for.
    pub puzzle: Option<Puzzle>,
    /// How far a run has got, if one was saved.
    pub state: Option<RunState>,
    /// The models that it names and the catalogue lacks.
    pub models: OwnModels,
}

impl Layout {
    /// The side of the square when none is given, in metres.
    pub const DEFAULT_SIZE: f64 = 2000.0;

    /// The sides that the square may have, in metres.
    pub const SIZES: std::ops::RangeInclusive<f64> = 10.0..=100_000.0;

    /// Every object that does not float and every copy in a group: its entry, its model, its place and its
    /// height, if that is fixed.
    pub(crate) fn standing(&self) -> impl Iterator<Item = (Subject, &str, Place, Option<f64>)> {
        let objects =
            self.objects.iter().enumerate().filter(|(_, object)| !object.floats).map(|(index, object)| {
                (Subject::new("object", index, "at"), &*object.model, object.place(), object.at.height)
            });
        objects.chain(self.groups.iter().enumerate().flat_map(|(index, group)| {
            let subject = Subject::new("group", index, "places");
            group
                .places
                .iter()
                .enumerate()
                .map(move |(copy, place)| (subject.element(copy), &*group.model, *place, None))
        }))
    }

    /// Nothing but ground.
    pub fn new(terrain: HeightField) -> Self {
        Self {
            title: None,
            terrain,
            paint: Coat::default(),
            sky: Sky::default(),
            planet: Planet::default(),
            plan: Plan::default(),
            gauge: tidewater_rail::STANDARD_GAUGE,
            track: Vec::new(),
            signals: Vec::new(),
            signalling: None,
            stops: Vec::new(),
            water: Vec::new(),
            patches: Vec::new(),
            streets: Vec::new(),
            objects: Vec::new(),
            groups: Vec::new(),
            materials: Vec::new(),
            lights: Vec::new(),
            cameras: Vec::new(),
            physics: Conditions::default(),
            stock: Vec::new(),
            trains: Vec::new(),
            spares: Vec::new(),
            orders: Vec::new(),
            jobs: Vec::new(),
            puzzle: None,
            state: None,
            models: OwnModels::default(),
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(HeightField::flat(Self::DEFAULT_SIZE, 4.0, 0.0))
    }
}
