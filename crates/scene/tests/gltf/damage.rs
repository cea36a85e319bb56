use tidewater_input::{Severity, has_errors};

use super::*;

#[track_caller]
fn assert_stops(reading: &Reading, code: &str, saying: &str) {
    let last = reading.findings.last().expect("a finding");
    assert!(reading.asset.is_none() && last.code == code && last.message.contains(saying), "{last:?}");
}

#[test]
fn each_mistake_is_named() {
    let endless = json!({ "componentType": 5125, "type": "SCALAR", "count": 4_000_000_000_u32 });
    for (path, value, code, saying) in [
        ("nodes/0/children", json!([0]), "bad-model", "its own ancestor"),
        ("nodes/0/mesh", json!(7), "bad-model", "mesh 7"),
        ("nodes/0/scale", json!([1e30, 1e30, 1]), "bad-model", "from the origin"),
        ("nodes/0/name", json!(3), "bad-model", "at line 1"),
        ("accessors/0/count", json!(3), "bad-model", "vertex 3 of only 3"),
        ("accessors/0/count", json!(5), "bad-model", "past the end"),
        ("bufferViews/0/byteOffset", json!(u64::MAX), "bad-model", "past the end"),
        ("accessors/1", endless, "too-large", "4000000 triangles"),
        ("asset/version", json!("1.0"), "other-version", "version 1.0"),
        ("buffers/0/uri", json!("gone.bin"), "missing-file", "`gone.bin`"),
        ("buffers/0/uri", json!("https://models.invalid/a.bin"), "missing-file", "only paths relative"),
        ("buffers/0/uri", json!("%2Fa.bin"), "missing-file", "only paths relative"),
        (
            "extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "unsupported-extension",
            "KHR_draco_mesh",
        ),
    ] {
        assert_stops(&File::square().with(path, value).read(), code, saying);
    }
    assert_stops(&gltf::read("test", b"solid cube", &[]), "unreadable", "not a glTF");
    assert_stops(&gltf::read("test", &b"{\"a\":".repeat(100_000), &[]), "syntax", "JSON");
}

#[test]
fn what_is_skipped_is_named() {
    let file = File::square().with("extensionsUsed", json!(["KHR_texture_transform", "KHR_materials_sheen"]));
    let reading = file.with("animations", json!([{}])).read();
    let [sheen, animations] = &reading.findings[..] else { panic!("{reading:?}") };
    assert!(sheen.severity == Severity::Warning && sheen.message.contains("KHR_materials_sheen"));
    assert!(animations.message.contains("animations") && reading.asset.is_some());
}

#[test]
fn extras_may_be_anything_but_not_a_million_lists() {
    for (path, value) in
        [("extras", json!("text")), ("nodes/0/extras", json!(3)), ("asset/extras", json!([1]))]
    {
        assert!(File::square().with(path, value).read().findings.is_empty(), "{path}");
    }
    let nested = json!(vec![json!([[[[[[[[[[]]]]]]]]]]); 100_000]);
    assert_stops(&File::square().with("extras", nested).read(), "too-large", "1000000 lists");
}

#[test]
fn a_long_chain_of_nodes_needs_no_stack() {
    let links = (1..50_000).map(|next| json!({ "children": [next] }));
    let file = File::square().with("nodes", links.chain([json!({ "mesh": 0 })]).collect());
    assert_eq!(file.asset().triangles(), 2);
}

/// The path of every value in a tree.
fn paths(tree: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match tree {
        Value::Array(list) => list.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect(),
        Value::Object(map) => map.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = children.iter().flat_map(|(key, child)| paths(child, &format!("{path}/{key}")));
    below.chain([path.to_owned()]).collect()
}

#[test]
fn no_wrong_value_or_cut_is_a_panic() {
    let survives = |bytes: &[u8]| {
        let reading = gltf::read("test", bytes, &[]);
        assert_eq!(reading.asset.is_none(), has_errors(&reading.findings));
        reading.asset.map(|asset| asset.vehicle(&Settings::default()))
    };
    let glb = writing::sample();
    (0..glb.len()).for_each(|length| assert!(survives(&glb[..length]).is_none()));
    for at in 0..glb.len() {
        survives(&[&glb[..at], &[0xFF], &glb[at + 1..]].concat());
    }

    let (mut tree, binary) = writing::chunks(&glb);
    tree["buffers"][0]["uri"] = format!("data:;base64,{}", BASE64_STANDARD.encode(binary)).into();
    (tree["bufferViews"][0]["byteStride"], tree["nodes"][0]["name"]) = (12.into(), "wheel".into());
    tree["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 0 } } });
    let indices = json!({ "bufferView": 1, "byteOffset": 0, "componentType": 5121 });
    tree["accessors"][0]["sparse"] = json!({ "count": 1, "indices": indices, "values": { "bufferView": 1 } });
    assert!(survives(tree.to_string().as_bytes()).is_some());
    let wrong = json!([0, 1, 2, 3, 5, 5126, -1, 1e38, u32::MAX, u64::MAX, "MAT4", "SCALAR", null, [], {}]);
    for path in paths(&tree, "") {
        for value in wrong.as_array().unwrap() {
            let mut changed = tree.clone();
            *changed.pointer_mut(&path).unwrap() = value.clone();
            survives(changed.to_string().as_bytes());
        }
    }
}

#[test]
fn millions_of_keys_are_refused_before_they_are_parsed() {
    let text = format!("{{{}", "\"a\":0,".repeat(3_000_001));
    assert_stops(&gltf::read("test", text.as_bytes(), &[]), "too-large", "3000000 keys");
}

#[test]
fn a_path_may_climb_but_only_to_an_ordinary_file_of_bounded_size() {
    let root = tempfile::tempdir().unwrap();
    let folders = [root.path().join("models")];
    std::fs::create_dir(&folders[0]).unwrap();
    let read = |length: Option<u64>| {
        let uri = length.map_or("../models", |length| {
            std::fs::File::create(root.path().join("a.bin")).unwrap().set_len(length).unwrap();
            "../a.bin"
        });
        gltf::read(
            "test",
            File::square().with("buffers/0/uri", json!(uri)).0.to_string().as_bytes(),
            &folders,
        )
    };
    assert_eq!(read(Some(48)).findings, []);
    assert_stops(&read(Some(0)), "missing-file", "it is empty");
    assert_stops(&read(Some(512 << 20)), "too-large", "512 MiB");
    assert_stops(&read(None), "missing-file", "a folder");
}
