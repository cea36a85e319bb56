//! Track geometry, the track graph and train physics.
