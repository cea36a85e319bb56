//! What is wrong with a compiled map.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use glam::{DVec3, IVec3};
use tidewater_compiled::bsp::{self, Bsp, Cubemap, Leaf, Picture, Visibility};
use tidewater_game::{Content, Vmt};
use tidewater_input::{Finding, Severity, Source, excerpt};
use tidewater_material::WaterTier;
use tidewater_vis::ClusterSet;

use crate::{
    Diagnosis, Fault, MOST_OF_A_KIND, Viewpoint,
    level::{Level, clash},
    words,
};

/// Heights and kinds of water that are compared with one another.
const MOST_LEVELS: usize = 1024;

/// A `.bsp` file.
#[derive(Clone, Debug)]
pub struct CompiledMap {
    /// What was read of it.
    pub bsp: Bsp,
    /// Its name, for findings. It has no text.
    pub source: Arc<Source>,
}

/// The waters of one height and kind, and the clusters that see them.
struct Group {
    level: Level,
    middle: DVec3,
    seen_from: ClusterSet,
}

impl CompiledMap {
    /// Reads a file.
    pub fn open(path: &Path) -> Result<Self, bsp::Error> {
        Ok(Self::new(&path.to_string_lossy(), Bsp::open(path)?))
    }

    /// For one that has been read.
    pub fn new(name: &str, bsp: Bsp) -> Self {
        Self { bsp, source: Arc::new(Source::new(name, "")) }
    }

    /// Every finding. Water materials that are not packed in it are sought in `content`.
    pub fn diagnose(&self, content: &Content) -> Diagnosis {
        let faults = self.faults().into_iter().chain(self.without_cubemaps(content));
        Diagnosis::new(faults.chain(self.clashes(content)))
    }

    /// Those that do not depend on its materials.
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let findings = self.bsp.findings.iter().cloned().chain(self.no_vis()).chain(self.unbuilt());
        findings.chain(self.renamed()).map(|finding| self.fault(finding)).collect()
    }

    fn fault(&self, finding: Finding) -> Fault {
        let view =
            |at: [f64; 3]| Viewpoint { eye: DVec3::from(at) + DVec3::new(-48.0, -48.0, 16.0), at: at.into() };
        Fault { viewpoint: finding.position.map(view), ..Fault::within(&self.source, finding) }
    }

    fn no_vis(&self) -> Option<Finding> {
        self.bsp.visibility.is_none().then(|| {
            let effect = if self.bsp.waters.is_empty() { "" } else { ", and its water wrongly" };
            let message =
                format!("the compiled map has no vis data, so the game draws all of it at once{effect}");
            let fix = match self.bsp.clusters {
                0 => "it has no clusters either, so it leaked: check the .vmf for the path to the hole",
                _ => "compile with VVIS; if that fails, check the .vmf for a leak",
            };
            Finding::warning("no-vis", message).with_fix(fix)
        })
    }

    fn unbuilt(&self) -> Option<Finding> {
        let all = &self.bsp.cubemaps;
        let origin = |cubemap: &Cubemap| IVec3::from(cubemap.origin).as_dvec3();
        let unbuilt = Vec::from_iter(all.iter().filter(|cubemap| cubemap.is_unbuilt()));
        let Some(first) = unbuilt.first() else { return self.half_built() };
        let count = match (unbuilt.len(), all.len()) {
            (1, 1) => "its one cubemap".to_owned(),
            (unbuilt, all) if unbuilt == all => format!("all {all} of its cubemaps"),
            (unbuilt, all) => format!("{unbuilt} of its {all} cubemaps"),
        };
        let is_packed = [first.low_range, first.high_range].contains(&Picture::StandIn);
        let message = format!(
            "buildcubemaps was not run: the compiled map has {} for {count}, at {}",
            if is_packed { "only VBSP's black stand-in" } else { "no picture" },
            words::list(unbuilt.iter().map(|it| words::point(origin(it)))),
        );
        let fix = "after the last compile, load the map in the game and run buildcubemaps, with HDR on and with it off";
        Some(
            Finding::warning("cubemaps-not-built", message).with_fix(fix).with_position(origin(first).into()),
        )
    }

    /// Many games have only one of the two modes, so this is no warning.
    fn half_built(&self) -> Option<Finding> {
        let (mode, level) = self.bsp.cubemaps.iter().find_map(|it| match (it.low_range, it.high_range) {
            (Picture::StandIn, Picture::Built) => Some(("off", 0)),
            (Picture::Built, Picture::StandIn) => Some(("on", 2)),
            _ => None,
        })?;
        let message = format!("the cubemaps were built in one mode only, and are black with HDR {mode}");
        let fix =
            format!("if the map is played that way, set mat_hdr_level {level} and run buildcubemaps again");
        Some(Finding::note("cubemaps-half-built", message).with_fix(fix))
    }

    fn renamed(&self) -> Option<Finding> {
        let path = Path::new(self.source.name());
        let name = path.extension().and(path.file_stem())?.to_string_lossy().to_lowercase();
        let former =
            self.bsp.compiled_as.as_ref().filter(|it| **it != name && !self.bsp.cubemaps.is_empty())?;
        let message = format!(
            "the map was compiled as `{}`, and the game seeks its cubemaps under the file's present name",
            excerpt(former),
        );
        Some(
            Finding::note("map-renamed", message)
                .with_fix("compile it under the name that it is to be played by"),
        )
    }

    fn material(&self, water: &bsp::Water, content: &Content) -> Arc<Vmt> {
        match &water.packed {
            Some(source) => Arc::new(content.read_material(&water.material, Source::clone(source))),
            None => content.material(&water.material),
        }
    }

    /// The level of each water that has a surface and a known material.
    fn levels(&self, content: &Content) -> Vec<Option<(Level, Arc<Vmt>)>> {
        let mut known = BTreeMap::new();
        let level = |water: &bsp::Water| {
            let vmt = known.entry(water.material.clone()).or_insert_with(|| self.material(water, content));
            Some((Level::new(water.height?, vmt)?, vmt.clone()))
        };
        self.bsp.waters.iter().map(level).collect()
    }

    fn without_cubemaps(&self, content: &Content) -> Option<Fault> {
        let levels = self.levels(content).into_iter().flatten().filter(|_| self.bsp.cubemaps.is_empty());
        let mirroring =
            levels.filter(|(_, vmt)| vmt.water().is_some_and(|it| it.uses_map_cubemaps() && !it.is_slime));
        let (level, vmt) = mirroring.min_by_key(|(level, _)| level.tier)?;
        let message = format!(
            "the water at height {}, {}, has no env_cubemap to mirror, since the map has none",
            words::number(level.height),
            words::material(&vmt),
        );
        let severity = if level.tier == WaterTier::Expensive { Severity::Note } else { Severity::Warning };
        let fix = "place an env_cubemap above it, compile, and run buildcubemaps in the game";
        Some(self.fault(Finding::new(severity, "water-no-cubemap", message).with_fix(fix)))
    }

    /// Waters that share a row of the stored PVS.
    pub(crate) fn clashes(&self, content: &Content) -> Vec<Fault> {
        let Some(visibility) = &self.bsp.visibility else { return Vec::new() };
        let groups = self.groups(visibility, content);
        let faults = groups.iter().enumerate().filter_map(|(index, second)| {
            let mut earlier = groups[..index].iter().filter(|first| first.level.clashes_with(&second.level));
            earlier.find_map(|first| self.clash_of([first, second]))
        });
        faults.take(MOST_OF_A_KIND).collect()
    }

    fn groups(&self, visibility: &Visibility, content: &Content) -> Vec<Group> {
        let (levels, mut groups) = (self.levels(content), BTreeMap::<_, (Group, Vec<usize>)>::new());
        for leaf in &self.bsp.leaves {
            let Some((level, _)) = leaf.water.and_then(|water| levels[water].as_ref()) else { continue };
            // Bounds are rounded to whole units.
            let is_at_surface = leaf.bounds[1][2] >= level.height - 1.0;
            if is_at_surface && (groups.len() < MOST_LEVELS || groups.contains_key(&level.key())) {
                let (_, clusters) = groups.entry(level.key()).or_insert_with(|| {
                    let (middle, seen_from) =
                        (middle(leaf).with_z(level.height), ClusterSet::new(self.bsp.clusters));
                    (Group { level: level.clone(), middle, seen_from }, Vec::new())
                });
                clusters.push(leaf.cluster);
            }
        }
        let mut groups = Vec::from_iter(groups.into_values());
        // VVIS makes sight mutual, so a water's own rows are the places that see it.
        for (group, clusters) in groups.iter_mut() {
            clusters.sort_unstable();
            clusters.dedup();
            visibility.seen_from(clusters).into_iter().for_each(|it| group.seen_from.insert(it as u32));
        }
        groups.into_iter().map(|(group, _)| group).collect()
    }

    fn clash_of(&self, [first, second]: [&Group; 2]) -> Option<Fault> {
        let mut shared = first.seen_from.clone();
        shared.intersect(&second.seen_from);
        shared.iter().next()?;
        let at = first.middle.midpoint(second.middle);
        let leaves = self.bsp.leaves.iter().filter(|leaf| shared.contains(leaf.cluster as u32));
        let eye = middle(leaves.min_by_key(|leaf| (leaf.water.is_some(), middle(leaf).distance(at) as u64))?);
        let [one, other] =
            [first, second].map(|group| format!("near {}", words::point(group.middle.round())));
        let from = format!("in the stored PVS at {}", words::point(eye));
        let findings = clash([(&one, &first.level), (&other, &second.level)], &from).into_iter();
        let mut faults =
            findings.map(|it| self.fault(it.with_position(eye.into())).seen_from(Viewpoint { eye, at }));
        faults.next().map(|fault| fault.causing(faults))
    }
}

fn middle(leaf: &Leaf) -> DVec3 {
    DVec3::from(leaf.bounds[0]).midpoint(leaf.bounds[1].into())
}
