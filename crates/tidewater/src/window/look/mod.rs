//! How the window looks: its theme, its icons and controls, and what is drawn over the picture.

mod buttons;
pub mod icons;
mod notices;
mod overlay;
pub mod panel;
pub mod theme;
mod thumbnails;

pub use self::{
    buttons::{IconButton, choice},
    notices::Notices,
    overlay::Overlay,
    thumbnails::{THUMBNAIL, THUMBNAIL_COLUMNS, Thumbnails},
};
