//! Just enough of an `.effect` reader to reach its GLSL.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use tidewater_glsl::{Compiled, Entry, Includes, MacroKind, Pair, Text, expand};
use tidewater_input::{Remark, Source};

pub struct Effect(pub Arc<Source>);

impl Includes for Effect {
    fn find(&self, name: &str, from: &Source) -> Option<Text> {
        let text = self.0.text();
        let program = text.match_indices("CCProgram").find_map(|(at, word)| {
            let (header, body) = text[at + word.len()..].split_once("%{")?;
            let start = text.len() - body.len();
            let length = [body.find("}%"), body.find("%}")].into_iter().flatten().min()?;
            (header.trim() == name).then(|| Text { source: self.0.clone(), span: start..start + length })
        });
        program.or_else(|| {
            let mut folders =
                Path::new(from.name()).ancestors().skip(1).filter(|folder| folder.is_absolute());
            let path = folders.find_map(|folder| folder.join(format!("{name}.chunk")).canonicalize().ok())?;
            let source = Arc::new(Source::read(&path).ok()?);
            Some(Text { span: 0..source.text().len(), source })
        })
    }
}

impl Effect {
    /// Each is `program` or `program:function`.
    pub fn pair(&self, vertex: &str, fragment: &str) -> Result<Pair, Vec<Remark>> {
        let entry = |name: &str| {
            let (program, function) =
                name.split_once(':').map_or((name, None), |(a, b)| (a, Some(b.to_owned())));
            Entry { program: program.to_owned(), function, at: Text { source: self.0.clone(), span: 0..0 } }
        };
        expand(&entry(vertex), &entry(fragment), self)
    }
}

/// The variant with every switch on, or with none.
pub fn with_all(pair: &Pair, is_on: bool) -> Result<Arc<Compiled>, Vec<Remark>> {
    let switches = pair.macros().iter().filter(|known| is_on && known.kind == MacroKind::Switch);
    pair.compile(&switches.map(|known| (known.name.clone(), "1".to_owned())).collect::<BTreeMap<_, _>>())
}
