//! Boxes that stand for models.

use glam::{DVec3, Vec3};
use tidewater_brush::{Bounds, TextureAxis, WORLD_LIMIT, rotation};
use tidewater_game::Content;

use super::{Face, Owner, World};
use crate::look::Looks;

/// For a model whose file is not there.
const USUAL: Bounds = Bounds { min: DVec3::new(-12.0, -12.0, -4.0), max: DVec3::new(12.0, 12.0, 24.0) };
/// Where the least and the greatest corner of its hull stand in a `.mdl`.
const HULL: std::ops::Range<usize> = 104..128;

pub(super) fn boxes(world: World, content: &Content, looks: &Looks) -> Vec<Face> {
    let (mut faces, mut hulls) = (Vec::new(), std::collections::HashMap::new());
    for (entity, name) in world.map.entities.iter().filter_map(|it| Some((it, it.model()?))) {
        let Bounds { min, max } = *hulls.entry(name).or_insert_with(|| hull(name, content).unwrap_or(USUAL));
        let scale = ["modelscale", "uniformscale"].into_iter().find_map(|key| entity.number(key));
        let turn = rotation(entity.angles) * scale.filter(|it| (0.01..100.0).contains(it)).unwrap_or(1.0);
        let origin = entity.origin.unwrap_or_default().clamp_length_max(2.0 * WORLD_LIMIT);
        let middle = origin + turn * (min + max) / 2.0;
        let half = [0, 1, 2].map(|axis| turn.col(axis) * (max - min)[axis] / 2.0);
        let reach = half.iter().map(|it| it.abs()).sum::<DVec3>();
        let leaves = world.compiled.leaves_in(&Bounds { min: middle - reach, max: middle + reach });
        let is_in_skybox = leaves.iter().any(|leaf| world.is_in_skybox(*leaf));
        let clusters = world.clusters_of(leaves);
        for (axis, sign) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (out, across, up) = (half[axis] * sign, half[(axis + 1) % 3] * sign, half[(axis + 2) % 3]);
            // The texture is one texel, as wide as the side.
            let spanning = |half: DVec3| {
                let direction = half / (2.0 * half.length_squared());
                TextureAxis { direction, shift: 0.5 - direction.dot(middle), scale: 1.0 }
            };
            let mut face = Face {
                look: looks.of_models(),
                owner: Owner::Model,
                normal: out.normalize(),
                axes: [across, up].map(spanning),
                spacing: 32.0,
                corners: Vec::new(),
                triangles: Vec::new(),
                pieces: Vec::new(),
                is_in_skybox,
            };
            let outline = [-across - up, across - up, across + up, up - across].map(|at| middle + out + at);
            face.add(&outline, false, clusters.clone());
            faces.push(face);
        }
    }
    faces
}

fn hull(name: &str, content: &Content) -> Option<Bounds> {
    let bytes = content.read(name).filter(|bytes| bytes.starts_with(b"IDST"))?;
    let numbers = Vec::from_iter(bytes.get(HULL)?.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)));
    let [min, max] = [0, 3].map(|first| Vec3::from_slice(&numbers[first..]).as_dvec3());
    let is_sound = min.cmplt(max).all() && min.abs().max(max.abs()).max_element() < WORLD_LIMIT;
    is_sound.then_some(Bounds { min, max })
}
