//! Portals between clusters, and what can be seen through them.
//!
//! [`Portals`] is the graph that a BSP compiler leaves in a `.prt` file. [`Vis`] answers which clusters may see
//! which, working out only what each question needs.

mod beam;
mod flow;
mod graph;
mod portals;
mod progress;
mod set;
mod vis;

pub use portals::{MOST_CLUSTERS, MOST_POINTS, MOST_PORTALS, Portal, Portals};
pub use progress::{Cancelled, Progress};
pub use set::ClusterSet;
pub use vis::{Options, Pvs, SharedView, Vis};
