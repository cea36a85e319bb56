//! Writing pieces of track.

use tidewater_rail::{End, Hand, LINK_RADIUS, PieceKind, Section, SectionRoute, Setting, Waypoint};
use toml_edit::Key;

use super::{
    read_track::STRUCTURES,
    text::{Text, column, list, number, numbers, quoted, spot},
};
use crate::{Nominal, Placement, Shape, TrackPiece};

impl Text {
    pub(super) fn piece(&mut self, piece: &TrackPiece) {
        let TrackPiece { id, start, by, shape, gauge, part, nominal, structure } = piece;
        let kind = shape.kind();
        self.heading("[[track]]").text("id", id).text("kind", kind.name());
        self.optional("part", part.as_deref().map(quoted)).number("gauge", *gauge);
        let nominal =
            nominal.map(|Nominal { length, radius }| list([length].into_iter().chain(radius).map(number)));
        self.optional("nominal", nominal);
        let structure = STRUCTURES.into_iter().find(|(_, works)| Some(*works) == *structure);
        self.optional("structure", structure.map(|(name, _)| quoted(name)));
        match (start, shape) {
            (Placement::At { at, heading }, _) => self.raw("at", spot(*at)).number("heading", *heading),
            (Placement::After(end), Shape::Link { .. }) => self.text("from", &end.to_string()),
            (Placement::After(end), _) => self.text("after", &end.to_string()),
        };
        if let Some(end) = shape.ends().nth(by.0).filter(|_| *by != End::START) {
            self.text("by", end);
        }
        match kind {
            PieceKind::Turnout(Hand::Left) | PieceKind::CattleDock(Hand::Left) => self.text("hand", "left"),
            PieceKind::Turnout(Hand::Right) | PieceKind::CattleDock(Hand::Right) => {
                self.text("hand", "right")
            }
            PieceKind::Wye => self.text("hand", "wye"),
            _ => self,
        };
        match *shape {
            Shape::Straight { length, grade, .. } => {
                self.number("length", length).unless(0.0, "grade", grade)
            }
            Shape::Arc { radius, angle, grade, cant } => self
                .number("radius", radius)
                .number("angle", angle)
                .unless(0.0, "grade", grade)
                .number("cant", cant),
            Shape::Turnout { radius, route, grade, .. } => {
                self.number("radius", radius).setting(shape, route).unless(0.0, "grade", grade)
            }
            Shape::Crossing { length, angle, route, grade, .. } => {
                self.number("length", length).number("angle", angle);
                self.setting(shape, route).unless(0.0, "grade", grade)
            }
            Shape::Turntable { length, ref roads, route } => {
                let roads = roads.iter().map(|road| (&*road.name, number(road.angle)));
                self.number("length", length).raw("roads", named(roads));
                self.text("route", shape.ends().nth(route.0).unwrap_or("start"))
            }
            Shape::Link { ref to, radius, cant } => {
                self.text("to", &to.to_string()).unless(LINK_RADIUS, "radius", radius).number("cant", cant)
            }
            Shape::Curve { ref through, grade, cant } => self
                .raw("through", column(through.iter().map(waypoint)))
                .unless(0.0, "grade", grade)
                .number("cant", cant),
            Shape::Section { ref section, route, grade } => {
                self.section(section).setting(shape, route).unless(0.0, "grade", grade)
            }
            Shape::BufferStop => self,
        };
    }

    fn setting(&mut self, shape: &Shape, setting: usize) -> &mut Self {
        self.optional("route", shape.settings().get(setting).map(|setting| quoted(&setting.name)))
    }

    fn section(&mut self, Section { ends, routes, settings }: &Section) -> &mut Self {
        let name = |end: End| ends.get(end.0).map(|end| quoted(&end.name));
        let route = |SectionRoute { from, through, to }: &SectionRoute| {
            list(name(*from).into_iter().chain(through.iter().map(waypoint)).chain(to.and_then(name)))
        };
        let opened = |setting: &Setting| list(setting.routes.iter().map(|route| (route + 1).to_string()));
        self.raw("ends", named(ends.iter().map(|end| (&*end.name, waypoint(&end.place)))));
        self.raw("routes", column(routes.iter().map(route)));
        let each = settings.iter().map(|setting| (&*setting.name, opened(setting)));
        self.optional("settings", (!settings.is_empty()).then(|| named(each)))
    }
}

fn waypoint(&Waypoint { at, heading, height, grade }: &Waypoint) -> String {
    numbers(&Vec::from_iter([at.x, at.y, heading].into_iter().chain(height).chain(height.and(grade))))
}

/// A table on one line, whose keys are the user's own names.
fn named<'a>(values: impl Iterator<Item = (&'a str, String)>) -> String {
    let each = values.map(|(name, value)| format!("{} = {value}", Key::new(name)));
    format!("{{ {} }}", each.collect::<Vec<_>>().join(", "))
}
