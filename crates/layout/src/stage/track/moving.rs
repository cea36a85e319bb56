//! The parts of track that change: blades, levers, buffer stops and turntables' decks.
//!
//! Only decks are movers. The rest stand still nearly always, so they are kept in small groups that are replaced
//! when a piece in them changes. A frame then costs one comparison for each piece, and spoils no shadow map.

use tidewater_rail::{PieceId, PieceKind, Track};
use tidewater_scene::{GroupId, Instance, Scene};

/// The pieces in one group.
const BATCH: usize = 64;

#[derive(Default)]
pub(in crate::stage) struct Moving {
    switched: Vec<Switched>,
    /// One for each batch, once it has been shown.
    groups: Vec<Option<GroupId>>,
    decks: Vec<(PieceId, Instance)>,
}

struct Switched {
    piece: PieceId,
    /// Its parts for each setting, or whole and then broken.
    states: Vec<Vec<Instance>>,
    shown: Option<usize>,
}

impl Moving {
    /// Brings a scene into step with the track, and adds the decks to its movers.
    pub(in crate::stage) fn show(&mut self, track: &Track, scene: &mut Scene) {
        self.switch(track, scene);
        scene.movers.extend(self.decks.iter().map(|&(piece, deck)| Instance {
            rotation: track.piece(piece).routes()[0].pose(0.0).rotation().as_quat(),
            ..deck
        }));
    }

    pub(super) fn add_switched(&mut self, piece: PieceId, states: Vec<Vec<Instance>>) {
        if !states.is_empty() {
            self.switched.push(Switched { piece, states, shown: None });
            self.groups.resize(self.switched.len().div_ceil(BATCH), None);
        }
    }

    pub(super) fn add_deck(&mut self, piece: PieceId, deck: Instance) {
        self.decks.push((piece, deck));
    }

    pub(super) fn switch(&mut self, track: &Track, scene: &mut Scene) {
        for (batch, group) in self.switched.chunks_mut(BATCH).zip(&mut self.groups) {
            let mut changed = false;
            for switched in batch.iter_mut() {
                let piece = track.piece(switched.piece);
                let is_stop = piece.kind() == PieceKind::BufferStop;
                let state = if is_stop { piece.is_broken().into() } else { piece.setting() };
                changed |= switched.shown.replace(state) != Some(state);
            }
            if changed {
                let parts = batch.iter().flat_map(|switched| &switched.states[switched.shown.unwrap_or(0)]);
                if let Some(old) = group.replace(scene.add_group(parts.copied().collect::<Vec<_>>())) {
                    scene.remove_group(old);
                }
            }
        }
    }
}
