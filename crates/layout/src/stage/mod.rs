//! From a layout to a scene, and keeping that scene in step with the trains.

mod chains;
mod floating;
mod night;
mod own_stock;
mod scenery;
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

use std::sync::Arc;

use glam::{DVec2, DVec3};
use tidewater_kit::{terrain, track::TrackModels};
use tidewater_land::{Ground, Works};
use tidewater_rail::Simulation;
use tidewater_scene::{Camera, Light, Scene, Terrain};

pub(crate) use self::streets::PAVEMENT_HEIGHT;
pub(crate) use self::track::{Upright, uprights};
pub use self::water::Waters;
use self::{
    floating::Floater,
    night::{Evening, Glazier, Lighting},
    track::Moving,
    trains::Trains,
    undergrowth::Undergrowth,
};
use crate::{Layout, Sky};

/// The most track that is drawn, in metres.
pub(crate) const MOST_TRACK: f64 = 1_000_000.0;

/// A layout that can be checked and driven, but is too big to draw.
#[derive(Debug, thiserror::Error)]
#[error("it has {:.0} km of track, and at most {:.0} km can be drawn", .0 / 1e3, MOST_TRACK / 1e3)]
pub struct TooMuchTrack(f64);

/// A layout made visible.
pub struct Stage {
    scene: Scene,
    ground: Arc<Ground>,
    sky: Sky,
    views: Vec<(String, Camera)>,
    typed_lights: Vec<Light>,
    scenery_lamps: Lighting,
    /// Apart from the scenery's, since they change whenever points are thrown.
    track_lamps: Lighting,
    glazier: Glazier,
    track: Moving,
    trains: Trains,
    undergrowth: Undergrowth,
    waters: Waters,
    floaters: Vec<Floater>,
}

impl Stage {
    /// Generates the models that the layout uses, levels its ground and stands everything on it.
    pub fn new(layout: &Layout, simulation: &Simulation) -> Result<Self, TooMuchTrack> {
        if simulation.track().length() > MOST_TRACK {
            return Err(TooMuchTrack(simulation.track().length()));
        }
        let ((catalogue, fleet), (track_models, ground_material)) = rayon::join(
            || rayon::join(|| scenery::generate(layout), || trains::generate(simulation, &layout.models)),
            || rayon::join(TrackModels::generate, terrain::ground),
        );
        let civil = layout.civil(simulation.track());
        let works = layout.works_for(simulation.track(), &civil);
        let works = Works { shades: scenery::shades(layout, &catalogue), ..works };
        let ground = Arc::new(Ground::new(layout.terrain.clone(), works));

        let mut scene = Scene::default();
        scene.terrain = Some(Terrain { ground: ground.clone(), material: Arc::new(ground_material) });
        scene.sky = layout.sky.seen();
        let mut scenery_lamps = Lighting::default();
        let waters = Waters::new(layout, &ground, simulation.time(), &mut scene);
        let (lamps, floaters) = scenery::place(layout, &catalogue, &ground, &waters, &mut scene);
        scenery_lamps.set_lamps(lamps);
        streets::lay(layout, &ground, &mut scene);
        structures::raise(&civil, &ground, &mut scene);
        let saved = layout
            .cameras
            .iter()
            .map(|view| (view.id.clone(), Camera { eye: view.eye, at: view.at, fov: view.fov }));
        let mut views: Vec<_> = saved.collect();
        if views.is_empty() {
            views = fallback_views(simulation, &ground);
        }
        Ok(Self {
            track: track::lay(simulation.track(), &track_models, &|at| ground.height(at), &mut scene),
            trains: Trains::new(simulation, &fleet, &mut scene),
            undergrowth: Undergrowth::new(
                catalogue["grass"].variants.iter().map(|tuft| scene.add_model(tuft)).collect(),
            ),
            typed_lights: layout.lights.iter().map(night::typed).collect(),
            scenery_lamps,
            track_lamps: Lighting::default(),
            glazier: Glazier::default(),
            sky: layout.sky,
            scene,
            ground,
            views,
            waters,
            floaters,
        })
    }

    /// The scene as of the last [`Stage::update`].
    pub fn scene(&self) -> &Scene {
        &self.scene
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
        self.waters.show(simulation, camera.eye, &mut self.scene);
        let time = Some(self.scene.time);
        self.scene.movers.extend(self.floaters.iter().map(|floater| floater.pose(&self.waters, time)));
        self.undergrowth.follow(camera.eye, &self.ground, &mut self.scene);
        self.light(simulation, fraction);
        self.trains.show_near(simulation, fraction, camera.eye, &mut self.scene);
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
        for floater in &self.floaters {
            floater.light(&self.waters, evening, &mut self.glazier, &mut self.scene);
        }
        self.trains.light(simulation, fraction, evening, &mut self.glazier, &mut self.scene);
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
