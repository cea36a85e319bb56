//! What grows: fields in their hedges, woods, the lineside and the shore.

use glam::{DVec2, dvec2};
use tidewater_land::{Area, noise};
use tidewater_rail::Track;

use crate::plan::{Plan, along, heading};

/// East, north and radius of the woods that the views depend on.
const WOODS: [[f64; 3]; 8] = [
    [110.0, -70.0, 105.0],
    [230.0, 40.0, 120.0],
    [610.0, -420.0, 135.0],
    [600.0, -60.0, 120.0],
    [-620.0, 430.0, 190.0],
    [-300.0, -190.0, 60.0],
    [40.0, -185.0, 42.0],
    [0.0, 700.0, 120.0],
];

/// Above zero in a wood.
fn woodedness(at: DVec2) -> f64 {
    let planted =
        WOODS.iter().map(|&[east, north, radius]| 0.5 - 0.5 * at.distance(dvec2(east, north)) / radius);
    let open_coast = f64::from(noise::smoothstep(-120.0, -260.0, at.y as f32));
    let wild = f64::from(noise::fractal(at / 330.0, 2, 61)) - 0.27 - open_coast;
    planted.fold(wild, f64::max) + 0.14 * f64::from(noise::fractal(at / 60.0, 2, 62))
}

pub fn grow(plan: &mut Plan, track: &Track, lanes: &[Vec<DVec2>]) {
    let crops = fields(plan);
    for lane in lanes {
        for side in [-4.4, 4.4] {
            let line: Vec<_> =
                along(lane, 7.0).into_iter().map(|(at, direction)| at + direction.perp() * side).collect();
            hedge(plan, &line);
        }
    }
    plan.cleared.extend(crops);
    lineside(plan, track);
    for index in 0..235 * 235 {
        let cell = dvec2(
            f64::from(index % 235) + plan.between(0.0, 1.0),
            f64::from(index / 235) + plan.between(0.0, 1.0),
        );
        wild(plan, cell * 8.5 - 1000.0);
    }
}

/// Lays a skewed grid of fields over the land, and returns those under crops.
fn fields(plan: &mut Plan) -> Vec<Area> {
    let corner = |column: i32, row: i32| {
        let jitter = dvec2(noise::unit(column, row, 1).into(), noise::unit(column, row, 2).into()) - 0.5;
        DVec2::from_angle(0.3)
            .rotate((dvec2(column.into(), row.into()) + jitter * 0.55) * dvec2(150.0, 120.0))
    };
    let is_farmed =
        |at: DVec2| at.distance(dvec2(310.0, -240.0)) > 190.0 && at.distance(dvec2(30.0, -290.0)) > 120.0;
    let mut crops = Vec::new();
    for (column, row) in (-10..10).flat_map(|column| (-12..12).map(move |row| (column, row))) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(column + x, row + y));
        for ends in [[corners[0], corners[1]], [corners[0], corners[3]]] {
            let bow = (ends[1] - ends[0]).perp() * plan.between(-0.02, 0.02);
            if ends.iter().all(|end| is_farmed(*end)) {
                hedge(plan, &[ends[0], ends[0].midpoint(ends[1]) + bow, ends[1]]);
            }
        }
        let middle = corners.iter().sum::<DVec2>() / 4.0;
        let inside = corners.map(|corner| corner.move_towards(middle, 8.0));
        let is_arable =
            |at: &DVec2| is_farmed(*at) && plan.ground.height(*at) > 5.0 && woodedness(*at) < 0.03;
        if plan.ground.outside(middle) == 0.0 && inside.iter().chain([&middle]).all(is_arable) {
            let cover = ["wheat", "pasture", "hay", "pasture", "wheat", "plough", "hay", "pasture"]
                [noise::hash(column, row, 4) as usize % 8];
            let area = Area::Outline(inside.into());
            plan.patch(cover, &area, &format!("heading = {:.0}", heading(corners[1] - corners[0])));
            crops.push(area);
        }
    }
    crops
}

/// Whether the ground is fit to farm all round a point.
fn is_gentle(plan: &Plan, at: DVec2) -> bool {
    let near = plan.ground.near(at, 13.0);
    [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
        .iter()
        .all(|step| near.normal(at + *step * 12.0).z > 0.8)
}

fn hedge(plan: &mut Plan, line: &[DVec2]) {
    for (at, direction) in along(line, 7.2) {
        if woodedness(at) < 0.0
            && plan.ground.height(at) > 4.0
            && is_gentle(plan, at)
            && plan.is_free(at, 4.9)
        {
            let (turn, scale) = (180.0 * plan.between(0.0, 1.0).round(), plan.between(0.95, 1.25));
            plan.copy("hedge", at, heading(direction) + turn, scale);
            match plan.between(0.0, 1.0) + 0.1 * f64::from(noise::gradient(at / 90.0, 7)) {
                ..0.055 => plan.plant("oak", at, [0.7, 1.15], 9.0),
                ..0.09 => plan.plant("ash", at, [0.6, 1.0], 9.0),
                ..0.2 => plan.plant("bush", at, [1.1, 1.9], 5.0),
                _ => {}
            }
        }
    }
}

fn lineside(plan: &mut Plan, track: &Track) {
    for (_, piece) in track.pieces().filter(|(_, piece)| piece.id() != "quay") {
        let Some(route) = piece.routes().first() else { continue };
        let beside =
            |s: f64, left: f64| route.pose(s).position.truncate() + route.pose(s).ahead().perp() * left;
        for s in (0..route.length() as u32).step_by(2).map(f64::from) {
            let (side, chance) = (plan.between(-1.0, 1.0).signum(), plan.between(0.0, 1.0));
            let at = beside(s, side * plan.between(4.5, 15.0));
            match chance + 0.5 * f64::from(noise::gradient(at / 40.0, 8)) {
                ..0.04 => plan.plant("bush", at, [0.6, 1.3], 4.5),
                ..0.14 => plan.plant("gorse", at, [0.7, 1.3], 2.5),
                ..0.6 => plan.plant("weeds", at, [0.7, 1.1], 1.0),
                _ => {}
            }
        }
        let line =
            |left: f64| (0..=route.length() as u32).map(|s| beside(s.into(), left)).collect::<Vec<_>>();
        // The line is fenced where it runs by the shore.
        if ["bay", "shore", "cove"].contains(&piece.id()) {
            for (at, direction) in [-7.5, 4.0].into_iter().flat_map(|left| along(&line(left), 6.0)) {
                plan.copy("fence", at, heading(direction), 1.0);
            }
        }
        for (at, direction) in along(&line(4.8), 55.0).into_iter().filter(|_| piece.id() != "spur") {
            if plan.is_free(at, 1.0) {
                plan.copy("telegraph-pole", at, heading(direction), 1.0);
            }
        }
    }
}

/// Whatever seeds itself at a point.
fn wild(plan: &mut Plan, at: DVec2) {
    let (wooded, chance) = (woodedness(at), plan.between(0.0, 1.0));
    let near = plan.ground.near(at, 1.0);
    let (height, is_steep) = (near.spot(at).height, near.normal(at).z < 0.8);
    let patchiness = f64::from(noise::fractal(at / 70.0, 2, 63));
    if (-0.8..2.2).contains(&height) {
        if crate::relief::from_quay(at) > 45.0 && chance < patchiness + if is_steep { 0.6 } else { 0.08 } {
            for _ in 0..3 {
                let (place, turn) =
                    (at + dvec2(plan.between(-3.0, 3.0), plan.between(-3.0, 3.0)), plan.between(0.0, 360.0));
                let scale = 0.4 + 1.3 * plan.between(0.0, 1.0).powi(3);
                if plan.ground.outside(place) == 0.0 {
                    plan.copy("rock", place, turn, scale);
                }
            }
        }
    } else if is_steep {
        if chance < 0.15 + 1.5 * patchiness {
            plan.plant(if chance < 0.2 { "bush" } else { "gorse" }, at, [1.2, 2.6], 3.0);
        }
    } else if wooded > 0.0 && chance < 0.8 {
        let stand = f64::from(noise::gradient(at / 150.0, 64)) + plan.between(-0.3, 0.3);
        let kind = match stand {
            ..-0.55 => "spruce",
            ..-0.38 => "pine",
            ..0.2 => "oak",
            ..0.5 => "ash",
            _ => "birch",
        };
        plan.plant(kind, at, if wooded < 0.04 { [0.55, 0.9] } else { [0.75, 1.2] }, 9.0);
    } else if wooded > -0.06 && chance < 0.5 + wooded * 5.0 {
        plan.plant("bush", at, [0.9, 2.0], 4.5);
    } else if at.y < -230.0 && chance < 1.3 * patchiness {
        plan.plant(if chance < 0.06 { "bush" } else { "gorse" }, at, [0.9, 1.8], 4.5);
    }
}
