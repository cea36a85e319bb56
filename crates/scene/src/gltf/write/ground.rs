//! The ground's square as meshes: fine where it is worked or rough, and coarse where it is smooth.

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;
use tidewater_land::{Ground, TILE_CELLS, TILE_TEXELS, Tile, TileKey};
use tidewater_material::srgb_from_linear;

use crate::{Mesh, Vertex};

/// Metres by which a tile may miss the ground.
const TOLERANCE: f64 = 0.3;
/// The side of the smallest tile in metres, which has a vertex each metre.
const SMALLEST: f64 = 16.0;
/// The most tiles that are sampled. The worst are split first.
const MOST_TILES: usize = 3000;
/// The square is at least this many tiles across, for the sake of its colours.
const LEAST_ACROSS: f64 = 12.0;
/// Tiles in a mesh, which keeps its indices to 16 bits.
const TILES_IN_A_MESH: usize = 150;

pub(super) fn meshes(ground: &Ground) -> Vec<Mesh> {
    let half = ground.size() / 2.0;
    let is_inside = |key: &TileKey| overlaps(key.corner(), key.side(), half);
    let level = (ground.size() / LEAST_ACROSS).max(SMALLEST).log2() as u8;
    let mut wanted = Vec::from(TileKey::around(DVec2::ZERO, level + 5));
    for _ in 0..5 {
        wanted = wanted.into_iter().flat_map(TileKey::children).filter(is_inside).collect();
    }
    let (mut leaves, mut room) = (Vec::new(), MOST_TILES);
    while !wanted.is_empty() {
        room = room.saturating_sub(wanted.len());
        let patch = |key: TileKey| {
            let tile = Tile::new(ground, key);
            let error = if tile.voids.is_empty() { tile.bounds.errors[0] } else { f64::MAX };
            (key, if key.side() > SMALLEST { error } else { 0.0 }, patch(&tile, half))
        };
        let mut made: Vec<_> = wanted.into_par_iter().map(patch).collect();
        made.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Half the room is kept for the next depth.
        let split = made.partition_point(|(_, error, _)| *error > TOLERANCE).min(room / 8);
        wanted = made.drain(..split).flat_map(|(key, ..)| key.children()).filter(is_inside).collect();
        leaves.extend(made.into_iter().map(|(.., mesh)| mesh));
    }
    leaves.chunks(TILES_IN_A_MESH).map(join).collect()
}

fn overlaps(corner: DVec2, side: f64, half: f64) -> bool {
    corner.max_element() < half && (corner + side).min_element() > -half
}

/// A tile's grid, with a skirt round it that hides the cracks beside a coarser one.
fn patch(tile: &Tile, half: f64) -> Mesh {
    const ACROSS: usize = TILE_CELLS + 1;
    let cell = tile.key.side() / TILE_CELLS as f64;
    let place = |at: usize| tile.key.corner() + DVec2::new((at % ACROSS) as f64, (at / ACROSS) as f64) * cell;
    let vertex = |at: usize| {
        let texel = (at / ACROSS * TILE_TEXELS + at % ACROSS) * ((TILE_TEXELS - 1) / TILE_CELLS);
        let shares = |bytes: [u8; 4]| Vec3::from_slice(&bytes.map(f32::from)) / 255.0;
        let (root, normal) = (shares(tile.colours[texel]), shares(tile.normals[texel]) * 2.0 - 1.0);
        let [red, green, blue] = (root * root).to_array().map(srgb_from_linear);
        Vertex {
            position: place(at)
                .clamp(DVec2::splat(-half), DVec2::splat(half))
                .as_vec2()
                .extend(tile.heights[at]),
            normal: (normal * normal.abs()).normalize_or(Vec3::Z),
            colour: [red, green, blue, u8::MAX],
            roughness: u8::MAX,
            ..Vertex::default()
        }
    };
    let mut mesh = Mesh { vertices: (0..ACROSS * ACROSS).map(vertex).collect(), indices: Vec::new() };
    for (x, y) in (0..TILE_CELLS).flat_map(|y| (0..TILE_CELLS).map(move |x| (x, y))) {
        let at = y * ACROSS + x;
        let corners = [at, at + 1, at + ACROSS + 1, at + ACROSS];
        let middle = corners.iter().map(|at| mesh.vertices[*at].position.as_dvec3()).sum::<DVec3>() / 4.0;
        if !overlaps(place(at), cell, half) || tile.voids.iter().any(|void| void.holds(middle)) {
            continue;
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corners[corner] as u32));
        let on_edge = [y == 0, x == TILE_CELLS - 1, y == TILE_CELLS - 1, x == 0];
        for side in (0..4).filter(|side| on_edge[*side]) {
            let (top, first) = ([corners[side], corners[(side + 1) % 4]], mesh.vertices.len());
            let lowered = top.map(|at| {
                let vertex = mesh.vertices[at];
                Vertex { position: vertex.position - Vec3::Z * (cell / 2.0) as f32, ..vertex }
            });
            mesh.vertices.extend(lowered);
            mesh.indices.extend([top[1], top[0], first, top[1], first, first + 1].map(|at| at as u32));
        }
    }
    mesh
}

fn join(meshes: &[Mesh]) -> Mesh {
    let mut whole = Mesh::default();
    for mesh in meshes {
        let first = whole.vertices.len() as u32;
        whole.indices.extend(mesh.indices.iter().map(|index| first + index));
        whole.vertices.extend(&mesh.vertices);
    }
    whole
}
