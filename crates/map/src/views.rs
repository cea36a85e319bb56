//! Places from which to look at a map.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use tidewater_brush::{Bounds, polygon, rotation};
use tidewater_scene::Camera;

use crate::{METRES_PER_UNIT, faces::World, light::Rays, water::Pool};

/// A standing player's eye, in units over the floor.
const EYE: f64 = 64.0;
/// The games' usual 75° across a picture of 4 by 3.
const FOV: f64 = 60.0;

/// Cameras with their names, in metres. The first shows the most, and there is always one.
pub(crate) fn all(world: World, pools: &[Pool], rays: &Rays) -> Vec<(String, Camera)> {
    let World { map, compiled, .. } = world;
    let is_open = |[eye, _]: &[DVec3; 2]| compiled.cluster_at(*eye).is_some();
    let largest = pools.iter().filter(|pool| !pool.is_in_skybox).max_by(|a, b| a.area().total_cmp(&b.area()));
    let starts = map.entities.iter().filter(|entity| entity.class.starts_with("info_player_"));
    let mut starts = starts.filter_map(|start| {
        let eye = start.origin? + DVec3::Z * EYE;
        Some([eye, eye + rotation(start.angles).x_axis * 256.0])
    });
    let editor =
        map.cameras.first().map(|it| [it.eye, it.at]).filter(|[eye, at]| eye != at && eye.length() < 1e6);
    let open = (0..compiled.leaves.len())
        .filter(|it| compiled.leaves[*it].cluster.is_some() && !world.is_in_skybox(*it));
    let inside = open
        .map(|leaf| compiled.leaves[leaf].bounds)
        .reduce(Bounds::union)
        .filter(|_| compiled.leak.is_none());
    let bounds = inside
        .or(Some(map.bounds()))
        .filter(|it| !it.is_empty())
        .unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ONE });
    let above = bounds.centre() + DVec3::new(-0.3, -0.47, 0.52) * bounds.size().length().max(256.0);
    let views = [
        ("water", largest.and_then(|pool| over(pool, world, rays))),
        ("start", starts.find(is_open)),
        ("overview", Some([above, bounds.centre()])),
        ("hammer", editor),
    ];
    let camera =
        |[eye, at]: [DVec3; 2]| Camera { eye: eye * METRES_PER_UNIT, at: at * METRES_PER_UNIT, fov: FOV };
    views.into_iter().filter_map(|(name, view)| Some((name.to_owned(), camera(view?)))).collect()
}

/// From one side of a pool to the other, the way that has most of it in sight.
fn over(pool: &Pool, world: World, rays: &Rays) -> Option<[DVec3; 2]> {
    let mut by_size = Vec::from_iter(&pool.polygons);
    by_size.sort_by(|a, b| polygon::area(b).total_cmp(&polygon::area(a)));
    by_size.truncate(24);
    // The middle of each quarter of each polygon, with the area that it stands for.
    let spots = by_size.iter().flat_map(|points| {
        let (middle, share) = (polygon::centre(points), polygon::area(points) / points.len() as f64);
        points.iter().map(move |corner| (middle.midpoint(*corner) + DVec3::Z, share))
    });
    let is_bare =
        |spot: DVec3| rays.first(spot.as_vec3(), glam::Vec3::Z).is_none_or(|hit| !hit.is_from_behind);
    let spots = Vec::from_iter(spots.filter(|(spot, _)| is_bare(*spot)));
    let reach = (pool.area().sqrt() * 0.7).clamp(96.0, 900.0);
    let mut views = Vec::new();
    for (at, _) in spots.iter().step_by(spots.len().div_ceil(16).max(1)) {
        let raised = at + DVec3::Z * (0.7 * rays.room(*at, DVec3::Z)).min(EYE + reach / 10.0);
        for back in (0..12).map(|turn| DVec2::from_angle(f64::from(turn) * TAU / 12.0 + 0.2).extend(0.0)) {
            let eye = raised + back * (rays.room(raised, back) - 24.0).clamp(0.0, reach);
            views.push([eye, eye - back * 256.0 - DVec3::Z * 56.0]);
        }
    }
    // Water counts up to a third of the picture, and after that the depth of the view does.
    let worth = |[eye, at]: [DVec3; 2]| {
        let (ahead, mut covered, mut seen) = ((at - eye).normalize(), 0.0, 0.0);
        for (spot, area) in &spots {
            let (way, distance) = (spot - eye).normalize_and_length();
            if way.dot(ahead) > 0.8 && rays.room(eye, way) > distance - 1.0 {
                covered += area * -way.z / (distance * distance + area);
                seen += area.sqrt();
            }
        }
        let sideways = ahead.cross(DVec3::Z) * 0.5;
        let room =
            [-sideways, DVec3::ZERO, sideways].map(|it| rays.room(eye, (ahead.with_z(0.0) + it).normalize()));
        f64::min(covered, 0.3) * seen * room.iter().map(|units| units.min(reach).sqrt()).product::<f64>()
    };
    let open =
        views.into_iter().filter(|[eye, _]| world.compiled.cluster_at(*eye).is_some() && is_bare(*eye));
    open.map(|view| (worth(view), view)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view)
}
