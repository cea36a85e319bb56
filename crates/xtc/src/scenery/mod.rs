//! All that stands round an imported railway: its ground, its buildings, its countryside and the views of it.

mod buildings;
mod country;
mod ground;
mod raster;
mod titles;

use std::ops::Range;

use glam::{DVec2, DVec3};
use tidewater_layout::{Camera, Layout};

pub use self::buildings::IN_THE_WAY;
use crate::{file::Structure, network::Enlargement, report::Report, rounded, survey::Survey};

/// Metres of country on each side of the plan, and the side of the least square.
const MARGIN: f64 = 330.0;
const LEAST_SIZE: f64 = 1000.0;

/// The opening view looks down by this many radians, with this vertical angle in degrees.
const PITCH: f64 = 0.55;
const FOV: f64 = 40.0;
/// It is framed for a picture so many times as wide as it is high, and from at least so many metres.
const ASPECT: f64 = 1.7;
const NEAREST: f64 = 80.0;

/// Gives a layout its landscape. It returns the line that each of its objects is from.
pub fn add(
    structures: &[Structure],
    enlargement: Enlargement,
    survey: &Survey,
    layout: &mut Layout,
    report: &mut Report,
) -> Vec<Range<usize>> {
    let throw = layout.stock.iter().map(|stock| stock.figures.throw()).fold(0.0, f64::max);
    let buildings = buildings::choose(structures, enlargement, survey, throw, report);
    let bounds = buildings.iter().map(|it| [it.middle.at; 2]).chain(survey.bounds());
    let bounds = bounds
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or([DVec2::splat(-50.0), DVec2::splat(50.0)]);
    let reach = bounds[0].abs().max(bounds[1].abs()).max_element();
    let size = (((reach + MARGIN) / 100.0).ceil() * 200.0).max(LEAST_SIZE);

    let ground = ground::shape(survey, &buildings, size);
    country::plant(&ground, survey, layout);
    layout.terrain = ground.heights;
    layout.objects = buildings.iter().map(|building| building.object(&layout.terrain)).collect();
    layout.patches.extend(buildings.iter().filter_map(|building| building.yard(&layout.terrain, survey)));
    (layout.sky.time, layout.sky.clouds, layout.sky.visibility) = (15.5, 0.2, Some(90_000.0));
    layout.cameras.push(overview(survey, bounds, layout));
    buildings.into_iter().map(|building| building.span).collect()
}

/// Across the plan's length, from just far enough to take it all in. If it is wide, it is the way up that it was drawn.
fn overview(survey: &Survey, bounds: [DVec2; 2], layout: &Layout) -> Camera {
    let points = match &survey.pegs[..] {
        [] => bounds.map(|corner| corner.extend(layout.terrain.height(corner))).to_vec(),
        pegs => pegs.iter().map(|peg| peg.pose.position).collect(),
    };
    let size = bounds[1] - bounds[0];
    let across = if size.y > 1.2 * size.x { DVec2::new(-0.98, 0.2) } else { DVec2::new(0.2, 0.98) };
    let forward = (across * PITCH.cos()).extend(-PITCH.sin()).normalize();
    let right = forward.cross(DVec3::Z).normalize();
    let (up, slope) = (right.cross(forward), (FOV / 2.0).to_radians().tan() * 0.88);
    // Two opposite sides of the view are each slid in until they touch, and meet at the eye.
    let fit = |axis: DVec3, slope: f64| {
        let [low, high] = [-1.0, 1.0].map(|side| {
            points.iter().map(|it| it.dot(axis * side - forward * slope)).fold(f64::MIN, f64::max)
        });
        (axis * (high - low) / 2.0, (high + low) / (2.0 * slope))
    };
    let (wide, tall) = (fit(right, ASPECT * slope), fit(up, slope));
    let middle = (points.iter().sum::<DVec3>() / points.len() as f64).dot(forward);
    // From farther back than its height needs, the plan would ride up the picture.
    let level = if wide.1 > tall.1 { fit(up, 1e-9).0 } else { tall.0 };
    let at = wide.0 + level + forward * middle;
    let mut eye = at - forward * (middle + wide.1.max(tall.1)).max(NEAREST);
    eye.z = eye.z.max(layout.terrain.height(eye.truncate()) + 20.0);
    let [eye, at] = [eye, at].map(|point| point.map(|it| rounded(it, 0)));
    Camera { id: "overview".to_owned(), eye, at, fov: FOV }
}
