//! Runs of cells as structures. The longest run leads, and is widened to carry the tracks beside it.

use std::ops::Range;

use super::{
    Class,
    line::Line,
    survey::{SAME_LEVEL, Survey, flanks, runs},
};

/// Tracks whose centre lines are within this many metres share a deck, or a bore.
const SHARED_DECK: f64 = 7.5;
pub(crate) const SHARED_BORE: f64 = 8.5;
/// The most cells that one cell is known to carry.
const MOST_GUESTS: usize = 24;

/// What a structure meets at one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The open line: it needs an abutment or a portal.
    Open,
    /// Another structure, which carries the track on.
    Shared,
    /// The end of the track.
    Dead,
}

/// A bridge or a tunnel along part of one line.
#[derive(Clone, Debug)]
pub(super) struct Structure {
    pub class: Class,
    pub line: usize,
    /// Metres along the line.
    pub span: Range<f64>,
    /// The same for the whole run, of which other structures may carry parts.
    pub run: Range<f64>,
    pub ends: [Ending; 2],
    /// Whether each end of the whole run is in the open.
    pub run_opens: [bool; 2],
    /// Whether it only branches from another, and so is not counted.
    pub is_branch: bool,
    /// For each of its cells, the others that it carries, with their distances to the left.
    pub guests: Vec<Vec<(f64, usize)>>,
}

/// Where the tracks lie on part of a structure, in metres from the leading one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spread {
    /// To the rightmost centre line, which is zero or less, and to the leftmost.
    pub across: [f64; 2],
    /// To the lowest rails, likewise, and to the highest.
    pub up: [f64; 2],
}

impl Spread {
    pub fn middle(&self) -> f64 {
        self.across[0].midpoint(self.across[1])
    }

    pub fn width(&self) -> f64 {
        self.across[1] - self.across[0]
    }
}

impl Structure {
    /// Its cells within a span, by their index in the survey, each with its guests.
    pub fn cells<'a>(
        &'a self,
        line: &'a Line,
        span: Range<f64>,
    ) -> impl Iterator<Item = (usize, &'a [(f64, usize)])> {
        let first = (self.span.start / line.step()).round() as usize;
        let count = |s: f64| (((s - self.span.start) / line.step()) as usize).min(self.guests.len() - 1);
        (count(span.start + 1e-6)..=count(span.end - 1e-6).max(count(span.start + 1e-6)))
            .map(move |count| (line.cell(first + count), &self.guests[count][..]))
    }

    pub fn spread(&self, survey: &Survey, span: Range<f64>) -> Spread {
        let mut spread = Spread::default();
        for (own, guests) in self.cells(&survey.lines[self.line], span) {
            for &(left, guest) in guests {
                let up = survey.cells[guest].at.z - survey.cells[own].at.z;
                spread.across = [spread.across[0].min(left), spread.across[1].max(left)];
                spread.up = [spread.up[0].min(up), spread.up[1].max(up)];
            }
        }
        spread
    }
}

pub(super) fn gather(survey: &mut Survey) -> Vec<Structure> {
    let mut all = Vec::new();
    for (index, line) in survey.lines.iter().enumerate() {
        for class in [Class::Bridge, Class::Tunnel] {
            all.extend(
                runs(line, |cell| survey.cells[cell].class == class)
                    .into_iter()
                    .map(|run| (index, class, run)),
            );
        }
    }
    all.sort_by_key(|(.., run)| std::cmp::Reverse(run.len()));
    // Cells that a heap has crowded out of the index are left to the structures of the rest.
    let mut carried = vec![true; survey.cells.len()];
    survey.squares.values().flat_map(|square| &square.cells).for_each(|&cell| carried[cell] = false);
    let (mut structures, mut scraps) = (Vec::new(), Vec::new());
    for (index, class, run) in all {
        let line = &survey.lines[index];
        let gap = if class == Class::Bridge { SHARED_DECK } else { SHARED_BORE };
        let run_ends = [0, 1].map(|side| match flanks(line, &run)[side] {
            Some(cell) if survey.cells[cell].class != class => Ending::Open,
            None if !line.goes_on[side] => Ending::Dead,
            _ => Ending::Shared,
        });
        let mut is_counted = run.clone().all(|count| !carried[line.cell(count)]);
        let mut count = run.start;
        while count < run.end {
            let (first, mut guests) = (count, Vec::new());
            while count < run.end && !carried[line.cell(count)] {
                let own = line.cell(count);
                let suits = |other: usize| survey.cells[other].class == class && other.abs_diff(own) > 2;
                let row = survey.row(own, gap, SAME_LEVEL, suits);
                row.iter().for_each(|&(_, guest)| carried[guest] = true);
                // Of a heap of track, only the outermost matters.
                guests.push(row[row.len().saturating_sub(MOST_GUESTS)..].to_vec());
                count += 1;
            }
            let is_own_end = [first == run.start, count == run.end];
            let ends = [0, 1].map(|side| if is_own_end[side] { run_ends[side] } else { Ending::Shared });
            let metres =
                |cells: Range<usize>| cells.start as f64 * line.step()..cells.end as f64 * line.step();
            if is_own_end != [true; 2] && guests.len() <= 2 && ends.contains(&Ending::Open) {
                // The cells of two lines are out of step, so a guest may stick out a little past its host.
                scraps.extend((first..count).map(|count| line.cell(count)));
            } else if !guests.is_empty() {
                let (span, run) = (metres(first..count), metres(run.clone()));
                let run_opens = run_ends.map(|end| end == Ending::Open);
                // A run that doubles back beside itself is cut into several, of which the first counts.
                let is_branch = !std::mem::take(&mut is_counted);
                structures.push(Structure {
                    class,
                    line: index,
                    span,
                    run,
                    ends,
                    run_opens,
                    is_branch,
                    guests,
                });
            }
            count += 1;
        }
    }
    scraps.into_iter().for_each(|cell| survey.cells[cell].class = Class::Ground);
    structures
}
