//! The paths of the files that a layout names, which are relative to its own folder.

use std::path::{Component, Path, PathBuf};

use crate::{Layout, OwnModels};

impl Layout {
    /// Rewrites the paths of models and materials that are in or from the folder `from`, for a file in `to`. One that
    /// is not there, or is on another drive, is left as it is.
    pub fn rehome(&mut self, from: &Path, to: &Path) {
        let rewrite = |name: &mut String| {
            let Ok(file) = from.join(name.replace('\\', "/")).canonicalize() else { return };
            if from != to || Path::new(name).is_absolute() {
                *name = relative(&file, to).unwrap_or_else(|| name.clone());
            }
        };
        let is_path =
            |name: &&mut String| OwnModels::is_file_name(name) || name.to_lowercase().ends_with(".vmf");
        let standing = self.groups.iter_mut().map(|group| &mut group.model);
        let rolling = self.stock.iter_mut().filter_map(|stock| stock.model.as_mut());
        standing.chain(rolling).filter(is_path).for_each(rewrite);
        for object in &mut self.objects {
            Some(&mut object.model).filter(is_path).into_iter().chain(&mut object.material).for_each(rewrite);
        }
    }
}

/// The way from a folder to a file, with `/` between its parts on every system.
fn relative(file: &Path, folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(file.components().skip(shared)).collect();
    let parts: Option<Vec<&str>> = way.iter().map(|part| part.to_str()).collect();
    parts.filter(|_| shared > 0).map(|parts| parts.join("/"))
}
