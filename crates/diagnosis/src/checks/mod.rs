//! One module for each family of mistakes.

pub(crate) mod brushes;
pub(crate) mod cubemaps;
pub(crate) mod damage;
pub(crate) mod leak;
pub(crate) mod materials;
pub(crate) mod shore;
pub(crate) mod skybox;
pub(crate) mod views;
