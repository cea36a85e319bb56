//! Water surfaces as models.

use std::sync::Arc;

use glam::{DVec2, Quat, Vec3};
use tidewater_kit::terrain::Waters;
use tidewater_land::WORLD_SIDE;
use tidewater_scene::{Instance, Mesh, Model, Part, Scene, Vertex};

use crate::Water;

pub(super) fn flood(waters: &[Water], materials: &Waters, scene: &mut Scene) {
    let mut surface = |water: &Water| {
        let (origin, mesh, material) = match &water.outline {
            None => (DVec2::ZERO, sea(), &materials.sea),
            Some(outline) => {
                let middle = outline.iter().sum::<DVec2>() / outline.len() as f64;
                (middle, lake(outline, middle), &materials.pond)
            }
        };
        let model = Model { name: "water".to_owned(), parts: vec![Part::new(mesh, material).shadowless()] };
        Instance::new(scene.add_model(&Arc::new(model)), origin.extend(water.level), Quat::IDENTITY)
    };
    let surfaces: Vec<_> = waters.iter().map(&mut surface).collect();
    scene.add_group(surfaces);
}

fn vertex(at: DVec2) -> Vertex {
    Vertex { position: at.as_vec2().extend(0.0), normal: Vec3::Z, colour: [255; 4], ..Vertex::default() }
}

fn lake(outline: &[DVec2], origin: DVec2) -> Mesh {
    let flat: Vec<f64> = outline.iter().flat_map(|point| (*point - origin).to_array()).collect();
    Mesh {
        vertices: outline.iter().map(|point| vertex(*point - origin)).collect(),
        indices: earcutr::earcut(&flat, &[], 2)
            .unwrap_or_default()
            .into_iter()
            .map(|index| index as u32)
            .collect(),
    }
}

/// A grid that is finest near the layout. Two huge triangles would lose the shoreline to rounding.
fn sea() -> Mesh {
    const SIDE: u32 = 25;
    let line = |index: u32| (f64::from(index) / f64::from(SIDE - 1) * 2.0 - 1.0).powi(3) * WORLD_SIDE / 2.0;
    let corners = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE < SIDE - 1);
    Mesh {
        vertices: (0..SIDE * SIDE)
            .map(|index| vertex(DVec2::new(line(index % SIDE), line(index / SIDE))))
            .collect(),
        indices: corners.flat_map(|i| [i, i + 1, i + SIDE + 1, i, i + SIDE + 1, i + SIDE]).collect(),
    }
}
