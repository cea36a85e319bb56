//! A material's pass as a validated shader module.
//!
//! A shader is a list of WGSL [`Chunk`]s, each a file of its own. WGSL declarations may come in any order, so
//! joining the files is all the importing that is needed. A pass's features become constants ahead of them,
//! and the driver removes the branches that are off.

mod stages;
mod translate;

use std::sync::Arc;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
pub use stages::of_stages;
use tidewater_material::{Features, Shaders};
pub use translate::Language;

/// One WGSL file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// For messages.
    pub name: &'static str,
    /// The source.
    pub text: &'static str,
}

/// A shader before it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// For messages and graphics debuggers.
    pub name: &'static str,
    /// The files.
    pub chunks: Vec<Chunk>,
    /// The optional parts that are on.
    pub features: Features,
    /// A user's functions, which the files call.
    pub own: Option<Arc<Shaders>>,
}

/// Why a shader cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {message}")]
pub struct ShaderError {
    /// `file:line`, or the shader's name where no line is known.
    pub place: String,
    /// The cause.
    pub message: String,
}

/// A shader that has passed validation.
#[derive(Debug)]
pub struct Shader {
    name: &'static str,
    is_own: bool,
    module: naga::Module,
    info: ModuleInfo,
}

impl Source {
    /// The whole shader as one text.
    pub fn wgsl(&self) -> String {
        let Features {
            colour_map,
            surface_map,
            light_map,
            second_map,
            cutout,
            world_mapped,
            wall_mapped,
            reflections,
            refraction,
            lamps,
            landless,
            skin,
            ..
        } = self.features;
        // One line, so that `place` can count from the next.
        let constants = format!(
            "const COLOUR_MAP = {colour_map}; const SURFACE_MAP = {surface_map}; const CUTOUT = {cutout}; \
             const LIGHT_MAP = {light_map}; const SECOND_MAP = {second_map}; \
             const WORLD_MAPPED = {world_mapped}; const WALL_MAPPED = {wall_mapped}; \
             const REFLECTIONS = {reflections}; const REFRACTION = {refraction}; \
             const HAS_LAMPS = {lamps}; const LANDLESS = {landless}; const SKIN = {skin};\n"
        );
        let lines = self.chunks.iter().flat_map(|chunk| chunk.text.lines());
        let text = lines.fold(constants, |text, line| text + line + "\n");
        match self.own.as_deref() {
            Some(Shaders { wgsl, takes_world_positions, .. }) => {
                format!("{text}const TAKES_WORLD_POSITIONS = {takes_world_positions};\n{wgsl}")
            }
            None => text,
        }
    }

    /// Parses and validates it, allowing nothing that the least device lacks.
    pub fn validate(&self) -> Result<Shader, ShaderError> {
        let text = self.wgsl();
        let module = naga::front::wgsl::parse_str(&text).map_err(|error| ShaderError {
            place: self.place(error.location(&text)),
            message: error.to_string(),
        })?;
        let validated = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
        let info = validated.map_err(|error| {
            let causes =
                std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
            let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            let innermost = error.spans().last().map(|(span, _)| span.location(&text));
            ShaderError { place: self.place(innermost), message }
        })?;
        Ok(Shader { name: self.name, is_own: self.own.is_some(), module, info })
    }

    fn place(&self, location: Option<naga::SourceLocation>) -> String {
        let mut line = location.map_or(0, |location| location.line_number as usize - 1);
        for chunk in &self.chunks {
            let lines = chunk.text.lines().count();
            if (1..=lines).contains(&line) {
                return format!("{}:{line}", chunk.name);
            }
            line = line.saturating_sub(lines);
        }
        self.name.to_owned()
    }
}

impl Shader {
    /// The size in bytes of a struct, and the name and offset of each member, to compare with Rust's.
    pub fn layout_of(&self, name: &str) -> Option<(usize, Vec<(&str, usize)>)> {
        self.module.types.iter().find_map(|(_, found)| match &found.inner {
            naga::TypeInner::Struct { members, span } if found.name.as_deref() == Some(name) => {
                let offsets =
                    members.iter().map(|m| (m.name.as_deref().unwrap_or_default(), m.offset as usize));
                Some((*span as usize, offsets.collect()))
            }
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_placed_in_its_own_file() {
        let chunks = vec![
            Chunk { name: "first.wgsl", text: "fn one() -> f32 {\n    return 1.0;\n}" },
            Chunk { name: "second.wgsl", text: "fn two() -> f32 {\n    return one() + won();\n}\n" },
        ];
        let error =
            Source { name: "test", chunks, features: Features::default(), own: None }.validate().unwrap_err();
        assert_eq!(error.place, "second.wgsl:2");
        assert!(error.message.contains("won"), "{error}");
    }
}
