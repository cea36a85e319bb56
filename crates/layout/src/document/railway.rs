//! Trains, orders and a saved run, as they are written down.

use std::fmt;

use tidewater_rail::{Controls, Stock};

/// A type of vehicle of the user's own.
#[derive(Clone, Debug, PartialEq)]
pub struct StockType {
    /// Its name. It hides a catalogue vehicle of the same name.
    pub id: String,
    /// Its mass, size and forces.
    pub figures: Stock,
}

/// Coupled vehicles, and how they start out.
#[derive(Clone, Debug, PartialEq)]
pub struct Train {
    /// Its name, unique among the trains.
    pub id: String,
    /// The id of the piece that its front is on.
    pub on: String,
    /// From the start of that piece to its front buffers. If absent, they are at the end that it faces.
    pub offset: Option<f64>,
    /// The end of the piece that it faces.
    pub facing: String,
    /// In m/s, positive forwards.
    pub speed: f64,
    /// From -1 to 1, already built up.
    pub throttle: f64,
    /// From 0 to 1, already built up.
    pub brake: f64,
    /// A speed to hold, in m/s.
    pub cruise: Option<f64>,
    /// Its vehicles, front first.
    pub vehicles: Vec<Rake>,
}

/// Vehicles of one type in a row, written `3 x box-van`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rake {
    /// How many.
    pub count: usize,
    /// The id of their type.
    pub stock: String,
}

impl Rake {
    /// Reads `box-van` or `3 x box-van`.
    pub fn parse(text: &str) -> Self {
        let counted = text.split_once(['x', 'X', '×', '*']).and_then(|(count, stock)| {
            let digits = count.trim();
            let is_count = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            (is_count && stock.starts_with(char::is_whitespace))
                .then(|| (digits.parse().unwrap_or(usize::MAX), stock))
        });
        let (count, stock) = counted.unwrap_or((1, text));
        Self { count, stock: stock.trim().to_owned() }
    }
}

impl fmt::Display for Rake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if Self::parse(&self.stock) == *self {
            formatter.write_str(&self.stock)
        } else {
            write!(formatter, "{} x {}", self.count, self.stock)
        }
    }
}

/// Things to be done at one time, to a train, a turnout or both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order {
    /// Seconds on the simulation's clock.
    pub time: f64,
    /// The id of the train; the first train if absent.
    pub train: Option<String>,
    /// From -1 to 1.
    pub throttle: Option<f64>,
    /// From 0 to 1.
    pub brake: Option<f64>,
    /// A speed to hold, in m/s.
    pub speed: Option<f64>,
    /// The index of the vehicle to uncouple behind.
    pub uncouple: Option<usize>,
    /// Whether to couple to whatever the train next touches.
    pub couple: Option<bool>,
    /// The id of a turnout, and the route to set.
    pub route: Option<(String, String)>,
}

/// A run in progress. The trains that it names carry on from here, not from where they were placed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunState {
    /// Seconds on the simulation's clock.
    pub time: f64,
    /// Every set of coupled vehicles.
    pub consists: Vec<SavedConsist>,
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedWay {
    /// The id of the piece.
    pub piece: String,
    /// The ends by which a vehicle that goes towards the consist's front enters and leaves it.
    pub ends: [String; 2],
}

/// A [`tidewater_rail::VehicleState`] with its train's id.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedVehicle {
    /// The id of the train that it was placed in.
    pub train: String,
    /// Its place in that train.
    pub index: usize,
    /// Whether it faces the consist's rear.
    pub reversed: bool,
    /// From the beginning of the path to its middle.
    pub at: f64,
    /// In m/s towards the consist's front.
    pub speed: f64,
    /// Metres that its wheels have rolled.
    pub rolled: f64,
    /// Newtons at its rear.
    pub coupler_force: f64,
}
