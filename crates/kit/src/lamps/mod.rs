//! The lamps that models carry.
//!
//! A model is built with its lamps out. Lighting one lays a glowing [`Glass`] over the dark one and adds a
//! [`Light`], so that every copy of a model can keep its own hours and still share one draw.

mod chamber;
mod glass;

use glam::{DVec3, Quat, Vec3};
use tidewater_land::noise::Random;
use tidewater_scene::{Light, ModelId};

pub use self::{
    chamber::Chamber,
    glass::{Glass, Room},
};

/// A filament of about 3,000 K. Like the rest, it is linear and has a luminance of 1.
pub const FILAMENT: Vec3 = Vec3::new(1.35, 0.94, 0.52);
/// An oil flame, or a dim filament behind a shade.
pub(crate) const FLAME: Vec3 = Vec3::new(1.7, 0.86, 0.28);
/// A headlamp, or a gas mantle.
pub const WHITE: Vec3 = Vec3::new(1.15, 0.98, 0.72);
/// A fluorescent tube.
pub(crate) const TUBE: Vec3 = Vec3::new(0.85, 1.03, 1.15);
/// Danger.
pub const RED: Vec3 = Vec3::new(4.55, 0.04, 0.03);
/// Caution.
pub const AMBER: Vec3 = Vec3::new(2.2, 0.74, 0.03);
/// Clear: a bluish green, which the colour-blind can tell from red.
pub const GREEN: Vec3 = Vec3::new(0.02, 1.33, 0.6);

/// When a lamp is lit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hours {
    /// By day too, as a signal is.
    Always,
    /// From dusk to dawn.
    Dark,
    /// While someone is up, which in the evening is so for this share of such lamps.
    Waking(f32),
}

/// Something that shines, in the frame of the model that carries it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// The middle of its glass.
    pub position: DVec3,
    /// From its glass's frame.
    pub rotation: Quat,
    /// The shape that glows.
    pub glass: Glass,
    /// Stretches that along each of its axes.
    pub size: Vec3,
    /// Linear, of luminance 1.
    pub colour: Vec3,
    /// Of the glass on a dark night, in cd/m².
    pub luminance: f32,
    /// All the light that it throws. With none, it is only seen.
    pub lumens: f32,
    /// The full cone in degrees round its glass's x, for a spot.
    pub cone: Option<f32>,
    /// When it is lit.
    pub hours: Hours,
    /// A place that it shares with the lamps that go on and off with it, as the windows of one room do.
    pub switch: Option<DVec3>,
    /// The model that carries it, from which a [`Glass::Room`] takes its shape.
    pub carrier: Option<ModelId>,
}

impl Lamp {
    /// A four-sided lantern that shines all round after dark. `size` is to its top corners and half its height.
    pub(crate) fn lantern(at: impl Into<Vec3>, [radius, half_height]: [f32; 2], lumens: f32) -> Self {
        Self {
            position: at.into().as_dvec3(),
            rotation: Quat::IDENTITY,
            glass: Glass::Lantern,
            size: Vec3::new(radius, radius, half_height),
            colour: FILAMENT,
            luminance: 3.0,
            lumens,
            cone: None,
            hours: Hours::Dark,
            switch: None,
            carrier: None,
        }
    }

    /// A bare bulb that shines all round after dark.
    pub fn bulb(at: impl Into<Vec3>, radius: f32, lumens: f32) -> Self {
        Self { glass: Glass::Globe, luminance: 24.0, ..Self::lantern(at, [radius; 2], lumens) }
    }

    /// A bulb under a shade, which throws its light down.
    pub fn shaded(at: impl Into<Vec3>, lumens: f32) -> Self {
        let rotation = Quat::from_rotation_arc(Vec3::X, Vec3::NEG_Z);
        Self { rotation, cone: Some(160.0), ..Self::bulb(at, 0.09, lumens) }
    }

    /// A lens that is there to be seen from one side, day and night.
    pub fn marker(at: impl Into<Vec3>, towards: Vec3, radius: f32, colour: Vec3) -> Self {
        Self {
            rotation: Quat::from_rotation_arc(Vec3::X, towards.normalize()),
            glass: Glass::Lens,
            colour,
            luminance: 1.1,
            cone: Some(110.0),
            hours: Hours::Always,
            ..Self::bulb(at, radius, 3.0)
        }
    }

    /// A window in a wall that faces +y, with `at` in the wall's face.
    pub(crate) fn window(at: Vec3, [width, height]: [f32; 2], room: Room, hours: Hours) -> Self {
        let size = Vec3::new(width, 1.0, height);
        Self { glass: Glass::Window(room), size, luminance: 1.1, hours, ..Self::lantern(at, [0.0; 2], 0.0) }
    }

    /// A whole room, which is seen from near by in place of its lit windows.
    pub(crate) fn room(chamber: Chamber, hours: Hours) -> Self {
        Self { glass: Glass::Room(chamber), ..Self::window(chamber.bulb(), [1.0; 2], Room::Bare, hours) }
    }

    /// The place from which its luck follows.
    pub fn switched_at(&self) -> DVec3 {
        self.switch.unwrap_or(self.position)
    }

    /// The lamp of a copy of its model.
    #[must_use]
    pub fn placed(self, position: DVec3, rotation: Quat, scale: f32) -> Self {
        let place = |at: DVec3| position + rotation.as_dquat() * at * f64::from(scale);
        Self {
            position: place(self.position),
            switch: self.switch.map(place),
            rotation: rotation * self.rotation,
            size: self.size * scale,
            lumens: self.lumens * scale * scale,
            ..self
        }
    }

    /// The same on a `carrier`, but that a room of a home has its own curtains and its own kind of lamp. The lamps
    /// of one room must be given the same numbers.
    #[must_use]
    pub fn furnished(self, carrier: ModelId, random: &mut Random) -> Self {
        const RED_CLOTH: Vec3 = Vec3::new(2.7, 0.58, 0.16);
        const OCHRE_CLOTH: Vec3 = Vec3::new(1.9, 0.82, 0.13);
        const TELEVISION: Vec3 = Vec3::new(0.62, 1.02, 1.9);
        // What is seen from afar and its colour, then the colour of the lamp itself.
        let (room, colour, lamp) = match random.unit() {
            ..0.26 => (Room::Curtained, FLAME, FILAMENT),
            ..0.38 => (Room::Curtained, FILAMENT, WHITE),
            ..0.52 => (Room::Drawn, OCHRE_CLOTH, FILAMENT),
            ..0.62 => (Room::Drawn, RED_CLOTH, FLAME),
            ..0.84 => (Room::Dim, FLAME, FILAMENT),
            ..0.91 => (Room::Dim, TELEVISION, TELEVISION),
            _ => (Room::Bare, TUBE, TUBE),
        };
        match self.glass {
            Glass::Window(Room::Curtained) => Self { glass: Glass::Window(room), colour, ..self },
            Glass::Room(chamber) => {
                Self { colour: if chamber.is_homely { lamp } else { WHITE }, carrier: Some(carrier), ..self }
            }
            _ => self,
        }
    }

    /// The light that it throws, if any. A lens's starts just clear of its case.
    pub fn light(&self) -> Option<Light> {
        let (ahead, is_lens) = (self.rotation * Vec3::X, self.glass.is_lens());
        (self.lumens > 0.0).then(|| Light {
            position: self.position + (ahead * if is_lens { self.size.x } else { 0.0 }).as_dvec3(),
            colour: self.colour,
            lumens: self.lumens,
            cone: self.cone.map(|angle| (ahead, angle)),
            radius: self.size.max_element() * if is_lens { 1.0 } else { 1.9 },
            // Less than a few candles lights nothing that would show a shadow.
            casts_shadow: self.lumens > 50.0,
        })
    }
}
