//! The camera: free, over the plan, carried by a train, or off round the planet.

mod cab;
mod chase;
mod compass;
mod flight;
mod orbit;
mod sightline;
mod steering;
mod trackside;

use glam::{DVec2, DVec3};
use tidewater_land::Ground;
use tidewater_rail::{Track, VEHICLE_HEIGHT, VehiclePose, VehicleView};
use tidewater_scene::Camera;

use self::{cab::Cab, chase::Chase, orbit::Orbit, sightline::Whereabouts, trackside::Trackside};
pub use self::{chase::Motion, flight::Flight, sightline::is_underground};

/// Following starts by looking down at least this many radians, or a view from the lineside could land inside
/// a wagon.
const FOLLOWING_PITCH: f64 = 0.2;
/// The lens of the plan, which is long so that tall things hardly lean.
const PLAN_FOV: f64 = 25.0;

/// The kinds of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    Free,
    Follow,
    Cab,
    Trackside,
    Plan,
}

enum Mount {
    Free,
    Follow(Chase),
    Cab(Cab),
    Trackside(Trackside),
    /// With the view that it was entered from.
    Plan(Orbit),
    Flight(Flight),
}

/// The vehicle that the camera may go with.
#[derive(Clone, Copy)]
pub struct Quarry<'a> {
    pub vehicle: VehicleView<'a>,
    pub pose: VehiclePose,
    pub track: &'a Track,
    /// Whether it is driven backwards.
    pub is_reversed: bool,
}

pub struct Rig {
    orbit: Orbit,
    /// The last view from close by.
    close: Orbit,
    mount: Mount,
    /// The point of the ground that a pan has hold of.
    held: Option<DVec3>,
    /// Whether the drag under way is the camera's.
    is_dragging: bool,
}

impl Quarry<'_> {
    pub fn whereabouts(&self) -> Whereabouts {
        // A vehicle rolls about its middle, which swings its origin out.
        let (pose, middle) = (self.pose, DVec3::Z * VEHICLE_HEIGHT / 2.0);
        (pose.position + pose.rotation * middle - middle, (pose.rotation * DVec3::X).truncate())
    }
}

impl Rig {
    pub fn new(camera: Camera) -> Self {
        let orbit = Orbit::new(camera);
        Self { orbit, close: orbit, mount: Mount::Free, held: None, is_dragging: false }
    }

    /// Goes along with a train that the view is close to, or the train would be gone in seconds.
    pub fn catch(&mut self, quarry: Quarry) {
        if quarry.whereabouts().0.distance(self.orbit.target) < sightline::WATCHED {
            self.mount = Mount::Follow(Chase::new(quarry.whereabouts()));
        }
    }

    pub fn shot(&self) -> Shot {
        match self.mount {
            Mount::Free | Mount::Flight(_) => Shot::Free,
            Mount::Follow(_) => Shot::Follow,
            Mount::Cab(_) => Shot::Cab,
            Mount::Trackside(_) => Shot::Trackside,
            Mount::Plan(_) => Shot::Plan,
        }
    }

    pub fn camera(&self, ground: &Ground) -> Camera {
        match &self.mount {
            Mount::Free | Mount::Plan(_) => self.orbit.camera(ground),
            Mount::Follow(chase) => chase.arm(self.orbit).camera(ground),
            Mount::Flight(flight) => flight.camera(ground),
            Mount::Cab(cab) => cab.camera,
            Mount::Trackside(trackside) => trackside.camera,
        }
    }

    /// The camera, if it has left the layout.
    pub fn flight(&self) -> Option<Flight> {
        if let Mount::Flight(flight) = self.mount { Some(flight) } else { None }
    }

    /// Backs off until all of the planet is in view.
    pub fn show_planet(&mut self, ground: &Ground) {
        let mut flight = self.flight().unwrap_or_else(|| self.take_off(ground));
        flight.zoom(ground, 2.0 * ground.globe().radius / flight.distance(), None, || None);
        self.mount = Mount::Flight(flight);
    }

    /// Ends a flight where the layout was last seen from close by.
    pub fn come_back(&mut self) {
        if self.flight().is_some() {
            (self.orbit, self.mount) = (self.close, Mount::Free);
        }
    }

    fn take_off(&mut self, ground: &Ground) -> Flight {
        self.release(ground);
        Flight::new(self.orbit.unlifted(), reach(ground))
    }

    /// Flies a free camera that is too far from the layout for its arm, and lands a flight that has come back.
    fn suit_distance(&mut self, ground: &Ground) {
        let is_near = |target: DVec3, distance: f64| {
            let is_flat = ground.globe().is_flat(target.truncate()) && target.z > -1e5;
            is_flat && distance < reach(ground) * (1.0 + 1e-9)
        };
        match self.mount {
            Mount::Flight(it)
                if is_near(it.target(), it.distance()) && orbit::is_within_roaming(it.target(), ground) =>
            {
                (self.orbit, self.mount) = (Orbit::new(it.unlifted()), Mount::Free);
            }
            Mount::Flight(_) => {}
            Mount::Free if !is_near(self.orbit.target, self.orbit.distance()) => {
                let flight = self.take_off(ground);
                if !is_near(self.close.target, self.close.distance()) {
                    let at = DVec3::Z * ground.height_or_sea(DVec2::ZERO);
                    self.close = Orbit::new(Camera {
                        eye: at + DVec3::new(0.0, -0.6, 0.3) * ground.size(),
                        at,
                        fov: 50.0,
                    });
                }
                self.mount = Mount::Flight(flight);
            }
            Mount::Free | Mount::Follow(_) if self.orbit.distance() < 0.6 * ground.size() => {
                self.close = self.orbit
            }
            _ => {}
        }
    }

    pub fn is_gliding(&self) -> bool {
        matches!(self.mount, Mount::Follow(chase) if chase.is_gliding())
    }

    /// Changes the kind of view. Those that need a train are free without one.
    pub fn set_shot(&mut self, shot: Shot, quarry: Option<Quarry>, ground: &Ground) {
        self.release(ground);
        self.mount = match (shot, quarry) {
            (Shot::Plan, _) => {
                let (before, at) = (self.orbit, self.orbit.target.truncate());
                let (at, height) = (at.extend(ground.height(at)), (2.0 * before.distance()).max(400.0));
                self.orbit = Orbit::new(Camera { eye: at + DVec3::Z * height, at, fov: PLAN_FOV });
                Mount::Plan(before)
            }
            (Shot::Free, _) | (_, None) => Mount::Free,
            (Shot::Follow, Some(quarry)) => {
                self.look_at(quarry.whereabouts().0 + DVec3::Z * 2.0);
                let mut chase = Chase::new(quarry.whereabouts());
                // The train may be in a tunnel.
                chase.keep_in_sight(self.orbit, quarry.vehicle.speed(), ground, f64::INFINITY);
                Mount::Follow(chase)
            }
            (Shot::Cab, Some(quarry)) => Mount::Cab(Cab::new(quarry)),
            (Shot::Trackside, Some(quarry)) => Mount::Trackside(Trackside::new(quarry, ground)),
        };
    }

    /// Turns the view to a point, from no great distance.
    pub fn look_at(&mut self, point: DVec3) {
        self.orbit.target = point;
        if self.shot() != Shot::Plan {
            self.mount = Mount::Free;
            self.orbit.turn(0.0, (FOLLOWING_PITCH - self.orbit.pitch()).max(0.0));
            if self.orbit.distance() > 200.0 {
                self.orbit.zoom(point, 70.0 / self.orbit.distance());
            }
        }
    }

    /// Moves with the train over a frame, in which `running` seconds have passed on the trains' clock.
    pub fn ride(
        &mut self,
        quarry: Option<Quarry>,
        motion: Motion,
        [seconds, running]: [f64; 2],
        ground: &Ground,
    ) {
        match (&mut self.mount, quarry) {
            (Mount::Free | Mount::Plan(_) | Mount::Flight(_), _) => {}
            (_, None) => self.release(ground),
            (Mount::Follow(chase), Some(quarry)) => {
                chase.ride(&mut self.orbit, quarry.whereabouts(), motion, seconds);
                if !self.is_dragging && running > 0.0 {
                    chase.keep_in_sight(self.orbit, quarry.vehicle.speed(), ground, running);
                }
            }
            (Mount::Cab(cab), Some(quarry)) => cab.ride(quarry),
            (Mount::Trackside(trackside), Some(quarry)) => trackside.watch(quarry, ground),
        }
    }

    /// Frees the camera, as near to what the user sees as makes sense.
    fn release(&mut self, ground: &Ground) {
        match std::mem::replace(&mut self.mount, Mount::Free) {
            Mount::Free => {}
            Mount::Flight(_) => self.orbit = self.close,
            Mount::Follow(mut chase) => chase.hand_over(&mut self.orbit),
            Mount::Cab(cab) => {
                let (at, ahead) = (cab.camera.eye, cab.camera.axes()[2].truncate().normalize_or(DVec2::Y));
                let eye = at + (ahead.perp() * 16.0 - ahead * 28.0).extend(10.0);
                self.orbit = Orbit::new(Camera { eye, at, fov: 50.0 });
            }
            Mount::Trackside(trackside) => self.orbit = Orbit::new(Camera { fov: 50.0, ..trackside.camera }),
            Mount::Plan(mut before) => {
                let at = self.orbit.target.truncate();
                before.target = at.extend(ground.height(at));
                before.zoom(before.target, self.orbit.distance() / (2.0 * before.distance()).max(400.0));
                self.orbit = before;
            }
        }
    }
}

/// The metres to which the camera backs off before it leaves the layout: at least 7 km, and enough to see all of it.
fn reach(ground: &Ground) -> f64 {
    (2.6 * ground.size()).max(7_000.0)
}
