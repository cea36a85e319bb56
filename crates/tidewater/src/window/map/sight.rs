//! What may be seen from the camera, or from where its sight was frozen.

use std::sync::Arc;

use eframe::egui;
use glam::DVec3;
use tidewater_brush::Compiled;
use tidewater_diagnosis::OpenMap;
use tidewater_vis::ClusterSet;

use super::job::Job;

#[derive(Default)]
pub struct Sight {
    /// The eye that it is kept at, while the camera flies off to look.
    pub frozen: Option<DVec3>,
    /// The cluster whose exact row was last asked for. If that was cancelled, it is not asked for again.
    asked: Option<u32>,
    pub row: Job<()>,
}

/// What a cluster sees.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub from: u32,
    pub clusters: &'a ClusterSet,
    /// If not, there are some too many.
    pub is_exact: bool,
}

impl Sight {
    /// For another reading of the map.
    pub fn forget(&mut self) {
        *self = Self { frozen: self.frozen, ..Self::default() };
    }

    /// Has the exact row worked out, if it is not known.
    pub fn follow(&mut self, opened: &Arc<OpenMap>, eye: DVec3, context: &egui::Context) {
        self.row.take();
        let wanted = self.seen(opened, eye).filter(|seen| !seen.is_exact).map(|seen| seen.from);
        if std::mem::replace(&mut self.asked, wanted) != wanted {
            let opened = opened.clone();
            let start = |cluster| Job::start(context, move |progress| _ = opened.vis.row(cluster, progress));
            self.row = wanted.map(start).unwrap_or_default();
        }
    }

    /// None in a map that leaks and from within a wall, where the game too draws everything.
    pub fn seen<'a>(&self, opened: &'a OpenMap, eye: DVec3) -> Option<Seen<'a>> {
        let leaf = open_leaf(&opened.compiled, self.frozen.unwrap_or(eye)).filter(|_| opened.is_sealed())?;
        let from = opened.compiled.leaves[leaf].cluster?;
        let exact = opened.vis.known_row(from);
        Some(Seen {
            from,
            clusters: exact.unwrap_or_else(|| opened.vis.rough(from)),
            is_exact: exact.is_some(),
        })
    }
}

/// The leaf that a point is in, unless it is in solid or beyond the map.
pub fn open_leaf(compiled: &Compiled, point: DVec3) -> Option<usize> {
    Some(compiled.leaf_at(point))
        .filter(|leaf| compiled.bounds.contains(point) && compiled.leaves[*leaf].cluster.is_some())
}
