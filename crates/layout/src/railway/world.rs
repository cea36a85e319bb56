//! The ground and the obstacles, as the trains meet them.

use std::{
    collections::{BTreeMap, BTreeSet},
    f64::consts::FRAC_1_SQRT_2,
    sync::Arc,
};

use glam::DVec2;
use rayon::prelude::*;
use tidewater_input::{Finding, excerpt};
use tidewater_kit::{figures, scenery};
use tidewater_land::Ground;
use tidewater_rail::{Piece, PieceId, PieceKind, Solid, Stock, Track, World};

use crate::{
    Layout, Place, Subject,
    civil::Civil,
    direction_of,
    problem::Problems,
    stage::{self, Upright},
};

/// The levelled ground, with every solid object and structure. Reports those that a train would hit.
pub(super) fn build(layout: &Layout, track: &Track, civil: &Civil, problems: &mut Problems) -> World {
    if track.pieces().len() == 0 {
        return World::default();
    }
    let ground = Ground::new(layout.terrain.clone(), layout.works_for(track, civil));
    let standing: Vec<_> =
        layout.standing().filter(|(_, model, ..)| scenery::footprints(model).next().is_some()).collect();
    let names: BTreeMap<&str, Arc<str>> = scenery::ids().map(|id| (id, id.into())).collect();
    let solids =
        |&(subject, model, Place { at, heading, scale }, height): &(Subject, &str, Place, Option<f64>)| {
            let ahead = direction_of(heading);
            let floor = height.unwrap_or_else(|| ground.height(at));
            let solid = |footprint: scenery::Footprint| Solid {
                name: names[model].clone(),
                base: (at + ahead.rotate(footprint.centre.as_dvec2() * scale))
                    .extend(floor + f64::from(footprint.bottom) * scale),
                ahead,
                half: footprint.half_size.as_dvec2() * scale,
                height: f64::from(footprint.top - footprint.bottom) * scale,
            };
            Vec::from_iter(scenery::footprints(model).map(|footprint| (subject, solid(footprint))))
        };
    let objects: Vec<_> = standing.par_iter().flat_map_iter(solids).collect();
    let of_track = |(piece, solid): (PieceId, Solid)| (Subject::new("track", piece.0, "id"), solid);
    let mut tried: Vec<_> = objects.into_iter().chain(buildings(track).map(of_track)).collect();
    let kept = tried.len();
    tried.extend(
        track
            .pieces()
            .flat_map(|(id, piece)| fittings(piece).into_iter().map(move |solid| (id, solid)))
            .map(of_track),
    );

    let (subjects, mut solids): (Vec<_>, Vec<_>) = tried.into_iter().unzip();
    let mut obstructions = tidewater_rail::obstructions(track, &solids, &longest_stock(layout));
    obstructions.dedup_by_key(|(index, _)| subjects[*index]);
    for (index, piece) in obstructions {
        let message = format!(
            "the {} is in the way of trains on `{}`",
            solids[index].name,
            excerpt(track.piece(piece).id())
        );
        let finding = Finding::warning("obstacle-on-line", message)
            .with_fix("move it clear; on a curve it needs more room, since long vehicles swing wide");
        problems.add(subjects[index], finding.with_position(solids[index].base.to_array()));
    }
    solids.truncate(kept);
    solids.extend(super::clearance::check(&layout.plan, track, civil, problems));
    let supports = civil.supports(&ground);
    World { ground: Arc::new(move |at| ground.height(at)), solids, supports }
}

/// The walls of engine sheds and the platforms of cattle docks.
fn buildings(track: &Track) -> impl Iterator<Item = (PieceId, Solid)> {
    stage::uprights(track).into_iter().map(|(piece, Upright { base, direction, half_size, height })| {
        let name = format!("side of {}", excerpt(track.piece(piece).id())).into();
        (piece, Solid { name, base, ahead: direction, half: half_size, height })
    })
}

/// A buffer stop or a turntable's pit, as boxes that no other track should pass through.
fn fittings(piece: &Piece) -> Vec<Solid> {
    let name = |what: &str| format!("{what} {}", excerpt(piece.id())).into();
    match piece.deck() {
        Some(deck) => {
            let half = DVec2::splat((deck.radius - 0.5) * FRAC_1_SQRT_2);
            let square = |ahead| Solid { name: name("pit of"), base: deck.centre, ahead, half, height: 1.0 };
            vec![square(DVec2::X), square(DVec2::splat(FRAC_1_SQRT_2))]
        }
        None if piece.kind() == PieceKind::BufferStop => {
            vec![Solid { name: name("buffer stop"), ..Solid::buffer_stop(&piece.start()) }]
        }
        None => Vec::new(),
    }
}

/// The vehicle that swings widest of those in the layout's trains, or else the catalogue's diesel.
pub(crate) fn longest_stock(layout: &Layout) -> Stock {
    let used: BTreeSet<&str> = layout
        .trains
        .iter()
        .flat_map(|train| &train.vehicles)
        .map(|rake| crate::Rake::parts(&rake.stock).0)
        .collect();
    let own =
        layout.stock.iter().filter(|stock| used.contains(&*stock.id)).map(|stock| stock.figures.clone());
    let listed = used.iter().filter_map(|id| figures::stock(&id.to_lowercase()));
    let widest = own.chain(listed).max_by(|a, b| a.throw().total_cmp(&b.throw()));
    widest.or_else(|| figures::stock("diesel")).unwrap_or(Stock::PLAIN)
}
