//! A compiled Source map as a scene.
