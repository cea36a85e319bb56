//! Track, trains and orders as they are written down.

use std::fmt;

use tidewater_rail::{Controls, End, Hand, PieceKind, Stock};

use super::Spot;

/// One piece of track.
#[derive(Clone, Debug, PartialEq)]
pub struct TrackPiece {
    /// Its name, unique among the pieces.
    pub id: String,
    /// Where it starts.
    pub start: Placement,
    /// What it is.
    pub shape: Shape,
}

/// Where a piece starts.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    /// At a place of its own.
    At {
        /// The centre of the rail tops.
        at: Spot,
        /// The way that it sets out.
        heading: f64,
    },
    /// From an end of another piece. For a link, this is its `from`.
    After(EndRef),
}

/// An end of a piece, written `main.end`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EndRef {
    /// The id of the piece.
    pub piece: String,
    /// Which of its ends.
    pub end: End,
}

impl EndRef {
    /// The given end of the piece with this id.
    pub fn new(piece: impl Into<String>, end: End) -> Self {
        Self { piece: piece.into(), end }
    }
}

impl fmt::Display for EndRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.piece, self.end.name())
    }
}

/// The kind and the dimensions of a piece. Grades are per cent, rising from its start.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Straight track.
    Straight {
        /// In plan.
        length: f64,
        /// Its rise.
        grade: f64,
    },
    /// Track of one radius.
    Arc {
        /// Of the centre line.
        radius: f64,
        /// How far it turns, positive to the right.
        angle: f64,
        /// Its rise.
        grade: f64,
    },
    /// Points.
    Turnout {
        /// The side to which the branch leaves.
        hand: Hand,
        /// Of the branch.
        radius: f64,
        /// The route that is set: `End` or `Branch`.
        route: End,
        /// Its rise.
        grade: f64,
    },
    /// Track that finds its own shape.
    Link {
        /// The end that it leads to.
        to: EndRef,
        /// The least radius that it may use.
        radius: f64,
    },
    /// Closes an end.
    BufferStop,
}

impl Shape {
    /// The kind of piece that it makes.
    pub fn kind(&self) -> PieceKind {
        match self {
            Self::Straight { .. } => PieceKind::Straight,
            Self::Arc { .. } => PieceKind::Arc,
            Self::Turnout { hand, .. } => PieceKind::Turnout(*hand),
            Self::Link { .. } => PieceKind::Link,
            Self::BufferStop => PieceKind::BufferStop,
        }
    }
}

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
    pub facing: End,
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
    pub route: Option<(String, End)>,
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
    /// The piece, and the end that the route leads to from its start.
    pub route: EndRef,
    /// Whether the consist's front is towards the start.
    pub backwards: bool,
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
