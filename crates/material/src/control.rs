//! What a user may change in a material's file, in a form from which an inspector is built.

/// One property or macro.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// What it is set by.
    pub name: String,
    /// What it is shown as.
    pub label: String,
    /// What its author says of it.
    pub tooltip: Option<String>,
    /// How it is shown.
    pub widget: Widget,
    /// What it is now.
    pub value: Setting,
    /// Whether that differs from the file's default.
    pub is_changed: bool,
    /// The switch that reveals it, which comes before it in the list.
    pub parent: Option<String>,
    /// Whether it is of any use with the switches as they are.
    pub is_shown: bool,
}

/// How a control is shown, and what it takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    /// A check box: [`Setting::Switch`].
    Switch,
    /// One of these words: [`Setting::Text`].
    Options(Vec<String>),
    /// As many [`Setting::Numbers`] as its value has.
    Numbers {
        /// The least and the greatest.
        range: Option<[f64; 2]>,
        /// What they change by.
        step: Option<f64>,
    },
    /// Three or four [`Setting::Numbers`] from 0 to 1, as the screen shows them.
    Colour,
    /// [`Setting::Text`]: the path of an image, or the name of a built-in one.
    Texture,
}

/// The value of a control.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// On or off.
    Switch(bool),
    /// One number or several.
    Numbers(Vec<f64>),
    /// A word or a path.
    Text(String),
}

/// What `check` says is in a material's file: totals after inheritance and before splitting.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a count of what it is named after")]
pub struct Contents {
    pub materials: usize,
    pub techniques: usize,
    pub passes: usize,
    pub texture_units: usize,
    /// The names of the properties, each once, in the file's order.
    pub properties: Vec<String>,
}
