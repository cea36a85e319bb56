//! Making a ground from the one before it. The two share all that is the same, and the later one knows where they
//! differ, so that whatever was derived from the earlier can be kept elsewhere.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use glam::DVec2;
use rstar::RTree;

use super::{Ground, Works, works::margin};
use crate::{
    Bounds, Coat, HeightField, Portal, Void, earthworks::AREA_REACH, levelling::Strip,
    surroundings::Surroundings,
};

/// How many revisions are remembered. Against an older ground, everything counts as changed.
const REMEMBERED: usize = 64;
/// More differences than this in one revision are merged into fewer and larger ones.
const MOST_DIFFERENCES: usize = 64;
/// The heights within this many metres of the square's edge are carried out into the country.
const RIM: f64 = 80.0;

/// A part of the ground that has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// Where it is.
    pub area: Bounds,
    /// Whether its heights may have changed, and not only its cover.
    pub is_reshaped: bool,
}

impl Difference {
    const ALL: Self = Self { area: Bounds::WORLD, is_reshaped: true };
}

/// Where a ground stands in its line of descent.
#[derive(Clone, Debug)]
pub(super) struct Descent {
    line: u64,
    generation: usize,
    /// What each of the latest revisions changed, this one's last.
    changes: Vec<Arc<Vec<Difference>>>,
    /// Whether the edge of the square has been reshaped since the country round it was made.
    is_rim_changed: bool,
}

impl Descent {
    pub(super) fn first() -> Self {
        static LINES: AtomicU64 = AtomicU64::new(0);
        Self {
            line: LINES.fetch_add(1, Ordering::Relaxed),
            generation: 0,
            changes: Vec::new(),
            is_rim_changed: false,
        }
    }
}

impl Ground {
    /// The same ground, to be changed by the methods below. Each ground may have only one successor.
    #[must_use]
    pub fn successor(&self) -> Self {
        let mut next = self.clone();
        let Descent { generation, changes, .. } = &mut next.descent;
        *generation += 1;
        changes.drain(..(changes.len() + 1).saturating_sub(REMEMBERED));
        changes.push(Arc::default());
        next
    }

    /// Where it differs from an earlier ground, unless it is not descended from that one.
    pub fn differences(&self, earlier: &Self) -> Option<Vec<Difference>> {
        let (own, theirs) = (&self.descent, &earlier.descent);
        let count = own.generation.checked_sub(theirs.generation).filter(|_| own.line == theirs.line)?;
        Some(match own.changes.len().checked_sub(count) {
            Some(first) => own.changes[first..].iter().flat_map(|changes| changes.iter().copied()).collect(),
            None => vec![Difference::ALL],
        })
    }

    /// Takes new heights, which differ from the last only in some areas. How far banks and cuttings spread is left
    /// as it was until [`Ground::rework`], and the country round the square until [`Ground::resurvey`].
    pub fn reshape(&mut self, heights: HeightField, areas: impl IntoIterator<Item = Bounds>) {
        self.heights = Arc::new(heights);
        let inner = self.size() / 2.0 - RIM;
        for area in areas {
            self.descent.is_rim_changed |= area.low.min_element() < -inner || area.high.max_element() > inner;
            self.note([area], true);
        }
    }

    /// Takes new paint, which differs from the last only in some areas.
    pub fn repaint(&mut self, coat: Coat, areas: impl IntoIterator<Item = Bounds>) {
        self.coat = Arc::new(coat);
        self.note(areas, false);
    }

    /// Replaces the shades whose centres are in one square of side [`crate::SHADE_SQUARE`].
    pub fn reshade(&mut self, square: [i32; 2], shades: &[(DVec2, f32)]) {
        let area = Arc::make_mut(&mut self.shades).replace(square, shades);
        self.note(area, false);
    }

    /// Takes new works, and finds where they differ from the last. Their shades and their paint are ignored.
    pub fn rework(&mut self, works: Works) {
        let (old, old_strips) = (self.works.clone(), self.strips.clone());
        let setting =
            |it: &Works| (it.sea, it.tide, it.planet, it.latitude, it.is_unfarmed(), it.globe(self.size()));
        if setting(&old) != setting(&works) {
            self.survey(Surroundings::new(&self.heights, &works));
        }
        self.index_works(Works { shades: Vec::new(), coat: Coat::default(), ..works });
        let new = self.works.clone();

        let key = |strip: &Strip| {
            let (start, end) = (strip.line.start.to_array(), strip.line.end.to_array());
            (start.map(f64::to_bits), end.map(f64::to_bits), strip.reach.to_bits(), strip.duty as u8)
        };
        let [before, after] = [&old_strips, &self.strips]
            .map(|strips| BTreeMap::from_iter(strips.iter().map(|strip| (key(strip), strip.bounds()))));
        let alone = |own: &BTreeMap<_, Bounds>, other: &BTreeMap<_, Bounds>| {
            Vec::from_iter(own.iter().filter(|(key, _)| !other.contains_key(*key)).map(|(_, area)| *area))
        };
        self.note(alone(&before, &after).into_iter().chain(alone(&after, &before)), true);
        self.note(unshared(&old.portals, &new.portals).map(Portal::bounds), true);
        self.note(unshared(&old.voids, &new.voids).map(Void::bounds), false);
        for basin in unshared(&old.basins, &new.basins) {
            self.note([basin.area.bounds(AREA_REACH).into()], basin.depth > 0.0);
        }
        // A patch takes its tone from its place in the list.
        let moved = (0..old.patches.len().max(new.patches.len()))
            .map(|index| [&old, &new].map(|works| works.patches.get(index)))
            .filter(|[before, after]| before != after);
        let (levelled, plain): (Vec<_>, Vec<_>) =
            moved.flatten().flatten().partition(|patch| patch.level.is_some());
        for (patches, is_reshaped) in [(levelled, true), (plain, false)] {
            self.note(patches.iter().map(|patch| patch.area.bounds(margin(patch)).into()), is_reshaped);
        }
    }

    /// Levels the ground for track that is being dragged, in place of what it was last levelled for in this way. It
    /// costs only that track, whose tunnels get no portals.
    pub fn level_for_now(&mut self, works: &Works) {
        let strips = self.strips_for(works);
        let areas = self.passing.iter().map(|entry| &entry.data).chain(&strips).map(Strip::bounds);
        self.note(Vec::from_iter(areas), true);
        let entry = |strip: Strip| strip.bounds().entry(strip);
        self.passing = Arc::new(RTree::bulk_load(strips.into_iter().map(entry).collect()));
    }

    /// Makes the country round the square again, if the heights have changed enough for it to show.
    pub fn resurvey(&mut self) {
        let surroundings = Surroundings::new(&self.heights, &self.works);
        if self.descent.is_rim_changed || !surroundings.is_like(&self.surroundings) {
            self.survey(surroundings);
        }
    }

    fn survey(&mut self, surroundings: Surroundings) {
        (self.surroundings, self.drainage) = (Arc::new(surroundings), Arc::default());
        self.descent.is_rim_changed = false;
        self.note([Bounds::WORLD], true);
    }

    fn note(&mut self, areas: impl IntoIterator<Item = Bounds>, is_reshaped: bool) {
        self.key = None;
        let mut areas = Vec::from_iter(areas);
        let mut side = 64.0;
        while areas.len() > MOST_DIFFERENCES {
            let mut merged = BTreeMap::new();
            for area in areas {
                let all = merged.entry(crate::square_of(area.middle(), side)).or_insert(area);
                *all = all.union(area);
            }
            (areas, side) = (merged.into_values().collect(), 2.0 * side);
        }
        if let Some(own) = self.descent.changes.last_mut() {
            Arc::make_mut(own).extend(areas.into_iter().map(|area| Difference { area, is_reshaped }));
        }
    }
}

/// What is in either list and not in the other.
fn unshared<'a, T: PartialEq>(one: &'a [T], other: &'a [T]) -> impl Iterator<Item = &'a T> {
    let alone = |own: &'a [T], rest: &'a [T]| {
        let is_shared = move |index: usize, item: &T| rest.get(index) == Some(item) || rest.contains(item);
        own.iter().enumerate().filter(move |(index, item)| !is_shared(*index, item)).map(|(_, item)| item)
    };
    alone(one, other).chain(alone(other, one))
}
