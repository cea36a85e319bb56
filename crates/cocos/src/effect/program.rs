//! The pairs of stages that passes name, each gathered once and compiled once for each set of macros.

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use tidewater_glsl::{Compiled, Entry, Pair, Text, expand};
use tidewater_input::Remark;

use crate::{project::Chunks, yaml::Node};

/// The most variants that a program remembers.
const MOST_VARIANTS: usize = 256;

/// The text of each macro that has been given one.
pub type Macros = BTreeMap<String, String>;

type Variant = Result<Arc<Compiled>, Vec<Remark>>;

#[derive(Debug)]
pub struct Program {
    pub pair: Result<Pair, Vec<Remark>>,
    /// By macros, so that moving a slider does not even run the preprocessor.
    variants: Mutex<HashMap<Macros, Variant>>,
}

impl Program {
    pub fn compile(&self, macros: &Macros) -> Variant {
        let pair = self.pair.as_ref().map_err(Clone::clone)?;
        let variants = || self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = variants().get(macros) {
            return known.clone();
        }
        let variant = pair.compile(macros);
        let mut variants = variants();
        if variants.len() == MOST_VARIANTS {
            variants.clear();
        }
        variants.entry(macros.clone()).or_insert(variant).clone()
    }
}

/// The programs of an effect that is being read.
pub struct Programs<'a> {
    chunks: Chunks<'a>,
    known: HashMap<[String; 2], Arc<Program>>,
    tokens: usize,
}

impl<'a> Programs<'a> {
    pub fn new(chunks: Chunks<'a>) -> Self {
        Self { chunks, known: HashMap::new(), tokens: 0 }
    }

    /// The program of the values of `vert` and `frag`.
    pub fn get(&mut self, stages: [&Node; 2]) -> Arc<Program> {
        let names = stages.map(|node| node.text().unwrap_or_default().to_owned());
        let gather = |names: &[String; 2]| {
            let [vertex, fragment] = [0, 1].map(|stage| {
                let (program, function) = names[stage].split_once(':').unwrap_or((&names[stage], ""));
                let function = Some(function.trim().to_owned()).filter(|name| !name.is_empty());
                let at = Text { source: self.chunks.source.clone(), span: stages[stage].span.clone() };
                Entry { program: program.trim().to_owned(), function, at }
            });
            let pair = self.chunks.near_then_far(|chunks| expand(&vertex, &fragment, chunks));
            self.tokens += pair.as_ref().map_or(0, Pair::tokens);
            Arc::new(Program { pair, variants: Mutex::default() })
        };
        self.known.entry(names).or_insert_with_key(gather).clone()
    }

    /// Those of all the programs so far.
    pub fn tokens(&self) -> usize {
        self.tokens
    }

    pub fn any_failed(&self) -> bool {
        self.known.values().any(|program| program.pair.is_err())
    }

    /// Whether a uniform may be an array. Only a compiled variant knows its length.
    pub fn is_indexed(&self, name: &str) -> bool {
        self.chunks.is_indexed(name)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.chunks.files()
    }
}
