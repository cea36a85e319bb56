//! What a player can see of each brush: its sides, cut to the open leaves in front of them.

mod overlap;
mod props;
mod seams;

use std::ops::Range;

use glam::{DVec3, Vec3};
use tidewater_brush::{
    Compiled, Contents, Displacement, Map, Role, Side, SideRef, Solid, TextureAxis, polygon,
};
use tidewater_game::Content;

use crate::look::{Kind, Looks};

/// Brush entities that the game never draws, whatever their material, by how their class begins.
const UNSEEN: [&str; 15] = [
    "trigger_",
    "func_areaportal",
    "func_bomb_target",
    "func_buyzone",
    "func_capturezone",
    "func_clip_",
    "func_dust",
    "func_hostage_rescue",
    "func_ladder",
    "func_nav_",
    "func_nobuild",
    "func_occluder",
    "func_precipitation",
    "func_regenerate",
    "func_smokevolume",
];

/// A part of one side that is all of a piece, and so has one patch of the light map.
pub(crate) struct Face {
    /// The index in [`Looks`].
    pub look: usize,
    pub owner: Owner,
    /// Of the flat side.
    pub normal: DVec3,
    pub axes: [TextureAxis; 2],
    /// The units to a texel of the light map that its author asked for.
    pub spacing: f64,
    pub corners: Vec<Corner>,
    pub triangles: Vec<[u32; 3]>,
    pub pieces: Vec<Piece>,
    pub is_in_skybox: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    /// The index of its solid.
    World(usize),
    Entity(usize),
    Model,
}

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub position: DVec3,
    /// Where it is on the flat side, which textures follow.
    pub flat: DVec3,
    pub normal: Vec3,
    /// The share of the second texture.
    pub blend: f32,
}

/// Some of a face's triangles, and the clusters that they are in.
pub(crate) struct Piece {
    pub triangles: Range<usize>,
    pub clusters: Vec<u32>,
}

/// A convex part of a side that faces one open leaf.
struct Fragment {
    side: SideRef,
    leaf: usize,
    points: Vec<DVec3>,
}

/// A compiled map, with the area of its 3D skybox.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub map: &'a Map,
    pub compiled: &'a Compiled,
    pub skybox_area: Option<usize>,
    /// Whether the sides that face the void are wanted too.
    pub has_outside: bool,
}

impl<'a> World<'a> {
    /// A `sky_camera` that stands in the map proper, or that a leak has joined to it, makes no skybox.
    pub fn new(map: &'a Map, compiled: &'a Compiled) -> Self {
        let skybox_area = compiled.skybox_area(map).filter(|_| compiled.areas > 1);
        Self { map, compiled, skybox_area, has_outside: false }
    }

    pub fn has_skybox(&self) -> bool {
        self.skybox_area.is_some()
    }

    pub fn is_in_skybox(&self, leaf: usize) -> bool {
        self.has_skybox() && self.compiled.leaves[leaf].area == self.skybox_area
    }

    /// The clusters of some leaves, each once.
    pub fn clusters_of(&self, leaves: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut clusters =
            Vec::from_iter(leaves.into_iter().filter_map(|it| self.compiled.leaves[it].cluster));
        clusters.sort_unstable();
        clusters.dedup();
        clusters
    }

    /// Whether the game has a solid among the things that it draws or that stop light.
    pub fn shows(&self, index: usize) -> bool {
        let owner = self.map.owner(&self.map.solids[index]);
        match self.compiled.brushes[index].role {
            Role::Structural | Role::Detail | Role::Displacement => true,
            Role::AreaPortal | Role::Marker => false,
            Role::Entity => {
                let is_off = owner.class == "func_brush" && owner.number("startdisabled") == Some(1.0);
                let is_clear = owner.number("rendermode") == Some(10.0);
                !is_off && !is_clear && !UNSEEN.iter().any(|class| owner.class.starts_with(class))
            }
        }
    }

    /// Whether a solid is opaque all through, and has the shape of its sides.
    pub fn is_a_block(&self, solid: usize) -> bool {
        self.compiled.brushes[solid].contents.is_solid() && !self.map.solids[solid].is_displaced()
    }

    fn is_open(&self, leaf: usize) -> bool {
        let leaf = &self.compiled.leaves[leaf];
        !leaf.contents.is_solid() || (self.has_outside && leaf.is_filled)
    }

    fn owner(&self, solid: usize) -> Owner {
        if self.compiled.brushes[solid].role == Role::Entity {
            Owner::Entity(solid)
        } else {
            Owner::World(solid)
        }
    }

    /// A face of a side, with no corners yet.
    fn face(&self, at: SideRef, looks: &Looks) -> Face {
        let side = &self.map[at];
        Face {
            look: looks.index_of(&side.material),
            owner: self.owner(at.solid),
            normal: side.plane.normal,
            axes: side.axes,
            spacing: side.lightmap_scale,
            corners: Vec::new(),
            triangles: Vec::new(),
            pieces: Vec::new(),
            is_in_skybox: false,
        }
    }
}

impl Face {
    pub fn corners_of(&self, triangle: [u32; 3]) -> [&Corner; 3] {
        triangle.map(|index| &self.corners[index as usize])
    }
}

/// Every face that is drawn, that stops light or that is sky. Water is not among them.
pub(crate) fn gather(world: World, content: &Content, looks: &Looks) -> Vec<Face> {
    let (mut faces, mut fragments) = (Vec::new(), Vec::new());
    for (solid, own) in world.map.solids.iter().enumerate().filter(|(solid, _)| world.shows(*solid)) {
        let is_displaced = own.is_displaced();
        for (at, side) in sides(solid, own) {
            let look = looks.index_of(&side.material);
            let is_wall = looks[look].kind == Kind::Wall;
            let is_see_through =
                world.compiled.brushes[solid].contents.has(Contents::SEE_THROUGH | Contents::LIQUID);
            if looks[look].kind == Kind::Nothing || (is_wall && is_see_through) {
                continue;
            }
            match &side.displacement {
                Some(mesh) => faces.push(displaced(world, world.face(at, looks), mesh)),
                None if is_displaced => {}
                None => {
                    let pieces = world.compiled.split(&side.winding).into_iter();
                    let open = pieces.filter(|(leaf, _)| world.is_open(*leaf));
                    fragments.extend(open.map(|(leaf, points)| Fragment { side: at, leaf, points }));
                }
            }
        }
    }
    let fragments = overlap::remove(fragments, world, looks);
    faces.extend(seams::join(&fragments, world, looks));
    faces.extend(props::boxes(world, content, looks));
    faces.retain(|face| !face.triangles.is_empty());
    faces
}

fn sides(solid: usize, own: &Solid) -> impl Iterator<Item = (SideRef, &Side)> {
    own.sides.iter().enumerate().map(move |(side, own)| (SideRef { solid, side }, own))
}

fn displaced(world: World, face: Face, mesh: &Displacement) -> Face {
    let (mut normals, mut leaves) = (vec![DVec3::ZERO; mesh.positions.len()], Vec::new());
    for triangle in &mesh.triangles {
        let points = triangle.map(|index| mesh.positions[index as usize]);
        triangle.iter().for_each(|index| normals[*index as usize] += polygon::area_vector(&points));
        leaves.extend(world.compiled.split(&points).into_iter().map(|(leaf, _)| leaf));
    }
    let corner = |index: usize| Corner {
        position: mesh.positions[index],
        flat: mesh.flat_positions[index],
        normal: normals[index].normalize_or(face.normal).as_vec3(),
        blend: mesh.alphas[index],
    };
    Face {
        corners: (0..normals.len()).map(corner).collect(),
        triangles: mesh.triangles.clone(),
        is_in_skybox: leaves.iter().any(|leaf| world.is_in_skybox(*leaf)),
        pieces: vec![Piece { triangles: 0..mesh.triangles.len(), clusters: world.clusters_of(leaves) }],
        ..face
    }
}
