//! The layout document, its file and its scene.
