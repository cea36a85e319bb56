//! Models as glTF meshes. Copies that differ in warp or in tint share every accessor that they can.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    sync::Arc,
};

use glam::Vec3;
use serde_json::{Value, json};

use super::{
    document::Document,
    material::{Finish, Materials},
    shape::Warp,
    y_up,
};
use crate::{Instance, Model, ModelId, Part, gltf::picture::DECODED};

/// The most tints that one model is written in. Further copies take the nearest of them.
const MOST_TINTS: usize = 12;

/// A mesh's index and its triangles; `None` if it would have none.
type Written = Option<(usize, usize)>;

/// A part's mesh and material, by address.
type PartKey = (usize, usize);

/// What has been written so far.
#[derive(Default)]
pub(super) struct Meshes {
    materials: Materials,
    tints: HashMap<ModelId, Vec<Vec3>>,
    meshes: HashMap<(ModelId, Warp, usize), Written>,
    /// The attributes that a warp changes.
    shapes: HashMap<(PartKey, Warp), Value>,
    /// Accessors, by the bits of the tint.
    colours: HashMap<(PartKey, [u32; 3]), usize>,
    /// For each finish of a part, the accessor of its indices and its material.
    batches: HashMap<PartKey, Vec<[usize; 2]>>,
    /// Parts from outside the scene, held so that no address is used twice.
    held: Vec<Part>,
}

impl Meshes {
    /// A mesh of one part, as it is.
    pub fn plain(&mut self, part: &Part, document: &mut Document) -> io::Result<Written> {
        self.held.push(part.clone());
        self.mesh(&part.material.name, std::slice::from_ref(part), Warp::NONE, Vec3::ONE, document)
    }

    /// The mesh for an instance of `model`.
    pub fn of(
        &mut self,
        instance: &Instance,
        model: &Model,
        warp: Warp,
        document: &mut Document,
    ) -> io::Result<Written> {
        let tints = self.tints.entry(instance.model).or_default();
        if tints.len() < MOST_TINTS && !tints.contains(&instance.tint) {
            tints.push(instance.tint);
        }
        let miss = |index: &usize| tints[*index].distance_squared(instance.tint);
        let nearest = (0..tints.len()).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default();
        let (tint, key) = (tints[nearest], (instance.model, warp, nearest));
        if !self.meshes.contains_key(&key) {
            let written = self.mesh(&model.name, &model.parts, warp, tint, document)?;
            self.meshes.insert(key, written);
        }
        Ok(self.meshes[&key])
    }

    fn mesh(
        &mut self,
        name: &str,
        parts: &[Part],
        warp: Warp,
        tint: Vec3,
        document: &mut Document,
    ) -> io::Result<Written> {
        let (mut primitives, mut triangles) = (Vec::new(), 0);
        for part in parts.iter().filter(|part| is_written(part)) {
            let key = (Arc::as_ptr(&part.mesh) as usize, Arc::as_ptr(&part.material) as usize);
            let mut attributes =
                self.shapes.entry((key, warp)).or_insert_with(|| shape(part, warp, document)).clone();
            let tint =
                if part.mesh.vertices.iter().any(|vertex| vertex.tinted > 0) { tint } else { Vec3::ONE };
            let tinted = self.colours.entry((key, tint.to_array().map(f32::to_bits)));
            attributes["COLOR_0"] = (*tinted.or_insert_with(|| colours(part, tint, document))).into();
            if !self.batches.contains_key(&key) {
                let batches = self.batch(part, document)?;
                self.batches.insert(key, batches);
            }
            primitives.extend(self.batches[&key].iter().map(|[indices, material]| {
                json!({ "attributes": attributes, "indices": indices, "material": material })
            }));
            triangles += part.mesh.triangles();
        }
        document.check_size()?;
        Ok((triangles > 0)
            .then(|| (document.add("meshes", json!({ "name": name, "primitives": primitives })), triangles)))
    }

    /// Sorts a part's triangles by the finish of their first corners.
    fn batch(&mut self, part: &Part, document: &mut Document) -> io::Result<Vec<[usize; 2]>> {
        let mut sorted: BTreeMap<Finish, Vec<u32>> = BTreeMap::new();
        for triangle in part.mesh.indices.as_chunks::<3>().0 {
            sorted.entry(Finish::of(&part.mesh.vertices[triangle[0] as usize])).or_default().extend(triangle);
        }
        let batch = |(finish, indices): (Finish, Vec<u32>)| {
            Ok([document.indices(&indices), self.materials.index(&part.material, finish, document)?])
        };
        sorted.into_iter().map(batch).collect()
    }
}

/// Whether a part is of the finest detail, and has something in it.
pub(super) fn is_written(part: &Part) -> bool {
    part.pixels_per_metre.end.is_infinite() && part.mesh.triangles() > 0
}

fn shape(part: &Part, warp: Warp, document: &mut Document) -> Value {
    let pass = part.material.best_pass();
    let warped = part.mesh.vertices.iter().map(|vertex| warp.apply(vertex, pass));
    let (positions, normals, uvs): (Vec<_>, Vec<_>, Vec<_>) =
        warped.map(|(position, normal, uv)| (y_up(position), y_up(normal), uv)).collect();
    let mut attributes =
        json!({ "POSITION": document.vectors(&positions), "NORMAL": document.vectors(&normals) });
    if pass.is_some_and(|pass| !pass.textures.is_empty()) {
        attributes["TEXCOORD_0"] = document.uvs(&uvs).into();
    }
    attributes
}

fn colours(part: &Part, tint: Vec3, document: &mut Document) -> usize {
    let colours = part.mesh.vertices.iter().map(|vertex| {
        let own = Vec3::from_slice(&vertex.colour.map(|byte| DECODED[usize::from(byte)]));
        let tinted = own * Vec3::ONE.lerp(tint, f32::from(vertex.tinted) / 255.0);
        tinted.extend(1.0).to_array().map(|share| (share * 65_535.0 + 0.5) as u16)
    });
    document.colours(&Vec::from_iter(colours))
}
