//! What can be changed in a pass and in a unit. Each is named after its directive.

use glam::Vec2;
use tidewater_material::{Paint, Setting, Widget};

use crate::{
    meaning::{BLENDS, CULLS, MAPPINGS, WRAPS, Words, by_parts, set_factors},
    model::{Image, Pass, Unit},
};

/// One kind of control.
pub(super) struct Field<T> {
    pub name: &'static str,
    pub label: &'static str,
    pub tooltip: &'static str,
    pub widget: fn() -> Widget,
    pub get: fn(&T) -> Setting,
    /// Is given only what suits the widget.
    pub set: fn(&mut T, &Setting),
}

/// The value of a list of options when the script says something that is none of them.
pub(super) const AS_WRITTEN: &str = "as written";
/// The controls that matter only with `lighting` on.
pub(super) const LIT: [&str; 5] = ["diffuse", "ambient", "specular", "shininess", "emissive"];

pub(super) const PASS: &[Field<Pass>] = &[
    Field {
        name: "lighting",
        label: "Lighting",
        tooltip: "Without it, the textures show as they are",
        widget: || Widget::Switch,
        get: |pass| Setting::Switch(pass.colouring.is_lit),
        set: |pass, value| pass.colouring.is_lit = *value == Setting::Switch(true),
    },
    Field {
        name: "diffuse",
        label: "Diffuse",
        tooltip: "The colour in direct light, and the opacity",
        widget: || Widget::Colour,
        get: |pass| colour(pass.colouring.diffuse, 4),
        set: |pass, value| pass.colouring.diffuse = Paint::Fixed(floats(value)),
    },
    Field {
        name: "ambient",
        label: "Ambient",
        tooltip: "The colour in light from all round",
        widget: || Widget::Colour,
        get: |pass| colour(pass.colouring.ambient, 3),
        set: |pass, value| pass.colouring.ambient = Paint::Fixed(floats(value)),
    },
    Field {
        name: "specular",
        label: "Specular",
        tooltip: "The colour of the glint",
        widget: || Widget::Colour,
        get: |pass| colour(pass.colouring.specular, 3),
        set: |pass, value| pass.colouring.specular = Paint::Fixed(floats(value)),
    },
    Field {
        name: "shininess",
        label: "Shininess",
        tooltip: "The higher, the smaller the glint",
        widget: || slider(0.0, 128.0, 1.0),
        get: |pass| numbers(&[pass.colouring.shininess]),
        set: |pass, value| [pass.colouring.shininess] = floats(value),
    },
    Field {
        name: "emissive",
        label: "Emissive",
        tooltip: "The colour in the dark",
        widget: || Widget::Colour,
        get: |pass| colour(pass.colouring.emissive, 3),
        set: |pass, value| pass.colouring.emissive = Paint::Fixed(floats(value)),
    },
    Field {
        name: "scene_blend",
        label: "Blend",
        tooltip: "How the pass meets what is behind it",
        widget: || options(BLENDS),
        get: |pass| word(BLENDS, pass.blend.map(|it| it.factors)),
        set: |pass, value| meaning(BLENDS, value).into_iter().for_each(|it| set_factors(pass, [it; 2])),
    },
    Field {
        name: "depth_write",
        label: "Depth write",
        tooltip: "Whether it hides what is drawn later",
        widget: || Widget::Switch,
        get: |pass| Setting::Switch(pass.state.depth_write),
        set: |pass, value| pass.state.depth_write = *value == Setting::Switch(true),
    },
    Field {
        name: "cull_hardware",
        label: "Cull",
        tooltip: "The faces that are left out; those at the back are clockwise",
        widget: || options(CULLS),
        get: |pass| word(CULLS, [pass.state.cull]),
        set: |pass, value| pass.state.cull = meaning(CULLS, value).unwrap_or(pass.state.cull),
    },
];

pub(super) const UNIT: &[Field<Unit>] = &[
    Field {
        name: "texture",
        label: "Texture",
        tooltip: "An image, or white, black, grey or test",
        widget: || Widget::Texture,
        get: |unit| Setting::Text(unit.image.names().first().cloned().unwrap_or_default()),
        set: |unit, value| {
            unit.image = match (value, &unit.image) {
                (Setting::Text(name), _) if name.is_empty() => Image::None,
                (Setting::Text(name), Image::Cube(_) | Image::Faces(_)) => Image::Cube(name.clone()),
                (Setting::Text(name), _) => Image::Flat(name.clone()),
                _ => return,
            };
        },
    },
    Field {
        name: "scale",
        label: "Scale",
        tooltip: "2 shows the texture twice as large",
        widget: || Widget::Numbers { range: None, step: Some(0.01) },
        get: |unit| numbers(unit.stage.motion.scale.as_ref()),
        set: |unit, value| by_parts(unit).scale = Vec2::from(floats::<2>(value)),
    },
    Field {
        name: "scroll",
        label: "Scroll",
        tooltip: "Added to u and v",
        widget: || slider(-1.0, 1.0, 0.01),
        get: |unit| numbers(unit.stage.motion.scroll.as_ref()),
        set: |unit, value| by_parts(unit).scroll = Vec2::from(floats::<2>(value)),
    },
    Field {
        name: "rotate",
        label: "Rotate",
        tooltip: "Degrees about the middle",
        widget: || slider(-180.0, 180.0, 1.0),
        get: |unit| Setting::Numbers(vec![(f64::from(unit.stage.motion.turn) * 360e3).round() / 1e3]),
        set: |unit, value| by_parts(unit).turn = floats::<1>(value)[0] / 360.0,
    },
    Field {
        name: "scroll_anim",
        label: "Scroll speed",
        tooltip: "Widths of the texture in a second",
        widget: || slider(-1.0, 1.0, 0.005),
        get: |unit| numbers(unit.scroll_speed.as_ref()),
        set: |unit, value| unit.scroll_speed = Vec2::from(floats::<2>(value)),
    },
    Field {
        name: "rotate_anim",
        label: "Rotate speed",
        tooltip: "Turns in a second",
        widget: || slider(-1.0, 1.0, 0.005),
        get: |unit| numbers(&[unit.turn_speed]),
        set: |unit, value| [unit.turn_speed] = floats(value),
    },
    Field {
        name: "tex_address_mode",
        label: "Edges",
        tooltip: "What shows outside the texture",
        widget: || options(WRAPS),
        get: |unit| word(WRAPS, unit.sampling.sampler.wrap),
        set: |unit, value| {
            meaning(WRAPS, value).into_iter().for_each(|it| unit.sampling.sampler.wrap = [it; 2])
        },
    },
    Field {
        name: "env_map",
        label: "Reflection",
        tooltip: "Takes coordinates from the view, and not from the mesh",
        widget: || options(MAPPINGS),
        get: |unit| word(MAPPINGS, [unit.stage.coordinates]),
        set: |unit, value| {
            unit.stage.coordinates = meaning(MAPPINGS, value).unwrap_or(unit.stage.coordinates)
        },
    },
];

fn slider(least: f64, most: f64, step: f64) -> Widget {
    Widget::Numbers { range: Some([least, most]), step: Some(step) }
}

fn options<T>(words: Words<T>) -> Widget {
    Widget::Options(words.iter().map(|(name, _)| (*name).to_owned()).collect())
}

/// The word that stands for all of these.
fn word<T: PartialEq, const N: usize>(words: Words<T>, meanings: [T; N]) -> Setting {
    let found = words.iter().find(|(_, meaning)| meanings.iter().all(|it| it == meaning));
    Setting::Text(found.map_or(AS_WRITTEN, |(name, _)| name).to_owned())
}

fn meaning<T: Copy>(words: Words<T>, value: &Setting) -> Option<T> {
    let Setting::Text(text) = value else { return None };
    words.iter().find(|(name, _)| name == text).map(|(_, meaning)| *meaning)
}

/// By way of their shortest decimals, so that 0.1 does not become 0.10000000149.
fn numbers(values: &[f32]) -> Setting {
    Setting::Numbers(values.iter().map(|value| value.to_string().parse().unwrap_or(0.0)).collect())
}

/// A mesh's colour shows as white.
fn colour(paint: Paint, channels: usize) -> Setting {
    numbers(&(if let Paint::Fixed(colour) = paint { colour } else { [1.0; 4] })[..channels])
}

/// Any that are not given are 1.
fn floats<const N: usize>(value: &Setting) -> [f32; N] {
    let given = if let Setting::Numbers(numbers) = value { &numbers[..] } else { &[] };
    std::array::from_fn(|index| given.get(index).map_or(1.0, |number| *number as f32))
}
