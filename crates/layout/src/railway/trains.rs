//! Making up the trains and putting them on the track.

use tidewater_input::{Finding, excerpt};
use tidewater_kit::figures;
use tidewater_rail::{
    self as rail, ConsistState, Controls, PlaceError, Port, Setup, Simulation, Track, TrainId, Way,
};

use super::{Names, saved};
use crate::{EndRef, Subject, Train, problem::Problems};

/// The most vehicles in one layout.
const MAX_VEHICLES: usize = 100_000;

/// The simulation at the saved time, if every piece was laid and every train fits.
pub(super) fn place(names: &Names, track: &Track, problems: &mut Problems) -> Option<Simulation> {
    let layout = names.layout;
    let trains = make_up(names, problems);
    let faced = layout.trains.iter().enumerate().map(|(index, train)| {
        let subject = |key| Subject::new("train", index, key);
        names.pieces.find(&train.on, subject("on"), problems)?;
        names.port(&EndRef::new(&train.on, &train.facing), subject("facing"), problems)
    });
    let faced: Vec<_> = faced.collect();
    let running = saved::consists(names, track, problems);
    let (trains, running) = (trains?, running?);
    if track.pieces().len() < layout.track.len() {
        return None;
    }

    let errors = problems.errors;
    let mut setup = Setup::new(track.clone(), &trains);
    let mut saved = vec![false; trains.len()];
    for (index, consist) in running.iter().enumerate() {
        consist.vehicles.iter().for_each(|vehicle| saved[vehicle.id.train.0] = true);
        if let Err(error) = setup.place(consist) {
            problems.add(Subject::new("state.consist", index, "path"), saved::mismatch(error));
        }
    }
    for (index, train) in layout.trains.iter().enumerate().filter(|&(index, _)| !saved[index]) {
        let Some(faced) = faced[index] else { continue };
        let placed = starting_state(setup.track(), train, (TrainId(index), &trains[index]), faced);
        if let Err(error) = placed.and_then(|state| setup.place(&state)) {
            let position = Some(track.piece(faced.piece).start().position.to_array());
            problems.add(
                Subject::new("train", index, "offset"),
                Finding { position, ..misfit(names, train, error) },
            );
        }
    }
    let started = setup.start(layout.state.as_ref().map_or(0.0, |state| state.time));
    if let Err(missing) = &started
        && saved[missing.train.0]
        && problems.errors == errors
    {
        let finding = saved::mismatch(format!("it has no place for vehicle {} of this train", missing.index));
        problems.add(Subject::new("train", missing.train.0, "vehicles"), finding);
    }
    started.ok()
}

fn make_up(names: &Names, problems: &mut Problems) -> Option<Vec<rail::Train>> {
    let (layout, errors) = (names.layout, problems.errors);
    let mut room = MAX_VEHICLES;
    let mut trains = Vec::with_capacity(layout.trains.len());
    for (index, train) in layout.trains.iter().enumerate() {
        let subject = Subject::new("train", index, "vehicles");
        if train.vehicles.iter().all(|rake| rake.count == 0) {
            let finding =
                Finding::error("empty-train", format!("the train `{}` has no vehicles", excerpt(&train.id)));
            problems.add(subject, finding.with_fix("list some, such as [\"diesel\", \"3 x box-van\"]"));
        }
        let mut vehicles = Vec::new();
        for (element, rake) in train.vehicles.iter().enumerate() {
            let own =
                names.stock.get(&rake.stock).map(|index| (rake.stock.clone(), layout.stock[index].figures));
            let listed = || {
                Some(rake.stock.to_lowercase()).and_then(|id| figures::stock(&id).map(|stock| (id, stock)))
            };
            let Some(vehicle) = own.or_else(listed) else {
                let known = names.stock.names.iter().copied().chain(figures::ids().map(|id| id as &str));
                problems.unknown(subject.element(element), "type of vehicle", &rake.stock, known);
                continue;
            };
            let Some(left) = room.checked_sub(rake.count) else {
                let message = format!("a layout holds at most {MAX_VEHICLES} vehicles");
                problems.add(subject.element(element), Finding::error("too-many", message));
                return None;
            };
            room = left;
            vehicles.extend(std::iter::repeat_n(vehicle, rake.count));
        }
        trains.push(rail::Train { id: train.id.clone(), vehicles });
    }
    (problems.errors == errors).then_some(trains)
}

fn starting_state(
    track: &Track,
    train: &Train,
    made_up: (TrainId, &rail::Train),
    faced: Port,
) -> Result<ConsistState, PlaceError> {
    let (route, entered_backwards) = track
        .piece(faced.piece)
        .route_from(faced.end)
        .ok_or(PlaceError::Mismatch("it has no rails that lead to that end"))?;
    let backwards = !entered_backwards;
    let length = track.piece(faced.piece).routes()[route].length();
    let offset = train.offset.unwrap_or(if backwards { 0.0 } else { length });
    let controls = Controls { cruise: train.cruise, ..Controls::steady(train.throttle, train.brake) };
    let standing =
        ConsistState::standing(track, made_up, Way { piece: faced.piece, route, backwards }, offset)?;
    Ok(standing.running(train.speed, controls))
}

fn misfit(names: &Names, train: &Train, error: PlaceError) -> Finding {
    let id = excerpt(&train.id);
    if let PlaceError::Overlaps { other, piece } = error {
        let [other, piece] = [names.trains.names[other.train.0], names.pieces.names[piece.0]].map(excerpt);
        return Finding::error("trains-overlap", format!("the train `{id}` overlaps `{other}` on `{piece}`"))
            .with_fix("move one of them: `offset` places a train's front, and the rest trails behind");
    }
    let fix = match error {
        PlaceError::OffPiece { .. } => "`offset` counts from the start of the piece named by `on`",
        PlaceError::DoesNotFit { .. } => {
            "move its front further on with `offset`, or lay more track behind it"
        }
        PlaceError::OverlapsItself => "take off some vehicles, or make the loop longer",
        _ => "name another piece with `on`",
    };
    let message = format!("the train `{id}` does not fit on `{}`: {error}", excerpt(&train.on));
    Finding::error("train-does-not-fit", message).with_fix(fix)
}
