//! Buildings, and the things that people leave round them.

mod block;
mod boat;
mod canal;
mod clutter;
mod footbridge;
pub(super) mod goods;
mod goods_shed;
mod harbour;
pub(crate) mod lighting;
mod lineside;
mod mill;
mod moorings;
mod opening;
mod quay;
mod railway;
mod signals;
mod town;
mod village;
mod water_tower;
mod weir;
pub(crate) mod works;

pub use boat::boat;
pub use canal::{lock_gate, lock_wall, narrowboat};
pub use clutter::{barrow, bench, litter, milk_churns, oil_drums, old_sleepers};
pub use footbridge::footbridge;
pub use goods_shed::goods_shed;
pub use harbour::{cargo, crane, warehouse};
pub use lighting::{harbour_light, lamp, yard_lamp};
pub use lineside::{fence, telegraph_pole};
pub use mill::watermill;
pub use moorings::{buoy, rowing_boat};
pub(crate) use opening::REVEAL;
pub use quay::{jetty, quay_steps, quay_wall};
pub use railway::{platform, platform_ramp, signal_box, station};
pub use signals::{Aspect, colour_light, semaphore};
pub use town::{shop, terrace, villa};
pub use village::{barn, church, cottages};
pub use water_tower::water_tower;
pub use weir::{dam, weir};

use crate::modelling::Finish;

const WHITE: Finish = Finish::new([222, 218, 205], 0.55);
const CREAM: Finish = Finish::new([212, 196, 156], 0.6);
const GREEN: Finish = Finish::new([48, 76, 58], 0.5);
const IRON: Finish = Finish::new([42, 42, 42], 0.6);
const RUST: Finish = Finish::new([98, 60, 40], 0.85);
const TIMBER: Finish = Finish::new([122, 113, 100], 0.9);
const TARRED: Finish = Finish::new([62, 54, 46], 0.8);
const ANTIFOULING: Finish = Finish::new([120, 54, 42], 0.7);
const DRESSED_STONE: Finish = Finish::new([152, 145, 130], 0.9);
const SLATE: Finish = Finish::new([96, 98, 102], 0.62);
const TILE: Finish = Finish::new([132, 92, 72], 0.85);
/// Leaves the brick texture its own colour.
const BRICK: Finish = Finish::new([244, 244, 244], 0.9);
const GLASS: Finish = Finish::new([20, 24, 27], 0.08);
