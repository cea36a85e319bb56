//! Cocos's values as JSON.

use std::ops::Range;

use serde_json::{Map, Value as Json};

use crate::yaml::{Node, Shape};

/// The components of a number, a boolean, a `cc.Color`, a vector, a matrix or a list of them.
pub fn numbers(value: &Json) -> Option<Vec<f64>> {
    let fields = match value {
        Json::Bool(on) => return Some(vec![f64::from(*on)]),
        Json::Array(items) => return Some(items.iter().map(numbers).collect::<Option<Vec<_>>>()?.concat()),
        Json::Object(fields) => fields,
        _ => {
            return Some(vec![
                value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|it: &f64| it.is_finite())?,
            ]);
        }
    };
    // Cocos may leave out a field that has its default.
    let field = |key: &str, default| fields.get(key).map_or(Some(default), Json::as_f64);
    let vector = |keys: &[&str]| keys.iter().map(|key| field(key, 0.0)).collect();
    match fields.get("__type__")?.as_str()? {
        "cc.Color" => [("r", 0.0), ("g", 0.0), ("b", 0.0), ("a", 255.0)]
            .iter()
            .map(|(key, default)| Some(field(key, *default)? / 255.0))
            .collect(),
        "cc.Vec2" => vector(&["x", "y"]),
        "cc.Size" => vector(&["width", "height"]),
        "cc.Vec3" => vector(&["x", "y", "z"]),
        "cc.Vec4" | "cc.Quat" => vector(&["x", "y", "z", "w"]),
        "cc.Mat4" => (0..16).map(|place| field(&format!("m{place:02}"), f64::from(place % 5 == 0))).collect(),
        _ => None,
    }
}

/// Without a point if it is whole, as JavaScript writes it.
pub fn number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() }
}

/// A number, a vector or a matrix, by the count of components.
pub fn vector(numbers: &[f64]) -> Json {
    match numbers {
        [only] => number(*only),
        _ if numbers.len() == 16 => typed("cc.Mat4", (0..16).map(|place| format!("m{place:02}")), numbers),
        _ => typed(&format!("cc.Vec{}", numbers.len()), "xyzw".chars().map(String::from), numbers),
    }
}

pub fn colour(shares: &[f64]) -> Json {
    let bytes = [0, 1, 2, 3].map(|place| (shares.get(place).unwrap_or(&1.0) * 255.0).round());
    typed("cc.Color", "rgba".chars().map(String::from), &bytes)
}

fn typed(kind: &str, keys: impl Iterator<Item = String>, numbers: &[f64]) -> Json {
    let fields = keys.zip(numbers.iter().copied().map(number));
    Json::Object([("__type__".to_owned(), kind.into())].into_iter().chain(fields).collect())
}

/// One pass's object in `_props`, `_defines` or `_states`, which is made if it is not there.
pub fn of_pass<'a>(
    material: &'a mut Map<String, Json>,
    list: &str,
    pass: usize,
) -> &'a mut Map<String, Json> {
    let list = material.entry(list).or_insert(Json::Null);
    if !list.is_array() {
        *list = Json::Array(Vec::new());
    }
    let items = list.as_array_mut().expect("it has been made a list");
    items.resize(items.len().max(pass + 1), Map::new().into());
    object(&mut items[pass])
}

/// The fields of a value, which is made an object if it is not one.
pub fn object(value: &mut Json) -> &mut Map<String, Json> {
    if !value.is_object() {
        *value = Map::new().into();
    }
    value.as_object_mut().expect("it has been made an object")
}

/// The first key of a name at or after a byte, or else that byte. The parser keeps no positions.
pub fn key_span(text: &str, from: usize, key: &str) -> Range<usize> {
    let quoted = format!("\"{key}\"");
    text[from..].find(&quoted).map_or(from..from, |at| from + at..from + at + quoted.len())
}

/// Where each item starts, of the list that is the value of a key.
pub fn item_starts(text: &str, key: &str) -> Vec<usize> {
    let from = key_span(text, 0, key).end;
    let Some(mut at) = text[from..].find('[').map(|at| from + at + 1) else { return Vec::new() };
    let mut starts = Vec::new();
    loop {
        let mut items = serde_json::Deserializer::from_str(&text[at..]).into_iter::<Json>();
        let Some(Ok(_)) = items.next() else { return starts };
        starts.push(at);
        let Some(rest) = text[at + items.byte_offset()..].trim_start().strip_prefix(',') else {
            return starts;
        };
        at = text.len() - rest.len();
    }
}

/// As the YAML reader would have it, so that one reader serves the states of effects and of materials.
pub fn node(value: &Json, text: &str, span: Range<usize>) -> Node {
    let entry = |(key, value): (&String, &Json)| {
        let span = key_span(&text[..text.floor_char_boundary(span.start + 4096)], span.start, key);
        (Node { span: span.clone(), shape: Shape::Scalar(key.as_str().into()) }, node(value, text, span))
    };
    let shape = match value {
        Json::Null => Shape::Null,
        Json::String(own) => Shape::Scalar(own.as_str().into()),
        Json::Array(items) => Shape::List(items.iter().map(|item| node(item, text, span.clone())).collect()),
        Json::Object(fields) => {
            Shape::Map(fields.iter().filter(|(_, it)| !it.is_null()).map(entry).collect())
        }
        _ => Shape::Scalar(value.to_string().into()),
    };
    Node { span, shape }
}
