//! Source maps: VMF, and its compile to a tree, portals and water volumes.
