//! Things that are modelled three times over and then painted in several ways: animals and road vehicles.

use std::sync::Arc;

use glam::Vec3;
use tidewater_material::Material;
use tidewater_scene::{Mesh, Model, Part};

use crate::modelling::{Finish, Occluder, recolour};

/// Pixels to the metre from which the near, the middle and the far mesh are drawn.
const FROM: [f32; 3] = [28.0, 5.0, 0.8];

/// One shape, standing on the ground, as it is seen from near by, from the middle distance and from afar.
pub struct Levels([Mesh; 3]);

impl Levels {
    /// Shades the meshes. `cell` is as for [`Occluder::new`].
    pub fn new(mut meshes: [Mesh; 3], cell: f32) -> Self {
        let occluder = Occluder::new(&[&meshes[1]], cell).on_ground(0.0);
        for mesh in &mut meshes[..2] {
            occluder.bake(mesh);
        }
        Self(meshes)
    }

    /// A copy, with a finish for each vertex as from [`recolour`]. Finishes that take a tint mark where the
    /// paint or the coat goes, and take none afterwards.
    pub fn painted(
        &self,
        name: &str,
        material: &Arc<Material>,
        paint: impl Fn(Vec3, Vec3, Finish) -> Finish,
    ) -> Model {
        let ranges = [FROM[0]..f32::INFINITY, FROM[1]..FROM[0], FROM[2]..FROM[1]];
        let parts = self.0.iter().cloned().zip(ranges).map(|(mut mesh, range)| {
            recolour(&mut mesh, |at, normal, finish| Finish { tinted: 0.0, ..paint(at, normal, finish) });
            Part::new(mesh, material).within(range)
        });
        Model { name: name.to_owned(), parts: parts.collect() }
    }
}

/// A part that is drawn with the near mesh, and casts no shadow of its own.
pub fn trimming(mesh: Mesh, material: &Arc<Material>) -> Part {
    Part::new(mesh, material).within(FROM[0]..f32::INFINITY).shadowless()
}
