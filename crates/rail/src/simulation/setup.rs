//! Putting trains on the track, with every check that keeps a run sound from its first step.

use std::collections::BTreeMap;

use super::{
    ConsistState, PlaceError, Roster, Simulation, Train, TrainId, Vehicle, VehicleId, orders::COUPLING_REACH,
    outlook::Outlook,
};
use crate::{
    PieceId, Track, steps_in,
    train::{
        consist::{Car, Consist},
        path::{Line, Path},
    },
};

/// Overlaps under this many metres are rounding.
const TOLERANCE: f64 = 1e-4;

/// The consist of a vehicle that has not been placed.
const UNPLACED: usize = usize::MAX;

/// The part of a route that a consist stands on.
#[derive(Clone, Copy, Debug)]
struct Span {
    route: usize,
    to: f64,
    consist: usize,
}

/// A simulation in the making: name the trains, place each of their vehicles once, and start.
#[derive(Debug)]
pub struct Setup {
    simulation: Simulation,
    /// By piece and by where on it they begin. Distances are not negative, so their bits sort as they do.
    taken: BTreeMap<(PieceId, u64), Span>,
}

impl Setup {
    /// Empty track, and the trains that are to stand on it. A [`TrainId`] is a place in `trains`.
    pub fn new(track: Track, trains: &[Train]) -> Self {
        let outlook = Outlook::new(track.pieces().len());
        let mut simulation = Simulation { outlook, line: Line::new(track), ..Simulation::default() };
        for (number, train) in trains.iter().enumerate() {
            let first = simulation.vehicles.len();
            let lead =
                first + train.vehicles.iter().position(|(_, stock)| stock.is_locomotive()).unwrap_or(0);
            simulation.trains.push(Roster {
                name: train.id.clone(),
                first,
                lead,
                count: train.vehicles.len(),
            });
            simulation.vehicles.extend(train.vehicles.iter().enumerate().map(|(index, (name, stock))| {
                Vehicle {
                    id: VehicleId { train: TrainId(number), index },
                    stock_id: name.clone(),
                    stock: *stock,
                    consist: UNPLACED,
                    slot: 0,
                }
            }));
        }
        Self { simulation, taken: BTreeMap::new() }
    }

    /// The track, with the points as the trains placed so far have set them.
    pub fn track(&self) -> &Track {
        self.simulation.track()
    }

    /// Puts vehicles on the track, and sets the points under them. Nothing changes if they do not fit.
    pub fn place(&mut self, state: &ConsistState) -> Result<(), PlaceError> {
        let mut consist = self.consist(state)?;
        let index = self.simulation.consists.len();
        let (rear, front) = (consist.last().rear(), consist.first().front());
        let mut added = Vec::new();
        for leg in &consist.path.legs {
            let [a, b] = [rear, front].map(|at| leg.on_route(at).clamp(0.0, leg.length));
            let (from, to) = (a.min(b) + 0.0, a.max(b));
            let (piece, span) = (leg.way.piece, Span { route: leg.way.route, to, consist: index });
            if let Some(other) = self.obstruction(piece, from, span) {
                for key in &added {
                    self.taken.remove(key);
                }
                return Err(match self.simulation.consists.get(other) {
                    Some(other) => PlaceError::Overlaps {
                        other: self.simulation.vehicles[other.first().vehicle].id,
                        piece,
                    },
                    None => PlaceError::OverlapsItself,
                });
            }
            if to > from && !self.taken.contains_key(&(piece, from.to_bits())) {
                added.push((piece, from.to_bits()));
                self.taken.insert((piece, from.to_bits()), span);
            }
        }
        for way in consist.path.ways() {
            self.simulation.line.occupy(way);
        }
        consist.follow(&mut self.simulation.line, |_| ());
        self.simulation.consists.push(consist);
        self.simulation.index_consist(index);
        Ok(())
    }

    /// The simulation, with its clock at `time` seconds; or the first vehicle that has not been placed.
    pub fn start(self, time: f64) -> Result<Simulation, VehicleId> {
        let mut simulation = self.simulation;
        if let Some(vehicle) = simulation.vehicles.iter().find(|vehicle| vehicle.consist == UNPLACED) {
            return Err(vehicle.id);
        }
        simulation.steps = steps_in(time);
        simulation.chain.reserve(simulation.vehicles.len());
        simulation.leaders.reserve(simulation.consists.len());
        Ok(simulation)
    }

    /// The consist that already stands on `from..span.to` of the piece, or on its other route.
    fn obstruction(&self, piece: PieceId, from: f64, span: Span) -> Option<usize> {
        let any = self.taken.range((piece, 0)..=(piece, u64::MAX)).next().map(|(_, other)| other);
        let before_end = (piece, (span.to - TOLERANCE).max(0.0).to_bits());
        let nearest = self.taken.range((piece, 0)..before_end).next_back().map(|(_, other)| other);
        (any.filter(|other| other.route != span.route))
            .or(nearest.filter(|other| other.to > from + TOLERANCE))
            .map(|other| other.consist)
    }

    fn consist(&self, state: &ConsistState) -> Result<Consist, PlaceError> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(PlaceError::Mismatch(fault)) };
        let (track, simulation) = (self.track(), &self.simulation);
        require(!state.path.is_empty() && !state.vehicles.is_empty(), "it has no track or no vehicles")?;
        require(state.path.iter().all(|&way| track.has(way)), "its path names a route that does not exist")?;
        let joined = state.path.windows(2).all(|ways| {
            track.beyond(ways[0]).is_some_and(|port| track.exit(ways[1].reversed()) == Some(port))
        });
        require(joined, "the pieces of its path are not joined")?;

        let mut cars = Vec::with_capacity(state.vehicles.len());
        for placed in &state.vehicles {
            let vehicle =
                simulation.index_of(placed.id).ok_or(PlaceError::Mismatch("it names an unknown vehicle"))?;
            cars.push(Car {
                vehicle,
                stock: simulation.vehicles[vehicle].stock,
                sense: if placed.reversed { -1.0 } else { 1.0 },
                at: placed.at,
                speed: placed.speed,
                rolled: placed.rolled,
                coupler_force: placed.coupler_force,
                free: 0.0,
                grip: 0.0,
            });
        }
        let mut vehicles: Vec<_> = cars.iter().map(|car| car.vehicle).collect();
        vehicles.sort_unstable();
        vehicles.dedup();
        let unplaced = vehicles.iter().all(|&vehicle| simulation.vehicles[vehicle].consist == UNPLACED);
        require(unplaced && vehicles.len() == cars.len(), "one of its vehicles is placed twice")?;
        let coupled = cars.windows(2).all(|pair| {
            let travel = (pair[0].stock.slack + pair[1].stock.slack).max(COUPLING_REACH);
            (-TOLERANCE..=travel + TOLERANCE).contains(&(pair[0].rear() - pair[1].front()))
        });
        require(coupled, "its vehicles are not spaced as their lengths and couplers require")?;

        let path = Path::new(track, state.path.iter().copied());
        let consist = Consist { cars, path, controls: state.controls, asleep: false };
        let within =
            consist.last().rear() > -TOLERANCE && consist.first().front() < consist.path.length() + TOLERANCE;
        require(within, "its vehicles reach beyond its path")?;
        Ok(consist)
    }
}
