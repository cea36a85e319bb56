//! Finding what an `#include` names.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use tidewater_glsl::{Includes, Text};
use tidewater_input::{Source, find_file, has_extension, read_bytes};

use super::{Project, absolute};
use crate::effect::MOST_BYTES;

/// A name, the file that includes it, and whether the whole project is searched.
type Search = (String, String, bool);

/// An effect's own programs, and the chunks of its project.
pub struct Chunks<'a> {
    /// The effect's text.
    pub source: Arc<Source>,
    path: Option<PathBuf>,
    /// Of two with one name, the later counts.
    own: HashMap<&'a str, Range<usize>>,
    project: &'a Project,
    /// By absolute path, so that a chunk is one text however it is named.
    read: RefCell<BTreeMap<PathBuf, (PathBuf, Arc<Source>)>>,
    /// Where the chunks that were not found would have been.
    wanted: RefCell<BTreeSet<PathBuf>>,
    looks_far: Cell<bool>,
    /// Where each search has ended, since one that fails lists folders.
    located: RefCell<HashMap<Search, Option<PathBuf>>>,
    /// The words that come before a `[`, in the effect and in the chunks that have been read.
    indexed: RefCell<HashSet<String>>,
}

impl<'a> Chunks<'a> {
    pub fn new(
        source: &Arc<Source>,
        path: Option<&Path>,
        own: &'a [(String, Range<usize>)],
        project: &'a Project,
    ) -> Self {
        let (read, wanted, looks_far, located) = Default::default();
        let own = own.iter().map(|(name, span)| (name.as_str(), span.clone())).collect();
        let (path, indexed) = (path.map(Path::to_owned), RefCell::new(indexed_words(source).collect()));
        Self { source: source.clone(), path, own, project, read, wanted, looks_far, located, indexed }
    }

    /// Tries with the chunks that are where their names say, and only then with any of the name in the project.
    /// We are asked about built-in chunks too, which must neither cost a search nor lose to a stray copy.
    pub fn near_then_far<T, E>(&self, attempt: impl Fn(&Self) -> Result<T, E>) -> Result<T, E> {
        attempt(self).or_else(|_| {
            self.looks_far.set(true);
            let result = attempt(self);
            self.looks_far.set(false);
            result
        })
    }

    /// Whether a `[` follows a word in any text so far.
    pub fn is_indexed(&self, word: &str) -> bool {
        self.indexed.borrow().contains(word)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.read
            .borrow()
            .values()
            .map(|(path, _)| path.clone())
            .chain(self.wanted.borrow().clone())
            .collect()
    }

    fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.project.roots.iter().flat_map(|root| root.files()).filter(|path| has_extension(path, "chunk"))
    }

    fn locate(&self, name: &str, from: &Source) -> Option<PathBuf> {
        let file = format!("{}.chunk", name.trim_start_matches("db://assets/").trim_start_matches('/'));
        let read = self.read.borrow();
        let includer = read.values().find(|(_, source)| source.name() == from.name()).map(|(path, _)| path);
        let beside: Vec<_> =
            includer.into_iter().chain(&self.path).filter_map(|path| path.parent()).collect();
        let roots = self.project.roots.iter().flat_map(|root| [root.path.clone(), root.path.join("chunks")]);
        let near = beside.iter().map(|&it| it.to_owned()).chain(roots).find_map(|it| find_file(&it, &file));
        if near.is_some() || !self.looks_far.get() {
            return near;
        }
        let ending = file.to_lowercase().replace('\\', "/");
        let ending = ending.trim_start_matches(['.', '/']);
        let far = self.all().find(|path| Path::new(&path.to_string_lossy().to_lowercase()).ends_with(ending));
        let wanted = beside.first().map(|folder| folder.join(&file)).filter(|_| far.is_none());
        // A built-in chunk's folder is not there, and is not worth watching for.
        let could_appear = |path: &PathBuf| path.parent().is_some_and(|folder| absolute(folder).is_dir());
        self.wanted.borrow_mut().extend(wanted.filter(could_appear));
        far.cloned()
    }
}

impl Includes for Chunks<'_> {
    fn find(&self, name: &str, from: &Source) -> Option<Text> {
        if let Some(span) = self.own.get(name) {
            return Some(Text { source: self.source.clone(), span: span.clone() });
        }
        let search = (name.to_owned(), from.name().to_owned(), self.looks_far.get());
        let path =
            self.located.borrow_mut().entry(search).or_insert_with(|| self.locate(name, from)).clone()?;
        let mut read = self.read.borrow_mut();
        let key = absolute(&path);
        if !read.contains_key(&key) {
            let bytes = read_bytes(&path, MOST_BYTES as u64);
            let source = bytes.and_then(|bytes| Source::decode(path.display().to_string(), &bytes));
            // The preprocessor then reports the cause, where "not found" would mislead.
            let refusal = |why| {
                Source::new(path.display().to_string(), format!("#error this chunk cannot be read: {why}\n"))
            };
            let source = source.unwrap_or_else(refusal);
            self.indexed.borrow_mut().extend(indexed_words(&source));
            read.insert(key.clone(), (path.clone(), Arc::new(source)));
        }
        read.get(&key).map(|(_, source)| Text { source: source.clone(), span: 0..source.text().len() })
    }

    fn names(&self) -> Vec<String> {
        let chunks = self.looks_far.get().then(|| self.all()).into_iter().flatten();
        let stems = chunks.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        self.own.keys().map(|&name| name.to_owned()).chain(stems).collect()
    }
}

fn indexed_words(source: &Source) -> impl Iterator<Item = String> {
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let befores = source.text().rsplit('[').skip(1);
    befores.filter_map(move |before| before.trim_end().rsplit(is_gap).next()).map(str::to_owned)
}
