//! Sharing textures without keeping them alive.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use tidewater_material::Texture;

/// Textures that someone still holds, by what they were made from.
pub(crate) struct Cache<Key>(Mutex<BTreeMap<Key, Weak<Texture>>>);

impl<Key: Ord> Cache<Key> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub(crate) fn get(&self, key: &Key) -> Option<Arc<Texture>> {
        self.entries().get(key)?.upgrade()
    }

    /// Textures are made outside the lock, so two threads may bring the same one. The first stays.
    pub(crate) fn share(&self, key: Key, texture: Texture) -> Arc<Texture> {
        let mut entries = self.entries();
        entries.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let texture = crate::count_texture(Arc::new(texture));
            entries.retain(|_, old| old.strong_count() > 0);
            entries.insert(key, Arc::downgrade(&texture));
            texture
        })
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<Key, Weak<Texture>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
