//! Damage to the file, as the cause of what is then wrong with the map.

use std::sync::Arc;

use glam::DVec3;
use tidewater_brush::{Bounds, Place};
use tidewater_input::{Finding, Severity};

use super::leak::escapes;
use crate::{Diagnosis, Fault, OpenMap, cover::Cover};

/// How many skipped brushes are tried as the cause of a leak. No more than these have a finding.
const MOST_SUSPECTS: usize = 100;

/// Whatever is found in half a map may be due to the half that is gone.
pub(crate) fn under_the_cut(open: &OpenMap, found: Diagnosis) -> Diagnosis {
    if !open.map.is_cut_short {
        return found;
    }
    let source = &open.map.source;
    let end = source
        .text()
        .trim_end()
        .char_indices()
        .next_back()
        .map_or(0..0, |(at, last)| at..at + last.len_utf8());
    let message =
        "the file is cut short: it ends within a block, as after a save or a copy that did not finish";
    let finding = Finding::error("file-cut-short", message)
        .with_fix("use a backup, such as Hammer's .vmx file beside it; if it was edited by hand, add the missing `}`")
        .at(source, end);
    Diagnosis::new([Fault::within(source, finding).causing(found.faults)])
}

/// The leak, or else the skipped brush that would have closed it. That one's finding is taken out of `read`.
pub(crate) fn cause_of_leak(open: &OpenMap, cover: &Cover, leak: Fault, read: &mut Vec<Fault>) -> Fault {
    // A brush that the path only passes in some room does not have the void in sight.
    let is_hole = |bounds: &Bounds| {
        let mut crossings = leak.path.windows(2).filter_map(|pair| entry(bounds, pair[0], pair[1]));
        open.map.solids.is_empty() || crossings.next().is_some_and(|point| escapes(open, cover, point) > 0)
    };
    let finding_of = |place: &Place| {
        read.iter().position(|fault| {
            Arc::ptr_eq(&fault.remark.source, &place.source)
                && fault.finding().span.as_ref() == Some(&place.span)
        })
    };
    let suspects = open.map.skipped.iter().take(MOST_SUSPECTS).filter(|_| leak.finding().code == "leak");
    let Some(index) = suspects.filter(|(_, bounds)| is_hole(bounds)).find_map(|(place, _)| finding_of(place))
    else {
        return leak;
    };
    let mut cause = read.remove(index);
    cause.remark.finding.severity = Severity::Error;
    cause.remark.finding.message += ", and leaves a hole";
    Fault { viewpoint: leak.viewpoint, path: leak.path.clone(), ..cause }.causing([leak])
}

/// Where a line first comes within a unit of a box.
fn entry(bounds: &Bounds, from: DVec3, to: DVec3) -> Option<DVec3> {
    let [near, far] = [bounds.min - 1.0, bounds.max + 1.0].map(|corner| (corner - from) / (to - from));
    let (enters, leaves) = (near.min(far).max_element().max(0.0), near.max(far).min_element().min(1.0));
    (!bounds.is_empty() && enters <= leaves).then(|| from.lerp(to, enters))
}
