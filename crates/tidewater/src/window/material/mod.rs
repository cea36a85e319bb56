//! The inspector of a material, which the workbench and the editor share, and the editor's panel round it.

mod fitting;
mod inspector;
mod pictures;
pub mod problems;
mod slots;

pub use self::{
    fitting::{Fitting, panel},
    inspector::Inspector,
    pictures::is_picture,
};
