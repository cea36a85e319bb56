//! A material's pass as a validated shader module.
