//! Water volumes, and the materials that the mapper gave them.

use std::{
    collections::BTreeMap,
    io::{Read, Seek},
    sync::Arc,
};

use tidewater_input::Source;

use super::{
    Error,
    lumps::{Lump, Lumps},
    pak::Pak,
};

/// The compilers' own limit.
pub(crate) const MOST_WATER_VOLUMES: usize = 32_768;
/// What VBSP writes as the height of water that meets no air.
const NO_SURFACE: f32 = 16384.0;
const LONGEST_NAME: usize = 260;
const MOST_MATERIAL_BYTES: u64 = 64 << 10;
/// Packed water materials that are read. Any more are sought in the game instead.
const MOST_MATERIALS: usize = 256;

/// A body of water with one height.
#[derive(Clone, Debug)]
pub struct Water {
    /// Of its surface, if it has one.
    pub height: Option<f64>,
    /// Of its bed.
    pub lowest: f64,
    /// As it is named in the map's source, in small letters.
    pub material: String,
    /// The material's file, if it is packed in the map.
    pub packed: Option<Arc<Source>>,
}

pub(super) fn read(lumps: &mut Lumps<impl Read + Seek>) -> Result<Vec<Water>, Error> {
    let volumes = lumps.records(Lump::WATER, 12, |record| (record.f32(0), record.f32(4), record.i16(8)))?;
    if volumes.is_empty() {
        return Ok(Vec::new());
    }
    if volumes.len() > MOST_WATER_VOLUMES {
        return Err(Error::Limit(MOST_WATER_VOLUMES, "water volumes"));
    }
    let textures = lumps.records(Lump::MAPPINGS, 72, |record| record.count(68))?;
    let names = lumps.records(Lump::TEXTURES, 32, |record| record.count(12))?;
    let starts = lumps.records(Lump::NAME_STARTS, 4, |record| record.count(0))?;
    let text = lumps.bytes(Lump::NAMES)?;
    let name_of = |mapping: i16| {
        let start = *starts.get(*names.get(*textures.get(usize::try_from(mapping).ok()?)?)?)?;
        let name = text.get(start..)?.iter().take(LONGEST_NAME).take_while(|&&byte| byte != 0);
        Some(String::from_utf8_lossy(&Vec::from_iter(name.copied())).replace('\\', "/").to_lowercase())
    };
    let water = |(height, lowest, mapping): (f32, f32, i16)| Water {
        height: (height.abs() < NO_SURFACE).then_some(f64::from(height) + 0.0),
        lowest: if lowest.is_finite() { f64::from(lowest) + 0.0 } else { 0.0 },
        material: unpatched(&name_of(mapping).unwrap_or_default()).to_owned(),
        packed: None,
    };
    Ok(volumes.into_iter().map(water).collect())
}

/// VBSP makes copies of a water's material for its depth and for its cubemap. It names each `maps/MAP/` and then the
/// name before, with `_depth_N` or `_X_Y_Z` after it.
fn unpatched(name: &str) -> &str {
    let without_number = |name| {
        let (rest, number): (&str, &str) = str::rsplit_once(name, '_')?;
        number.parse::<i32>().is_ok().then_some(rest)
    };
    let original = |name| {
        let (_, inner) = str::strip_prefix(name, "maps/")?.split_once('/')?;
        let rest = without_number(inner)?;
        rest.strip_suffix("_depth").or_else(|| without_number(without_number(rest)?))
    };
    std::iter::successors(Some(name), |&name| original(name)).last().unwrap_or(name)
}

pub(super) fn unpack_materials(waters: &mut [Water], pak: &Pak<impl Read + Seek>) {
    let mut known = BTreeMap::new();
    for water in waters {
        let name = format!("materials/{}.vmt", water.material);
        let Some(file) = pak.files.get(&name) else { continue };
        if known.len() < MOST_MATERIALS || known.contains_key(&name) {
            let read = |name: &String| Source::decode(name, &pak.read(file, MOST_MATERIAL_BYTES)?).ok();
            water.packed = known.entry(name).or_insert_with_key(|name| read(name).map(Arc::new)).clone();
        }
    }
}
