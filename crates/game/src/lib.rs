//! A Source game's content: where it is, its archives, its materials and its textures.
//!
//! [`Content`] is the way in. It always gives a material, since a map must compile on a machine with no game: where
//! there is no file, a table of stock materials or a guess by name stands in, and [`Origin`] says which.

mod content;
mod mount;
mod name;
mod search;
mod stock;
mod vmt;
mod vtf;

pub use content::{Content, TextureError};
pub use mount::{LONGEST_PATH, MOST_FILES};
pub use name::material_name;
pub use search::{Game, Search, game_around, name_of_file};
pub use vmt::{
    CompileFlags, Guess, Keys, MOST_INCLUDES, MOST_KEYS, MOST_MATERIAL_BYTES, Origin, Place, Proxy, Vmt,
    Water, is_material,
};
pub use vtf::{Format, MOST_TEXELS, MOST_TEXTURE_BYTES, Vtf, VtfError};
