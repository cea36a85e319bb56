//! The entries as files. Each is its bytes and then a checksum, which finds one that a crash has cut short.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Read, Write},
    path::PathBuf,
    sync::{
        Once, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::SystemTime,
};

use bytemuck::Pod;
use tempfile::NamedTempFile;

use crate::Key;

/// An entry's name is so many hexadecimal digits and then this. No other file is ever removed.
const DIGITS: usize = 32;
const ENDING: &str = ".kept";
/// A file counts as whole blocks of this many bytes.
const BLOCK: u64 = 4096;

type Checksum = [u8; size_of::<Key>()];

/// A folder of entries.
pub struct Cache {
    folder: PathBuf,
    build: Key,
    room: u64,
    written: AtomicU64,
    is_trimmed: Once,
    /// Why the first write that failed did.
    fault: OnceLock<io::ErrorKind>,
}

impl Cache {
    /// It sees only the entries of one `build`. Before its first write it makes the folder, and removes what was used
    /// longest ago until `room` bytes are left. It then writes at most that many more.
    pub fn new(folder: PathBuf, build: Key, room: u64) -> Self {
        Self {
            folder,
            build,
            room,
            written: AtomicU64::new(0),
            is_trimmed: Once::new(),
            fault: OnceLock::new(),
        }
    }

    /// An entry, if it is there and whole.
    pub fn read<T: Pod>(&self, key: Key) -> Option<Vec<T>> {
        let path = self.path(key);
        let length = path.metadata().ok().filter(|it| it.is_file() && it.len() <= self.room)?.len() as usize;
        let mut items = bytemuck::zeroed_vec(length.checked_sub(size_of::<Checksum>())? / size_of::<T>());
        let (mut file, mut stored) = (File::open(path).ok()?, Checksum::default());
        file.read_exact(bytemuck::cast_slice_mut(&mut items))
            .and_then(|()| file.read_exact(&mut stored))
            .ok()?;
        // Where this is not allowed, the oldest entries go first in place of the least used.
        let _ = file.set_modified(SystemTime::now());
        (stored == checksum(key, &items)).then_some(items)
    }

    /// Keeps an entry, and says whether it could.
    pub fn write<T: Pod>(&self, key: Key, items: &[T]) -> bool {
        let size = on_disk((size_of_val(items) + size_of::<Checksum>()) as u64);
        self.written.fetch_add(size, Ordering::Relaxed) + size <= self.room && self.replace(key, items)
    }

    /// A sentence for the user, if the folder has refused an entry. Having no more room is no fault.
    pub fn fault(&self) -> Option<String> {
        let cause = self.fault.get()?;
        Some(format!("the cache cannot be written to {}: {cause}", self.folder.display()))
    }

    fn replace<T: Pod>(&self, key: Key, items: &[T]) -> bool {
        let note = |error: io::Error| _ = self.fault.set(error.kind());
        self.is_trimmed.call_once(|| self.trim().unwrap_or_else(note));
        // Windows may refuse to replace an entry that another process is reading, which is no fault either.
        self.unnamed(key, items).map_err(note).is_ok_and(|file| file.persist(self.path(key)).is_ok())
    }

    /// An entry that has yet to be given its name.
    fn unnamed<T: Pod>(&self, key: Key, items: &[T]) -> io::Result<NamedTempFile> {
        let mut file =
            tempfile::Builder::new().prefix(&"0".repeat(DIGITS)).suffix(ENDING).tempfile_in(&self.folder)?;
        file.write_all(bytemuck::cast_slice(items))?;
        file.write_all(&checksum(key, items))?;
        Ok(file)
    }

    fn trim(&self) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let own = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.ok().filter(|it| it.file_name().to_str().is_some_and(is_own))?;
            let file = entry.metadata().ok()?;
            Some((Reverse(file.modified().ok()?), on_disk(file.len()), entry.path()))
        };
        let (mut entries, mut total) = (Vec::from_iter(fs::read_dir(&self.folder)?.filter_map(own)), 0);
        entries.sort();
        for (_, size, path) in entries {
            total += size;
            if total > self.room {
                // Another process may have been first.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder.join(format!("{:0DIGITS$x}{ENDING}", Key::of((self.build, key)).0))
    }
}

fn checksum<T: Pod>(key: Key, items: &[T]) -> Checksum {
    Key::of((key, bytemuck::cast_slice::<T, u8>(items))).0.to_le_bytes()
}

/// Whether a name is that of an entry, or of one that was never finished.
fn is_own(name: &str) -> bool {
    name.bytes().take_while(u8::is_ascii_hexdigit).count() >= DIGITS && name.ends_with(ENDING)
}

fn on_disk(bytes: u64) -> u64 {
    bytes.next_multiple_of(BLOCK)
}

#[cfg(test)]
mod tests {
    use std::{path::Path, time::Duration};

    use super::*;

    /// With room for three small entries.
    fn cache(folder: &Path, build: &str) -> Cache {
        Cache::new(folder.join("cache"), Key::of(build), 3 * BLOCK)
    }

    #[test]
    fn an_entry_is_found_by_a_later_run_of_the_same_build_alone() {
        let (home, key) = (tempfile::tempdir().unwrap(), Key::of("primes"));
        assert!(cache(home.path(), "old").write(key, &[2_u32, 3, 5]));
        assert_eq!(cache(home.path(), "old").read(key), Some(vec![2_u32, 3, 5]));
        assert_eq!(cache(home.path(), "old").read::<u32>(Key::of("squares")), None);
        assert_eq!(cache(home.path(), "new").read::<u32>(key), None);
    }

    #[test]
    fn an_entry_that_is_cut_short_or_changed_is_not_found() {
        let home = tempfile::tempdir().unwrap();
        let (cache, key) = (cache(home.path(), "any"), Key::of("primes"));
        cache.write(key, &[2_u32, 3, 5]);
        let whole = fs::read(cache.path(key)).unwrap();
        for place in 0..whole.len() {
            let mut changed = whole.clone();
            changed[place] ^= 1;
            for damaged in [&changed[..], &whole[..place]] {
                fs::write(cache.path(key), damaged).unwrap();
                assert_eq!(cache.read::<u32>(key), None, "at byte {place}");
            }
        }
    }

    #[test]
    fn a_run_writes_no_more_than_its_room_and_first_removes_what_was_used_longest_ago() {
        let home = tempfile::tempdir().unwrap();
        let [first, second, third] = [(); 3].map(|()| cache(home.path(), "any"));
        assert_eq!([0, 1, 2, 3].map(|it| first.write(Key::of(it), &[it])), [true, true, true, false]);
        assert_eq!(first.fault(), None);
        assert!([3, 4].iter().all(|it| second.write(Key::of(it), &[*it])));
        for it in 0..5 {
            let file = File::options().write(true).open(first.path(Key::of(it))).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000 * it as u64)).unwrap();
        }
        let notes = home.path().join("cache/notes.kept");
        fs::write(&notes, [0; 9 * BLOCK as usize]).unwrap();
        third.write(Key::of(5), &[5]);
        let found = [0, 1, 2, 3, 4, 5].map(|it| third.read::<i32>(Key::of(it)).is_some());
        assert_eq!((found, notes.exists()), ([false, false, true, true, true, true], true));
    }

    #[test]
    fn a_folder_that_cannot_be_made_keeps_nothing_and_says_so() {
        let file = NamedTempFile::new().unwrap();
        let cache = cache(file.path(), "any");
        assert!(!cache.write(Key::of(1), &[1]) && cache.read::<i32>(Key::of(1)).is_none());
        assert!(cache.fault().unwrap().contains(file.path().to_str().unwrap()));
    }
}
