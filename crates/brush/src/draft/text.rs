//! Blocks and keys, laid out as Hammer lays them out.

use std::fmt::Display;

#[derive(Clone, Debug)]
pub struct Text {
    lines: String,
    depth: usize,
}

impl Text {
    pub fn at_depth(depth: usize) -> Self {
        Self { lines: String::new(), depth }
    }

    pub fn key(&mut self, key: &str, value: impl Display) {
        self.line(&format!("\"{key}\" \"{value}\""));
    }

    pub fn keys(&mut self, keys: &[(String, String)]) {
        for (key, value) in keys {
            self.key(key, value);
        }
    }

    pub fn block(&mut self, name: &str, fill: impl FnOnce(&mut Self)) {
        self.line(name);
        self.line("{");
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.line("}");
    }

    pub fn append(&mut self, other: &Self) {
        self.lines += &other.lines;
    }

    pub fn into_string(self) -> String {
        self.lines
    }

    fn line(&mut self, line: &str) {
        self.lines.extend(std::iter::repeat_n('\t', self.depth));
        self.lines += line;
        self.lines.push('\n');
    }
}
