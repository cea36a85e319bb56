//! The parts of signals that work, for trains that run towards +x.
//!
//! A signal is put together from a support, the works on top of it and whatever moves, so that one head serves on a
//! post or on a gantry, and each part is one draw however many signals there are.

pub(crate) mod colour_light;
pub(crate) mod semaphore;
mod supports;

use glam::{Vec3, vec3};
use tidewater_scene::Model;

pub use self::{
    colour_light::{HEAD_HEIGHT, dwarf_lamp, head_lamp, indicator_lamps},
    semaphore::{Arm, DOLL_HEIGHT, bracket_pivot, lever_pivot, lever_turn},
    supports::{GANTRY_HEIGHT, GANTRY_PANEL},
};
use crate::{
    lamps::{self, Glass, Lamp},
    modelling::{Builder, Finish},
    scenery::buildings::works::Works,
};

const BLACK: Finish = Finish::new([28, 28, 29], 0.7);
const GALVANISED: Finish = Finish::new([150, 153, 152], 0.5);
const RED_GLASS: Finish = Finish::new([96, 14, 12], 0.1);
const AMBER_GLASS: Finish = Finish::new([104, 70, 14], 0.1);
/// Blue, since it has a yellow flame behind it.
const GREEN_GLASS: Finish = Finish::new([16, 70, 84], 0.1);

/// The colour of a signal's light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Danger.
    Red,
    /// Caution.
    Yellow,
    /// Clear.
    Green,
}

/// Names one of the models from which signals are put together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fitting {
    /// A timber post with its ladder, up to [`DOLL_HEIGHT`].
    SemaphorePost,
    /// The top of a semaphore, with the bearings and lamps of a home and a distant arm.
    Doll,
    /// What carries a second home arm beside a doll, to its left or else its right. It has the doll's origin.
    Bracket(bool),
    /// An arm with its spectacles, which turns about x at its origin.
    Arm(Arm),
    /// The weighted lever that works an arm, which turns about y at its origin.
    Lever,
    /// A steel post with its ladder, up to [`HEAD_HEIGHT`].
    LightPost,
    /// Three hooded lenses on a board.
    Head,
    /// A row of five lamps over a head, that points to its left or else its right. It has the head's origin.
    Indicator(bool),
    /// A small head, for where there is room for no other.
    Dwarf,
    /// A metre of thin post, hanging from its top.
    Stalk,
    /// A metre of concrete under a post and its ladder, hanging from its top.
    Footing,
    /// A gantry's leg, up to [`GANTRY_HEIGHT`].
    Leg,
    /// [`GANTRY_PANEL`] metres of a gantry along x, hanging from its walkway.
    Span,
}

impl Fitting {
    /// Generates its model.
    pub fn model(self) -> Model {
        let mut works = Works::default();
        match self {
            Self::SemaphorePost => semaphore::post(&mut works, 0.0..DOLL_HEIGHT),
            Self::Doll => semaphore::doll(&mut works, &[Arm::Home, Arm::Distant]),
            Self::Bracket(is_left) => semaphore::bracket(&mut works, is_left),
            Self::Arm(arm) => {
                works.painted(BLACK, |b| arm.build(b));
                works.stand_in(BLACK, |b| arm.outline(b));
            }
            Self::Lever => works.fitting(BLACK, semaphore::lever),
            Self::LightPost => colour_light::post(&mut works, 0.0),
            Self::Head => colour_light::head(&mut works),
            Self::Indicator(is_left) => colour_light::indicator(&mut works, is_left),
            Self::Dwarf => colour_light::dwarf(&mut works),
            Self::Stalk => supports::stalk(&mut works),
            Self::Footing => supports::footing(&mut works),
            Self::Leg => supports::leg(&mut works),
            Self::Span => supports::span(&mut works),
        }
        let height = if matches!(self, Self::Doll | Self::Bracket(_)) { DOLL_HEIGHT } else { 0.0 };
        let is_white = matches!(self, Self::SemaphorePost | Self::Doll | Self::Bracket(_));
        let stain = |at: Vec3, finish| {
            if is_white { semaphore::sooty(at + Vec3::Z * height, finish) } else { finish }
        };
        works.weathered(&format!("{self:?}"), 0.1, stain).model
    }
}

impl Colour {
    /// A lens that faces the trains, and is dipped towards their drivers.
    fn lamp(self, at: Vec3, radius: f32, lumens: f32) -> Lamp {
        let colour = [lamps::RED, lamps::AMBER, lamps::GREEN][self as usize];
        let marker = Lamp::marker(at, vec3(-1.0, 0.0, -0.03), radius, colour);
        Lamp { lumens, cone: Some(50.0), glass: Glass::Beacon, ..marker }
    }

    /// A lens of this colour that is not lit.
    pub(crate) fn glass(self) -> Finish {
        [RED_GLASS, AMBER_GLASS, GREEN_GLASS][self as usize]
    }
}

/// A ladder behind a post, from `foot` up to a landing of this height and depth with a hoop round it.
fn ladder(b: &mut Builder, [foot, top]: [f32; 2], depth: f32) {
    let stile = |z: f32, y: f32| vec3(depth + 0.07 * (top - z), y, z);
    b.both_sides(|b| {
        b.beam(stile(foot, 0.16), stile(top + 0.9, 0.16), 0.012, 0.045);
        b.rod(stile(top / 2.0, 0.16), [0.0, 0.06, top / 2.0], 0.012, 4);
        let hoop = [[0.0, 0.07], [0.2, 0.3], [depth, 0.33], [depth + 0.3, 0.2], [depth + 0.36, 0.0]];
        b.tube(&hoop.map(|[x, y]| [x, y, top + 0.9]), 0.013, 4);
    });
    for z in (0..(top / 0.28) as usize).map(|rung| 0.2 + 0.28 * rung as f32) {
        b.rod(stile(z, -0.16), stile(z, 0.16), 0.011, 4);
    }
    b.cuboid([0.05, -0.28, top - 0.04], [depth, 0.28, top]);
}
