//! One primitive of a mesh as indexed triangles, with its material's factors in the vertices.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4};
use gltf::json::{
    Root,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked,
};
use tidewater_material::srgb_from_linear;

use super::{
    MOST_TRIANGLES,
    accessor::Accessor,
    fault::{Fault, Remarks, Result, known},
    files::Files,
    material::{Coordinates, Look, Map},
    picture::byte,
};
use crate::{Mesh, Vertex};

/// The most corners in one mesh, which keeps its buffer within what every device allows.
pub(super) const MOST_VERTICES: usize = 4_000_000;

/// Emission under this many cd/m² is none.
const FAINTEST: f32 = 0.05;

/// A primitive's triangles, and the vertices that they use.
pub(super) struct Triangles<'a> {
    root: &'a Root,
    files: &'a Files<'a>,
    primitive: &'a Primitive,
    /// The number of vertices that the file gives it.
    count: usize,
    /// For each corner, its place among those.
    sources: Vec<u32>,
    indices: Vec<u32>,
}

impl<'a> Triangles<'a> {
    /// `None` if it has no triangles. `room` is how many more the file may have.
    pub fn new(
        (root, files): (&'a Root, &'a Files<'a>),
        primitive: &'a Primitive,
        room: &mut usize,
        remarks: &mut Remarks,
    ) -> Result<Option<Self>> {
        let mode = known(&primitive.mode, "mode")?;
        if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            remarks.skipped("points and lines are skipped");
            return Ok(None);
        }
        if primitive.targets.is_some() {
            remarks.skipped("morph targets are skipped");
        }
        let Some(positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
            remarks.skipped("a primitive with no positions is skipped");
            return Ok(None);
        };
        let count = Accessor::new(root, files, *positions)?.count;
        let order = primitive.indices.map(|indices| Accessor::new(root, files, indices)).transpose()?;
        if order.as_ref().is_some_and(|order| !order.is_unsigned_scalar()) {
            return Err(Fault::damaged("a primitive's indices are not unsigned whole numbers"));
        }
        let length = order.as_ref().map_or(count, |order| order.count);
        let triangles = if mode == Mode::Triangles { length / 3 } else { length.saturating_sub(2) };
        let too_many = || Fault::too_large(format!("{MOST_TRIANGLES} triangles in its meshes"));
        *room = room.checked_sub(triangles).ok_or_else(too_many)?;

        // Without normals a surface is flat, so no corner is shared.
        let shares = primitive.attributes.contains_key(&Checked::Valid(Semantic::Normals));
        let (mut sources, mut indices, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        let corners = |at: usize| match mode {
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            Mode::TriangleFan => [at + 1, at + 2, 0],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        for at in (0..triangles).flat_map(corners) {
            let source = order.as_ref().map_or(at as u32, |order| order.whole(at));
            if source as usize >= count {
                return Err(Fault::damaged(format!("a triangle uses vertex {source} of only {count}")));
            }
            let next = sources.len() as u32;
            let index = if shares { *seen.entry(source).or_insert(next) } else { next };
            sources.extend((index == next).then_some(source));
            indices.push(index);
        }
        if sources.len() > MOST_VERTICES {
            return Err(Fault::too_large(format!("{MOST_VERTICES} vertices in one primitive")));
        }
        Ok((triangles > 0).then_some(Self { root, files, primitive, count, sources, indices }))
    }

    /// The mesh, in the file's own units.
    pub fn dress(self, look: &Look, remarks: &mut Remarks) -> Result<Mesh> {
        let positions = self.attribute(Semantic::Positions)?.unwrap_or_default();
        if !positions.iter().all(|position| position.is_finite()) {
            return Err(Fault::damaged("a vertex has a position that is not a number"));
        }
        let mut faces = vec![Vec3::Z; positions.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| positions[index as usize].truncate().as_dvec3());
            if let Some(normal) = (b - a).cross(c - a).try_normalize() {
                triangle.iter().for_each(|index| faces[*index as usize] = normal.as_vec3());
            }
        }
        let (normals, colours) = (self.attribute(Semantic::Normals)?, self.attribute(Semantic::Colors(0))?);
        if look.has_alpha && colours.iter().flatten().any(|colour| colour.w < 1.0) {
            remarks.skipped("the alpha of vertex colours is skipped");
        }
        let uvs = look.coordinates.map(|coordinates| self.uvs(coordinates)).transpose()?;
        let (roughness, metallic) = (self.sampled(&look.roughness.1)?, self.sampled(&look.metallic.1)?);
        let (emission, occlusion) = (self.sampled(&look.emission.1)?, self.sampled(&look.occlusion.1)?);
        let vertex = |at: usize| {
            let or_one = |values: &Option<Vec<Vec4>>| values.as_ref().map_or(Vec4::ONE, |values| values[at]);
            let emitted = look.emission.0 * or_one(&emission).truncate();
            let (colour, glow) = glowing(look.colour * or_one(&colours).truncate(), emitted);
            let [red, green, blue] = colour.to_array().map(srgb_from_linear);
            let normal = normals.as_ref().and_then(|normals| normals[at].truncate().try_normalize());
            Vertex {
                position: positions[at].truncate(),
                normal: normal.unwrap_or(faces[at]),
                uv: uvs.as_ref().map_or(Vec2::ZERO, |uvs| uvs[at]),
                colour: [red, green, blue, byte(1.0 + look.occlusion.0 * (or_one(&occlusion).x - 1.0))],
                roughness: byte(look.roughness.0 * or_one(&roughness).y),
                metallic: byte(look.metallic.0 * or_one(&metallic).z),
                glow,
                ..Vertex::default()
            }
        };
        Ok(Mesh { vertices: (0..positions.len()).map(vertex).collect(), indices: self.indices })
    }

    /// An attribute's value at each corner, if the primitive has it.
    fn attribute(&self, semantic: Semantic) -> Result<Option<Vec<Vec4>>> {
        let Some(&index) = self.primitive.attributes.get(&Checked::Valid(semantic)) else { return Ok(None) };
        let accessor = Accessor::new(self.root, self.files, index)?;
        if accessor.count < self.count {
            let message = format!("accessor {} has fewer elements than there are vertices", index.value());
            return Err(Fault::damaged(message));
        }
        Ok(Some(self.sources.iter().map(|source| accessor.vector(*source as usize)).collect()))
    }

    fn uvs(&self, coordinates: Coordinates) -> Result<Vec<Vec2>> {
        let stored = self.attribute(Semantic::TexCoords(coordinates.set))?;
        let uv = |at: usize| {
            let stored = stored.as_ref().map_or(Vec2::ZERO, |stored| stored[at].truncate().truncate());
            Some(coordinates.transform.transform_point2(stored)).filter(|uv| uv.is_finite())
        };
        Ok((0..self.sources.len()).map(|at| uv(at).unwrap_or_default()).collect())
    }

    /// A map's mean round each corner. It is read inside the triangles, since corners lie on the edges of the
    /// patches that were painted.
    fn sampled(&self, map: &Option<Map>) -> Result<Option<Vec<Vec4>>> {
        let Some(map) = map else { return Ok(None) };
        let uvs = self.uvs(map.coordinates)?;
        let mut sums = vec![(Vec4::ZERO, 0.0); uvs.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let middle = triangle.iter().map(|index| uvs[*index as usize]).sum::<Vec2>() / 3.0;
            for index in triangle.map(|index| index as usize) {
                let (sum, count) = sums[index];
                sums[index] = (sum + map.sample(uvs[index].lerp(middle, 0.7)), count + 1.0);
            }
        }
        Ok(Some(sums.into_iter().map(|(sum, count)| sum / count).collect()))
    }
}

/// A corner's colour and [`Vertex::glow`]. It glows in its own colour, so that is drawn towards the emission's.
fn glowing(colour: Vec3, emitted: Vec3) -> (Vec3, u8) {
    let luminance = emitted.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    if !(FAINTEST..f32::MAX).contains(&luminance) {
        return (colour, 0);
    }
    let strongest = emitted.max_element();
    let hue = emitted / strongest * colour.max_element().max(0.1);
    (colour.lerp(hue, strongest.min(1.0)), (16.0 * luminance.log2()).round().max(1.0) as u8)
}
