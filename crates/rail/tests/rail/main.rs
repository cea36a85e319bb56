//! Track and trains against answers that are known beforehand.

mod allocation;
mod contact;
mod geometry;
mod joints;
mod junctions;
mod links;
mod motion;
mod random;

use glam::DVec3;
use tidewater_rail::*;

const A: TrainId = TrainId(0);
const B: TrainId = TrainId(1);

const WAGON: Stock = Stock {
    mass: 40_000.0,
    length: 10.0,
    wheelbase: 6.0,
    resistance: [0.0; 3],
    brake_force: 30_000.0,
    tractive_effort: 0.0,
    power: 0.0,
    slack: 0.0,
    rotating_mass: 0.0,
};

const ENGINE: Stock = Stock { mass: 80_000.0, length: 16.0, tractive_effort: 100_000.0, ..WAGON };

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

fn eastwards(east: f64, north: f64) -> Pose {
    Pose::from_heading(DVec3::new(east, north, 0.0), 90.0)
}

fn far_end(piece: &Piece) -> Pose {
    piece.end(End::END).unwrap()
}

/// One straight, eastwards from the origin.
fn line(length: f64, slope: f64) -> Vec<Piece> {
    vec![Piece::straight("main", eastwards(0.0, 0.0), length, slope)]
}

/// A train to be placed.
#[derive(Clone, Debug)]
struct Placed {
    stock: Vec<Stock>,
    way: Way,
    offset: f64,
    speed: f64,
    controls: Controls,
}

/// A train at rest on the first piece, facing its end.
fn train(stock: &[Stock], offset: f64) -> Placed {
    let way = Way { piece: PieceId(0), route: 0, backwards: false };
    Placed { stock: stock.to_vec(), way, offset, speed: 0.0, controls: Controls::default() }
}

impl Placed {
    fn on(self, piece: usize) -> Self {
        Self { way: Way { piece: PieceId(piece), ..self.way }, ..self }
    }

    fn turned(self) -> Self {
        Self { way: self.way.reversed(), ..self }
    }

    fn at(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    fn driven(self, throttle: f64, brake: f64) -> Self {
        Self { controls: Controls::steady(throttle, brake), ..self }
    }
}

fn made_up(placed: &[Placed]) -> Vec<Train> {
    let vehicles = |train: &Placed| train.stock.iter().map(|&stock| (String::new(), stock)).collect();
    placed.iter().map(|train| Train { id: String::new(), vehicles: vehicles(train) }).collect()
}

fn try_start(pieces: Vec<Piece>, placed: &[Placed]) -> Result<Simulation, PlaceError> {
    let trains = made_up(placed);
    let mut setup = Setup::new(Track::new(pieces), &trains);
    for (index, train) in placed.iter().enumerate() {
        let standing =
            ConsistState::standing(setup.track(), (TrainId(index), &trains[index]), train.way, train.offset)?;
        setup.place(&standing.running(train.speed, train.controls))?;
    }
    Ok(setup.start(0.0).unwrap())
}

fn start(pieces: Vec<Piece>, placed: &[Placed]) -> Simulation {
    try_start(pieces, placed).unwrap()
}

fn positions(simulation: &Simulation) -> Vec<DVec3> {
    simulation.vehicles().map(|vehicle| vehicle.pose(1.0).position).collect()
}

fn event_names(simulation: &mut Simulation) -> Vec<&'static str> {
    simulation.take_events().map(|event| event.kind.name()).collect()
}
