//! Gathers a structure's shapes by surface and by level of detail, then weathers and shades them.

use glam::{Affine3A, Vec2, Vec3, vec2};
use tidewater_land::noise::{smoothstep, tiling};
use tidewater_material::{linear_from_srgb, srgb_from_linear};
use tidewater_scene::{Mesh, Model, Part};

use super::interior::{Aperture, INTERIOR_FROM, Interior, Kind, Purpose, Room};
use crate::{
    lamps::{Hours, Lamp},
    modelling::{Builder, Finish, Occluder, recolour},
    scenery::{Variant, surfaces::Surface},
};

/// Pixels to the metre under which a structure is drawn as its stand-in.
pub const STAND_IN_BELOW: f32 = 2.5;

/// Pixels to the metre under which fittings a few centimetres thick are left out.
const FITTINGS_FROM: f32 = 7.0;

/// Pixels to the metre under which rivets and thin bars are left out.
const FINE_FROM: f32 = 20.0;

/// What the ground does to the foot of a wall.
pub const DAMP: Finish = Finish::new([88, 90, 68], 0.9);

/// A surface and its finish.
#[derive(Clone, Copy)]
pub struct Fabric(pub Surface, pub Finish);

impl Fabric {
    /// The finish that gives the plain surface this fabric's mean colour.
    pub fn averaged(self) -> Finish {
        let linear = Vec3::from(self.1.colour.map(|byte| linear_from_srgb(f32::from(byte) / 255.0)));
        let mean = linear * self.0.mean() / Surface::Plain.mean();
        Finish { colour: mean.to_array().map(srgb_from_linear), ..self.1 }
    }
}

/// A structure being built. Each surface that it uses is one draw, its fittings another, and its rooms and
/// their glass two more.
#[derive(Default)]
pub struct Works {
    surfaces: Vec<(Surface, Builder)>,
    fittings: Builder,
    fine: Builder,
    stand_in: Builder,
    model_from_local: Affine3A,
    lamps: Vec<Lamp>,
    interior: Interior,
    /// Whether the walls that are built next stand on others, and so have no footings.
    pub is_upstairs: bool,
    /// Whether it has so many walls and windows that it does without the smallest trimmings and some furniture.
    pub is_large: bool,
    /// Whether all that its stand-in lacks is as slight as fittings are, so that it serves until they show.
    pub is_plain: bool,
    /// When the windows that are built next are lit, if ever.
    pub window_hours: Option<Hours>,
}

impl Works {
    /// A building whose windows are lit at these hours.
    pub fn occupied(hours: Hours) -> Self {
        Self { window_hours: Some(hours), ..Self::default() }
    }

    /// A lamp, whose unlit shape is built like any other.
    pub fn lamp(&mut self, lamp: Lamp) {
        let (_, rotation, origin) = self.model_from_local.to_scale_rotation_translation();
        self.lamps.push(lamp.placed(origin.as_dvec3(), rotation, 1.0));
    }

    /// Notes a hole between two corners of a wall that faces +y at y = 0, for the room behind it.
    pub fn aperture(&mut self, low: Vec2, high: Vec2, kind: Kind) {
        let (model_from_wall, hours) = (self.model_from_local, self.window_hours);
        self.interior.apertures.push(Aperture { model_from_wall, low, high, kind, hours });
    }

    /// A room between two opposite corners of its inside. It is built only if it has a window.
    pub fn room(&mut self, low: impl Into<Vec3>, high: impl Into<Vec3>, purpose: Purpose) {
        let (low, high) = (low.into(), high.into());
        let model_from_room =
            self.model_from_local * Affine3A::from_translation(low.midpoint(high).with_z(low.z));
        self.interior.rooms.push(Room { model_from_room, size: (high - low).abs(), purpose });
    }

    /// Makes windows clear even if they have no room, for a building whose inside is built like its outside.
    pub fn open_inside(&mut self) {
        self.interior.is_open = true;
    }

    /// Shapes that are drawn whenever the stand-in is not.
    pub fn solid(&mut self, Fabric(surface, finish): Fabric, shapes: impl FnOnce(&mut Builder)) {
        let index = self.surfaces.iter().position(|entry| entry.0 == surface).unwrap_or_else(|| {
            self.surfaces.push((surface, Builder::new()));
            self.surfaces.len() - 1
        });
        self.surfaces[index].1.transformed(self.model_from_local, |b| shapes(b.finish(finish)));
    }

    /// Solid shapes with the plain surface.
    pub fn painted(&mut self, finish: Finish, shapes: impl FnOnce(&mut Builder)) {
        self.solid(Fabric(Surface::Plain, finish), shapes);
    }

    /// Small shapes, drawn only from near by.
    pub fn fitting(&mut self, finish: Finish, shapes: impl FnOnce(&mut Builder)) {
        self.fittings.transformed(self.model_from_local, |b| shapes(b.finish(finish)));
    }

    /// The smallest shapes, drawn only from very near.
    pub fn fine(&mut self, finish: Finish, shapes: impl FnOnce(&mut Builder)) {
        self.fine.transformed(self.model_from_local, |b| shapes(b.finish(finish)));
    }

    /// Fine shapes that every wall or roof has, unless the building is large.
    pub fn trimming(&mut self, finish: Finish, shapes: impl FnOnce(&mut Builder)) {
        if !self.is_large {
            self.fine(finish, shapes);
        }
    }

    /// A scope that adds nothing to the stand-in.
    pub fn without_stand_in(&mut self, build: impl FnOnce(&mut Self)) {
        let kept = std::mem::take(&mut self.stand_in);
        build(self);
        self.stand_in = kept;
    }

    /// Shapes that are drawn only from afar. A structure with none vanishes there.
    pub fn stand_in(&mut self, finish: Finish, shapes: impl FnOnce(&mut Builder)) {
        self.stand_in.transformed(self.model_from_local, |b| shapes(b.finish(finish)));
    }

    /// Shapes simple enough to be their own stand-in.
    pub fn landmark(&mut self, fabric: Fabric, shapes: impl Fn(&mut Builder)) {
        self.solid(fabric, &shapes);
        self.stand_in(fabric.averaged(), &shapes);
    }

    /// A scope moved to `origin` and turned anticlockwise about the upright.
    pub fn placed(&mut self, origin: impl Into<Vec3>, degrees: f32, build: impl FnOnce(&mut Self)) {
        let saved = self.model_from_local;
        self.model_from_local *=
            Affine3A::from_translation(origin.into()) * Affine3A::from_rotation_z(degrees.to_radians());
        build(self);
        self.model_from_local = saved;
    }

    /// The model, damp where it meets the ground. `cell` is as for [`Occluder::new`].
    pub fn on_land(self, name: &str, cell: f32) -> Variant {
        self.weathered(name, cell, damp_at_foot)
    }

    /// The model, blotched all over and then stained by a function of position. Its outside takes a copy's tint.
    pub fn weathered(self, name: &str, cell: f32, stain: impl Fn(Vec3, Finish) -> Finish) -> Variant {
        let whole_from = if self.is_plain { FITTINGS_FROM } else { STAND_IN_BELOW };
        let solids = self.surfaces.into_iter().map(|(surface, b)| {
            let from = match surface {
                Surface::Wrack | Surface::Blotches => FITTINGS_FROM,
                Surface::Glass => INTERIOR_FROM,
                _ => whole_from,
            };
            (surface, b, from..f32::INFINITY)
        });
        let others = [
            (Surface::Plain, self.fittings, FITTINGS_FROM..f32::INFINITY),
            (Surface::Plain, self.fine, FINE_FROM..f32::INFINITY),
            (Surface::Plain, self.stand_in, 0.0..whole_from),
        ];
        let mut meshes: Vec<_> = solids.chain(others).map(|(of, b, range)| (of, b.build(), range)).collect();
        meshes.retain(|(_, mesh, _)| mesh.triangles() > 0);
        let (indoors, windows) = self.interior.build(self.is_large);
        let shading: Vec<&Mesh> = meshes
            .iter()
            .filter(|entry| entry.2.start == whole_from && entry.2.end.is_infinite())
            .map(|entry| &entry.1)
            .collect();
        let occluder = Occluder::new(&shading, cell);
        let parts = meshes.into_iter().map(|(surface, mut mesh, range)| {
            recolour(&mut mesh, |at, _, finish| {
                if surface.is_veil() {
                    return finish;
                }
                // The blotches repeat in 20 m, so that lengths of quay and of platform join.
                let place = vec2(at.x + 0.7 * at.y, 0.6 * at.z + 0.5 * at.y) / 20.0;
                Finish { tinted: 1.0, ..stain(at, finish.shaded(0.95 + 0.16 * tiling(place, [9, 9], 2, 3))) }
            });
            if range.start > 0.0 {
                occluder.bake(&mut mesh);
            }
            let part = Part::new(mesh, &surface.material()).within(range);
            match surface {
                Surface::Glass => part.glazing(),
                _ if surface.is_veil() => part.shadowless(),
                _ => part,
            }
        });
        let parts = parts.chain(indoors.into_iter().filter(|part| part.mesh.triangles() > 0)).collect();
        Variant { model: Model { name: name.to_owned(), parts }, lamps: [self.lamps, windows].concat() }
    }
}

/// The stain of a wall that stands on the ground.
pub fn damp_at_foot(at: Vec3, finish: Finish) -> Finish {
    finish.under(DAMP, 0.5 * smoothstep(0.8, -0.1, at.z))
}

/// From 0 to 1, how much rain runs down a wall at a point. It repeats along x in `length` metres.
pub fn runs(at: Vec3, length: f32) -> f32 {
    let place = vec2(at.x + 0.8 * at.y, 0.12 * at.z) / length;
    smoothstep(-0.15, 0.5, tiling(place, [(2.0 * length) as i32; 2], 2, 6))
}

/// A rectangle at `y` that faces +y, between two corners given as (x, z).
pub fn panel(b: &mut Builder, [left, low]: [f32; 2], [right, high]: [f32; 2], y: f32) {
    b.quad([[right, y, low], [left, y, low], [left, y, high], [right, y, high]], [1, 1]);
}

/// A box between two corners that stands against a wall behind it, and so has no face towards -y.
pub fn ledge(b: &mut Builder, [left, back, low]: [f32; 3], [right, front, high]: [f32; 3]) {
    let rim = [[right, low], [left, low], [left, high], [right, high], [right, low]];
    b.sheet(&[back, front].map(|y| rim.map(|[x, z]| Vec3::new(x, y, z))));
    panel(b, [left, low], [right, high], front);
}
