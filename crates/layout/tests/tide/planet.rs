use glam::{DVec2, DVec3};
use tidewater_layout::{Layout, Planet, stage::Stage, tide};
use tidewater_scene::Camera;

use super::{load, read};

#[test]
fn every_key_is_read_and_saved_and_a_place_gives_the_sky_its_latitude() {
    let typed = "format = 1\n[planet]\nseed = 4000000000\nplace = [-33.5, 151]\nradius = 3e6\nsea_level = -200\n\
                 roughness = 1.5\nair = 0.25\nclouds = 0\nface_vertices = 101";
    let (mut layout, _) = load(typed);
    let planet = Planet {
        seed: 4_000_000_000,
        place: Some([-33.5, 151.0]),
        radius: 3e6,
        sea_level: -200.0,
        roughness: 1.5,
        air: 0.25,
        clouds: 0.0,
        face_vertices: 101,
    };
    assert_eq!((layout.planet, layout.sky.latitude), (planet, -33.5));
    for latitude in [-33.5, 50.0] {
        layout.sky.latitude = latitude;
        assert_eq!(load(&tide::write(&layout)).0, layout);
    }
    assert!(!tide::write(&Layout::default()).contains("planet"));
}

#[test]
fn a_wrong_key_is_refused_with_its_line() {
    for wrong in
        ["radius = 6360", "air = -1", "place = [91, 0]", "seed = 1.5", "face_vertices = 2", "roughness = nan"]
    {
        let reading = read(&format!("format = 1\n[planet]\n{wrong}"));
        assert!(
            reading.loaded.is_none() && reading.findings[0].line == Some(3),
            "{wrong}: {:?}",
            reading.findings
        );
    }
}

#[test]
fn a_view_from_orbit_is_saved() {
    let (layout, _) = load("format = 1\ncamera = [{ eye = [0, -3e6, 2e7], at = [0, 1e6, -1.2e7] }]");
    assert_eq!(load(&tide::write(&layout)).0.cameras[0].eye.z, 2e7);
}

#[test]
fn a_layout_that_starts_on_a_coast_has_the_planets_sea() {
    let planet = Planet::default();
    let [mut wet, mut dry] = [[0.0, 0.0], planet.land_near([0.0, 0.0]).unwrap()];
    assert!(planet.height_at(wet) < 0.0);
    for _ in 0..24 {
        let middle = [0, 1].map(|i| wet[i].midpoint(dry[i]));
        *(if planet.height_at(middle) > 0.0 { &mut dry } else { &mut wet }) = middle;
    }
    // At this size a sample of the ground lies at the middle.
    let layout = Layout::start(Planet { place: Some(dry), ..planet }, 512.0);
    assert!(layout.water.len() == 1 && layout.water[0].level == 0.0 && layout.water[0].outline.is_none());
    assert!(layout.terrain.height(DVec2::ZERO).abs() < 0.5 && layout.sky.latitude == dry[0]);
}

#[test]
fn a_layout_in_farmland_has_the_fields_and_woods_that_are_round_it_and_room_to_build() {
    let layout = Layout::start(Planet { place: Some([20.0, 80.0]), ..Planet::default() }, 2000.0);
    let ground = tidewater_land::Ground::new(layout.terrain.clone(), layout.works(&layout.build().track));
    let trees = &layout.groups[0].places;
    assert!(trees.len() > 100 && trees.iter().all(|tree| tree.at.length() > 200.0), "{}", trees.len());
    // A field that runs out of the square has the crop that the country has there.
    let mut agreed = 0;
    for patch in &layout.patches {
        let [low, high] = patch.area.bounds(0.0);
        let middle = low.midpoint(high);
        if let Some(country) =
            ground.country(middle, ground.height(middle)).filter(|_| patch.area.distance(middle) < -5.0)
        {
            agreed += if country.crop == patch.cover { 1 } else { -1 };
        }
    }
    assert!(layout.patches.len() > 30 && agreed > 8, "{agreed} of {}", layout.patches.len());
    assert_eq!(load(&tide::write(&layout)).0, layout);
}

#[test]
fn an_inland_layout_has_the_sea_only_once_the_camera_has_left() {
    let (layout, simulation) = load("format = 1\nterrain.size = 200");
    let mut stage = Stage::new(&layout, &simulation).unwrap();
    let mut seas = |eye: DVec3| {
        stage.update(&simulation, 1.0, &Camera { eye, at: DVec3::ZERO, fov: 50.0 });
        stage.scene().waters.len()
    };
    assert_eq!([DVec3::Z * 9.0, DVec3::X * 1e6, DVec3::X * 1e6, DVec3::Z * 9.0].map(&mut seas), [0, 1, 1, 0]);
}
