//! A script and all that it imports.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use tidewater_input::{Finding, Remark, Severity, Source, find_file, read_bytes};

use super::{Object, Word, parse::parse};
use crate::{
    finder::{Finder, identity},
    limits,
    report::{Fatal, Place, Report},
};

/// An object at the top of a file: the file's number, and its own.
pub(super) type Address = (usize, usize);

/// The files, with the one that was asked for first.
#[derive(Default)]
pub(crate) struct Library {
    pub files: Vec<Object>,
    /// For each file, its objects by name.
    pub(super) names: Vec<BTreeMap<Rc<str>, Vec<usize>>>,
    /// By kind and name. As in OGRE, what one file imports is visible to all.
    pub(super) imported: BTreeMap<(Rc<str>, Rc<str>), Address>,
}

impl Library {
    /// Adds each file that it reads or wants to `paths`.
    pub fn read(
        source: Source,
        path: Option<&Path>,
        finder: &Finder,
        paths: &mut Vec<PathBuf>,
        report: &mut Report,
    ) -> Result<Self, Fatal> {
        let (library, known, open, asked, bytes) = Default::default();
        let mut importer = Importer { library, finder, paths, report, known, open, asked, bytes };
        importer.known.extend(path.map(|path| (identity(path), Some(0))));
        importer.add(source, path)?;
        Ok(importer.library)
    }
}

struct Importer<'a> {
    library: Library,
    finder: &'a Finder,
    paths: &'a mut Vec<PathBuf>,
    report: &'a mut Report,
    /// Each file that was tried, with its number if it could be read.
    known: HashMap<PathBuf, Option<usize>>,
    /// The files whose imports are being followed.
    open: Vec<usize>,
    asked: HashSet<(usize, Rc<str>)>,
    bytes: usize,
}

impl Importer<'_> {
    fn add(&mut self, source: Source, path: Option<&Path>) -> Result<usize, Fatal> {
        let source = Arc::new(source);
        self.bytes += source.text().len();
        if self.bytes > limits::BYTES {
            let start = Place { source, span: 0..0 };
            return Err(start.too_much("MiB in a script and its imports", limits::BYTES >> 20));
        }
        let (mut file, number) = (parse(&source, self.report)?, self.library.files.len());
        let imports = Vec::from_iter(file.properties.extract_if(.., |it| &*it.name.text == "import"));
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for (index, object) in file.children.iter().enumerate() {
            names.entry(object.name().into()).or_default().push(index);
        }
        self.library.names.push(names);
        self.library.files.push(file);
        self.open.push(number);
        let mut found = HashMap::new();
        for import in &imports {
            let [target, _, name] = &import.values[..] else {
                let fix = "write `import * from \"other.material\"`, or a name in place of `*`";
                self.report.warn(&import.name.place, "syntax", "this import is skipped".to_owned(), fix);
                continue;
            };
            if !found.contains_key(&name.text) {
                found.insert(&name.text, self.follow(name, path.and_then(Path::parent))?);
            }
            if let Some(from) = found[&name.text] {
                self.reveal(target, from, name);
            }
        }
        self.open.pop();
        Ok(number)
    }

    fn follow(&mut self, name: &Word, folder: Option<&Path>) -> Result<Option<usize>, Fatal> {
        let found = folder.and_then(|it| find_file(it, &name.text)).or_else(|| self.finder.find(&name.text));
        let path = found.unwrap_or_else(|| folder.unwrap_or(Path::new("")).join(&*name.text));
        let key = identity(&path);
        if let Some(&known) = self.known.get(&key) {
            if known.is_some_and(|number| self.open.contains(&number)) {
                let message = format!("{} is imported by a file that it imports", name.quoted());
                self.report.warn(&name.place, "import-cycle", message, "remove one of the imports");
            }
            return Ok(known);
        } else if self.known.len() > limits::IMPORTS {
            return Err(name.place.too_much("imported files", limits::IMPORTS));
        }
        self.paths.push(path.clone());
        self.known.insert(key.clone(), Some(self.library.files.len()));
        // An absolute path, so that `-` is never standard input.
        let bytes = read_bytes(&std::path::absolute(&path).unwrap_or_default(), limits::BYTES as u64);
        match bytes.and_then(|bytes| Source::decode(path.display().to_string(), &bytes)) {
            Ok(source) => match self.add(source, Some(&path)) {
                Ok(number) => return Ok(Some(number)),
                Err(error) if error.finding.code == "limit" => return Err(error),
                // The importing file still loads.
                Err(error) => {
                    let Remark { source, finding } = *error;
                    let place = Place { source, span: finding.span.clone().unwrap_or_default() };
                    self.report.add(&place, Finding { severity: Severity::Warning, ..finding });
                }
            },
            Err(why) => {
                let message = format!("{} cannot be imported: {why}", name.quoted());
                let fix = "put the script beside this one, or name its folder with `--game`";
                self.report.warn(&name.place, "missing-import", message, fix);
            }
        }
        self.known.insert(key, None);
        Ok(None)
    }

    fn reveal(&mut self, target: &Word, from: usize, file_name: &Word) {
        let Library { files, names, imported } = &mut self.library;
        let (names, is_all) = (&names[from], &*target.text == "*");
        if !is_all && !names.contains_key(&target.text) {
            let message = format!("{} has nothing called {}", file_name.quoted(), target.quoted());
            let finding = Finding::warning("missing-import", message);
            self.report.misspelt(&target.place, finding, &target.text, names.keys().map(|name| &**name));
        } else if self.asked.insert((from, target.text.clone())) {
            let objects = &files[from].children;
            for index in if is_all { Vec::from_iter(0..objects.len()) } else { names[&target.text].clone() } {
                let object = &objects[index];
                imported.insert((object.kind.text.clone(), object.name().into()), (from, index));
            }
        }
    }
}
