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

use glam::{Vec2, Vec3};

/// The upright plane `half_width` to the right of the centre line, for a [`Skin`](super::decal::Skin).
pub fn right_side(half_width: f32) -> impl Fn(Vec2, f32) -> Vec3 {
    move |point, lift| Vec3::new(point.x, -half_width - lift, point.y)
}
