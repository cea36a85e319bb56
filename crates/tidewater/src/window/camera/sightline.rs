//! Keeping a followed train in sight through cuttings and woods.
//!
//! The one place that is always clear is over the line itself. So the camera gives way by swinging round the
//! train towards the track, and only then by climbing. It goes back when the view opens again.
//! Nowhere is clear in a tunnel, whose bore is dark and all but filled by the train, so it flies over the hill.

use glam::{DQuat, DVec2, DVec3};
use tidewater_land::Ground;

use super::orbit::Orbit;

/// Giving way runs from 0, through 1 when the camera is over the line, to this when it looks steeply down.
const FURTHEST: f64 = 2.0;
/// Seconds in which it gives way, and in which it goes back.
const GIVE_TIME: f64 = 0.7;
const RETURN_TIME: f64 = 3.0;
/// A train farther than this from what the camera looks at, in metres, is not what the user is watching.
pub const WATCHED: f64 = 60.0;
/// A train with more ground than this over its rails, in metres, is in a tunnel.
const LEAST_COVER: f64 = 6.0;
/// Metres over a tunnel's hill at which the camera flies, well clear of the trees.
const FLYING_HEIGHT: f64 = 45.0;

/// A train's position and its heading in plan.
pub type Whereabouts = (DVec3, DVec2);

/// The camera after giving way by `amount`. The train keeps its place in the picture.
pub fn give_way(orbit: Orbit, (train, heading): Whereabouts, amount: f64) -> Orbit {
    if amount <= 0.0 {
        return orbit;
    }
    let arm = orbit.eye() - train;
    let outward = arm.truncate().normalize_or(heading);
    let swing = outward.angle_to(heading * heading.dot(outward).signum()) * amount.min(1.0) * 0.9;
    let pitch = arm.z.atan2(arm.truncate().length());
    let climb = (1.2 - pitch).max(0.0) * (0.1 * amount.min(1.0) + 0.9 * (amount - 1.0).max(0.0));
    orbit.swung(
        train,
        DQuat::from_rotation_z(swing) * DQuat::from_axis_angle(-outward.perp().extend(0.0), climb),
    )
}

/// How far to give way `seconds` after having given way by `amount`, for a train going at `speed` m/s.
pub fn adjust(
    amount: f64,
    orbit: Orbit,
    train: Whereabouts,
    speed: f64,
    ground: &Ground,
    seconds: f64,
) -> f64 {
    // It also looks at where both will be by the time that it has moved.
    let soon = (train.1 * (speed * GIVE_TIME).clamp(-15.0, 15.0)).extend(0.0);
    let is_clear = |amount: &f64| {
        let eye = give_way(orbit, train, *amount).eye();
        [DVec3::ZERO, soon].iter().all(|shift| sees(ground, eye + *shift, train.0 + *shift + DVec3::Z * 2.0))
    };
    let tries = (0..=16).map(|step| FURTHEST * f64::from(step) / 16.0);
    let wanted = tries.filter(|_| train.0.distance(orbit.target) < WATCHED).find(is_clear).unwrap_or(0.0);
    ease(amount, wanted, seconds)
}

/// Metres by which to [raise](Orbit::raised) the camera, if the train is in a tunnel or within seconds of one.
pub fn over_the_hill(
    orbit: Orbit,
    (train, heading): Whereabouts,
    speed: f64,
    ground: &Ground,
) -> Option<f64> {
    let soon = (heading * (2.5 * speed.abs()).min(30.0)).extend(0.0);
    let line = [train - soon, train, train + soon];
    if train.distance(orbit.target) >= WATCHED || !line.iter().any(|at| is_underground(ground, *at)) {
        return None;
    }
    let wanted = |under: DVec3| ground.height(under.truncate()) + FLYING_HEIGHT - orbit.eye().z;
    let climb = line.into_iter().map(wanted).fold(0.0, f64::max);
    // Climbing takes it outwards too, perhaps over higher ground.
    Some(climb.max(wanted(orbit.raised(climb).eye())))
}

pub fn is_underground(ground: &Ground, rails: DVec3) -> bool {
    ground.height(rails.truncate()) > rails.z + LEAST_COVER
}

/// Goes for `seconds` from one amount towards another: quickly out of the way, and slowly back.
pub fn ease(amount: f64, wanted: f64, seconds: f64) -> f64 {
    let eased =
        wanted + (amount - wanted) * (-seconds / if wanted > amount { GIVE_TIME } else { RETURN_TIME }).exp();
    if eased < 1e-3 { 0.0 } else { eased }
}

pub fn sees(ground: &Ground, eye: DVec3, train: DVec3) -> bool {
    // It keeps over the crops too, unless the user has put it down among them.
    let headroom = (0.6 * (eye.z - train.z)).clamp(0.0, 2.5);
    (2..=12).map(|step| f64::from(step) / 12.0).all(|share| {
        let point = train.lerp(eye, share);
        point.z > ground.skyline(point.truncate()) + headroom * share
    })
}

#[cfg(test)]
mod tests {
    use tidewater_land::{Formation, HeightField, Works};
    use tidewater_scene::Camera;

    use super::*;

    const TRAIN: Whereabouts = (DVec3::new(0.0, 0.0, -8.0), DVec2::X);

    fn settled(works: Works, height: f64) -> (Orbit, Orbit) {
        let ground = Ground::new(HeightField::flat(1000.0, 4.0, height), works);
        let orbit =
            Orbit::new(Camera { eye: TRAIN.0 + DVec3::new(30.0, -25.0, 6.0), at: TRAIN.0, fov: 40.0 });
        (orbit, give_way(orbit, TRAIN, adjust(0.0, orbit, TRAIN, 10.0, &ground, 60.0)))
    }

    #[test]
    fn in_the_open_the_camera_stays_where_it_was_put() {
        let (put, found) = settled(Works::default(), -8.6);
        assert_eq!(put.eye(), found.eye());
    }

    #[test]
    fn in_a_cutting_it_moves_between_the_slopes() {
        let cutting = Formation { start: DVec3::new(-200.0, 0.0, -8.6), end: DVec3::new(200.0, 0.0, -8.6) };
        let (put, found) = settled(Works { formations: vec![cutting], ..Works::default() }, 0.0);
        let eye = found.eye();
        assert!(eye.z > -8.6 + (eye.y.abs() - 3.6) / 1.5 && eye.x > 0.0, "{eye}");
        assert!((found.distance() - put.distance()).abs() < 1e-9);
    }

    #[test]
    fn it_leaves_a_tree() {
        let tree = DVec2::new(30.0, -25.0);
        let (_, found) = settled(Works { shades: vec![(tree, 7.0)], ..Works::default() }, -8.6);
        assert!(found.eye().truncate().distance(tree) > 7.0, "{}", found.eye());
    }
}
