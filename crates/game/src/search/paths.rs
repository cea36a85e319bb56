//! Paths on disk, as a game that was made for Windows names them.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use tidewater_input::{MOST_NAMES, has_extension, local_path};

use crate::LONGEST_PATH;

/// The path from the root, without `.` or `..`. Links are left, so that a linked addon still lies in its game.
pub(super) fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

/// Whether the last part of a path is one of these, in any case.
pub(super) fn is_named(path: &Path, names: &[&str]) -> bool {
    path.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// What a folder holds, in order of name whatever the case.
pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_NAMES);
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort_by_cached_key(|path| (path.as_os_str().to_ascii_lowercase(), path.clone()));
    paths
}

/// The file or folder of a name, in any case.
pub(super) fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let in_any_case = || {
        let entries = fs::read_dir(folder).ok()?.flatten().take(MOST_NAMES);
        entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path()).min()
    };
    Some(folder.join(name)).filter(|path| path.exists()).or_else(in_any_case)
}

/// What a path with either slash and any case leads to from `base`, if it is there.
pub(super) fn resolve(base: &Path, written: &str) -> Option<PathBuf> {
    let written = local_path(Path::new(""), written.trim()).filter(|_| written.len() <= LONGEST_PATH)?;
    written.components().try_fold(base.to_owned(), |path, part| match part {
        Component::CurDir => Some(path),
        Component::ParentDir => path.parent().map(Path::to_owned),
        Component::Normal(name) => child(&path, name.to_str()?),
        Component::Prefix(_) | Component::RootDir => Some(path.join(part)),
    })
}

/// The archives in a folder, without the numbered parts of VPKs.
pub(super) fn archives_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    children(folder).into_iter().filter(|path| is_archive(path))
}

pub(super) fn is_archive(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // Asked last, since it may list the whole folder.
    let is_part = || {
        stem.rsplit_once('_').is_some_and(|(name, number)| {
            let has_index =
                || path.parent().and_then(|folder| child(folder, &format!("{name}_dir.vpk"))).is_some();
            number.len() == 3 && number.bytes().all(|byte| byte.is_ascii_digit()) && has_index()
        })
    };
    (has_extension(path, "gma") || (has_extension(path, "vpk") && !is_part())) && path.is_file()
}
