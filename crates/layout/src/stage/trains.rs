//! Putting each vehicle's body, bogies and wheels where the simulation says.

use std::collections::BTreeMap;

use glam::{DQuat, DVec3, Quat, Vec3};
use rayon::prelude::*;
use tidewater_kit::stock::{self, EndLamps, VehicleModel};
use tidewater_rail::{Simulation, VehicleView};
use tidewater_scene::{Instance, ModelId, Scene};

use super::{
    night::{Evening, Glazier},
    train_lamps,
};

/// The models of each type of vehicle in a simulation, by its id.
pub(super) type Fleet = BTreeMap<String, VehicleModel>;

pub(super) fn generate(simulation: &Simulation) -> Fleet {
    let types: BTreeMap<_, _> =
        simulation.vehicles().map(|vehicle| (vehicle.stock_id(), vehicle.stock())).collect();
    let model = |(id, figures): (&str, &tidewater_rail::Stock)| {
        let generic =
            || stock::generic(figures.length as f32, figures.wheelbase as f32, figures.is_locomotive());
        // A user's type may take a catalogue id and give it another length.
        let fits =
            |model: &VehicleModel| (f64::from(model.body.bounds().0.x) + figures.length / 2.0).abs() < 0.3;
        (id.to_owned(), stock::body(id).filter(fits).unwrap_or_else(generic))
    };
    types.into_par_iter().map(model).collect()
}

struct Dressed {
    body: ModelId,
    bogie: Option<ModelId>,
    wheelset: ModelId,
    wheel_radius: f64,
    axles: Vec<f32>,
    tint: Vec3,
    lamps: [EndLamps; 2],
}

/// The models of every vehicle, in the simulation's order.
pub(super) struct Trains(Vec<Dressed>);

impl Trains {
    pub(super) fn new(simulation: &Simulation, fleet: &Fleet, scene: &mut Scene) -> Self {
        let mut liveries: BTreeMap<_, _> =
            fleet.iter().map(|(id, model)| (&**id, model.tints.iter().cycle())).collect();
        let dress = |vehicle: VehicleView| {
            let model = &fleet[vehicle.stock_id()];
            Dressed {
                body: scene.add_model(&model.body),
                bogie: model.bogie.as_ref().map(|bogie| scene.add_model(bogie)),
                wheelset: scene.add_model(&model.wheelset),
                wheel_radius: model.wheel_radius.into(),
                axles: model.axles.clone(),
                lamps: model.lamps.clone(),
                tint: liveries
                    .get_mut(vehicle.stock_id())
                    .and_then(Iterator::next)
                    .map_or(Vec3::ONE, |tint| (*tint).into()),
            }
        };
        Self(simulation.vehicles().map(dress).collect())
    }

    /// Adds every vehicle to the scene's movers.
    pub(super) fn show(&self, simulation: &Simulation, fraction: f64, scene: &mut Scene) {
        for (dressed, vehicle) in self.0.iter().zip(simulation.vehicles()) {
            let pose = vehicle.pose(fraction);
            let body = Instance::new(dressed.body, pose.position, pose.rotation.as_quat());
            scene.movers.push(Instance { tint: dressed.tint, ..body });
            let spin =
                Quat::from_rotation_y((pose.rolled / dressed.wheel_radius % std::f64::consts::TAU) as f32);
            for (position, rotation) in pose.bogies {
                // With no bogie, the axles stay square to the body.
                let frame: DQuat = if dressed.bogie.is_some() { rotation } else { pose.rotation };
                scene
                    .movers
                    .extend(dressed.bogie.map(|bogie| Instance::new(bogie, position, frame.as_quat())));
                scene.movers.extend(dressed.axles.iter().map(|&ahead| {
                    let axle = position + frame * DVec3::new(ahead.into(), 0.0, dressed.wheel_radius);
                    Instance::new(dressed.wheelset, axle, frame.as_quat() * spin)
                }));
            }
        }
    }

    /// Lights the ends of every train. They come and go, so they follow the movers that must keep their places.
    pub(super) fn light(
        &self,
        simulation: &Simulation,
        fraction: f64,
        evening: Evening,
        glazier: &mut Glazier,
        scene: &mut Scene,
    ) {
        for (dressed, vehicle) in self.0.iter().zip(simulation.vehicles()) {
            for ((end, lamps), out) in vehicle.train_ends().into_iter().zip(&dressed.lamps).zip([1.0, -1.0]) {
                if let Some(end) = end {
                    train_lamps::show(end, lamps, out, &vehicle.pose(fraction), evening, glazier, scene);
                }
            }
        }
    }
}
