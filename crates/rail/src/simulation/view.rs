//! Vehicles as the outside sees them: for drawing, and for reports.

use glam::{DQuat, DVec3};

use super::{Simulation, Vehicle, VehicleId};
use crate::{Pose, STEP, Stock, train::consist::Car};

/// Where to draw a vehicle. Its model has x forward, y left and z up, about the middle of the body at rail
/// height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VehiclePose {
    /// Midway between its two riding points.
    pub position: DVec3,
    /// From the model's frame to the layout's.
    pub rotation: DQuat,
    /// The centre line at its front and rear riding points, both facing the way that the vehicle does.
    pub riding_points: [Pose; 2],
    /// Metres that its wheels have rolled, positive forwards.
    pub rolled: f64,
}

/// One vehicle of a running simulation.
#[derive(Clone, Copy)]
pub struct VehicleView<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) vehicle: &'a Vehicle,
}

impl<'a> VehicleView<'a> {
    /// Its train and its place in it, as first made up.
    pub fn id(&self) -> VehicleId {
        self.vehicle.id
    }

    /// The name of its type.
    pub fn stock_id(&self) -> &'a str {
        &self.vehicle.stock_id
    }

    /// The figures of its type.
    pub fn stock(&self) -> &'a Stock {
        &self.vehicle.stock
    }

    /// In m/s, positive the way that it faces.
    pub fn speed(&self) -> f64 {
        self.car().speed * self.car().sense + 0.0
    }

    /// Newtons at its rear over the last step: positive in tension, and negative on the buffers.
    pub fn coupler_force(&self) -> f64 {
        self.car().coupler_force + 0.0
    }

    /// Where it is between the last two steps: `fraction` is 0 at the earlier and 1 now.
    pub fn pose(&self, fraction: f64) -> VehiclePose {
        let (car, path) = (self.car(), &self.simulation.consists[self.vehicle.consist].path);
        let to_go = car.speed * STEP * (1.0 - fraction);
        let riding_points = [0.5, -0.5].map(|side| {
            let pose =
                path.pose(self.simulation.track(), car.at - to_go + side * car.sense * car.stock.wheelbase);
            if car.sense > 0.0 { pose } else { pose.reversed() }
        });
        let [front, rear] = riding_points.map(|point| point.position);
        VehiclePose {
            position: front.midpoint(rear),
            rotation: Pose {
                direction: (front - rear).normalize_or(riding_points[0].direction),
                cant: (riding_points[0].cant + riding_points[1].cant) / 2.0,
                ..riding_points[0]
            }
            .rotation(),
            riding_points,
            rolled: car.rolled - to_go * car.sense,
        }
    }

    pub(super) fn car(&self) -> &'a Car {
        &self.simulation.consists[self.vehicle.consist].cars[self.vehicle.slot]
    }
}
