//! What lies beside each cell: cells that are foul of it, lines that run with it, and level crossings' roads.

use glam::{DVec2, DVec3};

use super::graph::{Cell, Graph, Step};
use crate::{PieceKind, Track, VEHICLE_HEIGHT, VEHICLE_WIDTH, space::search};

/// Metres that are wanted between the sides of two vehicles.
const GAP: f64 = 0.1;
/// Lines less than this many metres apart are a pair.
const PAIR: f64 = 7.5;
/// A level crossing's road is carried over other lines within this many metres.
const ROAD: f64 = 10.0;
/// No more neighbours of a cell than this are studied, which bounds the time.
const CROWD: usize = 400;

impl Graph {
    /// Finds the fouls, the stretches of plain track between them, and the level crossings.
    pub(super) fn survey(&mut self, track: &Track, [width, throw]: [f64; 2]) {
        let reach = (2.0 * throw.sqrt()).max(VEHICLE_WIDTH);
        let sweeps: Vec<_> = (0..self.cells.len())
            .map(|cell| {
                let curves = self.in_line(cell, reach).into_iter().map(|near| self.cells[near].curvature);
                let sag = self.length(Step::new(cell, false)).powi(2) / 8.0 * self.cells[cell].curvature;
                (width + GAP) / 2.0 + (sag + throw * curves.fold(0.0, f64::max)).min(reach)
            })
            .collect();
        let widest = sweeps.iter().copied().fold(0.0, f64::max);
        let is_deck = |cell: &Cell| track.piece(cell.way.piece).deck().is_some();
        let mut fouls = vec![Vec::new(); self.cells.len()];
        self.is_wrong_line = vec![false; 2 * self.cells.len()];
        for (index, cell) in self.cells.iter().enumerate().filter(|(_, cell)| !is_deck(cell)) {
            let in_line = self.in_line(index, 2.0 * (sweeps[index] + widest));
            for other in self.near(cell.ends, PAIR.max(sweeps[index] + widest)) {
                let beside = &self.cells[other];
                if in_line.contains(&other) || is_deck(beside) {
                    continue;
                }
                if cell.distance_from(beside) < sweeps[index] + sweeps[other] {
                    fouls[index].push(other as u32);
                    fouls[other].push(index as u32);
                } else if let Some(left) = beside.left_of(cell).filter(|left| left.abs() < PAIR) {
                    self.is_wrong_line[Step::new(index, left < 0.0).index()] = true;
                }
            }
            let piece = track.piece(cell.way.piece);
            let is_opposed =
                |&other: &usize| piece.setting_for(&[cell.way.route, self.cells[other].way.route]).is_none();
            if !piece.settings().is_empty() {
                let opposed = self.cells_of_piece(cell.way.piece).filter(is_opposed);
                fouls[index].extend(opposed.map(|other| other as u32));
            }
        }
        for cells in &mut fouls {
            cells.sort_unstable();
            cells.dedup();
        }
        self.fouls = fouls.into_iter().collect();
        self.find_stretches();
        self.find_crossings(track);
    }

    /// The cells that may come within `reach` metres of a line in plan, in order.
    pub(super) fn near(&self, ends: [DVec3; 2], reach: f64) -> Vec<usize> {
        let ([a, b], mut found) = (ends.map(DVec3::truncate), Vec::new());
        search(&self.by_place, [a.min(b) - reach, a.max(b) + reach].map(Into::into), CROWD, |cell| {
            found.push(cell)
        });
        found.sort_unstable();
        found
    }

    /// A cell, and those that a train can reach from it within `reach` metres.
    fn in_line(&self, cell: usize, reach: f64) -> Vec<usize> {
        let mut found = vec![cell];
        let mut open = vec![(Step::new(cell, false), 0.0), (Step::new(cell, true), 0.0)];
        while let Some((step, gone)) = open.pop().filter(|_| found.len() < CROWD) {
            for &next in self.next(step) {
                found.push(next.cell());
                open.extend(Some((next, gone + self.length(next))).filter(|(_, gone)| *gone < reach));
            }
        }
        found
    }

    fn find_stretches(&mut self) {
        let mut stretches = Vec::new();
        for cell in 0..self.cells.len() {
            if self.cells[cell].stretch.is_some() || !self.fouls.get(cell).is_empty() {
                continue;
            }
            let onwards = |from: Step| {
                let plain = |&step: &Step| match *self.next(step) {
                    [next] if self.fouls.get(next.cell()).is_empty() && !self.is_merge(next) => Some(next),
                    _ => None,
                };
                std::iter::successors(Some(from), plain)
                    .skip(1)
                    .take_while(move |step| step.cell() != from.cell())
            };
            let behind = Step::new(cell, true);
            let first = onwards(behind).last().unwrap_or(behind).reversed();
            let steps: Vec<_> = [first].into_iter().chain(onwards(first)).collect();
            steps.iter().for_each(|step| self.cells[step.cell()].stretch = Some(stretches.len() as u32));
            stretches.push(steps);
        }
        self.stretches = stretches.into_iter().collect();
    }

    /// Crossing pieces that lie side by side are one crossing.
    fn find_crossings(&mut self, track: &Track) {
        for (id, piece) in track.pieces().filter(|(_, piece)| piece.kind() == PieceKind::LevelCrossing) {
            let own = self.cells_of_piece(id);
            let known = own.clone().find_map(|cell| self.cells[cell].crossing);
            let number = known.unwrap_or(self.crossings.len() as u32);
            self.crossings.extend(known.is_none().then_some(id));
            let route = &piece.routes()[0];
            let middle = route.pose(route.length() / 2.0);
            let is_crossed = |cell: &Cell| {
                let [a, b] = cell.ends.map(|end| (end - middle.position).truncate().dot(middle.ahead()));
                a.min(b) < route.length() / 2.0 - 0.1
                    && a.max(b) > 0.1 - route.length() / 2.0
                    && (cell.ends[0].z - middle.position.z).abs() < 1.5
                    && cell.nearest_to(middle.position).0 < ROAD
            };
            let mut crossed = self.near([middle.position; 2], ROAD);
            crossed.retain(|&cell| is_crossed(&self.cells[cell]));
            own.chain(crossed).for_each(|cell| _ = self.cells[cell].crossing.get_or_insert(number));
        }
    }
}

impl Cell {
    /// The distance in plan from a point to its chord, and how far the chord is above the point there.
    pub(super) fn nearest_to(&self, point: DVec3) -> (f64, f64) {
        let [from, to] = self.ends;
        let along = (to - from).truncate();
        let share =
            ((point - from).truncate().dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
        let offset = from.lerp(to, share) - point;
        (offset.truncate().length(), offset.z)
    }

    /// The least distance in plan between two chords, or infinity if one passes over the other's trains.
    fn distance_from(&self, other: &Self) -> f64 {
        let heights = |cell: &Self| [cell.ends[0].z.min(cell.ends[1].z), cell.ends[0].z.max(cell.ends[1].z)];
        let ([low, high], [their_low, their_high]) = (heights(self), heights(other));
        if (low - their_high).max(their_low - high) > VEHICLE_HEIGHT + GAP {
            return f64::INFINITY;
        }
        let straddles = |a: &Self, b: &Self| {
            let [one, two] = b.ends.map(|end| a.ahead().perp_dot((end - a.ends[0]).truncate()));
            one * two < -1e-6
        };
        if straddles(self, other) && straddles(other, self) {
            return 0.0;
        }
        let ends = |a: &Self, b: &Self| a.ends.map(|end| b.nearest_to(end).0);
        ends(self, other).into_iter().chain(ends(other, self)).fold(f64::INFINITY, f64::min)
    }

    /// How far it lies to the left of another's middle, if it runs beside that on the same level.
    fn left_of(&self, other: &Self) -> Option<f64> {
        let middle = other.ends[0].midpoint(other.ends[1]);
        let [a, b] = self.ends.map(|end| (end - middle).truncate());
        let (distance, above) = self.nearest_to(middle);
        let is_abreast = a.dot(other.ahead()) * b.dot(other.ahead()) <= 0.0;
        (is_abreast && above.abs() < 1.0 && self.ahead().dot(other.ahead()).abs() > 0.97)
            .then(|| distance.copysign(other.ahead().perp_dot(a + b)))
    }

    fn ahead(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).truncate().normalize_or(DVec2::X)
    }
}
