//! Track as it is written down.

use std::{fmt, ops::RangeInclusive};

use tidewater_rail::{End, Hand, PieceKind, Road, Section, Setting, Waypoint, Works};

use super::Spot;

/// One piece of track.
#[derive(Clone, Debug, PartialEq)]
pub struct TrackPiece {
    /// Its name, unique among the pieces.
    pub id: String,
    /// Where it is put.
    pub start: Placement,
    /// Which of its ends is put there.
    pub by: End,
    /// What it is.
    pub shape: Shape,
    /// In metres, in place of [`crate::Layout::gauge`].
    pub gauge: Option<f64>,
    /// What it is sold as: its maker, name and number, for a list of parts.
    pub part: Option<String>,
    /// What its part measures as it is sold, which blending a joint does not change.
    pub nominal: Option<Nominal>,
    /// What it must be in or on, whatever the ground is like.
    pub structure: Option<Works>,
}

impl TrackPiece {
    /// A piece of the layout's gauge that is put somewhere by its start.
    pub fn new(id: impl Into<String>, start: Placement, shape: Shape) -> Self {
        Self {
            id: id.into(),
            start,
            by: End::START,
            shape,
            gauge: None,
            part: None,
            nominal: None,
            structure: None,
        }
    }

    /// Its maker's figures, unless the piece that was `laid` from it has since been cut or bent out of all likeness.
    pub fn as_sold(&self, laid: &tidewater_rail::Piece) -> Option<Nominal> {
        let (nominal, route) = (self.nominal.filter(|_| self.part.is_some())?, laid.routes().first()?);
        let turn = route.pose(0.0).ahead().angle_to(route.pose(route.length()).ahead()).abs();
        let turns_alike = |radius: f64| ((nominal.length / radius).cos().acos() - turn).abs() < Nominal::BENT;
        let is_whole = (route.length() - nominal.length).abs() < Nominal::STRETCHED;
        (is_whole && nominal.radius.is_none_or(turns_alike)).then_some(nominal)
    }
}

/// A maker's figures for a part, in metres at full size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nominal {
    /// Of its first route.
    pub length: f64,
    /// If it is one arc.
    pub radius: Option<f64>,
}

impl Nominal {
    /// The most that blending is taken to do to a part, in metres and in radians.
    const STRETCHED: f64 = 1.0;
    const BENT: f64 = 5.0_f64.to_radians();
}

/// Where one end of a piece is put.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    /// At a place of its own.
    At {
        /// The centre of the rail tops.
        at: Spot,
        /// The way that leads into the piece.
        heading: f64,
    },
    /// From an end of another piece. For a link, this is its `from`.
    After(EndRef),
}

/// An end of a piece, written `main.end`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EndRef {
    /// The id of the piece.
    pub piece: String,
    /// The name of one of its ends.
    pub end: String,
}

impl EndRef {
    /// The given end of the piece with this id.
    pub fn new(piece: impl Into<String>, end: impl Into<String>) -> Self {
        Self { piece: piece.into(), end: end.into() }
    }
}

impl fmt::Display for EndRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.piece, self.end)
    }
}

/// The kind and the dimensions of a piece. Grades are per cent, rising from its start.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Straight track.
    Straight {
        /// Plain, or an engine shed, a level crossing or a cattle dock.
        kind: PieceKind,
        /// In plan.
        length: f64,
        /// Its rise.
        grade: f64,
    },
    /// Track of one radius.
    Arc {
        /// Of the centre line.
        radius: f64,
        /// How far it turns, positive to the right. A helix turns by more than 360°.
        angle: f64,
        /// Its rise.
        grade: f64,
        /// In place of the default, in metres.
        cant: Option<f64>,
    },
    /// Points.
    Turnout {
        /// The side to which the branch leaves a straight; neither, for a wye.
        hand: Option<Hand>,
        /// Of the branch.
        radius: f64,
        /// How the points lie, as a place in [`Shape::settings`].
        route: usize,
        /// Its rise.
        grade: f64,
    },
    /// Two straights that cross at their middles.
    Crossing {
        /// A diamond, or a single or double slip.
        kind: PieceKind,
        /// Of each straight.
        length: f64,
        /// How far the second heads to the right of the first.
        angle: f64,
        /// How a slip's points lie, as a place in [`Shape::settings`].
        route: usize,
        /// The rise of the first.
        grade: f64,
    },
    /// A deck that turns in a pit.
    Turntable {
        /// Of the deck.
        length: f64,
        /// Its ends other than `start`.
        roads: Vec<Road>,
        /// The road that the deck is lined up with.
        route: End,
    },
    /// Track that finds its own shape.
    Link {
        /// The end that it leads to.
        to: EndRef,
        /// The least radius that it may use.
        radius: f64,
        /// On its tightest curve, in place of the default, in metres.
        cant: Option<f64>,
    },
    /// Plain track of any shape.
    Curve {
        /// What it passes through. The first is its start.
        through: Vec<Waypoint>,
        /// Its rise, over and above the waypoints' heights.
        grade: f64,
        /// On its tightest curve, in place of the default, in metres.
        cant: Option<f64>,
    },
    /// Any ends, routes and settings.
    Section {
        /// Its shape.
        section: Section,
        /// How its points lie, as a place in [`Shape::settings`].
        route: usize,
        /// The rise of the whole, over and above the ends' heights.
        grade: f64,
    },
    /// Closes an end.
    BufferStop,
}

impl Shape {
    /// The radii that track may have, in metres.
    pub const RADII: RangeInclusive<f64> = 5.0..=100_000.0;

    /// The most that an arc turns either way, in degrees: a helix of a hundred turns.
    pub const MOST_TURN: f64 = 36_000.0;

    /// The lengths that a turntable's deck may have, in metres.
    pub const DECKS: RangeInclusive<f64> = 2.0..=200.0;

    /// A turntable's roads are at least this many degrees apart, which also bounds their number.
    pub const ROAD_SPACING: f64 = 0.25;

    /// The kind of piece that it makes.
    pub fn kind(&self) -> PieceKind {
        match self {
            Self::Straight { kind, .. } | Self::Crossing { kind, .. } => *kind,
            Self::Arc { .. } => PieceKind::Arc,
            Self::Turnout { hand, .. } => hand.map_or(PieceKind::Wye, PieceKind::Turnout),
            Self::Turntable { .. } => PieceKind::Turntable,
            Self::Link { .. } => PieceKind::Link,
            Self::Curve { .. } => PieceKind::Curve,
            Self::Section { .. } => PieceKind::Section,
            Self::BufferStop => PieceKind::BufferStop,
        }
    }

    /// The names of its ends, by [`End`].
    pub fn ends(&self) -> impl Iterator<Item = &str> {
        let roads = if let Self::Turntable { roads, .. } = self { &roads[..] } else { &[] };
        let own = if let Self::Section { section, .. } = self { &section.ends[..] } else { &[] };
        let named = roads.iter().map(|road| &*road.name).chain(own.iter().map(|end| &*end.name));
        self.kind().ends().iter().copied().chain(named)
    }

    /// The ways that its points can lie; none if it has no points.
    pub fn settings(&self) -> &[Setting] {
        if let Self::Section { section, .. } = self {
            &section.settings
        } else {
            self.kind().fixed_settings()
        }
    }

    /// The place among those of the one with this name, in any letter case.
    pub(crate) fn setting_named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.settings().iter().position(|setting| setting.name.to_lowercase() == name)
    }

    /// Whether an order can set it for a route: one of its settings, or a turntable's road.
    pub(crate) fn has_route(&self, name: &str) -> bool {
        match self {
            Self::Turntable { .. } => self.end(name).is_some(),
            _ => self.setting_named(name).is_some(),
        }
    }

    /// How its points lie, as a place in [`Shape::settings`], if it is of a kind that may have any.
    pub fn setting(&self) -> Option<usize> {
        match *self {
            Self::Turnout { route, .. } | Self::Crossing { route, .. } | Self::Section { route, .. } => {
                Some(route)
            }
            _ => None,
        }
    }

    /// Sets its points, if it has any.
    pub fn set(&mut self, setting: usize) {
        if let Self::Turnout { route, .. } | Self::Crossing { route, .. } | Self::Section { route, .. } = self
        {
            *route = setting;
        }
    }

    /// Its grade, if it has one of its own.
    pub fn grade_mut(&mut self) -> Option<&mut f64> {
        match self {
            Self::Straight { grade, .. }
            | Self::Arc { grade, .. }
            | Self::Turnout { grade, .. }
            | Self::Crossing { grade, .. }
            | Self::Curve { grade, .. }
            | Self::Section { grade, .. } => Some(grade),
            Self::Turntable { .. } | Self::Link { .. } | Self::BufferStop => None,
        }
    }

    /// The end with this name, in any letter case.
    pub fn end(&self, name: &str) -> Option<End> {
        let name = name.to_lowercase();
        self.ends().position(|end| end.to_lowercase() == name).map(End)
    }
}
