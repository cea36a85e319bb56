//! Where new vehicles would stand if they were put on the rails at a point.

use glam::DVec3;
use tidewater_kit::figures;
use tidewater_rail::{
    ConsistState, Controls, PlaceError, Pose, Simulation, Stock, Track, Train, TrainId, VEHICLE_WIDTH,
    VehicleView,
};

use super::{Along, probe::Heading};
use crate::{Layout, Rake};

/// Vehicles whose buffers would be within this many metres of a train's are put up against it.
const SNAP: f64 = 6.0;
/// Routes that are nearer than this many metres are one to the eye.
const SAME_ROAD: f64 = 1.5;

/// Vehicles on the rails that are not yet in the layout.
#[derive(Clone, Debug)]
pub struct Seat {
    /// The middle of each, the way that it faces, with its length.
    pub bodies: Vec<(Pose, f64)>,
    /// Why they cannot stand there.
    pub fault: Option<String>,
    /// Whether they are up against a train.
    pub touches: bool,
    pub(super) vehicles: Vec<Rake>,
    pub(super) consist: Option<ConsistState>,
}

impl Seat {
    /// With their middle at a point, facing the way that its route runs unless `flipped`. They slide clear of the
    /// end of the line and, if `snaps`, up to a train that is near.
    pub fn new(
        layout: &Layout,
        simulation: &Simulation,
        vehicles: &[Rake],
        at: Along,
        flipped: bool,
        snaps: bool,
    ) -> Self {
        let (track, mut seat) = (
            simulation.track(),
            Self {
                bodies: Vec::new(),
                fault: None,
                touches: false,
                vehicles: vehicles.to_vec(),
                consist: None,
            },
        );
        let Some(train) = made_up(layout, vehicles) else {
            return Self { fault: Some("The layout no longer has this kind of vehicle".to_owned()), ..seat };
        };
        let (length, middle) = (length_of(&train), as_the_points_lie(track, at).heading(track, flipped));
        let (place, id) = (middle.pose(track), TrainId(layout.trains.len()));
        let ends = simulation.state().into_iter().flat_map(|consist| tips(simulation, &consist));
        let wanted = |tip: Heading| {
            (tip.advanced(track, length / 2.0).pose(track).position.distance(place.position), tip)
        };
        let is_in_line = |tip: &Heading| {
            let pose = tip.pose(track);
            // On another road the sideways miss is a track's width, even where it is nearer than `SNAP`.
            let along = (pose.position - place.position).dot(place.direction);
            middle.advanced(track, along).pose(track).position.distance(pose.position) < 2.0
        };
        let near =
            ends.map(wanted).filter(|(miss, tip)| snaps && *miss < SNAP + length / 2.0 && is_in_line(tip));
        let tip = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, tip)| tip);
        seat.touches = tip.is_some();
        let front = match tip {
            Some(tip) if tip.pose(track).direction.dot(place.direction) > 0.0 => tip.advanced(track, length),
            Some(tip) => tip.reversed(track),
            None => middle.advanced(track, length / 2.0),
        };
        match stand(track, (id, &train), front) {
            Ok(consist) => {
                let body = |(vehicle, (_, stock)): (&tidewater_rail::VehicleState, &(String, Stock))| {
                    (Heading::on_path(track, &consist.path, vehicle.at).pose(track), stock.length)
                };
                seat.bodies = consist.vehicles.iter().zip(&train.vehicles).map(body).collect();
                let is_taken =
                    simulation.vehicles().any(|other| seat.bodies.iter().any(|body| overlaps(*body, &other)));
                seat.fault = is_taken.then(|| "Another vehicle is in the way".to_owned());
                seat.consist = Some(consist);
            }
            Err(_) => {
                seat.bodies = vec![(place, length)];
                seat.fault = Some(format!("This needs {length:.0} m of track"));
            }
        }
        seat
    }
}

/// Near the toe of points a pointer cannot tell their routes apart, so the one that is set is taken to be meant.
fn as_the_points_lie(track: &Track, at: Along) -> Along {
    let (piece, place) = (track.piece(at.piece), at.pose(track).position);
    let open = (0..piece.routes().len()).filter(|&route| piece.is_open(route) && !piece.is_open(at.route));
    let mut abreast = open.map(|route| Along { route, s: at.s.min(piece.routes()[route].length()), ..at });
    abreast.find(|other| other.pose(track).position.distance(place) < SAME_ROAD).unwrap_or(at)
}

pub(super) fn length_of(train: &Train) -> f64 {
    train.vehicles.iter().map(|(_, stock)| stock.length).sum()
}

/// A train with its brake on and its front at a point, or as much farther on as its tail needs.
pub(super) fn stand(
    track: &Track,
    train: (TrainId, &Train),
    front: Heading,
) -> Result<ConsistState, PlaceError> {
    let at = |front: Heading| ConsistState::standing(track, train, front.way, front.offset(track));
    let standing = match at(front) {
        Err(PlaceError::DoesNotFit { length, room }) => at(front.advanced(track, length - room + 1e-6)),
        outcome => outcome,
    };
    Ok(standing?.running(0.0, Controls::steady(0.0, 1.0)))
}

/// The two ends of a consist, each facing out.
pub(super) fn tips(simulation: &Simulation, consist: &ConsistState) -> [Heading; 2] {
    let track = simulation.track();
    let end = |index: usize, side: f64| {
        let vehicle = &consist.vehicles[index];
        let half = simulation.vehicle(vehicle.id).map_or(0.0, |view| view.stock().length / 2.0);
        Heading::on_path(track, &consist.path, vehicle.at + side * half)
    };
    [end(0, 1.0), end(consist.vehicles.len() - 1, -1.0).reversed(track)]
}

fn made_up(layout: &Layout, rakes: &[Rake]) -> Option<Train> {
    let mut vehicles = Vec::new();
    for rake in rakes {
        let (kind, _) = Rake::parts(&rake.stock);
        let own = layout.stock.iter().find(|stock| stock.id == kind).map(|stock| stock.figures.clone());
        let figures = own.or_else(|| figures::stock(&kind.to_lowercase()))?;
        vehicles.extend(std::iter::repeat_n((rake.stock.clone(), figures), rake.count.min(10_000)));
    }
    (!vehicles.is_empty()).then_some(Train { id: String::new(), vehicles })
}

/// Buffers that only touch do not count, even on a curve.
fn overlaps((own, length): (Pose, f64), other: &VehicleView) -> bool {
    let reach = length.midpoint(other.stock().length);
    if own.position.distance(other.position()) > reach + VEHICLE_WIDTH {
        return false;
    }
    let pose = other.pose(1.0);
    let spine = |middle: DVec3, along: DVec3, length: f64| {
        let half = (length - VEHICLE_WIDTH).max(0.0) / 2.0;
        (0..=12).map(move |step| middle + along * half * (f64::from(step) / 6.0 - 1.0))
    };
    let theirs = Vec::from_iter(spine(pose.position, pose.rotation * DVec3::X, other.stock().length));
    spine(own.position, own.direction, length)
        .any(|at| theirs.iter().any(|it| it.distance(at) < 0.88 * VEHICLE_WIDTH))
}
