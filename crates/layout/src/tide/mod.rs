//! The `.tide` file: a layout as TOML. `docs/layout-format.md` gives every key.

mod bulk;
mod fields;
mod heights;
mod jobs;
mod map_file;
mod materials;
mod model_file;
mod mods;
mod packed;
mod paint;
mod paths;
mod plan;
mod planet;
mod read;
mod read_course;
mod read_landscape;
mod read_railway;
mod read_run;
mod read_sky;
mod read_track;
mod read_water;
mod save;
mod services;
mod shelf;
mod signals;
mod text;
mod traffic;
mod values;
mod write;
mod write_railway;
mod write_track;
mod write_water;

pub use model_file::{ModelFile, ModelReading, read_model};
pub use mods::Search;
pub use read::{Reading, at_their_lines, read, read_with, set_planet, worst_in_order};
pub use save::{replace_file, save, save_new, save_text};
pub(crate) use values::{MOST_BODIES, MOST_ENTRIES, MOST_LIGHTS, MOST_PATCHES, MOST_PLACES};
pub use write::write;

/// The version of the format that is written, and the newest that is read.
pub const FORMAT: i64 = 1;
