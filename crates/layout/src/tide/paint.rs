//! A tile of paint as a line of text: each cover's 4,096 shares in turn, compressed by zlib and spelt in base64.

use std::sync::Arc;

use tidewater_input::{Finding, excerpt};
use tidewater_land::{Coat, CoatTile, TILE_SAMPLES};

use super::{fields::Table, packed};

const SAMPLES: usize = TILE_SAMPLES * TILE_SAMPLES;

pub(super) fn pack(tile: &CoatTile) -> String {
    let planes = (0..Coat::COVERS.len()).flat_map(|cover| tile.iter().map(move |shares| shares[cover]));
    packed::text(&Vec::from_iter(planes))
}

/// Reads `[terrain.paint]`.
pub(super) fn read(table: &mut Table) -> Coat {
    let mut coat = Coat::default();
    if table.entries.len() > Coat::MOST_TILES {
        table.accept_rest();
        let message = format!("a layout may have at most {} tiles of paint", Coat::MOST_TILES);
        table.report("", Finding::error("too-many", message));
        return coat;
    }
    for (key, _) in table.entries.iter() {
        let Some(text) = table.get(key).and_then(|value| value.text()) else { continue };
        let index = |text: &str| text.trim().parse::<i16>().ok().map(i32::from);
        let place = key.split_once(',').and_then(|(east, north)| Some([index(east)?, index(north)?]));
        if let Some((place, tile)) = place.zip(unpack(text)) {
            coat.swap_tile(place, &mut Some(Arc::new(tile)));
        } else {
            let finding =
                Finding::error("bad-tile", format!("the paint of tile `{}` is damaged", excerpt(key)));
            table.report(
                key,
                finding.with_fix("restore this line from a copy, or delete it to clear the tile"),
            );
        }
    }
    coat
}

fn unpack(text: &str) -> Option<CoatTile> {
    let bytes = packed::bytes(text, size_of::<CoatTile>())?;
    (bytes.len() == size_of::<CoatTile>())
        .then(|| std::array::from_fn(|index| std::array::from_fn(|cover| bytes[cover * SAMPLES + index])))
}
