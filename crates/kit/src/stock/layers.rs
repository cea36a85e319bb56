//! A vehicle under construction, as one builder for each draw.

use std::sync::Arc;

use glam::Vec3;
use tidewater_material::Material;
use tidewater_scene::{Mesh, Model, Part};

use super::{materials, palette};
use crate::modelling::{Builder, Finish, Occluder, recolour};

/// Pixels per metre from which handrails, springs and lettering are drawn.
pub const FITTINGS_FROM: f32 = 5.0;
/// Pixels per metre from which rivets are drawn.
const TINY_FROM: f32 = 25.0;

const OCCLUSION_CELL: f32 = 0.075;

#[derive(Default)]
pub struct Layers {
    /// The body, in the vehicle's own material.
    pub shell: Builder,
    /// Ironwork that shows at any distance.
    pub frame: Builder,
    /// Windows and lenses, which are kept clean.
    pub glass: Builder,
    pub coal: Builder,
    /// Loose coal, drawn with the fittings.
    pub lumps: Builder,
    pub fittings: Builder,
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
        let [shell, frame, glass, coal, lumps, fittings, tiny, neighbours] = [
            self.shell,
            self.frame,
            self.glass,
            self.coal,
            self.lumps,
            self.fittings,
            self.tiny,
            self.neighbours,
        ]
        .map(Builder::build);
        let occluder = Occluder::new(&[&shell, &frame, &coal, &neighbours], OCCLUSION_CELL);
        let dirty = |mut mesh: Mesh| {
            recolour(&mut mesh, |at, normal, finish| {
                palette::weathered(at, normal, stains(at, normal, finish), neglect)
            });
            mesh
        };
        let part = |mut mesh: Mesh, material: &Arc<Material>| {
            occluder.bake(&mut mesh);
            (!mesh.indices.is_empty()).then(|| Part::new(mesh, material))
        };
        let from = |least: f32| move |part: Part| part.within(least..f32::INFINITY);
        let parts = [
            part(dirty(shell), shell_material),
            part(dirty(frame), &materials::IRONWORK),
            part(glass, &materials::PLAIN).map(Part::shadowless),
            part(coal, &materials::COAL),
            part(lumps, &materials::COAL).map(from(FITTINGS_FROM)),
            part(dirty(fittings), &materials::PAINT).map(from(FITTINGS_FROM)),
            part(dirty(tiny), &materials::PAINT).map(from(TINY_FROM)).map(Part::shadowless),
        ];
        Arc::new(Model { name: name.to_owned(), parts: parts.into_iter().flatten().collect() })
    }
}
