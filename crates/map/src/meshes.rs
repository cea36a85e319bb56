//! From faces to models.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, DVec3, Vec2};
use tidewater_brush::polygon;
use tidewater_material::{Material, Standard};
use tidewater_scene::{Mesh, Model, Part, Vertex};

use crate::{
    METRES_PER_UNIT,
    backdrop::Backdrop,
    faces::{Corner, Face, Owner, Piece, World},
    light::Atlas,
    look::{Kind, Looks},
};

/// Gathers triangles into one mesh for each material.
pub(crate) struct Workshop<'a> {
    pub faces: &'a [Face],
    looks: &'a Looks,
    atlas: Option<&'a Atlas>,
    materials: Vec<Arc<Material>>,
}

/// Meshes by their look.
pub(crate) type Meshes = BTreeMap<usize, Mesh>;

impl<'a> Workshop<'a> {
    /// Without an atlas, its models are for the renderer's own light.
    pub fn new(faces: &'a [Face], looks: &'a Looks, atlas: Option<&'a Atlas>) -> Self {
        let materials =
            looks.iter().map(|look| Arc::new(look.material(atlas.map(|it| &it.texture)))).collect();
        Self { faces, looks, atlas, materials }
    }

    /// Every piece that is drawn, with the index of its face.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, &'a Piece)> + use<'a> {
        let looks = self.looks;
        let drawn = self.faces.iter().enumerate().filter(move |(_, face)| looks[face.look].kind.is_drawn());
        drawn.flat_map(|(index, face)| face.pieces.iter().map(move |piece| (index, piece)))
    }

    pub fn add(&self, face: usize, piece: &Piece, meshes: &mut Meshes) {
        let own = &self.faces[face];
        let (mesh, used) =
            (meshes.entry(own.look).or_default(), own.triangles[piece.triangles.clone()].as_flattened());
        let (Some(&first), Some(&last)) = (used.iter().min(), used.iter().max()) else { return };
        mesh.indices.extend(used.iter().map(|index| mesh.vertices.len() as u32 + index - first));
        mesh.vertices
            .extend(own.corners[first as usize..=last as usize].iter().map(|it| self.vertex(face, it)));
    }

    /// Adds a piece of the 3D skybox as it is seen from the map.
    pub fn add_enlarged(&self, face: usize, piece: &Piece, backdrop: &Backdrop, meshes: &mut Meshes) {
        let own = &self.faces[face];
        for triangle in &own.triangles[piece.triangles.clone()] {
            let corners = own.corners_of(*triangle);
            let points = corners.map(|corner| backdrop.enlarged(corner.position));
            for part in backdrop.outside_the_map(&points) {
                let mesh = meshes.entry(own.look).or_default();
                let first = mesh.vertices.len() as u32;
                mesh.indices
                    .extend((2..part.len() as u32).flat_map(|at| [first, first + at - 1, first + at]));
                let corner =
                    |position: &DVec3| Corner { position: *position, ..between(corners, &points, *position) };
                mesh.vertices.extend(part.iter().map(|position| self.vertex(face, &corner(position))));
            }
        }
    }

    /// Under a light map its parts cast no shadow, since the [`shade`](Self::shade) does.
    pub fn model(&self, name: &str, meshes: Meshes) -> Arc<Model> {
        let part = |(look, mesh): (usize, Mesh)| Part {
            casts_shadow: self.atlas.is_none(),
            ..Part::new(mesh, &self.materials[look])
        };
        Arc::new(Model { name: name.to_owned(), parts: meshes.into_iter().map(part).collect() })
    }

    /// What keeps off the sun: all of each brush that shows a wall, and whatever else is opaque. The sun shines
    /// through a brush that has sky on it.
    pub fn shade(&self, world: World) -> Arc<Model> {
        let (mut solids, mut loose, mut cutouts) = (BTreeMap::new(), Vec::new(), Meshes::new());
        for face in self.faces.iter().filter(|face| !face.is_in_skybox) {
            match (face.owner, self.looks[face.look].kind) {
                (Owner::World(solid), Kind::Sky) => _ = solids.insert(solid, false),
                (Owner::World(solid), Kind::Solid | Kind::Wall) if world.is_a_block(solid) => {
                    solids.entry(solid).or_insert(true);
                }
                _ => {}
            }
        }
        let unlit = Workshop { atlas: None, materials: Vec::new(), ..*self };
        for (index, face) in self.faces.iter().enumerate().filter(|(_, face)| !face.is_in_skybox) {
            let is_whole = matches!(face.owner, Owner::World(solid) if solids.get(&solid) == Some(&true));
            match self.looks[face.look].kind {
                Kind::Cutout => face.pieces.iter().for_each(|piece| unlit.add(index, piece, &mut cutouts)),
                Kind::Solid | Kind::Wall if !is_whole => {
                    loose.extend(
                        face.triangles.iter().map(|it| face.corners_of(*it).map(|corner| corner.position)),
                    );
                }
                _ => {}
            }
        }
        let blocks =
            solids.into_iter().filter(|(_, casts)| *casts).map(|(solid, _)| &world.map.solids[solid]);
        for points in blocks.flat_map(|solid| &solid.sides).map(|side| &side.winding) {
            loose.extend((2..points.len()).map(|at| [points[0], points[at - 1], points[at]]));
        }
        let vertex = |at: &DVec3| Vertex { position: (at * METRES_PER_UNIT).as_vec3(), ..Vertex::default() };
        let vertices = Vec::from_iter(loose.as_flattened().iter().map(vertex));
        let opaque = Arc::new(Standard { two_sided: true, ..Standard::default() }.build("shade"));
        let mut parts =
            vec![Part::new(Mesh { indices: (0..vertices.len() as u32).collect(), vertices }, &opaque)];
        parts.extend(
            cutouts
                .into_iter()
                .map(|(look, mesh)| Part::new(mesh, &Arc::new(self.looks[look].material(None)))),
        );
        Arc::new(Model { name: "shade".to_owned(), parts })
    }

    fn vertex(&self, face: usize, corner: &Corner) -> Vertex {
        let (own, look) = (&self.faces[face], &self.looks[self.faces[face].look]);
        let texel = DVec2::from(own.axes.map(|it| it.texels_at(corner.flat)));
        let is_baked = self.atlas.is_some();
        Vertex {
            position: (corner.position * METRES_PER_UNIT).as_vec3(),
            normal: corner.normal,
            uv: look.uv_from_texel.transform_point2(texel.clamp_length_max(1e9).as_vec2()),
            facing: self.atlas.map_or(Vec2::ZERO, |atlas| atlas.place(face, corner.flat)),
            colour: [255, 255, 255, if is_baked { 255 - (corner.blend * 255.0) as u8 } else { 255 }],
            roughness: if look.kind == Kind::Glass { 25 } else { 235 },
            glow: u8::from(is_baked && look.is_self_lit),
            ..Vertex::default()
        }
    }
}

/// What a triangle's corners come to at a position in it, when they stand at `points`.
fn between(corners: [&Corner; 3], points: &[DVec3; 3], position: DVec3) -> Corner {
    let opposite = |at: usize| polygon::area(&[position, points[(at + 1) % 3], points[(at + 2) % 3]]) + 1e-9;
    let areas = [0, 1, 2].map(opposite);
    let weighed = || corners.into_iter().zip(areas.map(|area| area / areas.iter().sum::<f64>()));
    Corner {
        position,
        flat: weighed().map(|(corner, weight)| corner.flat * weight).sum(),
        normal: weighed().map(|(corner, weight)| corner.normal * weight as f32).sum(),
        blend: weighed().map(|(corner, weight)| corner.blend * weight as f32).sum(),
    }
}
