//! What lies under the pointer.

use eframe::egui::{Pos2, Rect};
use glam::{DVec2, DVec3};
use tidewater_land::Ground;
use tidewater_layout::{edit::Ray, stage::Stage};
use tidewater_rail::{Simulation, VehicleId};
use tidewater_scene::Camera;

/// Nothing is picked beyond this many metres.
const REACH: f64 = 80_000.0;
/// The camera takes no hold of water within this many metres, so that it can zoom through the surface.
pub const DIVING: f64 = 3.0;

/// The line of sight through a point of the picture.
pub fn ray(camera: &Camera, picture: Rect, pointer: Pos2) -> Ray {
    Ray { from: camera.eye, direction: camera.ray(share(picture, pointer), picture.aspect_ratio().into()) }
}

/// A point of the picture, from (0, 0) at its top left to (1, 1).
pub fn share(picture: Rect, pointer: Pos2) -> DVec2 {
    let share = (pointer - picture.min) / picture.size();
    DVec2::new(share.x.into(), share.y.into())
}

/// Where a ray meets the ground or the water, for the camera to take hold of.
pub fn landscape(stage: &Stage, ray: Ray) -> Option<DVec3> {
    let on_water = water(stage, ray.from, ray.direction).filter(|at| at.distance(ray.from) > DIVING);
    on_water.or_else(|| ground(stage.ground(), ray))
}

/// Where a ray meets water before it meets the ground.
pub fn water(stage: &Stage, eye: DVec3, ray: DVec3) -> Option<DVec3> {
    let reach = stage.waters().cast(eye, ray).filter(|reach| *reach < REACH)?;
    stage.ground().cast(eye, ray, reach).is_none_or(|to_ground| to_ground > reach).then(|| eye + ray * reach)
}

/// Where a ray meets the ground, under any water.
pub fn ground(ground: &Ground, ray: Ray) -> Option<DVec3> {
    ground.cast(ray.from, ray.direction, REACH).map(|reach| ray.from + ray.direction * reach)
}

/// The least and the greatest corner of a box the size of a vehicle.
pub fn hull(length: f64) -> [DVec3; 2] {
    [DVec3::new(-length / 2.0, -1.4, 0.0), DVec3::new(length / 2.0, 1.4, 3.8)]
}

/// The first vehicle that a ray meets, and where.
pub fn vehicle(simulation: &Simulation, ray: Ray) -> Option<(VehicleId, DVec3)> {
    let hits = simulation.vehicles().filter_map(|vehicle| {
        let pose = vehicle.pose(1.0);
        Some((vehicle.id(), ray.enters(pose.position, pose.rotation, hull(vehicle.stock().length))?))
    });
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, reach)| (id, ray.from + ray.direction * reach))
}

#[cfg(test)]
mod tests {
    use tidewater_input::Source;
    use tidewater_layout::tide;

    use super::*;

    #[test]
    fn each_pond_is_picked_at_its_own_height_and_a_near_one_is_dived_through() {
        let text = "format = 1
            terrain.size = 400
            water = [
              { level = -1, depth = 4, outline = [[-90, -40], [-10, -40], [-10, 40], [-90, 40]] },
              { level = -3, depth = 4, outline = [[10, -40], [90, -40], [90, 40], [10, 40]] },
            ]";
        let (layout, simulation) = tide::read(&Source::new("ponds.tide", text)).loaded.unwrap();
        let stage = Stage::new(&layout, &simulation).unwrap();
        let eye = DVec3::Z * 60.0;
        for at in [DVec3::new(-50.0, 5.0, -1.0), DVec3::new(50.0, 5.0, -3.0)] {
            assert!(
                landscape(&stage, Ray { from: eye, direction: (at - eye).normalize() }).unwrap().distance(at)
                    < 1e-9
            );
        }
        assert_eq!(water(&stage, eye, DVec3::NEG_Z), None);
        let bed =
            landscape(&stage, Ray { from: DVec3::new(50.0, 0.0, -2.0), direction: DVec3::NEG_Z }).unwrap();
        assert!((bed.z + 7.0).abs() < 1e-3, "{bed}");
    }
}
