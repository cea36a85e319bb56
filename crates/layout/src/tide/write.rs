//! From a layout to text, in a fixed order. The bulky parts come last, so that the railway is at the top of the
//! file.

use std::collections::BTreeSet;

use super::{
    FORMAT, heights, paint,
    services::Spelling,
    text::{Text, column, hex, list, numbers, points, quoted, spot},
};
use crate::{Area, Layout, LightKind, OwnModels, Place, Sky, time_text};

/// The layout as a `.tide` file.
pub fn write(layout: &Layout) -> String {
    let mut file = Text::default();
    file.raw("format", FORMAT.to_string()).optional("title", layout.title.as_deref().map(quoted));
    file.unless(tidewater_rail::STANDARD_GAUGE, "gauge", layout.gauge);
    let mods = mods(layout);
    file.optional("mods", (!mods.is_empty()).then(|| list(mods.into_iter().map(quoted))));
    let terrain = &layout.terrain;
    file.heading("[terrain]").number("size", terrain.size()).number("spacing", terrain.spacing());
    file.number("height", terrain.base());
    file.sky(&layout.sky, layout.planet.place);
    file.planet(&layout.planet);
    file.plan(&layout.plan);
    layout.track.iter().for_each(|piece| file.piece(piece));
    file.signals(layout);
    layout.stops.iter().for_each(|stop| file.stop(stop));
    file.physics(&layout.physics);
    layout.stock.iter().for_each(|stock| file.stock(stock));
    let spelling = Spelling::new(layout);
    layout.trains.iter().for_each(|train| file.train(train, &spelling));
    layout.spares.iter().for_each(|spare| file.spare(spare));
    layout.orders.iter().for_each(|order| file.order(order, &spelling));
    file.jobs(layout);
    if let Some(state) = &layout.state {
        file.run(state);
    }
    layout.materials.iter().for_each(|entry| file.material(entry));
    file.scenery(layout);
    if terrain.tiles().next().is_some() {
        file.heading("[terrain.tiles]");
        for ((column, row), tile) in terrain.tiles() {
            file.text(&format!("\"{column},{row}\""), &heights::pack(tile));
        }
    }
    if layout.paint.tiles().len() > 0 {
        file.heading("[terrain.paint]");
        for ([east, north], tile) in layout.paint.tiles() {
            file.text(&format!("\"{east},{north}\""), &paint::pack(tile));
        }
    }
    file.0
}

/// The ids of the mods that stand in it, by which a reader that lacks one tells it from a misspelling.
fn mods(layout: &Layout) -> BTreeSet<&str> {
    let names = layout.objects.iter().map(|it| &*it.model).chain(layout.groups.iter().map(|it| &*it.model));
    names.filter(|name| layout.models.scenery.contains_key(*name) && !OwnModels::is_path(name)).collect()
}

fn place(place: &Place) -> String {
    let given = if place.scale != 1.0 { 4 } else { 2 + usize::from(place.heading != 0.0) };
    numbers(&[place.at.x, place.at.y, place.heading, place.scale][..given])
}

impl Text {
    fn sky(&mut self, sky: &Sky, place: Option<[f64; 2]>) {
        let usual = Sky {
            latitude: place.map_or(Sky::default().latitude, |[latitude, _]| latitude),
            ..Sky::default()
        };
        let pair = |pair: Option<[f64; 2]>| pair.map(|pair| numbers(&pair));
        let time = sky.moment.map_or_else(|| time_text(sky.time), |moment| moment.name().to_owned());
        self.heading("[sky]").text("time", &time);
        self.optional("date", (sky.date != usual.date).then(|| sky.date.to_string()));
        self.unless(usual.latitude, "latitude", sky.latitude).number("longitude", sky.longitude);
        self.number("utc_offset", sky.utc_offset)
            .optional("sun", pair(sky.sun))
            .optional("moon", pair(sky.moon));
        self.number("visibility", sky.visibility).number("fog_top", sky.fog_top);
        self.unless(usual.clouds, "clouds", sky.clouds);
        self.optional("wind", pair((sky.wind != usual.wind).then_some(sky.wind)));
    }

    fn scenery(&mut self, layout: &Layout) {
        for camera in &layout.cameras {
            self.heading("[[camera]]").text("id", &camera.id).raw("eye", numbers(&camera.eye.to_array()));
            self.raw("at", numbers(&camera.at.to_array())).number("fov", camera.fov);
        }
        layout.water.iter().enumerate().for_each(|(index, water)| self.water(index, water));
        for light in &layout.lights {
            self.heading("[[light]]")
                .text("kind", if light.kind == LightKind::Point { "point" } else { "spot" });
            self.raw("at", numbers(&light.at.to_array())).number("lumens", light.lumens);
            if let LightKind::Spot { towards, angle } = light.kind {
                self.raw("towards", numbers(&towards.to_array())).number("angle", angle);
            }
            self.optional("colour", light.colour.map(hex));
            self.optional("shadows", (!light.shadows).then(|| false.to_string()));
        }
        for object in &layout.objects {
            self.heading("[[object]]").text("model", &object.model).raw("at", spot(object.at));
            self.unless(0.0, "heading", object.heading).unless(1.0, "scale", object.scale);
            self.optional("variant", object.variant.map(|variant| variant.to_string()));
            self.flag("floats", object.floats).optional("material", object.material.as_deref().map(quoted));
        }
        for street in &layout.streets {
            self.heading("[[street]]").number("width", street.width).number("pavement", street.pavement);
            self.flag("lined", street.lined).raw("path", points(&street.path));
        }
        for patch in &layout.patches {
            self.heading("[[patch]]").text("cover", patch.cover.name());
            self.unless(0.0, "heading", patch.heading).number("level", patch.level);
            match &patch.area {
                Area::Outline(outline) => self.raw("outline", points(outline)),
                Area::Path { points: path, width } => self.number("width", *width).raw("path", points(path)),
            };
        }
        for group in &layout.groups {
            self.heading("[[group]]")
                .text("model", &group.model)
                .raw("places", column(group.places.iter().map(place)));
        }
    }
}
