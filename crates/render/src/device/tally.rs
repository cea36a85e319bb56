//! A count of the slow things that a thread has done with the device, each of which would show in a window as a hitch.

use std::cell::Cell;

/// Slow work that the drawing thread has done for one frame, and since the frame before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Pipelines that it compiled, or waited for.
    pub pipelines: u32,
    /// Bytes of meshes and of materials' textures that it sent.
    pub uploaded: usize,
    /// Times that it waited for the device to take them.
    pub waits: u32,
}

thread_local! {
    /// Each thread has its own, so that what is done off the frame is not counted against it.
    static SO_FAR: Cell<Tally> = Cell::default();
}

impl Tally {
    pub(crate) fn note(change: impl FnOnce(&mut Self)) {
        let mut tally = SO_FAR.get();
        change(&mut tally);
        SO_FAR.set(tally);
    }

    /// This thread's, since its last frame.
    pub(crate) fn so_far() -> Self {
        SO_FAR.get()
    }

    /// The same, and starts again.
    pub(super) fn take() -> Self {
        SO_FAR.take()
    }
}
