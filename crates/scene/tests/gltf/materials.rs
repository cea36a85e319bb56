use std::{f32::consts::FRAC_PI_2, io::Cursor};

use glam::Vec2;
use image::{ImageFormat, Rgba, RgbaImage};
use tidewater_material::{Blend, Cull, Pass};

use super::*;

fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The square with a material, and a texture for each image.
fn painted(material: Value, images: &[RgbaImage]) -> File {
    let mut file = File::square().with("meshes/0/primitives/0/material", json!(0));
    for image in images {
        let view = file.view(&png(image));
        let source = file.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        file.add("textures", json!({ "source": source }));
    }
    file.with("materials", json!([material]))
}

fn plain(texel: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(2, 2, Rgba(texel))
}

fn pass(file: &File) -> Pass {
    file.model().parts[0].material.techniques[0].passes[0].clone()
}

fn textured() -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } })
}

#[test]
fn factors_go_into_the_vertices() {
    let pbr = json!({ "baseColorFactor": [0.5, 1, 0, 1], "roughnessFactor": 0.2, "metallicFactor": 0.6 });
    let file = painted(json!({ "pbrMetallicRoughness": pbr, "doubleSided": true }), &[]);
    let vertex = file.model().parts[0].mesh.vertices[0];
    assert_eq!(
        (vertex.colour, vertex.roughness, vertex.metallic, vertex.glow),
        ([188, 255, 0, 255], 51, 153, 0)
    );
    assert_eq!(pass(&file).state.cull, Cull::None);

    let strength = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 8 } });
    let lamp = painted(json!({ "emissiveFactor": [1, 1, 1], "extensions": strength }), &[]);
    assert_eq!(lamp.model().parts[0].mesh.vertices[0].glow, 3 * 16);
}

#[test]
fn materials_that_differ_only_in_factors_are_one_draw() {
    let mut file = painted(json!({}), &[]);
    file.add("materials", json!({ "pbrMetallicRoughness": { "metallicFactor": 0 } }));
    file.add(
        "meshes",
        json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 1 }] }),
    );
    assert_eq!(file.of_nodes(json!([{ "mesh": 0 }, { "mesh": 1 }])).model().parts.len(), 1);
}

#[test]
fn normals_roughness_and_occlusion_share_a_map() {
    let material = json!({
        "pbrMetallicRoughness": { "metallicRoughnessTexture": { "index": 1 } },
        "normalTexture": { "index": 0 },
        "occlusionTexture": { "index": 1, "strength": 0.5 },
    });
    // The normal leans 45° up the image, which is towards less v.
    let file = painted(material, &[plain([128, 218, 218, 255]), plain([55, 102, 51, 255])]);
    let (pass, vertex) = (pass(&file), file.model().parts[0].mesh.vertices[0]);
    let [u, v, roughness, open] = pass.textures[1].texture.levels[0][0];
    let tilt = (Vec2::new(u.into(), v.into()) / 127.5 - 1.0) * pass.values.bump;
    assert!(tilt.abs_diff_eq(Vec2::NEG_Y, 0.02), "{tilt}");
    assert_eq!([2 * roughness, open, vertex.roughness, vertex.metallic], [102, 155, 255, 51]);
}

#[test]
fn alpha_is_ignored_cut_or_blended() {
    let with = |mode: &str, cutoff: f32, alpha: u8| {
        let file = painted(textured(), &[plain([255, 255, 255, alpha])]);
        let pass = pass(
            &file.with("materials/0/alphaMode", json!(mode)).with("materials/0/alphaCutoff", json!(cutoff)),
        );
        (pass.state.blend, pass.features.cutout && pass.textures[0].texture.levels[0][0][3] < 128)
    };
    assert_eq!(
        [with("OPAQUE", 0.5, 0), with("MASK", 0.25, 70), with("BLEND", 0.5, 255)],
        [(Blend::Opaque, false); 3]
    );
    assert_eq!([with("MASK", 0.25, 58), with("MASK", 0.75, 185)], [(Blend::Opaque, true); 2]);
    assert_eq!(with("BLEND", 0.5, 100), (Blend::Alpha, false));
}

#[test]
fn a_texture_transform_scales_then_turns_then_moves() {
    let transform =
        json!({ "KHR_texture_transform": { "offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5] } });
    let file = painted(textured(), &[plain([255; 4])]);
    let model = file.with("materials/0/pbrMetallicRoughness/baseColorTexture/extensions", transform).model();
    // The lower left quarter of the image, turned through a right angle.
    let uvs = model.parts[0].mesh.vertices.iter().map(|vertex| vertex.uv);
    assert!(
        uvs.zip([[0.0, 1.0], [0.0, 0.5], [0.5, 1.0]]).all(|(uv, wanted)| uv.abs_diff_eq(wanted.into(), 1e-6))
    );
}

#[test]
fn a_texture_of_any_size_is_resampled_in_linear_light() {
    let stripes = RgbaImage::from_fn(4096, 3, |x, _| Rgba([x as u8 % 2 * 255, 0, 255, 255]));
    let texture = pass(&painted(textured(), &[stripes])).textures[0].texture.clone();
    assert_eq!((texture.width, texture.height, texture.levels[0][77]), (2048, 4, [188, 0, 255, 255]));
}

#[test]
fn an_image_is_found_in_any_folder_and_is_not_needed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("red é.png"), png(&plain([255, 0, 0, 255]))).unwrap();
    let file = painted(textured(), &[plain([0; 4])]).with("images/0", json!({ "uri": "red%20%C3%A9.png" }));
    let folders = [folder.path().join("other"), folder.path().to_owned()];
    assert_eq!(gltf::read("test", file.0.to_string().as_bytes(), &folders).findings, []);
    let reading = file.read();
    assert!(reading.asset.is_some() && reading.findings[0].message.contains("`red é.png`"), "{reading:?}");
}

#[test]
fn images_that_are_too_large_together_are_refused_by_their_headers() {
    // Without its pixels, so that decoding any of them would be remarked on.
    let cut = &png(&RgbaImage::new(1500, 1500))[..100];
    let mut file = File::square();
    let view = file.view(cut);
    let primitives = (0..65).map(|_| {
        let source = file.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let index = file.add("textures", json!({ "source": source }));
        let material = file.add("materials", json!({ "emissiveTexture": { "index": index } }));
        json!({ "attributes": { "POSITION": 0 }, "indices": 1, "material": material })
    });
    let primitives = Value::from_iter(primitives);
    // Each is drawn at 2,048 a side, and 64 of those fill a GiB.
    let reading = file.with("meshes/0/primitives", primitives).read();
    assert!(reading.refused && reading.findings.len() == 1, "{:?}", reading.findings);
}

#[test]
fn too_many_textures_from_one_image_are_refused_by_its_header() {
    // Nothing past the header can be decoded, so a reader that tried would only skip the image.
    let mut bytes = png(&RgbaImage::new(2048, 2048));
    bytes.truncate(100);
    let mut file = File::square();
    let view = file.view(&bytes);
    file.add("images", json!({ "bufferView": view }));
    file.add("textures", json!({ "source": 0 }));
    // 43 textures of 2048², at three for a texel, are more than eight of 8192².
    for scale in 0..43 {
        let material = file.add("materials", json!({ "normalTexture": { "index": 0, "scale": scale } }));
        file.add(
            "meshes",
            json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "material": material }] }),
        );
    }
    let reading = file.read();
    assert!(
        reading.refused && reading.findings[0].message.contains("536870912 pixels"),
        "{:?}",
        reading.findings
    );
}
