//! Portals between clusters, and what can be seen through them.
