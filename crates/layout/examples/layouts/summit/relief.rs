//! The shape of the land: ridges are sketched round a glen, weathered, and then made to suit the line.

use glam::{DVec2, DVec3, dvec2};
use tidewater_land::{HeightField, crests, noise::fractal};

use super::erosion::Grid;
use crate::landform::{hills, step};

/// The height of the rails at the station.
pub const STATION_RAILS: f64 = 7.0;
/// Where the line crosses the gorge.
pub const GORGE_BRIDGE: DVec2 = dvec2(320.0, 170.0);
/// Where it crosses the chasm by which the river enters the loch.
pub const STEEL_BRIDGE: DVec2 = dvec2(-40.0, 645.0);
/// The middle of the island.
pub const ISLAND: DVec2 = dvec2(30.0, -230.0);

/// Points along a line: east, north and a third number that is interpolated between them.
type Chain = [[f64; 3]];

/// The crest of each ridge, with its height.
#[rustfmt::skip]
const RIDGES: [&Chain; 9] = [
    &[[-1900.0, 1500.0, 520.0], [-1250.0, 1050.0, 660.0], [-1200.0, 500.0, 430.0], [-1380.0, -100.0, 450.0], [-900.0, -520.0, 190.0], [-400.0, -660.0, 55.0]],
    &[[-1250.0, 1050.0, 660.0], [-800.0, 620.0, 270.0]],
    &[[-700.0, 1900.0, 500.0], [-170.0, 1560.0, 790.0], [330.0, 1720.0, 560.0], [800.0, 1600.0, 610.0], [1250.0, 1330.0, 830.0], [1900.0, 1500.0, 560.0]],
    &[[-170.0, 1560.0, 790.0], [-20.0, 1250.0, 470.0], [60.0, 980.0, 170.0]],
    &[[1250.0, 1330.0, 830.0], [900.0, 950.0, 400.0], [560.0, 760.0, 140.0]],
    &[[1250.0, 1330.0, 830.0], [1480.0, 700.0, 540.0], [1250.0, 60.0, 700.0], [1500.0, -600.0, 430.0], [1200.0, -1250.0, 500.0], [500.0, -1750.0, 330.0], [-500.0, -1900.0, 200.0]],
    &[[1250.0, 60.0, 700.0], [780.0, -230.0, 360.0], [330.0, -340.0, 100.0]],
    &[[1200.0, -1250.0, 500.0], [700.0, -950.0, 220.0], [300.0, -790.0, 62.0]],
    &[[1500.0, -600.0, 430.0], [1900.0, -700.0, 480.0]],
];

/// The middle of each flat valley floor, with its half width.
#[rustfmt::skip]
const FLOORS: [&Chain; 3] = [
    &[[-2100.0, -1650.0, 130.0], [-1100.0, -1330.0, 170.0], [-450.0, -1080.0, 140.0], [-70.0, -890.0, 105.0], [0.0, -740.0, 115.0], [-10.0, -480.0, 150.0],
      [-60.0, -150.0, 260.0], [-90.0, 150.0, 290.0], [-90.0, 450.0, 250.0], [-150.0, 700.0, 130.0], [-400.0, 930.0, 10.0]],
    &[[-330.0, -60.0, 110.0], [-350.0, 130.0, 130.0]],
    &[[60.0, 560.0, 110.0], [320.0, 610.0, 25.0], [280.0, 800.0, 0.0]],
];

/// The middle of the loch and its river, with their half width. The surface is at a height of 0.
#[rustfmt::skip]
const WATER: &Chain = &[
    [-900.0, -1270.0, -6.0], [-620.0, -1170.0, 9.0], [-420.0, -1060.0, 12.0], [-230.0, -1000.0, 13.0], [-70.0, -905.0, 13.0], [15.0, -800.0, 16.0],
    [-5.0, -700.0, 26.0], [10.0, -590.0, 55.0], [10.0, -450.0, 115.0], [0.0, -250.0, 190.0], [8.0, -20.0, 248.0], [5.0, 230.0, 232.0],
    [-30.0, 400.0, 130.0], [-50.0, 535.0, 22.0], [-42.0, 600.0, 8.0], [-38.0, 690.0, 8.0], [-90.0, 745.0, 6.0], [-160.0, 750.0, 5.0], [-230.0, 790.0, -6.0],
];

/// The gorge, with the height of its bed.
#[rustfmt::skip]
const GORGE: &Chain = &[
    [225.0, 160.0, 0.5], [272.0, 172.0, 5.0], [345.0, 169.0, 14.0], [410.0, 192.0, 44.0], [480.0, 180.0, 95.0], [590.0, 230.0, 210.0],
];

/// The island, and the bar of rock that the river has cut through: east, north, radius and height.
const KNOLLS: [[f64; 4]; 3] =
    [[ISLAND.x, ISLAND.y, 24.0, 6.0], [-45.0, 600.0, 40.0, 2.0], [-40.0, 720.0, 45.0, 15.0]];

/// What the line is meant to do at a point.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Open,
    Bridge,
    Tunnel,
}

fn way(point: DVec3) -> Way {
    let DVec3 { x, y, z } = point;
    if y < -690.0
        || (x > 300.0 && (y - GORGE_BRIDGE.y).abs() < 36.0)
        || (x > 300.0 && (545.0..675.0).contains(&y) && z > 40.0)
    {
        Way::Bridge
    } else if (x > 0.0 && (-400.0..-270.0).contains(&y)) || x > 425.0 {
        Way::Tunnel
    } else {
        Way::Open
    }
}

/// The least of `measure`, which is given the distance to each link of a chain and the link's number there.
fn least(chain: &Chain, at: DVec2, measure: impl Fn(f64, f64) -> f64) -> f64 {
    let link = |pair: &[[f64; 3]]| {
        let ([x, y, first], [to_x, to_y, last]) = (pair[0], pair[1]);
        let (east, north, along_x, along_y) = (at.x - x, at.y - y, to_x - x, to_y - y);
        let share =
            ((east * along_x + north * along_y) / (along_x.powi(2) + along_y.powi(2))).clamp(0.0, 1.0);
        let distance = ((east - along_x * share).powi(2) + (north - along_y * share).powi(2)).sqrt();
        measure(distance, first + (last - first) * share)
    };
    chain.windows(2).map(link).fold(f64::MAX, f64::min)
}

pub fn wave(at: DVec2, metres: f64, octaves: u32, seed: u32) -> f64 {
    fractal(at / metres, octaves, seed).into()
}

/// The smaller of two heights, with the corner between them rounded over this many metres.
fn softly_under(a: f64, b: f64, rounding: f64) -> f64 {
    a.min(b) - (rounding - (a - b).abs()).max(0.0).powi(2) / (4.0 * rounding)
}

/// Metres beyond the flat floor of the glen.
pub fn from_floor(at: DVec2) -> f64 {
    let beyond = FLOORS.iter().map(|floor| least(floor, at, |distance, half_width| distance - half_width));
    beyond.fold(f64::MAX, f64::min) + 22.0 * wave(at, 170.0, 2, 3)
}

/// Metres from the water's edge; negative in the water.
pub fn from_water(at: DVec2) -> f64 {
    let bays = 38.0 * wave(at, 170.0, 3, 4);
    let shore = least(WATER, at, |distance, half| distance - half + bays * (half / 200.0 + 0.08));
    shore.max(26.0 - ((at - ISLAND) * dvec2(1.0, 0.65)).length() + 14.0 * wave(at, 35.0, 2, 5))
}

fn floor_height(at: DVec2) -> f64 {
    3.0 + 0.012 * least(WATER, at, |distance, half| distance - half).clamp(0.0, 900.0)
}

/// The mountains before any weather.
fn sketch(at: DVec2) -> f64 {
    let beyond = from_floor(at).max(0.0);
    let bent =
        at + dvec2(wave(at, 520.0, 3, 10), wave(at, 520.0, 3, 20)) * 150.0 * step(100.0, 600.0, beyond);
    let flank = |distance: f64, top: f64| {
        -0.92 * top * (1.0 - distance.hypot(35.0) / (1.9 * top + 260.0)).max(0.0).powf(1.65)
    };
    let mountain = 45.0 - RIDGES.iter().map(|ridge| least(ridge, bent, flank)).fold(0.0, f64::min);
    let ribs = f64::from(crests(bent / 560.0, 4, 30) - 0.5) * (0.3 * mountain).min(95.0);
    let wall = 0.27 * beyond + 0.001 * beyond.powi(2);
    // The glen is steepest on its east side, which the line climbs along.
    let wall = wall + 0.3 * beyond.min(200.0) * step(200.0, 330.0, at.x) * step(420.0, 250.0, at.y.abs());
    floor_height(at) + softly_under(mountain + ribs, wall, 1.0 + 0.3 * wall).max(0.0)
}

/// The lowest and the highest that the ground may be for the line's sake, and the metres to open track.
fn leeway(at: DVec2, route: &[(DVec3, Way)]) -> [f64; 3] {
    let [mut lowest, mut highest, mut roof, mut nearest] = [-1e3, 1e4, -1e3, 1e4_f64];
    if at.x.abs() < 1_000.0 && at.y.abs() < 1_400.0 {
        for &(point, way) in route {
            let distance = ((at.x - point.x).powi(2) + (at.y - point.y).powi(2)).sqrt();
            let rise = 0.45 * distance + 0.0045 * distance * distance;
            // Along the shelf the ground falls away towards the loch, so that trains have the view and are in it.
            let is_shelf = point.x > 280.0 && (-240.0..440.0).contains(&point.y);
            let fall = if is_shelf { 0.95 * (point.x - at.x).clamp(0.0, 60.0) } else { 0.0 };
            match way {
                Way::Open => {
                    lowest = f64::max(lowest, point.z - 0.3 * distance - 0.0022 * distance * distance);
                    highest = f64::min(highest, point.z + rise - fall);
                    nearest = nearest.min(distance);
                }
                Way::Bridge => highest = f64::min(highest, point.z - 8.0 + rise),
                Way::Tunnel => roof = f64::max(roof, point.z + 26.0 - 0.75 * distance),
            }
        }
    }
    // The hill over a tunnel rises steeply from the last of the open track.
    let roof = roof.min(lowest + 1.1 * nearest + 0.004 * nearest * nearest);
    [lowest.max(roof), highest.max(roof), nearest]
}

/// Heights that suit the line through `route`, except where it is meant to need a bridge or a tunnel.
pub fn shape(size: f64, route: &[DVec3]) -> HeightField {
    let route: Vec<_> = route.iter().map(|point| (*point, way(*point))).collect();
    let [lowest, highest, nearest] =
        [0, 1, 2].map(|part| Grid::new(size, 8.0, |at| leeway(at, &route)[part]));
    let fitted = |at: DVec2, height: f64| {
        let rounding = 1.0 + 0.15 * nearest.at(size, at).min(150.0);
        let raised = -softly_under(-height, -lowest.at(size, at), rounding);
        softly_under(raised, highest.at(size, at), rounding)
    };
    let soft = Grid::new(size, 12.0, |at| {
        step(0.0, 130.0, from_floor(at))
            * step(5.0, 70.0, nearest.at(size, at))
            * (1.0 + 0.7 * wave(at, 400.0, 2, 6))
    });

    let mut land = Grid::new(size, 24.0, |at| fitted(at, sketch(at)));
    for (spacing, rounds) in [(24.0, 24), (12.0, 14), (6.0, 7)] {
        let softness = Grid::new(size, spacing, |at| soft.at(size, at));
        let steepest = Grid::new(size, spacing, |at| 0.85 + 1.1 * hardness(at, land.at(size, at)));
        land = Grid::new(size, spacing, |at| {
            let height = land.at(size, at);
            let knolls = spacing * 0.55 * wave(at, 5.5 * spacing, 2, 7) * step(2.0, 40.0, height);
            let crags = if spacing == 12.0 { 16.0 * hardness(at, height) * soft.at(size, at) } else { 0.0 };
            height + knolls + crags
        });
        land.blur(1);
        land.carve(rounds, &softness, &steepest);
    }
    let loose = Grid::new(size, 6.0, |at| 1.0 - step(0.0, 0.5, hardness(at, land.at(size, at))));
    land.crumble(8, &loose);
    land.blur(1);

    HeightField::from_fn(size, 6.0, |at| {
        let knolly = 1.2 + 4.0 * step(-10.0, 50.0, from_floor(at));
        let hummocks = knolly * wave(at, 42.0, 3, 8) * step(8.0, 30.0, nearest.at(size, at));
        let height = fitted(at, land.at(size, at).max(3.2) + hills(&KNOLLS, at)) + hummocks;
        let yard = step(
            60.0,
            0.0,
            ((at - dvec2(-325.0, 45.0)).abs() - dvec2(28.0, 160.0)).max(DVec2::ZERO).length(),
        );
        flooded(at, ravine(at, height + (STATION_RAILS - 0.62 - height) * yard))
    })
}

/// From 0 to 1: beds of hard rock, which dip to the south-west and stand out as crags.
fn hardness(at: DVec2, height: f64) -> f64 {
    let depth = height - 0.16 * (at.x + at.y) + 70.0 * wave(at, 300.0, 2, 11);
    step(0.02, 0.2, wave(dvec2(depth, 0.17 * (at.x - at.y)), 105.0, 2, 12)) * step(40.0, 220.0, height)
}

/// Cuts the gorge.
fn ravine(at: DVec2, height: f64) -> f64 {
    let ragged = 7.0 * wave(at, 30.0, 2, 13);
    // It opens out at the line, or the ends of the banks would fill it.
    let wide = 8.0 + 26.0 * step(110.0, 40.0, at.distance(GORGE_BRIDGE));
    let side = |out: f64| 0.3 * out + 1.4 * (out - wide).max(0.0);
    height.min(least(GORGE, at, |distance, bed| bed + side((distance + ragged - 5.0).max(0.0))))
}

/// Sinks the loch and its river. At the steel bridge the banks are sheer: were they wider apart, it would be
/// planned as a viaduct.
fn flooded(at: DVec2, height: f64) -> f64 {
    let (out, sheer) = (from_water(at), step(110.0, 60.0, at.distance(STEEL_BRIDGE)));
    if out < 0.0 {
        return -9.0 * (1.0 - (out / (45.0 - 30.0 * sheer)).exp());
    }
    softly_under(height, (0.22 + 3.0 * sheer) * out + 0.012 * out * out, 0.01 + 0.1 * out.min(20.0))
}
