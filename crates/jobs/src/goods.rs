//! Goods jobs, with the document's names turned into vehicles and track.

use std::collections::{BTreeMap, BTreeSet};

use tidewater_input::{Finding, excerpt};
use tidewater_layout::{Job, Rake, WagonRef};
use tidewater_rail::{PieceId, Simulation, TrainId, VehicleId, VehicleView};

use crate::{Road, census::Census};

/// Wagons may be left this many metres along the siding from the piece that a job names, or their own length.
pub(crate) const NEAR: f64 = 60.0;

/// How far a job has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// No engine has any of its wagons, and not all are in place.
    Waiting,
    /// An engine has some of them.
    UnderWay,
    /// They are all in place, but are still moving or coupled to an engine.
    Arrived,
    /// They are all on the siding, but one is too near the points or too far from the place.
    Short,
    /// They have been left there.
    Done,
}

impl Stage {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["waiting", "under-way", "arrived", "short", "done"][self as usize]
    }

    /// For people.
    pub fn words(self) -> &'static str {
        match self {
            Self::Waiting => "waiting for an engine",
            Self::UnderWay => "under way",
            Self::Arrived => "there: stop, and uncouple",
            Self::Short => "push them farther in",
            Self::Done => "in place",
        }
    }
}

/// A job that can be watched.
#[derive(Clone, Debug)]
pub struct Consignment {
    /// Its entry, with `done` kept up to date.
    pub job: Job,
    /// What is to be taken.
    pub wagons: Vec<VehicleId>,
    /// Where it is to be left.
    pub place: Road,
    /// How far it had got at the referee's last look.
    pub stage: Stage,
}

/// The key of an entry that is at fault, and why.
pub(crate) type Flaw = (&'static str, Box<Finding>);

/// A simulation's trains and track by name.
pub(crate) struct Directory<'a> {
    pub simulation: &'a Simulation,
    trains: BTreeMap<&'a str, TrainId>,
    pieces: BTreeMap<&'a str, PieceId>,
}

impl<'a> Directory<'a> {
    pub fn new(simulation: &'a Simulation) -> Self {
        let trains = simulation.trains().map(|(train, name)| (name, train)).collect();
        let pieces = simulation.track().pieces().map(|(id, piece)| (piece.id(), id)).collect();
        Self { simulation, trains, pieces }
    }

    /// The piece with this name, and the road that it is in.
    pub fn road(&self, name: &str) -> Result<(PieceId, Road), Box<Finding>> {
        let found = |&piece: &PieceId| Some((piece, Road::through(self.simulation.track(), piece)?));
        self.pieces.get(name).and_then(found).ok_or_else(|| {
            let finding =
                Finding::warning("not-a-siding", format!("wagons cannot be left on `{}`", excerpt(name)));
            finding
                .with_fix("name plain track, and not points, a crossing, a turntable or a buffer stop")
                .into()
        })
    }

    fn wagons(&self, entry: &WagonRef) -> Vec<VehicleView<'a>> {
        let Some(&train) = self.trains.get(&*entry.train) else { return Vec::new() };
        let places = entry.index.map_or(0..usize::MAX, |index| index..index.saturating_add(1));
        places
            .map_while(|index| self.simulation.vehicle(VehicleId { train, index }))
            .filter(is_hauled)
            .collect()
    }
}

impl Road {
    /// The part of it on which some wagons may be left by a job that names one of its pieces.
    #[must_use]
    pub fn near(self, simulation: &Simulation, piece: PieceId, wagons: &[VehicleId]) -> Self {
        self.round(simulation.track(), piece, NEAR.max(length_of(simulation, wagons)))
    }
}

impl Consignment {
    pub(crate) fn new(job: &Job, directory: &Directory) -> Result<Self, Flaw> {
        let mut wagons = BTreeSet::new();
        for entry in &job.wagons {
            let named = directory.wagons(entry);
            if named.is_empty() {
                let message = format!("`{}` is an engine, and no wagon", excerpt(&entry.to_string()));
                let fix =
                    "name a train of wagons, or one wagon as `train.index`, where the front vehicle is 0";
                return Err(("wagons", Finding::warning("not-a-wagon", message).with_fix(fix).into()));
            }
            wagons.extend(named.iter().map(VehicleView::id));
        }
        let wagons = Vec::from_iter(wagons);
        let (piece, road) = directory.road(&job.to).map_err(|finding| ("to", finding))?;
        let place = road.near(directory.simulation, piece, &wagons);
        Ok(Self { job: job.clone(), wagons, place, stage: Stage::Waiting })
    }

    /// The seconds that it took, or has taken so far.
    pub fn seconds(&self, now: f64) -> f64 {
        (self.job.done.unwrap_or(now) - self.job.begun).max(0.0)
    }

    /// Its wagons in words, such as `2 box vans and the tank wagon`.
    pub fn load(&self, simulation: &Simulation) -> String {
        let mut kinds: Vec<(String, usize)> = Vec::new();
        for kind in self.wagons.iter().filter_map(|&id| simulation.vehicle(id)).map(|it| kind_of(&it)) {
            match kinds.iter_mut().find(|listed| listed.0 == kind) {
                Some(listed) => listed.1 += 1,
                None => kinds.push((kind, 1)),
            }
        }
        if kinds.len() > 3 {
            return format!("{} wagons", self.wagons.len());
        }
        crate::listed(kinds.iter().map(|(kind, count)| match count {
            1 => format!("the {kind}"),
            _ => format!("{count} {kind}{}", if kind.ends_with("ch") { "es" } else { "s" }),
        }))
    }

    /// What is to be done, such as `take the box van from yard to quay`.
    pub fn order(&self, simulation: &Simulation) -> String {
        let from = self.job.from.as_ref().map_or(String::new(), |from| format!(" from {from}"));
        format!("take {}{from} to {}", self.load(simulation), self.job.to)
    }

    /// The train of the engine that its first wagon is coupled to, if there is one.
    pub fn hauler(&self, simulation: &Simulation) -> Option<TrainId> {
        let census = Census::of(simulation);
        let mut coupled = census.find(*self.wagons.first()?)?.0.vehicles.iter().map(|it| it.id);
        coupled
            .find(|&id| simulation.vehicle(id).is_some_and(|it| it.stock().is_locomotive()))
            .map(|id| id.train)
    }

    /// How its wagons stand now, whatever they did before.
    pub(crate) fn stage_in(&self, census: &Census) -> Stage {
        let found = || self.wagons.iter().map(|&id| census.find(id));
        let all = |test: &dyn Fn(_) -> bool| found().all(|found| found.is_some_and(|(_, wagon)| test(wagon)));
        let is_hauled = found().flatten().any(|(cut, _)| cut.has_engine);
        if all(&|wagon| self.place.holds(census.track, wagon)) {
            if is_hauled || !all(&|wagon| wagon.is_at_rest()) { Stage::Arrived } else { Stage::Done }
        } else if is_hauled {
            Stage::UnderWay
        } else if all(&|wagon| self.place.along(census.track, wagon).is_some()) {
            Stage::Short
        } else {
            Stage::Waiting
        }
    }
}

pub(crate) fn length_of(simulation: &Simulation, wagons: &[VehicleId]) -> f64 {
    wagons.iter().filter_map(|&id| simulation.vehicle(id)).map(|wagon| wagon.stock().length).sum()
}

/// Whether it is no part of an engine.
pub fn is_hauled(vehicle: &VehicleView) -> bool {
    !vehicle.stock().is_locomotive() && kind_of(vehicle) != "tender"
}

/// `open-wagon-timber in grey` becomes `open wagon`.
pub(crate) fn kind_of(vehicle: &VehicleView) -> String {
    let stock = vehicle.stock().like.unwrap_or(Rake::parts(vehicle.stock_id()).0);
    let kind = stock.split(" in ").next().unwrap_or(stock);
    if kind.starts_with("open-wagon") { "open wagon".to_owned() } else { kind.replace('-', " ") }
}
