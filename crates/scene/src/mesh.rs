//! Triangle meshes, and models made of them.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use tidewater_material::{Material, Quality, TextureState};

/// One corner of a triangle, in the model's frame: x forward, y left, z up, in metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// Metres from the model's origin.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// (0, 0) is a texture's first texel.
    pub uv: Vec2,
    /// Metres to the viewer's right and up, added to the position. Corners that share a position and differ
    /// in this make a card that faces every view, the sun's included. Zero for solid geometry. Under a light
    /// map it is the corner's place in that instead.
    pub facing: Vec2,
    /// Albedo as sRGB, then the share of sky light that reaches the corner (255 is all of it). Under a light map
    /// the last is the share of the first colour map, against the second.
    pub colour: [u8; 4],
    /// Perceptual roughness.
    pub roughness: u8,
    /// 0 for paint, stone and wood, 255 for bare metal.
    pub metallic: u8,
    /// Light given off in the corner's colour: 0 is none, and above that 2^(glow / 16) cd/m². Under a light map,
    /// any but 0 lights it fully where the colour map's alpha is 1.
    pub glow: u8,
    /// How much of the instance's tint the corner takes: 255 on leaves or livery, 0 on bark or wheels.
    pub tinted: u8,
}

/// Indexed triangles that wind anticlockwise seen from the front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The number of triangles.
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }
}

/// A mesh with its material, drawn while its model is of a certain size on screen. It dissolves in and out over
/// the quarter above each end of its range.
#[derive(Clone, Debug)]
pub struct Part {
    /// The triangles.
    pub mesh: Arc<Mesh>,
    /// Parts that share one `Arc` are drawn one after another with no change of state.
    pub material: Arc<Material>,
    /// Drawn while a metre of the model covers this many pixels. At 720 lines and 50° a metre covers about
    /// 770 pixels divided by its distance in metres. Rivets might have `25.0..f32::INFINITY`, and the stand-in
    /// for a far tree `0.0..1.5`.
    pub pixels_per_metre: Range<f32>,
    /// Off for parts too small or too flat to be worth drawing again for the sun.
    pub casts_shadow: bool,
    /// Whether it is window glass, which `low` quality does without from afar.
    pub is_glazing: bool,
    /// At `low` quality it is drawn only from this many times nearer.
    pub nearer_on_low: f32,
    /// A texture whose alpha cuts it to shape, as leaves need in a user's material.
    pub stamp: Option<TextureState>,
}

impl Part {
    /// Pixels to the metre under which `low` quality leaves windows empty: after interiors, and before fittings.
    pub(crate) const GLAZING_ON_LOW_FROM: f32 = 7.0;

    /// A part that is drawn at any distance and casts a shadow.
    pub fn new(mut mesh: Mesh, material: &Arc<Material>) -> Self {
        mesh.vertices.shrink_to_fit();
        mesh.indices.shrink_to_fit();
        Self {
            mesh: Arc::new(mesh),
            material: material.clone(),
            pixels_per_metre: 0.0..f32::INFINITY,
            casts_shadow: true,
            is_glazing: false,
            nearer_on_low: 1.0,
            stamp: None,
        }
    }

    /// The same part, drawn only within this range of [`Part::pixels_per_metre`].
    #[must_use]
    pub fn within(self, pixels_per_metre: Range<f32>) -> Self {
        Self { pixels_per_metre, ..self }
    }

    /// The same part, casting no shadow.
    #[must_use]
    pub fn shadowless(self) -> Self {
        Self { casts_shadow: false, ..self }
    }

    /// The same part as window glass, which casts no shadow.
    #[must_use]
    pub fn glazing(self) -> Self {
        Self { is_glazing: true, ..self.shadowless() }
    }

    /// The same part, which `low` quality draws only from some times nearer.
    #[must_use]
    pub fn nearer_on_low(self, times: f32) -> Self {
        Self { nearer_on_low: times, ..self }
    }

    /// The pixels to the metre within which it is drawn at a quality.
    pub fn range_at(&self, quality: Quality) -> Range<f32> {
        let Range { start, end } = self.pixels_per_metre;
        let least = if self.is_glazing { Self::GLAZING_ON_LOW_FROM } else { 0.0 };
        if quality == Quality::Low { (start * self.nearer_on_low).max(least)..end } else { start..end }
    }
}

/// A rigid object. Each part is one draw, however many copies of the model are in view.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Shown in messages and in graphics debuggers.
    pub name: String,
    /// The parts.
    pub parts: Vec<Part>,
}

impl Model {
    /// The least and the greatest corner of a box round every part, with room for cards to turn.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.parts
            .iter()
            .flat_map(|part| &part.mesh.vertices)
            .map(|vertex| {
                (vertex.position - vertex.facing.length(), vertex.position + vertex.facing.length())
            })
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default()
    }

    /// The triangles drawn when a metre covers this many pixels.
    pub fn triangles(&self, pixels_per_metre: f32) -> usize {
        let drawn = self.parts.iter().filter(|part| part.pixels_per_metre.contains(&pixels_per_metre));
        drawn.map(|part| part.mesh.triangles()).sum()
    }
}
