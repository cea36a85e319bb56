//! Laying track: drawing it, placing pieces and doubling it.

use eframe::egui::{self, Key, vec2};
use glam::DVec2;
use tidewater_land::Bounds;
use tidewater_layout::{
    Shape,
    edit::{
        Along, scenery,
        track::{self, Grip, Proposal, Rules},
    },
};
use tidewater_rail::{End, MAX_SLOPE, PieceId, PieceKind, Port};

use super::{dimensions, ghost};
use crate::window::{
    look::{IconButton, Thumbnails, choice, icons, panel, theme},
    pointer::Hand,
    project::Project,
    shelves,
    tool::Tool,
};

/// The points within which the pointer takes hold of an open end, when it draws and when it carries a piece.
const END_REACH: [f64; 2] = [18.0, 36.0];
/// The same for the middle of a piece.
const TRACK_REACH: f64 = 7.0;
/// The metres within which a level crossing jumps to a road.
const ROAD_REACH: f64 = 25.0;
/// In per cent.
const STEEPEST: f64 = 100.0 * MAX_SLOPE;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Draw,
    Parallel,
    /// A place in [`shelves::track`].
    Piece(usize),
}

pub struct TrackTool {
    mode: Mode,
    /// Each piece as the user has sized it.
    shapes: Vec<Shape>,
    rules: Rules,
    /// Of a piece on bare ground.
    heading: f64,
    /// How often the user has asked for the piece to go by another of its ends.
    swaps: usize,
    /// Between parallel tracks, and whether one runs on beside the adjoining pieces.
    spacing: f64,
    is_whole: bool,
    /// Where the track that is being drawn starts, and whether that was fixed by a click and not a press.
    from: Option<(Grip, bool)>,
}

impl Default for TrackTool {
    fn default() -> Self {
        let shapes = shelves::track().map(|piece| piece.2).into();
        Self {
            mode: Mode::Draw,
            shapes,
            rules: Rules::default(),
            heading: 90.0,
            swaps: 0,
            spacing: 4.5,
            is_whole: true,
            from: None,
        }
    }
}

impl Tool for TrackTool {
    fn panel(&mut self, ui: &mut egui::Ui, _: &mut Project, thumbnails: &mut Thumbnails) {
        let before = self.mode;
        ui.horizontal(|ui| {
            for (mode, name, icon) in
                [(Mode::Draw, "Draw", icons::DRAW), (Mode::Parallel, "Parallel", icons::PARALLEL)]
            {
                if ui.add(IconButton::new(icon, name).beside(true).selected(self.mode == mode)).clicked() {
                    self.mode = mode;
                }
            }
        });
        let tiles = shelves::track().map(|(id, name, _)| (id, name.to_owned()));
        self.mode = thumbnails
            .grid(ui, tiles, |index| self.mode == Mode::Piece(index))
            .map_or(self.mode, Mode::Piece);
        if self.mode != before {
            (self.from, self.swaps) = (None, 0);
        }
        ui.separator();
        panel::exact(ui, "Least radius", &mut self.rules.least_radius, 5.0..=2_000.0, (1.0, " m"));
        match self.mode {
            Mode::Parallel => {
                panel::exact(ui, "Spacing", &mut self.spacing, 3.5..=50.0, (0.05, " m"));
                choice(ui, &mut self.is_whole, &[(true, "Up to the points"), (false, "One piece")]);
                return;
            }
            Mode::Piece(index) => {
                dimensions::plan(ui, &mut self.shapes[index]);
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                    self.heading += 15.0
                        * f64::from(
                            ui.add(IconButton::new(icons::TURN, "Turn").beside(true).tip("Key: R")).clicked(),
                        );
                    self.swaps += usize::from(
                        ui.add(IconButton::new(icons::FLIP, "Other end").beside(true).tip("Key: X"))
                            .clicked(),
                    );
                });
            }
            Mode::Draw => {}
        }
        let mut is_fixed = self.rules.grade.is_some();
        choice(ui, &mut is_fixed, &[(false, "Follow the ground"), (true, "Gradient")]);
        self.rules.grade = is_fixed.then_some(self.rules.grade.unwrap_or(0.0));
        if let Some(grade) = &mut self.rules.grade {
            panel::exact(ui, "Rise", grade, -STEEPEST..=STEEPEST, (0.05, "%"));
        }
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        self.rules.snaps = !hand.pointer.modifiers.shift;
        self.heading = (self.heading + hand.turning()).rem_euclid(360.0);
        self.swaps += usize::from(hand.pressed(Key::X));
        let steeper = 0.5 * (f64::from(hand.pressed(Key::W)) - f64::from(hand.pressed(Key::S)));
        if steeper != 0.0 {
            self.rules.grade = Some((self.rules.grade.unwrap_or(0.0) + steeper).clamp(-STEEPEST, STEEPEST));
        }
        if hand.pointer.is_dismissed && self.from.take().is_none() {
            self.mode = Mode::Draw;
        }
        let track = hand.project.track().clone();
        track.open_ends().take(400).for_each(|(_, end)| hand.overlay.dot(end.position, 4.5, theme::GHOST));
        if self.mode == Mode::Parallel {
            self.double(hand);
            return "Point beside a track, and click to lay another there".to_owned();
        }
        let is_drawing = self.from.is_some_and(|(_, is_fixed)| is_fixed || hand.pointer.is_dragged);
        if let Some((grip, pointer)) = self.grip(hand, END_REACH[0]) {
            if hand.pointer.is_pressed && self.from.is_none() {
                self.from = Some((grip, false));
            }
            match (self.from, self.mode) {
                (Some((from, _)), _) if is_drawing => self.draw(hand, from, grip, pointer),
                (_, Mode::Piece(index)) => self.place(hand, index),
                (Some((from, _)), _) if hand.pointer.is_released => self.from = Some((from, true)),
                _ => offer(hand, grip),
            }
        }
        self.from.take_if(|(_, is_fixed)| !*is_fixed && !hand.pointer.is_held);
        match (self.from, self.mode) {
            (Some((_, true)), _) => "Click where the track is to go, or on an open end to join it  ·  Shift: no snapping  ·  Esc or right-click stops",
            _ if is_drawing => "Let go on an open end to join it, or on a track for a turnout  ·  W and S: gradient  ·  Shift: no snapping  ·  Esc cancels",
            (_, Mode::Piece(_)) => "Click to lay the piece  ·  R turns it  ·  X: by its other end  ·  Shift: no snapping  ·  drag to draw",
            _ => "Drag from bare ground or an open end to draw track, or from the middle of a track for a turnout",
        }
        .to_owned()
    }

    fn put_down(&mut self, _: &mut Project) {
        self.from = None;
    }
}

impl TrackTool {
    /// What the pointer has hold of, and where it is in plan.
    fn grip(&self, hand: &Hand, end_reach: f64) -> Option<(Grip, DVec2)> {
        let (ray, track, reach) = (hand.ray()?, hand.project.track(), hand.reach(end_reach, 2.5));
        let ends = track
            .open_ends()
            .map(|(port, end)| (ray.miss(end.position) / reach(end.position.distance(ray.from)), port, end));
        // The end that is being drawn from must not catch the track that leaves it.
        let ends = ends.filter(|(miss, port, _)| {
            *miss < 1.0 && self.from.is_none_or(|(from, _)| from != Grip::End(*port))
        });
        let end =
            ends.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, port, end)| (Grip::End(port), end.position));
        let along = || {
            let along = ray.nearest(track, hand.reach(TRACK_REACH, 1.6))?;
            Some((Grip::Along(along), ray.level(along.pose(track).position.z)?))
        };
        let is_free = hand.pointer.modifiers.shift;
        let ground = || {
            crate::window::pick::landscape(&hand.project.stage, ray)
                .map(|at| (Grip::Ground(at.truncate()), at))
        };
        end.or_else(along).filter(|_| !is_free).or_else(ground).map(|(grip, at)| (grip, at.truncate()))
    }

    fn draw(&mut self, hand: &mut Hand, from: Grip, to: Grip, pointer: DVec2) {
        let proposal =
            track::draw(hand.project.layout(), hand.project.track(), from, to, pointer, self.rules);
        ghost::propose(hand, &proposal);
        let is_fixed = self.from.is_some_and(|(_, is_fixed)| is_fixed);
        if hand.pointer.is_released && lay(hand.project, proposal) {
            // Track that is drawn by clicks goes on from its new end.
            let (track, last) = (hand.project.track(), PieceId(hand.project.layout().track.len() - 1));
            let end = Port { piece: last, end: End::END };
            let goes_on = is_fixed && matches!(to, Grip::Ground(_)) && track.joined(end).is_none();
            self.from = goes_on.then_some((Grip::End(end), true));
        }
    }

    fn place(&mut self, hand: &mut Hand, index: usize) {
        let from = self.from.take();
        let grip = self.grip(hand, END_REACH[1]);
        self.from = from;
        let (Some((grip, _)), shape) = (grip, &self.shapes[index]) else { return };
        let lie = (End(self.swaps % shape.ends().count()), self.heading, self.swaps % 2 == 1);
        let (layout, track) = (hand.project.layout(), hand.project.track());
        let proposal = match (grip, shape.kind()) {
            (Grip::Along(along), PieceKind::LevelCrossing) => road_near(hand.project, along),
            _ => None,
        }
        .map_or_else(
            || track::place(layout, track, shape, grip, lie, self.rules),
            |road| road.gated(layout, track, self.rules),
        );
        ghost::propose(hand, &proposal);
        if hand.pointer.is_clicked()
            && from.is_some()
            && lay(hand.project, proposal)
            && *shape == Shape::BufferStop
        {
            self.mode = Mode::Draw;
        }
    }

    fn double(&mut self, hand: &mut Hand) {
        let (track, Some(ray)) = (hand.project.track().clone(), hand.ray()) else { return };
        let Some(along) = ray.nearest(&track, hand.reach(40.0, 2.0 * self.spacing)) else { return };
        let pose = along.pose(&track);
        let side = ray
            .level(pose.position.z)
            .map_or(1.0, |at| pose.ahead().perp_dot((at - pose.position).truncate()).signum());
        let proposal = track::parallel(
            hand.project.layout(),
            &track,
            along.piece,
            side * self.spacing,
            self.is_whole,
            self.rules,
        );
        ghost::propose(hand, &proposal);
        if hand.pointer.is_released {
            lay(hand.project, proposal);
        }
    }
}

/// The road that meets a piece near a point of it.
fn road_near(project: &Project, along: Along) -> Option<track::Meeting> {
    let near = Bounds::around(along.pose(project.track()).position.truncate(), ROAD_REACH);
    let passes = |road: &[DVec2]| Bounds::of(road.iter().copied()).is_some_and(|own| own.meets(near));
    let meetings = track::meetings(project.layout(), project.track(), passes);
    meetings.into_iter().find(|it| it.at.piece == along.piece && (it.at.s - along.s).abs() < ROAD_REACH)
}

/// Marks what a drag would start from.
fn offer(hand: &Hand, grip: Grip) {
    let track = hand.project.track();
    match grip {
        Grip::End(port) => track
            .piece(port.piece)
            .end(port.end)
            .into_iter()
            .for_each(|end| hand.overlay.dot(end.position, 8.0, theme::GHOST)),
        Grip::Along(along) => {
            hand.overlay.dot(along.pose(track).position, 5.5, theme::CHOSEN);
            if track.piece(along.piece).kind().is_plain() {
                hand.tell("Drag out for a turnout", false);
            } else if track.piece(along.piece).deck().is_some() {
                hand.tell("Drag out for another road", false);
            }
        }
        Grip::Ground(at) => {
            hand.overlay.dot(at.extend(hand.project.stage.ground().height_or_sea(at)), 3.0, theme::GHOST)
        }
    }
}

/// Makes a proposal and clears the plants from its way, or says why not. Says whether it was made.
fn lay(project: &mut Project, proposal: Proposal) -> bool {
    if let Some(fault) = proposal.fault {
        project.notices.warn(fault);
        return false;
    }
    let felled = scenery::fell(project.layout(), &proposal.pieces);
    !proposal.edit.is_empty() && project.perform("lay track", proposal.edit.and(felled))
}
