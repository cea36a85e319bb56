//! Materials that are missing or unfit, and what had to be assumed.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use glam::DVec3;
use tidewater_brush::{Entity, SideRef, polygon};
use tidewater_game::{Guess, Origin, Vmt};
use tidewater_input::{Finding, Remark, Severity, counted, excerpt};
use tidewater_material::WaterTier;

use crate::{Fault, OpenMap, pool::Pool, words};

pub(crate) fn check(open: &OpenMap, pools: &[Pool]) -> Vec<Fault> {
    let (mut faults, mut judged) = (Vec::new(), BTreeSet::new());
    for pool in pools.iter().filter(|pool| judged.insert(&pool.material.name)) {
        faults.extend(underside_on_top(open, pool));
        faults.extend(own_faults(open, pool.side, pool.middle()));
        faults.extend(abrupt_fade(open, pool));
    }
    for (vmt, side) in in_use(open) {
        if vmt.origin == Origin::Missing {
            faults.push(missing(open, &vmt, side));
        } else if vmt.water().is_some() && !judged.contains(&vmt.name) {
            // It makes no pool, and what it lacks may be the reason. On a wall it may be meant only as a picture.
            let gravest = if is_top(open, side) { Severity::Warning } else { Severity::Note };
            let own = own_faults(open, side, polygon::centre(&open.map[side].winding));
            faults.extend(own.into_iter().map(|fault| fault.at_most(gravest)));
        }
    }
    faults
}

/// Each material by name, with the first top that has it, or else the first side.
fn in_use(open: &OpenMap) -> Vec<(Arc<Vmt>, SideRef)> {
    let mut firsts = BTreeMap::new();
    for (solid, brush) in open.map.solids.iter().enumerate() {
        for (side, own) in brush.sides.iter().enumerate() {
            let side = SideRef { solid, side };
            let first = firsts.entry(&*own.material).or_insert(side);
            if is_top(open, side) && !is_top(open, *first) {
                *first = side;
            }
        }
    }
    firsts.into_values().map(|side| (open.material(side), side)).collect()
}

/// Whether a side could be the surface of a water.
fn is_top(open: &OpenMap, side: SideRef) -> bool {
    open.map[side].plane.normal == DVec3::Z && open.map[side].displacement.is_none()
}

fn missing(open: &OpenMap, vmt: &Vmt, side: SideRef) -> Fault {
    let message = format!(
        "the material {} of {} is not in the game, or cannot be read, so VBSP takes it as opaque and solid",
        words::material(vmt),
        words::brush(&open.map, side.solid),
    );
    let finding = Finding::warning("missing-material", message)
        .with_fix("correct its name, or name the folder that has it with `--game`")
        .with_position(polygon::centre(&open.map[side].winding).into());
    open.fault(&open.map[side].place, finding).causing(vmt.remarks.iter().cloned().map(Fault::new))
}

fn underside_on_top(open: &OpenMap, pool: &Pool) -> Option<Fault> {
    let water = pool.material.water()?;
    (!water.above_water && !water.is_slime).then(|| {
        let name = &pool.material.name;
        let message = format!(
            "the top of {} has {}, which is a water's underside: it mirrors nothing{}",
            pool.name(open),
            words::material(&pool.material),
            if water.bottom_material.is_none() {
                ", and has no $bottommaterial to be seen from below"
            } else {
                ""
            },
        );
        let fix = match name.strip_suffix("_beneath") {
            Some(top) => format!("use `{}`, which brings its own underside", excerpt(top)),
            None => "use the material that names this one as its $bottommaterial".to_owned(),
        };
        let finding = Finding::warning("water-material-incomplete", message).with_fix(fix);
        open.fault(&open.map[pool.side].place, finding.with_position(pool.middle().into()))
    })
}

/// The map's distance decides when water turns cheap, but without the proxy the fade keeps to the material's own.
fn abrupt_fade(open: &OpenMap, pool: &Pool) -> Option<Fault> {
    let (water, switch) = (pool.material.water()?, open.compiled.water_lod?.end);
    let [_, faded] = water.rules.cheap_distances;
    let is_medium_top = water.above_water && water.tier() == WaterTier::Medium;
    (is_medium_top && !water.rules.takes_scene_distances && faded != switch).then(|| {
        let message = format!(
            "the water of {}, {}, has no WaterLOD proxy, so its fade to cheap ends at its own {} units, and not at the \
             map's {}",
            pool.name(open),
            words::material(&pool.material),
            words::number(faded),
            words::number(switch),
        );
        let finding = Finding::note("water-no-lod-proxy", message).with_fix("add `Proxies { WaterLOD { } }` to the material");
        open.fault(pool.place(open), finding.with_position(pool.middle().into()))
    })
}

/// What is wrong in the material's own file.
fn own_faults(open: &OpenMap, side: SideRef, position: DVec3) -> Vec<Fault> {
    let vmt = open.material(side);
    let references = open.content.check_references(&vmt);
    let remarks = vmt.remarks.iter().chain(references.iter().filter(|_| open.content.has_game()));
    let fault = |remark: &Remark| {
        // What a game ships in its archives works well enough, and is not the mapper's to mend.
        let gravest =
            if Path::new(remark.source.name()).is_file() { Severity::Warning } else { Severity::Note };
        let mut fault = Fault::new(remark.clone()).at_most(gravest).seen_from(open.view_of(position));
        fault.remark.finding.message += &format!(" (on {})", words::brush(&open.map, side.solid));
        fault.remark.finding.position = Some(position.into());
        fault
    };
    remarks.map(fault).collect()
}

/// Notes on what the report does not know.
pub(crate) fn assumptions(open: &OpenMap) -> Vec<Fault> {
    let models = open.map.entities.iter().filter_map(Entity::model).count();
    let boxes = (models > 0).then(|| {
        let shown = if models == 1 {
            "1 is shown as a box".to_owned()
        } else {
            format!("{models} are shown as boxes")
        };
        Finding::note("models-are-boxes", format!("models are not read: {shown}"))
    });
    stand_ins(open).into_iter().chain(boxes).map(|finding| Fault::within(&open.map.source, finding)).collect()
}

fn stand_ins(open: &OpenMap) -> Option<Finding> {
    let (mut stock, mut guessed) = (0, BTreeMap::<_, Vec<_>>::new());
    for (vmt, _) in in_use(open) {
        match vmt.origin {
            Origin::Stock => stock += 1,
            Origin::Assumed(guess) => {
                guessed.entry(guess).or_default().push(format!("`{}`", excerpt(&vmt.name)))
            }
            Origin::File | Origin::Missing => {}
        }
    }
    let stock =
        (stock > 0).then(|| format!("{} taken from a table of stock ones", counted(stock, "material")));
    let guesses = guessed.into_iter().map(|(guess, names)| match guess {
        Guess::Opaque => format!("{} {}", counted(names.len(), "material"), guess.reason()),
        _ => format!("{} {}", words::list(names), guess.reason()),
    });
    let parts = Vec::from_iter(stock.into_iter().chain(guesses));
    (!parts.is_empty()).then(|| {
        Finding::note("assumed-materials", format!("no game content was found: {}", parts.join("; ")))
            .with_fix("name the game's folder with `--game`, or keep the map inside it")
    })
}
