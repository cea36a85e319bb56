//! Asking for memory ahead of need. Instances are read once in a frame, in runs too short for the processor to foresee.

use std::ops::Range;

/// The bytes in a line of the cache.
const LINE: usize = 64;

/// Starts to bring some items into the cache. The range may run past their end.
#[inline]
pub(super) fn prefetch<T>(items: &[T], range: Range<usize>) {
    for index in range.step_by((LINE / size_of::<T>()).max(1)) {
        prefetch_index::prefetch_index(items, index);
    }
}
