//! Translating a shader for each graphics interface, as wgpu will on the user's machine.

use naga::back::{hlsl, msl, spv};

use crate::{Shader, ShaderError};

/// A shading language that a driver takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Direct3D 12, at shader model 5.1: the least that wgpu uses.
    Hlsl,
    /// Metal 2.0, or 2.1 for a user's passes, whose positions must be the same from one pass to the next.
    Metal,
    /// Vulkan.
    SpirV,
}

impl Shader {
    /// Every entry point, in another language.
    pub fn translate(&self, language: Language) -> Result<Vec<u8>, ShaderError> {
        let translated = match language {
            Language::Hlsl => self.hlsl(),
            Language::Metal => self.metal(),
            Language::SpirV => self.spir_v(),
        };
        translated.map_err(|error| ShaderError {
            place: self.name.to_owned(),
            message: format!("{language:?}: {error}"),
        })
    }

    fn hlsl(&self) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let (options, pipeline) = (hlsl::Options::default(), hlsl::PipelineOptions::default());
        let mut text = String::new();
        let written =
            hlsl::Writer::new(&mut text, &options, &pipeline).write(&self.module, &self.info, None)?;
        written.entry_point_names.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(text.into_bytes())
    }

    fn metal(&self) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let options = msl::Options { lang_version: (2, self.is_own.into()), ..msl::Options::default() };
        let (text, written) =
            msl::write_string(&self.module, &self.info, &options, &msl::PipelineOptions::default())?;
        written.entry_point_names.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(text.into_bytes())
    }

    fn spir_v(&self) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let words = spv::write_vec(&self.module, &self.info, &spv::Options::default(), None)?;
        Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
    }
}
