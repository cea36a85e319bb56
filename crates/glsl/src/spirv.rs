//! Calling glslang.

use glslang::{Compiler, CompilerOptions, ShaderInput, ShaderSource, ShaderStage, error::GlslangError};

use crate::token::Token;

/// The line, from 1, of the first token in [`text`].
pub const FIRST_LINE: usize = 2;

/// One token to a line, so that a line in a message names a token, and the user's layout leaves no trace.
pub fn text(tokens: &[Token]) -> String {
    let mut text = "#version 450\n".to_owned();
    for token in tokens {
        text.push_str(&token.text);
        text.push('\n');
    }
    text.replace('\0', " ")
}

/// SPIR-V, or glslang's log.
pub fn compile(text: &str, is_vertex: bool) -> Result<Vec<u32>, String> {
    let compiler = Compiler::acquire().ok_or("glslang did not start")?;
    let stage = if is_vertex { ShaderStage::Vertex } else { ShaderStage::Fragment };
    let source = ShaderSource::from(text);
    let input = ShaderInput::new(&source, stage, &CompilerOptions::default(), None, None);
    input.and_then(|input| compiler.create_shader(input)?.compile()).map_err(|error| match error {
        GlslangError::PreprocessError(log) | GlslangError::ParseError(log) | GlslangError::LinkError(log) => {
            log.log
        }
        other => other.to_string(),
    })
}
