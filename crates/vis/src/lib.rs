//! Portals between clusters, and what can be seen through them.
//!
//! [`Portals`] is the graph that a BSP compiler leaves in a `.prt` file. [`Vis`] answers which clusters may see
//! which, working out only what each question needs.
//!
//! The classic portal flow follows every chain of portals out of every portal, and open ground has millions of
//! them. Here the unit of work is a pair of clusters, nearest first, and `judge` settles it in one of three ways:
//!
//! - A sight line runs between the two (`ray`), which also settles every pair along it.
//! - No neighbour of one sees the other, so no line could leave it.
//! - A flow from both ends at once (`search`, `chain`) finds a chain of portals or finds that there is none. It
//!   enters only clusters that both ends see.

mod beam;
mod chain;
mod graph;
mod judge;
mod known;
mod polygon;
mod portals;
mod progress;
mod random;
mod ray;
mod search;
mod set;
mod vis;
pub mod yardstick;

pub use portals::{MOST_CLUSTERS, MOST_POINTS, MOST_PORTALS, Portal, Portals};
pub use progress::{Cancelled, Progress};
pub use set::ClusterSet;
pub use vis::{Options, Pvs, Vis};
