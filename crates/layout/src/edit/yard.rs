//! Changing the trains: putting vehicles on, turning them, taking them off, and keeping them when their track changes.
//!
//! All of it is done to a run's state, since a `[[train]]` alone cannot say that a vehicle is the wrong way round or
//! coupled to another train's.

use std::collections::{BTreeMap, BTreeSet};

use tidewater_rail::{
    self as rail, ConsistState, PieceId, Setup, Simulation, Track, TrainId, VehicleId, Way, Wreck,
};

use super::{
    Change, Edit, Ray, Rows, Seat, names, orders,
    probe::Heading,
    seat::{length_of, stand, tips},
};
use crate::{
    Layout, Order, Rake, RunState, SavedConsist, SavedWreck, Service, Spare, Train,
    railway::{end_names, saved_way},
};

/// A train whose track has gone is put on other track within this many metres of where it was.
const FARTHEST_MOVE: f64 = 150.0;

/// The trains of a layout, while they are being changed.
pub struct Yard<'a> {
    layout: &'a Layout,
    /// The run as it was, which knows each vehicle's figures.
    before: &'a Simulation,
    track: &'a Track,
    trains: Vec<Train>,
    spares: Vec<Spare>,
    consists: Vec<ConsistState>,
    wrecks: Vec<(VehicleId, Wreck)>,
    state: RunState,
    gone: BTreeSet<VehicleId>,
    /// Whether the layout's entries still say all that there is to say.
    is_as_placed: bool,
}

impl<'a> Yard<'a> {
    /// The trains as they stand in a simulation of the layout.
    pub fn new(layout: &'a Layout, simulation: &'a Simulation) -> Self {
        Self {
            layout,
            before: simulation,
            track: simulation.track(),
            trains: layout.trains.clone(),
            spares: layout.spares.clone(),
            consists: simulation.state(),
            wrecks: simulation.wrecks().collect(),
            state: RunState::of(simulation),
            gone: BTreeSet::new(),
            is_as_placed: false,
        }
    }

    /// Adds a train where it was tried, unless it cannot stand there. A spare of that name is used up.
    #[must_use]
    pub fn put_on(mut self, seat: &Seat, spare: Option<usize>) -> Self {
        let Some(consist) = seat.consist.clone().filter(|_| seat.fault.is_none()) else { return self };
        let stem = spare.map_or_else(
            || seat.vehicles[0].stock.replace(" in ", "-"),
            |index| self.spares.remove(index).id,
        );
        let id = names::unused(&stem, self.trains.iter().map(|train| &*train.id));
        let (on, facing, vehicles) = (String::new(), String::new(), seat.vehicles.clone());
        self.trains.push(Train {
            id,
            on,
            offset: None,
            facing,
            speed: 0.0,
            throttle: 0.0,
            brake: 1.0,
            cruise: None,
            vehicles,
            service: Service::default(),
        });
        self.consists.push(consist);
        self
    }

    /// Turns a vehicle round where it stands.
    #[must_use]
    pub fn flip(mut self, id: VehicleId) -> Self {
        let vehicles = self.consists.iter_mut().flat_map(|consist| &mut consist.vehicles);
        vehicles.filter(|vehicle| vehicle.id == id).for_each(|vehicle| vehicle.reversed = !vehicle.reversed);
        self
    }

    /// Takes a vehicle out of the layout. Those on either side of it stay where they are.
    #[must_use]
    pub fn take_off(mut self, id: VehicleId) -> Self {
        self.gone.insert(id);
        self.wrecks.retain(|(wreck, _)| *wreck != id);
        let parts = |consist: &ConsistState| {
            let runs = consist.vehicles.split(|vehicle| vehicle.id == id).filter(|run| !run.is_empty());
            Vec::from_iter(
                runs.map(|run| self.trimmed(ConsistState { vehicles: run.to_vec(), ..consist.clone() })),
            )
        };
        self.consists = self.consists.iter().flat_map(parts).collect();
        self
    }

    /// The trains of `before` on the track that the layout has now. Each stays on its pieces if they are as long as
    /// they were, or else stands on the nearest track, or else is kept as a spare.
    pub(super) fn reseated(layout: &'a Layout, before: &'a Simulation, track: &'a Track) -> Self {
        let mut yard = Self { track, ..Self::new(layout, before) };
        // `before` was only placed, and has no drivers. Each is to go on to the stop that it was bound for.
        yard.state
            .traffic
            .drivers
            .extend(layout.state.iter().flat_map(|state| state.traffic.drivers.clone()));
        let (old, by_id) =
            (before.track(), BTreeMap::from_iter(track.pieces().map(|(id, piece)| (piece.id(), id))));
        let successor = |piece: PieceId| {
            let was = old.piece(piece);
            let is_renamed = piece.0 < track.pieces().len() && track.piece(piece).start() == was.start();
            let now = by_id.get(was.id()).copied().or(is_renamed.then_some(piece))?;
            (track.piece(now).routes().len() == was.routes().len()).then_some(now)
        };
        let same = |way: Way| {
            let now = Way { piece: successor(way.piece)?, ..way };
            ((track.route(now).length() - old.route(way).length()).abs() < 1e-6).then_some(now)
        };
        let renamed = |name: &str| {
            let (piece, was) = old.pieces().find(|(_, piece)| piece.id() == name)?;
            successor(piece).filter(|now| track.piece(*now).kind() == was.kind())
        };

        let mut setup = Setup::new(
            track.clone(),
            &Vec::from_iter(before.trains().map(|(id, _)| yard.made_up(yard.vehicles_of(id)))),
        );
        yard.state.broken = yard
            .state
            .broken
            .iter()
            .filter_map(|name| Some(track.piece(renamed(name)?).id().to_owned()))
            .collect();
        yard.state.decks.retain_mut(|deck| {
            let Some(table) = renamed(&deck.track) else { return false };
            deck.track = track.piece(table).id().to_owned();
            setup.resume_deck(table, deck.angle, deck.turning).is_ok()
        });
        let mut displaced = Vec::new();
        for consist in std::mem::take(&mut yard.consists) {
            let path: Option<Vec<Way>> = consist.path.iter().copied().map(same).collect();
            match path
                .map(|path| ConsistState { path, ..consist.clone() })
                .filter(|kept| setup.resume(kept).is_ok())
            {
                Some(kept) => yard.consists.push(kept),
                None => displaced.push(consist),
            }
        }
        yard.is_as_placed = displaced.is_empty() && layout.state.is_none() && layout.place(track).is_ok();
        for consist in displaced {
            match yard.nearest_room(&consist, &mut setup) {
                Some(moved) => yard.consists.push(moved),
                None => yard.shelve(consist.vehicles.iter().map(|vehicle| vehicle.id).collect()),
            }
        }
        for (id, wreck) in std::mem::take(&mut yard.wrecks) {
            let nearest =
                || Some(Ray::down(wreck.centre).nearest(track, |_| FARTHEST_MOVE)?.heading(track, false).way);
            match same(wreck.way).or_else(nearest) {
                Some(way) => yard.wrecks.push((id, Wreck { way, ..wreck })),
                None => yard.shelve(vec![id]),
            }
        }
        yard
    }

    /// The edit that makes it so.
    pub fn finish(mut self) -> Edit {
        let (layout, track) = (self.layout, self.track);
        let named = |id: VehicleId| {
            let first = VehicleId { index: 0, ..id };
            (self.trains[id.train.0].id.clone(), id.index - self.gone.range(first..id).count())
        };
        let saved = |consist: &ConsistState| SavedConsist {
            path: consist.path.iter().map(|way| saved_way(track, *way)).collect(),
            vehicles: consist.vehicles.iter().map(|vehicle| vehicle.named(named(vehicle.id))).collect(),
            controls: consist.controls,
        };
        let wreck = |&(id, wreck): &(VehicleId, Wreck)| {
            let ((train, index), left) = (named(id), saved_way(track, wreck.way));
            SavedWreck { train, index, left, wreck: Wreck { way: SavedWreck::NO_WAY, ..wreck } }
        };
        self.state.consists = self.consists.iter().map(saved).collect();
        self.state.wrecks = self.wrecks.iter().map(wreck).collect();

        let shapes = BTreeMap::from_iter(layout.track.iter().map(|piece| (&*piece.id, &piece.shape)));
        let shortened = BTreeSet::from_iter(self.gone.iter().map(|id| id.train));
        for index in 0..self.trains.len() {
            let id = TrainId(index);
            if shortened.contains(&id) {
                self.trains[index].vehicles =
                    self.rakes(self.vehicles_of(id).filter(|it| !self.gone.contains(it)));
            }
            let Train { on, facing, .. } = &self.trains[index];
            if !self.is_as_placed && shapes.get(&**on).is_none_or(|shape| shape.end(facing).is_none()) {
                self.restate(id);
            }
        }
        let orders = orders::amended(layout, |order| {
            let train = order.train.as_ref().map_or(order.is_for_train().then_some(0), |name| {
                self.trains.iter().position(|it| it.id == *name)
            });
            let is_spoilt = |index: usize| {
                self.trains[index].vehicles.is_empty()
                    || order.uncouple.is_some() && shortened.contains(&TrainId(index))
            };
            if train.is_some_and(is_spoilt) {
                let Order { time, route, backwards, signal, lock, ring, .. } = std::mem::take(order);
                *order = Order { time, route, backwards, signal, lock, ring, ..Order::default() };
            }
            if let Some((piece, route)) = &order.route
                && shapes.get(&**piece).is_none_or(|shape| !shape.has_route(route))
            {
                (order.route, order.backwards) = (None, false);
            }
        });
        self.trains.retain(|train| !train.vehicles.is_empty());

        let state = (!self.is_as_placed).then_some(self.state);
        let lists = [
            Change::Trains(Rows::between(&layout.trains, &self.trains)),
            Change::Spares(Rows::between(&layout.spares, &self.spares)),
            orders,
        ];
        let edit: Edit =
            lists.into_iter().chain((state != layout.state).then_some(Change::State(state))).collect();
        edit.and(super::jobs::carried(layout, self.before, track, &self.gone))
    }

    /// Makes a train's entry name the piece that it is on.
    fn restate(&mut self, train: TrainId) {
        let own = self.consists.iter().find_map(|consist| {
            let first = consist.vehicles.iter().find(|vehicle| vehicle.id.train == train)?;
            let half = self.before.vehicle(first.id).map_or(0.0, |view| view.stock().length / 2.0);
            Some(Heading::on_path(self.track, &consist.path, first.at + half))
        });
        let wrecked = || {
            self.wrecks
                .iter()
                .find(|(id, _)| id.train == train)
                .map(|it| Heading { way: it.1.way, gone: 0.0 })
        };
        if let Some(front) = own.or_else(wrecked) {
            let (entry, piece) = (&mut self.trains[train.0], self.track.piece(front.way.piece));
            entry.on = piece.id().to_owned();
            entry.facing =
                if piece.deck().is_some() { "end" } else { end_names(self.track, front.way)[1] }.to_owned();
            entry.offset = Some(super::hundredths(front.offset(self.track)));
        }
    }

    fn nearest_room(&self, consist: &ConsistState, setup: &mut Setup) -> Option<ConsistState> {
        let train = self.made_up(consist.vehicles.iter().map(|vehicle| vehicle.id));
        let (old, [front, _]) = (self.before.track(), tips(self.before, consist));
        let (length, track) = (length_of(&train), self.track);
        let was = front.advanced(old, -length / 2.0).pose(old);
        let nearest = Ray::down(was.position.truncate()).nearest(track, |_| FARTHEST_MOVE)?;
        let middle = nearest.heading(track, nearest.pose(track).direction.dot(was.direction) < 0.0);
        let mut shifts = (0..=2 * (FARTHEST_MOVE + length) as i32 / 5)
            .map(|step| f64::from((step + 1) / 2 * (1 - step % 2 * 2)) * 5.0);
        shifts.find_map(|shift| {
            let mut moved =
                stand(track, (TrainId(0), &train), middle.advanced(track, length / 2.0 + shift)).ok()?;
            for (now, was) in moved.vehicles.iter_mut().zip(&consist.vehicles) {
                (now.id, now.reversed, now.rolled) = (was.id, was.reversed, was.rolled);
            }
            setup.place(&moved).is_ok().then_some(moved)
        })
    }

    fn shelve(&mut self, vehicles: Vec<VehicleId>) {
        let pulls =
            |id: &&VehicleId| self.before.vehicle(**id).is_some_and(|view| view.stock().is_locomotive());
        let name = &self.trains[vehicles.iter().find(pulls).unwrap_or(&vehicles[0]).train.0].id;
        let id = names::unused(name, self.spares.iter().map(|spare| &*spare.id));
        self.spares.push(Spare { id, vehicles: self.rakes(vehicles.iter().copied()) });
        self.gone.extend(vehicles);
    }

    /// A consist with no more of a path than it stands on.
    fn trimmed(&self, mut consist: ConsistState) -> ConsistState {
        let [front, rear] = tips(self.before, &consist).map(|tip| tip.way.piece);
        let last = consist.path.iter().rposition(|way| way.piece == front).unwrap_or(consist.path.len() - 1);
        consist.path.truncate(last + 1);
        let first = consist.path.iter().position(|way| way.piece == rear).unwrap_or(0);
        let shift: f64 = consist.path.drain(..first).map(|way| self.track.route(way).length()).sum();
        consist.vehicles.iter_mut().for_each(|vehicle| vehicle.at -= shift);
        consist
    }

    fn vehicles_of(&self, train: TrainId) -> impl Iterator<Item = VehicleId> + use<'a> {
        let before = self.before;
        (0..).map(move |index| VehicleId { train, index }).take_while(move |id| before.vehicle(*id).is_some())
    }

    fn made_up(&self, vehicles: impl Iterator<Item = VehicleId>) -> rail::Train {
        let views = vehicles.filter_map(|id| self.before.vehicle(id));
        rail::Train {
            id: String::new(),
            vehicles: views.map(|it| (it.stock_id().to_owned(), it.stock().clone())).collect(),
        }
    }

    fn rakes(&self, vehicles: impl Iterator<Item = VehicleId>) -> Vec<Rake> {
        Rake::runs(&Vec::from_iter(vehicles.filter_map(|id| Some(self.before.vehicle(id)?.stock_id()))))
    }
}
