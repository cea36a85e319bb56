//! Edits of water.

use std::f64::consts::TAU;

use glam::DVec2;
use tidewater_land::{Ground, Hollow, noise};

use super::{Change, Edit, HIGHEST, Rows, hundredths, names};
use crate::{Area, Layout, Water, WaterPreset, WaterStyle};

/// Water stands at least this many metres under the brim of its hollow.
const FREEBOARD: f64 = 0.15;
/// The least depth of a hollow that is worth flooding, and the depth that a click floods it to.
const SHALLOWEST: f64 = 0.5;
const FIRST_DEPTH: f64 = 4.0;
/// The depth of a pond that has to be dug.
const DUG_DEPTH: f64 = 2.5;

/// A body of water whose level is being set. If it floods the ground as it is, its shore follows its level.
#[derive(Clone, Debug)]
pub struct Flood {
    /// Its place in the layout's list, which is the end for a new one.
    pub index: usize,
    /// As it was, or as it first is.
    pub water: Water,
    hollow: Option<Hollow>,
}

impl Flood {
    /// A new pond in the hollow at a point. Where there is none, one of about `radius` metres is dug.
    pub fn new(layout: &Layout, ground: &Ground, at: DVec2, preset: WaterPreset, radius: f64) -> Self {
        let id = names::unused("pond", layout.water.iter().map(|water| &*water.id));
        let style = WaterStyle { preset: Some(preset), ..WaterStyle::default() };
        let (index, water) = (layout.water.len(), Water { id, style, ..Water::default() });
        let clicked = ground.height(at);
        let hollow = Hollow::flood(ground, downhill(ground, at), f64::MIN);
        let level = hundredths((hollow.floor + FIRST_DEPTH).max(clicked).min(hollow.brim - FREEBOARD));
        let is_hollow = level - hollow.floor >= SHALLOWEST && clicked < hollow.brim + 1.0;
        match hollow.outline(level).filter(|_| is_hollow) {
            Some(outline) => {
                Self { index, water: Water { level, outline: Some(outline), ..water }, hollow: Some(hollow) }
            }
            None => Self { index, water: dug(ground, at, radius, water), hollow: None },
        }
    }

    /// The sea, standing a little over the ground at a point.
    pub fn sea(layout: &Layout, ground: &Ground, at: DVec2) -> Self {
        let level = hundredths(ground.height(at) + 0.5);
        let known = layout.water.iter().position(|water| water.outline.is_none());
        let id = names::unused("sea", layout.water.iter().map(|water| &*water.id));
        let water = known.map_or(Water { id, ..Water::default() }, |index| layout.water[index].clone());
        Self { index: known.unwrap_or(layout.water.len()), water: Water { level, ..water }, hollow: None }
    }

    /// One that the layout has.
    pub fn of(layout: &Layout, ground: &Ground, index: usize) -> Self {
        let water = layout.water[index].clone();
        let is_natural = water.depth.is_none() && water.motion.is_none() && water.course.is_none();
        let hollow = water.outline.clone().filter(|_| is_natural).and_then(|outline| {
            let area = Area::Outline(outline);
            let [low, high] = area.bounds(0.0);
            let samples = (0..1024).map(|cell| {
                low + (high - low) * (DVec2::new((cell % 32).into(), (cell / 32).into()) + 0.5) / 32.0
            });
            let inside = samples.filter(|at| area.distance(*at) < 0.0).map(|at| (ground.height(at), at));
            let (_, deepest) = inside.min_by(|a, b| a.0.total_cmp(&b.0))?;
            // Water that is held by something other than the ground, such as a dam, keeps its outline.
            Some(Hollow::flood(ground, deepest, water.level)).filter(|hollow| hollow.brim >= water.level)
        });
        Self { index, water, hollow }
    }

    /// The levels that it can have.
    pub fn levels(&self) -> [f64; 2] {
        let own = |hollow: &Hollow| [hollow.floor + 0.1, hollow.brim - FREEBOARD].map(hundredths);
        let [low, high] = self.hollow.as_ref().map_or([-HIGHEST, HIGHEST], own);
        [low.min(self.water.level), high.max(self.water.level)]
    }

    /// The edit that gives it the nearest level that it can have, and that level.
    pub fn at(&self, layout: &Layout, level: f64) -> (Edit, f64) {
        let [low, high] = self.levels();
        let level = hundredths(level).clamp(low, high);
        let shore = self.hollow.as_ref().and_then(|hollow| hollow.outline(level));
        let water =
            Water { level, outline: shore.or_else(|| self.water.outline.clone()), ..self.water.clone() };
        let rows = match layout.water.get(self.index) {
            Some(old) if old.level == level => return (Edit::default(), level),
            Some(_) => Rows::replace([(self.index, water)]),
            None => Rows::append(&layout.water, [water]),
        };
        (Change::Water(rows).into(), level)
    }
}

/// Where a ball would come to rest, within 400 m.
fn downhill(ground: &Ground, mut at: DVec2) -> DVec2 {
    for _ in 0..100 {
        let around = (0..8).map(|eighth| at + DVec2::from_angle(f64::from(eighth) * TAU / 8.0) * 4.0);
        match around.map(|next| (ground.height(next), next)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((height, next)) if height < ground.height(at) => at = next,
            _ => break,
        }
    }
    at
}

fn dug(ground: &Ground, at: DVec2, radius: f64, water: Water) -> Water {
    let corner = |step: u32| {
        let way = DVec2::from_angle(f64::from(step) * TAU / 96.0);
        let wander = f64::from(noise::fractal(at / 7.3 + way * 0.7, 2, 91));
        (at + way * radius * (1.0 + 0.5 * wander)).map(hundredths)
    };
    let outline = Vec::from_iter((0..96).map(corner));
    let rim = outline.iter().map(|at| ground.height(*at)).fold(f64::MAX, f64::min);
    Water {
        level: hundredths(rim - 2.0 * FREEBOARD),
        outline: Some(outline),
        depth: Some(DUG_DEPTH),
        ..water
    }
}
