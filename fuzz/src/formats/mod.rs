//! The formats, and the promises that all of them make.

mod materials;
mod models;
mod railways;
mod valve;

use tidewater_input::{Finding, Remark, Source, has_errors};

use crate::Format;

/// Every format whose reader is our own.
pub static FORMATS: [Format; 14] = [
    railways::LAYOUT,
    railways::PLAN,
    models::GLTF,
    materials::EFFECT,
    materials::MTL,
    materials::SCRIPT,
    valve::VMF,
    valve::PRT,
    valve::BSP,
    valve::LOG,
    valve::VMT,
    valve::VTF,
    valve::ARCHIVE,
    valve::GAMEINFO,
];

fn owned(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

fn text(bytes: &[u8]) -> Option<Source> {
    Source::decode("sample", bytes).ok()
}

/// Each finding can be printed. Says whether none is an error.
fn show(source: &Source, findings: &[Finding]) -> bool {
    for finding in findings {
        assert!(!finding.message.is_empty() && finding.render(source, false).contains(finding.code));
    }
    !has_errors(findings)
}

fn show_remarks<'a>(remarks: impl IntoIterator<Item = &'a Remark>) -> bool {
    let shown = remarks.into_iter().map(|it| show(&it.source, std::slice::from_ref(&it.finding)));
    shown.filter(|is_sound| !is_sound).count() == 0
}
