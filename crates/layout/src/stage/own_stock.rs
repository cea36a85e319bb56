//! A user's model as a vehicle.

use std::sync::Arc;

use glam::Quat;
use tidewater_kit::stock::{Gear, VehicleModel};
use tidewater_scene::gltf::{Vehicle, Wheel};

/// A rigid body with wheels that each turn at their own rate. It is given no bogies, lamps, chains or smoke, since
/// the file does not say where they would go.
pub(super) fn model(vehicle: &Vehicle) -> VehicleModel {
    let gear = |wheel: &Wheel| {
        let centre = wheel.centre;
        Gear::new(&Arc::new(wheel.model.clone()), wheel.radius, move |turn| {
            (centre, Quat::from_rotation_y(turn))
        })
    };
    VehicleModel {
        body: Arc::new(vehicle.body.clone()),
        bogie: None,
        wheelset: Arc::default(),
        wheel_radius: 1.0,
        axles: Vec::new(),
        tints: vec![[1.0; 3]],
        lamps: Default::default(),
        gear: vehicle.wheels.iter().map(gear).collect(),
        chains: [None; 2],
        exhausts: Vec::new(),
    }
}
