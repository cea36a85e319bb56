//! The processor time of this thread and of Bevy's pools, which leaves out a software driver's drawing.

use std::{fs, time::Duration};

use cpu_time::{ProcessTime, ThreadTime};

/// How the names of the pools' threads start.
const POOLS: [&str; 3] = ["Compute Task", "Async Compute", "IO Task"];

pub struct Stopwatch {
    pools: Option<Duration>,
    process: ProcessTime,
    thread: ThreadTime,
}

impl Stopwatch {
    /// This thread's clock is read last here and first at the end, so that reading the others is not counted.
    pub fn start() -> Self {
        Self { pools: pools(), process: ProcessTime::now(), thread: ThreadTime::now() }
    }

    /// Only Linux tells threads apart. Elsewhere it is the whole process's.
    pub fn stop(self) -> Duration {
        let (thread, process) = (self.thread.elapsed(), self.process.elapsed());
        pools().zip(self.pools).map_or(process, |(now, before)| thread + now.saturating_sub(before))
    }
}

fn pools() -> Option<Duration> {
    let each = fs::read_dir("/proc/self/task").ok()?.flatten().filter_map(|thread| {
        let read = |name: &str| fs::read_to_string(thread.path().join(name)).ok();
        read("comm").filter(|name| POOLS.iter().any(|pool| name.starts_with(pool)))?;
        Some(Duration::from_nanos(read("schedstat")?.split(' ').next()?.parse().ok()?))
    });
    Some(each.sum())
}
