//! A saved run, as it is written down: the simulation's state with names in place of numbers.

use tidewater_rail::{Controls, PieceId, TrafficState, VehicleState, Way, Wreck};

/// A run in progress. The trains that it names carry on from here, not from where they were placed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunState {
    /// Seconds on the simulation's clock.
    pub time: f64,
    /// Every set of coupled vehicles.
    pub consists: Vec<SavedConsist>,
    /// Every derailed vehicle.
    pub wrecks: Vec<SavedWreck>,
    /// Every turntable's deck.
    pub decks: Vec<SavedDeck>,
    /// The ids of the buffer stops that have given way.
    pub broken: Vec<String>,
    /// The drivers, the routes that were set by hand, and the barriers.
    pub traffic: SavedTraffic,
}

/// The traffic's state, with trains and pieces named by their ids. What no longer fits is worked out afresh.
pub type SavedTraffic = TrafficState<String, SavedWay>;

/// A derailed vehicle.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedWreck {
    /// The id of the train that it was placed in.
    pub train: String,
    /// Its place in that train.
    pub index: usize,
    /// The route that it left.
    pub left: SavedWay,
    /// How it lies and moves. Its `way` is always [`SavedWreck::NO_WAY`].
    pub wreck: Wreck,
}

impl SavedWreck {
    /// Stands where the simulation has the number of the route that [`SavedWreck::left`] names.
    pub(crate) const NO_WAY: Way = Way { piece: PieceId(0), route: 0, backwards: false };
}

/// The deck of a turntable.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedDeck {
    /// The id of the turntable.
    pub track: String,
    /// Where its front points, counted as a road's angle is.
    pub angle: f64,
    /// The angle that it is on its way to, and its degrees a second.
    pub turning: Option<(f64, f64)>,
}

/// A [`tidewater_rail::ConsistState`] with names in place of numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedConsist {
    /// The routes under it, from its rear to its front.
    pub path: Vec<SavedWay>,
    /// Its vehicles, front first.
    pub vehicles: Vec<SavedVehicle>,
    /// Its throttle and brake.
    pub controls: Controls,
}

/// A [`tidewater_rail::Way`] with its piece's id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedWay {
    /// The id of the piece.
    pub piece: String,
    /// The ends by which a vehicle that goes towards the consist's front enters and leaves it.
    pub ends: [String; 2],
}

/// A vehicle's state, named by the id of the train that it was placed in and its place in that train.
pub type SavedVehicle = VehicleState<(String, usize)>;
