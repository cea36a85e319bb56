//! Limits and kinds of value that several tables share.

use std::collections::HashSet;

use glam::{DVec2, DVec3};

use super::fields::{Field, Limits, Table, every};
use crate::Spot;

pub(super) const COORDINATE: Limits = -1e6..=1e6;
pub(super) const HEIGHT: Limits = -10_000.0..=10_000.0;
pub(super) const HEADING: Limits = -3600.0..=3600.0;
pub(super) const FRACTION: Limits = 0.0..=1.0;
pub(super) const INDEX: Limits = 0.0..=1e9;
/// The seconds that a saved run may have reached: ten times the latest order.
pub(super) const CLOCK: Limits = 0.0..=1e13;

/// The most entries in any one list of tables, unless it has a lower limit of its own.
pub(crate) const MOST_ENTRIES: usize = 100_000;
/// The most patches, and the most streets.
pub(crate) const MOST_PATCHES: usize = 10_000;
/// The most places in a group.
pub(crate) const MOST_PLACES: usize = 400_000;
pub(crate) const MOST_BODIES: usize = 1000;
pub(crate) const MOST_LIGHTS: usize = 10_000;

const MOST_POINTS: usize = 10_000;

impl Field<'_> {
    pub(super) fn point(self) -> Option<DVec3> {
        let numbers = self.numbers(3, &[COORDINATE; 3], "three numbers, [east, north, up]")?;
        Some(DVec3::from_slice(&numbers))
    }

    /// The same anywhere on the planet or in sight of it.
    pub(super) fn far_point(self) -> Option<DVec3> {
        let numbers = self.numbers(3, &[const { -2e8..=2e8 }; 3], "three numbers, [east, north, up]")?;
        Some(DVec3::from_slice(&numbers))
    }

    pub(super) fn spot(self) -> Option<Spot> {
        let numbers =
            self.numbers(2, &[COORDINATE, COORDINATE, HEIGHT], "[east, north] or [east, north, up]")?;
        Some(Spot { plan: DVec2::from_slice(&numbers), height: numbers.get(2).copied() })
    }

    pub(super) fn plan(self) -> Option<DVec2> {
        self.pair(COORDINATE, "[east, north]").map(DVec2::from)
    }

    /// A line or an outline in plan.
    pub(super) fn points(self, least: usize) -> Option<Vec<DVec2>> {
        let what = format!("a list of {least} to {MOST_POINTS} points, each [east, north]");
        every(self.list(least..=MOST_POINTS, &what)?.into_iter().map(Self::plan))
    }
}

impl<'a> Table<'a> {
    /// Reads each `[[key]]` with its id. One that has none is named for its place, as in `track-3`.
    pub(super) fn named_tables<T>(
        &mut self,
        key: &'a str,
        most: usize,
        mut read: impl FnMut(&mut Self) -> T,
    ) -> Vec<(String, T)> {
        let entries = self.tables(key, most, |table| (table.name("id"), read(table)));
        let given: HashSet<_> = entries.iter().filter_map(|(id, _)| id.clone()).collect();
        let invent = |number: usize| {
            let mut id = format!("{key}-{number}");
            while given.contains(&id) {
                id.push('a');
            }
            id
        };
        entries
            .into_iter()
            .zip(1..)
            .map(|((id, entry), number)| (id.unwrap_or_else(|| invent(number)), entry))
            .collect()
    }
}
