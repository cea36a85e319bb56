//! From a layout to a scene, and keeping that scene in step with the trains.

mod apparatus;
mod builder;
mod catalogue;
mod chains;
mod country;
mod floating;
pub(crate) mod limit;
mod night;
mod own_stock;
mod scenery;
mod site;
mod smoke;
mod streets;
mod structures;
mod track;
mod train_lamps;
mod trains;
mod undergrowth;
mod water;
mod wires;
mod works;

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, DVec3};
use tidewater_land::Ground;
use tidewater_material::Material;
use tidewater_rail::Simulation;
use tidewater_scene::{Camera, GroupId, Light, Scene, Terrain, Water};

pub(crate) use self::streets::PAVEMENT_HEIGHT;
pub(crate) use self::track::{Upright, uprights};
use self::{
    apparatus::Bank,
    builder::Slot,
    floating::Floater,
    night::{Evening, Glazier, Lighting},
    track::Moving,
    trains::Trains,
    undergrowth::Undergrowth,
};
pub use self::{
    builder::{Builder, Revision},
    catalogue::Catalogue,
    limit::{MOST_TRACK, TooMuchTrack},
    track::signals::StandingSignal,
    water::Waters,
};
use crate::{Layout, Object, Sky};

/// A layout made visible.
pub struct Stage {
    scene: Scene,
    ground: Arc<Ground>,
    sky: Sky,
    views: Vec<(String, Camera)>,
    groups: BTreeMap<Slot, GroupId>,
    catalogue: Catalogue,
    typed_lights: Vec<Light>,
    scenery_lamps: Lighting,
    /// Apart from the scenery's, since they change whenever points are thrown.
    track_lamps: Lighting,
    glazier: Glazier,
    track: Moving,
    signals: Bank<StandingSignal>,
    trains: Trains,
    undergrowth: Undergrowth,
    waters: Waters,
    /// That of the maps that stand in it.
    held_waters: Vec<Water>,
    floaters: Vec<Floater>,
}

impl Stage {
    /// Generates the models that the layout uses, levels its ground and stands everything on it.
    pub fn new(layout: &Layout, simulation: &Simulation) -> Result<Self, TooMuchTrack> {
        Self::with_builder(layout, simulation).map(|(stage, _)| stage)
    }

    /// The same, with the builder that can follow the layout's edits.
    pub fn with_builder(layout: &Layout, simulation: &Simulation) -> Result<(Self, Builder), TooMuchTrack> {
        limit::check(simulation.track())?;
        let (builder, mut first) = Builder::new(layout, simulation);
        let (Some(ground), Some((waters, sheets)), Some(catalogue)) =
            (first.ground.take(), first.waters.take(), first.catalogue.take())
        else {
            unreachable!("a first revision has everything")
        };
        let mut scene = builder.scene.sibling();
        scene.terrain = Some(Terrain { ground: ground.clone(), material: builder.ground_material.clone() });
        (scene.waters, scene.sky) = (sheets, layout.sky.seen());
        let saved = layout
            .cameras
            .iter()
            .map(|view| (view.id.clone(), Camera { eye: view.eye, at: view.at, fov: view.fov }));
        let mut views: Vec<_> = saved.collect();
        if views.is_empty() {
            views = fallback_views(simulation, &ground);
        }
        let tufts = catalogue.get(catalogue::GRASS).map(|grass| grass.models.clone());
        let mut stage = Self {
            track: Moving::default(),
            signals: Bank::default(),
            trains: Trains::default(),
            undergrowth: Undergrowth::new(tufts.unwrap_or_default()),
            typed_lights: Vec::new(),
            scenery_lamps: Lighting::default(),
            track_lamps: Lighting::default(),
            glazier: Glazier::default(),
            groups: BTreeMap::new(),
            floaters: Vec::new(),
            held_waters: Vec::new(),
            sky: layout.sky,
            scene,
            ground,
            views,
            waters,
            catalogue,
        };
        stage.set_lights(&layout.lights);
        stage.revise(&mut first);
        stage.track.show(simulation.track(), &mut stage.scene);
        Ok((stage, builder))
    }

    /// Takes in what its builder has made of an edit. Every revision must be given, in order, and if one has a
    /// simulation then [`Stage::update`] must have that from now on.
    pub fn revise(&mut self, revision: &mut Revision) {
        let scene = &mut self.scene;
        scene.share_models();
        if let Some(ground) = revision.ground.take() {
            self.undergrowth.disturb(&ground.differences(&self.ground).unwrap_or_default());
            self.waters.lie_on(&ground);
            scene.terrain.iter_mut().for_each(|terrain| terrain.ground = ground.clone());
            self.ground = ground;
        }
        for (slot, instances) in revision.groups.drain(..) {
            self.groups.remove(&slot).into_iter().for_each(|old| scene.remove_group(old));
            self.groups.extend((!instances.is_empty()).then(|| (slot, scene.add_group(instances))));
        }
        revision.released.drain(..).for_each(|model| scene.release_model(model));
        revision.lamps.take().into_iter().for_each(|lamps| self.scenery_lamps.set_lamps(lamps));
        if let Some(mut track) = revision.track.take() {
            scene.hollows = std::mem::take(&mut track.hollows);
            std::mem::replace(&mut self.track, track).strike(scene);
        }
        if let Some(signals) = revision.signals.take() {
            std::mem::replace(&mut self.signals, signals).strike(scene);
        }
        if let Some(waters) = revision.waters.take() {
            (self.waters, scene.waters) = waters;
        }
        replace(&mut self.trains, &mut revision.trains);
        replace(&mut self.floaters, &mut revision.floaters);
        replace(&mut self.held_waters, &mut revision.held_waters);
        replace(&mut self.catalogue, &mut revision.catalogue);
    }

    /// From now on [`Stage::update`] does not wait for the long grass that the camera comes near, as a window must not.
    pub fn sow_in_background(&mut self) {
        self.undergrowth.in_background = true;
    }

    /// Whether later calls of [`Stage::update`] will still change the scene, after an edit or for that grass.
    pub fn is_settling(&self) -> bool {
        self.undergrowth.is_regrowing()
    }

    /// The items of scenery that have been generated.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// Shows an object that is not in the layout, until the next [`Stage::update`], if its item has been generated.
    pub fn try_out(&mut self, object: &Object) {
        let instance = if object.floats {
            self.catalogue.floater(object, &self.ground, &self.waters).map(|it| it.pose(&self.waters, None))
        } else {
            self.catalogue.copy_of(object).map(|copy| copy.instance(&self.ground))
        };
        self.scene.movers.extend(instance);
    }

    /// Replaces the lamps that are always on.
    pub fn set_lights(&mut self, lights: &[crate::Light]) {
        self.typed_lights = lights.iter().map(night::typed).collect();
    }

    /// What is drawn for each of the layout's materials, by name. One that is absent draws as a placeholder.
    pub fn materials_mut(&mut self) -> &mut BTreeMap<String, Arc<Material>> {
        &mut self.scene.materials
    }

    /// The scene as of the last [`Stage::update`].
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The signals that work, in the order of their numbers.
    pub fn signals(&self) -> &[StandingSignal] {
        self.signals.members()
    }

    /// The levelled ground.
    pub fn ground(&self) -> &Arc<Ground> {
        &self.ground
    }

    /// The water as of the last [`Stage::update`].
    pub fn waters(&self) -> &Waters {
        &self.waters
    }

    /// The same, to move it or drop something in it. The scene follows at the next [`Stage::update`].
    pub fn waters_mut(&mut self) -> &mut Waters {
        &mut self.waters
    }

    /// The layout's cameras by name, or some that suit it if it has none. The first is the one to open on.
    pub fn views(&self) -> &[(String, Camera)] {
        &self.views
    }

    /// The time, the place and the weather.
    pub fn sky(&self) -> Sky {
        self.sky
    }

    /// Changes them. The lamps follow at the next [`Stage::update`].
    pub fn set_sky(&mut self, sky: Sky) {
        (self.sky, self.scene.sky) = (sky, sky.seen());
    }

    /// Shows the simulation `fraction` of the way through its last step, for a camera.
    pub fn update(&mut self, simulation: &Simulation, fraction: f64, camera: &Camera) {
        self.scene.time = simulation.time() - (1.0 - fraction) * tidewater_rail::STEP;
        self.scene.movers.clear();
        self.track.show(simulation.track(), &mut self.scene);
        self.trains.show(simulation, fraction, &mut self.scene);
        let eye = self.ground.globe().locate(camera.eye);
        self.waters.show(simulation, eye, &mut self.scene);
        self.scene.waters.extend_from_slice(&self.held_waters);
        let time = Some(self.scene.time);
        self.scene.movers.extend(self.floaters.iter().map(|floater| floater.pose(&self.waters, time)));
        self.undergrowth.follow(eye, &self.ground, &mut self.scene);
        self.light(simulation, fraction);
        self.trains.show_near(simulation, fraction, eye, &mut self.scene);
    }

    fn light(&mut self, simulation: &Simulation, fraction: f64) {
        let evening = Evening::new(&self.scene.sky, self.sky.hours());
        if let Some(lamps) = self.track.take_lamps() {
            self.track_lamps.set_lamps(lamps);
        }
        self.scene.lights.clone_from(&self.typed_lights);
        for lamps in [&mut self.scenery_lamps, &mut self.track_lamps] {
            lamps.show(evening, &mut self.glazier, &mut self.scene);
        }
        self.signals.show(simulation, evening, &mut self.glazier, &mut self.scene);
        self.track.barriers.show(simulation, evening, &mut self.glazier, &mut self.scene);
        for floater in &self.floaters {
            floater.light(&self.waters, evening, &mut self.glazier, &mut self.scene);
        }
        self.trains.light(simulation, fraction, evening, &mut self.glazier, &mut self.scene);
    }
}

fn replace<T>(own: &mut T, new: &mut Option<T>) {
    if let Some(new) = new.take() {
        *own = new;
    }
}

/// The first train from its sunny side, if there is one, and all of the track or else all of the ground.
fn fallback_views(simulation: &Simulation, ground: &Ground) -> Vec<(String, Camera)> {
    let view = |name: &str, at: DVec3, arm: DVec3| {
        let eye = at + arm;
        (
            name.to_owned(),
            Camera {
                eye: eye.with_z(eye.z.max(ground.height(eye.truncate()) + 8.0 + 0.02 * arm.length())),
                at,
                fov: 50.0,
            },
        )
    };
    let train = simulation.vehicles().next().map(|vehicle| {
        let pose = vehicle.pose(1.0);
        let (ahead, left) = (pose.rotation * DVec3::X, pose.rotation * DVec3::Y);
        view(
            "train",
            pose.position - ahead * 6.0 + DVec3::Z * 2.0,
            ahead * 30.0 - left * 20.0 * left.y.signum() + DVec3::Z * 6.0,
        )
    });
    let routes = simulation.track().pieces().flat_map(|(_, piece)| piece.routes());
    let points = routes.flat_map(|route| {
        (0..=8).map(|step| route.pose(route.length() * f64::from(step) / 8.0).position.truncate())
    });
    let square = DVec2::splat(ground.size().min(1000.0) / 2.0);
    let (low, high) = points
        .map(|point| (point, point))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((-square, square));
    let (middle, span) = (low.midpoint(high), low.distance(high).clamp(30.0, 6_000.0));
    let overview = view(
        "overview",
        middle.extend(ground.height(middle)),
        DVec3::new(0.0, -0.75, if low == -square { 0.06 } else { 0.3 }) * span,
    );
    train.into_iter().chain([overview]).collect()
}
