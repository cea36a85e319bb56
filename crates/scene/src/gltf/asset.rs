//! A file's scene as placed primitives, and merging those into the parts of a model.

use std::{collections::HashMap, sync::Arc};

use glam::{Affine3A, BVec3, Mat3A, Vec3};
use tidewater_material::Material;

use super::{MOST_TRIANGLES, Settings, detail::Detail, primitive::MOST_VERTICES};
use crate::{Mesh, Model, Part, Vertex};

/// One primitive, in its mesh's frame.
#[derive(Debug)]
pub(super) struct Shape {
    pub mesh: Mesh,
    pub material: Arc<Material>,
    bounds: [Vec3; 2],
}

impl Shape {
    pub fn new(mesh: Mesh, material: &Arc<Material>) -> Self {
        let bounds = bounds_of(mesh.vertices.iter().map(|vertex| vertex.position));
        Self { mesh, material: material.clone(), bounds }
    }
}

/// One copy of a primitive.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub shape: Arc<Shape>,
    /// Into the file's axes.
    pub transform: Affine3A,
    /// The class that its node's name gives it.
    pub detail: Option<Detail>,
    /// The wheel that it is part of, as a place in [`Asset::pivots`].
    pub wheel: Option<usize>,
}

impl Piece {
    /// Its vertices in the file's axes.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.shape.mesh.vertices.iter().map(|vertex| self.transform.transform_point3(vertex.position))
    }

    /// The corners of a box round it, likewise.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        let [low, high] = self.shape.bounds;
        let corner =
            move |bits: u8| Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), high, low);
        (0..8).map(move |bits| self.transform.transform_point3(corner(bits)))
    }
}

/// The default scene of a glTF file, at rest, in the file's own axes and units.
#[derive(Debug)]
pub struct Asset {
    name: String,
    pub(super) pieces: Vec<Piece>,
    /// The origin of each node that is named as a wheel.
    pub(super) pivots: Vec<Vec3>,
    bounds: [Vec3; 2],
}

/// A file that can be checked, but whose copies of its meshes are too many to make one model of.
#[derive(Debug, thiserror::Error)]
#[error("it has {0} triangles as drawn, and a model of more than {MOST_TRIANGLES} cannot be shown")]
pub struct TooDetailed(usize);

impl Asset {
    pub(super) fn new(name: &str, pieces: Vec<Piece>, pivots: Vec<Vec3>) -> Self {
        let mut bounds = bounds_of(pieces.iter().take(1).flat_map(Piece::points));
        for piece in &pieces {
            // Most pieces of a large scene lie inside the box so far, and need no closer look.
            if piece.corners().any(|corner| corner.clamp(bounds[0], bounds[1]) != corner) {
                bounds = bounds_of(piece.points().chain(bounds));
            }
        }
        Self { name: name.to_owned(), pieces, pivots, bounds }
    }

    /// The triangles as drawn: those of every node and instance, with strips and fans counted out.
    pub fn triangles(&self) -> usize {
        self.pieces.iter().map(|piece| piece.shape.mesh.triangles()).sum()
    }

    /// The least and the greatest corner of the box round those triangles; zero if there are none.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds
    }

    /// All of it as one rigid model, with a part for each material and class of detail.
    pub fn model(&self, settings: &Settings) -> Result<Model, TooDetailed> {
        self.check_detail()?;
        Ok(self.merge(self.pieces.iter(), settings.transform(self.bounds)))
    }

    pub(super) fn check_detail(&self) -> Result<(), TooDetailed> {
        let triangles = self.triangles();
        if triangles > MOST_TRIANGLES { Err(TooDetailed(triangles)) } else { Ok(()) }
    }

    /// Some of the pieces, moved from the file's axes into a model's.
    pub(super) fn merge<'a>(&self, pieces: impl Iterator<Item = &'a Piece>, into: Affine3A) -> Model {
        let across = |[low, high]: [Vec3; 2]| into.transform_vector3(high - low).length();
        let by_size =
            |piece: &Piece| Detail::by_size(across(bounds_of(piece.corners())), across(self.bounds));
        let classed: Vec<_> =
            pieces.map(|piece| (piece, piece.detail.unwrap_or_else(|| by_size(piece)))).collect();
        // Something is always drawn, even of a model that is all ladder.
        let coarsest = classed.iter().map(|(_, detail)| *detail).min();
        let mut merged: Vec<(Mesh, &Arc<Material>, Detail)> = Vec::new();
        let mut filling = HashMap::new();
        for (piece, detail) in classed {
            let Shape { mesh, material, .. } = &*piece.shape;
            let detail = if Some(detail) == coarsest { Detail::Body } else { detail };
            let place = filling.entry((Arc::as_ptr(material), detail)).or_insert(merged.len());
            if merged
                .get(*place)
                .is_none_or(|part| part.0.vertices.len() + mesh.vertices.len() > MOST_VERTICES)
            {
                *place = merged.len();
                merged.push((Mesh::default(), material, detail));
            }
            append(&mut merged[*place].0, mesh, into * piece.transform);
        }
        let part = |(mesh, material, detail): (Mesh, _, Detail)| Part {
            casts_shadow: detail != Detail::Rivets,
            is_glazing: detail == Detail::Glass,
            stamp: None,
            ..Part::new(mesh, material).within(detail.pixels_per_metre()..f32::INFINITY)
        };
        Model { name: self.name.clone(), parts: merged.into_iter().map(part).collect() }
    }
}

fn append(whole: &mut Mesh, mesh: &Mesh, transform: Affine3A) {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3;
    let is_mirrored = transform.matrix3.determinant() < 0.0;
    // The cofactors turn normals as the inverse transpose does, and exist even for a node that is squashed flat.
    let cofactors =
        Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if is_mirrored { -1.0 } else { 1.0 };
    let first = whole.vertices.len() as u32;
    whole.vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
        position: transform.transform_point3(vertex.position),
        normal: cofactors.mul_vec3(vertex.normal).normalize_or(Vec3::Z),
        ..*vertex
    }));
    for &[a, b, c] in mesh.indices.as_chunks().0 {
        whole.indices.extend(if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index));
    }
}

/// The least and the greatest corner of a box round some points; zero if there are none.
pub(super) fn bounds_of(points: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    points.map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}
