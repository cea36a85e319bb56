//! Trains and orders, as they are written down.

use std::fmt;

use tidewater_rail::Stock;

use super::{LockOrder, Service, Splash, Target};

/// A type of vehicle of the user's own.
#[derive(Clone, Debug, PartialEq)]
pub struct StockType {
    /// Its name. It hides a catalogue vehicle of the same name.
    pub id: String,
    /// Its mass, size and forces.
    pub figures: Stock,
    /// The path of a glTF file, or the id of a mod or of a catalogue vehicle, to draw it with.
    pub model: Option<String>,
}

impl StockType {
    /// Its figures, with the catalogue's vehicle that its `model` names, if it does.
    pub(crate) fn stock(&self) -> Stock {
        let kind = self.model.as_deref().map(|model| tidewater_kit::stock::livery::split(model).0);
        let like =
            tidewater_kit::figures::ids().find(|id| kind.is_some_and(|kind| kind.eq_ignore_ascii_case(id)));
        Stock { like, ..self.figures.clone() }
    }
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
    /// What it does by itself.
    pub service: Service,
}

impl Train {
    /// How many vehicles it has.
    pub(crate) fn vehicle_count(&self) -> usize {
        self.vehicles.iter().fold(0, |sum, rake| rake.count.saturating_add(sum))
    }
}

/// A train that is kept off the rails.
#[derive(Clone, Debug, PartialEq)]
pub struct Spare {
    /// Its name.
    pub id: String,
    /// Its vehicles, front first.
    pub vehicles: Vec<Rake>,
}

/// Vehicles of one type in a row, written `3 x box-van`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rake {
    /// How many.
    pub count: usize,
    /// The id of their type, and after ` @ ` any material that their bodies have in place of their own.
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

    /// Vehicles of these types in turn, with like neighbours counted together.
    pub(crate) fn runs(types: &[&str]) -> Vec<Self> {
        types.chunk_by(PartialEq::eq).map(|run| Self { count: run.len(), stock: run[0].to_owned() }).collect()
    }

    /// The type and the material in `box-van @ rust.effect`.
    pub fn parts(stock: &str) -> (&str, Option<&str>) {
        stock.split_once(" @ ").map_or((stock, None), |(kind, material)| (kind.trim(), Some(material.trim())))
    }

    /// The other way round.
    pub fn joined(kind: &str, material: Option<&str>) -> String {
        material.map_or_else(|| kind.to_owned(), |material| format!("{kind} @ {material}"))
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

/// Things to be done at one time, to a train, a piece of track or water.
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
    /// Whether to put the train's derailed vehicles back on the rails.
    pub rerail: bool,
    /// Seconds for which to sound the train's horn or whistle.
    pub horn: Option<f64>,
    /// Where the train is to drive itself.
    pub destination: Option<Target>,
    /// Whether the train is handed to its own driver, or taken over.
    pub self_driving: Option<bool>,
    /// The id of a piece, and the setting of its points or the road to turn it to.
    pub route: Option<(String, String)>,
    /// Whether an engine on a turntable is to have its back to that road.
    pub backwards: bool,
    /// The id of a signal, and whether its route is to be set or else cancelled.
    pub signal: Option<(String, bool)>,
    /// What a lock is to do.
    pub lock: Option<LockOrder>,
    /// What is to be dropped in the water.
    pub ring: Option<Splash>,
}

impl Order {
    /// Whether any of it is for a train, which is the first if it names none.
    pub(crate) fn is_for_train(&self) -> bool {
        [self.throttle, self.brake, self.speed, self.horn].iter().any(Option::is_some)
            || self.uncouple.is_some()
            || self.couple.or(self.self_driving).is_some()
            || self.destination.is_some()
            || self.rerail
    }

    /// Whether it tells nothing to do anything.
    pub(crate) fn is_idle(&self) -> bool {
        !self.is_for_train()
            && self.route.is_none()
            && self.signal.is_none()
            && self.lock.is_none()
            && self.ring.is_none()
    }
}
