//! A property's `sampler`.

use tidewater_material::{Filter, Sampler, Wrap};

use super::names::choose;
use crate::{picture::DEFAULT_SAMPLER, report::Report, yaml::Node};

/// Each key is taken from the first mapping that has it.
pub fn read(nodes: &[&Node], report: &mut Report) -> Sampler {
    use Filter::{Linear, Nearest};
    let filters =
        [("none", None), ("point", Some(Nearest)), ("linear", Some(Linear)), ("anisotropic", Some(Linear))];
    let wraps = [
        ("wrap", Wrap::Repeat),
        ("mirror", Wrap::Mirror),
        ("clamp", Wrap::Clamp),
        ("border", Wrap::Border([0; 4])),
    ];
    let keys = [
        "minFilter",
        "magFilter",
        "mipFilter",
        "addressU",
        "addressV",
        "addressW",
        "maxAnisotropy",
        "cmpFunc",
        "borderColor",
        "minLOD",
        "maxLOD",
        "mipLODBias",
    ];
    let mut sampler = DEFAULT_SAMPLER;
    for node in nodes.iter().rev() {
        report.unknown_keys(node, "a sampler", &keys);
        for (name, _, value) in node.named() {
            let filter = |report: &mut Report| choose(value, name, &filters, report);
            match name {
                "minFilter" => {
                    sampler.minify = filter(report).map_or(sampler.minify, |it| it.unwrap_or(Nearest))
                }
                "magFilter" => {
                    sampler.magnify = filter(report).map_or(sampler.magnify, |it| it.unwrap_or(Nearest))
                }
                "mipFilter" => sampler.mipmaps = filter(report).unwrap_or(sampler.mipmaps),
                "addressU" | "addressV" => {
                    let wrap = &mut sampler.wrap[usize::from(name == "addressV")];
                    *wrap = choose(value, name, &wraps, report).unwrap_or(*wrap);
                }
                "maxAnisotropy" => sampler.anisotropy = value.number().unwrap_or(1.0).clamp(1.0, 16.0) as u8,
                _ => {}
            }
        }
    }
    sampler
}
