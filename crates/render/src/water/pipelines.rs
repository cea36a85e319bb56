//! The pipelines of water's three passes, made when first needed.

use std::collections::HashMap;

use tidewater_material::Features;

use super::{body::CORNERS, targets::BANKS};
use crate::{
    device::{Bound, Gpu, HDR, Recipe},
    shaders::ShaderId,
};

/// A software driver pays for a branch whether or not it is taken, so each case has its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Surface {
        features: Features,
        flows: bool,
        has_lamps: bool,
    },
    /// From over the wettest of them the sheet is drawn as a lid, and from under that the whole picture is.
    Banks {
        is_lid: bool,
    },
    Beneath {
        has_surface: bool,
    },
}

#[derive(Default)]
pub(super) struct Pipelines(HashMap<Purpose, wgpu::RenderPipeline>);

impl Pipelines {
    pub(super) fn get(&mut self, gpu: &Gpu, purpose: Purpose, groups: &[&Bound]) -> &wgpu::RenderPipeline {
        self.0.entry(purpose).or_insert_with(|| {
            let most = wgpu::BlendComponent {
                dst_factor: wgpu::BlendFactor::One,
                operation: wgpu::BlendOperation::Max,
                ..wgpu::BlendComponent::REPLACE
            };
            let wettest = wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState { color: most, alpha: most }),
                ..BANKS.into()
            };
            let (wetness, light) = ([Some(wettest)], [Some(HDR.into())]);
            let screen = Recipe { vertex: "cover_body", groups, targets: &light, ..Recipe::default() };
            let (features, recipe) = match purpose {
                Purpose::Surface { features, flows, has_lamps } => {
                    let entry = [["still", "still_by_lamps"], ["flowing", "flowing_by_lamps"]]
                        [usize::from(flows)][usize::from(has_lamps)];
                    let depth = Some((wgpu::CompareFunction::GreaterEqual, true));
                    (
                        features,
                        Recipe { vertex: "sheet", fragment: Some(entry), buffers: &CORNERS, depth, ..screen },
                    )
                }
                Purpose::Banks { is_lid } => {
                    let all = Recipe { fragment: Some("banks"), targets: &wetness, ..screen };
                    (
                        Features::default(),
                        if is_lid { Recipe { vertex: "lid", buffers: &CORNERS, ..all } } else { all },
                    )
                }
                Purpose::Beneath { has_surface } => (
                    Features::default(),
                    Recipe { fragment: Some(if has_surface { "beneath" } else { "only_fog" }), ..screen },
                ),
            };
            gpu.pipeline(&gpu.shader(ShaderId::Water, features), &recipe)
        })
    }
}
