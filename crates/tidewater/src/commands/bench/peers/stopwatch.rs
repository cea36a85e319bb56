//! The processor time of this thread and of an engine's pools. `benches/peers` has this file too, so both sides are read
//! alike. The process's time would count a software driver's drawing, and asking threads for their own would wake them.

use std::{fs, path::PathBuf, time::Duration};

use cpu_time::{ProcessTime, ThreadTime};

/// Gives the folder under `/proc` of each of the pools' threads, if the system has them.
type Pools = fn() -> Option<Vec<PathBuf>>;

pub struct Stopwatch {
    pools: Pools,
    pooled: Option<Duration>,
    process: ProcessTime,
    thread: ThreadTime,
}

impl Stopwatch {
    /// This thread's clock is read last here and first at the end, so that reading the others is not counted.
    pub fn start(pools: Pools) -> Self {
        Self { pools, pooled: time_of(pools), process: ProcessTime::now(), thread: ThreadTime::now() }
    }

    /// Only Linux tells threads apart. Elsewhere it is the whole process's.
    pub fn stop(self) -> Duration {
        let (thread, process) = (self.thread.elapsed(), self.process.elapsed());
        time_of(self.pools)
            .zip(self.pooled)
            .map_or(process, |(now, before)| thread + now.saturating_sub(before))
    }
}

fn time_of(pools: Pools) -> Option<Duration> {
    let time = |thread: &PathBuf| {
        let times = fs::read_to_string(thread.join("schedstat")).ok()?;
        Some(Duration::from_nanos(times.split(' ').next()?.parse().ok()?))
    };
    pools()?.iter().map(time).sum()
}
