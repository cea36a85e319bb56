//! Finding and reading the files that `func_instance` names.

use std::{
    collections::HashMap,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use tidewater_game::Content;
use tidewater_input::{Finding, Source, excerpt, find_file};

use super::{MOST_ENTITIES, MOST_KEYS, MOST_SOLIDS, placing::Placing, read_file};
use crate::{Instance, Map, remarks::Remarks};

/// The most copies of instances in a map, at any depth.
pub const MOST_INSTANCES: usize = 16_384;
/// The most instances within instances.
pub(crate) const DEEPEST_INSTANCE: usize = 32;
/// The most text that all the copies stand for, with what their variables and names add.
pub(crate) const MOST_INSTANCE_BYTES: usize = 256 << 20;

/// Adds a copy of its file for each `func_instance`, and so for those that the copies bring.
pub(super) fn expand(map: &mut Map, path: Option<&Path>, content: &Content, remarks: &mut Remarks) {
    let path = path.and_then(|path| path::absolute(path).ok());
    let mut library = Library {
        content,
        main: path.as_ref().and_then(|path| path.canonicalize().ok()),
        folders: folders(path.as_deref(), content),
        files: HashMap::new(),
        copied: Vec::new(),
        sought: 0,
        keys: keys_of(map),
        bytes_left: MOST_INSTANCE_BYTES,
    };
    let mut next = 0;
    while let Some(entity) = map.entities.get(next) {
        let file =
            entity.text("file").filter(|file| entity.class == "func_instance" && !file.trim().is_empty());
        if let Some(Err(finding)) = file.map(str::to_owned).map(|file| library.add(map, next, file, remarks))
        {
            let (entity, is_limit) = (&map.entities[next], finding.code == "limit");
            remarks
                .push(entity.place.remark(finding.with_position(entity.origin.unwrap_or_default().into())));
            if is_limit {
                break;
            }
        }
        next += 1;
    }
}

/// Beside the main map, in the `maps` folder round it, and where `gameinfo.txt` says.
fn folders(path: Option<&Path>, content: &Content) -> Vec<PathBuf> {
    let beside = path.and_then(Path::parent);
    let is_maps = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("maps"));
    let maps = beside.and_then(|folder| folder.ancestors().find(is_maps));
    let mut folders = Vec::from_iter(beside.into_iter().chain(maps).map(Path::to_owned));
    folders.extend(content.instance_path().map(Path::to_owned));
    folders
}

struct Library<'a> {
    content: &'a Content,
    main: Option<PathBuf>,
    folders: Vec<PathBuf>,
    files: HashMap<PathBuf, Result<Map, String>>,
    /// The file of each of the map's instances.
    copied: Vec<PathBuf>,
    /// Those that were not found count towards the limit too, as each is a search of several folders.
    sought: usize,
    /// Of the map so far.
    keys: usize,
    bytes_left: usize,
}

impl Library<'_> {
    fn add(
        &mut self,
        map: &mut Map,
        entity: usize,
        file: String,
        remarks: &mut Remarks,
    ) -> Result<(), Box<Finding>> {
        let subject = format!("`{}`, the file of func_instance {},", excerpt(&file), map.entities[entity].id);
        let skipped = |code, fault: &str, fix: &str| {
            Box::new(Finding::error(code, format!("{subject} {fault}, so it is left out")).with_fix(fix))
        };
        self.sought += 1;
        if self.sought > MOST_INSTANCES {
            return Err(limit(&format!("{MOST_INSTANCES} instances")));
        }
        let within = |instance: &usize| map.entities[map.instances[*instance].entity].place.instance;
        let outer = Vec::from_iter(std::iter::successors(map.entities[entity].place.instance, within));
        let Some(path) = self.find(&file, outer.first().copied()) else {
            let fix = "put it beside the map or under its `maps` folder, or correct the `file` key";
            return Err(skipped("missing-instance", "was not found", fix));
        };
        if self.main.as_ref() == Some(&path) || outer.iter().any(|&instance| self.copied[instance] == path) {
            return Err(skipped("instance-cycle", "contains itself", "remove this func_instance"));
        }
        let read = self.files.entry(path.clone()).or_insert_with(|| {
            let source = Source::read(&path).map_err(|error| error.to_string())?;
            Ok(Map { skipped: Vec::new(), ..read_file(Arc::new(source), self.content, remarks) })
        });
        let read = read.as_ref().map_err(|error| {
            skipped("missing-instance", &format!("cannot be read ({error})"), "save it again from Hammer")
        })?;
        self.keys += keys_of(read);
        let limits = [
            (outer.len() + 1, DEEPEST_INSTANCE, "instances within instances"),
            (map.solids.len() + read.solids.len(), MOST_SOLIDS, "brushes"),
            (map.entities.len() + read.entities.len(), MOST_ENTITIES, "entities"),
            (self.keys, MOST_KEYS, "keys and outputs"),
        ];
        if let Some((_, most, what)) = limits.into_iter().find(|(count, most, _)| count > most) {
            return Err(limit(&format!("{most} {what}")));
        }
        let placing = Placing::new(&map.entities[entity], map.instances.len());
        let too_much = || limit(&format!("{} MiB of text", MOST_INSTANCE_BYTES >> 20));
        self.bytes_left = self.bytes_left.checked_sub(placing.cost(read)).ok_or_else(too_much)?;
        map.instances.push(Instance { entity, file });
        self.copied.push(path);
        placing.copy(read, map, remarks);
        Ok(())
    }

    /// A file that an instance names is also sought beside that instance, as Hammer does.
    fn find(&self, file: &str, outer: Option<usize>) -> Option<PathBuf> {
        let name = PathBuf::from(file.trim().replace('\\', "/")).with_extension("vmf");
        let beside = outer.and_then(|instance| self.copied[instance].parent());
        let mut folders = self.folders.iter().map(PathBuf::as_path).chain(beside);
        folders.find_map(|folder| find_file(folder, name.to_str()?))?.canonicalize().ok()
    }
}

fn keys_of(map: &Map) -> usize {
    map.entities.iter().chain([&map.world]).map(|it| it.keys.len() + it.outputs.len()).sum()
}

fn limit(most: &str) -> Box<Finding> {
    let message = format!("with its instances the map has more than {most}, which is the limit");
    Box::new(Finding::error("limit", message + "; this instance and the rest are left out"))
}
