//! What Valve's compilers leave behind: the log of a compile, and the compiled map.
//!
//! Neither needs the map's source. [`log`] judges what VBSP, VVIS and VRAD said, and [`bsp`] reads the few facts that
//! only the finished file holds, such as whether its cubemaps were ever built.

pub mod bsp;
pub mod log;
