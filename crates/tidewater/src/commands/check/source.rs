//! Checking a Source map, and what its compilers leave: a compiled map, a portal file or a log.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tidewater_compiled::log;
use tidewater_diagnosis::{Companions, CompiledMap, Diagnosis, Fault, OpenMap};
use tidewater_input::{Finding, Severity, Source, counted};
use tidewater_vis::{Options, Portals, Pvs, Vis};

use super::{Args, Report, tree, watch::Watch};
use crate::commands::{map::content_for, output};

pub(super) fn of_map(source: Source, input: &Path, games: &[PathBuf], args: &Args) -> Result<Report> {
    let cannot_read = |path: &Path| format!("cannot read {}", path.display());
    let compiled = args.bsp.as_deref().map(|it| CompiledMap::open(it).with_context(|| cannot_read(it)));
    let log = args.log.as_deref().map(|it| log::open(it).with_context(|| cannot_read(it)));
    let (compiled, log) = (compiled.transpose()?, log.transpose()?);

    let (watch, name) = (Watch::new(args.time_limit), Arc::new(Source::new(source.name(), "")));
    let path = Some(input).filter(|path| path.is_file());
    let content = Arc::new(content_for(input, games));
    let mut told = Told { diagnosis: Diagnosis::default(), is_shown: !args.json };
    let Ok(open) =
        watch.over("Compiling", |progress| OpenMap::open_unless_cancelled(source, path, content, progress))
    else {
        told.add([Fault::unfinished(&name, "nothing is known of the map")]);
        return Ok(told.report("map", None));
    };
    let companions = Companions::with(&open, compiled, log);
    let quick = open.diagnose(&companions).faults;
    if !open.is_map() {
        told.add(quick);
        return Ok(Report { refused: true, ..told.report("map", None) });
    }
    // The notes wait, or they would bury what the next step finds.
    let (notes, alarms): (Vec<_>, Vec<_>) =
        quick.into_iter().partition(|fault| fault.finding().severity == Severity::Note);
    told.add(alarms);
    let views = watch.over("Comparing the waters", |progress| open.diagnose_views(&companions, progress));
    told.add(notes.into_iter().chain(views.faults));
    let pvs = match (args.vis, open.is_sealed()) {
        (true, true) if told.diagnosis.is_finished() => whole_pvs(&open.vis, &name, &watch, &mut told),
        (true, false) => {
            let message = "a map that is not sealed has no PVS, so none is worked out";
            let finding = Finding::note("no-pvs", message).with_fix("mend the errors above");
            told.add([Fault::within(&name, finding)]);
            None
        }
        _ => None,
    };
    Ok(told.report("map", Some(map_summary(&open, &companions, pvs.as_ref()))))
}

fn map_summary(open: &OpenMap, companions: &Companions, pvs: Option<&Pvs>) -> (Value, String) {
    let (summary, content) = (open.summary(), open.content.description());
    let compiled = companions.compiled.as_ref().map(|it| it.source.name());
    let log = companions.log.as_ref().map(|it| it.name());
    let figures = json!({
        "solids": summary.solids,
        "entities": summary.entities,
        "displacements": summary.displacements,
        "leaked": summary.leaked,
        "clusters": summary.clusters,
        "portals": summary.portals,
        "water_volumes": summary.water_volumes,
        "water_heights": heights(open.compiled.water_volumes.iter().map(|it| it.surface.map(|_| it.height))),
        "average_visible": pvs.map(Pvs::average_visible),
        "visible_pairs": pvs.map(Pvs::visible_pairs),
        "content": content,
        "compiled_map": compiled,
        "log": log,
    });
    let has_only_loose_files = !open.content.has_game() && !open.content.roots().is_empty();
    let tree = format!("{}, with {}", summary.clusters, counted(summary.portals, "portal"));
    let rows = [
        (
            "brushes",
            Some(format!("{}, with {}", summary.solids, counted(summary.displacements, "displacement"))),
        ),
        ("entities", Some(summary.entities.to_string())),
        ("sealed", open.compiled.is_complete.then(|| if summary.leaked { "no" } else { "yes" }.to_owned())),
        ("clusters", open.is_sealed().then_some(tree)),
        ("visible", pvs.map(|pvs| visible(pvs.visible_pairs() as u64, summary.clusters))),
        ("water", water(summary.water_volumes, &figures["water_heights"])),
        (
            "materials",
            Some(if has_only_loose_files {
                format!("no game; only the files in {content}")
            } else {
                content
            }),
        ),
        ("compiled map", compiled.map(str::to_owned)),
        ("log", log.map(str::to_owned)),
    ];
    (figures, output::table(rows))
}

pub(super) fn of_compiled(compiled: &CompiledMap, input: &Path, games: &[PathBuf], args: &Args) -> Report {
    let content = content_for(input, games);
    let mut told = Told { diagnosis: Diagnosis::default(), is_shown: !args.json };
    told.add(compiled.diagnose(&content).faults);
    let bsp = &compiled.bsp;
    let built = bsp.cubemaps.iter().filter(|cubemap| cubemap.is_built()).count();
    let pairs = bsp.visibility.as_ref().map(|visibility| visibility.visible_pairs());
    let figures = json!({
        "version": bsp.version,
        "revision": bsp.revision,
        "clusters": bsp.clusters,
        "visible_pairs": pairs,
        "water_volumes": bsp.waters.len(),
        "water_heights": heights(bsp.waters.iter().map(|water| water.height)),
        "cubemaps": bsp.cubemaps.len(),
        "cubemaps_built": built,
    });
    let rows = [
        ("version", Some(format!("{}, of save {}", bsp.version, bsp.revision))),
        ("clusters", Some(bsp.clusters.to_string())),
        ("visible", pairs.map(|pairs| visible(pairs, bsp.clusters))),
        ("water", water(bsp.waters.len(), &figures["water_heights"])),
        ("cubemaps", Some(format!("{}, of which {built} built", bsp.cubemaps.len()))),
    ];
    told.report("compiled-map", Some((figures, output::table(rows))))
}

pub(super) fn of_portals(source: Source, args: &Args) -> Report {
    let (source, watch) = (Arc::new(source), Watch::new(args.time_limit));
    let mut told = Told { diagnosis: Diagnosis::default(), is_shown: !args.json };
    let graph = match Portals::read(&source) {
        Ok(graph) => graph,
        Err(finding) => {
            told.add([Fault::within(&source, *finding)]);
            return Report { refused: true, ..told.report("portals", None) };
        }
    };
    let pvs = whole_pvs(&Vis::new(&graph, Options::default()), &source, &watch, &mut told);
    let figures = json!({
        "clusters": graph.clusters,
        "portals": graph.portals.len(),
        "visible_pairs": pvs.as_ref().map(Pvs::visible_pairs),
        "average_visible": pvs.as_ref().map(Pvs::average_visible),
    });
    let rows = [
        ("clusters", Some(format!("{}, with {}", graph.clusters, counted(graph.portals.len(), "portal")))),
        ("visible", pvs.map(|pvs| visible(pvs.visible_pairs() as u64, graph.clusters))),
    ];
    told.report("portals", Some((figures, output::table(rows))))
}

pub(super) fn of_log(source: Source, args: &Args) -> Report {
    let (log, source) = (log::read(&source), Arc::new(source));
    let mut told = Told { diagnosis: Diagnosis::default(), is_shown: !args.json };
    told.add(Diagnosis::of_log(&source, &log).faults);
    if told.diagnosis.has("not-a-compile-log") {
        return Report { refused: true, ..told.report("log", None) };
    }
    let (own, vis) = (&log.figures, log.figures.vis.as_ref());
    let figures = json!({
        "compiles": log.compiles,
        "map": own.map,
        "revision": own.revision,
        "leaked": log.leaked,
        "clusters": vis.map(|vis| vis.clusters),
        "portals": vis.and_then(|vis| vis.portals),
        "total_visible": vis.and_then(|vis| vis.total_visible),
        "average_visible": vis.and_then(|vis| vis.average_visible),
        "water_volumes": own.water_volumes,
    });
    let save = own.revision.map(|revision| format!(", save {revision}")).unwrap_or_default();
    let rows = [
        ("map", own.map.as_ref().map(|map| format!("{map}{save}"))),
        ("compiles", (log.compiles > 1).then(|| format!("{}, of which the last is judged", log.compiles))),
        ("leaked", log.leaked.then(|| "yes".to_owned())),
        ("clusters", vis.map(|vis| vis.clusters.to_string())),
        ("portals", vis.and_then(|vis| vis.portals).map(|count| count.to_string())),
        (
            "water",
            own.water_volumes.filter(|&count| count > 0).map(|count| counted(count as usize, "volume")),
        ),
    ];
    told.report("log", Some((figures, output::table(rows))))
}

fn whole_pvs(vis: &Vis, source: &Arc<Source>, watch: &Watch, told: &mut Told) -> Option<Pvs> {
    output::say(format_args!("Working out the PVS of {}", counted(vis.clusters(), "cluster")));
    let pvs = watch.over("PVS", |progress| vis.all(progress)).ok();
    if pvs.is_none() {
        told.add([Fault::unfinished(source, "the whole PVS is not known")]);
    } else if vis.given_up() > 0 {
        let message =
            format!("{} of clusters are taken as visible without proof", counted(vis.given_up(), "pair"));
        let finding = Finding::note("pvs-not-exact", message)
            .with_fix("look for portals that lie on top of one another");
        told.add([Fault::within(source, finding)]);
    }
    pvs
}

/// The findings so far. A person is shown each step's as it ends, so that the quick ones do not wait for the PVS.
struct Told {
    diagnosis: Diagnosis,
    is_shown: bool,
}

impl Told {
    fn add(&mut self, faults: impl IntoIterator<Item = Fault>) {
        let step = Diagnosis::new(faults);
        if self.is_shown {
            tree::show(&step);
        }
        self.diagnosis.extend(step.faults);
    }

    fn report(self, kind: &'static str, summary: Option<(Value, String)>) -> Report {
        let remarks = self.diagnosis.rows().iter().map(|row| row.fault.remark.clone()).collect();
        Report { kind, summary, remarks, refused: false, tree: Some(self.diagnosis) }
    }
}

/// Those of the waters that have a surface, once each and lowest first.
fn heights(all: impl Iterator<Item = Option<f64>>) -> Vec<f64> {
    let mut heights = Vec::from_iter(all.flatten().map(|height| (height * 100.0).round() / 100.0 + 0.0));
    heights.sort_by(f64::total_cmp);
    heights.dedup();
    heights
}

fn water(volumes: usize, heights: &Value) -> Option<String> {
    const MOST_LISTED: usize = 12;
    let heights = heights.as_array()?.iter().filter_map(Value::as_f64);
    let mut listed = Vec::from_iter(heights.take(MOST_LISTED + 1).map(|height| height.to_string()));
    if let Some(last) = listed.get_mut(MOST_LISTED) {
        *last = "…".to_owned();
    }
    let at = match listed.as_slice() {
        [] => String::new(),
        [height] => format!(", at height {height}"),
        _ => format!(", at heights {}", listed.join(", ")),
    };
    (volumes > 0).then(|| counted(volumes, "volume") + &at)
}

fn visible(pairs: u64, clusters: usize) -> String {
    format!("{:.1} clusters from each, {pairs} pairs in all", pairs as f64 / clusters.max(1) as f64)
}
