//! Edits of scenery: single objects, scattering, lines of things, and towns.

use std::{collections::BTreeMap, f64::consts::TAU};

use glam::{DVec2, DVec3};
use tidewater_kit::scenery::is_plant;
use tidewater_land::{Bounds, Ground, noise::Random};
use tidewater_rail::{Piece, Track};

use super::{Change, Edit, Item, Ray, Rows, Selection, heading_of, hundredths, items::remove_standing};
use crate::{
    Area, Cover, Group, Layout, Object, Patch, Place, Spot, Street,
    buckets::{Buckets, span},
    direction_of, subdivided,
    town::{self, Refusal},
};

/// Metres from a centre line within which nothing is planted, and plants are cleared.
const LINESIDE: f64 = 6.0;

/// What an item of the catalogue stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    /// The ground.
    Ground,
    /// Track, with its heading and its height, and this many metres to its right; or to its left, if negative.
    Lineside(f64),
    /// The bed, with its origin this many metres over the water.
    Wading(f64),
    /// Water.
    Afloat,
}

impl Stance {
    /// That of an id.
    pub fn of(id: &str) -> Self {
        match id {
            "platform" | "platform-ramp" => Self::Lineside(3.5),
            "water-tower" => Self::Lineside(4.0),
            "goods-shed" | "footbridge" => Self::Lineside(0.0),
            _ if id.starts_with("semaphore-") || id.starts_with("colour-light-") => Self::Lineside(-3.2),
            "quay-wall" | "quay-steps" | "jetty" | "lock-wall" | "lock-gate" => Self::Wading(2.0),
            "watermill" | "dam" | "weir" => Self::Wading(0.0),
            "boat" | "rowing-boat" | "narrowboat" | "buoy" => Self::Afloat,
            _ => Self::Ground,
        }
    }
}

/// An object at a point, as its [`Stance`] suits it. One that belongs by track goes there if `snaps` and any is near.
/// `water` is the level of the water there, if there is any.
pub fn stood(track: &Track, model: &str, place: Place, water: Option<f64>, snaps: bool) -> Object {
    let (mut at, mut heading) = (Spot { plan: place.at.map(hundredths), height: None }, place.heading);
    match Stance::of(model) {
        Stance::Lineside(right) => {
            if let Some(along) = Ray::down(place.at).nearest(track, |_| 12.0).filter(|_| snaps) {
                let pose = along.pose(track);
                let side = (place.at - pose.position.truncate()).perp_dot(pose.ahead()).signum();
                let ahead = pose.ahead() * if right == 0.0 { side } else { side * right.signum() };
                at = Spot::from((pose.position - (ahead.perp() * right).extend(0.0)).map(hundredths));
                heading = hundredths(heading_of(ahead));
            }
        }
        Stance::Wading(over) => at.height = water.map(|level| hundredths(level + over)),
        Stance::Ground | Stance::Afloat => {}
    }
    let floats = Stance::of(model) == Stance::Afloat;
    Object { model: model.to_owned(), at, heading, scale: place.scale, variant: None, floats, material: None }
}

/// A platform or a ramp, put against the end of a platform that is near. A ramp falls away from it.
pub fn butted(layout: &Layout, mut object: Object) -> Object {
    let half = |object: &Object| object.scale * if object.model == "platform" { 10.0 } else { 3.0 };
    let ahead = |object: &Object| direction_of(object.heading);
    let platforms =
        layout.objects.iter().filter(|it| it.model == "platform" && ahead(it).dot(ahead(&object)) > 0.9);
    let ends = platforms
        .flat_map(|it| [1.0, -1.0].map(|way| (it.at.plan + ahead(it) * way * half(it), way, it.at.height)));
    let places = ends.map(|(end, way, height)| (end + ahead(&object) * way * half(&object), way, height));
    let near = places.map(|it| (it.0.distance(object.at.plan), it)).filter(|(miss, _)| *miss < 6.0);
    let nearest = near
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|_| matches!(&*object.model, "platform" | "platform-ramp"));
    if let Some((_, (at, way, height))) = nearest {
        object.at = Spot { plan: at.map(hundredths), height };
        if way < 0.0 && object.model == "platform-ramp" {
            object.heading = hundredths((object.heading + 180.0) % 360.0);
        }
    }
    object
}

/// Adds copies to the last group of their model, or to a new one. Also gives them as items.
pub fn plant(layout: &Layout, copies: BTreeMap<String, Vec<Place>>) -> (Edit, Vec<Item>) {
    let (mut edit, mut groups, mut items) = (Edit::default(), Vec::new(), Vec::new());
    for (model, places) in copies.into_iter().filter(|(_, places)| !places.is_empty()) {
        let known = layout.groups.iter().rposition(|group| group.model == model);
        let (group, first) =
            known.map_or((layout.groups.len() + groups.len(), 0), |it| (it, layout.groups[it].places.len()));
        items.extend((first..first + places.len()).map(|copy| Item::Copy(group, copy)));
        match known {
            Some(_) => edit.push(Change::Places(group, Rows::append(&layout.groups[group].places, places))),
            None => groups.push(Group { model, places }),
        }
    }
    (edit.and(Change::Groups(Rows::append(&layout.groups, groups))), items)
}

/// A brush that sows copies.
#[derive(Clone, Debug)]
pub struct Scatter<'a> {
    /// The ids, of which it takes each as often.
    pub models: &'a [&'a str],
    /// In metres.
    pub radius: f64,
    /// The least distance from one to the next, or to anything else.
    pub apart: f64,
}

impl Scatter<'_> {
    /// Tries so many places round a point, and takes those that are free: off track, roads and, unless the item
    /// grows there, water.
    pub fn sow(
        &self,
        layout: &Layout,
        ground: &Ground,
        at: DVec2,
        tries: usize,
        random: &mut Random,
    ) -> Edit {
        let (area, mut taken) =
            (Bounds::around(at, self.radius + self.apart + 10.0), Buckets::new(self.apart.max(8.0)));
        for (_, model, place, _) in layout.standing().filter(|(_, _, place, _)| area.holds(place.at)) {
            let walls = tidewater_kit::scenery::footprints(model)
                .map(|it| f64::from(it.centre.length() + it.half_size.length()));
            let room =
                (walls.fold(0.0, f64::max) * place.scale).min(30.0) + if is_plant(model) { 0.0 } else { 2.0 };
            taken.insert(span(place.at, place.at, room), (place.at, room));
        }
        let lanes = layout
            .patches
            .iter()
            .filter(|patch| matches!(patch.cover, Cover::Lane | Cover::Paving | Cover::Tarmac));
        let roads =
            lanes.map(|patch| patch.area.clone()).chain(Street::beds(&layout.streets).map(|bed| bed.area));
        let roads = Vec::from_iter(roads.filter(|road| area.meets(road.bounds(0.0).into())));
        let mut copies: BTreeMap<String, Vec<Place>> = BTreeMap::new();
        for _ in 0..tries {
            let mut unit = || f64::from(random.unit());
            let spot = (at + DVec2::from_angle(unit() * TAU) * self.radius * unit().sqrt()).map(hundredths);
            let model = self.models[(unit() * self.models.len() as f64) as usize % self.models.len()];
            let is_crowded = |(other, room): (DVec2, f64)| other.distance(spot) < room.max(self.apart);
            if ground.outside(spot) > 0.0 || taken.near(span(spot, spot, self.apart)).any(is_crowded) {
                continue;
            }
            let near = ground.near(spot, 1.0);
            let here = near.spot(spot);
            let is_wet = near.water(spot).is_some_and(|level| level > here.height - 0.2);
            let is_by_line = f64::from(here.to_track.min(here.to_bridge)) < LINESIDE;
            if is_by_line
                || is_wet && !matches!(model, "reeds" | "kelp")
                || roads.iter().any(|road| road.distance(spot) < 1.5)
            {
                continue;
            }
            let scale =
                if is_plant(model) || model == "rock" { hundredths(0.75 + 0.45 * unit()) } else { 1.0 };
            copies.entry(model.to_owned()).or_default().push(Place {
                at: spot,
                heading: (unit() * 360.0).floor(),
                scale,
            });
            taken.insert([spot; 2], (spot, 0.0));
        }
        plant(layout, copies).0
    }
}

/// Takes away the plants, and the copies of anything else, that are within a circle.
pub fn thin(layout: &Layout, at: DVec2, radius: f64) -> Edit {
    clear(layout, |model, is_copy, place| place.distance(at) < radius && (is_copy || is_plant(model)))
}

/// Takes away the plants that trains on some pieces would hit.
pub fn fell(layout: &Layout, pieces: &[Piece]) -> Edit {
    let routes = pieces.iter().flat_map(Piece::routes);
    let points = routes.flat_map(|route| {
        (0..=route.length() as u32 / 2).map(|step| route.pose(f64::from(2 * step)).position)
    });
    let is_open = |at: &DVec3| (-9.0..22.0).contains(&(at.z - layout.terrain.height(at.truncate())));
    fell_near(layout, points.filter(is_open).map(DVec3::truncate), LINESIDE)
}

fn fell_near(layout: &Layout, line: impl Iterator<Item = DVec2>, reach: f64) -> Edit {
    let (line, mut points) = (Vec::from_iter(line), Buckets::new(16.0));
    let Some(area) = Bounds::of(line.iter().copied()).map(|area| area.grown(reach)) else {
        return Edit::default();
    };
    line.into_iter().for_each(|at| points.insert(span(at, at, reach), at));
    clear(layout, |model, _, at| {
        area.holds(at) && points.near([at; 2]).any(|it| it.distance(at) < reach) && is_plant(model)
    })
}

fn clear(layout: &Layout, is_doomed: impl Fn(&str, bool, DVec2) -> bool) -> Edit {
    let doomed = layout
        .standing()
        .filter(|(subject, model, place, _)| is_doomed(model, subject.element.is_some(), place.at));
    remove_standing(layout, &Selection::from_iter(doomed.map(|(subject, ..)| Item::standing(subject))))
}

/// What can be drawn along a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    /// A road with kerbs and pavements.
    Street,
    /// A country road.
    Lane,
    /// A gravel path.
    Path,
    /// Lengths of an item, end to end: its id and its length.
    Lengths(&'static str, f64),
    /// An item at intervals: its id and the metres between.
    Posts(&'static str, f64),
}

impl Line {
    /// Lays it through some points. Roads clear the plants in their way, and the rest leaves a gap for track.
    pub fn lay(self, layout: &Layout, track: &Track, points: &[DVec2]) -> Edit {
        let path = Vec::from_iter(points.iter().map(|at| at.map(hundredths)));
        let cleared = |width: f64| fell_near(layout, subdivided(&path, 2.0).into_iter(), width / 2.0 + 1.5);
        let row = |model: &str, places: Vec<Place>, reach: f64| {
            let is_clear = |place: &Place| {
                let rails =
                    Ray::down(place.at).nearest(track, |_| reach).map(|along| along.pose(track).position.z);
                rails.is_none_or(|rails| (rails - layout.terrain.height(place.at)).abs() > 7.0)
            };
            plant(layout, [(model.to_owned(), places.into_iter().filter(is_clear).collect())].into()).0
        };
        let patch = |cover, width| {
            let patch =
                Patch { cover, area: Area::Path { points: path.clone(), width }, heading: 0.0, level: None };
            cleared(width).and(Change::Patches(Rows::append(&layout.patches, [patch])))
        };
        match self {
            _ if path.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.5) => Edit::default(),
            Self::Street => {
                let (width, pavement) = (Street::USUAL_WIDTH, Street::USUAL_PAVEMENT);
                let street = Street { path: path.clone(), width, pavement, lined: true };
                cleared(width + 2.0 * pavement).and(Change::Streets(Rows::append(&layout.streets, [street])))
            }
            Self::Lane => patch(Cover::Lane, 4.5),
            Self::Path => patch(Cover::Gravel, 2.5),
            Self::Lengths(model, length) => {
                let length_at = |pair: &[DVec2]| {
                    let scale = hundredths((pair[0].distance(pair[1]) / length).clamp(0.3, 1.5));
                    Place {
                        at: pair[0].midpoint(pair[1]).map(hundredths),
                        heading: hundredths(heading_of(pair[1] - pair[0])),
                        scale,
                    }
                };
                row(model, stations(&path, length).windows(2).map(length_at).collect(), 1.5 + length / 2.0)
            }
            Self::Posts(model, apart) => {
                let stations = stations(&path, apart);
                let post = |index: usize| {
                    let along =
                        stations[(index + 1).min(stations.len() - 1)] - stations[index.saturating_sub(1)];
                    Place {
                        at: stations[index].map(hundredths),
                        heading: hundredths(heading_of(along)),
                        scale: 1.0,
                    }
                };
                row(model, (0..stations.len()).map(post).collect(), 2.5)
            }
        }
    }
}

/// Points that divide a line evenly into lengths of about `step`, with one on each sharp corner.
fn stations(line: &[DVec2], step: f64) -> Vec<DVec2> {
    let is_corner =
        |index: usize| (line[index] - line[index - 1]).angle_to(line[index + 1] - line[index]).abs() > 0.6;
    let corners = Vec::from_iter(
        [0].into_iter().chain((1..line.len() - 1).filter(|it| is_corner(*it))).chain([line.len() - 1]),
    );
    let mut stations = vec![line[0]];
    for run in corners.windows(2).map(|ends| &line[ends[0]..=ends[1]]) {
        let total: f64 = run.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let each = total / (total / step).round().max(1.0);
        let (mut gone, mut next) = (0.0, each);
        for pair in run.windows(2).filter(|_| total > 0.5) {
            let length = pair[0].distance(pair[1]);
            while next <= gone + length + 1e-6 {
                stations.push(pair[0].lerp(pair[1], (next - gone) / length.max(1e-9)));
                next += each;
            }
            gone += length;
        }
    }
    stations
}

/// Fills an outline with streets and houses. Also gives the number of buildings.
pub fn town(
    layout: &Layout,
    track: &Track,
    outline: &[DVec2],
    options: town::Options,
) -> Result<(Edit, usize), Refusal> {
    let town = town::plan(layout, track, outline, options)?;
    let added = Edit::from_iter([
        Change::Streets(Rows::append(&layout.streets, town.streets)),
        Change::Patches(Rows::append(&layout.patches, town.patches)),
        Change::Objects(Rows::append(&layout.objects, town.objects)),
        Change::Groups(Rows::append(&layout.groups, town.groups)),
    ]);
    Ok((added.and(remove_standing(layout, &town.felled)), town.buildings))
}
