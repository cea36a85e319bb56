//! The triangles that `low` quality may send in a frame.

use glam::DQuat;
use tidewater_layout::{builtin, stage::Stage, tide};
use tidewater_material::Quality;
use tidewater_render::{Gpu, Options, Renderer};

/// Each built-in railway's heaviest camera.
const CAMERAS: [(&str, &str); 3] = [("harbour", "tide"), ("junction", "station"), ("summit", "chasm")];

#[test]
fn low_quality_keeps_under_200_000_triangles_even_when_it_draws_every_shadow_map() {
    // Parts and levels are chosen by the picture's size, and not by how much of it is shaded.
    let options = Options { shaded_share: Some(0.25), ..Options::new([1280, 720], Quality::Low) };
    let mut renderer = Renderer::new(&Gpu::headless().unwrap(), options);
    for (name, view) in CAMERAS {
        let (layout, simulation) = tide::read(&builtin::source(name).unwrap()).loaded.unwrap();
        let mut stage = Stage::new(&layout, &simulation).unwrap();
        let camera = stage.views().iter().find(|(id, _)| id == view).unwrap().1;
        stage.update(&simulation, 1.0, &camera);
        renderer.cut();
        // The first frame also draws water's cubemaps. The sun then moves just enough to spoil its maps.
        let mut scene = stage.scene().clone();
        renderer.draw(&scene, &camera);
        scene.sky.sun = DQuat::from_rotation_z(0.002) * scene.sky.sun;
        renderer.draw(&scene, &camera);
        let stats = renderer.finish().unwrap();
        assert!(stats.shadow_texels > 0 && (50_000..200_000).contains(&stats.triangles), "{name}: {stats:?}");
    }
}
