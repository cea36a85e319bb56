//! What is in a layout, and what is doubtful in its scenery.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::Serialize;
use tidewater_input::{Finding, excerpt};
use tidewater_kit::scenery;
use tidewater_rail::Simulation;

use crate::{
    Built, Layout, OwnModels, Subject, Train,
    civil::{Class, Tally},
    problem::{Ids, Problems},
};

/// The figures that `check` reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The layout's title.
    pub title: Option<String>,
    /// The side of the square, in metres.
    pub size: f64,
    /// How many pieces there are of each kind.
    pub pieces: BTreeMap<&'static str, usize>,
    /// Metres of track in plan, counting both routes of a turnout.
    pub track_length: f64,
    /// Ends joined neither to track nor to a buffer stop.
    pub open_ends: usize,
    /// The tightest curve in metres, unless all the track is straight.
    pub min_radius: Option<f64>,
    /// The bridges that the track needs.
    pub bridges: Tally,
    /// The tunnels likewise.
    pub tunnels: Tally,
    /// How many signals, those of `[signals]` included.
    pub signals: usize,
    /// How many blocks they divide the track into.
    pub blocks: usize,
    /// How many trains. In a saved run, those that are coupled together are one.
    pub trains: usize,
    /// How many vehicles in all.
    pub vehicles: usize,
    /// How many models, single or in groups.
    pub objects: usize,
    /// How many bodies of water.
    pub waters: usize,
    /// Seconds on the clock of the saved run, or 0.
    pub time: f64,
}

impl Summary {
    /// Counts a layout and the track and structures that were built from it.
    pub fn new(layout: &Layout, Built { track, civil, simulation, .. }: &Built) -> Self {
        let blocks = simulation.iter().flat_map(Simulation::blocks).map(|(block, ..)| block + 1).max();
        let mut pieces = BTreeMap::new();
        for (_, piece) in track.pieces() {
            *pieces.entry(piece.kind().name()).or_default() += 1;
        }
        let to_micrometres = |metres: f64| (metres * 1e6).round() / 1e6;
        Self {
            title: layout.title.clone(),
            size: layout.terrain.size(),
            pieces,
            track_length: to_micrometres(track.length()),
            open_ends: track.open_ends().count(),
            min_radius: track.min_radius().map(to_micrometres),
            bridges: civil.tally(Class::Bridge),
            tunnels: civil.tally(Class::Tunnel),
            signals: simulation.as_ref().map_or(layout.signals.len(), |running| running.signals().len()),
            blocks: blocks.unwrap_or(0),
            trains: layout.state.as_ref().map_or(layout.trains.len(), |state| state.consists.len()),
            vehicles: layout.trains.iter().map(Train::vehicle_count).fold(0, usize::saturating_add),
            objects: layout.objects.len()
                + layout.groups.iter().map(|group| group.places.len()).sum::<usize>(),
            waters: layout.water.len(),
            time: layout.state.as_ref().map_or(0.0, |state| state.time),
        }
    }
}

pub(crate) fn scenery(layout: &Layout, problems: &mut Problems) {
    Ids::new("camera", "camera", layout.cameras.iter().map(|camera| &camera.id), problems);
    Ids::new("material", "material", layout.materials.iter().map(|entry| &entry.id), problems);
    let half = layout.terrain.size() / 2.0;
    let is_outside = |at: DVec2| at.abs().max_element() > half;
    let outside = |what: String, at: DVec2| {
        Finding::warning("outside-layout", format!("{what} outside the layout's square"))
            .with_fix(format!("keep east and north within ±{half}, or raise `size` in [terrain]"))
            .with_position(at.extend(layout.terrain.height(at)).to_array())
    };
    for (index, object) in layout.objects.iter().enumerate() {
        let subject = |key| Subject::new("object", index, key);
        check_model(&object.model, &layout.models, subject("model"), problems);
        if is_outside(object.at.plan) {
            problems.add(
                subject("at"),
                outside(format!("this `{}` stands", excerpt(&object.model)), object.at.plan),
            );
        }
    }
    for (index, group) in layout.groups.iter().enumerate() {
        let subject = |key| Subject::new("group", index, key);
        check_model(&group.model, &layout.models, subject("model"), problems);
        let mut strays = group.places.iter().enumerate().filter(|(_, place)| is_outside(place.at));
        if let Some((element, place)) = strays.next() {
            let what = match strays.count() {
                0 => "this place is".to_owned(),
                more => format!("this place and {more} more are"),
            };
            problems.add(subject("places").element(element), outside(what, place.at));
        }
    }
    for (index, stock) in layout.stock.iter().enumerate() {
        if stock.figures.power > 0.0 && !stock.figures.is_locomotive() {
            let message =
                format!("`{}` has power but no tractive effort, so it cannot pull", excerpt(&stock.id));
            let finding =
                Finding::warning("cannot-pull", message).with_fix("give it `tractive_effort`, in newtons");
            problems.add(Subject::new("stock", index, "power"), finding);
        }
    }
}

fn check_model(model: &str, own: &OwnModels, subject: Subject, problems: &mut Problems) {
    // What is wrong with a file or a mod was reported when it was loaded.
    let is_own = OwnModels::is_path(model)
        || own.scenery.contains_key(model)
        || own.mod_ids.binary_search_by(|id| id.as_str().cmp(model)).is_ok();
    if !is_own && !scenery::ids().any(|id| id == model) {
        let known = scenery::ids().map(|id| id as &str).chain(own.mod_ids.iter().map(String::as_str));
        problems.unknown(subject, "model", model, known);
    }
}
