//! Cars and lorries of the nineteen-fifties, parked. Each faces +x, and is driven from its -y side.

mod bodywork;
mod cars;
mod fittings;
mod lorries;
mod pressing;

pub use cars::cars;
pub use lorries::lorries;

use crate::modelling::Finish;

/// These mark the panels that take a vehicle's first colour and its second.
const FIRST_COLOUR: Finish = Finish::new([200; 3], 0.24).tinted();
const SECOND_COLOUR: Finish = Finish::new([100; 3], 0.24).tinted();
const CHROME: Finish = Finish::new([205, 205, 200], 0.2).metal();
const RUBBER: Finish = Finish::new([34, 33, 32], 0.8);
const UNDERSIDE: Finish = Finish::new([26, 24, 22], 0.9);
