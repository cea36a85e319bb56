//! A compiled Source map as a scene.
//!
//! [`MapStage`] shows it as its game would: by its own lights, under its own sky, and with its water at the tier that
//! the game would choose. [`Scenery`] is the same map as an object in a layout.

mod backdrop;
mod faces;
mod light;
mod logic;
mod look;
mod meshes;
mod plain;
mod scenery;
mod sky;
mod stage;
mod views;
mod water;

pub use light::MOST_LAMPS;
pub use logic::{Lift, Logic};
pub use look::material_of;
pub use scenery::Scenery;
pub use stage::{Lacks, Lighting, MapStage};

/// A map's unit is an inch, which makes a player 1.83 m tall.
pub const METRES_PER_UNIT: f64 = 0.0254;

/// The sets that `members`, which are less than `count`, fall into when each is joined to its `neighbours`.
fn connected<N: Iterator<Item = usize>>(
    count: usize,
    members: impl Iterator<Item = usize>,
    neighbours: impl Fn(usize) -> N,
) -> Vec<Vec<usize>> {
    let (mut sets, mut is_taken) = (Vec::new(), vec![false; count]);
    for first in members {
        let mut take = |member: &usize| !std::mem::replace(&mut is_taken[*member], true);
        let (mut set, mut done) = (Vec::from_iter(Some(first).filter(&mut take)), 0);
        while let Some(&member) = set.get(done) {
            set.extend(neighbours(member).filter(&mut take));
            done += 1;
        }
        sets.extend(Some(set).filter(|set| !set.is_empty()));
    }
    sets
}
