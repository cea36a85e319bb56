//! Edits of stops, and of where trains are to go.
//!
//! While the trains run, [`Layout::reschedule`] then tells their drivers.

use std::collections::HashSet;

use tidewater_rail::{Mark, Track, TrainId};

use super::{Along, Change, Edit, Rows, names, orders, relay::Relay};
use crate::{Layout, Location, Service, Stop, Target, Train};

/// Where a train would stand with its middle at a point of the track.
pub fn platform(track: &Track, Along { piece, route, s }: Along) -> Location {
    Location::platform(track, Mark { piece, route, offset: s })
}

/// Adds a stop at a point of the track. Also gives its name.
pub fn place(layout: &Layout, track: &Track, at: Along) -> (Edit, String) {
    let stem = format!("stop-{}", layout.stops.len() + 1);
    let id = names::unused(&stem, layout.stops.iter().map(|stop| &*stop.id));
    let stop = Stop { id: id.clone(), platforms: vec![platform(track, at)], spreads: true };
    (Change::Stops(Rows::append(&layout.stops, [stop])).into(), id)
}

/// Takes a stop away, and out of every round.
pub fn remove(layout: &Layout, index: usize) -> Edit {
    let mut stops = layout.stops.clone();
    stops.remove(index);
    keep(layout, &stops, |place| Some(place.clone()))
}

/// Changes what one train does by itself.
pub fn assign(layout: &Layout, train: TrainId, service: Service) -> Edit {
    let entry = &layout.trains[train.0];
    let row = (entry.service != service).then(|| (train.0, Train { service, ..entry.clone() }));
    Change::Trains(Rows::replace(row)).into()
}

/// Keeps the stops, and the places that trains are sent to, on track that has been laid again.
pub(super) fn follow(layout: &Layout, relay: &Relay) -> Edit {
    let follow = |stop: &Stop| {
        let platforms =
            Vec::from_iter(stop.platforms.iter().filter_map(|place| relay.follow_platform(place)));
        (!platforms.is_empty()).then(|| Stop { platforms, ..stop.clone() })
    };
    keep(layout, &Vec::from_iter(layout.stops.iter().filter_map(follow)), |place| {
        relay.follow_platform(place)
    })
}

/// Makes these the layout's stops, and moves each place without a name. No train is sent to one that has gone.
fn keep(layout: &Layout, stops: &[Stop], moved: impl Fn(&Location) -> Option<Location>) -> Edit {
    let ids: HashSet<_> = stops.iter().map(|stop| &stop.id).collect();
    let now = |target: &Target| match target {
        Target::Stop(id) => ids.contains(id).then(|| target.clone()),
        Target::Track(place) => moved(place).map(Target::Track),
    };
    let mut trains = layout.trains.clone();
    trains.iter_mut().for_each(|train| train.service.retarget(now));
    Edit::from_iter([
        Change::Stops(Rows::between(&layout.stops, stops)),
        Change::Trains(Rows::between(&layout.trains, &trains)),
        orders::amended(layout, |order| order.destination = order.destination.as_ref().and_then(now)),
    ])
}

impl Target {
    /// Lets `swap` change the id of its stop.
    pub(super) fn rename_stop(&mut self, swap: impl Fn(&mut String)) {
        if let Self::Stop(id) = self {
            swap(id);
        }
    }

    /// Lets `swap` change the id of its piece.
    pub(super) fn rename_piece(&mut self, swap: impl Fn(&mut String)) {
        if let Self::Track(place) = self {
            swap(&mut place.on);
        }
    }
}

impl Service {
    /// Every place that it goes to.
    pub(super) fn targets(&mut self) -> impl Iterator<Item = &mut Target> {
        self.stops.iter_mut().map(|call| &mut call.at).chain(&mut self.destination)
    }
}
