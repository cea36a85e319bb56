//! Inglenook Sidings, after Alan Wright: five of eight wagons are to be put in order in the long siding.

mod hint;
mod search;

use tidewater_input::{Finding, excerpt};
use tidewater_layout::{Problem, Rules, Score, Subject};
use tidewater_rail::{Simulation, VehicleId, VehicleView};

pub(crate) use self::search::{CAPACITIES, WANTED};
pub use self::{
    hint::{Hint, Move},
    search::{SPARE, WAGONS, fewest_moves},
};
use crate::{
    Errand, Road,
    advice::unplayable,
    census::Census,
    goods::{Directory, is_hauled},
    referee::only_engine,
};

/// Deals are this far apart in the list of all orders, so that neighbours are unlike. It shares no factor with their
/// number, so each order comes once.
const STRIDE: usize = 2_311;

/// One deal, on one layout's track.
#[derive(Clone, Debug)]
pub struct Inglenook {
    /// The headshunt and the three sidings, the long one first, each with the id of its piece.
    pub roads: [(String, Road); 4],
    /// The engine.
    pub engine: VehicleId,
    /// The wagons, which are lettered from A.
    pub wagons: [VehicleId; WAGONS],
    /// The number of the deal.
    pub deal: usize,
    /// The places in `wagons` of those that are wanted, from the points inwards.
    pub wanted: [usize; WANTED],
}

/// The wagons that a deal draws, in order. The last deal is the first five as they stand.
pub fn dealt(deal: usize) -> [usize; WANTED] {
    let (mut pack, mut rest) = (Vec::from_iter(0..WAGONS), deal % Rules::DEALS * STRIDE % Rules::DEALS);
    std::array::from_fn(|_| {
        let place = rest % pack.len();
        rest /= pack.len();
        pack.remove(place)
    })
}

/// The letter of the wagon with this place in [`Inglenook::wagons`].
pub fn letter(wagon: usize) -> char {
    char::from(b'A' + wagon as u8)
}

impl Inglenook {
    pub(crate) fn new(names: &[String; 4], deal: usize, directory: &Directory) -> Result<Self, Box<Problem>> {
        let (simulation, mut roads) = (directory.simulation, Vec::<(String, Road)>::new());
        for (place, name) in names.iter().enumerate() {
            let at_key = |finding| Box::new(Problem { subject: Subject::of_road(place), finding });
            let (piece, road) = directory.road(name).map_err(|finding| at_key(*finding))?;
            if let Some((other, _)) = roads.iter().find(|(_, other)| other.has(piece)) {
                let why = format!("`{}` and `{}` are the same siding", excerpt(other), excerpt(name));
                return Err(at_key(unplayable(&why).finding));
            }
            roads.push((name.clone(), road));
        }
        let wagons = Vec::from_iter(simulation.vehicles().filter(is_hauled).map(|wagon| wagon.id()));
        let why = format!("it needs {WAGONS} wagons, and the layout has {}", wagons.len());
        Ok(Self {
            roads: roads.try_into().expect("each name has given a road"),
            engine: only_engine(simulation)?,
            wagons: wagons.try_into().map_err(|_| unplayable(&why))?,
            deal,
            wanted: dealt(deal),
        })
    }

    /// What a driver does to go into a siding, 0 being the long one, by way of the headshunt if need be. With a number
    /// of wagons to `keep`, the rest are left there and the engine comes out again.
    pub fn visit(&self, simulation: &Simulation, siding: usize, keep: Option<usize>) -> Vec<Errand> {
        let is_there = self.siding_entered(&Census::of(simulation)) == Some(siding);
        let out = || Errand::Clear(self.roads[0].1.clone());
        let mut errands = Vec::from_iter((!is_there).then(out));
        errands.push(Errand::Into(self.roads[siding + 1].1.clone(), f64::INFINITY));
        errands.extend(keep.into_iter().flat_map(|keep| [Errand::Keep(keep), out()]));
        errands
    }

    /// A warning for each road that does not hold just as many wagons as the rules say, whichever they are.
    pub(crate) fn misfits(&self, simulation: &Simulation) -> Vec<Problem> {
        let length = |vehicle: VehicleView| vehicle.stock().length;
        let mut lengths = Vec::from_iter(simulation.vehicles().filter(is_hauled).map(length));
        lengths.sort_by(f64::total_cmp);
        let engine: f64 = simulation.vehicles().filter(|it| !is_hauled(it)).map(length).sum();
        let misfit = |(place, ((name, road), count)): (usize, (&(String, Road), usize))| {
            let sum = |wagons: &[f64]| wagons.iter().sum::<f64>() + if place == 0 { engine } else { 0.0 };
            let (least, most) = (sum(&lengths[WAGONS - count..]), sum(&lengths[..=count]));
            let (name, room, with) =
                (excerpt(name), road.room(), if place == 0 { "the engine and " } else { "" });
            let message =
                format!("`{name}` has {room:.1} m clear of the points, and should hold {with}{count} wagons");
            let fix = if least < most {
                format!("give it from {least:.1} to {most:.1} m")
            } else {
                "use wagons that are nearly of one length".to_owned()
            };
            let finding = Finding::warning("siding-length", message).with_fix(fix);
            (!(least..most).contains(&room)).then(|| Problem { subject: Subject::of_road(place), finding })
        };
        self.roads.iter().zip(CAPACITIES).enumerate().filter_map(misfit).collect()
    }

    /// Counts a move when the engine's train has gone into a siding. Says whether it has come straight from another
    /// with more wagons than the headshunt holds, which is against the rules.
    pub(crate) fn count(&self, census: &Census, score: &mut Score) -> bool {
        let Some((train, _)) = census.find(self.engine) else { return false };
        if train.vehicles.iter().all(|vehicle| self.roads[0].1.has(vehicle.middle.way.piece)) {
            score.siding = None;
        }
        let Some(siding) = self.siding_entered(census).filter(|&it| Some(it) != score.siding) else {
            return false;
        };
        score.moves += 1;
        let towed = train.vehicles.iter().filter(|vehicle| self.wagons.contains(&vehicle.id)).count();
        score.siding.replace(siding).is_some() && towed > CAPACITIES[0]
    }

    /// Whether the five stand in order in the long siding, and the rest in the others.
    pub(crate) fn is_solved(&self, census: &Census) -> bool {
        let [long, middle, back] = [1, 2, 3].map(|road| self.row(census, road, false));
        let is_still = census.cuts.iter().flat_map(|cut| &cut.vehicles).all(|vehicle| vehicle.is_at_rest());
        is_still && long == self.wanted && middle.len() + back.len() == WAGONS - WANTED
    }

    /// The siding that any part of the engine's train is in.
    fn siding_entered(&self, census: &Census) -> Option<usize> {
        let train = census.cut_of(self.engine)?;
        self.roads[1..].iter().position(|(_, road)| road.ways().any(|way| census.is_on(train, way.piece)))
    }

    /// The wagons that are clear in a road, from the points inwards; or only those that the engine has not got.
    fn row(&self, census: &Census, road: usize, only_loose: bool) -> Vec<usize> {
        let (road, track) = (&self.roads[road].1, census.track);
        let placed = |wagon: usize| {
            let (cut, standing) = census.find(self.wagons[wagon])?;
            let counts = road.holds(track, standing) && !(only_loose && cut.has_engine);
            Some((road.along(track, standing).filter(|_| counts)?, wagon))
        };
        let mut row = Vec::from_iter((0..WAGONS).filter_map(placed));
        row.sort_by(|a, b| a.0.total_cmp(&b.0));
        row.into_iter().map(|(_, wagon)| wagon).collect()
    }
}
