//! Logs and compiled maps.

mod bsp;
mod corpus;
mod log;
mod writer;
