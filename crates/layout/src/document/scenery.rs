//! Everything in a layout that is only to be looked at.

use glam::{DVec2, DVec3};
use tidewater_land::{Area, Cover, HeightField};

/// A place in plan, on the ground unless it has a height of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// East and north.
    pub plan: DVec2,
    /// Its height, if that is fixed.
    pub height: Option<f64>,
}

impl Spot {
    /// The point in space, given the ground.
    pub fn on(&self, ground: &HeightField) -> DVec3 {
        self.plan.extend(self.height.unwrap_or_else(|| ground.height(self.plan)))
    }
}

impl From<DVec3> for Spot {
    fn from(point: DVec3) -> Self {
        Self { plan: point.truncate(), height: Some(point.z) }
    }
}

/// One model.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// A catalogue id, or the path of a file.
    pub model: String,
    /// Where it stands.
    pub at: Spot,
    /// Which way it faces.
    pub heading: f64,
    /// Its size, 1 being the model's own.
    pub scale: f64,
    /// Which of its looks it has, counted from 1 and round again. If absent, its place decides.
    pub variant: Option<usize>,
    /// Whether it rides on the water under it.
    pub floats: bool,
    /// The id or the file of a material that replaces the model's own.
    pub material: Option<String>,
}

impl Object {
    /// Where it is in plan.
    pub fn place(&self) -> Place {
        Place { at: self.at.plan, heading: self.heading, scale: self.scale }
    }
}

/// Many copies of one model, on the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// A catalogue id, or the path of a file.
    pub model: String,
    /// Where the copies stand.
    pub places: Vec<Place>,
}

/// One copy in a [`Group`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// East and north.
    pub at: DVec2,
    /// Which way it faces.
    pub heading: f64,
    /// Its size, 1 being the model's own.
    pub scale: f64,
}

/// A stretch of ground with one cover.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// What grows or lies there.
    pub cover: Cover,
    /// Where it is.
    pub area: Area,
    /// The way that crop rows run.
    pub heading: f64,
    /// A height to flatten the ground to.
    pub level: Option<f64>,
}

/// A lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where its light goes.
    pub kind: LightKind,
    /// Where it is.
    pub at: DVec3,
    /// All the light that it gives.
    pub lumens: f64,
    /// As sRGB, of which only the hue counts; a filament's if absent.
    pub colour: Option<[u8; 3]>,
    /// Whether it casts shadows.
    pub shadows: bool,
}

impl Default for Light {
    fn default() -> Self {
        let at = DVec3::new(0.0, 0.0, 6.0);
        Self { kind: LightKind::Point, at, lumens: 20_000.0, colour: None, shadows: true }
    }
}

/// Where a lamp's light goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// Evenly all round.
    Point,
    /// In a cone.
    Spot {
        /// The point that it is aimed at.
        towards: DVec3,
        /// The full width of the cone.
        angle: f64,
    },
}

/// A saved view.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// Its name.
    pub id: String,
    /// Where it is.
    pub eye: DVec3,
    /// The point that it looks at.
    pub at: DVec3,
    /// The angle from the bottom of the picture to the top.
    pub fov: f64,
}
