//! The things in a layout that can be selected, and taking them away.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use tidewater_rail::{PieceId, Track};

use super::{Change, Edit, Rows, orders, track::Draft};
use crate::{Area, Layout, Subject};

/// One thing, by its place in its list. Any edit that takes rows out renumbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    /// A piece of track.
    Track(usize),
    /// A single object.
    Object(usize),
    /// A group, and one of its places.
    Copy(usize, usize),
    /// A body of water.
    Water(usize),
    /// A street.
    Street(usize),
    /// A field, a yard or a lane.
    Patch(usize),
    /// A lamp that is always on.
    Light(usize),
}

/// Some items.
pub type Selection = BTreeSet<Item>;

impl Item {
    /// Every item of a layout.
    pub fn all(layout: &Layout) -> impl Iterator<Item = Self> {
        let copies = layout
            .groups
            .iter()
            .enumerate()
            .flat_map(|(at, it)| (0..it.places.len()).map(move |copy| Self::Copy(at, copy)));
        ((0..layout.track.len()).map(Self::Track))
            .chain((0..layout.objects.len()).map(Self::Object))
            .chain(copies)
            .chain((0..layout.water.len()).map(Self::Water))
            .chain((0..layout.streets.len()).map(Self::Street))
            .chain((0..layout.patches.len()).map(Self::Patch))
            .chain((0..layout.lights.len()).map(Self::Light))
    }

    /// The one that is an entry of [`Layout::standing`].
    pub(crate) fn standing(subject: Subject) -> Self {
        subject.element.map_or(Self::Object(subject.index), |copy| Self::Copy(subject.index, copy))
    }

    /// Where it is in plan: one point, a line or an outline. The sea has none.
    pub fn points(self, layout: &Layout, track: &Track) -> Vec<DVec2> {
        match self {
            Self::Track(index) => {
                let piece = track.piece(PieceId(index));
                let inner = piece
                    .routes()
                    .iter()
                    .flat_map(|route| [0.25, 0.5, 0.75].map(|share| route.pose(share * route.length())));
                piece.ends().map(|(_, end)| end).chain(inner).map(|pose| pose.position.truncate()).collect()
            }
            Self::Object(index) => vec![layout.objects[index].at.plan],
            Self::Copy(group, copy) => vec![layout.groups[group].places[copy].at],
            Self::Water(index) => layout.water[index].outline.clone().unwrap_or_default(),
            Self::Street(index) => layout.streets[index].path.clone(),
            Self::Patch(index) => match &layout.patches[index].area {
                Area::Outline(points) | Area::Path { points, .. } => points.clone(),
            },
            Self::Light(index) => vec![layout.lights[index].at.truncate()],
        }
    }
}

/// The places of the items of one kind, in order.
pub(super) fn of_kind(items: &Selection, kind: fn(usize) -> Item) -> impl Iterator<Item = usize> {
    items.range(kind(0)..=kind(usize::MAX)).map(|item| match *item {
        Item::Track(at)
        | Item::Object(at)
        | Item::Copy(at, _)
        | Item::Water(at)
        | Item::Street(at)
        | Item::Patch(at)
        | Item::Light(at) => at,
    })
}

/// The copies among some items, by group.
pub(super) fn copies(items: &Selection) -> BTreeMap<usize, Vec<usize>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for item in items {
        if let Item::Copy(group, copy) = *item {
            groups.entry(group).or_default().push(copy);
        }
    }
    groups
}

/// Takes items away. Other track stays where it is, but for a buffer stop or a link that has nothing left to join.
pub fn remove(layout: &Layout, track: &Track, items: &Selection) -> Edit {
    let mut draft = Draft::new(layout);
    draft.remove(track, of_kind(items, Item::Track).collect());
    let drained = BTreeSet::from_iter(of_kind(items, Item::Water).map(|index| &layout.water[index].id));
    let lists = Edit::from_iter([
        orders::amended(layout, |order| _ = order.lock.take_if(|lock| drained.contains(&lock.water))),
        Change::Water(Rows::remove(of_kind(items, Item::Water))),
        Change::Streets(Rows::remove(of_kind(items, Item::Street))),
        Change::Patches(Rows::remove(of_kind(items, Item::Patch))),
        Change::Lights(Rows::remove(of_kind(items, Item::Light))),
    ]);
    draft.edit().and(lists).and(remove_standing(layout, items))
}

/// Takes away the objects and the copies among some items, and any group that is left with none.
pub(super) fn remove_standing(layout: &Layout, items: &Selection) -> Edit {
    let (emptied, thinned): (Vec<_>, Vec<_>) =
        copies(items).into_iter().partition(|(group, gone)| gone.len() == layout.groups[*group].places.len());
    let groups = Change::Groups(Rows::remove(emptied.into_iter().map(|(group, _)| group)));
    let places = thinned.into_iter().map(|(group, gone)| Change::Places(group, Rows::remove(gone)));
    places.chain([groups, Change::Objects(Rows::remove(of_kind(items, Item::Object)))]).collect()
}
