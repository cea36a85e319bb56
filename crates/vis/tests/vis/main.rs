//! Portal files, and the PVS against sight lines, the classic flow and Valve's compiler.

mod corpus;
mod files;
mod lines;
mod questions;
mod rooms;
mod towns;

use glam::DVec3;
use tidewater_input::Source;
use tidewater_vis::{ClusterSet, Options, Portal, Portals, Progress, Pvs, Vis, yardstick::Town};

fn vis(portals: &Portals) -> Vis {
    Vis::new(portals, Options::default())
}

fn pvs(portals: &Portals) -> Pvs {
    let vis = vis(portals);
    let pvs = vis.all(&Progress::new()).unwrap();
    assert_eq!(vis.given_up(), 0);
    pvs
}

/// The number of bits that are set in the first and not in the second.
fn only_in(first: &Pvs, second: &Pvs) -> usize {
    let rows = first.rows.iter().zip(&second.rows);
    rows.map(|(first, second)| first.iter().filter(|&cluster| !second.contains(cluster)).count()).sum()
}

/// The bits that differ, as a share of those that are expected.
fn difference(found: &Pvs, expected: &Pvs) -> f64 {
    assert_eq!(found.rows.len(), expected.rows.len());
    (only_in(found, expected) + only_in(expected, found)) as f64 / expected.visible_pairs() as f64
}

/// Marsaglia's xorshift, with Vigna's multiplier.
struct Dice(u64);

impl Dice {
    fn share(&mut self) -> f64 {
        self.0 ^= self.0 >> 12;
        self.0 ^= self.0 << 25;
        self.0 ^= self.0 >> 27;
        (self.0.wrapping_mul(0x2545_F491_4F6C_DD1D) >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }
}
