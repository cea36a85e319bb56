//! The one buffer and the texture units that both stages share.

use std::sync::Arc;

use crate::{
    Kind,
    dialect::written_name,
    limits, samplers,
    stage::Stage,
    token::{Fault, Token, made},
    variable::{Scalar, Shape, Variable},
};

/// The GLSL name of the block.
pub const BLOCK: &str = "TwUniforms";

#[derive(Debug)]
pub struct Member {
    pub variable: Variable,
    shape: Shape,
}

impl Member {
    pub fn name(&self) -> &str {
        written_name(&self.variable.name.text)
    }

    pub fn kind(&self) -> Kind {
        self.shape.kind()
    }

    /// A wider type to store it as, where std140 and WGSL would not lay it out alike.
    fn widened(&self) -> Option<String> {
        match self.shape {
            Shape::Matrix(columns, rows) if (columns, rows) != (4, 4) => Some("mat4".to_owned()),
            Shape::Vector(Scalar::Bool, _) if self.variable.length.is_some() => Some("uvec4".to_owned()),
            Shape::Vector(scalar, ..4) if self.variable.length.is_some() => {
                Some(format!("{}4", scalar.vector()))
            }
            _ => None,
        }
    }

    /// With the padding after it, when members go from large to small.
    fn bytes(&self) -> usize {
        match (self.shape, self.variable.length) {
            (Shape::Vector(_, length @ ..3), None) => 4 * length,
            (Shape::Vector(..), length) => 16 * length.unwrap_or(1),
            (_, length) => 64 * length.unwrap_or(1),
        }
    }

    /// Its declaration in a stage, if it has one.
    fn find<'a>(&self, stage: &'a Stage) -> Option<&'a Token> {
        stage
            .outline
            .uniforms
            .iter()
            .map(|uniform| &uniform.name)
            .find(|name| written_name(&name.text) == self.name())
    }
}

#[derive(Debug, Default)]
pub struct Uniforms {
    /// In the order of the buffer.
    pub members: Vec<Member>,
    /// In the order of their units.
    pub textures: Vec<Member>,
}

impl Uniforms {
    pub fn merge(stages: [&Stage; 2]) -> Result<Self, Fault> {
        let (mut merged, mut bytes) = (Self::default(), 0);
        for stage in stages {
            for variable in &stage.outline.uniforms {
                if variable.type_name.text.contains("sampler") && !stage.reaches(&variable.name.text) {
                    continue;
                }
                let member = Member { variable: variable.clone(), shape: variable.shape()? };
                let mut known = merged.members.iter().chain(&merged.textures);
                if let Some(known) = known.find(|known| known.name() == member.name()) {
                    known.variable.agree(variable)?;
                } else if member.shape.is_sampler() {
                    merged.textures.push(member);
                } else {
                    bytes += member.bytes();
                    merged.members.push(member);
                }
                if bytes > limits::UNIFORM_BYTES {
                    let message = format!("the uniforms take more than {} KiB", limits::UNIFORM_BYTES >> 10);
                    return Err(variable.name.error("glsl-limit", message));
                }
            }
        }
        merged.members.sort_by_key(|member| std::cmp::Reverse(member.bytes().min(16)));
        Ok(merged)
    }

    /// The samplers that a stage declares, by its names for them.
    pub fn samplers(&self, stage: &Stage) -> Vec<(Arc<str>, Shape)> {
        self.textures
            .iter()
            .filter_map(|texture| Some((texture.find(stage)?.text.clone(), texture.shape)))
            .collect()
    }

    /// The whole block, in which a stage can name only the members that it declared, and its textures.
    pub fn declare(&self, stage: &Stage) -> Vec<Token> {
        let (mut tokens, mut after) = (Vec::new(), Vec::new());
        for (index, member) in self.members.iter().enumerate() {
            let (variable, hidden) = (&member.variable, format!("tw_member{index}"));
            let (own, widened) = (member.find(stage), member.widened());
            let name = own.filter(|_| widened.is_none()).map_or(&*hidden, |own| &own.text);
            let stored = widened.as_deref().unwrap_or(&variable.type_name.text);
            let brackets = variable.brackets();
            tokens
                .append(&mut made(&format!("{stored} {name}{brackets};"), &own.unwrap_or(&variable.name).at));
            if let Some(own) = own.filter(|own| widened.is_some() && stage.reaches(&own.text)) {
                let (element, full) = (&variable.type_name.text, variable.full_type());
                let parts: Vec<_> = match variable.length {
                    Some(length) => {
                        (0..length).map(|index| format!("{element}({hidden}[{index}])")).collect()
                    }
                    None => vec![hidden],
                };
                after.append(&mut made(
                    &format!("{full} {} = {full}({});", own.text, parts.join(", ")),
                    &own.at,
                ));
            }
        }
        if !tokens.is_empty() {
            let at = &stage.entry.at;
            tokens.splice(..0, made(&format!("layout(std140, set = 1, binding = 0) uniform {BLOCK} {{"), at));
            tokens.append(&mut made("};", at));
        }
        for (unit, texture) in self.textures.iter().enumerate() {
            let Some(own) = texture.find(stage) else { continue };
            let (binding, type_name) = (1 + 2 * unit, samplers::types(texture.shape).1);
            let text = format!(
                "layout(set = 1, binding = {binding}) uniform {type_name} {};
                 layout(set = 1, binding = {}) uniform sampler {};",
                own.text,
                binding + 1,
                samplers::sampler_name(&own.text),
            );
            tokens.append(&mut made(&text, &own.at));
        }
        tokens.append(&mut after);
        tokens
    }
}
