//! Structures as the catalogue's buildings: turned as drawn, as near their size as looks right, and clear of trains.

use std::ops::Range;

use glam::DVec2;
use tidewater_kit::scenery;
use tidewater_land::HeightField;
use tidewater_layout::{Area, Cover, Object, Patch, Spot};
use tidewater_rail::VEHICLE_WIDTH;

use super::titles::{self, Meaning};
use crate::{
    file::Structure,
    grid::Grid,
    line::{Mark, heading},
    network::Enlargement,
    report::{Kind, Report},
    rounded,
    survey::{Peg, Survey},
};

/// How much smaller and larger than its own size a model may be.
const SCALES: [f64; 2] = [0.7, 1.3];
const TREE_SCALES: [f64; 2] = [0.4, 1.2];
/// The width of a tree's crown at its own size, in metres.
const CROWN: f64 = 14.0;

/// Models that join end to end to fill a long outline, and the most of them.
const JOINING: [&str; 5] = ["platform", "terrace", "shop", "warehouse", "barn"];
const MOST_IN_ROW: f64 = 16.0;

/// Metres by which a building may be moved out of the way of trains, in the order tried.
const SHIFTS: [f64; 7] = [0.0, 0.3, 0.7, 1.3, 2.2, 3.5, 5.0];

/// Metres between a vehicle and a wall.
const GAP: f64 = 0.15;
/// [`tidewater_rail::Stock::throw`] of a long coach, which any layout may be given later.
const LEAST_THROW: f64 = 28.0;

/// A building faces track that is within this many metres of its walls.
const NEIGHBOURHOOD: f64 = 25.0;

/// A building has a level yard if the ground under it varies by more than this many metres.
const UNEVEN: f64 = 0.8;

/// No structure is more than this many metres from the middle of the plan.
const FARTHEST: f64 = crate::WIDEST / 2.0;

pub const IN_THE_WAY: Kind = Kind::left_out(
    "structure that stands over track or another structure",
    "structures that stand over track or other structures",
);

#[derive(Clone)]
pub struct Building {
    pub span: Range<usize>,
    model: &'static str,
    /// The model's own [`extent`].
    extent: [DVec2; 2],
    /// Of its solid parts, and the way that it heads.
    pub middle: Mark,
    scale: f64,
    /// The height of the rails that it is built to.
    level: Option<f64>,
}

/// The middle and the half size of a model's solid parts.
fn extent(model: &str) -> [DVec2; 2] {
    let boxes = scenery::footprints(model).map(|it| [it.centre - it.half_size, it.centre + it.half_size]);
    let [low, high] =
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default().map(|it| it.as_dvec2());
    [low.midpoint(high), (high - low) / 2.0]
}

/// `throw` is that of the layout's widest-swinging vehicle.
pub(super) fn choose(
    structures: &[Structure],
    enlargement: Enlargement,
    survey: &Survey,
    throw: f64,
    report: &mut Report,
) -> Vec<Building> {
    let mut site = Site { survey, throw: throw.max(LEAST_THROW), built: Vec::new(), grid: Grid::new(30.0) };
    for structure in structures {
        let (name, size) = (structure.title.fields(1..2), structure.size * enlargement.factor);
        let middle = structure.middle.moved(enlargement.frame());
        match titles::meaning(&name, size) {
            Meaning::LeftOut(kind) => report.count(kind, &structure.span, &name),
            Meaning::Model(model) => {
                let before = site.built.len();
                if middle.at.abs().max_element() < FARTHEST {
                    site.row(model, middle, size, &structure.span);
                }
                if site.built.len() == before {
                    report.count(IN_THE_WAY, &structure.span, &name);
                }
            }
        }
    }
    site.built
}

struct Site<'a> {
    survey: &'a Survey,
    throw: f64,
    built: Vec<Building>,
    grid: Grid<usize>,
}

impl Site<'_> {
    /// Fills an outline with one model, or with several in a row.
    fn row(&mut self, model: &'static str, middle: Mark, size: DVec2, span: &Range<usize>) {
        let extent = extent(model);
        let own = 2.0 * extent[1];
        let scale = match model {
            "oak" | "spruce" => (size.y / CROWN).clamp(TREE_SCALES[0], TREE_SCALES[1]),
            "car" | "lorry" | "rowing-boat" | "platform" => 1.0,
            _ => (size.x / own.x).min(1.15 * size.y / own.y).clamp(SCALES[0], SCALES[1]),
        };
        let pitch = own.x * rounded(scale, 2);
        let count = if JOINING.contains(&model) {
            (size.x / pitch + 0.3).floor().clamp(1.0, MOST_IN_ROW)
        } else {
            1.0
        };
        for place in 0..count as usize {
            let at = middle.at + middle.ahead * pitch * (place as f64 - (count - 1.0) / 2.0);
            let wanted = Building {
                span: span.clone(),
                model,
                extent,
                middle: Mark { at, ..middle },
                scale: rounded(scale, 2),
                level: None,
            };
            if let Some(building) = self.fitted(wanted) {
                self.grid.insert(building.middle.at, self.built.len());
                self.built.push(building);
            }
        }
    }

    /// The building facing the nearest track, and moved or shrunk as little as clears it.
    fn fitted(&self, mut wanted: Building) -> Option<Building> {
        let Mark { at, ahead } = wanted.middle;
        let open = self.survey.near(at, wanted.half().y + NEIGHBOURHOOD).filter(|peg| !peg.is_hidden());
        let nearest = open.min_by(|a, b| a.at().distance_squared(at).total_cmp(&b.at().distance_squared(at)));
        // A model's front is on its left.
        if nearest.is_some_and(|peg| ahead.perp_dot(peg.at() - at) < 0.0) {
            wanted.middle.ahead = -ahead;
        }
        wanted.level = nearest.filter(|_| wanted.model == "platform").map(|peg| peg.pose.position.z);
        let back = -wanted.middle.ahead.perp();
        let moves =
            SHIFTS.into_iter().flat_map(|shift| [back, -back, ahead, -ahead].map(|way| way * shift)).skip(3);
        let scales = [wanted.scale, rounded(wanted.scale * 0.85, 2), SCALES[0]];
        let tries = scales
            .into_iter()
            .filter(|&scale| scale <= wanted.scale)
            .flat_map(|scale| moves.clone().map(move |by| (scale, by)));
        let tried =
            |(scale, by)| Building { middle: Mark { at: at + by, ..wanted.middle }, scale, ..wanted.clone() };
        tries.map(tried).find(|building| self.is_clear(building))
    }

    fn is_clear(&self, building: &Building) -> bool {
        let is_tree = scenery::is_plant(building.model);
        let fouls = |peg: &Peg| {
            let swing = (self.throw * peg.pose.curvature.abs()).min(3.0);
            // A hill will be over hidden track, but not at its portals.
            let room = VEHICLE_WIDTH / 2.0 + GAP + swing + if is_tree { 3.0 } else { 0.0 };
            let ends = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|along| peg.at() + peg.pose.ahead() * along);
            ends.into_iter().any(|at| building.distance(at) < room)
                && (!peg.is_hidden() || self.survey.is_near_open(peg))
        };
        let overlaps = |other: &Building| {
            !scenery::is_plant(other.model)
                && [(building, other), (other, building)].into_iter().any(|(one, other)| {
                    one.corners(-0.3)
                        .into_iter()
                        .chain([one.middle.at])
                        .any(|corner| other.distance(corner) == 0.0)
                })
        };
        let (at, reach) = (building.middle.at, building.half().length());
        // There are far fewer buildings than pegs, so they are tried first.
        (is_tree || !self.grid.near(at, reach + 20.0).any(|other| overlaps(&self.built[other])))
            && !self.survey.near(at, reach + 9.0).any(fouls)
    }
}

impl Building {
    fn half(&self) -> DVec2 {
        self.extent[1] * self.scale
    }

    /// From its walls, and 0 within them.
    fn distance(&self, at: DVec2) -> f64 {
        let (offset, ahead) = (at - self.middle.at, self.middle.ahead);
        (DVec2::new(offset.dot(ahead), ahead.perp_dot(offset)).abs() - self.half()).max(DVec2::ZERO).length()
    }

    fn corners(&self, margin: f64) -> [DVec2; 4] {
        let half = self.half() + margin;
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
            .map(|side| self.middle.at + self.middle.ahead.rotate(half * DVec2::from(side)))
    }

    /// Points along it, at most `step` apart.
    pub fn points(&self, step: f64) -> impl Iterator<Item = DVec2> {
        let ([front_left, rear_left, rear_right, front_right], count) =
            (self.corners(0.0), (2.0 * self.half().x / step).ceil());
        (0..=count as usize).flat_map(move |index| {
            [
                rear_left.lerp(front_left, index as f64 / count),
                rear_right.lerp(front_right, index as f64 / count),
            ]
        })
    }

    pub fn object(&self, terrain: &HeightField) -> Object {
        let origin = self.middle.at - self.middle.ahead.rotate(self.extent[0] * self.scale);
        let height = self
            .level
            .filter(|level| (level - terrain.height(origin)).abs() < 2.5)
            .map(|level| rounded(level, 2));
        Object {
            model: self.model.to_owned(),
            at: Spot { plan: origin.map(|it| rounded(it, 2)), height },
            heading: rounded(heading(self.middle.ahead), 1),
            scale: self.scale,
            variant: None,
            floats: false,
            material: None,
        }
    }

    /// Level ground for it, if it is on a slope and that would not bury track.
    pub fn yard(&self, terrain: &HeightField, survey: &Survey) -> Option<Patch> {
        let (level, corners) = (terrain.height(self.middle.at), self.corners(1.5));
        let is_uneven = corners.iter().any(|&corner| (terrain.height(corner) - level).abs() > UNEVEN / 2.0);
        let is_apart = survey
            .near(self.middle.at, self.half().length() + 4.0)
            .all(|peg| peg.is_hidden() && peg.pose.position.z + 9.0 < level);
        (is_uneven && is_apart && self.half().y > 1.5).then(|| Patch {
            cover: Cover::Gravel,
            area: Area::Outline(corners.map(|corner| corner.map(|it| rounded(it, 1))).into()),
            heading: 0.0,
            level: Some(rounded(level, 1)),
        })
    }
}
