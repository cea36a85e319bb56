//! What trains are made of, and the mechanics of one line of vehicles.

pub(crate) mod chain;
pub(crate) mod consist;
mod controls;
pub(crate) mod path;
mod stock;

pub use controls::{BUILD_UP, Controls};
pub use stock::{GRAVITY, Stock};
