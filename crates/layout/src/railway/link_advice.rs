//! Saying why a link does not fit, and what would.

use tidewater_input::{Finding, excerpt};
use tidewater_rail::{LinkError, Piece, Port, Pose};

use crate::{EndRef, Shape, TrackPiece};

/// The finding for a link between two ends of these pieces. Only ends that are `free` are offered instead.
pub(super) fn finding(
    entry: &TrackPiece,
    error: LinkError,
    ends: [(Port, &Piece); 2],
    free: impl Fn(Port) -> bool,
) -> Finding {
    let poses = ends.map(|(port, piece)| piece.end(port.end).expect("the end was found by its name"));
    let fix = match error {
        LinkError::NoGap => "remove the link: ends that meet and line up are joined without one".to_owned(),
        LinkError::TooTight { widest, .. } if widest >= *Shape::RADII.start() => {
            let fits = Piece::link("", poses[0], poses[1], widest.floor()).is_ok();
            let also = if fits { "" } else { " and bring its ends closer in height" };
            format!("give the link `radius = {}`{also}, or move the ends further apart", widest.floor())
        }
        LinkError::TooTight { .. } => "move the ends further apart, or bring them into line".to_owned(),
        LinkError::NeedsLoop => {
            "see that `from` and `to` name the ends that face the gap, or add an arc first".to_owned()
        }
        LinkError::TooSteep { excess, .. } => {
            let way = if excess > 0.0 { "lower" } else { "raise" };
            let metres = (excess.abs() * 100.0).ceil() / 100.0;
            format!("{way} the end that it leads to by {metres} m, or move the ends further apart")
        }
    };
    let other = (error != LinkError::NoGap).then(|| other_end(entry, ends, poses, free)).flatten();
    let fix = other.map_or(fix.clone(), |other| format!("{fix}; it would fit with {other}"));
    let message = format!("the link `{}` does not fit: {error}", excerpt(&entry.id));
    Finding::error("link-does-not-fit", message).with_fix(fix).with_position(poses[0].position.to_array())
}

/// A key that names another end of the same piece, with which the link fits.
fn other_end(
    entry: &TrackPiece,
    ends: [(Port, &Piece); 2],
    poses: [Pose; 2],
    free: impl Fn(Port) -> bool,
) -> Option<String> {
    let Shape::Link { radius, .. } = entry.shape else { return None };
    [(1, "to"), (0, "from")].into_iter().find_map(|(side, key)| {
        let (port, piece) = ends[side];
        let (end, _) = piece.ends().find(|&(end, pose)| {
            let mut poses = poses;
            poses[side] = pose;
            Piece::link("", poses[0], poses[1], radius).is_ok() && free(Port { end, ..port })
        })?;
        Some(format!("`{key} = \"{}\"`", EndRef::new(excerpt(piece.id()), excerpt(piece.end_name(end)))))
    })
}
