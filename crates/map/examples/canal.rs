//! Prints a small map with a canal, a lock, a lit tunnel and a 3D skybox, to try things on.
//!
//! `cargo run --example canal > canal.vmf`

use std::f64::consts::PI;

use glam::DVec3;
use tidewater_brush::draft::{Draft, Shape, Thing};
use tidewater_land::noise;

const SKY: &str = "tools/toolsskybox";
const BRICK: &str = "brick/brickwall003a";
const STONE: &str = "stone/stonewall006a";
const PAVING: &str = "concrete/concretefloor012a";
const GRASS: &str = "nature/blendgrassgravel001a";
const METAL: &str = "metal/metalwall001a";

fn main() {
    let mut draft = Draft::new();
    let [west, east, south, north, _, top] =
        Shape::walls([-1536.0, -1024.0, -128.0], [1536.0, 1024.0, 1024.0], SKY);
    draft.add_all([west, east, south, north, top]);
    draft.add(Shape::block([-1552.0, -1040.0, -144.0], [1552.0, 1040.0, -128.0], "nature/dirtfloor005a"));
    for (near, far) in [(-1024.0, -192.0), (192.0, 1024.0)] {
        draft.add(Shape::block([-1536.0, near, -128.0], [1536.0, far, 0.0], STONE).painted(DVec3::Z, PAVING));
    }
    draft.add(Shape::water([-1536.0, -192.0, -128.0], [1536.0, 192.0, -48.0], "nature/water_canals03"));
    bridge(&mut draft, 128.0);
    for (west, width, height) in [(-1200.0, 640.0, 416.0), (-480.0, 480.0, 288.0), (400.0, 640.0, 544.0)] {
        warehouse(&mut draft, west, width, height);
    }
    let bank = Shape::block([-1536.0, -1024.0, 0.0], [1536.0, -352.0, 1.0], GRASS);
    draft.add(bank.displaced(DVec3::Z, 4, |at| ((-352.0 - at.y) * 0.25 * (1.0 + rolling(at, 500.0)), 0.0)));
    tunnel(&mut draft);
    skybox(&mut draft);
    let sun = Thing::at("light_environment", [0.0, 0.0, 512.0]).with("angles", "0 62 0").with("pitch", -28);
    draft.entity(sun.with("_light", "255 236 208 460").with("_ambient", "178 204 255 110"));
    draft.entity(Thing::at("info_player_start", [-640.0, -224.0, 1.0]).with("angles", "0 22 0"));
    draft.entity(Thing::at("water_lod_control", [0.0, -256.0, 32.0]));
    for east in [-700.0, 700.0] {
        draft.entity(Thing::at("env_cubemap", [east, 0.0, 16.0]));
    }
    let lock = Shape::water([-1520.0, 208.0, 0.0], [-1280.0, 448.0, 8.0], "nature/water_movingplane");
    let lock = Thing::of("func_water_analog", [lock]).with("targetname", "lock").with("movedir", "-90 0 0");
    draft.entity(lock.with("movedistance", 32).with("speed", 8));
    let basin = Shape::block([-1536.0, 192.0, 0.0], [-1264.0, 464.0, 48.0], STONE);
    draft.entity(Thing::of("func_detail", basin.with_hole([-1520.0, 208.0, 0.0], [-1280.0, 448.0, 48.0])));
    print!("{}", draft.text());
}

fn rolling(at: DVec3, size: f64) -> f64 {
    noise::fractal(at.truncate() / size, 3, 5).into()
}

fn bridge(draft: &mut Draft, west: f64) {
    let soffit = |north: f64| -48.0 + 140.0 * (1.0 - (north / 193.0).powi(2)).max(0.0).sqrt();
    let deck = |north: f64| 128.0 - 16.0 * (north / 192.0).powi(2);
    let voussoir = |step: u32| {
        let [from, to] = [step, step + 1].map(|it| (-192.0 * (f64::from(it) * PI / 14.0).cos()).round());
        Shape::block([west, from, 0.0], [west + 160.0, to, 1.0], BRICK)
            .mapped(|at| at.with_z(if at.z > 0.5 { deck(at.y) } else { soffit(at.y) }.round()))
    };
    let ramp = |side: f64| {
        let wedge = Shape::wedge([-96.0, -80.0, 0.0], [96.0, 80.0, 112.0], BRICK);
        wedge.turned([0.0, 90.0 * side, 0.0]).moved([west + 80.0, -288.0 * side, 0.0])
    };
    draft.entity(Thing::of("func_detail", (0..14).map(voussoir).chain([-1.0, 1.0].map(ramp))));
}

fn warehouse(draft: &mut Draft, west: f64, width: f64, height: f64) {
    draft.add(Shape::block([west, 400.0, 0.0], [west + width, 900.0, height], METAL));
    let mut front = Vec::new();
    for bay in 0..=(width / 80.0) as u32 {
        let from = west + f64::from(bay) * 80.0;
        front.push(Shape::block([from - 20.0, 384.0, 0.0], [from + 20.0, 400.0, height], BRICK));
    }
    for floor in 0..=(height / 128.0) as u32 {
        let from = f64::from(floor) * 128.0;
        front.push(Shape::block(
            [west - 24.0, 388.0, (from - 16.0).max(0.0)],
            [west + width + 24.0, 904.0, from + 40.0],
            BRICK,
        ));
    }
    front.push(Shape::block([west, 396.0, 0.0], [west + width, 398.0, height], "glass/glasswindow002a"));
    draft.entity(Thing::of("func_detail", front));
}

fn tunnel(draft: &mut Draft) {
    let hill = Shape::block([1104.0, -1024.0, 0.0], [1536.0, 1024.0, 320.0], STONE);
    let parts = hill.with_hole([1104.0, -256.0, 0.0], [1504.0, 256.0, 160.0]);
    draft.add_all(parts.into_iter().map(|part| part.painted(DVec3::Z, GRASS)));
    draft.add(Shape::block([1504.0, -192.0, -128.0], [1536.0, 192.0, 0.0], STONE));
    for north in [-200.0, 200.0] {
        let lamp = Thing::at("light", [1400.0, north, 110.0]).with("_quadratic_attn", 1);
        draft.entity(lamp.with("_light", "255 190 110 300"));
    }
}

fn skybox(draft: &mut Draft) {
    draft.room([-1024.0, -1024.0, 2048.0], [1024.0, 1024.0, 2560.0], SKY);
    draft.entity(Thing::at("sky_camera", [0.0, 0.0, 2112.0]).with("scale", 16));
    for [west, south] in [[-1024.0, -1024.0], [0.0, -1024.0], [-1024.0, 0.0], [0.0, 0.0]] {
        let land = Shape::block([west, south, 2096.0], [west + 1024.0, south + 1024.0, 2100.0], GRASS);
        let rise = |at: DVec3| 0.2 * (at.truncate().length() - 100.0).max(0.0) * (1.0 + rolling(at, 300.0));
        draft.add(land.displaced(DVec3::Z, 4, |at| (rise(at).min(400.0), 0.0)));
    }
}
