//! Writing pieces of track.

use tidewater_rail::{End, Hand, LINK_RADIUS, PieceKind};
use toml_edit::Key;

use super::text::{Text, number, spot};
use crate::{Placement, Shape, TrackPiece};

impl Text {
    pub(super) fn piece(&mut self, TrackPiece { id, start, by, shape }: &TrackPiece) {
        let kind = shape.kind();
        self.heading("[[track]]").text("id", id).text("kind", kind.name());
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
            Shape::Arc { radius, angle, grade, cant } => {
                self.number("radius", radius).number("angle", angle).unless(0.0, "grade", grade).cant(cant)
            }
            Shape::Turnout { radius, route, grade, .. } => {
                self.number("radius", radius).setting(kind, route).unless(0.0, "grade", grade)
            }
            Shape::Crossing { length, angle, route, grade, .. } => {
                self.number("length", length).number("angle", angle);
                self.setting(kind, route).unless(0.0, "grade", grade)
            }
            Shape::Turntable { length, ref roads, route } => {
                let roads =
                    roads.iter().map(|road| format!("{} = {}", Key::new(&road.name), number(road.angle)));
                self.number("length", length)
                    .raw("roads", format!("{{ {} }}", roads.collect::<Vec<_>>().join(", ")));
                self.text("route", shape.ends().nth(route.0).unwrap_or("start"))
            }
            Shape::Link { ref to, radius, cant } => {
                self.text("to", &to.to_string()).unless(LINK_RADIUS, "radius", radius).cant(cant)
            }
            Shape::BufferStop => self,
        };
    }

    fn cant(&mut self, cant: Option<f64>) -> &mut Self {
        cant.into_iter().fold(self, |text, cant| text.number("cant", cant))
    }

    fn setting(&mut self, kind: PieceKind, setting: usize) -> &mut Self {
        match kind.settings().get(setting) {
            Some(setting) => self.text("route", setting.name),
            None => self,
        }
    }
}
