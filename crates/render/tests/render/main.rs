//! The renderer on a real device. Each picture is compared with a small reference, and also measured.

mod air;
mod allocation;
mod counts;
mod culling;
mod detail;
mod ground;
mod hitches;
mod lamps;
mod light;
mod maps;
mod materials;
mod motion;
mod night;
mod planet;
mod shaders;
mod shadows;
mod studio;
mod water;
mod weather;
