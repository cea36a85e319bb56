//! Naming things, and renaming them wherever they are referred to.

use std::collections::{HashMap, HashSet};

use super::{Change, Edit, Rows, track::Draft};
use crate::{EndRef, Layout, is_name};

/// The most characters in a name.
pub const LONGEST: usize = crate::LONGEST_NAME;

/// `stem`, or else that with the lowest number that makes it none of `taken`.
pub fn unused<'a>(stem: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let root = root(stem);
    Unused::new(taken.filter(|name| name.starts_with(&root))).take(stem)
}

/// A name less its number, and short enough to take another.
fn root(stem: &str) -> String {
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(stem, |(root, _)| root).chars().take(LONGEST - 10).collect()
}

/// Gives any number of names as [`unused`] does, in time linear in that number.
pub(super) struct Unused {
    taken: HashSet<String>,
    /// For each root, a number below which all are taken.
    next: HashMap<String, usize>,
}

impl Unused {
    pub(super) fn new<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: taken.map(str::to_owned).collect(), next: <_>::default() }
    }

    pub(super) fn take(&mut self, stem: &str) -> String {
        let (mut name, root) = (stem.to_owned(), root(stem));
        let next = self.next.entry(root.clone()).or_insert(2);
        while !self.taken.insert(name.clone()) {
            (name, *next) = (format!("{root}-{next}"), *next + 1);
        }
        name
    }
}

/// What has a name of its own, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    /// A piece of track.
    Track(usize),
    /// A signal that has an entry.
    Signal(usize),
    /// A stop.
    Stop(usize),
    /// A body of water.
    Water(usize),
    /// A train.
    Train(usize),
    /// A saved view.
    Camera(usize),
}

/// Gives something a name, or says why it cannot have it.
pub fn rename(layout: &Layout, what: Named, name: &str) -> Result<Edit, String> {
    let (name, mut orders) = (name.trim(), layout.orders.clone());
    let (index, names): (_, Vec<_>) = match what {
        Named::Track(index) => (index, layout.track.iter().map(|it| &it.id).collect()),
        Named::Signal(index) => (index, layout.signals.iter().map(|it| &it.id).collect()),
        Named::Stop(index) => (index, layout.stops.iter().map(|it| &it.id).collect()),
        Named::Water(index) => (index, layout.water.iter().map(|it| &it.id).collect()),
        Named::Train(index) => (index, layout.trains.iter().map(|it| &it.id).collect()),
        Named::Camera(index) => (index, layout.cameras.iter().map(|it| &it.id).collect()),
    };
    let old = names[index];
    if old == name {
        return Ok(Edit::default());
    } else if !is_name(name) {
        return Err(format!("a name has 1 to {LONGEST} characters"));
    } else if names.iter().any(|other| *other == name) {
        return Err(format!("another is already called {name}"));
    }
    let swap = |id: &mut String| {
        if id == old {
            name.clone_into(id);
        }
    };
    let edit = match what {
        Named::Track(_) => {
            let mut draft = Draft::new(layout);
            swap(&mut draft.entry(index).id);
            draft.repoint(|end| (end.piece == *old).then(|| EndRef::new(name, &end.end)));
            orders.iter_mut().flat_map(|order| &mut order.route).for_each(|(piece, _)| swap(piece));
            orders.iter_mut().flat_map(|order| &mut order.destination).for_each(|it| it.rename_piece(swap));
            let trains = changed(&layout.trains, |train| {
                swap(&mut train.on);
                train.service.targets().for_each(|target| target.rename_piece(swap));
            });
            let stops =
                changed(&layout.stops, |stop| stop.platforms.iter_mut().for_each(|it| swap(&mut it.on)));
            let signals = changed(&layout.signals, |signal| swap(&mut signal.location.on));
            draft.edit().and(Change::Signals(signals)).and(Change::Trains(trains)).and(Change::Stops(stops))
        }
        Named::Signal(_) => {
            orders.iter_mut().flat_map(|order| &mut order.signal).for_each(|(signal, _)| swap(signal));
            Change::Signals(changed(&layout.signals, |signal| swap(&mut signal.id))).into()
        }
        Named::Stop(_) => {
            orders.iter_mut().flat_map(|order| &mut order.destination).for_each(|it| it.rename_stop(swap));
            let trains =
                changed(&layout.trains, |train| train.service.targets().for_each(|it| it.rename_stop(swap)));
            Edit::from(Change::Stops(changed(&layout.stops, |stop| swap(&mut stop.id))))
                .and(Change::Trains(trains))
        }
        Named::Water(_) => {
            orders.iter_mut().flat_map(|order| &mut order.lock).for_each(|lock| swap(&mut lock.water));
            Change::Water(changed(&layout.water, |water| swap(&mut water.id))).into()
        }
        Named::Train(_) => {
            orders.iter_mut().flat_map(|order| &mut order.train).for_each(swap);
            let mut state = layout.state.clone();
            for state in state.iter_mut() {
                state
                    .consists
                    .iter_mut()
                    .flat_map(|it| &mut it.vehicles)
                    .for_each(|vehicle| swap(&mut vehicle.id.0));
                state.wrecks.iter_mut().for_each(|wreck| swap(&mut wreck.train));
                state.traffic.drivers.iter_mut().for_each(|driver| swap(&mut driver.train));
            }
            Edit::from(Change::Trains(changed(&layout.trains, |train| swap(&mut train.id))))
                .and(Change::State(state))
        }
        Named::Camera(_) => Change::Cameras(changed(&layout.cameras, |camera| swap(&mut camera.id))).into(),
    };
    let edit = edit.and(super::jobs::renamed(layout, what, old, name));
    Ok(edit.and(Change::Orders(Rows::between(&layout.orders, &orders))))
}

fn changed<T: Clone + PartialEq>(list: &[T], change: impl Fn(&mut T)) -> Rows<T> {
    let mut new = list.to_vec();
    new.iter_mut().for_each(change);
    Rows::between(list, &new)
}
