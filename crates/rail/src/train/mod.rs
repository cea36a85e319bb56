//! What trains are made of, and the mechanics of one line of vehicles.

pub(crate) mod car;
pub(crate) mod chain;
pub(crate) mod consist;
mod controls;
mod exact;
mod forces;
pub(crate) mod line;
pub(crate) mod path;
mod runs;
mod stock;

pub use controls::Controls;
pub use forces::Conditions;
pub(crate) use forces::Mishap;
pub use stock::{GRAVITY, MAX_STROKE, Stock};
