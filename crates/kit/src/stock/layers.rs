//! A vehicle under construction, as one builder for each draw.

use std::sync::Arc;

use glam::Vec3;
use tidewater_material::Material;
use tidewater_scene::{Mesh, Model, Part};

use super::{materials, palette};
use crate::modelling::{Builder, Finish, Occluder, coarsened, recolour};

/// Under this many pixels per metre a coarse stand-in is drawn, whose cells are then about a pixel wide.
pub const WHOLE_FROM: f32 = 2.5;
/// Pixels per metre from which handrails, springs and lettering are drawn.
pub const FITTINGS_FROM: f32 = 5.0;
/// Pixels per metre from which seats, controls and crews are drawn.
pub const INTERIOR_FROM: f32 = 10.0;
/// Pixels per metre from which rivets are drawn.
const TINY_FROM: f32 = 25.0;

const OCCLUSION_CELL: f32 = 0.075;

#[derive(Default)]
pub struct Layers {
    /// The body, in the vehicle's own material.
    pub shell: Builder,
    /// Smooth painted parts of a body whose shell is planked.
    pub plating: Builder,
    /// Ironwork that shows at any distance.
    pub frame: Builder,
    /// Lenses and dark windows, which are kept clean.
    pub glass: Builder,
    /// Windows that can be seen through.
    pub panes: Builder,
    pub coal: Builder,
    /// Loose coal, drawn with the fittings.
    pub lumps: Builder,
    pub fittings: Builder,
    /// What is seen through the windows. It is kept clean.
    pub interior: Builder,
    pub tiny: Builder,
    /// Not drawn, but shades the rest as the vehicle's other models will.
    pub neighbours: Builder,
}

impl Layers {
    /// Weathers the layers with `stains` and then the common dirt, shades them and gathers those in use.
    pub fn model(
        self,
        name: &str,
        shell_material: &Arc<Material>,
        neglect: f32,
        stains: impl Fn(Vec3, Vec3, Finish) -> Finish,
    ) -> Arc<Model> {
        let dirty = |layer: Builder| {
            let mut mesh = layer.build();
            recolour(&mut mesh, |at, normal, finish| {
                palette::weathered(at, normal, stains(at, normal, finish), neglect)
            });
            mesh
        };
        let [shell, plating, frame] = [self.shell, self.plating, self.frame].map(dirty);
        let occluder = Occluder::new(&[&shell, &plating, &frame, &self.neighbours.build()], OCCLUSION_CELL);
        let part = |mut mesh: Mesh, material: &Arc<Material>| {
            occluder.bake(&mut mesh);
            Part::new(mesh, material)
        };
        let mut parts = vec![
            part(shell, shell_material),
            part(plating, &materials::PAINT),
            part(frame, &materials::IRONWORK),
            part(self.coal.build(), &materials::COAL),
            part(self.glass.build(), &materials::PLAIN).shadowless(),
            part(self.panes.build(), &materials::CLEAR).glazing(),
            part(self.lumps.build(), &materials::COAL).within(FITTINGS_FROM..f32::INFINITY),
            part(dirty(self.fittings), &materials::PAINT).within(FITTINGS_FROM..f32::INFINITY),
            part(self.interior.build(), &materials::PAINT).within(INTERIOR_FROM..f32::INFINITY).shadowless(),
            part(dirty(self.tiny), &materials::PAINT).within(TINY_FROM..f32::INFINITY).shadowless(),
        ];
        let mut far = Vec::new();
        for part in parts.iter_mut().filter(|part| part.pixels_per_metre.start == 0.0) {
            let mesh = Arc::new(coarsened(&part.mesh, 1.0 / WHOLE_FROM));
            far.push(Part { mesh, ..part.clone() }.within(0.0..WHOLE_FROM));
            part.pixels_per_metre.start = WHOLE_FROM;
        }
        parts.extend(far);
        parts.retain(|part| part.mesh.triangles() > 0);
        Arc::new(Model { name: name.to_owned(), parts })
    }
}
