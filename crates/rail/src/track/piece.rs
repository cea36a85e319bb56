//! A piece of track: the routes through it, and the ends by which it joins others.

use std::sync::Arc;

use glam::DVec2;

use super::{
    Deck, End, PieceKind, Pose, STANDARD_GAUGE, Setting, Table, Works,
    bend::Bend,
    cant::MAX_CANT,
    link::{self, LinkError},
    route::{Profile, Route},
    section::Names,
};

/// The ends of a route that leads from `start` to `end`.
pub(super) const THROUGH: [End; 2] = [End::START, End::END];

/// A piece of track in its place. Lengths and radii are positive metres, and slopes are rise over run.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    id: String,
    kind: PieceKind,
    /// Each faces out of the piece.
    pub(super) ends: Vec<Pose>,
    pub(super) routes: Vec<Route>,
    /// The ends where each route begins and finishes. A turntable's deck may lead to none.
    pub(super) joins: Vec<[Option<End>; 2]>,
    pub(super) setting: usize,
    pub(super) deck: Option<Box<Deck>>,
    pub(super) broken: bool,
    /// As typed, in place of the default.
    pub(super) cant: Option<f64>,
    /// A section's.
    pub(super) names: Option<Arc<Names>>,
    pub(super) table: Option<Box<Table>>,
    gauge: f64,
    works: Option<Works>,
}

impl Piece {
    /// Straight track that leaves along `start`.
    pub fn straight(id: &str, start: Pose, length: f64, slope: f64) -> Self {
        Self::straight_of_kind(id, PieceKind::Straight, start, length, slope)
    }

    /// Straight track with something built on or beside it: an engine shed, a level crossing or a cattle dock.
    pub fn straight_of_kind(id: &str, kind: PieceKind, start: Pose, length: f64, slope: f64) -> Self {
        let route = Route::new(&start, &[Bend::straight(length)], Profile::even(slope));
        Self::of_routes(id, kind, [(route, THROUGH)])
    }

    /// An arc that turns right by `degrees`, or left if they are negative.
    pub fn arc(id: &str, start: Pose, radius: f64, degrees: f64, slope: f64) -> Self {
        let route = Route::new(&start, &[Bend::arc(radius, -degrees.to_radians())], Profile::even(slope));
        Self::of_routes(id, PieceKind::Arc, [(route, THROUGH)])
    }

    /// Track between two ends of other pieces, each given as [`Piece::end`] gives it, facing out of its
    /// piece. No curve is tighter than `least_radius`, and curvature, height and slope blend from one end to
    /// the other.
    pub fn link(id: &str, from: Pose, to: Pose, least_radius: f64) -> Result<Self, LinkError> {
        let route = link::solve(&from, &to.reversed(), least_radius)?;
        Ok(Self::of_routes(id, PieceKind::Link, [(route, THROUGH)]))
    }

    /// A buffer stop that faces whatever arrives along `start`.
    pub fn buffer_stop(id: &str, start: Pose) -> Self {
        Self { ends: vec![start.reversed()], ..Self::of_routes(id, PieceKind::BufferStop, []) }
    }

    /// A piece whose ends are where its routes begin and finish.
    pub(super) fn of_routes(
        id: &str,
        kind: PieceKind,
        routes: impl IntoIterator<Item = (Route, [End; 2])>,
    ) -> Self {
        let (routes, joins): (Vec<_>, Vec<_>) =
            routes.into_iter().map(|(route, ends)| (route, ends.map(Some))).unzip();
        let end = |end: usize| {
            routes.iter().zip(&joins).find_map(|(route, joins): (&Route, &[Option<End>; 2])| {
                let side = joins.iter().position(|&join| join == Some(End(end)))?;
                Some(if side == 0 { route.pose(0.0).reversed() } else { route.pose(route.length()) })
            })
        };
        let ends = (0..kind.ends().len()).filter_map(end).collect();
        Self {
            id: id.to_owned(),
            kind,
            ends,
            routes,
            joins,
            setting: 0,
            deck: None,
            broken: false,
            cant: None,
            names: None,
            table: None,
            gauge: STANDARD_GAUGE,
            works: None,
        }
    }

    /// The same piece with its points lying for one of [`Piece::settings`].
    #[must_use]
    pub fn set_for(self, setting: usize) -> Self {
        Self { setting: if setting < self.settings().len() { setting } else { 0 }, ..self }
    }

    /// The same plain track with this cant on its tightest curve, in metres from 0 to [`MAX_CANT`], in place of
    /// the default. Cant depends on the neighbours, so it shows once the piece is in a [`super::Track`].
    #[must_use]
    pub fn canted(self, cant: f64) -> Self {
        Self { cant: Some(cant.clamp(0.0, MAX_CANT)), ..self }
    }

    /// The same piece with this many metres between its rails.
    #[must_use]
    pub fn gauged(mut self, gauge: f64) -> Self {
        self.routes.iter_mut().for_each(|route| route.set_gauge(gauge));
        Self { gauge, ..self }
    }

    /// The same piece in a tunnel, on a bridge, or however the ground would have it.
    #[must_use]
    pub fn with_works(self, works: Option<Works>) -> Self {
        Self { works, ..self }
    }

    /// Where a piece of this shape must start if a train along `entry` is to come into it by `end`.
    pub fn start_for(&self, end: End, entry: Pose) -> Pose {
        let (start, by) = (self.start(), self.ends[end.0].reversed());
        let turn = DVec2::new(by.ahead().dot(entry.ahead()), by.ahead().perp_dot(entry.ahead()));
        let offset = start.position - by.position;
        let position = entry.position + turn.rotate(offset.truncate()).extend(offset.z);
        Pose::along(position, turn.rotate(start.ahead()).extend(0.0))
    }

    /// The name that the layout knows it by.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What it is.
    pub fn kind(&self) -> PieceKind {
        self.kind
    }

    /// Metres between the insides of its rails.
    pub fn gauge(&self) -> f64 {
        self.gauge
    }

    /// What it must be in or on.
    pub fn works(&self) -> Option<Works> {
        self.works
    }

    /// Its start, facing into the piece.
    pub fn start(&self) -> Pose {
        self.ends[0].reversed()
    }

    /// The ways through it: none for a buffer stop; for a turnout, to `end` and then to `branch`.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The ends where a route begins and finishes. A turntable's deck has one only where it meets a road, and a
    /// section's route that finishes at buffers has none there.
    pub fn joins(&self, route: usize) -> [Option<End>; 2] {
        self.joins[route]
    }

    /// Whether a route finishes at buffers of the piece's own.
    pub fn ends_at_buffers(&self, route: usize) -> bool {
        self.kind == PieceKind::Section && self.joins[route][1].is_none()
    }

    /// Whether it is a buffer stop, or a section that has any.
    pub fn has_buffers(&self) -> bool {
        self.kind == PieceKind::BufferStop || (0..self.routes.len()).any(|route| self.ends_at_buffers(route))
    }

    /// The face of each of its buffers, facing into them. A route that only stops short along another has none to show.
    pub fn buffers(&self) -> Vec<Pose> {
        let is_fouled = |own: usize, face: &Pose| {
            let passes = |route: &Route| {
                let steps = route.length().ceil().min(200.0);
                let mut places =
                    (0..=steps as u32).map(|step| route.pose(route.length() * f64::from(step) / steps));
                places.any(|pose| pose.position.distance(face.position + face.direction * 1.5) < 0.9)
            };
            self.routes.iter().enumerate().any(|(index, route)| index != own && passes(route))
        };
        let dead = self.routes.iter().enumerate().filter(|(index, _)| self.ends_at_buffers(*index));
        let faces = dead.map(|(index, route)| (index, route.pose(route.length())));
        let clear = faces.filter(|(index, face)| !is_fouled(*index, face)).map(|(_, face)| face);
        clear.chain((self.kind == PieceKind::BufferStop).then(|| self.start())).collect()
    }

    /// The ways that its points can lie; none if it has no points.
    pub fn settings(&self) -> &[Setting] {
        self.names.as_ref().map_or(self.kind.fixed_settings(), |names| &names.settings)
    }

    /// How its points lie, as a place in [`Piece::settings`]; 0 if it has none.
    pub fn setting(&self) -> usize {
        self.setting
    }

    /// Whether the points lie for this route. A piece with no points is open for every route.
    pub fn is_open(&self, route: usize) -> bool {
        self.settings().get(self.setting).is_none_or(|setting| setting.routes.contains(&route))
    }

    /// The first of its settings that opens all of these routes.
    pub fn setting_for(&self, routes: &[usize]) -> Option<usize> {
        self.settings().iter().position(|setting| routes.iter().all(|route| setting.routes.contains(route)))
    }

    /// The route that a train takes from this end, and whether it goes along it backwards. It is an open one
    /// if there is any; otherwise the train trails through the points.
    pub fn route_from(&self, end: End) -> Option<(usize, bool)> {
        let leading = || (0..self.joins.len()).filter(|&route| self.joins[route].contains(&Some(end)));
        let route = leading().find(|&route| self.is_open(route)).or_else(|| leading().next())?;
        Some((route, self.joins[route][0] != Some(end)))
    }

    /// Whether its buffers have given way.
    pub fn is_broken(&self) -> bool {
        self.broken
    }

    /// One of its ends, facing out of the piece: the pose from which the next piece starts. It is the end as
    /// typed, without the vertical curve and the cant that its route may have there.
    pub fn end(&self, end: End) -> Option<Pose> {
        self.ends.get(end.0).copied()
    }

    /// All of its ends, each facing out of the piece.
    pub fn ends(&self) -> impl Iterator<Item = (End, Pose)> {
        self.ends.iter().enumerate().map(|(index, pose)| (End(index), *pose))
    }

    /// The name of one of its ends, in files and reports.
    pub fn end_name(&self, end: End) -> &str {
        match (&self.deck, &self.names) {
            (Some(deck), _) => &deck.roads[end.0].name,
            (_, Some(names)) => &names.ends[end.0],
            _ => self.kind.ends()[end.0],
        }
    }

    /// The names of where a route begins and finishes, which tell it from the piece's others. A deck has its own,
    /// whatever roads it meets.
    pub fn route_ends(&self, route: usize) -> [&str; 2] {
        match (self.joins[route], &self.names) {
            ([Some(from), _], Some(names)) => [self.end_name(from), &names.finishes[route]],
            ([Some(from), Some(to)], _) if self.deck.is_none() => [from, to].map(|end| self.end_name(end)),
            _ => ["back", "front"],
        }
    }
}
