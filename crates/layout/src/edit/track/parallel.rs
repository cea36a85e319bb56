//! Laying a second track beside one.

use std::collections::VecDeque;

use tidewater_rail::{End, PieceId, PieceKind, Pose, Track, Way};

use super::{Draft, Figures, Proposal, Rules, STUB, as_typed, draft::Anchor, fitting::traced};
use crate::{Layout, Shape};

/// A track `left` metres to the left of a piece, or to its right if they are negative. With `whole`, it goes on beside
/// the plain track that adjoins the piece, as far as the next points or all the way round.
pub fn parallel(
    layout: &Layout,
    track: &Track,
    piece: PieceId,
    left: f64,
    whole: bool,
    rules: Rules,
) -> Proposal {
    let mut draft = Draft::new(layout);
    if !track.piece(piece).kind().is_plain() {
        draft.refuse("Point at plain track to double it");
        return draft.propose(track);
    }
    let mut run = VecDeque::from([Way { piece, route: 0, backwards: false }]);
    let plain_after =
        |way: Way| track.after(way).filter(|next| whole && track.piece(next.piece).kind().is_plain());
    while let Some(next) = plain_after(run[run.len() - 1]).filter(|next| next.piece != piece) {
        run.push_back(next);
    }
    let is_loop = plain_after(run[run.len() - 1]).is_some();
    while let Some(next) = plain_after(run[0].reversed()).filter(|_| !is_loop) {
        run.push_front(next.reversed());
    }

    let beside = |pose: Pose, left: f64| Pose {
        position: pose.position + (pose.ahead().perp() * left).extend(0.0),
        ..pose
    };
    // The ends by which the run enters and leaves the copy of each piece that is not a link.
    let mut copies: Vec<Option<[Anchor; 2]>> = Vec::new();
    for way in &run {
        let (entry, left) = (&layout.track[way.piece.0], if way.backwards { -left } else { left });
        let (mut shape, start) = (entry.shape.clone(), track.piece(way.piece).start());
        (draft.gauge, draft.structure) = (entry.gauge, entry.structure);
        match &mut shape {
            Shape::Arc { radius, angle, grade, .. } => {
                let wider = *radius + left * angle.signum();
                if wider < *Shape::RADII.start() {
                    draft.refuse("The curve is too tight for a track inside it");
                }
                (*radius, *grade) = (
                    wider.clamp(*Shape::RADII.start(), *Shape::RADII.end()),
                    (*grade * *radius / wider.max(1.0)).clamp(-25.0, 25.0),
                );
            }
            Shape::Curve { cant, .. } if let Some(typed) = as_typed(layout, entry, start) => {
                let route = &typed.routes()[0];
                shape = traced(route, [0.0, route.length()], left, *cant);
            }
            Shape::Link { .. } => {
                copies.push(None);
                continue;
            }
            _ => {}
        }
        let mut ends = draft.add(&(None, beside(start, left)), End::START, shape);
        if way.backwards {
            ends.reverse();
        }
        copies.push(ends.try_into().ok());
    }
    for (index, way) in run.iter().enumerate() {
        let Shape::Link { radius, .. } = layout.track[way.piece.0].shape else { continue };
        (draft.gauge, draft.structure) =
            (layout.track[way.piece.0].gauge, layout.track[way.piece.0].structure);
        let mut side = |is_ahead: bool| {
            let next = if is_ahead { index + 1 } else { index + run.len() - 1 };
            let is_in_run = is_loop || (if is_ahead { next < run.len() } else { index > 0 });
            let copy = copies[next % run.len()].as_ref().filter(|_| is_in_run);
            copy.map(|ends| ends[usize::from(!is_ahead)].clone()).unwrap_or_else(|| {
                let end = if is_ahead != way.backwards { End::END } else { End::START };
                let inward = track
                    .piece(way.piece)
                    .end(end)
                    .map_or(track.piece(way.piece).start(), |out| out.reversed());
                let stub = Shape::Straight {
                    kind: PieceKind::Straight,
                    length: STUB,
                    grade: 100.0 * inward.slope(),
                };
                draft
                    .add(&(None, beside(inward, if is_ahead { -left } else { left })), End::START, stub)
                    .swap_remove(1)
            })
        };
        let [from, to] = [false, true].map(&mut side);
        let [from, to] = if way.backwards { [to, from] } else { [from, to] };
        draft.link(&from, &to, (radius - left.abs()).max(*Shape::RADII.start()));
    }
    let middle = track.piece(piece).routes()[0].pose(track.piece(piece).routes()[0].length() / 2.0);
    let probe = crate::edit::Ray::down(beside(middle, left).position.truncate());
    if probe
        .nearest(track, |_| 2.5)
        .is_some_and(|other| (other.pose(track).position.z - middle.position.z).abs() < 4.0)
    {
        draft.refuse("There is a track there already");
    }
    draft.proposal.figures = draft.proposal.pieces.iter().filter_map(Figures::of).reduce(|a, b| Figures {
        turn: None,
        length: a.length + b.length,
        radius: a.radius.into_iter().chain(b.radius).reduce(f64::min),
        grade: a.grade.abs().max(b.grade.abs()),
    });
    if let Some(radius) =
        draft.proposal.figures.and_then(|it| it.radius).filter(|it| *it < rules.least_radius - 0.5)
    {
        draft.refuse(format!(
            "Too tight: the radius is {radius:.0} m, and the least is {} m",
            rules.least_radius
        ));
    }
    draft.propose(track)
}
