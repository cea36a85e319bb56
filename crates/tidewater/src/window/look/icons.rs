//! The icons, drawn as lines so that they are sharp at any scale.
//!
//! Each is figures on a square of 24, parted by `|`: `L` a line through points, `P` a closed one, `F` a filled convex
//! one, `B` a Bézier curve, `O` a circle, `D` a dot, and `A` an arc of a circle between two angles in degrees.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, epaint::CubicBezierShape, vec2};

#[derive(Clone, Copy, PartialEq)]
pub struct Icon(&'static str);

pub const NEW: Icon = Icon("P 5 3 14 3 19 8 19 21 5 21|L 12 10 12 18|L 8 14 16 14");
pub const OPEN: Icon = Icon("L 3 19 3 5 9 5 11 8 19 8 19 11|P 3 19 7 11 22 11 18 19");
pub const RECENT: Icon = Icon("O 12 12 9|L 12 7 12 12 16 14");
pub const EXAMPLES: Icon = Icon("P 3 6 9 4 15 6 21 4 21 18 15 20 9 18 3 20|L 9 4 9 18|L 15 6 15 20");
pub const SAVE: Icon = Icon("P 4 4 17 4 20 7 20 20 4 20|L 8 4 8 9 15 9 15 4|L 8 20 8 14 16 14 16 20");
pub const MORE: Icon = Icon("L 7 10 12 15 17 10");
pub const SOONER: Icon = Icon("L 7 14.5 12 9.5 17 14.5");
pub const STOP: Icon = Icon("P 2 5 22 5 22 13 2 13|L 6.5 9 17.5 9|L 6 13 6 21|L 18 13 18 21");
pub const UNDO: Icon = Icon("L 9 4 4 9 9 14|L 4 9 14 9|A 14 14.5 5.5 -90 90|L 14 20 9 20");
pub const REDO: Icon = Icon("L 15 4 20 9 15 14|L 20 9 10 9|A 10 14.5 5.5 90 270|L 10 20 15 20");
pub const BUILD: Icon = Icon("P 10 6 14 2 22 10 18 14|P 12.5 9 15 11.5 5 21.5 2.5 19");
pub const ENGINE: Icon = Icon(
    "P 2 16 2 5 9 5 9 9 21 9 21 16|L 16 9 16 4 19 4 19 9|O 6.5 18.5 2.5|O 12.5 18.5 2.5|O 18.5 18.5 2.5",
);
pub const WAGON: Icon =
    Icon("P 4 7 20 7 20 16 4 16|L 1 14 4 14|L 20 14 23 14|L 12 7 12 16|O 8 18.5 2.5|O 16 18.5 2.5");
pub const JOBS: Icon =
    Icon("L 8.5 5 5 5 5 21 19 21 19 5 15.5 5|P 8.5 2.5 15.5 2.5 15.5 7 8.5 7|L 8.5 14 11 17 16 11");
pub const WEATHER: Icon = Icon(
    "O 12 12 4|L 12 2 12 5|L 12 19 12 22|L 2 12 5 12|L 19 12 22 12|L 5 5 7 7|L 17 17 19 19|L 5 19 7 17|L 17 7 19 5",
);
pub const WATER: Icon = Icon("B 2 7 10 0 14 14 22 7|B 2 12 10 5 14 19 22 12|B 2 17 10 10 14 24 22 17");
pub const VIEWS: Icon = Icon("B 2 12 8 3 16 3 22 12|B 2 12 8 21 16 21 22 12|O 12 12 3");
pub const PHOTO: Icon = Icon("P 3 7 8 7 9.5 4 14.5 4 16 7 21 7 21 20 3 20|O 12 13 3.7");
pub const SETTINGS: Icon = Icon("L 3 6 21 6|L 3 12 21 12|L 3 18 21 18|D 8 6 2.6|D 16 12 2.6|D 10 18 2.6");
pub const SELECT: Icon = Icon("P 6 3 19 13 13 14 16 20 13.5 21.3 10.5 15 6 19");
pub const GROUND: Icon = Icon("P 2 20 9 5 14 14 17 10 22 20");
pub const TRACK: Icon = Icon("L 9.5 2 5.5 22|L 14.5 2 18.5 22|L 6.5 6 17.5 6|L 5 11.5 19 11.5|L 3 18 21 18");
pub const SCENERY: Icon = Icon("P 12 2 17 10 14.5 10 20 18 4 18 9.5 10 7 10|L 12 18 12 22");
pub const ROAD: Icon = Icon("L 8 3 3 21|L 16 3 21 21|L 12 3 12 6|L 12 9.5 12 13.5|L 12 17 12 21");
pub const TOWN: Icon = Icon(
    "P 2 21 2 12 7 7 12 12 12 21|L 12 21 22 21 22 8 17 3 12 8 12 12|L 7 21 7 16|D 17 11 1.2|D 17 16 1.2",
);
pub const SIGNAL: Icon = Icon("L 17 2 17 22|L 13 22 21 22|P 17 5 3 5 3 9 17 9|L 7 5 7 9|O 17 13.5 2");
pub const RAISE: Icon = Icon("B 2 21 9 21 8 14 12 14|B 12 14 16 14 15 21 22 21|L 12 11 12 2|L 8 6 12 2 16 6");
pub const LOWER: Icon =
    Icon("B 2 14 9 14 8 21 12 21|B 12 21 16 21 15 14 22 14|L 12 3 12 13|L 8 9 12 13 16 9");
pub const SMOOTH: Icon = Icon("B 2 15 9 -2 15 26 22 9");
pub const FLATTEN: Icon = Icon("L 2 21 6 14 18 14 22 21|L 12 2 12 10|L 8.5 6.5 12 10 15.5 6.5");
pub const SLOPE: Icon = Icon("P 2 20 22 6 22 20");
pub const ROUGHEN: Icon = Icon("L 2 17 5.5 9 9 16 12.5 6 16 18 19 11 22 16");
pub const PAINT: Icon =
    Icon("P 3 3 18 3 18 9 3 9|L 18 6 21.5 6 21.5 13 11 13 11 16|F 9.3 16 12.7 16 12.7 22 9.3 22");
pub const ERASE: Icon = Icon("P 2.5 15 13.5 4 21.5 12 13.5 20 7.5 20|L 8 9.5 16 17.5|L 13.5 20 22 20");
pub const DRAW: Icon = Icon("B 4 19 16 19 8 5 20 5|D 4 19 2.4|D 20 5 2.4");
pub const PARALLEL: Icon = Icon("A 21 21 18 180 270|A 21 21 11 180 270");
pub const PLACE: Icon = Icon("A 12 9 6.5 145 395|L 6.7 12.7 12 22 17.3 12.7|D 12 9 2");
pub const SCATTER: Icon =
    Icon("D 6 7 2|D 14 4.5 1.7|D 19 10 2.2|D 11.5 12 2|D 4.5 15.5 1.7|D 10 19.5 2.2|D 18 18 1.8");
pub const COPY: Icon = Icon("P 9 9 21 9 21 21 9 21|L 5.5 15 3 15 3 3 15 3 15 5.5");
pub const PASTE: Icon = Icon("L 8.5 5 5 5 5 21 19 21 19 5 15.5 5|P 8.5 2.5 15.5 2.5 15.5 7.5 8.5 7.5");
pub const DELETE: Icon =
    Icon("L 3 6 21 6|L 9 6 9 3 15 3 15 6|L 5.5 6 6.5 21 17.5 21 18.5 6|L 10 10 10 17|L 14 10 14 17");
pub const TURN: Icon = Icon("A 12 12 8 20 320|L 19.5 2.5 19 8 13.5 7.5");
pub const FLIP: Icon = Icon("L 3 8 21 8|L 17 4 21 8 17 12|L 21 16 3 16|L 7 12 3 16 7 20");
pub const PLAN: Icon = Icon("P 3 3 21 3 21 21 3 21|L 9 3 9 21|L 15 3 15 21|L 3 9 21 9|L 3 15 21 15");
pub const PAN: Icon =
    Icon("L 12 2 12 22|L 2 12 22 12|L 9 5 12 2 15 5|L 9 19 12 22 15 19|L 5 9 2 12 5 15|L 19 9 22 12 19 15");
pub const NEARER: Icon = Icon("L 12 5 12 19|L 5 12 19 12");
pub const FARTHER: Icon = Icon("L 5 12 19 12");
pub const FOLLOW: Icon =
    Icon("O 12 12 7|D 12 12 2.2|L 12 1.5 12 5|L 12 19 12 22.5|L 1.5 12 5 12|L 19 12 22.5 12");
pub const CAB: Icon = Icon("L 3 21 3 8|B 3 8 7 2 17 2 21 8|L 21 8 21 21 3 21|O 8 11.5 2.6|O 16 11.5 2.6");
pub const TRACKSIDE: Icon = Icon("P 5 3 15 3 15 11 5 11|P 15 7 20 4 20 10|L 5 22 10 11 15 22|L 10 11 10 22");
pub const PAUSE: Icon = Icon("F 6 4 10 4 10 20 6 20|F 14 4 18 4 18 20 14 20");
pub const PLAY: Icon = Icon("F 7 4 20 12 7 20");
pub const FAST: Icon = Icon("F 3 5 12 12 3 19|F 12.5 5 21.5 12 12.5 19");
pub const RESTORE: Icon = Icon("F 5 5 8 5 8 19 5 19|F 20 5 20 19 9 12");
pub const SPEAKER: Icon = Icon("P 3 9 7 9 12 4.5 12 19.5 7 15 3 15|A 12 12 5 -45 45|A 12 12 9.5 -48 48");
pub const MUTED: Icon = Icon("P 3 9 7 9 12 4.5 12 19.5 7 15 3 15|L 16 9 22 15|L 22 9 16 15");
pub const CHAIN: Icon = Icon("A 7 12 4.5 60 300|A 17 12 4.5 -120 120|L 7 12 17 12");
pub const WARNING: Icon = Icon("P 12 3 22 20 2 20|L 12 9 12 14|D 12 17 1.1");
pub const LEAK: Icon = Icon("L 16 8 16 4 3 4 3 20 16 20 16 16|D 8 12 1.8|L 8 12 23 12|L 20 9 23 12 20 15");
pub const LEAF: Icon = Icon("P 3 4 21 4 21 20 3 20|L 10 4 10 20|L 10 14 21 9|L 3 11 10 11");
pub const PORTAL: Icon = Icon("P 7 7 17 2 17 17 7 22|L 1 12 12 12|L 20 12 23 12");
pub const CUBEMAP: Icon = Icon("P 12 2 21 7 21 17 12 22 3 17 3 7|L 3 7 12 12 21 7|L 12 12 12 22");
pub const LAMP: Icon = Icon("A 12 9.5 7 125 415|L 8 15.2 9 18 15 18 16 15.2|L 10 21.5 14 21.5");
pub const FREEZE: Icon =
    Icon("P 5 11 19 11 19 21 5 21|A 12 7.5 4.5 180 360|L 7.5 7.5 7.5 11|L 16.5 7.5 16.5 11");
pub const GAME: Icon = Icon("P 3 7 21 7 22.5 19 18 19 16 15.5 8 15.5 6 19 1.5 19|D 8 11 1.5|D 16 11 1.5");
pub const CLOSE: Icon = Icon("L 6 6 18 18|L 18 6 6 18");
pub const TICK: Icon = Icon("O 12 12 9.5|L 7.5 12.5 10.5 15.5 16.5 8.5");

impl Icon {
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let (unit, stroke) = (rect.width() / 24.0, Stroke::new(1.45, colour));
        for figure in self.0.split('|') {
            let numbers: Vec<f32> = figure.split(' ').filter_map(|word| word.parse().ok()).collect();
            let points: Vec<Pos2> =
                numbers.chunks_exact(2).map(|at| rect.min + vec2(at[0], at[1]) * unit).collect();
            painter.add(match (&figure[..1], &numbers[..], &points[..]) {
                ("L", ..) => Shape::line(points, stroke),
                ("P", ..) => Shape::closed_line(points, stroke),
                ("F", ..) => Shape::convex_polygon(points, colour, Stroke::NONE),
                ("B", _, &[a, b, c, d]) => {
                    CubicBezierShape::from_points_stroke([a, b, c, d], false, Color32::TRANSPARENT, stroke)
                        .into()
                }
                ("O", [_, _, radius], [middle]) => Shape::circle_stroke(*middle, radius * unit, stroke),
                ("D", [_, _, radius], [middle]) => Shape::circle_filled(*middle, radius * unit, colour),
                ("A", [_, _, radius, from, to], [middle, _]) => {
                    let angles =
                        (0..=16_u8).map(|step| (from + (to - from) * f32::from(step) / 16.0).to_radians());
                    Shape::line(
                        angles.map(|angle| *middle + Vec2::angled(angle) * *radius * unit).collect(),
                        stroke,
                    )
                }
                _ => unreachable!("`{figure}` is not a figure"),
            });
        }
    }
}
