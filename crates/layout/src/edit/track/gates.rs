//! Level crossings, where roads meet track.

use glam::DVec2;
use tidewater_rail::{End, PieceKind, Track};

use super::{Along, Grip, Proposal, Rules, clash, place};
use crate::{Area, Cover, Layout, Shape};

/// A road that meets track at an angle with a smaller sine than this runs along it.
const ALONG: f64 = 0.5;
/// Track that is more metres than this over or under the ground is taken to pass the road.
const APART: f64 = 4.0;
/// The most metres by which a crossing may miss the middle of its road.
const ASTRAY: f64 = 1.5;

/// A place where a road runs into plain track.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Where their centre lines cross.
    pub at: Along,
    /// The metres of track that the road covers.
    length: f64,
}

/// Where the layout's streets and lanes meet track, for those whose centre lines are wanted.
pub fn meetings(layout: &Layout, track: &Track, is_wanted: impl Fn(&[DVec2]) -> bool) -> Vec<Meeting> {
    let streets = layout.streets.iter().map(|street| (&street.path, street.width + 2.0 * street.pavement));
    let lanes = layout.patches.iter().filter_map(|patch| match &patch.area {
        Area::Path { points, width } if patch.cover == Cover::Lane => Some((points, *width)),
        _ => None,
    });
    let mut meetings = Vec::new();
    for (path, width) in streets.chain(lanes).filter(|(path, _)| is_wanted(path)) {
        let road = Vec::from_iter(path.iter().map(|at| at.extend(0.0)));
        for (piece, laid) in track.pieces().filter(|(_, piece)| piece.kind().is_plain()) {
            let route = &laid.routes()[0];
            for (s, sine) in clash::crossings(route, &road) {
                let rails = route.pose(s).position;
                if sine > ALONG && (rails.z - layout.terrain.height(rails.truncate())).abs() < APART {
                    let length = ((width / sine).ceil() + 1.0).min(30.0);
                    meetings.push(Meeting { at: Along { piece, route: 0, s }, length });
                }
            }
        }
    }
    meetings
}

impl Meeting {
    /// A level crossing that is as wide as the road, and in line with it.
    pub fn gated(self, layout: &Layout, track: &Track, rules: Rules) -> Proposal {
        let shape = Shape::Straight { kind: PieceKind::LevelCrossing, length: self.length, grade: 0.0 };
        let start = Along { s: self.at.s - self.length / 2.0, ..self.at };
        let mut proposal = place(layout, track, &shape, Grip::Along(start), (End::START, 0.0, false), rules);
        // Near the end of a piece it is slid along to make room.
        let gate = proposal.pieces.iter().find(|piece| piece.kind() == PieceKind::LevelCrossing);
        let middle = gate.map(|gate| gate.routes()[0].pose(self.length / 2.0).position);
        if middle.is_some_and(|middle| middle.distance(self.at.pose(track).position) > ASTRAY) {
            proposal
                .fault
                .get_or_insert("The road is too near a joint in the track for a level crossing".to_owned());
        }
        proposal
    }
}
