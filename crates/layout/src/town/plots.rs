//! Pegging out plots along the streets.
//!
//! Every building first gets the least ground that it needs. Gardens then grow back a metre at a time, so those
//! of two streets meet in the middle of their block.

use glam::{DVec2, dvec2};
use tidewater_kit::scenery::footprints;
use tidewater_land::noise;

use super::{
    Dice, Kind, Options,
    claims::{Claims, Parcel},
    growth::Centre,
    network::{Network, Rank, Road},
    site::Site,
};

/// The most metres by which the ground may be over a building's floor, which keeps it under the sills.
const MOST_BURIED: f64 = 0.75;
/// The most by which it may be under it. Walls go down 1.6 m.
const MOST_EXPOSED: f64 = 1.4;
/// The most by which a floor may be over the ground at the door.
const MOST_STEP: f64 = 0.55;

/// What a plot is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Shop,
    Terrace,
    Villa,
    Cottage,
    Barn,
    Works,
    Church,
    Green,
    /// A scrap between others, too small for a house.
    Garden,
}

impl Purpose {
    pub(super) fn model(self) -> Option<&'static str> {
        Some(match self {
            Self::Shop => "shop",
            Self::Terrace => "terrace",
            Self::Villa => "villa",
            Self::Cottage => "cottage",
            Self::Barn => "barn",
            Self::Works => "warehouse",
            Self::Church => "church",
            Self::Green | Self::Garden => return None,
        })
    }

    /// For what is built in rows, the least and the most metres from the pavement to its front. A terrace's
    /// bay windows stand out into that.
    fn building_line(self) -> Option<[f64; 2]> {
        match self {
            Self::Shop => Some([0.05, 1.6]),
            Self::Terrace => Some([0.75, 2.3]),
            _ => None,
        }
    }
}

/// A rectangle that fronts a street.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plot {
    pub purpose: Purpose,
    /// The middle of its front.
    pub front: DVec2,
    /// Away from the street.
    pub inward: DVec2,
    pub width: f64,
    pub depth: f64,
    /// Metres from its front to the middle of its building, and to the back of that.
    pub house: f64,
    pub rear: f64,
    /// The depth to which it may grow.
    deepest: f64,
    /// The height of its building's floor, and of the ground under the middle of that.
    pub floor: f64,
    pub ground: f64,
    /// The side, 1 or -1, on which a neighbour has already put up a boundary; otherwise 0.
    pub shared: f64,
    claim: usize,
}

impl Plot {
    fn new(purpose: Purpose, dice: &mut Dice) -> Self {
        let (width, house, behind, deepest) = match purpose {
            Purpose::Shop => (6.0, 3.5, 4.5, 20.0),
            Purpose::Terrace => (10.0, 3.5, 9.1, 27.0),
            Purpose::Villa => (dice.between(13.0, 17.0), 7.6, 6.0, 36.0),
            Purpose::Cottage => (dice.between(14.5, 19.0), dice.between(5.5, 8.5), 7.0, 34.0),
            Purpose::Barn => (25.0, 11.0, 5.5, 22.0),
            Purpose::Works => (29.0, 11.0, 6.5, 22.0),
            Purpose::Church => (40.0, 15.0, 12.0, 42.0),
            Purpose::Green => (32.0, 10.0, 10.0, 32.0),
            Purpose::Garden => (dice.between(3.5, 9.0), 0.0, 4.0, 16.0),
        };
        let (front, inward, rear) = (DVec2::ZERO, DVec2::Y, house + behind);
        let (floor, ground, shared, claim) = (0.0, 0.0, 0.0, 0);
        Self {
            purpose,
            front,
            inward,
            width,
            depth: rear,
            house,
            rear,
            deepest,
            floor,
            ground,
            shared,
            claim,
        }
    }

    /// The heading of its building, which has the street on its left.
    pub(super) fn along(&self) -> DVec2 {
        self.inward.perp()
    }

    /// A point so far along from the middle of its front, and so far back.
    pub(super) fn at(&self, along: f64, back: f64) -> DVec2 {
        self.front + self.along() * along + self.inward * back
    }

    /// Whether it fronts a road within a few metres of a point, at which the road has a direction.
    pub(super) fn is_served_from(&self, at: DVec2, direction: DVec2) -> bool {
        self.inward.dot(direction).abs() < 0.5 && self.parcel(-6.0, 0.0).grown(1.0).contains(at)
    }

    /// Its ground between two depths.
    pub(super) fn parcel(&self, from: f64, to: f64) -> Parcel {
        let half = dvec2(self.width, to - from) / 2.0;
        Parcel { centre: self.at(0.0, from.midpoint(to)), along: self.along(), half }
    }

    /// The same plot beside a road, `gap` metres from the back of its pavement.
    fn facing(self, road: &Road, run: f64, side: f64, gap: f64) -> Self {
        let (at, direction) = road.pose(run);
        let inward = direction.perp() * side;
        Self { front: at + inward * (road.reach() + gap), inward, ..self }
    }
}

pub(super) fn peg_out(
    network: &Network,
    site: &Site,
    centre: Centre,
    options: Options,
    dice: &mut Dice,
) -> Vec<Plot> {
    let claims = Claims::of_roads(network);
    let mut pegs = Pegs { site, claims, centre, options, dice, plots: Vec::new() };
    if centre.radius > 60.0 && !site.has_church {
        pegs.landmark(Purpose::Church, network, 0.25 * centre.radius);
    }
    if centre.radius > 85.0 {
        pegs.landmark(Purpose::Green, network, 0.0);
    }
    let (high, others): (Vec<_>, Vec<_>) = network.roads.iter().partition(|road| road.rank == Rank::High);
    let (side, back): (Vec<_>, Vec<_>) = others.into_iter().partition(|road| road.rank == Rank::Side);
    for road in high.into_iter().chain(side).chain(back) {
        [1.0, -1.0].into_iter().for_each(|side| pegs.frontage(road, side));
    }
    pegs.grow_gardens(0);
    if options.kind == Kind::Town {
        let first = pegs.plots.len();
        network.roads.iter().for_each(|road| pegs.scraps(road));
        pegs.grow_gardens(first);
    }
    pegs.plots
}

struct Pegs<'a> {
    site: &'a Site,
    claims: Claims,
    centre: Centre,
    options: Options,
    dice: &'a mut Dice,
    plots: Vec<Plot>,
}

impl Pegs<'_> {
    /// One plot, as nearly `distance` metres from the centre as there is room.
    fn landmark(&mut self, purpose: Purpose, network: &Network, distance: f64) {
        let plot = Plot::new(purpose, self.dice);
        let mut places = Vec::new();
        for road in &network.roads {
            for run in (4..(road.length() / 4.0) as i32 - 3).map(|step| 4.0 * f64::from(step)) {
                places.extend([1.0, -1.0].map(|side| plot.facing(road, run, side, 1.0)));
            }
        }
        let miss = |plot: &Plot| (plot.front.distance(self.centre.at) - distance).abs();
        places.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
        places.into_iter().any(|plot| self.claim(plot));
    }

    /// Plots all along one side of a road.
    fn frontage(&mut self, road: &Road, side: f64) {
        let character = self.dice.between(-0.14, 0.14);
        let (mut run, mut row, mut last_end) = (-2.0, 0, f64::MIN);
        while run < road.length() - 4.0 {
            let (at, direction) = road.pose(run);
            let Some(purpose) = self.purpose(road, [at, at + direction.perp() * side * 12.0], character)
            else {
                run += self.dice.between(10.0, 30.0);
                continue;
            };
            let mut plot = Plot::new(purpose, self.dice);
            if run + plot.width / 2.0 > road.length() - 1.0 {
                return;
            }
            let last = self.plots.last().copied().filter(|_| run - last_end < 1.1);
            // On the left of a road, a building heads against it.
            plot.shared = last.filter(|last| last.purpose == purpose).map_or(0.0, |_| side);
            let in_line =
                purpose.building_line().zip(last.filter(|_| row > 0)).and_then(|([near, far], last)| {
                    let front = last.at(-side * last.width.midpoint(plot.width), 0.0);
                    let plot = Plot { front, inward: last.inward, ..plot };
                    let (at, direction) = road.pose(run + plot.width);
                    let gap = (plot.at(-side * plot.width / 2.0, 0.0) - at).dot(direction.perp() * side)
                        - road.reach();
                    (near..far).contains(&gap).then_some(plot)
                });
            if in_line.is_some_and(|plot| self.claim(plot)) {
                row -= 1;
            } else if last.is_some() && row > 0 {
                // A passage between two rows hides the angle between them.
                (run, row) = (run + 1.2, 0);
                continue;
            } else {
                let least = purpose.building_line().map_or(0.2, |[near, _]| near + 0.35);
                let middle = run + plot.width / 2.0;
                if ![0.0, 0.5].iter().any(|more| self.claim(plot.facing(road, middle, side, least + more))) {
                    run += 1.0;
                    continue;
                }
                row = purpose.building_line().map_or(0, |_| self.dice.between(4.0, 9.0) as u32);
            }
            run += plot.width;
            last_end = run;
            if row == 0 && purpose.building_line().is_some() {
                run += 2.4;
            }
        }
    }

    /// Gardens in the gaps along a road, where houses stand close.
    fn scraps(&mut self, road: &Road) {
        for (run, side) in (0..road.length() as u32).flat_map(|run| [(run, 1.0), (run, -1.0)]) {
            let plot = Plot::new(Purpose::Garden, self.dice).facing(road, run.into(), side, 0.3);
            if plot.front.distance(self.centre.at) < 0.8 * self.centre.radius {
                self.claim(plot);
            }
        }
    }

    /// What belongs at a point beside one of a road, unless it is left open.
    fn purpose(&mut self, road: &Road, [beside, at]: [DVec2; 2], character: f64) -> Option<Purpose> {
        let wave = |metres: f64| f64::from(noise::gradient(at / metres + 7.3, self.options.seed));
        let metres = at.distance(self.centre.at);
        let is_high = road.rank == Rank::High;
        let out = metres / self.centre.radius.max(70.0) + 0.3 * wave(150.0) + character;
        let detached =
            if wave(70.0) + self.dice.between(-0.35, 0.35) > 0.0 { Purpose::Villa } else { Purpose::Cottage };
        let shopping = (0.4 * self.centre.radius).clamp(30.0, 85.0);
        let inward = (at - beside).normalize();
        let is_hillside = self.site.slope(at, 6.0).dot(inward).abs() > 0.095;
        let purpose = match self.options.kind {
            Kind::Town
                if is_high && metres < shopping && self.dice.chance(0.95 - 0.5 * metres / shopping) =>
            {
                Some(Purpose::Shop)
            }
            Kind::Town if out < 0.6 || (is_high && out < 0.85) => Some(match self.dice.between(0.0, 1.0) {
                ..0.012 if !is_high => Purpose::Works,
                0.99.. => Purpose::Shop,
                _ => Purpose::Terrace,
            }),
            Kind::Town => (!self.dice.chance(0.5 * (out - 0.95))).then_some(detached),
            Kind::Village if is_high && metres < 40.0 => {
                Some(self.dice.pick(&[Purpose::Shop, Purpose::Terrace, Purpose::Terrace, Purpose::Cottage]))
            }
            Kind::Village if self.dice.chance(0.55 * (out - 0.25).min(1.0)) => None,
            Kind::Village if out > 0.6 && self.dice.chance(0.06) => Some(Purpose::Barn),
            Kind::Village => Some(self.dice.pick(&[detached, Purpose::Cottage])),
        };
        // Only a cottage is shallow enough to stand across a hillside.
        purpose.map(|purpose| if is_hillside { Purpose::Cottage } else { purpose })
    }

    /// Keeps a plot if its ground is free and its building would sit well on it.
    fn claim(&mut self, mut plot: Plot) -> bool {
        let parcel = plot.parcel(0.0, plot.depth);
        if self.claims.under(parcel).next().is_some() || !self.is_free(parcel) {
            return false;
        }
        if let Some(solid) = plot.purpose.model().and_then(|model| footprints(model).next()) {
            let (middle, half) = (solid.centre.as_dvec2(), solid.half_size.as_dvec2());
            let walls =
                Parcel { centre: plot.at(middle.x, plot.house - middle.y), along: plot.along(), half };
            let heights = walls.samples(5.0).map(|at| self.site.height(at));
            let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), z| (low.min(z), high.max(z)));
            let door = self.site.height(plot.at(0.0, plot.house - middle.y - half.y));
            plot.floor = (door + 0.05).max(high - MOST_BURIED);
            plot.ground = self.site.height(plot.at(0.0, plot.house));
            if plot.floor - low > MOST_EXPOSED || plot.floor - door > MOST_STEP {
                return false;
            }
        }
        plot.claim = self.claims.add(parcel, plot.parcel(0.0, plot.deepest));
        self.plots.push(plot);
        true
    }

    fn is_free(&self, parcel: Parcel) -> bool {
        parcel.samples(2.5).all(|at| self.site.is_free(at))
    }

    /// Deepens the plots from the `first` on.
    fn grow_gardens(&mut self, first: usize) {
        let mut growing = Vec::from_iter(first..self.plots.len());
        while !growing.is_empty() {
            growing.retain(|&index| {
                let plot = self.plots[index];
                let strip = plot.parcel(plot.depth, plot.depth + 1.0);
                // Inside a bend, a garden narrows against those next door.
                let beside = &self.plots[index.saturating_sub(1)..(index + 2).min(self.plots.len())];
                let is_next_door = |claim: usize| {
                    beside.iter().any(|other| {
                        other.claim == claim
                            && other.inward.dot(plot.inward) > 0.98
                            && other.rear <= plot.depth + 2.0
                    })
                };
                let has_room = plot.depth + 1.0 <= plot.deepest
                    && self.claims.under(strip).all(is_next_door)
                    && self.is_free(strip);
                if has_room {
                    self.plots[index].depth += 1.0;
                    self.claims.enlarge(plot.claim, plot.parcel(0.0, plot.depth + 1.0));
                }
                has_room
            });
        }
    }
}
