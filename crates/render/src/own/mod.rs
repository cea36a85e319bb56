//! Users' own materials.
//!
//! Their colours are those that the screen shows, and their blends are meant for such colours. A solid pass puts
//! its colour in the G-buffer, marked as literal, and so is shadowed, mirrored, refracted and hazed like the rest.
//! Later passes of texture stages on the same pixels, which are called skins, blend with it there. Any other pass
//! draws on a canvas that holds the picture as it will be shown. The tone mapping leaves literal pixels
//! alone. Undoing it instead would need negative light for pure colours, and a white so bright that it glared.

mod canvas;
mod swatch;

pub(crate) use canvas::{CANVAS, Canvas};
pub use swatch::Swatch;

/// The format of literal colours in the G-buffer, which rounds less from one pass to the next than the canvas does.
pub(crate) const FINE: wgpu::TextureFormat = crate::gbuffer::FORMATS[1];
