//! Layers that are switched off. Their track is imported like any other, so the user is told of it.

use std::collections::BTreeMap;

use tidewater_input::{Finding, excerpt};

use super::{File, words::Words};
use crate::{network::Network, report::Report};

/// The most pieces of a layer that are named.
const MOST_NAMED: usize = 5;

/// The number and the name of the layer that a `LAYERS` line describes, if it is not shown.
pub(super) fn hidden(line: &mut Words) -> Option<(i64, String)> {
    let (number, is_shown) = (line.whole("").ok()?, line.whole("").ok()? != 0);
    // The fields before the name differ between versions.
    while !line.rest().starts_with('"') && line.word("").is_ok() {}
    (!is_shown).then(|| (number, line.quoted("").unwrap_or_default()))
}

/// Adds a note for each hidden layer that has track.
pub fn tell_of_hidden_layers(file: &File, network: &Network, report: &mut Report) {
    let mut layers: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for piece in network.pieces.iter().filter(|piece| file.hidden_layers.contains_key(&piece.layer)) {
        layers.entry(piece.layer).or_default().push(piece);
    }
    for (number, pieces) in layers {
        // XTrackCAD's window counts layers from 1, and its files from 0.
        let layer = match file.hidden_layers[&number].trim() {
            "" => (number + 1).to_string(),
            name => format!("{}, `{}`,", number + 1, excerpt(name)),
        };
        let ids = Vec::from_iter(pieces.iter().take(MOST_NAMED).map(|piece| format!("`t{}`", piece.index)));
        let message = format!(
            "layer {layer} is hidden in the plan, but its track is imported: {} piece{} ({}{})",
            pieces.len(),
            if pieces.len() == 1 { "" } else { "s" },
            if pieces.len() > MOST_NAMED { "such as " } else { "" },
            ids.join(", ")
        );
        let fix = "if it is no part of the railway, delete it in the editor, or from a copy of the plan in XTrackCAD";
        report.add(Finding::note("hidden-layer", message).with_fix(fix), &pieces[0].span);
    }
}
