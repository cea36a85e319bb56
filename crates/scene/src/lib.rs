//! What is to be drawn, as plain data.

mod mesh;

pub use mesh::{Mesh, Model, Part, Vertex};
