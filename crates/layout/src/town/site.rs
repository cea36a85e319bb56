//! The ground inside the outline as a grid: how high it is, what bars building on it, and how far off that is.

use glam::{DVec2, IVec2};
use tidewater_kit::scenery;
use tidewater_land::{Area, Cover, Ground};
use tidewater_rail::Track;

use super::{Refusal, STEEPEST_GROUND, STEEPEST_STREET, TRACK_CLEARANCE, claims::Parcel};
use crate::{
    Layout,
    civil::{Civil, Class, TUNNEL_RISE},
    direction_of,
};

/// Metres between samples.
const CELL: f64 = 2.0;
/// A church within this many metres of the outline serves the town, which then gets none.
const PARISH: f64 = 100.0;
/// Samples along the side of a block that shares one search of the ground's works.
const BLOCK: i32 = 16;
/// Metres by which ground must be above the highest water.
const FREEBOARD: f64 = 0.6;
/// Metres from the ground up to the rails of a bridge that a street may pass under.
const HIGH_BRIDGE: f64 = 6.5;

/// What stands in the way at a point. Of two, the later counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bar {
    Nothing,
    /// Only a street may pass.
    Arch,
    Steep,
    Taken,
    Water,
    Track,
    Outside,
}

pub(super) struct Site {
    origin: DVec2,
    size: IVec2,
    heights: Vec<f64>,
    bars: Vec<Bar>,
    /// Metres to the nearest sample that bars a street.
    room: Vec<f64>,
    /// Whether a church stands within [`PARISH`] of the outline already.
    pub has_church: bool,
}

impl Site {
    pub(super) fn survey(layout: &Layout, track: &Track, outline: &Area) -> Self {
        let civil = layout.civil(track);
        let ground = Ground::new(layout.terrain.clone(), layout.works_for(track, &civil));
        let [origin, far] = outline.bounds(4.0 * CELL);
        let size = ((far - origin) / CELL).ceil().as_ivec2() + 1;
        let count = size.element_product() as usize;
        let mut site = Self {
            origin,
            size,
            heights: vec![0.0; count],
            bars: vec![Bar::Outside; count],
            room: Vec::new(),
            has_church: layout
                .standing()
                .any(|(_, id, place, _)| id == "church" && outline.distance(place.at) < PARISH),
        };
        site.sound(&ground, outline);
        site.bar_slopes();
        site.bar_railway(&civil, &ground);
        site.bar_scenery(layout);
        site.measure_room();
        site
    }

    /// The height of the ground.
    pub(super) fn height(&self, at: DVec2) -> f64 {
        let place = (at - self.origin) / CELL;
        let (cell, share) = (place.floor().as_ivec2(), place - place.floor());
        let row = |y| {
            let [west, east] = [0, 1].map(|x| self.heights[self.index(cell + IVec2::new(x, y))]);
            west + (east - west) * share.x
        };
        row(0) + (row(1) - row(0)) * share.y
    }

    /// The rise for each metre east and north, over `reach` metres each way.
    pub(super) fn slope(&self, at: DVec2, reach: f64) -> DVec2 {
        let rise = |step: DVec2| self.height(at + step * reach) - self.height(at - step * reach);
        DVec2::new(rise(DVec2::X), rise(DVec2::Y)) / (2.0 * reach)
    }

    /// Metres, at the least, to anything that bars a street.
    pub(super) fn room(&self, at: DVec2) -> f64 {
        // Distances by the grid are up to 8% too long.
        0.92 * self.room[self.index(self.cell(at))] - 1.5 * CELL
    }

    /// Whether a house or a tree may stand at a point.
    pub(super) fn is_free(&self, at: DVec2) -> bool {
        self.bars[self.index(self.cell(at))] == Bar::Nothing && self.room(at) > 0.0
    }

    /// The stretches of free ground that nothing divides, largest first, each as points 8 m apart.
    pub(super) fn quarters(&self) -> Vec<Vec<DVec2>> {
        let all = || cells(IVec2::ZERO, self.size - 1);
        let mut open = Vec::from_iter(
            all().map(|cell| self.is_free(self.place(cell)) && self.room(self.place(cell)) > 5.0),
        );
        let mut quarters = Vec::new();
        for start in all() {
            let (mut points, mut waiting) = (Vec::new(), Vec::new());
            waiting.extend(open[self.index(start)].then_some(start));
            while let Some(cell) = waiting.pop() {
                if std::mem::take(&mut open[self.index(cell)]) {
                    points.extend((cell % 4 == IVec2::ZERO).then(|| self.place(cell)));
                    waiting.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step));
                }
            }
            quarters.extend((!points.is_empty()).then_some(points));
        }
        quarters.sort_by_key(|points| std::cmp::Reverse(points.len()));
        quarters
    }

    /// The least and the greatest corner of the grid.
    pub(super) fn bounds(&self) -> [DVec2; 2] {
        [self.origin, self.place(self.size - 1)]
    }

    /// The likeliest reason that nothing could be built.
    pub(super) fn refusal(&self) -> Refusal {
        let count = |bar| self.bars.iter().filter(|other| **other == bar).count();
        let is_awkward = |cell: &IVec2| {
            self.bars[self.index(*cell)] == Bar::Nothing
                && self.slope(self.place(*cell), 2.0 * CELL).length() > STEEPEST_STREET
        };
        let awkward = cells(IVec2::ZERO, self.size - 1).filter(is_awkward).count();
        let reasons = [
            (count(Bar::Nothing) / 4, Refusal::Cramped),
            (count(Bar::Steep) + awkward, Refusal::Steep),
            (count(Bar::Taken), Refusal::Taken),
            (count(Bar::Water), Refusal::Wet),
            (count(Bar::Track) + count(Bar::Arch), Refusal::Railway),
        ];
        let likeliest = reasons.into_iter().filter(|reason| reason.0 > 0).max_by_key(|reason| reason.0);
        likeliest.map_or(Refusal::Cramped, |reason| reason.1)
    }

    fn sound(&mut self, ground: &Ground, outline: &Area) {
        let half = f64::from(BLOCK) * CELL / 2.0;
        for block in cells(IVec2::ZERO, (self.size - 1) / BLOCK) {
            let middle = self.place(block * BLOCK) + half;
            let (near, outside) = (ground.near(middle, half), outline.distance(middle));
            for cell in cells(block * BLOCK, (block * BLOCK + BLOCK - 1).min(self.size - 1)) {
                let (at, index) = (self.place(cell), self.index(cell));
                let spot = near.spot(at);
                let outside = if outside.abs() > 1.5 * half { outside } else { outline.distance(at) };
                self.heights[index] = spot.height;
                self.bars[index] = match near.water(at) {
                    _ if outside > 0.0 => Bar::Outside,
                    _ if spot.fill.abs() > 0.5 => Bar::Track,
                    Some(level) if spot.height < level + FREEBOARD => Bar::Water,
                    _ => Bar::Nothing,
                };
            }
        }
    }

    fn bar_slopes(&mut self) {
        self.bar(self.bounds(), Bar::Steep, |site, at| {
            // A bump may be steeper than a hillside.
            site.slope(at, 3.0 * CELL).length().max(site.slope(at, CELL).length() / 1.5) > STEEPEST_GROUND
        });
    }

    fn bar_railway(&mut self, civil: &Civil, ground: &Ground) {
        for cell in &civil.survey().cells {
            let middle = cell.at.truncate();
            let bounds = [middle - TRACK_CLEARANCE, middle + TRACK_CLEARANCE];
            let is_beside = |at: DVec2| at.distance(middle) < TRACK_CLEARANCE;
            self.bar(bounds, Bar::Track, |site, at| {
                is_beside(at)
                    && match cell.class {
                        Class::Ground => true,
                        Class::Bridge => cell.at.z - site.height(at) < HIGH_BRIDGE,
                        Class::Tunnel => site.height(at) - cell.at.z < TUNNEL_RISE + 2.0,
                    }
            });
            if cell.class == Class::Bridge {
                self.bar(bounds, Bar::Arch, |_, at| is_beside(at));
            }
        }
        for pier in civil.supports(ground) {
            self.take(Parcel { centre: pier.base.truncate(), along: pier.ahead, half: pier.half });
        }
    }

    fn bar_scenery(&mut self, layout: &Layout) {
        for (_, model, place, _) in layout.standing().filter(|entry| !scenery::is_plant(entry.1)) {
            let solids = scenery::footprints(model).map(|solid| (solid.centre, solid.half_size));
            let mut boxes = Vec::from_iter(solids);
            if let Some((low, high)) = layout.models.scenery.get(model).map(|own| own.bounds()) {
                boxes.push((low.midpoint(high).truncate(), (high - low).truncate() / 2.0));
            } else if boxes.is_empty() {
                // The longest that has no footprint is a length of fence.
                boxes.push((glam::Vec2::ZERO, glam::vec2(3.0, 0.5)));
            }
            let along = direction_of(place.heading);
            for (centre, half) in boxes {
                let centre = place.at + along.rotate(centre.as_dvec2() * place.scale);
                self.take(Parcel { centre, along, half: half.as_dvec2() * place.scale });
            }
        }
        for patch in &layout.patches {
            let is_road = patch.cover == Cover::Lane && matches!(patch.area, Area::Path { .. });
            let is_yard = matches!(patch.cover, Cover::Gravel | Cover::Paving | Cover::Lane | Cover::Tarmac)
                && !is_road;
            if is_yard || patch.level.is_some() {
                self.bar(patch.area.bounds(CELL), Bar::Taken, |_, at| patch.area.distance(at) < 0.75 * CELL);
            }
        }
    }

    fn take(&mut self, parcel: Parcel) {
        let parcel = parcel.grown(0.75 * CELL);
        self.bar(parcel.bounds(), Bar::Taken, |_, at| parcel.contains(at));
    }

    fn bar(&mut self, [low, high]: [DVec2; 2], bar: Bar, applies: impl Fn(&Self, DVec2) -> bool) {
        for cell in cells(self.cell(low).max(IVec2::ZERO), self.cell(high).min(self.size - 1)) {
            let index = self.index(cell);
            if self.bars[index] < bar && applies(self, self.place(cell)) {
                self.bars[index] = bar;
            }
        }
    }

    /// A chamfer distance, in two sweeps. The grid's border is outside, so every free sample has neighbours.
    fn measure_room(&mut self) {
        let mut room =
            Vec::from_iter(self.bars.iter().map(|bar| if *bar > Bar::Arch { 0.0 } else { f64::MAX }));
        let (row, diagonal) = (self.size.x as isize, CELL * std::f64::consts::SQRT_2);
        let count = room.len();
        for (index, way) in
            (0..count).map(|index| (index, -1)).chain((0..count).rev().map(|index| (index, 1)))
        {
            if room[index] > 0.0 {
                for (step, metres) in [(1, CELL), (row - 1, diagonal), (row, CELL), (row + 1, diagonal)] {
                    room[index] = room[index].min(room[index.wrapping_add_signed(way * step)] + metres);
                }
            }
        }
        self.room = room;
    }

    fn cell(&self, at: DVec2) -> IVec2 {
        ((at - self.origin) / CELL).round().as_ivec2()
    }

    fn place(&self, cell: IVec2) -> DVec2 {
        self.origin + cell.as_dvec2() * CELL
    }

    /// Of the nearest sample.
    fn index(&self, cell: IVec2) -> usize {
        let cell = cell.clamp(IVec2::ZERO, self.size - 1);
        (cell.y * self.size.x + cell.x) as usize
    }
}

/// From one corner to the other, in rows.
pub(super) fn cells(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
