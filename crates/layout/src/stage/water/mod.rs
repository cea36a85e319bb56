//! The layout's water, as the scene has it from moment to moment.

mod coat;
mod fish;
mod look;
mod sheet;

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use glam::{DVec2, DVec3, Quat};
use tidewater_land::Ground;
use tidewater_material::Material;
use tidewater_rail::Simulation;
use tidewater_scene::{Instance, ModelId, Ring, Scene, Sheet};

use crate::{
    Layout, Splash, Water, WaterPreset, WaterStyle,
    water::{Extents, Level},
};

/// The width of a vehicle, as it strikes the water.
const WRECK_SIZE: f64 = 3.0;
/// No ring lasts longer than this many seconds.
const LONGEST_RING: f64 = 70.0;
/// Metres over the ground up to which a sea in a user's material is drawn.
const FLAT_SEA_UP_TO: f64 = 10_000.0;
/// Fish keep to water that is at least this many metres deep.
const FISH_DEPTH: f64 = 0.3;

/// The planet's sea, for a layout that has none of its own.
static OPEN_SEA: LazyLock<tidewater_scene::Water> = LazyLock::new(|| {
    let material = Arc::new(WaterPreset::Sea.look().build(WaterPreset::Sea.name()));
    tidewater_scene::Water::new(Sheet::endless(|_| glam::Vec2::ZERO), material, 0.0)
});

/// Every body of water on a stage, in the layout's order.
#[derive(Clone)]
pub struct Waters {
    ground: Arc<Ground>,
    extents: Extents,
    levels: Vec<Level>,
    bodies: Vec<Body>,
    /// What has been dropped and what is still to be, in order of time.
    rings: Vec<Ring>,
    /// The train and the index of each derailed vehicle that is in the water.
    sunk: BTreeSet<(usize, usize)>,
    /// The time that was last shown.
    time: f64,
}

/// What the bodies of water are drawn with, kept from one edit to the next.
#[derive(Default)]
pub(super) struct Looks {
    /// The material of each style that is in use.
    materials: Vec<(WaterStyle, Arc<Material>)>,
    /// The model of each sheet that has a user's material, with the name of that.
    coats: Vec<(Sheet, String, ModelId)>,
    /// Models that are no longer any body's.
    pub released: Vec<ModelId>,
}

#[derive(Clone)]
struct Body {
    steepness: f32,
    has_fish: bool,
    drawn: Drawn,
}

#[derive(Clone, Copy)]
enum Drawn {
    /// By its place among the scene's waters.
    AsWater(usize),
    /// With the model's origin.
    AsModel(ModelId, DVec2),
}

impl Waters {
    /// The layout's water, and what the scene needs for it.
    pub(super) fn new(
        layout: &Layout,
        ground: &Arc<Ground>,
        time: f64,
        (looks, scene): (&mut Looks, &mut Scene),
    ) -> (Self, Vec<tidewater_scene::Water>) {
        let (extents, mut sheets) = (Extents::new(&layout.water), Vec::new());
        let Looks { materials, coats, released } = looks;
        let mut old_coats = std::mem::take(coats);
        let mut body = |water: &Water| {
            let (look, preset) = (look::look(water), water.preset());
            let sheet = sheet::sheet(water, &extents, &layout.water);
            if let Some(name) = &water.material {
                let model = match old_coats.iter().position(|old| (&old.0, &old.1) == (&sheet, name)) {
                    Some(same) => old_coats.swap_remove(same).2,
                    None => scene.add_model(&Arc::new(coat::model(&sheet, name))),
                };
                let drawn = Drawn::AsModel(model, sheet.origin);
                coats.push((sheet, name.clone(), model));
                return Body { steepness: look.steepness, has_fish: false, drawn };
            }
            let style = WaterStyle { preset: Some(preset), ..water.style };
            let known = materials.iter().position(|(other, _)| *other == style).unwrap_or_else(|| {
                materials.push((style, Arc::new(look.build(preset.name()))));
                materials.len() - 1
            });
            sheets.push(tidewater_scene::Water::new(sheet, materials[known].1.clone(), water.level));
            let is_fresh = water.style.preset.is_some_and(|preset| preset != WaterPreset::Sea);
            let has_fish = water.fish.unwrap_or(is_fresh);
            Body { steepness: look.steepness, has_fish, drawn: Drawn::AsWater(sheets.len() - 1) }
        };
        let bodies = layout.water.iter().map(&mut body).collect();
        released.extend(old_coats.into_iter().map(|(.., model)| model));
        materials.retain(|(_, material)| Arc::strong_count(material) > 1);
        let ordered = layout
            .orders
            .iter()
            .filter_map(|order| order.ring.map(|Splash { at, size }| Ring { at, time: order.time, size }));
        let mut rings: Vec<_> = ordered.collect();
        rings.sort_by(|a, b| a.time.total_cmp(&b.time));
        let (ground, levels) = (ground.clone(), layout.levels());
        (Self { ground, extents, levels, bodies, rings, sunk: BTreeSet::new(), time }, sheets)
    }

    pub(super) fn lie_on(&mut self, ground: &Arc<Ground>) {
        self.ground = ground.clone();
    }

    /// The body whose surface is over a point of the plan, as a place in the layout's list.
    pub fn body_at(&self, at: DVec2) -> Option<usize> {
        self.wet(at, 0.0).map(|(body, _)| body)
    }

    /// The level of each body.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The same, to work a lock or move a tide.
    pub fn levels_mut(&mut self) -> &mut [Level] {
        &mut self.levels
    }

    /// The height of the water over a point of the plan, unless the ground is dry there.
    pub fn surface(&self, at: DVec2) -> Option<f64> {
        self.wet(at, 0.0).map(|(_, level)| level)
    }

    /// How far along a ray it first meets a surface, from above or below, whatever ground is in the way.
    pub fn cast(&self, from: DVec3, direction: DVec3) -> Option<f64> {
        let reach = |(body, level): (usize, &Level)| {
            let reach = (level.at(self.time) - from.z) / direction.z;
            let at = (from + direction * reach).truncate();
            (reach > 0.0 && reach.is_finite() && self.extents.holds(body, at)).then_some(reach)
        };
        self.levels.iter().enumerate().filter_map(reach).reduce(f64::min)
    }

    /// Drops something in whatever water is there, now.
    pub fn splash(&mut self, Splash { at, size }: Splash) {
        let place = self.rings.partition_point(|ring| ring.time <= self.time);
        self.rings.insert(place, Ring { at, time: self.time, size });
    }

    /// The bodies that can be the highest at a point.
    pub(super) fn bodies_at(&self, at: DVec2) -> Vec<usize> {
        let range = |body: usize| self.levels[body].range();
        let least = self.extents.at(at).map(|body| range(body)[0]).fold(f64::MIN, f64::max);
        self.extents.at(at).filter(|body| range(*body)[1] >= least).collect()
    }

    /// The highest of some bodies, and its level.
    pub(super) fn highest(&self, bodies: impl Iterator<Item = usize>) -> Option<(usize, f64)> {
        bodies.map(|body| (body, self.levels[body].at(self.time))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The slope of a body's waves.
    pub(super) fn steepness(&self, body: usize) -> f32 {
        self.bodies[body].steepness
    }

    /// The body that covers a point by more than `depth` metres, and its level.
    fn wet(&self, at: DVec2, depth: f64) -> Option<(usize, f64)> {
        self.highest(self.extents.at(at)).filter(|(_, level)| *level > self.ground.height(at) + depth)
    }

    /// Brings the scene's water to the scene's time, for a camera at a place in the plan and a height.
    pub(super) fn show(&mut self, simulation: &Simulation, eye: DVec3, scene: &mut Scene) {
        self.time = scene.time;
        self.sink_wrecks(simulation);
        let (time, floor) = (self.time, self.ground.height(eye.truncate()));
        let is_off_the_plane = !self.ground.globe().is_flat(eye.truncate()) || eye.z - floor > FLAT_SEA_UP_TO;
        for (index, (level, body)) in self.levels.iter().zip(&self.bodies).enumerate() {
            let water = match body.drawn {
                Drawn::AsWater(place) => &mut scene.waters[place],
                // A sea in a user's material is a flat model, which would stand out of the planet's curve.
                Drawn::AsModel(..) if self.extents.is_endless(index) && is_off_the_plane => continue,
                Drawn::AsModel(model, origin) => {
                    scene.movers.push(Instance::new(model, origin.extend(level.at(time)), Quat::IDENTITY));
                    continue;
                }
            };
            (water.level, water.wet_to) = (level.at(time), level.wet_to(time));
            // A camera in a tunnel under the water is dry.
            water.bottom = floor.min(water.level) - 0.5;
            water.rings.clear();
            if body.has_fish && fish::are_near(eye, water) {
                let is_here = |ring: &Ring| {
                    self.extents.holds(index, ring.at)
                        && self.wet(ring.at, FISH_DEPTH).is_some_and(|wet| wet.0 == index)
                };
                water.rings.extend(fish::rises(eye, water.level, time).filter(is_here));
            }
        }
        scene
            .waters
            .truncate(self.bodies.iter().filter(|body| matches!(body.drawn, Drawn::AsWater(_))).count());
        if self.ground.sea().is_none() && self.ground.is_sea_in_reach(eye.truncate()) {
            let level = self.ground.planet_sea();
            scene.waters.push(tidewater_scene::Water {
                level,
                wet_to: level,
                bottom: floor.min(level) - 0.5,
                ..OPEN_SEA.clone()
            });
        }
        let [first, last] =
            [time - LONGEST_RING, time].map(|end| self.rings.partition_point(|ring| ring.time <= end));
        for ring in self.rings[first..last].iter().filter(|ring| ring.is_spreading(time)) {
            if let Some(Drawn::AsWater(place)) =
                self.wet(ring.at, 0.0).map(|(body, _)| self.bodies[body].drawn)
            {
                scene.waters[place].rings.push(*ring);
            }
        }
    }

    /// Makes a ring for each derailed vehicle that has gone into the water since the last frame.
    fn sink_wrecks(&mut self, simulation: &Simulation) {
        let mut sunk = BTreeSet::new();
        for (id, wreck) in simulation.wrecks() {
            let (key, lowest) = ((id.train.0, id.index), wreck.heights[0].min(wreck.heights[1]));
            let is_moving = wreck.velocity != DVec2::ZERO || wreck.falling != [0.0; 2];
            if self.sunk.contains(&key) {
                sunk.insert(key);
            } else if is_moving && self.surface(wreck.centre).is_some_and(|level| lowest < level) {
                sunk.insert(key);
                self.splash(Splash { at: wreck.centre, size: WRECK_SIZE });
            }
        }
        self.sunk = sunk;
    }
}
