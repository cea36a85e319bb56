//! Properties: names for the parts of uniforms, with their defaults and the way that they are shown.

use std::ops::Range;

use tidewater_glsl::Declared;
use tidewater_input::{Finding, excerpt};
use tidewater_material::Sampler;

use super::{program::Programs, sampler};
use crate::{
    picture::{Picture, TEXTURE_NAMES},
    report::Report,
    value::{Value, counted},
    yaml::Node,
};

/// The property whose keys are the defaults of all the others.
pub const SHARED: &str = "__metadata__";
/// The texture that the engine gives a sprite.
const SPRITE_TEXTURE: &str = "cc_spriteTexture";

/// Something that a material may give a value: a property, or a uniform by its own name.
#[derive(Clone, Debug)]
pub struct Slot {
    pub name: String,
    pub uniform: Declared,
    /// The uniform's components that it fills. A texture has none.
    pub components: Range<usize>,
    /// Whether it may take the components of several elements.
    pub may_be_array: bool,
    pub is_property: bool,
    /// Whether a material's value has its red, green and blue squared.
    pub is_linear: bool,
    pub default: Option<Value>,
    pub editor: Editor,
    pub sampler: Option<Sampler>,
}

/// How a property or a macro is shown.
#[derive(Clone, Debug, Default)]
pub struct Editor {
    pub label: Option<String>,
    pub tooltip: Option<String>,
    pub is_colour: bool,
    pub is_hidden: bool,
    pub is_deprecated: bool,
    pub range: Option<[f64; 2]>,
    pub step: Option<f64>,
    /// The macros that reveal it. One that starts with `!` must be off.
    pub parents: Vec<String>,
}

impl Editor {
    /// Each key is taken from the first mapping that has it. Cocos's editor takes more keys than these.
    pub fn read(nodes: &[&Node]) -> Self {
        let get = |key| nodes.iter().find_map(|node| node.get(key));
        let text = |key| get(key).and_then(Node::text);
        // Such a text is a key to the editor's own translations.
        let words = |key| text(key).filter(|text| !text.starts_with("i18n:")).map(str::to_owned);
        let number = |key| get(key).and_then(Node::number);
        let range = get("range").and_then(Node::numbers).unwrap_or_default();
        let ends = range.first_chunk().copied().or(number("min").zip(number("max")).map(Into::into));
        let parents = text("parent").into_iter().flat_map(|text| text.split("&&"));
        Self {
            label: words("displayName"),
            tooltip: words("tooltip"),
            is_colour: text("type").is_some_and(|kind| kind.eq_ignore_ascii_case("color")),
            is_hidden: get("visible").and_then(Node::switch) == Some(false),
            is_deprecated: get("deprecated").and_then(Node::switch) == Some(true),
            range: ends.map(|[one, other]| [one.min(other), one.max(other)]),
            step: number("step").or(range.get(2).copied()).filter(|&step| step > 0.0),
            parents: parents.map(|name| name.trim().to_owned()).collect(),
        }
    }
}

impl Slot {
    fn bare(uniform: &Declared, programs: &Programs) -> Self {
        Self {
            name: uniform.name.clone(),
            uniform: uniform.clone(),
            components: 0..uniform.kind.components(),
            may_be_array: uniform.kind.components() > 0 && programs.is_indexed(&uniform.name),
            is_property: false,
            is_linear: false,
            default: (uniform.name == SPRITE_TEXTURE)
                .then(|| Picture::named("white"))
                .flatten()
                .map(Value::Picture),
            editor: Editor::default(),
            sampler: None,
        }
    }

    pub fn is_texture(&self) -> bool {
        self.components.is_empty()
    }

    pub fn is_sprite_texture(&self) -> bool {
        self.name == SPRITE_TEXTURE
    }

    pub fn is_colour(&self) -> bool {
        self.editor.is_colour && matches!(self.components.len(), 3 | 4)
    }

    /// Whether the inspector has a control for it.
    pub fn is_listed(&self) -> bool {
        (self.is_property || self.is_sprite_texture()) && !self.editor.is_hidden
    }

    pub fn fills_its_uniform(&self) -> bool {
        self.components.len() == self.uniform.kind.components()
    }

    /// Whether it takes this many numbers.
    pub fn fits(&self, count: usize) -> bool {
        let length = self.components.len();
        count > 0 && (count == length || (self.may_be_array && count.is_multiple_of(length)))
    }

    /// What it takes, for a message.
    pub fn takes(&self) -> String {
        if self.is_texture() { "a texture".to_owned() } else { counted(self.components.len()) }
    }
}

/// The values of YAML that [`slots`] reads, with the shared keys counted for each property.
pub fn weight(node: &Node) -> usize {
    node.weight() + node.get(SHARED).map_or(0, Node::weight) * node.entries().len()
}

/// The properties of a pass, and then each uniform that none of them is named after.
pub fn slots(
    node: Option<&Node>,
    declared: &[Declared],
    programs: &Programs,
    report: &mut Report,
) -> Vec<Slot> {
    let shared = node.and_then(|node| node.get(SHARED));
    let entries = node.into_iter().flat_map(Node::named).filter(|(name, ..)| *name != SHARED);
    let read = |(_, key, own)| {
        property(key, &Vec::from_iter([own].into_iter().chain(shared)), declared, programs, report)
    };
    let mut slots: Vec<_> = entries.filter_map(read).collect();
    for uniform in declared {
        if !slots.iter().any(|slot| slot.name == uniform.name) {
            slots.push(Slot::bare(uniform, programs));
        }
    }
    slots
}

/// `nodes` are the property's own mapping and then the shared one.
fn property(
    key: &Node,
    nodes: &[&Node],
    declared: &[Declared],
    programs: &Programs,
    report: &mut Report,
) -> Option<Slot> {
    let name = key.text()?;
    let quoted = excerpt(name);
    if !nodes[0].is_map() && !nodes[0].is_null() {
        report.expected(nodes[0], &quoted, "a mapping such as `{ value: 1.0 }`");
    }
    report.unknown_keys(
        nodes[0],
        "a property",
        &["value", "target", "linear", "editor", "sampler", "type", "inspector"],
    );
    let get = |key| nodes.iter().find_map(|node| node.get(key));
    let all = |key| nodes.iter().filter_map(|node| node.get(key)).collect::<Vec<_>>();

    let target = get("target").unwrap_or(key);
    let written = target.text().unwrap_or_default();
    let (uniform, swizzle) =
        written.split_once('.').map_or((written, None), |(name, rest)| (name, Some(rest)));
    let Some(uniform) = declared.iter().find(|own| own.name == uniform) else {
        let message =
            format!("property `{quoted}` sets `{}`, and no uniform has that name", excerpt(uniform));
        let finding = Finding::error("no-such-uniform", message);
        let fix = match report.guess(uniform, declared.iter().map(|own| own.name.as_str())) {
            Some(guess) => format!("{guess} If not, declare it in a uniform block"),
            None => {
                "declare it in a uniform block of one of the pass's programs, or give a `target`".to_owned()
            }
        };
        report.add(&target.span, finding.with_fix(fix));
        return None;
    };
    let mut slot = Slot { name: name.to_owned(), is_property: true, ..Slot::bare(uniform, programs) };
    if let Some(swizzle) = swizzle {
        let Some(components) = components(swizzle).filter(|own| own.end <= slot.components.end) else {
            let message = format!("`{}` is not a run of its uniform's components", excerpt(written));
            let fix =
                format!("`{}` is {}; name them in order, as in `.x` or `.yzw`", uniform.name, slot.takes());
            report.add(&target.span, Finding::error("bad-target", message).with_fix(fix));
            return None;
        };
        (slot.components, slot.may_be_array) = (components, false);
    }
    slot.is_linear =
        get("linear").and_then(Node::switch) == Some(true) && matches!(slot.components.len(), 3 | 4);
    slot.editor = Editor::read(&[all("editor"), all("inspector")].concat());
    slot.sampler =
        Some(all("sampler")).filter(|nodes| !nodes.is_empty()).map(|nodes| sampler::read(&nodes, report));
    slot.default = get("value").and_then(|node| default(node, &slot, report));
    Some(slot)
}

/// The place of a letter of a swizzle.
pub fn component(letter: char) -> Option<usize> {
    "xyzw".find(letter).or("rgba".find(letter))
}

fn components(swizzle: &str) -> Option<Range<usize>> {
    let places: Vec<_> = swizzle.chars().map(component).collect::<Option<_>>()?;
    let run = *places.first()?..places[0] + places.len();
    run.clone().eq(places).then_some(run)
}

fn default(node: &Node, slot: &Slot, report: &mut Report) -> Option<Value> {
    let numbers = node.numbers();
    if slot.is_texture()
        && numbers.is_none()
        && let Some(name) = node.text()
    {
        let picture = Picture::named(name);
        if picture.is_none() {
            let message = format!("there is no built-in texture `{}`", excerpt(name));
            report.misspelt(&node.span, Finding::warning("bad-value", message), name, TEXTURE_NAMES);
        }
        return picture.map(Value::Picture);
    }
    match numbers {
        Some(numbers) if slot.fits(numbers.len()) => return Some(Value::Numbers(numbers)),
        _ => {
            let given = numbers.map_or_else(|| "something else".to_owned(), |numbers| counted(numbers.len()));
            let message =
                format!("`{}` takes {}, and its value is {given}", excerpt(&slot.name), slot.takes());
            report.add(&node.span, Finding::error("value-does-not-fit", message));
        }
    }
    None
}
