//! Saving so that a crash or a full disk leaves the old file whole.

use std::{
    fs,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use tempfile::NamedTempFile;

use crate::Layout;

/// How the name of a draft begins and ends, and the age past which no save can still be writing it.
const DRAFT: (&str, &str) = (".tidewater-", ".draft");
const ABANDONED: Duration = Duration::from_secs(600);

/// A file that another program holds is tried so many times, this long apart.
const TRIES: (u32, Duration) = (30, Duration::from_millis(100));

/// Writes the layout to `path`, replacing in one step any file that is there. A symbolic link is followed,
/// and the old file's permissions are kept.
pub fn save(layout: &Layout, path: &Path) -> io::Result<()> {
    save_text(&super::write(layout), path)
}

/// The same, for a layout that has already been [written](super::write).
pub fn save_text(text: &str, path: &Path) -> io::Result<()> {
    replace_file(readable(text)?, path)
}

/// The same, for any text.
pub fn replace_file(text: &str, path: &Path) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    let draft = draft(text, &path)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut draft = draft.into_temp_path();
    patiently(|| fs::rename(&draft, &path), std::thread::sleep)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Virus scanners, indexers and cloud folders hold a file for a moment after it changes. Under Windows, and on its shares,
/// it cannot be replaced meanwhile.
fn patiently(mut replace: impl FnMut() -> io::Result<()>, mut wait: impl FnMut(Duration)) -> io::Result<()> {
    /// `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
    const HELD_ON_WINDOWS: [Option<i32>; 2] = [Some(32), Some(33)];
    let is_held = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
            || cfg!(windows) && HELD_ON_WINDOWS.contains(&error.raw_os_error())
    };
    for _ in 1..TRIES.0 {
        match replace() {
            Err(error) if is_held(&error) => wait(TRIES.1),
            outcome => return outcome,
        }
    }
    replace()
        .map_err(|error| io::Error::new(error.kind(), format!("{error}; another program may have it open")))
}

/// Writes the layout to a new file. Fails with [`io::ErrorKind::AlreadyExists`] if `path` is taken.
pub fn save_new(layout: &Layout, path: &Path) -> io::Result<()> {
    draft(readable(&super::write(layout))?, path)?.persist_noclobber(path)?;
    Ok(())
}

fn readable(text: &str) -> io::Result<&str> {
    let refusal =
        |limit| io::Error::other(format!("it would have over {limit}, and could not be read again"));
    super::bulk::excess(text).map(refusal).map_or(Ok(text), Err)
}

/// The whole text on disk under another name, in the same folder so that it can be renamed into place.
fn draft(text: &str, path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    sweep(folder);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT.0)
        .suffix(DRAFT.1)
        .make_in(folder, |name| fs::File::create_new(name))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Removes the drafts that killed saves have left.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.to_str().is_some_and(|name| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft && age().is_some_and(|age| age > ABANDONED) {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What comes of a file that fails so many times, and the seconds that it was waited for.
    fn after(failures: usize, kind: io::ErrorKind) -> (Result<(), String>, f64) {
        let (mut errors, mut waited) = (std::iter::repeat_n(kind, failures), Duration::ZERO);
        let outcome =
            patiently(|| errors.next().map_or(Ok(()), |kind| Err(kind.into())), |time| waited += time);
        (outcome.map_err(|error| error.to_string()), waited.as_secs_f64())
    }

    #[test]
    fn a_save_removes_old_drafts_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let files =
            [(".tidewater-old.draft", 3600), (".tidewater-new.draft", 1), (".tidewater-backup", 3600)];
        for (name, age) in files {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_modified(std::time::SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        replace_file("", &folder.path().join("a.tide")).unwrap();
        assert_eq!(files.map(|(name, _)| folder.path().join(name).exists()), [false, true, true]);
    }

    #[test]
    fn a_held_file_is_waited_for_but_not_for_ever_and_a_full_disk_not_at_all() {
        assert_eq!(after(5, io::ErrorKind::PermissionDenied), (Ok(()), 0.5));
        let (outcome, waited) = after(usize::MAX, io::ErrorKind::ResourceBusy);
        assert!(outcome.unwrap_err().contains("another program") && waited == 2.9);
        assert!(matches!(after(1, io::ErrorKind::StorageFull), (Err(_), 0.0)));
    }
}
