//! The lamps' shadow maps: where they are kept, and which must be drawn again.

use glam::DVec3;
use tidewater_material::Queue;

use super::{
    choice::choose,
    faces::Faces,
    lamp::{Lamp, Maps},
};
use crate::{
    device::{DEPTH, Eraser, Gpu, Recorder},
    draw::{Context, DrawList, Drawing, Lens},
    frame::{Casters, Sight, View, ViewBinding},
    options::Tuning,
};

/// The lamps that matter most share the upper half of the atlas, and the rest the lower.
const LARGE_SLOTS: usize = 4;
/// Objects cast shadows within this share of a lamp's range. Beyond it, the light is a tenth of the moon's.
const OBJECT_REACH: f32 = 0.35;
/// Faces drawn again in one frame only because the ground has changed its detail.
const REFRESHED_FACES: usize = 4;

/// What one map holds.
#[derive(Clone, Copy, Default, PartialEq)]
enum Map {
    #[default]
    Stale,
    /// It was drawn after this many changes of the ground's detail.
    Drawn { changes: u64, is_empty: bool },
}

/// All that a slot's maps depend on but the scene: the lamp's place, cone, radius and rounded range.
type Pose = (DVec3, Option<(glam::Vec3, f32)>, f32, f32);

/// Room for one lamp's maps, twice as wide as it is high.
struct Slot {
    corner: [u32; 2],
    height: u32,
    /// The lamp's place among the scene's lights, and how it stood.
    holds: Option<(usize, Pose)>,
    /// For each face, the map of objects and that of the ground.
    maps: [[Map; 2]; 6],
}

impl Slot {
    /// The side of a map of objects.
    fn side(&self, is_cube: bool) -> u32 {
        if is_cube { self.height / 2 } else { self.height }
    }

    /// A map's corner and side, as `casters.wgsl` finds them.
    fn tile(&self, is_cube: bool, face: u32, casters: Casters) -> [u32; 3] {
        let ([x, y], side) = (self.corner, self.side(is_cube));
        if casters == Casters::Ground {
            let after = if is_cube { 3 * side } else { side };
            [x + after + face % 2 * side / 2, y + face / 2 * side / 2, side / 2]
        } else {
            [x + face / 2 * side, y + face % 2 * side, side]
        }
    }
}

pub(super) struct Atlas {
    pub texture: wgpu::TextureView,
    frame: wgpu::Buffer,
    eraser: Option<Eraser>,
    slots: Vec<Slot>,
    /// One for each map that a frame draws.
    views: Vec<ViewBinding>,
    /// The tiles to draw in this frame.
    stale: Vec<([u32; 3], DrawList)>,
    ground_changes: u64,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, tuning: &Tuning, frame: &wgpu::Buffer) -> Self {
        let (size, large) = (tuning.lamp_shadow_size, LARGE_SLOTS.min(tuning.lamp_shadows));
        let half = |top: u32, count: usize| {
            let across = (count as f64).sqrt().ceil().max(2.0) as u32;
            let height = size / 2 / across / 4 * 4;
            (0..count as u32).map(move |index| Slot {
                corner: [index % across * 2 * height, top + index / across * height],
                height,
                holds: None,
                maps: Default::default(),
            })
        };
        let small = tuning.lamp_shadows - large;
        Self {
            texture: gpu.target("lamp shadows", [size, if small > 0 { size } else { size / 2 }], DEPTH),
            frame: frame.clone(),
            eraser: None,
            slots: half(0, large).chain(half(size / 2, small)).collect(),
            views: Vec::new(),
            stale: Vec::new(),
            ground_changes: 0,
        }
    }

    pub(super) fn forget(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.holds = None);
    }

    pub(super) fn ground_changed(&mut self) {
        self.ground_changes += 1;
    }

    /// Gives maps to the lamps that matter most, and lists what has to be drawn in them.
    pub(super) fn prepare(&mut self, sight: &Sight, drawing: &mut Drawing, lamps: &mut [Lamp]) {
        let chosen = if sight.options.shadows { choose(lamps, sight, self.slots.len()) } else { Vec::new() };
        let seats = self.seat(&chosen.iter().map(|(lamp, _)| lamps[*lamp].index).collect::<Vec<_>>());
        let refresh_before = self.refresh_before();
        let mut refreshes = REFRESHED_FACES;
        for ((lamp, strength), seat) in chosen.into_iter().zip(seats) {
            let lamp = &mut lamps[lamp];
            let mut is_due = |changes: u64| {
                let is_due = changes < refresh_before && refreshes > 0;
                refreshes -= usize::from(is_due);
                is_due
            };
            lamp.maps = Some(Maps { strength, ..self.update(seat, lamp, sight, drawing, &mut is_due) });
        }
    }

    /// Maps of the ground from before this many changes are the oldest, whose turn it is to be drawn again.
    fn refresh_before(&self) -> u64 {
        let held = self.slots.iter().filter(|slot| slot.holds.is_some());
        let ages = held.flat_map(|slot| &slot.maps).filter_map(|[_, ground]| match ground {
            Map::Drawn { changes, .. } => Some(*changes),
            Map::Stale => None,
        });
        let mut ages: Vec<u64> = ages.collect();
        ages.sort_unstable();
        ages.get(REFRESHED_FACES - 1).map_or(u64::MAX, |age| age + 1).min(self.ground_changes)
    }

    /// A slot for each of some lights, best first. A light keeps its slot while it deserves that size.
    fn seat(&mut self, lights: &[usize]) -> Vec<usize> {
        let same_size = |rank: usize, slot: usize| (rank < LARGE_SLOTS) == (slot < LARGE_SLOTS);
        let mut seats = vec![None; lights.len()];
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let rank = slot.holds.and_then(|(held, _)| lights.iter().position(|light| *light == held));
            match rank.filter(|rank| same_size(*rank, index)) {
                Some(rank) => seats[rank] = Some(index),
                None => slot.holds = None,
            }
        }
        let mut free: Vec<usize> = (0..self.slots.len()).filter(|i| self.slots[*i].holds.is_none()).collect();
        let mut take = |rank: usize| {
            let found = free.iter().position(|slot| same_size(rank, *slot));
            free.remove(found.expect("there are as many slots of a size as ranks"))
        };
        seats.into_iter().enumerate().map(|(rank, seat)| seat.unwrap_or_else(|| take(rank))).collect()
    }

    /// Lists those of a lamp's maps that are out of date and in view.
    fn update(
        &mut self,
        seat: usize,
        lamp: &Lamp,
        sight: &Sight,
        drawing: &mut Drawing,
        is_due: &mut impl FnMut(u64) -> bool,
    ) -> Maps {
        let (faces, light) = (Faces::of(lamp), lamp.light);
        // In steps, or every change of exposure at dusk would spoil every map.
        let range = 1.5_f32.powf(lamp.range.log(1.5).ceil());
        let holds = Some((lamp.index, (light.position, light.cone, lamp.radius, range)));
        if std::mem::replace(&mut self.slots[seat].holds, holds) != holds {
            self.slots[seat].maps = Default::default();
        }
        let side = self.slots[seat].side(faces.is_cube);
        // Objects are seen from the lamp and take their detail from it, so the camera cannot spoil a map.
        let lens = Lens { eye: light.position, focal_length: 0.5 * side as f32 / faces.spread.max(1.0) };
        let mut grounded = 0;
        for face in faces.lit() {
            let (low, high) = faces.bounds(face, lamp.range);
            let is_seen = sight.view.sees_box(lamp.position + low, lamp.position + high);
            let mut objects =
                faces.view(face, DVec3::ZERO, (range * OBJECT_REACH).into(), lens.focal_length / 4.0);
            objects.casters = Casters::Objects;
            let [of_objects, of_ground] = &mut self.slots[seat].maps[face];
            if *of_objects != Map::Stale && drawing.disturbs(&objects, lens) {
                *of_objects = Map::Stale;
            }
            if matches!(*of_ground, Map::Drawn { changes, .. } if is_due(changes)) {
                *of_ground = Map::Stale;
            }
            if is_seen && *of_objects == Map::Stale {
                self.list((seat, face), faces.is_cube, &objects, lens, sight, drawing);
            }
            if is_seen && self.slots[seat].maps[face][1] == Map::Stale && sight.scene.terrain.is_some() {
                let mut ground = faces.view(face, light.position - sight.camera.eye, range.into(), 1.0);
                ground.casters = Casters::Ground;
                self.list((seat, face), faces.is_cube, &ground, sight.lens, sight, drawing);
            }
            grounded |=
                u32::from(matches!(self.slots[seat].maps[face][1], Map::Drawn { is_empty: false, .. }))
                    << face;
        }
        let Faces { is_cube, spread, .. } = faces;
        Maps {
            corner: self.slots[seat].corner,
            side,
            is_cube,
            grounded,
            strength: 1.0,
            right: faces.right(),
            spread,
        }
    }

    fn list(
        &mut self,
        (seat, face): (usize, usize),
        is_cube: bool,
        view: &View,
        lens: Lens,
        sight: &Sight,
        drawing: &mut Drawing,
    ) {
        let list = drawing.list(view, lens, sight.ground, &mut Vec::new());
        let (is_ground, is_empty) = (view.casters == Casters::Ground, list.queue(Queue::Opaque).is_empty());
        self.slots[seat].maps[face][usize::from(is_ground)] =
            Map::Drawn { changes: self.ground_changes, is_empty };
        // An empty map of the ground is never read.
        if is_ground && is_empty {
            return;
        }
        if self.views.len() == self.stale.len() {
            self.views.push(ViewBinding::new(sight.gpu, &self.frame));
        }
        sight.gpu.write(&self.views[self.stale.len()].buffer, &view.uniform);
        self.stale.push((self.slots[seat].tile(is_cube, face as u32, view.casters), list));
    }

    /// Draws what `prepare` listed, in one pass.
    pub(super) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        drawing: &mut Drawing,
        context: Context,
    ) {
        if self.stale.is_empty() {
            return;
        }
        let eraser = self.eraser.get_or_insert_with(|| Eraser::new(gpu));
        let pass = &mut recorder.begin("lamp shadows", &[], Some(&self.texture), false);
        for (([x, y, side], list), view) in self.stale.drain(..).zip(&self.views) {
            pass.0.set_viewport(x as f32, y as f32, side as f32, side as f32, 0.0, 1.0);
            pass.0.set_scissor_rect(x, y, side, side);
            eraser.erase(pass);
            drawing.record(gpu, pass, list.queue(Queue::Opaque), Context { view: &view.bound, ..context });
            pass.1.lamp_shadow_texels += u64::from(side * side);
        }
    }
}
