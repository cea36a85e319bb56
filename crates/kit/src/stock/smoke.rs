//! Where an engine smokes, and the puffs that its smoke is made of.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use tidewater_land::noise::{cell, smoothstep, tiling};
use tidewater_material::{Encoding, Mapping, Standard, Texture};
use tidewater_scene::{Mesh, Model, Part, Vertex};

/// A chimney or an exhaust port.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exhaust {
    /// Its mouth, in the vehicle's frame.
    pub at: Vec3,
    /// For steam, the metres that the engine rolls between beats. A diesel has none.
    pub beat: Option<f32>,
}

/// A billow one metre in radius that faces every view. Its copies are tinted, and thinned by their opacity.
pub fn puff() -> Arc<Model> {
    static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
        let look = Standard {
            colour_map: Some(Arc::new(Texture::generate(128, Encoding::Colour, billow))),
            mapping: Mapping::Once,
            translucency: 0.12,
            opacity: 0.99,
            ..Standard::default()
        };
        let corner = |[x, y]: [f32; 2]| Vertex {
            normal: Vec3::Z,
            uv: Vec2::new(0.5 + 0.5 * x, 0.5 - 0.5 * y),
            facing: Vec2::new(x, y),
            colour: [255; 4],
            roughness: 255,
            tinted: 255,
            ..Vertex::default()
        };
        // An octagon wastes fewer pixels than a square.
        let corners = (0..8).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_4));
        let vertices = corners.map(|at| corner(at.into())).collect();
        let mesh = Mesh { vertices, indices: (1..7).flat_map(|step| [0, step, step + 1]).collect() };
        let part = Part::new(mesh, &Arc::new(look.build("smoke"))).shadowless();
        Arc::new(Model { name: "smoke".to_owned(), parts: vec![part] })
    });
    MODEL.clone()
}

/// Lobes upon lobes, each bright on top and dark beneath.
fn billow(uv: Vec2) -> [f32; 4] {
    let warped = uv + 0.05 * Vec2::new(tiling(uv, [6, 6], 3, 71), tiling(uv, [6, 6], 3, 72));
    let [large, small] = [4, 10].map(|cells| cell((warped * cells as f32).as_dvec2(), cells, 73).offset);
    let reach = 2.0 * uv.distance(Vec2::splat(0.5));
    let ragged = reach + 0.3 * large.length() + 0.14 * small.length() + 0.14 * tiling(uv, [12, 12], 3, 74);
    let light =
        (0.85 - 0.6 * (uv.y - 0.5) - 0.42 * large.length_squared() - 0.25 * small.length_squared()).max(0.2);
    [light, light, light, smoothstep(1.05, 0.7, ragged) * smoothstep(0.92, 0.75, reach)]
}
