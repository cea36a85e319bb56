//! Things that a driver is slow to compile, each made once, when it is first asked for.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    sync::{Arc, OnceLock},
    thread::JoinHandle,
};

pub(crate) struct Compiled<K, V> {
    /// Whether they are compiled on other threads.
    pub in_background: bool,
    made: HashMap<K, Arc<OnceLock<V>>>,
    /// Those that were asked for and were not there.
    awaited: HashSet<K>,
    threads: Vec<JoinHandle<()>>,
}

impl<K, V> Default for Compiled<K, V> {
    fn default() -> Self {
        Self { in_background: false, made: HashMap::new(), awaited: HashSet::new(), threads: Vec::new() }
    }
}

/// A driver that is still compiling when the program ends may crash it.
impl<K, V> Drop for Compiled<K, V> {
    fn drop(&mut self) {
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl<K: Copy + Eq + Hash, V: Send + Sync + 'static> Compiled<K, V> {
    /// It, unless it is still being compiled. The first time, `prepare` gives the work to be done.
    pub(crate) fn get<Work>(&mut self, key: K, prepare: impl FnOnce() -> Work) -> Option<&V>
    where
        Work: FnOnce() -> V + Send + 'static,
    {
        let made = self.made.entry(key).or_insert_with(|| {
            let (made, work) = (Arc::new(OnceLock::new()), prepare());
            let outcome = made.clone();
            let compile = move || _ = outcome.get_or_init(work);
            if self.in_background {
                self.threads.retain(|thread| !thread.is_finished());
                self.threads.push(std::thread::spawn(compile));
            } else {
                compile();
            }
            made
        });
        let outcome = if self.in_background { made.get() } else { Some(made.wait()) };
        self.awaited.extend(outcome.is_none().then_some(key));
        outcome
    }

    /// It, if it is there. It is not asked for.
    pub(crate) fn peek(&self, key: K) -> Option<&V> {
        self.made.get(&key)?.get()
    }

    /// All that are there.
    pub(crate) fn ready(&self) -> impl Iterator<Item = (K, &V)> {
        self.made.iter().filter_map(|(key, made)| Some((*key, made.get()?)))
    }

    pub(crate) fn is_awaited(&self, key: K) -> bool {
        self.made.get(&key).is_some_and(|made| made.get().is_none())
    }

    pub(crate) fn is_compiling(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Those that have come since it was last asked.
    pub(crate) fn arrivals(&mut self) -> Vec<K> {
        let has_come = |key: &K| self.made.get(key).is_none_or(|made| made.get().is_some());
        self.awaited.extract_if(has_come).collect()
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&K) -> bool) {
        self.made.retain(|key, _| is_kept(key));
    }
}
