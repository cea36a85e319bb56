//! Finding room for a signal, clear of the trains on every line.
//!
//! A post beside its own line is tried first, then a gantry over the lines that hem it in, and then a dwarf, which
//! is also all that fits in a tunnel, in a shed or under a bridge.

use glam::{DVec2, DVec3};
use tidewater_kit::{signals::GANTRY_HEIGHT, track::DEPTH};
use tidewater_rail::{Hand, PieceKind, Pose, Track};

use crate::{
    Post,
    buckets::{Buckets, span},
    civil::{Civil, Class, SHARED_BORE},
    stage::track::{
        panel::abreast,
        survey::{Survey, Upright},
    },
};

/// Metres from a centre line to a post, in the order that they are tried. Only the last is inside a bridge's parapet.
const POST_OUT: [f64; 3] = [2.6, 2.3, 2.1];
/// Half the width of a post or a leg with all that is on it, and its reach before and behind, in metres.
const POST_HALF_WIDTH: f64 = 0.35;
const POST_LENGTH: [f64; 2] = [0.7, 1.2];
/// Track that is overhead within this many metres, in plan and in height, leaves no room for a post.
const OVERHEAD: [f64; 2] = [6.5, 10.5];
/// The steepest line rises by less than this many metres within that distance.
const ANOTHER_LEVEL: f64 = 1.7;
/// A gantry's legs are looked for in steps of this many metres, up to the second.
const LEG_SEARCH: [f64; 2] = [0.5, 32.0];
/// A signal may be moved this many metres along its line to share a gantry.
const SHARED: f64 = 6.0;

/// What a signal stands on.
pub(super) enum Mount {
    Post {
        foot: DVec3,
        is_on_deck: bool,
    },
    /// A point of its walkway; and the feet of its left and right legs, unless another signal has had it built.
    Gantry {
        at: DVec3,
        legs: Option<[DVec3; 2]>,
    },
    /// The foot of the dwarf, and the height that its stalk goes down to.
    Dwarf {
        at: DVec3,
        floor: f64,
    },
    /// It works, but cannot be seen.
    Nowhere(DVec3),
}

/// What each of some signals stands on.
pub(super) fn mounts(posts: &[Post], track: &Track, civil: &Civil) -> Vec<Mount> {
    let mut room = Room { track, civil, survey: Survey::new(track), gantries: Buckets::new(LEG_SEARCH[1]) };
    let mut mounts = Vec::from_iter(posts.iter().map(|post| room.find(post)));
    // The outer lines under a gantry had room for posts, but only where its legs now are.
    for (mount, post) in mounts.iter_mut().zip(posts).filter(|(mount, _)| matches!(mount, Mount::Post { .. }))
    {
        if let Some(shared) = room.on_gantry(&post.pose(track), sides(post)[0]) {
            *mount = shared;
        }
    }
    mounts
}

struct Room<'a> {
    track: &'a Track,
    civil: &'a Civil,
    survey: Survey<'a>,
    /// The feet of each one's legs.
    gantries: Buckets<[DVec3; 2]>,
}

impl Room<'_> {
    fn find(&mut self, post: &Post) -> Mount {
        let (pose, sides) = (&post.pose(self.track), sides(post));
        let class = self.civil.class_at(pose.position).unwrap_or(Class::Ground);
        let is_indoors = self.track.piece(post.signal.at.piece).kind() == PieceKind::EngineShed;
        let mount = match class {
            Class::Tunnel => self.by_wall(pose, sides),
            _ if is_indoors || self.is_overhung(pose.position) => None,
            Class::Bridge => self.post(pose, sides, true),
            Class::Ground => self.post(pose, sides, false).or_else(|| self.gantry(pose, sides[0])),
        };
        mount.or_else(|| self.dwarf(pose, &sides, 0.05)).unwrap_or(Mount::Nowhere(pose.position))
    }

    fn post(&self, pose: &Pose, sides: [f64; 2], is_on_deck: bool) -> Option<Mount> {
        let outs = &POST_OUT[if is_on_deck { POST_OUT.len() - 1 } else { 0 }..];
        let mut places =
            sides.into_iter().flat_map(|side| outs.iter().map(move |out| abreast(pose, side * out)));
        places
            .find(|at| self.takes_post(*at, pose))
            .map(|at| Mount::Post { foot: on_formation(at), is_on_deck })
    }

    fn gantry(&mut self, pose: &Pose, side: f64) -> Option<Mount> {
        if let Some(shared) = self.on_gantry(pose, side) {
            return Some(shared);
        }
        let leg = |side: f64| {
            let outs = (0..).map(|step| POST_OUT[0] + LEG_SEARCH[0] * f64::from(step));
            let mut places = outs.take_while(|out| *out < LEG_SEARCH[1]).map(|out| abreast(pose, side * out));
            places.find(|at| self.takes_post(*at, pose)).filter(|at| !self.is_overhung(*at)).map(on_formation)
        };
        let legs = [leg(1.0)?, leg(-1.0)?];
        self.gantries.insert(span(legs[0].truncate(), legs[1].truncate(), SHARED), legs);
        Some(Mount::Gantry { at: over(pose, side), legs: Some(legs) })
    }

    /// A place on a gantry that has been built already.
    fn on_gantry(&self, pose: &Pose, side: f64) -> Option<Mount> {
        let own = over(pose, side);
        self.gantries.near([own.truncate(); 2]).find_map(|legs| {
            let [left, right] = legs.map(|foot| foot + DVec3::Z * f64::from(GANTRY_HEIGHT));
            let at = left + (own - left).project_onto(right - left);
            let is_between = (at - left).dot(at - right) < 0.0;
            let is_square = (right - left).normalize().dot(pose.direction).abs() < 0.3;
            let is_near = at.distance(own) < SHARED && (at.z - own.z).abs() < 0.3;
            (is_between && is_square && is_near).then_some(Mount::Gantry { at, legs: None })
        })
    }

    /// At the height of a driver's eye, on a side that has the tunnel's wall.
    fn by_wall(&self, pose: &Pose, sides: [f64; 2]) -> Option<Mount> {
        let is_level = |other: &Pose| (other.position.z - pose.position.z).abs() < 2.0;
        let has_wall = |side: &f64| {
            !self.survey.alongside(pose, *side, SHARED_BORE, 0.0).iter().any(|it| is_level(&it.pose))
        };
        self.dwarf(pose, &Vec::from_iter(sides.into_iter().filter(has_wall)), 2.0)
    }

    /// With its foot some metres over the rails.
    fn dwarf(&self, pose: &Pose, sides: &[f64], height: f64) -> Option<Mount> {
        let along = pose.ahead().extend(0.0) * 0.2;
        let mut places = sides.iter().flat_map(|side| [2.25, 2.0, 1.8].map(|out| abreast(pose, side * out)));
        let at = places.find(|at| {
            self.survey.is_clear(&Upright::between([at - along, at + along], 0.09, height + 0.6))
        })?;
        Some(Mount::Dwarf { at: at + DVec3::Z * height, floor: on_formation(at).z - 0.3 })
    }

    fn takes_post(&self, at: DVec3, pose: &Pose) -> bool {
        let ends = [-POST_LENGTH[0], POST_LENGTH[1]].map(|s| at + pose.ahead().extend(0.0) * s);
        self.survey.is_clear(&Upright::between(ends, POST_HALF_WIDTH, GANTRY_HEIGHT.into()))
    }

    /// Whether other track is so near above the rails here, or beside them on a bank, that arms would foul it.
    fn is_overhung(&self, at: DVec3) -> bool {
        let survey = self.civil.survey();
        survey.near(at.truncate(), DVec2::splat(OVERHEAD[0])).map(|index| survey.cells[index].at - at).any(
            |apart| {
                apart.truncate().length() < OVERHEAD[0] && (ANOTHER_LEVEL..OVERHEAD[1]).contains(&apart.z)
            },
        )
    }
}

/// The sides that are tried, with 1 for the left.
fn sides(post: &Post) -> [f64; 2] {
    if post.side == Some(Hand::Right) { [-1.0, 1.0] } else { [1.0, -1.0] }
}

/// The point of a gantry's walkway for a signal, a little to one side of its line.
fn over(pose: &Pose, side: f64) -> DVec3 {
    on_formation(abreast(pose, 0.6 * side)) + DVec3::Z * f64::from(GANTRY_HEIGHT)
}

/// From the height of the rails down to what their ballast lies on.
fn on_formation(at: DVec3) -> DVec3 {
    at - DVec3::Z * f64::from(DEPTH)
}
