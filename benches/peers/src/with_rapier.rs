//! A train in Rapier: boxes that slide along x, joined by limits on their distance.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use rapier3d::prelude::*;
use serde_json::{Value, json};

use crate::{
    contender,
    protocol::{Haul, Request, Stepped},
};

pub const ROLE: &str = "as-rapier";

#[derive(Clone, Copy, PartialEq)]
pub enum Rig {
    /// The solver as it comes, and wagons that can hit things, as Tidewater's can.
    Usual,
    /// The least that still moves a train: one iteration, and no colliders.
    Bare,
}

impl fmt::Display for Rig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Usual { "usual" } else { "bare" })
    }
}

impl FromStr for Rig {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "usual" => Ok(Self::Usual),
            "bare" => Ok(Self::Bare),
            _ => bail!("expected `usual` or `bare`"),
        }
    }
}

pub fn serve(rig: Rig) -> Result<()> {
    let mut train = None;
    contender::serve(|request| match (request, &mut train) {
        (Request::Couple(haul), train) => {
            *train = Some(Train::new(haul, rig));
            Ok(Value::Null)
        }
        (Request::Step(steps), Some(train)) => Ok(json!(train.time(steps))),
        _ => bail!("Rapier answers `couple` and then `step`"),
    })
}

struct Train {
    haul: Haul,
    world: PhysicsWorld,
    /// From the front.
    wagons: Vec<RigidBodyHandle>,
}

impl Train {
    fn new(haul: Haul, rig: Rig) -> Self {
        let (mut world, pitch, mass) = (PhysicsWorld::new(), haul.wagon_metres as f32, haul.wagon_kg as f32);
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = haul.step_seconds as f32;
        if rig == Rig::Bare {
            world.integration_parameters.num_solver_iterations = 1;
        }
        let wagon = |index: usize| {
            // The train is centred on the origin, where single precision is finest.
            let body = RigidBodyBuilder::dynamic()
                .translation(Vector::X * (haul.wagons as f32 / 2.0 - index as f32) * pitch)
                .enabled_translations(true, false, false)
                .lock_rotations()
                .can_sleep(false);
            match rig {
                Rig::Usual => {
                    world.insert(body, ColliderBuilder::cuboid(0.45 * pitch, 1.5, 1.3).mass(mass)).0
                }
                Rig::Bare => world.insert_body(body.additional_mass(mass)),
            }
        };
        let wagons = Vec::from_iter((0..haul.wagons).map(wagon));
        // The bodies lock the other axes, so a prismatic joint would only add work.
        let coupling = GenericJointBuilder::new(JointAxesMask::empty())
            .local_anchor1(Vector::X * pitch / 2.0)
            .local_anchor2(Vector::NEG_X * pitch / 2.0)
            .limits(JointAxis::LinX, [0.0, haul.slack_metres as f32])
            .contacts_enabled(false);
        for pair in wagons.windows(2) {
            world.insert_impulse_joint(pair[1], pair[0], coupling);
        }
        world.bodies[wagons[0]].add_force(Vector::X * haul.pull_newtons as f32, true);
        Self { haul, world, wagons }
    }

    fn time(&mut self, steps: usize) -> Stepped {
        let (mut spent, mut error) = (Duration::ZERO, 0.0_f64);
        for _ in 0..steps {
            let started = Instant::now();
            self.world.step();
            spent += started.elapsed();
            error = error.max(self.error());
        }
        let speeds = self.wagons.iter().map(|wagon| f64::from(self.world.bodies[*wagon].linvel().x));
        Stepped {
            step_us: spent.as_secs_f64() * 1e6 / steps.max(1) as f64,
            error_mm: error * 1e3,
            speed: speeds.sum::<f64>() / self.wagons.len() as f64,
        }
    }

    fn error(&self) -> f64 {
        let place = |wagon: RigidBodyHandle| f64::from(self.world.bodies[wagon].translation().x);
        let errors =
            self.wagons.windows(2).map(|pair| self.haul.coupling_error(place(pair[0]), place(pair[1])));
        errors.fold(0.0, f64::max)
    }
}
