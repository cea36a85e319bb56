//! The compiled map and the log that go with a map, and how far they can be believed.
//!
//! Both are left from the last compile, which may be many saves ago. What they say of an older save must not be held
//! against this one.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use tidewater_brush::Map;
use tidewater_compiled::log::{self, Log};
use tidewater_game::{Content, material_name};
use tidewater_input::{Finding, Severity, Source, counted, find_file};

use crate::{CompiledMap, Diagnosis, Fault, OpenMap, words};

/// File systems round times, and copying a folder changes their order.
const CLOCK_SLACK: Duration = Duration::from_secs(2);

/// What the last compile left. The default has nothing.
#[derive(Clone, Debug, Default)]
pub struct Companions {
    /// The `.bsp`.
    pub compiled: Option<CompiledMap>,
    /// The `.log`.
    pub log: Option<Arc<Source>>,
    /// Notes on files that were found and could not be read.
    unreadable: Vec<Fault>,
}

/// Whether a file is of this save of the map.
enum Age {
    Current,
    Unknown,
    /// With how that is known.
    Stale(String),
}

impl Companions {
    /// The files of the map's name that lie beside it, or for the compiled map, in the game's `maps` folder.
    pub fn find(open: &OpenMap) -> Self {
        Self::with(open, None, None)
    }

    /// Those that are given, and the rest as [`Self::find`] finds them.
    pub fn with(open: &OpenMap, compiled: Option<CompiledMap>, log: Option<Source>) -> Self {
        let mut unreadable = Vec::new();
        let mut skip = |path: &Path, cause: String| {
            let finding =
                Finding::note("companion-unreadable", format!("{} is not checked: {cause}", path.display()))
                    .with_fix("compile the map again, or move that file away");
            unreadable.push(Fault::within(&open.map.source, finding));
        };
        let compiled = compiled.or_else(|| {
            let paths = [in_game(open), beside(open.path.as_deref(), "bsp")].into_iter().flatten();
            let read =
                |path: PathBuf| CompiledMap::open(&path).map_err(|it| skip(&path, it.to_string())).ok();
            // Hammer copies the map to the game, and buildcubemaps changes only that copy.
            paths.filter_map(read).min_by_key(|it| {
                let is_unbuilt = it.bsp.cubemaps.iter().any(|cubemap| cubemap.is_unbuilt());
                (
                    matches!(age_by_revision(&open.map, Some(it.bsp.revision.into())), Age::Stale(_)),
                    is_unbuilt,
                )
            })
        });
        let log = log.or_else(|| {
            let path = beside(open.path.as_deref(), "log")?;
            log::open(&path).map_err(|error| skip(&path, error.to_string())).ok()
        });
        unreadable.dedup_by(|a, b| a.finding() == b.finding());
        Self { compiled, log: log.map(Arc::new), unreadable }
    }

    /// What they add to what is `known` from the map itself.
    pub(crate) fn judge(&self, open: &OpenMap, known: &Diagnosis) -> Vec<Fault> {
        let is_new = |fault: &Fault| !known.has(fault.finding().code);
        let of_log = self.log.iter().flat_map(|source| judge_log(open, source));
        let mut faults = Diagnosis::new(of_log.filter(is_new));
        let of_map = match &self.compiled {
            Some(compiled) => judge_compiled(open, compiled),
            None => Vec::from_iter(nothing_to_check(open)),
        };
        let of_map =
            Vec::from_iter(of_map.into_iter().filter(|it| is_new(it) && !faults.has(it.finding().code)));
        faults.extend(of_map.into_iter().chain(self.unreadable.iter().cloned()));
        faults.faults
    }

    /// Waters that share the compiled map's own PVS, which is cut otherwise than ours, and is rougher after `-fast`.
    pub(crate) fn judge_views(&self, open: &OpenMap) -> Vec<Fault> {
        let is_current = |it: &&CompiledMap| {
            matches!(age_by_revision(&open.map, Some(it.bsp.revision.into())), Age::Current)
        };
        self.compiled.iter().filter(is_current).flat_map(|compiled| compiled.clashes(&open.content)).collect()
    }
}

/// With no game to ask, the log beside a map knows better than a guess which materials the game lacks. VBSP took those
/// as solid, be they called water or glass.
pub(crate) fn heed_missing_materials(map: &Map, path: Option<&Path>, content: &Content) {
    let Some(source) = beside(path, "log").filter(|_| !content.has_game()).and_then(|it| log::open(&it).ok())
    else {
        return;
    };
    let used = BTreeSet::from_iter(map.solids.iter().flat_map(|it| &it.sides).map(|side| &*side.material));
    let names = log::missing_materials(source.text()).map(material_name);
    let matters = |name: &String| used.contains(&**name) && !content.material(name).compile().seals();
    let names = BTreeSet::from_iter(names.filter(matters));
    if !names.is_empty() && !matches!(age_of_log(map, path, &source, &log::read(&source)), Age::Stale(_)) {
        names.iter().for_each(|name| content.rule_out(name));
    }
}

fn file_name(map: &Path, extension: &str) -> Option<String> {
    Some(format!("{}.{extension}", map.file_stem()?.to_string_lossy()))
}

fn beside(map: Option<&Path>, extension: &str) -> Option<PathBuf> {
    find_file(map?.parent()?, &file_name(map?, extension)?)
}

fn in_game(open: &OpenMap) -> Option<PathBuf> {
    open.content
        .locate(&format!("maps/{}", file_name(open.path.as_ref()?, "bsp")?))
        .filter(|path| path.is_file())
}

fn age_by_revision(map: &Map, revision: Option<i64>) -> Age {
    match map.version.zip(revision) {
        Some((saved, compiled)) if saved == compiled => Age::Current,
        Some((saved, compiled)) => {
            Age::Stale(format!("is of save {compiled} of the map, and this is save {saved}"))
        }
        None => Age::Unknown,
    }
}

fn age_of_log(map: &Map, path: Option<&Path>, source: &Source, log: &Log) -> Age {
    let changed = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    let is_older =
        |(map, log): (SystemTime, SystemTime)| map.duration_since(log).is_ok_and(|it| it > CLOCK_SLACK);
    let times = || changed(path?).zip(changed(Path::new(source.name())));
    match age_by_revision(map, log.figures.revision.and_then(|it| it.try_into().ok())) {
        Age::Unknown if times().is_some_and(is_older) => Age::Stale("is older than the map".to_owned()),
        age => age,
    }
}

fn judge_log(open: &OpenMap, source: &Arc<Source>) -> Vec<Fault> {
    let log = log::read(source);
    let mut faults = Diagnosis::of_log(source, &log).faults;
    // Checking the log by itself lists the other notes.
    let bears_on_map = ["fast-vis", "log-unfinished"];
    faults.retain(|it| it.finding().severity != Severity::Note || bears_on_map.contains(&it.finding().code));
    // A lost model changes neither the seal nor the water.
    let is_of_model = |it: &Fault| ["prop-lost", "missing-model"].contains(&it.finding().code);
    let lessened = |fault: Fault| if is_of_model(&fault) { fault.at_most(Severity::Note) } else { fault };
    let mut faults = Vec::from_iter(faults.into_iter().map(lessened));
    for fault in &mut faults {
        fault.viewpoint = fault.finding().position.map(|position| open.view_of(position.into()));
    }
    match age_of_log(&open.map, open.path.as_deref(), source, &log) {
        _ if !log::is_log(source.text()) => faults.into_iter().map(|it| it.at_most(Severity::Note)).collect(),
        Age::Current => faults,
        Age::Unknown => {
            faults.into_iter().map(|fault| of_unknown_save(fault.at_most(Severity::Warning))).collect()
        }
        Age::Stale(how) => {
            let mut codes =
                Vec::from_iter(faults.iter().filter(|it| it.is_root_cause).map(|it| it.finding().code));
            codes.dedup();
            let said = match &codes[..] {
                [] => "it shows no fault".to_owned(),
                codes => format!("it shows {}", words::list(codes.iter().map(|code| format!("`{code}`")))),
            };
            let finding = Finding::note(
                "stale-log",
                format!("the compile log {how}, so it is not held against it; {said}"),
            )
            .with_fix("compile the map again, or check the log by itself");
            vec![Fault::within(source, finding)]
        }
    }
}

fn of_unknown_save(mut fault: Fault) -> Fault {
    fault.remark.finding.message.insert_str(0, "in the last compile, which may be of an earlier save, ");
    fault
}

fn judge_compiled(open: &OpenMap, compiled: &CompiledMap) -> Vec<Fault> {
    let faults = compiled.faults();
    let Age::Stale(how) = age_by_revision(&open.map, Some(compiled.bsp.revision.into())) else {
        return faults.into_iter().chain(other_water(open, compiled)).collect();
    };
    let finding = Finding::note("stale-compiled-map", format!("the compiled map {how}"))
        .with_fix("compile the map again, and then run buildcubemaps");
    vec![Fault::within(&compiled.source, finding).causing(faults).at_most(Severity::Note)]
}

/// Water that the compiled map has and we do not, or the reverse, shows that a material is not what it was taken for.
fn other_water(open: &OpenMap, compiled: &CompiledMap) -> Option<Fault> {
    let (ours, theirs) = (open.compiled.water_volumes.len(), compiled.bsp.waters.len());
    ((ours == 0) != (theirs == 0)).then(|| {
        let message = format!(
            "the compiled map has {} where {ours} would be expected, so VBSP had other materials than this check",
            counted(theirs, "water volume"),
        );
        let fix = "name the game's folder with `--game`, and look in the log for a material that was not found";
        Fault::within(&compiled.source, Finding::note("compiled-water-differs", message).with_fix(fix))
    })
}

fn nothing_to_check(open: &OpenMap) -> Option<Fault> {
    let matters =
        !open.compiled.water_volumes.is_empty() || open.map.of_class("env_cubemap").next().is_some();
    matters.then(|| {
        let message =
            "there is no compiled map (.bsp) to check, so whether the cubemaps were built is not known";
        let finding = Finding::note("cubemaps-not-checked", message)
            .with_fix("keep the .bsp beside the map or in the game's maps folder, or name it with `--bsp`");
        Fault::within(&open.map.source, finding)
    })
}
