//! A sealed map of any size that is built as mappers build.

use glam::{DVec3, dvec3};

use super::{Draft, SKY, Shape, Thing, WALL};

/// From one room to the next. It does not divide 1024, so blocks cut through rooms.
const PITCH: f64 = 640.0;
const HEIGHT: f64 = 256.0;
const POOL_DEPTH: f64 = 64.0;
/// Rooms are added until they have about this many brushes each; crates make up the rest.
const BRUSHES_PER_ROOM: usize = 24;
/// As many as fit across the world.
const MOST_COLUMNS: usize = 48;

const BRICK: &str = "brick/brickwall001a";
const CONCRETE: &str = "concrete/concretefloor001a";
const WOOD: &str = "wood/woodwall009a";
const WATER: &str = "nature/water_canals_water2";

/// A sound map of exactly this many brushes, or of one room if that needs more: a grid of lit rooms and open yards
/// with doorways, cut corners, pillars, ramps, pools of one height with their cubemaps, and crates as detail.
pub fn town(brushes: usize, seed: u64) -> Draft {
    let rooms = (brushes / BRUSHES_PER_ROOM).clamp(1, MOST_COLUMNS * MOST_COLUMNS);
    let columns = rooms.isqrt();
    let mut town = Town { draft: Draft::new(), columns, rows: rooms / columns, brushes: 0, state: seed };
    let rooms = town.columns * town.rows;
    for room in 0..rooms {
        town.room(room % columns, room / columns);
    }
    for index in 0..brushes.saturating_sub(town.brushes) {
        town.crate_in(index % rooms % columns, index % rooms / columns);
    }
    let start = town.corner(0, 0) + dvec3(96.0, 96.0, 8.0);
    let draft = &mut town.draft;
    draft.entity(Thing::at("info_player_start", start).with("angles", "0 45 0"));
    draft.entity(
        Thing::at("light_environment", start + DVec3::Z * 128.0)
            .with("angles", "0 30 0")
            .with("pitch", -50)
            .with("_light", "255 244 220 400")
            .with("_ambient", "150 170 210 80"),
    );
    draft.entity(
        Thing::at("water_lod_control", start + DVec3::Z * 96.0)
            .with("cheapwaterstartdistance", 1000)
            .with("cheapwaterenddistance", 2000),
    );
    town.draft
}

struct Town {
    draft: Draft,
    columns: usize,
    rows: usize,
    brushes: usize,
    state: u64,
}

impl Town {
    /// A multiple of 16 from `low` to `high`.
    fn pick(&mut self, low: u32, high: u32) -> f64 {
        // Knuth's linear congruential generator, whose high bits are the good ones.
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        f64::from(low + (self.state >> 33) as u32 % ((high - low) / 16 + 1) * 16)
    }

    fn corner(&self, column: usize, row: usize) -> DVec3 {
        dvec3(column as f64 - (self.columns / 2) as f64, row as f64 - (self.rows / 2) as f64, 0.0) * PITCH
    }

    /// Each room has its west and south walls, and those on the rim their others too.
    fn room(&mut self, column: usize, row: usize) {
        let (corner, index) = (self.corner(column, row), row * self.columns + column);
        let roof = if index % 4 == 0 { SKY } else { CONCRETE };
        let mut shapes = vec![Shape::block([0.0, 0.0, HEIGHT], [PITCH, PITCH, HEIGHT + WALL], roof)];
        for (axis, place, count) in [(0, column, self.columns), (1, row, self.rows)] {
            let wall = Shape::block(
                DVec3::ZERO,
                dvec3(PITCH, PITCH, HEIGHT) - DVec3::AXES[axis] * (PITCH - WALL),
                BRICK,
            );
            if place + 1 == count {
                shapes.push(wall.clone().moved(DVec3::AXES[axis] * (PITCH - WALL)));
            }
            let door = DVec3::AXES[1 - axis] * self.pick(64, 384);
            let size = DVec3::AXES[1 - axis] * 96.0 + DVec3::AXES[axis] * WALL + DVec3::Z * 128.0;
            shapes.extend(if place == 0 { vec![wall] } else { wall.with_hole(door, door + size) });
        }
        let cut = PITCH - self.pick(64, 128);
        shapes.push(Shape::prism(&[[PITCH, cut], [PITCH, PITCH], [cut, PITCH]], 0.0, HEIGHT, BRICK));
        let floor = Shape::block([0.0, 0.0, -POOL_DEPTH], [PITCH, PITCH, 0.0], CONCRETE);
        if index % 5 == 0 {
            shapes.extend(self.pool(&floor));
            self.draft.entity(Thing::at("env_cubemap", corner + dvec3(320.0, 320.0, 64.0)));
        } else {
            shapes.push(floor);
            shapes.extend(self.furniture());
        }
        self.brushes += shapes.len();
        self.draft.add_all(shapes.into_iter().map(|shape| shape.moved(corner)));
        let lamp = corner + dvec3(320.0, 160.0, HEIGHT - 48.0);
        self.draft
            .entity(Thing::at("light", lamp).with("_light", "255 236 200 300").with("_quadratic_attn", 1));
    }

    fn pool(&mut self, floor: &Shape) -> Vec<Shape> {
        let min = dvec3(self.pick(144, 208), self.pick(144, 208), -POOL_DEPTH);
        let max = dvec3(self.pick(432, 496), self.pick(432, 496), 0.0);
        let mut shapes = floor.with_hole(min, max);
        shapes.push(Shape::block(min - DVec3::Z * WALL, max.with_z(min.z), CONCRETE));
        shapes.push(Shape::water(min, max.with_z(-16.0), WATER));
        shapes
    }

    fn furniture(&mut self) -> [Shape; 2] {
        let foot = dvec3(self.pick(160, 448), self.pick(240, 320), 0.0);
        let pillar = Shape::block(foot, foot + dvec3(48.0, 48.0, HEIGHT), CONCRETE);
        let ramp = dvec3(self.pick(96, 256), self.pick(400, 496), 0.0);
        [
            pillar.turned([0.0, self.pick(0, 80), 0.0]),
            Shape::wedge(ramp, ramp + dvec3(192.0, 96.0, self.pick(48, 96)), WOOD),
        ]
    }

    fn crate_in(&mut self, column: usize, row: usize) {
        let foot = self.corner(column, row) + dvec3(self.pick(144, 560), self.pick(32, 96), 0.0);
        let shape = Shape::block(foot, foot + self.pick(16, 48), WOOD).turned([0.0, self.pick(0, 80), 0.0]);
        self.draft.entity(Thing::of("func_detail", [shape]));
    }
}
