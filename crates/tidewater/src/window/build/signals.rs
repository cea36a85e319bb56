//! Placing signals and changing them, with the blocks that they make shown along the track.

use eframe::egui::{self, Color32, Key, Shape, Stroke};
use glam::DVec3;
use tidewater_input::counted;
use tidewater_layout::{
    Post, Signal, SignalKind,
    edit::{Along, Ray, names::Named, signals},
};
use tidewater_rail::{self as rail, Pose, Track};

use super::{blocks::Blocks, inspector};
use crate::window::{
    look::{IconButton, Overlay, Thumbnails, choice, icons, panel, theme},
    pointer::Hand,
    project::Project,
    tool::Tool,
};

const KINDS: [(SignalKind, &str); 2] =
    [(SignalKind::Semaphore, "Semaphore"), (SignalKind::ColourLight, "Colour light")];
const SIDES: [(Option<rail::Hand>, &str); 3] =
    [(None, "Any side"), (Some(rail::Hand::Left), "Left"), (Some(rail::Hand::Right), "Right")];
/// Metres from the centre line to a ghost's post, and up to its top.
const GHOST: [f64; 2] = [2.6, 6.7];
/// The length of a signal's arrow in points, and how near to it or to its head a click chooses it.
const ARROW: f32 = 13.0;

#[derive(Default)]
pub struct SignalTool {
    kind: SignalKind,
    side: Option<rail::Hand>,
    is_turned: bool,
    /// The way that the ghost last faced, which it keeps from piece to piece however each was laid.
    facing: Option<DVec3>,
    chosen: Option<usize>,
    /// The layout's signals, and the version of the document that has them.
    posts: Option<(u64, Vec<Post>)>,
    blocks: Blocks,
}

impl Tool for SignalTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, _: &mut Thumbnails) {
        let count = self.posts(project).len();
        if let Some((index, post)) =
            self.chosen.and_then(|index| Some((index, self.posts(project).get(index)?.clone())))
        {
            return self.inspect(ui, project, index, post);
        }
        choice(ui, &mut self.kind, &KINDS);
        choice(ui, &mut self.side, &SIDES);
        ui.separator();
        if ui
            .button("Signal the whole layout")
            .on_hover_text("Wherever one is needed and there is none")
            .clicked()
        {
            let (edit, added) = signals::signal_throughout(project.layout(), project.track(), self.kind);
            if project.perform("signal the whole layout", edit) {
                project.notices.say(match added {
                    0 => "The track needs no more signals".to_owned(),
                    _ => format!("Added {}", counted(added, "signal")),
                });
            }
        }
        if ui
            .add_enabled(count > 0 || project.layout().signalling.is_some(), egui::Button::new("Remove all"))
            .clicked()
        {
            project.perform("remove all signals", signals::remove_all(project.layout()));
        }
        ui.separator();
        panel::caption(ui, "Signals", &count.to_string());
        panel::caption(ui, "Blocks", &self.blocks.count().to_string());
        panel::faint(
            ui,
            "Each block has a colour. A signal stops trains that go the way that its arrow points.",
        );
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        self.blocks.show(hand.overlay, &hand.project.simulation);
        let (track, chosen) = (hand.project.track().clone(), self.chosen);
        let posts = self.posts(hand.project);
        let hovered = arrows(hand, &track, posts, chosen);
        if let Some(index) = hovered {
            hand.tell(posts[index].id.clone(), false);
            hand.context.set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        if hand.pointer.is_dismissed || hand.pointer.is_clicked() && (hovered.is_some() || chosen.is_some()) {
            self.chosen = hovered.filter(|_| !hand.pointer.is_dismissed);
        } else if let Some(index) = chosen {
            self.tend(hand, index);
        } else if hovered.is_none() {
            self.offer(hand, &track);
        }
        match self.chosen {
            Some(_) => "R turns it round  ·  Delete takes it away  ·  Esc lets go",
            None => "Click the track to place a signal  ·  R turns it round  ·  click a signal to change it",
        }
        .to_owned()
    }

    fn put_down(&mut self, _: &mut Project) {
        (self.chosen, self.posts, self.blocks) = Default::default();
    }
}

impl SignalTool {
    fn posts(&mut self, project: &Project) -> &[Post] {
        let version = project.document().version();
        self.posts.take_if(|(known, _)| *known != version);
        &self.posts.get_or_insert_with(|| (version, project.layout().posts(project.track()))).1
    }

    /// Shows where a click would put a signal, and puts it there.
    fn offer(&mut self, hand: &mut Hand, track: &Track) {
        self.is_turned ^= hand.pressed(Key::R);
        let Some(at) = hand.ray().and_then(|ray| ray.nearest(track, hand.reach(26.0, 4.0))) else { return };
        let along = at.pose(track);
        let is_against = self.facing.is_some_and(|facing| facing.dot(along.direction) < 0.0);
        let backwards = is_against != std::mem::take(&mut self.is_turned);
        let pose = if backwards { along.reversed() } else { along };
        self.facing = Some(pose.direction);
        let fault = fault(track, at);
        ghost(
            hand.overlay,
            track,
            &pose,
            (self.kind, self.side),
            if fault.is_some() { theme::FAULT } else { theme::GHOST },
        );
        match fault {
            Some(fault) => hand.tell(fault, true),
            None if hand.pointer.is_clicked() => {
                let edit =
                    signals::place(hand.project.layout(), track, at, backwards, (self.kind, self.side));
                hand.project.perform("place a signal", edit);
            }
            None => {}
        }
    }

    /// The keys for the chosen signal.
    fn tend(&mut self, hand: &mut Hand, index: usize) {
        if hand.pressed(Key::R) {
            self.turn(hand.project, index);
        } else if hand.pressed(Key::Delete) || hand.pressed(Key::Backspace) {
            self.delete(hand.project, index);
        }
    }

    fn inspect(&mut self, ui: &mut egui::Ui, project: &mut Project, index: usize, mut post: Post) {
        if index < project.layout().signals.len() {
            inspector::name(ui, project, Named::Signal(index), &post.id);
        } else {
            panel::caption(ui, "Name", &post.id);
        }
        if choice(ui, &mut post.kind, &KINDS) | choice(ui, &mut post.side, &SIDES) {
            change(project, "change the signal", index, |signal| {
                (signal.kind, signal.side) = (post.kind, post.side)
            });
        }
        let rail::Signal { at, backwards } = post.signal;
        let (piece, mut offset) = (project.track().piece(at.piece), at.offset);
        let length = piece.routes()[at.route].length();
        panel::caption(ui, "On", piece.id());
        if panel::exact(ui, "Offset", &mut offset, 0.0..=length, (0.5, " m")) {
            let moved = signals::location(
                project.track(),
                Along { piece: at.piece, route: at.route, s: offset },
                backwards,
            );
            let edit =
                signals::change(project.layout(), project.track(), index, |signal| signal.location = moved);
            project.adjust("move the signal", edit);
            self.posts = None;
        }
        ui.horizontal(|ui| {
            if ui.add(IconButton::new(icons::FLIP, "Turn round").beside(true).tip("Key: R")).clicked() {
                self.turn(project, index);
            }
            if ui.add(IconButton::new(icons::DELETE, "Delete").beside(true).tip("Key: Delete")).clicked() {
                self.delete(project, index);
            }
        });
    }

    fn turn(&mut self, project: &mut Project, index: usize) {
        if let Some(rail::Signal { at, backwards }) = self.posts(project).get(index).map(|post| post.signal) {
            let turned = tidewater_layout::Location::of(project.track(), at, !backwards);
            change(project, "turn the signal round", index, |signal| signal.location = turned);
        }
    }

    fn delete(&mut self, project: &mut Project, index: usize) {
        self.chosen = None;
        project.perform("remove the signal", signals::remove(project.layout(), project.track(), index));
    }
}

fn change(project: &mut Project, name: &str, index: usize, change: impl FnOnce(&mut Signal)) {
    project.perform(name, signals::change(project.layout(), project.track(), index, change));
}

/// Why no signal should stand at a point.
fn fault(track: &Track, at: Along) -> Option<&'static str> {
    let piece = track.piece(at.piece);
    match piece.kind() {
        rail::PieceKind::Turntable => Some("A signal cannot stand on a turntable"),
        rail::PieceKind::LevelCrossing => Some("It would stand in the road"),
        _ => (!piece.settings().is_empty()).then_some("Trains that wait here would stand on the points"),
    }
}

/// Draws an arrow for each signal, and gives the signal that is under the pointer.
fn arrows(hand: &Hand, track: &Track, posts: &[Post], chosen: Option<usize>) -> Option<usize> {
    let (overlay, standing) = (hand.overlay, hand.project.stage.signals());
    let seen = posts
        .iter()
        .enumerate()
        .filter_map(|(index, post)| Some((index, arrow(overlay, &post.pose(track))?)));
    let seen = Vec::from_iter(seen);
    let hovered = hand.pointer.at.and_then(|pointer| {
        let misses = seen.iter().map(|(index, corners)| {
            let head = standing.get(*index).filter(|_| standing.len() == posts.len());
            let places = head.and_then(|it| overlay.place(it.head())).into_iter().chain([middle(corners)]);
            (places.map(|at| at.distance(pointer)).fold(f32::MAX, f32::min), *index)
        });
        misses.filter(|(miss, _)| *miss < ARROW).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    });
    for (index, corners) in seen {
        let fill = if [chosen, hovered].contains(&Some(index)) { theme::CHOSEN } else { theme::TEXT };
        overlay.painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::new(1.2, theme::DIAL)));
        if chosen == Some(index) {
            overlay.painter.circle_stroke(middle(&corners), ARROW, (1.8, theme::CHOSEN));
        }
    }
    hovered
}

/// A triangle on the track that points the way that a signal's trains go, and has its tip where they stop.
fn arrow(overlay: &Overlay, pose: &Pose) -> Option<[egui::Pos2; 3]> {
    let tip = overlay.place(pose.position).filter(|at| overlay.rect.expand(ARROW).contains(*at))?;
    let back = (overlay.place(pose.position - pose.direction * 0.5)? - tip).normalized() * ARROW;
    Some([tip, tip + back - back.rot90() * 0.5, tip + back + back.rot90() * 0.5])
}

fn middle([tip, left, right]: &[egui::Pos2; 3]) -> egui::Pos2 {
    tip.lerp(left.lerp(*right, 0.5), 0.6)
}

/// A signal in outline, beside the track on the side that it will most likely have.
fn ghost(
    overlay: &Overlay,
    track: &Track,
    pose: &Pose,
    (kind, side): (SignalKind, Option<rail::Hand>),
    colour: Color32,
) {
    let left = pose.ahead().perp().extend(0.0);
    let wanted = left * if side == Some(rail::Hand::Right) { -GHOST[0] } else { GHOST[0] };
    let is_taken = Ray::down((pose.position + wanted).truncate()).nearest(track, |_| 1.6).is_some();
    let foot = pose.position + if is_taken { -wanted } else { wanted };
    let up = |share: f64| foot + DVec3::Z * GHOST[1] * share;
    if kind == SignalKind::Semaphore {
        overlay.line([pose.position, foot, up(1.1)], 2.0, colour);
        [1.0, 0.78]
            .into_iter()
            .for_each(|share| overlay.line([up(share), up(share) + left * 1.5], 4.0, colour));
    } else {
        overlay.line([pose.position, foot, up(0.46)], 2.0, colour);
        overlay.line([up(0.46), up(0.64)], 6.0, colour);
    }
    let arrow = arrow(overlay, pose);
    overlay.painter.extend(
        arrow.map(|corners| Shape::convex_polygon(corners.into(), colour, Stroke::new(1.2, theme::DIAL))),
    );
}
