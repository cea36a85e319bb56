//! A flight through a layout while its trains run, without what the peer cannot draw: water, clouds, smoke, lamps,
//! the dark of tunnels and all that is outside the square.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use anyhow::{Result, ensure};
use glam::{DQuat, DVec3};
use tidewater_layout::stage::Stage;
use tidewater_rail::Simulation;
use tidewater_scene::{Camera, GroupId, Instance, Model, ModelId, Scene, Sky, Zone};

use crate::commands::load;

const FRAME_SECONDS: f64 = 0.03;
/// The camera flies ahead at this many metres a second, and this share of its height more.
const SPEED: [f64; 2] = [10.0, 0.1];
/// It turns left by this many degrees a second.
const TURN: f64 = 5.0;
/// It stays this many metres over the ground.
const CLEARANCE: f64 = 1.5;

pub(super) struct Flight {
    stage: Stage,
    simulation: Simulation,
    /// Each leg starts from one of the layout's cameras.
    legs: Vec<(String, Camera)>,
    camera: Camera,
    common: Common,
}

impl Flight {
    /// With a `level`, every model has the parts that it has at that many pixels to the metre.
    pub(super) fn new(layout: &Path, most_legs: usize, level: Option<f32>) -> Result<Self> {
        let (layout, simulation) = load::layout(layout)?;
        let stage = Stage::new(&layout, &simulation)?;
        let is_in_the_open = |eye: DVec3| eye.z > stage.ground().height_or_sea(eye.truncate());
        let open = stage.views().iter().filter(|(_, camera)| is_in_the_open(camera.eye));
        let legs = Vec::from_iter(open.take(most_legs).cloned());
        ensure!(!legs.is_empty(), "the layout has no camera in the open air to fly from");
        let common = Common { level, half_side: stage.ground().size() / 2.0, ..Common::default() };
        Ok(Self { camera: legs[0].1, stage, simulation, legs, common })
    }

    pub(super) fn legs(&self) -> impl Iterator<Item = &str> {
        self.legs.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.common.scene
    }

    /// Goes on to the next frame, which is this one of this leg, if there is such a leg.
    pub(super) fn advance(&mut self, leg: usize, frame: usize) -> Option<Camera> {
        self.camera = if frame == 0 { self.legs.get(leg)?.1 } else { self.flown() };
        self.simulation.run(FRAME_SECONDS);
        self.stage.update(&self.simulation, 1.0, &self.camera);
        self.common.follow(self.stage.scene());
        Some(self.camera)
    }

    fn flown(&self) -> Camera {
        let Camera { eye, at, fov } = self.camera;
        let floor = |eye: DVec3| self.stage.ground().height(eye.truncate());
        let ahead = DQuat::from_rotation_z(TURN.to_radians() * FRAME_SECONDS) * (at - eye);
        let speed = SPEED[0] + SPEED[1] * (eye.z - floor(eye));
        let eye = eye + ahead.with_z(0.0).normalize_or(DVec3::Y) * speed * FRAME_SECONDS;
        let eye = eye.with_z(eye.z.max(floor(eye) + CLEARANCE));
        Camera { eye, at: eye + ahead, fov }
    }
}

/// What both engines can draw of a scene, kept in step with it.
#[derive(Default)]
struct Common {
    scene: Scene,
    level: Option<f32>,
    half_side: f64,
    /// From the whole scene's ids to these. A model with no parts at the level has none.
    models: BTreeMap<ModelId, Option<ModelId>>,
    groups: BTreeMap<GroupId, GroupId>,
}

impl Common {
    fn follow(&mut self, whole: &Scene) {
        for (_, gone) in self.groups.extract_if(.., |id, _| !whole.groups().contains_key(id)) {
            self.scene.remove_group(gone);
        }
        for (id, group) in whole.groups() {
            if !self.groups.contains_key(id) {
                let kept = self.kept(group, whole);
                self.groups.insert(*id, self.scene.add_group(kept));
            }
        }
        self.scene.movers = self.kept(&whole.movers, whole);
        self.scene.terrain.clone_from(&whole.terrain);
        (self.scene.sky, self.scene.time) = (Sky { clouds: 0.0, ..whole.sky }, whole.time);
    }

    fn kept(&mut self, instances: &[Instance], whole: &Scene) -> Vec<Instance> {
        let half_side = self.half_side;
        let is_common = |it: &&Instance| {
            let is_inside = it.position.truncate().abs().max_element() <= half_side;
            is_inside && it.opacity == 1.0 && it.zone == Zone::Anywhere
        };
        let renumbered = |it: &Instance| Some(Instance { model: self.model(it.model, whole)?, ..*it });
        instances.iter().filter(is_common).filter_map(renumbered).collect()
    }

    fn model(&mut self, id: ModelId, whole: &Scene) -> Option<ModelId> {
        *self.models.entry(id).or_insert_with(|| {
            let model = &whole.models()[id.index()];
            let model = self.level.map_or_else(|| model.clone(), |level| Arc::new(fixed_at(level, model)));
            (!model.parts.is_empty()).then(|| self.scene.add_model(&model))
        })
    }
}

fn fixed_at(pixels_per_metre: f32, model: &Model) -> Model {
    let parts = model.parts.iter().filter(|part| part.pixels_per_metre.contains(&pixels_per_metre));
    Model { parts: parts.map(|part| part.clone().within(0.0..f32::INFINITY)).collect(), ..model.clone() }
}
