//! The processor time of this thread and of its pool, read as the peer's is. The process's would count a software
//! driver's drawing, and asking the pool's threads for their own would wake them.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::Duration,
};

use cpu_time::{ProcessTime, ThreadTime};

pub(super) struct Stopwatch {
    pool: Option<Duration>,
    process: ProcessTime,
    thread: ThreadTime,
}

impl Stopwatch {
    /// This thread's clock is read last here and first at the end, so that reading the others is not counted.
    pub(super) fn start() -> Self {
        Self { pool: pool(), process: ProcessTime::now(), thread: ThreadTime::now() }
    }

    /// Only Linux tells threads apart. Elsewhere it is the whole process's.
    pub(super) fn stop(self) -> Duration {
        let (thread, process) = (self.thread.elapsed(), self.process.elapsed());
        pool().zip(self.pool).map_or(process, |(now, before)| thread + now.saturating_sub(before))
    }
}

fn pool() -> Option<Duration> {
    static THREADS: LazyLock<Vec<Option<PathBuf>>> =
        LazyLock::new(|| rayon::broadcast(|_| Path::new("/proc/thread-self").canonicalize().ok()));
    let time = |thread: &Option<PathBuf>| {
        let times = fs::read_to_string(thread.as_ref()?.join("schedstat")).ok()?;
        Some(Duration::from_nanos(times.split(' ').next()?.parse().ok()?))
    };
    THREADS.iter().map(time).sum()
}
