//! From a pass's state to a pipeline.

use tidewater_material::{
    Blend, Compare, Cull, Equation, Factor, Fill, Join, PassState, StencilAction, StencilFace,
};

use super::{
    models,
    pipelines::{PipelineKey, Target},
};
use crate::{
    device::{DEPTH, Gpu, HDR},
    gbuffer, ground,
    own::{CANVAS, FINE},
    shaders::ShaderId,
};

pub(super) fn create(
    gpu: &Gpu,
    key: PipelineKey,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
) -> wgpu::RenderPipeline {
    let (state, is_own) = (key.state, key.shader == ShaderId::Own);
    let (vertex_entry, fragment_entry) = match (key.shader, key.target) {
        (ShaderId::Ground, Target::Shadow) if key.cutout => ("holed_vertex", "caster_fragment"),
        (ShaderId::Ground, _) if key.cutout => ("holed_vertex", "holed_fragment"),
        (ShaderId::Ground, _) => ("ground_vertex", "fragment"),
        (_, Target::Shadow) => ("caster_vertex", "caster_fragment"),
        (_, Target::Camera) if is_own => ("solid_vertex", "solid_fragment"),
        (_, Target::Camera) => ("mesh_vertex", "fragment"),
        (_, Target::Aside) => ("aside_vertex", "aside_fragment"),
        (_, Target::Canvas) => ("canvas_vertex", "canvas_fragment"),
        (_, Target::Swatch { .. }) => ("swatch_vertex", "swatch_fragment"),
    };
    let buffers: &[_] = match key.shader {
        ShaderId::Ground => &ground::VERTEX_LAYOUTS,
        _ if matches!(key.target, Target::Swatch { .. }) => &[],
        _ => &models::VERTEX_LAYOUTS,
    };
    let is_painted = matches!(key.target, Target::Canvas | Target::Swatch { .. });
    let targets = match key.shader {
        _ if key.target == Target::Shadow => vec![],
        _ if key.target == (Target::Swatch { is_fine: true }) => vec![Some(painted(state, FINE))],
        _ if is_painted => vec![Some(painted(state, CANVAS))],
        _ if key.features.skin => {
            let kept = |format: wgpu::TextureFormat| wgpu::ColorTargetState {
                write_mask: wgpu::ColorWrites::empty(),
                ..format.into()
            };
            let mut targets = gbuffer::FORMATS.map(kept);
            targets[1] = painted(state, FINE);
            targets[1].write_mask &= wgpu::ColorWrites::COLOR;
            targets.map(Some).to_vec()
        }
        ShaderId::Glass => {
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            vec![Some(wgpu::ColorTargetState { blend, ..HDR.into() })]
        }
        _ => gbuffer::FORMATS.map(|format| Some(format.into())).to_vec(),
    };
    // A skin must touch no pixel but its own surface's, whose normal it would take for a colour.
    let state = if key.features.skin { PassState { depth_compare: Compare::Equal, ..state } } else { state };
    let has = |feature| gpu.device.features().contains(feature);
    let [constant, slope] = state.depth_bias;
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex_entry),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_entry),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState {
            cull_mode: match state.cull {
                Cull::None => None,
                Cull::Back => Some(wgpu::Face::Back),
                Cull::Front => Some(wgpu::Face::Front),
            },
            polygon_mode: match state.fill {
                Fill::Edges if has(wgpu::Features::POLYGON_MODE_LINE) => wgpu::PolygonMode::Line,
                Fill::Corners if has(wgpu::Features::POLYGON_MODE_POINT) => wgpu::PolygonMode::Point,
                _ => wgpu::PolygonMode::Fill,
            },
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: if is_painted { gpu.depth_with_stencil() } else { DEPTH },
            // With the test off, no device writes depth.
            depth_write_enabled: Some(state.depth_write && state.depth_test),
            depth_compare: Some(compare(if state.depth_test {
                reversed(state.depth_compare)
            } else {
                Compare::Always
            })),
            stencil: state.stencil.map_or_else(Default::default, |stencil| wgpu::StencilState {
                front: face(stencil.faces[0]),
                back: face(stencil.faces[1]),
                read_mask: stencil.read_mask.into(),
                write_mask: stencil.write_mask.into(),
            }),
            // A float's least step is far finer than that of the 24 bits for which users choose their bias.
            bias: wgpu::DepthBiasState {
                constant: i32::from(constant) * 64,
                slope_scale: f32::from(slope) / 16.0,
                clamp: 0.0,
            },
        }),
        multisample: Default::default(),
        fragment: (key.target != Target::Shadow || key.cutout).then_some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment_entry),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn painted(state: PassState, format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    use wgpu::ColorWrites;
    let channels = [ColorWrites::RED, ColorWrites::GREEN, ColorWrites::BLUE, ColorWrites::ALPHA];
    wgpu::ColorTargetState {
        format,
        blend: match state.blend {
            Blend::Opaque => None,
            Blend::Alpha => Some(wgpu::BlendState::ALPHA_BLENDING),
            Blend::Equations { colour, alpha, .. } => {
                Some(wgpu::BlendState { color: component(colour), alpha: component(alpha) })
            }
        },
        write_mask: channels
            .into_iter()
            .zip(state.colour_mask)
            .filter(|(_, is_on)| *is_on)
            .map(|it| it.0)
            .collect(),
    }
}

fn component(Equation { factors, join }: Equation) -> wgpu::BlendComponent {
    use wgpu::{BlendFactor as To, BlendOperation};
    let factors = if matches!(join, Join::Min | Join::Max) { [Factor::One; 2] } else { factors };
    let [src_factor, dst_factor] = factors.map(|factor| match factor {
        Factor::Zero => To::Zero,
        Factor::One => To::One,
        Factor::SourceColour => To::Src,
        Factor::OneMinusSourceColour => To::OneMinusSrc,
        Factor::SourceAlpha => To::SrcAlpha,
        Factor::OneMinusSourceAlpha => To::OneMinusSrcAlpha,
        Factor::DestinationColour => To::Dst,
        Factor::OneMinusDestinationColour => To::OneMinusDst,
        Factor::DestinationAlpha => To::DstAlpha,
        Factor::OneMinusDestinationAlpha => To::OneMinusDstAlpha,
        Factor::SourceAlphaSaturated => To::SrcAlphaSaturated,
        Factor::Constant => To::Constant,
        Factor::OneMinusConstant => To::OneMinusConstant,
    });
    let operation = match join {
        Join::Add => BlendOperation::Add,
        Join::Subtract => BlendOperation::Subtract,
        Join::ReverseSubtract => BlendOperation::ReverseSubtract,
        Join::Min => BlendOperation::Min,
        Join::Max => BlendOperation::Max,
    };
    wgpu::BlendComponent { src_factor, dst_factor, operation }
}

/// The same test where depth grows towards the camera.
fn reversed(compare: Compare) -> Compare {
    match compare {
        Compare::Less => Compare::Greater,
        Compare::LessEqual => Compare::GreaterEqual,
        Compare::Greater => Compare::Less,
        Compare::GreaterEqual => Compare::LessEqual,
        same => same,
    }
}

fn compare(compare: Compare) -> wgpu::CompareFunction {
    use wgpu::CompareFunction as To;
    match compare {
        Compare::Never => To::Never,
        Compare::Less => To::Less,
        Compare::Equal => To::Equal,
        Compare::LessEqual => To::LessEqual,
        Compare::Greater => To::Greater,
        Compare::NotEqual => To::NotEqual,
        Compare::GreaterEqual => To::GreaterEqual,
        Compare::Always => To::Always,
    }
}

fn face(face: StencilFace) -> wgpu::StencilFaceState {
    use wgpu::StencilOperation as To;
    let [fail_op, depth_fail_op, pass_op] =
        [face.on_fail, face.on_depth_fail, face.on_pass].map(|action| match action {
            StencilAction::Keep => To::Keep,
            StencilAction::Zero => To::Zero,
            StencilAction::Replace => To::Replace,
            StencilAction::Increment => To::IncrementClamp,
            StencilAction::Decrement => To::DecrementClamp,
            StencilAction::Invert => To::Invert,
            StencilAction::IncrementWrap => To::IncrementWrap,
            StencilAction::DecrementWrap => To::DecrementWrap,
        });
    wgpu::StencilFaceState { compare: compare(face.compare), fail_op, depth_fail_op, pass_op }
}
