//! The panel of time and weather.

use eframe::egui::{self, Button};
use tidewater_land::noise::smoothstep;
use tidewater_layout::{Date, Sky, time_text};

use super::{
    Editor,
    look::{
        choice,
        panel::{number, optional, row},
    },
};

/// How fast the day may go by, as multiples of the trains' clock.
const PACES: [(f64, &str); 4] = [(0.0, "Still"), (1.0, "Real time"), (60.0, "×60"), (600.0, "×600")];

struct Preset {
    name: &'static str,
    clouds: f64,
    visibility: f64,
    /// Metres of fog over the lowest ground of the layout, unless that is left to the renderer.
    fog_depth: Option<f64>,
    wind: f64,
}

const PRESETS: [Preset; 6] = [
    Preset { name: "Clear", clouds: 0.0, visibility: 80_000.0, fog_depth: None, wind: 3.0 },
    Preset { name: "Fair", clouds: 0.3, visibility: 40_000.0, fog_depth: None, wind: 8.0 },
    Preset { name: "Overcast", clouds: 1.0, visibility: 15_000.0, fog_depth: None, wind: 11.0 },
    Preset { name: "Mist", clouds: 0.1, visibility: 1_200.0, fog_depth: None, wind: 1.0 },
    Preset { name: "Fog", clouds: 0.5, visibility: 150.0, fog_depth: Some(90.0), wind: 1.0 },
    Preset { name: "Smog", clouds: 0.6, visibility: 2_000.0, fog_depth: Some(400.0), wind: 0.5 },
];

impl Preset {
    fn over(&self, sky: Sky, floor: f64) -> Sky {
        Sky {
            clouds: self.clouds,
            visibility: Some(self.visibility),
            fog_top: self.fog_depth.map(|depth| floor + depth),
            wind: [sky.wind[0], self.wind],
            ..sky
        }
    }
}

impl Editor {
    pub(super) fn weather(&mut self, ui: &mut egui::Ui) {
        let (floor, is_driving) = (self.lowest_ground(), self.project.is_driving());
        let sky = &mut self.project.sky;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            for preset in &PRESETS {
                let weather = preset.over(*sky, floor);
                if ui.add(Button::new(preset.name).selected(weather == *sky)).clicked() {
                    *sky = weather;
                }
            }
        });
        ui.separator();
        sun(ui, sky);
        ui.separator();
        air(ui, sky, floor);
        ui.separator();
        season(ui, sky);
        if is_driving {
            row(ui, "Day runs", |ui, _| _ = choice(ui, &mut self.driver.day_pace, &PACES));
        }
        // Near enough to what the renderer chooses that taking over is no shock.
        let usual = 13.0 * smoothstep(-0.22, 0.15, sky.seen().sun.z as f32);
        let exposure = &mut self.exposure;
        optional(ui, "Exposure", exposure, 17.0..=-4.0, usual.into(), |ev100| format!("EV {ev100:.1}"));
    }

    /// What the user has changed of the layout's sky, as flags for `render`.
    pub(super) fn sky_flags(&self) -> String {
        let exposure = self.exposure.map(|ev100| format!(" --set exposure={ev100:.2}"));
        changes(&self.opening_sky, &self.project.sky) + &exposure.unwrap_or_default()
    }

    /// Where fog would settle: on the sea, or else on the lowest of some points over the square.
    fn lowest_ground(&self) -> f64 {
        let ground = self.project.stage.ground();
        let points = (0..81).map(|index| glam::IVec2::new(index % 9 - 4, index / 9 - 4).as_dvec2() / 8.0);
        let lowest = || points.map(|at| ground.height(at * ground.size())).fold(f64::MAX, f64::min);
        ground.sea().unwrap_or_else(lowest).round()
    }
}

fn changes(before: &Sky, now: &Sky) -> String {
    let settings = |sky: &Sky| {
        let time = time_text((sky.hours() * 3600.0).round() / 3600.0);
        [
            ("time", if sky.sun.is_some() { String::new() } else { time }),
            ("sun", sky.sun.map(|sun| format!("\"[{:.1},{:.1}]\"", sun[0], sun[1])).unwrap_or_default()),
            ("date", sky.date.to_string()),
            ("latitude", format!("{:.2}", sky.latitude)),
            ("clouds", format!("{:.3}", sky.clouds)),
            ("visibility", format!("{:.0}", sky.seen().visibility)),
            ("fog_top", sky.fog_top.map_or("auto".to_owned(), |top| format!("{top:.1}"))),
            ("wind", format!("\"[{:.1},{:.2}]\"", sky.wind[0], sky.wind[1])),
        ]
    };
    let changed = settings(now)
        .into_iter()
        .zip(settings(before))
        .filter(|(now, before)| now != before && !now.1.is_empty());
    changed.map(|((key, value), _)| format!(" --set sky.{key}={value}")).collect()
}

/// Moving the sun by hand lets go of the time, and the other way round.
fn sun(ui: &mut egui::Ui, sky: &mut Sky) {
    let (before, is_fixed) = (sky.hours(), sky.sun.is_some());
    let clock = |hours: f64| {
        if is_fixed { "sun set by hand".to_owned() } else { time_text(to_the_minute(hours) % 24.0) }
    };
    let hours = number(ui, "Time", before, 0.0..=24.0, clock);
    if hours != before {
        sky.set_hours(to_the_minute(hours));
    }
    let towards = sky.seen().sun;
    let before = sky
        .sun
        .unwrap_or([tidewater_layout::edit::heading_of(towards.truncate()), towards.z.asin().to_degrees()]);
    let after = [
        number(ui, "Sun in the", before[0], 0.0..=360.0, |azimuth| compass(azimuth).to_owned()),
        number(ui, "Sun's height", before[1], -20.0..=90.0, |elevation| format!("{elevation:.0}°")),
    ];
    if after != before {
        sky.sun = Some(after.map(|degrees| (degrees * 10.0).round() / 10.0));
    }
}

fn air(ui: &mut egui::Ui, sky: &mut Sky, floor: f64) {
    sky.clouds = number(ui, "Clouds", sky.clouds, 0.0..=1.0, |cover| format!("{:.0}%", cover * 100.0));
    let before = sky.seen().visibility.log10();
    let after = number(ui, "Visibility", before, 1.3..=5.3, |power| distance(10_f64.powf(power)));
    if after != before {
        sky.visibility = Some(10_f64.powf(after).round());
    }
    // The square root gives the first few metres, which fill a valley, more of the slider.
    let before = sky.fog_top.map(|top| (top - floor).max(0.0).sqrt());
    let mut after = before;
    optional(ui, "Fog height", &mut after, 1.0..=22.0, 6.0, |root| format!("{:.0} m", floor + root * root));
    if after != before {
        sky.fog_top = after.map(|root| floor + root * root);
    }
    sky.wind[1] = number(ui, "Wind", sky.wind[1], 0.0..=30.0, |speed| format!("{speed:.0} m/s"));
    sky.wind[0] = number(ui, "from the", sky.wind[0], 0.0..=360.0, |from| compass(from).to_owned());
}

fn season(ui: &mut egui::Ui, sky: &mut Sky) {
    let on = |day: f64| sky.date.with_ordinal(day.round() as u16);
    let date = on(number(ui, "Date", sky.date.ordinal().into(), 1.0..=366.0, |day| {
        let (_, month, day) = on(day).parts();
        format!("{day} {}", Date::MONTHS[usize::from(month) - 1])
    }));
    let latitude = number(ui, "Latitude", sky.latitude, -90.0..=90.0, |degrees| {
        format!("{:.0}° {}", degrees.abs(), if degrees < 0.0 { "south" } else { "north" })
    });
    if (date, latitude) != (sky.date, sky.latitude) {
        *sky = Sky { date, latitude, sun: None, ..*sky };
    }
}

pub fn to_the_minute(hours: f64) -> f64 {
    (hours * 60.0).round() / 60.0
}

/// To two figures.
fn distance(metres: f64) -> String {
    let step = 10_f64.powf(metres.log10().floor() - 1.0);
    match (metres / step).round() * step {
        metres @ ..1000.0 => format!("{metres:.0} m"),
        metres @ ..10_000.0 => format!("{:.1} km", metres / 1e3),
        metres => format!("{:.0} km", metres / 1e3),
    }
}

fn compass(degrees: f64) -> &'static str {
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
        [(degrees / 45.0).round().rem_euclid(8.0) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_has_changed_is_copied() {
        let before = Sky { clouds: 0.3, fog_top: Some(20.0), ..Sky::default() };
        let now = Sky { time: 11.95, clouds: 0.0, fog_top: None, ..before };
        assert_eq!(changes(&before, &before), "");
        assert_eq!(
            changes(&before, &now),
            " --set sky.time=11:57 --set sky.clouds=0.000 --set sky.fog_top=auto"
        );
    }

    #[test]
    fn values_read_as_a_forecast_would_give_them() {
        let distances = [23.4, 147.0, 996.0, 1_240.0, 9_970.0, 123_456.0].map(distance);
        assert_eq!(distances, ["23 m", "150 m", "1.0 km", "1.2 km", "10 km", "120 km"]);
        assert_eq!([-40.0, 20.0, 243.0, 350.0].map(compass), ["north-west", "north", "south-west", "north"]);
    }
}
