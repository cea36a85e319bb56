//! Vehicles on the stage: their wheels, rods, chains and smoke.

use glam::{DVec3, Quat, Vec3};
use tidewater_scene::{Instance, Scene};

use super::water_stage::Show;

fn train(vehicles: &str, rest: &str) -> Show {
    Show::new(&format!(
        "format = 1\nsky.wind = [0, 0]\ntrack = [{{ at = [-100, 0, 1], heading = 90, length = 400 }}]
        train = [{{ offset = 100, vehicles = [{vehicles}], {rest} }}]"
    ))
}

fn named(scene: &Scene, name: &str) -> Vec<Instance> {
    scene.movers.iter().filter(|mover| scene.models()[mover.model.index()].name == name).copied().collect()
}

fn point(instance: &Instance, local: Vec3) -> DVec3 {
    instance.position + (instance.rotation * local).as_dvec3()
}

#[test]
fn driving_wheels_roll_without_sliding_and_the_rods_stay_on_their_pins() {
    let mut show = train("\"tender-engine\", \"tender\"", "speed = 2");
    let start = named(show.at(0.0), "driving wheels")[0];
    for time in [0.3, 0.9, 1.4] {
        let scene = show.at(time);
        let wheels = named(scene, "driving wheels")[0];
        // They are 72 inches across, and the rails are 1 m up.
        let turned = wheels.rotation.angle_between(start.rotation);
        assert!((f64::from(turned) * 0.9144 - (wheels.position.x - start.position.x)).abs() < 2e-3);
        assert!((wheels.position.z - 1.9144).abs() < 1e-4);
        // The stroke is 28 inches, and the right crank leads by a quarter turn.
        let pins = [Vec3::new(0.3556, 1.02, 0.0), Vec3::new(0.0, -1.02, -0.3556)];
        assert_eq!(["connecting rod", "crosshead"].map(|name| named(scene, name).len()), [2, 2]);
        for (rod, pin) in named(scene, "connecting rod").iter().zip(pins) {
            assert!(rod.position.distance(point(&wheels, pin)) < 1e-3, "after {time} s");
        }
        for (rod, head) in named(scene, "connecting rod").iter().zip(named(scene, "crosshead")) {
            assert!(point(rod, Vec3::X * 3.43).distance(head.position) < 1e-3);
        }
    }
}

#[test]
fn bogies_on_a_curve_swivel_about_their_own_pivots() {
    const RADIUS: f64 = 90.0;
    // The last is 1 for a curve to the left.
    for (vehicle, wheelbase, left) in [("coach", 14.17, 1.0), ("diesel", 11.33, -1.0)] {
        let mut show = Show::new(&format!(
            "format = 1
            track = [{{ kind = 'arc', at = [0, 0, 1], heading = 90, radius = {RADIUS}, angle = {}, cant = 0 }}]
            train = [{{ offset = 100, vehicles = ['{vehicle}'], speed = 5 }}]",
            -180.0 * left
        ));
        let centre = DVec3::new(0.0, left * RADIUS, 1.0);
        // The body is a chord, and each bogie a tangent at one of its ends.
        let swivel: f64 = wheelbase / (2.0 * RADIUS);
        for time in [0.0, 2.0] {
            let scene = show.at(time);
            let (body, bogies) = (named(scene, vehicle)[0], named(scene, &format!("{vehicle} bogie")));
            assert_eq!(bogies.len(), 2);
            assert!((body.position.distance(centre) - RADIUS * swivel.cos()).abs() < 1e-3);
            for (bogie, end) in bogies.iter().zip([1.0, -1.0]) {
                let pivot = point(&body, Vec3::X * (end * RADIUS * swivel.sin()) as f32);
                assert!(bogie.position.distance(pivot) < 1e-3, "the {vehicle} after {time} s");
                assert!((bogie.position.distance(centre) - RADIUS).abs() < 1e-3);
                let turn = Quat::from_rotation_z((end * left * swivel) as f32);
                for axis in Vec3::AXES {
                    assert!((bogie.rotation * axis).distance(body.rotation * turn * axis) < 1e-4);
                }
            }
        }
    }
}

#[test]
fn chains_hang_at_the_ends_and_draw_tight_under_a_pull() {
    let mut show = train("\"diesel\", \"2 x box-van\"", "throttle = 0.5");
    let links = named(show.at(6.0), "chain link");
    let rises: Vec<f32> = links.iter().map(|link| (link.rotation * Vec3::X).z).collect();
    // Six ends have a chain each, and two of those are in use.
    assert_eq!(rises.iter().filter(|rise| **rise < -0.9).count(), 4 * 3);
    assert_eq!(rises.iter().filter(|rise| rise.abs() < 0.01).count(), 2 * 3);
}

#[test]
fn smoke_follows_the_effort_and_trails_behind() {
    let [idle, half, full] = [0.0, 0.3, 0.8].map(|throttle| {
        let mut show = train("\"tank-engine\"", &format!("speed = 8, throttle = {throttle}"));
        let scene = show.at(1.0);
        let (puffs, engine) = (named(scene, "smoke"), named(scene, "tank engine")[0].position);
        assert!(
            puffs.iter().all(|puff| puff.position.x < engine.x + 3.5 && puff.position.z > engine.z + 3.5)
        );
        assert!(puffs.iter().any(|puff| puff.position.x < engine.x - 10.0));
        puffs.iter().map(|puff| puff.opacity * puff.scale * puff.scale).sum::<f32>()
    });
    assert!(half > 2.0 * idle && full > 2.0 * half, "{idle}, {half} and {full}");
}

#[test]
fn an_unknown_livery_lists_the_known_ones() {
    let findings =
        super::read("format = 1\ntrack = [{}]\ntrain = [{ vehicles = ['coach in red'] }]").findings;
    assert!(findings[0].message.contains("livery") && findings[0].fix.as_ref().unwrap().contains("maroon"));
}
