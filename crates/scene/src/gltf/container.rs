//! From a file's bytes to its document and its binary chunk.

use gltf::json::Root;
use serde_json::Value;
use tidewater_input::{Finding, Source, excerpt};

use super::fault::{Fault, Remarks, Result};

/// The most objects, lists, keys and commas in the JSON, whose tree takes many times the memory of its text.
const MOST_OBJECTS: usize = 1_000_000;
const MOST_LISTS: usize = 1_000_000;
const MOST_KEYS: usize = 3_000_000;
const MOST_COMMAS: usize = 8_000_000;

const SUPPORTED: [&str; 4] = [
    "EXT_mesh_gpu_instancing",
    "KHR_materials_emissive_strength",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// How the names begin of extensions that cannot change a model's shape.
const COSMETIC: [&str; 5] = ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "EXT_lights_"];

/// Whether the bytes begin as a GLB file or a JSON object does.
pub fn is_gltf(bytes: &[u8]) -> bool {
    let is_padding = |byte: &&u8| byte.is_ascii_whitespace() || b"\0\xEF\xBB\xBF\xFE\xFF".contains(byte);
    bytes.starts_with(b"glTF") || bytes.iter().find(|byte| !is_padding(byte)) == Some(&b'{')
}

pub(super) fn open<'a>(bytes: &'a [u8], remarks: &mut Remarks) -> Result<(Root, Option<&'a [u8]>)> {
    if !is_gltf(bytes) {
        return Err(unreadable("this is not a glTF or GLB file"));
    }
    let (json, chunk) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    let count = |wanted: u8| json.iter().filter(|byte| **byte == wanted).count();
    let limits = [(b'{', MOST_OBJECTS), (b'[', MOST_LISTS), (b':', MOST_KEYS), (b',', MOST_COMMAS)];
    if limits.into_iter().any(|(mark, most)| count(mark) > most) {
        return Err(Fault::too_large(format!(
            "{MOST_OBJECTS} objects, {MOST_LISTS} lists, {MOST_KEYS} keys and {MOST_COMMAS} values in its JSON"
        )));
    }
    let source =
        Source::decode("", json).map_err(|why| unreadable(&format!("its JSON cannot be read: {why}")))?;
    let mut tree: Value = serde_json::from_str(source.text()).map_err(|error| Fault {
        code: "syntax",
        ..Fault::damaged(format!("this is not valid JSON: {error}"))
    })?;
    match tree["asset"]["version"].as_str() {
        Some(version) if version.starts_with("2.") => {}
        Some(version) => return Err(other_version(&excerpt(version))),
        None => return Err(unreadable("this is JSON, but not glTF: it has no `asset.version`")),
    }
    check_extensions(&tree, remarks)?;
    prune(&mut tree, remarks);
    let root = serde_json::from_value(tree).map_err(|error| {
        // Only the text knows where the mistake is.
        let error = serde_json::from_str::<Root>(source.text()).err().unwrap_or(error);
        let (line, column) = (error.line(), error.column());
        let what = excerpt(error.to_string().split(" at line ").next().unwrap_or_default());
        Fault::damaged(format!("this is not valid glTF: {what}, at line {line} column {column}"))
    })?;
    Ok((root, chunk))
}

/// The JSON chunk of a GLB file, and its binary one.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let is_named = |at: usize, name: &[u8]| bytes.get(at + 4..at + 8) == Some(name);
    let cut = || unreadable("this GLB file is cut short, or its header is damaged");
    match word(4).ok_or_else(cut)? {
        2 => {}
        version => return Err(other_version(&version.to_string())),
    }
    let json = chunk(12).filter(|_| is_named(12, b"JSON") && word(8) <= Some(bytes.len())).ok_or_else(cut)?;
    let next = 20 + json.len();
    let binary = is_named(next, b"BIN\0").then(|| chunk(next).ok_or_else(cut)).transpose()?;
    // Some exporters pad with zeros, where the format asks for spaces.
    Ok((&json[..json.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)], binary))
}

fn check_extensions(tree: &Value, remarks: &mut Remarks) -> Result<()> {
    let lacking = |key: &str| {
        let names = tree[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        names.filter(|name| !SUPPORTED.contains(name))
    };
    let is_cosmetic = |name: &str| COSMETIC.iter().any(|start| name.starts_with(start));
    if let Some(name) = lacking("extensionsRequired").find(|name| !is_cosmetic(name)) {
        return Err(Fault {
            code: "unsupported-extension",
            message: format!("it needs the extension {}, which this version lacks", excerpt(name)),
            fix: "export it again without that extension; for most, turn compression off",
        });
    }
    for name in lacking("extensionsUsed").chain(lacking("extensionsRequired")) {
        let message = format!("the extension {} is ignored: this version lacks it", excerpt(name));
        remarks.add(Finding::warning("unsupported-extension", message));
    }
    Ok(())
}

/// Takes out what is never read, so that no oddity in it can refuse the file, and fills in what the schema's
/// types want and the format does not.
fn prune(tree: &mut Value, remarks: &mut Remarks) {
    for (key, message) in [
        ("animations", "animations are skipped: the model is drawn at rest"),
        ("skins", "skins are skipped: meshes are drawn as they were bound"),
        ("cameras", "cameras are skipped"),
    ] {
        let taken = tree.as_object_mut().and_then(|tree| tree.remove(key));
        if taken.is_some_and(|list| list.get(0).is_some()) {
            remarks.skipped(message);
        }
    }
    let scenes = tree.get_mut("scenes").and_then(Value::as_array_mut);
    for scene in scenes.into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    drop_extras(tree);
}

/// They may be any value, but the schema's types take only objects.
fn drop_extras(tree: &mut Value) {
    match tree {
        Value::Object(object) => {
            object.remove("extras");
            object.values_mut().for_each(drop_extras);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_extras),
        _ => {}
    }
}

fn unreadable(message: &str) -> Fault {
    Fault { code: "unreadable", message: message.to_owned(), fix: "copy or export the model again" }
}

fn other_version(version: &str) -> Fault {
    let message = format!("this is glTF version {version}, and only version 2 is read");
    Fault { code: "other-version", message, fix: "export it as glTF 2.0" }
}
