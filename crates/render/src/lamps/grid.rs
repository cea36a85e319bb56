//! Which lamps light which part of the view.
//!
//! Lamps and what they light lie near the ground, so clusters are squares of the plan and not slices of the
//! view, most of which would be empty air. They double in size with distance and are fixed to the layout, so
//! their lists do not swim as the camera moves. Each lists its strongest lamps, and the rest become its wash.

use glam::{DVec2, DVec3, IVec2, Vec2};

use super::{
    floors::Floors,
    lamp::Lamp,
    store::{Texel, eight},
    wash::{self, Points, Wash},
    wedge::Wedge,
};

// These five equal their namesakes in `lamps.wgsl`.
/// The side of the smallest cell, in metres.
const CELL_SIDE: f64 = 2.0;
const CELL_LEVELS: usize = 13;
/// Cells along a side of one level's table, which wraps round.
const CELLS_ACROSS: usize = 64;
/// A level serves out to this many of its cells from the camera.
const CELL_REACH: f32 = 30.0;
/// The share of that distance over which it blends into the next.
const CELL_BLEND: f32 = 0.2;

pub(super) const TABLE_SIZE: usize = CELL_LEVELS * CELLS_ACROSS * CELLS_ACROSS;
/// The longest list that a cell has room for.
const LONGEST_LIST: usize = 16;
/// A lamp that cannot give this share of a cell's light is not worth its place in the list.
const LEAST_SHARE: f32 = 0.03;
/// A lamp nearer than this many sides is too uneven over a cell to be washed in before the cell is divided.
const NEAR_SIDES: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    level: usize,
    place: IVec2,
}

impl Cell {
    pub(super) fn side(self) -> f64 {
        CELL_SIDE * f64::from(1 << self.level)
    }

    pub(super) fn middle(self) -> DVec2 {
        (self.place.as_dvec2() + 0.5) * self.side()
    }
}

/// A lamp that may light a cell.
#[derive(Clone, Copy)]
struct Candidate {
    lamp: u16,
    is_near: bool,
    /// About the most illuminance that it gives there.
    strength: f32,
    /// The same, but more for a lamp with a shadow, since the wash has none.
    claim: f32,
}

pub(super) struct Grid<'a> {
    pub lamps: &'a [Lamp],
    pub floors: &'a mut Floors,
    pub eye: DVec3,
    pub view: Wedge,
    /// The most lamps in a list.
    pub listed: usize,
    /// The smallest cells in use.
    pub finest: usize,
}

/// The smallest cells that are of use to a camera this many metres over the ground.
pub(super) fn finest_level(altitude: f64) -> usize {
    ((altitude / (f64::from(CELL_REACH) * CELL_SIDE)).max(1.0).log2() as usize).min(CELL_LEVELS - 1)
}

impl Grid<'_> {
    /// Adds the cells that the `lit` lamps reach to the store, and gives the table that finds them.
    pub(super) fn fill(self, lit: &[u16], store: &mut Vec<Texel>) -> Vec<u32> {
        let wedges = self.lamps.iter().map(|lamp| Wedge::of_cone(lamp.axis, lamp.half_angle())).collect();
        let candidates =
            lit.iter().map(|&lamp| Candidate { lamp, is_near: true, strength: 0.0, claim: 0.0 }).collect();
        let mut descent = Descent { grid: self, wedges, candidates, store, table: vec![0; TABLE_SIZE] };
        // Three of these each way cover the widest level.
        let level = CELL_LEVELS - 1 + 5;
        let home =
            (descent.grid.eye.truncate() / Cell { level, place: IVec2::ZERO }.side()).floor().as_ivec2();
        for step in 0..9 {
            let place = home.saturating_add(IVec2::new(step % 3 - 1, step / 3 - 1));
            descent.visit(Cell { level, place }, 0..lit.len(), &Wash::default(), Vec2::ZERO);
        }
        descent.table
    }
}

/// A walk from the largest cells to the smallest. Far, faint lamps are washed in early, once for many cells.
struct Descent<'a, 'b> {
    grid: Grid<'a>,
    wedges: Vec<Wedge>,
    /// Those of each cell on the way down, one run after another.
    candidates: Vec<Candidate>,
    store: &'b mut Vec<Texel>,
    table: Vec<u32>,
}

impl Descent<'_, '_> {
    /// `offered` and `around` are the candidates and the wash of the cell that this is a quarter of.
    fn visit(&mut self, cell: Cell, offered: std::ops::Range<usize>, around: &Wash, offset: Vec2) {
        let (lamps, eye, side) = (self.grid.lamps, self.grid.eye, cell.side() as f32);
        let middle = (cell.middle() - eye.truncate()).as_vec2();
        // Pixels choose among neighbouring cells at random, so each serves a square twice its own width.
        let served = side * std::f32::consts::SQRT_2;
        let nearest = (middle.abs() - side).max(Vec2::ZERO).length();
        if nearest > CELL_REACH * side || !self.grid.view.touches(middle, served) {
            return;
        }
        let first = self.candidates.len();
        for index in offered {
            let candidate = self.candidates[index];
            let lamp = &lamps[usize::from(candidate.lamp)];
            let away = middle - lamp.position.truncate();
            if away.length_squared() < (lamp.range + served).powi(2)
                && self.wedges[usize::from(candidate.lamp)].touches(away, served)
            {
                self.candidates.push(candidate);
            }
        }
        let mut wash = around.quarter(offset);
        if self.candidates.len() == first && wash.level() == 0.0 {
            return;
        }

        let points = Points::new(middle, side, self.grid.floors.under(cell) - eye.z as f32);
        let listed = self.rank(first, middle, side, &points, &wash);
        let mut kept = first + listed;
        for index in first + listed..self.candidates.len() {
            let candidate = self.candidates[index];
            if candidate.is_near {
                self.candidates[kept] = candidate;
                kept += 1;
            } else {
                wash.add(&lamps[usize::from(candidate.lamp)], &points, 0.0);
            }
        }
        self.candidates.truncate(kept);

        let (is_finest, inner_reach) = (cell.level == self.grid.finest, CELL_REACH * side / 2.0);
        if cell.level < CELL_LEVELS
            && (is_finest || middle.length() + served > inner_reach / (1.0 + CELL_BLEND))
        {
            self.write(cell, first, listed, wash, &points);
        }
        if !is_finest && nearest < inner_reach {
            for step in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                let place = cell.place.wrapping_mul(IVec2::splat(2)).wrapping_add(step);
                let offset = step.as_vec2() / 2.0 - 0.25;
                self.visit(Cell { level: cell.level - 1, place }, first..kept, &wash, offset);
            }
        }
        self.candidates.truncate(first);
    }

    /// Puts first those of a cell's candidates that it should list, and says how many they are.
    fn rank(&mut self, first: usize, middle: Vec2, side: f32, points: &Points, wash: &Wash) -> usize {
        let own = &mut self.candidates[first..];
        let (low, high) = (points.ground.min_element(), points.ground.max_element() + wash::HEIGHT);
        let mut usual = wash.level();
        for candidate in own.iter_mut() {
            let lamp = &self.grid.lamps[usize::from(candidate.lamp)];
            let (away, height) = (middle - lamp.position.truncate(), lamp.position.z);
            let (distance, clear) = (away.length(), height - height.clamp(low, high));
            let gap = (distance - 0.7 * side).max(0.0);
            let to_ground = away.extend(low - height);
            let squared = to_ground.length_squared() + side * side;
            let (beam, is_lit) = if lamp.narrowness > 0.0 {
                let chord = to_ground.normalize_or_zero().distance(lamp.axis);
                let slack = (side + 0.5 * (high - low)) / squared.sqrt();
                let share = |chord: f32| (2.0 - chord * chord * lamp.narrowness).clamp(0.0, 1.0);
                (share(chord + side / squared.sqrt()), share((chord - slack).max(0.0)))
            } else {
                (1.0, 1.0)
            };
            usual += lamp.candela * beam / squared;
            candidate.is_near = distance < NEAR_SIDES * side;
            // A beam that misses the ground may yet light something tall.
            candidate.strength = lamp.candela * is_lit.max(0.05)
                / (gap * gap + clear * clear + 0.1 * (distance * distance + side * side));
            candidate.claim = candidate.strength * (1.0 + 7.0 * lamp.maps.map_or(0.0, |maps| maps.strength));
        }
        // A few cost little, and one of them may be all that lights the shadow of another.
        if own.len() <= self.grid.listed / 2 {
            return own.len();
        }
        let most = self.grid.listed.min(own.len());
        if most < own.len() {
            own.select_nth_unstable_by(most, |a, b| b.claim.total_cmp(&a.claim));
        }
        let mut listed = 0;
        for index in 0..most {
            if own[index].strength >= LEAST_SHARE * usual {
                own.swap(listed, index);
                listed += 1;
            }
        }
        listed
    }

    /// Stores a cell's list, those with shadows first and the strongest of them first, and its wash with all its
    /// other candidates in it.
    fn write(&mut self, cell: Cell, first: usize, listed: usize, mut wash: Wash, points: &Points) {
        self.candidates[first..first + listed].sort_unstable_by(|a, b| b.strength.total_cmp(&a.strength));
        let lamp = |candidate: &Candidate| &self.grid.lamps[usize::from(candidate.lamp)];
        let (own, rest) = self.candidates[first..].split_at(listed);
        for candidate in rest {
            wash.add(lamp(candidate), points, 0.25 * cell.side() as f32);
        }
        let with_shadows = own.iter().filter(|candidate| lamp(candidate).maps.is_some());
        let without = own.iter().filter(|candidate| lamp(candidate).maps.is_none());
        let shadowed = with_shadows.clone().count();
        let mut list = [u16::MAX; LONGEST_LIST];
        list.iter_mut().zip(with_shadows.chain(without)).for_each(|(entry, own)| *entry = own.lamp);

        let [column, row] = cell.place.rem_euclid(IVec2::splat(CELLS_ACROSS as i32)).as_usizevec2().into();
        self.table[(cell.level * CELLS_ACROSS + row) * CELLS_ACROSS + column] =
            (self.store.len() << 10 | shadowed << 5 | listed) as u32;
        self.store.extend([eight(&list[..8]), eight(&list[8..])]);
        self.store.extend(wash.texels(points.ground.element_sum() / 4.0 + self.grid.eye.z as f32));
    }
}
