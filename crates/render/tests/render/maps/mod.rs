//! Source maps, which bring their own light, sky and visibility.

mod water;

use std::{fs, path::Path};

use glam::{DVec3, Vec3};
use tidewater_brush::{
    Map, compile,
    draft::{Draft, Shape, Thing},
};
use tidewater_game::Content;
use tidewater_input::Source;
use tidewater_map::{Lighting, METRES_PER_UNIT, MapStage};
use tidewater_render::{Options, WaterPlanes};
use tidewater_scene::Camera;

use crate::studio::Picture;

const SKY: &str = "tools/toolsskybox";
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const GREY: [u8; 4] = [128, 128, 128, 255];

/// A map with a folder of materials.
struct Set {
    draft: Draft,
    folder: tempfile::TempDir,
}

impl Set {
    /// A grey floor 1024 units square at height 0, under a sky, with the unlit materials `red`, `green` and `blue`.
    fn new() -> Self {
        let mut set = Self { draft: Draft::new(), folder: tempfile::tempdir().unwrap() };
        let [west, east, south, north, floor, top] = Shape::walls([-512.0, -512.0, 0.0], [512.0; 3], SKY);
        let floor = Shape::block(floor.bounds().min, floor.bounds().max, "grey");
        set.draft.add_all([west, east, south, north, floor, top]);
        set.draft.entity(Thing::at("info_player_start", [0.0, -480.0, 300.0]));
        set.painted("grey", "LightmappedGeneric", [GREY; 4], "");
        for (name, colour) in [("red", RED), ("green", GREEN), ("blue", BLUE)] {
            set.painted(name, "UnlitGeneric", [colour; 4], "");
        }
        set
    }

    /// A material whose texture is 16 texels square, with a colour for each quarter: the top left, the top right...
    fn painted(&self, name: &str, shader: &str, quarters: [[u8; 4]; 4], keys: &str) {
        let mut file = vec![0; 80];
        let fields: [(usize, &[u8]); 7] = [
            (0, b"VTF\0\x07"),
            (8, &[2]),
            (12, &[80]),
            (16, &[16, 0, 16]),
            (24, &[1]),
            (56, &[1, 255, 255, 255, 255]),
            (63, &[1]),
        ];
        fields.iter().for_each(|(at, bytes)| file[*at..][..bytes.len()].copy_from_slice(bytes));
        file.extend((0..256).flat_map(|texel| quarters[texel / 128 * 2 + texel % 16 / 8]));
        self.write(&format!("{name}.vtf"), file);
        self.write(&format!("{name}.vmt"), format!("{shader} {{ $basetexture \"{name}\" {keys} }}"));
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.path().join("materials").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// As the game would show it, from and to places in the map's units.
    fn picture(&self, view: [[f64; 3]; 2], change: impl FnOnce(&mut Options)) -> Picture {
        let content = Content::find(None::<&Path>, &[self.folder.path().to_owned()]);
        let map = Map::read(Source::new("test.vmf", self.draft.text()), None, &content);
        let compiled = compile(&map, &content);
        assert!(compiled.leak.is_none());
        let (mut stage, [eye, at]) =
            (MapStage::new(&map, &compiled, &content, Lighting::Own), view.map(metres));
        stage.update((&map, &compiled), 0.0, eye, None);
        Picture::still(stage.scene(), Camera { eye, at, fov: 60.0 }, |options| {
            (options.water_planes, options.water_force_entities) = (WaterPlanes::Game, false);
            change(options);
        })
    }
}

fn metres(units: [f64; 3]) -> DVec3 {
    DVec3::from(units) * METRES_PER_UNIT
}

/// Which of red, green and blue is at least twice as strong as the other two together.
fn hue(light: Vec3) -> Option<usize> {
    (light.max_element() > 2.0 * (light.element_sum() - light.max_element())).then(|| light.max_position())
}

#[test]
fn the_sun_and_a_lamp_add_their_own_colours_and_the_sun_has_a_shadow() {
    let mut set = Set::new();
    let sun =
        Thing::at("light_environment", [0.0, 0.0, 400.0]).with("pitch", -45).with("_ambient", "0 0 0 0");
    set.draft.entity(sun.with("_light", "255 0 0 255"));
    set.draft.entity(
        Thing::at("light", [0.0, -200.0, 100.0]).with("_light", "0 0 255 255").with("_quadratic_attn", 1),
    );
    set.draft.add(Shape::block([-150.0, 0.0, 0.0], [-100.0, 200.0, 200.0], "grey"));
    let picture = set.picture([[200.0, -450.0, 400.0], [0.0; 3]], |_| {});
    let [under_lamp, shaded] = [[0.0, -200.0, 0.0], [0.0, 100.0, 0.0]].map(|at| picture.at(metres(at)));
    // The sun stands at 45 degrees, and the lamp is at the distance at which it has its stated brightness.
    assert!(
        (under_lamp.x / under_lamp.z - 0.5_f32.sqrt()).abs() < 0.07 && under_lamp.y < 0.03 * under_lamp.z,
        "{under_lamp}"
    );
    assert!(shaded.x < 0.1 * under_lamp.x, "{shaded}");
    picture.assert_matches("map_light");
}

#[test]
fn textures_follow_their_axes_and_blend_on_a_displacement_and_glass_is_clear() {
    let mut set = Set::new();
    set.painted(
        "quarters",
        "UnlitGeneric",
        [RED, GREEN, BLUE, GREY],
        "$basetexturetransform \"scale 0.015625 0.015625 center 0 0\"",
    );
    set.painted("blend", "WorldVertexTransition", [RED; 4], "$basetexture2 blue");
    set.painted("pane", "LightmappedGeneric", [[255, 255, 255, 10]; 4], "$translucent 1");
    set.draft.add(Shape::block([-256.0, -256.0, 0.0], [0.0, 0.0, 1.0], "quarters"));
    let bank = Shape::block([64.0, -256.0, 0.0], [320.0, 0.0, 1.0], "blend");
    set.draft.add(bank.displaced(DVec3::Z, 2, |at| (1.0, f64::from(at.x > 192.0))));
    set.draft.add(Shape::block([-256.0, -256.0, 8.0], [-128.0, 0.0, 9.0], "pane"));
    let picture = set.picture([[0.0, -129.0, 400.0], [0.0, -128.0, 0.0]], |_| {});
    // Hammer's u runs east and its v south, at 4 texels to a unit; so one copy of the texture is 256 units wide.
    let places = [[-192.0, -64.0], [-64.0, -64.0], [-192.0, -192.0], [96.0, -128.0], [288.0, -128.0]];
    assert_eq!(places.map(|[x, y]| hue(picture.at(metres([x, y, 1.0])))), [0, 1, 2, 0, 2].map(Some));
    picture.assert_matches("map_textures");
}

#[test]
fn the_2d_skybox_has_its_sides_where_the_game_puts_them_and_no_fog() {
    let mut set = Set::new();
    set.draft.set("skyname", "own");
    for (side, colours) in
        [("rt", [RED, GREEN, RED, GREEN]), ("bk", [BLUE; 4]), ("up", [GREEN, GREEN, BLUE, BLUE])]
    {
        set.painted(&format!("skybox/own{side}"), "UnlitGeneric", colours, "");
    }
    let fog =
        Thing::at("env_fog_controller", [0.0, 0.0, 64.0]).with("fogenable", 1).with("fogcolor", "0 255 0");
    set.draft.entity(fog.with("fogstart", 0).with("fogend", 300));
    let picture = set.picture([[0.0, 0.0, 64.0], [100.0, 30.0, 100.0]], |_| {});
    let places = [[1e4, 1e3, 3e3], [1e4, -1e3, 3e3], [8e3, 1e4, 3e3], [1e4, 3e3, 1.1e4], [400.0, 120.0, 0.0]];
    assert_eq!(places.map(|at| hue(picture.at(metres(at)))), [0, 1, 2, 2, 1].map(Some));
}
