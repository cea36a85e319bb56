//! Wires from each telegraph pole to the next.

use glam::{Quat, Vec3};
use tidewater_kit::scenery::{self, WIRE_SPAN};
use tidewater_scene::{Instance, Scene};

/// What carries them.
pub(super) const POLE: &str = "telegraph-pole";

/// The longest span, in metres, and the cosine of the most by which one may leave a pole askew.
const LONGEST: f64 = 80.0;
const LEAST_SQUARENESS: f32 = 0.85;

/// Joins each pole to the one after it, if they are near and face along the line between them.
pub(super) fn strung(poles: &[Instance], scene: &mut Scene) -> Vec<Instance> {
    let mut model = None;
    let mut span = |pair: &[Instance]| {
        let (run, rise) =
            ((pair[1].position - pair[0].position).truncate(), pair[1].position.z - pair[0].position.z);
        let along = run.try_normalize()?.as_vec2().extend(0.0);
        let is_square = |pole: &Instance| (pole.rotation * Vec3::X).dot(along).abs() > LEAST_SQUARENESS;
        (run.length() < LONGEST && pair.iter().all(is_square) && pair[0].scale == pair[1].scale).then(|| {
            Instance {
                model: *model.get_or_insert_with(|| scene.add_model(&scenery::wires())),
                position: pair[0].position.midpoint(pair[1].position),
                rotation: Quat::from_rotation_z(run.to_angle() as f32),
                stretch: run.length() as f32 / (WIRE_SPAN * pair[0].scale),
                shear: (rise / run.length()) as f32,
                ..pair[0]
            }
        })
    };
    poles.windows(2).filter_map(&mut span).collect()
}
