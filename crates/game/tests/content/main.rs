//! Materials, textures and archives that are made here, whole and damaged, and real ones if they are at hand.

mod archives;
mod corpus;
mod damage;
mod fixtures;
mod materials;
mod search;
mod stand_ins;
mod textures;
mod water;
mod writers;
