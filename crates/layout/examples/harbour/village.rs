//! What people built: the quay, the station, the village, two farms and the lanes between them.

use glam::{DVec2, dvec2};
use tidewater_land::Area;

use crate::{
    plan::{Plan, along, heading, smooth},
    relief::{QUAY_ENDS, QUAY_FACE, QUAY_TOP},
};

fn rectangle([west, south]: [f64; 2], [east, north]: [f64; 2]) -> Area {
    Area::Outline(vec![dvec2(west, south), dvec2(east, south), dvec2(east, north), dvec2(west, north)])
}

/// Builds everything, and returns the country lanes, which want hedges.
pub fn build(plan: &mut Plan) -> Vec<Vec<DVec2>> {
    quay(plan);
    station(plan);
    let streets = [
        smooth(&[[215.0, -326.0], [200.0, -296.0], [240.0, -270.0], [320.0, -252.0], [375.0, -228.0]]),
        smooth(&[[262.0, -326.0], [290.0, -300.0], [360.0, -292.0], [420.0, -262.0], [395.0, -228.0]]),
        smooth(&[[204.0, -292.0], [170.0, -270.0], [130.0, -262.0]]),
        smooth(&[[215.0, -150.0], [300.0, -162.0], [400.0, -158.0], [490.0, -135.0]]),
    ];
    let lanes = vec![
        smooth(&[
            [490.0, -135.0],
            [400.0, -40.0],
            [370.0, 120.0],
            [420.0, 270.0],
            [330.0, 380.0],
            [150.0, 400.0],
        ]),
        smooth(&[[215.0, -150.0], [60.0, -150.0], [-120.0, -130.0], [-260.0, -90.0], [-400.0, -60.0]]),
    ];
    for lane in streets.iter().chain(&lanes) {
        let area = Area::Path { points: lane.clone(), width: 4.4 };
        plan.patch("lane", &area, "");
        plan.cleared.push(area);
    }
    plan.object("church", dvec2(345.0, -112.0), None, 85.0, 22.0);
    streets.iter().for_each(|street| houses(plan, street));
    for (kind, east, north) in
        [("oak", 112.0, -252.0), ("ash", 122.0, -275.0), ("pine", 150.0, -300.0), ("oak", 62.0, -218.0)]
    {
        plan.copy(kind, dvec2(east, north), east * 7.0, 0.7);
    }
    // The foreground of the opening view.
    for (kind, east, north, scale) in [
        ("gorse", -3.0, -255.5, 1.1),
        ("gorse", -0.5, -254.0, 0.8),
        ("bush", 14.0, -251.5, 0.9),
        ("weeds", -8.0, -257.5, 1.0),
    ] {
        plan.copy(kind, dvec2(east, north), east * 40.0, scale);
    }
    farm(plan, dvec2(130.0, 402.0));
    farm(plan, dvec2(-420.0, -58.0));
    lanes
}

fn quay(plan: &mut Plan) {
    let [west, east] = QUAY_ENDS;
    let yard = rectangle([west + 3.0, QUAY_FACE + 3.0], [east - 3.0, QUAY_FACE + 36.0]);
    plan.patch("paving", &yard, &format!("level = {}", QUAY_TOP - 0.03));
    plan.cleared.push(yard);
    for (at, _) in along(&[dvec2(west, QUAY_FACE), dvec2(east, QUAY_FACE)], 20.0) {
        plan.object("quay-wall", at, Some(QUAY_TOP + 0.02), 270.0, 10.0);
    }
    for north in [10.0, 30.0] {
        plan.object("quay-wall", dvec2(west, QUAY_FACE + north), Some(QUAY_TOP), 0.0, 10.0);
    }
    plan.object("quay-wall", dvec2(east, QUAY_FACE + 10.0), Some(QUAY_TOP), 180.0, 10.0);
    for (model, east, north, facing) in [
        ("warehouse", 190.0, 24.0, 270.0),
        ("warehouse", 238.0, 25.0, 270.0),
        ("barn", 292.0, 26.0, 270.0),
        ("crane", 206.0, 2.6, 250.0),
        ("crane", 272.0, 2.6, 285.0),
        ("cargo", 162.0, 15.0, 20.0),
        ("cargo", 214.0, 15.0, 100.0),
        ("cargo", 228.0, 3.2, 90.0),
        ("cargo", 262.0, 14.0, 200.0),
        ("cargo", 290.0, 3.2, 270.0),
    ] {
        plan.object(model, dvec2(east, QUAY_FACE + north), Some(QUAY_TOP), facing, 3.0);
    }
    for (east, north, facing) in [
        (186.0, -3.6, 270.0),
        (246.0, -3.6, 90.0),
        (128.0, -16.0, 215.0),
        (205.0, -62.0, 235.0),
        (320.0, -60.0, 238.0),
    ] {
        plan.object("boat", dvec2(east, QUAY_FACE + north), Some(0.0), facing, 1.0);
    }
    for east in [160.0, 214.0, 262.0, 314.0] {
        plan.lamp(dvec2(east, QUAY_FACE + 12.5), QUAY_TOP);
    }
}

fn station(plan: &mut Plan) {
    let (rails, floor) = (8.0, 8.915);
    let forecourt = rectangle([355.0, -234.0], [415.0, -211.0]);
    plan.patch("gravel", &forecourt, &format!("level = {}", floor - 0.1));
    plan.cleared.push(forecourt);
    for (at, _) in along(&[dvec2(335.0, -208.5), dvec2(435.0, -208.5)], 20.0) {
        plan.object("platform", at, Some(rails), 90.0, 11.0);
    }
    for (east, facing) in [(332.0, 270.0), (438.0, 90.0)] {
        plan.object("platform-ramp", dvec2(east, -208.5), Some(rails), facing, 6.0);
    }
    plan.object("station", dvec2(385.0, -213.2), Some(floor), 90.0, 10.0);
    plan.object("signal-box", dvec2(262.0, -195.5), Some(rails - 0.5), 270.0, 7.0);
    for east in [342.0, 364.0, 406.0, 428.0] {
        plan.lamp(dvec2(east, -210.0), floor);
    }
}

fn houses(plan: &mut Plan, street: &[DVec2]) {
    for (index, (at, direction)) in along(street, 15.0).into_iter().enumerate() {
        for side in [-1.0, 1.0] {
            let plot = at + direction.perp() * side * plan.between(9.0, 11.0);
            if plan.is_free(plot, 12.0) && plan.between(0.0, 1.0) < 0.8 {
                // A door is on the left of the heading.
                let facing = heading(direction * -side) + plan.between(-4.0, 4.0);
                plan.object("cottage", plot, None, facing, 6.0);
                let garden = plot + direction.perp() * side * plan.between(13.0, 20.0);
                let kind = ["ash", "birch", "bush", "oak", "bush"][index % 5];
                plan.plant(kind, garden, [0.55, 0.85], 8.0);
                for along in [-3.8, 3.8] {
                    let boundary = plot + direction.perp() * side * 14.0 + direction * along;
                    if plan.is_free(boundary, 4.9) {
                        plan.copy("hedge", boundary, heading(direction), 0.95);
                    }
                }
                for corner in [-1.0, 1.0] {
                    let shrub =
                        plot + direction * corner * 7.0 + direction.perp() * side * plan.between(-3.0, 8.0);
                    plan.plant("bush", shrub, [0.6, 1.2], 1.0);
                }
            }
        }
        if index % 5 == 2 {
            let verge = at + direction.perp() * 3.0;
            plan.lamp(verge, plan.ground.height(verge));
        }
    }
}

fn farm(plan: &mut Plan, at: DVec2) {
    let yard = rectangle((at - dvec2(24.0, 19.0)).into(), (at + dvec2(24.0, 21.0)).into());
    plan.patch("earth", &yard, &format!("level = {:.1}", plan.ground.height(at)));
    plan.cleared.push(yard);
    plan.object("cottage", at + dvec2(6.0, 16.0), None, 270.0, 10.0);
    plan.object("barn", at + dvec2(-17.0, 2.0), None, 0.0, 12.0);
    plan.object("barn", at + dvec2(4.0, -14.0), None, 90.0, 12.0);
}
