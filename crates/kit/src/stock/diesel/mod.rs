//! A main-line diesel-electric in the British manner of about 1960: a nose at each end and two six-wheeled
//! bogies. Its bodywork is drawn for a length of 18.75 m.

mod bogie;
mod cab;
mod chassis;
mod roof;
mod shell;
mod sides;

use glam::Vec3;
use tidewater_land::noise::smoothstep;

use super::{
    Size, VehicleModel,
    layers::Layers,
    materials,
    palette::{GREASE, SOOT, blotches},
    wheels,
};
use crate::modelling::Finish;

const WHEEL_RADIUS: f32 = 1.143 / 2.0;
const AXLES: [f32; 3] = [-2.055, 0.0, 2.055];

const GREEN: Finish = Finish::new([44, 76, 54], 0.33).tinted();
const BAND: Finish = Finish::new([176, 186, 160], 0.4);
const ROOF_GREY: Finish = Finish::new([122, 125, 125], 0.6);
const ALLOY: Finish = Finish::new([186, 186, 182], 0.42);

pub fn build(size: Size) -> VehicleModel {
    let mut layers = Layers::default();
    shell::build(&mut layers);
    cab::build(&mut layers);
    sides::build(&mut layers);
    roof::build(&mut layers);
    chassis::build(&mut layers, size);
    VehicleModel {
        body: layers.model("diesel", &materials::PAINT, 0.55, stains),
        bogie: Some(bogie::build()),
        wheelset: wheels::wheelset("diesel wheelset", WHEEL_RADIUS, 0),
        wheel_radius: WHEEL_RADIUS,
        axles: AXLES.to_vec(),
        tints: vec![[1.0; 3], [1.25, 1.1, 1.1], [0.85, 0.85, 0.8]],
    }
}

/// Soot along the roof, thickest by the exhausts, and fuel spilt down the tanks.
fn stains(at: Vec3, _normal: Vec3, finish: Finish) -> Finish {
    let runs = blotches(at, [0.35, 3.0, 3.0], 2);
    let plume = smoothstep(5.5, 0.3, (at.x - roof::EXHAUSTS).abs()) * smoothstep(1.5, 0.3, at.y.abs());
    let soot = smoothstep(3.05, 3.6, at.z) * (0.1 + 0.22 * runs + 0.65 * plume);
    let spill = smoothstep(1.45, 1.1, at.z) * smoothstep(0.6, 0.1, (at.x.abs() - 0.9).abs());
    finish.under(SOOT, soot).under(GREASE, 0.8 * spill * runs)
}
