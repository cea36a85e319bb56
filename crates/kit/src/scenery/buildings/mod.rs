//! Buildings, and the things that people leave round them.

mod block;
mod boat;
mod canal;
mod church;
mod clutter;
mod footbridge;
mod garden;
pub(super) mod goods;
mod goods_shed;
mod harbour;
pub(crate) mod interior;
mod ironmongery;
pub(crate) mod lighting;
mod lineside;
mod memorials;
mod mill;
mod moorings;
mod opening;
mod quay;
mod railway;
mod shop;
mod signal_box;
mod signals;
pub(crate) mod signs;
mod street;
mod town;
mod villa;
mod village;
mod water_tower;
mod weir;
pub(crate) mod works;

pub use boat::boat;
pub use canal::{lock_gate, lock_wall, narrowboat};
pub use church::church;
pub use clutter::{barrow, bench, litter, milk_churns, oil_drums, old_sleepers};
pub use footbridge::footbridge;
pub use garden::{garden_fence, garden_shed, garden_wall};
pub use goods_shed::goods_shed;
pub use harbour::{cargo, crane, warehouse};
pub use lighting::{harbour_light, lamp, yard_lamp};
pub use lineside::{WIRE_SPAN, fence, telegraph_pole, wires};
pub use memorials::{gravestones, war_memorial};
pub use mill::watermill;
pub use moorings::{buoy, rowing_boat};
pub(crate) use opening::REVEAL;
pub use quay::{jetty, quay_steps, quay_wall};
pub use railway::{platform, platform_ramp, station};
pub use shop::shop;
pub use signal_box::signal_box;
pub use signals::{colour_light, semaphore};
pub use street::{phone_box, pillar_box};
pub use town::terrace;
pub use villa::villa;
pub use village::{barn, cottages};
pub use water_tower::water_tower;
pub use weir::{dam, weir};

use self::{opening::Joinery, works::Fabric};
use crate::{lamps::Hours, modelling::Finish, scenery::surfaces::Surface};

pub(crate) const WHITE: Finish = Finish::new([222, 218, 205], 0.55);
const CREAM: Finish = Finish::new([212, 196, 156], 0.6);
const GREEN: Finish = Finish::new([48, 76, 58], 0.5);
pub(crate) const IRON: Finish = Finish::new([42, 42, 42], 0.6);
pub(crate) const RUST: Finish = Finish::new([98, 60, 40], 0.85);
pub(crate) const TIMBER: Finish = Finish::new([122, 113, 100], 0.9);
const TARRED: Finish = Finish::new([62, 54, 46], 0.8);
const ANTIFOULING: Finish = Finish::new([120, 54, 42], 0.7);
pub(crate) const DRESSED_STONE: Finish = Finish::new([152, 145, 130], 0.9);
const SLATE: Finish = Finish::new([96, 98, 102], 0.62);
const TILE: Finish = Finish::new([132, 92, 72], 0.85);
/// Leaves the brick texture its own colour.
const BRICK: Finish = Finish::new([244, 244, 244], 0.9);
const GLASS: Finish = Finish::new([20, 24, 27], 0.08);
const LEAD: Finish = Finish::new([104, 108, 112], 0.6);
const ZINC: Finish = Finish::new([128, 130, 128], 0.6);
const BRICKWORK: Fabric = Fabric(Surface::Brick, BRICK);
pub(crate) const SLATES: Fabric = Fabric(Surface::Slate, SLATE);
const TILES: Fabric = Fabric(Surface::Slate, TILE);
/// A pane with something behind it. As a metal's, its colour is what it mirrors.
const CLEAR_GLASS: Fabric = Fabric(Surface::Glass, Finish::new([70, 74, 74], 0.05).metal());
const LICHEN: Fabric = Fabric(Surface::Blotches, Finish::new([150, 148, 112], 0.95));
const FLAKING_RUST: Fabric = Fabric(Surface::Blotches, Finish::new([82, 54, 38], 0.9));
const MOSS: Fabric = Fabric(Surface::Blotches, Finish::new([70, 72, 48], 0.95));

/// A dwelling's joinery, and when its windows are lit.
const HOMELY: Joinery = Joinery { paint: WHITE, dressing: DRESSED_STONE, homely: true };
const HOME: Hours = Hours::Waking(0.6);
