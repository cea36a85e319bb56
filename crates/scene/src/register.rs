//! The numbering of a scene's models, which scenes on other threads can share.

use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use crate::{Model, ModelId, Scene};

static RELEASED: LazyLock<Arc<Model>> = LazyLock::new(Arc::default);

/// Every model that a scene or one of its siblings has been given, by id.
pub(crate) type Register = Arc<Mutex<Vec<Weak<Model>>>>;

impl Scene {
    /// Makes a model available to instances. The same `Arc` again gives the same id.
    pub fn add_model(&mut self, model: &Arc<Model>) -> ModelId {
        let find = |models: &[Arc<Model>]| models.iter().position(|other| Arc::ptr_eq(other, model));
        let index = find(&self.models).unwrap_or_else(|| {
            let mut register = self.register.lock().unwrap_or_else(PoisonError::into_inner);
            extend(&mut self.models, &register);
            find(&self.models).unwrap_or_else(|| {
                register.push(Arc::downgrade(model));
                self.models.push(model.clone());
                self.models.len() - 1
            })
        });
        ModelId(index as u32)
    }

    /// Every model, in the order of their ids.
    pub fn models(&self) -> &[Arc<Model>] {
        &self.models
    }

    /// A scene with nothing in it, whose models have the same ids as here. Instances can be made in one and
    /// shown in the other, after [`Scene::share_models`].
    pub fn sibling(&self) -> Self {
        Self { models: self.models.clone(), register: self.register.clone(), ..Self::default() }
    }

    /// Takes in the models that its siblings have been given, and that one of them still has.
    pub fn share_models(&mut self) {
        extend(&mut self.models, &self.register.lock().unwrap_or_else(PoisonError::into_inner));
    }

    /// Lets go of a model that will never have an instance again. Its id is not reused.
    pub fn release_model(&mut self, id: ModelId) {
        self.models[id.index()] = RELEASED.clone();
    }

    /// Whether one of [`Scene::models`] only holds the place of a model that was released.
    pub fn is_released(model: &Arc<Model>) -> bool {
        Arc::ptr_eq(model, &RELEASED)
    }
}

fn extend(models: &mut Vec<Arc<Model>>, register: &[Weak<Model>]) {
    models.extend(
        register[models.len()..].iter().map(|model| model.upgrade().unwrap_or_else(|| RELEASED.clone())),
    );
}
