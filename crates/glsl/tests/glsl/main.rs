//! Effect GLSL in, WGSL or a message out. Compiling already proves the WGSL against every back end.

mod chunks;
mod corpus;
mod effect;
mod language;
mod mistakes;
mod settings;

use std::sync::Arc;

use effect::Effect;
use tidewater_glsl::{Compiled, Pair};
use tidewater_input::{Remark, Source};

const PLAIN_VERTEX: &str = "in vec3 a_position; vec4 vert() { return vec4(a_position, 1.0); }";
const PLAIN_FRAGMENT: &str = "vec4 frag() { return vec4(1.0); }";

/// An effect whose fragment program starts on line 1. A stage with a `main` starts there.
fn pair(vertex: &str, fragment: &str) -> Result<Pair, Vec<Remark>> {
    let text = format!("CCProgram fs %{{ {fragment}\n}}%\nCCProgram vs %{{ {vertex}\n}}%");
    let entry = |text: &str, bare, named| if text.contains("void main") { bare } else { named };
    Effect(Arc::new(Source::new("test.effect", text)))
        .pair(entry(vertex, "vs", "vs:vert"), entry(fragment, "fs", "fs:frag"))
}

fn try_compile(vertex: &str, fragment: &str) -> Result<Arc<Compiled>, Vec<Remark>> {
    pair(vertex, fragment)?.compile(&Default::default())
}

#[track_caller]
fn compile(vertex: &str, fragment: &str) -> Arc<Compiled> {
    match try_compile(vertex, fragment) {
        Ok(compiled) => compiled,
        Err(remarks) => panic!("{:?}\nin {vertex}\n{fragment}", remarks[0].finding),
    }
}

/// The text that a remark underlines.
fn underlined(remark: &Remark) -> &str {
    &remark.source.text()[remark.finding.span.clone().unwrap()]
}
