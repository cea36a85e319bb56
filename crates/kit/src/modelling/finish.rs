//! What a surface is made of, and how to weather it afterwards.

use glam::Vec3;
use tidewater_scene::{Mesh, Vertex};

/// The look of a surface, as it is stored in each vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// Albedo as sRGB.
    pub colour: [u8; 3],
    /// Perceptual roughness, from 0 to 1.
    pub roughness: f32,
    /// 0 for paint, stone and wood, 1 for bare metal.
    pub metallic: f32,
    /// As [`Vertex::glow`].
    pub glow: u8,
    /// How much of the instance's tint the surface takes, from 0 to 1.
    pub tinted: f32,
}

impl Finish {
    /// A surface that is not metal, gives no light and takes no tint.
    pub const fn new(colour: [u8; 3], roughness: f32) -> Self {
        Self { colour, roughness, metallic: 0.0, glow: 0, tinted: 0.0 }
    }

    /// The same, as bare metal.
    #[must_use]
    pub const fn metal(self) -> Self {
        Self { metallic: 1.0, ..self }
    }

    /// The same, giving off 2^(glow / 16) cd/m².
    #[must_use]
    pub const fn glowing(self, glow: u8) -> Self {
        Self { glow, ..self }
    }

    /// The same, taking all of the instance's tint.
    #[must_use]
    pub const fn tinted(self) -> Self {
        Self { tinted: 1.0, ..self }
    }

    /// The same, with its sRGB colour multiplied by `factor`.
    #[must_use]
    pub fn shaded(self, factor: f32) -> Self {
        Self { colour: self.colour.map(|channel| (f32::from(channel) * factor + 0.5) as u8), ..self }
    }

    /// This finish under a coat of another, which covers it wholly at an `amount` of 1.
    #[must_use]
    pub fn under(self, coat: Self, amount: f32) -> Self {
        let mix = |base: f32, coat: f32| base + (coat - base) * amount.clamp(0.0, 1.0);
        let byte = |base: u8, coat: u8| (mix(base.into(), coat.into()) + 0.5) as u8;
        Self {
            colour: [0, 1, 2].map(|channel| byte(self.colour[channel], coat.colour[channel])),
            roughness: mix(self.roughness, coat.roughness),
            metallic: mix(self.metallic, coat.metallic),
            glow: byte(self.glow, coat.glow),
            tinted: mix(self.tinted, coat.tinted),
        }
    }

    fn of(vertex: &Vertex) -> Self {
        let share = |byte: u8| f32::from(byte) / 255.0;
        let [red, green, blue, _] = vertex.colour;
        Self {
            colour: [red, green, blue],
            roughness: share(vertex.roughness),
            metallic: share(vertex.metallic),
            glow: vertex.glow,
            tinted: share(vertex.tinted),
        }
    }

    /// Leaves the vertex's occlusion as it is.
    pub(super) fn apply(&self, vertex: &mut Vertex) {
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        vertex.colour[..3].copy_from_slice(&self.colour);
        vertex.roughness = byte(self.roughness);
        vertex.metallic = byte(self.metallic);
        vertex.glow = self.glow;
        vertex.tinted = byte(self.tinted);
    }
}

/// Gives each vertex a new finish, from its position, its normal and the finish that it has.
pub fn recolour(mesh: &mut Mesh, mut weather: impl FnMut(Vec3, Vec3, Finish) -> Finish) {
    for vertex in &mut mesh.vertices {
        weather(vertex.position, vertex.normal, Finish::of(vertex)).apply(vertex);
    }
}
