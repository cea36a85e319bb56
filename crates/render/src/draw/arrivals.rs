//! Bringing models and materials to the device.
//!
//! A still, and a window's first frame, take all of them. After that a window's frame sends only so much, and a new model
//! is not drawn until it is whole. Until then it has its bounds and no parts, so its copies can be indexed as any others.

use std::sync::Arc;

use tidewater_material::Capabilities;
use tidewater_scene::Scene;

use super::{
    Context, Drawing, Target,
    models::{GpuModel, GpuPart},
};
use crate::{
    Options,
    device::{Gpu, Need, Tally},
};

/// When all is sent at once, the device is waited for after each model of more triangles than this, to free its copies.
const FLUSHED_FROM: usize = 500;

/// A model that is on its way, and those of its parts that have come.
pub(super) struct Arrival {
    model: usize,
    parts: Vec<GpuPart>,
}

impl Drawing {
    /// Takes another quality. All that is on the device stays there, and materials change as their textures come.
    pub(crate) fn set_capabilities(&mut self, capabilities: Capabilities) {
        self.materials.set_capabilities(capabilities);
        self.models.iter_mut().for_each(|model| model.grade(&mut self.parts, capabilities.quality));
    }

    /// Whether a model or a material has yet to be sent.
    pub(crate) fn is_sending(&self) -> bool {
        !self.arrivals.is_empty() || self.materials.is_outdated()
    }

    /// Lets go of the models that a scene has released, and begins on those that it has added. Gives the ones that have
    /// come in this frame, after some that were drawn without them.
    pub(super) fn follow_models(&mut self, gpu: &Gpu, scene: &Scene, options: &Options) -> Vec<usize> {
        self.release(scene);
        self.meshes.defers = options.complete || options.defers_meshes;
        let known = self.models.len();
        self.models.extend(scene.models()[known..].iter().map(GpuModel::bare));
        self.arrivals.extend((known..self.models.len()).map(|model| Arrival { model, parts: Vec::new() }));
        let is_hurried = options.complete || known == 0;
        let limit = if is_hurried { usize::MAX } else { Tally::so_far().uploaded + options.upload_allowance };
        if !is_hurried {
            // A lit window should not wait behind a train.
            self.arrivals.sort_by_cached_key(|it| self.models[it.model].source.triangles(f32::MAX));
        }
        let (mut arrivals, mut late) = (std::mem::take(&mut self.arrivals), Vec::new());
        arrivals.retain_mut(|arrival| {
            let uploaded = self.meshes.count();
            let has_come = self.send(gpu, arrival, limit);
            late.extend((has_come && arrival.model < known).then_some(arrival.model));
            let is_large = || self.models[arrival.model].source.triangles(f32::MAX) > FLUSHED_FROM;
            if is_hurried && self.meshes.count() > uploaded && is_large() {
                gpu.flush();
            }
            !has_come
        });
        self.arrivals = arrivals;
        self.lists.resize_with(self.parts.len(), Vec::new);
        self.is_refreshed |= self.materials.refresh(gpu, limit);
        late
    }

    /// Has the pipelines of new materials compiled before anything that is drawn with them comes into view.
    pub(super) fn look_ahead(&mut self, gpu: &Gpu, context: Context) {
        if !self.pipelines.made.looks_ahead() {
            return;
        }
        let slots = std::mem::replace(&mut self.foreseen, self.materials.count())..self.foreseen;
        // A user's passes are asked for as they are taken up.
        for pass in slots.flat_map(|slot| self.materials.passes(slot)).filter(|pass| pass.shaders.is_none()) {
            for key in pass.casts.then(|| pass.pipeline.to(Target::Shadow)).into_iter().chain([pass.pipeline])
            {
                let groups = context.groups(key, [pass.bound(), self.materials.stamp(0)]);
                self.pipelines.ask(gpu, (key, Need::Later), pass, &groups);
            }
        }
    }

    fn release(&mut self, scene: &Scene) {
        let pairs = self.models.iter_mut().zip(scene.models()).enumerate();
        for (index, (own, now)) in pairs.filter(|(_, (own, now))| !Arc::ptr_eq(&own.source, now)) {
            let unfinished = Vec::from_iter(self.arrivals.extract_if(.., |it| it.model == index));
            let parts =
                self.parts[own.parts.clone()].iter().chain(unfinished.iter().flat_map(|it| &it.parts));
            for part in parts {
                if self.meshes.release(part.mesh) {
                    self.levels.release(part.mesh, &mut self.meshes);
                }
            }
            own.source = now.clone();
        }
    }

    /// Sends a model's parts until this thread's [`Tally`] reaches a `limit`, and says whether it is now whole.
    fn send(&mut self, gpu: &Gpu, arrival: &mut Arrival, limit: usize) -> bool {
        let model = &mut self.models[arrival.model];
        let source = model.source.clone();
        for part in source.parts.iter().filter(|part| !part.mesh.indices.is_empty()).skip(arrival.parts.len())
        {
            if !self.materials.stock(gpu, &part.material, limit) || Tally::so_far().uploaded >= limit {
                return false;
            }
            arrival.parts.push(GpuPart::new(gpu, model, part, (&mut self.materials, &mut self.meshes)));
        }
        model.parts = self.parts.len()..self.parts.len() + arrival.parts.len();
        self.parts.append(&mut arrival.parts);
        model.grade(&mut self.parts, self.materials.capabilities.quality);
        true
    }
}
