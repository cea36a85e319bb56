//! A scene in, a picture out.
//!
//! A frame is a list of views, the camera's, the shadow maps' and those that water mirrors, which share one path for
//! culling and drawing (`draw`). Opaque surfaces go to a G-buffer and are lit once; water and glass are drawn over that
//! with the same lights and air; the result is averaged over time and tone-mapped. Each of those steps has a folder,
//! with its WGSL beside its Rust. The renderer knows no trains, files or windows.

mod air;
mod bloom;
mod clouds;
mod device;
mod draw;
mod frame;
mod gbuffer;
mod ground;
mod heavens;
mod lamps;
mod lighting;
mod options;
mod own;
mod planet;
mod renderer;
pub mod shaders;
mod shadow;
mod sky;
mod stats;
mod taa;
mod targets;
mod tonemap;
mod water;

pub use air::AirSample;
pub use device::{Gpu, GpuError, Tally};
pub use options::{AirMethod, LEAST_SHADED_SHARE, Options};
pub use own::Swatch;
pub use renderer::{Renderer, Survey};
pub use stats::{DeviceMemory, DeviceTime, FrameStats, GroundMethod, GroundStats, PassTime, VisibleWater};
pub use water::WaterPlanes;
