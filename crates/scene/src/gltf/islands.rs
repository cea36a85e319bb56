//! Parting a primitive into the shapes in it that do not touch.

use std::{collections::HashMap, sync::Arc};

use super::asset::{Piece, Shape};
use crate::Mesh;

/// A piece for each set of triangles that are joined by corners at the same place.
pub(super) fn split(piece: &Piece) -> Vec<Piece> {
    let Mesh { vertices, indices } = &piece.shape.mesh;
    let mut firsts = HashMap::new();
    let welded = vertices.iter().enumerate().map(|(index, vertex)| {
        *firsts.entry((vertex.position + 0.0).to_array().map(f32::to_bits)).or_insert(index)
    });
    let mut parents: Vec<usize> = welded.collect();
    for triangle in indices.as_chunks::<3>().0 {
        let roots = triangle.map(|index| root(&mut parents, index as usize));
        let least = roots[0].min(roots[1]).min(roots[2]);
        roots.into_iter().for_each(|root| parents[root] = least);
    }

    // For each vertex, its island and its index there. A root is the first vertex of its island.
    let (mut meshes, mut places) = (Vec::<Mesh>::new(), Vec::<(usize, u32)>::new());
    for (index, vertex) in vertices.iter().enumerate() {
        let island = places.get(root(&mut parents, index)).map_or(meshes.len(), |place| place.0);
        meshes.extend((island == meshes.len()).then(Mesh::default));
        places.push((island, meshes[island].vertices.len() as u32));
        meshes[island].vertices.push(*vertex);
    }
    for (island, index) in indices.iter().map(|index| places[*index as usize]) {
        meshes[island].indices.push(index);
    }
    let island = |mesh| Piece { shape: Arc::new(Shape::new(mesh, &piece.shape.material)), ..*piece };
    meshes.into_iter().map(island).collect()
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
