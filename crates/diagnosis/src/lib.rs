//! What is wrong with a Source map.
