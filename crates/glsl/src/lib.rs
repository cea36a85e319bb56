//! Cocos Creator's GLSL as WGSL functions.
//!
//! ```text
//! expand:   include ► survey
//! compile:  preprocess ► outline ► stage ► uniforms, varyings ► assemble ► spirv ► wgsl ► join
//! ```
//!
//! The preprocessor is our own, because Cocos's rules are not GLSL's and because every token must remember
//! where the user wrote it. glslang then checks the code, and naga turns its SPIR-V into WGSL. naga's own
//! GLSL reader would save the C++, but it refuses or panics on code that real effects have.

mod arithmetic;
mod assemble;
mod chunks;
mod dialect;
mod explain;
mod flow;
mod include;
mod interface;
mod join;
mod limits;
mod loops;
mod macros;
mod mend;
mod outline;
mod pair;
mod pragma;
mod preprocess;
mod rules;
mod samplers;
mod spirv;
mod stage;
mod survey;
mod token;
mod translate;
mod uniforms;
mod variable;
mod varyings;
mod wgsl;

pub use chunks::builtin_chunks;
pub use interface::{Compiled, Declared, Entry, Includes, Kind, Macro, MacroKind, Text, Uniform};
pub use pair::{Pair, expand};
