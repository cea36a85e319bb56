//! Users' own materials.
//!
//! Their colours are those that the screen shows, and their blends are meant for such colours. A solid pass puts
//! its colour in the G-buffer, marked as literal, and so is shadowed, mirrored, refracted and hazed like the rest.
//! Any other draws on a canvas that holds the picture as it will be shown. The tone mapping leaves literal pixels
//! alone. Undoing it instead would need negative light for pure colours, and a white so bright that it glared.

mod canvas;
mod swatch;

pub(crate) use canvas::{CANVAS, Canvas, Painter};
pub use swatch::Swatch;
