//! Rolling stock.
//!
//! A vehicle's origin is the middle of its body at the height of the rail tops. It is three rigid models (body,
//! bogie and wheelset) that the caller places separately, so that bogies swivel and wheels turn. The buffers'
//! faces lie at exactly half the length. A wagon's front chain is drawn hooked to the vehicle ahead and its
//! rear chain hangs, so each gap in a train has one coupling and the tail has none sticking out.

mod decal;
mod diesel;
mod drawgear;
mod generic;
mod lamps;
mod layers;
mod lettering;
mod materials;
mod palette;
#[cfg(test)]
mod tests;
mod underframe;
mod wagons;
mod wheels;

use std::sync::Arc;

use tidewater_scene::Model;

pub use self::lamps::{EndLamps, hand_lamp};

/// Everything needed to draw one type of vehicle.
#[derive(Clone, Debug)]
pub struct VehicleModel {
    /// All that is fixed to the frame.
    pub body: Arc<Model>,
    /// Drawn at each riding point, with its origin there at rail height. None on a rigid wheelbase.
    pub bogie: Option<Arc<Model>>,
    /// An axle along y with its two wheels, about its own centre. Wagons share one.
    pub wheelset: Arc<Model>,
    /// Metres from the axle to the rail.
    pub wheel_radius: f32,
    /// Metres forward from each riding point to each of its axles.
    pub axles: Vec<f32>,
    /// Linear multipliers from 0 to 2 for the body's tinted vertices, so that copies differ. Never empty.
    pub tints: Vec<[f32; 3]>,
    /// The lamps at its front and at its rear.
    pub lamps: [EndLamps; 2],
}

/// The built-in vehicle with this id. Each call generates it afresh.
pub fn body(id: &str) -> Option<VehicleModel> {
    let build = match id {
        "diesel" => diesel::build,
        "box-van" => wagons::box_van,
        "open-wagon" => wagons::open_wagon,
        "tank-wagon" => wagons::tank_wagon,
        "brake-van" => wagons::brake_van,
        _ => return None,
    };
    let figures = crate::figures::stock(id)?;
    Some(build(Size { length: figures.length as f32, riding_points_apart: figures.wheelbase as f32 }))
}

/// A vehicle for a type that has figures but no model: a bonneted diesel if it is powered, or else a van.
/// It has bogies if its riding points are over 7 m apart. Lengths are in metres, and one outside 4 to 60 is
/// drawn at the nearer of those.
pub fn generic(length: f32, riding_points_apart: f32, powered: bool) -> VehicleModel {
    let length = length.clamp(4.0, 60.0);
    let size = Size { length, riding_points_apart: riding_points_apart.clamp(0.0, length) };
    if powered { generic::locomotive(size) } else { wagons::box_van(size) }
}

/// The two lengths that a model must agree on with the simulation, in metres.
#[derive(Clone, Copy, Debug)]
struct Size {
    length: f32,
    riding_points_apart: f32,
}

impl Size {
    /// From the middle to the face of the beam that carries the buffers.
    fn headstock(self) -> f32 {
        self.length / 2.0 - drawgear::BUFFER_LENGTH
    }
}

/// `count` values from `from` to `to`, both included.
fn spaced(from: f32, to: f32, count: usize) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..count).map(move |index| from + (to - from) * index as f32 / (count - 1).max(1) as f32)
}
