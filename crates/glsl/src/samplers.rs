//! Splitting each combined sampler into the texture and the sampler that WGSL wants.
//!
//! The two are put together again as the first argument of a texture function, and passed side by side to any
//! other.

use std::{collections::HashSet, sync::Arc};

use crate::{
    token::{Token, has},
    variable::Shape,
};

/// The engine's maps, which are not textures here but values that `tw_read` takes.
const ENGINE_MAPS: [&str; 5] =
    ["cc_environment", "cc_diffuseMap", "cc_lightingMap", "cc_shadowMap", "cc_spotShadowMap"];

const TEXTURE_FUNCTIONS: &str = "texture textureLod textureProj textureProjLod textureGrad textureProjGrad \
    textureOffset textureLodOffset textureProjOffset textureProjLodOffset textureGradOffset textureProjGradOffset \
    textureSize texelFetch texelFetchOffset textureGather textureGatherOffset textureQueryLevels";

/// A name in scope, with its shape if it is a sampler.
struct Name {
    text: Arc<str>,
    shape: Option<Shape>,
    depth: usize,
}

pub fn sampler_name(texture: &str) -> String {
    format!("tw_sampler_{texture}")
}

/// The types of a sampler: combined, and of its texture alone.
pub fn types(shape: Shape) -> (&'static str, &'static str) {
    if shape == Shape::Cube { ("samplerCube", "textureCube") } else { ("sampler2D", "texture2D") }
}

/// Sends reads of the engine's maps to the functions that stand in for them.
pub fn redirect(tokens: &mut [Token]) {
    for index in 2..tokens.len() {
        let is_read = || tokens[index - 2].is("fragTextureLod") || is_first_of_texture_call(tokens, index);
        if tokens[index].is_any(&ENGINE_MAPS) && is_read() {
            tokens[index - 2].text = "tw_read".into();
        }
    }
}

fn is_first_of_texture_call(tokens: &[Token], index: usize) -> bool {
    index >= 2
        && tokens[index - 1].is("(")
        && TEXTURE_FUNCTIONS.split(' ').any(|name| tokens[index - 2].is(name))
}

/// Rewrites one function.
pub fn split(tokens: &[Token], globals: &[(Arc<str>, Shape)]) -> Vec<Token> {
    let global =
        |(text, shape): &(Arc<str>, Shape)| Name { text: text.clone(), shape: Some(*shape), depth: 0 };
    let mut scope: Vec<_> = globals.iter().map(global).collect();
    let mut samplers: HashSet<_> = scope.iter().map(|name| name.text.clone()).collect();
    // A local that hides a sampler does so only after its own initialiser.
    let mut declared = Vec::new();
    let (mut done, mut depth, mut next) = (Vec::new(), 0, 0);
    while let Some(token) = tokens.get(next) {
        let index = next;
        next += 1;
        let mut write = |texts: &[&str]| done.extend(texts.iter().map(|text| token.with(text)));
        if depth == 0
            && let Some(shape) = Shape::of(&token.text).filter(|shape| shape.is_sampler())
        {
            match tokens.get(next).filter(|name| name.is_word()) {
                Some(name) => {
                    write(&[types(shape).1, &name.text, ",", "sampler", &sampler_name(&name.text)]);
                    scope.push(Name { text: name.text.clone(), shape: Some(shape), depth });
                    samplers.insert(name.text.clone());
                    next += 1;
                }
                None => write(&[types(shape).1, ",", "sampler"]),
            }
            continue;
        }
        match &*token.text {
            ";" => scope.append(&mut declared),
            "{" => {
                scope.append(&mut declared);
                depth += 1;
            }
            "}" => {
                depth = depth.saturating_sub(1);
                scope.retain(|name| name.depth <= depth);
            }
            _ if index == 0 || !samplers.contains(&token.text) => {}
            _ if tokens[index - 1].is_word() && !tokens[index - 1].is_any(&["return", "else", "do"]) => {
                declared.extend((!has(tokens, next, "(")).then(|| Name {
                    text: token.text.clone(),
                    shape: None,
                    depth,
                }));
            }
            name => {
                let shape = scope.iter().rfind(|known| *known.text == *name).and_then(|known| known.shape);
                let is_argument = tokens[index - 1].is_any(&["(", ","])
                    && (has(tokens, next, ",") || has(tokens, next, ")"));
                if let Some(shape) = shape.filter(|_| is_argument) {
                    // Macros put their arguments in brackets, which a pair of arguments cannot be in.
                    let mut first = index;
                    while first >= 2
                        && tokens[first - 1].is("(")
                        && tokens[first - 2].is_any(&["(", ","])
                        && has(tokens, next, ")")
                    {
                        (first, next) = (first - 1, next + 1);
                    }
                    done.truncate(done.len() - (index - first));
                    let sampler = sampler_name(name);
                    let texts: &[&str] = if is_first_of_texture_call(tokens, first) {
                        &[types(shape).0, "(", name, ",", &sampler, ")"]
                    } else {
                        &[name, ",", &sampler]
                    };
                    done.extend(texts.iter().map(|text| token.with(text)));
                    continue;
                }
            }
        }
        done.push(token.clone());
    }
    done
}
