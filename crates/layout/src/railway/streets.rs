//! Streets that run into track or into buildings.

use std::collections::BTreeSet;

use glam::DVec2;
use tidewater_input::{Finding, excerpt};
use tidewater_kit::scenery::footprints;
use tidewater_rail::{PieceKind, Track};

use crate::{
    Layout, Subject,
    buckets::{Buckets, span},
    civil::{Civil, Class},
    direction_of,
    document::subdivided,
    problem::Problems,
};

/// Metres between the points by which a street's centre line is known.
const STEP: f64 = 2.0;
/// A solid that is this many metres across both ways, and as tall, is a building.
const BUILDING: f32 = 3.0;

pub(super) fn check(layout: &Layout, track: &Track, civil: &Civil, problems: &mut Problems) {
    if layout.streets.is_empty() {
        return;
    }
    let mut points = Buckets::new(16.0);
    for (index, street) in layout.streets.iter().enumerate() {
        subdivided(&street.path, STEP).into_iter().for_each(|at| points.insert([at; 2], (index, at)));
    }
    let near = |at: DVec2, reach: f64| points.near(span(at, at, reach));

    let (mut crossed, cells) = (BTreeSet::new(), civil.survey().cells.iter());
    for cell in cells.filter(|cell| cell.class == Class::Ground) {
        let (piece, at) = (track.piece(cell.piece), cell.at.truncate());
        let street = near(at, STEP).find(|point| point.1.distance(at) < STEP);
        if let Some((index, _)) = street.filter(|_| piece.kind() != PieceKind::LevelCrossing)
            && crossed.insert(index)
        {
            let message = format!("this street runs into the track `{}`", excerpt(piece.id()));
            let finding = Finding::warning("street-blocked", message)
                .with_fix("end it short of the track, or lay a `level-crossing` there");
            problems.add(Subject::new("street", index, "path"), finding.with_position(cell.at.to_array()));
        }
    }

    for (subject, model, place, _) in layout.standing() {
        let ahead = direction_of(place.heading);
        let mut walls = footprints(model).filter(|solid| {
            solid.bottom < 1.0 && (2.0 * solid.half_size.min_element()).min(solid.top) > BUILDING
        });
        let is_on_street = walls.any(|solid| {
            let middle = place.at + ahead.rotate(solid.centre.as_dvec2() * place.scale);
            let half = solid.half_size.as_dvec2() * place.scale;
            let is_inside = |to: DVec2| DVec2::new(to.dot(ahead), ahead.perp_dot(to)).abs().cmplt(half).all();
            near(middle, half.length().min(100.0)).any(|point| is_inside(point.1 - middle))
        });
        if is_on_street {
            let finding = Finding::warning("street-blocked", format!("this `{model}` stands in a street"))
                .with_fix("move it, or change the street's `path`");
            problems.add(
                subject,
                finding.with_position(place.at.extend(layout.terrain.height(place.at)).to_array()),
            );
        }
    }
}
