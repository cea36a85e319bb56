//! The kinds of track, and the names of their ends and settings.

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// Straight track.
    Straight,
    /// Track of one radius.
    Arc,
    /// Points whose branch leaves a straight to the given side.
    Turnout(Hand),
    /// Points that part evenly: `end` to the left and `branch` to the right.
    Wye,
    /// Track that found its own shape between two ends.
    Link,
    /// A diamond. Its routes are `start` to `end`, then `cross-start` to `cross-end`.
    Crossing,
    /// A diamond with a third route, which curves from `start` to `cross-end`.
    SingleSlip,
    /// A single slip with a fourth route, which curves from `cross-start` to `end`.
    DoubleSlip,
    /// A deck that turns in a pit. The deck is its one route, and its ends are the roads round the rim.
    Turntable,
    /// Straight track under a roof.
    EngineShed,
    /// Straight track with a road across it.
    LevelCrossing,
    /// Straight track with a platform and pens on the given side.
    CattleDock(Hand),
    /// Closes an end. It has no route; its `start` lies at the face of its buffers.
    BufferStop,
}

/// One way that a piece's points can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Its name in files and reports.
    pub name: &'static str,
    /// The routes that it opens, as places in [`crate::Piece::routes`].
    pub routes: &'static [usize],
}

impl PieceKind {
    /// Its name in files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Straight => "straight",
            Self::Arc => "arc",
            Self::Turnout(_) | Self::Wye => "turnout",
            Self::Link => "link",
            Self::Crossing => "crossing",
            Self::SingleSlip => "single-slip",
            Self::DoubleSlip => "double-slip",
            Self::Turntable => "turntable",
            Self::EngineShed => "engine-shed",
            Self::LevelCrossing => "level-crossing",
            Self::CattleDock(_) => "cattle-dock",
            Self::BufferStop => "buffer-stop",
        }
    }

    /// The names of the ends that every such piece has, by [`End`]. A turntable's other roads follow these.
    pub fn ends(self) -> &'static [&'static str] {
        match self {
            Self::BufferStop | Self::Turntable => &["start"],
            Self::Turnout(_) | Self::Wye => &["start", "end", "branch"],
            Self::Crossing | Self::SingleSlip | Self::DoubleSlip => {
                &["start", "end", "cross-start", "cross-end"]
            }
            _ => &["start", "end"],
        }
    }

    /// The ways that its points can lie; none if it has no points.
    pub fn settings(self) -> &'static [Setting] {
        const STRAIGHT: Setting = Setting { name: "straight", routes: &[0, 1] };
        match self {
            Self::Turnout(_) | Self::Wye => {
                &[Setting { name: "end", routes: &[0] }, Setting { name: "branch", routes: &[1] }]
            }
            Self::SingleSlip => &[STRAIGHT, Setting { name: "curved", routes: &[2] }],
            Self::DoubleSlip => &[STRAIGHT, Setting { name: "curved", routes: &[2, 3] }],
            _ => &[],
        }
    }
}

/// A side, as seen from a piece's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// To the left.
    Left,
    /// To the right.
    Right,
}

impl Hand {
    /// 1 for the left and -1 for the right, as curvature counts.
    pub fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

/// One end of a piece, as its place among the piece's ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct End(pub usize);

impl End {
    /// Where the piece is laid from.
    pub const START: Self = Self(0);
    /// The far end; of a turnout, the straight one.
    pub const END: Self = Self(1);
    /// The diverging end of a turnout.
    pub const BRANCH: Self = Self(2);
    /// The end of a crossing's second line that lies nearer to `start`.
    pub const CROSS_START: Self = Self(2);
    /// The other end of that line.
    pub const CROSS_END: Self = Self(3);
}
