//! Users' materials of any format, from their files to the renderer. The command line and both windows share it.
//!
//! What is wanted of a file is always a [`MaterialEntry`](tidewater_layout::MaterialEntry), and what comes of it a
//! [`Worn`].

mod file;
mod pool;
mod stamp;
pub mod studio;
pub mod valve;
mod wardrobe;
mod worn;

pub use self::{
    file::{Document, EXTENSIONS, Format, Opened, built_in, write_new},
    stamp::Stamp,
    wardrobe::Wardrobe,
    worn::{Dressing, Worn},
};
