//! The physical figures of the catalogue's vehicles.
//!
//! The box van is a German G 10 and the open wagon an Omm 35, both well loaded. The tank wagon and the brake van
//! are typical of their kinds, as are the wagons' brakes and slack.

use tidewater_rail::Stock;

/// Newtons for each tonne, beyond the running resistance, to move a vehicle from a stand.
const STARTING: f64 = 40.0;
/// A wagon's buffers under EN 15551, and a usual draw spring, in metres.
const BUFFER_STROKE: f64 = 0.105;
const DRAW_STROKE: f64 = 0.05;

static CATALOGUE: &[(&str, Stock)] = &[
    ("diesel", diesel()),
    ("tank-engine", steam(48.3, 9.50, 4.72, [3.0, 1.0], 100.15, 480.0)),
    ("tender-engine", steam(73.3, 11.55, 6.86, [5.0, 0.75], 113.23, 1_050.0)),
    ("tender", wagon(54.6, 7.85, 4.57, 3.0)),
    ("shunter", shunter()),
    ("coach", coach()),
    ("cattle-wagon", wagon(14.0, 6.90, 3.35, 8.5)),
    ("box-van", wagon(22.0, 9.30, 4.50, 9.0)),
    ("open-wagon", wagon(26.0, 10.00, 5.10, 7.0)),
    ("open-wagon-empty", wagon(9.6, 10.00, 5.10, 7.0)),
    ("open-wagon-timber", wagon(22.0, 10.00, 5.10, 8.0)),
    ("open-wagon-crates", wagon(18.0, 10.00, 5.10, 8.0)),
    ("open-wagon-sheeted", wagon(20.0, 10.00, 5.10, 8.0)),
    ("tank-wagon", wagon(28.0, 9.30, 4.50, 7.5)),
    ("brake-van", wagon(20.0, 7.30, 4.88, 8.5)),
];

/// The id of every vehicle in the catalogue.
pub fn ids() -> impl Iterator<Item = &'static str> {
    CATALOGUE.iter().map(|(id, _)| *id)
}

/// The figures of the vehicle with this id, in any livery.
pub fn stock(id: &str) -> Option<Stock> {
    CATALOGUE
        .iter()
        .find(|(listed, _)| *listed == crate::stock::livery::split(id).0)
        .map(|(_, stock)| stock.clone())
}

/// A wagon on two axles, whose brake alone would slow it at 0.7 m/s². `area` is its cross-section in m².
const fn wagon(tonnes: f64, length: f64, wheelbase: f64, area: f64) -> Stock {
    Stock {
        mass: tonnes * 1000.0,
        length,
        wheelbase,
        resistance: davis(tonnes, 2.0, 0.494, 0.120 * area),
        brake_force: tonnes * 700.0,
        tractive_effort: 0.0,
        power: 0.0,
        slack: 0.04,
        rotating_mass: 0.03,
        starting_resistance: tonnes * STARTING,
        centre_of_mass: 1.8,
        effort_curve: None,
        driven: 1.0,
        buffer_stroke: BUFFER_STROKE,
        draw_stroke: DRAW_STROKE,
        like: None,
        gauge: tidewater_rail::STANDARD_GAUGE,
    }
}

/// A steam engine, whose brake alone would slow it at 1.4 m/s². `axles` is their number, and the share of
/// its weight on those that are driven. Its effort is in kN and its power in kW.
const fn steam(tonnes: f64, length: f64, wheelbase: f64, axles: [f64; 2], effort: f64, power: f64) -> Stock {
    let mut stock = wagon(tonnes, length, wheelbase, 0.0);
    stock.resistance = davis(tonnes, axles[0], 0.329, 0.575 * 9.0);
    (stock.tractive_effort, stock.power, stock.driven) = (effort * 1e3, power * 1e3, axles[1]);
    (stock.brake_force, stock.slack, stock.rotating_mass) = (tonnes * 1400.0, 0.02, 0.08);
    stock
}

/// A British Class 37.
const fn diesel() -> Stock {
    let mut stock = wagon(105.0, 18.75, 11.33, 0.0);
    stock.resistance = davis(105.0, 6.0, 0.329, 0.575 * 10.0);
    (stock.tractive_effort, stock.power, stock.brake_force) = (247_000.0, 932_000.0, 150_000.0);
    (stock.slack, stock.rotating_mass, stock.centre_of_mass) = (0.02, 0.09, 1.6);
    stock
}

/// A British Class 08. About three quarters of its engine's 261 kW are taken to reach the rail.
const fn shunter() -> Stock {
    let mut stock = wagon(50.4, 8.92, 3.505, 0.0);
    stock.resistance = davis(50.4, 3.0, 0.329, 0.575 * 9.0);
    (stock.tractive_effort, stock.power, stock.brake_force) = (156_000.0, 194_000.0, 72_000.0);
    (stock.slack, stock.rotating_mass, stock.centre_of_mass) = (0.02, 0.15, 1.6);
    stock
}

/// A British Mark 1, close coupled, whose brake alone would slow it at 0.9 m/s².
const fn coach() -> Stock {
    let mut stock = wagon(34.0, 20.45, 14.17, 0.0);
    stock.resistance = davis(34.0, 4.0, 0.329, 0.082 * 10.0);
    (stock.brake_force, stock.slack, stock.rotating_mass) = (34.0 * 900.0, 0.005, 0.04);
    stock.centre_of_mass = 1.6;
    stock
}

/// Davis's formula in SI units: bearings, flanges and air.
const fn davis(tonnes: f64, axles: f64, flange: f64, air: f64) -> [f64; 3] {
    [6.374 * tonnes + 129.0 * axles, flange * tonnes, air]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resistance_agrees_with_davis_in_his_own_units() {
        let (tons, axles, square_feet, mph) = (22.0 / 0.907_185, 2.0, 9.0 / 0.092_903, 30.0);
        let pounds = tons * (1.3 + 29.0 * axles / tons + 0.045 * mph) + 0.0005 * square_feet * mph * mph;
        let ([a, b, c], speed) = (stock("box-van").unwrap().resistance, mph * 0.447_04);
        assert!(((a + b * speed + c * speed * speed) / (pounds * 4.448_22) - 1.0).abs() < 0.005);
    }
}
