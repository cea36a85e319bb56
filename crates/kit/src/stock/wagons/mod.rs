//! Goods wagons, each a body on the common underframe.

mod box_van;
mod brake_van;
mod cabin;
mod cattle;
mod loads;
mod open;
mod tank;
mod timber;

pub use box_van::box_van;
pub use brake_van::brake_van;
pub use cattle::cattle_wagon;
pub use loads::Load;
pub use open::open_wagon;
pub use tank::tank_wagon;
