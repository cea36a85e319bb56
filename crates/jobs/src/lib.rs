//! Shunting puzzles and goods jobs.
//!
//! The layout holds what is to be done and how far it has got, as plain data. A [`Referee`] is made from that and
//! watches the simulation, [`offers`] makes up jobs, [`problems`] finds those that cannot be done, and a [`Shunter`]
//! drives for a player or a test. This crate knows no window, and no file.

mod advice;
mod census;
mod errand;
mod goods;
pub mod inglenook;
mod offer;
mod reach;
mod referee;
mod road;
mod shunter;
mod ways;

pub use advice::problems;
pub use errand::Errand;
pub use goods::{Consignment, Stage, is_hauled};
pub use inglenook::{Hint, Inglenook};
pub use offer::{offers, own_job};
pub use referee::{Game, HARD_KNOCK, News, Referee, TIMESAVER_SPEED};
pub use road::Road;
pub use shunter::{Lever, Shunter};

/// Whole seconds as on a stopwatch: `4:07`, or `1:04:07`.
pub fn clock_text(seconds: f64) -> String {
    let whole = seconds as u64;
    match whole / 3600 {
        0 => format!("{}:{:02}", whole / 60, whole % 60),
        hours => format!("{hours}:{:02}:{:02}", whole / 60 % 60, whole % 60),
    }
}

/// `a`, `a and b`, or `a, b and c`.
fn listed(items: impl Iterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        few => few.concat(),
    }
}
