//! The script's objects as entities: one for each part, with no hierarchy, and with its range as a `VisibilityRange`.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoAutoAabb, NoCpuCulling, VisibilityRange},
    },
    light::NotShadowCaster,
    prelude::*,
};

use super::{library::Library, surface};
use crate::script::{Cover, Frame, Leg, Model, Object, Part, Script};

/// Tidewater dissolves a part over the quarter above its threshold. Bevy switches in the middle of that, which
/// costs it less than its own cross-fade.
const MID_BAND: f32 = 1.125;
/// Bevy holds only 65,535 ranges, so scales go in this many steps to a doubling.
const SCALE_STEPS: f32 = 24.0;

/// Those of an entity's mesh.
#[derive(Component)]
pub struct Triangles(pub u64);

pub struct Cast {
    pub library: Library,
    /// The pixels to the metre whose parts every model has, if it is fixed.
    level: Option<f32>,
    culls_on_device: bool,
    /// The pixels that a metre covers, one metre away.
    focal_length: f32,
    /// Those that the leg needs, and whether each is shown.
    groups: BTreeMap<usize, (Vec<Entity>, bool)>,
    movers: Vec<(Object, Vec<Entity>)>,
}

impl Cast {
    pub fn new(library: Library, level: Option<f32>, culls_on_device: bool) -> Self {
        Self {
            library,
            level,
            culls_on_device,
            focal_length: 0.0,
            groups: BTreeMap::new(),
            movers: Vec::new(),
        }
    }

    /// Spawns all that a leg will need, so that its timed frames only show and hide things.
    pub fn cut(&mut self, world: &mut World, script: &Script, leg: &Leg, height: u32) {
        let groups = std::mem::take(&mut self.groups).into_values().map(|(entities, _)| entities);
        groups.chain(self.movers.drain(..).map(|(_, entities)| entities)).for_each(|it| despawn(world, it));
        self.focal_length = height as f32 / (2.0 * (leg.fov / 2.0).tan());
        for &group in BTreeSet::from_iter(leg.frames.iter().flat_map(|frame| &frame.groups)) {
            let entities =
                script.groups[group].iter().flat_map(|object| self.spawn(world, script, object)).collect();
            self.groups.insert(group, (entities, true));
        }
    }

    pub fn show(&mut self, world: &mut World, script: &Script, frame: &Frame) {
        for (group, (entities, is_shown)) in &mut self.groups {
            let is_wanted = frame.groups.binary_search(group).is_ok();
            if std::mem::replace(is_shown, is_wanted) != is_wanted {
                set(world, entities, if is_wanted { Visibility::Inherited } else { Visibility::Hidden });
            }
        }
        let is_same =
            |(old, new): &(&(Object, _), &Object)| (old.0.model, old.0.tint) == (new.model, new.tint);
        let kept = self.movers.iter().zip(&frame.movers).take_while(is_same).count();
        self.movers.drain(kept..).for_each(|(_, entities)| despawn(world, entities));
        for ((_, entities), object) in self.movers.iter().zip(&frame.movers) {
            set(world, entities, pose(object));
        }
        for object in &frame.movers[kept..] {
            let entities = self.spawn(world, script, object);
            self.movers.push((object.clone(), entities));
        }
    }

    fn spawn(&mut self, world: &mut World, script: &Script, object: &Object) -> Vec<Entity> {
        let (model, mut entities) = (&script.models[object.model], Vec::new());
        let is_at =
            |part: &Part, level: f32| (part.pixels_per_metre[0]..part.pixels_per_metre[1]).contains(&level);
        let level = self.level;
        for part in model.parts.iter().filter(|part| level.is_none_or(|level| is_at(part, level))) {
            let material = self.library.surface(world, script, (part.material, surface::is_warped(object)));
            let mut entity = world.spawn((
                (
                    Mesh3d(self.library.meshes[part.mesh].clone()),
                    MeshMaterial3d(material),
                    surface::tag(object),
                ),
                (pose(object), bounds(model, object), NoAutoAabb, Triangles(part.triangles)),
            ));
            if level.is_none() {
                entity.insert(self.range(model, part, object));
            }
            if !part.casts_shadow || script.materials[part.material].cover == Cover::Blended {
                entity.insert(NotShadowCaster);
            }
            if self.culls_on_device {
                entity.insert(NoCpuCulling);
            }
            entities.push(entity.id());
        }
        entities
    }

    fn range(&self, model: &Model, part: &Part, object: &Object) -> VisibilityRange {
        let scale = ((object.scale.log2() * SCALE_STEPS).round() / SCALE_STEPS).exp2();
        let [least, most] = part.pixels_per_metre.map(|pixels| pixels * MID_BAND);
        let distance = |pixels: f32| self.focal_length * scale / pixels;
        let (near, far) = (distance(most), distance(least.max(model.vanishes_under)));
        VisibilityRange { use_aabb: true, ..VisibilityRange::abrupt(near, far) }
    }
}

fn pose(object: &Object) -> Transform {
    let rotation = Quat::from_array(object.rotation).normalize();
    Transform { translation: object.position.into(), rotation, scale: object.stretch.into() }
}

/// The whole model's, so that its parts agree on its distance, with room for the bend and the shear.
fn bounds(model: &Model, object: &Object) -> Aabb {
    let [low, high] = model.bounds.map(Vec3::from);
    let reach = low.x.abs().max(high.x.abs()) * object.stretch[0];
    let bulge =
        Vec3::new(0.0, object.shear * reach, object.bend * reach * reach / 2.0) / Vec3::from(object.stretch);
    Aabb::from_min_max(low - bulge.abs(), high + bulge.abs())
}

/// Only a component that differs counts as changed.
fn set<C>(world: &mut World, entities: &[Entity], value: C)
where
    C: Component<Mutability = bevy::ecs::component::Mutable> + PartialEq + Copy,
{
    for entity in entities {
        if let Some(mut own) = world.get_mut::<C>(*entity) {
            own.set_if_neq(value);
        }
    }
}

fn despawn(world: &mut World, entities: Vec<Entity>) {
    for entity in entities {
        world.despawn(entity);
    }
}
