//! A place on the track, as it is written down.

use tidewater_rail::{End, Mark, Piece, PieceId, Track};

use super::hundredths;

/// An offset may be this many metres past the end of its route, since lengths are typed and saved rounded.
const OVERRUN: f64 = 0.011;

/// A point of a piece, and a direction along it. Unlike a train's, it does not depend on how the points lie.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    /// The id of the piece.
    pub on: String,
    /// Metres from where the route begins. If absent, it is at the end that it faces.
    pub offset: Option<f64>,
    /// The end that it faces. With no end named, it faces the way that the piece's first route runs.
    pub facing: Option<String>,
    /// The end that it has its back to, which tells apart routes that lead to one end.
    pub from: Option<String>,
}

/// Why a location is not on its piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Misplaced {
    /// It is a turntable, whose rails move.
    OnDeck,
    /// No rails run between the ends that are named.
    NoRoute,
    /// The route is only so many metres long.
    PastEnd(f64),
}

impl Location {
    /// The one for a mark, facing the way that its route runs unless `backwards`.
    pub fn of(track: &Track, mark: Mark, backwards: bool) -> Self {
        let piece = track.piece(mark.piece);
        let [from, facing] = ends(piece, mark.route, backwards)
            .map(|end| end.map(|end| piece.end_name(end).to_ascii_lowercase()));
        let short =
            Self { on: piece.id().to_owned(), offset: Some(hundredths(mark.offset)), facing, from: None };
        if short.route(piece) == Some((mark.route, backwards)) { short } else { Self { from, ..short } }
    }

    /// Its mark, and whether it faces where that route begins. It looks through every piece for its own.
    pub fn on_track(&self, track: &Track) -> Option<(Mark, bool)> {
        let (piece, _) = track.pieces().find(|(_, piece)| piece.id() == self.on)?;
        self.on_piece(track, piece).ok()
    }

    /// The same, for a piece that has been found.
    pub(crate) fn on_piece(&self, track: &Track, piece: PieceId) -> Result<(Mark, bool), Misplaced> {
        let laid = track.piece(piece);
        if laid.deck().is_some() {
            return Err(Misplaced::OnDeck);
        }
        let (route, backwards) = self.route(laid).ok_or(Misplaced::NoRoute)?;
        let length = laid.routes()[route].length();
        match self.offset.unwrap_or(if backwards { 0.0 } else { length }) {
            offset if offset > length + OVERRUN => Err(Misplaced::PastEnd(length)),
            offset => Ok((Mark { piece, route, offset: offset.min(length) }, backwards)),
        }
    }

    /// The first route of a piece that runs as it says, and whether it does so backwards.
    pub(crate) fn route(&self, piece: &Piece) -> Option<(usize, bool)> {
        let suits = |name: &Option<String>, end: Option<End>| {
            name.as_ref()
                .is_none_or(|name| end.is_some_and(|end| piece.end_name(end).eq_ignore_ascii_case(name)))
        };
        let mut ways = (0..piece.routes().len()).flat_map(|route| [(route, false), (route, true)]);
        ways.find(|&(route, backwards)| {
            let [from, facing] = ends(piece, route, backwards);
            suits(&self.from, from) && suits(&self.facing, facing)
        })
    }
}

/// The ends by which a route is entered and left.
fn ends(piece: &Piece, route: usize, backwards: bool) -> [Option<End>; 2] {
    let [first, last] = piece.joins(route);
    if backwards { [last, first] } else { [first, last] }
}
