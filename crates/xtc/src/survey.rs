//! Points along the track as it has been laid, for what is to stand on it or clear of it.

use std::cell::OnceCell;

use glam::{DVec2, IVec2};
use tidewater_rail::{PieceId, Pose, Track, Way, Works};

use crate::grid::Grid;

/// The most metres between two pegs of a route.
pub const SPACING: f64 = 2.0;

/// How far a buffer stop reaches beyond its end, in metres.
pub const STOP_LENGTH: f64 = 3.0;
/// No hill rises over hidden track that has open track within this many metres, unless that is so much higher.
const NEAR_OPEN: f64 = 20.0;
const WELL_ABOVE: f64 = 6.5;

pub struct Peg {
    pub pose: Pose,
    pub works: Option<Works>,
    /// Its route and how far along that it is, unless it only marks a pit or a buffer stop.
    pub on: Option<(Way, f64)>,
    /// Kept once it is known, since each place that is tried for a building asks again.
    is_near_open: OnceCell<bool>,
}

impl Peg {
    fn new(pose: Pose, works: Option<Works>, on: Option<(Way, f64)>) -> Self {
        Self { pose, works, on, is_near_open: OnceCell::new() }
    }

    pub fn at(&self) -> DVec2 {
        self.pose.position.truncate()
    }

    pub fn is_hidden(&self) -> bool {
        self.works == Some(Works::Tunnel)
    }
}

pub struct Survey {
    pub pegs: Vec<Peg>,
    grid: Grid<usize>,
}

impl Survey {
    pub fn new(track: &Track) -> Self {
        let mut pegs = Vec::new();
        for (id, piece) in track.pieces() {
            let works = piece.works();
            for (route, line) in piece.routes().iter().enumerate() {
                let (way, count) =
                    (Way { piece: id, route, backwards: false }, (line.length() / SPACING).ceil());
                let distances = (0..=count as usize).map(|step| line.length() * step as f64 / count);
                pegs.extend(distances.map(|along| Peg::new(line.pose(along), works, Some((way, along)))));
            }
            pegs.extend(fittings(track, id).into_iter().map(|pose| Peg::new(pose, works, None)));
        }
        let mut grid = Grid::new(8.0);
        pegs.iter().enumerate().for_each(|(index, peg)| grid.insert(peg.at(), index));
        Self { pegs, grid }
    }

    /// The pegs within `reach` of a point.
    pub fn near(&self, at: DVec2, reach: f64) -> impl Iterator<Item = &Peg> {
        self.grid
            .near(at, reach)
            .map(|index| &self.pegs[index])
            .filter(move |peg| peg.at().distance_squared(at) <= reach * reach)
    }

    /// Whether open track at much the same height keeps the ground from rising over a hidden peg.
    pub fn is_near_open(&self, peg: &Peg) -> bool {
        let is_open =
            |other: &Peg| !other.is_hidden() && other.pose.position.z < peg.pose.position.z + WELL_ABOVE;
        *peg.is_near_open.get_or_init(|| self.near(peg.at(), NEAR_OPEN).any(is_open))
    }

    /// The south-west and north-east corners of all the track.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        self.pegs.iter().map(|peg| [peg.at(); 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// Places all over a turntable's pit, or behind a buffer stop.
fn fittings(track: &Track, id: PieceId) -> Vec<Pose> {
    let (piece, start) = (track.piece(id), track.piece(id).start());
    let Some(deck) = piece.deck() else {
        return Vec::from_iter(
            piece
                .routes()
                .is_empty()
                .then(|| Pose::along(start.position + start.direction * STOP_LENGTH, start.direction)),
        );
    };
    let count = (deck.radius / SPACING) as i32;
    let offsets =
        (-count..=count).flat_map(|y| (-count..=count).map(move |x| IVec2::new(x, y).as_dvec2() * SPACING));
    offsets
        .filter(|offset| offset.length() <= deck.radius)
        .map(|offset| Pose::along(deck.centre + offset.extend(0.0), start.direction))
        .collect()
}
