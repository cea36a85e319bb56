//! What is wrong or doubtful in the use of a layout's water.

use glam::DVec2;
use tidewater_input::{Finding, excerpt};

use super::Extents;
use crate::{
    Layout, Motion, Subject,
    problem::{Ids, Problems},
};

pub(crate) fn check(layout: &Layout, problems: &mut Problems) {
    let ids = Ids::new("water", "body of water", layout.water.iter().map(|water| &water.id), problems);
    let extents = Extents::new(&layout.water);
    if let Some((body, message)) = extents.heaped() {
        return problems.add(Subject::new("water", body, "outline"), Finding::error("too-many", message));
    }
    super::shape::check(layout, &extents, problems);
    let needs_water = |what: &str, at: DVec2, subject: Subject, problems: &mut Problems| {
        if extents.at(at).next().is_none() {
            let finding = Finding::warning("no-water", format!("there is no water {what}"))
                .with_fix("move it inside the `outline` of a [[water]]")
                .with_position(at.extend(layout.terrain.height(at)).to_array());
            problems.add(subject, finding);
        }
    };
    for (index, object) in layout.objects.iter().enumerate().filter(|(_, object)| object.floats) {
        let what = format!("for this `{}` to float on", excerpt(&object.model));
        needs_water(&what, object.at.plan, Subject::new("object", index, "floats"), problems);
    }
    for (index, order) in layout.orders.iter().enumerate() {
        if let Some(ring) = order.ring {
            needs_water("where this ring is", ring.at, Subject::new("order", index, "ring"), problems);
        }
        let Some(lock) = &order.lock else { continue };
        let subject = Subject::new("order", index, "water");
        let Some(body) = ids.find(&lock.water, subject, problems) else { continue };
        let name = excerpt(&lock.water);
        if lock.position.is_none() && lock.speed.is_none() {
            let finding = Finding::warning("empty-order", format!("this order does nothing to `{name}`"));
            problems.add(
                subject,
                finding.with_fix("give it `open = true`, `close = true`, `position` or `speed`"),
            );
        } else if !matches!(layout.water[body].motion, Some(Motion::Lock(_))) {
            let finding =
                Finding::error("not-a-lock", format!("`{name}` is not a lock, so it takes no orders"));
            problems.add(
                subject,
                finding.with_fix("give it `travel`, the metres from its closed level to its open one"),
            );
        }
    }
}
