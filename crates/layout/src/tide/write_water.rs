//! Writing bodies of water and the orders for them.

use super::text::{Text, hex, number, numbers, points, quoted};
use crate::{LockOrder, Motion, Splash, Tide, Water, WaterStyle};

impl Text {
    /// `index` is its place among the bodies, which names one that has no id.
    pub(super) fn water(&mut self, index: usize, water: &Water) {
        let is_named = water.id != format!("water-{}", index + 1);
        self.heading("[[water]]").optional("id", is_named.then(|| quoted(&water.id)));
        self.number("level", water.level).number("depth", water.depth).flag("walled", water.walled);
        match water.motion {
            None => &mut *self,
            Some(Motion::Tide(Tide { range, period, phase })) => {
                let [range, period, phase] = [range, period, phase].map(number);
                self.raw("tide", format!("{{ range = {range}, period = {period}, phase = {phase} }}"))
            }
            Some(Motion::Lock(lock)) => self
                .number("travel", lock.travel)
                .number("speed", lock.speed)
                .unless(0.0, "position", lock.position),
        };
        self.water_style(&water.style);
        self.optional("material", water.material.as_deref().map(quoted));
        self.optional("fish", water.fish.map(|fish| fish.to_string()));
        self.optional("flow", water.flow.map(|flow| numbers(&flow.to_array())));
        self.number("current", water.current).optional("course", water.course.as_deref().map(points));
        self.optional("outline", water.outline.as_deref().map(points));
    }

    fn water_style(&mut self, style: &WaterStyle) {
        self.optional("preset", style.preset.map(|preset| quoted(preset.name())));
        self.optional("colour", style.colour.map(hex)).number("clarity", style.clarity);
        self.number("waves", style.waves).number("foam", style.foam);
        for (key, switch) in WaterStyle::SWITCHES.into_iter().zip(style.switches) {
            self.optional(key, switch.map(|is_on| is_on.to_string()));
        }
        self.optional("cheap_distances", style.cheap_distances.map(|pair| numbers(&pair)));
    }

    pub(super) fn lock_order(&mut self, order: &LockOrder) {
        self.text("water", &order.water);
        match order.position {
            Some(1.0) => self.flag("open", true),
            Some(0.0) => self.flag("close", true),
            between => self.number("position", between),
        };
        self.number("speed", order.speed);
    }

    pub(super) fn ring(&mut self, ring: Splash) {
        self.raw("ring", numbers(&ring.at.to_array())).unless(Splash::USUAL_SIZE, "size", ring.size);
    }
}
