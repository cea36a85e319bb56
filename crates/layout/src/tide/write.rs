//! From a layout to text: one key a line, in a fixed order, with every number as short as will read back
//! exactly. The bulky parts come last, so that the railway is at the top of the file.

use glam::DVec2;
use tidewater_rail::{End, Hand};
use toml_edit::{Key, Value};

use super::{FORMAT, heights};
use crate::{
    Area, Layout, LightKind, Order, Place, Placement, SavedConsist, SavedVehicle, SavedWay, Shape, Sky, Spot,
    StockType, TrackPiece, Train,
};

/// The layout as a `.tide` file.
pub fn write(layout: &Layout) -> String {
    let mut file = Text::default();
    file.raw("format", FORMAT.to_string()).optional("title", layout.title.as_deref().map(quoted));
    let terrain = &layout.terrain;
    file.heading("[terrain]").number("size", terrain.size()).number("spacing", terrain.spacing());
    file.number("height", terrain.base());
    file.sky(&layout.sky);
    if let Some(planet) = &layout.planet {
        file.heading("[planet]");
        for (key, value) in planet {
            file.raw(&Key::new(key).to_string(), value.clone());
        }
    }
    layout.track.iter().for_each(|piece| file.piece(piece));
    layout.stock.iter().for_each(|stock| file.stock(stock));
    layout.trains.iter().for_each(|train| file.train(train));
    layout.orders.iter().for_each(|order| file.order(order));
    if let Some(state) = &layout.state {
        file.heading("[state]").number("time", state.time);
        state.consists.iter().for_each(|consist| file.consist(consist));
    }
    file.scenery(layout);
    if terrain.tiles().next().is_some() {
        file.heading("[terrain.tiles]");
        for ((column, row), tile) in terrain.tiles() {
            file.text(&format!("\"{column},{row}\""), &heights::pack(tile));
        }
    }
    file.0
}

/// A value that this version does not understand, on one line and without its comments.
pub(super) fn foreign(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text.value()),
        Value::Integer(whole) => whole.value().to_string(),
        Value::Float(real) => Value::from(*real.value()).to_string(),
        Value::Boolean(flag) => flag.value().to_string(),
        Value::Datetime(time) => time.value().to_string(),
        Value::Array(values) => list(values.iter().map(foreign)),
        Value::InlineTable(table) => {
            let entries: Vec<_> =
                table.iter().map(|(key, value)| format!("{} = {}", Key::new(key), foreign(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}

fn number(value: f64) -> String {
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) {
        (value + 0.0).to_string()
    } else {
        format!("{value:e}")
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn list(values: impl Iterator<Item = String>) -> String {
    format!("[{}]", values.collect::<Vec<_>>().join(", "))
}

fn numbers(values: &[f64]) -> String {
    list(values.iter().copied().map(number))
}

/// A list with one element a line.
fn column(values: impl Iterator<Item = String>) -> String {
    values.fold("[\n".to_owned(), |text, value| text + "  " + &value + ",\n") + "]"
}

fn points(points: &[DVec2]) -> String {
    let each = points.iter().map(|point| numbers(&point.to_array()));
    if points.len() <= 4 { list(each) } else { column(each) }
}

fn spot(spot: Spot) -> String {
    list([spot.plan.x, spot.plan.y].into_iter().chain(spot.height).map(number))
}

fn place(place: &Place) -> String {
    let given = if place.scale != 1.0 { 4 } else { 2 + usize::from(place.heading != 0.0) };
    numbers(&[place.at.x, place.at.y, place.heading, place.scale][..given])
}

fn way(way: &SavedWay) -> String {
    let (from, to) = if way.backwards { (way.route.end, End::Start) } else { (End::Start, way.route.end) };
    list([way.route.piece.as_str(), from.name(), to.name()].into_iter().map(quoted))
}

fn vehicle(vehicle: &SavedVehicle) -> String {
    let [at, speed, rolled, force] =
        [vehicle.at, vehicle.speed, vehicle.rolled, vehicle.coupler_force].map(number);
    let (train, index) = (quoted(&vehicle.train), vehicle.index);
    let reversed = if vehicle.reversed { ", reversed = true" } else { "" };
    format!(
        "{{ train = {train}, index = {index}{reversed}, at = {at}, speed = {speed}, rolled = {rolled}, coupler_force = {force} }}"
    )
}

#[derive(Default)]
struct Text(String);

impl Text {
    fn heading(&mut self, heading: &str) -> &mut Self {
        self.0.extend(["\n", heading, "\n"]);
        self
    }

    fn raw(&mut self, key: &str, value: String) -> &mut Self {
        self.0.extend([key, " = ", &value, "\n"]);
        self
    }

    fn optional(&mut self, key: &str, value: Option<String>) -> &mut Self {
        match value {
            Some(value) => self.raw(key, value),
            None => self,
        }
    }

    fn text(&mut self, key: &str, text: &str) -> &mut Self {
        self.raw(key, quoted(text))
    }

    fn number(&mut self, key: &str, value: impl Into<Option<f64>>) -> &mut Self {
        self.optional(key, value.into().map(number))
    }

    fn unless(&mut self, default: f64, key: &str, value: f64) -> &mut Self {
        self.number(key, (value != default).then_some(value))
    }

    fn sky(&mut self, sky: &Sky) {
        let usual = Sky::default();
        self.heading("[sky]")
            .text("time", &sky.time_text())
            .optional("sun", sky.sun.map(|sun| numbers(&sun)));
        self.number("visibility", sky.visibility).unless(usual.clouds, "clouds", sky.clouds);
        self.unless(usual.latitude, "latitude", sky.latitude).unless(usual.day.into(), "day", sky.day.into());
    }

    fn piece(&mut self, piece: &TrackPiece) {
        self.heading("[[track]]").text("id", &piece.id).text("kind", piece.shape.kind().name());
        match (&piece.start, &piece.shape) {
            (Placement::At { at, heading }, _) => self.raw("at", spot(*at)).number("heading", *heading),
            (Placement::After(end), Shape::Link { .. }) => self.text("from", &end.to_string()),
            (Placement::After(end), _) => self.text("after", &end.to_string()),
        };
        match piece.shape {
            Shape::Straight { length, grade } => self.number("length", length).unless(0.0, "grade", grade),
            Shape::Arc { radius, angle, grade } => {
                self.number("radius", radius).number("angle", angle).unless(0.0, "grade", grade)
            }
            Shape::Turnout { hand, radius, route, grade } => {
                self.text("hand", if hand == Hand::Left { "left" } else { "right" }).number("radius", radius);
                self.text("route", route.name()).unless(0.0, "grade", grade)
            }
            Shape::Link { ref to, radius } => {
                self.text("to", &to.to_string()).unless(tidewater_rail::LINK_RADIUS, "radius", radius)
            }
            Shape::BufferStop => self,
        };
    }

    fn stock(&mut self, StockType { id, figures }: &StockType) {
        self.heading("[[stock]]")
            .text("id", id)
            .number("mass", figures.mass)
            .number("length", figures.length);
        self.number("wheelbase", figures.wheelbase).raw("resistance", numbers(&figures.resistance));
        self.number("brake_force", figures.brake_force).unless(
            0.0,
            "tractive_effort",
            figures.tractive_effort,
        );
        self.unless(0.0, "power", figures.power).unless(0.0, "slack", figures.slack);
        self.unless(0.0, "rotating_mass", figures.rotating_mass);
    }

    fn train(&mut self, train: &Train) {
        self.heading("[[train]]").text("id", &train.id).text("on", &train.on).number("offset", train.offset);
        self.text("facing", train.facing.name()).unless(0.0, "speed", train.speed);
        self.unless(0.0, "throttle", train.throttle)
            .unless(0.0, "brake", train.brake)
            .number("cruise", train.cruise);
        self.raw("vehicles", list(train.vehicles.iter().map(|rake| quoted(&rake.to_string()))));
    }

    fn order(&mut self, order: &Order) {
        self.heading("[[order]]")
            .number("time", order.time)
            .optional("train", order.train.as_deref().map(quoted));
        self.number("throttle", order.throttle).number("brake", order.brake).number("speed", order.speed);
        self.optional("uncouple", order.uncouple.map(|index| index.to_string()));
        self.optional("couple", order.couple.map(|couple| couple.to_string()));
        if let Some((track, route)) = &order.route {
            self.text("track", track).text("route", route.name());
        }
    }

    fn consist(&mut self, SavedConsist { path, vehicles, controls }: &SavedConsist) {
        self.heading("[[state.consist]]").unless(0.0, "throttle", controls.throttle).unless(
            0.0,
            "brake",
            controls.brake,
        );
        self.unless(0.0, "applied_throttle", controls.applied_throttle).unless(
            0.0,
            "applied_brake",
            controls.applied_brake,
        );
        self.number("cruise", controls.cruise).optional("couple", controls.couple.then(|| true.to_string()));
        self.raw("path", column(path.iter().map(way))).raw("vehicles", column(vehicles.iter().map(vehicle)));
    }

    fn scenery(&mut self, layout: &Layout) {
        for camera in &layout.cameras {
            self.heading("[[camera]]").text("id", &camera.id).raw("eye", numbers(&camera.eye.to_array()));
            self.raw("at", numbers(&camera.at.to_array())).number("fov", camera.fov);
        }
        for water in &layout.water {
            self.heading("[[water]]").number("level", water.level).number("depth", water.depth);
            self.optional("outline", water.outline.as_deref().map(points));
        }
        for light in &layout.lights {
            self.heading("[[light]]")
                .text("kind", if light.kind == LightKind::Point { "point" } else { "spot" });
            self.raw("at", numbers(&light.at.to_array())).number("lumens", light.lumens);
            if let LightKind::Spot { towards, angle } = light.kind {
                self.raw("towards", numbers(&towards.to_array())).number("angle", angle);
            }
        }
        for object in &layout.objects {
            self.heading("[[object]]").text("model", &object.model).raw("at", spot(object.at));
            self.unless(0.0, "heading", object.heading).unless(1.0, "scale", object.scale);
            self.optional("material", object.material.as_deref().map(quoted));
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
