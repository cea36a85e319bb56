//! One lamp's part of the atlas, and which of its texels are out of date.

use glam::{DVec3, UVec2, Vec2, Vec3};

use super::{
    faces::{Faces, Window},
    lamp::{Lamp, Maps},
};
use crate::{
    draw::{DrawList, Drawing, Lens},
    frame::{Casters, Sight, View},
};

/// Objects cast shadows within this share of a lamp's range. Beyond it, the light is a fraction of the moon's.
const OBJECT_REACH: f32 = 0.25;
/// The most pixels per metre at one metre from a lamp, and at any distance, by which casters' parts are chosen.
const FOCAL_LENGTH: f32 = 160.0;
const FINEST_DETAIL: f32 = 16.0;

/// All that a slot's maps depend on but the scene: the lamp's place, cone, radius and rounded range.
type Pose = (DVec3, Option<(Vec3, f32)>, f32, f32);

/// The two maps of one face.
#[derive(Clone, Copy)]
struct Face {
    /// Whether the map of objects is of this lamp at all, and the part of it that is out of date.
    is_drawn: bool,
    spoilt: Option<Window>,
    /// The version of the ground's detail that its map was drawn from, unless that is out of date.
    ground: Option<u64>,
    /// Whether any of the ground is in that map.
    has_ground: bool,
}

impl Face {
    const UNDRAWN: Self =
        Self { is_drawn: false, spoilt: Some(Window::WHOLE), ground: None, has_ground: false };
}

/// A part of a map to draw in this frame. Places are texels of the atlas.
pub(super) struct Patch {
    pub corner: UVec2,
    pub side: u32,
    /// The least corner and the size of the part.
    pub scissor: [UVec2; 2],
    pub view: View,
    pub list: DrawList,
}

impl Patch {
    fn new(corner: UVec2, side: u32, window: Window, view: View, list: DrawList) -> Self {
        let texel = |x: f32, y: f32| (Vec2::new(1.0 + x, 1.0 - y) * (0.5 * side as f32)).round().as_uvec2();
        let (low, high) = (texel(window.low.x, window.high.y), texel(window.high.x, window.low.y));
        Self { corner, side, scissor: [corner + low, high - low], view, list }
    }
}

/// It is twice as wide as it is high. `casters.wgsl` finds each map in it.
pub(super) struct Slot {
    corner: UVec2,
    height: u32,
    /// The lamp's place among the scene's lights, and how it stood.
    holds: Option<(usize, Pose)>,
    faces: [Face; 6],
    /// For how many frames it has put off catching up with what moves.
    pub waited: u32,
}

impl Slot {
    pub(super) fn new(corner: UVec2, height: u32) -> Self {
        Self { corner, height, holds: None, faces: [Face::UNDRAWN; 6], waited: 0 }
    }

    /// The place among the scene's lights of the lamp that it holds.
    pub(super) fn light(&self) -> Option<usize> {
        self.holds.map(|(light, _)| light)
    }

    pub(super) fn vacate(&mut self) {
        *self = Self::new(self.corner, self.height);
    }

    /// For each face, the version of the ground that it holds. Taking one away has the map drawn again.
    pub(super) fn grounds(&mut self) -> impl Iterator<Item = &mut Option<u64>> {
        self.faces.iter_mut().map(|face| &mut face.ground)
    }

    /// Takes up a lamp, and lists what is both out of date and in view. If it `must_wait`, maps that have only
    /// been disturbed are left for a later frame.
    pub(super) fn update(
        &mut self,
        lamp: &Lamp,
        (sight, ground_version): (&Sight, u64),
        must_wait: bool,
        drawing: &mut Drawing,
        patches: &mut Vec<Patch>,
    ) -> Maps {
        let (faces, light) = (Faces::of(lamp), lamp.light);
        // In steps, or every change of exposure at dusk would spoil every map.
        let range = 1.25_f32.powf(lamp.range.log(1.25).ceil());
        let holds = Some((lamp.index, (light.position, light.cone, lamp.radius, range)));
        if self.holds != holds {
            (self.holds, self.faces) = (holds, [Face::UNDRAWN; 6]);
        }
        let (side, across) = if faces.is_cube { (self.height / 2, 3) } else { (self.height, 1) };
        // Objects are seen from the lamp and take their detail from it, so the camera cannot spoil a map.
        let lens = Lens {
            eye: light.position,
            focal_length: (0.5 * side as f32 / faces.spread).min(FOCAL_LENGTH),
            reprieve: 1.0,
        };
        let (mut grounded, mut is_behind) = (0, false);
        for index in faces.lit() {
            let (face, place) = (&mut self.faces[index], UVec2::new(index as u32 / 2, index as u32 % 2));
            let objects = |window| {
                let mut view = faces.view(index, window, DVec3::ZERO, range * OBJECT_REACH);
                (view.casters, view.shadow_detail) = (Casters::Objects, Some(FINEST_DETAIL));
                view
            };
            let whole = objects(Window::WHOLE);
            let spoilt = drawing
                .disturbances(&whole, lens)
                .filter(|(shape, _)| whole.sees_shape(*shape))
                .filter_map(|(shape, _)| Window::round(shape, &whole, side));
            face.spoilt = spoilt.chain(face.spoilt).reduce(Window::union);

            let (low, high) = faces.bounds(index, lamp.range);
            if sight.view.sees_box(lamp.position + low, lamp.position + high) {
                if let Some(window) = face.spoilt.take_if(|_| !(must_wait && face.is_drawn)) {
                    face.is_drawn = true;
                    let list = drawing.list(&objects(window), lens, sight.ground);
                    patches.push(Patch::new(self.corner + place * side, side, window, whole, list));
                }
                is_behind |= face.spoilt.is_some();
                if face.ground.is_none() && sight.scene.terrain.is_some() {
                    let mut view = faces.view(index, Window::WHOLE, light.position - sight.camera.eye, range);
                    view.casters = Casters::Ground;
                    let list = drawing.list(&view, sight.lens, sight.ground);
                    (face.ground, face.has_ground) = (Some(ground_version), !list.opaque().is_empty());
                    let corner =
                        self.corner + UVec2::X * across * side + UVec2::new(place.y, place.x) * side / 2;
                    patches.extend(
                        face.has_ground.then(|| Patch::new(corner, side / 2, Window::WHOLE, view, list)),
                    );
                }
            }
            grounded |= u32::from(face.has_ground) << index;
        }
        self.waited = if is_behind { self.waited + 1 } else { 0 };
        let Faces { is_cube, spread, .. } = faces;
        Maps {
            corner: self.corner.into(),
            side,
            is_cube,
            grounded,
            strength: 1.0,
            right: faces.right(),
            spread,
        }
    }
}
