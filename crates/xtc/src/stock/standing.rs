//! Finding the track under a train, of which a file gives only where each car is in plan.

use std::collections::HashMap;

use glam::DVec2;
use tidewater_layout::Layout;
use tidewater_rail::{PieceId, Track, Way};

use crate::survey::{Peg, SPACING, Survey};

/// A bogie is on track that is within this many metres.
const REACH: f64 = 3.0;
const MOST_PLACES: usize = 4;

/// Metres by which a train may be moved along, in the order tried, to clear another or the end of the line.
const NUDGES: [f64; 15] =
    [0.0, 0.1, -0.1, 0.3, -0.3, 0.7, -0.7, 1.5, -1.5, 3.0, -3.0, 6.0, -6.0, 10.0, -10.0];

/// Trains are stood at least this many metres apart.
const ROOM: f64 = 0.02;

/// A train has its brakes on if the slope under it is more than this.
const ROLLS_AWAY: f64 = 0.001;

/// Where a train's front is, as a layout says it.
pub struct Place {
    pub on: String,
    pub offset: f64,
    pub facing: String,
    pub is_on_grade: bool,
}

/// A part of a way, by the distances along it.
type Stretch = (Way, [f64; 2]);

/// The track, and the trains that have been stood on it.
pub struct Yard<'a> {
    track: &'a Track,
    survey: &'a Survey,
    layers: &'a [i64],
    /// By piece and route, from where that begins.
    taken: HashMap<(PieceId, usize), Vec<[f64; 2]>>,
}

impl<'a> Yard<'a> {
    pub fn new(track: &'a Track, survey: &'a Survey, layers: &'a [i64]) -> Self {
        Self { track, survey, layers, taken: HashMap::new() }
    }

    /// The place for a train, under which the layout's points are then set. Each bogie comes with its distance behind
    /// the front.
    pub fn stand(
        &mut self,
        bogies: &[(f64, DVec2)],
        length: f64,
        layer: i64,
        layout: &mut Layout,
    ) -> Option<Place> {
        // The first bogie may have been left beyond the end of the line.
        let (behind, places) = (0..bogies.len()).find_map(|index| {
            let ahead = (bogies[index & !1].1 - bogies[index | 1].1).normalize_or(DVec2::Y);
            Some((bogies[index].0, self.under(bogies[index].1, ahead, layer)))
                .filter(|(_, places)| !places.is_empty())
        })?;
        let mut tries = NUDGES
            .into_iter()
            .flat_map(|nudge| places.iter().map(move |&(way, along)| (way, along + behind + nudge)));
        let path = tries.find_map(|(way, along)| {
            let (front, along) = self.advance(way, along)?;
            self.trail(front, along, length, bogies)
                .filter(|path| path.iter().all(|&stretch| self.is_free(stretch)))
        })?;
        // The path runs from the front backwards.
        let (rearwards, [along, _]) = path[0];
        let (piece, front) = (self.track.piece(rearwards.piece), rearwards.reversed());
        let facing = match self.track.exit(front) {
            Some(port) => piece.end_name(port.end),
            None if !front.backwards => "end",
            None => return None,
        };
        for &(way, range) in &path {
            let range = self.on_route((way, range));
            self.taken.entry((way.piece, way.route)).or_default().push(range);
            let (shape, settings) =
                (&mut layout.track[way.piece.0].shape, self.track.piece(way.piece).settings());
            let opens =
                |setting: &usize| settings.get(*setting).is_some_and(|it| it.routes.contains(&way.route));
            shape
                .setting()
                .into_iter()
                .chain(0..settings.len())
                .find(opens)
                .into_iter()
                .for_each(|setting| shape.set(setting));
        }
        let offset = self.on_route((rearwards, [along; 2]))[0];
        Some(Place {
            on: piece.id().to_owned(),
            offset: (offset * 1e3).floor().max(0.0) / 1e3,
            facing: facing.to_owned(),
            is_on_grade: path.iter().any(|(way, _)| self.track.route(*way).max_slope() > ROLLS_AWAY),
        })
    }

    /// The ways that a bogie may be on, and how far along. Of tracks above one another, that in the car's layer is first.
    fn under(&self, at: DVec2, ahead: DVec2, layer: i64) -> Vec<(Way, f64)> {
        let candidate = |peg: &Peg| {
            let ((way, along), own) = (peg.on?, peg.pose.ahead());
            let length = self.track.route(way).length();
            let along = (along + (at - peg.at()).dot(own).clamp(-SPACING, SPACING)).clamp(0.0, length);
            let doubts = [
                (self.layers[way.piece.0] != layer, 0.6),
                (peg.is_hidden(), 0.3),
                (!self.track.piece(way.piece).is_open(way.route), 0.05),
            ];
            let miss = self.track.route(way).pose(along).position.truncate().distance(at)
                + doubts.iter().filter(|doubt| doubt.0).map(|doubt| doubt.1).sum::<f64>()
                + own.perp_dot(ahead).abs();
            let place = if own.dot(ahead) < 0.0 { (way.reversed(), length - along) } else { (way, along) };
            (own.dot(ahead).abs() > 0.7).then_some((miss, place))
        };
        let mut found = Vec::from_iter(self.survey.near(at, REACH).filter_map(candidate));
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.dedup_by_key(|(_, (way, _))| *way);
        found.into_iter().take(MOST_PLACES).map(|(_, place)| place).collect()
    }

    /// The same place on the way that it falls in, as the points lie.
    fn advance(&self, mut way: Way, mut along: f64) -> Option<(Way, f64)> {
        while along > self.track.route(way).length() {
            (along, way) = (along - self.track.route(way).length(), self.track.after(way)?);
        }
        while along < 0.0 {
            way = self.track.after(way.reversed())?.reversed();
            along += self.track.route(way).length();
        }
        Some((way, along))
    }

    /// The track under a train, from its front backwards. At points it takes the route that is nearest to its bogies.
    fn trail(&self, front: Way, along: f64, length: f64, bogies: &[(f64, DVec2)]) -> Option<Vec<Stretch>> {
        let (mut way, mut from) = (front.reversed(), self.track.route(front).length() - along);
        let (mut path, mut gone) = (Vec::new(), 0.0);
        while path.len() <= self.track.pieces().len() {
            let room = self.track.route(way).length() - from;
            path.push((way, [from, from + room.min(length - gone)]));
            gone += room;
            if gone >= length + ROOM {
                return Some(path);
            }
            let port = self.track.beyond(way)?;
            let piece = self.track.piece(port.piece);
            let ways = self.track.ways_from(port);
            let miss = |way: &Way| {
                let along = self.track.route(*way).length().min(bogies[bogies.len() - 1].0 - gone).max(0.0);
                let own =
                    self.track.route(*way).pose(self.on_route((*way, [along; 2]))[0]).position.truncate();
                own.distance(between(bogies, gone + along))
                    + if piece.is_open(way.route) { 0.0 } else { 0.05 }
            };
            (way, from) = (ways.min_by(|a, b| miss(a).total_cmp(&miss(b)))?, 0.0);
        }
        None
    }

    /// A stretch by its distances from where the route begins, the lesser first.
    fn on_route(&self, (way, [from, to]): Stretch) -> [f64; 2] {
        let length = self.track.route(way).length();
        if way.backwards { [length - to, length - from] } else { [from, to] }
    }

    fn is_free(&self, stretch: Stretch) -> bool {
        let [from, to] = self.on_route(stretch);
        let mut others = self.taken.get(&(stretch.0.piece, stretch.0.route)).into_iter().flatten();
        others.all(|other| other[1] + ROOM < from || other[0] - ROOM > to)
    }
}

/// The place on the line through some bogies that is so far behind the front.
fn between(bogies: &[(f64, DVec2)], behind: f64) -> DVec2 {
    let next = bogies.partition_point(|bogie| bogie.0 < behind).clamp(1, bogies.len() - 1);
    let (near, far) = (bogies[next - 1], bogies[next]);
    near.1.lerp(far.1, (behind - near.0) / (far.0 - near.0).max(1e-6))
}
