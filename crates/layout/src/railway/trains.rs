//! Making up the trains and putting them on the track.

use tidewater_input::{Finding, excerpt};
use tidewater_kit::{figures, stock::livery::LIVERIES};
use tidewater_rail::{
    self as rail, ConsistState, Controls, End, Obstacle, PieceId, PlaceError, Setup, Simulation, Track,
    TrainId, Way, World,
};

use super::{Names, saved};
use crate::{EndRef, Rake, Shape, Spare, Subject, Train, problem::Problems};

/// The most vehicles in one layout's trains, and the most in its spares.
pub(super) const MAX_VEHICLES: usize = 100_000;

/// The simulation at the saved time, if every piece was laid and every train fits.
pub(super) fn place(
    names: &Names,
    track: &Track,
    world: World,
    problems: &mut Problems,
) -> Option<Simulation> {
    let layout = names.layout;
    check_spares(&layout.spares, problems);
    let trains = make_up(names, problems);
    let faced = layout.trains.iter().enumerate().map(|(index, train)| {
        let subject = |key| Subject::new("train", index, key);
        let piece = names.pieces.find(&train.on, subject("on"), problems)?;
        let shape = &layout.track[piece].shape;
        // A turntable need have no road called `end`. Facing it is then facing the way that the deck does.
        if matches!(shape, Shape::Turntable { .. }) && train.facing == "end" && shape.end("end").is_none() {
            return Some((PieceId(piece), None));
        }
        // Nor need a section, which also has names for where its routes finish at buffers.
        if matches!(shape, Shape::Section { .. }) && shape.end(&train.facing).is_none() {
            let laid = (track.pieces().len() == layout.track.len()).then(|| track.piece(PieceId(piece)))?;
            if train.facing == "end" || finishing(laid, &train.facing).is_some() {
                return Some((PieceId(piece), None));
            }
        }
        let port = names.port(&EndRef::new(&train.on, &train.facing), subject("facing"), problems)?;
        Some((port.piece, Some(port.end)))
    });
    let faced: Vec<_> = faced.collect();
    let trains = trains.filter(|_| track.pieces().len() == layout.track.len())?;

    let errors = problems.errors;
    let mut setup = Setup::new(track.clone(), &trains);
    (setup.world, setup.conditions) = (world, layout.physics);
    let saved = saved::resume(names, &mut setup, problems);
    for (index, train) in layout.trains.iter().enumerate().filter(|&(index, _)| !saved[index]) {
        let Some(faced) = faced[index] else { continue };
        let placed = starting_state(setup.track(), train, (TrainId(index), &trains[index]), faced);
        if let Err(error) = placed.and_then(|state| setup.place(&state)) {
            let position = Some(track.piece(faced.0).start().position.to_array());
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
    let mut simulation = started.ok()?;
    check_room(names, &mut simulation, &saved, problems);
    Some(simulation)
}

impl Names<'_> {
    /// Reports it if a train has no vehicle at this place.
    pub(super) fn check_vehicle(
        &self,
        train: usize,
        vehicle: usize,
        subject: Subject,
        problems: &mut Problems,
    ) {
        let count = self.vehicle_counts[train];
        if vehicle >= count {
            let message =
                format!("the train `{}` has no vehicle {vehicle}", excerpt(self.trains.names[train]));
            let fix = format!("its vehicles count from 0 at the front to {}", count.saturating_sub(1));
            problems.add(subject, Finding::error("no-such-vehicle", message).with_fix(fix));
        }
    }
}

/// Spares are not made up until they are put back, but they are counted and listed.
fn check_spares(spares: &[Spare], problems: &mut Problems) {
    let mut count = 0;
    for (index, spare) in spares.iter().enumerate() {
        for (element, rake) in spare.vehicles.iter().enumerate() {
            count = rake.count.saturating_add(count);
            if count > MAX_VEHICLES {
                let message = format!("a layout holds at most {MAX_VEHICLES} spare vehicles");
                let subject = Subject::new("spare", index, "vehicles").element(element);
                return problems.add(subject, Finding::error("too-many", message));
            }
        }
    }
}

/// Reports each train that was placed into another on a neighbouring track. One that stands in an obstacle has
/// been warned of already, and is held there.
fn check_room(names: &Names, simulation: &mut Simulation, saved: &[bool], problems: &mut Problems) {
    let mut reported = saved.to_vec();
    for (first, obstacle) in simulation.overlaps(0.01) {
        let Obstacle::Vehicle(second) = obstacle else { continue };
        let (own, other) =
            if saved[second.train.0] { (first, obstacle) } else { (second, Obstacle::Vehicle(first)) };
        if std::mem::replace(&mut reported[own.train.0], true) {
            continue;
        }
        let id = excerpt(names.trains.names[own.train.0]);
        let message =
            format!("vehicle {} of the train `{id}` overlaps {}", own.index, simulation.name(other));
        let finding =
            Finding::error("trains-overlap", message).with_fix("move the train along with `offset`");
        let position = simulation.vehicle(own).map(|vehicle| vehicle.position().to_array());
        problems.add(Subject::new("train", own.train.0, "offset"), Finding { position, ..finding });
    }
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
        let gauge = names.pieces.get(&train.on).and_then(|on| layout.track[on].gauge).unwrap_or(layout.gauge);
        let mut vehicles = Vec::new();
        for (element, rake) in train.vehicles.iter().enumerate() {
            let (kind, material) = Rake::parts(&rake.stock);
            let own = names.stock.get(kind).map(|index| (kind.to_owned(), layout.stock[index].stock()));
            let listed =
                || Some(kind.to_lowercase()).and_then(|id| figures::stock(&id).map(|stock| (id, stock)));
            let named =
                |(id, stock): (String, _)| (Rake::joined(&id, material), rail::Stock { gauge, ..stock });
            let Some(vehicle) = own.or_else(listed).map(named) else {
                if let Some((count, stock)) =
                    rake.stock.split_once(' ').filter(|(count, _)| count.parse::<usize>().is_ok())
                {
                    let finding = Finding::error(
                        "unknown-id",
                        format!("there is no type of vehicle called `{}`", excerpt(&rake.stock)),
                    );
                    problems.add(
                        subject.element(element),
                        finding.with_fix(format!("did you mean `{count} x {}`?", excerpt(stock.trim()))),
                    );
                    continue;
                }
                let typed = kind.to_lowercase();
                if let Some((_, colour)) =
                    typed.rsplit_once(" in ").filter(|it| figures::stock(it.0).is_some())
                {
                    let finding = Finding::error(
                        "unknown-id",
                        format!("there is no livery called `{}`", excerpt(colour)),
                    );
                    let fix = format!("they are {}", LIVERIES.map(|livery| livery.0).join(", "));
                    problems.add(subject.element(element), finding.with_fix(fix));
                    continue;
                }
                let known = names.stock.names.iter().copied().chain(figures::ids().map(|id| id as &str));
                let known = known.chain(layout.models.mod_ids.iter().map(String::as_str));
                problems.unknown(subject.element(element), "type of vehicle", kind, known);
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
    (piece, faced): (PieceId, Option<End>),
) -> Result<ConsistState, PlaceError> {
    let unended = finishing(track.piece(piece), &train.facing).unwrap_or(0);
    let entered = faced.map_or(Some((unended, true)), |end| track.piece(piece).route_from(end));
    let (route, backwards) = entered.ok_or(PlaceError::Mismatch("it has no rails that lead to that end"))?;
    let way = Way { piece, route, backwards }.reversed();
    let (length, backwards) = (track.route(way).length(), way.backwards);
    let offset = train.offset.unwrap_or(if backwards { 0.0 } else { length });
    let controls = Controls { cruise: train.cruise, ..Controls::steady(train.throttle, train.brake) };
    let standing = ConsistState::standing(track, made_up, way, offset)?;
    Ok(standing.running(train.speed, controls))
}

/// The route of a piece whose far end has this name.
fn finishing(piece: &rail::Piece, name: &str) -> Option<usize> {
    (0..piece.routes().len()).find(|&route| piece.route_ends(route)[1].eq_ignore_ascii_case(name))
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
