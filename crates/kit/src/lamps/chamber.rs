//! A building's room with its lamp lit.
//!
//! It is a glowing copy of the room, laid just over it. A real light would cost every frame, and without a shadow
//! map of its own would shine through the walls. Glow cannot be under 1 cd/m², which is as bright as a lit room
//! looks at night, so the copy glows too much and a dark film over it brings it down.

use std::{ops::Range, sync::Arc};

use glam::Vec3;
use tidewater_material::linear_from_srgb;
use tidewater_scene::{Mesh, Model, Part, Vertex};

use crate::scenery::buildings::interior::{
    INTERIOR_FROM, gloom,
    patterns::{INDOORS, LUMINANCE, SHADE, SHADE_PASSES},
};

/// How far the glowing copy, and then its film, stand off the room's faces.
const LIFTS: [f32; 2] = [0.0015, 0.0018];

/// Which room of a building, and where its lamp hangs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chamber {
    /// Where its triangles begin and end among those of the building's rooms.
    triangles: [u32; 2],
    /// In centimetres, in the building's frame.
    bulb: [i16; 3],
    pub(super) is_homely: bool,
}

impl Chamber {
    pub(crate) fn new(triangles: Range<usize>, bulb: Vec3, is_homely: bool) -> Self {
        let bulb = (bulb * 100.0).round().to_array().map(|part| part as i16);
        Self { triangles: [triangles.start as u32, triangles.end as u32], bulb, is_homely }
    }

    /// Where its lamp hangs, in the building's frame.
    pub fn bulb(self) -> Vec3 {
        Vec3::from(self.bulb.map(f32::from)) / 100.0
    }

    /// The lit room about its bulb, with pale walls at about this [`Vertex::glow`].
    pub(super) fn parts(self, building: &Model, glow: u8) -> Vec<Part> {
        let is_rooms =
            |part: &&Part| Arc::ptr_eq(&part.material, &INDOORS) && part.pixels_per_metre.end.is_infinite();
        let Some(rooms) = building.parts.iter().find(is_rooms) else { return Vec::new() };
        let indices = &rooms.mesh.indices[3 * self.triangles[0] as usize..3 * self.triangles[1] as usize];
        let (first, last) =
            indices.iter().fold((u32::MAX, 0), |(low, high), &at| (low.min(at), high.max(at)));
        let corners = &rooms.mesh.vertices[first as usize..=last as usize];
        // A large room has more lamps, for which one with a longer reach stands.
        let reach =
            corners.iter().map(|at| at.position.distance_squared(self.bulb())).fold(0.0, f32::max) / 3.0;
        let copy = |lift: f32, is_lit: bool| {
            let corner = |corner: &Vertex| {
                let position = corner.position - self.bulb();
                let stops = (brightness(corner, position, reach) / SHADE_PASSES).log2();
                Vertex {
                    position: position + corner.normal * lift,
                    glow: if is_lit { (f32::from(glow) + 16.0 * stops).max(1.0) as u8 } else { 0 },
                    tinted: 255,
                    ..*corner
                }
            };
            Mesh {
                vertices: corners.iter().map(corner).collect(),
                indices: indices.iter().map(|at| at - first).collect(),
            }
        };
        // They come in behind the flat lit pane, which then fades to show them.
        [Part::new(copy(LIFTS[0], true), &INDOORS), Part::new(copy(LIFTS[1], false), &SHADE)]
            .map(|part| part.within(0.9 * INTERIOR_FROM..f32::INFINITY))
            .into()
    }
}

/// Of a corner at `offset` from the bulb, where a pale wall is about 1. `reach` is the square of the distance at
/// which the lamp's own light has halved.
fn brightness(corner: &Vertex, offset: Vec3, reach: f32) -> f32 {
    const LAMPSHADE: f32 = 9.0;
    /// Metres from the bulb that take in all of its shade.
    const SHADE_REACH: f32 = 0.24;
    if offset.length() < SHADE_REACH {
        return LAMPSHADE;
    }
    let srgb = Vec3::from([0, 1, 2].map(|channel| f32::from(corner.colour[channel]) / 255.0)) / gloom(corner);
    let linear = srgb.map(linear_from_srgb);
    let facing = (-corner.normal.dot(offset.normalize())).max(0.0);
    linear.dot(LUMINANCE) * (0.7 + 6.0 * facing * reach / (reach + offset.length_squared()))
}
