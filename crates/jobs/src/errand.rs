//! What a [`crate::Shunter`] can be sent to do: finding the way to a road, setting its points, and parting the train.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use tidewater_rail::{Order, Simulation, VehicleId, Way};

use crate::{
    Lever, Road,
    census::Census,
    goods::is_hauled,
    ways::{self, Heading, onward},
};

/// A way with wagons on it counts as this many metres longer, so that a free one is taken if there is any.
const OBSTRUCTED: f64 = 10_000.0;
/// Metres by which a train goes farther than it must to be clear.
const MARGIN: f64 = 1.0;

/// One thing to do. A road must be one that can be got to without reversing, and all that is met is coupled.
#[derive(Clone, Debug)]
pub enum Errand {
    /// Go into a road until the leading buffers are some metres beyond where it is clear of the points, or to its end.
    Into(Road, f64),
    /// Go into a road until the whole train is clear of the points, or to its end.
    Clear(Road),
    /// Uncouple all but this many wagons from the end of the train that the most are on.
    Keep(usize),
    /// Uncouple this vehicle, and those beyond it, from the engine.
    Drop(VehicleId),
}

/// Does what is done at a stand. Gives the way to go and how far, if the errand needs the engine to move.
pub(crate) fn begin(
    errand: &Errand,
    simulation: &mut Simulation,
    engine: VehicleId,
) -> Result<Option<(Lever, f64)>, String> {
    let census = Census::of(simulation);
    let (cut, standing) = census.find(engine).ok_or("the engine is derailed")?;
    let place = |id| cut.vehicles.iter().position(|vehicle| vehicle.id == id);
    let (road, depth) = match errand {
        Errand::Into(road, depth) => (road, *depth),
        Errand::Clear(road) => (road, cut.length() + MARGIN),
        Errand::Keep(count) => {
            let tip = usize::from(2 * place(engine).unwrap_or(0) >= cut.vehicles.len());
            let beyond = cut.inwards(tip).skip_while(|it| it.id != engine).map(|it| it.id);
            let first =
                beyond.filter(|&id| simulation.vehicle(id).is_some_and(|it| is_hauled(&it))).nth(*count);
            return first.map_or(Ok(None), |first| begin(&Errand::Drop(first), simulation, engine));
        }
        Errand::Drop(id) => {
            let slot = place(*id).ok_or("the engine has not got that wagon")?;
            let is_front = (Some(slot) > place(engine)) != cut.vehicles[slot].is_reversed;
            return simulation.work_hook(*id, is_front).map(|_| None).map_err(|why| why.to_string());
        }
    };
    let (tip, path, metres) = way_to(&census, engine, road).ok_or("it cannot get there without reversing")?;
    let lever = if (tip == 0) != standing.is_reversed { Lever::Forward } else { Lever::Reverse };
    set_points(simulation, &path)?;
    Ok(Some((lever, metres + depth)).filter(|(_, metres)| *metres > MARGIN / 2.0))
}

/// The tip that leads to a road, the ways from the next on, and the metres to where the road is clear.
fn way_to(census: &Census, engine: VehicleId, road: &Road) -> Option<(usize, Vec<Way>, f64)> {
    let (track, own) = (census.track, census.cut_of(engine)?);
    // Each way that is reached, with the metres from the tip to where it is entered, and the one before it.
    let mut reached = Vec::from_iter(census.cuts[own].tips.map(|tip| (tip.way, -tip.gone, None)));
    let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0_u64, 0)), Reverse((0, 1))]), BTreeSet::new());
    while let Some(Reverse((cost, index))) = queue.pop() {
        let (way, metres, _) = reached[index];
        let leads_in = !road.is_dead_end(track) || road.runs_with(way);
        if let Some(to_clear) = road.to_clear(track, way).filter(|_| leads_in) {
            let mut steps =
                Vec::from_iter(std::iter::successors(Some(index), |&step: &usize| reached[step].2));
            let tip = steps.pop()?;
            return Some((tip, steps.into_iter().map(|step| reached[step].0).collect(), metres + to_clear));
        }
        let (length, from) = (ways::length(track, way), Heading { way, gone: (-metres).max(0.0) });
        let detour = if census.ahead(from, |cut| cut != own).is_some() { OBSTRUCTED } else { 0.0 };
        if seen.insert(way) {
            for next in onward(track, way) {
                queue.push(Reverse((cost + (1e3 * (length - from.gone + detour)) as u64, reached.len())));
                reached.push((next, metres + length, Some(index)));
            }
        }
    }
    None
}

fn set_points(simulation: &mut Simulation, path: &[Way]) -> Result<(), String> {
    for way in path {
        let piece = simulation.track().piece(way.piece);
        let setting = piece.setting_for(&[way.route]);
        let Some(setting) = setting.filter(|_| !piece.is_open(way.route)) else { continue };
        if simulation.is_occupied(way.piece) {
            return Err(format!("{} cannot be thrown with a vehicle on it", piece.id()));
        }
        simulation.order(Order::Route(way.piece, setting)).map_err(|why| why.to_string())?;
    }
    Ok(())
}
