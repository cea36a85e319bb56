//! How much a user's text may ask for. Each is far above what real effects use.

/// Includes inside includes.
pub const INCLUDE_DEPTH: usize = 64;
/// Bytes of one stage with its includes.
pub const STAGE_BYTES: usize = 2 << 20;
/// Tokens of one stage, before or after its macros are expanded.
pub const STAGE_TOKENS: usize = 200_000;
/// Tokens that macros may make in one stage, counting those that are expanded again, and a long one as several.
pub const MACRO_TOKENS: usize = 500_000;
/// Bytes of a name or a number, which is what GLSL ES allows.
pub const WORD: usize = 1024;
/// Brackets, `#if`s or macros inside their own kind.
pub const NESTING: usize = 64;
/// Macros that a material may set, and uniforms.
pub const NAMES: usize = 1024;
/// Operators in one statement, and branches and loops in one function.
pub const CHAIN: usize = 2000;
/// Expressions of a stage once every call is written out, as drivers do.
pub const INLINED: u64 = 2_000_000;
/// Bytes of the uniform buffer, which is what WebGL 2 promises.
pub const UNIFORM_BYTES: usize = 16 << 10;
/// Bytes of one variable.
pub const VARIABLE_BYTES: u32 = 64 << 10;
/// Locations of four components for varyings: WebGL 2's 15, less the renderer's 3.
pub const VARYINGS: usize = 12;
/// Compiled pairs that are remembered.
pub const CACHED: usize = 256;
/// Tokens of one statement, such as a table of numbers.
pub const STATEMENT_TOKENS: usize = 20_000;
/// The turns of all loops together, for one vertex or pixel. After that each loop ends at once.
pub const TURNS: u32 = 32_768;
