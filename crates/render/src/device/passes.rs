//! The pipelines of passes that draw no models.
//!
//! They are known by their recipes, and not held by their passes. So they outlast targets that are made again for another
//! size or quality, and those of one shader share its module.

use super::{Compiled, Gpu, Modules, Need, Recipe, hash_of};
use crate::shaders::ShaderId;

#[derive(Default)]
pub(crate) struct Passes {
    modules: Modules,
    pub made: Compiled<u64, wgpu::RenderPipeline>,
}

impl Passes {
    /// The pipeline, if it is there or has to be.
    pub(crate) fn get(
        &mut self,
        gpu: &Gpu,
        shader: ShaderId,
        recipe: &Recipe,
        need: Need,
    ) -> Option<wgpu::RenderPipeline> {
        let prepare = || {
            let (gpu, module) = (gpu.clone(), self.modules.of(shader, Default::default(), None));
            let Recipe { buffers, topology, depth, has_stencil, .. } = *recipe;
            let (vertex, fragment) = (recipe.vertex.to_owned(), recipe.fragment.map(str::to_owned));
            let (groups, targets) =
                (Vec::from_iter(recipe.groups.iter().copied().cloned()), recipe.targets.to_vec());
            move || {
                let (vertex, fragment, groups, targets) =
                    (&*vertex, fragment.as_deref(), &Vec::from_iter(&groups), &targets);
                let recipe =
                    Recipe { vertex, fragment, groups, buffers, topology, depth, has_stencil, targets };
                gpu.pipeline(module.compiled(&gpu), &recipe)
            }
        };
        self.made.get(hash_of((shader, recipe)), need, prepare).cloned()
    }

    /// The pipeline, whatever it takes.
    pub(crate) fn now(&mut self, gpu: &Gpu, shader: ShaderId, recipe: &Recipe) -> wgpu::RenderPipeline {
        self.get(gpu, shader, recipe, Need::Now).expect("it has been waited for")
    }

    /// The pipeline, if it `is_wanted` and is there. One that is not wanted may be compiled for later.
    pub(crate) fn if_wanted(
        &mut self,
        is_wanted: bool,
        gpu: &Gpu,
        shader: ShaderId,
        recipe: &Recipe,
    ) -> Option<wgpu::RenderPipeline> {
        let need = if is_wanted { Need::Soon } else { Need::Later };
        self.get(gpu, shader, recipe, need).filter(|_| is_wanted)
    }
}
