//! The track as a run changes it: how the points lie, and which routes have trains on them.

use crate::{PieceId, Track, Way};

/// The track, and how many paths lie on each route.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub track: Track,
    /// By piece, and one more: the number of its first route among all the track's.
    firsts: Vec<usize>,
    occupants: Vec<u32>,
    /// How many pieces have a train on a route that their points do not lie for.
    disputes: usize,
}

impl Line {
    pub fn new(track: Track) -> Self {
        let mut firsts = vec![0];
        for (id, piece) in track.pieces() {
            firsts.push(firsts[id.0] + piece.routes().len());
        }
        Self { occupants: vec![0; firsts[firsts.len() - 1]], track, firsts, disputes: 0 }
    }

    pub fn route_count(&self) -> usize {
        self.occupants.len()
    }

    /// The number of a way's route, under [`Line::route_count`].
    pub fn number(&self, way: Way) -> usize {
        self.firsts[way.piece.0] + way.route
    }

    pub fn is_occupied(&self, piece: PieceId) -> bool {
        self.occupied_routes(piece).next().is_some()
    }

    /// Whether any train is on points that lie against it.
    pub fn has_disputes(&self) -> bool {
        self.disputes > 0
    }

    fn is_disputed(&self, piece: PieceId) -> bool {
        self.occupied_routes(piece).any(|route| !self.track.piece(piece).is_open(route))
    }

    pub fn occupy(&mut self, way: Way) {
        let number = self.number(way);
        self.change(way.piece, |line| line.occupants[number] += 1);
    }

    pub fn release(&mut self, way: Way) {
        let number = self.number(way);
        self.change(way.piece, |line| line.occupants[number] -= 1);
    }

    pub fn set(&mut self, piece: PieceId, setting: usize) {
        self.change(piece, |line| line.track.set(piece, setting));
    }

    /// Sets the points for a way.
    pub fn open(&mut self, way: Way) {
        let piece = self.track.piece(way.piece);
        if !piece.is_open(way.route) {
            let opening = piece.setting_for(&[way.route]);
            self.set(way.piece, opening.unwrap_or(0));
        }
    }

    /// Whether a way is over a sectional table whose deck stands empty at another road.
    pub fn is_off_its_deck(&self, way: Way) -> bool {
        let piece = self.track.piece(way.piece);
        piece.table().is_some() && !self.occupied_routes(way.piece).any(|route| piece.is_open(route))
    }

    fn occupied_routes(&self, piece: PieceId) -> impl Iterator<Item = usize> {
        let counts = &self.occupants[self.firsts[piece.0]..self.firsts[piece.0 + 1]];
        (0..counts.len()).filter(|&route| counts[route] > 0)
    }

    fn change(&mut self, piece: PieceId, change: impl FnOnce(&mut Self)) {
        self.disputes -= usize::from(self.is_disputed(piece));
        change(self);
        self.disputes += usize::from(self.is_disputed(piece));
    }
}
