//! The list of parts: what there is to buy or to make, with like things counted together.

use std::collections::{BTreeMap, BTreeSet};

use tidewater_input::spreadsheet_text;
use tidewater_kit::{figures, scenery};
use tidewater_layout::{INCH, Layout, Measure, Rake, Units, decimal};
use tidewater_rail::{PieceId, PieceKind, Route, Track};

use crate::{drawing::is_building, form::Form};

const COLUMNS: [&str; 10] =
    ["category", "item", "part", "quantity", "length", "radius", "angle", "gauge", "total_length", "unit"];

/// Flexible track is sold by the yard. In metres of the model.
const YARD: f64 = 36.0 * INCH;

/// A list of parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartsList {
    /// The text of its file.
    pub csv: String,
    /// How many rows there are under the heading.
    pub rows: usize,
}

/// Lengths are metres at full size.
#[derive(Clone, Default)]
struct Row {
    category: &'static str,
    item: String,
    part: String,
    quantity: usize,
    length: Option<f64>,
    radius: Option<f64>,
    angle: Option<f64>,
    gauge: Option<f64>,
    total: Option<f64>,
}

/// Lists the track, the stock, the signals and the scenery of a layout. `track` is the one that was laid from it.
pub fn parts(layout: &Layout, track: &Track, measure: Measure) -> PartsList {
    let mut rows = pieces(layout, track, measure);
    rows.extend(totals(&rows, measure));
    rows.extend(stock(layout));
    rows.extend(counted(layout.signals.iter().map(|signal| ("signal", signal.kind.name(), 1))));
    let singles = layout.objects.iter().map(|object| (&*object.model, 1));
    let (planted, others): (Vec<_>, Vec<_>) = layout
        .groups
        .iter()
        .map(|group| (&*group.model, group.places.len()))
        .partition(|it| scenery::is_plant(it.0));
    rows.extend(counted(singles.chain(others).map(|(model, count)| (category(model), model, count))));
    // Woods and hedges run to thousands of plants, which nobody buys one by one.
    rows.extend(counted(
        planted.into_iter().map(|(_, count)| ("landscape", "plants in woods and hedges", count)),
    ));

    let mut file = csv::Writer::from_writer(Vec::new());
    let records = [COLUMNS.map(str::to_owned)].into_iter().chain(rows.iter().map(|row| row.cells(measure)));
    records.for_each(|record| file.write_record(record).expect("every row has every column"));
    let bytes = file.into_inner().expect("it is written to memory");
    let text = String::from_utf8(bytes).expect("it was made of text");
    // Without the mark, Excel takes the file for its own code page, and garbles a name such as Märklin.
    PartsList { csv: if text.is_ascii() { text } else { format!("\u{feff}{text}") }, rows: rows.len() }
}

impl Row {
    fn cells(&self, measure: Measure) -> [String; 10] {
        let length = |metres: Option<f64>| metres.map(|metres| measure.number(metres)).unwrap_or_default();
        // A gauge is given to the millimetre at full size, and to a tenth of one in a model.
        let places = if measure.unit() == "mm" { 1 } else { 3 };
        let gauge = self.gauge.map(|gauge| decimal(gauge / measure.metres(), places));
        let has_lengths = self.length.or(self.gauge).or(self.total).is_some();
        [
            self.category.to_owned(),
            spreadsheet_text(&self.item),
            spreadsheet_text(&self.part),
            self.quantity.to_string(),
            length(self.length),
            length(self.radius),
            self.angle.map(|angle| decimal(angle, 2)).unwrap_or_default(),
            gauge.unwrap_or_default(),
            length(self.total),
            if has_lengths { measure.unit() } else { "" }.to_owned(),
        ]
    }
}

/// Makers' pieces by their part, and others by their dimensions as they will be written.
fn pieces(layout: &Layout, track: &Track, measure: Measure) -> Vec<Row> {
    let mut groups: BTreeMap<_, Vec<Row>> = BTreeMap::new();
    let (stopped, built_in): (BTreeSet<_>, BTreeSet<_>) = own_buffers(layout, track).into_iter().unzip();
    for ((entry, (id, piece)), form) in layout.track.iter().zip(track.pieces()).zip(Form::all(layout, track))
    {
        if built_in.contains(&id) {
            continue;
        }
        let Form { mut name, mut length, radius, angle } = form;
        if stopped.contains(&id) && piece.kind().is_plain() {
            // It may have been drawn back from another line.
            (name, length) = ("buffer stop", entry.nominal.map(|it| it.length).or(length));
        }
        let is_nominal = entry.part.is_some() && entry.nominal.is_some_and(|it| Some(it.length) == length);
        let laid = || piece.routes().iter().map(Route::length).sum();
        let is_flexible = entry.part.is_none() && piece.kind().is_plain();
        let row = Row {
            category: if is_flexible { "flexible track" } else { "track" },
            item: name.to_owned(),
            part: entry.part.clone().unwrap_or_default(),
            quantity: 1,
            gauge: Some(piece.gauge()),
            total: length.map(|length| if is_nominal && piece.routes().len() == 1 { length } else { laid() }),
            length,
            radius,
            angle,
        };
        let [_, item, _, _, length, radius, angle, gauge, ..] = row.cells(measure);
        let dimensions = entry.part.is_none().then_some([item, length, radius, angle]);
        groups.entry((row.part.clone(), gauge, dimensions)).or_default().push(row);
    }
    let mut rows = Vec::from_iter(groups.into_values().map(merged));
    let size = |row: &Row| [row.radius, row.length].map(|metres| (metres.unwrap_or(0.0) * 1e3) as u64);
    rows.sort_by_cached_key(|row| (row.category != "track", row.item.clone(), size(row)));
    rows
}

/// Each piece and buffer stop that are joined and have the same `part`, and so are sold as one.
fn own_buffers(layout: &Layout, track: &Track) -> Vec<(PieceId, PieceId)> {
    let part = |piece: PieceId| layout.track[piece.0].part.as_ref();
    let mut pairs = Vec::new();
    for (piece, _) in track.pieces().filter(|(piece, _)| part(*piece).is_some()) {
        let stops = track.ways_over(piece).filter_map(|way| track.beyond(way)).map(|port| port.piece);
        let own =
            stops.filter(|&it| track.piece(it).kind() == PieceKind::BufferStop && part(it) == part(piece));
        pairs.extend(own.map(|stop| (piece, stop)));
    }
    pairs
}

/// One row for several pieces, with the dimensions of most of them unless they are cut to many lengths.
fn merged(mut rows: Vec<Row>) -> Row {
    let length = |row: &Row| row.length.unwrap_or(0.0);
    rows.sort_by(|a, b| length(a).total_cmp(&length(b)));
    let total = rows.iter().filter_map(|row| row.total).reduce(|sum, more| sum + more);
    let middling = Row { quantity: rows.len(), total, ..rows[rows.len() / 2].clone() };
    let is_usual = 2 * rows.iter().filter(|row| row.length == middling.length).count() > rows.len();
    if is_usual || middling.part.is_empty() {
        middling
    } else {
        Row { length: None, radius: None, angle: None, ..middling }
    }
}

/// The flexible track of each gauge, with the yards that it takes to make a model of it, and then all the track.
fn totals(pieces: &[Row], measure: Measure) -> Vec<Row> {
    let sum = |item: &str, rows: &[&Row]| Row {
        category: "total",
        item: item.to_owned(),
        quantity: rows.iter().map(|row| row.quantity).sum(),
        total: Some(rows.iter().filter_map(|row| row.total).sum()),
        ..Row::default()
    };
    let mut by_gauge: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
    for row in pieces.iter().filter(|row| row.category == "flexible track") {
        by_gauge.entry(row.gauge.map(f64::to_bits)).or_default().push(row);
    }
    let mut totals = Vec::new();
    for rows in by_gauge.values() {
        let flexible = Row { gauge: rows[0].gauge, ..sum("flexible track", rows) };
        let yard = YARD * measure.scale.ratio();
        let yards = Row {
            item: format!(
                "{} lengths of flexible track to buy",
                if measure.units == Units::Metric { "914 mm" } else { "36 in" }
            ),
            quantity: (flexible.total.unwrap_or(0.0) / yard - 1e-9).ceil() as usize,
            length: Some(yard),
            total: None,
            ..flexible.clone()
        };
        totals.extend([flexible].into_iter().chain(measure.scale.is_model().then_some(yards)));
    }
    totals.extend((!pieces.is_empty()).then(|| sum("all track", &Vec::from_iter(pieces))));
    totals
}

/// The vehicles of the trains, on the track or spare.
fn stock(layout: &Layout) -> Vec<Row> {
    let own = BTreeMap::from_iter(layout.stock.iter().map(|stock| (&*stock.id, &stock.figures)));
    let figures =
        |id: &str| own.get(id).map(|it| (*it).clone()).or_else(|| figures::stock(&id.to_lowercase()));
    let trains = layout.trains.iter().map(|train| &train.vehicles);
    let rakes = trains.chain(layout.spares.iter().map(|spare| &spare.vehicles)).flatten();
    let named = Vec::from_iter(rakes.map(|rake| {
        let id = Rake::parts(&rake.stock).0;
        (if own.contains_key(id) { id.to_owned() } else { id.to_lowercase() }, rake.count)
    }));
    let category =
        |id| if figures(id).is_some_and(|it| it.is_locomotive()) { "locomotive" } else { "vehicle" };
    let mut rows = counted(named.iter().map(|(id, count)| (category(id), &**id, *count)));
    for row in &mut rows {
        row.length = figures(&row.item).map(|stock| stock.length);
        row.total = row.length.map(|length| length * row.quantity as f64);
    }
    rows
}

fn category(model: &str) -> &'static str {
    match model {
        _ if scenery::is_plant(model) => "plant",
        _ if is_building(model) => "building",
        _ => "scenery",
    }
}

/// A row for each category and item, in the order of their names.
fn counted<'a>(things: impl Iterator<Item = (&'static str, &'a str, usize)>) -> Vec<Row> {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for (category, item, count) in things.filter(|thing| thing.2 > 0) {
        let sum = counts.entry((category, item)).or_default();
        *sum = sum.saturating_add(count);
    }
    let row = |((category, item), quantity): ((_, &str), _)| Row {
        category,
        item: item.to_owned(),
        quantity,
        ..Row::default()
    };
    counts.into_iter().map(row).collect()
}
