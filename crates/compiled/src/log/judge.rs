//! From messages to faults: what each means, which follows from which, and what the log leaves unsaid.

use tidewater_input::{Finding, Severity, Source};

use super::{
    Fault, Figures,
    rules::{Follows, Weight},
    sighting::Sighting,
    subject::Subject,
};

const NO_FIX: &str = "nothing of its own: mend the cause, and compile again";

pub(super) fn judge(source: &Source, sightings: &[Sighting], figures: &Figures) -> Vec<Fault> {
    let has = |code: &str| sightings.iter().any(|it| it.rule.code == code);
    let mut faults = Vec::from_iter(sightings.iter().map(|it| Some(fault(source, it))));
    let mut stop = sightings.iter().position(|it| it.rule.weight == Weight::Stops);
    if stop.is_none()
        && let Some(death) = silent_death(source, figures)
    {
        stop = Some(faults.len());
        faults.push(Some(death));
    }
    for (index, sighting) in sightings.iter().enumerate() {
        let cause = cause_of(sighting, sightings, stop).filter(|&cause| cause != index);
        if let Some(cause) = cause.filter(|&cause| faults[cause].is_some())
            && let Some(effect) = faults[index].take()
            && let Some(cause) = &mut faults[cause]
        {
            let finding = as_consequence(effect.finding, sighting);
            cause.consequences.extend([finding].into_iter().chain(effect.consequences));
        }
    }
    if let Some(stop) = stop.and_then(|stop| faults[stop].as_mut()) {
        stop.consequences.extend(stale_files(source, figures));
    }
    let mut faults = Vec::from_iter(faults.into_iter().flatten());
    let has_water = has("water-no-lod-control") || has("water-material-incomplete");
    if let Some(leak) = faults.iter_mut().find(|it| it.finding.code == "leak") {
        leak.consequences.extend((has_water || figures.water_volumes > Some(0)).then(missing_water));
    } else if stop.is_none() {
        faults.extend(water_without_volume(source, figures).filter(|_| has("water-no-lod-control")));
        faults.extend(unfinished(source, figures).filter(|_| !has("no-portal-file")));
    }
    faults
}

fn fault(source: &Source, sighting: &Sighting) -> Fault {
    let Sighting { rule, subject, position, span, times, others } = sighting;
    let (message, fix) = match (subject, rule.subject) {
        (None, Subject::Entity) => (NO_ENTITY.0.to_owned(), NO_ENTITY.1),
        (Some(subject), Subject::Brush | Subject::Message) => (rule.message.replace("{}", subject), rule.fix),
        (Some(subject), _) => (rule.message.replace("{}", &format!("`{subject}`")), rule.fix),
        (None, Subject::Brush) => (rule.message.replace("{}", "a brush"), rule.fix),
        (None, _) => (rule.message.replace("{}", "with no name"), rule.fix),
    };
    let mut finding = Finding::new(rule.weight.severity(), rule.code, message);
    finding.fix = (!fix.is_empty()).then(|| fix.to_owned());
    finding.position = *position;
    if let Some([x, y, z]) = position {
        finding.message += &format!(", at {x} {y} {z}");
    }
    if let Some(name) = subject {
        sharpen(&mut finding, name);
    }
    if *times > 1 && rule.counts_repeats() {
        finding.message += &format!(" (said {times} times)");
    }
    if *others > 0 {
        finding.message += &format!(" (and {others} more lines like it)");
    }
    let is_root_cause = finding.severity != Severity::Note && rule.weight != Weight::FollowOn;
    Fault { finding: finding.at(source, span.clone()), is_root_cause, consequences: Vec::new() }
}

const NO_ENTITY: (&str, &str) = (
    "the map leaks, and no entity is named: VBSP says this when none stands in open space",
    "put an entity such as info_player_start inside the map, away from 0 0 0 and clear of the brushes; \
     if the log was cut short here, check the .vmf for the path to the hole",
);

/// What a material's name suggests beyond the message itself.
fn sharpen(finding: &mut Finding, name: &str) {
    if finding.code == "missing-material" && ["water", "slime"].iter().any(|word| name.contains(word)) {
        finding.message += "; if it is water, its brushes were compiled as solid";
    }
    if finding.message.contains("$bottommaterial") && name.contains("beneath") {
        let fix = "by its name this is the underside of another water: put that one on the top face";
        finding.fix = Some(fix.to_owned());
    }
}

fn cause_of(effect: &Sighting, sightings: &[Sighting], stop: Option<usize>) -> Option<usize> {
    let first = |code: &str, is_about: &dyn Fn(&Sighting) -> bool| {
        sightings.iter().position(|it| it.rule.code == code && is_about(it))
    };
    match effect.rule.follows {
        Follows::Nothing => None,
        Follows::Stop => stop.or_else(|| first("no-portal-file", &|_| true)),
        Follows::Any(code) => first(code, &|_| true),
        Follows::Same(code) => first(code, &|it| it.subject == effect.subject),
    }
}

/// Once the cause is known, there is no need to guess at it.
fn as_consequence(finding: Finding, sighting: &Sighting) -> Finding {
    match sighting.rule.follows {
        Follows::Stop => finding.with_fix(NO_FIX),
        _ => finding,
    }
}

fn missing_water() -> Finding {
    Finding::warning("water-missing", "with no vis data, the game does not draw the map's water properly")
        .with_fix(NO_FIX)
}

/// VBSP wrote nothing, and VVIS found an earlier compile's files to work on.
fn stale_files(source: &Source, figures: &Figures) -> Option<Finding> {
    let course = &figures.course;
    let is_stale = course.vbsp_started.is_some() && !course.wrote_map && figures.vis.is_some();
    let message = "VVIS and VRAD went on with the files of an earlier compile, so the game shows the old map";
    let finding = Finding::warning("stale-compiled-map", message).with_fix(NO_FIX);
    Some(finding.at(source, course.vvis_started.clone().filter(|_| is_stale)?))
}

/// VBSP neither wrote the map nor said why, and the next tool was started all the same.
fn silent_death(source: &Source, figures: &Figures) -> Option<Fault> {
    let course = &figures.course;
    let next = course.vvis_started.clone().or(course.vrad_started.clone())?;
    let is_dead = course.vbsp_started.is_some() && !course.wrote_map && !course.placed_props;
    // A paste with its middle left out shows VVIS at work on a map that VBSP did write.
    (is_dead && figures.vis.is_none()).then(|| {
        let message = "VBSP stopped before it wrote the map, and the log gives no reason that is known here";
        let finding = Finding::error("compile-stopped", message)
            .with_fix("read VBSP's last lines above this one, and check the .vmf for invalid brushes");
        Fault { finding: finding.at(source, next), is_root_cause: true, consequences: Vec::new() }
    })
}

/// VBSP saw a water material, and yet VRAD's table counts no volume.
fn water_without_volume(source: &Source, figures: &Figures) -> Option<Fault> {
    let row = figures.course.water_row.clone().filter(|_| figures.water_volumes == Some(0))?;
    let message =
        "the map has a water material but no water volume, as when the brush is tied to func_detail";
    let finding = Finding::warning("water-tied-to-entity", message)
        .with_fix("move the water's brush to the world (Tools > Move to World); checking the .vmf names it");
    Some(Fault { finding: finding.at(source, row), is_root_cause: true, consequences: Vec::new() })
}

/// A note that the log does not cover a whole compile.
fn unfinished(source: &Source, figures: &Figures) -> Option<Fault> {
    let course = &figures.course;
    let cut_short = |tool: &str| {
        let message = format!("the log ends before {tool} did: it is still running, was stopped, or crashed");
        Finding::note("log-unfinished", message).with_fix("let the compile finish, and give the whole log")
    };
    let finding = if let Some(start) = course.vrad_started.clone().filter(|_| !course.vrad_finished) {
        cut_short("VRAD").at(source, start)
    } else if let Some(start) = course.vvis_started.clone().filter(|_| course.vrad_started.is_none()) {
        figures.vis.as_ref().is_none_or(|vis| vis.total_visible.is_none()).then_some(())?;
        cut_short("VVIS").at(source, start)
    } else if course.placed_props && !course.built_tree {
        let message = "the last compile changed only entities, so it says nothing of leaks or brushes";
        Finding::note("log-unfinished", message)
            .with_fix("compile without -onlyents to have those judged")
            .at(source, course.vbsp_started.clone()?)
    } else {
        let is_last = !course.wrote_map && course.vrad_started.is_none();
        cut_short("VBSP").at(source, course.vbsp_started.clone().filter(|_| is_last)?)
    };
    Some(Fault { finding, is_root_cause: false, consequences: Vec::new() })
}
