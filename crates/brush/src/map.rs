//! A map as its file gives it: entities, brushes and their sides, all in the world's coordinates.

use std::{
    ops::{Index, Range},
    sync::Arc,
};

use glam::{DVec2, DVec3};
use tidewater_input::{Finding, Remark, Source};
use tidewater_keyvalues::{number, numbers};

use crate::{Bounds, Plane};

/// A VMF with its instances put in place. Hidden objects and brushes with no shape are left out.
#[derive(Clone, Debug)]
pub struct Map {
    /// The main file.
    pub source: Arc<Source>,
    /// The worldspawn, with keys such as `skyname`. Its solids are the world's, those of instances too.
    pub world: Entity,
    /// In the order of the file, then those of each instance. A `func_instance` stays in the list.
    pub entities: Vec<Entity>,
    /// The brushes of the world and of every entity.
    pub solids: Vec<Solid>,
    /// Each `func_instance` whose file was read.
    pub instances: Vec<Instance>,
    /// What the main file holds.
    pub counts: Counts,
    /// `mapversion`, which Hammer raises at each save and a compile copies.
    pub version: Option<i64>,
    /// The boxes of the cordon, if it is on. They change nothing: Hammer saves their walls as brushes.
    pub cordons: Vec<Bounds>,
    /// The editor's cameras, the active one first.
    pub cameras: Vec<Camera>,
    /// Whether the main file ends within a block.
    pub is_cut_short: bool,
    /// The main file's world brushes that have no shape, each with a box round those of its points that are in the world.
    pub skipped: Vec<(Place, Bounds)>,
    /// What could not be read, and what VBSP would refuse.
    pub remarks: Vec<Remark>,
}

/// What the main file holds as written: with faulty brushes, and without its instances' contents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Brushes that are not hidden.
    pub solids: usize,
    /// Their sides.
    pub sides: usize,
    /// Entities that are not hidden, less the world.
    pub entities: usize,
    /// Sides with a displacement.
    pub displacements: usize,
    /// Brushes that are hidden, or in a hidden entity.
    pub hidden_solids: usize,
    /// Hidden entities.
    pub hidden_entities: usize,
}

/// Where something is written.
#[derive(Clone, Debug)]
pub struct Place {
    /// The main file or an instance's.
    pub source: Arc<Source>,
    /// The bytes of its block's name.
    pub span: Range<usize>,
    /// The index in [`Map::instances`] of the copy that it belongs to. Ids are unique only within one.
    pub instance: Option<usize>,
}

/// One copy of another file.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its `func_instance`, whose own place tells whether it is within another.
    pub entity: usize,
    /// The file, as that entity names it.
    pub file: String,
}

/// A camera saved by the editor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: DVec3,
    /// What it looks at.
    pub at: DVec3,
}

/// A point entity, a brush entity or the world.
#[derive(Clone, Debug)]
pub struct Entity {
    /// Hammer's id.
    pub id: i64,
    /// `classname`, in lower case.
    pub class: String,
    /// As written, but for an instance's variables, names, positions and angles.
    pub keys: Vec<(String, String)>,
    /// Its connections.
    pub outputs: Vec<Output>,
    /// `origin`, or the middle of its origin brush. A brush entity's is only its pivot.
    pub origin: Option<DVec3>,
    /// Pitch, yaw and roll in degrees: see [`rotation`](crate::rotation).
    pub angles: DVec3,
    /// Indices in [`Map::solids`].
    pub solids: Vec<usize>,
    /// Where it is written.
    pub place: Place,
}

/// "When this happens, send that input to those entities."
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Such as `OnPressed`.
    pub event: String,
    /// The name of the entities that get the input.
    pub target: String,
    /// Such as `Open`.
    pub input: String,
    /// May be empty.
    pub parameter: String,
    /// In seconds.
    pub delay: f64,
    /// How often it may fire, or -1 for ever.
    pub times: i64,
}

/// A convex brush.
#[derive(Clone, Debug)]
pub struct Solid {
    /// Hammer's id.
    pub id: i64,
    /// Its index in [`Map::entities`]; none for the world.
    pub entity: Option<usize>,
    /// At least four, in the order of the file, each with a polygon.
    pub sides: Vec<Side>,
    /// Round its sides, but not their displacements.
    pub bounds: Bounds,
    /// Where it is written.
    pub place: Place,
}

/// One side of one of a map's solids: `map[side]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideRef {
    /// The index in [`Map::solids`].
    pub solid: usize,
    /// The index in [`Solid::sides`].
    pub side: usize,
}

/// A face of a brush.
#[derive(Clone, Debug)]
pub struct Side {
    /// Hammer's id, which the `sides` of an `env_cubemap` lists.
    pub id: i64,
    /// It faces out of the brush.
    pub plane: Plane,
    /// The least and the greatest height over that plane of the points as written. They differ if it was snapped.
    pub written_heights: [f64; 2],
    /// Its polygon, anticlockwise seen from outside.
    pub winding: Vec<DVec3>,
    /// In lower case with forward slashes, such as `tools/toolsnodraw`.
    pub material: Arc<str>,
    /// Across the texture, and down it.
    pub axes: [TextureAxis; 2],
    /// Units to a texel of the lightmap.
    pub lightmap_scale: f64,
    /// If any side has one, only the displacements of the brush exist in the game.
    pub displacement: Option<Box<Displacement>>,
    /// Where it is written.
    pub place: Place,
}

/// How one coordinate of a texture follows from a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureAxis {
    /// The way it grows.
    pub direction: DVec3,
    /// In texels.
    pub shift: f64,
    /// Units to a texel; never 0.
    pub scale: f64,
}

/// A side made into a mesh of `2^power + 1` rows of as many points.
#[derive(Clone, Debug, PartialEq)]
pub struct Displacement {
    /// 2, 3 or 4.
    pub power: u32,
    /// Row after row.
    pub positions: Vec<DVec3>,
    /// Where each was on the flat side, which is what the texture follows.
    pub flat_positions: Vec<DVec3>,
    /// The share of the second texture at each, from 0 to 1.
    pub alphas: Vec<f32>,
    /// Anticlockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Map {
    /// The entities of a class, with their indices.
    pub fn of_class<'a>(&'a self, class: &'a str) -> impl Iterator<Item = (usize, &'a Entity)> {
        self.entities.iter().enumerate().filter(move |(_, entity)| entity.class == class)
    }

    /// The entity that a solid belongs to, which may be the world.
    pub fn owner(&self, solid: &Solid) -> &Entity {
        solid.entity.map_or(&self.world, |entity| &self.entities[entity])
    }

    /// Round every brush and displacement.
    pub fn bounds(&self) -> Bounds {
        let sides = self.solids.iter().flat_map(|solid| &solid.sides);
        let displaced = sides.filter_map(|side| side.displacement.as_ref()).flat_map(|mesh| &mesh.positions);
        self.solids.iter().map(|solid| solid.bounds).fold(Bounds::around(displaced), Bounds::union)
    }
}

impl Index<SideRef> for Map {
    type Output = Side;

    fn index(&self, SideRef { solid, side }: SideRef) -> &Side {
        &self.solids[solid].sides[side]
    }
}

impl Place {
    /// From 1.
    pub fn line(&self) -> usize {
        self.source.line_at(self.span.start)
    }

    /// A finding about what is written here.
    pub fn remark(&self, finding: Finding) -> Remark {
        Remark { source: self.source.clone(), finding: finding.at(&self.source, self.span.clone()) }
    }
}

impl Entity {
    /// The value of a key in any letter case. If the key repeats, the last counts, as in VBSP.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
    }

    /// A key's number, as `atof` reads it.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.text(key).map(number)
    }

    /// A key's first three numbers, with 0 for those it lacks.
    pub fn vector(&self, key: &str) -> Option<DVec3> {
        self.text(key).map(vector)
    }

    /// The `.mdl` file that the game would draw for it.
    pub fn model(&self) -> Option<&str> {
        self.text("model")
            .filter(|name| self.solids.is_empty() && name.to_ascii_lowercase().ends_with(".mdl"))
    }

    /// `targetname`, unless it is empty.
    pub fn name(&self) -> Option<&str> {
        self.text("targetname").filter(|name| !name.is_empty())
    }
}

impl Solid {
    /// Whether any side has a displacement.
    pub fn is_displaced(&self) -> bool {
        self.sides.iter().any(|side| side.displacement.is_some())
    }

    /// Whether a point is inside it, or less than `margin` in front of its sides.
    pub fn contains(&self, point: DVec3, margin: f64) -> bool {
        self.sides.iter().all(|side| side.plane.height_of(point) <= margin)
    }
}

impl Side {
    /// The place of a point in the texture, in texels from its top left corner.
    pub fn texel(&self, point: DVec3) -> DVec2 {
        DVec2::from(self.axes.map(|axis| axis.texels_at(point)))
    }
}

impl TextureAxis {
    /// The coordinate at a point.
    pub fn texels_at(&self, point: DVec3) -> f64 {
        self.direction.dot(point) / self.scale + self.shift
    }

    /// The directions, across and down, that Hammer gives the texture of a new side with this normal.
    pub(crate) fn usual_directions(normal: DVec3) -> [DVec3; 2] {
        match normal.abs().max_position() {
            0 => [DVec3::Y, DVec3::NEG_Z],
            1 => [DVec3::X, DVec3::NEG_Z],
            _ => [DVec3::X, DVec3::NEG_Y],
        }
    }
}

/// The first three numbers of a text, with 0 for those it lacks.
pub(crate) fn vector(text: &str) -> DVec3 {
    let mut parts = numbers(text);
    DVec3::from(std::array::from_fn(|_| parts.next().unwrap_or(0.0)))
}

/// `x y z`, to six places at most.
pub(crate) fn spaced(vector: DVec3) -> String {
    // Adding 0 takes the sign off -0.
    let DVec3 { x, y, z } = (vector * 1e6).round() / 1e6 + 0.0;
    format!("{x} {y} {z}")
}
