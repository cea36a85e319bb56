//! From the words of GLSL ES 1.00 and 3.00, which effects mix freely, to those of version 450.

use std::{collections::HashSet, sync::Arc};

use crate::{
    outline::Outline,
    token::{Token, has},
};

/// Marks a name of the user's that had to change.
const MARK: &str = "tw_user_";

/// Ordinary names in one of the ES versions that 450 keeps for itself, and `main`, which the wrapper takes.
const RESERVED: &str = "main sample buffer shared patch subroutine precise coherent volatile restrict readonly \
    writeonly noperspective double dvec2 dvec3 dvec4 filter input output active common partition resource half fixed \
    long short superp external interface sampler samplerShadow texture1D texture2D texture3D textureCube \
    textureBuffer image1D image2D image3D imageCube imageBuffer subpassInput smooth flat centroid layout";

/// Functions that ES 1.00 lacks, so that effects bring their own. glslang does not let them be defined again.
const LATER: &str = "round roundEven trunc sinh cosh tanh asinh acosh atanh inverse transpose determinant modf isnan \
    isinf outerProduct fma frexp ldexp noise1 noise2 noise3 noise4";

/// Old and extension names, and functions that WGSL lacks, which `chunks/prelude/functions` stands in for.
const CALLS: [(&str, &str); 17] = [
    ("texture2D", "texture"),
    ("textureCube", "texture"),
    ("texture2DProj", "textureProj"),
    ("texture2DLod", "textureLod"),
    ("texture2DLodEXT", "textureLod"),
    ("textureCubeLod", "textureLod"),
    ("textureCubeLodEXT", "textureLod"),
    ("texture2DProjLod", "textureProjLod"),
    ("texture2DProjLodEXT", "textureProjLod"),
    ("texture2DGradEXT", "textureGrad"),
    ("textureCubeGradEXT", "textureGrad"),
    ("isnan", "tw_isnan"),
    ("isinf", "tw_isinf"),
    ("modf", "tw_modf"),
    ("outerProduct", "tw_outerProduct"),
    ("dFdy", "tw_dFdy"),
    ("texture2DGrad", "textureGrad"),
];

/// GLSL's own variables, each with the global of `chunks/prelude/stage` that stands in for it.
const VARIABLES: [(&str, &str); 13] = [
    ("gl_Position", "tw_io_clip"),
    ("gl_PointSize", "tw_point_size"),
    ("gl_VertexID", "tw_index"),
    ("gl_VertexIndex", "tw_index"),
    ("gl_InstanceID", "tw_index"),
    ("gl_InstanceIndex", "tw_index"),
    ("gl_FragCoord", "tw_frag_coord"),
    ("gl_FrontFacing", "tw_io_is_front"),
    ("gl_PointCoord", "tw_point_coord"),
    ("gl_FragColor", "tw_io_result"),
    ("gl_FragData", "tw_frag_data"),
    ("gl_FragDepth", "tw_frag_depth"),
    ("gl_FragDepthEXT", "tw_frag_depth"),
];

/// What a function of the user's is called after [`translate`].
pub fn safe_name(name: &str) -> String {
    if RESERVED.split(' ').any(|word| word == name) { format!("{MARK}{name}") } else { name.to_owned() }
}

/// What the user called something.
pub fn written_name(name: &str) -> &str {
    let stood_in = VARIABLES.iter().chain(&CALLS).find(|(_, ours)| *ours == name && ours.starts_with("tw_"));
    stood_in.map_or(name.strip_prefix(MARK).unwrap_or(name), |(written, _)| written)
}

pub fn translate(outline: &mut Outline) {
    let reserved: HashSet<_> = RESERVED.split(' ').collect();
    let functions = outline.items.iter().filter(|item| item.is_function);
    let defined: HashSet<_> = functions.map(|item| item.names[0].clone()).collect();
    let replaced: HashSet<_> = LATER.split(' ').filter(|name| defined.contains(*name)).collect();
    let mut called: HashSet<Arc<str>> = HashSet::new();
    for item in &mut outline.items {
        if item.is_function && replaced.contains(&*item.names[0]) {
            item.names[0] = format!("{MARK}{}", item.names[0]).into();
        }
        drop_instances(&mut item.tokens, &outline.instances);
        for index in 0..item.tokens.len() {
            let is_call = has(&item.tokens, index + 1, "(");
            let token = &mut item.tokens[index];
            let table: &[_] = if is_call { &CALLS } else { &VARIABLES };
            if let Some((_, ours)) = table.iter().find(|(written, _)| token.is(written))
                && !defined.contains(&token.text)
                && !token.is_builtin
            {
                token.text = (*ours).into();
            }
            if is_call && !token.is_builtin && replaced.contains(&*token.text) {
                token.text = format!("{MARK}{}", token.text).into();
            }
            if is_call {
                called.insert(token.text.clone());
            }
        }
    }
    // These move to the top, where one named `step` or `texture` would hide the function.
    let outside = || outline.uniforms.iter().chain(&outline.inputs).chain(&outline.outputs);
    let hiding: HashSet<_> =
        outside().map(|it| it.name.text.clone()).filter(|name| called.contains(name)).collect();
    let rename = |text: &mut Arc<str>, is_call: bool| {
        if reserved.contains(&**text) || (!is_call && hiding.contains(text)) {
            *text = format!("{MARK}{text}").into();
        }
    };
    for item in &mut outline.items {
        item.names.iter_mut().for_each(|name| rename(name, item.is_function));
        for index in 0..item.tokens.len() {
            let is_call = has(&item.tokens, index + 1, "(");
            rename(&mut item.tokens[index].text, is_call);
        }
    }
    for variable in outline.uniforms.iter_mut().chain(&mut outline.inputs).chain(&mut outline.outputs) {
        rename(&mut variable.name.text, false);
    }
}

/// Turns `block.member` into `member`, since all blocks become one.
fn drop_instances(tokens: &mut Vec<Token>, instances: &HashSet<Arc<str>>) {
    for token in std::mem::take(tokens) {
        if !(token.is(".") && tokens.pop_if(|last| instances.contains(&last.text)).is_some()) {
            tokens.push(token);
        }
    }
}
