//! The planet from afar: six curved faces, each one mesh with maps of its own.
//!
//! A face's maps are copied from the very tiles that it takes over from, so the change does not show. Its mesh lies at
//! the height of the sea, since from so far the highest mountain is a fraction of a pixel.

use std::collections::HashSet;

use bytemuck::Zeroable;
use glam::{DVec2, Vec4};
use tidewater_land::{FACES, Globe, Ground, TILE_TEXELS, TileKey};

use super::{
    atlas::{self, Atlas},
    instance::TileInstance,
};
use crate::{device::Gpu, draw::GpuMesh, frame::Vantage};

pub(super) struct Faces {
    pub atlases: [Atlas; FACES],
    pub grid: GpuMesh,
    globe: Globe,
    /// The level of the tiles that the maps are made of, and the cells along a side of a mesh.
    level: u8,
    cells: u32,
    pub copied: HashSet<TileKey>,
}

impl Faces {
    pub(super) fn new(gpu: &Gpu, ground: &Ground, level: u8) -> Self {
        let (globe, corners) = (*ground.globe(), ground.planet().face_vertices.max(2));
        let face = |face: usize| {
            let atlas = Atlas::new(gpu, glam::UVec2::ONE, corners, texels_across(&globe, level) + 1);
            let point = |index: u32| {
                let share = glam::uvec2(index % corners, index / corners).as_dvec2() / f64::from(corners - 1);
                let direction =
                    globe.direction(Globe::middle_of(face) + (2.0 * share - 1.0) * globe.half_face);
                globe.centre() + direction * (globe.radius + ground.planet_sea())
            };
            atlas.write_shape(
                gpu,
                0,
                &globe,
                globe.centre(),
                &Vec::from_iter((0..corners * corners).map(point)),
            );
            atlas
        };
        let (atlases, cells) = (std::array::from_fn(face), corners - 1);
        Self { atlases, grid: atlas::grid(gpu, cells, 1), globe, level, cells, copied: HashSet::new() }
    }

    pub(super) fn level(&self) -> u8 {
        self.level
    }

    /// Takes the maps of some tiles, each from its slot, unless it has them.
    pub(super) fn take(&mut self, gpu: &Gpu, from: &Atlas, tiles: impl Iterator<Item = (TileKey, usize)>) {
        let mut encoder = None;
        for (key, slot) in tiles.filter(|(key, _)| self.copied.insert(*key)) {
            let face = Globe::face_of(key.middle());
            let place = (key.corner() - Globe::middle_of(face) + self.globe.half_face) / key.side();
            let encoder =
                encoder.get_or_insert_with(|| gpu.device.create_command_encoder(&Default::default()));
            from.copy_maps(encoder, slot, &self.atlases[face], place.as_uvec2() * (TILE_TEXELS as u32 - 1));
        }
        if let Some(encoder) = encoder {
            gpu.queue.submit([encoder.finish()]);
        }
    }

    pub(super) fn instance(&self, face: usize, vantage: &Vantage) -> TileInstance {
        let texels = f64::from(texels_across(&self.globe, self.level));
        let east = vantage.local_from_layout * Globe::axes_of(face)[0];
        TileInstance {
            origin_skirt: vantage.offset_of(self.globe.centre()).extend(0.01 * self.globe.radius).as_vec4(),
            plan: Vec4::from((
                glam::Vec2::ZERO,
                DVec2::new(2.0 * self.globe.half_face / texels, texels).as_vec2(),
            )),
            east_step: east.extend(texels / f64::from(self.cells)).as_vec4(),
            ..Zeroable::zeroed()
        }
    }
}

/// The steps from texel to texel along a face.
fn texels_across(globe: &Globe, level: u8) -> u32 {
    (2.0 * globe.half_face / f64::from(1 << level)) as u32 * (TILE_TEXELS as u32 - 1)
}
