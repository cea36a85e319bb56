//! Whether each cubemap was built.
//!
//! VBSP packs one black `cubemapdefault` and a copy of it for every `env_cubemap`, and `buildcubemaps` later replaces
//! the copies. So the archive's checksums tell them apart, and no picture need be read.

use std::io::{Read, Seek};

use super::{
    Error,
    lumps::{Lump, Lumps},
    pak::{Packed, Pak},
};

/// The engine's limit is 1024.
const MOST_CUBEMAPS: usize = 8192;
/// VBSP's stand-ins are 32 pixels a side, and never larger than this.
const MOST_STAND_IN_BYTES: u64 = 80_000;

/// An `env_cubemap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cubemap {
    /// In whole units.
    pub origin: [i32; 3],
    /// What players see with HDR off.
    pub low_range: Picture,
    /// And with it on.
    pub high_range: Picture,
}

/// What is packed for a cubemap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    /// Nothing.
    Missing,
    /// The black one that VBSP makes.
    StandIn,
    /// What `buildcubemaps` saw.
    Built,
    /// The packed files cannot be read.
    Unknown,
}

impl Cubemap {
    pub(super) fn unknown(origin: [i32; 3]) -> Self {
        Self { origin, low_range: Picture::Unknown, high_range: Picture::Unknown }
    }

    /// Whether `buildcubemaps` was run, with HDR on or off.
    pub fn is_built(&self) -> bool {
        [self.low_range, self.high_range].contains(&Picture::Built)
    }

    /// Whether it is certain that it was not.
    pub fn is_unbuilt(&self) -> bool {
        !self.is_built() && self.low_range != Picture::Unknown
    }
}

pub(super) fn origins(lumps: &mut Lumps<impl Read + Seek>) -> Result<Vec<[i32; 3]>, Error> {
    let origins = lumps.records(Lump::CUBEMAPS, 16, |record| [0, 4, 8].map(|axis| record.i32(axis)))?;
    if origins.len() > MOST_CUBEMAPS { Err(Error::Limit(MOST_CUBEMAPS, "cubemaps")) } else { Ok(origins) }
}

/// Each cubemap, and the name of the folder that they are packed in.
pub(super) fn judge(origins: &[[i32; 3]], pak: &Pak<impl Read + Seek>) -> (Vec<Cubemap>, Option<String>) {
    let folder_of = |stem: &str| {
        let endings = [format!("/{stem}.vtf"), format!("/{stem}.hdr.vtf")];
        pak.files.keys().find_map(|name| {
            let name = name.strip_prefix("materials/maps/")?;
            endings.iter().find_map(|ending| name.strip_suffix(ending))
        })
    };
    let stem = |[x, y, z]: [i32; 3]| format!("c{x}_{y}_{z}");
    let folder = folder_of("cubemapdefault").or_else(|| folder_of(&stem(*origins.first()?)));
    let file =
        |stem: &str, ending: &str| pak.files.get(&format!("materials/maps/{}/{stem}{ending}", folder?));
    let picture = |origin, ending| match (file(&stem(origin), ending), file("cubemapdefault", ending)) {
        (None, _) => Picture::Missing,
        (Some(own), Some(default)) if own.fingerprint == default.fingerprint => Picture::StandIn,
        (Some(own), None) if is_black(own, pak) => Picture::StandIn,
        (Some(_), _) => Picture::Built,
    };
    let cubemap = |&origin| Cubemap {
        origin,
        low_range: picture(origin, ".vtf"),
        high_range: picture(origin, ".hdr.vtf"),
    };
    (origins.iter().map(cubemap).collect(), folder.map(str::to_owned))
}

/// For when the default has been deleted. Black is all zeros in every format, but for a 1 in each DXT5 block. VBSP
/// leaves a few stray bytes in it.
fn is_black(file: &Packed, pak: &Pak<impl Read + Seek>) -> bool {
    pak.read(file, MOST_STAND_IN_BYTES)
        .is_some_and(|bytes| bytes.iter().filter(|&&byte| byte > 1).count() * 50 < bytes.len())
}
