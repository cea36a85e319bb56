//! The limit on the images of all users' materials together. A few kilobytes of PNG may be a hundred megabytes of
//! texture.
//!
//! The count is the process's, since memory is. What nobody holds any longer drops out of it.

use std::{
    any::Any,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tidewater_material::Texture;

/// With their mipmaps, that is nine images of 4096 x 4096 or 144 of 1024 x 1024.
const MOST_HELD: usize = 768 << 20;

static HELD: Mutex<Vec<(Weak<dyn Any + Send + Sync>, usize)>> = Mutex::new(Vec::new());

/// Whether another image may be loaded or made. The error is a clause, as that of [`load`](crate::load) is.
pub fn check_room() -> Result<(), String> {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.retain(|(thing, _)| thing.strong_count() > 0);
    // A chain of mipmaps falls a few bytes short of a third more.
    if held.iter().map(|(_, bytes)| bytes.next_multiple_of(4096)).sum::<usize>() < MOST_HELD {
        return Ok(());
    }
    Err(format!("the materials' images already take {} MiB, which is the limit", MOST_HELD >> 20))
}

/// Counts something that takes so many bytes, for as long as anyone holds it.
pub fn count<T: Any + Send + Sync>(thing: Arc<T>, bytes: usize) -> Arc<T> {
    let weak: Weak<T> = Arc::downgrade(&thing);
    HELD.lock().unwrap_or_else(PoisonError::into_inner).push((weak, bytes));
    thing
}

/// The same for a texture with its mipmaps.
pub fn count_texture(texture: Arc<Texture>) -> Arc<Texture> {
    let bytes = texture.levels.iter().map(|level| size_of_val(&level[..])).sum();
    count(texture, bytes)
}
