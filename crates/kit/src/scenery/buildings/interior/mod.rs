//! Rooms, and the glass that they are seen through.
//!
//! A building says only where its rooms are and what each is for. Walls note their openings as they are built, and
//! each room then finds its own, lines itself round them, and stands its furniture where there is space. Daylight
//! indoors is a formula of the windows, because baking it would cost more than the rest of the building.

mod furniture;
mod joiner;
mod lining;
pub(crate) mod patterns;
mod plan;
mod purpose;
#[cfg(test)]
mod tests;
mod trade;
mod window;

use glam::{Affine3A, Vec2, Vec3};
use tidewater_land::noise::{Random, hash, smoothstep};
use tidewater_scene::{Part, Vertex};

use self::{joiner::Joiner, patterns::INDOORS, plan::Plan, window::Dressing};
pub use self::{purpose::Purpose, trade::Trade};
use super::works::STAND_IN_BELOW;
use crate::{
    lamps::{Chamber, Hours, Lamp, Room as Glimpse},
    scenery::surfaces::Surface,
};

/// Pixels to the metre from which rooms are seen through clear glass. Under that, panes are opaque.
pub const INTERIOR_FROM: f32 = 12.0;

/// A hole in an outer wall.
#[derive(Clone, Copy)]
pub struct Aperture {
    /// From the frame of its wall: x along it, y out of its face and z up.
    pub model_from_wall: Affine3A,
    /// Its corners along the wall and up it.
    pub low: Vec2,
    pub high: Vec2,
    pub kind: Kind,
    /// When it is lit, if ever.
    pub hours: Option<Hours>,
}

/// What is in an [`Aperture`].
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Glass in so many panes across and up.
    Window([usize; 2]),
    /// A shut door of this colour.
    Door([u8; 3]),
    /// Nothing: it leads to a bay or to another room.
    Gap,
}

impl Aperture {
    fn middle(&self) -> Vec3 {
        let middle = self.low.midpoint(self.high);
        self.model_from_wall.transform_point3(Vec3::new(middle.x, 0.0, middle.y))
    }

    fn outwards(&self) -> Vec3 {
        self.model_from_wall.transform_vector3(Vec3::Y)
    }

    fn is_window(&self) -> bool {
        matches!(self.kind, Kind::Window(_))
    }

    fn lamp(&self, glimpse: Glimpse) -> Option<Lamp> {
        let lamp = Lamp::window(self.middle(), (self.high - self.low).into(), glimpse, self.hours?);
        Some(Lamp { rotation: self.model_from_wall.to_scale_rotation_translation().1, ..lamp })
    }
}

/// A box of air, with its origin in the middle of its floor.
#[derive(Clone, Copy)]
pub struct Room {
    pub model_from_room: Affine3A,
    pub size: Vec3,
    pub purpose: Purpose,
}

/// The openings and the rooms of a building.
#[derive(Default)]
pub struct Interior {
    pub apertures: Vec<Aperture>,
    pub rooms: Vec<Room>,
    /// Whether windows that have no room are clear all the same, because the inside is built like the outside.
    pub is_open: bool,
}

impl Interior {
    /// The opaque panes, the rooms and the glass, and the lamps that light them. Rooms that are sparse have
    /// only their chief furniture.
    pub fn build(self, is_sparse: bool) -> (Vec<Part>, Vec<Lamp>) {
        if !self.apertures.iter().any(Aperture::is_window) {
            return Default::default();
        }
        let (mut panes, mut rooms, mut glass) = (Joiner::new(0.08), Joiner::new(0.8), Joiner::new(0.04));
        let (mut lamps, mut unclaimed) = (Vec::new(), self.apertures.clone());
        // Variants that differ in their front doors differ indoors too.
        let seed = self.apertures.iter().fold(0, |seed, aperture| match aperture.kind {
            Kind::Door([red, green, _]) => hash(red.into(), green.into(), seed),
            _ => seed.wrapping_add(1),
        });
        for (index, room) in (0..).zip(&self.rooms) {
            let own = Vec::from_iter(unclaimed.extract_if(.., |aperture| plan::opens_into(aperture, room)));
            let windows = Vec::from_iter(own.iter().copied().filter(Aperture::is_window));
            let Some(first) = windows.first() else { continue };
            let mut random = Random::new(hash(index, 0, seed));
            let (triangles, vertices) = (rooms.mesh.triangles(), rooms.mesh.vertices.len());
            let dressing = Dressing::new(room.purpose, &mut random);
            let is_seen_from_within =
                !is_sparse && windows.iter().any(|other| other.outwards().dot(first.outwards()) < 0.5);
            let mut bulb = Vec3::ZERO;
            rooms.within(room.model_from_room, |j| {
                let mut plan = Plan::new(j, room, &own, &mut random);
                plan.pieces_left = if is_sparse { 2 } else { usize::MAX };
                bulb = room.model_from_room.transform_point3(room.purpose.fit_out(&mut plan));
            });
            for window in &windows {
                let dressing = dressing.varied(&mut random);
                dressing.hang(window, &mut rooms, &mut glass, is_seen_from_within);
                dressing.paint(window, &mut panes);
            }
            daylight(&mut rooms.mesh.vertices[vertices..], &windows);

            let glimpse = if room.purpose.is_homely() { Glimpse::Curtained } else { Glimpse::Bare };
            let chamber = Chamber::new(triangles..rooms.mesh.triangles(), bulb, room.purpose.is_homely());
            let whole = first.hours.map(|hours| Lamp::room(chamber, hours));
            let lit = windows.iter().filter_map(|window| window.lamp(glimpse)).chain(whole);
            lamps.extend(lit.map(|lamp| Lamp { switch: Some(bulb.as_dvec3()), ..lamp }));
        }
        for window in unclaimed.iter().filter(|aperture| aperture.is_window()) {
            Dressing::BARE.paint(window, &mut panes);
            if self.is_open {
                Dressing::BARE.hang(window, &mut rooms, &mut glass, false);
            } else {
                Dressing::BARE.paint(window, &mut rooms);
            }
        }
        let near = |part: Part| part.within(INTERIOR_FROM..f32::INFINITY);
        let parts = vec![
            Part::new(panes.mesh, &INDOORS).within(STAND_IN_BELOW..INTERIOR_FROM),
            // Walls cast only from outside, so without this the sun would go in at a window and out through the back.
            near(Part::new(rooms.mesh, &INDOORS)),
            near(Part::new(glass.mesh, &Surface::Glass.material())).glazing(),
        ];
        (parts, lamps)
    }
}

/// Sets the share of the sky's light at each corner, from roughly the solid angle of the windows.
fn daylight(corners: &mut [Vertex], windows: &[Aperture]) {
    /// What has bounced round the room. It is several times the truth, as an eye that looks in adapts.
    const BOUNCED: f32 = 0.2;
    const MOST: f32 = 0.8;
    let windows =
        Vec::from_iter(windows.iter().map(|it| (it.middle(), (it.high - it.low).element_product())));
    for corner in corners {
        let direct = |&(middle, area): &(Vec3, f32)| {
            let towards = middle - corner.position;
            let facing = 0.6 + 0.4 * corner.normal.dot(towards.normalize_or_zero());
            facing * area / (area + 1.5 * towards.length_squared())
        };
        corner.colour[3] = ((BOUNCED + windows.iter().map(direct).sum::<f32>()).min(MOST) * 255.0) as u8;
        for (channel, factor) in gloom(corner).to_array().into_iter().enumerate() {
            corner.colour[channel] = (f32::from(corner.colour[channel]) * factor) as u8;
        }
    }
}

/// The factors by which a corner's sRGB colour is darkened. The renderer lights whatever is shut off from the sky
/// with light thrown up by the ground, which indoors would be too much and too green.
pub fn gloom(corner: &Vertex) -> Vec3 {
    Vec3::new(0.7, 0.655, 0.66).lerp(Vec3::ONE, smoothstep(55.0, 160.0, corner.colour[3].into()))
}
