//! A map as an object in the renderer's own daylight, for a layout or a GLB file.

use std::{collections::BTreeSet, sync::Arc};

use glam::{DVec2, DVec3, Quat};
use tidewater_brush::{Compiled, Map};
use tidewater_game::Content;
use tidewater_scene::{Instance, Model, Scene, Water};

use crate::{
    faces::{self, Face, Piece, World},
    look::{Kind, Looks},
    meshes::{Meshes, Workshop},
    water,
};

/// What a player could see of a map, in metres from its origin, without its sky or its 3D skybox.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// Its brushes, displacements and the boxes for its models.
    pub model: Arc<Model>,
    /// Its water.
    pub waters: Vec<Water>,
}

impl Scenery {
    /// With `has_outside`, the sides that face the void are there too, so that it can be looked at from outside.
    pub fn new(map: &Map, compiled: &Compiled, content: &Content, has_outside: bool) -> Self {
        let (world, looks) = (World { has_outside, ..World::new(map, compiled) }, Looks::new(map, content));
        let faces = faces::gather(world, content, &looks);
        let (workshop, mut meshes) = (Workshop::new(&faces, &looks, None), Meshes::new());
        let is_of_sky = |face: &&Face| face.is_in_skybox || looks[face.look].kind == Kind::Sky;
        let of_sky = BTreeSet::from_iter(faces.iter().filter(is_of_sky).map(|face| face.owner));
        let is_kept = |(face, piece): &(usize, &Piece)| {
            let Face { is_in_skybox, owner, .. } = &faces[*face];
            !is_in_skybox && (!piece.clusters.is_empty() || has_outside && !of_sky.contains(owner))
        };
        for (face, piece) in workshop.pieces().filter(is_kept) {
            workshop.add(face, piece, &mut meshes);
        }
        let pools = water::pools(world, content).into_iter().filter(|pool| !pool.is_in_skybox);
        let waters = pools.filter_map(|pool| {
            let material = Arc::new(water::material(&content.material(&pool.name), content)?);
            let leaves = pool.leaves.iter().map(|leaf| compiled.leaves[*leaf].bounds.min.z);
            let bottom = leaves.fold(map.solids[pool.solid].bounds.min.z, f64::min) * crate::METRES_PER_UNIT;
            Some(Water { bottom, ..pool.drawn(&material, |at| at, |points| vec![points.to_vec()]) })
        });
        Self { model: workshop.model(map.source.name(), meshes), waters: waters.collect() }
    }

    /// The same, with the middle of its lowest level at the origin.
    #[must_use]
    pub fn on_its_foot(mut self) -> Self {
        let (low, high) = self.model.bounds();
        // Clear of the ground, with which its floor would flicker.
        let shift = -low.midpoint(high).with_z(low.z - 0.05);
        for part in &mut Arc::make_mut(&mut self.model).parts {
            Arc::make_mut(&mut part.mesh).vertices.iter_mut().for_each(|vertex| vertex.position += shift);
        }
        self.waters.iter_mut().for_each(|water| *water = water.placed(DVec2::X, shift.as_dvec3()));
        self
    }

    /// A scene of it alone.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        let model = scene.add_model(&self.model);
        scene.add_group([Instance::new(model, DVec3::ZERO, Quat::IDENTITY)]);
        scene.waters.clone_from(&self.waters);
        scene
    }
}
