//! The ground and the obstacles, as the trains meet them.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use rayon::prelude::*;
use tidewater_input::{Finding, excerpt};
use tidewater_kit::scenery;
use tidewater_land::Ground;
use tidewater_rail::{Solid, Track, World};

use crate::{Layout, Place, Subject, civil::Civil, problem::Problems, stage};

/// The levelled ground, with every solid object and every support of a bridge. Reports the objects that a train
/// would hit.
pub(super) fn build(layout: &Layout, track: &Track, civil: &Civil, problems: &mut Problems) -> World {
    if track.pieces().len() == 0 {
        return World::default();
    }
    let ground = Ground::new(layout.terrain.clone(), layout.works_for(track, civil));
    let standing: Vec<_> =
        layout.standing().filter(|(_, model, ..)| scenery::footprint(model).is_some()).collect();
    let names: BTreeMap<&str, Arc<str>> = scenery::ids().map(|id| (id, id.into())).collect();
    let solid = |&(_, model, Place { at, heading, scale }, height): &(Subject, &str, Place, Option<f64>)| {
        let (footprint, ahead) =
            (scenery::footprint(model)?, DVec2::from_angle((90.0 - heading).to_radians()));
        let bottom = height.unwrap_or_else(|| ground.height(at)) + f64::from(footprint.bottom) * scale;
        Some(Solid {
            name: names.get(model)?.clone(),
            base: (at + ahead.rotate(footprint.centre.as_dvec2() * scale)).extend(bottom),
            ahead,
            half: footprint.half_size.as_dvec2() * scale,
            height: f64::from(footprint.top - footprint.bottom) * scale,
        })
    };
    let (subjects, mut solids): (Vec<_>, Vec<_>) =
        standing.par_iter().filter_map(|object| Some((object.0, solid(object)?))).unzip();
    for (index, piece) in tidewater_rail::obstructions(track, &solids) {
        let (name, piece) = (&solids[index].name, excerpt(track.piece(piece).id()));
        let finding = Finding::warning(
            "obstacle-on-line",
            format!("this `{name}` is in the way of trains on `{piece}`"),
        )
        .with_fix("move it clear of the track, unless trains are meant to hit it");
        problems.add(subjects[index], finding.with_position(solids[index].base.to_array()));
    }

    solids.extend(civil.supports(&ground));
    let wall: Arc<str> = "wall".into();
    solids.extend(stage::uprights(track).into_iter().map(|upright| Solid {
        name: wall.clone(),
        base: upright.base,
        ahead: upright.direction,
        half: upright.half_size,
        height: upright.height,
    }));
    World { ground: Arc::new(move |at| ground.height(at)), solids }
}
