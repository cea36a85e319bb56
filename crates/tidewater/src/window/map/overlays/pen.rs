//! Lines, tints and labels at places in a map.
//!
//! They are drawn over the finished picture, which has no depth to test them against. So each short piece of a line
//! asks the tree whether a wall is in front of it, and is dimmed if one is.

use std::collections::HashSet;

use eframe::egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::DVec3;
use tidewater_brush::{Bounds, Compiled, Plane, polygon};
use tidewater_scene::Camera;

use crate::window::{
    look::{icons::Icon, theme},
    map::sight::open_leaf,
};

/// Nothing nearer than this many units is drawn.
const NEAREST: f64 = 2.0;
/// A line is tested against the walls about once in this many points of the screen.
const PIECE: f32 = 36.0;
const MOST_PIECES: f32 = 10.0;

/// How something is drawn.
#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Color32,
    pub width: f32,
    /// The share of its strength that is left behind a wall.
    pub hidden: f32,
}

pub struct Pen<'a> {
    pub eye: DVec3,
    camera: Camera,
    painter: &'a Painter,
    rect: Rect,
    /// Round what is in the picture, facing out.
    frustum: [Plane; 5],
    /// None from outside the map, where the backs of walls are not drawn and so hide nothing.
    walls: Option<&'a Compiled>,
    tints: Mesh,
    lines: Vec<Shape>,
    /// The ends of the lines so far. Up to four leaves share an edge, which would add up to a strong line.
    drawn: HashSet<[[i32; 3]; 2]>,
    marks: Vec<Shape>,
    badges: Vec<(Pos2, Icon, Color32)>,
    /// The places of labels and badges.
    taken: Vec<Rect>,
}

impl Ink {
    pub const fn new(colour: Color32, width: f32, hidden: f32) -> Self {
        Self { colour, width, hidden }
    }

    pub fn faded(self, strength: f32) -> Self {
        Self { colour: self.colour.gamma_multiply(strength), ..self }
    }
}

impl<'a> Pen<'a> {
    /// `camera` is in the map's units.
    pub fn new(painter: &'a Painter, rect: Rect, camera: Camera, compiled: &'a Compiled) -> Self {
        let ([right, up, ahead], half) = (camera.axes(), camera.half_extent(rect.aspect_ratio().into()));
        let side = |out: DVec3, half: f64| {
            let normal = (out - ahead * half).normalize();
            Plane { normal, distance: normal.dot(camera.eye) }
        };
        let near = Plane { normal: -ahead, distance: -ahead.dot(camera.eye) - NEAREST };
        Self {
            eye: camera.eye,
            frustum: [near, side(right, half.x), side(-right, half.x), side(up, half.y), side(-up, half.y)],
            walls: open_leaf(compiled, camera.eye).map(|_| compiled),
            tints: Mesh::default(),
            lines: Vec::new(),
            drawn: HashSet::new(),
            marks: Vec::new(),
            badges: Vec::new(),
            taken: Vec::new(),
            camera,
            painter,
            rect,
        }
    }

    /// Of the things whose bounds are in the picture, the nearest `most`, each with a strength that falls with its
    /// distance. If some are left out, the last fade to nothing, so that none pops up as the camera moves.
    pub fn nearest<T>(&self, things: impl Iterator<Item = (T, Bounds)>, most: usize) -> Vec<(T, f32)> {
        let is_shown = |bounds: &Bounds| self.frustum.iter().all(|plane| bounds.heights_over(plane)[0] < 0.0);
        let distance = |bounds: Bounds| self.eye.distance(self.eye.max(bounds.min).min(bounds.max));
        let shown = things.filter(|(_, bounds)| is_shown(bounds));
        let mut shown = Vec::from_iter(shown.map(|(thing, bounds)| (thing, distance(bounds))));
        shown.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (first, last) = (shown.first().map_or(0.0, |it| it.1), shown.get(most).map(|it| it.1));
        let strength = |distance: f64| {
            let ending = last.map_or(1.0, |last| (3.0 * (last - distance) / (last - first + 1.0)).min(1.0));
            (ending * (0.3 + 0.7 / (1.0 + (distance - first) / (900.0 + first)))) as f32
        };
        shown.into_iter().take(most).map(|(thing, distance)| (thing, strength(distance))).collect()
    }

    /// Where a point is in the window, if it is in the picture.
    pub fn place(&self, point: DVec3) -> Option<Pos2> {
        self.frustum.iter().all(|plane| plane.height_of(point) <= 0.0).then(|| self.project(point))
    }

    /// Whether a wall is in front of a point. One that it lies on is not.
    pub fn is_hidden(&self, point: DVec3) -> bool {
        let hit = self.walls.and_then(|walls| walls.trace(self.eye, point));
        hit.is_some_and(|hit| hit.position.distance(point) > 2.0)
    }

    pub fn line(&mut self, ends: [DVec3; 2], ink: Ink) {
        let mut key = ends.map(|end| end.round().as_ivec3().to_array());
        key.sort_unstable();
        let Some([from, to]) = clip(ends, self.frustum).filter(|_| self.drawn.insert(key)) else { return };
        let [start, end] = [from, to].map(|point| self.project(point));
        let pieces = (start.distance(end) / PIECE).ceil().min(MOST_PIECES);
        // Even steps on the screen are even in the reciprocal of depth.
        let [near, far] = [from, to].map(|point| NEAREST - self.frustum[0].height_of(point));
        let point = |share: f64| from.lerp(to, share * near / (share * near + (1.0 - share) * far));
        let steps = (0..pieces as u8).map(f32::from);
        let hidden = Vec::from_iter(steps.map(|step| self.is_hidden(point(((step + 0.5) / pieces).into()))));
        let mut done = 0.0;
        for run in hidden.chunk_by(|a, b| a == b) {
            let points = [done, done + run.len() as f32].map(|step| start.lerp(end, step / pieces));
            done += run.len() as f32;
            if !run[0] {
                // A dark edge, so that it shows on a bright wall too.
                let edge = Stroke::new(ink.width + 1.6, Color32::from_black_alpha(ink.colour.a() / 4));
                self.lines.extend(
                    [Stroke::new(ink.width, ink.colour), edge].map(|it| Shape::line_segment(points, it)),
                );
            } else if ink.hidden > 0.0 {
                let stroke = Stroke::new((0.7 * ink.width).max(1.0), ink.colour.gamma_multiply(ink.hidden));
                self.lines.push(Shape::line_segment(points, stroke));
            }
        }
    }

    pub fn path(&mut self, points: &[DVec3], ink: Ink) {
        points.windows(2).for_each(|pair| self.line([pair[0], pair[1]], ink));
    }

    pub fn outline(&mut self, points: &[DVec3], ink: Ink) {
        polygon::edges(points).for_each(|edge| self.line(edge.into(), ink));
    }

    /// Of a convex polygon.
    pub fn part_in_picture(&self, points: &[DVec3]) -> Vec<DVec3> {
        self.frustum.iter().fold(points.to_vec(), |points, plane| polygon::behind(points, plane, 0.0))
    }

    /// Fills a convex polygon.
    pub fn tint(&mut self, points: &[DVec3], ink: Ink) {
        let shown = self.part_in_picture(points);
        let (first, middle) = (self.tints.vertices.len() as u32, polygon::centre(&shown));
        for point in &shown {
            let strength = if self.is_hidden(point.lerp(middle, 0.1)) { ink.hidden } else { 1.0 };
            self.tints.colored_vertex(self.project(*point), ink.colour.gamma_multiply(strength));
        }
        (2..shown.len() as u32)
            .for_each(|corner| self.tints.add_triangle(first, first + corner - 1, first + corner));
    }

    /// Darkens the picture, under all that is drawn, for thin lines to stand out.
    pub fn dim(&self, alpha: u8) {
        self.painter.rect_filled(self.rect, 0, Color32::from_black_alpha(alpha));
    }

    /// A ring round a point, with words beside it.
    pub fn ring(&mut self, point: DVec3, colour: Color32, words: String) {
        let Some(at) = self.place(point) else { return };
        let strokes = [Stroke::new(4.0, Color32::from_black_alpha(110)), Stroke::new(2.0, colour)];
        self.marks.extend(strokes.map(|stroke| Shape::circle_stroke(at, 8.0, stroke)));
        self.label(at, colour, words);
    }

    /// An icon on a disc, unless its place is taken. Gives that place.
    pub fn badge(&mut self, point: DVec3, icon: Icon, colour: Color32) -> Option<Pos2> {
        let at =
            self.place(point).filter(|at| !self.taken.iter().any(|taken| taken.expand(5.0).contains(*at)))?;
        self.marks.push(Shape::circle_filled(
            at,
            11.0,
            theme::DIAL.gamma_multiply_u8(colour.a()).gamma_multiply(0.8),
        ));
        self.badges.push((at, icon, colour));
        self.taken.push(Rect::from_center_size(at, Vec2::splat(22.0)));
        Some(at)
    }

    /// Words on a plate beside a mark, on a side where they cover no others. If there is none, they are left out.
    pub fn label(&mut self, mark: Pos2, colour: Color32, words: String) {
        let text = self.painter.layout(words, FontId::proportional(12.5), colour, 280.0);
        let size = text.size() + vec2(12.0, 8.0);
        let places = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y]
            .map(|way| Rect::from_center_size(mark + way * (size / 2.0 + Vec2::splat(14.0)), size));
        let is_free = |place: &Rect| {
            self.rect.contains_rect(*place) && !self.taken.iter().any(|it| it.intersects(*place))
        };
        if let Some(place) = places.into_iter().find(is_free) {
            self.marks.push(Shape::rect_filled(place, 4, theme::PANEL.gamma_multiply(0.9)));
            self.marks.push(Shape::galley(place.min + vec2(6.0, 4.0), text, colour));
            self.taken.push(place);
        }
    }

    /// What was drawn first lies on top.
    pub fn finish(self) {
        self.painter.add(self.tints);
        self.painter.extend(self.lines.into_iter().rev());
        self.painter.extend(self.marks);
        for (at, icon, colour) in self.badges {
            icon.paint(self.painter, Rect::from_center_size(at, Vec2::splat(15.0)), colour);
        }
    }

    fn project(&self, point: DVec3) -> Pos2 {
        let share = self.camera.project(point, self.rect.aspect_ratio().into()).unwrap_or_default();
        self.rect.lerp_inside(vec2(share.x as f32, share.y as f32))
    }
}

/// The part of a line that is behind all the planes.
fn clip([from, to]: [DVec3; 2], planes: impl IntoIterator<Item = Plane>) -> Option<[DVec3; 2]> {
    let [mut start, mut end] = [0.0, 1.0];
    for plane in planes {
        match [from, to].map(|point| plane.height_of(point)) {
            [first, last] if first > 0.0 && last > 0.0 => return None,
            [first, last] if first > 0.0 => start = f64::max(start, first / (first - last)),
            [first, last] if last > 0.0 => end = f64::min(end, first / (first - last)),
            _ => {}
        }
    }
    (start < end).then(|| [start, end].map(|share| from.lerp(to, share)))
}
