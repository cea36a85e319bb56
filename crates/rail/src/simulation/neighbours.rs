//! The pairs of things that are near enough in space to need watching.
//!
//! The list is made for all that could meet before any vehicle has gone [`RANGE`] metres, and each pair is
//! looked at only when its clearance could have been used up. Both rules err towards looking, so a result
//! never depends on when the list was made.

use glam::DVec2;

use super::{Place, Simulation};
use crate::{
    VEHICLE_HEIGHT,
    space::{Motion, Outline},
    train::consist::Consist,
};

/// Metres that any vehicle may move before the list is made again.
const RANGE: f64 = 8.0;

/// A vehicle can touch something up to this many metres along its line from a hazard.
const HAZARD_MARGIN: f64 = 6.0;

/// What a vehicle may hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Party {
    Vehicle(usize),
    Solid(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub parties: [Party; 2],
    /// They cannot touch until the distance that anything may have travelled reaches this.
    pub due: f64,
}

/// A vehicle in a square of a grid.
#[derive(Clone, Copy, Debug)]
struct Entry {
    square: [i64; 2],
    vehicle: usize,
    outline: Outline,
    /// Whether it is derailed, or on or near a hazard.
    exposed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours {
    pub pairs: Vec<Pair>,
    /// The farthest that any part of any vehicle may have moved since the list was made.
    pub travelled: f64,
    is_listed: bool,
    /// Sorted by square. The sleeping are entered once, when they are first needed.
    moving: Vec<Entry>,
    sleeping: Vec<Entry>,
    has_sleeping: bool,
    exposed: Vec<bool>,
}

impl Neighbours {
    pub fn reserve(&mut self, vehicles: usize) {
        self.pairs.reserve(8 * vehicles + 64);
        self.moving.reserve(vehicles);
        self.sleeping.reserve(vehicles);
        self.exposed.reserve(vehicles);
    }

    /// To be called when vehicles wake, fall asleep, or leave or join the rails.
    pub fn forget(&mut self) {
        (self.is_listed, self.has_sleeping) = (false, false);
    }
}

impl Simulation {
    /// Where a vehicle or a solid is, and how it moves: for one on the rails, at 1 m/s along its consist's path.
    pub(super) fn outline(&self, party: Party) -> (Outline, Motion) {
        let vehicle = match party {
            Party::Solid(solid) => return (self.atlas.world.solids[solid].outline(), Motion::default()),
            Party::Vehicle(vehicle) => &self.vehicles[vehicle],
        };
        match vehicle.place {
            Place::Rails { consist, slot } => {
                let (consist, car) = (&self.consists[consist], &self.consists[consist].cars[slot]);
                let (outline, motion) =
                    Outline::on_rails(&car.stock, consist.riding_points(self.track(), car, 0.0));
                (outline.narrowed(self.conditions.collision_width), motion.times(car.sense))
            }
            Place::Derailed(wreck) => {
                (self.wrecks[wreck].state.outline(&vehicle.stock), self.wrecks[wreck].state.motion())
            }
            Place::Nowhere => Default::default(),
        }
    }

    /// Makes the list again, unless it still holds for a step in which nothing moves more than `travel`.
    pub(super) fn list_neighbours(&mut self, travel: f64) {
        if self.neighbours.is_listed && self.neighbours.travelled + travel < RANGE {
            return;
        }
        let mut list = std::mem::take(&mut self.neighbours);
        let range = RANGE.max(travel);
        (list.is_listed, list.travelled) = (true, 0.0);
        list.pairs.clear();
        list.moving.clear();
        // Only a derailed vehicle can reach one that is clear of every hazard.
        for &consist in &self.awake {
            self.enter(&self.consists[consist], !self.wrecks.is_empty(), &mut list.exposed, &mut list.moving);
        }
        list.moving.extend(self.wrecks.iter().map(|wreck| self.entry(wreck.vehicle, true)));
        list.moving.sort_unstable_by_key(|entry| entry.square);
        if !list.moving.is_empty() && !list.has_sleeping {
            list.sleeping.clear();
            for consist in self.consists.iter().filter(|consist| consist.asleep) {
                self.enter(consist, !self.wrecks.is_empty(), &mut list.exposed, &mut list.sleeping);
            }
            list.sleeping.sort_unstable_by_key(|entry| entry.square);
            list.has_sleeping = true;
        }

        for entry in list.moving.iter().filter(|entry| entry.exposed) {
            let mut watch = |other: Party, outline: &Outline| {
                let due = entry.outline.clearance(outline) / 2.0;
                let own = Party::Vehicle(entry.vehicle);
                list.pairs
                    .extend((due < range).then_some(Pair { parties: [own.min(other), own.max(other)], due }));
            };
            let moving = around(&list.moving, entry.square)
                .filter(|other| !other.exposed || other.vehicle > entry.vehicle);
            for other in moving.chain(around(&list.sleeping, entry.square)) {
                if self.may_meet(entry.vehicle, other) {
                    watch(Party::Vehicle(other.vehicle), &other.outline);
                }
            }
            let mut watch = |solid, outline| watch(Party::Solid(solid), &outline);
            self.atlas.solids_near(self.track(), &entry.outline, 2.0 * range, &mut watch);
            if let Place::Derailed(_) = self.vehicles[entry.vehicle].place {
                self.atlas.supports_near(&entry.outline, 2.0 * range, watch);
            }
        }
        list.pairs.sort_unstable_by_key(|pair| pair.parties);
        self.neighbours = list;
    }

    /// Enters the cars of a consist that are exposed, or `all` of them.
    fn enter(&self, consist: &Consist, all: bool, exposed: &mut Vec<bool>, entries: &mut Vec<Entry>) {
        let (cars, path, margin) = (&consist.cars, &consist.path, RANGE + HAZARD_MARGIN);
        exposed.clear();
        exposed.resize(cars.len(), false);
        let mut expose = |[a, b]: [f64; 2]| {
            let first = cars.partition_point(|car| car.rear() > a.max(b) + margin);
            let count = cars[first..].partition_point(|car| car.front() >= a.min(b) - margin);
            exposed[first..first + count].fill(true);
        };
        let (rear, front) = (consist.last().rear() - margin, consist.first().front() + margin);
        for leg in &path.legs {
            let [a, b] = [rear, front].map(|at| leg.on_route(at));
            self.atlas
                .hazards(leg.way, [a.min(b), a.max(b)])
                .for_each(|span| expose(span.map(|s| leg.on_path(s))));
        }
        // What lies beyond the path depends on points that may yet be thrown.
        expose([f64::MIN, 0.0]);
        expose([path.length(), f64::MAX]);
        let wanted = cars.iter().zip(exposed.iter()).filter(|(_, exposed)| all || **exposed);
        entries.extend(wanted.map(|(car, &exposed)| self.entry(car.vehicle, exposed)));
    }

    fn entry(&self, vehicle: usize, exposed: bool) -> Entry {
        let outline = self.outline(Party::Vehicle(vehicle)).0;
        let side = self.atlas.longest + VEHICLE_HEIGHT + 2.0 * RANGE;
        let square: DVec2 = (outline.centre / side).floor();
        Entry { square: square.as_i64vec2().to_array(), vehicle, outline, exposed }
    }

    /// Whether an exposed vehicle could touch another, other than by the coupling between them.
    fn may_meet(&self, vehicle: usize, other: &Entry) -> bool {
        match [vehicle, other.vehicle].map(|vehicle| self.vehicles[vehicle].place) {
            [Place::Rails { consist, slot }, Place::Rails { consist: theirs, slot: their_slot }]
                if consist == theirs =>
            {
                let cars = &self.consists[consist].cars;
                let between = (cars[slot].at - cars[their_slot].at).abs();
                other.exposed && slot.abs_diff(their_slot) > 1 && between > self.atlas.shortest_loop
            }
            [Place::Rails { .. }, _] => other.exposed,
            _ => true,
        }
    }
}

/// The entries in a square and in the eight round it.
fn around(entries: &[Entry], [column, row]: [i64; 2]) -> impl Iterator<Item = &Entry> {
    (column - 1..=column + 1).flat_map(move |column| {
        let first = entries.partition_point(|entry| entry.square < [column, row - 1]);
        entries[first..].iter().take_while(move |entry| entry.square <= [column, row + 1])
    })
}
