//! The warm start for a chain.
//!
//! The joints that the last step left at a limit are locked, so that each run of them moves as one body. The runs are
//! a much shorter chain. When that is solved, one pass finds the impulse that each locked joint passes on. If no coupler
//! has to push and no buffer to pull, that is the answer for the whole.

use super::{
    chain::{Body, NO_IMPULSE, after_friction},
    exact::Exact,
};

/// A joint is leaving its limit if it moves away by this many m/s. In one step, no slope or engine makes as much.
const LEAVING: f64 = 0.05;

/// The working space, kept between steps so that none of it is allocated again.
#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    /// Each as one body, and the number of bodies that it has.
    wholes: Vec<Body>,
    lengths: Vec<usize>,
}

impl Runs {
    /// Makes room for a chain of `count` bodies.
    pub fn reserve(&mut self, count: usize) {
        self.wholes.reserve(count);
        self.lengths.reserve(count);
    }

    /// Solves bodies that are free at both ends, and says whether the right joints were locked.
    pub fn solve(&mut self, bodies: &mut [Body], exact: &mut Exact) -> bool {
        self.gather(bodies);
        let holds = |pair: &[Body]| {
            (-pair[0].may_close..=pair[0].may_part).contains(&(pair[0].speed - pair[1].speed))
        };
        if !self.wholes.windows(2).all(holds) {
            exact.solve(&mut self.wholes, f64::INFINITY);
        }
        let (mut rest, mut ahead) = (bodies, 0.0);
        self.wholes.iter().zip(&self.lengths).all(|(whole, length)| {
            let run = rest.split_off_mut(..*length).unwrap_or_default();
            share_out(whole, std::mem::replace(&mut ahead, whole.tension), run)
        })
    }

    /// Finds the runs, each with the speed that it would have alone.
    fn gather(&mut self, bodies: &[Body]) {
        self.wholes.clear();
        self.lengths.clear();
        let [mut mass, mut momentum, mut grip] = [0.0; 3];
        let mut start = 0;
        for (next, body) in (1..).zip(bodies) {
            (mass, momentum, grip) = (mass + body.mass, momentum + body.mass * body.free, grip + body.grip);
            if !bodies.get(next).is_some_and(|behind| is_locked(body, behind)) {
                let (free, speed) = (momentum / mass, after_friction(mass, momentum, grip));
                self.wholes.push(Body { mass, free, grip, speed, tension: 0.0, ..*body });
                self.lengths.push(next - std::mem::replace(&mut start, next));
                [mass, momentum, grip] = [0.0; 3];
            }
        }
    }
}

fn is_locked(body: &Body, behind: &Body) -> bool {
    let parting = body.free - behind.free;
    (body.may_part == 0.0 && parting > -LEAVING) || (body.may_close == 0.0 && parting < LEAVING)
}

/// Gives the bodies of a run their speed and tensions, and says whether its joints can take those. `ahead` is the
/// tension at its front.
fn share_out(whole: &Body, ahead: f64, run: &mut [Body]) -> bool {
    let speed = whole.speed;
    let Some((last, locked)) = run.split_last_mut() else { return true };
    (last.speed, last.tension) = (speed, whole.tension);
    if speed == 0.0 {
        // At rest, friction leaves the impulses within a run to be chosen. If each body holds itself, there are none.
        let is_held = |body: &Body| (body.mass * body.free).abs() <= body.grip;
        locked.iter_mut().for_each(|body| (body.speed, body.tension) = (0.0, 0.0));
        return locked.is_empty() || (ahead == 0.0 && whole.tension == 0.0 && run.iter().all(is_held));
    }
    let mut tension = ahead;
    locked.iter_mut().all(|body| {
        tension += body.mass * (body.free - speed) - body.grip.copysign(speed);
        let room = if tension > 0.0 { body.may_part } else { body.may_close };
        (body.speed, body.tension) = (speed, if tension.abs() > NO_IMPULSE { tension } else { 0.0 });
        room == 0.0 || body.tension == 0.0
    })
}
