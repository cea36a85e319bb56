//! One body of water on the device: its sheet, and its material's techniques.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};
use tidewater_land::Bounds;
use tidewater_material::{Features, Material, Pass, Program, Values, WaterChoice, WaterRules};
use tidewater_scene::{Sheet, Water};

use super::sites::Sites;
use crate::{
    device::{Bound, Gpu},
    draw::{Drawing, GpuMesh},
};

/// Metres beyond its outline to which a body wets its banks.
pub(super) const RIM: f64 = 1.5;
/// A body that was in sight counts as hidden after this many counts of no pixels. One at the edge of sight comes
/// and goes with the jitter.
const PATIENCE: u32 = 20;

/// `waves.wgsl` says what each field means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Corner {
    at_rim: Vec3,
    flow: Vec2,
}

pub(super) const CORNERS: [Option<wgpu::VertexBufferLayout<'static>>; 1] = [Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2],
})];

/// One technique.
pub(super) struct Look {
    pub features: Features,
    pub values: Values,
    pub bound: Bound,
}

pub(super) struct Body {
    pub sheet: Arc<Sheet>,
    material: Arc<Material>,
    /// The sheet's triangles, and then the rim's.
    pub mesh: GpuMesh,
    pub flows: bool,
    /// The techniques that can run, best first. The last is the one that asks for nothing.
    looks: Vec<Look>,
    /// The bottom material's.
    pub beneath: Option<Look>,
    pub sites: Sites,
    pub had_plane: bool,
    /// Counts of no pixels in a row, if it has been counted since it came into view.
    pub unseen: Option<u32>,
}

impl Body {
    pub(super) fn new(gpu: &Gpu, water: &Water, drawing: &mut Drawing) -> Self {
        let mut looks_of = |material: &Material, or_else: Option<&Pass>| {
            let fitting = material.techniques.iter().filter(|it| it.fitted(drawing.capabilities()).is_ok());
            let passes =
                fitting.filter_map(|it| it.passes.first()).filter(|pass| pass.program == Program::Water);
            let passes: Vec<_> = passes.chain(or_else).collect();
            let look = |pass: &Pass| Look {
                features: pass.features,
                values: pass.values,
                bound: drawing.bind(gpu, &material.name, pass),
            };
            passes.into_iter().map(look).collect::<Vec<_>>()
        };
        let bottom = water.material.water.as_ref().and_then(|keys| keys.bottom.as_ref());
        Self {
            sheet: water.sheet.clone(),
            material: water.material.clone(),
            mesh: mesh(gpu, &water.sheet),
            flows: water.sheet.points.iter().any(|point| point.flow != Vec2::ZERO),
            looks: looks_of(&water.material, Some(&Pass::placeholder(Program::Water))),
            beneath: bottom.and_then(|bottom| looks_of(bottom, None).into_iter().next()),
            sites: Sites::default(),
            had_plane: false,
            unseen: None,
        }
    }

    pub(super) fn is_of(&self, water: &Water) -> bool {
        Arc::ptr_eq(&self.sheet, &water.sheet) && Arc::ptr_eq(&self.material, &water.material)
    }

    /// Its material's rules, less whatever no technique that can run would do.
    pub(super) fn rules(&self) -> WaterRules {
        let rules = self.material.water.as_ref().map(|keys| keys.rules).unwrap_or_default();
        WaterRules {
            can_reflect: rules.can_reflect && self.looks.iter().any(|look| look.features.reflections),
            can_refract: rules.can_refract && self.looks.iter().any(|look| look.features.refraction),
            ..rules
        }
    }

    /// The best technique that does no more than was chosen.
    pub(super) fn look(&self, choice: WaterChoice) -> &Look {
        let fits = |look: &&Look| {
            look.features.reflections <= choice.reflects && look.features.refraction <= choice.refracts
        };
        self.looks.iter().find(fits).expect("the placeholder asks for nothing")
    }

    /// Takes in whether the device drew any of it, and says whether it has come out of hiding.
    pub(super) fn note(&mut self, was_seen: bool) -> bool {
        let has_emerged = was_seen && self.is_hidden();
        self.unseen =
            Some(if was_seen { 0 } else { self.unseen.map_or(PATIENCE, |count| count.saturating_add(1)) });
        has_emerged
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.unseen >= Some(PATIENCE)
    }
}

/// The least and the greatest corner of a body's plan, with the banks that it wets.
pub(super) fn banks_of(water: &Water) -> [DVec2; 2] {
    let Bounds { low, high } =
        if water.sheet.outline.is_some() { water.sheet.bounds.into() } else { Bounds::WORLD };
    [low - RIM, high + RIM]
}

fn mesh(gpu: &Gpu, sheet: &Sheet) -> GpuMesh {
    let mut corners: Vec<_> =
        sheet.points.iter().map(|point| Corner { at_rim: point.at.extend(0.0), flow: point.flow }).collect();
    let mut indices = sheet.indices.clone();
    if let Some(outline) = &sheet.outline {
        for [from, to] in outline.edges() {
            let along = (to - from).normalize_or_zero() * RIM;
            indices.extend([0, 1, 2, 2, 1, 3].map(|corner| corners.len() as u32 + corner));
            let strip = [from - along, to + along].map(|end| [end - along.perp(), end + along.perp()]);
            let corner =
                |at: &DVec2| Corner { at_rim: (at - sheet.origin).as_vec2().extend(1.0), flow: Vec2::ZERO };
            corners.extend(strip.as_flattened().iter().map(corner));
        }
    }
    GpuMesh::new(gpu, "water", &corners, &indices)
}
