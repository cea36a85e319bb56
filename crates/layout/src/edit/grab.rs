//! Moving, turning, lifting and scaling a selection.

use glam::{DVec2, DVec3};
use tidewater_land::{Bounds, Ground};
use tidewater_rail::{Pose, Track};

use super::{
    Change, Edit, HIGHEST, Item, Rows, Selection, hundredths,
    items::{copies, of_kind},
    scenery::Stance,
    track::{Carried, Proposal},
};
use crate::{Area, Layout, LightKind, Object, Place, Spot};

/// A rigid move about a pivot, with a change of size for what can have one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// What it turns about.
    pub pivot: DVec2,
    /// Degrees clockwise.
    pub turn: f64,
    /// East, north and up, after the turn.
    pub shift: DVec3,
    /// Multiplies the size of each object.
    pub scale: f64,
}

impl Move {
    /// No move at all.
    pub fn about(pivot: DVec2) -> Self {
        Self { pivot, turn: 0.0, shift: DVec3::ZERO, scale: 1.0 }
    }

    /// Where a point of the plan goes.
    pub fn plan(&self, at: DVec2) -> DVec2 {
        self.pivot + self.direction(at - self.pivot) + self.shift.truncate()
    }

    pub(super) fn point(&self, at: DVec3) -> DVec3 {
        self.plan(at.truncate()).extend((at.z + self.shift.z).clamp(-HIGHEST, HIGHEST))
    }

    pub(super) fn pose(&self, pose: Pose) -> Pose {
        let direction = self.direction(pose.direction.truncate()).extend(pose.direction.z);
        Pose { position: self.point(pose.position), direction, ..pose }
    }

    pub(super) fn place(&self, place: Place) -> Place {
        Place {
            at: self.plan(place.at).map(hundredths),
            heading: hundredths((place.heading + self.turn).rem_euclid(360.0)),
            scale: hundredths(place.scale * self.scale).clamp(0.01, 100.0),
        }
    }

    /// An object with a height of its own keeps its distance from the ground, unless it is `rigid`, as it is
    /// when it goes with track or water.
    pub(super) fn object(&self, object: &Object, ground: &Ground, rigid: bool) -> Object {
        let Place { at, heading, scale } = self.place(object.place());
        let over = object.at.height.map(|height| {
            if rigid { height } else { height - ground.height(object.at.plan) + ground.height(at) }
        });
        let height = over.or((self.shift.z != 0.0 && !rigid && !object.floats).then(|| ground.height(at)));
        let height = height.map(|height| hundredths((height + self.shift.z).clamp(-HIGHEST, HIGHEST)));
        Object { at: Spot { plan: at, height }, heading, scale, ..object.clone() }
    }

    /// Moves everything in a layout that is only points in plan, which is all but its track and its scenery.
    pub(super) fn outlines(&self, layout: &mut Layout) {
        let shift =
            |points: &mut Vec<DVec2>| points.iter_mut().for_each(|at| *at = self.plan(*at).map(hundredths));
        let lifted = |height: f64| hundredths(self.point(DVec3::Z * height).z);
        for water in &mut layout.water {
            water.outline.iter_mut().chain(&mut water.course).for_each(shift);
            (water.level, water.flow) =
                (lifted(water.level), water.flow.map(|flow| self.direction(flow).clamp_length_max(20.0)));
        }
        layout.streets.iter_mut().for_each(|street| shift(&mut street.path));
        for patch in &mut layout.patches {
            let (Area::Outline(points) | Area::Path { points, .. }) = &mut patch.area;
            shift(points);
            (patch.level, patch.heading) =
                (patch.level.map(lifted), hundredths((patch.heading + self.turn).rem_euclid(360.0)));
        }
        for light in &mut layout.lights {
            light.at = self.point(light.at).map(hundredths);
            if let LightKind::Spot { towards, .. } = &mut light.kind {
                *towards = self.point(*towards);
            }
        }
    }

    fn direction(&self, way: DVec2) -> DVec2 {
        DVec2::from_angle(-self.turn.to_radians()).rotate(way)
    }
}

/// A selection that has been taken hold of. All that depends on the size of the layout is done here, once, so
/// that each step of a drag costs only what it moves.
pub struct Grab {
    items: Selection,
    track: Carried,
    /// The middle of the selection.
    pub pivot: DVec2,
}

impl Grab {
    /// Plain track that adjoins the selection bends to stay joined to it, unless it `tears`.
    pub fn new(layout: &Layout, track: &Track, items: &Selection, tears: bool) -> Self {
        let bounds = Bounds::of(items.iter().flat_map(|item| item.points(layout, track)));
        let bounds = bounds.unwrap_or(Bounds::around(DVec2::ZERO, 0.0));
        let carried = Carried::new(layout, track, of_kind(items, Item::Track).collect(), tears);
        Self { items: items.clone(), track: carried, pivot: bounds.middle() }
    }

    /// The move that is like this one and joins a loose end of the selection to an open end within `reach` metres.
    pub fn snapped(&self, wanted: Move, reach: f64) -> Option<Move> {
        self.track.snapped(wanted, reach)
    }

    /// What a move would make of the layout and the track that it was taken from.
    pub fn moved(&self, layout: &Layout, track: &Track, ground: &Ground, by: Move) -> Proposal {
        let mut proposal = self.track.moved(layout, track, by);
        let outside = |at: DVec2| (at.abs().max_element() - layout.terrain.size() / 2.0).max(0.0);
        if outside(by.plan(self.pivot)) > outside(self.pivot) {
            proposal.fault = Some("That is off the edge of the ground".to_owned());
        }
        let of = |kind| of_kind(&self.items, kind);
        let mut own = Layout {
            water: of(Item::Water).map(|index| layout.water[index].clone()).collect(),
            streets: of(Item::Street).map(|index| layout.streets[index].clone()).collect(),
            patches: of(Item::Patch).map(|index| layout.patches[index].clone()).collect(),
            lights: of(Item::Light).map(|index| layout.lights[index]).collect(),
            ..Layout::default()
        };
        by.outlines(&mut own);
        let rigid = of(Item::Track).chain(of(Item::Water)).next().is_some();
        let is_rigid = |object: &Object| rigid || Stance::of(&object.model) != Stance::Ground;
        let objects = of(Item::Object).map(|index| {
            (index, by.object(&layout.objects[index], ground, is_rigid(&layout.objects[index])))
        });
        let places = copies(&self.items).into_iter().map(|(group, copies)| {
            let moved = copies.into_iter().map(|copy| (copy, by.place(layout.groups[group].places[copy])));
            Change::Places(group, Rows::replace(moved))
        });
        let lists = [
            Change::Objects(Rows::replace(objects)),
            Change::Water(Rows::replace(of(Item::Water).zip(own.water))),
            Change::Streets(Rows::replace(of(Item::Street).zip(own.streets))),
            Change::Patches(Rows::replace(of(Item::Patch).zip(own.patches))),
            Change::Lights(Rows::replace(of(Item::Light).zip(own.lights))),
        ];
        proposal.edit = proposal.edit.and(Edit::from_iter(places.chain(lists)));
        proposal
    }
}
