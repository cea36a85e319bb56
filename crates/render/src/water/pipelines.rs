//! The pipelines of water's three passes, made when first needed.

use tidewater_material::Features;

use super::{body::CORNERS, targets::BANKS};
use crate::{
    device::{Bound, Compiled, Gpu, HDR, Modules, Need, Recipe},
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
pub(super) struct Pipelines {
    modules: Modules,
    pub made: Compiled<Purpose, wgpu::RenderPipeline>,
}

impl Pipelines {
    /// While a surface's pipeline is being compiled any other surface's stands in, so that water does not blink.
    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        purpose: Purpose,
        groups: [&Bound; 4],
    ) -> Option<&wgpu::RenderPipeline> {
        let mut ask = |purpose: Purpose, need| {
            self.made.get(purpose, need, || {
                let (gpu, groups) = (gpu.clone(), groups.map(Bound::clone));
                let features = if let Purpose::Surface { features, .. } = purpose {
                    features
                } else {
                    Features::default()
                };
                let module = self.modules.of(ShaderId::Water, features, None);
                move || create(&gpu, module.compiled(&gpu), purpose, &groups.each_ref())
            });
        };
        ask(purpose, Need::Soon);
        // Night may fall on water that is in view, and the camera may go under it.
        if let Purpose::Surface { features, flows, has_lamps } = purpose {
            ask(Purpose::Surface { features, flows, has_lamps: !has_lamps }, Need::Later);
            ask(Purpose::Banks { is_lid: false }, Need::Later);
            ask(Purpose::Beneath { has_surface: true }, Need::Later);
        }
        let is_surface = |purpose| matches!(purpose, Purpose::Surface { .. });
        let mut others = self.made.ready().filter(|(other, _)| is_surface(purpose) && is_surface(*other));
        self.made.peek(purpose).or_else(|| Some(others.next()?.1))
    }
}

fn create(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    purpose: Purpose,
    groups: &[&Bound],
) -> wgpu::RenderPipeline {
    let most = wgpu::BlendComponent {
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Max,
        ..wgpu::BlendComponent::REPLACE
    };
    let wettest =
        wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: most, alpha: most }), ..BANKS.into() };
    let (wetness, light) = ([Some(wettest)], [Some(HDR.into())]);
    let screen = Recipe { vertex: "cover_body", groups, targets: &light, ..Recipe::default() };
    let recipe = match purpose {
        Purpose::Surface { flows, has_lamps, .. } => {
            let entry = [["still", "still_by_lamps"], ["flowing", "flowing_by_lamps"]][usize::from(flows)]
                [usize::from(has_lamps)];
            let depth = Some((wgpu::CompareFunction::GreaterEqual, true));
            Recipe { vertex: "sheet", fragment: Some(entry), buffers: &CORNERS, depth, ..screen }
        }
        Purpose::Banks { is_lid } => {
            let all = Recipe { fragment: Some("banks"), targets: &wetness, ..screen };
            if is_lid { Recipe { vertex: "lid", buffers: &CORNERS, ..all } } else { all }
        }
        Purpose::Beneath { has_surface } => {
            Recipe { fragment: Some(if has_surface { "beneath" } else { "only_fog" }), ..screen }
        }
    };
    gpu.pipeline(module, &recipe)
}
