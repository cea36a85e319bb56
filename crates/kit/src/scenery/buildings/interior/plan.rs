//! A room's walls and floor space, and finding a place for each piece of furniture.
//!
//! Each wall has a frame with its origin at the middle of its foot, x along it and y into the room. Wall 0 is at
//! the room's -y side, and the rest follow anticlockwise.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::Random;

use super::{Aperture, Kind, Room, joiner::Joiner};
use crate::scenery::chance::Chance;

/// The farthest that a wall's outer face, and that a bay's, lies from the room within.
const THICKEST_WALL: f32 = 0.45;
const DEEPEST_BAY: f32 = 1.0;

/// An aperture, in the frame of the room's wall that it is in.
#[derive(Clone, Copy)]
pub struct Hole {
    pub wall: usize,
    pub x: [f32; 2],
    pub z: [f32; 2],
    /// To the wall's outer face.
    pub thickness: f32,
    pub kind: Kind,
}

/// A room that is being fitted out.
pub struct Plan<'a> {
    pub joiner: &'a mut Joiner,
    pub random: &'a mut Random,
    pub size: Vec3,
    pub holes: Vec<Hole>,
    /// Windows that stand out beyond the walls, each with the transform from its frame to the room's.
    pub bay: Vec<(Affine3A, Aperture)>,
    /// The walls, from the one that is best seen through the windows.
    pub by_view: [usize; 4],
    /// How many more pieces may be stood against its walls or on its floor.
    pub pieces_left: usize,
    /// The corners of what is on the floor.
    taken: Vec<[Vec2; 2]>,
}

/// Whether an aperture is in one of a room's walls, or in a bay beyond it.
pub fn opens_into(aperture: &Aperture, room: &Room) -> bool {
    let room_from_model = room.model_from_room.inverse();
    let at = room_from_model.transform_point3(aperture.middle());
    let outwards = room_from_model.transform_vector3(aperture.outwards()).truncate();
    let beyond = at.truncate().abs() - room.size.truncate() / 2.0;
    let axis = usize::from(beyond.y > beyond.x);
    let reach = if aperture.is_window() { DEEPEST_BAY } else { THICKEST_WALL };
    (0.0..room.size.z).contains(&at.z)
        && beyond[1 - axis] < 0.0
        && (0.0..reach).contains(&beyond[axis])
        && outwards[axis] * at[axis].signum() > 0.5
}

impl<'a> Plan<'a> {
    pub fn new(joiner: &'a mut Joiner, room: &Room, apertures: &[Aperture], random: &'a mut Random) -> Self {
        let (holes, bay, taken) = (Vec::new(), Vec::new(), Vec::new());
        let mut plan = Self {
            joiner,
            random,
            size: room.size,
            holes,
            bay,
            by_view: [0, 1, 2, 3],
            pieces_left: usize::MAX,
            taken,
        };
        let mut view = [0.0; 4];
        for aperture in apertures {
            let room_from_outer = room.model_from_room.inverse() * aperture.model_from_wall;
            let hole = (0..4).find_map(|wall| {
                let inner_from_outer = plan.frame(wall).inverse() * room_from_outer;
                let [low, high] = [aperture.low, aperture.high]
                    .map(|at| inner_from_outer.transform_point3(vec3(at.x, 0.0, at.y)));
                let hole = Hole {
                    wall,
                    x: [high.x, low.x],
                    z: [low.z, high.z],
                    thickness: -low.y,
                    kind: aperture.kind,
                };
                (inner_from_outer.y_axis.y < -0.99 && hole.thickness < THICKEST_WALL).then_some(hole)
            });
            let Some(hole) = hole else {
                plan.bay.push((room_from_outer, *aperture));
                continue;
            };
            if !matches!(hole.kind, Kind::Door(_)) {
                view[(hole.wall + 2) % 4] += hole.x[1] - hole.x[0];
                view[hole.wall] -= hole.x[1] - hole.x[0];
            }
            plan.holes.push(hole);
        }
        plan.holes.sort_by(|a, b| a.x[0].total_cmp(&b.x[0]));
        plan.by_view.sort_by(|&a, &b| f32::total_cmp(&view[b], &view[a]));
        plan
    }

    /// From a wall's frame to the room's.
    pub fn frame(&self, wall: usize) -> Affine3A {
        Affine3A::from_rotation_z(wall as f32 * FRAC_PI_2)
            * Affine3A::from_translation(Vec3::NEG_Y * self.size[1 - wall % 2] / 2.0)
    }

    pub fn length(&self, wall: usize) -> f32 {
        self.size[wall % 2]
    }

    /// One of some choices.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.random.pick(choices)
    }

    /// Stands a piece of this width, depth and height against the best-seen wall that has space for it, if any has.
    /// It is drawn about x = 0, with its back at y = 0.
    pub fn against(&mut self, [width, depth, height]: [f32; 3], piece: impl FnOnce(&mut Joiner)) {
        const STEP: f32 = 0.2;
        let hand = if self.random.unit() < 0.5 { 1.0 } else { -1.0 };
        for wall in self.by_view {
            let steps = ((self.length(wall) - width) / 2.0 / STEP).floor() as i32;
            let start = (self.random.between(0.0, 0.6) * steps as f32) as i32;
            for x in (start..=steps).chain((-steps..start).rev()).map(|step| hand * step as f32 * STEP) {
                let [left, right] = [x - width / 2.0, x + width / 2.0];
                let hides = |hole: &Hole| {
                    hole.wall == wall && hole.x[0] < right && hole.x[1] > left && hole.z[0] < height - 0.1
                };
                let frame = self.frame(wall);
                let corners = [vec3(left, 0.0, 0.0), vec3(right, depth, 0.0)];
                if !self.holes.iter().any(hides)
                    && self.take(corners.map(|at| frame.transform_point3(at).truncate()))
                {
                    return self.joiner.within(frame * Affine3A::from_translation(Vec3::X * x), piece);
                }
            }
        }
    }

    /// Stands a piece of this size about its middle on the open floor, if there is space.
    pub fn amid(&mut self, size: [f32; 2], piece: impl FnOnce(&mut Joiner)) {
        let half = Vec2::from(size) / 2.0;
        let reach = self.size.truncate() / 2.0 - half;
        for attempt in 0..24 {
            let stray = vec2(self.random.between(-1.0, 1.0), self.random.between(-1.0, 1.0));
            let at = reach * stray * (0.4 + 0.025 * attempt as f32);
            if reach.min_element() > 0.0 && self.take([at - half, at + half]) {
                return self.joiner.placed([at.x, at.y, 0.0], 0.0, piece);
            }
        }
    }

    /// Claims the floor between two opposite corners, unless some of it is taken or the room has enough in it.
    pub fn take(&mut self, [a, b]: [Vec2; 2]) -> bool {
        let (low, high) = (a.min(b), a.max(b));
        let is_free = self.pieces_left > 0
            && !self.taken.iter().any(|other| low.cmplt(other[1]).all() && high.cmpgt(other[0]).all());
        self.taken.extend(is_free.then_some([low, high]));
        self.pieces_left -= usize::from(is_free);
        is_free
    }
}
