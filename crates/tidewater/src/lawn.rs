//! A model on its own, as a layout that shows it.

use std::sync::Arc;

use anyhow::Result;
use glam::{DAffine3, DQuat, DVec2, DVec3};
use tidewater_layout::{Area, Camera, Cover, Layout, Object, Patch, Spot, tide::ModelFile};
use tidewater_scene::gltf::{Origin, Settings};

/// The metres across that a model is shown at. One outside them is shown at the nearer.
const SIZES: [f32; 2] = [3.0, 300.0];

/// The model faces south, to the sun.
const HEADING: f64 = 180.0;

const FOV: f64 = 35.0;

/// The share of the picture's width or height that the box round the model fills.
const FILLED: f64 = 0.88;

/// The model on mown grass, with a camera that frames it in a picture `aspect` times as wide as it is high. Also
/// gives the transform from the file's axes to the layout's.
pub fn lay_out(name: &str, file: &ModelFile, aspect: f64) -> Result<(Layout, DAffine3)> {
    let (own, [low, high]) = (file.settings(), file.asset.bounds());
    let across = low.distance(high).max(1e-9);
    let scale = (across * own.scale).clamp(SIZES[0], SIZES[1]) / across;
    let settings = Settings { scale, origin: Origin::Base, ..own };
    let model = file.asset.model(&settings)?;

    // Just clear of the grass, in which a flat model would flicker.
    let at = DVec3::Z * 0.01;
    let turn = DQuat::from_rotation_z((90.0 - HEADING).to_radians());
    let from_file =
        DAffine3::from_rotation_translation(turn, at) * settings.transform([low, high]).as_daffine3();
    let size = from_file.transform_vector3((high - low).as_dvec3()).abs();

    let mut layout = Layout { title: Some(name.to_owned()), ..Layout::default() };
    (layout.sky.time, layout.sky.clouds) = (13.5, 0.0);
    let half = layout.terrain.size() / 2.0;
    let outline = [[-half, -half], [half, -half], [half, half], [-half, half]].map(DVec2::from);
    layout.patches.push(Patch {
        cover: Cover::Hay,
        area: Area::Outline(outline.into()),
        heading: 0.0,
        level: None,
    });
    layout.objects.push(Object {
        model: name.to_owned(),
        at: Spot::from(at),
        heading: HEADING,
        scale: 1.0,
        variant: None,
        floats: false,
        material: None,
    });
    layout.models.scenery.insert(name.to_owned(), Arc::new(model));
    layout.cameras.push(frame(
        at + DVec3::Z * size.z / 2.0,
        size / 2.0,
        aspect,
        from_south_west(size).extend(0.35),
    ));
    Ok((layout, from_file))
}

/// The way to a camera in the south-west that favours the longer side of a box.
fn from_south_west(size: DVec3) -> DVec2 {
    -(DVec2::new(size.y, size.x) + 0.3 * size.length() + 1e-9).normalize()
}

/// A view of a box, from the direction `back`.
pub fn frame(middle: DVec3, half: DVec3, aspect: f64, back: DVec3) -> Camera {
    let back = back.normalize();
    let lens = tidewater_scene::Camera { eye: back, at: DVec3::ZERO, fov: FOV };
    let ([right, up, _], reach) = (lens.axes(), lens.half_extent(aspect) * FILLED);
    let needed = |bits: u8| {
        let corner = half * DVec3::from([1, 2, 4].map(|bit| if bits & bit > 0 { 1.0 } else { -1.0 }));
        corner.dot(back) + (DVec2::new(corner.dot(right), corner.dot(up)).abs() / reach).max_element()
    };
    let distance = (0..8).map(needed).fold(1.0, f64::max);
    Camera { id: "model".to_owned(), eye: middle + back * distance, at: middle, fov: FOV }
}
