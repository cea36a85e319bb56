//! The effects that come with the program. They use only what Cocos has, so a copy opens there too.

/// An effect that needs no file.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What the user calls it.
    pub name: &'static str,
    /// What it is, in one line.
    pub about: &'static str,
    /// The whole of its file.
    pub text: &'static str,
    /// That of the effect of Cocos's own which it stands in for.
    pub uuid: Option<&'static str>,
}

const STANDARD: &str = "c8f66d17-351a-48da-a12c-0212d28575c4";
/// Cocos's older standard effect, which has the same properties.
const LEGACY_STANDARD: &str = "1baf0fc9-befa-459c-8bdd-af1a450a0319";

macro_rules! effect {
    ($name:literal, $uuid:expr, $about:literal) => {
        BuiltIn {
            name: $name,
            about: $about,
            text: include_str!(concat!("../effects/", $name, ".effect")),
            uuid: $uuid,
        }
    };
}

/// The three that stand in for Cocos's, and then the examples.
pub fn built_in() -> &'static [BuiltIn] {
    &[
        effect!(
            "unlit",
            Some("a3cd009f-0ab0-420d-9278-b9fdab939bbc"),
            "A colour and a texture, with no lighting"
        ),
        effect!("standard", Some(STANDARD), "Rough or smooth, metal or not, lit by the sun and the sky"),
        effect!(
            "sprite",
            Some("60f7195c-ec2a-45eb-ba94-8955f60e81d0"),
            "A flat picture, blended over the rest"
        ),
        effect!("ripple", None, "Rain on a pond: spreading rings that mirror the sky"),
        effect!("toon", None, "Flat bands of light, with an ink outline as a second pass"),
        effect!("dissolve", None, "A surface that burns away along a glowing edge"),
        effect!("flag", None, "Striped cloth whose vertices wave in the wind"),
    ]
}

pub(crate) fn by_uuid(uuid: &str) -> Option<&'static BuiltIn> {
    let uuid = if uuid == LEGACY_STANDARD { STANDARD } else { uuid };
    built_in().iter().find(|own| own.uuid == Some(uuid))
}
