//! The paths of the files that a layout names, which are relative to its own folder.

use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

use tidewater_input::local_path;
use tidewater_material::Setting;

use crate::{Layout, OwnModels, Rake, is_name};

impl Layout {
    /// Rewrites the paths of models and materials that are in or from the folder `from`, for a file in `to`. One that
    /// is not there, is on another drive or would be too long for the file is left as it is.
    pub fn rehome(&mut self, from: &Path, to: &Path) {
        let rewrite = |name: &mut String| {
            let is_on_same_share = Path::new(name).components().next() == to.components().next();
            let path = local_path(from, name).or_else(|| is_on_same_share.then(|| PathBuf::from(&*name)));
            let Some(file) = path.and_then(|path| path.canonicalize().ok()) else { return };
            if from != to || Path::new(name).is_absolute() {
                *name = relative(&file, to).filter(|way| is_name(way)).unwrap_or_else(|| name.clone());
            }
        };
        let is_path = |name: &&mut String| OwnModels::is_path(name);
        let standing = self.groups.iter_mut().map(|group| &mut group.model);
        let rolling = self.stock.iter_mut().filter_map(|stock| stock.model.as_mut());
        standing.chain(rolling).filter(is_path).for_each(rewrite);
        self.objects.iter_mut().map(|object| &mut object.model).filter(is_path).for_each(rewrite);

        // An id stays as it is, even one that was taken from a path. A bare word is a built-in name.
        let ids = BTreeSet::from_iter(self.materials.iter().map(|entry| entry.id.clone()));
        let is_file = |name: &&mut String| name.contains('.');
        let is_direct = |name: &&mut String| is_file(name) && !ids.contains(*name);
        let worn = self.objects.iter_mut().map(|it| &mut it.material);
        worn.chain(self.water.iter_mut().map(|it| &mut it.material))
            .flatten()
            .filter(is_direct)
            .for_each(rewrite);
        let rakes = self.trains.iter_mut().flat_map(|train| &mut train.vehicles);
        for rake in rakes.chain(self.spares.iter_mut().flat_map(|spare| &mut spare.vehicles)) {
            let (kind, material) = Rake::parts(&rake.stock);
            let mut material = material.map(str::to_owned);
            material.iter_mut().filter(is_direct).for_each(rewrite);
            rake.stock = Rake::joined(kind, material.as_deref());
        }
        for entry in &mut self.materials {
            let texts = entry.settings.iter_mut().filter_map(|(_, setting)| match setting {
                Setting::Text(text) => Some(text),
                _ => None,
            });
            texts.chain([&mut entry.file]).filter(is_file).for_each(rewrite);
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
