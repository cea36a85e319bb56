//! What is written on the plan. The most telling labels come first, and so have the pick of the room.

use std::{collections::HashSet, ops::Range};

use glam::{DVec2, IVec2};
use tidewater_layout::{civil::Course, decimal};
use tidewater_rail::{PieceId, Pose};

use super::{
    Subject, grades,
    lettering::{Room, Spot},
    profile,
    sheet::Frame,
    svg::{Anchor, Svg, Type},
    track::spot,
};

const PIECE: Type = Type::new("piece", 1.8);
const POINTWORK: Type = Type::new("pointwork", 1.8);
pub(super) const HEIGHT: Type = Type::new("height", 1.8);
pub(super) const STATION: Type = Type::new("station", 2.8);

/// The places along a length of track at which its label is tried, as shares of it.
const TRIED: [f64; 7] = [0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86];
/// Pieces of fewer millimetres are too small to point to, and have no label.
const LEAST_LABELLED: f64 = 1.5;
/// Heights along one line are at least so many millimetres apart.
const HEIGHTS_APART: f64 = 35.0;

/// `lines` are those that have a profile.
pub(super) fn letter<'a>(
    svg: &mut Svg,
    room: &mut Room,
    frame: &Frame,
    subject: &Subject<'a>,
    lines: &[Course<'a>],
) {
    let mut letterer = Letterer { room, frame, subject, levels: HashSet::new() };
    svg.group("signals", |svg| letterer.signals(svg));
    svg.group("stops", |svg| letterer.stops(svg));
    svg.group("lines", |svg| {
        lines.iter().enumerate().for_each(|(index, line)| letterer.origin(svg, index, *line))
    });
    svg.group("dimensions", |svg| letterer.pieces(svg));
}

/// Spot heights take what room is left, and are not missed if there is none.
pub(super) fn give_heights(svg: &mut Svg, room: &mut Room, frame: &Frame, subject: &Subject) {
    let mut letterer = Letterer { room, frame, subject, levels: HashSet::new() };
    if !subject.is_level() {
        svg.group("heights", |svg| subject.civil.courses().for_each(|course| letterer.heights(svg, course)));
    }
}

/// A signal's post and head, on the left of trains that go along a spot. Gives the middle of the head.
pub(super) fn signal(svg: &mut Svg, Spot { at, along, half_width }: Spot) -> DVec2 {
    let foot = at - along.perp() * (half_width + 1.1);
    svg.line("rule", [at, foot, foot + along * 1.2]);
    svg.circle("signal", foot + along * 1.7, 0.55);
    foot + along * 1.7
}

/// The mark of a platform.
pub(super) fn stop(svg: &mut Svg, at: DVec2) {
    svg.shape("stop", [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|out| at + out * 1.1));
}

struct Letterer<'a, 'b> {
    room: &'b mut Room,
    frame: &'b Frame,
    subject: &'b Subject<'a>,
    /// The heights that have been given, each with its square of the paper, so that a level yard has few.
    levels: HashSet<(IVec2, String)>,
}

impl<'a> Letterer<'a, '_> {
    fn spot(&self, piece: PieceId, pose: &Pose) -> Spot {
        spot(self.frame, pose, self.subject.track.piece(piece).gauge())
    }

    fn signals(&mut self, svg: &mut Svg) {
        for own in self.subject.layout.posts(self.subject.track).into_iter().map(|post| post.signal) {
            let pose = own.at.pose(self.subject.track);
            let pose = if own.backwards { pose.reversed() } else { pose };
            let spot = self.spot(own.at.piece, &pose);
            let head = signal(svg, spot);
            self.room.take(head - spot.along * 0.6, spot.along, DVec2::new(2.4, 1.2));
        }
    }

    fn stops(&mut self, svg: &mut Svg) {
        for (name, platforms) in &self.subject.stops {
            let spots = Vec::from_iter(
                platforms.iter().map(|mark| self.spot(mark.piece, &mark.pose(self.subject.track))),
            );
            for spot in &spots {
                stop(svg, spot.at);
                self.room.take(spot.at, DVec2::X, DVec2::splat(1.6));
            }
            let clear =
                Vec::from_iter(spots.iter().map(|it| Spot { half_width: it.half_width.max(1.0), ..*it }));
            self.room.letter(svg, STATION, std::slice::from_ref(name), &clear);
        }
    }

    /// Marks where a profile begins, and the way that it goes.
    fn origin(&mut self, svg: &mut Svg, index: usize, line: Course<'a>) {
        let Some((piece, _, leg)) = self.subject.legs(line).next() else { return };
        let start = self.spot(piece, &line.pose(leg.start));
        let middle = start.at + start.along * 2.0;
        svg.shape(
            "solid",
            [start.along.perp(), start.along * 2.3, -start.along.perp()].map(|out| middle + out * 1.6),
        );
        svg.circle("blank", middle, 1.8);
        svg.text(Type::new("heading", 2.4), Anchor::Middle, middle, &profile::letter(index));
        self.room.take(middle + start.along, start.along, DVec2::new(5.6, 3.8));
    }

    /// Like pieces in a row share a label. Pointwork comes first, and then the rest from the longest down.
    fn pieces(&mut self, svg: &mut Svg) {
        let subject = self.subject;
        let mut labels = Vec::new();
        for (id, piece) in subject.track.pieces().filter(|(_, piece)| !piece.kind().is_plain()) {
            let routes = piece.routes().iter().take(4);
            let poses =
                TRIED.iter().flat_map(|share| routes.clone().map(move |it| it.pose(share * it.length())));
            let spots = Vec::from_iter(poses.map(|pose| self.spot(id, &pose)));
            labels.extend((!spots.is_empty()).then(|| (f64::MAX, POINTWORK, self.wordings(id, 1), spots)));
        }
        for course in subject.civil.courses() {
            let legs = subject.legs(course).map(|(id, _, span)| (id, self.wordings(id, 1), span));
            let legs = Vec::from_iter(legs);
            let is_plain = |id: PieceId| subject.track.piece(id).kind().is_plain();
            let bends_alike = |a: &Range<f64>, b: &Range<f64>| {
                let [first, second] = [a, b].map(|span| course.pose(span.start.midpoint(span.end)).curvature);
                first * second > -1e-7
            };
            for row in
                legs.chunk_by(|a, b| a.1 == b.1 && bends_alike(&a.2, &b.2)).filter(|row| is_plain(row[0].0))
            {
                let (id, from, length) =
                    (row[0].0, row[0].2.start, row[row.len() - 1].2.end - row[0].2.start);
                let spots = TRIED.map(|share| self.spot(id, &course.pose(from + share * length)));
                if length * self.frame.zoom >= LEAST_LABELLED {
                    labels.push((length, PIECE, self.wordings(id, row.len()), spots.to_vec()));
                }
            }
        }
        labels.sort_by(|a, b| b.0.total_cmp(&a.0));
        labels
            .iter()
            .for_each(|(_, style, wordings, spots)| _ = self.room.letter(svg, *style, wordings, spots));
    }

    /// What to say of so many like pieces: in full, and then in short.
    fn wordings(&self, id: PieceId, count: usize) -> Vec<String> {
        let (piece, part) = (self.subject.track.piece(id), self.subject.layout.track[id.0].part.as_deref());
        let form = self.subject.forms[id.0];
        let figure = |metres: Option<f64>| metres.map(|metres| self.subject.measure.brief_number(metres));
        let (length, radius) = (figure(form.length), figure(form.radius).map(|radius| format!("R{radius}")));
        let angle = form.angle.map(|angle| format!("{}°", decimal(angle, 1)));
        let words = |words: [Option<String>; 3]| Vec::from_iter(words.into_iter().flatten()).join(" ");
        let short = match (piece.deck(), piece.kind().is_plain(), angle) {
            (Some(_), ..) => words([length.clone().map(|length| format!("Ø{length}")), None, None]),
            (_, _, Some(angle)) => words([radius, Some(angle), None]),
            (_, true, None) => words([length.clone(), radius.map(|radius| format!("min {radius}")), None]),
            (_, false, None) => words([Some(form.name.to_owned()), length.clone(), None]),
        };
        let more = match part.and_then(catalogue_number) {
            Some(number) => Some(format!("[{number}]")),
            None => {
                length.filter(|_| piece.kind().is_plain() && form.angle.is_some()).map(|it| format!("({it})"))
            }
        };
        let times = (count > 1).then(|| format!("{count} ×"));
        let full = more.map(|more| words([times.clone(), Some(short.clone()), Some(more)]));
        full.into_iter().chain([words([times, Some(short), None])]).collect()
    }

    /// The height of the rails where the grade changes.
    fn heights(&mut self, svg: &mut Svg, course: Course<'a>) {
        let Some((piece, ..)) = course.legs().next() else { return };
        let apart = HEIGHTS_APART / self.frame.zoom;
        let grades = grades::along(self.subject, course, apart);
        let Some(last) = grades.last().filter(|last| last.span.end - grades[0].span.start > apart) else {
            return;
        };
        let is_flat = grades.len() == 1 && last.is_level();
        let changes = grades::posts(&grades).take(grades.len() + usize::from(!course.is_loop()));
        let middle = last.span.start.midpoint(last.span.end);
        for (s, height) in
            if is_flat { vec![(middle, course.pose(middle).position.z)] } else { changes.collect() }
        {
            let pose = course.pose(s);
            let spot = self.spot(piece, &pose);
            let spots = [0.0, 2.5, -2.5].map(|by| Spot {
                at: spot.at + spot.along * by,
                half_width: spot.half_width.max(0.5),
                ..spot
            });
            let height = self.subject.height(height);
            let text = if height.starts_with('-') { height } else { format!("+{height}") };
            let square = (spot.at / HEIGHTS_APART).floor().as_ivec2();
            let mut around = (0..9).map(|index| square + IVec2::new(index % 3 - 1, index / 3 - 1));
            let is_given = around.any(|square| self.levels.contains(&(square, text.clone())));
            if !is_given && self.room.letter(svg, HEIGHT, std::slice::from_ref(&text), &spots) {
                svg.circle("spot", spot.at, 0.5);
                self.levels.insert((square, text));
            }
        }
    }
}

/// The last word of a part's name, if it looks like a maker's number.
fn catalogue_number(part: &str) -> Option<&str> {
    let last = part.split_whitespace().next_back()?;
    (last.len() <= 12 && last.contains(|letter: char| letter.is_ascii_digit())).then_some(last)
}
