//! Laying rails, sleepers and ballast along the centre lines.

use std::{f32::consts::FRAC_PI_2, ops::Range};

use glam::{DVec3, Quat, Vec3};
use tidewater_kit::track::{DEPTH, PANEL, PANEL_SLEEPERS, RAIL_OFFSET, SLEEPER_LENGTH, TrackModels};
use tidewater_land::{Formation, noise::Random};
use tidewater_rail::{Hand, Piece, PieceId, PieceKind, Pose, Route, Track};
use tidewater_scene::{Instance, ModelId, Scene};

/// Metres between sleepers.
const SLEEPER_SPACING: f64 = PANEL as f64 / PANEL_SLEEPERS as f64;
/// The length of a turnout's blades, and the gap at the tip of the open one, in metres.
const BLADE_LENGTH: f64 = 7.0;
const BLADE_THROW: f64 = 0.17;
const RAIL: f64 = RAIL_OFFSET as f64;

/// The ground that the track needs under it.
pub(super) fn formations(track: &Track) -> Vec<Formation> {
    let bed = |position: DVec3| position - DVec3::Z * f64::from(DEPTH);
    let mut formations = Vec::new();
    for (_, piece) in track.pieces() {
        for route in piece.routes() {
            formations.extend(lengths(route, 0.0..route.length(), 12.0).map(|span| Formation {
                start: bed(route.pose(span.start).position),
                end: bed(route.pose(span.end).position),
            }));
        }
        if piece.kind() == PieceKind::BufferStop {
            let start = piece.start();
            formations.push(Formation {
                start: bed(start.position),
                end: bed(start.position + start.direction * 3.0),
            });
        }
    }
    formations
}

/// Cuts a span into equal lengths of at most `longest` metres, and shorter ones on a tight curve.
fn lengths(route: &Route, span: Range<f64>, longest: f64) -> impl Iterator<Item = Range<f64>> + use<> {
    let longest = route.min_radius().map_or(longest, |radius| longest.min(radius * 0.1).max(0.5));
    let count = ((span.end - span.start) / longest).ceil().max(1.0);
    let at = move |index: usize| span.start + (span.end - span.start) * index as f64 / count;
    (0..count as usize).map(move |index| at(index)..at(index + 1))
}

/// The point `left` metres to the left of a pose.
fn beside(pose: &Pose, left: f64) -> DVec3 {
    pose.position + pose.ahead().perp().extend(0.0) * left
}

/// A panel stretched and bent to lie `left` metres beside part of a route.
fn panel(model: ModelId, route: &Route, span: Range<f64>, left: f64) -> Instance {
    let poses = [span.start, span.end].map(|s| route.pose(s));
    let [start, end] = poses.map(|pose| beside(&pose, left));
    let turn = poses[0].ahead().angle_to(poses[1].ahead());
    let length = start.distance(end) * (1.0 + turn * turn / 24.0);
    let chord = Pose {
        position: start.midpoint(end),
        direction: (end - start).normalize_or(DVec3::X),
        curvature: 0.0, cant: 0.0,
    };
    // The middle of an arc stands off its chord by the length times the turn, over eight.
    let placed = Instance::new(model, beside(&chord, -length * turn / 8.0), chord.rotation().as_quat());
    Instance { stretch: length as f32 / PANEL, bend: (turn / length.max(1e-6)) as f32, ..placed }
}

/// A turnout's moving parts, as they lie for each of its two routes.
pub(super) struct Points {
    pub piece: PieceId,
    settings: [[Instance; 3]; 2],
}

impl Points {
    pub(super) fn parts(&self, track: &Track) -> [Instance; 3] {
        self.settings[track.piece(self.piece).setting()]
    }
}

struct Layer {
    rail: ModelId,
    blade: ModelId,
    check_rail: ModelId,
    ballast: ModelId,
    sleepers: [ModelId; 2],
    sleeper: ModelId,
    chair: ModelId,
    buffer_stop: ModelId,
    lever_stand: ModelId,
    lever: ModelId,
    random: Random,
    laid: Vec<Instance>,
}

/// Adds all the track to a scene, and returns the parts that move.
pub(super) fn lay(track: &Track, models: &TrackModels, scene: &mut Scene) -> Vec<Points> {
    let mut layer = Layer {
        rail: scene.add_model(&models.rail),
        blade: scene.add_model(&models.blade),
        check_rail: scene.add_model(&models.check_rail),
        ballast: scene.add_model(&models.ballast),
        sleepers: models.sleepers.each_ref().map(|model| scene.add_model(model)),
        sleeper: scene.add_model(&models.sleeper),
        chair: scene.add_model(&models.chair),
        buffer_stop: scene.add_model(&models.buffer_stop),
        lever_stand: scene.add_model(&models.lever_stand),
        lever: scene.add_model(&models.lever),
        random: Random::new(3),
        laid: Vec::new(),
    };
    let mut points = Vec::new();
    for (id, piece) in track.pieces() {
        match (piece.kind(), piece.routes()) {
            (PieceKind::Turnout(hand), [through, branch]) => {
                points.push(Points { piece: id, settings: layer.turnout([through, branch], hand) });
            }
            (PieceKind::BufferStop, _) => layer.buffer_stop(piece.start()),
            (_, routes) => routes.iter().for_each(|route| layer.plain(route)),
        }
    }
    scene.add_group(layer.laid);
    points
}

impl Layer {
    fn plain(&mut self, route: &Route) {
        self.panels(self.ballast, route, 0.0, 0.0);
        for side in [-RAIL, RAIL] {
            self.panels(self.rail, route, 0.0, side);
        }
        // Whole panels of sleepers, then single ones for what is left.
        let distances: Vec<f64> = sleeper_distances(route).collect();
        let (panels, rest) = distances.as_chunks::<PANEL_SLEEPERS>();
        for run in panels {
            let model = self.sleepers[usize::from(self.random.unit() < 0.5)];
            let span = run[0] - distances[0]..run[PANEL_SLEEPERS - 1] + distances[0];
            self.laid.push(panel(model, route, span, 0.0));
        }
        for s in rest {
            self.sleeper(&route.pose(*s), 0.0, [-RAIL, RAIL]);
        }
    }

    fn buffer_stop(&mut self, face: Pose) {
        self.laid.push(Instance::new(self.buffer_stop, face.position, face.rotation().as_quat()));
        self.plain(&Piece::straight("", face, 3.4, face.slope()).routes()[0]);
    }

    /// Lays the fixed parts, and returns the two blades and the lever for each setting.
    fn turnout(&mut self, routes: [&Route; 2], hand: Hand) -> [[Instance; 3]; 2] {
        let branch_side = if hand == Hand::Left { 1.0 } else { -1.0 };
        // Each route has one whole rail, on the outside, and one that starts as a blade.
        let inner = [branch_side, -branch_side];
        let apart = |s: f64| {
            (routes[1].pose(s).position - routes[0].pose(s).position)
                .dot(routes[0].pose(s).ahead().perp().extend(0.0))
        };
        let frog = sleeper_distances(routes[0]).find(|&s| apart(s).abs() > 2.0 * RAIL);
        for (route, inner) in routes.into_iter().zip(inner) {
            self.panels(self.ballast, route, 0.0, 0.0);
            self.panels(self.rail, route, 0.0, -inner * RAIL);
            self.panels(self.rail, route, BLADE_LENGTH, inner * RAIL);
            if let Some(frog) = frog {
                let guard = panel(self.check_rail, route, frog - 2.2..frog + 2.2, -inner * (RAIL - 0.115));
                let half_turn = Quat::from_rotation_z(2.0 * FRAC_PI_2);
                let turned = Instance { rotation: guard.rotation * half_turn, bend: -guard.bend, ..guard };
                self.laid.push(if inner > 0.0 { guard } else { turned });
            }
        }
        for s in sleeper_distances(routes[0]) {
            let apart = apart(s);
            self.sleeper(&routes[0].pose(s), apart, [-RAIL, RAIL, apart - RAIL, apart + RAIL]);
        }

        let toe = routes[0].pose(0.7);
        let facing = toe.rotation().as_quat() * Quat::from_rotation_z((1.0 - branch_side as f32) * FRAC_PI_2);
        let stand = Instance::new(self.lever_stand, beside(&toe, -branch_side * 2.4), facing);
        self.laid.push(stand);
        [0, 1].map(|set: usize| {
            let blade = |index: usize| {
                // Closed, its tip lies against the other route's rail; open, it swings in about its heel.
                let gap = inner[index] * if index == set { 0.035 } else { BLADE_THROW };
                let closed = panel(self.blade, routes[index], 0.0..BLADE_LENGTH, inner[index] * RAIL);
                Instance {
                    position: closed.position - (closed.rotation * Vec3::Y).as_dvec3() * gap / 2.0,
                    rotation: closed.rotation * Quat::from_rotation_z((gap / BLADE_LENGTH) as f32),
                    ..closed
                }
            };
            let lean = Quat::from_rotation_x(if set == 0 { 0.65 } else { -0.65 });
            [blade(0), blade(1), Instance { model: self.lever, rotation: facing * lean, ..stand }]
        })
    }

    fn panels(&mut self, model: ModelId, route: &Route, from: f64, left: f64) {
        let spans = lengths(route, from..route.length(), PANEL.into());
        self.laid.extend(spans.map(|span| panel(model, route, span, left)));
    }

    /// A sleeper that reaches `extra` metres farther to the left, with a chair at each of `rails`.
    fn sleeper<const RAILS: usize>(&mut self, pose: &Pose, extra: f64, rails: [f64; RAILS]) {
        let rotation = pose.rotation().as_quat();
        let mut random = |spread: f32| self.random.between(-spread, spread);
        let askew = Quat::from_rotation_z(FRAC_PI_2 + random(0.012));
        let place = beside(pose, extra / 2.0 + f64::from(random(0.035)));
        let (tone, bleach) = (1.05 + random(0.4), random(0.12));
        self.laid.push(Instance {
            stretch: 1.0 + extra.abs() as f32 / SLEEPER_LENGTH,
            tint: tone * Vec3::new(1.0 - bleach, 1.0, 1.0 + bleach),
            ..Instance::new(self.sleeper, place, rotation * askew)
        });
        self.laid.extend(rails.map(|left| Instance::new(self.chair, beside(pose, left), rotation)));
    }
}

fn sleeper_distances(route: &Route) -> impl Iterator<Item = f64> + use<> {
    let count = (route.length() / SLEEPER_SPACING).round().max(1.0);
    let spacing = route.length() / count;
    (0..count as usize).map(move |index| (index as f64 + 0.5) * spacing)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_bent_rail_lies_on_its_circle() {
        let model = Scene::default().add_model(&Arc::default());
        let arc = Piece::arc("", Pose::from_heading(DVec3::ZERO, 90.0), 80.0, -90.0, 0.0);
        let (route, centre) = (&arc.routes()[0], DVec3::Y * 80.0);
        for span in lengths(route, 0.0..route.length(), PANEL.into()) {
            let rail = panel(model, route, span.clone(), RAIL);
            let radius = 80.0 - RAIL;
            assert!((rail.position.distance(centre) - radius).abs() < 1e-4);
            assert!((f64::from(rail.bend) * radius - 1.0).abs() < 1e-5);
            assert!((f64::from(rail.stretch * PANEL) - (span.end - span.start) * radius / 80.0).abs() < 1e-4);
        }
    }
}
