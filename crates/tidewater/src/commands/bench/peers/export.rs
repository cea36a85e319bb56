//! A work's frames as files for the peer. It draws them all, and notes what was in each.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    hash::Hash,
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result};
use glam::{DVec3, Vec3};
use tidewater_material::{Blend, Cull, Encoding, Material, Pass, Texture, Wrap};
use tidewater_scene::{GroupId, Instance, Mesh, Model, ModelId, Scene, gltf};

use super::{
    Drawing,
    daylight::Meter,
    ground::{self, Patch},
    script::{self, Cover, Daylight, Frame, Leg, MESH_FILE, Mapping, Object, SCRIPT_FILE, Script},
};

pub(super) fn write(drawing: &mut Drawing) -> Result<()> {
    let (mut export, mut meter) = (Export::default(), Meter::new(&drawing.gpu));
    for name in drawing.subject.legs() {
        let frames =
            (0..drawing.work.frames_in_a_leg).map(|_| export.frame(drawing)).collect::<Result<_>>()?;
        let (camera, sky) = (drawing.camera.context("the leg has no frames")?, drawing.subject.scene().sky);
        let light = meter.measure(sky, &camera)?;
        let daylight = Daylight {
            sun: y_up(sky.sun.as_vec3()),
            sunlight: light.sunlight.into(),
            ambient: light.ambient.into(),
            haze: light.haze.into(),
            sky: export.texture(&Arc::new(light.sky), Wrap::Clamp, 1),
        };
        export.script.legs.push(Leg { name, fov: camera.fov.to_radians() as f32, daylight, frames });
        // Koschmieder 1924: a thing is lost to sight once 2% of its contrast is left.
        export.script.haze_density = (-0.02_f64.ln() / sky.visibility) as f32;
    }
    export.lay_ground(drawing.subject.scene());
    let folder = &drawing.work.folder;
    export.save(folder).with_context(|| format!("cannot export to {}", folder.display()))
}

/// The script so far, and the index that each thing has in it. Those without ids go by their addresses.
#[derive(Default)]
struct Export {
    script: Script,
    meshes: Vec<Arc<Mesh>>,
    textures: Vec<Arc<Texture>>,
    groups: HashMap<GroupId, usize>,
    patches: BTreeMap<Patch, usize>,
    models: HashMap<ModelId, usize>,
    mesh_indices: HashMap<*const Mesh, usize>,
    materials: HashMap<*const Material, usize>,
    texture_indices: HashMap<(*const Texture, Wrap), usize>,
}

impl Export {
    fn frame(&mut self, drawing: &mut Drawing) -> Result<Frame> {
        let camera = drawing.draw()?;
        drawing.renderer.finish()?;
        let (scene, survey) = (drawing.subject.scene(), drawing.renderer.survey());
        let mut groups =
            Vec::from_iter(scene.groups().iter().map(|(id, group)| self.group(*id, group, scene)));
        // The patches' groups are filled at the end, when the atlas can be made.
        groups.extend(survey.tiles.iter().map(|leaf| {
            let patch = self.patches.entry((leaf.key, leaf.mesh()));
            *patch.or_insert_with(|| added(&mut self.script.groups, Vec::new()))
        }));
        groups.sort_unstable();
        self.script.shadow_size = survey.shadow_size;
        Ok(Frame {
            eye: y_up(camera.eye.as_vec3()),
            at: y_up(camera.at.as_vec3()),
            shadow_reaches: survey.shadow_reaches.iter().map(|reach| *reach as f32).collect(),
            groups,
            movers: self.objects(&scene.movers, scene),
        })
    }

    fn lay_ground(&mut self, scene: &Scene) {
        let Some(terrain) = &scene.terrain else { return };
        let (patches, groups): (Vec<_>, Vec<_>) = std::mem::take(&mut self.patches).into_iter().unzip();
        let mut alone = Scene::default();
        for (model, group) in ground::models(&terrain.ground, &patches).into_iter().zip(groups) {
            let index = self.model(&model);
            let patch = Instance::new(alone.add_model(&Arc::new(model)), DVec3::ZERO, glam::Quat::IDENTITY);
            self.script.groups[group].push(object(&patch, index));
        }
    }

    fn group(&mut self, id: GroupId, group: &[Instance], scene: &Scene) -> usize {
        if !self.groups.contains_key(&id) {
            let objects = self.objects(group, scene);
            self.groups.insert(id, added(&mut self.script.groups, objects));
        }
        self.groups[&id]
    }

    fn objects(&mut self, instances: &[Instance], scene: &Scene) -> Vec<Object> {
        let each = instances.iter().map(|instance| {
            if !self.models.contains_key(&instance.model) {
                let index = self.model(&scene.models()[instance.model.index()]);
                self.models.insert(instance.model, index);
            }
            object(instance, self.models[&instance.model])
        });
        each.collect()
    }

    fn model(&mut self, model: &Model) -> usize {
        let drawn = model.parts.iter().filter(|part| part.mesh.triangles() > 0);
        let parts = drawn.filter_map(|part| {
            Some(script::Part {
                material: self.material(&part.material)?,
                mesh: numbered(&mut self.mesh_indices, Arc::as_ptr(&part.mesh), &mut self.meshes, &part.mesh),
                triangles: part.mesh.triangles() as u64,
                pixels_per_metre: [part.pixels_per_metre.start, part.pixels_per_metre.end.min(f32::MAX)],
                casts_shadow: part.casts_shadow,
            })
        });
        let (parts, (low, high)) = (parts.collect(), model.bounds());
        let bounds = [y_up(low.with_y(high.y)), y_up(high.with_y(low.y))];
        // As in the renderer, whose models end at 0.6 of a pixel across.
        let vanishes_under = (0.6 / low.distance(high)).min(f32::MAX);
        added(&mut self.script.models, script::Model { bounds, parts, vanishes_under })
    }

    /// Its best pass stands for it. A user's material is only a name, and has none.
    fn material(&mut self, material: &Arc<Material>) -> Option<usize> {
        if !self.materials.contains_key(&Arc::as_ptr(material)) {
            let entry = self.pass(material.best_pass()?);
            self.materials.insert(Arc::as_ptr(material), added(&mut self.script.materials, entry));
        }
        Some(self.materials[&Arc::as_ptr(material)])
    }

    fn pass(&mut self, Pass { features, values, state, textures, .. }: &Pass) -> script::Material {
        let mut map = |unit: usize, is_read: bool| {
            let unit = textures.get(unit).filter(|_| is_read)?;
            Some(self.texture(&unit.texture, unit.sampler.wrap[0], unit.sampler.anisotropy))
        };
        script::Material {
            colour: values.colour,
            colour_map: map(0, features.colour_map),
            surface_map: map(1, features.surface_map),
            mapping: match (features.world_mapped, features.wall_mapped) {
                (true, _) => Mapping::World,
                (_, true) => Mapping::Wall,
                _ => Mapping::Mesh,
            },
            cover: match state.blend {
                Blend::Opaque if features.cutout => Cover::Cutout,
                Blend::Opaque => Cover::Opaque,
                _ => Cover::Blended,
            },
            texture_scale: values.texture_scale,
            bump: values.bump,
            translucency: values.translucency,
            is_two_sided: state.cull == Cull::None,
        }
    }

    fn texture(&mut self, texture: &Arc<Texture>, wrap: Wrap, anisotropy: u8) -> usize {
        let index =
            numbered(&mut self.texture_indices, (Arc::as_ptr(texture), wrap), &mut self.textures, texture);
        if index == self.script.textures.len() {
            self.script.textures.push(script::Texture {
                file: format!("{index}.rgba"),
                size: [texture.width, texture.height].map(|side| side as u32),
                faces: texture.faces as u32,
                levels: texture.levels.len() as u32,
                is_srgb: texture.encoding != Encoding::Linear,
                repeats: wrap != Wrap::Clamp,
                // It would blur one tile of an atlas into the next.
                anisotropy: if texture.levels.len() > 1 { anisotropy.into() } else { 1 },
            });
        }
        index
    }

    fn save(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(MESH_FILE), gltf::write_meshes(self.meshes.iter().map(Arc::as_ref))?)?;
        for (texture, entry) in self.textures.iter().zip(&self.script.textures) {
            fs::write(folder.join(&entry.file), texture.levels.concat().as_flattened())?;
        }
        Ok(fs::write(folder.join(SCRIPT_FILE), serde_json::to_vec(&self.script)?)?)
    }
}

fn object(instance: &Instance, model: usize) -> Object {
    let [x, y, z] = y_up(instance.rotation.xyz());
    Object {
        model,
        position: y_up(instance.position.as_vec3()),
        rotation: [x, y, z, instance.rotation.w],
        stretch: [instance.stretch, instance.heighten, instance.widen].map(|it| it * instance.scale),
        scale: instance.scale,
        shear: instance.shear,
        bend: instance.bend,
        tint: instance.tint.into(),
    }
}

fn y_up(vector: Vec3) -> [f32; 3] {
    [vector.x, vector.z, -vector.y]
}

fn added<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

/// An item's place in a list, which it joins if its key is new.
fn numbered<K: Eq + Hash, T: Clone>(
    places: &mut HashMap<K, usize>,
    key: K,
    list: &mut Vec<T>,
    item: &T,
) -> usize {
    *places.entry(key).or_insert_with(|| added(list, item.clone()))
}
