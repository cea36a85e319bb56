//! Materials on the device: the passes of each one's chosen technique.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use tidewater_material::{
    Capabilities, Cull, Material, Pass, Program, Quality, Queue, Sampler, Technique, Texture, TextureState,
};

use super::{pass::GpuPass, pipelines::Pipelines, textures::Textures};
use crate::device::{Bound, Gpu};

/// What the parts with one material are drawn with.
struct Slot {
    /// As the parts have it.
    material: Arc<Material>,
    /// What its passes are of. For a named material, that is the scene's latest.
    shown: Arc<Material>,
    for_ground: bool,
    passes: Vec<GpuPass>,
    /// A newer one, which waits for its pipelines while the old goes on being drawn.
    next: Option<(Arc<Material>, Vec<GpuPass>)>,
}

/// Materials are known by address, or if they are only named, by name.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Address(usize, bool),
    Name(String),
}

pub(crate) struct Materials {
    pub(super) capabilities: Capabilities,
    slots: Vec<Slot>,
    known: HashMap<Key, usize>,
    /// The slots that are named or a user's, which alone need looking at in each frame.
    lively: Vec<usize>,
    /// The slots whose techniques were chosen for another quality.
    outdated: Vec<usize>,
    textures: Textures,
    stamps: Vec<(Arc<Texture>, Bound)>,
    /// What the device said of each material that it refused.
    pub faults: Vec<String>,
}

impl Materials {
    pub(crate) fn new(capabilities: Capabilities) -> Self {
        let (slots, known, lively, outdated, stamps, faults) = Default::default();
        Self { capabilities, slots, known, lively, outdated, textures: Textures::new(), stamps, faults }
    }

    pub(crate) fn slot_of(&mut self, gpu: &Gpu, material: &Arc<Material>, for_ground: bool) -> usize {
        let is_named = material.techniques.is_empty() && !for_ground;
        let key = if is_named {
            Key::Name(material.name.clone())
        } else {
            Key::Address(Arc::as_ptr(material) as usize, for_ground)
        };
        if let Some(slot) = self.known.get(&key) {
            return *slot;
        }
        let passes = self.passes_of(gpu, material, for_ground);
        if passes.iter().any(|pass| pass.shaders.is_some()) {
            self.lively.push(self.slots.len());
        }
        self.known.insert(key, self.slots.len());
        self.slots.push(Slot {
            material: material.clone(),
            shown: material.clone(),
            for_ground,
            passes,
            next: None,
        });
        self.slots.len() - 1
    }

    pub(super) fn count(&self) -> usize {
        self.slots.len()
    }

    /// Sends the textures that a material will need until this thread's tally reaches a `limit`, and says whether they
    /// are all there.
    pub(super) fn stock(&mut self, gpu: &Gpu, material: &Arc<Material>, limit: usize) -> bool {
        // A frame with no limit sends them as it binds them.
        let chosen = (limit < usize::MAX).then(|| material.choose(self.capabilities).technique).flatten();
        let mut units = chosen.iter().flat_map(|technique| &technique.passes).flat_map(|pass| &pass.textures);
        units.all(|unit| self.textures.stock(gpu, &unit.texture, limit))
    }

    /// The slots keep their techniques until [`Materials::refresh`] comes to them.
    pub(super) fn set_capabilities(&mut self, capabilities: Capabilities) {
        let varies = |slot: &usize| {
            self.slots[*slot].shown.techniques.iter().any(|it| it.least_quality > Quality::Low)
        };
        self.outdated = (0..self.slots.len()).filter(varies).collect();
        self.capabilities = capabilities;
    }

    pub(super) fn is_outdated(&self) -> bool {
        !self.outdated.is_empty()
    }

    /// Chooses again for the outdated slots, as far as a `limit` on the tally lets their textures come. Says whether it
    /// came to any.
    pub(super) fn refresh(&mut self, gpu: &Gpu, limit: usize) -> bool {
        let count = self.outdated.len();
        while let Some(&index) = self.outdated.last() {
            let (shown, for_ground) = (self.slots[index].shown.clone(), self.slots[index].for_ground);
            if !self.stock(gpu, &shown, limit) {
                break;
            }
            self.slots[index].passes = self.passes_of(gpu, &shown, for_ground);
            self.outdated.pop();
        }
        self.outdated.len() < count
    }

    pub(crate) fn passes(&self, slot: usize) -> &[GpuPass] {
        &self.slots[slot].passes
    }

    /// A material that cannot run, or that is for another kind of geometry, gets a placeholder.
    fn passes_of(&mut self, gpu: &Gpu, material: &Material, for_ground: bool) -> Vec<GpuPass> {
        let program = if for_ground { Program::Ground } else { Program::Standard };
        let fits = |pass: &Pass| pass.program == program || (pass.program.is_own() && !for_ground);
        let chosen = material.choose(self.capabilities).technique.filter(|it| it.passes.iter().all(fits));
        let placeholder = Technique::new("placeholder", vec![Pass::placeholder(program.clone())]);
        let technique = chosen.as_deref().unwrap_or(&placeholder);
        let queued = technique.passes.iter().zip(technique.queues());
        let mut passes: Vec<_> =
            queued.map(|it| GpuPass::new(gpu, &material.name, it, &mut self.textures)).collect();
        let can_cast = |pass: &&mut GpuPass| match &pass.shaders {
            Some(shaders) => {
                pass.source.state.is_solid() || (pass.source.state.depth_write && shaders.discards)
            }
            None => pass.queue == Queue::Opaque,
        };
        // An outline is the back of a swollen copy, and may well come first.
        let caster =
            passes.iter_mut().filter(can_cast).min_by_key(|pass| pass.source.state.cull == Cull::Front);
        caster.into_iter().for_each(|pass| pass.casts = true);
        passes
    }

    /// Takes up the latest of each named material once its passes are ready, and brings all to a time. Gives the
    /// slots that have changed.
    pub(crate) fn follow(
        &mut self,
        gpu: &Gpu,
        named: &BTreeMap<String, Arc<Material>>,
        time: f64,
        mut is_ready: impl FnMut(&GpuPass) -> bool,
    ) -> Vec<usize> {
        let mut changed = Vec::new();
        for index in self.lively.clone() {
            let Slot { material, shown, next, .. } = &self.slots[index];
            let latest = named.get(&material.name).filter(|_| material.techniques.is_empty());
            let (latest, is_first) = (latest.unwrap_or(material).clone(), Arc::ptr_eq(material, shown));
            if Arc::ptr_eq(&latest, shown) {
                self.slots[index].next = None;
            } else if next.as_ref().is_none_or(|(next, _)| !Arc::ptr_eq(next, &latest)) {
                self.slots[index].next = Some((latest.clone(), self.passes_of(gpu, &latest, false)));
            }
            let slot = &mut self.slots[index];
            // Each is asked, so that all are begun at once.
            let is_due = |(_, passes): &mut (_, Vec<GpuPass>)| {
                passes.iter().filter(|pass| !is_ready(pass)).count() == 0 || is_first
            };
            if let Some(next) = slot.next.take_if(is_due) {
                (slot.shown, slot.passes) = next;
                changed.push(index);
            }
            slot.passes.iter_mut().for_each(|pass| pass.animate(gpu, time, &mut self.textures));
        }
        if !changed.is_empty() {
            self.textures.sweep();
        }
        changed
    }

    /// Every pass that is a user's, shown or waiting.
    pub(super) fn own_passes(&self) -> impl Iterator<Item = &GpuPass> {
        let slots = self.lively.iter().map(|index| &self.slots[*index]);
        slots.flat_map(|slot| slot.passes.iter().chain(slot.next.iter().flat_map(|(_, passes)| passes)))
    }

    /// The slots whose shadows change with the clock.
    pub(super) fn moving(&self) -> impl Iterator<Item = usize> {
        let moves = |pass: &GpuPass| pass.casts && pass.shaders.as_ref().is_some_and(|shaders| shaders.moves);
        self.lively.iter().copied().filter(move |index| self.slots[*index].passes.iter().any(moves))
    }

    /// Puts a placeholder in place of each material that the device has refused, and says whether there was one.
    pub(crate) fn give_up(&mut self, gpu: &Gpu, pipelines: &Pipelines) -> bool {
        let count = self.faults.len();
        for index in if pipelines.has_refusals() { self.lively.clone() } else { Vec::new() } {
            let Slot { shown, passes, .. } = &self.slots[index];
            let refusal = passes.iter().find_map(|pass| pipelines.refusal(pass.pipeline));
            let Some(fault) = refusal.map(|why| format!("the device cannot draw `{}`: {why}", shown.name))
            else {
                continue;
            };
            let placeholder = self.passes_of(gpu, &Material::named("placeholder"), false);
            if pipelines.refusal(placeholder[0].pipeline).is_none() {
                self.slots[index].passes = placeholder;
                self.faults.push(fault);
            }
        }
        self.faults.len() > count
    }

    /// The place among the stamps of a texture whose alpha cuts a part to shape. The first cuts nothing.
    pub(super) fn stamp_of(&mut self, gpu: &Gpu, unit: Option<&TextureState>) -> usize {
        let neutral = self.textures.neutral.clone();
        for unit in [&neutral].into_iter().chain(unit) {
            if !self.stamps.iter().any(|(own, _)| Arc::ptr_eq(own, &unit.texture)) {
                let units = [(&unit.texture, Sampler { anisotropy: 1, ..unit.sampler })];
                self.stamps.push((unit.texture.clone(), self.textures.bind(gpu, "stamp", None, &units)));
            }
        }
        unit.and_then(|unit| self.stamps.iter().position(|(own, _)| Arc::ptr_eq(own, &unit.texture)))
            .unwrap_or(0)
    }

    pub(super) fn stamp(&self, index: usize) -> &Bound {
        &self.stamps[index].1
    }

    /// The values and textures of a pass that is drawn by other means.
    pub(super) fn bind(&mut self, gpu: &Gpu, name: &str, pass: &Pass) -> Bound {
        GpuPass::new(gpu, name, (pass, Queue::Opaque), &mut self.textures).bound().clone()
    }
}
