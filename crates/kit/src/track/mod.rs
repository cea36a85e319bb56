//! The parts of standard-gauge track, and what is built on and beside it. Height zero is the top of the rails.
//!
//! Long things are straight panels along x, centred on the origin. An instance stretches and bends one to
//! fit, so all the track in a layout is a handful of draws.

mod ballast;
mod barrier;
mod dock;
mod fastenings;
mod lamps;
mod lever;
mod rails;
mod road;
mod shed;
mod sleepers;
mod stop;
mod turntable;

use std::sync::Arc;

pub use barrier::{BOOM_HEIGHT, BOOM_LENGTH, boom_lamps, road_lamp};
pub use dock::{DOCK_EDGE, DOCK_HEIGHT};
pub use road::{PALING_LENGTH, ROAD_DECK_EDGE, ROAD_RAMP};
pub use shed::{SHED_DOOR, SHED_DOORWAY, SHED_EAVES, SHED_WALL, ShedSide, Support};
use tidewater_material::{Material, Standard};
use tidewater_scene::{Model, Part};

use crate::{
    modelling::{Builder, Finish, built},
    scenery::{
        buildings::{IRON, works::Fabric},
        surfaces::Surface,
    },
};

/// The length of a panel of rail, ballast or road, in metres.
pub const PANEL: f32 = 6.0;
/// The sleepers in a panel.
pub const PANEL_SLEEPERS: usize = 9;
/// The length of a bay of a shed or a cattle dock, in metres.
pub const BAY: f32 = 5.0;
/// From the centre line to the middle of a rail: half the gauge of 1,435 mm, and half a rail's head.
pub const RAIL_OFFSET: f32 = 0.7525;
/// The length of a sleeper, in metres.
pub const SLEEPER_LENGTH: f32 = 2.6;
/// From the top of the rails down to the ground under the ballast, in metres.
pub const DEPTH: f32 = 0.6;

const SLEEPER_TOP: f32 = -0.17;
/// From this many pixels per metre, rails have their true section and their chairs.
const NEAR: f32 = 14.0;
/// From this many, they have clips and screws, and loose stones lie on the ballast.
const CLOSE: f32 = 45.0;
/// Under this many pixels per metre, sleepers are only a darker band on the ballast.
const SLEEPERS_SHOW: f32 = 2.5;
const RUST: Finish = Finish::new([92, 74, 62], 1.0);
const POLISHED: Finish = Finish::new([205, 200, 192], 0.42).metal();
const TIMBER: Finish = Finish::new([80, 70, 62], 0.85).tinted();
const WHITE: Finish = Finish::new([218, 214, 202], 0.6);
const RED: Finish = Finish::new([150, 44, 34], 0.7);
const STONE: Finish = Finish::new([138, 132, 120], 0.9);
/// Dulls the brick texture, as smoke does.
const BRICK: Finish = Finish::new([196, 206, 212], 0.9);
const BRICKWORK: Fabric = Fabric(Surface::Brick, BRICK);

/// A length to the nearest 5 cm, so that things of nearly one size share a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(u16);

impl Size {
    /// The size nearest to a length.
    pub fn of(metres: f64) -> Self {
        Self((metres * 20.0).round() as u16)
    }

    /// The length that it stands for.
    pub fn metres(self) -> f32 {
        f32::from(self.0) / 20.0
    }
}

/// Names one of the models from which track is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fixture {
    /// A panel of one rail.
    Rail,
    /// A panel of rail planed to a point at its -x end.
    Blade,
    /// A panel of rail that no wheel runs on: a check rail or a wing rail.
    Guard,
    /// A panel of ballast.
    Ballast,
    /// A panel of ballast whose +y shoulder still reaches the ground when cant lifts that side.
    CantedBallast,
    /// A panel of [`PANEL_SLEEPERS`] sleepers with their chairs, weathered by a seed. With seed 2, the rails have a
    /// joint in it.
    Sleepers(u8),
    /// A sleeper along x. It may be stretched into a long timber.
    Sleeper,
    /// The chair that holds a rail which runs along x.
    Chair,
    /// A buffer stop whose beam is at x = 0 and faces -x.
    BufferStop,
    /// The same after a train has run through it.
    WreckedStop,
    /// The stand of a point lever, with the track towards +y.
    LeverStand,
    /// The weighted lever, which turns about x at its origin.
    Lever,
    /// The lamp on that stand, which shows white, or amber once the points are thrown.
    PointLamp(bool),
    /// A metre of point rodding along x, under the rails.
    Rod,
    /// A turntable's pit, of this radius and this depth.
    Pit(Size, Size),
    /// The deck for such a pit, along x, with its rails.
    Deck(Size, Size),
    /// A transfer table's pit, of this length along its roads, this width and this depth.
    TransferPit(Size, Size, Size),
    /// A bay of an engine shed, with these sides to +y and to -y.
    ShedBay([ShedSide; 2]),
    /// The gable at the +x end of such a bay, with a doorway. Its outer face is at x = 0.
    ShedFront([ShedSide; 2]),
    /// The same with no doorway.
    ShedBack([ShedSide; 2]),
    /// One leaf of a shed's door, from its hinges along +x.
    ShedDoor,
    /// A panel of a level crossing's timbers.
    RoadDeck,
    /// A panel of road that reaches [`ROAD_RAMP`] along +y.
    Road,
    /// The pedestal of a lifting barrier.
    Pedestal,
    /// Its boom, [`BOOM_LENGTH`] along x from its pivot.
    Boom,
    /// The rods that hang from that.
    Skirt,
    /// The weights that balance it, about the same pivot.
    Counterweight,
    /// The lights that stop road users, who come from +y.
    RoadLights,
    /// A warning to road users, who come from +y.
    RoadSign,
    /// White paling, [`PALING_LENGTH`] long.
    Paling,
    /// A bay of a cattle dock of this width. Its origin is at its middle, and the track is towards -y.
    Pen(Size),
    /// The rails and gate across the end of such a bay, at x = 0.
    PenEnd(Size),
    /// A bay of such a dock that slopes to the ground towards +x.
    DockRamp(Size),
}

/// What the models of track share.
#[derive(Clone, Debug)]
pub struct TrackModels {
    plain: Arc<Material>,
    rust: Arc<Material>,
    wood: Arc<Material>,
    stones: Arc<Material>,
    chippings: Arc<Material>,
}

impl TrackModels {
    /// Generates the materials that all track needs.
    pub fn generate() -> Self {
        let stones = crate::terrain::BALLAST.clone();
        // Tarmac is the same stone, broken smaller and rolled flat.
        let mut chippings = Material { name: "tarmac".to_owned(), ..Material::clone(&stones) };
        for pass in chippings.techniques.iter_mut().flat_map(|technique| &mut technique.passes) {
            pass.values.texture_scale *= 4.0;
            pass.values.bump *= 0.3;
        }
        Self {
            plain: Arc::new(Standard::default().build("ironwork")),
            rust: crate::stock::materials::IRONWORK.clone(),
            wood: Arc::new(sleepers::creosote()),
            stones,
            chippings: Arc::new(chippings),
        }
    }

    /// Generates one model.
    pub fn model(&self, fixture: Fixture) -> Model {
        let small = |shapes: fn(&mut Builder), from: f32| self.ironwork(shapes).within(from..f32::INFINITY);
        let parts = match fixture {
            Fixture::Rail => rails::running(self),
            Fixture::Blade => vec![rails::blade(self)],
            Fixture::Guard => vec![self.rusty(rails::guard).within(3.0..f32::INFINITY)],
            Fixture::Ballast => ballast::bed(self, false),
            Fixture::CantedBallast => ballast::bed(self, true),
            Fixture::Sleepers(seed) => sleepers::panel(self, seed.into()),
            Fixture::Sleeper => sleepers::single(self),
            Fixture::Chair => fastenings::parts(self, |b, shapes| shapes(b)).into(),
            Fixture::BufferStop => vec![self.rusty(stop::whole)],
            Fixture::WreckedStop => vec![self.rusty(stop::wrecked)],
            Fixture::LeverStand => vec![small(lever::stand, 2.0)],
            Fixture::Lever => vec![small(lever::lever, 2.0)],
            Fixture::PointLamp(_) => vec![small(lever::lamp, 4.0)],
            Fixture::Rod => vec![small(lever::rod, NEAR).shadowless()],
            Fixture::Pit(radius, depth) => turntable::pit(radius.metres(), depth.metres()),
            Fixture::Deck(radius, depth) => turntable::deck(self, radius.metres(), depth.metres()),
            Fixture::TransferPit(length, width, depth) => {
                turntable::transfer_pit(length.metres() / 2.0, width.metres() / 2.0, depth.metres())
            }
            Fixture::ShedBay(sides) => shed::bay(sides),
            Fixture::ShedFront(sides) => shed::gable(sides, true),
            Fixture::ShedBack(sides) => shed::gable(sides, false),
            Fixture::ShedDoor => shed::door(),
            Fixture::RoadDeck => road::deck(self),
            Fixture::Road => road::roadway(self),
            Fixture::Pedestal => vec![road::painted(barrier::pedestal, 1.5)],
            Fixture::Boom => vec![small(barrier::boom, 1.5)],
            Fixture::Skirt => vec![small(barrier::skirt, 7.0)],
            Fixture::Counterweight => vec![small(barrier::counterweight, 4.0)],
            Fixture::RoadLights => vec![small(barrier::lights, 1.5)],
            Fixture::RoadSign => vec![small(road::sign, 2.5)],
            Fixture::Paling => vec![road::painted(road::paling, 2.5)],
            Fixture::Pen(width) => dock::pen(width.metres()),
            Fixture::PenEnd(width) => dock::pen_end(width.metres()),
            Fixture::DockRamp(width) => dock::ramp(width.metres()),
        };
        Model { name: format!("{fixture:?}"), parts }
    }

    /// Iron under scale and brake dust.
    fn rusty(&self, shapes: impl FnOnce(&mut Builder)) -> Part {
        Part::new(built(shapes), &self.rust)
    }

    fn ironwork(&self, shapes: impl FnOnce(&mut Builder)) -> Part {
        Part::new(built(shapes), &self.plain)
    }
}

/// The open top of a section, carried along a panel. It faces up where the section's y falls.
fn strip(b: &mut Builder, section: &[[f32; 2]], steps: usize, shift: impl Fn(glam::Vec3) -> glam::Vec3) {
    let x = |step: usize| PANEL * (step as f32 / steps as f32 - 0.5);
    let row =
        |&[y, z]: &[f32; 2]| (0..=steps).map(|step| shift(glam::vec3(x(step), y, z))).collect::<Vec<_>>();
    b.sheet(&section.iter().rev().map(row).collect::<Vec<_>>());
}

/// Closes both ends of a [`strip`].
fn caps(b: &mut Builder, section: &[[f32; 2]]) {
    let end: Vec<_> = section.iter().map(|&[y, z]| [PANEL / 2.0, y, z]).collect();
    b.both_ends(|b| b.polygon(&end));
}
