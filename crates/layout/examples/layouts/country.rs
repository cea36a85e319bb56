//! What grows: fields in their hedges, woods, the lineside and the shore.

use glam::{DVec2, dvec2};
use tidewater_land::{Area, noise};
use tidewater_layout::civil::Class;

use crate::plan::{Plan, along, heading};

/// Metres between the trees of a wood.
const TREE_SPACING: f64 = 8.5;

/// What sets one layout's countryside apart from another's.
pub struct Country {
    /// East, north and radius of the woods that the views depend on.
    pub woods: &'static [[f64; 3]],
    /// From 0 to 1: how far other woods are kept away from a point. Infinite where nothing may seed itself.
    pub openness: fn(DVec2) -> f64,
    pub is_farmed: fn(DVec2) -> bool,
    /// Whether rocks may lie at the water's edge.
    pub is_rocky: fn(DVec2) -> bool,
    /// Whether gorse grows in the open.
    pub is_heath: fn(DVec2) -> bool,
    /// What stands beside the piece with this id.
    pub lineside: fn(&str) -> Lineside,
}

/// What stands beside a piece of track. Each has all that the one before has.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Lineside {
    Bare,
    Scrub,
    Poles,
    Fences,
}

impl Country {
    /// Above zero in a wood.
    fn woodedness(&self, at: DVec2) -> f64 {
        let planted = self
            .woods
            .iter()
            .map(|&[east, north, radius]| 0.5 - 0.5 * at.distance(dvec2(east, north)) / radius);
        let wild = f64::from(noise::fractal(at / 330.0, 2, 61)) - 0.27 - (self.openness)(at);
        planted.fold(wild, f64::max) + 0.14 * f64::from(noise::fractal(at / 60.0, 2, 62))
    }
}

/// Plants everything, with a hedge on each side of the `lanes`.
pub fn grow(plan: &mut Plan, country: &Country, lanes: &[Vec<DVec2>]) {
    let crops = fields(plan, country);
    for lane in lanes {
        for side in [-4.4, 4.4] {
            let line: Vec<_> =
                along(lane, 7.0).into_iter().map(|(at, direction)| at + direction.perp() * side).collect();
            hedge(plan, country, &line);
        }
    }
    plan.cleared.extend(crops);
    lineside(plan, country);
    let size = plan.ground.size();
    let across = (size / TREE_SPACING) as u32;
    for index in 0..across * across {
        let cell = dvec2(
            f64::from(index % across) + plan.between(0.0, 1.0),
            f64::from(index / across) + plan.between(0.0, 1.0),
        );
        let at = cell * TREE_SPACING - size / 2.0;
        if (country.openness)(at).is_finite() {
            wild(plan, country, at);
        }
    }
}

/// Lays a skewed grid of fields over the land, and returns those under crops.
fn fields(plan: &mut Plan, country: &Country) -> Vec<Area> {
    let corner = |column: i32, row: i32| {
        let jitter = dvec2(noise::unit(column, row, 1).into(), noise::unit(column, row, 2).into()) - 0.5;
        DVec2::from_angle(0.3)
            .rotate((dvec2(column.into(), row.into()) + jitter * 0.55) * dvec2(150.0, 120.0))
    };
    let is_farmed = country.is_farmed;
    let mut crops = Vec::new();
    for (column, row) in (-10..10).flat_map(|column| (-12..12).map(move |row| (column, row))) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(column + x, row + y));
        for ends in [[corners[0], corners[1]], [corners[0], corners[3]]] {
            let bow = (ends[1] - ends[0]).perp() * plan.between(-0.02, 0.02);
            if ends.iter().all(|end| is_farmed(*end)) {
                hedge(plan, country, &[ends[0], ends[0].midpoint(ends[1]) + bow, ends[1]]);
            }
        }
        let middle = corners.iter().sum::<DVec2>() / 4.0;
        let inside = corners.map(|corner| corner.move_towards(middle, 8.0));
        let is_arable =
            |at: &DVec2| is_farmed(*at) && plan.ground.height(*at) > 5.0 && country.woodedness(*at) < 0.03;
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

fn hedge(plan: &mut Plan, country: &Country, line: &[DVec2]) {
    for (at, direction) in along(line, 7.2) {
        if country.woodedness(at) < 0.0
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

fn lineside(plan: &mut Plan, country: &Country) {
    for (_, piece) in plan.track.pieces() {
        let has = |what| (country.lineside)(piece.id()) >= what;
        let Some(route) = piece.routes().first().filter(|_| has(Lineside::Scrub)) else { continue };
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
        if has(Lineside::Fences) {
            for (at, direction) in [-7.5, 4.0].into_iter().flat_map(|left| along(&line(left), 6.0)) {
                plan.copy("fence", at, heading(direction), 1.0);
            }
        }
        for (at, direction) in along(&line(4.8), 55.0).into_iter().filter(|_| has(Lineside::Poles)) {
            let rails = (at - direction.perp() * 4.8).extend(plan.ground.height(at));
            if plan.is_free(at, 1.0) && plan.civil.class_at(rails) == Some(Class::Ground) {
                plan.copy("telegraph-pole", at, heading(direction), 1.0);
            }
        }
    }
}

/// Whatever seeds itself at a point.
fn wild(plan: &mut Plan, country: &Country, at: DVec2) {
    let (wooded, chance) = (country.woodedness(at), plan.between(0.0, 1.0));
    let near = plan.ground.near(at, 1.0);
    let (height, is_steep) = (near.spot(at).height, near.normal(at).z < 0.8);
    let patchiness = f64::from(noise::fractal(at / 70.0, 2, 63));
    if (-0.8..2.2).contains(&height) {
        if (country.is_rocky)(at) && chance < patchiness + if is_steep { 0.6 } else { 0.08 } {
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
    } else if (country.is_heath)(at) && chance < 1.3 * patchiness {
        plan.plant(if chance < 0.06 { "bush" } else { "gorse" }, at, [0.9, 1.8], 4.5);
    }
}
