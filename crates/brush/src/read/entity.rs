//! Entities: their keys, outputs and brushes.

use glam::DVec3;
use tidewater_input::{Finding, excerpt};
use tidewater_keyvalues::{Block, Entry, integer, number};

use super::{MOST_KEYS, MOST_SOLIDS, Reader, hidden_solids, id_of};
use crate::{Entity, Output, Place, Solid, remarks::fatal};

impl Reader<'_> {
    /// `index` is the place that it will have among the entities; none for the world.
    pub(super) fn entity(&mut self, entry: &Entry, block: &Block, index: Option<usize>) -> Entity {
        let mut entity = Entity { id: id_of(block), ..bare("", self.place(entry)) };
        self.check_numbers(block, |it| it.is("origin") || it.is("angles"));
        let keys = block.0.iter().filter_map(|it| Some((it.key.into(), it.text()?.into())));
        entity.keys = self.within_limit(entry, keys);
        entity.class =
            index.map_or(Some("worldspawn"), |_| entity.text("classname")).unwrap_or("").to_lowercase();
        entity.origin = entity.vector("origin");
        entity.angles = angles_of(&entity);
        let connections = block.blocks("connections").flat_map(|(_, connections)| &connections.0);
        entity.outputs =
            self.within_limit(entry, connections.filter_map(|it| Some(output(it.key, it.text()?))));
        self.counts.hidden_solids += hidden_solids(block);
        for (entry, block) in block.blocks("solid") {
            self.counts.solids += 1;
            if self.counts.solids == MOST_SOLIDS + 1 {
                let message = format!("it has more than {MOST_SOLIDS} brushes, which is the limit");
                self.report(&self.place(entry), Finding::error("limit", message + "; the rest are left out"));
            }
            if let Some(solid) =
                (self.counts.solids <= MOST_SOLIDS).then(|| self.solid(entry, block, index)).flatten()
            {
                self.adopt(&mut entity, solid);
            }
        }
        entity
    }

    /// As many of an entity's keys or outputs as the file still has room for.
    fn within_limit<T>(&mut self, entity: &Entry, mut all: impl Iterator<Item = T>) -> Vec<T> {
        let taken = Vec::from_iter(all.by_ref().take(MOST_KEYS.saturating_sub(self.keys)));
        self.keys += taken.len();
        if self.keys == MOST_KEYS && all.next().is_some() {
            self.keys += 1;
            let message =
                format!("its entities have more than {MOST_KEYS} keys and outputs, which is the limit");
            self.report(&self.place(entity), Finding::error("limit", message + "; the rest are left out"));
        }
        taken
    }

    fn adopt(&mut self, entity: &mut Entity, solid: Solid) {
        let (id, middle) = (solid.id, solid.bounds.centre());
        let mut faults = Vec::new();
        if self.content.material(&solid.sides[0].material).compile().origin {
            if solid.entity.is_some() {
                entity.origin = Some(middle);
            } else {
                let fault = format!("brush {id} is an origin brush in the world");
                faults.push(fatal("origin-brush-in-world", &fault, "tie it to its entity, or delete it"));
            }
        }
        if solid.entity.is_some() && solid.is_displaced() {
            let fault =
                format!("brush {id} has a displacement but is tied to a `{}`", excerpt(&entity.class));
            faults.push(fatal("displacement-on-entity", &fault, "move it to the world (Ctrl+Shift+W)"));
        }
        for fault in faults {
            self.report(&solid.place, fault.with_position(middle.into()));
        }
        entity.solids.push(self.solids.len());
        self.solids.push(solid);
    }
}

pub(super) fn bare(class: &str, place: Place) -> Entity {
    Entity {
        id: 0,
        class: class.into(),
        keys: Vec::new(),
        outputs: Vec::new(),
        origin: None,
        angles: DVec3::ZERO,
        solids: Vec::new(),
        place,
    }
}

/// Old maps give a yaw alone as `angle`, where -1 is up and -2 is down.
pub(super) fn angles_of(entity: &Entity) -> DVec3 {
    entity.vector("angles").unwrap_or_else(|| match entity.number("angle").unwrap_or(0.0) {
        -1.0 => DVec3::X * -90.0,
        -2.0 => DVec3::X * 90.0,
        yaw => DVec3::Y * yaw,
    })
}

/// Newer editors part the fields with an escape character, so that a parameter can hold commas.
fn output(event: &str, text: &str) -> Output {
    let mut fields = text.split(if text.contains('\x1B') { '\x1B' } else { ',' });
    let [target, input, parameter, delay, times] = std::array::from_fn(|_| fields.next().unwrap_or(""));
    Output {
        event: event.into(),
        target: target.into(),
        input: input.into(),
        parameter: parameter.into(),
        delay: number(delay),
        times: Some(integer(times)).filter(|&times| times > 0).unwrap_or(-1),
    }
}
