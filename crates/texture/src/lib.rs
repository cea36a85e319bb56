//! Users' images as textures.
//!
//! Bytes reach the shader as they are stored, because users' materials do their own colour conversion. Equal
//! requests give the same [`Arc`](std::sync::Arc) while anyone holds it, so the renderer uploads each image once.

mod allowance;
mod cache;
mod card;
mod decode;
mod shapes;

pub use allowance::Allowance;
pub use card::{missing, plain, test_pattern};
pub use decode::{EXTENSIONS, LARGEST_SIDE, MOST_BYTES, MOST_TEXELS, load};
pub use shapes::{as_cube, as_flat, cube};
