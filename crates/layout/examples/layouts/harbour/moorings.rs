//! What lies off the quay: steps, a jetty, boats, buoys, and the stones and weed of the bed.

use glam::dvec2;
use tidewater_land::noise;

use super::relief::{QUAY_ENDS, QUAY_FACE, QUAY_TOP};
use crate::plan::Plan;

/// Places it all.
pub fn build(plan: &mut Plan) {
    let off = |east: f64, south: f64| dvec2(east, QUAY_FACE - south);
    plan.object("quay-steps", off(171.5, 0.0), Some(QUAY_TOP), 270.0, 1.0);
    for south in [6.3, 18.3] {
        plan.object("jetty", off(260.0, south), Some(QUAY_TOP), 180.0, 1.0);
    }
    for (model, east, south, facing) in [
        ("boat", 186.0, 3.0, 270.0),
        ("boat", 246.0, 3.0, 270.0),
        ("boat", 128.0, 16.0, 215.0),
        ("boat", 205.0, 62.0, 235.0),
        ("boat", 320.0, 60.0, 238.0),
        ("rowing-boat", 168.0, 3.0, 262.0),
        ("rowing-boat", 257.2, 9.0, 172.0),
        ("rowing-boat", 263.0, 17.0, 186.0),
        ("buoy", 194.0, 70.0, 50.0),
        ("buoy", 309.0, 67.0, 100.0),
        ("buoy", 178.0, 13.0, 150.0),
    ] {
        plan.float(model, off(east, south), facing);
    }
    for _ in 0..1500 {
        let at =
            off(plan.between(QUAY_ENDS[0] - 15.0, QUAY_ENDS[1]), 1.0 + 34.0 * plan.between(0.0, 1.0).powi(2));
        if plan.ground.height(at) < -3.2 {
            match plan.between(0.0, 1.0) - 1.2 * f64::from(noise::gradient(at / 7.0, 13)) {
                ..0.25 => plan.scatter("kelp", at, [0.6, 1.4]),
                ..0.37 => plan.scatter("rock", at, [0.15, 0.55]),
                _ => {}
            }
        }
    }
}
