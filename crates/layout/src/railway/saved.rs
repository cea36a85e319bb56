//! A run's state, between the simulation's numbers and the document's names.

use std::fmt::Display;

use tidewater_input::Finding;
use tidewater_rail::{ConsistState, PieceId, Simulation, TrainId, VehicleId, VehicleState, Way};

use super::Names;
use crate::{Layout, RunState, SavedConsist, SavedVehicle, SavedWay, Shape, Subject, problem::Problems};

const START_AGAIN: &str =
    "undo the change, or delete [state] and every [[state.consist]] to start the run again";

impl Layout {
    /// Records the time, the points and every vehicle, so that building this layout carries the run on
    /// exactly. The simulation must be one that was built from this layout.
    pub fn capture(&mut self, simulation: &Simulation) {
        let track = simulation.track();
        for (entry, (_, piece)) in self.track.iter_mut().zip(track.pieces()) {
            if let Shape::Turnout { route, .. } | Shape::Crossing { route, .. } = &mut entry.shape {
                *route = piece.setting();
            }
        }
        let way = |&way: &Way| {
            let piece = track.piece(way.piece);
            let name = |way| track.exit(way).map_or("", |port| piece.end_name(port.end)).to_owned();
            SavedWay { piece: piece.id().to_owned(), ends: [way.reversed(), way].map(name) }
        };
        let vehicle = |&VehicleState { id, reversed, at, speed, rolled, coupler_force }: &VehicleState| {
            let train = simulation.train_name(id.train).to_owned();
            SavedVehicle { train, index: id.index, reversed, at, speed, rolled, coupler_force }
        };
        let consists = simulation.state().into_iter().map(|consist| SavedConsist {
            path: consist.path.iter().map(way).collect(),
            vehicles: consist.vehicles.iter().map(vehicle).collect(),
            controls: consist.controls,
        });
        self.state = Some(RunState { time: simulation.time(), consists: consists.collect() });
    }
}

/// The saved consists, if every name in them is known.
pub(super) fn consists(
    names: &Names,
    track: &tidewater_rail::Track,
    problems: &mut Problems,
) -> Option<Vec<ConsistState>> {
    let errors = problems.errors;
    let mut consists = Vec::new();
    for (index, saved) in names.layout.state.iter().flat_map(|state| &state.consists).enumerate() {
        let way = |way: &SavedWay| {
            let find = || {
                let id = PieceId(
                    names
                        .pieces
                        .get(&way.piece)
                        .filter(|_| track.pieces().len() == names.layout.track.len())?,
                );
                let ends = way.ends.each_ref().map(|end| names.layout.track[id.0].shape.end(end));
                let ways = (0..track.piece(id).routes().len()).map(|route| Way {
                    piece: id,
                    route,
                    backwards: false,
                });
                ways.flat_map(|way| [way, way.reversed()]).find(|&way| {
                    [way.reversed(), way].map(|way| track.exit(way).map(|port| port.end)) == ends
                })
            };
            find().ok_or(("path", way.piece.clone()))
        };
        let vehicle = |&SavedVehicle { ref train, index, reversed, at, speed, rolled, coupler_force }| {
            let train = TrainId(names.trains.get(train).ok_or(("vehicles", train.clone()))?);
            Ok(VehicleState { id: VehicleId { train, index }, reversed, at, speed, rolled, coupler_force })
        };
        let path: Result<_, (_, String)> = saved.path.iter().map(way).collect();
        match (path, saved.vehicles.iter().map(vehicle).collect()) {
            (Ok(path), Ok(vehicles)) => {
                consists.push(ConsistState { path, vehicles, controls: saved.controls })
            }
            (Err((key, name)), _) | (_, Err((key, name))) => {
                let finding = mismatch(format!("`{}` is gone", tidewater_input::excerpt(&name)));
                problems.add(Subject::new("state.consist", index, key), finding);
            }
        }
    }
    (problems.errors == errors).then_some(consists)
}

pub(super) fn mismatch(why: impl Display) -> Finding {
    Finding::error("state-mismatch", format!("the saved run does not fit the layout: {why}"))
        .with_fix(START_AGAIN)
}
