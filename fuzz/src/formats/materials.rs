//! Cocos effects and materials, and OGRE scripts.

use tidewater_cocos::{Reading, built_in, read_effect, read_mtl};

use super::{owned, show_remarks, text};
use crate::Format;

pub const EFFECT: Format = Format {
    name: "effect",
    samples: || built_in().iter().map(|effect| effect.text.into()).chain(owned(&[ODDMENTS])).collect(),
    read: |bytes| text(bytes).is_some_and(|source| build(read_effect(source, None, &[]))),
    code: &["cocos/src", "glsl/src"],
    tries: 3,
};

pub const MTL: Format = Format {
    name: "mtl",
    samples: || owned(&[include_str!("../../samples/paint.mtl")]),
    read: |bytes| text(bytes).is_some_and(|source| build(read_mtl(source, None, &[]))),
    code: &["cocos/src"],
    tries: 10,
};

pub const SCRIPT: Format = Format {
    name: "material",
    samples: || owned(&[include_str!("../../samples/wall.material")]),
    read: read_script,
    code: &["ogre/src"],
    tries: 100,
};

const ODDMENTS: &str = include_str!("../../samples/oddments.effect");

fn build(Reading { document, remarks, .. }: Reading) -> bool {
    let is_sound = show_remarks(&remarks);
    let Some(document) = document else {
        assert!(!remarks.is_empty(), "nothing came of it, and nothing says why");
        return false;
    };
    document.controls();
    show_remarks(&document.build().1) && is_sound
}

fn read_script(bytes: &[u8]) -> bool {
    let Some(source) = text(bytes) else { return false };
    let reading = tidewater_ogre::read(source, None, &[]);
    let is_sound = show_remarks(&reading.remarks);
    let Some(mut document) = reading.document else {
        assert!(!reading.remarks.is_empty(), "nothing came of it, and nothing says why");
        return false;
    };
    for material in 0..document.materials().len().min(4) {
        document.set_material(material);
        document.controls();
        show_remarks(&document.build().1);
    }
    show_remarks(&document.check()) && is_sound
}
