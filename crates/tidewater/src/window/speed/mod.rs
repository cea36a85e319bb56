//! How fast a window's picture is: what the user asks for, what is measured, and the level that follows from the two.

mod aims;
mod figures;
mod governor;
mod level;
mod meter;

pub use self::{
    aims::Aims,
    figures::Caption,
    governor::Governor,
    level::Level,
    meter::{Lap, Meter},
};
