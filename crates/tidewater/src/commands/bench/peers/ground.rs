//! The renderer's own tiles of ground as ordinary models: the same triangles, and their maps in one atlas.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec3, Vec2, Vec3};
use rayon::prelude::*;
use tidewater_land::{Ground, TILE_CELLS, TILE_STRIDES, TILE_TEXELS, Tile, TileKey};
use tidewater_material::{Encoding, Mapping, Standard, Texture, srgb_from_linear};
use tidewater_scene::{Mesh, Model, Part, Vertex};

/// A tile, and an index of [`TILE_STRIDES`].
pub(super) type Patch = (TileKey, usize);

/// The steepest slope that the surface map holds. The meshes' normals are straight up, and it tilts them.
const STEEPEST: f32 = 2.0;

/// In a scene with no water, `ground.wgsl` paints the sea on its bed. These figures, and those in [`colour`], are its
/// own and the renderer's `COASTAL_WATER`.
const SEA_COLOUR: Vec3 = Vec3::new(0.008, 0.032, 0.04);
const SEA_EXTINCTION: Vec3 = Vec3::new(0.4, 0.15, 0.17);
const SEA_SURFACE: [u8; 4] = [128, 128, 56, u8::MAX];
const OCEAN_DEPTH: f32 = 120.0;

/// A model for each patch, in the layout's frame.
pub(super) fn models(ground: &Ground, patches: &[Patch]) -> Vec<Model> {
    let mut keys = Vec::from_iter(patches.iter().map(|(key, _)| *key));
    keys.sort_unstable();
    keys.dedup();
    let tiles = Vec::from_par_iter(keys.par_iter().map(|key| Tile::new(ground, *key)));
    let across = tiles.len().isqrt() + 1;
    let standard = Standard {
        colour_map: Some(atlas(&tiles, across, Encoding::Colour, colour)),
        surface_map: Some(atlas(&tiles, across, Encoding::Linear, surface)),
        mapping: Mapping::Once,
        bump: STEEPEST,
        ..Standard::default()
    };
    let (material, slots) = (Arc::new(standard.build("ground")), BTreeMap::from_iter(keys.iter().zip(0..)));
    let model = |(key, stride): &Patch| {
        let slot: usize = slots[key];
        let corner = Vec2::new((slot % across) as f32, (slot / across) as f32) * TILE_TEXELS as f32 + 0.5;
        let mut mesh = mesh(ground, &tiles[slot], *stride);
        mesh.vertices.iter_mut().for_each(|it| it.uv = (corner + it.uv) / (across * TILE_TEXELS) as f32);
        Model { name: "ground".to_owned(), parts: vec![Part::new(mesh, &material)] }
    };
    patches.iter().map(model).collect()
}

fn atlas(
    tiles: &[Tile],
    across: usize,
    encoding: Encoding,
    texel: fn(&Tile, usize) -> [u8; 4],
) -> Arc<Texture> {
    let side = across * TILE_TEXELS;
    let at = |index: usize| {
        let (x, y) = (index % side, index / side);
        let tile = tiles.get(y / TILE_TEXELS * across + x / TILE_TEXELS);
        tile.map_or([0; 4], |tile| texel(tile, y % TILE_TEXELS * TILE_TEXELS + x % TILE_TEXELS))
    };
    let levels = vec![(0..side * side).map(at).collect()];
    Arc::new(Texture { width: side, height: side, encoding, faces: 1, levels: levels.into() })
}

fn colour(tile: &Tile, texel: usize) -> [u8; 4] {
    let land = (Vec3::from_slice(&tile.colours[texel].map(f32::from)) / 255.0).powf(2.0);
    let sea = |depth: f32| {
        let clearness = (-2.3 * depth * SEA_EXTINCTION).exp();
        SEA_COLOUR + (0.6 * land - SEA_COLOUR) * clearness
    };
    let [red, green, blue] = depth(tile, texel).map_or(land, sea).to_array().map(srgb_from_linear);
    [red, green, blue, u8::MAX]
}

fn surface(tile: &Tile, texel: usize) -> [u8; 4] {
    if depth(tile, texel).is_some() {
        return SEA_SURFACE;
    }
    let root = Vec2::from_slice(&tile.normals[texel].map(f32::from)) / 127.5 - 1.0;
    let lean = root * root.abs();
    let tilt = lean / (1.0 - lean.length_squared()).max(1e-4).sqrt() / STEEPEST;
    let [east, north] = tilt.clamp_length_max(1.0).to_array().map(|it| (it * 127.5 + 128.0) as u8);
    [east, north, 128, tile.colours[texel][3]]
}

/// Metres under the sea.
fn depth(tile: &Tile, texel: usize) -> Option<f32> {
    let root = f32::from(tile.grains[texel][3]) / 127.5 - 1.0;
    (root > 0.0).then_some(OCEAN_DEPTH * root * root)
}

/// The grid and its skirt, which is as deep as the renderer's, without the cells in a void. Texture coordinates are in
/// the tile's texels.
fn mesh(ground: &Ground, tile: &Tile, stride: usize) -> Mesh {
    let (points, step) = (tile.key.points(ground.globe(), &tile.heights), TILE_STRIDES[stride]);
    let (cells, skirt) =
        (TILE_CELLS / step, tile.key.side() * 0.04 + 2.0 * tile.bounds.errors_with_bed[stride]);
    let vertex = |at: usize| {
        let (x, y) = (at % (cells + 1) * step, at / (cells + 1) * step);
        Vertex {
            position: points[y * (TILE_CELLS + 1) + x].as_vec3(),
            normal: Vec3::Z,
            uv: Vec2::new(x as f32, y as f32) * ((TILE_TEXELS - 1) / TILE_CELLS) as f32,
            colour: [u8::MAX; 4],
            roughness: 242,
            ..Vertex::default()
        }
    };
    let mut mesh = Mesh { vertices: (0..(cells + 1).pow(2)).map(vertex).collect(), indices: Vec::new() };
    for (x, y) in (0..cells).flat_map(|y| (0..cells).map(move |x| (x, y))) {
        let at = y * (cells + 1) + x;
        let corners = [at, at + 1, at + cells + 2, at + cells + 1];
        let middle: DVec3 = corners.iter().map(|at| mesh.vertices[*at].position.as_dvec3() / 4.0).sum();
        if tile.voids.iter().any(|void| void.holds(middle)) {
            continue;
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corners[corner] as u32));
        let is_rim = [y == 0, x == cells - 1, y == cells - 1, x == 0];
        for side in (0..4).filter(|side| is_rim[*side]) {
            let (top, hem) = ([corners[side], corners[(side + 1) % 4]], mesh.vertices.len());
            let lowered = |it: Vertex| Vertex { position: it.position - Vec3::Z * skirt as f32, ..it };
            let under = top.map(|at| lowered(mesh.vertices[at]));
            mesh.vertices.extend(under);
            mesh.indices.extend([top[0], hem, hem + 1, top[0], hem + 1, top[1]].map(|at| at as u32));
        }
    }
    mesh
}
