//! The `.meta` file beside each asset, which holds its uuid and its import settings.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use serde_json::{Value as Json, json};
use tidewater_input::{Source, read_bytes};
use tidewater_material::{Filter, Sampler, Wrap};

use super::respelt;
use crate::effect::MOST_BYTES;

/// What follows an image's uuid to name its texture, its cubemap and its sprite frame.
pub const TEXTURE: &str = "6c48a";
pub const CUBE: &str = "b47c0";
pub const SPRITE_FRAME: &str = "f9941";

const WRAPS: [(&str, Wrap); 3] =
    [("clamp-to-edge", Wrap::Clamp), ("repeat", Wrap::Repeat), ("mirrored-repeat", Wrap::Mirror)];
const FILTERS: [(&str, Option<Filter>); 3] =
    [("none", None), ("nearest", Some(Filter::Nearest)), ("linear", Some(Filter::Linear))];

pub struct Meta(Json);

impl Meta {
    /// Where an asset's is, or would be.
    pub fn path_of(asset: &Path) -> PathBuf {
        respelt(asset.with_added_extension("meta"))
    }

    pub fn of(asset: &Path) -> Option<Self> {
        Self::read(&Self::path_of(asset))
    }

    pub fn read(path: &Path) -> Option<Self> {
        let source = Source::decode("", &read_bytes(path, MOST_BYTES as u64).ok()?).ok()?;
        serde_json::from_str(source.text()).ok().map(Self)
    }

    pub fn uuid(&self) -> Option<String> {
        self.0["uuid"].as_str().map(str::to_ascii_lowercase)
    }

    /// The uuids of a `.cubemap`'s images.
    pub fn faces(&self) -> Option<Vec<String>> {
        let face =
            |side: &&str| Some(self.0["userData"][side].as_str()?.split('@').next()?.to_ascii_lowercase());
        ["right", "left", "top", "bottom", "front", "back"].iter().map(face).collect()
    }

    pub fn sampler(&self) -> Option<Sampler> {
        let places = [&self.0["subMetas"][TEXTURE], &self.0["subMetas"][CUBE], &self.0];
        let data =
            places.map(|place| &place["userData"]).into_iter().find(|data| data["wrapModeS"].is_string())?;
        let wrap = |key| WRAPS.iter().find(|(name, _)| data[key] == *name).map_or(Wrap::Repeat, |it| it.1);
        let filter = |key| FILTERS.iter().find(|(name, _)| data[key] == *name).and_then(|it| it.1);
        Some(Sampler {
            wrap: ["wrapModeS", "wrapModeT"].map(wrap),
            minify: filter("minfilter").unwrap_or(Filter::Linear),
            magnify: filter("magfilter").unwrap_or(Filter::Linear),
            mipmaps: filter("mipfilter"),
            anisotropy: data["anisotropy"].as_u64().unwrap_or(1).clamp(1, 16) as u8,
        })
    }
}

/// A `.meta` for an effect or a material. It is marked as not imported, so Cocos fills in the rest.
pub fn new(importer: &str, uuid: &str) -> Json {
    json!({ "ver": "1.0.0", "importer": importer, "imported": false, "uuid": uuid, "files": [], "subMetas": {}, "userData": {} })
}

/// A `.meta` for an image that is read by this sampler.
pub fn new_image(uuid: &str, sampler: Sampler, is_cube: bool) -> Json {
    let wrap = |wrap| WRAPS.iter().find(|it| it.1 == wrap).unwrap_or(&WRAPS[0]).0;
    let filter = |filter| FILTERS.iter().find(|it| it.1 == filter).unwrap_or(&FILTERS[0]).0;
    let (id, importer, name, kind) = match is_cube {
        true => (CUBE, "erp-texture-cube", "textureCube", "texture cube"),
        false => (TEXTURE, "texture", "texture", "texture"),
    };
    let mut part = new(importer, &format!("{uuid}@{id}"));
    (part["id"], part["name"]) = (id.into(), name.into());
    part["userData"] = json!({
        "wrapModeS": wrap(sampler.wrap[0]),
        "wrapModeT": wrap(sampler.wrap[1]),
        "minfilter": filter(Some(sampler.minify)),
        "magfilter": filter(Some(sampler.magnify)),
        "mipfilter": filter(sampler.mipmaps),
        "anisotropy": sampler.anisotropy,
        "isUuid": true,
        "imageUuidOrDatabaseUri": uuid,
    });
    let mut meta = new("image", uuid);
    meta["userData"] = json!({ "type": kind, "redirect": part["uuid"] });
    meta["subMetas"][id] = part;
    meta
}

/// A random uuid, of version 4. The standard library's hashers are seeded by the system.
pub fn new_uuid() -> String {
    let [high, low] = [0, 1].map(|half| RandomState::new().hash_one(half));
    let digits = format!("{:016x}{:016x}", high & !0xf000 | 0x4000, low >> 2 | 1 << 63);
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-")
}
