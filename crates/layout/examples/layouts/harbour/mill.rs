//! The mill, its pond, and the race that runs from them to the shore east of the quay.

use glam::{DVec2, dvec2};
use tidewater_land::{Area, noise};

use crate::{
    landform::step,
    plan::{Plan, along, list, smooth},
    reach::Reach,
};

/// The northing of the dam and the easting of the sea wall. Each lies on a row of height samples.
const DAM: f64 = -384.0;
const SEA_WALL: f64 = 436.0;

/// Where the race spills into the sea.
const OUTFALL: DVec2 = dvec2(SEA_WALL, -412.0);

/// The mill, which carries the dam 5.5 m north of its middle.
const MILL: DVec2 = dvec2(464.0, DAM - 5.5);

#[rustfmt::skip]
const POND: Reach = Reach {
    level: 5.0,
    depth: 2.3,
    freeboard: 0.5,
    corners: &[
        [471.0, -392.0], [472.0, -378.0], [484.0, -368.0], [482.0, -352.0], [496.0, -338.0], [510.0, -322.0],
        [503.0, -312.0], [486.0, -322.0], [470.0, -326.0], [458.0, -338.0], [440.0, -342.0], [431.0, -358.0],
        [440.0, -374.0], [442.0, -392.0],
    ],
};

/// It lies one weir's fall below the pond.
#[rustfmt::skip]
const RACE: Reach = Reach {
    level: POND.level - 2.2,
    depth: 0.9,
    freeboard: 0.7,
    corners: &[
        [428.0, -416.0], [444.0, -417.0], [457.0, -411.0], [459.0, -401.0], [463.0, -394.0], [463.0, -380.0],
        [446.0, -380.0], [446.0, -393.0], [451.0, -400.0], [448.0, -406.0], [440.0, -407.0], [428.0, -407.0],
    ],
};

/// The ground with the pond, the race and the creek below them in it.
pub fn dig(at: DVec2, height: f64) -> f64 {
    if at.distance(MILL) > 130.0 {
        return height;
    }
    // Away from the water, the step at each wall spreads into a bank.
    let behind = |wall: f64, reach: &Reach| {
        step(0.0, 1.0, 1.0 + wall / (4.0 + 0.9 * (reach.distance(at) - 3.0).max(0.0)))
    };
    let from_creek = creek(9.0).distance(at);
    let shore = height.min(0.35 + 0.3 * from_creek.max(0.0) + 40.0 * step(6.0, 30.0, from_creek));
    let lower = shore + (RACE.hollow(at, height) - shore) * behind(at.x - SEA_WALL, &RACE);
    lower + (POND.hollow(at, height) - lower) * behind(at.y - DAM, &POND)
}

/// The way that the race takes over the foreshore.
fn creek(width: f64) -> Area {
    let bends = [[-3.0, 0.0], [-11.0, 0.0], [-18.0, -6.0], [-30.0, -8.0]];
    Area::Path { points: smooth(&bends).iter().map(|bend| OUTFALL + *bend).collect(), width }
}

/// Builds and plants it all.
pub fn build(plan: &mut Plan) {
    // The water runs on under its banks, and stops in the middle of each wall.
    let pond = Vec::from_iter(POND.shore(1.5).iter().map(|at| at.with_y(at.y.max(DAM))));
    let race =
        Vec::from_iter(RACE.shore(1.5).iter().map(|at| dvec2(at.x.max(SEA_WALL), at.y.min(DAM - 1.0))));
    let course = [[454.0, DAM], [455.0, -400.0], [452.0, -409.0], [444.0, -412.0], OUTFALL.into()];
    plan.water("mill-pond", "lake", POND.level, &pond, "waves = 0.4");
    plan.water(
        "mill-race",
        "river",
        RACE.level,
        &race,
        &format!("course = {}\ncurrent = 0.9", list(&course.map(DVec2::from))),
    );
    plan.fell(|at| POND.distance(at).min(RACE.distance(at)) < 13.0 || at.distance(OUTFALL) < 14.0);

    plan.object("watermill", MILL, Some(POND.level), 0.0, 13.0);
    for (model, west) in [("weir", 12.0), ("dam", 20.0), ("dam", 28.0)] {
        plan.object(model, dvec2(MILL.x - west, DAM), Some(POND.level), 270.0, 5.0);
    }
    for (model, north) in [("dam", -8.0), ("weir", 0.0), ("dam", 8.0)] {
        plan.object(model, OUTFALL + DVec2::Y * north, Some(RACE.level), 0.0, 5.0);
    }
    plan.float("rowing-boat", dvec2(470.0, -372.0), 205.0);
    for (model, east, north, scale) in [
        ("willow", 486.0, -374.0, 1.1),
        ("willow", 486.5, -353.0, 0.85),
        ("willow", 466.0, -323.0, 0.9),
        ("ash", 484.0, -394.0, 0.95),
        ("oak", 498.0, -382.0, 0.95),
        ("birch", 494.0, -363.0, 1.0),
        ("birch", 498.0, -357.0, 0.85),
        ("oak", 506.0, -344.0, 0.85),
        ("ash", 514.0, -326.0, 0.8),
        ("birch", 490.0, -314.0, 0.9),
        ("birch", 470.0, -412.0, 0.8),
    ] {
        plan.copy(model, dvec2(east, north), east * 40.0, scale);
    }
    // The wheel and the weir are seen across this lawn.
    plan.cleared.push(Area::Path { points: vec![dvec2(444.0, -388.0), dvec2(448.0, -403.0)], width: 11.0 });
    margin(plan, &POND);
    margin(plan, &RACE);
    plan.patch("gravel", &creek(4.0), "");
    for _ in 0..24 {
        let at = OUTFALL + dvec2(plan.between(-16.0, -3.0), plan.between(-7.0, 6.0));
        plan.scatter("rock", at, [0.2, 0.7]);
    }
}

/// Beds of reed in the shallows, with rank growth and scrub behind them.
fn margin(plan: &mut Plan, reach: &Reach) {
    for (shore, direction) in along(&reach.shore(0.0), 0.7) {
        let out = plan.between(-1.8, 3.0);
        let at = shore - direction.perp() * out;
        let is_bank = (plan.ground.height(at) - reach.level).abs() < 0.8;
        if is_bank && plan.cleared.iter().all(|area| area.distance(at) > 0.0) {
            let (lush, chance) = (f64::from(noise::gradient(at / 16.0, 12)), plan.between(0.0, 1.0));
            match out {
                ..0.8 if lush > -0.15 => plan.scatter("reeds", at, [0.65 + 0.4 * lush, 1.0 + 0.4 * lush]),
                2.0.. if chance < 0.12 => plan.scatter("bush", at, [0.5, 1.1]),
                0.8.. if chance < 0.3 => plan.scatter("weeds", at, [0.8, 1.1]),
                _ => {}
            }
        }
    }
}
