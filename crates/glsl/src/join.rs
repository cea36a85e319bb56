//! Both stages as the one text that the renderer takes, proved against every back end.

use std::collections::HashSet;

use naga::{
    Module, TypeInner,
    back::{hlsl, msl, spv},
    valid::{Capabilities, ValidationFlags, Validator},
};
use tidewater_material::HOST;

use crate::{
    limits,
    varyings::{Slot, slot_name},
    wgsl::{BUFFER, Refusal},
};

/// Entry points like the renderer's.
const TRIAL: &str = "
@vertex fn trial_vertex() -> Varyings { return own_vertex(Attributes()); }
@fragment fn trial_fragment(varyings: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return own_fragment(varyings, is_front);
}
";

/// The uniform buffer as naga lays it out.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub size: usize,
    /// Each member's offset and stride.
    pub members: Vec<(usize, usize)>,
}

pub fn join(stages: &[Vec<String>], slots: &[Slot]) -> String {
    let (mut fields, mut stores, mut loads) = (String::new(), String::new(), String::new());
    for (index, slot) in slots.iter().enumerate() {
        let name = slot_name(index);
        let (how, type_name) =
            if slot.is_flat { ("@interpolate(flat, either) ", "vec4i") } else { ("", "vec4f") };
        // The renderer has the first three locations.
        fields += &format!("    @location({}) {how}own_{name}: {type_name},\n", 3 + index);
        stores += &format!("    varyings.own_{name} = own_vertex_{name};\n");
        loads += &format!("    own_fragment_{name} = varyings.own_{name};\n");
    }
    let mut text = format!(include_str!("join.wgsl.in"), fields = fields, stores = stores, loads = loads);
    // A loop that counts the wrong way cannot be told from its text, and would hang the device.
    let bounded = format!("loop {{ own_turns += 1u; if own_turns > {}u {{ break; }}", limits::TURNS);
    let mut seen = HashSet::new();
    for declaration in stages.iter().flatten().filter(|declaration| seen.insert(*declaration)) {
        text.push('\n');
        text += &declaration.replace("loop {", &bounded);
    }
    text
}

/// Does what the device will, so that a failure is the user's message and not the renderer's.
pub fn prove(text: &str) -> Result<Layout, Refusal> {
    let whole = format!("{text}{HOST}{TRIAL}");
    let module =
        naga::front::wgsl::parse_str(&whole).map_err(|error| Refusal::unsupported(error.message()))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    let info = validator.validate(&module).map_err(|error| Refusal::of(&error))?;
    spv::write_vec(&module, &info, &spv::Options::default(), None).map_err(|error| Refusal::of(&error))?;
    let (options, pipeline) = (hlsl::Options::default(), hlsl::PipelineOptions::default());
    let written = hlsl::Writer::new(String::new(), &options, &pipeline).write(&module, &info, None);
    written.map_err(|error| Refusal::of(&error))?;
    // The first Metal with `@invariant`.
    let options = msl::Options { lang_version: (2, 1), ..msl::Options::default() };
    msl::write_string(&module, &info, &options, &msl::PipelineOptions::default())
        .map_err(|error| Refusal::of(&error))?;
    Ok(layout(&module))
}

fn layout(module: &Module) -> Layout {
    let buffer = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(BUFFER));
    let Some(TypeInner::Struct { members, span }) = buffer.map(|(_, found)| &found.inner) else {
        return Layout { size: 16, members: Vec::new() };
    };
    let members = members.iter().map(|member| {
        let stride = match &module.types[member.ty].inner {
            TypeInner::Array { stride, .. } => *stride,
            other => other.size(module.to_ctx()),
        };
        (member.offset as usize, stride as usize)
    });
    Layout { size: (*span as usize).next_multiple_of(16), members: members.collect() }
}
