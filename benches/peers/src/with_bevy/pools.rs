//! The threads of Bevy's pools, for a stopwatch.

use std::{fs, path::PathBuf};

/// How their names start.
const POOLS: [&str; 3] = ["Compute Task", "Async Compute", "IO Task"];

pub fn threads() -> Option<Vec<PathBuf>> {
    let is_pooled = |thread: &PathBuf| {
        fs::read_to_string(thread.join("comm"))
            .is_ok_and(|name| POOLS.iter().any(|pool| name.starts_with(pool)))
    };
    Some(
        fs::read_dir("/proc/self/task")
            .ok()?
            .flatten()
            .map(|thread| thread.path())
            .filter(is_pooled)
            .collect(),
    )
}
