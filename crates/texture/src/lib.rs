//! Users' images as textures.
//!
//! Bytes reach the shader as they are stored, because users' materials do their own colour conversion. Equal
//! requests give the same [`Arc`](std::sync::Arc) while anyone holds it, so the renderer uploads each image once.

mod cache;
mod card;
mod decode;
mod room;
mod shapes;

pub use card::{missing, plain, test_pattern};
pub use decode::{EXTENSIONS, LARGEST_SIDE, MOST_BYTES, MOST_TEXELS, load};
pub use room::{check_room, count, count_texture};
pub use shapes::{as_cube, as_flat, cube};
