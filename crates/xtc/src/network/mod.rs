//! The track of a plan at full size: pieces, the routes through them, and the joints between them.

mod joints;
mod paths;
mod relax;

use std::ops::Range;

use glam::{DAffine2, DVec2};
use tidewater_input::Finding;
use tidewater_layout::{Nominal, Shape};
use tidewater_rail::Works;

use crate::{
    file::{self, Form, Level},
    line::{Line, Mark},
    report::{Kind, Report},
    scale,
};

/// A shape whose end is more than this many metres from where the file says is not believed.
const ASTRAY: f64 = 3.0;

/// A route is a straight or an arc if it strays from one by no more than this many metres.
const EVEN_WITHIN: f64 = 0.01;
/// A maker's piece that turns by fewer radians is a straight.
const LEAST_TURN: f64 = 0.01;
/// The most metres of track in a plan, and the most ends and turntables, which cost much and add no length.
const MOST_TRACK: f64 = 500_000.0;
const MOST_ENDS: usize = 100_000;
const MOST_TURNTABLES: usize = 200;

const BARE: Kind =
    Kind::left_out("piece that has no ends or no track", "pieces that have no ends or no track");

/// From a file's inches to a layout's metres.
#[derive(Clone, Copy)]
pub struct Enlargement {
    /// Metres for each inch.
    pub factor: f64,
    /// The place in the file that becomes the origin.
    pub middle: DVec2,
}

impl Enlargement {
    pub fn frame(self) -> DAffine2 {
        DAffine2::from_scale(DVec2::splat(self.factor)) * DAffine2::from_translation(-self.middle)
    }
}

pub struct Network {
    pub pieces: Vec<Piece>,
    /// How many joints there are, open ends included.
    pub joints: usize,
}

pub struct Piece {
    pub span: Range<usize>,
    /// What the file numbers it.
    pub index: i64,
    pub layer: i64,
    pub part: String,
    /// What a maker's piece measured before anything was done to its joints.
    pub nominal: Option<Nominal>,
    pub gauge: f64,
    pub works: Option<Works>,
    pub ends: Vec<End>,
    pub routes: Vec<Route>,
    /// Each with the routes that it opens. There are none, or several.
    pub settings: Vec<(String, Vec<usize>)>,
    /// The setting that is chosen, or the road that a turntable is lined up with.
    pub selected: usize,
    /// The radius of its pit, if it is a turntable. It then has no routes.
    pub pit: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct End {
    /// Facing out of its piece.
    pub mark: Mark,
    pub beyond: Beyond,
    /// Any height in it is in metres.
    pub level: Level,
    /// Shared with the end that it is joined to.
    pub joint: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Beyond {
    Nothing,
    Buffers,
    /// The track with this number in the file, until the ends have been matched.
    Named(i64),
    /// A piece, and one of its ends.
    End(usize, usize),
}

pub struct Route {
    pub ends: [usize; 2],
    pub line: Line,
    /// Whether it was drawn as one straight or one arc.
    pub is_even: bool,
}

impl Route {
    fn new(ends: [usize; 2], line: Line) -> Self {
        Self { ends, is_even: line.is_even(EVEN_WITHIN), line }
    }
}

/// What the pieces so far come to.
#[derive(Default)]
struct Totals {
    metres: f64,
    ends: usize,
    turntables: usize,
}

impl Totals {
    /// Counts a piece. The error is the limit that it passes, in words.
    fn add(&mut self, piece: &Piece) -> Result<(), String> {
        self.metres += piece.routes.iter().map(|route| route.line.length()).sum::<f64>();
        self.ends += piece.ends.len();
        self.turntables += usize::from(piece.pit.is_some());
        if self.metres > MOST_TRACK {
            Err(format!("{} km of track at full size", MOST_TRACK / 1e3))
        } else if self.ends > MOST_ENDS {
            Err(format!("{MOST_ENDS} ends of track"))
        } else if self.turntables > MOST_TURNTABLES {
            Err(format!("{MOST_TURNTABLES} turntables"))
        } else {
            Ok(())
        }
    }
}

impl Network {
    /// The pieces with their ends matched up, though they may not yet quite meet; unless there is too much of them.
    pub fn new(tracks: &[file::Track], enlargement: Enlargement, report: &mut Report) -> Option<Self> {
        let (mut pieces, mut totals) = (Vec::with_capacity(tracks.len()), Totals::default());
        for track in tracks {
            let Some(piece) = Piece::new(track, enlargement, report) else {
                report.count(BARE, &track.span, &track.title.whole());
                continue;
            };
            if let Err(most) = totals.add(&piece) {
                report.too_much(most, &track.span);
                return None;
            }
            pieces.push(Piece { nominal: piece.measured(), ..piece });
        }
        joints::link(&mut pieces, report);
        joints::absorb_slivers(&mut pieces, report);
        Some(Self { joints: joints::number(&mut pieces), pieces })
    }

    /// Moves the pieces until joined ends meet exactly, and no others do.
    pub fn close_gaps(&mut self, report: &mut Report) {
        relax::close_gaps(self, report);
        joints::clear_buffer_stops(&mut self.pieces);
        joints::part_open_ends(&mut self.pieces);
    }

    /// Where each joint is.
    pub fn places(&self) -> Vec<DVec2> {
        let mut places = vec![DVec2::ZERO; self.joints];
        self.pieces.iter().flat_map(|piece| &piece.ends).for_each(|end| places[end.joint] = end.mark.at);
        places
    }

    /// Every route, with its piece and the joints at its ends.
    pub fn routes(&self) -> impl Iterator<Item = (usize, &Route, [usize; 2])> {
        self.pieces.iter().enumerate().flat_map(|(index, piece)| {
            piece.routes.iter().map(move |route| (index, route, route.ends.map(|end| piece.ends[end].joint)))
        })
    }
}

impl Piece {
    fn measured(&self) -> Option<Nominal> {
        let route = self.routes.first().filter(|_| !self.part.is_empty())?;
        let (length, turn) = (route.line.length(), route.line.turn().abs());
        let radius = (self.is_plain() && route.is_even).then(|| crate::rounded(length / turn.max(1e-9), 4));
        let radius = radius.filter(|radius| turn > LEAST_TURN && Shape::RADII.contains(radius));
        (length >= 0.1).then(|| Nominal { length: crate::rounded(length, 4), radius })
    }

    fn new(track: &file::Track, enlargement: Enlargement, report: &mut Report) -> Option<Self> {
        let (frame, factor) = (enlargement.frame(), enlargement.factor);
        let end = |end: &file::End| End {
            mark: end.mark.moved(frame),
            beyond: end.other.map_or(Beyond::Nothing, Beyond::Named),
            level: if let Level::Given(height) = end.level {
                Level::Given(height * factor)
            } else {
                end.level
            },
            joint: 0,
        };
        let marked = [(track.is_hidden, Works::Tunnel), (track.is_bridge, Works::Bridge)];
        let mut piece = Self {
            span: track.span.clone(),
            index: track.index,
            layer: track.layer,
            part: track.title.whole(),
            nominal: None,
            gauge: scale::gauge(&track.scale),
            works: marked.into_iter().find_map(|(is_marked, works)| is_marked.then_some(works)),
            ends: track.ends.iter().map(end).collect(),
            routes: Vec::new(),
            settings: Vec::new(),
            selected: 0,
            pit: None,
        };
        match &track.form {
            _ if piece.ends.is_empty() => return None,
            Form::Plain(line) => piece.lay_plain(line.moved(frame), report),
            Form::Circle(line) => {
                piece.lay_plain(line.moved(frame), report);
                if piece
                    .ends
                    .iter()
                    .all(|end| end.beyond == Beyond::Nothing && end.level == piece.ends[0].level)
                {
                    piece.ends.iter_mut().for_each(|end| end.beyond = Beyond::Named(track.index));
                }
            }
            Form::Sectional { segments, paths, selected } => {
                let segments = Vec::from_iter(segments.iter().map(|line| Some(line.as_ref()?.moved(frame))));
                paths::lay(&mut piece, &segments, paths, *selected, report);
            }
            &Form::Turntable { centre, radius, selected } => {
                piece.selected = selected.min(piece.ends.len() - 1);
                piece.dig(frame.transform_point2(centre), radius * factor);
            }
        }
        (piece.pit.is_some() || !piece.routes.is_empty()).then_some(piece)
    }

    fn lay_plain(&mut self, line: Line, report: &mut Report) {
        let ends = [self.ends[0].mark, self.ends[1].mark];
        let miss =
            |line: &Line| (0..2).map(|side| line.tips()[side].at.distance(ends[side].at)).fold(0.0, f64::max);
        let reversed = line.reversed();
        let mut line = if miss(&reversed) + 0.5 < miss(&line) { reversed } else { line };
        if miss(&line) > ASTRAY || miss(&line).is_nan() {
            let message = format!(
                "the shape of track {} misses its ends, so it takes the smoothest line between them",
                self.index
            );
            report.add(Finding::warning("damaged-track", message), &self.span);
            line = Line::between(ends[0].reversed(), ends[1]);
        }
        self.routes.push(Route::new([0, 1], line));
    }

    /// Makes it a turntable, with each end square to the rim and clear of the next.
    fn dig(&mut self, centre: DVec2, radius: f64) {
        let radius = radius.clamp(Shape::DECKS.start() / 2.0, Shape::DECKS.end() / 2.0);
        let angle = |end: &End| (end.mark.at - centre).normalize_or(end.mark.ahead).to_angle();
        let mut roads = Vec::from_iter(self.ends.iter_mut().map(|end| (angle(end), end)));
        roads.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (spacing, mut last) = ((Shape::ROAD_SPACING + 0.01).to_radians(), f64::MIN);
        let (mut left, limit) = (roads.len() as f64, roads[0].0 + std::f64::consts::TAU);
        for (angle, end) in roads {
            last = angle.max(last + spacing).min(limit - left * spacing);
            left -= 1.0;
            let out = DVec2::from_angle(last);
            end.mark = Mark { at: centre + out * radius, ahead: out };
        }
        (self.pit, self.routes, self.settings) = (Some(radius), Vec::new(), Vec::new());
    }

    /// Whether it is one route between its only two ends.
    pub fn is_plain(&self) -> bool {
        self.routes.len() == 1 && self.ends.len() == 2
    }
}
