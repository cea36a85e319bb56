//! A turntable's deck, and the roads that it lines up with.

use glam::DVec3;

use super::{End, JOIN_ANGLE, Piece, PieceKind, Pose};

/// Metres from the rail tops down to the floor of a turntable's pit.
pub const PIT_DEPTH: f64 = 1.8;

/// A place on a turntable's rim where track may join.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// Its name as an end of the turntable.
    pub name: String,
    /// Degrees to the right of straight ahead, for an engine that comes in by `start`.
    pub angle: f64,
}

impl Road {
    /// The degrees between it and a road at another angle, the shorter way round.
    pub fn apart(&self, angle: f64) -> f64 {
        180.0 - ((self.angle - angle).rem_euclid(360.0) - 180.0).abs()
    }
}

/// The part of a turntable that turns. Its route runs from its back to its front.
#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    /// The middle of the pit, at the height of the rail tops.
    pub centre: DVec3,
    /// Of the pit, in metres.
    pub radius: f64,
    /// Where its front points, counted as a road's angle is.
    pub angle: f64,
    /// Every road by [`End`], so `start` comes first.
    pub roads: Vec<Road>,
    /// The compass heading of straight ahead.
    heading: f64,
}

/// An angle in degrees, brought within -180 to 180.
pub(crate) fn wrapped(degrees: f64) -> f64 {
    degrees - 360.0 * (degrees / 360.0).round()
}

impl Deck {
    /// The point of the rim at an angle, facing out.
    fn rim(&self, angle: f64) -> Pose {
        let out = Pose::from_heading(self.centre, self.heading + angle);
        Pose { position: self.centre + out.direction * self.radius, ..out }
    }

    fn road_at(&self, angle: f64) -> Option<End> {
        self.roads.iter().position(|road| wrapped(road.angle - angle).abs() <= JOIN_ANGLE).map(End)
    }
}

impl Piece {
    /// A level turntable whose rim is at `start`, with its deck `length` long and lined up with that road.
    pub fn turntable(id: &str, start: Pose, length: f64, roads: &[Road]) -> Self {
        let start = Pose::along(start.position, start.ahead().extend(0.0));
        let first = Road { name: PieceKind::Turntable.ends()[0].to_owned(), angle: 180.0 };
        let deck = Deck {
            centre: start.position + start.direction * length / 2.0,
            radius: length / 2.0,
            angle: 0.0,
            roads: std::iter::once(first).chain(roads.iter().cloned()).collect(),
            heading: start.heading(),
        };
        let mut table = Self::straight_of_kind(id, PieceKind::Turntable, start, length, 0.0);
        table.ends = deck.roads.iter().map(|road| deck.rim(road.angle)).collect();
        table.deck = Some(Box::new(deck));
        table.turned_to(0.0)
    }

    /// Its deck, if it is a turntable.
    pub fn deck(&self) -> Option<&Deck> {
        self.deck.as_deref()
    }

    /// The same piece with its deck, if it has one, at this angle.
    #[must_use]
    pub fn turned_to(mut self, angle: f64) -> Self {
        self.turn_to(angle);
        self
    }

    pub(crate) fn turn_to(&mut self, angle: f64) {
        let Some(deck) = &mut self.deck else { return };
        deck.angle = angle;
        self.routes[0].move_straight_to(&deck.rim(angle + 180.0).reversed());
        self.joins[0] = [deck.road_at(angle + 180.0), deck.road_at(angle)];
    }
}
