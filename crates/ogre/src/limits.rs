//! What a script may ask for. Real ones stay far below all of these.

/// Bytes of text in a script and its imports.
pub const BYTES: usize = 16 << 20;
/// Bytes in a word, or between two quotes.
pub const WORD: usize = 4096;
/// Imported files.
pub(crate) const IMPORTS: usize = 128;
/// Braces within braces.
pub const NESTING: usize = 16;
/// Parents of parents, and variables within variables.
pub(crate) const GENERATIONS: usize = 64;
/// Words that are read, inherited or filled in, where a block counts as [`BLOCK`].
pub(crate) const WORK: usize = 4_000_000;
/// What a block counts as.
pub const BLOCK: usize = 16;
/// Frames of an animated texture.
pub const FRAMES: usize = 256;
/// Passes of a technique that is drawn.
pub const PASSES: usize = 64;
/// Texture units of a pass that is drawn.
pub const UNITS: usize = 32;
/// Remarks that are listed.
pub(crate) const REMARKS: usize = 1000;
