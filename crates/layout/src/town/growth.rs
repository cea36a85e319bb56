//! Growing the streets.
//!
//! Every street follows one grain, a field of two directions at right angles which wanders on the flat and
//! lies with the contours on a slope. So neighbours bend together, and meet squarely.

use std::f64::consts::PI;

use glam::DVec2;
use tidewater_land::noise;

use super::{
    Dice, Kind, Options, STEEPEST_STREET,
    network::{Network, Rank, Road, STEP},
    site::Site,
};

/// The least metres between streets that run side by side, which leaves room for two rows of houses.
const APART: f64 = 44.0;
/// The least between the streets that close the ends of blocks.
const BLOCK_LENGTH: f64 = 88.0;
/// The least from a street to the dead end of another.
const FROM_AN_END: f64 = 26.0;
/// The least between junctions that do not make a crossroads.
const STAGGER: f64 = 20.0;
/// The shortest street, in metres.
const SHORTEST: f64 = 40.0;
/// The most that a street turns in one step, in radians, which is a radius of 73 m.
const SHARPEST: f64 = 0.11;

/// The middle of the town.
#[derive(Clone, Copy)]
pub(super) struct Centre {
    /// On the high street.
    pub at: DVec2,
    /// Of a circle as large as all the free ground.
    pub radius: f64,
}

/// Adds streets to the network, unless there is room for none and none is there.
pub(super) fn grow(network: &mut Network, site: &Site, options: Options, dice: &mut Dice) -> Option<Centre> {
    let quarters = site.quarters();
    // Each point of a quarter stands for a square of 8 m.
    let area = 64.0 * quarters.iter().map(Vec::len).sum::<usize>() as f64;
    let mut grower = Grower { network, site, options, dice, grain: (DVec2::ZERO, 0.0), centre: None };
    for quarter in quarters.iter().filter(|points| points.len() >= 12) {
        let first = grower.network.roads.len();
        let Some(at) = grower.found(quarter) else { continue };
        let is_first = grower.centre.is_none();
        grower.centre.get_or_insert(Centre { at, radius: (area / PI).sqrt() });
        let old = Vec::from_iter((0..first).filter(|road| !grower.network.roads[*road].is_new));
        let mut next = first;
        if grower.network.roads.len() > first {
            grower.branch(first);
            next += 1;
        }
        if is_first {
            old.into_iter().for_each(|road| grower.branch(road));
        }
        while next < grower.network.roads.len() {
            grower.branch(next);
            next += 1;
        }
    }
    grower.centre
}

struct Grower<'a> {
    network: &'a mut Network,
    site: &'a Site,
    options: Options,
    dice: &'a mut Dice,
    /// A point, and the grain's angle there on flat ground.
    grain: (DVec2, f64),
    /// Known once the first quarter has been founded.
    centre: Option<Centre>,
}

impl Grower<'_> {
    /// Gives a quarter its high street, which is a road that already runs through its middle if there is one.
    /// Returns a point on it.
    fn found(&mut self, quarter: &[DVec2]) -> Option<DVec2> {
        let middle = quarter.iter().sum::<DVec2>() / quarter.len() as f64;
        let awkwardness = |at: &DVec2| at.distance(middle) - 1.5 * self.site.room(*at).min(40.0);
        let mut places = quarter.to_vec();
        places.sort_by(|a, b| awkwardness(a).total_cmp(&awkwardness(b)));
        for at in places.into_iter().step_by(5).take(24) {
            let mut roads = self.network.around(at, APART + STEP);
            roads.retain(|met| self.site.room(met.at) > 0.0);
            let width = |road: usize| self.network.roads[road].width;
            if let Some(met) = roads.into_iter().max_by(|a, b| width(a.road).total_cmp(&width(b.road))) {
                self.grain = (met.at, met.direction.to_angle());
                if !self.network.roads[met.road].is_new {
                    self.network.roads[met.road].rank = Rank::High;
                }
                return Some(met.at);
            }
            let heading = self.longest_way(at);
            self.grain = (at, heading.to_angle());
            let [mut back, on] = [-heading, heading].map(|way| self.run(at, way, Rank::High, f64::MAX).0);
            back.reverse();
            back.extend(&on[1..]);
            if back.len() as f64 > SHORTEST / STEP && self.network.around(at, FROM_AN_END).is_empty() {
                let rank = if quarter.len() > 250 { Rank::High } else { Rank::Back };
                self.network.add(Road::new(back, self.section(rank), rank));
                return Some(at);
            }
        }
        None
    }

    /// The direction in which a straight street through a point would be longest and most level.
    fn longest_way(&mut self, at: DVec2) -> DVec2 {
        let turn = self.dice.between(0.0, PI);
        let reach = |way: DVec2| {
            let points = (0..).map(|step| [step, step + 1].map(|step| at + way * STEP * f64::from(step)));
            let open = points.take_while(|[_, to]| self.site.room(*to) > 14.0);
            open.map(|[from, to]| 1.0 - 0.9 * self.grade(from, to) / STEEPEST_STREET).sum::<f64>()
        };
        let ways = (0..18).map(|index| DVec2::from_angle(turn + PI * f64::from(index) / 18.0));
        let scored = ways.map(|way| (reach(way) + reach(-way), way));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec2::X, |best| best.1)
    }

    /// The widths of the carriageway and of a pavement.
    fn section(&self, rank: Rank) -> [f64; 2] {
        match (self.options.kind, rank) {
            (Kind::Town, Rank::High) => [7.6, 2.4],
            (Kind::Town, _) => [5.5, 1.7],
            (Kind::Village, Rank::High) => [5.8, 1.4],
            (Kind::Village, _) => [4.0, 0.0],
        }
    }

    /// Starts streets from both sides of a road.
    fn branch(&mut self, parent: usize) {
        let (rank, spacing, lengths) = match (self.options.kind, self.network.roads[parent].rank) {
            (Kind::Town, Rank::Side) => (Rank::Back, [90.0, 150.0], [140.0, 360.0]),
            (Kind::Town, _) => (Rank::Side, [56.0, 76.0], [200.0, 480.0]),
            (Kind::Village, Rank::High) => (Rank::Side, [100.0, 190.0], [70.0, 220.0]),
            (Kind::Village, Rank::Side) => (Rank::Back, [150.0, 260.0], [60.0, 170.0]),
            (Kind::Village, Rank::Back) => return,
        };
        for side in [1.0, -1.0] {
            let mut run = self.dice.between(0.25, 0.7) * spacing[0];
            while run < self.network.roads[parent].length() - 4.0 {
                let (mut start, direction) = self.network.roads[parent].pose(run);
                run += STEP;
                if let Some(junction) = self.network.junction(start, STAGGER) {
                    // Only a road that ends on this one can be carried across it.
                    let points = &self.network.roads[parent].points;
                    let is_own_end = junction == points[0] || junction == points[points.len() - 1];
                    let is_on_parent =
                        self.network.around(junction, 0.1).iter().any(|met| met.road == parent);
                    let is_wanted =
                        noise::unit(junction.x as i32, junction.y as i32, self.options.seed) < 0.55;
                    if is_own_end || !is_on_parent || !is_wanted || junction.distance(start) > STEP {
                        continue;
                    }
                    start = junction;
                }
                let heading =
                    DVec2::from_angle(self.dice.between(-0.08, 0.08)).rotate(direction.perp() * side);
                let longest = self.dice.between(lengths[0], lengths[1]);
                let (mut points, has_joined) = self.run(start, heading, rank, longest);
                if !has_joined && points.len() > 1 {
                    points.pop();
                }
                if (points.len() - 1) as f64 * STEP >= SHORTEST {
                    self.network.add(Road::new(points, self.section(rank), rank));
                    run += self.dice.between(spacing[0], spacing[1]) - STEP;
                }
            }
        }
    }

    /// A street from a point until it must stop, and whether it then joins another.
    fn run(&self, start: DVec2, first: DVec2, rank: Rank, longest: f64) -> (Vec<DVec2>, bool) {
        let [width, pavement] = self.section(rank);
        let reach = width / 2.0 + pavement.max(1.0);
        let (mut points, mut at, mut heading) = (vec![start], start, first);
        while self.site.room(at) > reach && (points.len() as f64) * STEP < longest {
            let apart = self.apart(at, rank);
            if let Some(rest) = self.join(at, heading, [start, first], reach, apart) {
                points.extend(rest);
                return (points, true);
            }
            // It leaves a junction straight.
            let sharpest = if points.len() < 3 && rank != Rank::High { 0.0 } else { SHARPEST };
            let Some(turned) = self.steer(at, heading, sharpest, reach, rank) else { break };
            (at, heading) = (at + turned * STEP, turned);
            if heading.dot(first) < 0.25 || self.is_crowded([at, heading], [apart, APART], &[[start, first]])
            {
                break;
            }
            points.push(at);
        }
        (points, false)
    }

    /// The least metres to a street alongside. Gardens are longer further out.
    fn apart(&self, at: DVec2, rank: Rank) -> f64 {
        let out = self.centre.map_or(0.0, |centre| at.distance(centre.at) / centre.radius.max(150.0));
        if rank == Rank::Back { BLOCK_LENGTH } else { APART + 30.0 * (out - 0.3).clamp(0.1, 0.6) }
    }

    /// The best direction for the next step.
    fn steer(&self, at: DVec2, heading: DVec2, sharpest: f64, reach: f64, rank: Rank) -> Option<DVec2> {
        // A high street is older than the rest, and winds more.
        let winding =
            if rank == Rank::High { noise::gradient(at / 110.0 + 0.6, !self.options.seed) } else { 0.0 };
        let wanted = (0.35 * (self.off_grain(at, heading) + 0.5 * f64::from(winding))).clamp(-0.07, 0.07);
        let choices = [0.0, -0.03, 0.03, -0.07, 0.07, -0.12, 0.12_f64].into_iter().filter_map(|more| {
            let way = DVec2::from_angle((wanted + more).clamp(-sharpest, sharpest)).rotate(heading);
            let climb = (self.grade(at, at + way * 3.0 * STEP) - 0.05).max(0.0);
            // Only a high street goes out of its way to get round things.
            let squeeze =
                if rank == Rank::High { (18.0 - self.site.room(at + way * 40.0)).max(0.0) } else { 0.0 };
            self.is_passable(at, at + way * STEP, reach)
                .then_some((more.abs() + 14.0 * climb + 0.025 * squeeze, way))
        });
        choices.min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// The angle from a heading to the nearest direction of the grain.
    fn off_grain(&self, at: DVec2, heading: DVec2) -> f64 {
        let wander = |at: DVec2| {
            let wave = |metres: f64| f64::from(noise::gradient(at / metres + 0.37, self.options.seed));
            0.75 * wave(260.0) + 0.25 * wave(110.0)
        };
        // Angles are taken four times over, so that directions at right angles add up.
        let flat = DVec2::from_angle(4.0 * (self.grain.1 + wander(at) - wander(self.grain.0)));
        let slope = self.site.slope(at, 20.0);
        let contour = DVec2::from_angle(4.0 * slope.to_angle()) * (slope.length() / 0.07).powi(3);
        DVec2::from_angle(4.0 * heading.to_angle()).angle_to((flat + contour).normalize_or(flat)) / 4.0
    }

    /// The rest of a street that runs straight on into a road ahead, if it can do so squarely.
    fn join(
        &self,
        at: DVec2,
        heading: DVec2,
        start: [DVec2; 2],
        reach: f64,
        apart: f64,
    ) -> Option<Vec<DVec2>> {
        let met = self.network.first_across(at + heading, at + heading * (1.25 * APART + STEP))?;
        let end = match self.network.junction(met.at, STAGGER) {
            Some(junction) if junction.distance(met.at) < 0.15 * at.distance(met.at) => junction,
            Some(_) => return None,
            None => met.at,
        };
        let line = crate::subdivided(&[at, end], STEP);
        let far_side = met.direction.perp() * -met.direction.perp().dot(heading).signum();
        let is_clear = |pair: &[DVec2]| {
            self.is_passable(pair[0], pair[1], reach)
                && !self.is_crowded([pair[1], heading], [0.8 * apart, 0.7 * APART], &[start, [end, far_side]])
        };
        let is_square = met.direction.dot((end - at).normalize()).abs() < 0.5;
        (is_square && line.windows(2).all(is_clear)).then(|| line[1..].to_vec())
    }

    /// Whether a road that runs with a heading is within `beside` metres, or any other within `across`. Roads do
    /// not count that lie behind one of the `mouths`, each a junction and the way into the street from it.
    fn is_crowded(
        &self,
        [at, heading]: [DVec2; 2],
        [beside, across]: [f64; 2],
        mouths: &[[DVec2; 2]],
    ) -> bool {
        let mut near = self.network.around(at, beside.max(across));
        near.retain(|met| met.direction.dot(heading).abs() > 0.8 || met.at.distance(at) < across);
        near.iter().any(|met| {
            let is_behind = |[mouth, inward]: &[DVec2; 2]| {
                let offset = met.at - *mouth;
                offset.length() < 1.5 * beside && offset.dot(*inward) < 1.0 + 0.2 * offset.length()
            };
            let points = &self.network.roads[met.road].points;
            let is_end = [points[0], points[points.len() - 1]].iter().any(|end| end.distance(met.at) < 0.01);
            // A road that sets out on this side of a mouth is beside the street, however near it starts.
            let is_alongside = |[mouth, inward]: &[DVec2; 2]| {
                !is_end && met.direction.dot(*inward).abs() > 0.7 && (met.at - *mouth).dot(*inward) > 1.0
            };
            !mouths.iter().any(|mouth| is_behind(mouth) && !is_alongside(mouth))
                && (!is_end || met.at.distance(at) < FROM_AN_END)
        })
    }

    fn is_passable(&self, from: DVec2, to: DVec2, reach: f64) -> bool {
        // The site's heights are a little out between its samples.
        self.grade(from, to) < 0.96 * STEEPEST_STREET
            && [from.midpoint(to), to].iter().all(|at| self.site.room(*at) > reach)
    }

    fn grade(&self, from: DVec2, to: DVec2) -> f64 {
        (self.site.height(to) - self.site.height(from)).abs() / from.distance(to)
    }
}
