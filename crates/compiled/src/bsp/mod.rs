//! Compiled maps, versions 19 to 21.
//!
//! A finished map can run to hundreds of megabytes of lighting and packed content, so only the lumps that are needed
//! are read, and of the packed files only the directory and the few that matter.

mod cubemaps;
mod lumps;
mod pak;
mod visibility;
mod water;

use std::{
    io::{self, Read, Seek},
    path::Path,
};

pub use cubemaps::{Cubemap, Picture};
pub use lumps::is_bsp;
use lumps::{Lump, Lumps};
use pak::Pak;
use tidewater_input::{Finding, ReadError, open_file};
pub use visibility::Visibility;
pub use water::Water;

/// Twice what VBSP writes. Each leaf of water costs a row of the PVS.
const MOST_LEAVES: usize = 131_072;

/// What is read of a compiled map.
#[derive(Clone, Debug)]
pub struct Bsp {
    /// Of the format.
    pub version: i32,
    /// The `mapversion` of the save that was compiled.
    pub revision: i32,
    /// How many there are; none after a leak.
    pub clusters: usize,
    /// Only those that are in a cluster.
    pub leaves: Vec<Leaf>,
    /// Absent if VVIS never ran. The file does not say whether it ran with `-fast`.
    pub visibility: Option<Visibility>,
    /// Those of brush entities too.
    pub waters: Vec<Water>,
    /// One for each `env_cubemap`.
    pub cubemaps: Vec<Cubemap>,
    /// The map's name when it was compiled, if its packed cubemaps show it.
    pub compiled_as: Option<String>,
    /// What was damaged, and left out.
    pub findings: Vec<Finding>,
}

/// A convex piece of open space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaf {
    /// Less than [`Bsp::clusters`].
    pub cluster: usize,
    /// The least and the greatest corner, in whole units.
    pub bounds: [[f64; 3]; 2],
    /// Which of [`Bsp::waters`] fills it.
    pub water: Option<usize>,
}

/// Why a compiled map could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file itself.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// It does not start as one does.
    #[error("it is not a compiled Source map{0}")]
    Foreign(&'static str),
    /// Another branch of the engine wrote it.
    #[error("it is a compiled map of version {0}, and only 19 to 21 are read")]
    Version(i32),
    /// It is cut short, or contradicts itself.
    #[error("it is damaged: {0}; compile or copy it again")]
    Damaged(String),
    /// It has more of something than any compiler writes.
    #[error("it has more than {0} {1}, which is the limit")]
    Limit(usize, &'static str),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Read(error.into())
    }
}

impl Bsp {
    /// Reads an ordinary file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::read(open_file(path)?)
    }

    /// Reads from the start of anything that can seek.
    pub fn read(reader: impl Read + Seek) -> Result<Self, Error> {
        let mut lumps = Lumps::new(reader)?;
        let mut waters = water::read(&mut lumps)?;
        let mut leaves = read_leaves(&mut lumps, waters.len())?;
        let visibility = Visibility::read(lumps.bytes(Lump::VISIBILITY)?)?;
        let in_leaves = leaves.iter().map(|leaf| leaf.cluster + 1).max().unwrap_or(0);
        let clusters = visibility.as_ref().map_or(in_leaves, Visibility::clusters);
        leaves.retain(|leaf| leaf.cluster < clusters);
        let origins = cubemaps::origins(&mut lumps)?;
        let (version, revision, mut findings) = (lumps.version, lumps.revision, Vec::new());
        let (cubemaps, compiled_as) = match Pak::new(lumps.into_section(Lump::PAK)?) {
            Ok(pak) => {
                water::unpack_materials(&mut waters, &pak);
                cubemaps::judge(&origins, &pak)
            }
            Err(cause) => {
                let message = format!("the packed files cannot be read, so no cubemap is judged: {cause}");
                findings.push(Finding::warning("damaged-pak", message).with_fix("compile the map again"));
                (origins.into_iter().map(Cubemap::unknown).collect(), None)
            }
        };
        Ok(Self { version, revision, clusters, leaves, visibility, waters, cubemaps, compiled_as, findings })
    }
}

fn read_leaves(lumps: &mut Lumps<impl Read + Seek>, waters: usize) -> Result<Vec<Leaf>, Error> {
    // The first version of the lump keeps each leaf's ambient light with it.
    let size = if lumps.version_of(Lump::LEAVES) == 0 { 56 } else { 32 };
    let leaves = lumps.records(Lump::LEAVES, size, |record| {
        let corner = |start: usize| [0, 2, 4].map(|axis| f64::from(record.i16(start + axis)));
        Some(Leaf {
            cluster: usize::try_from(record.i16(4)).ok()?,
            bounds: [corner(8), corner(14)],
            water: usize::try_from(record.i16(28)).ok().filter(|&water| water < waters),
        })
    })?;
    if leaves.len() > MOST_LEAVES {
        return Err(Error::Limit(MOST_LEAVES, "leaves"));
    }
    Ok(leaves.into_iter().flatten().collect())
}
