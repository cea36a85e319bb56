//! Why no town was made.

use glam::DVec2;

use super::{AREAS, MOST_POINTS, MOST_SPAN, STEEPEST_GROUND};

/// What is wrong with an outline, or with the ground inside it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// It has this many different points.
    #[error("the outline needs 3 to {MOST_POINTS} different points, and has {0}")]
    PointCount(usize),
    /// The point with this index is NaN or infinite.
    #[error("point {} of the outline is not a pair of finite numbers", .0 + 1)]
    NotFinite(usize),
    /// A point is off the layout.
    #[error("the outline leaves the layout's square at {}, {}; keep east and north within ±{half}", .at.x, .at.y)]
    OffTheSquare {
        /// The first such point.
        at: DVec2,
        /// Half the side of the square.
        half: f64,
    },
    /// Two sides cross here.
    #[error("the outline crosses itself at {:.0}, {:.0}; list its points in order round the edge", .0.x, .0.y)]
    Crossed(DVec2),
    /// It encloses this many square metres.
    #[error("the outline encloses {:.0} m², and a town needs at least {} m²", .0.floor(), AREAS.start())]
    TooSmall(f64),
    /// Likewise.
    #[error("the outline encloses {:.0} m², and the most is {} m²; build it in parts", .0.ceil(), AREAS.end())]
    TooLarge(f64),
    /// It is this many metres across.
    #[error("the outline is {:.0} m across, and the most is {MOST_SPAN} m; build it in parts", .0.ceil())]
    TooLong(f64),
    /// Most of the ground is under water, at least at high tide.
    #[error("nothing can be built there: too much of it is under water")]
    Wet,
    /// Most of it is too steep.
    #[error("nothing can be built there: it is too steep; level it to well under 1 in {:.0}", 1.0 / STEEPEST_GROUND)]
    Steep,
    /// Most of it is the railway's.
    #[error("nothing can be built there: too much of it is on or beside track")]
    Railway,
    /// Most of it is under objects and yards.
    #[error("nothing can be built there: too much of it is built on already")]
    Taken,
    /// The free ground is in scraps.
    #[error("nothing can be built there: no free ground is wide enough for a street with houses")]
    Cramped,
    /// The result could not be saved and read again.
    #[error("with this town the layout would have more patches, objects or streets than a file may")]
    LayoutFull,
}
