//! What a compile gives: leaves, the portals between them, areas, the leak and the water.

use std::{fmt::Write, sync::Arc};

use glam::DVec3;
use tidewater_input::Remark;

use crate::{Bounds, Child, Contents, Map, Node, Plane, SideRef};

/// A compiled map. One that leaks has all of this too, with the void as open leaves, so that it can be drawn.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// What became of each of the map's solids, in their order.
    pub brushes: Vec<Brush>,
    /// The top of the tree.
    pub root: Child,
    /// The tree's planes.
    pub nodes: Vec<Node>,
    /// The convex cells that the world's structural brushes cut space into.
    pub leaves: Vec<Leaf>,
    /// Where leaves touch, unless both are solid.
    pub portals: Vec<Portal>,
    /// What the leaves fill: whole blocks of 1024 units round the world's brushes, and a margin.
    pub bounds: Bounds,
    /// The number of clusters and the portals between them, as in a `.prt` file.
    pub graph: tidewater_vis::Portals,
    /// Why the map is not sealed, if it is not.
    pub leak: Option<Leak>,
    /// How many areas there are: sets of open leaves that are joined, other than through areaportals.
    pub areas: usize,
    /// Each `func_areaportal` and `func_areaportalwindow`.
    pub area_portals: Vec<AreaPortal>,
    /// The 3D skybox, if a `sky_camera` stands in the open.
    pub skybox: Option<Skybox>,
    /// The world's, then those of brush entities.
    pub water_volumes: Vec<WaterVolume>,
    /// Where water meets air.
    pub water_surfaces: Vec<WaterSurface>,
    /// None if the map has neither a water material nor a `water_lod_control`.
    pub water_lod: Option<WaterLod>,
    /// Faulty areaportals, a buried `sky_camera`, and limits. The leak is not among them.
    pub remarks: Vec<Remark>,
    /// False if a limit stopped the compile. The world is then one open leaf, and nothing is known of leaks or water.
    pub is_complete: bool,
}

/// What the compiler makes of a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    /// From the materials of its sides, whatever its role.
    pub contents: Contents,
    /// Whether it is in the tree.
    pub role: Role,
}

/// The part that a solid plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It cuts leaves, and seals if its contents are solid.
    Structural,
    /// In a `func_detail`, or of a detail or clip material: part of the world, but not of the tree.
    Detail,
    /// Only its displacements exist.
    Displacement,
    /// Part of a brush entity's own model.
    Entity,
    /// It cuts leaves and bounds areas, and is not drawn.
    AreaPortal,
    /// An origin brush or a `func_viscluster`, which is gone from the compiled map.
    Marker,
}

/// A convex cell. The shape of an open one is the polygons of its portals.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// Those of the structural brushes in it.
    pub contents: Contents,
    /// Whether it is solid though no brush is: no entity reaches it, or its block has no brush.
    pub is_filled: bool,
    /// Its row of the PVS. Every open leaf has one.
    pub cluster: Option<u32>,
    /// Every open leaf has one. The leaves of an areaportal are in an area that it touches.
    pub area: Option<usize>,
    /// The index in [`Compiled::water_volumes`].
    pub water: Option<usize>,
    /// Round its shape.
    pub bounds: Bounds,
    /// Indices in [`Compiled::portals`].
    pub portals: Vec<usize>,
    /// The structural solids that fill it.
    pub solids: Vec<usize>,
}

/// The polygon where two leaves touch.
#[derive(Clone, Debug)]
pub struct Portal {
    /// It faces into the first leaf.
    pub plane: Plane,
    /// Anticlockwise seen from the first leaf.
    pub winding: Vec<DVec3>,
    /// In front and behind. None is the void beyond [`Compiled::bounds`].
    pub leaves: [Option<usize>; 2],
    /// For each leaf, the side that lies on the portal of a brush which fills that leaf. It faces the other leaf.
    pub sides: [Option<SideRef>; 2],
}

/// Why VBSP would print `leaked`.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    /// The entity that the void reaches. None if no entity stands in open space, and then there is no path.
    pub entity: Option<usize>,
    /// From the void through the middles of portals to the entity.
    pub path: Vec<DVec3>,
    /// The point of the path in its smallest opening between brushes, which is most often the hole.
    pub narrowest: Option<DVec3>,
}

/// A door between areas.
#[derive(Clone, Debug, PartialEq)]
pub struct AreaPortal {
    /// The index in the map's entities.
    pub entity: usize,
    /// The areas that it touches: two, if it is sound.
    pub areas: Vec<usize>,
    /// If one area is on both its sides, a way round from one to the other.
    pub way_round: Vec<DVec3>,
}

/// The room that is drawn, enlarged, behind the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skybox {
    /// The first `sky_camera` in the open.
    pub camera: usize,
    /// Its area. In a sealed map, that is one cluster.
    pub area: usize,
    /// The point of the skybox that stands for the world's origin.
    pub origin: DVec3,
    /// How many times it is enlarged.
    pub scale: f64,
}

/// Water of one height, lowest point and material, which is all that a compiled map knows of it.
#[derive(Clone, Debug, PartialEq)]
pub struct WaterVolume {
    /// The distance of its surface's plane, which is its z if it is level. [`WORLD_LIMIT`](crate::WORLD_LIMIT) if it
    /// has no surface.
    pub height: f64,
    /// The z of its lowest point.
    pub lowest: f64,
    /// Of its surface; without one, the first water material of its brush.
    pub material: Arc<str>,
    /// The side that gave it its height.
    pub surface: Option<SideRef>,
    /// Water, slime or both.
    pub contents: Contents,
    /// The brush entity that it belongs to. Such a volume has no leaves, and is given where the entity stands.
    pub entity: Option<usize>,
    /// Its leaves. Pools that are apart share a volume if they are alike.
    pub leaves: Vec<usize>,
    /// Its water brushes.
    pub solids: Vec<usize>,
    /// Round all of it.
    pub bounds: Bounds,
}

/// A piece of a water brush's side with air in front of it: a top, or a wall or floor that nothing covers.
#[derive(Clone, Debug, PartialEq)]
pub struct WaterSurface {
    /// Anticlockwise seen from the air.
    pub winding: Vec<DVec3>,
    /// Its plane and material, which may be nodraw.
    pub side: SideRef,
    /// The index in [`Compiled::water_volumes`].
    pub volume: usize,
    /// The leaves of the air and of the water. None for a brush entity's.
    pub leaves: Option<[usize; 2]>,
    /// The clusters of those leaves.
    pub clusters: Option<[u32; 2]>,
    /// What is seen from the water: the `$bottommaterial` of its material.
    pub underside: Option<Arc<str>>,
}

/// The distances over which water turns cheap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterLod {
    /// `cheapwaterstartdistance`.
    pub start: f64,
    /// `cheapwaterenddistance`.
    pub end: f64,
    /// The `water_lod_control`. None if VBSP would add one, with 1000 and 2000.
    pub entity: Option<usize>,
}

impl Compiled {
    /// The leaves that share a portal with one.
    pub fn beside(&self, leaf: usize) -> impl Iterator<Item = usize> {
        self.leaves[leaf].portals.iter().filter_map(move |&portal| self.portals[portal].beyond(leaf))
    }

    /// The area of the 3D skybox, unless a player starts in it.
    pub fn skybox_area(&self, map: &Map) -> Option<usize> {
        let area = self.skybox?.area;
        let mut starts = map.entities.iter().filter(|entity| entity.class.starts_with("info_player_"));
        let is_inside = |origin| self.leaves[self.leaf_at(origin + DVec3::Z)].area == Some(area);
        (!starts.any(|start| start.origin.is_some_and(is_inside))).then_some(area)
    }
}

impl Portal {
    /// The leaf across it from this one. None is the void.
    pub fn beyond(&self, leaf: usize) -> Option<usize> {
        self.leaves[1 - self.end_of(leaf)]
    }

    /// The side on it of a brush that fills this leaf.
    pub fn side_within(&self, leaf: usize) -> Option<SideRef> {
        self.sides[self.end_of(leaf)]
    }

    /// The side on it of a brush that fills the leaf beyond this one: a wall, as seen from this leaf.
    pub fn side_beyond(&self, leaf: usize) -> Option<SideRef> {
        self.sides[1 - self.end_of(leaf)]
    }

    /// Its plane, facing out of this leaf.
    pub fn plane_out_of(&self, leaf: usize) -> Plane {
        if self.end_of(leaf) == 0 { self.plane.flipped() } else { self.plane }
    }

    fn end_of(&self, leaf: usize) -> usize {
        usize::from(self.leaves[0] != Some(leaf))
    }
}

impl Leak {
    /// The path as a `.lin` file, for Hammer's Map > Load Pointfile.
    pub fn lin(&self) -> String {
        self.path.iter().fold(String::new(), |mut text, point| {
            // Writing to a string cannot fail.
            let _ = writeln!(text, "{:.6} {:.6} {:.6}", point.x, point.y, point.z);
            text
        })
    }
}
