//! A map that has been read and compiled, and the order of its checks.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use tidewater_brush::{Compiled, Map, Place, SideRef, compile_unless_cancelled};
use tidewater_game::{Content, Vmt};
use tidewater_input::{Finding, Remark, Source};
use tidewater_vis::{Cancelled, Options, Progress, Vis};

use crate::{
    Companions, Diagnosis, Fault,
    checks::{brushes, cubemaps, damage, leak, materials, shore, skybox, views},
    companions,
    cover::Cover,
    fault::shortened,
    pool,
};

/// A map with all that is worked out from it.
pub struct OpenMap {
    /// What its file says.
    pub map: Map,
    /// What VBSP would make of it.
    pub compiled: Compiled,
    /// Where its materials come from.
    pub content: Arc<Content>,
    /// Its PVS, of which nothing is worked out until it is asked for.
    pub vis: Vis,
    /// None for standard input.
    pub path: Option<PathBuf>,
}

/// A map in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Brushes of the main file that are not hidden.
    pub solids: usize,
    /// Likewise, less the world.
    pub entities: usize,
    /// Sides of those brushes that have one.
    pub displacements: usize,
    /// Whether VBSP would say so.
    pub leaked: bool,
    /// In a leaked map, those of the void too.
    pub clusters: usize,
    /// Between the clusters.
    pub portals: usize,
    /// As a compiled map counts them: those of brush entities and those with no surface too.
    pub water_volumes: usize,
}

impl OpenMap {
    /// Reads and compiles a VMF, whatever is in it. `path` is where it lies.
    pub fn open(source: Source, path: Option<&Path>, content: Arc<Content>) -> Self {
        Self::open_unless_cancelled(source, path, content, &Progress::new()).expect("nobody can cancel it")
    }

    /// The same, for a caller that may lose interest.
    pub fn open_unless_cancelled(
        source: Source,
        path: Option<&Path>,
        content: Arc<Content>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let map = Map::read(source, path, &content);
        companions::heed_missing_materials(&map, path, &content);
        let compiled = compile_unless_cancelled(&map, &content, progress)?;
        let vis = Vis::new(&compiled.graph, Options { radius: sight_radius(&map) });
        Ok(Self { map, compiled, content, vis, path: path.map(Path::to_owned) })
    }

    /// Its figures.
    pub fn summary(&self) -> Summary {
        Summary {
            solids: self.map.counts.solids,
            entities: self.map.counts.entities,
            displacements: self.map.counts.displacements,
            leaked: self.compiled.leak.is_some(),
            clusters: self.compiled.graph.clusters,
            portals: self.compiled.graph.portals.len(),
            water_volumes: self.compiled.water_volumes.len(),
        }
    }

    /// Whether the main file is a map at all.
    pub fn is_map(&self) -> bool {
        let mut own = self.map.remarks.iter().filter(|remark| Arc::ptr_eq(&remark.source, &self.map.source));
        !own.any(|remark| remark.finding.code == "not-a-map")
    }

    /// Whether it was compiled to the end and does not leak. Only then does it have a PVS in the game.
    pub fn is_sealed(&self) -> bool {
        self.compiled.is_complete && self.compiled.leak.is_none()
    }

    /// Every finding that needs no PVS.
    pub fn diagnose(&self, companions: &Companions) -> Diagnosis {
        let remarks = [&self.map.remarks, &self.compiled.remarks, self.content.findings()];
        let mut read = Vec::from_iter(remarks.into_iter().flatten().map(|it| self.adopted(it)));
        if !self.is_map() {
            return Diagnosis::new(read);
        }
        let (pools, cover) = (pool::find(self), Cover::new(self));
        let waters = pool::by_material(self, &pools);
        let leak = leak::check(self, &cover);
        let mut faults =
            Vec::from_iter(leak.map(|leak| damage::cause_of_leak(self, &cover, leak, &mut read)));
        faults.extend(brushes::check(self, &pools));
        faults.extend(materials::check(self, &waters));
        faults.extend(cubemaps::check(self, &waters));
        // In a leaked map the void counts as air, and as part of every area.
        if self.is_sealed() {
            faults.extend(shore::check(self, &pools, &cover));
            faults.extend(skybox::check(self, &waters, &cover));
        }
        let mut diagnosis =
            damage::under_the_cut(self, Diagnosis::new(read.into_iter().chain(shortened(faults))));
        diagnosis.extend(companions.judge(self, &diagnosis));
        diagnosis.extend(materials::assumptions(self));
        diagnosis
    }

    /// The findings about waters that are seen together. Only as much of the PVS is worked out as they need, which is
    /// none for a map with one height and kind of water. If it is cancelled, it gives what it had found and says so.
    pub fn diagnose_views(&self, companions: &Companions, progress: &Progress) -> Diagnosis {
        let mut faults = Vec::new();
        let waters = || pool::by_material(self, &pool::find(self));
        if self.is_sealed() && views::check(self, &waters(), progress, &mut faults).is_err() {
            let unknown = "waters of different heights or kinds may still be seen together";
            faults.push(Fault::unfinished(&self.map.source, unknown));
        }
        if faults.is_empty() {
            faults.extend(companions.judge_views(self));
        }
        Diagnosis::new(faults)
    }

    /// The material of a side.
    pub(crate) fn material(&self, side: SideRef) -> Arc<Vmt> {
        self.content.material(&self.map[side].material)
    }

    /// A finding about what is written at `place`, with a view of its position.
    pub(crate) fn fault(&self, place: &Place, finding: Finding) -> Fault {
        self.adopted(&place.remark(finding))
    }

    fn adopted(&self, remark: &Remark) -> Fault {
        let is_about = |place: &Place| {
            Arc::ptr_eq(&place.source, &remark.source) && Some(&place.span) == remark.finding.span.as_ref()
        };
        let mut doors = self.compiled.area_portals.iter().filter(|door| !door.way_round.is_empty());
        let door = doors.find(|door| is_about(&self.map.entities[door.entity].place));
        Fault {
            viewpoint: remark.finding.position.map(|position| self.view_of(position.into())),
            path: door.map(|door| door.way_round.clone()).unwrap_or_default(),
            ..Fault::new(remark.clone())
        }
    }
}

/// How far VVIS lets any cluster see, if the map's fog sets a limit.
pub(crate) fn sight_radius(map: &Map) -> Option<f64> {
    map.of_class("env_fog_controller").next()?.1.number("farz").filter(|&radius| radius > 0.0)
}
