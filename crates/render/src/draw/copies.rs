//! Every instance of a scene, indexed: each group once, and the movers in each frame.

use std::sync::Arc;

use glam::DVec3;
use tidewater_scene::{GroupId, Instance, Scene};

use super::{
    disturbance::Disturbance,
    index::{Index, Source},
    models::GpuModel,
};

struct Group {
    id: GroupId,
    source: Arc<[Instance]>,
    index: Index,
}

#[derive(Default)]
pub(super) struct Copies {
    /// In the order of their ids.
    groups: Vec<Group>,
    movers: Index,
    /// The movers as they were last indexed.
    moved: Vec<Instance>,
    /// Room for an index to be sorted in.
    order: Vec<u32>,
}

impl Copies {
    /// Indexes the groups that are new and drops those that have gone, each of which it adds to `disturbed`.
    pub(super) fn follow_groups(
        &mut self,
        scene: &Scene,
        models: &[GpuModel],
        disturbed: &mut Vec<Disturbance>,
    ) {
        let is_same = |(own, (id, source)): (&Group, _)| own.is(id, source);
        if self.groups.len() == scene.groups().len() && self.groups.iter().zip(scene.groups()).all(is_same) {
            return;
        }
        let is_gone = |own: &mut Group| !scene.groups().get(&own.id).is_some_and(|now| own.is(&own.id, now));
        for gone in self.groups.extract_if(.., is_gone) {
            disturbed.extend(gone.index.disturbances(|_| true));
        }
        let kept = self.groups.len();
        for (&id, source) in scene.groups() {
            if self.groups[..kept].binary_search_by_key(&id, |own| own.id).is_err() {
                let mut index = Index::default();
                index.fill(Source { now: source, moving: None, models }, &mut self.order);
                index.nodes.shrink_to_fit();
                disturbed.extend(index.disturbances(|_| true));
                self.groups.push(Group { id, source: source.clone(), index });
            }
        }
        self.groups.sort_by_key(|own| own.id);
    }

    /// Indexes the movers, adds where they have been and are to `disturbed`, and says whether any has changed.
    pub(super) fn follow_movers(
        &mut self,
        scene: &Scene,
        eye: DVec3,
        models: &[GpuModel],
        disturbed: &mut Vec<Disturbance>,
    ) -> bool {
        self.movers
            .fill(Source { now: &scene.movers, moving: Some((&self.moved, eye)), models }, &mut self.order);
        let has_changed = self.moved != scene.movers;
        if has_changed {
            disturbed.extend(Disturbance::of_movers(&self.moved, &scene.movers, models));
            self.moved.clone_from(&scene.movers);
        }
        has_changed
    }

    /// Each index in the order of its number.
    pub(super) fn indexes(&self) -> impl Iterator<Item = &Index> {
        self.groups.iter().map(|group| &group.index).chain([&self.movers])
    }

    /// The index with a number, which lasts until the groups are next followed.
    pub(super) fn index(&self, number: u32) -> &Index {
        self.groups.get(number as usize).map_or(&self.movers, |group| &group.index)
    }
}

impl Group {
    fn is(&self, id: &GroupId, source: &Arc<[Instance]>) -> bool {
        self.id == *id && Arc::ptr_eq(&self.source, source)
    }
}
