//! Our own versions of Cocos's built-in chunks, which are built on the renderer's `host_*` functions.

use std::{collections::HashMap, sync::LazyLock};

#[derive(Clone, Copy, Debug)]
pub struct Chunk {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! chunk {
    ($name:literal) => {
        Chunk { name: $name, text: include_str!(concat!("chunks/", $name, ".chunk")) }
    };
}

/// What every stage starts with.
pub const PRELUDE: Chunk = chunk!("prelude/all");

const PRELUDE_PARTS: &[Chunk] = &[
    chunk!("prelude/functions"),
    chunk!("prelude/host"),
    chunk!("prelude/stage"),
    chunk!("prelude/switches"),
];

pub const ALL: &[Chunk] = &[
    chunk!("builtin/functionalities/fog"),
    chunk!("builtin/functionalities/shadow-map"),
    chunk!("builtin/functionalities/world-transform"),
    chunk!("builtin/internal/alpha-test"),
    chunk!("builtin/internal/embedded-alpha"),
    chunk!("builtin/internal/sprite-common"),
    chunk!("builtin/internal/sprite-texture"),
    chunk!("builtin/uniforms/cc-csm"),
    chunk!("builtin/uniforms/cc-environment"),
    chunk!("builtin/uniforms/cc-forward-light"),
    chunk!("builtin/uniforms/cc-global"),
    chunk!("builtin/uniforms/cc-local"),
    chunk!("builtin/uniforms/cc-shadow"),
    chunk!("common/color/aces"),
    chunk!("common/color/gamma"),
    chunk!("common/common-define"),
    chunk!("common/data/packing"),
    chunk!("common/data/unpack"),
    chunk!("common/graph-expression/base"),
    chunk!("common/lighting/attenuation"),
    chunk!("common/math/number"),
    chunk!("common/math/transform"),
    chunk!("common/texture/texture-lod"),
    chunk!("legacy/decode"),
    chunk!("legacy/decode-base"),
    chunk!("legacy/decode-standard"),
    chunk!("legacy/fog-base"),
    chunk!("legacy/fog-fs"),
    chunk!("legacy/fog-vs"),
    chunk!("legacy/input"),
    chunk!("legacy/input-standard"),
    chunk!("legacy/lightingmap-fs"),
    chunk!("legacy/lightingmap-vs"),
    chunk!("legacy/local-batch"),
    chunk!("legacy/main-functions/general-vs"),
    chunk!("legacy/main-functions/outline-fs"),
    chunk!("legacy/main-functions/outline-vs"),
    chunk!("legacy/morph"),
    chunk!("legacy/output"),
    chunk!("legacy/output-standard"),
    chunk!("legacy/sh-fs"),
    chunk!("legacy/sh-vs"),
    chunk!("legacy/shading-cluster-additive"),
    chunk!("legacy/shading-standard"),
    chunk!("legacy/shading-standard-additive"),
    chunk!("legacy/shading-standard-base"),
    chunk!("legacy/shading-toon"),
    chunk!("legacy/shadow-map-base"),
    chunk!("legacy/shadow-map-fs"),
    chunk!("legacy/shadow-map-vs"),
    chunk!("legacy/skinning"),
    chunk!("legacy/standard-surface-entry"),
    chunk!("lighting-models/includes/common"),
];

/// Names from before the chunks were put in folders, other than those that only lack the folder.
const RENAMED: [(&str, &str); 2] =
    [("common", "common/common-define"), ("texture", "builtin/internal/embedded-alpha")];

/// The names of the built-in chunks.
pub fn builtin_chunks() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|chunk| chunk.name)
}

pub fn find(name: &str) -> Option<Chunk> {
    // A relative path into the engine's own folder.
    let name = name.rsplit_once("chunks/").map_or(name, |(_, inside)| inside);
    let name = RENAMED.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new);
    let named = |name: &str| ALL.iter().chain(PRELUDE_PARTS).find(|chunk| chunk.name == name);
    named(name)
        .or_else(|| named(&format!("legacy/{}", name.trim_start_matches("cc-"))))
        .or_else(|| ALL.iter().find(|chunk| chunk.name.rsplit('/').next() == Some(name)))
        .copied()
}

pub fn is_of_surface_shaders(name: &str) -> bool {
    ["surfaces/", "shading-entries/", "lighting-models/"].iter().any(|folder| name.starts_with(folder))
}

/// The chunk that declares a function, a type or a value.
pub fn home_of(name: &str) -> Option<&'static str> {
    static HOMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let declared = |chunk: &'static Chunk| {
            chunk.text.lines().filter_map(declared_name).map(|name| (name, chunk.name))
        };
        ALL.iter().flat_map(declared).collect()
    });
    HOMES.get(name).copied()
}

/// As [`home_of`], but only for the engine's uniforms, which every stage has.
pub fn home_of_value(name: &str) -> Option<&'static str> {
    name.starts_with("cc_")
        .then(|| home_of(name))
        .flatten()
        .filter(|home| home.starts_with("builtin/uniforms/"))
}

/// The last word of what a top-level line starts with.
fn declared_name(line: &str) -> Option<&str> {
    match line.split_once("define ") {
        Some((_, rest)) if line.starts_with('#') => rest.split([' ', '(']).next(),
        _ if line.starts_with(char::is_alphabetic) => {
            line.split(['(', '=', '[', ';', '{']).next()?.split_whitespace().last()
        }
        _ => None,
    }
}
