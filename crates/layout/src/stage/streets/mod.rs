//! Draping streets over the ground.
//!
//! A street twists with the ground and its corners are of any shape, so unlike track it cannot be made of copies
//! of a panel. All that lies in one large square is one model of two parts.

mod kerbs;

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, Quat, Vec2, Vec3};
use tidewater_kit::{
    modelling::Finish,
    street::{self, CHANNEL, FLAGS, IRONWORK, KERB, LINE, TARMAC},
};
use tidewater_land::{Area, Cover, Ground, noise};
use tidewater_scene::{Instance, Mesh, Model, ModelId, Part, Scene, Vertex};

use self::kerbs::{Carriageways, LONGEST};
use crate::{Layout, Street, subdivided};

/// The side of a model's square in metres, in which the tarmac repeats a whole number of times.
const SQUARE: f64 = 256.0;
/// Metres from the ground up to the carriageway: little enough for a car on the ground to seem to be on it.
const LIFT: f64 = 0.04;
/// Metres from the ground up to the pavement.
pub(crate) const PAVEMENT_HEIGHT: f64 = LIFT + 0.11;

/// The model of each square that has streets.
#[derive(Default)]
pub(super) struct Paving(BTreeMap<[i32; 2], (Arc<Model>, ModelId)>);

impl Paving {
    /// Lays all the streets. A square that comes out as it was keeps its model, and those of the others are added
    /// to `released`.
    pub(super) fn lay(
        &mut self,
        layout: &Layout,
        ground: &Ground,
        scene: &mut Scene,
        released: &mut Vec<ModelId>,
    ) -> Vec<Instance> {
        let mut old = std::mem::take(&mut self.0);
        for (square, meshes) in meshes(layout, ground) {
            let used = meshes
                .into_iter()
                .zip([street::tarmac(), street::flags()])
                .filter(|(mesh, _)| mesh.triangles() > 0);
            let parts: Vec<_> =
                used.map(|(mesh, material)| Part::new(mesh, &material).shadowless()).collect();
            let is_same = old.get(&square).is_some_and(|(model, _)| {
                model.parts.iter().map(|part| &part.mesh).eq(parts.iter().map(|part| &part.mesh))
            });
            let kept = is_same.then(|| old.remove(&square)).flatten().unwrap_or_else(|| {
                let model = Arc::new(Model { name: "streets".to_owned(), parts });
                let id = scene.add_model(&model);
                (model, id)
            });
            self.0.insert(square, kept);
        }
        released.extend(old.into_values().map(|(_, id)| id));
        let instance = |(square, (_, id)): (&[i32; 2], &(_, ModelId))| {
            Instance::new(*id, middle(*square).extend(0.0), Quat::IDENTITY)
        };
        self.0.iter().map(instance).collect()
    }
}

/// The tarmac and the flags of each square.
fn meshes(layout: &Layout, ground: &Ground) -> BTreeMap<[i32; 2], [Mesh; 2]> {
    if layout.streets.is_empty() {
        return BTreeMap::new();
    }
    let carriageways = Carriageways::new(&layout.streets);
    let lanes = layout.patches.iter().filter(|patch| patch.cover == Cover::Lane);
    let lanes = lanes.map(|patch| (&patch.area, patch.area.bounds(1.0))).collect();
    let mut paver = Paver { ground, streets: &layout.streets, lanes, squares: BTreeMap::new() };
    for (index, street) in layout.streets.iter().enumerate() {
        paver.crown(street);
        paver.mend(street);
        if street.lined {
            paver.line(street, |at| carriageways.nearest(at, Some(index)).is_none_or(|it| it.outside > 1.0));
        }
    }
    for kerb in carriageways.kerbs() {
        paver.edge(&kerb, &carriageways);
    }
    paver.squares
}

fn middle(square: [i32; 2]) -> DVec2 {
    DVec2::from(square.map(f64::from)) * SQUARE
}

/// A point of a kerb.
#[derive(Clone, Copy)]
struct Station {
    at: DVec2,
    outward: DVec2,
    /// Metres along the kerb.
    run: f64,
    half_width: f64,
    pavement: f64,
}

/// A corner of a quad: its place in plan, its height over the ground, and its place on the flags.
type Corner = (DVec2, f64, Option<DVec2>);

/// The inner and the outer edge of a strip along a kerb: metres outward, metres up, and metres across the flags.
type Section = [(f64, f64, Option<f64>); 2];

struct Paver<'a> {
    ground: &'a Ground,
    streets: &'a [Street],
    /// Each with a box round it.
    lanes: Vec<(&'a Area, [DVec2; 2])>,
    /// The tarmac and the stonework of each square.
    squares: BTreeMap<[i32; 2], [Mesh; 2]>,
}

impl Paver<'_> {
    /// Tarmac down the middle. It overlaps other tarmac, which does not show, since its looks follow from its
    /// place alone.
    fn crown(&mut self, street: &Street) {
        let half = street.width / 2.0 - 0.05;
        let mut line = subdivided(&street.path, LONGEST);
        let [first, second, ..] = line[..] else { return };
        let [.., before, last] = line[..] else { return };
        line.insert(0, first + (first - second).normalize() * half * 0.7);
        line.push(last + (last - before).normalize() * half * 0.7);
        let left = |index: usize| {
            let ahead = line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)];
            // Each end tapers to stay within its rounded kerb.
            ahead.normalize_or_zero().perp() * if index == 0 || index == line.len() - 1 { 0.7 } else { 1.0 }
        };
        for index in 1..line.len() {
            for [right, other] in [[-half, 0.0], [0.0, half]] {
                let corners = [(index - 1, right), (index, right), (index, other), (index - 1, other)];
                self.quad(corners.map(|(i, aside)| (line[i] + left(i) * aside, LIFT, None)), TARMAC);
            }
        }
    }

    /// Manholes, and the patches left by old repairs. They follow from their places, and keep off the middle.
    fn mend(&mut self, street: &Street) {
        for length in subdivided(&street.path, 1.0).chunks_exact(7) {
            let (at, along) = (length[3], (length[4] - length[2]).normalize_or_zero());
            let luck = |which: u32| f64::from(noise::unit(at.x as i32, at.y as i32, 83 + which));
            let (half, finish) = match luck(0) {
                ..0.16 => (DVec2::splat(0.3), IRONWORK),
                ..0.42 => (
                    DVec2::new(0.5 + luck(1), 0.3 + 0.3 * luck(2)),
                    TARMAC.shaded(0.8 + 0.3 * luck(3) as f32),
                ),
                _ => continue,
            };
            let across = luck(4) * (street.width / 2.0 - 0.6 - 2.0 * half.y).max(0.0);
            let middle = at + along.perp() * (0.1 + half.y + across).copysign(luck(5) - 0.5);
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            self.quad(
                corners.map(|to| (middle + along.rotate(half * DVec2::from(to)), LIFT + 0.008, None)),
                finish,
            );
        }
    }

    /// Dashes down the middle, wherever it `is_clear` of junctions.
    fn line(&mut self, street: &Street, is_clear: impl Fn(DVec2) -> bool) {
        let points = subdivided(&street.path, 1.0);
        for dash in points.chunks_exact(6).filter(|dash| is_clear(dash[0]) && is_clear(dash[2])) {
            let left = (dash[2] - dash[0]).normalize_or_zero().perp() * 0.05;
            let corners = [dash[0] - left, dash[2] - left, dash[2] + left, dash[0] + left];
            self.quad(corners.map(|at| (at, LIFT + 0.015, None)), LINE);
        }
    }

    /// The tarmac inside a kerb, and the stonework on it.
    fn edge(&mut self, kerb: &[DVec2], carriageways: &Carriageways) {
        let point = |index: usize| kerb[index % kerb.len()];
        let mut run = 0.0;
        let stations = (kerb.len()..=2 * kerb.len()).filter_map(|index| {
            let (before, at, after) = (point(index - 1), point(index), point(index + 1));
            let outward = -((at - before).normalize_or_zero() + (after - at).normalize_or_zero()).perp();
            let (outward, seen) = (outward.normalize_or_zero(), carriageways.nearest(at, None)?);
            let street = &self.streets[seen.street];
            let foot = at - seen.offset;
            let is_end = [0, street.path.len() - 1].iter().any(|&end| street.path[end].distance(foot) < 1e-3);
            let is_open = self.is_on_lane(if is_end { foot } else { at + outward * (street.pavement + 0.5) });
            run += before.distance(at);
            let pavement = if is_open { 0.0 } else { street.pavement };
            Some(Station { at, outward, run, half_width: street.width / 2.0, pavement })
        });
        for pair in Vec::from_iter(stations).windows(2) {
            let mut strip = |finish: Finish, section: &dyn Fn(&Station) -> Section| {
                let corners = [(0, 1), (1, 1), (1, 0), (0, 0)].map(|(end, side)| {
                    let station = &pair[end];
                    let (out, up, across) = section(station)[side];
                    (station.at + station.outward * out, up, across.map(|v| DVec2::new(station.run, v)))
                });
                self.quad(corners, finish);
            };
            strip(TARMAC, &|it| [(-it.half_width.min(2.6), LIFT, None), (0.0, LIFT, None)]);
            if pair.iter().any(|station| station.pavement == 0.0) {
                strip(TARMAC, &|_| [(0.0, LIFT, None), (0.25, -0.04, None)]);
            }
            if pair.iter().all(|station| station.pavement == 0.0) {
                continue;
            }
            // Where a pavement ends it narrows and sinks.
            let top = |it: &Station| if it.pavement > 0.0 { PAVEMENT_HEIGHT } else { LIFT };
            let back = |it: &Station| it.pavement.max(0.2);
            strip(CHANNEL, &|_| [(-0.28, LIFT + 0.012, Some(1.35)), (0.0, LIFT + 0.012, Some(1.63))]);
            strip(KERB.shaded(0.85), &|it| [(-0.005, LIFT, Some(0.1)), (0.025, top(it), Some(0.25))]);
            strip(KERB, &|it| [(0.025, top(it), Some(0.25)), (0.16, top(it), Some(0.4))]);
            strip(FLAGS, &|it| [(0.16, top(it), Some(0.6)), (back(it), top(it), Some(0.44 + back(it)))]);
            strip(FLAGS.shaded(0.92), &|it| {
                [(back(it), top(it), Some(0.05)), (back(it) + 0.5, -0.03, Some(0.55))]
            });
        }
    }

    fn is_on_lane(&self, at: DVec2) -> bool {
        self.lanes.iter().any(|(area, [low, high])| at.clamp(*low, *high) == at && area.distance(at) < 0.3)
    }

    /// The corners go anticlockwise.
    fn quad(&mut self, corners: [Corner; 4], finish: Finish) {
        let square = (corners[0].0 / SQUARE).round().as_ivec2().to_array();
        let points = corners.map(|(at, up, _)| (at - middle(square)).extend(self.ground.height(at) + up));
        let normal = (points[2] - points[0]).cross(points[3] - points[1]).as_vec3().normalize_or(Vec3::Z);
        let mesh = &mut self.squares.entry(square).or_default()[usize::from(corners[0].2.is_some())];
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| mesh.vertices.len() as u32 + corner));
        for ((at, _, on_flags), point) in corners.into_iter().zip(points) {
            let wear = 1.0 + 0.09 * noise::fractal(at / if on_flags.is_some() { 9.0 } else { 36.0 }, 2, 71);
            let [red, green, blue] = finish.shaded(wear).colour;
            mesh.vertices.push(Vertex {
                position: point.as_vec3(),
                normal,
                uv: on_flags.unwrap_or(point.truncate()).as_vec2(),
                facing: Vec2::ZERO,
                colour: [red, green, blue, 255],
                roughness: (finish.roughness * 255.0) as u8,
                ..Vertex::default()
            });
        }
    }
}
