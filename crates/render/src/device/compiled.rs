//! Things that a driver is slow to compile, each made once.
//!
//! For a window they are made by a few other threads, which take what a frame lacks before what it may yet want.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    hash::Hash,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak},
    thread::{self, JoinHandle},
};

use super::Tally;
use crate::Options;

const MOST_THREADS: usize = 4;

/// How much a frame needs a thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// There is no picture without it, so the frame waits.
    Now,
    /// A window's frame does without it until it is there, unless that is the first.
    Soon,
    /// The first does without it too, as it may take any time.
    Whenever,
    /// Only a later frame may want it.
    Later,
}

/// Whichever thread comes to it first does the work.
type Job<V> = LazyLock<V, Box<dyn FnOnce() -> V + Send>>;

/// The jobs that wait for a thread. One that is no longer wanted has been dropped.
struct Line<V> {
    soon: VecDeque<Weak<Job<V>>>,
    later: VecDeque<Weak<Job<V>>>,
    workers: usize,
}

pub(crate) struct Compiled<K, V> {
    in_background: bool,
    looks_ahead: bool,
    /// Whether there has been a frame.
    has_served: bool,
    made: HashMap<K, Arc<Job<V>>>,
    /// Those that a frame has done without.
    awaited: HashSet<K>,
    line: Arc<Mutex<Line<V>>>,
    threads: Vec<JoinHandle<()>>,
}

impl<K, V> Default for Compiled<K, V> {
    fn default() -> Self {
        let line = Arc::new(Mutex::new(Line { soon: VecDeque::new(), later: VecDeque::new(), workers: 0 }));
        let (made, awaited, threads) = Default::default();
        Self { in_background: false, looks_ahead: false, has_served: false, made, awaited, line, threads }
    }
}

/// A driver that is still compiling when the program ends may crash it.
impl<K, V> Drop for Compiled<K, V> {
    fn drop(&mut self) {
        self.made.clear();
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl<K: Copy + Eq + Hash, V: Send + Sync + 'static> Compiled<K, V> {
    /// Takes from the settings whether other threads are used, and whether for what is needed only later.
    pub(crate) fn obey(&mut self, options: &Options) {
        self.in_background = !options.complete;
        self.looks_ahead = self.in_background && options.compiles_ahead;
    }

    /// Notes that a frame has been recorded.
    pub(crate) fn end_frame(&mut self) {
        self.has_served = true;
    }

    /// Whether asking for what is needed [`Need::Later`] does anything.
    pub(crate) fn looks_ahead(&self) -> bool {
        self.looks_ahead
    }

    /// It, if it is there or has to be. The first time, `prepare` gives the work to be done.
    pub(crate) fn get<Work>(&mut self, key: K, need: Need, prepare: impl FnOnce() -> Work) -> Option<&V>
    where
        Work: FnOnce() -> V + Send + 'static,
    {
        if self.peek(key).is_some() || need == Need::Later && !self.looks_ahead {
            return self.peek(key);
        }
        let is_new = !self.made.contains_key(&key);
        let job = self.made.entry(key).or_insert_with(|| Arc::new(Job::new(Box::new(prepare())))).clone();
        match need {
            Need::Later if is_new => self.order(&job, need),
            Need::Later => {}
            Need::Soon | Need::Whenever
                if self.in_background && (self.has_served || need == Need::Whenever) =>
            {
                // One that was dropped may still be awaited.
                if self.awaited.insert(key) || is_new {
                    self.order(&job, need);
                }
                return None;
            }
            _ => {
                Tally::note(|tally| tally.pipelines += 1);
                Job::force(&job);
            }
        }
        self.peek(key)
    }

    /// It, if it is there. It is not asked for.
    pub(crate) fn peek(&self, key: K) -> Option<&V> {
        Job::get(self.made.get(&key)?)
    }

    /// All that are there.
    pub(crate) fn ready(&self) -> impl Iterator<Item = (K, &V)> {
        self.made.iter().filter_map(|(key, job)| Some((*key, Job::get(job)?)))
    }

    pub(crate) fn is_awaited(&self, key: K) -> bool {
        self.made.contains_key(&key) && self.peek(key).is_none()
    }

    /// Whether a frame has done without something that [`Compiled::arrivals`] has yet to tell of.
    pub(crate) fn is_compiling(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Whether any thread is at work, if only for a later frame.
    pub(crate) fn is_busy(&self) -> bool {
        lock(&self.line).workers > 0
    }

    /// Those that a frame did without, and that have come since it was last asked.
    pub(crate) fn arrivals(&mut self) -> Vec<K> {
        let has_come = |key: &K| self.made.get(key).is_none_or(|job| Job::get(job).is_some());
        self.awaited.extract_if(has_come).collect()
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&K) -> bool) {
        self.made.retain(|key, _| is_kept(key));
    }

    /// What is for later gets only one thread, which leaves the other cores to the frame.
    fn order(&mut self, job: &Arc<Job<V>>, need: Need) {
        let mut line = lock(&self.line);
        let (jobs, most) = match need {
            Need::Later => (&mut line.later, 1),
            _ => (&mut line.soon, rayon::current_num_threads().min(MOST_THREADS)),
        };
        jobs.push_back(Arc::downgrade(job));
        if line.workers < most {
            line.workers += 1;
            let line = self.line.clone();
            self.threads.retain(|thread| !thread.is_finished());
            self.threads.push(thread::spawn(move || {
                while let Some(job) = next(&line) {
                    job.upgrade().inspect(|job| _ = Job::force(job));
                }
            }));
        }
    }
}

/// A worker's next job. If there is none, it is no longer counted.
fn next<V>(line: &Mutex<Line<V>>) -> Option<Weak<Job<V>>> {
    let mut line = lock(line);
    let is_alone = line.workers == 1;
    let job = line.soon.pop_front().or_else(|| line.later.pop_front_if(|_| is_alone));
    line.workers -= usize::from(job.is_none());
    job
}

fn lock<V>(line: &Mutex<Line<V>>) -> MutexGuard<'_, Line<V>> {
    line.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use tidewater_material::Quality;

    use super::*;

    fn for_a_window(compiles_ahead: bool) -> Compiled<u8, thread::ThreadId> {
        let mut compiled = Compiled::default();
        compiled.obey(&Options { complete: false, compiles_ahead, ..Options::new([1, 1], Quality::Low) });
        compiled.end_frame();
        compiled
    }

    #[test]
    fn what_a_frame_needs_does_not_wait_behind_what_was_only_foreseen() {
        let (mut compiled, (release, held)) = (for_a_window(true), channel::<()>());
        let (here, work) = (thread::current().id(), || || thread::current().id());
        compiled.get(0, Need::Later, || move || (held.recv(), thread::current().id()).1);
        [1, 2].into_iter().for_each(|key| _ = compiled.get(key, Need::Later, work));
        assert!(compiled.is_busy() && !compiled.is_compiling());
        assert_eq!(compiled.get(1, Need::Now, work), Some(&here));
        assert_eq!(compiled.get(2, Need::Soon, work), None);
        drop(release);
        while compiled.is_busy() {
            thread::yield_now();
        }
        assert_eq!(compiled.arrivals(), [2]);
        assert!([0, 2].into_iter().all(|key| compiled.peek(key).is_some_and(|maker| *maker != here)));
    }

    #[test]
    fn what_is_dropped_while_awaited_and_then_asked_for_again_still_comes() {
        let (mut compiled, work) = (for_a_window(false), || || thread::current().id());
        compiled.get(0, Need::Soon, work);
        compiled.retain(|_| false);
        compiled.get(0, Need::Soon, work);
        while compiled.is_busy() {
            thread::yield_now();
        }
        assert_eq!(compiled.arrivals(), [0]);
    }

    #[test]
    fn nothing_is_made_for_later_unless_that_is_asked_for() {
        let mut compiled = for_a_window(false);
        assert_eq!(compiled.get(0, Need::Later, || || thread::current().id()), None);
        assert!(!compiled.is_busy() && !compiled.is_awaited(0));
    }
}
