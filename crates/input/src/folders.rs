//! Finding the files that another file names.

use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
};

/// The most names that [`files_under`] looks at.
pub const MOST_NAMES: usize = 200_000;
/// The most folders within folders that it enters.
const DEEPEST: usize = 24;

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The path that a name stands for in a folder, unless it is on another machine, which on Windows even asking after
/// it would call on.
pub fn local_path(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    // Windows spells a canonical path `\\?\C:\…`.
    let name = name.strip_prefix("//?/").filter(|rest| rest.get(1..3) == Some(":/")).unwrap_or(&name);
    // The dot keeps a file called `-` from meaning standard input.
    (!name.starts_with("//")).then(|| folder.join(if name == "-" { "./-" } else { name }))
}

/// The file at a path that was written on any system: its slashes may lean either way, and its letters have any
/// case. A name that matches exactly comes first.
pub fn find_file(folder: &Path, written: &str) -> Option<PathBuf> {
    let exact = local_path(folder, written)?;
    if exact.is_file() {
        return Some(exact);
    }
    let step = |path: PathBuf, name: &str| {
        let folded = name.to_lowercase();
        let is_meant =
            |own: &PathBuf| own.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase() == folded);
        Some(path.join(name)).filter(|it| it.exists()).or_else(|| entries(&path).into_iter().find(is_meant))
    };
    written.split(['/', '\\']).try_fold(folder.to_owned(), step).filter(|path| path.is_file())
}

/// The files in a folder and in those under it, the least deep first and then by name. Hidden folders and links to
/// folders are not entered, and it stops after [`MOST_NAMES`].
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut waiting, mut seen) = (Vec::new(), VecDeque::from([(folder.to_owned(), 0)]), 0);
    while let Some((folder, depth)) = waiting.pop_front() {
        for path in entries(&folder).into_iter().take(MOST_NAMES - seen) {
            seen += 1;
            let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
            if path.is_file() {
                files.push(path);
            } else if depth < DEEPEST && seen < MOST_NAMES && !is_hidden && !path.is_symlink() {
                waiting.push_back((path, depth + 1));
            }
        }
        if seen == MOST_NAMES {
            break;
        }
    }
    files
}

/// In order of name. An empty path is the current folder.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let listed = fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let names = listed.into_iter().flatten().flatten().take(MOST_NAMES);
    let mut paths: Vec<_> = names.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_neither_another_machine_nor_standard_input() {
        let path = |name| local_path(Path::new(""), name).map(PathBuf::into_os_string);
        for remote in [r"\\host\share\a.glb", "//host/share/a.glb", r"\\?\UNC\host\share\a.glb", r"\\.\COM1"]
        {
            assert_eq!(path(remote), None, "{remote}");
        }
        assert_eq!(path(r"\\?\C:\models\a.glb").unwrap(), "C:/models/a.glb");
        assert_eq!(path("-").unwrap(), "./-");
    }

    #[test]
    fn finds_files_as_windows_would() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["z.txt", "Maps/Rock.PNG"].map(|name| folder.path().join(name));
        for name in ["Maps", ".git"] {
            fs::create_dir(folder.path().join(name)).unwrap();
        }
        for file in files.iter().chain([&folder.path().join(".git/config")]) {
            fs::write(file, "").unwrap();
        }
        assert!(find_file(folder.path(), "maps\\rock.png").is_some_and(|found| found.is_file()));
        assert_eq!(find_file(folder.path(), "Maps"), None);
        assert_eq!(files_under(folder.path()), files);
    }
}
