//! A stage as a whole shader for glslang.
//!
//! It has no inputs or outputs. They are plain globals, and the WGSL around it fills and reads those whose
//! names start with `tw_io_`. That leaves the real entry points to the renderer.

use tidewater_input::{Remark, excerpt};

use crate::{
    dialect::written_name,
    flow, samplers,
    stage::Stage,
    token::{Fault, Token, made},
    uniforms::Uniforms,
    variable::{Shape, Variable},
    varyings::{Varyings, slot_name},
};

/// The attributes that a mesh has. It has one set of coordinates, which serves as the second too.
const ATTRIBUTES: [(&str, &str); 7] = [
    ("a_position", "vec4(tw_io_position, 1.0)"),
    ("a_normal", "vec4(tw_io_normal, 1.0)"),
    ("a_tangent", "tw_io_tangent"),
    ("a_texCoord", "vec4(tw_io_uv, 0.0, 1.0)"),
    ("a_texCoord1", "vec4(tw_io_uv, 0.0, 1.0)"),
    ("a_uv0", "vec4(tw_io_uv, 0.0, 1.0)"),
    ("a_color", "tw_io_colour"),
];

const VERTEX_IO: &str = "vec3 tw_io_position; vec3 tw_io_normal; vec4 tw_io_tangent; vec2 tw_io_uv; \
    vec4 tw_io_colour; vec4 tw_io_clip;";
const FRAGMENT_IO: &str = "vec4 tw_io_pixel; bool tw_io_is_front; vec4 tw_io_result;";

/// Stand-ins that do less than GLSL's own variables.
const LESSER: [(&str, &str); 2] =
    [("tw_index", "is always zero here"), ("tw_frag_depth", "has no effect here")];

pub fn assemble(
    stage: &Stage,
    uniforms: &Uniforms,
    varyings: &Varyings,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Token>, Fault> {
    let (at, outline) = (&stage.entry.at, &stage.outline);
    let mut tokens = made(if stage.is_vertex { VERTEX_IO } else { FRAGMENT_IO }, at);
    for (index, slot) in varyings.slots.iter().enumerate() {
        let type_name = if slot.is_flat { "ivec4" } else { "vec4" };
        tokens.append(&mut made(&format!("{type_name} tw_io_{};", slot_name(index)), at));
    }
    tokens.append(&mut uniforms.declare(stage));
    let is_reached = |variable: &&Variable| stage.reaches(&variable.name.text);
    for (variables, are_attributes) in [(&outline.inputs, stage.is_vertex), (&outline.outputs, false)] {
        for variable in variables.iter().filter(is_reached) {
            variable.shape()?;
            let value = if are_attributes { attribute(variable, remarks) } else { String::new() };
            let text = format!("{} {} {value};", variable.full_type(), variable.name.text);
            tokens.append(&mut made(&text, &variable.name.at));
        }
    }
    let textures = uniforms.samplers(stage);
    for item in &outline.items {
        if item.is_function {
            tokens.append(&mut samplers::split(&flow::mend(&item.tokens), &textures));
        } else {
            tokens.extend_from_slice(&item.tokens);
        }
    }
    for (name, what) in LESSER {
        if let Some(cause) = stage.reached.get(name) {
            let written = cause.at.source.text().get(cause.at.span.clone()).unwrap_or_default();
            remarks.push(cause.warning("glsl-ignored", format!("`{}` {what}", excerpt(written))));
        }
    }
    tokens.append(&mut main(stage, varyings));
    Ok(tokens)
}

/// An attribute's initialiser. A global without one is zero in WGSL.
fn attribute(variable: &Variable, remarks: &mut Vec<Remark>) -> String {
    let name = written_name(&variable.name.text);
    let is_vector = matches!(variable.shape(), Ok(Shape::Vector(..))) && variable.length.is_none();
    if let Some((_, value)) = ATTRIBUTES.iter().find(|(known, _)| *known == name && is_vector) {
        return format!("= {}({value})", variable.type_name.text);
    }
    if variable.name.is_builtin {
        return String::new();
    }
    let message = format!("meshes have no attribute `{}`, so it reads as zero", excerpt(name));
    remarks.push(variable.name.warning("unknown-attribute", message));
    String::new()
}

fn main(stage: &Stage, varyings: &Varyings) -> Vec<Token> {
    let start = stage.start();
    let is_colour = |output: &&Variable| stage.reaches(&output.name.text) && output.full_type() == "vec4";
    let call = match (stage.entry.function.as_deref(), stage.is_vertex) {
        (None | Some("main"), true) => format!("{start}();"),
        (None | Some("main"), false) => match stage.outline.outputs.iter().find(is_colour) {
            Some(output) => format!("{start}(); tw_io_result = {};", output.name.text),
            None if stage.reaches("tw_frag_data") => format!("{start}(); tw_io_result = tw_frag_data[0];"),
            None => format!("{start}();"),
        },
        (_, true) => format!("tw_io_clip = {start}();"),
        (_, false) => format!("tw_io_result = {start}();"),
    };
    let at = &stage.entry.at;
    let (before, after) =
        if stage.is_vertex { (&[][..], &varyings.stores[..]) } else { (&varyings.loads[..], &[][..]) };
    [&made("void main() {", at), before, &made(&call, at), after, &made("}", at)].concat()
}
